use super::region::Region;
use super::shape::{Shape, Spot, corners};
use super::{Projector, Ray};
use crate::{Camera, Cull, Layers, MaterialData, NodeId, Rect, Scene, Topology, View};
use glam::{DMat3, DVec3, Vec2, Vec3};
use std::cmp::Ordering;

/// A point of a scene that was picked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose it is.
    pub node: NodeId,
    /// Which of the node's meshes, or `None` for a label.
    pub mesh: Option<usize>,
    /// Which triangle, line or point of that.
    pub primitive: usize,
    /// In the world.
    pub position: DVec3,
    /// In the world: the mesh's own, or its triangle's if it has none. It is zero for a line or point that has none.
    pub normal: Vec3,
    /// Zero if the mesh has no texture coordinates.
    pub uv: Vec2,
    /// How far in front of the camera it is, or how far along the ray.
    pub depth: f64,
}

/// Finds what a view shows, with no device. It heeds layers, hidden nodes, poses, culled faces, masks, and
/// the near, far and clip planes. The first pick of a mesh builds a tree of its primitives.
///
/// ```
/// use ashglow::{Camera, Color, Material, Mesh, Node, RenderTarget, Scene, View};
///
/// let (mut scene, target) = (Scene::new(), RenderTarget::new([200, 100]));
/// let ball = scene.add(Node::mesh(&Mesh::sphere(1.0), &Material::lit(Color::WHITE)));
/// let picker = View::new(&scene, Camera::framing(&scene)).picker(&target)?;
/// assert_eq!(picker.nearest([100.0, 50.0]).map(|hit| hit.node), Some(ball));
/// assert_eq!(picker.nearest([2.0, 2.0]), None);
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Picker<'a> {
    view: View<'a>,
    projector: Projector,
    /// `None` to find triangles alone.
    reach: Option<f32>,
}

/// The order of hits: what ignores depth comes first, then the nearest, then the last drawn.
type Rank = (bool, f64, isize);

struct Candidate {
    rank: Rank,
    hit: Hit,
    /// If it is a line or a point: how far it is drawn towards the eye.
    lift: Option<f64>,
}

fn by_rank(
    Candidate { rank: a, .. }: &Candidate,
    Candidate { rank: b, .. }: &Candidate,
) -> Ordering {
    a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
}

impl Scene {
    /// Where a ray meets the triangles on these layers, nearest first. Culled faces let it through.
    pub fn cast(&self, ray: Ray, layers: Layers) -> Vec<Hit> {
        let camera = Camera {
            position: ray.origin,
            ..Camera::orthographic(1.0).look_at(DVec3::ZERO, ray.direction)
        };
        let projector = Projector::new(camera, Rect::new(-0.5, -0.5, 1.0, 1.0));
        Picker { view: View::new(self, camera).layers(layers), projector, reach: None }
            .all(Vec2::ZERO)
    }
}

impl<'a> Picker<'a> {
    pub(crate) fn new(view: View<'a>, projector: Projector) -> Self {
        Self { view, projector, reach: Some(4.0) }
    }

    /// Finds lines and points within this many logical pixels, or half their width if that is more. The default is 4.
    pub fn reach(self, pixels: f32) -> Self {
        Self { reach: Some(pixels.max(0.0)), ..self }
    }

    /// What is seen at a place, in logical pixels.
    pub fn nearest(&self, position: impl Into<Vec2>) -> Option<Hit> {
        self.all(position).first().copied()
    }

    /// That, and all that is behind it, in order.
    pub fn all(&self, position: impl Into<Vec2>) -> Vec<Hit> {
        let (position, mut hits) = (position.into(), vec![]);
        if self.projector.rect().contains(position) {
            let widest_line =
                || self.view.scene.world_from(Some(&self.projector.camera)).parts.widest_line();
            let widest =
                self.reach.and_then(|reach| Some(reach.max(widest_line()? / 2.0))).unwrap_or(0.0);
            self.each_shape(
                &self.region(Rect::at(position, Vec2::ZERO).grown(widest), false),
                |found| self.hit_shape(found, position, &mut hits),
            );
        }
        self.demote_hidden_lines(position, &mut hits);
        hits.sort_by(by_rank);
        // An edge belongs to the primitives on both sides of it.
        hits.dedup_by(|Candidate { hit: a, .. }, Candidate { hit: b, .. }| {
            (a.node, a.mesh) == (b.node, b.mesh)
                && a.position.distance(b.position) <= 1e-9 * a.depth.abs()
        });
        hits.into_iter().map(|it| it.hit).collect()
    }

