//! What a view can do besides shading its meshes.

use crate::{Color, Material, NodeId, Shader};
use glam::{DVec3, Vec3};

/// A step of [post-processing](crate::View::effects). Lengths on the screen are in logical pixels.
///
/// ```
/// use ashglow::{Camera, Effect, Scene, View};
///
/// let (scene, effects) = (Scene::new(), [Effect::ambient_occlusion(0.5), Effect::bloom(), Effect::Fxaa]);
/// let view = View::new(&scene, Camera::framing(&scene)).effects(&effects);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// What is bright glows.
    Bloom {
        /// In linear light, where white is 1.
        threshold: f32,
        /// Multiplies the glow.
        intensity: f32,
    },
    /// Smooths jagged edges.
    Fxaa,
    /// Darkens creases, and the ground under things.
    AmbientOcclusion {
        /// How far it looks, in the scene's units.
        radius: f32,
        /// 0 does nothing, and 1 is usual.
        strength: f32,
    },
    /// A Gaussian blur, of this standard deviation.
    Blur(f32),
    /// Changes the colours.
    Grade(Grade),
    /// Draws round the meshes of some subtrees, even where they are hidden.
    Outline {
        /// The tops of the subtrees. One that has been removed is passed over.
        nodes: Vec<NodeId>,
        /// Of the line.
        color: Color,
        /// Of the line. Past 8 or so, its corners become ragged.
        width: f32,
    },
    /// A pass of the app's own.
    Custom(Shader),
}

impl Effect {
    /// A gentle glow from what is nearly white.
    pub fn bloom() -> Self {
        Self::Bloom { threshold: 0.5, intensity: 1.0 }
    }

    /// At the usual strength.
    pub fn ambient_occlusion(radius: f32) -> Self {
        Self::AmbientOcclusion { radius, strength: 1.0 }
    }
}

/// A change of colours. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// Multiplies red, green and blue, in linear light.
    pub gain: Vec3,
    /// 0 gives grey.
    pub saturation: f32,
    /// About middle grey.
    pub contrast: f32,
    /// From 0 to 1: how much the corners darken.
    pub vignette: f32,
}

impl Default for Grade {
    fn default() -> Self {
        Self { gain: Vec3::ONE, saturation: 1.0, contrast: 1.0, vignette: 0.0 }
    }
}

/// Meshes fade to a colour with their depth. Give the view a background of that colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// What they fade to.
    pub color: Color,
    /// The depth at which it begins.
    pub start: f32,
    /// Each such length further on leaves half of what was left.
    pub half_length: f32,
}

impl Fog {
    /// What is left after a length is e to the power of minus this times the length.
    pub(crate) fn density(self) -> f32 {
        std::f32::consts::LN_2 / self.half_length.max(1e-9)
    }
}

/// Cuts away all that is on one side of it.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipPlane {
    /// On the plane.
    pub point: DVec3,
    /// Towards what is cut away.
    pub normal: Vec3,
    /// What closes the cut, on opaque meshes that have no holes.
    pub cap: Option<Material>,
}

impl ClipPlane {
    /// One that leaves the cut open.
    pub fn new(point: impl Into<DVec3>, normal: impl Into<Vec3>) -> Self {
        Self { point: point.into(), normal: normal.into(), cap: None }
    }

    /// With the cut closed by this, so that solids look solid.
    pub fn capped(self, cap: &Material) -> Self {
        Self { cap: Some(cap.clone()), ..self }
    }
}

/// How translucent surfaces are put in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transparency {
    /// Each object as a whole.
    #[default]
    Sorted,
    /// In each pixel, by depth peeling. Translucent objects are drawn twice more for each layer.
    Exact {
        /// How many of the nearest surfaces are exact. Those behind them are sorted.
        layers: u8,
    },
}

impl Transparency {
    /// Exact to eight layers.
    pub const EXACT: Self = Self::Exact { layers: 8 };
}

/// What a view writes to its target. All but `Color` are of its opaque and masked meshes alone, and are
/// for a [`Shader`] to sample with no filter, from a target with no multisampling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attachment {
    /// The picture.
    #[default]
    Color,
    /// For `unpack_depth`: the depth over that of the far plane, or from an orthographic camera the share
    /// of the way from near to far. A colour clear makes it 1.
    Depth,
    /// For `unpack_normal`: the normal in the world. Alpha is the roughness.
    Normal,
    /// The colour before it is lit. Alpha is the metallic.
    BaseColor,
}
