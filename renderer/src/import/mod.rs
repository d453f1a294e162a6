//! Reading scenes from files.

#[cfg(feature = "gltf")]
mod gltf;

use crate::{Result, Scene, files};
use std::path::Path;

impl Scene {
    /// Reads a glTF 2.0 file, `.gltf` or `.glb`, with the files that it refers to.
    ///
    /// What is missing or not supported, but need not stop the scene from being shown, is listed
    /// in [`warnings`](Self::warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::load(path.as_ref(), |bytes, folder| parse(&bytes, folder))
    }
}

#[cfg(feature = "gltf")]
use gltf::parse;

#[cfg(not(feature = "gltf"))]
fn parse(_: &[u8], _: &Path) -> Result<Scene> {
    Err(crate::Error::Unsupported("Ashglow was built without the `gltf` feature".into()))
}
