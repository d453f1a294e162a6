//! Sprites cut from one picture: animated, flipped, turned, tinted and sliced.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::Vec2;
use ashglow::image::{Rgba, RgbaImage};
use ashglow::{
    Color, Destination, Frame, Placement, Rect, Result, Sampler, Sprite, SpriteAnimation,
    SpriteSheet, TextStyle, Texture,
};
use std::f32::consts::TAU;

const SIDE: u32 = 16;
const POSES: u32 = 8;

struct Shoal {
    fish: SpriteSheet,
    swim: Option<SpriteAnimation>,
    panel: Sprite,
    seconds: f32,
}

/// A fish that faces right, in a row of cells, with its tail at a different point of a beat in each.
fn fish(x: u32, y: u32) -> Color {
    let at = Vec2::new((x % SIDE) as f32, y as f32) + 0.5 - Vec2::new(10.0, 8.0);
    let sway = ((x / SIDE) as f32 / POSES as f32 * TAU).sin() * 0.45;
    let (in_body, along_tail) = ((at / Vec2::new(6.0, 4.2)).length() < 1.0, -at.x - 4.0);
    match at {
        _ if at.distance(Vec2::new(3.0, -1.0)) < 0.8 => Color::hex(0x161a22),
        _ if in_body && at.y > 1.0 => Color::hex(0xc4c4c4),
        _ if in_body => Color::WHITE,
        _ if (at.y - sway * along_tail).abs() < along_tail * 0.7 => Color::hex(0x999999),
        _ => Color::TRANSPARENT,
    }
}

fn frame_of_panel(x: u32, y: u32) -> Color {
    match [x, y].map(|n| n.min(SIDE - 1 - n)) {
        [0..=1, 0..=1] if x.is_multiple_of(15) || y.is_multiple_of(15) => Color::TRANSPARENT,
        [0, _] | [_, 0] | [1, 1] | [3..=4, 3..=4] => CHALK,
        _ => SLATE,
    }
}

fn picture(width: u32, color: fn(u32, u32) -> Color) -> Texture {
    Texture::new(RgbaImage::from_fn(width, SIDE, |x, y| Rgba(color(x, y).into())))
        .with_sampler(Sampler::NEAREST)
}

pub fn build() -> Result<Box<dyn Subject>> {
    let fish = SpriteSheet::from_grid(&picture(SIDE * POSES, fish), [SIDE; 2])?;
    let swim = SpriteAnimation::new(
        fish.frames().iter().map(|(_, pose)| (pose.with_pivot([0.5, 0.5]), 0.08)),
    );
    Ok(Box::new(Shoal {
        fish,
        swim,
        panel: Sprite::new(&picture(SIDE, frame_of_panel)),
        seconds: 0.0,
    }))
}

impl Subject for Shoal {
    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.seconds = seconds;
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let mut canvas = frame.canvas(to);
        title(&mut canvas, "Sprites", "One sheet of eight frames, and a nine-slice panel");
        let Some(swim) = &self.swim else { return };
        for (index, (_, pose)) in self.fish.frames().iter().enumerate() {
            canvas.sprite(pose, Placement::at([33.0 + index as f32 * 72.0, 112.0]).scaled(4.0));
        }

        for (row, (name, flip)) in [
            ("as drawn", [false, false]),
            ("flipped", [true, false]),
            ("upside down", [false, true]),
        ]
        .into_iter()
        .enumerate()
        {
            let (y, width) = (220.0 + row as f32 * 156.0, 400.0 + row as f32 * 80.0);
            canvas.push().translate([33.0, y]).scale(4.0);
            canvas
                .nine_slice(
                    &self.panel,
                    Rect::new(0.0, 0.0, width / 4.0, 34.0),
                    [6.0; 4],
                    Color::WHITE,
                )
                .pop();
            let placement = Placement::at([130.0, y + 68.0]).scaled(6.0).flipped(flip[0], flip[1]);
            canvas.sprite(swim.frame_at(self.seconds), placement.tinted(PALETTE[row]));
            canvas.text(name, [220.0, y + 52.0], &TextStyle::new(26.0).color(CHALK));
        }

        for (ring, color) in PALETTE.into_iter().enumerate() {
            let count = 6 + 5 * ring;
            for index in 0..count {
                let angle = index as f32 / count as f32 * TAU + self.seconds / (1.0 + ring as f32);
                let at =
                    Vec2::new(950.0, 390.0) + Vec2::from_angle(angle) * (55.0 + 44.0 * ring as f32);
                let pose =
                    swim.frame_at(self.seconds + index as f32 * 0.13).with_sampler(Sampler::LINEAR);
                canvas.sprite(
                    &pose,
                    Placement::at(at).rotated(angle + TAU / 4.0).scaled(2.5).tinted(color),
                );
            }
        }
    }
}
