//! Immediate-mode 2D drawing.

use crate::frame::Recorder;
use crate::gpu::Usage;
use crate::renderer::Session;
use crate::{Blend, Color, Frame, Result, TextStyle, Texture};
use ashglow_backend::shaders::{AlphaUse, Constants, Program};
use ashglow_backend::{
    Draw, MAX_QUADS, PipelineDesc, PipelineId, QuadVertex, Section, Shapes, TextureBinding,
    UniformBlock,
};
use glam::{Mat4, Vec2};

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

    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// What both cover, if anything.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let both = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        [self, other, both].iter().all(|rect| rect.min.cmplt(rect.max).all()).then_some(both)
    }
}

/// Draws text, rectangles and images in logical pixels, in the order of the calls.
pub struct Canvas<'f, 'r> {
    frame: &'f mut Frame<'r>,
    /// `None` if there is nothing to draw on.
    pen: Option<Pen>,
    size: Vec2,
}

/// Appends quads to one section of the frame.
#[derive(Clone, Copy)]
struct Pen {
    section: usize,
    pipeline: PipelineId,
    camera: UniformBlock,
    scale_factor: f32,
    /// In physical pixels.
    visible: Rect,
}

impl<'f, 'r> Canvas<'f, 'r> {
    pub(crate) fn new(frame: &'f mut Frame<'r>, sheet: Option<usize>, size: Vec2) -> Self {
        let pen = sheet
            .and_then(|sheet| frame.record(|recorder, session| Pen::new(recorder, session, sheet)));
        Self { frame, pen, size }
    }

    /// The target's width and height in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    fn paint(
        &mut self,
        step: impl FnOnce(Pen, &mut Recorder, &mut Session) -> Result<()>,
    ) -> &mut Self {
        if let Some(pen) = self.pen {
            self.frame.record(|recorder, session| step(pen, recorder, session));
        }
        self
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) -> &mut Self {
        self.paint(|pen, recorder, session| {
            let (texture, uv) = session.glyphs.solid(&mut session.gpu)?;
            pen.quad(recorder, texture, pen.physical(rect), [uv, uv], color);
            Ok(())
        })
    }

    /// Stretches a texture over a rectangle.
    pub fn image(&mut self, texture: &Texture, rect: Rect) -> &mut Self {
        self.paint(|pen, recorder, session| {
            let located = session.gpu.texture(texture, Usage::Canvas)?;
            let [u, v, width, height] = located.rect;
            pen.quad(
                recorder,
                located.binding,
                pen.physical(rect),
                [[u, v], [u + width, v + height]],
                Color::WHITE,
            );
            Ok(())
        })
    }

    /// Draws text with the top left of its first line at `position`.
    pub fn text(&mut self, text: &str, position: impl Into<Vec2>, style: &TextStyle) -> &mut Self {
        let position = position.into();
        self.paint(|pen, recorder, session| {
            let size = style.checked_size(pen.scale_factor)?;
            let (ascent, line_height) = style.font.line_metrics();
            let mut baseline = position * pen.scale_factor + Vec2::Y * ascent * size;
            for line in text.lines() {
                let glyphs = recorder.shaper.shape(&style.font, line);
                for glyph in glyphs.iter() {
                    let at = baseline + glyph.position * size;
                    let reach = Rect { min: at - 3.0 * size, max: at + 3.0 * size };
                    if reach.intersection(pen.visible).is_some()
                        && let Some(placed) = session.glyphs.place(
                            &mut session.gpu,
                            &style.font,
                            glyph.id,
                            size,
                            at,
                        )?
                    {
                        pen.quad(recorder, placed.texture, placed.rect, placed.uv, style.color);
                    }
                }
                baseline.y += line_height * size;
            }
            Ok(())
        })
    }
}

impl Pen {
    fn new(
        recorder: &mut Recorder,
        Session { gpu, .. }: &mut Session,
        sheet_index: usize,
    ) -> Result<Self> {
        let sheet = &recorder.passes.sheets[sheet_index];
        let (visible, scale_factor) = (sheet.tile, sheet.scale_factor);
        let scale = 2.0 / visible.size();
        let to_clip = Mat4::from_translation((-visible.center() * scale).extend(0.0))
            * Mat4::from_scale(scale.extend(1.0));
        let end = recorder.frame.draws.len() as u32;
        let rect = sheet.pixels_under(visible).unwrap_or_default();
        recorder.passes.sections.push((
            sheet_index,
            Section { rect, clear_color: None, clear_depth: false, draws: end..end },
        ));
        let constants = Constants { alpha: AlphaUse::Blend, ..Default::default() };
        Ok(Self {
            section: recorder.passes.sections.len() - 1,
            pipeline: gpu.pipeline(&PipelineDesc {
                constants,
                blend: Some(Blend::ALPHA),
                ..PipelineDesc::new(Program::Canvas)
            })?,
            camera: recorder
                .frame
                .push_uniforms(&to_clip.to_cols_array_2d(), gpu.capabilities.uniform_alignment),
            scale_factor,
            visible,
        })
    }

    fn physical(self, rect: Rect) -> Rect {
        Rect { min: rect.min * self.scale_factor, max: rect.max * self.scale_factor }
    }

    fn quad(
        self,
        recorder: &mut Recorder,
        texture: TextureBinding,
        rect: Rect,
        uv: [[u16; 2]; 2],
        color: Color,
    ) {
        let (frame, section) = (&mut recorder.frame, &mut recorder.passes.sections[self.section].1);
        let (corners, index) = ([rect.min, rect.max], frame.quads.len() as u32);
        frame.quads.push([(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| QuadVertex {
            position: [corners[x].x, corners[y].y],
            uv: [uv[x][0], uv[y][1]],
            color: color.premultiplied(),
        }));
        match frame.draws[section.draws.start as usize..].last_mut() {
            Some(Draw { texture: Some(last), shapes: Shapes::Quads(quads), .. })
                if *last == texture && quads.len() < MAX_QUADS as usize =>
            {
                quads.end += 1
            }
            _ => {
                let uniforms = [self.camera, UniformBlock::default(), UniformBlock::default()];
                frame.draws.push(Draw {
                    pipeline: self.pipeline,
                    texture: Some(texture),
                    uniforms,
                    shapes: Shapes::Quads(index..index + 1),
                });
                section.draws.end += 1;
            }
        }
    }
}
