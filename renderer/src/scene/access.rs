//! Reading and changing a node that is in a scene.

use super::node::Overrides;
use super::parts::Content;
use super::tree::{Local, NONE, NodeMetadata, present};
use super::world::World;
use super::{NodeId, Scene, Skin, Sorting, pose::Deformation, variants::MaterialChoice};
use crate::camera::facing;
use crate::{
    Billboard, Bounds, Camera, Collider, Label, Layers, Lens, Light, Material, Mesh, Switch,
};
use glam::{DAffine3, DMat3, DVec3, Quat, Vec3};
use serde_json::Value;
use std::sync::Arc;

/// A node of a scene, to read.
#[derive(Clone, Copy, Debug)]
pub struct NodeRef<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) slot: u32,
}

impl<'a> NodeRef<'a> {
    fn at(self, slot: u32) -> Self {
        Self { slot, ..self }
    }

    fn local(self) -> &'a Local {
        &self.scene.tree.locals[self.slot as usize]
    }

    pub(super) fn overrides(self) -> Overrides {
        self.scene.tree.details(self.slot).map(|details| details.overrides).unwrap_or_default()
    }

    /// Its id.
    pub fn id(self) -> NodeId {
        self.scene.id(self.slot)
    }

    /// Its name, if it has one.
    pub fn name(self) -> Option<&'a str> {
        self.scene.tree.details(self.slot)?.name.as_deref()
    }

    /// What to call it in a list: its name or, if it has none, that of its mesh.
    pub fn display_name(self) -> Option<String> {
        let of_mesh = || {
            self.meshes().iter().find_map(|(mesh, _)| mesh.name().filter(|name| !name.is_empty()))
        };
        let own = self.name().filter(|name| !name.is_empty());
        own.map(String::from).or_else(|| Some(String::from(&*of_mesh()?)))
    }

    /// The app's own data, which is saved as the node's glTF `extras`.
    pub fn extras(self) -> Option<&'a Value> {
        self.metadata()?.extras.as_deref()
    }

    pub(crate) fn metadata(self) -> Option<&'a NodeMetadata> {
        self.scene.tree.details(self.slot)?.metadata.as_deref()
    }

    /// `None` for the root.
    pub fn parent(self) -> Option<Self> {
        present(self.local().parent).map(|slot| self.at(slot))
    }

    /// Its children, in order.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.scene.tree.children(self.slot).map(move |slot| self.at(slot))
    }

    /// All that is below it, parents first.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.scene.tree.subtree(self.slot).skip(1).map(move |slot| self.at(slot))
    }

    /// Relative to its parent.
    pub fn translation(self) -> Vec3 {
        self.local().translation
    }

    /// Relative to its parent.
    pub fn rotation(self) -> Quat {
        self.local().rotation
    }

    /// Relative to its parent.
    pub fn scale(self) -> Vec3 {
        self.local().scale
    }

    /// See [`Node::origin`](super::Node::origin).
    pub fn origin(self) -> DVec3 {
        self.overrides().origin
    }

    /// Its own flag. It is drawn only if its ancestors are active too.
    pub fn is_active(self) -> bool {
        !self.overrides().inactive
    }

    /// Its own layers, or `None` if it takes its parent's.
    pub fn layers(self) -> Option<Layers> {
        self.overrides().layers
    }

    /// See [`Node::sorting`](super::Node::sorting).
    pub fn sorting(self) -> Sorting {
        self.overrides().sorting
    }

    /// Its own priority, or `None` if it takes its parent's.
    pub fn priority(self) -> Option<i16> {
        self.overrides().priority
    }

    /// How it chooses among its children, if it does.
    pub fn switch(self) -> Option<&'a Switch> {
        self.scene.tree.details(self.slot)?.switch.as_deref()
    }

    /// How it faces the camera, if it does.
    pub fn billboard(self) -> Option<Billboard> {
        self.overrides().billboard
    }

    /// What it collides as, if anything.
    pub fn collider(self) -> Option<Collider> {
        self.overrides().collider
    }

    /// The meshes that it shows.
    pub fn meshes(self) -> Vec<(Mesh, Material)> {
        let pair = |content: &Content| match content {
            Content::Mesh(mesh, material) => Some((mesh.clone(), material.clone())),
            Content::Label(_) => None,
        };
        self.scene.world.lock().parts.contents(self.slot).filter_map(pair).collect()
    }

    /// The labels that it shows.
    pub fn labels(self) -> Vec<Label> {
        self.scene
            .world
            .lock()
            .parts
            .contents(self.slot)
            .filter_map(Content::label)
            .cloned()
            .collect()
    }

    /// Its lens, if it is a camera.
    pub fn lens(self) -> Option<Lens> {
        self.scene.tree.details(self.slot)?.lens
    }

    /// Its light, if it has one.
    pub fn light(self) -> Option<Light> {
        self.scene.tree.details(self.slot)?.light
    }

    /// The tops of the subtrees that its light is limited to, or `None` if it falls on everything.
    pub fn light_scope(self) -> Option<&'a [NodeId]> {
        self.scene.tree.details(self.slot)?.light_scope.as_deref()
    }

    fn deformation(self) -> Option<&'a Deformation> {
        self.scene.tree.details(self.slot)?.deformation.as_ref()
    }

    /// What bends its meshes, if anything.
    pub fn skin(self) -> Option<&'a Skin> {
        self.deformation()?.skin.as_ref()
    }

    /// How much of each morph target its meshes have. Those past the end are at 0.
    pub fn morph_weights(self) -> &'a [f32] {
        self.deformation().map_or(&[], |deformation| &deformation.weights)
    }

    #[cfg(feature = "gltf")]
    pub(crate) fn choices(self) -> &'a [MaterialChoice] {
        self.scene.tree.details(self.slot).map_or(&[], |details| &details.choices)
    }

    /// If it is a camera, that camera in world space. Scale does not affect what it sees.
    pub fn camera(self) -> Option<Camera> {
        let (lens, transform) = (self.lens()?, self.world_transform());
        let back = transform.matrix3.z_axis.normalize_or(DVec3::Z);
        let right =
            transform.matrix3.y_axis.cross(back).normalize_or(back.any_orthonormal_vector());
        let rotation = Quat::from_mat3(&DMat3::from_cols(right, back.cross(right), back).as_mat3());
        Some(Camera { lens, position: transform.translation, rotation })
    }

    /// From its own space to the world's.
    pub fn world_transform(self) -> DAffine3 {
        let (tree, mut world) = (&self.scene.tree, self.scene.world.lock());
        // Other nodes are the same from anywhere, so the last view's work need not be undone for them.
        let billboards = &world.outlook.billboards;
        match !billboards.is_empty()
            && tree.lineage(self.slot).any(|slot| billboards.contains(&slot))
        {
            true => world.settle_for(tree, None),
            false => world.settle(tree),
        }
        world.transform(self.slot)
    }

    /// The box in world space around the active meshes of its subtree, or `None` if there are none.
    pub fn world_bounds(self) -> Option<Bounds> {
        self.scene.world().bounds(&self.scene.tree, self.slot)
    }
}

