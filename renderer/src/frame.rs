use crate::Stats;
use crate::canvas::Studio;
use crate::draw::passes::{Passes, Role, Sheet};
use crate::draw::{Backdrops, Batcher, Crop, Output};
use crate::rect::pixels;
use crate::renderer::Session;
use crate::snapshot::Tile;
use crate::{
    Canvas, Clear, Color, Destination, DeviceError, Error, Rect, Renderer, Report, Result, Surface,
    View,
};
use ashglow_backend::{Presented, Section};
use glam::Vec2;
use std::time::Instant;
use tracing::trace_span;

/// One frame's drawing. Nothing reaches the device until [`finish`](Self::finish), which also
/// reports any error.
///
/// What is drawn to one target appears in the order of the calls. Targets order themselves: each is
/// finished before another shows it. A scene is read when it is drawn, so it may be changed between
/// two views of a frame; a mesh or texture that is edited between them shows its last state in both.
#[must_use = "nothing is drawn until `finish` is called"]
pub struct Frame<'r> {
    renderer: &'r mut Renderer,
    /// The first thing that went wrong. After it, nothing more is recorded.
    error: Option<Error>,
    /// The last window that was drawn to, and so the one to blame for a surface error.
    window: Option<Surface>,
    began: Instant,
}

/// How a frame went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The frame did not reach every target and window, through no fault of the app's.
    pub draw_again: bool,
    /// The device was replaced since the last outcome. Every handle is still good, but each
    /// [`RenderTarget`](crate::RenderTarget) that has not been drawn since is transparent.
    pub targets_lost: bool,
    /// What it cost.
    pub stats: Stats,
}

/// What frames are recorded into. None of it depends on the device.
#[derive(Default)]
pub(crate) struct Recorder {
    pub frame: ashglow_backend::Frame,
    pub passes: Passes,
    pub studio: Studio,
    pub tile: Option<Tile>,
    batcher: Batcher,
    backdrops: Backdrops,
    stats: Stats,
}

impl<'r> Frame<'r> {
    pub(crate) fn new(renderer: &'r mut Renderer) -> Self {
        let began = Instant::now();
        renderer.free_unused();
        let Recorder { frame, passes, stats, studio, backdrops, .. } = &mut renderer.recorder;
        backdrops.begin_frame();
        studio.begin_frame();
        frame.clear();
        passes.clear();
        *stats = Stats::default();
        let error = renderer.ensure_device().err();
        if let Some(Session { atlas, gpu, .. }) = &mut renderer.session {
            atlas.begin_frame(gpu);
        }
        Self { error, renderer, window: None, began }
    }

    /// The device that this frame is drawn on.
    pub fn report(&self) -> &Report {
        self.renderer.report()
    }

    /// Has the GPU time this frame, for [`Stats::gpu_time`], and names its passes after their targets
    /// in debuggers such as RenderDoc.
    pub fn profile(&mut self) {
        self.recorder().frame.is_profiled = true;
    }

