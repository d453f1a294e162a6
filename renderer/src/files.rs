//! Reading files that other files name, as people really save them.

use crate::error::{ensure, in_file};
use crate::{Error, Result};
use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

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

/// Reads a file and makes something of it, blaming the file for any error.
pub fn load<T>(path: &Path, parse: impl FnOnce(Vec<u8>, &Path) -> Result<T>) -> Result<T> {
    in_file(path, || parse(fs::read(path)?, path.parent().unwrap_or(Path::new(""))))
}

/// Reads a file that another named, which must not be a device or a pipe: those may never end.
pub fn read_named(path: &Path) -> Result<Vec<u8>> {
    in_file(path, || {
        ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
        Ok(fs::read(path)?)
    })
}

/// Follows a relative path as Windows would: with either slash, and in any letter case.
pub fn locate(relative: &str, folder: &Path) -> Result<PathBuf> {
    let mut steps: Vec<&str> = vec![];
    for step in relative.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
        if step != ".." || steps.pop_if(|last| *last != "..").is_none() {
            steps.push(step);
        }
    }
    let stays_near = !relative.starts_with(['/', '\\'])
        && !relative.contains(':')
        && !steps.starts_with(&["..", ".."]);
    ensure!(
        stays_near,
        "{relative:?} is not read: a file may refer only to relative paths that go no higher than its folder's parent"
    );
    steps.into_iter().try_fold(folder.to_path_buf(), |path, step| entry(&path, step))
}

fn entry(folder: &Path, name: &str) -> Result<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Ok(exact);
    }
    let listing = fs::read_dir(folder.join("."))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name());
    let mut alike: Vec<_> = listing
        .filter(|other| other.to_string_lossy().to_lowercase() == name.to_lowercase())
        .collect();
    alike.sort();
    ensure!(
        alike.len() < 2,
        "{name:?} could be any of {alike:?}, which differ only in letter case"
    );
    Ok(alike.pop().map_or(exact, |found| folder.join(found)))
}

/// Finds a picture that a font or a sprite sheet names. Tools often record the path on the artist's
/// machine, so its last part is tried too.
pub fn locate_picture(named: &str, folder: &Path) -> Result<PathBuf> {
    let beside = locate(named.rsplit(['/', '\\']).next().unwrap_or(named), folder);
    locate(named, folder).ok().filter(|path| path.exists()).map_or(beside, Ok)
}

/// Decodes a picture. `path` matters only for TGA, which has no signature to know it by.
pub fn decode_picture(bytes: &[u8], path: &Path) -> Result<image::RgbaImage> {
    let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
    let format = format.map_or_else(
        || image::ImageFormat::from_path(path).or_else(|_| image::guess_format(bytes)),
        Ok,
    )?;
    Ok(image::load_from_memory_with_format(bytes, format)?.into_rgba8())
}

/// Reads a picture that another file named.
pub fn read_picture(path: &Path) -> Result<image::RgbaImage> {
    let bytes = read_named(path)?;
    in_file(path, || decode_picture(&bytes, path))
}
