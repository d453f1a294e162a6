//! What follows from the tree: where each node is in the world, and what it inherits. It is brought
//! up to date when asked for, at a cost that depends only on what changed.
//!
//! A node with an origin starts a *space*. Its `f64` position is the space's *anchor*, and the
//! `f32` transforms below it are relative to that.

use super::lights::Lights;
use super::outlook::Outlook;
use super::parts::{Content, Look, Part, Parts};
use super::spheres::{Found, NOWHERE};
use super::tree::{Details, Local, NONE, Tree};
use crate::mesh::Extent;
use crate::{Bounds, Layers, Sorting};
use glam::{Affine3A, DAffine3, DMat3, DVec3, Mat3A, Mat4, Vec3, Vec3A, Vec4, Vec4Swizzles};
use std::collections::BTreeSet;

/// How far `f32` rounding can move a point, as a fraction of its largest coordinate.
pub const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A radius that is in every view, and can still be multiplied without overflowing.
const EVERYWHERE: f32 = 1e30;

/// One cache line for each node.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Placement {
    /// Of the transform to its space.
    pub rows: [Vec4; 3],
    pub space: u32,
    pub layers: u32,
    /// The nearest node, itself included, that sorts its subtree as one; or `NONE`.
    pub group: u32,
    pub priority: i16,
    pub active: bool,
    pub mirrored: bool,
}

const ABOVE_ROOT: Placement = Placement {
    rows: [Vec4::X, Vec4::Y, Vec4::Z],
    space: 0,
    layers: Layers::DEFAULT.0,
    group: NONE,
    priority: 0,
    active: true,
    mirrored: false,
};

impl Placement {
    #[inline]
    pub fn apply(&self, point: Vec3) -> Vec3 {
        let [x, y, z] = self.rows.map(|row| row * point.extend(1.0));
        let columns = Mat4::from_cols(x, y, z, Vec4::ZERO).transpose();
        (columns.x_axis + columns.y_axis + columns.z_axis + columns.w_axis).truncate()
    }

    /// How far a box with these half sides reaches from its centre along a world direction.
    pub fn reach(&self, half_size: Vec3, direction: Vec3) -> f32 {
        let [x, y, z] = self.rows;
        (x * direction.x + y * direction.y + z * direction.z).abs().dot(half_size.extend(0.0))
    }

    /// No length grows by more than this. It is Gershgorin's bound on the largest singular value,
    /// which is exact unless the transform shears.
    #[inline]
    pub fn largest_stretch(&self) -> f32 {
        let [x, y, z] = self.rows;
        let lengths = x * x + y * y + z * z;
        let overlaps = (x * x.yzxw() + y * y.yzxw() + z * z.yzxw()).abs();
        Vec3A::from_vec4(lengths + overlaps + overlaps.zxyw()).max_element().sqrt()
    }

    pub fn affine(&self) -> Affine3A {
        let [x, y, z] = self.rows;
        Affine3A::from_mat4(Mat4::from_cols(x, y, z, Vec4::W).transpose())
    }

    fn in_f64(&self) -> DAffine3 {
        let [x, y, z] = self.rows.map(|row| row.as_dvec4());
        let linear = DMat3::from_cols(x.truncate(), y.truncate(), z.truncate()).transpose();
        DAffine3::from_mat3_translation(linear, DVec3::new(x.w, y.w, z.w))
    }

    #[inline]
    fn child(&self, local: &Local) -> Self {
        // The inverse rotation's columns are this rotation's rows.
        let Mat3A { x_axis, y_axis, z_axis } = Mat3A::from_quat(local.rotation.conjugate());
        let (scale, Vec3 { x, y, z }) = (Vec3A::from(local.scale), local.translation);
        let own =
            [(x_axis * scale).extend(x), (y_axis * scale).extend(y), (z_axis * scale).extend(z)];
        let row = |above: Vec4| {
            own[0] * above.xxxx() + own[1] * above.yyyy() + own[2] * above.zzzz() + above * Vec4::W
        };
        let mirrors = scale.is_negative_bitmask().count_ones() % 2 == 1;
        Self { rows: self.rows.map(row), mirrored: self.mirrored != mirrors, ..*self }
    }
}

