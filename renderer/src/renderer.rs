use crate::device::{Chooser, Opened};
use crate::draw::{Scratch, painter::Memory};
use crate::frame::Recorder;
use crate::gpu::{Gpu, atlas::Atlas};
use crate::shared::WeakShared;
use crate::surface::SurfaceState;
use crate::{BackendChoice, DeviceError, Error, Frame, Options, Report, Result, Surface};

/// Draws scenes, on the best device that works.
///
/// It uploads assets when they are first drawn, and frees its copies once their last handle has
/// gone. It stays on the thread that made it.
///
/// ```
/// use ashglow::{Color, RenderTarget, Renderer, TextStyle};
///
/// let mut renderer = Renderer::new()?;
/// let target = RenderTarget::new([200, 40]);
///
/// let mut frame = renderer.frame();
/// frame.clear(&target, Color::BLACK);
/// frame.canvas(&target).text("Hello", [8.0, 8.0], &TextStyle::new(20.0));
/// frame.finish()?;
///
/// assert!(renderer.read(&target)?.pixels().any(|pixel| pixel[0] > 128));
/// # Ok::<(), ashglow::Error>(())
/// ```
pub struct Renderer {
    /// `None` between letting a device go and finding the next.
    pub(crate) session: Option<Session>,
    pub(crate) recorder: Recorder,
    pub(crate) targets_lost: bool,
    chooser: Chooser,
    report: Report,
    /// The windows that were drawn to, newest last. The next device must be able to present.
    windows: Vec<WeakShared<SurfaceState>>,
    /// How often the device has failed since a frame last went through.
    failures: u32,
    /// To the current device.
    submissions: u64,
}

/// All that goes when a device does.
pub(crate) struct Session {
    pub gpu: Gpu,
    pub memory: Memory,
    pub scratch: Scratch,
    pub atlas: Atlas,
}

impl Session {
    fn new(gpu: Gpu, options: &Options) -> Self {
        Self {
            memory: Memory::default(),
            scratch: Scratch::default(),
            atlas: Atlas::new(&gpu.capabilities, options.atlas),
            gpu,
        }
    }
}

impl Renderer {
    /// A renderer for offscreen drawing. If it is later given a surface that its device cannot
    /// present to, it changes device.
    pub fn new() -> Result<Self> {
        Self::with_options(Options::default(), None)
    }

    /// A renderer whose device has presented to this window.
    pub fn for_window(surface: &Surface) -> Result<Self> {
        Self::with_options(Options::default(), Some(surface))
    }

    /// A renderer with a say in the choice of device, for a window or for none.
    pub fn with_options(options: Options, window: Option<&Surface>) -> Result<Self> {
        Self::start(Chooser::new(options)?, window)
    }

    /// A renderer that draws in a GL context of the app's own, and leaves its state as it was.
    ///
    /// To draw to the framebuffer that the host has bound, make a [`Surface`] of a
    /// [`HostFramebuffer`](crate::HostFramebuffer). This renderer neither switches backend nor
    /// recovers from a loss: once the host has a new context, make a new renderer.
    #[cfg(feature = "gl")]
    pub fn in_host_context(context: crate::HostContext, options: Options) -> Result<Self> {
        Self::start(Chooser::in_host(context, options)?, None)
    }

    /// A renderer that chooses among stand-ins for the system's drivers. It is for tests.
    #[doc(hidden)]
    pub fn with_drivers(
        options: Options,
        drivers: Vec<(crate::Api, crate::Driver)>,
        window: Option<&Surface>,
    ) -> Result<Self> {
        Self::start(Chooser::with_drivers(options, drivers)?, window)
    }

    fn start(mut chooser: Chooser, window: Option<&Surface>) -> Result<Self> {
        let Opened { gpu, report } = chooser.open(window)?;
        Ok(Self {
            session: Some(Session::new(gpu, chooser.options())),
            recorder: Recorder::default(),
            targets_lost: false,
            chooser,
            report,
            windows: window.iter().map(|surface| surface.0.downgrade()).collect(),
            failures: 0,
            submissions: 0,
        })
    }

