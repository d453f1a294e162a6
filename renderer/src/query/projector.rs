use super::region::Region;
use super::shape::Shape;
use crate::{Camera, Mesh, NodeRef, Rect};
use glam::{DAffine3, DVec2, DVec3, Vec2};

/// Half a line, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Which way it goes.
    pub direction: DVec3,
}

/// A camera in a rectangle of the screen. It converts between the world and logical pixels, as
/// [events](crate::Event) and the canvas have them.
///
/// ```
/// use ashglow::{Camera, Projector, Rect, glam::DVec3};
///
/// let camera = Camera::perspective(90.0).look_at([0.0, 0.0, 2.0], [0.0; 3]);
/// let projector = Projector::new(camera, Rect::new(0.0, 0.0, 200.0, 100.0));
/// let place = projector.project(DVec3::Y).unwrap();
/// assert!(place.distance([100.0, 25.0].into()) < 1e-3);
/// assert!(projector.unproject(place, 2.0).distance(DVec3::Y) < 1e-6);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Projector {
    pub(super) camera: Camera,
    rect: Rect,
    /// To the camera's own space, and back.
    pub(super) to_view: DAffine3,
    pub(super) to_world: DAffine3,
    /// What a pixel covers: at depth 1, if perspective.
    pixel: f64,
}

impl Projector {
    /// For a view, use [`View::projector`](crate::View::projector), which works out the rectangle.
    pub fn new(camera: Camera, rect: Rect) -> Self {
        let size = rect.size().max(Vec2::splat(1e-3));
        let to_world = DAffine3::from_rotation_translation(
            camera.rotation.as_dquat().normalize(),
            camera.position,
        );
        let pixel = 2.0 * f64::from(camera.lens.half_extent(size.x / size.y).y) / f64::from(size.y);
        Self { camera, rect, to_view: to_world.inverse(), to_world, pixel }
    }

    /// Its camera.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Its rectangle.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// How far in front of the camera a point is, along the way that it faces.
    pub fn depth(&self, point: impl Into<DVec3>) -> f64 {
        -self.to_view.transform_point3(point.into()).z
    }

    /// How much of the world a logical pixel covers at a depth.
    pub fn pixel_size(&self, depth: f64) -> f64 {
        self.pixel * if self.camera.lens.is_perspective() { depth } else { 1.0 }
    }

    /// Where a point is on the screen, which may be outside the rectangle. `None` if it is behind a
    /// perspective camera.
    pub fn project(&self, point: impl Into<DVec3>) -> Option<Vec2> {
        let local = self.to_view.transform_point3(point.into());
        (self.pixel_size(-local.z) > 0.0).then(|| self.flatten(local))
    }

    /// The point at this depth that is seen at a place on the screen.
    pub fn unproject(&self, position: impl Into<Vec2>, depth: f64) -> DVec3 {
        self.to_world.transform_point3(self.in_view(position.into(), depth))
    }

    /// The line of sight through a place on the screen, from depth 0. Its direction is of unit length.
    pub fn ray(&self, position: impl Into<Vec2>) -> Ray {
        let [origin, ahead] = self.sight(position.into());
        Ray {
            origin: self.to_world.transform_point3(origin),
            direction: self.to_world.transform_vector3(ahead).normalize(),
        }
    }

    /// The least rectangle round the active meshes and labels of a subtree, as they are posed. It reads
    /// every vertex. `None` if nothing of them is in front of the camera.
    pub fn rect_of(&self, top: NodeRef) -> Option<Rect> {
        let mut world = top.scene.world_from(Some(&self.camera));
        let slots =
            top.scene.tree.subtree(top.slot).filter(|&slot| world.placements[slot as usize].active);
        let parts: Vec<_> = slots.flat_map(|slot| world.parts.of_node(slot)).collect();
        let shapes = parts.into_iter().filter_map(|index| Shape::of(&mut world, index, self));
        shapes.filter_map(|shape| self.rect_round(&shape.mesh, shape.to_view)).reduce(Rect::union)
    }

    /// The same, for a mesh at a place in the world.
    pub fn rect_of_mesh(&self, mesh: &Mesh, transform: DAffine3) -> Option<Rect> {
        self.rect_round(mesh, self.to_view * transform)
    }

    fn rect_round(&self, mesh: &Mesh, to_view: DAffine3) -> Option<Rect> {
        let (data, ahead) = (&mesh.0.read().data, Region::ahead_of(self));
        let points = data.indices.chunks(data.topology.corners()).flat_map(|primitive| {
            let corners = super::shape::corners(data, primitive, to_view);
            ahead.cut(corners).into_iter().map(move |weights| self.flatten(corners * weights))
        });
        Some(Rect::around(points)).filter(|rect| rect.min.cmple(rect.max).all())
    }

    pub(super) fn flatten(&self, local: DVec3) -> Vec2 {
        (self.rect.center().as_dvec2() + DVec2::new(local.x, -local.y) / self.pixel_size(-local.z))
            .as_vec2()
    }

    fn in_view(&self, position: Vec2, depth: f64) -> DVec3 {
        let across = (position.as_dvec2() - self.rect.center().as_dvec2()) * self.pixel_size(depth);
        DVec3::new(across.x, -across.y, -depth)
    }

    /// In the camera's space: the point at depth 0, and the step to depth 1.
    pub(super) fn sight(&self, position: Vec2) -> [DVec3; 2] {
        let origin = self.in_view(position, 0.0);
        [origin, self.in_view(position, 1.0) - origin]
    }
}
