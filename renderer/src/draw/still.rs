//! A still scene that is nearly all in view, as a model in a viewer is, has the same solid instances in
//! every frame and every view. They are kept on the device, and the few that are out of view are left for
//! it to clip.

use super::batcher::{Batcher, Item};
use super::looks::{Queue, SceneCache};
use super::solids::Run;
use crate::gpu::Gpu;
use crate::scene::world::World;
use crate::shared::Shared;
use crate::{Result, View};
use ashglow_backend::InstancesId;
use glam::Vec3;

/// Fewer parts than this are batched in microseconds.
const FEW_PARTS: usize = 512;
/// A list costs a few views' work to make, so the scene must first look as if it will stay still.
const STILL_VIEWS: u32 = 8;

#[derive(Default)]
pub struct Stillness {
    changes: (u64, u64),
    views: u32,
    pub kept: Option<Kept>,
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

impl Batcher {
    /// Notes a view that has been culled. Says whether it can draw the kept solids.
    pub(super) fn keep_if_still(
        &mut self,
        view: &View,
        world: &mut World,
        cache: &mut SceneCache,
        gpu: &mut Gpu,
    ) -> Result<bool> {
        let (changes, in_view) =
            ((world.parts.spheres.changes, world.lights.epoch), self.in_view.indices().len());
        if cache.stillness.changes != changes {
            cache.stillness = Stillness { changes, ..Default::default() };
        }
        if in_view < FEW_PARTS || in_view * 8 < world.parts.len() * 7 {
            return Ok(false);
        }
        cache.stillness.views = cache.stillness.views.saturating_add(1);
        if cache.stillness.views == STILL_VIEWS {
            cache.stillness.kept = self.keep(view, world, cache, gpu)?;
        }
        Ok(cache.stillness.kept.as_ref().is_some_and(|kept| kept.layers & !view.layers.0 == 0))
    }

    fn keep(
        &mut self,
        view: &View,
        world: &mut World,
        cache: &mut SceneCache,
        gpu: &mut Gpu,
    ) -> Result<Option<Kept>> {
        let (mut space, mut layers, mut is_everything) = (None, 0, true);
        self.solids.clear();
        self.groups.clear();
        for index in 0..world.parts.list.len() {
            let part = world.parts.list[index];
            if world.parts.spheres.get(index).is_nan() || part.layers == 0 {
                continue;
            }
            let variant = cache.prepared_variant(gpu, &world.parts, &part)?;
            if !matches!(variant.queue, Queue::Opaque | Queue::Masked) {
                is_everything = false;
            } else if *space.get_or_insert(part.space) == part.space {
                self.solids.push(Item::new(
                    &part,
                    self.groups.of(&view.scene.tree, world, index, variant),
                ));
                layers |= part.layers;
            } else {
                return Ok(None);
            }
        }
        let Some(space) = space else { return Ok(None) };
        let (mut instances, mut runs, unmoved) =
            (vec![], vec![], vec![Vec3::ZERO; world.anchors.len()]);
        self.solids.batch(world, cache, &self.groups, &unmoved, &mut instances, &mut runs);
        Ok(Some(Kept { list: gpu.instance_list(&instances)?, space, runs, layers, is_everything }))
    }
}
