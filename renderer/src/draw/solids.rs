//! The opaque and masked items of a view, put into batches by a counting sort.

use super::Item;
use super::looks::SceneCache;
use crate::scene::world::World;
use ashglow_backend::Instance;
use glam::Vec3;
use std::ops::Range;

/// Instances that are one draw.
pub struct Run {
    pub batch: u32,
    pub instances: Range<u32>,
}

#[derive(Default)]
pub struct Solids {
    /// In order of creation.
    items: Vec<Item>,
    /// By batch: how many items it has, and later where its next one goes.
    tallies: Vec<u32>,
    /// The batches whose tallies are not 0.
    batches: Vec<u32>,
}

impl Solids {
    pub fn clear(&mut self) {
        self.items.clear();
        self.batches.drain(..).for_each(|batch| self.tallies[batch as usize] = 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: Item, batch: u32) {
        if batch as usize >= self.tallies.len() {
            self.tallies.resize(batch as usize + 1, 0);
        }
        let tally = &mut self.tallies[batch as usize];
        if *tally == 0 {
            self.batches.push(batch);
        }
        *tally += 1;
        self.items.push(item);
    }

    /// Appends their instances, in order of creation within each batch. The scene's arrays are read
    /// from front to back, which a large scene's memory rewards, and it is the writes that scatter.
    pub fn batch(
        &mut self,
        world: &World,
        cache: &SceneCache,
        offsets: &[Vec3],
        instances: &mut Vec<Instance>,
        runs: &mut Vec<Run>,
    ) {
        self.batches.sort_unstable_by_key(|&batch| cache.rank(batch));
        let mut start = instances.len() as u32;
        for &batch in &self.batches {
            let end = start + std::mem::replace(&mut self.tallies[batch as usize], start);
            runs.push(Run { batch, instances: start..end });
            start = end;
        }
        instances.resize(start as usize, Instance::default());
        for item in &self.items {
            let next = &mut self.tallies[cache.variants[item.variant as usize].batch as usize];
            instances[*next as usize] = item.instance(world, cache, offsets);
            *next += 1;
        }
    }
}
