//! An image file as a subject: pixel for pixel, or shrunk to fit if it is too large for that.

use crate::shot::{Shot, Subject};
use ashglow::glam::Vec2;
use ashglow::image::ImageFormat;
use ashglow::{Color, Destination, Frame, Rect, Result, Sampler, Sprite, Texture};
use std::path::Path;

/// Every device takes a piece of this size as it is.
const PIECE: u32 = 1024;

pub struct Photo {
    whole: Texture,
    pieces: Vec<(Vec2, Sprite)>,
}

pub fn is_image(file: &Path) -> bool {
    ImageFormat::from_path(file).is_ok()
        || file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ktx2"))
}

impl Photo {
    pub fn load(file: &Path) -> Result<Self> {
        let whole = Texture::load(file)?;
        let (exact, [width, height]) = (whole.with_sampler(Sampler::NEAREST), whole.size());
        let corners = (0..height)
            .step_by(PIECE as usize)
            .flat_map(|y| (0..width).step_by(PIECE as usize).map(move |x| (x, y)));
        let piece = |(x, y): (u32, u32)| {
            let sprite = Sprite::cut_from(
                &exact,
                [x, y],
                [width - x, height - y].map(|side| side.min(PIECE)),
            )?;
            Ok((Vec2::new(x as f32, y as f32), sprite))
        };
        Ok(Self { pieces: corners.map(piece).collect::<Result<_>>()?, whole })
    }
}

impl Subject for Photo {
    fn own_size(&self) -> Option<[u32; 2]> {
        Some(self.whole.size())
    }

    fn is_animated(&self) -> bool {
        false
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        frame.clear(to, shot.background.unwrap_or(Color::TRANSPARENT));
        let (mut canvas, size) =
            (frame.canvas(to), Vec2::from(self.whole.size().map(|side| side as f32)));
        let scale = (canvas.size() / size).min_element().min(1.0);
        let corner = ((canvas.size() - size * scale) / 2.0).floor();
        if scale < 1.0 {
            canvas.image(&self.whole, Rect::at(corner, size * scale));
        } else {
            self.pieces.iter().for_each(|(place, piece)| _ = canvas.sprite(piece, corner + *place));
        }
    }
}
