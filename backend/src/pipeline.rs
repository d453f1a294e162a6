//! A program and the fixed-function state that it draws with.

use crate::Topology;
use crate::shaders::{Bundle, Constants, Dialect, Instancing, Program, Stages};
use std::sync::Arc;

/// Everything about a draw but its data.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PipelineDesc {
    /// The shaders.
    pub program: Program,
    /// A user's code for that program, in place of Ashglow's.
    pub code: Option<Code>,
    /// Their specialization constants.
    pub constants: Constants,
    /// Must match the geometry that is drawn.
    pub topology: Topology,
    /// The faces to leave out.
    pub cull: Cull,
    /// Front faces run clockwise, as they do under a mirroring transform.
    pub mirrored: bool,
    /// Depth test, write and bias.
    pub depth: DepthState,
    /// On a target with no stencil, it has no effect. The reference is each draw's, and is 0 here.
    pub stencil: Option<Stencil>,
    /// `None` overwrites the target.
    pub blend: Option<Blend>,
}

impl PipelineDesc {
    /// Triangles that overwrite the target, with no culling and no depth test.
    pub fn new(program: Program) -> Self {
        Self {
            program,
            constants: Constants::default(),
            topology: Topology::Triangles,
            cull: Cull::None,
            mirrored: false,
            depth: DepthState::default(),
            stencil: None,
            blend: None,
            code: None,
        }
    }

    /// `None` if its code lacks its program.
    pub fn spirv(&self) -> Option<Stages<&[u8]>> {
        self.code
            .as_ref()
            .map_or_else(|| Some(self.program.spirv()), |code| code.0.spirv(self.program))
    }

    /// `None` also if the dialect lacks something that the program uses.
    pub fn glsl(&self, dialect: Dialect, instancing: Instancing) -> Option<Stages<&str>> {
        match &self.code {
            Some(code) => code.0.glsl(self.program, dialect, instancing),
            None => self.program.glsl(dialect, instancing),
        }
    }
}

/// A compiled shader of a user's. It goes to the driver unchecked, as any program's own code does. Two are
/// equal only if they are one.
#[derive(Clone)]
pub struct Code(pub Arc<Bundle>);

impl Code {
    /// No other has it while this one lives.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Code {}

impl std::hash::Hash for Code {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}

impl std::fmt::Debug for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.interface.fmt(f)
    }
}

/// How a draw uses the stencil buffer, which starts at 0 whenever depth is cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stencil {
    /// What is compared with the stored value, and what [`StencilOp::Replace`] stores.
    pub reference: u8,
    /// A fragment is drawn only if the reference stands so to the stored value.
    pub compare: Compare,
    /// What a fragment of a front face that is drawn does to the stored value.
    pub front: StencilOp,
    /// The same, for a back face.
    pub back: StencilOp,
}

impl Stencil {
    /// Stores this value wherever it draws.
    pub fn writing(reference: u8) -> Self {
        Self { reference, front: StencilOp::Replace, back: StencilOp::Replace, ..Self::default() }
    }

    /// Draws only where the reference stands so to the stored value.
    pub fn testing(compare: Compare, reference: u8) -> Self {
        Self { reference, compare, ..Self::default() }
    }
}

/// A test of one value against another. They are in the order that both APIs number them in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each name is the whole definition")]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessOrEqual,
    Greater,
    NotEqual,
    GreaterOrEqual,
    #[default]
    Always,
}

/// A change to a stencil value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StencilOp {
    /// None.
    #[default]
    Keep,
    /// It becomes the reference.
    Replace,
    /// Up by 1, and from 255 to 0.
    Increment,
    /// Down by 1, and from 0 to 255.
    Decrement,
    /// Each bit is flipped.
    Invert,
}

/// Which faces of triangles are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cull {
    /// Those that face away.
    #[default]
    Back,
    /// Those that face the camera.
    Front,
    /// Neither: the surface is two-sided.
    None,
}

/// How a draw uses the depth buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DepthState {
    /// Pass only fragments that are as near as the stored depth, or nearer.
    pub test: bool,
    /// Store the depth of those that pass.
    pub write: bool,
    /// Apply each draw's [`DynamicState::depth_bias`].
    pub is_biased: bool,
}

/// The state that is set for each draw. An app may use any number of values, which must not each cost a pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DynamicState {
    /// Moves triangles towards the camera by this many depth steps, plus as many pixels' worth of
    /// their slope.
    pub depth_bias: i16,
    /// See [`Stencil::reference`].
    pub stencil_reference: u8,
}

/// What a colour is multiplied by before source and destination are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each name is the whole definition")]
pub enum BlendFactor {
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationColor,
    OneMinusDestinationColor,
    DestinationAlpha,
    OneMinusDestinationAlpha,
}

/// How a fragment combines with the target. Both are premultiplied and sRGB-encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    /// The source and destination factors for red, green and blue.
    pub color: [BlendFactor; 2],
    /// The source and destination factors for alpha.
    pub alpha: [BlendFactor; 2],
}

impl Blend {
    const OVER: [BlendFactor; 2] = [BlendFactor::One, BlendFactor::OneMinusSourceAlpha];

    /// Covers what is behind, in proportion to alpha.
    pub const ALPHA: Self = Self { color: Self::OVER, alpha: Self::OVER };
    /// Leaves the colour as it is, for a draw that only writes depth or stencil.
    pub const KEEP: Self = Self {
        color: [BlendFactor::Zero, BlendFactor::One],
        alpha: [BlendFactor::Zero, BlendFactor::One],
    };
    /// Adds light to what is behind.
    pub const ADDITIVE: Self = Self { color: [BlendFactor::One; 2], alpha: Self::OVER };
    /// Tints what is behind, like coloured glass.
    pub const MULTIPLY: Self = Self {
        color: [BlendFactor::DestinationColor, BlendFactor::OneMinusSourceAlpha],
        alpha: [BlendFactor::Zero, BlendFactor::One],
    };
}
