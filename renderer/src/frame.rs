use crate::Stats;
use crate::canvas::Studio;
use crate::draw::painter::{self, Memory, Room};
use crate::draw::passes::{Passes, Role, Sheet};
use crate::draw::post::{self, Inputs};
use crate::draw::{Crop, Output, clear_value};
use crate::rect::pixels;
use crate::renderer::Session;
use crate::shared::Shared;
use crate::snapshot::Tile;
use crate::{
    Attachment, Canvas, Color, Destination, DeviceError, Effect, Error, Readback, Rect,
    RenderTarget, Renderer, Report, Result, Surface, View,
};
use ashglow_backend::{PixelRect, Presented, Section, TextureId};
use glam::Vec2;
use rustc_hash::FxHashMap;
use std::time::Instant;
use tracing::trace_span;

/// One frame's drawing. Nothing reaches the device until [`finish`](Self::finish), which also
/// reports any error.
///
/// What is drawn to one target appears in the order of the calls. Targets order themselves: each is
/// finished before another shows it. A scene is read when it is drawn, so it may be changed between
/// two views of a frame; a mesh or texture that is edited between them shows its last state in both.
///
/// ```
/// use ashglow::{Camera, RenderTarget, Renderer, Scene, TextStyle, View};
///
/// let (mut renderer, target, scene) = (Renderer::new()?, RenderTarget::new([64, 64]), Scene::new());
/// let mut frame = renderer.frame();
/// frame.draw(&target, View::new(&scene, Camera::framing(&scene)));
/// frame.canvas(&target).text("Empty", [4.0, 4.0], &TextStyle::new(12.0));
/// assert_eq!(frame.finish()?.stats.objects, 0);
/// # Ok::<(), ashglow::Error>(())
/// ```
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
    /// [`RenderTarget`] that has not been drawn since is transparent.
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
    /// As `Output` has it.
    pub reach: f32,
    room: Room,
    /// By sheet: where views wait to be smoothed.
    jagged: FxHashMap<usize, Jagged>,
    stats: Stats,
}

/// The part of a target that FXAA has yet to smooth.
#[derive(Clone, Copy)]
struct Jagged {
    rect: PixelRect,
    label_mask: Option<TextureId>,
}

impl Recorder {
    fn output<'a>(
        &'a mut self,
        session: &'a mut Session,
        sheet: usize,
        rect: PixelRect,
        viewport: Option<Rect>,
    ) -> (&'a mut Room, &'a mut Memory, Output<'a>) {
        let (
            Self { frame, passes, studio, room, stats, reach, .. },
            Session { gpu, atlas, scratch, memory },
        ) = (self, session);
        let viewport = viewport.unwrap_or(Rect::at(Vec2::ZERO, passes.sheets[sheet].size));
        (
            room,
            memory,
            Output {
                gpu,
                atlas,
                scratch,
                rasterizer: &mut studio.rasterizer,
                frame,
                passes,
                stats,
                sheet,
                rect,
                viewport,
                reach,
            },
        )
    }
}

