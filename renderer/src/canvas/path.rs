//! Outlines, and how they are stroked.

use crate::Rect;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, TAU};
use tiny_skia::{PathBuilder, PathSegment};

/// An outline of lines and curves. A fill covers what it winds round (the non-zero rule).
///
/// ```
/// use ashglow::Path;
///
/// let drop = Path::new().move_to([10.0, 0.0]).quad_to([24.0, 24.0], [10.0, 24.0]).quad_to([-4.0, 24.0], [10.0, 0.0]).close();
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Path {
    pub(super) steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Move(Vec2),
    Line(Vec2),
    Quad([Vec2; 2]),
    Cubic([Vec2; 3]),
    Close,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Straight lines through these points. [`close`](Self::close) makes a polygon of it.
    pub fn through(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let mut points = points.into_iter().map(Into::into);
        let start = points.next().map(Step::Move);
        Self { steps: start.into_iter().chain(points.map(Step::Line)).collect() }
    }

    /// A rectangle with corners of this radius.
    pub fn rounded_rect(rect: Rect, radius: f32) -> Self {
        let radius = radius.min(rect.size().min_element() / 2.0).max(0.0);
        let corners = (0..).zip(rect.grown(-radius).corners());
        corners
            .fold(Self::new(), |path, (quarter, center)| {
                path.arc(center, radius, (quarter + 2) as f32 * FRAC_PI_2, FRAC_PI_2)
            })
            .close()
    }

    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::new().arc(center, radius, 0.0, TAU).close()
    }

    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Starts a new contour.
    pub fn move_to(self, point: impl Into<Vec2>) -> Self {
        self.then(Step::Move(point.into()))
    }

    /// A straight line. On an empty path it is where the path starts.
    pub fn line_to(self, point: impl Into<Vec2>) -> Self {
        if self.steps.is_empty() {
            self.move_to(point)
        } else {
            self.then(Step::Line(point.into()))
        }
    }

    /// A quadratic Bézier curve.
    pub fn quad_to(self, control: impl Into<Vec2>, point: impl Into<Vec2>) -> Self {
        self.then(Step::Quad([control.into(), point.into()]))
    }

    /// A cubic Bézier curve.
    pub fn cubic_to(
        self,
        first: impl Into<Vec2>,
        second: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) -> Self {
        self.then(Step::Cubic([first.into(), second.into(), point.into()]))
    }

    /// A line to the start of an arc, and the arc. Angles are in radians, clockwise from the right.
    pub fn arc(self, center: impl Into<Vec2>, radius: f32, start: f32, sweep: f32) -> Self {
        let (center, sweep) = (center.into(), sweep.clamp(-TAU, TAU));
        let pieces = (sweep.abs() / FRAC_PI_2 * 2.0).ceil().max(1.0);
        let (spoke, handle) = (
            |i: f32| Vec2::from_angle(start + sweep * i / pieces) * radius,
            4.0 / 3.0 * (sweep / pieces / 4.0).tan(),
        );
        (0..pieces as u8).map(f32::from).fold(self.line_to(center + spoke(0.0)), |path, i| {
            let (from, to) = (spoke(i), spoke(i + 1.0));
            path.cubic_to(
                center + from + from.perp() * handle,
                center + to - to.perp() * handle,
                center + to,
            )
        })
    }

    /// Joins the contour back to its start.
    pub fn close(self) -> Self {
        self.then(Step::Close)
    }

    /// The outline of its stroke, exact enough to be magnified by `scale`.
    pub(super) fn outline(&self, stroke: &Stroke, scale: f32) -> Option<Self> {
        let mut builder = PathBuilder::new();
        for step in &self.steps {
            match *step {
                Step::Move(to) => builder.move_to(to.x, to.y),
                Step::Line(to) => builder.line_to(to.x, to.y),
                Step::Quad([a, to]) => builder.quad_to(a.x, a.y, to.x, to.y),
                Step::Cubic([a, b, to]) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
                Step::Close => builder.close(),
            }
        }
        let line_cap =
            [tiny_skia::LineCap::Butt, tiny_skia::LineCap::Round, tiny_skia::LineCap::Square]
                [stroke.cap as usize];
        let line_join =
            [tiny_skia::LineJoin::Miter, tiny_skia::LineJoin::Round, tiny_skia::LineJoin::Bevel]
                [stroke.join as usize];
        let outline = builder.finish()?.stroke(
            &tiny_skia::Stroke { width: stroke.width, line_cap, line_join, ..Default::default() },
            scale * 2.0,
        )?;
        let at = |point: tiny_skia::Point| Vec2::new(point.x, point.y);
        let steps = outline.segments().map(|segment| match segment {
            PathSegment::MoveTo(to) => Step::Move(at(to)),
            PathSegment::LineTo(to) => Step::Line(at(to)),
            PathSegment::QuadTo(a, to) => Step::Quad([a, to].map(at)),
            PathSegment::CubicTo(a, b, to) => Step::Cubic([a, b, to].map(at)),
            PathSegment::Close => Step::Close,
        });
        Some(Self { steps: steps.collect() })
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// In logical pixels. A line thinner than a physical pixel is drawn fainter instead.
    pub width: f32,
    /// Its ends.
    pub cap: LineCap,
    /// Its corners.
    pub join: LineJoin,
}

impl Stroke {
    /// With flat ends and sharp corners.
    pub const fn new(width: f32) -> Self {
        Self { width, cap: LineCap::Butt, join: LineJoin::Miter }
    }

    /// With round ends and corners.
    pub const fn round(width: f32) -> Self {
        Self { width, cap: LineCap::Round, join: LineJoin::Round }
    }
}

/// The end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineCap {
    /// Flat, at the end point.
    Butt = 0,
    /// A half circle.
    Round = 1,
    /// Flat, half the width past the end point.
    Square = 2,
}

/// The outside of a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineJoin {
    /// Sharp, unless the point would be over four widths long.
    Miter = 0,
    /// An arc.
    Round = 1,
    /// Cut off.
    Bevel = 2,
}
