use super::Context;
use crate::{Event, Frame, Renderer, Result};
use winit::event::WindowEvent;

/// A part of an app, such as its scene or its panels. The layers of a [`Stack`] share a state `S`.
///
/// A closure that takes a frame and a context is a layer that only draws.
#[expect(unused_variables, reason = "the names are for the reader")]
pub trait AppLayer<S = ()> {
    /// Runs once, before a device is chosen. It is the place to set up [`Context::surface`].
    fn start(&mut self, state: &mut S, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Returns whether it consumed the event. If so, the layers below do not get it, unless it
    /// [is for all](Event::is_for_all), and a frame follows.
    fn event(&mut self, event: &Event, state: &mut S, context: &mut Context) -> Result<bool> {
        Ok(false)
    }

    /// Sees each of winit's own events first, for text input and whatever else [`Event`] lacks.
    fn window_event(&mut self, event: &WindowEvent, context: &mut Context) {}

    /// Runs once for each [fixed step](super::Runner::fixed_step) that has passed.
    fn fixed_update(&mut self, state: &mut S, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Runs before each frame. [`Context::delta`] is the time to move things on by.
    fn update(
        &mut self,
        renderer: &mut Renderer,
        state: &mut S,
        context: &mut Context,
    ) -> Result<()> {
        Ok(())
    }

    /// Draws to [`Context::surface`]. The runner finishes the frame.
    fn draw(&mut self, frame: &mut Frame, state: &mut S, context: &mut Context) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&mut Frame, &mut Context) -> Result<()>> AppLayer for F {
    fn draw(&mut self, frame: &mut Frame, (): &mut (), context: &mut Context) -> Result<()> {
        self(frame, context)
    }
}

/// Layers, and the state that they share. Input and updates go from the top down, and drawing from the bottom up.
///
/// ```no_run
/// use ashglow::{AppLayer, Context, Result, Runner, Stack};
/// use std::time::Duration;
///
/// struct Physics;
///
/// impl AppLayer<f32> for Physics {
///     fn fixed_update(&mut self, height: &mut f32, _: &mut Context) -> Result<()> {
///         *height -= 0.01;
///         Ok(())
///     }
/// }
///
/// Runner::new("Falling").fixed_step(Duration::from_millis(10)).run(Stack::new(100.0).layer(Physics))?;
/// # Ok::<(), ashglow::Error>(())
/// ```
pub struct Stack<'a, S> {
    state: S,
    layers: Vec<Box<dyn AppLayer<S> + 'a>>,
}

impl<'a, S> Stack<'a, S> {
    /// With no layers yet.
    pub fn new(state: S) -> Self {
        Self { state, layers: vec![] }
    }

    /// With one more on top.
    pub fn layer(mut self, layer: impl AppLayer<S> + 'a) -> Self {
        self.layers.push(Box::new(layer));
        self
    }
}

impl<S> AppLayer for Stack<'_, S> {
    fn start(&mut self, (): &mut (), context: &mut Context) -> Result<()> {
        self.layers.iter_mut().try_for_each(|layer| layer.start(&mut self.state, context))
    }

    fn event(&mut self, event: &Event, (): &mut (), context: &mut Context) -> Result<bool> {
        self.layers.iter_mut().rev().try_fold(false, |is_consumed, layer| {
            match is_consumed && !event.is_for_all() {
                true => Ok(true),
                false => Ok(layer.event(event, &mut self.state, context)? || is_consumed),
            }
        })
    }

    fn window_event(&mut self, event: &WindowEvent, context: &mut Context) {
        self.layers.iter_mut().rev().for_each(|layer| layer.window_event(event, context));
    }

    fn fixed_update(&mut self, (): &mut (), context: &mut Context) -> Result<()> {
        self.layers
            .iter_mut()
            .rev()
            .try_for_each(|layer| layer.fixed_update(&mut self.state, context))
    }

    fn update(
        &mut self,
        renderer: &mut Renderer,
        (): &mut (),
        context: &mut Context,
    ) -> Result<()> {
        self.layers
            .iter_mut()
            .rev()
            .try_for_each(|layer| layer.update(renderer, &mut self.state, context))
    }

    fn draw(&mut self, frame: &mut Frame, (): &mut (), context: &mut Context) -> Result<()> {
        self.layers.iter_mut().try_for_each(|layer| layer.draw(frame, &mut self.state, context))
    }
}

impl<S> std::fmt::Debug for Stack<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Stack").field("layers", &self.layers.len()).finish_non_exhaustive()
    }
}
