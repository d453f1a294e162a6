//! Images, sprites and raw triangles.

use super::gradient::vector;
use super::pen::{Pen, Source};
use super::polygon::{Corner, Polygon};
use super::{Canvas, is_upright};
use crate::error::ensure;
use crate::gpu::Usage;
use crate::rect::pixels;
use crate::texture::Source as Pixels;
use crate::{Color, Filter, Rect, Result, Sampler, Sprite, Texture};
use glam::{Affine2, Vec2};

/// Where and how a [`Sprite`] is drawn. A position alone converts to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Where its pivot goes.
    pub position: Vec2,
    /// Clockwise about its pivot, in radians.
    pub rotation: f32,
    /// About its pivot.
    pub scale: Vec2,
    /// Mirrors it within its own frame: left to right, and top to bottom.
    pub flip: [bool; 2],
    /// Multiplies its colours.
    pub tint: Color,
}

impl Placement {
    /// As it is, with its pivot here.
    #[inline]
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            rotation: 0.0,
            scale: Vec2::ONE,
            flip: [false; 2],
            tint: Color::WHITE,
        }
    }

    /// Turned clockwise.
    pub fn rotated(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Scaled alike on both axes.
    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: Vec2::splat(factor), ..self }
    }

    /// Mirrored left to right, top to bottom, or both.
    pub fn flipped(self, horizontally: bool, vertically: bool) -> Self {
        Self { flip: [horizontally, vertically], ..self }
    }

    /// Tinted.
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

impl From<Vec2> for Placement {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

impl From<[f32; 2]> for Placement {
    #[inline]
    fn from(position: [f32; 2]) -> Self {
        Self::at(position)
    }
}

/// A corner of a raw triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In logical pixels.
    pub position: Vec2,
    /// From 0 to 1, from the texture's top left.
    pub uv: Vec2,
    /// Multiplies the texture.
    pub color: Color,
}

impl Canvas<'_, '_> {
    /// Stretches an image or a render target over a rectangle.
    pub fn image(&mut self, texture: &Texture, rect: Rect) -> &mut Self {
        self.paint(|pen, _| {
            pen.picture(texture, pixels(texture.size()), rect, pen.state.transform, Color::WHITE)
        })
    }

    /// Draws a sprite. With a nearest-neighbour sampler and no rotation, it is moved to whole pixels.
    #[inline]
    pub fn sprite(&mut self, sprite: &Sprite, placement: impl Into<Placement>) -> &mut Self {
        let placement = placement.into();
        self.paint(|pen, _| {
            if pen.copy_sprite(sprite, &placement) { Ok(()) } else { pen.sprite(sprite, placement) }
        })
    }

    /// Stretches a sprite over a rectangle, but not its `borders`: the left, top, right and bottom,
    /// in its own pixels. In a rectangle that is too small for them, they shrink.
    pub fn nine_slice(
        &mut self,
        sprite: &Sprite,
        rect: Rect,
        borders: [f32; 4],
        tint: Color,
    ) -> &mut Self {
        let [before, after] = [[borders[0], borders[1]], [borders[2], borders[3]]]
            .map(|border| Vec2::from(border).max(Vec2::ZERO));
        let shrink = (rect.size() / (before + after)).min_element().clamp(0.0, 1.0);
        let from = [Vec2::ZERO, before, sprite.size - after, sprite.size];
        let to = [rect.min, rect.min + before * shrink, rect.max - after * shrink, rect.max];
        self.paint(|pen, _| {
            let uv = pen.sample_texture(&sprite.texture, sprite.trimmed.size(), 1.0, false)?;
            for (column, row) in (0..9).map(|slice| (slice % 3, slice / 3)) {
                let slice = |cuts: [Vec2; 4]| Rect {
                    min: Vec2::new(cuts[column].x, cuts[row].y),
                    max: Vec2::new(cuts[column + 1].x, cuts[row + 1].y),
                };
                let (source, target) = (slice(from), slice(to));
                let Some(held) = source
                    .intersection(sprite.trimmed)
                    .filter(|_| target.intersection(target).is_some())
                else {
                    continue;
                };
                // Or the filter would spread half a texel of each border across the stretched middle.
                let is_middle = glam::BVec2::new(column == 1, row == 1);
                let is_filtered = sprite.texture.sampler.magnify == Filter::Linear
                    && target.size() != source.size();
                let margin = Vec2::select(
                    is_middle & glam::BVec2::splat(is_filtered),
                    Vec2::splat(0.5),
                    Vec2::ZERO,
                )
                .min(held.size() / 2.0);
                let inset = |at: Vec2| at + margin * (held.center() - at).signum();
                let mut corners = held.corners().map(|at| Corner {
                    position: pen.state.transform.transform_point2(
                        target.min + (at - source.min) / source.size() * target.size(),
                    ),
                    uv: between(uv, (inset(at) - sprite.trimmed.min) / sprite.trimmed.size()),
                    color: vector(tint),
                });
                pen.keep_in_cell(&mut corners, uv);
                pen.polygon(Polygon::of(corners));
            }
            Ok(())
        })
    }

