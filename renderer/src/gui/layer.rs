use super::{GuiPainter, point};
use crate::{AppLayer, Button, Context, Event, Frame, Key, Rect, Renderer, Result};
use egui::{Order, Popup, Ui, ViewportId};
use glam::Vec2;
use winit::event::WindowEvent;

/// With Ctrl, these edit text.
const EDITING_KEYS: &str = "achkuvwxyz";

/// A layer of egui. It consumes the pointer's events over its panels and windows, and keys while one
/// of its widgets has the focus, except for shortcuts such as Ctrl+S. It needs the Cargo feature `egui`.
pub struct Gui<F> {
    show: F,
    painter: GuiPainter,
    platform: Option<egui_winit::State>,
    /// What its panels leave, in points.
    free: Rect,
    /// Whether the pointer was over egui when it last moved.
    is_hovered: bool,
    /// The button that went down over it. egui itself learns of that only in the next frame.
    dragged_by: Option<Button>,
}

impl<F> Gui<F> {
    /// `show` lays out the widgets, before each frame.
    pub fn new<S>(show: F) -> Self
    where
        F: FnMut(&mut Ui, &mut S),
    {
        Self {
            show,
            painter: GuiPainter::new(),
            platform: None,
            free: Rect::default(),
            is_hovered: false,
            dragged_by: None,
        }
    }

    fn covers(&self, position: Vec2) -> bool {
        let context = self.painter.context();
        let at = position / context.zoom_factor();
        !self.free.contains(at)
            || context
                .layer_id_at(at.to_array().into())
                .is_some_and(|layer| layer.order != Order::Background)
    }
}

impl<S, F: FnMut(&mut Ui, &mut S)> AppLayer<S> for Gui<F> {
    fn start(&mut self, _: &mut S, context: &mut Context) -> Result<()> {
        let (window, egui) = (context.window(), self.painter.context().clone());
        self.platform = Some(egui_winit::State::new(
            egui,
            ViewportId::ROOT,
            window,
            Some(window.scale_factor() as f32),
            window.theme(),
            None,
        ));
        Ok(())
    }

    fn window_event(&mut self, event: &WindowEvent, context: &mut Context) {
        let wants_frame = self
            .platform
            .as_mut()
            .is_some_and(|it| it.on_window_event(context.window(), event).repaint);
        // A pointer that only crosses the scene changes nothing here, and a frame of the scene may be dear.
        if wants_frame && !matches!(event, WindowEvent::CursorMoved { .. }) {
            context.request_redraw();
        }
    }

    fn event(&mut self, event: &Event, _: &mut S, context: &mut Context) -> Result<bool> {
        let (egui, is_over) =
            (self.painter.context(), event.position().is_some_and(|it| self.covers(it)));
        Ok(match event {
            // A drag that began below goes on over the panels, so a move is consumed only by a drag of egui's.
            Event::Moved(_) => {
                if std::mem::replace(&mut self.is_hovered, is_over) || is_over {
                    context.request_redraw();
                }
                self.dragged_by.is_some()
            }
            &Event::Pressed(button, _) if is_over || Popup::is_any_open(egui) => {
                self.dragged_by.get_or_insert(button);
                true
            }
            Event::Released(..) | Event::FocusLost => self.dragged_by.take().is_some(),
            Event::Pressed(..) => {
                egui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
                false
            }
            &Event::KeyDown(Key::Character(letter), with)
                if with.command && !EDITING_KEYS.contains(letter) =>
            {
                false
            }
            Event::KeyDown(..) => egui.egui_wants_keyboard_input() || Popup::is_any_open(egui),
            _ => is_over,
        })
    }

    fn update(
        &mut self,
        renderer: &mut Renderer,
        state: &mut S,
        context: &mut Context,
    ) -> Result<()> {
        let (Some(platform), egui) = (&mut self.platform, self.painter.context().clone()) else {
            return Ok(());
        };
        let mut input = platform.take_egui_input(context.window());
        input.max_texture_side = Some(renderer.report().capabilities.max_texture_size as usize);
        turn(&mut input, context, egui.zoom_factor());
        let output = egui.run_ui(input, |ui| {
            (self.show)(ui, state);
            // A panel's edge can be gripped from a little way outside it.
            let (whole, grip) = (ui.content_rect(), ui.style().interaction.resize_grab_radius_side);
            let free = ui.available_rect_before_wrap();
            let inset = |side: f32, border: f32| if side == border { 0.0 } else { grip };
            self.free = Rect {
                min: point(free.min)
                    + Vec2::new(inset(free.min.x, whole.min.x), inset(free.min.y, whole.min.y)),
                max: point(free.max)
                    - Vec2::new(inset(free.max.x, whole.max.x), inset(free.max.y, whole.max.y)),
            };
        });
        match output.viewport_output.get(&ViewportId::ROOT).map(|it| it.repaint_delay) {
            Some(std::time::Duration::ZERO) => context.request_redraw(),
            delay => delay.into_iter().for_each(|delay| context.request_redraw_after(delay)),
        }
        platform.handle_platform_output(context.window(), self.painter.accept(output)?);
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: &mut S, context: &mut Context) -> Result<()> {
        self.painter.draw(&mut frame.canvas(context.surface()));
        Ok(())
    }
}

/// egui-winit knows the window, and not how the surface turns the picture.
fn turn(input: &mut egui::RawInput, context: &Context, zoom: f32) {
    input.screen_rect = Some(egui::Rect::from_min_size(
        egui::Pos2::ZERO,
        (context.rect().size() / zoom).to_array().into(),
    ));
    for event in &mut input.events {
        if let egui::Event::PointerMoved(pos)
        | egui::Event::PointerButton { pos, .. }
        | egui::Event::Touch { pos, .. } = event
        {
            let physical = point(*pos) * zoom * context.surface().scale_factor();
            *pos = (context.surface().pointer_position(physical) / zoom).to_array().into();
        }
    }
}

impl<F> std::fmt::Debug for Gui<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Gui").finish_non_exhaustive()
    }
}
