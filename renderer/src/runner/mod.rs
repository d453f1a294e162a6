//! A window and an event loop, for apps that do not bring their own.

mod clock;
mod context;
mod layer;
mod translate;

pub use context::Context;
pub use layer::{AppLayer, Stack};

use crate::{Error, Event, Options, Renderer, Result};
use std::sync::Arc;
use std::time::{Duration, Instant};
use translate::Translator;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowAttributes, WindowId};

/// Opens a window and runs an [`AppLayer`], or a [`Stack`] of them, in it.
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
    step: Option<Duration>,
}

impl Runner {
    /// A window of 1280 by 720 logical pixels.
    pub fn new(title: impl Into<String>) -> Self {
        let attributes = Window::default_attributes().with_title(title);
        Self { attributes, options: Options::default(), continuous: false, step: None }
            .size([1280, 720])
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

    /// Draws continuously, and calls [`AppLayer::fixed_update`] once for each time that this passes. It is at least 0.1 ms.
    pub fn fixed_step(self, step: Duration) -> Self {
        Self { step: Some(step.max(Duration::from_micros(100))), ..self }
    }

    /// Runs until the window is closed, the app exits, or something fails. Call it on the main
    /// thread, once.
    pub fn run(self, app: impl AppLayer) -> Result<()> {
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
    translator: Translator,
    /// Only for its room.
    events: Vec<Event>,
    continuous: bool,
    occluded: bool,
    suspended: bool,
}

impl Open {
    fn new(runner: &Runner, app: &mut impl AppLayer, event_loop: &ActiveEventLoop) -> Result<Self> {
        let window =
            Arc::new(event_loop.create_window(runner.attributes.clone()).map_err(window_error)?);
        let mut context = Context::new(window, runner.step);
        app.start(&mut (), &mut context)?;
        let renderer = Renderer::with_options(runner.options.clone(), Some(context.surface()))?;
        let continuous = runner.continuous || runner.step.is_some();
        Ok(Self {
            renderer,
            context,
            translator: Translator::default(),
            events: vec![],
            continuous,
            occluded: false,
            suspended: false,
        })
    }

    fn handle(&mut self, event: &WindowEvent, app: &mut impl AppLayer) -> Result<()> {
        let context = &mut self.context;
        match *event {
            WindowEvent::RedrawRequested => return self.draw(app),
            WindowEvent::Resized(size) => context.surface().resize(size.into()),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                context.surface().set_scale_factor(scale_factor as f32)
            }
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                context.request_redraw();
            }
            _ => {}
        }
        app.window_event(event, context);
        self.translator.translate(event, context.surface(), &mut self.events);
        context.modifiers = self.translator.modifiers;
        for event in self.events.drain(..) {
            match (app.event(&event, &mut (), context)?, event) {
                (true, _) | (_, Event::Resized(_)) => context.request_redraw(),
                (_, Event::CloseRequested) => context.exit(),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&mut self, app: &mut impl AppLayer) -> Result<()> {
        let context = &mut self.context;
        (context.wants_frame, context.alarm) = (false, None);
        if self.occluded || self.suspended || context.surface().size().contains(&0) {
            context.clock.pause();
            return Ok(());
        }
        for _ in 0..context.clock.tick(Instant::now()) {
            app.fixed_update(&mut (), context)?;
        }
        app.update(&mut self.renderer, &mut (), context)?;
        let mut frame = self.renderer.frame();
        app.draw(&mut frame, &mut (), context)?;
        if frame.presents() {
            // On Wayland this holds back further redraws while the window is out of sight.
            context.window().pre_present_notify();
        }
        context.last_frame = frame.finish()?;
        if self.continuous || context.last_frame.draw_again || context.last_frame.targets_lost {
            context.request_redraw();
        }
        if !context.wants_frame {
            context.clock.pause();
        }
        Ok(())
    }
}

impl<A: AppLayer> Handler<A> {
    fn stop_on_error(&mut self, result: Result<()>, event_loop: &ActiveEventLoop) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl<A: AppLayer> ApplicationHandler for Handler<A> {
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
            open.renderer.release(open.context.surface());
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

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(Open { context, .. }) = &mut self.open else { return };
        if context.alarm.take_if(|alarm| *alarm <= Instant::now()).is_some() {
            context.request_redraw();
        }
        event_loop
            .set_control_flow(context.alarm.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // While the display connection is certain to be open.
        self.open = None;
    }
}
