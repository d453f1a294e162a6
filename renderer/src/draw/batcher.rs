//! One drawing of a scene: cull, then sort, then batch. Every list here keeps its room from frame to
//! frame, so a warm frame allocates nothing.

use super::Output;
use super::emit::{Emitter, Setting};
use super::frustum::{Framing, Frustum, Projected};
use super::groups::Groups;
use super::labels::{self, Plane};
use super::looks::{Queue, SceneCache, SceneCaches};
use super::mode::{Mode, Purpose};
use super::solids::{Run, Solids};
use super::sorted::SortedQueue;
use crate::gpu::Gpu;
use crate::scene::{parts::Part, spheres::Found, world::World};
use crate::shared::Revision;
use crate::{DepthRange, DepthSort, Label, NodeId, Result, View};
use ashglow_backend::{Instance, TextureId, UniformBlock};
use glam::{Vec3, Vec4};
use tracing::trace_span;

/// What is drawn, from where, and how.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub view: &'a View<'a>,
    pub frustum: &'a Frustum,
    pub mode: Mode,
    /// A point relative to the eye is cut away if it is above 0 on any of them.
    pub planes: [Vec4; 4],
    /// The tops of the subtrees to draw, if not all.
    pub only: Option<&'a [NodeId]>,
}

impl Sight<'_> {
    /// Whether it matters how deep things are: for the planes, or to pack depths when far is infinite.
    fn needs_framing(&self) -> bool {
        match self.frustum.clip() {
            DepthRange::Fit => true,
            DepthRange::Planes { far, .. } => {
                far.is_infinite() && (self.mode != Mode::default() || !self.view.effects.is_empty())
            }
        }
    }
}

pub struct Emitted {
    /// Of the frame's draws.
    pub first_sorted: u32,
    /// A target for what is behind glass, if any draw samples one.
    pub backdrop: Option<TextureId>,
}

/// A part that will be drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    pub node: u32,
    /// As in `Part`.
    pub variant: u32,
    /// A number from `Groups`, or `LABELS`.
    pub group: u32,
}

const LABELS: u32 = u32::MAX;

impl Item {
    #[inline]
    pub fn new(part: &Part, group: u32) -> Self {
        Self { node: part.node, variant: part.variant, group }
    }

    #[inline]
    pub fn instance(self, world: &World, cache: &SceneCache, offsets: &[Vec3]) -> Instance {
        let placement = &world.placements[self.node as usize];
        let offset = offsets[placement.space as usize];
        let rows = std::array::from_fn(|i| (placement.rows[i] + Vec4::W * offset[i]).to_array());
        Instance { rows, paint: cache.variants[self.variant as usize].paint }
    }
}

#[derive(Default)]
pub struct Batcher {
    /// From the eye to each space's anchor. This subtraction, in `f64`, is what keeps far-off
    /// things steady.
    offsets: Vec<Vec3>,
    pub(super) in_view: Found,
    seen: Vec<Part>,
    pub(super) groups: Groups,
    light_blocks: Vec<[UniformBlock; 2]>,
    is_kept: bool,
    pub(super) solids: Solids,
    runs: Vec<Run>,
    sorted: SortedQueue,
    /// The translucent items, in the order of drawing.
    items: Vec<Item>,
}

