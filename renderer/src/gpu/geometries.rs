//! Device copies of meshes.

use super::Gpu;
use crate::mesh::{MeshData, MeshState};
use crate::shared::{Change, Revised, Revision, Watch};
use crate::{Error, Mesh, Result};
use ashglow_backend::{GeometryId, Resource, shaders::Ribbon};
use std::borrow::Cow;

/// What a material needs done to a mesh. Each form is a copy of its own.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MeshForm {
    pub faceted: bool,
    /// Tangents are made: for the second set of texture coordinates, or else the first.
    pub tangents: Option<bool>,
    pub backs_then_fronts: bool,
    pub wireframe: bool,
    pub ribbon: Option<Ribbon>,
}

impl MeshForm {
    fn apply(self, data: &MeshData) -> Cow<'_, MeshData> {
        let data = if self.faceted { Cow::Owned(data.faceted()) } else { Cow::Borrowed(data) };
        let data = self.tangents.map(|set| data.with_tangents(set)).map_or(data, Cow::Owned);
        let data = if self.wireframe { Cow::Owned(data.wireframe()) } else { data };
        let data =
            self.ribbon.map(|it| data.ribbons(it == Ribbon::Dashed)).map_or(data, Cow::Owned);
        if self.backs_then_fronts { Cow::Owned(data.backs_then_fronts()) } else { data }
    }
}

pub struct Entry {
    pub mesh: Watch,
    current: Upload,
    /// A mesh that is posed anew between two views of a frame needs a copy for each.
    spares: Vec<Upload>,
}

#[derive(Clone, Copy)]
struct Upload {
    id: GeometryId,
    revision: Revision,
}

impl Entry {
    pub fn into_resources(self) -> impl Iterator<Item = Resource> {
        self.spares.into_iter().chain([self.current]).map(|upload| Resource::Geometry(upload.id))
    }
}

impl Gpu {
    /// Keeps a copy as it is for the rest of the frame, whose draws of it all run at the end.
    pub fn hold_geometry(&mut self, id: GeometryId) {
        self.held_geometries.insert(id);
    }

    /// The up-to-date copy of a mesh that has vertices. `state` is the caller's lock on it.
    pub fn geometry(
        &mut self,
        mesh: &Mesh,
        state: &Revised<MeshState>,
        form: MeshForm,
    ) -> Result<GeometryId> {
        let key = (mesh.0.id(), form);
        if let Some(entry) = self.geometries.get_mut(&key) {
            let is_held = |upload: &Upload| self.held_geometries.contains(&upload.id);
            if state.changes.since(entry.current.revision) != Change::Nothing
                && is_held(&entry.current)
                && let Some(spare) = entry.spares.iter_mut().find(|spare| !is_held(spare))
            {
                std::mem::swap(spare, &mut entry.current);
            }
            let upload = &mut entry.current;
            match state.changes.since(upload.revision) {
                Change::Nothing => return Ok(upload.id),
                // New tangents may split vertices in other places.
                Change::Part(changed) if form.tangents.is_none() && !is_held(upload) => {
                    let data = form.apply(&state.data);
                    let changed = if form == MeshForm::default() {
                        changed
                    } else {
                        0..data.positions.len() as u32
                    };
                    let geometry = data.as_geometry();
                    self.backend.update_geometry(upload.id, &geometry, changed.clone())?;
                    self.uploaded_bytes +=
                        geometry.spans(changed).map(|(_, bytes)| bytes.len()).sum::<usize>();
                    upload.revision = state.revision;
                    return Ok(upload.id);
                }
                Change::Part(_) | Change::Everything => {}
            }
        }

        let data = form.apply(&state.data);
        let (count, limit) = (data.positions.len(), self.capabilities.max_vertices);
        if count > limit as usize {
            return Err(Error::TooLarge(format!(
                "a mesh has {count} vertices, and this device takes {limit}"
            )));
        }
        let geometry = data.as_geometry();
        let id = self.backend.create_geometry(&geometry)?;
        self.uploaded_bytes += geometry.stream_offsets().1 + size_of_val(geometry.indices);
        let upload = Upload { id, revision: state.revision };
        match self.geometries.get_mut(&key) {
            Some(entry) => {
                let replaced = std::mem::replace(&mut entry.current, upload);
                if self.held_geometries.contains(&replaced.id) {
                    entry.spares.push(replaced);
                } else {
                    self.retired.push(Resource::Geometry(replaced.id));
                }
            }
            None => {
                let entry = Entry { mesh: mesh.0.watch(), current: upload, spares: vec![] };
                self.geometries.insert(key, entry);
            }
        }
        Ok(id)
    }
}
