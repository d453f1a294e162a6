//! What each look of a scene comes to on a device, worked out when it is first seen.
//!
//! A material splits into *paint*, which travels with each instance, and *state*, which does not.
//! A state and a geometry make a *batch*: all parts of one batch can be a single draw.

use super::mode::Mode;
use super::plan::{Plan, StateKey};
use super::shadows::{SceneSphere, Sphere};
use super::still::Stillness;
use crate::gpu::Gpu;
use crate::scene::parts::{Content, Look, Part, Parts};
use crate::scene::{lights::Lights, world::World};
use crate::shared::{AssetId, Revision, Watch};
use crate::{Mesh, Result, Scene, Shader, Texture};
use ashglow_backend::shaders::Effects;
use ashglow_backend::{GeometryId, Paint};
use rustc_hash::FxHashMap;

/// When a part is drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Queue {
    #[default]
    Unprepared,
    /// Its mesh has no vertices, or it has no part in this drawing.
    Empty,
    Opaque,
    Masked,
    /// Its picture depends on what was drawn before it.
    Sorted,
    /// It is sorted too, but has no batch: its glyphs are looked up each time.
    Label,
}

/// A look, mirrored or not.
#[derive(Clone, Copy, Default)]
pub struct Variant {
    pub paint: Paint,
    pub batch: u32,
    pub queue: Queue,
    lit: bool,
    deferred: bool,
}

impl Variant {
    /// Whether it matters which lights are chosen for its parts.
    pub fn takes_lights(self, lights: &Lights) -> bool {
        self.lit && (!self.deferred || lights.has_scopes)
    }
}

pub struct State {
    pub key: StateKey,
    /// Its program has the `Lighting` block, and samples the environment.
    pub has_lighting: bool,
    pub effects: Effects,
    pub transmits: bool,
    pub shed: usize,
    queue: Queue,
    first_look: u64,
}

pub struct Batch {
    pub state: u32,
    pub geometry: GeometryId,
    /// The slot of the look whose joints the device skins it by.
    pub skinned_look: Option<usize>,
    /// Its vertices are those of a pose, which may change before the frame ends.
    pub is_posed: bool,
    pub triangles: usize,
    /// The last edit to any of its looks.
    pub edited: Revision,
    first_look: u64,
}

#[derive(Default)]
pub struct SceneCache {
    /// Indexed by `Part::variant`.
    pub variants: Vec<Variant>,
    pub states: Vec<State>,
    pub batches: Vec<Batch>,
    pub stillness: Stillness,
    /// Some state has the program with effects.
    pub has_effects: bool,
    mode: Mode,
    /// By look slot: the serial of the look that was prepared, and when.
    prepared: Vec<Option<(u64, Revision)>>,
    state_slots: FxHashMap<StateKey, u32>,
    batch_slots: FxHashMap<(u32, GeometryId, Option<usize>), u32>,
    /// Only for its room.
    key: StateKey,
    /// The clock, and the scene's count of looks made, at the last refresh.
    seen: (Revision, u64),
}

struct OfScene {
    scene: Watch,
    sphere: SceneSphere,
    modes: Vec<SceneCache>,
}

#[derive(Default)]
pub struct SceneCaches(FxHashMap<AssetId, OfScene>);

impl SceneCaches {
    fn of(&mut self, scene: &Scene) -> &mut OfScene {
        let new = || OfScene {
            scene: scene.identity.watch(),
            sphere: SceneSphere::default(),
            modes: vec![],
        };
        self.0.entry(scene.identity.id()).or_insert_with(new)
    }

    pub fn refreshed(
        &mut self,
        scene: &Scene,
        mode: Mode,
        parts: &Parts,
        max_joints: u32,
    ) -> &mut SceneCache {
        let modes = &mut self.of(scene).modes;
        let index = modes.iter().position(|cache| cache.mode == mode).unwrap_or(modes.len());
        modes.resize_with(modes.len().max(index + 1), || SceneCache {
            mode,
            ..SceneCache::default()
        });
        modes[index].refresh(parts, max_joints);
        &mut modes[index]
    }

    /// One that has been refreshed in this frame.
    pub fn get(&self, scene: &Scene, mode: Mode) -> &SceneCache {
        let modes = &self.0[&scene.identity.id()].modes;
        modes
            .iter()
            .find(|cache| cache.mode == mode)
            .expect("a drawing is gathered before it is emitted")
    }