pub struct World {
    /// By node slot.
    pub placements: Vec<Placement>,
    /// By space. Space 0 is the world itself.
    pub anchors: Vec<DVec3>,
    pub parts: Parts,
    pub lights: Lights,
    pub outlook: Outlook,
    /// Only for its room.
    pub found: Found,
    /// The nodes that deform their meshes.
    pub posed: BTreeSet<u32>,
    stale_poses: Vec<u32>,
    /// Since the last time that it was settled. It may have been a joint.
    has_lost_node: bool,
    joints: Vec<Affine3A>,
    free_spaces: Vec<u32>,
    /// By node slot. Whatever is below a stale node is stale too.
    is_stale: Vec<bool>,
    /// Every stale node, mostly parents first.
    stale: Vec<u32>,
    ancestors: Vec<u32>,
    resized_looks: Vec<bool>,
}

impl World {
    pub fn new() -> Self {
        Self {
            placements: vec![],
            anchors: vec![DVec3::ZERO],
            parts: Parts::default(),
            lights: Lights::default(),
            outlook: Outlook::default(),
            found: Found::default(),
            posed: BTreeSet::new(),
            stale_poses: vec![],
            has_lost_node: false,
            joints: vec![],
            free_spaces: vec![],
            is_stale: vec![],
            stale: vec![],
            ancestors: vec![],
            resized_looks: vec![],
        }
    }

    pub fn add_node(&mut self, tree: &Tree, slot: u32) {
        self.placements.resize(tree.locals.len(), ABOVE_ROOT);
        self.is_stale.resize(tree.locals.len(), false);
        // Nodes that come and go in a scene that is never drawn would make the list grow for ever.
        if self.stale.len() > 2 * tree.locals.len() {
            self.settle(tree);
        }
        self.invalidate(tree, slot);
    }

    pub fn remove_node(&mut self, tree: &Tree, slot: u32) {
        self.is_stale[slot as usize] = false;
        self.has_lost_node = true;
        self.parts.assign(slot, std::iter::empty(), false);
        if tree.details(slot).is_some() {
            self.posed.remove(&slot);
            self.outlook.billboards.remove(&slot);
            self.outlook.chosen.remove(&slot);
            self.lights.note(slot, false, false);
        }
        self.free_spaces
            .extend(tree.details(slot).map(|details| details.space).filter(|&space| space != 0));
    }

    pub fn new_space(&mut self) -> u32 {
        self.free_spaces.pop().unwrap_or_else(|| {
            self.anchors.push(DVec3::ZERO);
            self.anchors.len() as u32 - 1
        })
    }

    /// Notes that `top` has moved or changed, and so all that is below it.
    #[inline]
    pub fn invalidate(&mut self, tree: &Tree, top: u32) {
        if !self.is_stale[top as usize] {
            self.invalidate_subtree(tree, top);
        }
    }

    fn invalidate_subtree(&mut self, tree: &Tree, top: u32) {
        let mut next = Some(top);
        while let Some(slot) = next {
            let was_fresh = !std::mem::replace(&mut self.is_stale[slot as usize], true);
            if was_fresh {
                self.stale.push(slot);
            }
            next = tree.step(top, slot, was_fresh);
        }
    }

