//! A specimen sheet of the built-in font.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::{Color, Destination, Frame, Rect, Result, TextStyle};

struct Specimen;

pub fn build() -> Result<Box<dyn Subject>> {
    Ok(Box::new(Specimen))
}

impl Subject for Specimen {
    fn is_animated(&self) -> bool {
        false
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let mut canvas = frame.canvas(to);
        title(&mut canvas, "Text", "Shaped, kerned and placed to a quarter of a pixel");

        let mut y = 124.0;
        for size in [9.0, 11.0, 13.0, 16.0, 20.0, 26.0, 34.0] {
            canvas.text(
                &format!("{size}"),
                [33.0, y + size - 11.0],
                &TextStyle::new(11.0).color(MIST),
            );
            canvas.text(
                "Sphinx of black quartz, judge my vow",
                [68.0, y],
                &TextStyle::new(size).color(CHALK),
            );
            y += size * 1.25 + 12.0;
        }
        for (index, (letter, color)) in
            ["G", "l", "y", "p", "h", "s"].into_iter().zip(PALETTE).enumerate()
        {
            canvas.text(
                letter,
                [752.0 + [0.0, 104.0, 130.0, 204.0, 292.0, 374.0][index], 130.0],
                &TextStyle::new(170.0).color(color.with_alpha(0.8)),
            );
        }

        let samples = [
            ("Kerning", "AVATAR  To  Wa  LT  P."),
            ("Substitution", "a -> b => c  3x4  12:34"),
            ("Marks", "Ångström  Tiếng Việt  n\u{303}  o\u{308}"),
            ("Greek and Cyrillic", "Καλημέρα  Здравствуйте"),
        ];
        for (index, (label, sample)) in samples.into_iter().enumerate() {
            let y = 410.0 + index as f32 * 68.0;
            canvas.text(label, [33.0, y], &TextStyle::new(13.0).color(PALETTE[index]));
            canvas.text(sample, [32.0, y + 20.0], &TextStyle::new(30.0).color(CHALK));
        }

        let passage = "Each glyph is drawn once, into a shared atlas.\nAfter that it is four vertices, and a whole page\nof text, rules and panels is a single draw.";
        canvas
            .rect(Rect::new(760.0, 410.0, 480.0, 250.0), CHALK)
            .rect(Rect::new(760.0, 410.0, 6.0, 250.0), EMBER);
        canvas.text(
            "Dark on light",
            [792.0, 440.0],
            &TextStyle::new(32.0).color(Color::hex(0x161a22)),
        );
        canvas.text(passage, [793.0, 504.0], &TextStyle::new(18.0).color(SLATE));
    }
}
