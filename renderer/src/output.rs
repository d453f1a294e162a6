//! Writing files without losing what they held.

use crate::Result;
use crate::error::in_file;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

/// Writes a file as `Scene::save` does: to a temporary one that then takes the name, so an
/// older file stays whole if the write fails. A link is followed, and a pipe or a device is simply written to.
pub fn write_file(path: impl AsRef<Path>, contents: &[u8]) -> Result<()> {
    let path = path.as_ref();
    in_file(path, || match (fs::metadata(path), fs::canonicalize(path)) {
        (Ok(older), Ok(real)) if older.is_file() => {
            // Renaming would replace even a file that the user may not write to.
            File::options().append(true).open(&real)?;
            replace(&real, contents, Some(older.permissions()))
        }
        (Ok(_), _) => Ok(fs::write(path, contents)?),
        (Err(_), _) => replace(&std::path::absolute(path)?, contents, None),
    })
}

/// `older` has the permissions of the file that is there now, if one is.
fn replace(path: &Path, contents: &[u8], older: Option<fs::Permissions>) -> Result<()> {
    // Made as any other file is, since a temporary one would be private to its owner.
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = &older {
        draft.as_file().set_permissions(permissions.clone())?;
    }
    draft.as_file_mut().write_all(contents)?;
    // After a power cut, the new name must not be all that reached the disk.
    if older.is_some() {
        draft.as_file().sync_all()?;
    }
    Ok(draft.persist(path).map(drop).map_err(|error| error.error)?)
}
