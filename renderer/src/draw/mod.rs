//! From a view to draws: cull, then sort, then batch. Every list here keeps its room from frame to
//! frame, so a warm frame allocates nothing.

mod frustum;
mod labels;
mod lighting;
mod looks;
pub mod passes;
mod sorted;

pub use looks::SceneCaches;

use crate::gpu::{Gpu, atlas::Atlas};
use crate::scene::{spheres::Found, world::World};
use crate::text::Rasterizer;
use crate::{Clip, DepthSort, Error, Eye, Label, Result, Stats, View};
use ashglow_backend::{Draw, Frame, Instance, Shapes, UniformBlock};
use frustum::{Framing, Frustum};
use glam::{Vec3, Vec4};
use labels::Plane;
use looks::{NO_BATCH, Queue, SceneCache};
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

/// A run of items that are one draw.
struct Run {
    batch: u32,
    len: u32,
}

#[derive(Default)]
pub struct Batcher {
    /// From the eye to each space's anchor. This subtraction, in `f64`, is what keeps far-off
    /// things steady.
    offsets: Vec<Vec3>,
    in_view: Found,
    /// The opaque and masked items, in order of creation.
    solid: Vec<Item>,
    /// By batch: how many solid items it has, and later where its next one goes. 0 between views.
    tallies: Vec<u32>,
    solid_batches: Vec<u32>,
    sorted: SortedQueue,
    /// Every item, in the order of drawing.
    items: Vec<Item>,
    runs: Vec<Run>,
}

/// Where a view's draws go.
pub struct Output<'a> {
    pub gpu: &'a mut Gpu,
    pub atlas: &'a mut Atlas,
    pub rasterizer: &'a mut Rasterizer,
    pub frame: &'a mut Frame,
    pub stats: &'a mut Stats,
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
        let gathered = self.gather(view, &frustum, &world, cache, out.gpu);
        // Even after an error, since it is what zeroes the tallies.
        self.order_solids(cache);
        let framing = gathered?;
        self.order_translucents(view, &frustum, &world, cache);

        drop(sorting);

        let _span = trace_span!("batch").entered();
        out.stats.objects += self.items.len();
        out.stats.culled += world.parts.len() - self.items.len();
        let alignment = out.gpu.capabilities.uniform_alignment;
        let camera = out.frame.push_uniforms(&frustum.uniforms(framing, crop), alignment);
        let lighting = out.frame.push_uniforms(&lighting::studio(&frustum), alignment);
        self.emit(&world, cache, &frustum, [camera, lighting], &mut out)
    }

    /// Deals the parts in view into the two queues, and finds the depths that they span.
    fn gather(
        &mut self,
        view: &View,
        frustum: &Frustum,
        world: &World,
        cache: &mut SceneCache,
        gpu: &mut Gpu,
    ) -> Result<Framing> {
        self.solid.clear();
        self.sorted.clear();
        self.tallies.resize(self.tallies.len().max(cache.batches.len()), 0);
        let (mut framing, fit) = (Framing::EMPTY, frustum.clip() == Clip::Fit);
        for &index in self.in_view.indices() {
            let part = &world.parts.list[index as usize];
            if part.layers & view.layers.0 == 0 {
                continue;
            }
            let mut variant = cache.variants[part.variant as usize];
            if variant.queue == Queue::Unprepared {
                variant = cache.prepare(gpu, &world.parts, part)?;
                self.tallies.resize(self.tallies.len().max(cache.batches.len()), 0);
            }
            let item = Item { node: part.node, variant: part.variant };
            let center = || part.center + self.offsets[part.space as usize];
            match variant.queue {
                Queue::Opaque | Queue::Masked => {
                    let tally = &mut self.tallies[variant.batch as usize];
                    if *tally == 0 {
                        self.solid_batches.push(variant.batch);
                    }
                    *tally += 1;
                    self.solid.push(item);
                }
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

    /// A counting sort by batch, which keeps the order of creation within each.
    fn order_solids(&mut self, cache: &SceneCache) {
        self.runs.clear();
        self.solid_batches.sort_unstable_by_key(|&batch| cache.rank(batch));
        let mut start = 0;
        for &batch in &self.solid_batches {
            let len = std::mem::replace(&mut self.tallies[batch as usize], start);
            self.runs.push(Run { batch, len });
            start += len;
        }
        self.items.resize(self.solid.len(), Item::default());
        for &item in &self.solid {
            let next = &mut self.tallies[cache.variants[item.variant as usize].batch as usize];
            self.items[*next as usize] = item;
            *next += 1;
        }
        self.solid_batches.drain(..).for_each(|batch| self.tallies[batch as usize] = 0);
    }

    /// Neighbours in the sorted order merge if they are of one batch.
    fn order_translucents(
        &mut self,
        view: &View,
        frustum: &Frustum,
        world: &World,
        cache: &SceneCache,
    ) {
        let first = self.items.len();
        self.sorted.sort_into(&mut self.items, view, frustum, world, &self.offsets);
        let batch_of = |item: &Item| cache.variants[item.variant as usize].batch;
        let runs = self.items[first..].chunk_by(|a, b| batch_of(a) == batch_of(b));
        self.runs.extend(runs.map(|run| Run { batch: batch_of(&run[0]), len: run.len() as u32 }));
    }

    fn emit(
        &self,
        world: &World,
        cache: &SceneCache,
        frustum: &Frustum,
        [camera, lighting]: [UniformBlock; 2],
        out: &mut Output,
    ) -> Result<()> {
        let (mut rest, mut material) = (&self.items[..], None);
        for &Run { batch, len } in &self.runs {
            let items = rest.split_off(..len as usize).unwrap_or_default();
            if batch == NO_BATCH {
                let mut labels = items.iter().filter_map(|&item| self.label(item, frustum, world));
                labels.try_for_each(|(label, plane)| {
                    labels::emit(label, plane, frustum, camera, out)
                })?;
                continue;
            }
            let (batch, first) = (&cache.batches[batch as usize], out.frame.instances.len() as u32);
            let state = &cache.states[batch.state as usize].key;
            let block = match material {
                Some((values, block)) if values == state.material => block,
                _ => out.frame.push_uniforms(
                    &[state.material.map(f32::from_bits)],
                    out.gpu.capabilities.uniform_alignment,
                ),
            };
            material = Some((state.material, block));
            let (uniforms, shapes) =
                ([camera, lighting, block], Shapes::Instances(batch.geometry, first..first + len));
            out.frame.draws.push(Draw {
                pipeline: state.pipeline,
                texture: state.texture,
                uniforms,
                shapes,
            });
            out.frame.instances.extend(items.iter().map(|item| {
                let placement = &world.placements[item.node as usize];
                let offset = self.offsets[placement.space as usize];
                let rows =
                    std::array::from_fn(|i| (placement.rows[i] + Vec4::W * offset[i]).to_array());
                Instance { rows, paint: cache.variants[item.variant as usize].paint }
            }));
            out.stats.triangles += batch.triangles * len as usize;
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
