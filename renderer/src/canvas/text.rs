//! Text on the canvas. Upright text is rasterized at its physical size, on whole pixels vertically
//! and quarter pixels horizontally. A call that is just as it was in the last frame reuses its quads.

use super::pen::{Pen, Source};
use super::shapes::TOLERANCE;
use super::sprites::nearest_whole;
use super::{Canvas, Tessellation, Tools, is_upright, magnification};
use crate::gpu::atlas::Key;
use crate::text::{Glyph, Ink, Rasterizer, Typeface};
use crate::{Color, Rect, Result, Sampler, TextLayout, TextStyle};
use glam::{Affine2, Vec2};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

const PHASES: f32 = 4.0;
/// How far a glyph may reach from its origin, in ems. The Arabic basmala is one glyph.
const REACH: f32 = 12.0;

/// What each text call made in the last frame, by its turn.
#[derive(Default)]
pub struct Records {
    list: Vec<Record>,
    turn: usize,
}

#[derive(Default)]
struct Record {
    /// Stands for all that went into it but the text. `None` if it cannot be reused.
    setting: Option<u64>,
    text: String,
    /// Each source, and how many quads had been made when it took over.
    sources: Vec<(Source, usize)>,
    quad_count: usize,
    /// The atlas cells that it shows.
    slots: Vec<u32>,
}

impl Records {
    pub fn begin_frame(&mut self) {
        self.list.truncate(std::mem::take(&mut self.turn));
    }
}

impl Canvas<'_, '_> {
    /// Draws text with its top left at `position`.
    ///
    /// Text that has not changed is not shaped again. To measure it, or to mix styles, make a
    /// [`TextLayout`].
    pub fn text(&mut self, text: &str, position: impl Into<Vec2>, style: &TextStyle) -> &mut Self {
        self.write(text, style.key(), position.into(), |writer, plain, layouts| {
            match plain.shape(text, style)? {
                Some((typeface, glyphs)) => writer.run(typeface, style.size, style.color, glyphs),
                None => writer.layout(&layouts.get(text, style)?),
            }
        })
    }

    /// Draws a layout with its top left at `position`.
    pub fn layout(&mut self, layout: &TextLayout, position: impl Into<Vec2>) -> &mut Self {
        self.write("", layout.0.id(), position.into(), |writer, _, _| writer.layout(layout))
    }

    fn write(
        &mut self,
        text: &str,
        look: impl Hash,
        position: Vec2,
        work: impl FnOnce(
            &mut Writer,
            &mut crate::text::PlainShaper,
            &mut crate::text::LayoutCache,
        ) -> Result<()>,
    ) -> &mut Self {
        self.paint(|pen, Tools { rasterizer, plain, layouts, texts, shape, .. }| {
            let (transform, first_quad) =
                (pen.state.transform * Affine2::from_translation(position), pen.frame.quads.len());
            let place = FxBuildHasher.hash_one((
                look,
                transform.to_cols_array().map(f32::to_bits),
                pen.state.clip.key(pen.clip_edges),
                first_quad,
            ));
            let setting = |pen: &Pen| Some(FxBuildHasher.hash_one((place, pen.atlas.epoch)));
            texts.list.resize_with(texts.list.len().max(texts.turn + 1), Record::default);
            let record = &mut texts.list[texts.turn];
            texts.turn += 1;
            if record.setting == setting(pen) && record.text == text && record.replay(pen) {
                return Ok(());
            }

            record.setting = None;
            record.sources.clear();
            record.slots.clear();
            let mut writer = Writer {
                pen,
                rasterizer,
                shape,
                record,
                transform,
                position,
                first_quad,
                is_reusable: true,
            };
            work(&mut writer, plain, layouts)?;
            let is_reusable = writer.is_reusable;
            text.clone_into(&mut record.text);
            (record.setting, record.quad_count) =
                (setting(pen).filter(|_| is_reusable), pen.frame.quads.len() - first_quad);
            Ok(())
        })
    }
}

impl Record {
    /// Says whether the last frame's quads were still there.
    fn replay(&mut self, pen: &mut Pen) -> bool {
        if pen.frame.quads.left_from_last_frame() < self.quad_count {
            return false;
        }
        let ends = self.sources.iter().skip(1).map(|(_, start)| *start).chain([self.quad_count]);
        for (&(source, start), end) in self.sources.iter().zip(ends) {
            pen.sample(source);
            pen.frame.quads.repeat_last_frame(end - start);
        }
        // Tidied only now: text that changes every frame never gets here.
        if !self.slots.is_sorted() {
            self.slots.sort_unstable();
            self.slots.dedup();
        }
        self.slots.iter().for_each(|&slot| _ = pen.atlas.touch(slot));
        true
    }
}

struct Writer<'w, 'p> {
    pen: &'w mut Pen<'p>,
    rasterizer: &'w mut Rasterizer,
    shape: &'w mut Tessellation,
    record: &'w mut Record,
    /// From the text's own space to physical pixels.
    transform: Affine2,
    position: Vec2,
    first_quad: usize,
    /// It has drawn only glyphs from the atlas.
    is_reusable: bool,
}

impl Writer<'_, '_> {
    fn layout(&mut self, layout: &TextLayout) -> Result<()> {
        let laid = layout.0.read();
        for &(rule, color) in &laid.rules {
            self.is_reusable = false;
            self.pen.rounded_rect(
                self.shape,
                self.crisp(rule),
                0.0,
                Affine2::from_translation(self.position),
                color.into(),
            )?;
        }
        laid.runs.iter().try_for_each(|run| {
            self.run(&run.typeface, run.size, run.color, &laid.glyphs[run.glyphs.clone()])
        })
    }