impl Batcher {
    /// Culls and sorts.
    pub fn gather(
        &mut self,
        sight: Sight,
        world: &mut World,
        caches: &mut SceneCaches,
        gpu: &mut Gpu,
    ) -> Result<Framing> {
        let Sight { view, frustum, mode, .. } = sight;
        let cache = caches.refreshed(view.scene, mode, &world.parts, gpu.capabilities.max_joints);
        self.offsets.clear();
        self.offsets
            .extend(world.anchors.iter().map(|&anchor| (anchor - frustum.position).as_vec3()));
        trace_span!("cull")
            .in_scope(|| world.parts.spheres.search(frustum.sphere_test(), &mut self.in_view));

        if let Some(tops) = sight.only {
            let tops = tops.iter().filter_map(|&top| view.scene.tree.slot_of(top));
            let slots = tops.flat_map(|top| view.scene.tree.subtree(top));
            self.in_view.keep_only(slots.flat_map(|slot| world.parts.of_node(slot)));
        }
        let _span = trace_span!("sort").entered();
        // A shadow map is itself kept, and few parts are cut by a plane.
        self.is_kept = sight.only.is_none()
            && !matches!(mode.purpose, Purpose::Shadow | Purpose::Winding)
            && self.keep_if_still(view, world, cache, gpu)?;
        let framing = self.deal(sight, world, cache, gpu)?;
        self.items.clear();
        self.sorted.sort_into(&mut self.items, view, frustum, world, &self.offsets);
        Ok(framing)
    }

    /// Appends the draws of what was gathered.
    pub fn emit(
        &mut self,
        sight: Sight,
        projected: &Projected,
        world: &World,
        caches: &SceneCaches,
        setting: Setting,
        out: &mut Output,
    ) -> Result<Emitted> {
        let mut light_blocks = std::mem::take(&mut self.light_blocks);
        light_blocks.clear();
        light_blocks.resize(world.lights.sets.len(), Default::default());
        let cache = caches.get(sight.view.scene, sight.mode);
        let mut emitter = Emitter {
            out,
            sight,
            projected,
            world,
            cache,
            setting,
            backdrop: None,
            light: None,
            light_blocks: &mut light_blocks,
        };
        let camera = emitter.push_camera(Vec3::ZERO);
        if !setting.labels_only {
            self.emit_solids(&mut emitter, camera)?;
        }
        let first_sorted = emitter.out.frame.draws.len() as u32;
        self.emit_sorted(&mut emitter, camera)?;
        let backdrop = emitter.backdrop;
        self.light_blocks = light_blocks;
        Ok(Emitted { first_sorted, backdrop })
    }

    /// Whether any label that was gathered can be hidden by a mesh.
    pub fn has_label_behind_things(&self, world: &World) -> bool {
        let labels = self.items.iter().filter(|item| item.group == LABELS);
        let looks = labels.filter_map(|item| world.parts.looks[item.variant as usize / 2].as_ref());
        looks.filter_map(|look| look.content.label()).any(|label| label.depth_test)
    }

    /// No earlier than the last edit to a mesh or material of the solids that were emitted.
    pub fn latest_edit(&self, sight: Sight, caches: &SceneCaches) -> Option<Revision> {
        let cache = caches.get(sight.view.scene, sight.mode);
        self.runs.iter().map(|run| cache.batches[run.batch as usize].edited).max()
    }

