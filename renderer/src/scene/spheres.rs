//! The parts' bounding spheres, and the search for those in a view.
//!
//! A small or busy scene is simply scanned. A large one that has been mostly still gets a tree over a
//! copy of its spheres. What moves after that is *loose*, and is scanned beside the tree, until so much
//! is loose that the tree is dropped. Either way the answer is the same, in the same order.

use super::sphere_tree::SphereTree;
use glam::Vec4;

/// Below this many blocks, a scan takes microseconds.
const FEW_BLOCKS: usize = 4096;
/// A tree costs some tens of scans to build, so the scene must first look as if it will stay still.
const STILL_SEARCHES: u32 = 6;

/// NaN is never in view.
pub const NOWHERE: Vec4 = Vec4::NAN;

/// Four spheres in the world: their x, y, z and radii.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct SphereBlock(pub [[f32; 4]; 4]);

impl SphereBlock {
    pub const EMPTY: Self = Self([NOWHERE.to_array(); 4]);

    /// A bit for each that touches `sphere`.
    #[cfg(feature = "collision")]
    #[inline]
    pub fn touching(&self, sphere: Vec4) -> u32 {
        let [x, y, z, radius] = self.0.map(Vec4::from);
        let (x, y, z, reach) = (x - sphere.x, y - sphere.y, z - sphere.z, radius + sphere.w);
        (x * x + y * y + z * z).cmple(reach * reach).bitmask()
    }

    pub fn get(&self, lane: usize) -> Vec4 {
        Vec4::from(self.0.map(|row| row[lane]))
    }

    #[inline]
    pub fn set(&mut self, lane: usize, sphere: Vec4) {
        self.0.iter_mut().zip(sphere.to_array()).for_each(|(row, value)| row[lane] = value);
    }
}

/// For each 4-bit mask: the lanes that are set, then their count.
const SET_LANES: [([u32; 4], usize); 16] = {
    let mut table = [([0; 4], 0); 16];
    let mut bit = 0;
    while bit < 64 {
        let (mask, lane) = (bit / 4, bit % 4);
        if mask >> lane & 1 == 1 {
            table[mask].0[table[mask].1] = lane as u32;
            table[mask].1 += 1;
        }
        bit += 1;
    }
    table
};

/// Indices of spheres. Its room only grows, so that a block's four can be written with no branch.
#[derive(Default)]
pub struct Found {
    room: Vec<u32>,
    len: usize,
}

impl Found {
    /// Takes the spheres whose bits are set, from each numbered block.
    #[inline]
    pub fn refill(&mut self, masks: impl ExactSizeIterator<Item = (u32, u32)>) {
        self.room.resize(self.room.len().max(masks.len() * 4), 0);
        let (room, mut len) = (&mut self.room[..], 0);
        for (block, mask) in masks {
            let (lanes, count) = SET_LANES[mask as usize & 15];
            room[len..len + 4].copy_from_slice(&lanes.map(|lane| block * 4 + lane));
            len += count;
        }
        self.len = len;
    }

    /// Drops those that are not among `wanted`.
    pub fn keep_only(&mut self, wanted: impl Iterator<Item = usize>) {
        self.room.truncate(self.len);
        for index in wanted.map(|index| index as u32) {
            if self.room[..self.len].binary_search(&index).is_ok() {
                self.room.push(index);
            }
        }
        self.room.drain(..self.len);
        self.room.sort_unstable();
        self.room.dedup();
        self.len = self.room.len();
    }

    pub fn indices(&self) -> &[u32] {
        &self.room[..self.len]
    }
}

#[derive(Default)]
pub struct Spheres {
    blocks: Vec<SphereBlock>,
    tree: Option<SphereTree>,
    /// The blocks that have changed since the tree was built.
    loose: Vec<u32>,
    is_loose: Vec<bool>,
    /// Counts every write, so it stands still for as long as the parts do.
    pub changes: u64,
    changes_at_search: u64,
    still_searches: u32,
}

impl Spheres {
    pub fn get(&self, index: usize) -> Vec4 {
        self.blocks[index / 4].get(index % 4)
    }