    /// Draws triangles, three indices each, with a texture or with none. Their edges are hard.
    pub fn triangles(
        &mut self,
        vertices: &[Vertex],
        indices: &[u32],
        texture: Option<&Texture>,
    ) -> &mut Self {
        self.indexed(vertices, indices, texture, false, |it| {
            (it.position, it.uv, it.color.premultiplied())
        })
    }

    /// `read` gives a vertex's position, coordinates and premultiplied colour. A texture that `changes` often
    /// is kept out of the atlas, where each edit would upload all of it.
    pub(crate) fn indexed<V>(
        &mut self,
        vertices: &[V],
        indices: &[u32],
        texture: Option<&Texture>,
        changes: bool,
        read: impl Fn(&V) -> (Vec2, Vec2, [u8; 4]),
    ) -> &mut Self {
        self.paint(|pen, _| {
            let (triangles, rest) = indices.as_chunks::<3>();
            ensure!(rest.is_empty(), "{} indices do not make whole triangles", indices.len());
            let stray = indices.iter().find(|&&index| index as usize >= vertices.len());
            ensure!(
                stray.is_none(),
                "index {} is out of range for {} vertices",
                stray.unwrap_or(&0),
                vertices.len()
            );
            let uv = match texture {
                Some(texture) if changes => pen.sample_own_texture(texture, 1.0)?,
                Some(texture) => pen.sample_texture(texture, pixels(texture.size()), 1.0, false)?,
                None => [pen.sample_white()?; 2],
            };
            for triangle in triangles {
                let mut corners = triangle.map(|index| {
                    let (position, share, color) = read(&vertices[index as usize]);
                    Corner {
                        position: pen.state.transform.transform_point2(position),
                        uv: between(uv, share),
                        color: color.map(f32::from).into(),
                    }
                });
                pen.keep_in_cell(&mut corners, uv);
                pen.polygon(Polygon::of(corners));
            }
            Ok(())
        })
    }
}

fn between(uv: [[u16; 2]; 2], share: Vec2) -> Vec2 {
    let [min, max] = uv.map(|corner| Vec2::from(corner.map(f32::from)));
    min + (max - min) * share.clamp(Vec2::ZERO, Vec2::ONE)
}

