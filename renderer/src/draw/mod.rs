//! From a view to draws: cull, then sort, then batch. Every list here keeps its room from frame to
//! frame, so a warm frame allocates nothing.

mod frustum;
mod labels;
mod lighting;
mod looks;
pub mod passes;
mod solids;
mod sorted;
mod still;

pub use looks::SceneCaches;

use crate::gpu::{Gpu, atlas::Atlas};
use crate::scene::{parts::Part, spheres::Found, world::World};
use crate::text::Rasterizer;
use crate::{Clip, DepthSort, Error, Eye, Label, Result, Stats, View};
use ashglow_backend::{Draw, Frame, Instance, InstancesId, Shapes, UniformBlock};
use frustum::{Framing, Frustum};
use glam::{Vec3, Vec4};
use labels::Plane;
use looks::{NO_BATCH, Queue, SceneCache};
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
}

impl Item {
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
}

impl Output<'_> {
    fn emit(
        &mut self,
        cache: &SceneCache,
        run: &Run,
        list: Option<InstancesId>,
        [camera, lighting]: [UniformBlock; 2],
    ) {
        let batch = &cache.batches[run.batch as usize];
        let state = &cache.states[batch.state as usize].key;
        let values = [state.material.map(f32::from_bits)];
        let last = self.frame.draws.last().map(|draw| draw.uniforms[2]);
        let material = last
            .filter(|last| {
                self.frame.uniforms[last.start as usize..][..last.len as usize] == values
            })
            .unwrap_or_else(|| {
                self.frame.push_uniforms(&values, self.gpu.capabilities.uniform_alignment)
            });
        self.frame.draws.push(Draw {
            pipeline: state.pipeline,
            texture: state.texture,
            uniforms: [camera, lighting, material],
            shapes: Shapes::Instances(batch.geometry, list, run.instances.clone()),
        });
        self.stats.objects += run.instances.len();
        self.stats.triangles += batch.triangles * run.instances.len();
    }
}

impl Batcher {
    /// Appends the view's draws to the frame.
    pub fn draw(
        &mut self,
        view: &View,
        crop: Crop,
        caches: &mut SceneCaches,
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
        let cache = caches.refreshed(view.scene, &world.parts);

        self.offsets.clear();
        self.offsets
            .extend(world.anchors.iter().map(|&anchor| (anchor - camera.position).as_vec3()));
        trace_span!("cull")
            .in_scope(|| world.parts.spheres.search(frustum.sphere_test(), &mut self.in_view));
        let sorting = trace_span!("sort").entered();
        let in_view = self.in_view.indices().len();
        let is_kept =
            cache.keep_if_still(&world, view.layers, in_view, out.gpu, &mut self.solids)?;
        let framing = self.gather(view, &frustum, &world, cache, is_kept, out.gpu)?;
        self.items.clear();
        self.sorted.sort_into(&mut self.items, view, &frustum, &world, &self.offsets);
        drop(sorting);

        let _span = trace_span!("batch").entered();
        let objects_before = out.stats.objects;
        let alignment = out.gpu.capabilities.uniform_alignment;
        let lighting = out.frame.push_uniforms(&lighting::studio(&frustum), alignment);
        let mut blocks = |shift| {
            [out.frame.push_uniforms(&frustum.uniforms(framing, crop, shift), alignment), lighting]
        };
        let streamed = blocks(Vec3::ZERO);
        if let Some(kept) = cache.kept().filter(|_| is_kept) {
            let blocks = blocks(self.offsets[kept.space as usize]);
            kept.runs.iter().for_each(|run| out.emit(cache, run, Some(**kept.list.read()), blocks));
        } else {
            self.runs.clear();
            self.solids.batch(
                &world,
                cache,
                &self.offsets,
                &mut out.frame.instances,
                &mut self.runs,
            );
            self.runs.iter().for_each(|run| out.emit(cache, run, None, streamed));
        }
        self.emit_translucents(&world, cache, &frustum, streamed, &mut out)?;
        out.stats.culled += world.parts.len() - (out.stats.objects - objects_before);
        Ok(())
    }

    /// Deals the parts in view into the two queues, and finds the depths that they span.
    fn gather(
        &mut self,
        view: &View,
        frustum: &Frustum,
        world: &World,
        cache: &mut SceneCache,
        solids_are_kept: bool,
        gpu: &mut Gpu,
    ) -> Result<Framing> {
        self.solids.clear();
        self.sorted.clear();
        let (mut framing, fit) = (Framing::EMPTY, frustum.clip() == Clip::Fit);
        if solids_are_kept && !fit && cache.kept().is_some_and(|kept| kept.is_everything) {
            return Ok(framing);
        }
        // Copied out first, in a loop with no branch, so that their cache misses overlap.
        self.seen.clear();
        self.seen
            .extend(self.in_view.indices().iter().map(|&index| world.parts.list[index as usize]));
        for part in &self.seen {
            if part.layers & view.layers.0 == 0 {
                continue;
            }
            let variant = cache.prepared_variant(gpu, &world.parts, part)?;
            let item = Item { node: part.node, variant: part.variant };
            let center = || part.center + self.offsets[part.space as usize];
            match variant.queue {
                Queue::Opaque | Queue::Masked if solids_are_kept => {}
                Queue::Opaque | Queue::Masked => self.solids.push(item, variant.batch),
                Queue::Sorted => self.sorted.push(
                    item,
                    world,
                    frustum.sort_depth(view.depth_sort, world, part, center()),
                ),
                Queue::Label => {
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

    /// Neighbours in the sorted order merge if they are of one batch.
    fn emit_translucents(
        &self,
        world: &World,
        cache: &SceneCache,
        frustum: &Frustum,
        blocks: [UniformBlock; 2],
        out: &mut Output,
    ) -> Result<()> {
        let batch_of = |item: &Item| cache.variants[item.variant as usize].batch;
        for items in self.items.chunk_by(|a, b| batch_of(a) == batch_of(b)) {
            let (batch, first) = (batch_of(&items[0]), out.frame.instances.len() as u32);
            if batch == NO_BATCH {
                out.stats.objects += items.len();
                let mut labels = items.iter().filter_map(|&item| self.label(item, frustum, world));
                labels.try_for_each(|(label, plane)| {
                    labels::emit(label, plane, frustum, blocks[0], out)
                })?;
                continue;
            }
            out.frame
                .instances
                .extend(items.iter().map(|item| item.instance(world, cache, &self.offsets)));
            out.emit(
                cache,
                &Run { batch, instances: first..first + items.len() as u32 },
                None,
                blocks,
            );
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
