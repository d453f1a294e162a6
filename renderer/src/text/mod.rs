//! Text, from a string to glyph images. Two paths shape it, and both give [`Glyph`]s of a
//! [`Typeface`]: `plain` for unstyled left-to-right lines, and `layout`, on parley, for all else.

mod bitmap;
mod blocks;
mod colr;
mod engine;
mod fallback;
mod field;
mod font;
mod hyphens;
mod layout;
mod lookups;
mod plain;
mod raster;
mod sfnt;
mod style;
mod tabs;
#[cfg(test)]
mod tests;

pub use bitmap::GlyphGrid;
#[cfg(feature = "egui")]
pub(crate) use font::BUILT_IN_FONT;
pub use font::Font;
#[cfg(feature = "gltf")]
pub(crate) use font::Source as FontData;
pub use layout::{PlacedGlyph, TextLayout};
pub use style::{Align, TextStyle};

pub(crate) use field::{FIELD_EM, FIELD_SPREAD};
pub(crate) use layout::LayoutCache;
pub(crate) use plain::PlainShaper;
pub(crate) use raster::{GlyphImage, Ink, Rasterizer, Typeface};

use crate::{Error, Result};
use glam::Vec2;

/// The most text in one call. Laying out takes some hundreds of bytes for each character.
const MAX_TEXT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glyph {
    pub id: u16,
    /// Of its origin on the baseline, in logical pixels from the text's top left.
    pub position: Vec2,
}

fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_TEXT_BYTES {
        return Err(Error::TooLarge(format!(
            "a text of {bytes} bytes is over the limit of {MAX_TEXT_BYTES}: lay it out a part at a time"
        )));
    }
    Ok(())
}