    /// A line keeps its lead over the nearest face only if it lies on that face's plane, or before it.
    fn demote_hidden_lines(&self, position: Vec2, hits: &mut [Candidate]) {
        let faces = hits.iter().filter(|it| it.lift.is_none() && it.rank.0);
        let Some(&Candidate { hit: face, .. }) = faces.min_by(|a, b| by_rank(a, b)) else { return };
        let away = self.projector.to_world.transform_vector3(self.projector.sight(position)[1]);
        let inward = face.normal.as_dvec3() * away.dot(face.normal.as_dvec3()).signum();
        for Candidate { rank, hit, lift } in hits {
            if lift.is_some_and(|lift| (hit.position - face.position).dot(inward) > lift) {
                rank.1 = hit.depth;
            }
        }
    }

    /// Each node of which anything is within a rectangle, even behind something else.
    pub fn within(&self, rect: Rect) -> Vec<NodeId> {
        let (rect, mut nodes) = (Rect::around([rect.min, rect.max]), vec![]);
        let Some(rect) = rect.intersection(self.projector.rect()) else { return nodes };
        let regions = [false, true].map(|is_cut| self.region(rect, is_cut));
        self.each_shape(&regions[0], |Found { shape, node, .. }| {
            let region = &regions[usize::from(!shape.is_label)];
            let (mesh, material) = (shape.mesh.0.read(), shape.material.0.read());
            let is_inside = |index: usize| {
                let primitive = mesh.data.primitive(index);
                let cut = region.cut(corners(&mesh.data, primitive, shape.to_view));
                cut.into_iter()
                    .any(|weights| Spot { primitive, weights }.shows(&mesh, &material, false))
            };
            if nodes.last() != Some(&node)
                && mesh.tree().any(&region.sphere_test(shape.to_view), is_inside)
            {
                nodes.push(node);
            }
        });
        nodes
    }

    /// Clip planes cut meshes, and not labels.
    fn region(&self, rect: Rect, is_cut: bool) -> Region {
        Region::behind(rect, &self.projector, if is_cut { self.view.clip_planes } else { &[] })
    }

    fn each_shape(&self, region: &Region, mut visit: impl FnMut(Found)) {
        let scene = self.view.scene;
        let world = &mut *scene.world_from(self.reach.map(|_| &self.projector.camera));
        let mut near = std::mem::take(&mut world.found);
        world.parts.spheres.search(region.sphere_test(self.projector.to_view), &mut near);
        // How many of the node's parts before this one are labels.
        let (mut counted, mut labels) = (0, 0);
        for index in near.indices().iter().map(|&index| index as usize) {
            let part = world.parts.list[index];
            if part.layers & self.view.layers.0 != 0
                && let Some(shape) = Shape::of(world, index, &self.projector)
            {
                let first = world.parts.of_node(part.node).start;
                if counted <= first {
                    (counted, labels) = (first, 0);
                }
                let between =
                    world.parts.list[std::mem::replace(&mut counted, index)..index].iter();
                labels += between.filter_map(|it| world.parts.look_of(it)?.content.label()).count();
                let mesh = (!shape.is_label).then_some(index - first - labels);
                visit(Found { shape, node: scene.id(part.node), mesh, part: index });
            }
        }
        world.found = near;
    }

