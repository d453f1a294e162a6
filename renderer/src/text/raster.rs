//! Glyphs to images: outlines, colour layers, embedded bitmaps, and the glyphs of bitmap fonts.

use super::bitmap::BitmapGlyphs;
use super::{colr, field};
use crate::gpu::texels::{premultiplied, resized};
use crate::rect::pixels;
use crate::{Color, Path, Rect};
use glam::Vec2;
use image::RgbaImage;
use rustc_hash::FxBuildHasher;
use skrifa::bitmap::{BitmapData, Origin};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::raw::{FontRef, TableProvider};
use skrifa::{GlyphId, MetadataProvider};
use std::{hash::BuildHasher, sync::Arc};
use swash::scale::{ScaleContext, outline::Outline};
use swash::zeno::{self, Angle, Command, PathData};

/// One face of a font, with its variation axes set.
pub struct Typeface {
    /// Equal for typefaces that draw alike.
    pub key: u64,
    pub bitmap: Option<Arc<BitmapGlyphs>>,
    /// It has glyphs with colours of their own.
    pub has_color: bool,
    data: parley::FontData,
    coords: Vec<i16>,
    embolden: bool,
    slant_degrees: f32,
}

impl Typeface {
    pub(super) fn of_run(run: &parley::Run<Color>, bitmap: Option<Arc<BitmapGlyphs>>) -> Self {
        let (data, synthesis) = (run.font().clone(), run.synthesis());
        let coords: Vec<_> = run.normalized_coords().iter().map(|coord| coord.to_bits()).collect();
        let (embolden, slant_degrees) =
            (synthesis.embolden(), synthesis.skew().unwrap_or_default());
        let key = FxBuildHasher.hash_one((
            data.data.id(),
            data.index,
            &coords,
            embolden,
            slant_degrees.to_bits(),
        ));
        let has_color = has_color(data.data.data(), data.index);
        Self { key, bitmap, has_color, data, coords, embolden, slant_degrees }
    }

    pub(super) fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.data.data.data(), self.data.index).ok()
    }

    pub(super) fn location(&self) -> Vec<NormalizedCoord> {
        self.coords.iter().copied().map(NormalizedCoord::from_bits).collect()
    }

    pub(super) fn for_shaping(&self) -> Option<harfrust::Font> {
        let (bytes, _) = self.data.data.clone().into_raw_parts();
        Some(
            harfrust::Font::new(bytes, self.data.index)?
                .instance_builder()
                .normalized_coords(self.location())
                .build(),
        )
    }
}

pub(super) fn has_color(font: &[u8], index: u32) -> bool {
    FontRef::from_index(font, index)
        .is_ok_and(|it| it.colr().is_ok() || it.cbdt().is_ok() || it.sbix().is_ok())
}

/// What an image's texels mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    /// They are multiplied by the text's colour.
    Tinted,
    /// They keep their own colours.
    Colored,
    /// Alpha is the distance to the outline. See `field`.
    Field,
    /// There are none: the glyph is too large for a page, and is drawn from its outline.
    Outline,
}

pub struct GlyphImage {
    /// Premultiplied.
    pub texels: RgbaImage,
    /// From the glyph's origin to the image's top left corner.
    pub offset: Vec2,
    pub ink: Ink,
}

#[derive(Default)]
pub struct Rasterizer {
    scaler: ScaleContext,
    outline: Outline,
}

impl Rasterizer {
    /// The glyph at `size` pixels to the em, moved right by `shift`; or `None` if it is blank. A
    /// bitmap font's glyphs come at their own size. One with a side over `largest` is left as an
    /// outline.
    pub fn image(
        &mut self,
        typeface: &Typeface,
        id: u16,
        size: f32,
        shift: f32,
        tint: Color,
        largest: f32,
    ) -> Option<GlyphImage> {
        if let Some(image) = picture(typeface, id, size, tint) {
            return image;
        }
        self.load_outline(typeface, id, size, true)?;
        let bounds = self.outline.bounds();
        let corners = [
            Vec2::new(bounds.min.x + shift, -bounds.max.y).floor(),
            Vec2::new(bounds.max.x + shift, -bounds.min.y).ceil(),
        ];
        let rect = Some(Rect::around(corners)).filter(|rect| rect.size().min_element() > 0.0)?;
        if rect.size().max_element() > largest {
            return Some(GlyphImage {
                texels: RgbaImage::default(),
                offset: Vec2::ZERO,
                ink: Ink::Outline,
            });
        }
        let [width, height] = rect.size().to_array().map(|side| side as u32);
        let to_image = zeno::Transform::new(1.0, 0.0, 0.0, -1.0, shift - rect.min.x, -rect.min.y);
        let (coverage, _) = zeno::Mask::new(self.outline.path())
            .transform(Some(to_image))
            .size(width, height)
            .render();
        let texels = RgbaImage::from_raw(
            width,
            height,
            coverage.iter().flat_map(|&covered| [covered; 4]).collect(),
        )?;
        Some(GlyphImage { texels, offset: rect.min, ink: Ink::Tinted })
    }