    /// The device in use, and each one that was passed over.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Starts a frame.
    pub fn frame(&mut self) -> Frame<'_> {
        Frame::new(self)
    }

    /// Waits until the device has drawn every finished frame.
    pub fn wait(&mut self) -> Result<()> {
        self.on_device(|gpu| Ok(gpu.backend.wait()?))
    }

    /// Moves to another backend. Every handle stays good, and render targets lose their contents.
    /// If that backend does not work, the renderer stays on the one it had.
    ///
    /// On macOS a window cannot change API: see [`Error::NeedsNewWindow`].
    pub fn switch_backend(&mut self, backend: BackendChoice) -> Result<()> {
        if self.chooser.is_hosted() {
            return Err(Error::Unsupported(
                "a renderer in a host's context cannot switch backend".into(),
            ));
        }
        // A view that has been given a Metal layer shows no GL, and the reverse.
        if cfg!(target_os = "macos")
            && self.newest_window().is_some()
            && !backend.allows(self.report.device.api)
        {
            return Err(Error::NeedsNewWindow);
        }
        let previous = self.chooser.prefer(backend);
        self.close_device();
        let switched = self.ensure_device();
        if switched.is_err() {
            self.chooser.prefer(previous);
            self.ensure_device()?;
        }
        switched
    }

    /// Lets go of a window's swapchain until it is next drawn to. Call it when the app is suspended.
    pub fn release(&mut self, surface: &Surface) {
        if let Some(session) = &mut self.session {
            session.gpu.release(surface);
        }
    }

    /// Frees what belonged to dropped handles. Each frame starts with this, so it is needed only
    /// when no frame will follow soon: to let a dropped [`Surface`]'s window close, for one.
    pub fn free_unused(&mut self) {
        let had_windows = !self.windows.is_empty();
        self.windows.retain(|surface| surface.upgrade().is_some());
        let Some(session) = &mut self.session else { return };
        if had_windows && self.windows.is_empty() && session.gpu.capabilities.holds_window {
            return self.close_device();
        }
        session.memory.scenes.collect_garbage();
        session.gpu.collect_garbage();
    }

    pub(crate) fn remember_window(&mut self, surface: &Surface) {
        if !self.windows.iter().any(|known| known.is(&surface.0)) {
            self.windows.push(surface.0.downgrade());
        }
    }

    fn newest_window(&self) -> Option<Surface> {
        self.windows.iter().rev().find_map(WeakShared::upgrade).map(Surface)
    }

    fn close_device(&mut self) {
        self.targets_lost |= self.session.take().is_some();
        self.recorder.studio.forget_device();
        self.submissions = 0;
    }

    pub(crate) fn ensure_device(&mut self) -> Result<()> {
        if self.session.is_none() {
            let Opened { gpu, report } = self.chooser.open(self.newest_window().as_ref())?;
            (self.session, self.report) = (Some(Session::new(gpu, self.chooser.options())), report);
        }
        Ok(())
    }

    /// A submission succeeds before the GPU has run it, so only a few in a row prove a device sound.
    pub(crate) fn note_submission(&mut self) {
        const MORE_THAN_CAN_BE_IN_FLIGHT: u64 = 4;
        self.submissions += 1;
        if self.submissions >= MORE_THAN_CAN_BE_IN_FLIGHT {
            self.failures = 0;
        }
    }

    /// Replaces a device that has failed. One that fails again before any frame goes through is
    /// passed over from then on. `window` is the one that was being drawn to.
    pub(crate) fn recover(&mut self, failure: DeviceError, window: Option<&Surface>) -> Result<()> {
        if self.chooser.is_hosted() {
            return Err(failure.into());
        }
        tracing::warn!("replacing {}: {failure}", self.report.device.name);
        self.failures += 1;
        if self.failures > 1 {
            self.chooser.ban(&self.report.device, &failure);
            self.failures = 0;
        }
        if let Some(surface) = window {
            self.windows.retain(|known| !known.is(&surface.0));
            self.windows.push(surface.0.downgrade());
        }
        self.close_device();
        let reopened = self.ensure_device();
        if reopened.is_err() && matches!(failure, DeviceError::Surface(_)) {
            // The window is at fault, and must not keep the renderer from drawing anything else.
            self.windows.pop();
        }
        reopened
    }

    /// Runs `work`, which waits for the device, outside any frame. If it fails because the device has, that is replaced.
    pub(crate) fn on_device<T>(&mut self, work: impl FnOnce(&mut Gpu) -> Result<T>) -> Result<T> {
        self.ensure_device()?;
        let result = work(&mut self.session.as_mut().ok_or(DeviceError::Lost)?.gpu);
        if let Err(Error::Device(failure @ (DeviceError::Lost | DeviceError::Driver(_)))) = &result
        {
            self.recover(failure.clone(), None)?;
        } else if result.is_ok() && self.submissions > 0 {
            self.failures = 0;
        }
        result
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Renderer").field("device", &self.report.device).finish_non_exhaustive()
    }
}
