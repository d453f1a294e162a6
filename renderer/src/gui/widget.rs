use super::point;
use crate::{Button, Event, Rect, RenderTarget, Texture};
use egui::{Color32, Id, PointerButton, Response, Sense, TextureId, Ui};
use glam::Vec2;

/// What a touchpad scrolls, in points, for one notch of a wheel.
const NOTCH: f32 = 50.0;

/// The targets that this run of egui shows, which wait in its memory for the painter.
#[derive(Clone, Default)]
pub(super) struct Shown(Vec<(TextureId, Texture)>);

impl Shown {
    pub fn take(context: &egui::Context) -> Vec<(TextureId, Texture)> {
        context
            .data_mut(|data| std::mem::take(&mut data.get_temp_mut_or_default::<Self>(Id::NULL).0))
    }
}

/// A place among egui's widgets for a view. Draw to its [`target`](Self::target) anywhere in the same frame.
///
/// ```
/// use ashglow::{Orbit, ViewWidget, egui};
///
/// fn preview(ui: &mut egui::Ui, widget: &mut ViewWidget, orbit: &mut Orbit) {
///     let (_, events) = widget.show(ui, [240.0, 180.0]);
///     events.iter().for_each(|event| _ = orbit.handle(event, widget.rect()));
/// }
/// ```
#[derive(Debug)]
pub struct ViewWidget {
    target: RenderTarget,
}

impl Default for ViewWidget {
    fn default() -> Self {
        Self { target: RenderTarget::new([1, 1]).with_samples(4) }
    }
}

impl ViewWidget {
    /// It has the widget's pixels and scale factor.
    pub fn target(&self) -> &RenderTarget {
        &self.target
    }

    /// All of the target, in the terms of its events.
    pub fn rect(&self) -> Rect {
        Rect::at(Vec2::ZERO, crate::Destination::from(&self.target).logical_size())
    }

    /// Lays it out at this size in points. Returns the pointer's events, counted from its top left.
    pub fn show(&mut self, ui: &mut Ui, size: impl Into<egui::Vec2>) -> (Response, Vec<Event>) {
        let ((rect, response), scale) =
            (ui.allocate_exact_size(size.into(), Sense::click_and_drag()), ui.pixels_per_point());
        if self.target.0.read().scale_factor != scale {
            self.target = self.target.with_scale_factor(scale);
        }
        let rect = egui::emath::GuiRounding::round_to_pixels(rect, scale);
        let (pixels, limit) =
            (rect.size() * scale, ui.input(|input| input.max_texture_side) as f32);
        let shrink = (limit / pixels.max_elem()).min(1.0);
        self.target.resize([pixels.x, pixels.y].map(|side| (side * shrink).round() as u32));

        let id = TextureId::User(self.target.0.id().0);
        ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Shown>(Id::NULL).0.push((id, self.target.texture()))
        });
        ui.painter().image(
            id,
            rect,
            egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        );

        let (place, is_over) =
            (|at| (point(at) - point(rect.min)) * shrink, response.contains_pointer());
        let events = ui.input(|input| {
            let position = input.pointer.hover_pos().filter(|_| is_over).map(place);
            let of_pointer = input.events.iter().filter_map(|event| match *event {
                egui::Event::PointerMoved(to) => Some(Event::Moved(place(to))),
                egui::Event::PointerButton { pos, button: which, pressed: false, .. } => {
                    Some(Event::Released(button(which)?, place(pos)))
                }
                egui::Event::PointerButton { pos, button: which, .. } if is_over => {
                    Some(Event::Pressed(button(which)?, place(pos)))
                }
                _ => None,
            });
            let (notches, factor) =
                (point(input.smooth_scroll_delta.to_pos2()) / NOTCH, input.zoom_delta());
            let wheel = position
                .filter(|_| notches != Vec2::ZERO)
                .map(|position| Event::Wheel { position, notches });
            let pinch = position.filter(|_| factor != 1.0).map(|position| Event::Pinch {
                position,
                shift: Vec2::ZERO,
                factor,
            });
            of_pointer.chain(wheel).chain(pinch).collect()
        });
        (response, events)
    }
}

fn button(button: PointerButton) -> Option<Button> {
    match button {
        PointerButton::Primary => Some(Button::Left),
        PointerButton::Middle => Some(Button::Middle),
        PointerButton::Secondary => Some(Button::Right),
        _ => None,
    }
}
