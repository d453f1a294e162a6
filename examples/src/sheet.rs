//! A sprite sheet as a subject: every frame, whole and the right way up, over its name.

use crate::shot::{Shot, Subject};
use ashglow::glam::Vec2;
use ashglow::{Align, Color, Destination, Frame, Placement, Rect, SpriteSheet, TextStyle};
use std::path::{Path, PathBuf};

const CAPTION: f32 = 18.0;
const GAP: f32 = 4.0;

pub struct ContactSheet(pub SpriteSheet);

pub fn is_sheet(file: &Path) -> bool {
    file.extension().is_some_and(|it| {
        ["json", "xml", "plist"].iter().any(|known| it.eq_ignore_ascii_case(known))
    })
}

impl Subject for ContactSheet {
    fn files(&self) -> &[PathBuf] {
        self.0.files()
    }

    fn is_animated(&self) -> bool {
        false
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let (frames, page) = (self.0.frames(), to.logical_size());
        let largest = frames.iter().fold(Vec2::ONE, |size, (_, sprite)| size.max(sprite.size()));
        let cell = |columns: usize| {
            page / Vec2::new(columns as f32, frames.len().div_ceil(columns) as f32)
        };
        let room = |columns: usize| {
            cell(columns) - Vec2::new(0.0, CAPTION.min(cell(columns).y / 3.0)) - GAP
        };
        let fit = |columns: usize| (room(columns) / largest).min_element();
        let columns = (1..=frames.len()).max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
        let (cell, room) = (cell(columns), room(columns));
        let caption = TextStyle::new(11.0)
            .color(Color::hex(0x9aa7bb))
            .wrap(room.x)
            .max_lines(1)
            .align(Align::Center);

        let mut canvas = frame.canvas(to);
        for (index, (name, sprite)) in frames.iter().enumerate() {
            let place = Rect::at(
                cell * Vec2::new((index % columns) as f32, (index / columns) as f32) + GAP / 2.0,
                room,
            );
            let scale = (room / sprite.size()).min_element().clamp(0.0, 1.0);
            let corner = (place.center() - sprite.size() * scale / 2.0).round();
            canvas.sprite(&sprite.with_pivot(Vec2::ZERO), Placement::at(corner).scaled(scale));
            if cell.y >= 3.0 * CAPTION {
                canvas.text(name, [place.min.x, place.max.y + 2.0], &caption);
            }
        }
    }
}
