//! The description of a node that is about to be added.

use super::{NodeRef, parts::Content};
use crate::camera::facing;
use crate::{Billboard, Camera, Label, Layers, Lens, Light, Material, Mesh, Switch};
use glam::{DVec3, Quat, Vec3};

/// Names a node of one scene. Once the node is removed, the id names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    pub(super) slot: u32,
    pub(super) stamp: u32,
}

/// How the translucent objects of a subtree are put in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sorting {
    /// Each by its own depth, among all the others.
    #[default]
    Separately,
    /// Together, at the depth of the whole subtree, and by depth among themselves.
    AsGroup,
    /// Together, at the depth of the whole subtree, and in the order of the tree among themselves.
    TreeOrder,
}

/// The shape that a node collides as, in its own space. It follows the node's transform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collider {
    /// A ball of this radius. Under an uneven scale it takes the largest.
    Sphere(f32),
    /// A solid box with these side lengths. It does not shear.
    Cuboid(Vec3),
    /// The triangles of its meshes, as they are posed. They are a surface: what is wholly inside touches none.
    Meshes,
}

/// The settings that most nodes leave alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overrides {
    pub inactive: bool,
    pub origin: DVec3,
    pub layers: Option<Layers>,
    pub sorting: Sorting,
    pub priority: Option<i16>,
    pub billboard: Option<Billboard>,
    pub collider: Option<Collider>,
}

/// A node to give to [`Scene::add`](super::Scene::add). Afterwards, change it through
/// [`Scene::node_mut`](super::Scene::node_mut).
///
/// ```
/// use ashglow::{Color, Material, Mesh, Node, Scene};
///
/// let ball = Node::mesh(&Mesh::sphere(1.0), &Material::lit(Color::WHITE));
/// Scene::new().add(ball.named("ball").at([0.0, 1.0, 0.0]).scaled(0.5));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Node {
    pub(super) name: Option<String>,
    pub(super) translation: Vec3,
    pub(super) rotation: Quat,
    pub(super) scale: Vec3,
    pub(super) first_content: Option<Content>,
    /// Apart from the first, so that the usual node is described without allocating.
    pub(super) more_contents: Vec<Content>,
    pub(super) lens: Option<Lens>,
    pub(super) light: Option<Light>,
    pub(super) switch: Option<Box<Switch>>,
    pub(super) overrides: Overrides,
}

impl Default for Node {
    fn default() -> Self {
        Self::new()
    }
}

impl Node {
    /// A node that only holds other nodes.
    pub fn new() -> Self {
        Self {
            name: None,
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            first_content: None,
            more_contents: vec![],
            lens: None,
            light: None,
            switch: None,
            overrides: Overrides::default(),
        }
    }

    /// A node that shows a mesh.
    pub fn mesh(mesh: &Mesh, material: &Material) -> Self {
        Self::new().and_mesh(mesh, material)
    }

    /// A node that shows several meshes, such as those of a [`Sketch`](crate::Sketch).
    pub fn meshes(meshes: impl IntoIterator<Item = (Mesh, Material)>) -> Self {
        meshes
            .into_iter()
            .fold(Self::new(), |node, (mesh, material)| node.and(Content::Mesh(mesh, material)))
    }

    /// A node that shows a label.
    pub fn label(label: Label) -> Self {
        Self::new().and_label(label)
    }

    /// A node that holds a camera, placed as `camera` is, but relative to its parent. What `f32`
    /// cannot hold of the position becomes the node's [`origin`](Self::origin).
    pub fn camera(camera: Camera) -> Self {
        const EXACT_TO_A_MILLIMETRE: f64 = 8192.0;
        let node = Self::new().with_lens(camera.lens).rotated(camera.rotation);
        if camera.position.abs().max_element() < EXACT_TO_A_MILLIMETRE {
            node.at(camera.position.as_vec3())
        } else {
            node.origin(camera.position)
        }
    }

    /// A node that holds a light.
    pub fn light(light: Light) -> Self {
        Self { light: Some(light), ..Self::new() }
    }

    /// All of a node that does not name other nodes.
    pub(super) fn copy_of(node: NodeRef) -> Self {
        Self {
            name: node.name().map(Into::into),
            translation: node.translation(),
            rotation: node.rotation(),
            scale: node.scale(),
            first_content: None,
            more_contents: node.scene.world.lock().parts.contents(node.slot).cloned().collect(),
            lens: node.lens(),
            light: node.light(),
            switch: node.switch().cloned().map(Box::new),
            overrides: node.overrides(),
        }
    }

    /// Shows another mesh as well.
    pub fn and_mesh(self, mesh: &Mesh, material: &Material) -> Self {
        self.and(Content::Mesh(mesh.clone(), material.clone()))
    }

    /// Shows a label as well.
    pub fn and_label(self, label: Label) -> Self {
        self.and(Content::Label(Box::new(label)))
    }

    fn and(mut self, content: Content) -> Self {
        match self.first_content {
            None => self.first_content = Some(content),
            Some(_) => self.more_contents.push(content),
        }
        self
    }

    /// Makes it a camera, where it stands.
    pub fn with_lens(self, lens: Lens) -> Self {
        Self { lens: Some(lens), ..self }
    }

    /// Names it.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets its translation.
    pub fn at(self, translation: impl Into<Vec3>) -> Self {
        Self { translation: translation.into(), ..self }
    }

    /// Sets its rotation.
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Turns its -Z from where it is now to a point in its parent's space, with +Y up.
    pub fn looking_at(self, target: impl Into<Vec3>) -> Self {
        let direction = target.into() - self.translation;
        self.rotated(facing(direction))
    }

    /// Scales it by the same factor on every axis.
    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(Vec3::splat(factor))
    }

    /// Scales it by a factor for each axis.
    pub fn stretched(self, scale: impl Into<Vec3>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Adds an `f64` offset to its translation. The subtree keeps the precision that it would have
    /// at the world's origin, however far off it is.
    pub fn origin(mut self, origin: impl Into<DVec3>) -> Self {
        self.overrides.origin = origin.into();
        self
    }

    /// Shows or hides it with its subtree.
    pub fn active(mut self, active: bool) -> Self {
        self.overrides.inactive = !active;
        self
    }

    /// Puts it on these layers, with those descendants that do not choose their own.
    pub fn layers(mut self, layers: Layers) -> Self {
        self.overrides.layers = Some(layers);
        self
    }

    /// Shows only one of its children.
    pub fn switch(self, switch: Switch) -> Self {
        Self { switch: Some(switch.into()), ..self }
    }

    /// Turns it to face each camera.
    pub fn billboard(mut self, billboard: Billboard) -> Self {
        self.overrides.billboard = Some(billboard);
        self
    }

    /// Gives it a shape to collide as.
    pub fn collider(mut self, collider: Collider) -> Self {
        self.overrides.collider = Some(collider);
        self
    }

    /// Sets how the translucent objects of its subtree are ordered.
    pub fn sorting(mut self, sorting: Sorting) -> Self {
        self.overrides.sorting = sorting;
        self
    }

    /// Draws the translucent objects of its subtree after all those of a lower priority, whatever
    /// their depth. The default is 0. Inside a group, it counts only among the group's members.
    pub fn priority(mut self, priority: i16) -> Self {
        self.overrides.priority = Some(priority);
        self
    }
}
