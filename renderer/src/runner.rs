//! A window and an event loop, for apps that do not bring their own.

use crate::{Error, Frame, Options, Outcome, Renderer, Result, Surface};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes, WindowId};

/// What a [`Runner`] runs. A closure that takes the arguments of `draw` is one.
pub trait App {
    /// Draws to [`Context::surface`]. The runner finishes the frame.
    fn draw(&mut self, frame: &mut Frame, context: &mut Context) -> Result<()>;

    /// Runs once, before a device is chosen. It is the place to set up [`Context::surface`].
    fn start(&mut self, _context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Sees each window event, after the runner has followed any change of size.
    fn event(
        &mut self,
        _event: &WindowEvent,
        _renderer: &mut Renderer,
        _context: &mut Context,
    ) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&mut Frame, &mut Context) -> Result<()>> App for F {
    fn draw(&mut self, frame: &mut Frame, context: &mut Context) -> Result<()> {
        self(frame, context)
    }
}

/// An [`App`]'s window.
#[derive(Debug)]
pub struct Context {
    window: Arc<Window>,
    surface: Surface,
    started: Instant,
    last_frame: Outcome,
    exiting: bool,
}

impl Context {
    /// What to draw to.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// The window itself.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The time since the window opened.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// How the previous frame went.
    pub fn last_frame(&self) -> Outcome {
        self.last_frame
    }

    /// Asks for another frame. Call it from `draw` to animate.
    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    /// Closes the window once the current frame or event is done.
    pub fn exit(&mut self) {
        self.exiting = true;
    }
}

/// Opens a window and runs an [`App`] in it.
///
/// It draws when the window needs it or the app asks, and never while the window is hidden.
///
/// ```no_run
/// use ashglow::{Camera, Context, Frame, Runner, Scene, View};
///
/// ashglow::guard_drivers();
/// let scene = Scene::load("duck.glb")?;
/// let camera = Camera::framing(&scene);
/// Runner::new("Duck").run(|frame: &mut Frame, context: &mut Context| {
///     frame.draw(context.surface(), View::new(&scene, camera));
///     Ok(())
/// })?;
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Debug)]
pub struct Runner {
    attributes: WindowAttributes,
    options: Options,
    continuous: bool,
}

impl Runner {
    /// A window of 1280 by 720 logical pixels.
    pub fn new(title: impl Into<String>) -> Self {
        let attributes = Window::default_attributes().with_title(title);
        Self { attributes, options: Options::default(), continuous: false }.size([1280, 720])
    }

    /// Sets the window's first size, in logical pixels.
    pub fn size(self, [width, height]: [u32; 2]) -> Self {
        Self {
            attributes: self.attributes.with_inner_size(LogicalSize::new(width, height)),
            ..self
        }
    }

    /// Has a say in the choice of device.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Draws one frame after another for as long as the window can be seen.
    pub fn continuous(self, continuous: bool) -> Self {
        Self { continuous, ..self }
    }

    /// Runs until the window is closed, the app exits, or something fails. Call it on the main
    /// thread, once.
    pub fn run(self, app: impl App) -> Result<()> {
        let event_loop = EventLoop::new().map_err(window_error)?;
        let mut handler = Handler { runner: self, app, open: None, result: Ok(()) };
        event_loop.run_app(&mut handler).map_err(window_error)?;
        handler.result
    }
}

/// winit puts its own source position in front of the cause.
fn window_error(error: impl ToString) -> Error {
    let text = error.to_string();
    let cause = text.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    Error::Window(cause.map_or(&*text, |(_, cause)| cause).into())
}

struct Handler<A> {
    runner: Runner,
    app: A,
    open: Option<Open>,
    result: Result<()>,
}

struct Open {
    renderer: Renderer,
    context: Context,
    continuous: bool,
    occluded: bool,
    suspended: bool,
}

impl Open {
    fn new(runner: &Runner, app: &mut impl App, event_loop: &ActiveEventLoop) -> Result<Self> {
        let window =
            Arc::new(event_loop.create_window(runner.attributes.clone()).map_err(window_error)?);
        let surface = Surface::new(window.clone(), window.inner_size().into());
        surface.set_scale_factor(window.scale_factor() as f32);
        let mut context = Context {
            window,
            surface,
            started: Instant::now(),
            last_frame: Outcome::default(),
            exiting: false,
        };
        app.start(&mut context)?;
        let renderer = Renderer::with_options(runner.options.clone(), Some(&context.surface))?;
        Ok(Self {
            renderer,
            context,
            continuous: runner.continuous,
            occluded: false,
            suspended: false,
        })
    }

    fn handle(&mut self, event: &WindowEvent, app: &mut impl App) -> Result<()> {
        let context = &mut self.context;
        match *event {
            WindowEvent::RedrawRequested => return self.draw(app),
            WindowEvent::CloseRequested => context.exit(),
            WindowEvent::Resized(size) => context.surface.resize(size.into()),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                context.surface.set_scale_factor(scale_factor as f32)
            }
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            _ => {}
        }
        if matches!(
            event,
            WindowEvent::Resized(_)
                | WindowEvent::ScaleFactorChanged { .. }
                | WindowEvent::Occluded(false)
        ) {
            context.request_redraw();
        }
        app.event(event, &mut self.renderer, context)
    }

    fn draw(&mut self, app: &mut impl App) -> Result<()> {
        let context = &mut self.context;
        if self.occluded || self.suspended || context.surface.size().contains(&0) {
            return Ok(());
        }
        let mut frame = self.renderer.frame();
        app.draw(&mut frame, context)?;
        if frame.presents() {
            // On Wayland this holds back further redraws while the window is out of sight.
            context.window.pre_present_notify();
        }
        context.last_frame = frame.finish()?;
        if self.continuous || context.last_frame.draw_again || context.last_frame.targets_lost {
            context.request_redraw();
        }
        Ok(())
    }
}

impl<A: App> Handler<A> {
    fn stop_on_error(&mut self, result: Result<()>, event_loop: &ActiveEventLoop) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl<A: App> ApplicationHandler for Handler<A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let opened = Open::new(&self.runner, &mut self.app, event_loop)
                .map(|open| self.open = Some(open));
            self.stop_on_error(opened, event_loop);
        }
        if let Some(open) = &mut self.open {
            open.suspended = false;
            open.context.request_redraw();
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some(open) = &mut self.open {
            open.suspended = true;
            open.renderer.release(&open.context.surface);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let handled = open.handle(&event, &mut self.app);
        if open.context.exiting {
            event_loop.exit();
        }
        self.stop_on_error(handled, event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // While the display connection is certain to be open.
        self.open = None;
    }
}
