//! The opaque and masked items of a view, put into draws by a counting sort.

use super::looks::SceneCache;
use super::{batcher::Item, groups::Groups};
use crate::scene::world::World;
use ashglow_backend::Instance;
use glam::Vec3;
use std::ops::Range;

/// Instances that are one draw.
pub struct Run {
    pub batch: u32,
    /// The number of its set of lights.
    pub lights: u32,
    pub instances: Range<u32>,
}

#[derive(Default)]
pub struct Solids {
    /// In order of creation.
    items: Vec<Item>,
    /// By group: how many items it has, and later where its next one goes.
    tallies: Vec<u32>,
    /// The groups whose tallies are not 0.
    present: Vec<u32>,
}

impl Solids {
    pub fn clear(&mut self) {
        self.items.clear();
        self.present.drain(..).for_each(|group| self.tallies[group as usize] = 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, item: Item) {
        if item.group as usize >= self.tallies.len() {
            self.tallies.resize(item.group as usize + 1, 0);
        }
        let tally = &mut self.tallies[item.group as usize];
        if *tally == 0 {
            self.present.push(item.group);
        }
        *tally += 1;
        self.items.push(item);
    }

    /// Appends their instances, in order of creation within each group. The scene's arrays are read
    /// from front to back, which a large scene's memory rewards, and it is the writes that scatter.
    pub(super) fn batch(
        &mut self,
        world: &World,
        cache: &SceneCache,
        groups: &Groups,
        offsets: &[Vec3],
        instances: &mut Vec<Instance>,
        runs: &mut Vec<Run>,
    ) {
        self.present.sort_unstable_by_key(|&group| (cache.rank(groups.split(group).0), group));
        let mut start = instances.len() as u32;
        for &group in &self.present {
            let end = start + std::mem::replace(&mut self.tallies[group as usize], start);
            runs.push(groups.run(group, start..end));
            start = end;
        }
        instances.resize(start as usize, Instance::default());
        for item in &self.items {
            let next = &mut self.tallies[item.group as usize];
            instances[*next as usize] = item.instance(world, cache, offsets);
            *next += 1;
        }
    }
}
