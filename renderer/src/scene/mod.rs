//! The scene graph.

mod access;
mod copy;
pub(crate) mod lights;
mod node;
pub(crate) mod outlook;
pub(crate) mod parts;
pub(crate) mod pose;
pub(crate) mod sphere_tree;
pub(crate) mod spheres;
pub(crate) mod tree;
pub(crate) mod variants;
pub(crate) mod world;

pub use access::{NodeMut, NodeRef};
pub use node::{Collider, Node, NodeId, Sorting};
pub use outlook::{Billboard, Switch};
pub use {copy::SceneCopy, pose::Skin};

use crate::error::ensure;
use crate::shared::Shared;
use crate::{Animation, Bounds, Camera, Error, Result, SceneInfo};
use outlook::Viewpoint;
use parking_lot::{Mutex, MutexGuard};
use std::collections::BTreeSet;
use std::path::PathBuf;
use tree::{Local, NONE, ROOT, Tree};
use world::World;

/// A tree of nodes, some of which show meshes or hold cameras or lights. It is plain data: build it on any
/// thread, and draw it with any number of renderers.
///
/// ```
/// use ashglow::{Color, Material, Mesh, Node, Scene, glam::Quat};
///
/// let (ball, chalk) = (Mesh::sphere(1.0), Material::lit(Color::WHITE));
/// let mut scene = Scene::new();
/// let earth = scene.add(Node::mesh(&ball, &chalk).named("earth"));
/// let moon = scene.add_child(earth, Node::mesh(&ball, &chalk).at([4.0, 0.0, 0.0]).scaled(0.25))?;
///
/// scene.node_mut(earth)?.set_rotation(Quat::from_rotation_y(std::f32::consts::PI));
/// assert!(scene.node(moon)?.world_transform().translation.x < -3.9);
/// # Ok::<(), ashglow::Error>(())
/// ```
pub struct Scene {
    pub(crate) tree: Tree,
    /// Behind a lock only so that it can be brought up to date through `&Scene`.
    world: Mutex<World>,
    /// What renderers know the scene by.
    pub(crate) identity: Shared<()>,
    last_stamp: u32,
    animations: Vec<Animation>,
    info: SceneInfo,
    /// What its file had that it does not hold, and so cannot save.
    pub(crate) left_out: BTreeSet<String>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) lists_all_files: bool,
    pub(crate) variants: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Scene {
    /// A scene with only its root.
    pub fn new() -> Self {
        let identity = Shared::new(());
        // Scenes start their stamps far apart, so that one's ids mean nothing to another.
        let last_stamp = (identity.id().0 as u32).wrapping_mul(0x9e37_79b9);
        let mut scene = Self {
            tree: Tree::default(),
            world: Mutex::new(World::new()),
            identity,
            last_stamp,
            animations: vec![],
            info: SceneInfo::default(),
            left_out: BTreeSet::new(),
            files: vec![],
            lists_all_files: true,
            variants: vec![],
            warnings: vec![],
        };
        scene.insert(NONE, Node::new());
        scene
    }

    /// The node above all others. Move it, or give it an origin, to move the whole scene.
    pub fn root(&self) -> NodeId {
        self.id(ROOT)
    }

    /// Adds a node under the root.
    pub fn add(&mut self, node: Node) -> NodeId {
        self.insert(ROOT, node)
    }

    /// Adds a node as the last child of `parent`.
    pub fn add_child(&mut self, parent: NodeId, node: Node) -> Result<NodeId> {
        Ok(self.insert(self.slot(parent)?, node))
    }

    fn insert(&mut self, parent: u32, node: Node) -> NodeId {
        let Node {
            name,
            translation,
            rotation,
            scale,
            first_content,
            more_contents,
            lens,
            light,
            switch,
            overrides,
        } = node;
        self.last_stamp = self.last_stamp.wrapping_add(1) % NONE;
        let slot = self.tree.insert(Local {
            rotation,
            translation,
            stamp: self.last_stamp,
            scale,
            parent: NONE,
        });
        if parent != NONE {
            self.tree.attach(slot, parent);
        }
        let world = self.world.get_mut();
        world.add_node(&self.tree, slot);
        world.parts.assign(slot, first_content.into_iter().chain(more_contents), false);
        if name.is_some() || lens.is_some() || overrides != Default::default() {
            let details = self.tree.details_mut(slot);
            (details.name, details.lens) = (name, lens);
            NodeMut { scene: self, slot }.set_overrides(|own| *own = overrides);
        }
        if let Some(switch) = switch {
            NodeMut { scene: self, slot }.set_switch(*switch);
        }
        if light.is_some() {
            NodeMut { scene: self, slot }.set_light(light);
        }
        self.id(slot)
    }

    /// Removes a node and all that is below it.
    pub fn remove(&mut self, node: NodeId) -> Result<()> {
        let top = self.slot(node)?;
        ensure!(top != ROOT, "a scene's root cannot be removed");
        self.tree.detach(top);
        let mut next = Some(top);
        while let Some(slot) = next {
            next = self.tree.step(top, slot, true);
            self.world.get_mut().remove_node(&self.tree, slot);
            self.tree.release(slot);
        }
        Ok(())
    }

    /// Makes `node` the last child of `parent`. It keeps its own transform, so it may move in the world.
    pub fn reparent(&mut self, node: NodeId, parent: NodeId) -> Result<()> {
        let (slot, parent) = (self.slot(node)?, self.slot(parent)?);
        ensure!(
            self.tree.lineage(parent).all(|above| above != slot),
            "a node cannot be moved into its own subtree"
        );
        self.tree.detach(slot);
        self.tree.attach(slot, parent);
        self.world.get_mut().invalidate(&self.tree, slot);
        Ok(())
    }

    /// Reads a node.
    pub fn node(&self, node: NodeId) -> Result<NodeRef<'_>> {
        Ok(NodeRef { scene: self, slot: self.slot(node)? })
    }

    /// Changes a node.
    #[inline]
    pub fn node_mut(&mut self, node: NodeId) -> Result<NodeMut<'_>> {
        Ok(NodeMut { slot: self.slot(node)?, scene: self })
    }

    /// Every node but the root, parents first.
    pub fn nodes(&self) -> impl Iterator<Item = NodeRef<'_>> {
        NodeRef { scene: self, slot: ROOT }.descendants()
    }

    /// The number of nodes, not counting the root.
    pub fn node_count(&self) -> usize {
        self.tree.len() - 1
    }

    /// The first node of this name.
    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.nodes().find(|node| node.name() == Some(name)).map(NodeRef::id)
    }

    /// Every node that holds a camera, parents first.
    pub fn cameras(&self) -> impl Iterator<Item = NodeRef<'_>> {
        self.nodes().filter(|node| node.lens().is_some())
    }

    /// The first camera.
    pub fn first_camera(&self) -> Option<NodeId> {
        self.cameras().next().map(NodeRef::id)
    }

    /// The first camera of this name.
    pub fn find_camera(&self, name: &str) -> Option<NodeId> {
        self.cameras().find(|node| node.name() == Some(name)).map(NodeRef::id)
    }

    /// The box around every active mesh, or `None` if there is none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.world().bounds(&self.tree, ROOT)
    }

    /// Those of its file, and those that were added. Nothing plays until it is told to.
    pub fn animations(&self) -> &[Animation] {
        &self.animations
    }

    /// The first animation of this name.
    pub fn animation(&self, name: &str) -> Result<&Animation> {
        named_animation(&self.animations, name)
    }

    /// Keeps an animation with the scene, to be saved and instantiated with it.
    pub fn add_animation(&mut self, animation: Animation) {
        self.animations.push(animation);
    }

    /// Its name, copyright and `extras`.
    pub fn info(&self) -> &SceneInfo {
        &self.info
    }

    /// The same, to change.
    pub fn info_mut(&mut self) -> &mut SceneInfo {
        &mut self.info
    }

    /// The files that its own file refers to, such as images and buffers, as far as they were found. Those
    /// that it names but has no use for are listed too, so an app can avoid writing over any of them.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether [`files`](Self::files) is complete. It is not if a material library exists and could not be read.
    pub fn lists_all_files(&self) -> bool {
        self.lists_all_files
    }

    /// What was left out or replaced when the scene was loaded.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn world(&self) -> MutexGuard<'_, World> {
        self.world_from(None)
    }

    /// With its switches and billboards as a camera has them.
    pub(crate) fn world_from(&self, camera: Option<&Camera>) -> MutexGuard<'_, World> {
        let mut world = self.world.lock();
        world.settle_for(
            &self.tree,
            camera.map(|it| Viewpoint { position: it.position, rotation: it.rotation.normalize() }),
        );
        world
    }

    /// How the node in `slot` sorts its subtree.
    pub(crate) fn sorting(&self, slot: u32) -> Sorting {
        NodeRef { scene: self, slot }.sorting()
    }

    pub(crate) fn id(&self, slot: u32) -> NodeId {
        NodeId { slot, stamp: self.tree.locals[slot as usize].stamp }
    }

    #[inline]
    pub(crate) fn slot(&self, node: NodeId) -> Result<u32> {
        let Some(slot) = self.tree.slot_of(node) else { return Err(Error::StaleNode) };
        Ok(slot)
    }
}

fn named_animation<'a>(animations: &'a [Animation], name: &str) -> Result<&'a Animation> {
    animations.iter().find(|animation| animation.name() == name).ok_or_else(|| {
        let known: Vec<_> = animations.iter().map(Animation::name).collect();
        Error::Invalid(format!("there is no animation named {name:?}; the scene has {known:?}"))
    })
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Scene").field("nodes", &self.node_count()).finish_non_exhaustive()
    }
}
