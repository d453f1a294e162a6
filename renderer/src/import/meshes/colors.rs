//! The range of a file's colours, which no format states. It is decided once, from all of them.

use crate::color::to_byte;
use crate::memory::{self, TryGrow};
use crate::{Color, Result};

/// Lighting and filtering leave values from 0 to 1 somewhat over 1. A file on the scale of bytes whose
/// brightest value is below this would be all but black.
const MOST_OVERSHOOT: f32 = 8.0;

/// The value that stands for full intensity. Values that are not finite have no say.
pub fn full_scale(values: impl Iterator<Item = f32>, is_integer: bool) -> f32 {
    let brightest = values.filter(|value| value.is_finite()).fold(0.0, f32::max);
    let last_byte = if is_integer { 256.0 } else { 2.0 * 255.0 };
    match brightest {
        _ if !is_integer && brightest < MOST_OVERSHOOT => 1.0,
        _ if brightest <= last_byte => 255.0,
        _ => 65535.0,
    }
}

/// How a file stores a channel.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Byte,
    Integer,
    Float,
}

/// Colours as a file has them.
pub enum Colors {
    /// Bytes have only one range, so they take no more memory than they will in the end.
    Bytes(Vec<Color>),
    Numbers {
        values: Vec<[f32; 4]>,
        color: Storage,
        alpha: Storage,
    },
}

impl Colors {
    pub fn new(color: Storage, alpha: Storage) -> Self {
        if color == Storage::Byte && alpha == Storage::Byte {
            Self::Bytes(vec![])
        } else {
            Self::Numbers { values: vec![], color, alpha }
        }
    }

    #[inline]
    pub fn push(&mut self, rgba: [f32; 4]) -> Result<()> {
        match self {
            Self::Bytes(colors) => colors.try_push(rgba.map(|value| value as u8).into()),
            Self::Numbers { values, .. } => values.try_push(rgba),
        }
    }

    pub fn finish(self) -> Result<Vec<Color>> {
        let mut colors = match self {
            Self::Bytes(colors) => colors,
            Self::Numbers { values, color, alpha } => {
                let channels = values.iter().flat_map(|&[r, g, b, _]| [r, g, b]);
                let white = full_scale(channels, color != Storage::Float);
                let opaque = full_scale(values.iter().map(|it| it[3]), alpha != Storage::Float);
                memory::collect(values.iter().map(|&[r, g, b, a]| {
                    Color::from([r / white, g / white, b / white, a / opaque].map(to_byte))
                }))?
            }
        };
        // Some exporters write an alpha that they never set.
        if colors.iter().all(|color| color.a == 0) {
            colors.iter_mut().for_each(|color| color.a = 255);
        }
        colors.shrink_to_fit();
        Ok(colors)
    }
}
