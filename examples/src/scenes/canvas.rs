//! The canvas's shapes, one kind to a card.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::Vec2;
use ashglow::{
    Canvas, Color, Destination, Frame, Gradient, LineCap, LineJoin, Path, Rect, Result, Stroke,
    TextStyle, Vertex,
};
use std::f32::consts::TAU;

/// Draws about the middle of its card, at a moment in time.
type Card = fn(&mut Canvas, f32);

const CARDS: [(&str, Card); 8] = [
    ("Rectangles and circles", shapes),
    ("Lines", lines),
    ("Caps and joins", joins),
    ("Paths", paths),
    ("Gradients", gradients),
    ("Nested clips", clips),
    ("Transforms", transforms),
    ("Triangles", triangles),
];

struct Cards {
    seconds: f32,
}

pub fn build() -> Result<Box<dyn Subject>> {
    Ok(Box::new(Cards { seconds: 0.0 }))
}

impl Subject for Cards {
    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.seconds = seconds;
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let mut canvas = frame.canvas(to);
        title(&mut canvas, "Canvas", "Antialiased without multisampling, in the order given");
        for (index, (name, card)) in CARDS.into_iter().enumerate() {
            canvas
                .push()
                .translate([32.0 + (index % 4) as f32 * 308.0, 116.0 + (index / 4) as f32 * 294.0]);
            canvas.rounded_rect(
                Rect::new(0.0, 0.0, 292.0, 278.0),
                14.0,
                Color::BLACK.with_alpha(0.3),
            );
            canvas
                .text(name, [16.0, 12.0], &TextStyle::new(14.0).color(MIST))
                .translate([146.0, 152.0]);
            card(&mut canvas, self.seconds);
            canvas.pop();
        }
    }
}

fn square(radius: f32) -> Rect {
    Rect::default().grown(radius)
}

fn shapes(canvas: &mut Canvas, _: f32) {
    canvas.rect(Rect::new(-110.0, -95.0, 120.0, 100.0), SKY);
    canvas.rounded_rect(Rect::new(-60.0, -40.0, 130.0, 110.0), 26.0, GOLD.with_alpha(0.8));
    canvas.circle([55.0, 45.0], 56.0, ROSE.with_alpha(0.7));
}

fn lines(canvas: &mut Canvas, seconds: f32) {
    for spoke in 0..36 {
        let way = Vec2::from_angle(spoke as f32 / 36.0 * TAU + seconds / 10.0);
        canvas.line(way * 28.0, way * 105.0, &Stroke::new(0.25 + spoke as f32 / 10.0), CHALK);
    }
}

fn joins(canvas: &mut Canvas, _: f32) {
    let styles = [
        (LineCap::Butt, LineJoin::Miter),
        (LineCap::Round, LineJoin::Round),
        (LineCap::Square, LineJoin::Bevel),
    ];
    for (row, (cap, join)) in styles.into_iter().enumerate() {
        let zigzag = (0..5)
            .map(|i| [i as f32 * 50.0 - 100.0, (row as f32 * 68.0 - 88.0) + (i % 2) as f32 * 40.0]);
        canvas.stroke(
            &Path::through(zigzag),
            &Stroke { width: 16.0, cap, join },
            PALETTE[row].with_alpha(0.8),
        );
    }
}

fn paths(canvas: &mut Canvas, seconds: f32) {
    let heart =
        Path::new().move_to([0.0, 55.0]).cubic_to([-115.0, -20.0], [-35.0, -90.0], [0.0, -30.0]);
    let heart = heart.cubic_to([35.0, -90.0], [115.0, -20.0], [0.0, 55.0]).close();
    canvas.fill(&heart, ROSE).stroke(&heart, &Stroke::round(2.0), CHALK);
    canvas.stroke(&Path::new().arc([0.0, 0.0], 98.0, seconds, 4.6), &Stroke::round(10.0), TEAL);
}

fn gradients(canvas: &mut Canvas, _: f32) {
    let dusk =
        Gradient::linear([0.0, -100.0], [0.0, 100.0], &[(0.0, VIOLET), (0.6, ROSE), (1.0, EMBER)]);
    let glow = Gradient::radial(
        [0.0, 20.0],
        75.0,
        &[(0.4, Color::WHITE), (0.5, GOLD), (1.0, GOLD.with_alpha(0.0))],
    );
    canvas.rounded_rect(square(105.0), 18.0, &dusk).circle([0.0, 20.0], 75.0, &glow);
}

fn clips(canvas: &mut Canvas, seconds: f32) {
    canvas.clip(square(88.0)).rect(square(200.0), SLATE);
    canvas.rotate(0.6 + seconds / 4.0).clip(square(76.0)).rect(square(200.0), TEAL);
    let style = TextStyle::new(34.0).color(Color::hex(0x161a22));
    canvas.text(
        "clipped twice\nclipped twice\nclipped twice\nclipped twice",
        [-105.0, -84.0],
        &style,
    );
}

fn transforms(canvas: &mut Canvas, seconds: f32) {
    for step in 0..18 {
        canvas
            .rounded_rect(square(100.0), 22.0, PALETTE[step % 6])
            .rotate(0.13 * (seconds / 2.0).cos())
            .scale(0.88);
    }
}

fn triangles(canvas: &mut Canvas, _: f32) {
    let corner = |position: Vec2, color| Vertex { position, uv: Vec2::ZERO, color };
    let rim = (0..6).map(|i| corner(Vec2::from_angle(i as f32 / 6.0 * TAU) * 112.0, PALETTE[i]));
    let vertices: Vec<_> = rim.chain([corner(Vec2::ZERO, CHALK)]).collect();
    let indices: Vec<_> = (0..6).flat_map(|i| [6, i, (i + 1) % 6]).collect();
    canvas.triangles(&vertices, &indices, None);
}