    /// Draws a view to a target or surface.
    pub fn draw<'a>(&mut self, to: impl Into<Destination<'a>>, view: View) {
        let _span = trace_span!("view").entered();
        let Some(index) = self.sheet(to.into()) else { return };
        self.record(|recorder, session| {
            let sheet = &recorder.passes.sheets[index];
            let viewport = view.viewport.resolve(sheet.size, sheet.scale_factor);
            let (Some(rect), Some(shown)) =
                (sheet.pixels_under(viewport), viewport.intersection(sheet.tile))
            else {
                return Ok(());
            };
            let crop = Crop {
                size: viewport.size(),
                scale_factor: sheet.scale_factor,
                scale: viewport.size() / shown.size(),
                shift: (viewport.center() - shown.center()) * 2.0 / shown.size(),
            };
            let first = recorder.frame.draws.len() as u32;
            let output = Output {
                gpu: &mut session.gpu,
                atlas: &mut session.atlas,
                rasterizer: &mut recorder.studio.rasterizer,
                frame: &mut recorder.frame,
                stats: &mut recorder.stats,
                rect,
            };
            recorder.batcher.draw(
                &view,
                crop,
                &mut session.scenes,
                &mut recorder.backdrops,
                output,
            )?;

            let clear_color = match view.clear {
                Clear::Color(color) => Some(clear_value(color)),
                Clear::Depth | Clear::Nothing => None,
            };
            let (clear_depth, draws) =
                (view.clear != Clear::Nothing, first..recorder.frame.draws.len() as u32);
            let section = Section { rect, clear_color, clear_depth, draws };
            recorder.backdrops.end_view(&section, &mut recorder.frame, &mut recorder.passes);
            recorder.passes.sections.push((index, section));
            Ok(())
        });
    }

    /// Fills a whole target or surface with a colour.
    pub fn clear<'a>(&mut self, to: impl Into<Destination<'a>>, color: Color) {
        let Some(index) = self.sheet(to.into()) else { return };
        let passes = &mut self.renderer.recorder.passes;
        let whole = passes.sheets[index].pixels_under(passes.sheets[index].tile);
        let section = |rect| Section {
            rect,
            clear_color: Some(clear_value(color)),
            clear_depth: true,
            draws: 0..0,
        };
        passes.sections.extend(whole.map(|rect| (index, section(rect))));
    }

    /// Starts 2D drawing on a target or surface, over what has been drawn to it so far.
    pub fn canvas<'a>(&mut self, to: impl Into<Destination<'a>>) -> Canvas<'_, 'r> {
        let to = to.into();
        let sheet = self.sheet(to);
        Canvas::new(self, sheet, to.logical_size())
    }

    /// Sends the frame to the device, and presents its windows. It does not wait for the drawing.
    ///
    /// If the device is lost, the renderer replaces it, and says so in the outcome.
    pub fn finish(mut self) -> Result<Outcome> {
        let (mut presented, began, _span) = (None, self.began, trace_span!("finish").entered());
        self.record(|Recorder { frame, passes, stats, .. }, session| {
            session.atlas.upload(&mut session.gpu)?;
            stats.atlas_bytes = session.atlas.bytes();
            passes.arrange(&mut session.gpu, frame)?;
            (stats.draws, stats.uploaded_bytes) =
                (frame.draws.len(), std::mem::take(&mut session.gpu.uploaded_bytes));
            stats.cpu_time = began.elapsed();
            if !frame.passes.is_empty() {
                presented =
                    Some(trace_span!("submit").in_scope(|| session.gpu.backend.submit(frame))?);
            }
            stats.submit_time = began.elapsed() - stats.cpu_time;
            let usage = session.gpu.backend.usage();
            (stats.device_bytes, stats.gpu_time) =
                (usage.bytes, usage.gpu_time.filter(|_| frame.is_profiled));
            Ok(())
        });
        // It holds handles, which must not keep the app's targets alive.
        self.renderer.recorder.passes.clear();

        let draw_again = match self.error {
            None => {
                if presented.is_some() {
                    self.renderer.note_submission();
                }
                presented == Some(Presented::NotAll)
            }
            Some(Error::Device(
                failure @ (DeviceError::Lost | DeviceError::Driver(_) | DeviceError::Surface(_)),
            )) => {
                self.renderer.recover(failure, self.window.as_ref())?;
                true
            }
            Some(error) => return Err(error),
        };
        let targets_lost = std::mem::take(&mut self.renderer.targets_lost);
        Ok(Outcome { draw_again, targets_lost, stats: self.renderer.recorder.stats })
    }

    /// Whether finishing will present to a window.
    #[cfg(feature = "winit")]
    pub(crate) fn presents(&self) -> bool {
        self.window.is_some() && self.error.is_none()
    }

    pub(crate) fn recorder(&mut self) -> &mut Recorder {
        &mut self.renderer.recorder
    }

    /// Runs a step of recording, unless an earlier one has failed.
    #[inline]
    pub(crate) fn record<T>(
        &mut self,
        step: impl FnOnce(&mut Recorder, &mut Session) -> Result<T>,
    ) -> Option<T> {
        let session = self.renderer.session.as_mut().filter(|_| self.error.is_none())?;
        step(&mut self.renderer.recorder, session).map_err(|error| self.error = Some(error)).ok()
    }

    /// `None` if there is nothing to draw on.
    fn sheet(&mut self, to: Destination) -> Option<usize> {
        if let (Destination::Surface(surface), None) = (to, &self.error) {
            self.renderer.remember_window(surface);
            self.window = Some(surface.clone());
        }
        self.record(|recorder, Session { gpu, .. }| {
            let sheet = match to {
                Destination::Target(target) => {
                    let (held, origin) = match &recorder.tile {
                        Some(tile) if tile.of == *target => (&tile.held_in, pixels(tile.origin)),
                        _ => (target, Vec2::ZERO),
                    };
                    Sheet {
                        texture: gpu.target(held)?,
                        size: pixels(target.size()),
                        scale_factor: target.0.read().scale_factor,
                        tile: Rect { min: origin, max: origin + pixels(held.size()) },
                        role: Role::Offscreen(target.clone()),
                    }
                }
                Destination::Surface(surface) => {
                    let Some(pane) = gpu.pane(surface)? else { return Ok(None) };
                    let (size, (id, rotation, sampler)) = (pixels(pane.size), pane.present);
                    let (tile, role) =
                        (Rect { min: Vec2::ZERO, max: size }, Role::Window(id, rotation, sampler));
                    Sheet {
                        texture: pane.texture,
                        size,
                        scale_factor: pane.scale_factor,
                        tile,
                        role,
                    }
                }
            };
            Ok(Some(recorder.passes.add(sheet)))
        })?
    }
}

fn clear_value(color: Color) -> [f32; 4] {
    color.premultiplied().map(|value| f32::from(value) / 255.0)
}
