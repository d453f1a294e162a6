//! Small convex polygons, and cutting them: by clips, and into the bands of a gradient.

use super::is_upright;
use crate::Rect;
use ashglow_backend::{Quad, QuadVertex};
use glam::{Affine2, Vec2, Vec4};
use std::ops::Range;

const MAX_CORNERS: usize = 12;
/// Rasterizers lose precision far outside the target, so what reaches farther than this is cut.
const GUARD_BAND: f32 = 2048.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Corner {
    pub position: Vec2,
    /// In the units of `QuadVertex`, as is `color`.
    pub uv: Vec2,
    pub color: Vec4,
}

impl From<QuadVertex> for Corner {
    fn from(QuadVertex { position, uv, color }: QuadVertex) -> Self {
        Self {
            position: position.into(),
            uv: uv.map(f32::from).into(),
            color: color.map(f32::from).into(),
        }
    }
}

impl From<Corner> for QuadVertex {
    fn from(Corner { position, uv, color }: Corner) -> Self {
        Self {
            position: position.into(),
            uv: (uv + 0.5).to_array().map(|n| n as u16),
            color: (color + 0.5).to_array().map(|n| n as u8),
        }
    }
}

/// The side of a line where `normal.dot(point) >= offset`.
#[derive(Clone, Copy)]
pub struct Edge {
    pub normal: Vec2,
    pub offset: f32,
}

