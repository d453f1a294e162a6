//! One frame's work, sorted and batched: passes hold sections, and sections hold draws.

use crate::shaders::{MAX_JOINTS, STREAMS, UNIFORM_BLOCKS};
use crate::{
    DynamicState, GeometryId, InstancesId, PipelineId, PixelRect, Quads, ReadbackId, Sampler,
    SurfaceId, TextureId,
};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

/// The most vectors in a uniform block.
pub const MAX_UNIFORM_VECTORS: u32 = 3 * MAX_JOINTS;

/// The most quads in one draw, so that 16-bit indices reach them all. Some drivers restart at the
/// very last index, whatever they are told.
pub const MAX_QUADS: u32 = (1 << 14) - 1;

/// 1.0 in the fixed-point texture coordinates of [`Instance`] and [`QuadVertex`].
pub const UV_ONE: u16 = 1 << 15;

/// The two triangles of each of [`MAX_QUADS`] quads.
pub fn quad_indices() -> Vec<u16> {
    let quad = |index: u32| [0, 1, 2, 0, 2, 3].map(|corner| (index * 4 + corner) as u16);
    (0..MAX_QUADS).flat_map(quad).collect()
}

/// What differs between the objects of one batch: exactly a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The rows of the transform to camera-relative world space.
    pub rows: [[f32; 4]; 3],
    /// Its material's share.
    pub paint: Paint,
}

/// The values of a material that vary within a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Paint {
    /// sRGB, with straight alpha.
    pub color: [u8; 4],
    /// Metallic and roughness in 255ths, the texture layer, and a spare byte.
    pub surface: [u8; 4],
    /// The origin and size of the object's cell in an atlas page, in units of 1 / [`UV_ONE`].
    pub rect: [u16; 4],
}

/// A corner of a canvas quad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct QuadVertex {
    /// In the space that the section's camera projects.
    pub position: [f32; 2],
    /// In units of 1 / [`UV_ONE`].
    pub uv: [u16; 2],
    /// sRGB, premultiplied.
    pub color: [u8; 4],
}

/// Four corners, in order round the edge.
pub type Quad = [QuadVertex; 4];

/// How an attribute is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertexFormat {
    /// This many `f32`s.
    Float(u8),
    /// Four `u8`s, read as 0 to 1.
    Unorm8,
    /// This many `u16`s, read as 0 to 1.
    Unorm16(u8),
}

/// The format of each of a geometry's streams.
pub const STREAM_FORMATS: [VertexFormat; STREAMS] = [
    VertexFormat::Float(3),
    VertexFormat::Float(3),
    VertexFormat::Float(2),
    VertexFormat::Unorm8,
    VertexFormat::Float(2),
    VertexFormat::Float(4),
    VertexFormat::Unorm16(4),
    VertexFormat::Float(4),
];

/// The location, format and offset of each attribute in an [`Instance`].
pub const INSTANCE_LAYOUT: [(u32, VertexFormat, u32); 6] = [
    (8, VertexFormat::Float(4), 0),
    (9, VertexFormat::Float(4), 16),
    (10, VertexFormat::Float(4), 32),
    (11, VertexFormat::Unorm8, 48),
    (12, VertexFormat::Unorm8, 52),
    (13, VertexFormat::Unorm16(4), 56),
];

/// The location, format and offset of each attribute in a [`QuadVertex`].
pub const QUAD_LAYOUT: [(u32, VertexFormat, u32); 3] = [
    (0, VertexFormat::Float(2), 0),
    (2, VertexFormat::Unorm16(2), 8),
    (3, VertexFormat::Unorm8, 12),
];

/// A run of [`Frame::uniforms`]. The default is empty, for a block that a program does not read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UniformBlock {
    /// A multiple of [`uniform_alignment`](crate::Capabilities::uniform_alignment).
    pub start: u32,
    /// At most [`MAX_UNIFORM_VECTORS`].
    pub len: u32,
}

/// One of each of [`UNIFORM_BLOCKS`].
pub type Uniforms = [UniformBlock; UNIFORM_BLOCKS.len()];

impl UniformBlock {
    /// The blocks of a program that reads only this, the camera's.
    pub fn alone(self) -> Uniforms {
        std::array::from_fn(|binding| if binding == 0 { self } else { Self::default() })
    }
}

/// A texture and how to sample it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextureBinding {
    /// A texture, or a target other than the one being drawn to.
    pub texture: TextureId,
    /// It uses mipmaps only if the texture has them.
    pub sampler: Sampler,
}

/// What a draw draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shapes {
    /// A geometry, once for each of a run of instances, in order. They are from a list on the device
    /// or, with `None`, from [`Frame::instances`].
    Instances(GeometryId, Option<InstancesId>, Range<u32>),
    /// A run of at most [`MAX_QUADS`] of [`Frame::quads`].
    Quads(Range<u32>),
}