/// A node of a scene, to change. Setters can be chained.
#[derive(Debug)]
pub struct NodeMut<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) slot: u32,
}

impl NodeMut<'_> {
    #[inline]
    fn changed(&mut self) -> &mut Self {
        self.scene.world.get_mut().invalidate(&self.scene.tree, self.slot);
        self
    }

    #[inline]
    fn local(&mut self) -> &mut Local {
        &mut self.scene.tree.locals[self.slot as usize]
    }

    pub(super) fn set_overrides(&mut self, change: impl FnOnce(&mut Overrides)) -> &mut Self {
        let details = self.scene.tree.details_mut(self.slot);
        change(&mut details.overrides);
        if details.space == 0 && details.overrides.origin != DVec3::ZERO {
            details.space = self.scene.world.get_mut().new_space();
        }
        let billboards = &mut self.scene.world.get_mut().outlook.billboards;
        match details.overrides.billboard {
            Some(_) => billboards.insert(self.slot),
            None => billboards.remove(&self.slot),
        };
        self.changed()
    }

    /// Names it.
    pub fn set_name(&mut self, name: impl Into<String>) -> &mut Self {
        self.scene.tree.details_mut(self.slot).name = Some(name.into());
        self
    }

    /// Replaces its [`extras`](NodeRef::extras) or, with `None`, removes them.
    pub fn set_extras(&mut self, extras: impl Into<Option<Value>>) -> &mut Self {
        self.metadata_mut().extras = extras.into().map(Arc::new);
        self
    }

    pub(crate) fn metadata_mut(&mut self) -> &mut NodeMetadata {
        self.scene.tree.details_mut(self.slot).metadata.get_or_insert_default()
    }

    /// Moves it, relative to its parent.
    #[inline]
    pub fn set_translation(&mut self, translation: impl Into<Vec3>) -> &mut Self {
        self.local().translation = translation.into();
        self.changed()
    }

    /// Turns it, relative to its parent.
    #[inline]
    pub fn set_rotation(&mut self, rotation: Quat) -> &mut Self {
        self.local().rotation = rotation;
        self.changed()
    }

    /// Turns its -Z to a point in its parent's space, with +Y up.
    pub fn look_at(&mut self, target: impl Into<Vec3>) -> &mut Self {
        let direction = target.into() - self.local().translation;
        self.set_rotation(facing(direction))
    }

    /// Scales it, relative to its parent.
    #[inline]
    pub fn set_scale(&mut self, scale: impl Into<Vec3>) -> &mut Self {
        self.local().scale = scale.into();
        self.changed()
    }

    /// See [`Node::origin`](super::Node::origin).
    pub fn set_origin(&mut self, origin: impl Into<DVec3>) -> &mut Self {
        self.set_overrides(|overrides| overrides.origin = origin.into())
    }

    /// Shows or hides it with its subtree.
    pub fn set_active(&mut self, active: bool) -> &mut Self {
        self.set_overrides(|overrides| overrides.inactive = !active)
    }

    /// Puts it on these layers or, with `None`, on its parent's.
    pub fn set_layers(&mut self, layers: impl Into<Option<Layers>>) -> &mut Self {
        self.set_overrides(|overrides| overrides.layers = layers.into())
    }

    /// See [`Node::sorting`](super::Node::sorting).
    pub fn set_sorting(&mut self, sorting: Sorting) -> &mut Self {
        self.set_overrides(|overrides| overrides.sorting = sorting)
    }

    /// See [`Node::priority`](super::Node::priority). `None` takes its parent's.
    pub fn set_priority(&mut self, priority: impl Into<Option<i16>>) -> &mut Self {
        self.set_overrides(|overrides| overrides.priority = priority.into())
    }

    /// Shows only one of its children or, with `None`, all.
    pub fn set_switch(&mut self, switch: impl Into<Option<Switch>>) -> &mut Self {
        let (switch, chosen) =
            (switch.into().map(Box::new), &mut self.scene.world.get_mut().outlook.chosen);
        match switch {
            Some(_) => chosen.insert(self.slot, NONE),
            None => chosen.remove(&self.slot),
        };
        self.scene.tree.details_mut(self.slot).switch = switch;
        self.changed()
    }

    /// Turns it to face each camera or, with `None`, no longer does.
    pub fn set_billboard(&mut self, billboard: impl Into<Option<Billboard>>) -> &mut Self {
        self.set_overrides(|overrides| overrides.billboard = billboard.into())
    }

    /// Gives it a shape to collide as or, with `None`, takes that away.
    pub fn set_collider(&mut self, collider: impl Into<Option<Collider>>) -> &mut Self {
        self.set_overrides(|overrides| overrides.collider = collider.into())
    }

    /// Makes it a camera or, with `None`, no longer one.
    pub fn set_lens(&mut self, lens: impl Into<Option<Lens>>) -> &mut Self {
        self.scene.tree.details_mut(self.slot).lens = lens.into();
        self
    }

    /// Gives it a light or, with `None`, takes that away.
    pub fn set_light(&mut self, light: impl Into<Option<Light>>) -> &mut Self {
        let light = light.into();
        self.scene.tree.details_mut(self.slot).light = light;
        self.scene.world.get_mut().lights.note(self.slot, light.is_some(), false);
        self
    }

    /// Lets its light fall only on these nodes and what is below them or, with `None`, on everything.
    pub fn set_light_scope(&mut self, tops: Option<Vec<NodeId>>) -> &mut Self {
        let details = self.scene.tree.details_mut(self.slot);
        details.light_scope = tops;
        self.scene.world.get_mut().lights.note(self.slot, details.light.is_some(), true);
        self
    }

    /// Bends those of its meshes that have joints or, with `None`, no longer does.
    pub fn set_skin(&mut self, skin: impl Into<Option<Skin>>) -> &mut Self {
        self.deformation().skin = skin.into();
        // Fresh parts, since whether a part is skinned is settled when it is first drawn.
        self.replace(std::iter::empty(), |_| true)
    }

    /// Sets how much of each morph target its meshes have.
    pub fn set_morph_weights(&mut self, weights: &[f32]) -> &mut Self {
        self.morph_weights_mut(weights.len()).copy_from_slice(weights);
        self
    }

    pub(crate) fn morph_weights_mut(&mut self, count: usize) -> &mut [f32] {
        let weights = &mut self.changed().deformation().weights;
        weights.resize(count, 0.0);
        weights
    }

    fn deformation(&mut self) -> &mut Deformation {
        if self.scene.world.get_mut().posed.insert(self.slot) {
            self.replace(std::iter::empty(), |_| true);
        }
        self.scene.tree.details_mut(self.slot).deformation.get_or_insert_default()
    }

    pub(crate) fn set_choices(&mut self, choices: Vec<MaterialChoice>) {
        if !choices.is_empty() || self.scene.tree.details(self.slot).is_some() {
            self.scene.tree.details_mut(self.slot).choices = choices;
        }
    }

    /// Replaces its meshes. The new ones have no part in the scene's material variants.
    pub fn set_meshes(&mut self, meshes: impl IntoIterator<Item = (Mesh, Material)>) -> &mut Self {
        self.set_choices(vec![]);
        self.replace(
            meshes.into_iter().map(|(mesh, material)| Content::Mesh(mesh, material)),
            |old| old.label().is_some(),
        )
    }

    /// Replaces its labels. An `Option` will do for one or none.
    pub fn set_labels(&mut self, labels: impl IntoIterator<Item = Label>) -> &mut Self {
        self.replace(labels.into_iter().map(|label| Content::Label(Box::new(label))), |old| {
            old.label().is_none()
        })
    }

    fn replace(
        &mut self,
        new: impl Iterator<Item = Content>,
        stays: fn(&&Content) -> bool,
    ) -> &mut Self {
        let World { parts, posed, .. } = self.scene.world.get_mut();
        let kept: Vec<_> = parts.contents(self.slot).filter(stays).cloned().collect();
        parts.assign(self.slot, kept.into_iter().chain(new), posed.contains(&self.slot));
        self.changed()
    }
}
