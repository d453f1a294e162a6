//! A program and the fixed-function state that it draws with.

use crate::Topology;
use crate::shaders::{Constants, Program};

/// Everything about a draw but its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PipelineDesc {
    /// The shaders.
    pub program: Program,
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
            blend: None,
        }
    }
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
    /// Moves triangles towards the camera by this many depth steps, plus as many pixels' worth of
    /// their slope.
    pub bias: i16,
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
    /// Adds light to what is behind.
    pub const ADDITIVE: Self = Self { color: [BlendFactor::One; 2], alpha: Self::OVER };
    /// Tints what is behind, like coloured glass.
    pub const MULTIPLY: Self = Self {
        color: [BlendFactor::DestinationColor, BlendFactor::OneMinusSourceAlpha],
        alpha: [BlendFactor::Zero, BlendFactor::One],
    };
}