/// One batch.
#[derive(Clone, Debug)]
pub struct Draw {
    /// Shaders and state.
    pub pipeline: PipelineId,
    /// The rest of the state.
    pub dynamic: DynamicState,
    /// A run of [`Frame::textures`]: one for each sampler that the pipeline reads, in order. A texture
    /// that is there twice has the same sampler both times.
    pub textures: Range<u32>,
    /// The values of [`UNIFORM_BLOCKS`].
    pub uniforms: Uniforms,
    /// The vertices.
    pub shapes: Shapes,
}

/// Draws that share a rectangle of the target.
#[derive(Clone, Debug)]
pub struct Section {
    /// The viewport and the scissor. It lies within the target.
    pub rect: PixelRect,
    /// First fills the rectangle with this premultiplied colour.
    pub clear_color: Option<[f32; 4]>,
    /// First resets the rectangle's depth and stencil.
    pub clear_depth: bool,
    /// A run of [`Frame::draws`].
    pub draws: Range<u32>,
}

/// Everything that is drawn to one target in one go. Depth and stencil start cleared.
#[derive(Clone, Debug)]
pub struct Pass {
    /// The target.
    pub target: TextureId,
    /// Fills the whole target with this premultiplied colour. `None` keeps its contents.
    pub clear_color: Option<[f32; 4]>,
    /// A run of [`Frame::sections`].
    pub sections: Range<u32>,
}

/// Shows a picture in a window, after all passes.
#[derive(Clone, Debug)]
pub struct Present {
    /// The window. It has no depth buffer.
    pub surface: SurfaceId,
    /// Must cover the whole window.
    pub draw: Draw,
}

/// Whether a frame reached its windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presented {
    /// It reached them all.
    All,
    /// A window was hidden or in the middle of a resize. Draw again.
    NotAll,
}

/// What a device has spent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// On the latest profiled frame that has finished, if the device can tell.
    pub gpu_time: Option<std::time::Duration>,
    /// On geometries, textures and targets, before any padding. [`checked`](crate::checked) counts it.
    pub bytes: usize,
}

/// A frame's work. The vectors are meant to be cleared and refilled, so that they keep their room.
#[derive(Debug, Default)]
pub struct Frame {
    /// In the order that they run.
    pub passes: Vec<Pass>,
    /// At most one for each surface.
    pub presents: Vec<Present>,
    /// Targets to copy after all passes, each to a read-back that has not been used.
    pub reads: Vec<(TextureId, ReadbackId)>,
    /// What passes refer to.
    pub sections: Vec<Section>,
    /// What sections refer to.
    pub draws: Vec<Draw>,
    /// The vectors of every uniform block.
    pub uniforms: Vec<[f32; 4]>,
    /// The textures of every draw.
    pub textures: Vec<TextureBinding>,
    /// The instances of every mesh draw.
    pub instances: Vec<Instance>,
    /// The quads of every canvas draw.
    pub quads: Quads,
    /// Whether to time it on the GPU.
    pub is_profiled: bool,
    /// What graphics debuggers call each pass. It may be empty.
    pub pass_labels: Vec<String>,
}

impl Frame {
    /// Empties the frame.
    pub fn clear(&mut self) {
        self.passes.clear();
        self.presents.clear();
        self.reads.clear();
        self.sections.clear();
        self.draws.clear();
        self.uniforms.clear();
        self.textures.clear();
        self.instances.clear();
        self.quads.restart();
        self.pass_labels.clear();
        self.is_profiled = false;
    }

    /// Appends a uniform block at a multiple of `alignment` vectors.
    pub fn push_uniforms(&mut self, vectors: &[[f32; 4]], alignment: u32) -> UniformBlock {
        let start = self.uniforms.len().next_multiple_of(alignment as usize);
        self.uniforms.resize(start, [0.0; 4]);
        self.uniforms.extend_from_slice(vectors);
        UniformBlock { start: start as u32, len: vectors.len() as u32 }
    }

    /// Appends a draw's textures, unless the list ends with them already.
    pub fn push_textures(&mut self, textures: &[TextureBinding]) -> Range<u32> {
        if !self.textures.ends_with(textures) {
            self.textures.extend_from_slice(textures);
        }
        (self.textures.len() - textures.len()) as u32..self.textures.len() as u32
    }

    /// The textures of `draw`.
    pub fn textures_of(&self, draw: &Draw) -> &[TextureBinding] {
        &self.textures[draw.textures.start as usize..draw.textures.end as usize]
    }

    /// The sections of `pass`.
    pub fn sections_of(&self, pass: &Pass) -> &[Section] {
        &self.sections[pass.sections.start as usize..pass.sections.end as usize]
    }

    /// The draws of `section`.
    pub fn draws_of(&self, section: &Section) -> &[Draw] {
        &self.draws[section.draws.start as usize..section.draws.end as usize]
    }
}
