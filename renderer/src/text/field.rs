//! Signed distance fields of glyphs, for labels that are seen at any size. Alpha is a half on the
//! outline, and reaches 1 inside and 0 outside at `FIELD_SPREAD` texels from it.

use super::{GlyphImage, Ink};
use crate::canvas::Tessellation;
use crate::color::to_byte;
use crate::{Path, Rect};
use glam::{Affine2, Vec2};
use image::{Rgba, RgbaImage};

/// Texels to the em.
pub const FIELD_EM: f32 = 64.0;
pub const FIELD_SPREAD: f32 = 10.0;
/// What fits the smallest atlas page: over 7 ems.
const MAX_SIDE: f32 = 496.0;

pub fn of_path(path: &Path) -> Option<GlyphImage> {
    // Contours may overlap, as in most variable fonts. The edge of their tessellation does not.
    let mut shape = Tessellation::default();
    shape.fill(path, Affine2::IDENTITY, 0.02);
    let bounds = Rect::around(shape.points.iter().copied()).grown(FIELD_SPREAD);
    let bounds = bounds.intersection(Rect::at(bounds.min, [MAX_SIDE; 2]))?;
    let origin = bounds.min.floor();
    let [width, height] = (bounds.max.ceil() - origin).to_array().map(|side| side as usize);

    let (mut nearest, mut crossings) =
        (vec![FIELD_SPREAD.powi(2); width * height], vec![false; width * height]);
    // Shifted so that texel centres are at whole numbers.
    for [from, to] in
        shape.edges.iter().map(|edge| edge.map(|point| shape.points[point as usize] - origin - 0.5))
    {
        let (along, near) = (to - from, Rect::around([from, to]).grown(FIELD_SPREAD));
        let per_length = along / along.length_squared().max(1e-12);
        for y in near.min.y as usize..(near.max.y as usize + 1).min(height) {
            for x in near.min.x as usize..(near.max.x as usize + 1).min(width) {
                let offset = Vec2::new(x as f32, y as f32) - from;
                let squared =
                    (offset - along * offset.dot(per_length).clamp(0.0, 1.0)).length_squared();
                nearest[y * width + x] = squared.min(nearest[y * width + x]);
            }
            if (from.y <= y as f32) != (to.y <= y as f32) {
                let after = (from.x + along.x * (y as f32 - from.y) / along.y).ceil() as usize;
                crossings[y * width..][..width]
                    .get_mut(after)
                    .into_iter()
                    .for_each(|crossed| *crossed ^= true);
            }
        }
    }

    let mut inside = false;
    let texel = |x: u32, y: u32| {
        let index = y as usize * width + x as usize;
        inside = (inside && x > 0) != crossings[index];
        let signed = nearest[index].sqrt() * if inside { 1.0 } else { -1.0 };
        Rgba([to_byte(0.5 + signed / (2.0 * FIELD_SPREAD)); 4])
    };
    Some(GlyphImage {
        texels: RgbaImage::from_fn(width as u32, height as u32, texel),
        offset: origin,
        ink: Ink::Field,
    })
}
