//! The ways that a scene can be drawn. Each has a cache of its own, so one that is not used costs nothing.

use crate::ToneCurve;
use ashglow_backend::shaders::Written;

/// What a drawing of a scene is for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Purpose {
    #[default]
    Picture,
    /// The picture of a cut's cap, where the stencil is not 0.
    Cap,
    /// This, of the opaque and masked meshes.
    Attachment(Written),
    /// The depth of what casts shadows.
    Shadow,
    /// The depth of one layer of translucent surfaces.
    Layer,
    /// Wherever there is any mesh, alpha is 1.
    Silhouette,
    /// Counts back faces less front faces in the stencil, which leaves it 0 unless a solid is cut open.
    Winding,
}

impl Purpose {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Picture | Self::Cap)
    }
}

/// All of a view that decides which programs draw its materials.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Mode {
    pub purpose: Purpose,
    pub hdr: bool,
    pub tone_curve: ToneCurve,
    pub shadows: bool,
    pub fog: bool,
    pub clip: bool,
    pub peel: bool,
    pub deferred: bool,
}

impl Mode {
    /// For a drawing that is no picture, of which only the cuts are left.
    pub fn only_for(self, purpose: Purpose) -> Self {
        Self { purpose, clip: self.clip, peel: purpose == Purpose::Layer, ..Self::default() }
    }

    pub fn written(self) -> Written {
        match self.purpose {
            Purpose::Picture | Purpose::Cap if self.hdr => Written::Light,
            Purpose::Picture | Purpose::Cap => Written::Color,
            Purpose::Attachment(written) => written,
            _ => Written::Depth,
        }
    }
}