impl<'r> Frame<'r> {
    pub(crate) fn new(renderer: &'r mut Renderer) -> Self {
        let began = Instant::now();
        renderer.free_unused();
        let Recorder { frame, passes, stats, studio, jagged, reach, .. } = &mut renderer.recorder;
        *reach = 0.0;
        jagged.clear();
        studio.begin_frame();
        frame.clear();
        passes.clear();
        *stats = Stats::default();
        let error = renderer.ensure_device().err();
        if let Some(Session { atlas, gpu, scratch, memory }) = &mut renderer.session {
            scratch.begin_frame();
            memory.atlases.begin_frame();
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
            let device = &session.gpu.capabilities;
            let needs_fxaa = sheet.samples > 1
                && device.samples_up_to(sheet.samples, false) == 1
                && device.has_effects()
                && view.attachment == Attachment::Color
                && !view.effects.contains(&Effect::Fxaa);
            let earlier = recorder.jagged.get(&index).copied();
            let mut label_mask = earlier.and_then(|it| it.label_mask);

            let (room, memory, mut out) = recorder.output(session, index, rect, Some(viewport));
            painter::paint(
                &view,
                crop,
                room,
                memory,
                needs_fxaa.then_some(&mut label_mask),
                &mut out,
            )?;
            if needs_fxaa {
                let rect = earlier.map_or(rect, |it| it.rect.union(rect));
                recorder.jagged.insert(index, Jagged { rect, label_mask });
            }
            Ok(())
        });
    }

    /// Applies effects to all that has been drawn to a target or surface so far. Those that need a scene's
    /// depth or layers are for [`View::effects`].
    pub fn apply<'a>(&mut self, to: impl Into<Destination<'a>>, effects: &[Effect]) {
        let Some(index) = self.sheet(to.into()) else { return };
        self.smooth(index);
        self.record(|recorder, session| {
            if !session.gpu.capabilities.has_effects() {
                recorder.stats.effects_off += effects.len();
                return Ok(());
            }
            let sheet = &recorder.passes.sheets[index];
            let whole = sheet.pixels_under(sheet.tile).unwrap_or_default();
            post::in_place(
                effects,
                Inputs::default(),
                &mut recorder.output(session, index, whole, None).2,
            )
        });
    }

    /// Has the target copied as this frame leaves it, for [`Renderer::poll`] to fetch without waiting.
    pub fn read(&mut self, target: &RenderTarget) -> Readback {
        let readback = Readback(Shared::new(target.size()));
        self.record(|recorder, Session { gpu, .. }| {
            target.ensure_readable()?;
            recorder.frame.reads.push((gpu.target(target)?, gpu.begin_readback(&readback)?));
            Ok(())
        });
        readback
    }

    /// FXAA stands in for multisampling. It waits until the sheet's views are done, which may share depth.
    fn smooth(&mut self, sheet: usize) {
        if let Some(Jagged { rect, label_mask }) = self.recorder().jagged.remove(&sheet) {
            self.record(|recorder, session| {
                post::in_place(
                    &[Effect::Fxaa],
                    Inputs { labels: label_mask, ..Inputs::default() },
                    &mut recorder.output(session, sheet, rect, None).2,
                )
            });
        }
    }

    /// Fills a whole target or surface with a colour.
    pub fn clear<'a>(&mut self, to: impl Into<Destination<'a>>, color: Color) {
        let Some(index) = self.sheet(to.into()) else { return };
        self.recorder().jagged.remove(&index);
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
        sheet.inspect(|&sheet| self.smooth(sheet));
        Canvas::new(self, sheet, to.logical_size())
    }

    /// Sends the frame to the device, and presents its windows. It does not wait for the drawing.
    ///
    /// If the device is lost, the renderer replaces it, and says so in the outcome.
    pub fn finish(mut self) -> Result<Outcome> {
        let (mut presented, began, _span) = (None, self.began, trace_span!("finish").entered());
        (0..self.recorder().passes.sheets.len()).for_each(|sheet| self.smooth(sheet));
        self.record(|Recorder { frame, passes, stats, .. }, session| {
            session.atlas.upload(&mut session.gpu)?;
            stats.atlas_bytes = session.atlas.bytes();
            passes.arrange(&mut session.gpu, frame)?;
            (stats.draws, stats.uploaded_bytes) =
                (frame.draws.len(), std::mem::take(&mut session.gpu.uploaded_bytes));
            stats.cpu_time = began.elapsed();
            if !frame.passes.is_empty() || !frame.reads.is_empty() {
                presented =
                    Some(trace_span!("submit").in_scope(|| session.gpu.backend.submit(frame))?);
                session.memory.atlases.note_submission();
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
                        samples: target.0.read().samples,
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
                        samples: surface.0.read().samples,
                        tile,
                        role,
                    }
                }
            };
            Ok(Some(recorder.passes.add(sheet)))
        })?
    }
}

impl std::fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Frame").finish_non_exhaustive()
    }
}
