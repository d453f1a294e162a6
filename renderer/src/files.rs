//! Reading files that other files name, as people really save them.

use crate::error::{ensure, in_file};
use crate::picture::{self, ImageUse};
use crate::{Error, Limits, Result};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io::Read};

/// UTF-8, unless a byte-order mark says otherwise.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Parses XML. A document type is allowed, and nothing that it names is fetched.
pub fn xml(text: &str) -> Result<roxmltree::Document<'_>> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| Error::Invalid(format!("its XML is damaged: {error}")))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    read_to_end(fs::File::open(path)?)
}

pub fn read_to_end(file: fs::File) -> Result<Vec<u8>> {
    let limits = Limits::current();
    let length = file.metadata()?.len();
    limits.admit_file(length)?;
    let mut bytes = vec![];
    bytes.try_reserve_exact(length as usize).map_err(std::io::Error::from)?;
    // A pipe gives no length.
    file.take(limits.file_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
    limits.admit_file(bytes.len() as u64).map(|()| bytes)
}

/// Reads a file and makes something of it, blaming the file for any error.
pub fn load<T>(path: &Path, parse: impl FnOnce(Vec<u8>, &Path) -> Result<T>) -> Result<T> {
    in_file(path, || parse(read(path)?, path.parent().unwrap_or(Path::new(""))))
}

/// Reads a file that another named, which must not be a device or a pipe: those may never end.
pub fn read_named(path: &Path) -> Result<Vec<u8>> {
    in_file(path, || {
        ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
        read(path)
    })
}

/// A path that a file names, taken as Windows would: with either slash, and in any letter case.
pub struct RelativePath<'a> {
    /// Any `..` comes first.
    steps: Vec<&'a str>,
    is_absolute: bool,
}

impl<'a> RelativePath<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut steps: Vec<&str> = vec![];
        for step in text.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
            if step != ".." || steps.pop_if(|last| *last != "..").is_none() {
                steps.push(step);
            }
        }
        Self {
            is_absolute: text.starts_with(['/', '\\']) || steps.iter().any(|step| is_drive(step)),
            steps,
        }
    }

    /// How many folders it goes up, or `None` if it is not relative after all.
    pub fn climb(&self) -> Option<usize> {
        (!self.is_absolute).then(|| self.steps.iter().take_while(|step| **step == "..").count())
    }

    /// Its endings of up to `most` steps that lead only downwards, longest first.
    pub fn tails(&self, most: usize) -> impl Iterator<Item = Self> {
        let plain =
            self.steps.iter().rev().take_while(|step| **step != ".." && !is_drive(step)).count();
        (1..=plain.min(most)).rev().map(|len| Self {
            steps: self.steps[self.steps.len() - len..].into(),
            is_absolute: false,
        })
    }

    pub fn under(&self, folder: &Path, listings: &mut Listings) -> Result<PathBuf> {
        ensure!(self.steps.len() <= 256, "a path has over 256 steps");
        self.steps.iter().try_fold(folder.to_path_buf(), |path, step| listings.entry(&path, step))
    }
}

/// On Windows, a step such as `C:name` would start the path afresh. Elsewhere a name may have a colon.
fn is_drive(step: &str) -> bool {
    if cfg!(windows) { step.contains(':') } else { step.ends_with(':') }
}

/// The names in each folder that has been listed, by their lower case.
#[derive(Default)]
pub struct Listings(FxHashMap<PathBuf, FxHashMap<String, Vec<OsString>>>);

impl Listings {
    fn entry(&mut self, folder: &Path, name: &str) -> Result<PathBuf> {
        let exact = folder.join(name);
        if exact.exists() {
            return Ok(exact);
        }
        let listing = self.0.entry(folder.into()).or_insert_with(|| {
            let mut listing = FxHashMap::<_, Vec<_>>::default();
            for entry in fs::read_dir(folder.join(".")).into_iter().flatten().flatten() {
                let name = entry.file_name();
                listing.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
            }
            listing
        });
        let Some(alike) = listing.get_mut(&name.to_lowercase()) else { return Ok(exact) };
        alike.sort();
        ensure!(
            alike.len() < 2,
            "{name:?} could be any of {alike:?}, which differ only in letter case"
        );
        Ok(folder.join(&alike[0]))
    }
}

/// Finds a picture that a font or a sprite sheet names. Tools often record the path on the artist's
/// machine, so its last part is tried too.
pub fn locate_picture(named: &str, folder: &Path) -> Result<PathBuf> {
    let (path, listings) = (RelativePath::new(named), &mut Listings::default());
    let near =
        path.climb().filter(|&climb| climb <= 1).and_then(|_| path.under(folder, listings).ok());
    let beside = path
        .tails(1)
        .next()
        .ok_or_else(|| Error::Invalid(format!("{named:?} is not the name of a picture")));
    near.filter(|path| path.exists()).map_or_else(|| beside?.under(folder, listings), Ok)
}

/// Reads a picture that another file named.
pub fn read_picture(path: &Path, usage: ImageUse) -> Result<image::RgbaImage> {
    let bytes = read_named(path)?;
    in_file(path, || picture::decode(&bytes, path, usage))
}
