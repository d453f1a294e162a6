//! What every window of `ashglow run` has: its options, a choice of backend, and statistics.

use crate::args::Run;
use crate::{overlay, terminal};
use ashglow::{AppLayer, BackendChoice, Context, Event, Frame, Key, Renderer, Result};

pub struct Controls {
    pub args: Run,
    /// The one in use, and the device's name.
    pub backend: (BackendChoice, String),
    /// Those to try in turn before the next frame.
    pub wanted_backends: Vec<BackendChoice>,
}

impl Controls {
    pub fn new(args: &Run) -> Self {
        Self {
            args: args.clone(),
            backend: (BackendChoice::Auto, String::new()),
            wanted_backends: vec![],
        }
    }

    /// Call it last, in each frame that shows the subject.
    pub fn finish_frame(&mut self, frame: &mut Frame, context: &mut Context) {
        if self.args.stats {
            frame.profile();
            overlay::statistics(frame, context);
            context.request_redraw();
        }
        self.args.frames = self.args.frames.map(|left| left.saturating_sub(1));
        match self.args.frames {
            Some(0) => context.exit(),
            Some(_) => context.request_redraw(),
            None => {}
        }
    }
}

impl AsMut<Self> for Controls {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// The bottom layer.
pub struct Housekeeping;

impl<S: AsMut<Controls>> AppLayer<S> for Housekeeping {
    fn start(&mut self, state: &mut S, context: &mut Context) -> Result<()> {
        let (args, surface) = (&state.as_mut().args, context.surface());
        surface.set_samples(args.picture.samples());
        surface.set_vsync(!args.no_vsync);
        surface.set_rotation(args.rotate.unwrap_or_default());
        Ok(())
    }

    fn event(&mut self, event: &Event, state: &mut S, _: &mut Context) -> Result<bool> {
        let controls = state.as_mut();
        match event {
            Event::KeyDown(Key::Character('b'), _) => {
                let after = BackendChoice::TIERS
                    .into_iter()
                    .cycle()
                    .take(6)
                    .skip_while(|&tier| tier != controls.backend.0);
                controls.wanted_backends = after.skip(1).take(2).collect();
            }
            Event::KeyDown(Key::Character('s'), _) => controls.args.stats ^= true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn update(
        &mut self,
        renderer: &mut Renderer,
        state: &mut S,
        context: &mut Context,
    ) -> Result<()> {
        let controls = state.as_mut();
        for tier in controls.wanted_backends.drain(..) {
            match renderer.switch_backend(tier) {
                Ok(()) => break,
                Err(error) => terminal::complain(format_args!("cannot switch to {tier}: {error}")),
            }
        }
        let report = renderer.report();
        if (controls.backend.0, &controls.backend.1) != (report.tier, &report.device.name) {
            controls.backend = (report.tier, report.device.name.clone());
            context.request_redraw();
        }
        Ok(())
    }
}
