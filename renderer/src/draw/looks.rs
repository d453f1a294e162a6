//! What each look of a scene comes to on a device, worked out when it is first seen.
//!
//! A material splits into *paint*, which travels with each instance, and *state*, which does not.
//! A state and a geometry make a *batch*: all parts of one batch can be a single draw.

use super::still::Stillness;
use crate::color::to_byte;
use crate::gpu::{Gpu, MeshForm, Usage};
use crate::mesh::MeshState;
use crate::scene::parts::{Content, Look, Part, Parts};
use crate::shared::{AssetId, Revision, Watch};
use crate::{AlphaMode, Blend, Cull, MaterialData, Result, Scene, Shading, Texture, Topology};
use ashglow_backend::shaders::{AlphaUse, Constants, MeshFeatures, Program};
use ashglow_backend::{DepthState, GeometryId, Paint, PipelineDesc, PipelineId, TextureBinding};
use rustc_hash::FxHashMap;

/// When a part is drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Queue {
    #[default]
    Unprepared,
    /// Its mesh has no vertices.
    Empty,
    Opaque,
    Masked,
    /// Its picture depends on what was drawn before it.
    Sorted,
    /// It is sorted too, but has no batch: its glyphs are looked up each time.
    Label,
}

pub const NO_BATCH: u32 = u32::MAX;

/// A look, mirrored or not.
#[derive(Clone, Copy, Default)]
pub struct Variant {
    pub paint: Paint,
    pub batch: u32,
    pub queue: Queue,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateKey {
    pub pipeline: PipelineId,
    pub texture: Option<TextureBinding>,
    /// The bits of the shaders' `Material` block.
    pub material: [u32; 4],
}

pub struct State {
    pub key: StateKey,
    queue: Queue,
    first_look: u64,
}

pub struct Batch {
    pub state: u32,
    pub geometry: GeometryId,
    pub triangles: usize,
    first_look: u64,
}

#[derive(Default)]
pub struct SceneCache {
    /// Indexed by `Part::variant`.
    pub variants: Vec<Variant>,
    pub states: Vec<State>,
    pub batches: Vec<Batch>,
    pub stillness: Stillness,
    /// By look slot: the serial of the look that was prepared, and when.
    prepared: Vec<Option<(u64, Revision)>>,
    state_slots: FxHashMap<StateKey, u32>,
    batch_slots: FxHashMap<(u32, GeometryId), u32>,
    /// The clock, and the scene's count of looks made, at the last refresh.
    seen: (Revision, u64),
}

#[derive(Default)]
pub struct SceneCaches(FxHashMap<AssetId, (Watch, SceneCache)>);

impl SceneCaches {
    pub fn refreshed(&mut self, scene: &Scene, parts: &Parts) -> &mut SceneCache {
        let entry = self.0.entry(scene.identity.id());
        let (_, cache) = entry.or_insert_with(|| (scene.identity.watch(), SceneCache::default()));
        cache.refresh(parts);
        cache
    }

    pub fn collect_garbage(&mut self) {
        self.0.retain(|_, (scene, _)| !scene.is_dropped());
    }
}

impl SceneCache {
    /// Forgets each look that has been replaced or edited since it was prepared.
    fn refresh(&mut self, parts: &Parts) {
        // Batches that no look uses any more pile up. Starting afresh is paid for by their number.
        if self.batches.len() > 4 * parts.looks.len() + 64 {
            *self = Self::default();
        }
        let now = (Revision::now(), parts.looks_made);
        let before = std::mem::replace(&mut self.seen, now);
        if before == now {
            return;
        }
        self.prepared.resize(parts.looks.len(), None);
        self.variants.resize(parts.looks.len() * 2, Variant::default());
        let slots =
            self.prepared.iter_mut().zip(&parts.looks).zip(self.variants.chunks_exact_mut(2));
        for ((prepared, look), variants) in slots {
            let holds = |&mut (serial, when): &mut (u64, Revision)| {
                look.as_ref().is_some_and(|look| {
                    look.serial == serial && (before.0 == now.0 || last_edit(look) <= when)
                })
            };
            if prepared.take_if(|prepared| !holds(prepared)).is_some() {
                variants.fill(Variant::default());
                self.stillness = Stillness::default();
            }
        }
    }

    /// The order of solid batches:
    ///
    /// ```text
    ///   queue | first look of its state | state | first look of the batch | batch
    /// ```
    ///
    /// The queue is for correctness. Keeping a state's batches together is for speed. The first
    /// looks make coplanar surfaces fall in order of creation, as far as batching allows.
    pub fn rank(&self, batch: u32) -> impl Ord + use<> {
        let Batch { state, first_look, .. } = self.batches[batch as usize];
        let State { queue, first_look: state_first_look, .. } = self.states[state as usize];
        (queue, state_first_look, state, first_look, batch)
    }

    #[inline]
    pub fn prepared_variant(
        &mut self,
        gpu: &mut Gpu,
        parts: &Parts,
        part: &Part,
    ) -> Result<Variant> {
        match self.variants[part.variant as usize] {
            Variant { queue: Queue::Unprepared, .. } => self.prepare(gpu, parts, part),
            variant => Ok(variant),
        }
    }

