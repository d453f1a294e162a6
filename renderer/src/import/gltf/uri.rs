//! The buffers and images that a file refers to. Nothing is ever fetched from a network.

use crate::error::{ensure, in_file};
use crate::{Error, Result};
use std::fs;
use std::path::{Path, PathBuf};

pub fn read(uri: &str, folder: &Path) -> Result<Vec<u8>> {
    if let Ok(data) = data_url::DataUrl::process(uri) {
        return Ok(data
            .decode_to_vec()
            .map_err(|_| Error::Invalid("its data URI is not valid base64".into()))?
            .0);
    }
    // Not every exporter escapes, so a name with a literal % is tried as it stands too.
    let escaped = locate(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy(), folder)?;
    let literal = locate(uri, folder).ok().filter(|path| !escaped.exists() && path.exists());
    let path = literal.unwrap_or(escaped);
    in_file(&path, || {
        // A device or a pipe could be read for ever.
        ensure!(fs::metadata(&path)?.is_file(), "it is not a regular file");
        Ok(fs::read(&path)?)
    })
}

/// Follows a relative path as Windows would: with either slash, and in any letter case.
fn locate(relative: &str, folder: &Path) -> Result<PathBuf> {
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