    pub fn settle(&mut self, tree: &Tree) {
        if self.parts.refresh_extents(&mut self.resized_looks) {
            for index in 0..self.parts.list.len() {
                let part = self.parts.list[index];
                if part.node != NONE && self.resized_looks[part.look()] {
                    let placement = self.placements[part.node as usize];
                    self.place_part(index, &placement);
                    self.stale_poses.extend(self.posed.get(&part.node));
                }
            }
        }
        let has_lost_node = std::mem::take(&mut self.has_lost_node);
        if !self.stale.is_empty() || has_lost_node {
            self.outlook.seen = None;
            let is_stale = |slot: u32| self.is_stale[slot as usize];
            let has_moved = |&slot: &u32| {
                let skin = tree
                    .details(slot)
                    .and_then(|details| details.deformation.as_ref()?.skin.as_ref());
                is_stale(slot)
                    || skin.is_some_and(|skin| {
                        skin.joints
                            .iter()
                            .any(|&it| tree.slot_of(it).map_or(has_lost_node, is_stale))
                    })
            };
            self.stale_poses.extend(self.posed.iter().copied().filter(has_moved));
            self.lights.is_stale |= self.lights.nodes.iter().copied().any(is_stale);
        }

        let mut stale = std::mem::take(&mut self.stale);
        for slot in stale.drain(..) {
            if !self.is_stale[slot as usize] {
                continue;
            }
            if self.is_stale.get(tree.parent(slot) as usize) == Some(&true) {
                self.place_ancestors(tree, slot);
            }
            self.place(tree, slot);
        }
        self.stale = stale;

        while let Some(slot) = self.stale_poses.pop() {
            self.pose(tree, slot);
        }
        self.lights.refresh(tree, &self.placements, &self.anchors);
    }

    fn pose(&mut self, tree: &Tree, slot: u32) {
        let Some(deformation) = tree.details(slot).and_then(|details| details.deformation.as_ref())
        else {
            return;
        };
        let placement = self.placements[slot as usize];
        let joints = deformation.skin.as_ref().map(|skin| {
            let to_node = placement.affine().inverse();
            self.joints.clear();
            self.joints.extend(skin.joints.iter().enumerate().map(|(index, &joint)| {
                let Some(joint) = tree.slot_of(joint).map(|slot| &self.placements[slot as usize])
                else {
                    return Affine3A::IDENTITY;
                };
                let mut to_space = joint.affine();
                to_space.translation += (self.anchors[joint.space as usize]
                    - self.anchors[placement.space as usize])
                    .as_vec3a();
                to_node
                    * to_space
                    * Affine3A::from_mat4(*skin.inverse_binds.get(index).unwrap_or(&Mat4::IDENTITY))
            }));
            &self.joints[..]
        });
        for index in self.parts.of_node(slot) {
            if let Some(Look {
                content: Content::Mesh(mesh, _), pose: Some(pose), extent, ..
            }) = &mut self.parts.looks[self.parts.list[index].look()]
            {
                *extent = pose.update(mesh, &deformation.weights, joints);
            }
        }
        self.parts.of_node(slot).for_each(|index| self.place_part(index, &placement));
    }

    /// Skins here whatever has more joints than a device takes.
    pub fn bake_skins(&mut self, max_joints: u32) {
        for &slot in &self.posed {
            for index in self.parts.of_node(slot) {
                if let Some(Look { content: Content::Mesh(mesh, _), pose: Some(pose), .. }) =
                    &mut self.parts.looks[self.parts.list[index].look()]
                {
                    pose.bake(mesh, max_joints);
                }
            }
        }
    }

    #[cold]
    fn place_ancestors(&mut self, tree: &Tree, slot: u32) {
        self.ancestors
            .extend(tree.lineage(slot).skip(1).take_while(|&above| self.is_stale[above as usize]));
        while let Some(highest) = self.ancestors.pop() {
            self.place(tree, highest);
        }
    }

    #[inline(always)]
    fn place(&mut self, tree: &Tree, slot: u32) {
        let local = &tree.locals[slot as usize];
        let above = self.placements.get(local.parent as usize).unwrap_or(&ABOVE_ROOT);
        let mut placement = match tree.details(slot) {
            None => above.child(local),
            Some(details) => self.place_with_overrides(*above, local, details, slot),
        };
        if !self.outlook.chosen.is_empty() {
            placement.active &= self.outlook.chosen.get(&local.parent).is_none_or(|&it| it == slot);
        }
        self.placements[slot as usize] = placement;
        self.is_stale[slot as usize] = false;
        for index in self.parts.of_node(slot) {
            self.place_part(index, &placement);
        }
    }

