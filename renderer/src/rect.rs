use glam::Vec2;

/// A rectangle, from its top left corner to its bottom right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// From its top left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), max: Vec2::new(x + width, y + height) }
    }

    /// From its top left corner and its size.
    pub fn at(corner: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min = corner.into();
        Self { min, max: min + size.into() }
    }

    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Larger by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether a point is inside. The right and bottom edges are not.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.min.cmple(point).all() && point.cmplt(self.max).all()
    }

    /// What both cover, if anything.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let both = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        [self, other, both].iter().all(|rect| rect.min.cmplt(rect.max).all()).then_some(both)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.into_iter().fold(nothing, |rect, point| rect.union(Self { min: point, max: point }))
    }
}

/// A size in whole pixels, as a vector.
pub(crate) fn pixels(size: impl Into<[u32; 2]>) -> Vec2 {
    Vec2::from(size.into().map(|side| side as f32))
}
