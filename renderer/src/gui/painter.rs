use super::{point, widget::Shown};
use crate::text::BUILT_IN_FONT;
use crate::{Canvas, Filter, Result, Sampler, Texture};
use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive};
use egui::{FontData, FontDefinitions, FontFamily, TextureFilter, TextureId};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;

/// Draws an egui context's output, for an app that feeds egui its input itself. It needs the Cargo feature `egui`.
///
/// ```
/// use ashglow::{GuiPainter, RenderTarget, Renderer, egui};
///
/// let (mut painter, mut renderer, target) = (GuiPainter::new(), Renderer::new()?, RenderTarget::new([200, 50]));
/// let output = painter.context().run_ui(egui::RawInput::default(), |ui| _ = ui.button("Hello"));
/// painter.accept(output)?;
/// let mut frame = renderer.frame();
/// painter.draw(&mut frame.canvas(&target));
/// frame.finish()?;
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Debug)]
pub struct GuiPainter {
    context: egui::Context,
    textures: FxHashMap<TextureId, Texture>,
    primitives: Vec<ClippedPrimitive>,
    /// They go once the output that freed them has been drawn.
    freed: Vec<TextureId>,
}

impl Default for GuiPainter {
    fn default() -> Self {
        Self::new()
    }
}

impl GuiPainter {
    /// With a new context, whose font is the built-in one.
    pub fn new() -> Self {
        let (context, mut fonts) = (egui::Context::default(), FontDefinitions::default());
        fonts.font_data.insert("Inter".into(), FontData::from_static(BUILT_IN_FONT).into());
        fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "Inter".into());
        fonts.families.entry(FontFamily::Monospace).or_default().push("Inter".into());
        context.set_fonts(fonts);
        Self { context, textures: FxHashMap::default(), primitives: vec![], freed: vec![] }
    }

    /// The context to run.
    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Takes the output of a run, to draw until the next. Returns the part that is for the platform.
    pub fn accept(&mut self, mut output: egui::FullOutput) -> Result<egui::PlatformOutput> {
        self.freed.drain(..).for_each(|id| _ = self.textures.remove(&id));
        self.freed.extend(output.textures_delta.free.drain());
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.into_iter().try_for_each(|delta| self.apply(id, delta))?;
        }
        for (id, texture) in Shown::take(&self.context) {
            self.textures.insert(id, texture);
            self.freed.push(id);
        }
        self.primitives = self.context.tessellate(output.shapes, output.pixels_per_point);
        Ok(output.platform_output)
    }

    fn apply(
        &mut self,
        id: TextureId,
        ImageDelta { image: ImageData::Color(image), options, pos }: ImageDelta,
    ) -> Result<()> {
        let texel = |x, y| Rgba(image[(x as usize, y as usize)].to_srgba_unmultiplied());
        let patch = RgbaImage::from_fn(image.width() as u32, image.height() as u32, texel);
        if let (Some(origin), Some(texture)) = (pos, self.textures.get(&id)) {
            return texture.write(origin.map(|it| it as u32), &patch);
        }
        let [magnify, minify] = [options.magnification, options.minification]
            .map(|it| if it == TextureFilter::Nearest { Filter::Nearest } else { Filter::Linear });
        self.textures.insert(
            id,
            Texture::new(patch).with_sampler(Sampler { magnify, minify, ..Sampler::LINEAR }),
        );
        Ok(())
    }

    /// Draws the last output. Its paint callbacks are not run, and its textures do not repeat.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.push().scale(self.context.zoom_factor());
        for ClippedPrimitive { clip_rect, primitive } in &self.primitives {
            if let Primitive::Mesh(mesh) = primitive
                && let Some(texture) = self.textures.get(&mesh.texture_id)
            {
                canvas.push().clip(
                    clip_rect
                        .intersect(egui::Rect::from_min_size(
                            egui::Pos2::ZERO,
                            egui::Vec2::splat(1e6),
                        ))
                        .into(),
                );
                canvas
                    .indexed(&mesh.vertices, &mesh.indices, Some(texture), true, |it| {
                        (point(it.pos), point(it.uv), it.color.to_array())
                    })
                    .pop();
            }
        }
        canvas.pop();
    }
}
