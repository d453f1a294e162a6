use crate::Error;
use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use std::{str::FromStr, sync::LazyLock};

/// An sRGB colour with straight alpha, as in CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// For X, Y and Z.
    pub(crate) const AXES: [Self; 3] =
        [Self::hex(0xf03e3e), Self::hex(0x51cf66), Self::hex(0x339af0)];

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour, written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// The same colour with an opacity from 0 to 1.
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { a: to_byte(alpha), ..self }
    }

    /// From linear light and alpha, each from 0 to 1, as glTF has them.
    pub fn from_linear([r, g, b, alpha]: [f32; 4]) -> Self {
        let [r, g, b] = [r, g, b].map(|light| SRGB.encode(light));
        Self { r, g, b, a: to_byte(alpha) }
    }

    /// Red, green and blue in linear light.
    pub fn to_linear(self) -> Vec3 {
        Vec3::from([self.r, self.g, self.b].map(|value| SRGB.decode(value)))
    }

    /// The encoded values times alpha, which is what a target holds.
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        let scale = |value: u8| ((u32::from(value) * u32::from(self.a) + 127) / 255) as u8;
        [scale(self.r), scale(self.g), scale(self.b), self.a]
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(Color { r, g, b, a }: Color) -> Self {
        [r, g, b, a]
    }
}

/// Parses `RRGGBB` or `RRGGBBAA`, with or without a leading `#`.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        match (value, digits.len()) {
            (Some(rgb), 6) => Ok(Self::hex(rgb)),
            (Some(rgba), 8) => Ok(rgba.to_be_bytes().into()),
            _ => Err(Error::Invalid(format!("{text:?} is not a colour: write RRGGBB or RRGGBBAA"))),
        }
    }
}

/// The linear values that a [`Color`] beside it was rounded from, so that saving gives a file's factors back.
/// The colour is a public field, so each value counts only while it still rounds to its channel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Unrounded(Option<[f32; 4]>);

impl Unrounded {
    /// Returns the colour. `linear` is clamped to the range from 0 to 1.
    pub fn set(&mut self, linear: Vec4) -> Color {
        let linear = linear.map(|value| if value > 0.0 { value.min(1.0) } else { 0.0 });
        let color = Color::from_linear(linear.into());
        self.0 = (linear != Self(None).get(color)).then_some(linear.into());
        color
    }

    pub fn get(self, color: Color) -> Vec4 {
        let rounded = color.to_linear().extend(f32::from(color.a) / 255.0);
        let Some(exact) = self.0 else { return rounded };
        let bytes = <[u8; 4]>::from(color);
        let exact_bytes = <[u8; 4]>::from(Color::from_linear(exact));
        Vec4::from_array(std::array::from_fn(|channel| {
            if bytes[channel] == exact_bytes[channel] { exact[channel] } else { rounded[channel] }
        }))
    }
}

/// Rounds a value from 0 to 1 to 255ths. Casts saturate, and turn NaN into 0.
pub(crate) const fn to_byte(unit: f32) -> u8 {
    (unit * 255.0 + 0.5) as u8
}

/// A transfer function, as tables.
pub(crate) struct Transfer {
    light: [f32; 256],
    encoded: Vec<u8>,
}

/// Fine enough that every byte survives a round trip.
const LIGHT_STEPS: usize = 1 << 14;

pub(crate) static SRGB: LazyLock<Transfer> = LazyLock::new(|| {
    Transfer::new(|value| match value / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    })
});

pub(crate) static LINEAR: LazyLock<Transfer> =
    LazyLock::new(|| Transfer::new(|value| value / 255.0));

impl Transfer {
    fn new(decode: fn(f32) -> f32) -> Self {
        let mut encoded = vec![];
        for byte in 0..255 {
            let upper_edge = decode(f32::from(byte) + 0.5);
            encoded.resize((upper_edge * LIGHT_STEPS as f32).ceil() as usize, byte);
        }
        encoded.resize(LIGHT_STEPS + 1, 255);
        Self { light: std::array::from_fn(|byte| decode(byte as f32)), encoded }
    }

    pub fn decode(&self, byte: u8) -> f32 {
        self.light[usize::from(byte)]
    }

    pub fn encode(&self, light: f32) -> u8 {
        self.encoded[((light * LIGHT_STEPS as f32 + 0.5) as usize).min(LIGHT_STEPS)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_linear_light() {
        (0..=255).for_each(|byte| assert_eq!(SRGB.encode(SRGB.decode(byte)), byte));
        assert_eq!(Color::from_linear([0.5, -1.0, 9.0, f32::NAN]), Color::rgba(188, 0, 255, 0));
    }

    #[test]
    fn parses_hex_digits_only() {
        assert_eq!("#Ff8000".parse::<Color>().unwrap(), Color::rgb(255, 128, 0));
        assert_eq!("01020304".parse::<Color>().unwrap(), Color::rgba(1, 2, 3, 4));
        assert!(
            ["", "fff", "+12345", "12345g", "ééé"].iter().all(|bad| bad.parse::<Color>().is_err())
        );
    }
}
