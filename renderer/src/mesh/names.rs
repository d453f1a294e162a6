//! A mesh's name and `extras`. A glTF mesh of several primitives becomes a [`Mesh`] for each, and they all
//! have its name and `extras`.

use super::Mesh;
use crate::metadata::Metadata;
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct MeshMetadata {
    pub mesh: Metadata,
    pub primitive_extras: Option<Arc<Value>>,
}

impl Mesh {
    /// Its name, if it has one.
    pub fn name(&self) -> Option<Arc<str>> {
        self.0.read().metadata.mesh.name.clone()
    }

    /// Names it.
    pub fn set_name(&self, name: &str) {
        self.0.edit(|state, _| state.metadata.mesh.name = Some(name.into()));
    }

    /// The app's own data, which is saved as the `extras` of its glTF mesh.
    pub fn extras(&self) -> Option<Arc<Value>> {
        self.0.read().metadata.mesh.extras.clone()
    }

    /// Replaces its [`extras`](Self::extras) or, with `None`, removes them.
    pub fn set_extras(&self, extras: impl Into<Option<Value>>) {
        self.0.edit(|state, _| state.metadata.mesh.extras = extras.into().map(Arc::new));
    }

    /// The app's own data, which is saved as the `extras` of its glTF primitive.
    pub fn primitive_extras(&self) -> Option<Arc<Value>> {
        self.0.read().metadata.primitive_extras.clone()
    }

    /// Replaces its [`primitive_extras`](Self::primitive_extras) or, with `None`, removes them.
    pub fn set_primitive_extras(&self, extras: impl Into<Option<Value>>) {
        self.0.edit(|state, _| state.metadata.primitive_extras = extras.into().map(Arc::new));
    }
}
