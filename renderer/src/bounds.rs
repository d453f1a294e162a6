use glam::DVec3;

/// A box along the axes. It is in `f64`, since it may be far from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Bounds {
    /// The middle.
    pub fn center(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// The length of each side.
    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The eight corners.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|i| {
            DVec3::select([1, 2, 4].map(|bit| i & bit != 0).into(), self.max, self.min)
        })
    }
}
