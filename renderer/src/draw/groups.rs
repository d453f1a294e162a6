//! A *group* is a batch under one set of lights: what one draw can hold.

use super::looks::Variant;
use super::solids::Run;
use crate::scene::{tree::Tree, world::World};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Numbers the groups of one view. Under set 0, which is all that most scenes have, the number is twice
/// the batch. The odd numbers are handed out as other pairs turn up.
#[derive(Default)]
pub struct Groups {
    pairs: Vec<(u32, u32)>,
    numbers: FxHashMap<(u32, u32), u32>,
}

impl Groups {
    pub fn clear(&mut self) {
        self.pairs.clear();
        self.numbers.clear();
    }

    #[inline(always)]
    pub fn of(&mut self, tree: &Tree, world: &mut World, part: usize, variant: Variant) -> u32 {
        if world.lights.vary && variant.takes_lights(&world.lights) {
            self.under_own_lights(tree, world, part, variant.batch)
        } else {
            variant.batch << 1
        }
    }

    #[inline(never)]
    fn under_own_lights(
        &mut self,
        tree: &Tree,
        World { parts, lights, .. }: &mut World,
        part: usize,
        batch: u32,
    ) -> u32 {
        let pair =
            (batch, lights.set_for(tree, part, parts.list[part].node, parts.spheres.get(part)));
        *self.numbers.entry(pair).or_insert_with(|| {
            self.pairs.push(pair);
            self.pairs.len() as u32 * 2 - 1
        })
    }

    /// The batch and the set of lights.
    pub fn split(&self, group: u32) -> (u32, u32) {
        if group % 2 == 1 { self.pairs[group as usize / 2] } else { (group / 2, 0) }
    }

    pub fn run(&self, group: u32, instances: Range<u32>) -> Run {
        let (batch, lights) = self.split(group);
        Run { batch, lights, instances }
    }
}
