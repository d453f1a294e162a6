//! One open device, and the copies of assets that live on it. Dropping it loses nothing that the app
//! owns, which is all that recovering from a loss, or switching backend, takes.

pub mod atlas;
mod geometries;
mod images;
mod packing;
mod readbacks;
mod targets;
pub mod texels;
mod windows;

pub use geometries::MeshForm;
pub use images::Usage;
pub use windows::blit;

use crate::shared::{AssetId, Shared, Watch, drop_count};
use crate::{Capabilities, Result};
use ashglow_backend::{
    Backend, GeometryId, Instance, InstancesId, PipelineDesc, PipelineId, Resource,
};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Gpu {
    pub backend: Box<dyn Backend>,
    pub capabilities: Capabilities,
    pub uploaded_bytes: usize,
    pipelines: FxHashMap<PipelineDesc, PipelineId>,
    geometries: FxHashMap<(AssetId, MeshForm), geometries::Entry>,
    /// Those that this frame's draws need as they are now.
    held_geometries: FxHashSet<GeometryId>,
    images: FxHashMap<(AssetId, texels::Recipe), images::Entry>,
    pages: packing::Pages,
    instance_lists: Vec<(Watch, InstancesId)>,
    targets: FxHashMap<AssetId, targets::Entry>,
    readbacks: FxHashMap<AssetId, readbacks::Entry>,
    windows: FxHashMap<AssetId, windows::Entry>,
    /// Replaced during this frame, whose earlier draws may still name them.
    retired: Vec<Resource>,
    drops_seen: u64,
}

impl Gpu {
    pub fn new(backend: Box<dyn Backend>) -> Self {
        Self {
            capabilities: *backend.capabilities(),
            backend,
            uploaded_bytes: 0,
            pipelines: FxHashMap::default(),
            geometries: FxHashMap::default(),
            held_geometries: FxHashSet::default(),
            images: FxHashMap::default(),
            pages: packing::Pages::default(),
            instance_lists: vec![],
            targets: FxHashMap::default(),
            readbacks: FxHashMap::default(),
            windows: FxHashMap::default(),
            retired: vec![],
            drops_seen: 0,
        }
    }

    pub fn pipeline(&mut self, desc: &PipelineDesc) -> Result<PipelineId> {
        if let Some(&id) = self.pipelines.get(desc) {
            return Ok(id);
        }
        let id = self.backend.create_pipeline(desc)?;
        self.pipelines.insert(desc.clone(), id);
        Ok(id)
    }

    /// A list that stays on the device until its handle is dropped.
    pub fn instance_list(&mut self, instances: &[Instance]) -> Result<Shared<InstancesId>> {
        let id = self.backend.create_instances(instances)?;
        let handle = Shared::new(id);
        self.uploaded_bytes += size_of_val(instances);
        self.instance_lists.push((handle.watch(), id));
        Ok(handle)
    }

    /// Frees the copies of assets whose last handle has gone. Call it only between frames.
    pub fn collect_garbage(&mut self) {
        self.held_geometries.clear();
        let drops = drop_count();
        if std::mem::replace(&mut self.drops_seen, drops) != drops {
            let geometries = self.geometries.extract_if(|_, entry| entry.mesh.is_dropped());
            self.retired.extend(geometries.flat_map(|(_, entry)| entry.into_resources()));
            let lists = self.instance_lists.extract_if(.., |(handle, _)| handle.is_dropped());
            self.retired.extend(lists.map(|(_, id)| Resource::Instances(id)));
            let targets = self.targets.extract_if(|_, entry| entry.owner.is_dropped());
            self.retired.extend(targets.map(|(_, entry)| Resource::Texture(entry.id)));
            let readbacks = self.readbacks.extract_if(|_, entry| entry.owner.is_dropped());
            self.retired.extend(readbacks.map(|(_, entry)| Resource::Readback(entry.id)));
            let windows = self.windows.extract_if(|_, entry| entry.surface.is_dropped());
            self.retired.extend(windows.map(|(_, entry)| Resource::Surface(entry.id)));
            for (_, entry) in self.images.extract_if(|_, entry| entry.image.is_dropped()) {
                self.retired.extend(self.pages.vacate(entry.home).map(Resource::Texture));
            }
        }
        self.retired.drain(..).for_each(|resource| self.backend.destroy(resource));
    }
}