impl Pen<'_> {
    /// The commonest case, with the least arithmetic: a sprite that is only moved, onto whole pixels. Says
    /// whether it was that.
    #[inline(always)]
    fn copy_sprite(&mut self, sprite: &Sprite, placement: &Placement) -> bool {
        let (Placement { position, rotation, scale, flip, tint }, transform) =
            (*placement, self.state.transform);
        let Pixels::Image(image) = &sprite.texture.source else { return false };
        let corner =
            sprite.trimmed.min - sprite.pivot * sprite.size + position + transform.translation;
        let snapped = nearest_whole(corner);
        let is_only_moved = (rotation, scale, flip) == (0.0, Vec2::ONE, [false; 2])
            && transform.matrix2 == glam::Mat2::IDENTITY;
        if !is_only_moved || sprite.texture.sampler.magnify != Filter::Nearest && snapped != corner
        {
            return false;
        }
        let rect = Rect::at(snapped, sprite.trimmed.size());
        let Some((texture, uv)) =
            self.state.clip.wholly_shows(rect).then(|| self.atlas.known_image(image)).flatten()
        else {
            return false;
        };
        self.sample(Source { texture, sampler: None });
        self.unclipped(rect, uv, tint.premultiplied());
        true
    }

    #[inline(never)]
    fn sprite(
        &mut self,
        sprite: &Sprite,
        Placement { position, rotation, scale, flip, tint }: Placement,
    ) -> Result<()> {
        let (Rect { min, max }, pivot, flip) =
            (sprite.trimmed, sprite.pivot * sprite.size, glam::BVec2::from(flip));
        let corner = |at: Vec2| (Vec2::select(flip, sprite.size - at, at) - pivot) * scale;
        let (rect, transform) = match rotation == 0.0 {
            true => (
                Rect { min: corner(min) + position, max: corner(max) + position },
                self.state.transform,
            ),
            false => (
                Rect { min: corner(min), max: corner(max) },
                self.state.transform * Affine2::from_angle_translation(rotation, position),
            ),
        };
        self.picture(&sprite.texture, sprite.trimmed.size(), rect, transform, tint)
    }

    /// Draws all of a texture of this size. A `rect` that is inside out mirrors it.
    #[inline]
    fn picture(
        &mut self,
        texture: &Texture,
        size: Vec2,
        rect: Rect,
        transform: Affine2,
        tint: Color,
    ) -> Result<()> {
        let (corners, bounds, on_screen, is_exact);
        if is_upright(transform) {
            let scale = Vec2::new(transform.matrix2.x_axis.x, transform.matrix2.y_axis.y);
            let (min, extent) = (rect.min * scale + transform.translation, rect.size() * scale);
            let snapped = nearest_whole(min);
            let min = if texture.sampler.magnify == Filter::Nearest { snapped } else { min };
            (corners, on_screen) = (Rect::at(min, extent).corners(), extent.abs());
            (bounds, is_exact) =
                (Rect::at(min.min(min + extent), on_screen), min == snapped && on_screen == size);
        } else {
            corners = rect.corners().map(|corner| transform.transform_point2(corner));
            (bounds, on_screen, is_exact) = (
                Rect::around(corners),
                Vec2::new(corners[0].distance(corners[1]), corners[0].distance(corners[3])),
                false,
            );
        }
        if self.can_see(bounds) {
            let uv = self.sample_texture(
                texture,
                size,
                if is_exact { 1.0 } else { (size / on_screen).min_element() },
                is_exact,
            )?;
            self.resampled(corners, bounds, uv, uv, tint.premultiplied());
        }
        Ok(())
    }

    /// Samples a texture from here on, and returns the coordinates of its corners.
    #[inline]
    fn sample_texture(
        &mut self,
        texture: &Texture,
        size: Vec2,
        texels_per_pixel: f32,
        is_exact: bool,
    ) -> Result<[[u16; 2]; 2]> {
        let Sampler { magnify, minify, mipmaps, .. } = texture.sampler;
        if let (Pixels::Image(image), true) =
            (&texture.source, self.atlas.takes(size.to_array().map(|side| side as u32)))
        {
            // A bilinear filter skips texels only from half size down.
            let level = if texels_per_pixel >= 2.0 && mipmaps.is_some() {
                (texels_per_pixel as u32).ilog2()
            } else {
                0
            };
            let cell = *self.atlas.image(self.gpu, image, level)?;
            let sampler = match if texels_per_pixel > 1.0 { minify } else { magnify } {
                _ if is_exact => None,
                Filter::Nearest => Some(Sampler::NEAREST),
                Filter::Linear => Some(Sampler::LINEAR),
            };
            self.sample(Source { texture: cell.texture, sampler });
            return Ok(cell.uv);
        }
        self.sample_own_texture(texture, texels_per_pixel)
    }

    fn sample_own_texture(
        &mut self,
        texture: &Texture,
        texels_per_pixel: f32,
    ) -> Result<[[u16; 2]; 2]> {
        // With no mipmaps an old device need not scale the image, so it stays exact.
        let mipmaps = texture.sampler.mipmaps.filter(|_| texels_per_pixel > 1.5);
        let located = self.gpu.texture(
            &texture.with_sampler(Sampler { mipmaps, ..texture.sampler }),
            Usage::Canvas,
        )?;
        self.sample(Source {
            texture: located.binding.texture,
            sampler: Some(located.binding.sampler),
        });
        let [u, v, width, height] = located.rect;
        Ok([[u, v], [u + width, v + height]])
    }
}

/// `round`, for coordinates below four million, with no call to the C library: the sum has no bits
/// left for a fraction.
#[inline]
pub(super) fn nearest_whole(point: Vec2) -> Vec2 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    (point + NO_FRACTION) - NO_FRACTION
}
