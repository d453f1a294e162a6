use crate::error::in_file;
use crate::shared::Shared;
use crate::{Error, Result};
use std::path::Path;
use std::sync::{Arc, LazyLock};

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A shared handle to a TrueType or OpenType font. The default is Inter, which is built in.
#[derive(Clone, Debug, PartialEq)]
pub struct Font(pub(crate) Shared<Face>);

pub(crate) struct Face {
    pub shaping: harfrust::Font,
    bytes: Bytes,
    offset: u32,
    key: swash::CacheKey,
    metrics: swash::Metrics,
}

impl Face {
    pub fn outlines(&self) -> swash::FontRef<'_> {
        swash::FontRef { data: (*self.bytes).as_ref(), offset: self.offset, key: self.key }
    }
}

impl Font {
    /// Reads a font file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        in_file(path.as_ref(), || Self::decode(std::fs::read(&path)?))
    }

    /// Takes the contents of a font file.
    pub fn decode(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        let bytes: Bytes = Arc::new(bytes);
        let not_a_font = || Error::Invalid("it is not a TrueType or OpenType font".into());
        let outlines = swash::FontRef::from_index((*bytes).as_ref(), 0).ok_or_else(not_a_font)?;
        let shaping = harfrust::Font::new(bytes.clone(), 0)
            .filter(|font| font.num_glyphs() > 0)
            .ok_or_else(not_a_font)?;
        let (offset, key, metrics) =
            (outlines.offset, outlines.key, outlines.metrics(&[]).scale(1.0));
        Ok(Self(Shared::new(Face { shaping, bytes, offset, key, metrics })))
    }

    /// The ascent and the line pitch, in ems.
    pub(crate) fn line_metrics(&self) -> (f32, f32) {
        let swash::Metrics { ascent, descent, leading, .. } = self.0.read().metrics;
        (ascent, ascent + descent + leading)
    }
}

impl Default for Font {
    fn default() -> Self {
        static INTER: LazyLock<Font> = LazyLock::new(|| {
            Font::decode(include_bytes!("../../fonts/Inter-Regular.otf").as_slice())
                .expect("the built-in font is sound")
        });
        INTER.clone()
    }
}