    pub fn sphere(&mut self, scene: &Scene, world: &World) -> Sphere {
        self.of(scene).sphere.get(scene, world)
    }

    pub fn collect_garbage(&mut self) {
        self.0.retain(|_, it| !it.scene.is_dropped());
    }
}

impl SceneCache {
    /// Forgets each look that has been replaced or edited since it was prepared.
    fn refresh(&mut self, parts: &Parts, max_joints: u32) {
        // Batches that no look uses any more pile up. Starting afresh is paid for by their number.
        if self.batches.len() > 4 * parts.looks.len() + 64 {
            *self = Self { mode: self.mode, ..Self::default() };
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
                    look.serial == serial
                        && (before.0 == now.0 || last_edit(look, max_joints) <= when)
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

    fn add_state(&mut self, plan: &Plan) -> u32 {
        let (&Plan { transmits, shed, effects, .. }, slot) = (plan, self.states.len() as u32);
        self.has_effects |= plan.has_effects();
        if shed > 0 {
            tracing::warn!(
                "a material goes without {shed} of its maps: this device samples too few at once"
            );
        }
        self.states.push(State {
            key: self.key.clone(),
            has_lighting: plan.lit || plan.has_effects(),
            effects,
            transmits,
            shed,
            queue: plan.queue,
            first_look: u64::MAX,
        });
        self.state_slots.insert(self.key.clone(), slot);
        slot
    }

    /// Uploads what the part needs, and finds its batch.
    #[cold]
    fn prepare(&mut self, gpu: &mut Gpu, parts: &Parts, part: &Part) -> Result<Variant> {
        let mut variant = Variant { queue: Queue::Empty, ..Default::default() };
        let Some(look) = parts.look_of(part) else { return Ok(variant) };
        if let Content::Mesh(source, material) = &look.content
            && let (handle, skinned) = shown(look, source, gpu.capabilities.max_joints)
            && let (material, mesh) = (material.0.read(), handle.0.read())
            && !mesh.data.indices.is_empty()
            && let Some(plan) = Plan::new(&material, &mesh, self.mode, &gpu.capabilities)?
        {
            let geometry = gpu.geometry(handle, &mesh, plan.form)?;
            let paint = plan.realize(gpu, part.variant % 2 == 1, skinned, &mut self.key)?;
            let state =
                self.state_slots.get(&self.key).copied().unwrap_or_else(|| self.add_state(&plan));
            let skinned_look = skinned.then_some(part.look());
            let batch =
                *self.batch_slots.entry((state, geometry, skinned_look)).or_insert_with(|| {
                    let triangles = mesh.data.triangle_count();
                    self.batches.push(Batch {
                        state,
                        geometry,
                        skinned_look,
                        is_posed: handle != source,
                        triangles,
                        edited: Revision::default(),
                        first_look: u64::MAX,
                    });
                    self.batches.len() as u32 - 1
                });
            for first in [
                &mut self.states[state as usize].first_look,
                &mut self.batches[batch as usize].first_look,
            ] {
                *first = look.serial.min(*first);
            }
            let edited = &mut self.batches[batch as usize].edited;
            *edited = last_edit(look, gpu.capabilities.max_joints).max(*edited);
            variant = Variant {
                paint,
                batch,
                queue: plan.queue,
                lit: plan.lit,
                deferred: plan.effects.deferred,
            };
        } else if look.content.label().is_some() && self.mode.purpose.is_picture() {
            variant = Variant { queue: Queue::Label, ..variant };
        }
        // The time of the refresh, so that an edit on another thread since then is not missed.
        self.prepared[part.look()].get_or_insert((look.serial, self.seen.0));
        self.variants[part.variant as usize] = variant;
        Ok(variant)
    }
}

/// The mesh to draw, and whether the device is to skin it.
fn shown<'a>(look: &'a Look, source: &'a Mesh, max_joints: u32) -> (&'a Mesh, bool) {
    look.pose.as_ref().map_or((source, false), |pose| pose.shown(source, max_joints))
}

fn last_edit(look: &Look, max_joints: u32) -> Revision {
    let Content::Mesh(mesh, material) = &look.content else { return Revision::default() };
    let (mesh, material) = (shown(look, mesh, max_joints).0.0.read().revision, material.0.read());
    let maps = material.maps().into_iter().flatten().map(Texture::revision);
    maps.chain(material.shader.as_ref().map(Shader::revision))
        .chain(look.pose.as_ref().map(|pose| pose.switched))
        .fold(mesh.max(material.revision), Ord::max)
}