    /// Uploads what the part needs, and finds its batch.
    #[cold]
    fn prepare(&mut self, gpu: &mut Gpu, parts: &Parts, part: &Part) -> Result<Variant> {
        let mut variant = Variant { queue: Queue::Empty, ..Default::default() };
        let Some(look) = parts.look_of(part) else { return Ok(variant) };
        if let Content::Mesh(handle, material) = &look.content
            && let (material, mesh) = (material.0.read(), handle.0.read())
            && !mesh.data.indices.is_empty()
        {
            let plan = Plan::new(&material, &mesh);
            let geometry = gpu.geometry(handle, &mesh, plan.form)?;
            let (key, paint) = plan.realize(gpu, part.variant % 2 == 1)?;

            let state = *self.state_slots.entry(key).or_insert_with(|| {
                self.states.push(State { key, queue: plan.queue(), first_look: u64::MAX });
                self.states.len() as u32 - 1
            });
            let batch = *self.batch_slots.entry((state, geometry)).or_insert_with(|| {
                let triangles = mesh.data.triangle_count();
                self.batches.push(Batch { state, geometry, triangles, first_look: u64::MAX });
                self.batches.len() as u32 - 1
            });
            for first in [
                &mut self.states[state as usize].first_look,
                &mut self.batches[batch as usize].first_look,
            ] {
                *first = look.serial.min(*first);
            }
            variant = Variant { paint, batch, queue: plan.queue() };
        } else if look.content.label().is_some() {
            variant = Variant { batch: NO_BATCH, queue: Queue::Label, ..variant };
        }
        // The time of the refresh, so that an edit on another thread since then is not missed.
        self.prepared[part.look()].get_or_insert((look.serial, self.seen.0));
        self.variants[part.variant as usize] = variant;
        Ok(variant)
    }
}

fn last_edit(look: &Look) -> Revision {
    let Content::Mesh(mesh, material) = &look.content else { return Revision::default() };
    let material = material.0.read();
    let texture = material.texture.as_ref().map(Texture::revision).unwrap_or_default();
    texture.max(material.revision).max(mesh.0.read().revision)
}

/// A material as it applies to one mesh: only what both can supply.
struct Plan<'a> {
    material: &'a MaterialData,
    texture: Option<&'a Texture>,
    topology: Topology,
    lit: bool,
    vertex_colors: bool,
    alpha: AlphaUse,
    cutoff: f32,
    blend: Option<Blend>,
    form: MeshForm,
}

impl<'a> Plan<'a> {
    fn new(material: &'a MaterialData, mesh: &MeshState) -> Self {
        let (data, summary) = (&mesh.data, mesh.summary());
        let texture = material.texture.as_ref().filter(|_| !data.uvs.is_empty());
        let translucent = || {
            material.color.a < 255
                || summary.translucent
                || texture.is_some_and(|texture| !texture.is_opaque())
        };
        let (alpha, cutoff, blend) = match material.alpha {
            AlphaMode::Auto if translucent() => (AlphaUse::Blend, 0.0, Some(Blend::ALPHA)),
            AlphaMode::Auto | AlphaMode::Opaque => (AlphaUse::Opaque, 0.0, None),
            AlphaMode::Mask(cutoff) => (AlphaUse::Mask, cutoff, None),
            AlphaMode::Blend(blend) => (AlphaUse::Blend, 0.0, Some(blend)),
        };
        // Lines and points have no faces to take a normal from.
        let lit = material.shading == Shading::Lit
            && (data.topology == Topology::Triangles || !data.normals.is_empty());
        let form = MeshForm {
            faceted: lit && data.normals.is_empty(),
            backs_then_fronts: blend.is_some() && material.cull == Cull::None && !summary.planar,
        };
        Self {
            material,
            texture,
            topology: data.topology,
            lit,
            vertex_colors: !data.colors.is_empty(),
            alpha,
            cutoff,
            blend,
            form,
        }
    }

    fn depth(&self) -> DepthState {
        let MaterialData { depth_test, depth_write, depth_bias, .. } = *self.material;
        DepthState {
            test: depth_test,
            write: depth_write.unwrap_or(self.blend.is_none()),
            bias: depth_bias,
        }
    }

    fn queue(&self) -> Queue {
        match (self.alpha, self.depth()) {
            (AlphaUse::Opaque, DepthState { test: true, write: true, .. }) => Queue::Opaque,
            (AlphaUse::Mask, DepthState { test: true, write: true, .. }) => Queue::Masked,
            _ => Queue::Sorted,
        }
    }

    fn realize(&self, gpu: &mut Gpu, mirrored: bool) -> Result<(StateKey, Paint)> {
        let material = self.material;
        let located = self
            .texture
            .map(|texture| gpu.texture(texture, Usage::Material(self.alpha)))
            .transpose()?;
        let located = located.as_ref();
        let cull = if self.form.backs_then_fronts { Cull::Back } else { material.cull };
        let features = MeshFeatures {
            lit: self.lit,
            texture: located.map(|it| it.kind),
            vertex_colors: self.vertex_colors,
        };
        let pipeline = gpu.pipeline(&PipelineDesc {
            program: Program::Mesh(features),
            constants: Constants {
                alpha: self.alpha,
                ..located.map(|it| it.constants).unwrap_or_default()
            },
            topology: self.topology,
            cull,
            // Only culling and two-sided lighting care which side is the front.
            mirrored: mirrored && (cull != Cull::None || self.lit),
            depth: self.depth(),
            blend: self.blend,
        })?;
        let emissive = if self.lit { material.emissive.to_linear() } else { glam::Vec3::ZERO };
        let key = StateKey {
            pipeline,
            texture: located.map(|it| it.binding),
            material: emissive.extend(self.cutoff).to_array().map(f32::to_bits),
        };
        let paint = Paint {
            color: material.color.into(),
            surface: [
                to_byte(material.metallic),
                to_byte(material.roughness),
                located.map_or(0, |it| it.layer),
                0,
            ],
            rect: located.map(|it| it.rect).unwrap_or_default(),
        };
        Ok((key, paint))
    }
}