    #[inline]
    pub fn set(&mut self, index: usize, sphere: Vec4) {
        self.blocks[index / 4].set(index % 4, sphere);
        self.changes += 1;
        if self.tree.is_some() {
            self.loosen(index / 4);
        }
    }

    fn loosen(&mut self, block: usize) {
        self.is_loose.resize(self.blocks.len(), false);
        if !std::mem::replace(&mut self.is_loose[block], true) {
            self.loose.push(block as u32);
        }
        if self.loose.len() > self.blocks.len() / 4 {
            self.drop_tree();
        }
    }

    fn drop_tree(&mut self) {
        self.loose.clear();
        self.is_loose.clear();
        (self.tree, self.still_searches) = (None, 0);
    }

    /// New spheres are nowhere.
    pub fn resize(&mut self, len: usize) {
        if len.div_ceil(4) < self.blocks.len() {
            self.drop_tree();
        }
        self.blocks.resize(len.div_ceil(4), SphereBlock::EMPTY);
    }

    /// Finds, in order, the spheres for which `sees` sets a bit. It must see any sphere that holds
    /// one that it sees.
    #[inline]
    pub fn search(&mut self, sees: impl Fn(&SphereBlock) -> u32, found: &mut Found) {
        let recent = self.changes - std::mem::replace(&mut self.changes_at_search, self.changes);
        let is_still = recent < self.blocks.len() as u64 / 16;
        self.still_searches = if is_still { self.still_searches.saturating_add(1) } else { 0 };
        if self.tree.is_none()
            && self.still_searches >= STILL_SEARCHES
            && self.blocks.len() >= FEW_BLOCKS
        {
            self.tree = Some(SphereTree::new(&self.blocks));
        }
        let Some(tree) = &mut self.tree else {
            return found.refill(
                self.blocks.iter().enumerate().map(|(block, it)| (block as u32, sees(it))),
            );
        };
        let marks = tree.mark(&sees, self.blocks.len());
        for &block in &self.loose {
            let (word, shift) = (&mut marks[block as usize / 16], block % 16 * 4);
            *word = *word & !(15 << shift) | u64::from(sees(&self.blocks[block as usize])) << shift;
        }
        found.room.clear();
        for (index, word) in marks.iter_mut().enumerate() {
            while *word != 0 {
                found.room.push(index as u32 * 64 + word.trailing_zeros());
                *word &= *word - 1;
            }
        }
        found.len = found.room.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tree_finds_what_a_scan_finds_through_any_edits() {
        let mut random = fastrand::Rng::with_seed(5);
        let sphere = |random: &mut fastrand::Rng| match random.u8(..) {
            0 => NOWHERE,
            1 => Vec4::new(0.0, 0.0, 0.0, 1e30),
            2 => Vec4::new(1e9, 0.0, 0.0, 1.0),
            _ => Vec4::from([1000.0, 1000.0, 10.0, 5.0].map(|most| most * random.f32())),
        };
        let (mut spheres, mut found, mut len, mut with_tree) =
            (Spheres::default(), Found::default(), 20_000, 0);
        spheres.resize(len);
        (0..len).for_each(|index| spheres.set(index, sphere(&mut random)));
        for _ in 0..120 {
            len = len + 40 - 80 * usize::from(random.u8(..40) == 0);
            spheres.resize(len);
            (0..random.usize(..100))
                .for_each(|_| spheres.set(random.usize(..len), sphere(&mut random)));

            let center = sphere(&mut random).truncate();
            let touches = |it: Vec4| it.truncate().distance(center) <= it.w + 100.0;
            spheres.search(
                |block| (0..4).map(|lane| u32::from(touches(block.get(lane))) << lane).sum(),
                &mut found,
            );
            let expected = (0..len).filter(|&index| touches(spheres.get(index)));
            assert!(found.indices().iter().map(|&index| index as usize).eq(expected));
            with_tree += usize::from(spheres.tree.is_some());
        }
        assert!((40..114).contains(&with_tree), "{with_tree} searches had a tree");
    }
}
