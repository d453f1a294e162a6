//! What shapes are filled with. A gradient needs no texture or shader: shapes are cut along its
//! stops, and within each band, colours at the corners give it exactly.

use super::polygon::{Edge, Polygon};
use crate::Color;
use glam::{Affine2, Vec2, Vec4};
use std::f32::consts::TAU;

/// A radial gradient is a linear one in each of this many wedges, which is within 0.12% of round.
const WEDGES: u32 = 64;

/// Colours that change across a shape. It is in the same coordinates as the shape.
///
/// Each stop is a position from 0 to 1 and a colour. Beyond the first and the last, their colours
/// go on. Colours mix as in CSS: encoded, and premultiplied.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    from: Vec2,
    to: Vec2,
    is_radial: bool,
    stops: Vec<(f32, Vec4)>,
}

impl Gradient {
    /// From position 0 at `from` to position 1 at `to`.
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, stops: &[(f32, Color)]) -> Self {
        let stop = |&(position, color): &(f32, Color)| {
            position.is_finite().then(|| (position, vector(color)))
        };
        let mut stops: Vec<_> = stops.iter().filter_map(stop).collect();
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { from: from.into(), to: to.into(), is_radial: false, stops }
    }

    /// From position 0 at `center` to position 1 at `radius` from it.
    pub fn radial(center: impl Into<Vec2>, radius: f32, stops: &[(f32, Color)]) -> Self {
        let center = center.into();
        Self { is_radial: true, ..Self::linear(center, center + Vec2::X * radius, stops) }
    }

    /// Cuts a polygon in physical pixels, and multiplies each piece's colours by the gradient's.
    pub(super) fn apply(
        &self,
        polygon: Polygon,
        transform: Affine2,
        emit: &mut dyn FnMut(Polygon),
    ) {
        let to_shape = transform.inverse();
        // The half-plane in physical pixels whose depth is the shape-space distance along `direction`.
        let along = |direction: Vec2| Edge {
            normal: to_shape.matrix2.transpose() * direction,
            offset: direction.dot(self.from - to_shape.translation),
        };
        let span = self.to - self.from;
        if !span.length_squared().is_normal() {
            return self.bands(polygon, Edge { normal: Vec2::ZERO, offset: f32::MIN }, emit);
        }
        match self.is_radial {
            true => self.wedges(polygon, 0..WEDGES, &along, emit),
            false => self.bands(polygon, along(span / span.length_squared()), emit),
        }
    }

    fn wedges(
        &self,
        polygon: Polygon,
        wedges: std::ops::Range<u32>,
        along: &dyn Fn(Vec2) -> Edge,
        emit: &mut dyn FnMut(Polygon),
    ) {
        let middle =
            Vec2::from_angle((wedges.start + wedges.end) as f32 / 2.0 / WEDGES as f32 * TAU);
        if wedges.len() == 1 {
            return self.bands(polygon, along(middle / self.from.distance(self.to)), emit);
        }
        let (later, half) = (along(middle.perp()), wedges.start.midpoint(wedges.end));
        for (side, wedges) in [(later.opposite(), wedges.start..half), (later, half..wedges.end)] {
            polygon
                .within(side)
                .into_iter()
                .for_each(|piece| self.wedges(piece, wedges.clone(), along, emit));
        }
    }

    /// The depth of a point in `ramp` is its position in the gradient.
    fn bands(&self, polygon: Polygon, ramp: Edge, emit: &mut dyn FnMut(Polygon)) {
        let (Some(&first), mut rest) = (self.stops.first(), Some(polygon)) else { return };
        let mut low = first;
        for high in self.stops.iter().copied().map(Some).chain([None]) {
            let Some(polygon) = rest else { return };
            let beyond = high.map(|(position, _)| Edge { offset: ramp.offset + position, ..ramp });
            rest = beyond.and_then(|beyond| polygon.within(beyond));
            let high = high.unwrap_or(low);
            if let Some(mut band) =
                beyond.map_or(Some(polygon), |beyond| polygon.within(beyond.opposite()))
            {
                for corner in band.corners_mut() {
                    let share = if high.0 > low.0 {
                        (ramp.depth(corner.position) - low.0) / (high.0 - low.0)
                    } else {
                        0.0
                    };
                    corner.color *= low.1.lerp(high.1, share.clamp(0.0, 1.0)) / 255.0;
                }
                emit(band);
            }
            low = high;
        }
    }
}

/// Premultiplied, from 0 to 255.
pub(super) fn vector(color: Color) -> Vec4 {
    color.premultiplied().map(f32::from).into()
}

/// What a shape is filled or stroked with. A [`Color`] or a `&`[`Gradient`] converts to it.
#[derive(Clone, Copy, Debug)]
pub enum Paint<'a> {
    /// One colour.
    Color(Color),
    /// A gradient.
    Gradient(&'a Gradient),
}

impl From<Color> for Paint<'_> {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl<'a> From<&'a Gradient> for Paint<'a> {
    fn from(gradient: &'a Gradient) -> Self {
        Self::Gradient(gradient)
    }
}
