//! What transmissive surfaces see: their view, drawn once more without them, to a target of its own.

use super::passes::{Passes, Role, Sheet};
use crate::gpu::Gpu;
use crate::rect::pixels;
use crate::{Rect, RenderTarget, Result, Sampler};
use ashglow_backend::{Frame, PixelRect, Section, TextureBinding, TextureId};
use glam::Vec2;

#[derive(Default)]
pub struct Backdrops {
    targets: Vec<RenderTarget>,
    /// By the views of this frame that are finished.
    used: usize,
    of_this_view: Option<TextureId>,
}

impl Backdrops {
    pub fn begin_frame(&mut self) {
        self.targets.truncate(std::mem::take(&mut self.used));
        self.of_this_view = None;
    }

    pub fn of_this_view(&mut self, gpu: &mut Gpu, size: [u32; 2]) -> Result<TextureBinding> {
        if self.used == self.targets.len() {
            self.targets.push(RenderTarget::new(size).named("what is behind glass"));
        }
        let target = &self.targets[self.used];
        if target.size() != size {
            target.resize(size);
        }
        Ok(TextureBinding {
            texture: *self.of_this_view.insert(gpu.target(target)?),
            sampler: Sampler::LINEAR,
        })
    }

    /// If the view that is this section asked for a backdrop, has that drawn.
    pub fn end_view(&mut self, view: &Section, frame: &mut Frame, passes: &mut Passes) {
        let Some(texture) = self.of_this_view.take() else { return };
        let first = frame.draws.len() as u32;
        for index in view.draws.clone() {
            let draw = frame.draws[index as usize].clone();
            if frame.textures_of(&draw).iter().all(|binding| binding.texture != texture) {
                frame.draws.push(draw);
            }
        }
        let (size, role) =
            (pixels(view.rect.size), Role::Offscreen(self.targets[self.used].clone()));
        let sheet = passes.add(Sheet {
            texture,
            size,
            scale_factor: 1.0,
            tile: Rect::at(Vec2::ZERO, size),
            role,
        });
        let section = Section {
            rect: PixelRect::covering(view.rect.size),
            clear_color: Some(view.clear_color.unwrap_or_default()),
            clear_depth: true,
            draws: first..frame.draws.len() as u32,
        };
        passes.sections.push((sheet, section));
        self.used += 1;
    }
}
