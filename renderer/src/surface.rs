use crate::Window;
use crate::{shared::Shared, target::sane_scale};
use glam::{Vec2, vec2};
use std::sync::Arc;

/// A window to draw to. Clones are cheap, and share ownership of the window.
///
/// Like a scene, it is tied to no device. Tell it when the window's size or scale factor changes.
///
/// ```
/// use ashglow::{Renderer, Surface, Window};
/// use std::sync::Arc;
///
/// fn start(window: Arc<impl Window + 'static>) -> ashglow::Result<(Renderer, Surface)> {
///     let surface = Surface::new(window, [1280, 720]);
///     Ok((Renderer::for_window(&surface)?, surface))
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Surface(pub(crate) Shared<SurfaceState>);

pub(crate) struct SurfaceState {
    pub window: Arc<dyn Window>,
    pub window_size: [u32; 2],
    pub scale_factor: f32,
    pub samples: u32,
    pub vsync: bool,
    pub rotation: Rotation,
}

/// How far a picture is turned clockwise on its way to a window, for a panel mounted on its side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rotation {
    /// Not at all.
    #[default]
    None = 0,
    /// The picture's top is at the window's right.
    Quarter = 1,
    /// Upside down.
    Half = 2,
    /// The picture's top is at the window's left.
    ThreeQuarters = 3,
}

impl Surface {
    /// A surface for a window of this size in physical pixels, with vsync and 4x antialiasing.
    pub fn new(window: Arc<impl Window + 'static>, size: [u32; 2]) -> Self {
        let rotation = Rotation::None;
        Self(Shared::new(SurfaceState {
            window,
            window_size: size,
            scale_factor: 1.0,
            samples: 4,
            vsync: true,
            rotation,
        }))
    }

    /// Follows the window to a new size in physical pixels. While a side is 0, nothing is drawn.
    pub fn resize(&self, size: [u32; 2]) {
        self.0.edit(|state, _| state.window_size = size);
    }

    /// Sets how many physical pixels make a logical one.
    pub fn set_scale_factor(&self, scale_factor: f32) {
        self.0.edit(|state, _| state.scale_factor = sane_scale(scale_factor));
    }

    /// Antialiases with as many of these samples as the device has. 1 turns it off.
    pub fn set_samples(&self, samples: u32) {
        self.0.edit(|state, _| state.samples = samples);
    }

    /// Sets whether frames wait for the display's refresh.
    pub fn set_vsync(&self, vsync: bool) {
        self.0.edit(|state, _| state.vsync = vsync);
    }

    /// Turns the picture. Views and the canvas see only the turned size.
    pub fn set_rotation(&self, rotation: Rotation) {
        self.0.edit(|state, _| state.rotation = rotation);
    }

    /// The picture's width and height in physical pixels: the window's, swapped by a quarter turn.
    pub fn size(&self) -> [u32; 2] {
        self.0.read().picture_size()
    }

    /// How many physical pixels make a logical one.
    pub fn scale_factor(&self) -> f32 {
        self.0.read().scale_factor
    }

    /// Maps a position in the window, in physical pixels, to the picture, in logical pixels.
    pub fn pointer_position(&self, in_window: impl Into<Vec2>) -> Vec2 {
        let (state, Vec2 { x, y }) = (self.0.read(), in_window.into());
        let [width, height] = state.window_size.map(|side| side as f32);
        let in_picture = match state.rotation {
            Rotation::None => vec2(x, y),
            Rotation::Quarter => vec2(y, width - x),
            Rotation::Half => vec2(width - x, height - y),
            Rotation::ThreeQuarters => vec2(height - y, x),
        };
        in_picture / state.scale_factor
    }

    /// The reverse of [`pointer_position`](Self::pointer_position), for placing a native pop-up.
    pub fn window_position(&self, in_picture: impl Into<Vec2>) -> Vec2 {
        let state = self.0.read();
        let (Vec2 { x, y }, [width, height]) =
            (in_picture.into() * state.scale_factor, state.window_size.map(|side| side as f32));
        match state.rotation {
            Rotation::None => vec2(x, y),
            Rotation::Quarter => vec2(width - y, x),
            Rotation::Half => vec2(width - x, height - y),
            Rotation::ThreeQuarters => vec2(y, height - x),
        }
    }
}

impl SurfaceState {
    pub fn picture_size(&self) -> [u32; 2] {
        let [width, height] = self.window_size;
        match self.rotation {
            Rotation::None | Rotation::Half => [width, height],
            Rotation::Quarter | Rotation::ThreeQuarters => [height, width],
        }
    }
}