    /// A rule on whole pixels, and at least one thick.
    fn crisp(&self, rule: Rect) -> Rect {
        if !is_upright(self.transform) {
            return rule;
        }
        let shown = Rect::around(
            [rule.min, rule.max].map(|corner| self.transform.transform_point2(corner)),
        );
        let snapped = Rect::at(shown.min.round(), shown.size().round().max(Vec2::ONE));
        Rect::around(
            [snapped.min, snapped.max]
                .map(|corner| self.transform.inverse().transform_point2(corner)),
        )
    }

    fn run(
        &mut self,
        typeface: &Typeface,
        size: f32,
        color: Color,
        glyphs: &[Glyph],
    ) -> Result<()> {
        let (transform, matrix) = (self.transform, self.transform.matrix2);
        let (physical_size, largest) =
            (size * magnification(transform), self.pen.atlas.side() as f32 / 5.0);
        if !physical_size.is_normal() || color.a == 0 {
            return Ok(());
        }
        let drawn_size =
            typeface.bitmap.as_ref().map_or(physical_size.min(largest), |bitmap| bitmap.size);
        if physical_size > largest && typeface.bitmap.is_none() && !typeface.has_color {
            return self.outlines(typeface, size, color, glyphs);
        }

        // Physical pixels to a texel, if that is the same along both axes of the screen.
        let zoom =
            (is_upright(transform) && matrix.x_axis.x > 0.0 && matrix.x_axis.x == matrix.y_axis.y)
                .then_some(physical_size / drawn_size);
        let sampler = match zoom {
            Some(zoom) if (zoom - 1.0).abs() < 1e-4 => None,
            Some(zoom) if typeface.bitmap.is_some() && (zoom - zoom.round()).abs() < 1e-4 => {
                Some(Sampler::NEAREST)
            }
            _ => Some(Sampler::LINEAR),
        };
        let phases = if sampler.is_none() && typeface.bitmap.is_none() && !typeface.has_color {
            PHASES
        } else {
            1.0
        };
        let strike = FxBuildHasher.hash_one((
            typeface.key,
            drawn_size.to_bits(),
            typeface.has_color.then_some(color.with_alpha(1.0)),
        ));
        let (tint, fade) = (color.premultiplied(), [color.a; 4]);
        let (reach, largest_side) = (
            REACH * size * matrix.x_axis.length().max(matrix.y_axis.length()),
            (self.pen.atlas.side() - 16) as f32,
        );

        for glyph in glyphs {
            let origin = transform.transform_point2(glyph.position);
            if !self.pen.can_see(Rect { min: origin - reach, max: origin + reach }) {
                continue;
            }
            let steps = nearest_whole(origin * Vec2::new(phases, 1.0));
            let phase = (steps.x as i32 & (phases as i32 - 1)) as u32;
            let rasterize = || {
                self.rasterizer.image(
                    typeface,
                    glyph.id,
                    drawn_size,
                    phase as f32 / PHASES,
                    color,
                    largest_side,
                )
            };
            let Some(&cell) = self.pen.atlas.glyph(
                self.pen.gpu,
                Key::glyph(strike, glyph.id, phase),
                rasterize,
            )?
            else {
                continue;
            };

            if cell.ink == Ink::Outline {
                self.record.sources.clear();
                self.outlines(typeface, size, color, &[*glyph])?;
                continue;
            }
            let source = Source { texture: cell.texture, sampler };
            if self.record.sources.last().is_none_or(|(last, _)| *last != source) {
                self.record.sources.push((source, self.pen.frame.quads.len() - self.first_quad));
                self.pen.sample(source);
            }
            self.record.slots.push(cell.slot);
            let color = if cell.ink == Ink::Colored { fade } else { tint };
            match zoom {
                Some(zoom) => {
                    let pixel = Vec2::new((steps.x - phase as f32) / phases, steps.y);
                    let rect = Rect {
                        min: pixel + cell.rect.min * zoom,
                        max: pixel + cell.rect.max * zoom,
                    };
                    if sampler.is_none() {
                        self.pen.upright(rect, cell.uv, color);
                    } else {
                        self.pen.resampled(rect.corners(), rect, cell.uv, cell.uv, color);
                    }
                }
                None => {
                    // With its clear border, so that a turned glyph's edges are filtered too.
                    let texel =
                        (u32::from(ashglow_backend::UV_ONE) / self.pen.atlas.side() / 2) as u16;
                    let uv = [cell.uv[0].map(|n| n - texel), cell.uv[1].map(|n| n + texel)];
                    let corners = cell
                        .rect
                        .grown(0.5)
                        .corners()
                        .map(|corner| origin + matrix * corner * (size / drawn_size));
                    self.pen.resampled(corners, Rect::around(corners), uv, cell.uv, color);
                }
            }
        }
        Ok(())
    }

    /// Glyphs too large for the atlas are shapes, which take no memory and are sharp at any size.
    fn outlines(
        &mut self,
        typeface: &Typeface,
        size: f32,
        color: Color,
        glyphs: &[Glyph],
    ) -> Result<()> {
        const EM: f32 = 1024.0;
        self.is_reusable = false;
        for glyph in glyphs {
            let transform = self.transform
                * Affine2::from_scale_angle_translation(
                    Vec2::splat(size / EM),
                    0.0,
                    glyph.position,
                );
            let reach = Rect::around(
                Rect::default()
                    .grown(REACH * EM)
                    .corners()
                    .map(|corner| transform.transform_point2(corner)),
            );
            if let Some(path) = self
                .pen
                .can_see(reach)
                .then(|| self.rasterizer.path(typeface, glyph.id, EM))
                .flatten()
            {
                self.shape.fill(&path, transform, TOLERANCE);
                self.pen.feathered(self.shape, color.into(), 1.0)?;
            }
        }
        Ok(())
    }
}
