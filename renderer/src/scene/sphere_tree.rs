//! A four-way tree of bounding spheres, with no pointers: sphere `i` of one level holds block `i` of
//! the next. The leaves are in Morton order, so neighbours in a block are neighbours in space.

use super::spheres::{Found, SphereBlock};
use crate::radix::{self, Keyed};
use ashglow_backend::shaders::bits;
use glam::{Vec3, Vec3A, Vec4};

/// Each bound grows by this share of its coordinates, more than rounding can lose in a test.
const MARGIN: f32 = 1e-5;

pub struct SphereTree {
    /// The leaves first. The last level is one block.
    levels: Vec<Vec<SphereBlock>>,
    /// For each leaf, the sphere that it is a copy of.
    originals: Vec<u32>,
    frontiers: [Found; 2],
    marks: Vec<u64>,
}

impl SphereTree {
    pub fn of(spheres: impl ExactSizeIterator<Item = Vec4>) -> Self {
        Self::new(&pack(spheres))
    }

    /// A sphere that holds the points, with room for rounding.
    pub fn sphere_round(points: impl Iterator<Item = Vec3> + Clone) -> Vec4 {
        let [min, max] = union(points.clone().map(|point| [point.into(); 2]));
        let center = min.midpoint(max);
        let radius =
            points.map(|point| center.distance_squared(point.into())).fold(0.0, f32::max).sqrt();
        center.extend(radius + (radius + center.abs().max_element()) * MARGIN / 8.0)
    }

    /// Whether `accepts` says so of the index of any sphere that `sees` sets a bit for. It stops at the first.
    pub fn any(
        &self,
        sees: &impl Fn(&SphereBlock) -> u32,
        mut accepts: impl FnMut(usize) -> bool,
    ) -> bool {
        !self.originals.is_empty() && self.any_under(self.levels.len() - 1, 0, sees, &mut accepts)
    }

    fn any_under(
        &self,
        level: usize,
        block: usize,
        sees: &impl Fn(&SphereBlock) -> u32,
        accepts: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        bits(sees(&self.levels[level][block])).map(|lane| block * 4 + lane).any(|index| match level
        {
            0 => accepts(self.originals[index] as usize),
            _ => self.any_under(level - 1, index, sees, accepts),
        })
    }

    /// Gives `found` the indices of each two spheres that touch, once.
    #[cfg(feature = "collision")]
    pub fn pairs(&self, mut found: impl FnMut(usize, usize)) {
        if !self.originals.is_empty() {
            self.pairs_under(self.levels.len() - 1, [0, 0], &mut found);
        }
    }

    #[cfg(feature = "collision")]
    fn pairs_under(&self, level: usize, [a, b]: [usize; 2], found: &mut impl FnMut(usize, usize)) {
        let (first, second) = (&self.levels[level][a], &self.levels[level][b]);
        let touching: u32 = (0..4).map(|lane| second.touching(first.get(lane)) << (4 * lane)).sum();
        // Within one block, only a lane and those after it. An inner sphere has pairs of its own inside.
        let wanted = if a != b {
            0xffff
        } else if level == 0 {
            0x08ce
        } else {
            0x8cef
        };
        for [i, j] in bits(touching & wanted).map(|bit| [a * 4 + bit / 4, b * 4 + bit % 4]) {
            match level {
                0 => found(self.originals[i] as usize, self.originals[j] as usize),
                _ => self.pairs_under(level - 1, [i, j], found),
            }
        }
    }

    pub fn new(blocks: &[SphereBlock]) -> Self {
        let sphere = |index: usize| blocks[index / 4].get(index % 4);
        let present = (0..blocks.len() * 4).filter(|&index| !sphere(index).is_nan());
        let cell_of = grid(present.clone().step_by(blocks.len() / 256 + 1).map(sphere).collect());
        let mut order: Vec<_> =
            present.map(|index| Keyed::new(cell_of(sphere(index)), index as u32)).collect();
        radix::sort(&mut order, &mut vec![]);

        let leaves = pack(order.iter().map(|entry| sphere(entry.index())));
        // Bounds come from boxes, since spheres round spheres would swell at every level.
        let box_of = |it: Vec4| [Vec3A::from_vec4(it) - it.w, Vec3A::from_vec4(it) + it.w];
        let mut boxes: Vec<_> = leaves
            .iter()
            .map(|block| {
                union((0..4).map(|lane| block.get(lane)).filter(|it| !it.is_nan()).map(box_of))
            })
            .collect();
        let mut levels = vec![leaves];
        while boxes.len() > 1 {
            levels.push(pack(boxes.iter().map(|&[min, max]| {
                let (center, radius) = (min.midpoint(max), min.distance(max) / 2.0);
                center.extend(radius + (radius + center.abs().max_element()) * MARGIN)
            })));
            boxes = boxes.chunks(4).map(|four| union(four.iter().copied())).collect();
        }
        let originals = order.iter().map(|entry| entry.index() as u32).collect();
        Self { levels, originals, frontiers: Default::default(), marks: vec![] }
    }

    /// A bit for each sphere of `block_count` blocks, set if `sees` its copy. The caller clears them.
    #[inline]
    pub fn mark(&mut self, sees: impl Fn(&SphereBlock) -> u32, block_count: usize) -> &mut [u64] {
        let [mut open, mut next] = self.frontiers.each_mut();
        open.refill([(0, u32::from(!self.originals.is_empty()))].into_iter());
        for level in self.levels.iter().rev() {
            next.refill(open.indices().iter().map(|&block| (block, sees(&level[block as usize]))));
            std::mem::swap(&mut open, &mut next);
        }
        self.marks.resize(block_count.div_ceil(16), 0);
        for &leaf in open.indices() {
            let index = self.originals[leaf as usize];
            self.marks[index as usize / 64] |= 1 << (index % 64);
        }
        &mut self.marks
    }
}

fn pack(spheres: impl ExactSizeIterator<Item = Vec4>) -> Vec<SphereBlock> {
    let mut blocks = vec![SphereBlock::EMPTY; spheres.len().div_ceil(4)];
    spheres.enumerate().for_each(|(index, sphere)| blocks[index / 4].set(index % 4, sphere));
    blocks
}

fn union(boxes: impl Iterator<Item = [Vec3A; 2]>) -> [Vec3A; 2] {
    boxes.fold([Vec3A::MAX, Vec3A::MIN], |[min, max], [low, high]| [min.min(low), max.max(high)])
}

/// Gives the Morton code of a sphere's cell. The grid spans all but the outliers of a sample, so that
/// one far-off object does not put the rest in a single cell.
fn grid(mut sample: Vec<Vec4>) -> impl Fn(Vec4) -> u32 {
    let [mut min, mut max] = [Vec3A::ZERO; 2];
    for axis in (0..3).take_while(|_| !sample.is_empty()).collect::<Vec<_>>() {
        sample.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
        let outliers = sample.len() / 50;
        (min[axis], max[axis]) =
            (sample[outliers][axis], sample[sample.len() - 1 - outliers][axis]);
    }
    let cells_per_unit = 960.0 / (max - min).max_element();
    move |sphere| {
        let cell = (Vec3A::from_vec4(sphere) - min) * cells_per_unit + 32.0;
        let [x, y, z] = cell.to_array().map(|n| spread((n as u32).min(1023)));
        x | y << 1 | z << 2
    }
}

/// Puts two zeros between each of ten bits.
fn spread(bits: u32) -> u32 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    steps.into_iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
