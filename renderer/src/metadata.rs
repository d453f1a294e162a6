//! What a file says about its contents that does not affect the picture.

use serde_json::Value;
use std::sync::Arc;

/// A name and glTF's `extras`. Both are shared, since many nodes or primitives may carry the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata {
    pub name: Option<Arc<str>>,
    pub extras: Option<Arc<Value>>,
}

/// What a [`Scene`](crate::Scene)'s file says about itself. It is saved with the scene.
///
/// ```
/// use ashglow::{Loader, Scene, serde_json::json};
///
/// let mut scene = Scene::new();
/// scene.info_mut().asset_extras = Some(json!({ "license": "CC-BY-4.0" }));
/// let loaded = Loader::new().decode(&scene.encode()?.0)?;
/// assert_eq!(loaded.info(), scene.info());
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneInfo {
    /// The name of the glTF scene.
    pub name: Option<String>,
    /// The `extras` of the glTF scene.
    pub extras: Option<Value>,
    /// The copyright notice.
    pub copyright: Option<String>,
    /// The `extras` of glTF's `asset`, where Sketchfab and others keep the author and the licence.
    pub asset_extras: Option<Value>,
    /// The `extras` at the top of the glTF document.
    pub root_extras: Option<Value>,
}
