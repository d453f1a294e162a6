//! The 2D half of a workload: its lines of text and its sprites, one call each.

use crate::solids::texture;
use ashglow::{Font, Frame, RenderTarget, Result, Sampler, SpriteSheet, TextStyle};
use workloads as w;

pub struct Overlay {
    style: TextStyle,
    sheet: SpriteSheet,
}

impl Overlay {
    pub fn new(workload: &w::Scene) -> Result<Self> {
        let font = if workload.lines.is_empty() { Font::default() } else { Font::load(w::FONT)? };
        Ok(Self {
            style: TextStyle::new(w::FONT_SIZE).font(&font).line_height(1.0),
            sheet: SpriteSheet::from_grid(&texture(w::sprite_sheet()), [16, 16])?
                .with_sampler(Sampler::NEAREST),
        })
    }

    pub fn draw(&self, frame: &mut Frame, target: &RenderTarget, workload: &w::Scene) {
        let (mut canvas, cells) = (frame.canvas(target), self.sheet.frames());
        for sprite in &workload.sprites {
            canvas.sprite(&cells[sprite.cell].1, sprite.position);
        }
        for (row, line) in workload.lines.iter().enumerate() {
            canvas.text(line, [0.0, row as f32 * w::FONT_SIZE], &self.style);
        }
    }
}
