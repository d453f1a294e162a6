//! Light by direction, on an octahedron that is unfolded to a square: +Y in the middle, -Y at the corners.
//! The square's edges pass through the centres of its outer texels, so filtering finds no seam.

use glam::{Vec2, Vec2Swizzles, Vec3A, Vec3Swizzles, vec2};
use rayon::prelude::*;

pub struct Octahedron {
    pub side: u32,
    pub texels: Vec<Vec3A>,
}

/// Between the two halves of the octahedron, either way.
fn fold(level: Vec2) -> Vec2 {
    (1.0 - level.yx().abs()) * level.signum()
}

impl Octahedron {
    pub fn new(side: u32, radiance: impl Fn(Vec3A) -> Vec3A + Sync) -> Self {
        let texel = |index: u32| {
            let place =
                vec2((index % side) as f32, (index / side) as f32) * 2.0 / (side - 1) as f32 - 1.0;
            let y = 1.0 - place.abs().element_sum();
            let level = if y < 0.0 { fold(place) } else { place };
            radiance(Vec3A::new(level.x, y, level.y).normalize())
        };
        Self {
            side,
            texels: (0..side * side).into_par_iter().with_min_len(64).map(texel).collect(),
        }
    }

    pub fn sample(&self, direction: Vec3A) -> Vec3A {
        let level = direction.xz() / direction.abs().element_sum();
        let place = if direction.y < 0.0 { fold(level) } else { level };
        let at = (place * 0.5 + 0.5) * (self.side - 1) as f32;
        let [x, y] = at.to_array().map(|n| (n as u32).min(self.side - 2));
        let row = |y: u32| {
            let first = (y * self.side + x) as usize;
            self.texels[first].lerp(self.texels[first + 1], at.x - x as f32)
        };
        row(y).lerp(row(y + 1), at.y - y as f32)
    }

    /// Each old texel is shared out among the four new ones round it, so that no light is lost.
    pub fn halved(&self) -> Self {
        let side = self.side as usize / 2;
        let mut sums = vec![glam::Vec4::ZERO; side * side];
        let shares: Vec<_> = (0..self.side)
            .map(|old| old as f32 * (side - 1) as f32 / (self.side - 1) as f32)
            .map(|at| ((at as usize).min(side - 2), at))
            .map(|(new, at)| [(new, new as f32 + 1.0 - at), (new + 1, at - new as f32)])
            .collect();
        for (row, rows) in self.texels.chunks(self.side as usize).zip(&shares) {
            for (texel, columns) in row.iter().zip(&shares) {
                for (&(y, down), &(x, across)) in
                    rows.iter().flat_map(|row| columns.iter().map(move |it| (row, it)))
                {
                    sums[y * side + x] += texel.extend(1.0) * (down * across);
                }
            }
        }
        Self {
            side: side as u32,
            texels: sums.into_iter().map(|sum| Vec3A::from_vec4(sum) / sum.w).collect(),
        }
    }
}
