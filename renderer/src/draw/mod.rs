//! From a view to draws: cull, then sort, then batch. Every list here keeps its room from frame to
//! frame, so a warm frame allocates nothing.

mod backdrops;
mod emit;
mod frustum;
mod groups;
mod labels;
mod lighting;
mod looks;
pub mod passes;
mod plan;
mod solids;
mod sorted;
mod still;

pub use {backdrops::Backdrops, looks::SceneCaches};

use crate::gpu::{Gpu, atlas::Atlas};
use crate::scene::{parts::Part, spheres::Found, world::World};
use crate::text::Rasterizer;
use crate::{Clip, DepthSort, Error, Eye, Label, Result, Stats, View};
use ashglow_backend::{Frame, Instance, PixelRect, UniformBlock};
use emit::Emitter;
use frustum::{Framing, Frustum};
use glam::{Vec3, Vec4};
use groups::Groups;
use labels::Plane;
use looks::{Queue, SceneCache};
use solids::{Run, Solids};
use sorted::SortedQueue;
use tracing::trace_span;

pub use frustum::Crop;

/// A part that will be drawn.
#[derive(Clone, Copy, Default)]
struct Item {
    node: u32,
    /// As in `Part`.
    variant: u32,
    /// A number from `Groups`, or `LABELS`.
    group: u32,
}

const LABELS: u32 = u32::MAX;

impl Item {
    #[inline]
    fn new(part: &Part, group: u32) -> Self {
        Self { node: part.node, variant: part.variant, group }
    }

    #[inline]
    fn instance(self, world: &World, cache: &SceneCache, offsets: &[Vec3]) -> Instance {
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
    in_view: Found,
    seen: Vec<Part>,
    groups: Groups,
    light_blocks: Vec<UniformBlock>,
    solids: Solids,
    runs: Vec<Run>,
    sorted: SortedQueue,
    /// The translucent items, in the order of drawing.
    items: Vec<Item>,
}

/// Where a view's draws go.
pub struct Output<'a> {
    pub gpu: &'a mut Gpu,
    pub atlas: &'a mut Atlas,
    pub rasterizer: &'a mut Rasterizer,
    pub frame: &'a mut Frame,
    pub stats: &'a mut Stats,
    /// The pixels of the target that the view covers.
    pub rect: PixelRect,
}

impl Batcher {
    /// Appends the view's draws to the frame.
    pub fn draw(
        &mut self,
        view: &View,
        crop: Crop,
        caches: &mut SceneCaches,
        backdrops: &mut Backdrops,
        mut out: Output,
    ) -> Result<()> {
        let camera = match view.eye {
            Eye::Camera(camera) => camera,
            Eye::Node(id) => view
                .scene
                .node(id)?
                .camera()
                .ok_or_else(|| Error::Invalid("the view's node is not a camera".into()))?,
        };
        camera.lens.validate()?;
        let frustum = Frustum::new(&camera, crop);
        let mut world = trace_span!("transform").in_scope(|| view.scene.world());
        let max_joints = out.gpu.capabilities.max_joints;
        world.bake_skins(max_joints);
        world.lights.collect_garbage();
        let cache = caches.refreshed(view.scene, &world.parts, max_joints);

        self.offsets.clear();
        self.offsets
            .extend(world.anchors.iter().map(|&anchor| (anchor - camera.position).as_vec3()));
        trace_span!("cull")
            .in_scope(|| world.parts.spheres.search(frustum.sphere_test(), &mut self.in_view));
        let sorting = trace_span!("sort").entered();
        let is_kept = self.keep_if_still(view, &mut world, cache, out.gpu)?;
        let framing = self.gather(view, &frustum, &mut world, cache, is_kept, out.gpu)?;
        self.items.clear();
        self.sorted.sort_into(&mut self.items, view, &frustum, &world, &self.offsets);
        drop(sorting);

        let _span = trace_span!("batch").entered();
        let (projected, objects_before) = (frustum.project(framing, crop), out.stats.objects);
        if view.shows_sky {
            lighting::sky(view, &projected, out.gpu, out.frame)?;
        }
        let mut light_blocks = std::mem::take(&mut self.light_blocks);
        light_blocks.clear();
        light_blocks.resize(world.lights.sets.len(), UniformBlock::default());
        let (frustum, projected, world) = (&frustum, &projected, &*world);
        let mut emitter = Emitter {
            out: &mut out,
            view,
            frustum,
            projected,
            world,
            cache,
            backdrops,
            light: None,
            light_blocks: &mut light_blocks,
        };
        self.emit(&mut emitter, is_kept)?;
        self.light_blocks = light_blocks;
        out.stats.culled += world.parts.len() - (out.stats.objects - objects_before);
        Ok(())
    }

    /// Deals the parts in view into the two queues, and finds the depths that they span.
    fn gather(
        &mut self,
        view: &View,
        frustum: &Frustum,
        world: &mut World,
        cache: &mut SceneCache,
        solids_are_kept: bool,
        gpu: &mut Gpu,
    ) -> Result<Framing> {
        self.solids.clear();
        self.sorted.clear();
        self.groups.clear();
        let (mut framing, fit) = (Framing::EMPTY, frustum.clip() == Clip::Fit);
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

    fn emit(&mut self, emitter: &mut Emitter, is_kept: bool) -> Result<()> {
        let Emitter { world, cache, frustum, projected, .. } = *emitter;
        let alignment = emitter.out.gpu.capabilities.uniform_alignment;
        let camera = emitter.out.frame.push_uniforms(&projected.uniforms(Vec3::ZERO), alignment);
        if let Some(kept) = cache.stillness.kept.as_ref().filter(|_| is_kept) {
            let shifted = emitter
                .out
                .frame
                .push_uniforms(&projected.uniforms(self.offsets[kept.space as usize]), alignment);
            let list = Some(**kept.list.read());
            kept.runs.iter().try_for_each(|run| emitter.emit(run, list, shifted))?;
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
            self.runs.iter().try_for_each(|run| emitter.emit(run, None, camera))?;
        }

        // Neighbours in the sorted order merge if they are of one group.
        for items in self.items.chunk_by(|a, b| a.group == b.group) {
            let (out, group) = (&mut *emitter.out, items[0].group);
            if group == LABELS {
                out.stats.objects += items.len();
                let mut labels = items.iter().filter_map(|&item| self.label(item, frustum, world));
                labels.try_for_each(|(label, plane)| {
                    labels::emit(label, plane, frustum, camera, out)
                })?;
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
