//! Where the lights are, and which of them each part takes.
//!
//! A part takes the few that are brightest at its bounds. The choice does not depend on any view, so it
//! is made when the part is first seen, and kept until the part or a light changes.

use super::tree::{NONE, ROOT, Tree};
use super::world::Placement;
use crate::{Light, LightKind};
use ashglow_backend::shaders::MAX_LIGHTS;
use glam::{DVec3, Vec3, Vec3A, Vec4};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Indices of [`Lights::placed`], in order, and then `NONE`s.
pub type LightSet = [u32; MAX_LIGHTS];

pub struct PlacedLight {
    pub light: Light,
    pub position: DVec3,
    /// The way that it shines.
    pub direction: Vec3,
    node: u32,
    pub is_scoped: bool,
}

#[derive(Default)]
pub struct Lights {
    pub nodes: BTreeSet<u32>,
    pub is_stale: bool,
    /// Those that are on.
    pub placed: Vec<PlacedLight>,
    /// For each: its position, and its brightness, which is negative if distance does not dim it.
    sources: Vec<Vec4>,
    /// For each: how far it reaches, which may be infinitely far.
    ranges: Vec<f32>,
    /// Whether parts differ in their lights. If not, all take set 0.
    pub vary: bool,
    pub has_scopes: bool,
    pub has_shadows: bool,
    pub sets: Vec<LightSet>,
    /// Counts the times that the numbers of the sets have lost their meaning.
    pub epoch: u64,
    set_numbers: FxHashMap<LightSet, u32>,
    /// By part: the sphere and the node that a set was chosen for, and the set.
    choices: Vec<(Vec4, u32, u32)>,
    scopes: Scopes,
}

/// Which subtrees each scoped light falls on.
#[derive(Default)]
struct Scopes {
    /// The node of a light, and the top of one of its subtrees.
    pairs: FxHashSet<(u32, u32)>,
    /// By node slot: the nearest such top, itself included, or `NONE`.
    nearest: Vec<u32>,
    /// The tree's count of edits when this was worked out, unless a scope has been set since.
    tree_edits: Option<u64>,
}

impl Scopes {
    fn refresh(&mut self, tree: &Tree, lights: &BTreeSet<u32>) {
        self.pairs.clear();
        for &light in lights {
            let scope = tree.details(light).and_then(|details| details.light_scope.as_deref());
            self.pairs.extend(
                scope.into_iter().flatten().filter_map(|&top| Some((light, tree.slot_of(top)?))),
            );
        }
        self.nearest.clear();
        if !self.pairs.is_empty() {
            self.nearest.resize(tree.locals.len(), NONE);
            self.pairs.iter().for_each(|&(_, top)| self.nearest[top as usize] = top);
            for slot in tree.subtree(ROOT).skip(1) {
                if self.nearest[slot as usize] == NONE {
                    self.nearest[slot as usize] = self.nearest[tree.parent(slot) as usize];
                }
            }
        }
        self.tree_edits = Some(tree.edits);
    }

    fn holds(&self, tree: &Tree, light: u32, node: u32) -> bool {
        let top_over =
            |slot: u32| self.nearest.get(slot as usize).copied().filter(|&top| top != NONE);
        std::iter::successors(top_over(node), |&top| top_over(tree.parent(top)))
            .any(|top| self.pairs.contains(&(light, top)))
    }
}

impl Lights {
    /// Notes that a node has gained, lost or changed its light or scope.
    pub fn note(&mut self, node: u32, has_light: bool, is_scope_new: bool) {
        let is_listed_anew =
            if has_light { self.nodes.insert(node) } else { self.nodes.remove(&node) };
        self.is_stale |= has_light || is_listed_anew;
        if is_listed_anew || is_scope_new {
            self.scopes.tree_edits = None;
        }
    }

