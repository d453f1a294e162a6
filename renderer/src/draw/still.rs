//! A still scene that is nearly all in view, as a model in a viewer is, has the same solid instances in
//! every frame and every view. They are kept on the device, and the few that are out of view are left for
//! it to clip.

use super::Item;
use super::looks::{Queue, SceneCache};
use super::solids::{Run, Solids};
use crate::gpu::Gpu;
use crate::scene::world::World;
use crate::shared::Shared;
use crate::{Layers, Result};
use ashglow_backend::InstancesId;
use glam::Vec3;

/// Fewer parts than this are batched in microseconds.
const FEW_PARTS: usize = 512;
/// A list costs a few views' work to make, so the scene must first look as if it will stay still.
const STILL_VIEWS: u32 = 8;

#[derive(Default)]
pub struct Stillness {
    changes: u64,
    views: u32,
    kept: Option<Kept>,
}

pub struct Kept {
    /// Relative to the anchor of `space`.
    pub list: Shared<InstancesId>,
    pub space: u32,
    pub runs: Vec<Run>,
    /// The layers that a view must all show.
    layers: u32,
    /// Whether the scene has nothing else to draw.
    pub is_everything: bool,
}

impl Kept {
    fn new(
        world: &World,
        cache: &mut SceneCache,
        gpu: &mut Gpu,
        solids: &mut Solids,
    ) -> Result<Option<Self>> {
        let (parts, mut space, mut layers, mut is_everything) = (&world.parts, None, 0, true);
        solids.clear();
        for (index, part) in parts.list.iter().enumerate() {
            if parts.spheres.get(index).is_nan() || part.layers == 0 {
                continue;
            }
            let variant = cache.prepared_variant(gpu, parts, part)?;
            if !matches!(variant.queue, Queue::Opaque | Queue::Masked) {
                is_everything = false;
            } else if *space.get_or_insert(part.space) == part.space {
                solids.push(Item { node: part.node, variant: part.variant }, variant.batch);
                layers |= part.layers;
            } else {
                return Ok(None);
            }
        }
        let Some(space) = space else { return Ok(None) };
        let (mut instances, mut runs) = (vec![], vec![]);
        solids.batch(
            world,
            cache,
            &vec![Vec3::ZERO; world.anchors.len()],
            &mut instances,
            &mut runs,
        );
        Ok(Some(Self { list: gpu.instance_list(&instances)?, space, runs, layers, is_everything }))
    }
}

impl SceneCache {
    /// Notes a view that sees `in_view` parts. Says whether it can draw the kept solids.
    pub fn keep_if_still(
        &mut self,
        world: &World,
        layers: Layers,
        in_view: usize,
        gpu: &mut Gpu,
        solids: &mut Solids,
    ) -> Result<bool> {
        let changes = world.parts.spheres.changes;
        if self.stillness.changes != changes {
            self.stillness = Stillness { changes, ..Default::default() };
        }
        if in_view < FEW_PARTS || in_view * 8 < world.parts.len() * 7 {
            return Ok(false);
        }
        self.stillness.views = self.stillness.views.saturating_add(1);
        if self.stillness.views == STILL_VIEWS {
            self.stillness.kept = Kept::new(world, self, gpu, solids)?;
        }
        Ok(self.kept().is_some_and(|kept| kept.layers & !layers.0 == 0))
    }

    pub fn kept(&self) -> Option<&Kept> {
        self.stillness.kept.as_ref()
    }
}
