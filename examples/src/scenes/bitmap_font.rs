//! A grid font, made from a picture that is white on black and has no alpha.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::image::{Rgba, RgbaImage};
use ashglow::{
    Align, Destination, Font, Frame, GlyphGrid, Rect, Result, Sampler, TextStyle, Texture,
};

const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:!? ";
/// Five rows of three dots for each character: one octal digit to a row.
const DOTS: [u16; CHARACTERS.len()] = [
    0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152,
    0o55655, 0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222,
    0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247, 0o75557, 0o26227, 0o71747, 0o71317,
    0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717, 0o00002, 0o02020, 0o22202, 0o61202,
    0o00000,
];
const CELL: [u32; 2] = [4, 6];

struct Arcade {
    font: Font,
    picture: Texture,
    score: u32,
}

/// The font, and the picture that it is made of.
pub fn dotted_font() -> Result<(Font, RgbaImage)> {
    let picture = RgbaImage::from_fn(CELL[0] * DOTS.len() as u32, CELL[1], |x, y| {
        let (dots, column) = (DOTS[(x / CELL[0]) as usize], x % CELL[0]);
        let is_lit = column < 3 && y < 5 && dots >> (14 - 3 * y - column) & 1 == 1;
        Rgba(if is_lit { [255; 4] } else { [0, 0, 0, 255] })
    });
    Ok((Font::from_grid(picture.clone(), &GlyphGrid::of_chars(CELL, CHARACTERS))?, picture))
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (font, picture) = dotted_font()?;
    Ok(Box::new(Arcade {
        font,
        picture: Texture::new(picture).with_sampler(Sampler::NEAREST),
        score: 0,
    }))
}

impl Subject for Arcade {
    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.score = (seconds * 1250.0) as u32;
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let mut canvas = frame.canvas(to);
        title(
            &mut canvas,
            "Bitmap font",
            "This picture is the whole font, and it is drawn by the same calls",
        );
        let [width, height] = self.picture.size().map(|side| side as f32 * 5.0);
        canvas.image(&self.picture, Rect::new(33.0, 112.0, width, height));

        let times = |zoom: f32| TextStyle::new(CELL[1] as f32 * zoom).font(&self.font);
        let mut y = 180.0;
        for (zoom, color) in [1.0, 2.0, 3.0, 4.0, 6.0, 8.0].into_iter().zip(PALETTE) {
            canvas.text(
                "JACKDAWS LOVE MY BIG SPHINX OF QUARTZ",
                [33.0, y],
                &times(zoom).color(color),
            );
            y += zoom * 6.0 + 12.0;
        }
        canvas.text(&format!("{:06}", self.score), [33.0, 440.0], &times(22.0).color(CHALK));
        canvas.text("NOT IN THE FONT: é ß 你", [33.0, 610.0], &times(5.0).color(MIST));

        canvas.rounded_rect(Rect::new(700.0, 430.0, 520.0, 220.0), 12.0, EMBER);
        let centred = times(6.0).color(SLATE).wrap(460.0).align(Align::Center).line_height(1.5);
        canvas.text("IT WRAPS AND ALIGNS. NO BOX IS DRAWN BEHIND IT!", [730.0, 460.0], &centred);
    }
}