    /// Deals the parts in view into the two queues, and finds the depths that they span.
    fn deal(
        &mut self,
        sight: Sight,
        world: &mut World,
        cache: &mut SceneCache,
        gpu: &mut Gpu,
    ) -> Result<Framing> {
        let (Sight { view, frustum, .. }, solids_are_kept) = (sight, self.is_kept);
        self.solids.clear();
        self.sorted.clear();
        self.groups.clear();
        let (mut framing, fit) = (Framing::EMPTY, sight.needs_framing());
        if solids_are_kept
            && !fit
            && cache.stillness.kept.as_ref().is_some_and(|kept| kept.is_everything)
        {
            return Ok(framing);
        }
        // Copied out first, in a loop with no branch, so that their cache misses overlap.
        self.seen.clear();
        self.seen
            .extend(self.in_view.indices().iter().map(|&index| world.parts.list[index as usize]));
        if sight.mode.purpose == Purpose::Winding {
            let distance = |part: &Part| {
                sight.planes[0].dot((part.center + self.offsets[part.space as usize]).extend(1.0))
            };
            self.seen
                .iter_mut()
                .filter(|part| distance(part).abs() > part.radius)
                .for_each(|part| part.layers = 0);
        }
        for (part, &index) in self.seen.iter().zip(self.in_view.indices()) {
            if part.layers & view.layers.0 == 0 {
                continue;
            }
            let variant = cache.prepared_variant(gpu, &world.parts, part)?;
            let mut item = |world: &mut World| {
                Item::new(part, self.groups.of(&view.scene.tree, world, index as usize, variant))
            };
            let center = || part.center + self.offsets[part.space as usize];
            match variant.queue {
                Queue::Opaque | Queue::Masked if solids_are_kept => {}
                Queue::Opaque | Queue::Masked => self.solids.push(item(world)),
                Queue::Sorted => self.sorted.push(
                    item(world),
                    world,
                    frustum.sort_depth(view.depth_sort, world, part, center()),
                ),
                Queue::Label => {
                    let item = Item::new(part, LABELS);
                    let Some((label, plane)) = self.label(item, frustum, world) else { continue };
                    let radius = plane.radius(label);
                    if label.world_scale.is_some() || frustum.sees_ahead(center(), radius) {
                        self.sorted.push(
                            item,
                            world,
                            frustum.sort_depth(DepthSort::Center, world, part, center()),
                        );
                        frustum.fit_sphere(&mut framing, center(), radius, label.faces_camera);
                    }
                    continue;
                }
                Queue::Unprepared | Queue::Empty => continue,
            }
            if fit {
                frustum.fit(&mut framing, world, part, center());
            }
        }
        Ok(framing)
    }

    fn emit_solids(&mut self, emitter: &mut Emitter, camera: UniformBlock) -> Result<()> {
        let Emitter { world, cache, .. } = *emitter;
        if let Some(kept) = cache.stillness.kept.as_ref().filter(|_| self.is_kept) {
            let shifted = emitter.push_camera(self.offsets[kept.space as usize]);
            let list = Some(**kept.list.read());
            kept.runs.iter().try_for_each(|run| emitter.emit(run, list, shifted))
        } else {
            self.runs.clear();
            self.solids.batch(
                world,
                cache,
                &self.groups,
                &self.offsets,
                &mut emitter.out.frame.instances,
                &mut self.runs,
            );
            self.runs.iter().try_for_each(|run| emitter.emit(run, None, camera))
        }
    }

    fn emit_sorted(&self, emitter: &mut Emitter, camera: UniformBlock) -> Result<()> {
        let Emitter { world, cache, sight: Sight { frustum, mode, .. }, .. } = *emitter;
        let Setting { layer, labels_only, .. } = emitter.setting;
        // Neighbours in the sorted order merge if they are of one group.
        for items in self.items.chunk_by(|a, b| a.group == b.group) {
            let (out, group) = (&mut *emitter.out, items[0].group);
            if group == LABELS {
                out.stats.objects += items.len();
                let mut labels = items.iter().filter_map(|&item| self.label(item, frustum, world));
                labels.try_for_each(|(label, plane)| {
                    labels::emit(label, plane, frustum, mode.written(), layer, camera, out)
                })?;
                continue;
            }
            if labels_only {
                continue;
            }
            let first = out.frame.instances.len() as u32;
            out.frame
                .instances
                .extend(items.iter().map(|item| item.instance(world, cache, &self.offsets)));
            emitter.emit(
                &self.groups.run(group, first..first + items.len() as u32),
                None,
                camera,
            )?;
        }
        Ok(())
    }

    fn label<'w>(
        &self,
        item: Item,
        frustum: &Frustum,
        world: &'w World,
    ) -> Option<(&'w Label, Plane)> {
        let (label, placement) = (
            world.parts.looks[item.variant as usize / 2].as_ref()?.content.label()?,
            &world.placements[item.node as usize],
        );
        let node = placement.apply(Vec3::ZERO) + self.offsets[placement.space as usize];
        Some((label, Plane::new(label, placement, node, frustum)))
    }
}