    /// The glyph at `FIELD_EM`, as a distance field unless it is a picture.
    pub fn field(&mut self, typeface: &Typeface, id: u16) -> Option<GlyphImage> {
        picture(typeface, id, field::FIELD_EM, Color::WHITE)
            .unwrap_or_else(|| field::of_path(&self.path(typeface, id, field::FIELD_EM)?))
    }

    /// The glyph's outline, with y down.
    pub fn path(&mut self, typeface: &Typeface, id: u16, size: f32) -> Option<Path> {
        self.load_outline(typeface, id, size, false)?;
        let at = |point: zeno::Point| Vec2::new(point.x, -point.y);
        Some(self.outline.path().commands().fold(Path::new(), |path, command| match command {
            Command::MoveTo(to) => path.move_to(at(to)),
            Command::LineTo(to) => path.line_to(at(to)),
            Command::QuadTo(control, to) => path.quad_to(at(control), at(to)),
            Command::CurveTo(first, second, to) => path.cubic_to(at(first), at(second), at(to)),
            Command::Close => path.close(),
        }))
    }

    fn load_outline(
        &mut self,
        typeface: &Typeface,
        id: u16,
        size: f32,
        hinted: bool,
    ) -> Option<()> {
        let Typeface { data, coords, .. } = typeface;
        let font = swash::FontRef::from_index(data.data.data(), data.index as usize)?;
        let builder = self.scaler.builder_with_id(font, [data.data.id(), data.index.into()]);
        builder
            .size(size)
            .hint(hinted)
            .normalized_coords(coords)
            .build()
            .scale_outline_into(id, &mut self.outline)
            .then_some(())?;
        if typeface.embolden {
            self.outline.embolden(size / 48.0, size / 96.0);
        }
        if typeface.slant_degrees != 0.0 {
            self.outline.transform(&zeno::Transform::skew(
                Angle::from_degrees(typeface.slant_degrees),
                Angle::ZERO,
            ));
        }
        (!self.outline.points().is_empty()).then_some(())
    }
}

/// `None` for a glyph that is an outline; `Some(None)` for a picture that is blank.
fn picture(typeface: &Typeface, id: u16, size: f32, tint: Color) -> Option<Option<GlyphImage>> {
    if let Some(glyphs) = &typeface.bitmap {
        return Some(glyphs.image(id));
    }
    let (font, id) = (typeface.tables().filter(|_| typeface.has_color)?, GlyphId::from(id));
    match font.color_glyphs().get(id) {
        Some(layers) => Some(colr::paint(&font, &layers, &typeface.location(), size, tint)),
        None => embedded_png(&font, id, size).map(Some),
    }
}

/// A glyph of a CBDT or sbix table, scaled from the nearest size that the font has.
fn embedded_png(font: &FontRef, id: GlyphId, size: f32) -> Option<GlyphImage> {
    let glyph = font.bitmap_strikes().glyph_for_size(Size::new(size), id)?;
    let BitmapData::Png(png) = glyph.data else { return None };
    let image = image::load_from_memory(png).ok()?.into_rgba8();
    let (stored, em) = (pixels(image.dimensions()), f32::from(font.head().ok()?.units_per_em()));
    let scale = Some(size / glyph.ppem_y)
        .filter(|scale| (stored * scale).max_element() <= 4.0 * size.max(1.0))?;
    let top = glyph.inner_bearing_y
        + if glyph.placement_origin == Origin::BottomLeft { stored.y } else { 0.0 };
    let offset = Vec2::new(glyph.inner_bearing_x, -top) * scale
        + Vec2::new(glyph.bearing_x, -glyph.bearing_y) * size / em;
    let texels = premultiplied(&resized(
        &image,
        (stored * scale).round().to_array().map(|side| (side as u32).max(1)),
    ));
    Some(GlyphImage { texels, offset: offset.round(), ink: Ink::Colored })
}