    fn place_with_overrides(
        &mut self,
        mut above: Placement,
        local: &Local,
        details: &Details,
        slot: u32,
    ) -> Placement {
        let overrides = &details.overrides;
        if details.space != 0 {
            let anchor = self.anchors[above.space as usize]
                + above.in_f64().transform_point3(overrides.origin);
            self.anchors[details.space as usize] = anchor;
            (above.rows, above.space) = (above.rows.map(|row| row.with_w(0.0)), details.space);
        }
        let mut placement = Placement {
            layers: overrides.layers.map_or(above.layers, |layers| layers.0),
            group: if overrides.sorting == Sorting::Separately { above.group } else { slot },
            priority: overrides.priority.unwrap_or(above.priority),
            active: above.active && !overrides.inactive,
            ..above.child(local)
        };
        if let (Some(billboard), Some(viewpoint)) = (overrides.billboard, self.outlook.viewpoint) {
            billboard.turn(&mut placement, self.anchors[above.space as usize], viewpoint);
        }
        placement
    }

    #[inline(always)]
    fn place_part(&mut self, index: usize, placement: &Placement) {
        let part = self.parts.list[index];
        let Some(&Look { extent: Some(extent), keeps_screen_size, .. }) =
            self.parts.look_of(&part).filter(|_| placement.active)
        else {
            return self.parts.spheres.set(index, NOWHERE);
        };
        let (center, radius) =
            (placement.apply(extent.center), extent.radius * placement.largest_stretch());
        let variant = part.variant & !1 | u32::from(placement.mirrored);
        self.parts.list[index] = Part {
            center,
            radius,
            variant,
            layers: placement.layers,
            space: placement.space,
            ..part
        };

        // Culling works in f32 from the world's origin, so the sphere grows by what that can lose.
        let in_world = match placement.space {
            0 => center,
            space => (self.anchors[space as usize] + center.as_dvec3()).as_vec3(),
        };
        let reach = if keeps_screen_size { EVERYWHERE } else { radius };
        let padded = reach + Vec3A::from(in_world).abs().max_element() * ROUNDING;
        self.parts
            .spheres
            .set(index, if padded.is_finite() { in_world.extend(padded) } else { NOWHERE });
    }

    pub fn extent(&self, part: &Part) -> Option<Extent> {
        self.parts.look_of(part)?.extent
    }

    /// The half sides of the world-aligned box around a part.
    pub fn half_size(&self, part: &Part) -> Vec3 {
        let own = self.extent(part).unwrap_or_default().half_size.extend(0.0);
        Vec3::from(self.placements[part.node as usize].rows.map(|row| row.abs().dot(own)))
    }

    pub fn transform(&self, slot: u32) -> DAffine3 {
        let placement = &self.placements[slot as usize];
        DAffine3::from_translation(self.anchors[placement.space as usize]) * placement.in_f64()
    }

    /// Each part of an active node under `top` that has vertices, in the order of the tree.
    pub fn shown_under<'a>(&'a self, tree: &'a Tree, top: u32) -> impl Iterator<Item = &'a Part> {
        tree.subtree(top).flat_map(move |slot| {
            let active = self.placements[slot as usize].active;
            self.parts.list[self.parts.of_node(slot)]
                .iter()
                .filter(move |part| active && self.extent(part).is_some())
        })
    }

    pub fn bounds(&self, tree: &Tree, top: u32) -> Option<Bounds> {
        let boxes = self.shown_under(tree, top).map(|part| {
            let center = self.anchors[part.space as usize] + part.center.as_dvec3();
            let half_size = self.half_size(part).as_dvec3();
            Bounds { min: center - half_size, max: center + half_size }
        });
        boxes.filter(|bounds| bounds.size().is_finite()).reduce(Bounds::union)
    }
}
