//! Immediate-mode 2D drawing. Everything becomes quads in physical pixels, transformed and clipped
//! on the CPU, so that only a change of texture ends a draw.

mod gradient;
mod path;
mod pen;
mod polygon;
mod samples;
mod scan;
mod shapes;
mod sprites;
mod tessellation;
mod text;

pub use gradient::{Gradient, Paint};
pub use path::{LineCap, LineJoin, Path, Stroke};
pub use sprites::{Placement, Vertex};
pub(crate) use tessellation::Tessellation;

use crate::draw::passes::Sheet;
use crate::frame::Recorder;
use crate::text::{LayoutCache, PlainShaper, Rasterizer};
use crate::{Frame, Rect, Result};
use glam::{Affine2, Vec2};
use pen::{Batch, Pen};
use polygon::Clip;
use scan::ScanConverter;

/// Draws shapes, images and text in logical pixels, in the order of the calls. Shapes are
/// antialiased whether or not the target is.
///
/// ```
/// use ashglow::{Color, Rect, RenderTarget, Renderer, Stroke, TextStyle};
///
/// let (mut renderer, target) = (Renderer::new()?, RenderTarget::new([160, 48]));
/// let mut frame = renderer.frame();
/// let button = Rect::new(8.0, 8.0, 144.0, 32.0);
/// frame
///     .canvas(&target)
///     .rounded_rect(button, 6.0, Color::hex(0x2563eb))
///     .clip(button)
///     .text("Save", [20.0, 14.0], &TextStyle::new(16.0))
///     .line([120.0, 24.0], [140.0, 24.0], &Stroke::new(2.0), Color::WHITE);
/// assert_eq!(frame.finish()?.stats.draws, 1);
/// # Ok::<(), ashglow::Error>(())
/// ```
pub struct Canvas<'f, 'r> {
    frame: &'f mut Frame<'r>,
    /// `None` if there is nothing to draw on.
    batch: Option<Batch>,
    size: Vec2,
    state: State,
}

/// What `push` saves.
#[derive(Clone)]
struct State {
    /// To physical pixels.
    transform: Affine2,
    clip: Clip,
}

/// What canvases keep from one to the next. None of it depends on the device.
#[derive(Default)]
pub(crate) struct Studio {
    pub rasterizer: Rasterizer,
    plain: PlainShaper,
    layouts: LayoutCache,
    texts: text::Records,
    shape: Tessellation,
    scan: ScanConverter,
    saved: Vec<State>,
    clip_edges: Vec<polygon::Edge>,
    /// The batch that the last canvas left open, which the next may go on with.
    last_batch: Option<Batch>,
}

impl Studio {
    pub fn begin_frame(&mut self) {
        self.plain.collect_garbage();
        self.layouts.begin_frame();
        self.texts.begin_frame();
        self.last_batch = None;
    }

    /// Forgets what refers to the atlas of a device that has gone.
    pub fn forget_device(&mut self) {
        self.texts = text::Records::default();
    }
}

impl<'f, 'r> Canvas<'f, 'r> {
    pub(crate) fn new(frame: &'f mut Frame<'r>, sheet: Option<usize>, size: Vec2) -> Self {
        frame.recorder().studio.saved.clear();
        frame.recorder().studio.clip_edges.clear();
        let begun = sheet.and_then(|index| {
            frame.record(|recorder, session| {
                session.atlas.refresh();

                let Sheet { scale_factor, tile, .. } = recorder.passes.sheets[index];
                Ok((Batch::begin(recorder, &mut session.gpu, index)?, scale_factor, tile))
            })
        });
        let (scale_factor, visible) =
            begun.as_ref().map_or((1.0, Rect::default()), |begun| (begun.1, begun.2));
        let state = State {
            transform: Affine2::from_scale(Vec2::splat(scale_factor)),
            clip: Clip::to_target(visible),
        };
        Self { frame, batch: begun.map(|begun| begun.0), size, state }
    }

    /// The target's width and height in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Saves the transform and the clip.
    pub fn push(&mut self) -> &mut Self {
        self.frame.recorder().studio.saved.push(self.state.clone());
        self
    }

    /// Goes back to the transform and the clip of the last [`push`](Self::push), if there was one.
    pub fn pop(&mut self) -> &mut Self {
        if let Some(state) = self.frame.recorder().studio.saved.pop() {
            self.state = state;
        }
        self
    }

    /// Moves what is drawn from here on.
    pub fn translate(&mut self, offset: impl Into<Vec2>) -> &mut Self {
        self.transform(Affine2::from_translation(offset.into()))
    }

    /// Turns what is drawn from here on clockwise, about the current origin.
    pub fn rotate(&mut self, radians: f32) -> &mut Self {
        self.transform(Affine2::from_angle(radians))
    }

    /// Scales what is drawn from here on, about the current origin.
    pub fn scale(&mut self, factor: f32) -> &mut Self {
        self.transform(Affine2::from_scale(Vec2::splat(factor)))
    }

    /// Applies any transform to what is drawn from here on.
    pub fn transform(&mut self, transform: Affine2) -> &mut Self {
        self.state.transform *= transform;
        self
    }

    /// Draws nothing outside this rectangle from here on, nor outside earlier clips. Its edges are hard.
    pub fn clip(&mut self, rect: Rect) -> &mut Self {
        let State { transform, clip } = &mut self.state;
        clip.narrow(rect, *transform, &mut self.frame.recorder().studio.clip_edges);
        self
    }

    #[inline]
    fn paint(&mut self, step: impl FnOnce(&mut Pen, Tools) -> Result<()>) -> &mut Self {
        let Self { frame, batch: Some(batch), state, .. } = self else { return self };
        frame.record(|Recorder { frame, studio, .. }, session| {
            let Studio { rasterizer, plain, layouts, texts, shape, scan, clip_edges, .. } = studio;
            let mut pen = Pen {
                frame,
                batch,
                state,
                clip_edges,
                gpu: &mut session.gpu,
                atlas: &mut session.atlas,
            };
            step(&mut pen, Tools { rasterizer, plain, layouts, texts, shape, scan })
        });
        self
    }
}

/// The parts of the studio that a call may use while it holds the pen.
struct Tools<'a> {
    rasterizer: &'a mut Rasterizer,
    plain: &'a mut PlainShaper,
    layouts: &'a mut LayoutCache,
    texts: &'a mut text::Records,
    shape: &'a mut Tessellation,
    scan: &'a mut ScanConverter,
}

impl Drop for Canvas<'_, '_> {
    fn drop(&mut self) {
        if let Some(batch) = self.batch.take() {
            batch.end(self.frame.recorder());
        }
    }
}

/// How much a transform enlarges, on average.
fn magnification(transform: Affine2) -> f32 {
    transform.matrix2.determinant().abs().sqrt()
}

/// Whether a transform keeps the axes where they are.
fn is_upright(transform: Affine2) -> bool {
    (transform.matrix2.x_axis.y, transform.matrix2.y_axis.x) == (0.0, 0.0)
}

impl std::fmt::Debug for Canvas<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Canvas").finish_non_exhaustive()
    }
}
