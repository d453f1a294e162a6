use super::clock::Clock;
use crate::{Destination, Modifiers, Outcome, Rect, Surface};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::window::Window;

/// An app's window and clock.
#[derive(Debug)]
pub struct Context {
    window: Arc<Window>,
    surface: Surface,
    started: Instant,
    pub(super) clock: Clock,
    pub(super) modifiers: Modifiers,
    pub(super) last_frame: Outcome,
    pub(super) wants_frame: bool,
    pub(super) alarm: Option<Instant>,
    pub(super) exiting: bool,
}

impl Context {
    pub(super) fn new(window: Arc<Window>, step: Option<Duration>) -> Self {
        let surface = Surface::new(window.clone(), window.inner_size().into());
        surface.set_scale_factor(window.scale_factor() as f32);
        let mut clock = Clock::default();
        clock.step = step;
        Self {
            window,
            surface,
            started: Instant::now(),
            clock,
            modifiers: Modifiers::default(),
            last_frame: Outcome::default(),
            wants_frame: false,
            alarm: None,
            exiting: false,
        }
    }

    /// What to draw to.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// All of that, in logical pixels.
    pub fn rect(&self) -> Rect {
        Rect::at([0.0; 2], Destination::from(&self.surface).logical_size())
    }

    /// The window itself.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The keys that are held now.
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// The time since the window opened.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time since the last frame, up to a quarter of a second. It is 0 if the app has been idle or hidden.
    pub fn delta(&self) -> Duration {
        self.clock.delta
    }

    /// How much of the next fixed step has passed, from 0 to 1, for drawing between two steps.
    pub fn step_share(&self) -> f32 {
        self.clock.step.map_or(0.0, |step| self.clock.left_over.div_duration_f32(step))
    }

    /// How the previous frame went.
    pub fn last_frame(&self) -> Outcome {
        self.last_frame
    }

    /// Asks for another frame. Call it from `update` or `draw` to animate.
    pub fn request_redraw(&mut self) {
        self.wants_frame = true;
        self.window.request_redraw();
    }

    /// Asks for a frame no later than this.
    pub fn request_redraw_after(&mut self, delay: Duration) {
        self.alarm = self.alarm.into_iter().chain(Instant::now().checked_add(delay)).min();
    }

    /// Closes the window once the current frame or event is done.
    pub fn exit(&mut self) {
        self.exiting = true;
    }
}
