//! Windows. A surface is drawn like any target, and then copied to its window by one quad. That
//! copy is the only thing that differs between a window and a PNG.

use super::Gpu;
use crate::shared::Watch;
use crate::{Result, Rotation, Sampler, Surface};
use ashglow_backend::shaders::Program;
use ashglow_backend::*;
use glam::Mat4;

pub struct Entry {
    pub id: SurfaceId,
    pub surface: Watch,
    config: SurfaceConfig,
}

/// A surface, ready to be drawn.
pub struct Pane {
    pub texture: TextureId,
    pub size: [u32; 2],
    pub scale_factor: f32,
    pub present: (SurfaceId, Rotation, Sampler),
}

impl Gpu {
    /// `None` while the window has no pixels.
    pub fn pane(&mut self, surface: &Surface) -> Result<Option<Pane>> {
        let state = surface.0.read();
        if state.window_size.contains(&0) {
            return Ok(None);
        }
        let config = SurfaceConfig { size: state.window_size, vsync: state.vsync };
        let id = match self.windows.get_mut(&surface.0.id()) {
            Some(entry) => {
                if entry.config != config {
                    self.backend.configure_surface(entry.id, config)?;
                    entry.config = config;
                }
                entry.id
            }
            None => {
                let id = self.backend.create_surface(state.window.clone(), config)?;
                self.windows
                    .insert(surface.0.id(), Entry { id, surface: surface.0.watch(), config });
                id
            }
        };

        // A window that is larger than any target is drawn smaller, and stretched.
        let (full, limit) = (state.picture_size(), self.capabilities.max_texture_size);
        let shrink = (limit as f32 / full[0].max(full[1]) as f32).min(1.0);
        let size = full.map(|side| ((side as f32 * shrink).round() as u32).clamp(1, limit));
        let desc = TargetDesc { samples: state.samples, ..TargetDesc::plain(size) };
        Ok(Some(Pane {
            texture: self.pixels_for(surface.0.id(), || surface.0.watch(), desc)?,
            size,
            scale_factor: state.scale_factor * shrink,
            present: (
                id,
                state.rotation,
                if size == full { Sampler::NEAREST } else { Sampler::LINEAR },
            ),
        }))
    }

    /// Lets go of a surface's window at once.
    pub fn release(&mut self, surface: &Surface) {
        if let Some(entry) = self.windows.remove(&surface.0.id()) {
            self.backend.destroy(Resource::Surface(entry.id));
        }
    }
}

/// A draw that covers its destination with `source`, opaque.
pub fn blit(
    gpu: &mut Gpu,
    frame: &mut Frame,
    source: TextureBinding,
    rotation: Rotation,
) -> Result<Draw> {
    const CLOCKWISE: [[u16; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
    let first = frame.quads.len() as u32;
    frame.quads.push(std::array::from_fn(|corner| QuadVertex {
        position: CLOCKWISE[(corner + rotation as usize) % 4]
            .map(|unit| f32::from(unit) * 2.0 - 1.0),
        uv: CLOCKWISE[corner].map(|unit| unit * UV_ONE),
        color: [255; 4],
    }));
    let camera =
        frame.push_uniforms(&Mat4::IDENTITY.to_cols_array_2d(), gpu.capabilities.uniform_alignment);
    Ok(Draw {
        pipeline: gpu.pipeline(&PipelineDesc::new(Program::Canvas))?,
        dynamic: Default::default(),
        textures: frame.push_textures(&[source]),
        uniforms: camera.alone(),
        shapes: Shapes::Quads(first..first + 1),
    })
}
