//! egui, drawn by the canvas.

mod layer;
mod painter;
mod widget;

pub use layer::Gui;
pub use painter::GuiPainter;
pub use widget::ViewWidget;

use crate::Rect;
use glam::Vec2;

fn point(it: egui::Pos2) -> Vec2 {
    Vec2::new(it.x, it.y)
}

impl From<egui::Rect> for Rect {
    fn from(rect: egui::Rect) -> Self {
        Self { min: point(rect.min), max: point(rect.max) }
    }
}