    pub fn refresh(&mut self, tree: &Tree, placements: &[Placement], anchors: &[DVec3]) {
        if self
            .scopes
            .tree_edits
            .is_none_or(|edits| edits != tree.edits && !self.scopes.pairs.is_empty())
        {
            self.scopes.refresh(tree, &self.nodes);
            self.is_stale = true;
        }
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.placed.clear();
        self.sources.clear();
        self.ranges.clear();
        for &node in &self.nodes {
            let (placement, Some(details)) = (&placements[node as usize], tree.details(node))
            else {
                continue;
            };
            let Some(light) = details.light else { continue };
            let position =
                anchors[placement.space as usize] + placement.apply(Vec3::ZERO).as_dvec3();
            let direction = -Vec3::from(placement.rows.map(|row| row.z)).normalize_or(Vec3::Z);
            let brightness = light.intensity * light.color.to_linear().max_element();
            if placement.active
                && position.is_finite()
                && brightness > 0.0
                && brightness.is_finite()
            {
                let sign = if light.kind == LightKind::Directional { -1.0 } else { 1.0 };
                self.sources.push(position.as_vec3().extend(brightness * sign));
                self.ranges.push(light.range.filter(|_| sign > 0.0).unwrap_or(f32::INFINITY));
                self.placed.push(PlacedLight {
                    light,
                    position,
                    direction,
                    node,
                    is_scoped: details.light_scope.is_some(),
                });
            }
        }
        let varied = self.vary;
        self.has_scopes = self.placed.iter().any(|it| it.is_scoped);
        self.has_shadows = self.placed.iter().any(|it| it.light.shadows);
        self.vary = self.placed.len() > MAX_LIGHTS || self.has_scopes;
        self.epoch += u64::from(varied);
        self.forget_choices();
    }

    fn forget_choices(&mut self) {
        self.epoch += u64::from(self.vary);
        self.choices.clear();
        self.set_numbers.clear();
        self.sets.clear();
        let shared = if self.vary { 0 } else { self.placed.len() };
        self.sets
            .push(std::array::from_fn(|index| if index < shared { index as u32 } else { NONE }));
    }

    /// Parts that move leave sets behind. Call it only between views.
    pub fn collect_garbage(&mut self) {
        if self.sets.len() > 2 * self.choices.len() + 64 {
            self.forget_choices();
        }
    }

    /// The number of the set for a part whose bounds in the world are `sphere`.
    pub fn set_for(&mut self, tree: &Tree, part: usize, node: u32, sphere: Vec4) -> u32 {
        if part >= self.choices.len() {
            self.choices.resize(part + 1, (Vec4::ZERO, NONE, 0));
        }
        let (known_sphere, known_node, number) = self.choices[part];
        if (known_sphere, known_node) == (sphere, node) {
            return number;
        }
        let set = self.choose(tree, node, sphere);
        let number = *self.set_numbers.entry(set).or_insert_with(|| {
            self.sets.push(set);
            self.sets.len() as u32 - 1
        });
        self.choices[part] = (sphere, node, number);
        number
    }

    fn choose(&self, tree: &Tree, node: u32, sphere: Vec4) -> LightSet {
        let (center, radius) = (Vec3A::from_vec4(sphere), sphere.w);
        // Brightest first.
        let mut best = [(0.0, NONE); MAX_LIGHTS];
        for (index, (&source, range)) in self.sources.iter().zip(&self.ranges).enumerate() {
            let offset = center - Vec3A::from_vec4(source);
            if offset.length_squared() > (range + radius).powi(2) {
                continue;
            }
            // The radius keeps a dim light at the centre of a large part from outranking all others.
            let lux = if source.w < 0.0 {
                -source.w
            } else {
                source.w / (offset.length_squared() + radius * radius / 4.0)
            };
            if lux <= best[MAX_LIGHTS - 1].0 {
                continue;
            }
            let placed = &self.placed[index];
            if placed.faces(offset.into(), radius)
                && (!placed.is_scoped || self.scopes.holds(tree, placed.node, node))
            {
                let place = best.partition_point(|it| it.0 >= lux).min(MAX_LIGHTS - 1);
                best.copy_within(place..MAX_LIGHTS - 1, place + 1);
                best[place] = (lux, index as u32);
            }
        }
        let mut set = best.map(|(_, index)| index);
        set.sort_unstable();
        set
    }
}

impl PlacedLight {
    /// Whether it shines towards a sphere at this offset from it.
    fn faces(&self, offset: Vec3, radius: f32) -> bool {
        let LightKind::Spot { outer_degrees, .. } = self.light.kind else { return true };
        let (sine, cosine) = outer_degrees.clamp(0.0, 90.0).to_radians().sin_cos();
        offset.cross(self.direction).length() * cosine - offset.dot(self.direction) * sine <= radius
    }
}
