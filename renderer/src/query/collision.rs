//! Which colliders touch. Trees of spheres find the candidates, and parry decides.

use crate::mesh::MeshState;
use crate::scene::{sphere_tree::SphereTree, spheres::SphereBlock, world::World};
use crate::{Collider, Mesh, NodeId, Result, Scene};
use glam::{Affine3A, DVec3, Mat3, Quat, Vec3, Vec4};
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::shape::{Ball, Cuboid, Shape, Triangle};

/// A collider, or one mesh of one, in a space whose origin is near them all.
struct Body {
    slot: u32,
    /// A bit for each of the two subtrees that it is in.
    sides: u8,
    sphere: Vec4,
    /// `None` if it is its sphere.
    form: Option<Box<Form>>,
}

enum Form {
    Cuboid(Pose, Cuboid),
    Mesh(Affine3A, Mesh),
}

impl Scene {
    /// Each two active nodes of a subtree whose [colliders](Collider) touch, once. It needs the Cargo
    /// feature `collision`.
    ///
    /// ```
    /// use ashglow::{Collider, Node, Scene};
    ///
    /// let mut scene = Scene::new();
    /// let ball = scene.add(Node::new().collider(Collider::Sphere(1.0)));
    /// let wall = scene.add(Node::new().collider(Collider::Cuboid([1.0, 9.0, 9.0].into())).at([1.4, 0.0, 0.0]));
    /// assert_eq!(scene.overlaps(scene.root())?, [[ball, wall]]);
    /// # Ok::<(), ashglow::Error>(())
    /// ```
    pub fn overlaps(&self, top: NodeId) -> Result<Vec<[NodeId; 2]>> {
        self.overlaps_between(top, top)
    }

    /// The same, for a node of the first subtree and then one of the second.
    pub fn overlaps_between(&self, first: NodeId, second: NodeId) -> Result<Vec<[NodeId; 2]>> {
        let bodies = self.bodies([self.slot(first)?, self.slot(second)?]);
        let mut pairs = vec![];
        SphereTree::of(bodies.iter().map(|body| body.sphere)).pairs(|a, b| {
            let (a, b) = (&bodies[a.min(b)], &bodies[a.max(b)]);
            let ordered =
                [[a, b], [b, a]].into_iter().find(|[a, b]| a.sides & 1 != 0 && b.sides & 2 != 0);
            pairs.extend(
                ordered
                    .filter(|_| a.slot != b.slot && a.touches(b))
                    .map(|pair| pair.map(|body| body.slot)),
            );
        });
        pairs.sort_unstable();
        pairs.dedup();
        Ok(pairs.into_iter().map(|pair| pair.map(|slot| self.id(slot))).collect())
    }

    fn bodies(&self, tops: [u32; 2]) -> Vec<Body> {
        let (mut world, mut bodies, mut origin) = (self.world(), vec![], None);
        // One subtree may hold the other, whose nodes are then in both.
        let sides_at = |top: u32| {
            (0..2)
                .map(|i| u8::from(self.tree.lineage(top).any(|it| it == tops[i])) << i)
                .sum::<u8>()
        };
        for top in tops.into_iter().skip(usize::from(tops[0] == tops[1])) {
            let (sides, mut next) = (sides_at(top), Some(top));
            while let Some(slot) = next {
                let placement = world.placements[slot as usize];
                let is_own = placement.active && (slot == top || !tops.contains(&slot));
                if let Some(collider) =
                    self.tree.details(slot).and_then(|it| it.overrides.collider).filter(|_| is_own)
                {
                    let anchor = world.anchors[placement.space as usize];
                    let shift = anchor - *origin.get_or_insert(anchor);
                    add_bodies(&mut world, slot, collider, shift, |sphere, form| {
                        bodies.extend(sphere.is_finite().then(|| Body {
                            slot,
                            sides,
                            sphere,
                            form: form.map(Box::new),
                        }))
                    });
                }
                next = self.tree.step(top, slot, is_own);
            }
        }
        bodies
    }
}