    fn hit_shape(
        &self,
        Found { shape, node, mesh: which, part }: Found,
        position: Vec2,
        hits: &mut Vec<Candidate>,
    ) {
        let (mesh, material) = (shape.mesh.0.read(), shape.material.0.read());
        let has_faces = mesh.data.topology == Topology::Triangles && !material.wireframe;
        let radius = match self.reach {
            None if !has_faces || shape.is_label => return,
            Some(reach) if !has_faces => reach.max(material.drawn_width() / 2.0),
            _ => 0.0,
        };
        let (region, linear) = (
            self.region(Rect::at(position, Vec2::ZERO).grown(radius), !shape.is_label),
            shape.to_view.matrix3,
        );
        mesh.tree().any(&region.sphere_test(shape.to_view), |index| {
            let primitive = mesh.data.primitive(index);
            let corners = corners(&mesh.data, primitive, shape.to_view);
            let met = match has_faces {
                true => meet_face(
                    self.projector.sight(position),
                    corners,
                    linear.determinant() < 0.0,
                    &material,
                )
                .filter(|&weights| region.holds_depth_of(corners * weights))
                .map(|weights| (weights, 0.0)),
                false => self.meet_sides(&region, corners, position, radius),
            };
            let met = met.map(|(weights, lift)| (Spot { primitive, weights }, lift));
            if let Some((spot, lift)) = met.filter(|(spot, _)| spot.shows(&mesh, &material, true)) {
                let (point, DMat3 { x_axis: a, y_axis: b, z_axis: c }) =
                    (corners * spot.weights, corners);
                let normal = match spot.normal(&mesh.data) {
                    Some(own) if linear.determinant() != 0.0 => {
                        linear.inverse().transpose() * own.as_dvec3()
                    }
                    _ => (b - a).cross(c - a) * linear.determinant().signum(),
                };
                let hit = Hit {
                    node,
                    mesh: which,
                    primitive: index,
                    position: self.projector.to_world.transform_point3(point),
                    normal: self
                        .projector
                        .to_world
                        .transform_vector3(normal)
                        .normalize_or_zero()
                        .as_vec3(),
                    uv: spot.uv(&mesh.data.uvs).unwrap_or_default(),
                    depth: -point.z,
                };
                let is_behind = material.depth_test || self.reach.is_none();
                let pixel = self.projector.pixel_size(hit.depth);
                hits.push(Candidate {
                    rank: (is_behind, hit.depth - lift * pixel, -(part as isize)),
                    hit,
                    lift: (!has_faces)
                        .then(|| 2.0 * f64::from(material.drawn_width().max(1.0)) * pixel),
                });
            }
            false
        });
    }

    /// The point of a primitive's sides that is nearest on the screen, and how many pixels it is lifted
    /// towards the eye. That lets it win against the surface that it lies on, and against lines that are farther off.
    fn meet_sides(
        &self,
        region: &Region,
        corners: DMat3,
        position: Vec2,
        radius: f32,
    ) -> Option<(DVec3, f64)> {
        let meet = |[from, to]: [DVec3; 2]| {
            let cut = region.cut(DMat3::from_cols(corners * from, corners * to, corners * to));
            let shares = || cut.iter().map(|weights| 1.0 - weights.x);
            let ends = [shares().reduce(f64::min)?, shares().reduce(f64::max)?]
                .map(|share| from.lerp(to, share));
            let [start, end] = ends.map(|weights| self.projector.flatten(corners * weights));
            let along = ((position - start).dot(end - start)
                / (end - start).length_squared().max(1e-12))
            .clamp(0.0, 1.0);
            // What is evenly spaced on the screen is not so in the world.
            let [near, far] = ends.map(|weights| self.projector.pixel_size(-(corners * weights).z));
            let share =
                f64::from(along) * near / (f64::from(along) * near + f64::from(1.0 - along) * far);
            Some((ends[0].lerp(ends[1], share), start.lerp(end, along).distance(position)))
        };
        let [a, b, c] = DVec3::AXES;
        let (weights, distance) = [[a, b], [b, c], [c, a]]
            .into_iter()
            .filter_map(meet)
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance <= radius).then(|| (weights, f64::from(4.0 * radius - distance)))
    }
}

struct Found {
    shape: Shape,
    node: NodeId,
    mesh: Option<usize>,
    part: usize,
}

/// The weights of the corners where a line meets a triangle that is not culled, by Möller and Trumbore's method.
fn meet_face(
    [origin, direction]: [DVec3; 2],
    corners: DMat3,
    is_mirrored: bool,
    material: &MaterialData,
) -> Option<DVec3> {
    let (first, second, from) =
        (corners.y_axis - corners.x_axis, corners.z_axis - corners.x_axis, origin - corners.x_axis);
    let across = direction.cross(second);
    let area = first.dot(across);
    let [u, v] = [from.dot(across), direction.dot(from.cross(first))].map(|it| it / area);
    let hidden = if (area > 0.0) != is_mirrored { Cull::Front } else { Cull::Back };
    Some(DVec3::new(1.0 - u - v, u, v))
        .filter(|weights| weights.cmpge(DVec3::splat(-1e-9)).all() && material.cull != hidden)
}
