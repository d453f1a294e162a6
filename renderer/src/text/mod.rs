//! Text: shaped by HarfRust, rasterized by swash, and drawn from an atlas.

mod atlas;
mod font;
mod shape;

pub(crate) use atlas::GlyphAtlas;
pub use font::Font;
pub(crate) use shape::Shaper;

use crate::error::ensure;
use crate::{Color, Result};

/// How text looks.
#[derive(Clone, Debug, PartialEq)]
pub struct TextStyle {
    /// The typeface.
    pub font: Font,
    /// The em size, in logical pixels.
    pub size: f32,
    /// The tint.
    pub color: Color,
}

impl TextStyle {
    /// White text of this size in the built-in font.
    pub fn new(size: f32) -> Self {
        Self { font: Font::default(), size, color: Color::WHITE }
    }

    /// In this colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// In this font.
    pub fn font(self, font: &Font) -> Self {
        Self { font: font.clone(), ..self }
    }

    pub(crate) fn checked_size(&self, scale_factor: f32) -> Result<f32> {
        let size = self.size * scale_factor;
        ensure!(
            size > 0.0 && size <= 400.0,
            "a text size of {size} pixels is not between 0 and 400"
        );
        Ok(size)
    }
}