fn add_bodies(
    world: &mut World,
    slot: u32,
    collider: Collider,
    shift: DVec3,
    mut add: impl FnMut(Vec4, Option<Form>),
) {
    let placement = world.placements[slot as usize];
    let mut transform = placement.affine();
    transform.translation += shift.as_vec3a();
    match collider {
        Collider::Sphere(radius) => {
            add(transform.translation.extend(radius.abs() * placement.largest_stretch()), None)
        }
        Collider::Cuboid(size) => {
            let axes = Mat3::from(transform.matrix3);
            let half = size.abs() / 2.0 * Vec3::from([0, 1, 2].map(|axis| axes.col(axis).length()));
            let x = axes.x_axis.normalize_or(axes.y_axis.cross(axes.z_axis).normalize_or(Vec3::X));
            let y = axes
                .y_axis
                .reject_from_normalized(x)
                .normalize_or(axes.z_axis.cross(x).normalize_or(x.any_orthonormal_vector()));
            let rotation = Rotation::from_array(
                Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).to_array(),
            );
            let pose = Pose::from_parts(vector(transform.translation.into()), rotation);
            add(
                transform.translation.extend(half.length()),
                Some(Form::Cuboid(pose, Cuboid::new(vector(half)))),
            );
        }
        Collider::Meshes => {
            for index in world.parts.of_node(slot) {
                let part = world.parts.list[index];
                if let Some((mesh, _)) =
                    world.parts.posed_mesh(index).filter(|(mesh, _)| mesh.triangle_count() > 0)
                {
                    add(
                        (part.center + shift.as_vec3()).extend(part.radius),
                        Some(Form::Mesh(transform, mesh)),
                    );
                }
            }
        }
    }
}

/// parry has a glam of its own.
fn vector(ours: Vec3) -> Vector {
    ours.to_array().into()
}

impl Body {
    /// Their spheres are known to touch.
    fn touches(&self, other: &Self) -> bool {
        (self.form.is_none() && other.form.is_none())
            || self.any_piece(other.sphere, &mut |pose, shape, sphere| {
                other.any_piece(sphere, &mut |other_pose, other_shape, _| {
                    parry3d::query::intersection_test(pose, shape, other_pose, other_shape)
                        .is_ok_and(|it| it.intersecting)
                })
            })
    }

    /// Whether `accepts` says so of any convex piece that may touch a sphere. It also gets the piece's own sphere.
    fn any_piece(
        &self,
        near: Vec4,
        accepts: &mut dyn FnMut(&Pose, &dyn Shape, Vec4) -> bool,
    ) -> bool {
        match self.form.as_deref() {
            None => accepts(
                &Pose::from_translation(vector(self.sphere.truncate())),
                &Ball::new(self.sphere.w),
                self.sphere,
            ),
            Some(Form::Cuboid(pose, cuboid)) => accepts(pose, cuboid, self.sphere),
            Some(Form::Mesh(transform, mesh)) => {
                let mesh: &MeshState = &mesh.0.read();
                // The Frobenius norm is at least the most that the inverse stretches. A flattened mesh has no inverse.
                let inverse = transform.inverse();
                let stretch =
                    inverse.matrix3.to_cols_array().iter().map(|it| it * it).sum::<f32>().sqrt();
                let local =
                    Some(inverse.transform_point3(near.truncate()).extend(near.w * stretch))
                        .filter(|it| it.is_finite());
                mesh.tree().any(
                    &|block: &SphereBlock| {
                        block.touching(local.unwrap_or(Vec4::new(0.0, 0.0, 0.0, f32::INFINITY)))
                    },
                    |index| {
                        let [a, b, c] = [0, 1, 2].map(|corner| {
                            transform.transform_point3(
                                mesh.data.positions[mesh.data.primitive(index)[corner] as usize],
                            )
                        });
                        let sphere = SphereTree::sphere_round([a, b, c].into_iter());
                        sphere.truncate().distance(near.truncate()) <= sphere.w + near.w
                            && (b - a).cross(c - a) != Vec3::ZERO
                            && accepts(
                                &Pose::IDENTITY,
                                &Triangle::new(vector(a), vector(b), vector(c)),
                                sphere,
                            )
                    },
                )
            }
        }
    }
}
