use crate::shared::Shared;
use crate::texture::Source;
use crate::{DepthBuffer, Sampler, Surface, Texture};

/// An offscreen picture that views draw to and materials show. Clones are cheap.
///
/// This is only a description. The pixels belong to each renderer that draws it: they are
/// transparent at first, and again after a resize or the loss of the device.
///
/// ```
/// use ashglow::{Color, Material, RenderTarget};
///
/// let monitor = RenderTarget::new([512, 512]).with_samples(4).named("monitor");
/// let screen = Material::unlit(Color::WHITE).with_texture(&monitor.texture());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RenderTarget(pub(crate) Shared<TargetState>);

#[derive(Clone)]
pub(crate) struct TargetState {
    pub size: [u32; 2],
    pub samples: u32,
    pub depth: DepthBuffer,
    pub half_floats: bool,
    pub scale_factor: f32,
    pub name: Option<String>,
}

impl RenderTarget {
    /// A target of this many pixels, with a depth buffer and no antialiasing. A side of 0 counts as 1.
    pub fn new(size: [u32; 2]) -> Self {
        let size = size.map(|side| side.max(1));
        Self(Shared::new(TargetState {
            size,
            samples: 1,
            depth: DepthBuffer::Depth,
            half_floats: false,
            scale_factor: 1.0,
            name: None,
        }))
    }

    pub(crate) fn with(&self, change: impl FnOnce(&mut TargetState)) -> Self {
        let mut state = TargetState::clone(&self.0.read());
        change(&mut state);
        Self(Shared::new(state))
    }

    /// A new target like this one, antialiased with as many of these samples as the device has. If it has
    /// none, views get FXAA.
    pub fn with_samples(&self, samples: u32) -> Self {
        self.with(|state| state.samples = samples)
    }

    /// A new target like this one, with this depth and stencil buffer.
    pub fn with_depth(&self, depth: DepthBuffer) -> Self {
        self.with(|state| state.depth = depth)
    }

    /// A new target like this one, whose channels are 16-bit floats where the device has those, and bytes
    /// elsewhere. What a [`Shader`](crate::Shader) writes to it is not clamped. It cannot be read back.
    pub fn with_half_floats(&self) -> Self {
        self.with(|state| state.half_floats = true)
    }

    /// A new target like this one, with this many pixels to a logical pixel.
    pub fn with_scale_factor(&self, scale_factor: f32) -> Self {
        self.with(|state| state.scale_factor = sane_scale(scale_factor))
    }

    /// A new target like this one, which errors call by this name.
    pub fn named(&self, name: impl Into<String>) -> Self {
        self.with(|state| state.name = Some(name.into()))
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.0.read().size
    }

    /// Changes the size. Views and materials follow.
    pub fn resize(&self, size: [u32; 2]) {
        let size = size.map(|side| side.max(1));
        if size != self.size() {
            self.0.edit(|state, _| state.size = size);
        }
    }

    /// The target as a texture, filtered and clamped.
    pub fn texture(&self) -> Texture {
        Texture::of(Source::Target(self.clone()), Sampler::LINEAR)
    }

    pub(crate) fn ensure_readable(&self) -> crate::Result<()> {
        crate::error::ensure!(
            !self.0.read().half_floats,
            "{} has half floats: draw it to another target, and read that",
            self.label()
        );
        Ok(())
    }

    pub(crate) fn label(&self) -> String {
        let state = self.0.read();
        match &state.name {
            Some(name) => format!("{name:?}"),
            None => format!("an unnamed {}x{} target", state.size[0], state.size[1]),
        }
    }
}

pub(crate) fn sane_scale(scale_factor: f32) -> f32 {
    if scale_factor.is_normal() && scale_factor > 0.0 { scale_factor } else { 1.0 }
}

/// Anything that can be drawn to. Both `&RenderTarget` and `&Surface` convert to it.
#[derive(Clone, Copy, Debug)]
pub enum Destination<'a> {
    /// An offscreen target, which keeps its contents from frame to frame.
    Target(&'a RenderTarget),
    /// A window, which starts each frame black.
    Surface(&'a Surface),
}

impl Destination<'_> {
    /// Width and height in logical pixels.
    pub fn logical_size(self) -> glam::Vec2 {
        let (size, scale_factor) = self.pixels();
        size / scale_factor
    }

    /// Width and height in physical pixels, and the scale factor.
    pub(crate) fn pixels(self) -> (glam::Vec2, f32) {
        let (size, scale_factor) = match self {
            Self::Target(target) => (target.size(), target.0.read().scale_factor),
            Self::Surface(surface) => (surface.size(), surface.scale_factor()),
        };
        (crate::rect::pixels(size), scale_factor)
    }
}

impl<'a> From<&'a RenderTarget> for Destination<'a> {
    fn from(target: &'a RenderTarget) -> Self {
        Self::Target(target)
    }
}

impl<'a> From<&'a Surface> for Destination<'a> {
    fn from(surface: &'a Surface) -> Self {
        Self::Surface(surface)
    }
}
