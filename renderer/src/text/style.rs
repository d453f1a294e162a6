use crate::error::ensure;
use crate::{Color, Error, Font, Result};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

const MAX_SIZE: f32 = 16_384.0;

/// Where lines stand within the width of their paragraph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// At the left, or at the right if the text runs from right to left.
    #[default]
    Start,
    /// At the other side.
    End,
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
    /// Spaced out to reach both sides.
    Justify,
}

/// How text looks.
///
/// ```
/// use ashglow::{Align, Color, TextStyle};
///
/// let caption = TextStyle::new(14.0).color(Color::BLACK).wrap(240.0).align(Align::Center).max_lines(2);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The first choice of typeface. What it lacks is taken from the system's fonts.
    pub font: Font,
    /// The em size in logical pixels, from 0 to 16,384.
    pub size: f32,
    /// The tint. Colour glyphs take only its alpha.
    pub color: Color,
    /// From 100 to 900; 400 is regular. A font with no such weight is thickened.
    pub weight: u16,
    /// A font with no italic is slanted.
    pub italic: bool,
    /// A rule under the text.
    pub underline: bool,
    /// Settings for the axes of a variable font, such as `(*b"wdth", 75.0)`.
    pub variations: Vec<([u8; 4], f32)>,
    /// A BCP 47 tag, such as `ja`, which picks local forms and fallback fonts.
    pub language: Option<String>,
    /// The pitch of lines as a multiple of the size. `None` takes the font's.
    pub line_height: Option<f32>,
    /// The width to wrap at, in logical pixels.
    pub wrap: Option<f32>,
    /// Within the wrapping width, or else within the longest line.
    pub align: Align,
    /// Text that needs more lines is cut short with an ellipsis.
    pub max_lines: Option<u32>,
}

impl TextStyle {
    /// White text of this size in the built-in font.
    pub fn new(size: f32) -> Self {
        Self {
            font: Font::default(),
            size,
            color: Color::WHITE,
            weight: 400,
            italic: false,
            underline: false,
            variations: vec![],
            language: None,
            line_height: None,
            wrap: None,
            align: Align::Start,
            max_lines: None,
        }
    }

    /// In this font.
    pub fn font(self, font: &Font) -> Self {
        Self { font: font.clone(), ..self }
    }

    /// At this size.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// In this colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// At this weight.
    pub fn weight(self, weight: u16) -> Self {
        Self { weight, ..self }
    }

    /// At weight 700.
    pub fn bold(self) -> Self {
        self.weight(700)
    }

    /// In italics.
    pub fn italic(self) -> Self {
        Self { italic: true, ..self }
    }

    /// Underlined.
    pub fn underline(self) -> Self {
        Self { underline: true, ..self }
    }

    /// With one axis of a variable font set.
    pub fn variation(mut self, axis: &[u8; 4], value: f32) -> Self {
        self.variations.push((*axis, value));
        self
    }

    /// In this language.
    pub fn language(self, tag: impl Into<String>) -> Self {
        Self { language: Some(tag.into()), ..self }
    }

    /// With lines this many times the size apart.
    pub fn line_height(self, multiple: f32) -> Self {
        Self { line_height: Some(multiple), ..self }
    }

    /// Wrapped at this width.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Aligned this way.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Cut short with an ellipsis after this many lines. 0 counts as 1.
    pub fn max_lines(self, lines: u32) -> Self {
        Self { max_lines: Some(lines), ..self }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let Self { size, line_height, wrap, variations, .. } = self;
        ensure!(*size >= 0.0, "a text size of {size} is not a number of pixels");
        if *size > MAX_SIZE {
            return Err(Error::TooLarge(format!(
                "a text size of {size} is over the limit of {MAX_SIZE}"
            )));
        }
        ensure!(
            line_height.is_none_or(|it| (0.0..=1000.0).contains(&it)),
            "a line height of {line_height:?} is not between 0 and 1000"
        );
        ensure!(wrap.is_none_or(|width| !width.is_nan()), "a wrapping width is not a number");
        ensure!(
            variations.iter().all(|(_, value)| value.is_finite()),
            "a font variation is not a number"
        );
        Ok(())
    }

    /// Stands for all that picks a typeface, and the line height.
    pub(crate) fn face_key(&self) -> u64 {
        let variations = self
            .variations
            .iter()
            .fold(0, |key, (axis, value)| FxBuildHasher.hash_one((key, axis, value.to_bits())));
        FxBuildHasher.hash_one((
            self.font.0.id(),
            self.weight,
            self.italic,
            variations,
            self.line_height.map(f32::to_bits),
        ))
    }

    /// Stands for the whole style.
    pub(crate) fn key(&self) -> u64 {
        let Self { size, color, underline, language, wrap, align, max_lines, .. } = self;
        FxBuildHasher.hash_one((
            self.face_key(),
            size.to_bits(),
            color,
            underline,
            language,
            wrap.map(f32::to_bits),
            align,
            max_lines,
        ))
    }
}
