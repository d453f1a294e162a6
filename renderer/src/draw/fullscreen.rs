//! Draws in which each pixel is a function of textures.

use super::Output;
use crate::{Blend, Error, Rect, Result, Sampler};
use ashglow_backend::shaders::{
    Constants, FIRST_OWN_TEXTURE, MAPS, MAX_PARAMETERS, MapUse, PassKind, Program, Written,
};
use ashglow_backend::{
    Code, Draw, Frame, PipelineDesc, QuadVertex, Shapes, Stencil, TextureBinding, TextureId,
};
use glam::{Vec2, Vec3};

pub fn nearest(texture: TextureId) -> TextureBinding {
    TextureBinding { texture, sampler: Sampler::NEAREST }
}

pub fn linear(texture: TextureId) -> TextureBinding {
    TextureBinding { texture, sampler: Sampler::LINEAR }
}

pub const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
pub const WHOLE_CLIP_SPACE: Rect = Rect::new(-1.0, -1.0, 2.0, 2.0);

pub fn push_quad(frame: &mut Frame, Rect { min, max }: Rect) -> Shapes {
    let corners = [[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]];
    frame.quads.push(corners.map(|position| QuadVertex { position, ..Default::default() }));
    Shapes::Quads(frame.quads.len() as u32 - 1..frame.quads.len() as u32)
}

pub fn corner_and_size(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.size().x, rect.size().y]
}

/// A view's packed depths, and how to make positions of them, as `pass.frag` says.
#[derive(Clone, Copy)]
pub struct Depths {
    pub texture: TextureId,
    pub slab: [Vec3; 6],
}

/// One pass, with all that it reads.
#[derive(Clone)]
pub struct Step {
    pub kind: PassKind,
    pub code: Option<Code>,
    /// Of what it draws.
    pub size: [u32; 2],
    /// The share of its `uv` that it draws, and that its source and depths hold.
    part: Rect,
    /// By sampler.
    textures: [Option<TextureBinding>; MAPS],
    pub shadows: Option<TextureId>,
    slab: [Vec3; 6],
    parameters: [[f32; 4]; MAX_PARAMETERS],
    pub constants: Constants,
    pub blend: Option<Blend>,
    /// Its reference is 0.
    pub stencil: Option<Stencil>,
}

impl Step {
    pub fn new(kind: PassKind, source: TextureBinding, size: [u32; 2]) -> Self {
        Self {
            kind,
            code: None,
            size,
            part: WHOLE,
            textures: std::array::from_fn(|slot| (slot == 0).then_some(source)),
            shadows: None,
            slab: Default::default(),
            parameters: Default::default(),
            constants: Constants::default(),
            blend: None,
            stencil: None,
        }
    }

    pub fn copy(source: TextureBinding, part: Rect, size: [u32; 2]) -> Self {
        Self::new(PassKind::Copy, source, size).parameters([corner_and_size(part)])
    }

    /// In the order that its file declares them.
    pub fn parameters(mut self, values: impl IntoIterator<Item = impl AsRef<[f32]>>) -> Self {
        for (slot, value) in self.parameters.iter_mut().zip(values) {
            slot[..value.as_ref().len()].copy_from_slice(value.as_ref());
        }
        self
    }

    /// The one that its file declares in this place.
    pub fn texture(mut self, index: usize, binding: TextureBinding) -> Self {
        self.textures[FIRST_OWN_TEXTURE + index] = Some(binding);
        self
    }

    pub fn drawing(self, part: Rect) -> Self {
        Self { part, ..self }
    }

    pub fn depths(mut self, depths: Depths) -> Self {
        (self.textures[1], self.slab) = (Some(nearest(depths.texture)), depths.slab);
        self
    }

    pub fn reads_light(&self) -> bool {
        self.constants.effects.output == Written::Light
    }

    /// It covers its section, and has no `Lighting` block.
    pub fn draw(&self, out: &mut Output) -> Result<Draw> {
        let mut constants = self.constants;
        constants.maps = self.textures.map(|it| it.map_or(MapUse::Absent, |_| MapUse::Linear));
        constants.effects.shadows = self.shadows.is_some();
        let (mut textures, mut count) = ([TextureBinding::default(); MAPS + 1], 0);
        for binding in self.textures.into_iter().flatten().chain(self.shadows.map(nearest)) {
            let is_ambiguous =
                textures[..count].iter().any(|it| it.texture == binding.texture && *it != binding);
            if is_ambiguous {
                return Err(Error::Unsupported(
                    "a pass cannot sample one target in two ways".into(),
                ));
            }
            (textures[count], count) = (binding, count + 1);
        }

        let mut block = [[0.0; 4]; 8 + MAX_PARAMETERS];
        block.iter_mut().zip(self.slab).for_each(|(row, ray)| *row = ray.extend(0.0).into());
        block[6] = corner_and_size(self.part);
        block[7][..2]
            .copy_from_slice(&Vec2::from(self.size.map(|side| side as f32)).recip().to_array());
        block[8..].copy_from_slice(&self.parameters);
        let material = out.frame.push_uniforms(&block, out.gpu.capabilities.uniform_alignment);
        let (code, blend, stencil) = (self.code.clone(), self.blend, self.stencil);
        Ok(Draw {
            pipeline: out.gpu.pipeline(&PipelineDesc {
                code,
                constants,
                blend,
                stencil,
                ..PipelineDesc::new(Program::Pass(self.kind))
            })?,
            dynamic: Default::default(),
            textures: out.frame.push_textures(&textures[..count]),
            uniforms: [Default::default(), Default::default(), material, Default::default()],
            shapes: push_quad(out.frame, WHOLE_CLIP_SPACE),
        })
    }
}
