//! Finds what a scene's file refers to, where the loader allows.

use super::{Loader, Reach};
use crate::error::ensure;
use crate::files::{Listings, RelativePath};
use crate::{Error, Result};
use std::path::{Path, PathBuf};

/// What a file wants another for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// An image or a material library, which has to parse as one.
    Asset,
    /// Any bytes will do, so its name must vouch for it, or a model could carry off a private file.
    #[cfg_attr(not(feature = "gltf"), allow(dead_code))]
    Buffer,
}

const BUFFER_EXTENSIONS: [&str; 4] = ["bin", "glbin", "glbuf", "drc"];
/// How many of a path's last steps are looked for, which bounds the work that a long one can cause.
const LONGEST_TAIL: usize = 4;

impl Wanted {
    fn may_be(self, name: &str) -> bool {
        let extension = name.rsplit('.').next().unwrap_or_default();
        self == Self::Asset
            || BUFFER_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }
}

impl Loader {
    /// `folder` is that of the file which names it. Returns the real path, if there is such a file.
    pub(super) fn find(
        &self,
        name: &str,
        wanted: Wanted,
        folder: Option<&Path>,
        listings: &mut Listings,
    ) -> Result<PathBuf> {
        let found = self.search(name, wanted, folder, listings)?;
        let Ok(real) = found.canonicalize() else { return Ok(found) };
        let own = folder
            .filter(|_| self.reach > Reach::MediaPaths)
            .map(|it| it.join(if self.reach == Reach::Folder { "." } else { ".." }));
        let mut allowed =
            self.media_paths.iter().chain(&own).filter_map(|it| it.canonicalize().ok());
        let is_allowed =
            allowed.any(|it| real.starts_with(it)) && wanted.may_be(&real.to_string_lossy());
        ensure!(
            is_allowed || self.reach == Reach::Anywhere,
            "{name:?} is not read: it is a link to {real:?}. Add a media path that holds that, or widen the reach to anywhere"
        );
        Ok(real)
    }

    /// The file that a name stands for, if there is one, even where it is out of reach. It is not to be read.
    pub(super) fn locate(
        &self,
        name: &str,
        folder: Option<&Path>,
        listings: &mut Listings,
    ) -> Option<PathBuf> {
        let unlimited = self.clone().reach(Reach::Anywhere);
        unlimited.search(name, Wanted::Asset, folder, listings).ok()?.canonicalize().ok()
    }

    fn search(
        &self,
        name: &str,
        wanted: Wanted,
        folder: Option<&Path>,
        listings: &mut Listings,
    ) -> Result<PathBuf> {
        let name =
            name.strip_prefix("file://").filter(|path| path.starts_with('/')).unwrap_or(name);
        let path = RelativePath::new(name);
        ensure!(
            wanted.may_be(name) || self.reach == Reach::Anywhere,
            "{name:?} is not read: a buffer's name must end in one of {BUFFER_EXTENSIONS:?}. Rename it, or widen the reach to anywhere"
        );

        let is_remote = name.contains("://") || name.replace('\\', "/").starts_with("//");
        let needed = match path.climb() {
            Some(0) => Reach::Folder,
            Some(1) => Reach::Parent,
            _ => Reach::Anywhere,
        };
        let named = match folder {
            _ if is_remote || needed > self.reach => None,
            _ if path.climb().is_none() => Some(PathBuf::from(name)),
            Some(folder) => Some(path.under(folder, listings)?),
            None => None,
        };
        if let Some(found) = named.as_ref().filter(|path| path.exists()) {
            return Ok(found.clone());
        }

        // Tools often record a path on the artist's machine, so its tails are tried too. A buffer that
        // merely has the same name is no stand-in, unless the app said where to look.
        let beside = folder.filter(|_| wanted == Wanted::Asset && self.reach >= Reach::Folder);
        for place in beside.into_iter().chain(self.media_paths.iter().map(PathBuf::as_path)) {
            for tail in
                path.tails(if Some(place) == beside { LONGEST_TAIL } else { 4 * LONGEST_TAIL })
            {
                let found = tail.under(place, listings)?;
                if found.is_file() {
                    return Ok(found);
                }
            }
        }
        let allowed = match self.reach {
            _ if is_remote => "nothing is fetched from a network",
            _ if folder.is_none() => "a scene that is loaded from bytes has no folder",
            Reach::MediaPaths => "the reach is limited to the media paths",
            Reach::Folder => "a file may refer only to relative paths within its folder",
            _ => {
                "a file may refer only to relative paths that go no higher than its folder's parent"
            }
        };
        let advice = if is_remote || folder.is_none() { "" } else { ", or widen the reach" };
        named.ok_or_else(|| {
            Error::Invalid(format!(
                "{name:?} is not read: {allowed}. Add a media path that holds it{advice}"
            ))
        })
    }
}
