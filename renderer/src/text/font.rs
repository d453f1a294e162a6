use super::bitmap::{self, BitmapGlyphs};
use super::{engine::Engine, sfnt};
use crate::error::ensure;
use crate::shared::Shared;
use crate::{Error, Result, files};
use fontique::Blob;
use skrifa::raw::{FontRef, TableProvider, types::Tag};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub static BUILT_IN_FONT: &[u8] = include_bytes!("../../fonts/Inter-Regular.otf");

/// A shared handle to a font: TrueType or OpenType, a family that is installed, or a bitmap font.
/// The default is Inter, which is built in.
///
/// ```
/// use ashglow::{Font, TextLayout, TextStyle};
///
/// let style = TextStyle::new(16.0).font(&Font::system("monospace")?);
/// let [narrow, wide] = ["iii", "WWW"].map(|text| TextLayout::new(text, &style));
/// assert_eq!(narrow?.size(), wide?.size());
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Font(pub(crate) Shared<Source>);

pub(crate) enum Source {
    /// The bytes of one face. For a bitmap font they hold only its metrics.
    Face(Blob<u8>, Option<Arc<BitmapGlyphs>>),
    /// The name of an installed family.
    Family(String),
}

impl Font {
    /// Reads a TrueType or OpenType file, or an AngelCode BMFont in text, XML or binary form with its
    /// pages. Of a collection, it takes the first font.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from_collection(path, 0)
    }

    /// Reads the font at `index` in a `.ttc` or `.otc` collection.
    pub fn load_from_collection(path: impl AsRef<Path>, index: u32) -> Result<Self> {
        files::load(path.as_ref(), |bytes, folder| {
            ensure!(!bytes.is_empty(), "the file is empty");
            match bitmap::load_bmfont(&bytes, folder) {
                Some(font) => font,
                None => Self::decode(bytes, index),
            }
        })
    }

    /// Takes the contents of a TrueType or OpenType file. `index` is 0 unless it is a collection.
    pub fn decode(mut bytes: Vec<u8>, index: u32) -> Result<Self> {
        ensure!(
            !bytes.starts_with(b"wOF"),
            "it is a WOFF font: convert it to TrueType or OpenType"
        );
        let font = check(&bytes, index)?;
        // parley picks within a collection by weight and slant alone, so it is given the one face.
        if bytes.starts_with(b"ttcf") {
            let records = font.table_directory.table_records().iter();
            let tables = records.filter_map(|record| {
                Some((record.tag().to_be_bytes(), font.table_data(record.tag())?.as_bytes()))
            });
            bytes = sfnt::assemble(font.table_directory.sfnt_version(), tables.collect());
        }
        Ok(Self::of_face(bytes, None))
    }

    pub(super) fn of_face(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        bitmap: Option<BitmapGlyphs>,
    ) -> Self {
        Self(Shared::new(Source::Face(Blob::new(Arc::new(bytes)), bitmap.map(Arc::new))))
    }

    /// An installed family, by its name or as `serif`, `sans-serif`, `monospace` or `system-ui`.
    pub fn system(family: &str) -> Result<Self> {
        let name = Engine::lock().installed_family(family);
        let name = name.ok_or_else(|| {
            Error::Invalid(format!("no font family named {family:?} is installed"))
        })?;
        Ok(Self(Shared::new(Source::Family(name))))
    }

    /// For a bitmap font, the size at which it is drawn pixel for pixel.
    pub fn native_size(&self) -> Option<f32> {
        self.bitmap().map(|glyphs| glyphs.size)
    }

    /// The files that its own file refers to: the pages of a BMFont.
    pub fn files(&self) -> Vec<PathBuf> {
        self.bitmap().map_or(vec![], |glyphs| glyphs.page_files.clone())
    }

    pub(super) fn bitmap(&self) -> Option<Arc<BitmapGlyphs>> {
        match &**self.0.read() {
            Source::Face(_, bitmap) => bitmap.clone(),
            Source::Family(_) => None,
        }
    }
}

impl Default for Font {
    fn default() -> Self {
        static INTER: LazyLock<Font> = LazyLock::new(|| Font::of_face(BUILT_IN_FONT, None));
        INTER.clone()
    }
}

/// Fails unless the bytes hold a whole font at `index`.
fn check(bytes: &[u8], index: u32) -> Result<FontRef<'_>> {
    let font =
        FontRef::from_index(bytes, index).map_err(|_| match FontRef::from_index(bytes, 0) {
            Ok(_) => Error::Invalid(format!("it has no font {index}")),
            Err(_) => Error::Invalid("it is not a TrueType, OpenType or BMFont file".into()),
        })?;
    for record in font.table_directory.table_records() {
        let end = u64::from(record.offset()) + u64::from(record.length());
        ensure!(
            end <= bytes.len() as u64,
            "it is cut short: its {:?} table ends at byte {end}",
            record.tag().to_string()
        );
    }
    let has_size = font.head().is_ok_and(|head| head.units_per_em() > 0);
    let has_glyphs = font.maxp().is_ok_and(|maxp| maxp.num_glyphs() > 0);
    let has_rest = [b"cmap", b"hhea", b"hmtx", b"name"]
        .iter()
        .all(|tag| font.table_data(Tag::new(tag)).is_some());
    ensure!(
        has_size && has_glyphs && has_rest,
        "it is damaged: a table that every font needs is missing or empty"
    );
    Ok(font)
}