impl Edge {
    pub fn through(point: Vec2, normal: Vec2) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    pub fn opposite(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub fn depth(self, point: Vec2) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

#[derive(Clone, Copy, Default)]
pub struct Polygon {
    corners: [Corner; MAX_CORNERS],
    len: usize,
}

impl Polygon {
    pub fn of<const N: usize>(corners: [Corner; N]) -> Self {
        let mut polygon = Self { len: N, ..Self::default() };
        polygon.corners[..N].copy_from_slice(&corners);
        polygon
    }

    pub fn corners(&self) -> &[Corner] {
        &self.corners[..self.len]
    }

    pub fn corners_mut(&mut self) -> &mut [Corner] {
        &mut self.corners[..self.len]
    }

    fn push(&mut self, corner: Corner) {
        // A cut adds at most one corner to a convex polygon. Only rounding can add more.
        if self.len < MAX_CORNERS {
            self.corners[self.len] = corner;
            self.len += 1;
        }
    }

    /// The part on the inner side of `edge`, if any.
    pub fn within(&self, edge: Edge) -> Option<Self> {
        if self.corners().iter().all(|corner| edge.depth(corner.position) <= 0.0) {
            return None;
        }
        let (mut kept, mut from) = (Self::default(), *self.corners().last()?);
        for &to in self.corners() {
            let [from_depth, to_depth] = [from, to].map(|corner| edge.depth(corner.position));
            if from_depth * to_depth < 0.0 {
                kept.push(crossing(from, to, edge));
            }
            if to_depth >= 0.0 {
                kept.push(to);
            }
            from = to;
        }
        (kept.len >= 3).then_some(kept)
    }

    /// A fan, two triangles to a quad.
    pub fn quads(&self) -> impl Iterator<Item = Quad> {
        (1..self.len.saturating_sub(1)).step_by(2).map(|i| {
            [0, i, i + 1, (i + 2).min(self.len - 1)].map(|corner| self.corners[corner].into())
        })
    }
}

/// Worked out from the same end whichever way the side runs, so that neighbours leave no crack, and
/// in `f64`, so that a side that is a billion pixels long is still cut in the right place.
fn crossing(a: Corner, b: Corner, edge: Edge) -> Corner {
    let (from, to) = if a.position.to_array() < b.position.to_array() { (a, b) } else { (b, a) };
    let (start, along) =
        (from.position.as_dvec2(), to.position.as_dvec2() - from.position.as_dvec2());
    let share = (f64::from(edge.offset) - edge.normal.as_dvec2().dot(start))
        / edge.normal.as_dvec2().dot(along);
    let (uv, color) = (from.uv.lerp(to.uv, share as f32), from.color.lerp(to.color, share as f32));
    Corner { position: (start + along * share).as_vec2(), uv, color }
}

/// Where drawing shows, in physical pixels.
#[derive(Clone)]
pub struct Clip {
    /// Nothing outside it shows.
    outer: Rect,
    /// What reaches outside it is cut.
    inner: Rect,
    /// The sides of clips that are turned, in the studio's list.
    edges: Range<usize>,
}

impl Clip {
    pub fn to_target(visible: Rect) -> Self {
        Self { outer: visible, inner: visible.grown(GUARD_BAND), edges: 0..0 }
    }

    pub fn narrow(&mut self, rect: Rect, transform: Affine2, edges: &mut Vec<Edge>) {
        let corners = rect.corners().map(|corner| transform.transform_point2(corner));
        let around = Rect::around(corners);
        let bounds = match is_upright(transform) {
            true => Rect { min: around.min.round(), max: around.max.round() },
            false => around.grown(1.0),
        };
        let both = |ours: Rect| {
            rect.intersection(rect)
                .and(ours.intersection(bounds))
                .unwrap_or(Rect { min: Vec2::NAN, max: Vec2::NAN })
        };
        (self.outer, self.inner) = (both(self.outer), both(self.inner));
        if !is_upright(transform) {
            let inward = transform.matrix2.determinant().signum();
            edges.truncate(self.edges.end);
            edges.extend((0..4).map(|i| {
                Edge::through(corners[i], (corners[(i + 1) % 4] - corners[i]).perp() * inward)
            }));
            self.edges.end = edges.len();
        }
    }

    /// Nothing outside it shows.
    pub fn bounds(&self) -> Rect {
        self.outer
    }

    #[inline]
    pub fn may_show(&self, bounds: Rect) -> bool {
        (bounds.min.cmplt(self.outer.max) & bounds.max.cmpgt(self.outer.min)).all()
            && bounds.size().is_finite()
    }

    #[inline]
    pub fn wholly_shows(&self, bounds: Rect) -> bool {
        let (bounds, flip) =
            (Vec4::from((bounds.min, bounds.max)), Vec4::new(-1.0, -1.0, 1.0, 1.0));
        let inside = (bounds * flip).cmple(Vec4::from((self.inner.min, self.inner.max)) * flip);
        let touches = (bounds * flip).cmpgt(Vec4::from((self.outer.max, self.outer.min)) * flip);
        (inside & touches).all() && self.edges.is_empty()
    }

    /// All that decides what it shows, for telling whether it is as it was.
    pub fn key(&self, edges: &[Edge]) -> impl std::hash::Hash {
        use std::hash::BuildHasher;
        let bits = |values: [f32; 4]| values.map(f32::to_bits);
        let sides = edges[self.edges.clone()]
            .iter()
            .map(|edge| bits([edge.normal.x, edge.normal.y, edge.offset, 0.0]));
        let rects = [self.outer, self.inner]
            .map(|rect| bits([rect.min.x, rect.min.y, rect.max.x, rect.max.y]));
        (rects, sides.fold(0, |key, side| rustc_hash::FxBuildHasher.hash_one((key, side))))
    }

    /// Gives `emit` what shows of a polygon.
    pub fn cut(&self, polygon: Polygon, edges: &[Edge], emit: &mut dyn FnMut(Polygon)) {
        let Rect { min, max } = self.inner;
        let sides = [(min, Vec2::X), (min, Vec2::Y), (max, Vec2::NEG_X), (max, Vec2::NEG_Y)]
            .map(|(at, normal)| Edge::through(at, normal));
        cut_by(polygon, &sides, &mut |piece| cut_by(piece, &edges[self.edges.clone()], emit));
    }
}

fn cut_by(mut polygon: Polygon, edges: &[Edge], emit: &mut dyn FnMut(Polygon)) {
    for (index, &edge) in edges.iter().enumerate() {
        if polygon.len == MAX_CORNERS {
            // Halved along a diagonal, to make room for more corners.
            let Polygon { corners, .. } = polygon;
            let half = |start: usize| {
                Polygon::of::<{ MAX_CORNERS / 2 + 1 }>(std::array::from_fn(|i| {
                    corners[(start + i) % MAX_CORNERS]
                }))
            };
            cut_by(half(0), &edges[index..], emit);
            polygon = half(MAX_CORNERS / 2);
        }
        let Some(kept) = polygon.within(edge) else { return };
        polygon = kept;
    }
    emit(polygon);
}
