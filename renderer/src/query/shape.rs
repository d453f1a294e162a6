//! One mesh or label as a camera has it, and what it shows at a point.

use super::Projector;
use crate::draw::{Crop, Frustum, Plane, SQUARE};
use crate::mesh::MeshState;
use crate::scene::world::World;
use crate::{AlphaMode, Color, Material, MaterialData, Mesh, MeshData};
use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3};

pub struct Shape {
    pub mesh: Mesh,
    pub material: Material,
    pub to_view: DAffine3,
    pub is_label: bool,
}

impl Shape {
    pub fn of(world: &mut World, index: usize, projector: &Projector) -> Option<Self> {
        let part = world.parts.list[index];
        if let Some((mesh, material)) = world.parts.posed_mesh(index) {
            return Some(Self {
                mesh,
                material,
                to_view: projector.to_view * world.transform(part.node),
                is_label: false,
            });
        }
        let (label, eye) =
            (world.parts.look_of(&part)?.content.label()?, projector.camera.position);
        let frustum = Frustum::new(
            &projector.camera,
            Crop { size: projector.rect().size(), ..Crop::whole([1, 1]) },
        );
        let node = (world.transform(part.node).translation - eye).as_vec3();
        let square = Plane::new(label, &world.placements[part.node as usize], node, &frustum)
            .square_to_text(label);
        Some(Self {
            mesh: SQUARE.clone(),
            material: Material::unlit(Color::WHITE)
                .two_sided()
                .with(|it| it.depth_test = label.depth_test),
            to_view: projector.to_view * DAffine3::from_translation(eye) * square.as_daffine3(),
            is_label: true,
        })
    }
}

/// As columns. A line or a point repeats its last.
pub fn corners(data: &MeshData, primitive: &[u32], transform: DAffine3) -> DMat3 {
    let [a, b, c] =
        vertices(primitive).map(|vertex| transform.transform_point3(data.positions[vertex].into()));
    DMat3::from_cols(a, b, c)
}

fn vertices(primitive: &[u32]) -> [usize; 3] {
    [0, 1, 2].map(|corner| primitive[corner.min(primitive.len() - 1)] as usize)
}

/// A point of a primitive.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub primitive: &'a [u32],
    pub weights: DVec3,
}

impl Spot<'_> {
    /// `None` if the mesh lacks the attribute.
    fn mix<T: Copy>(self, attribute: &[T], vector: impl Fn(T) -> Vec3) -> Option<Vec3> {
        let [a, b, c] =
            vertices(self.primitive).map(|vertex| attribute.get(vertex).copied().map(&vector));
        Some(glam::Mat3::from_cols(a?, b?, c?) * self.weights.as_vec3())
    }

    pub fn uv(self, uvs: &[Vec2]) -> Option<Vec2> {
        self.mix(uvs, |uv| uv.extend(0.0)).map(Vec3::truncate)
    }

    pub fn normal(self, data: &MeshData) -> Option<Vec3> {
        self.mix(&data.normals, |normal| normal)
    }

    /// Whether its alpha leaves anything there.
    pub fn shows(self, mesh: &MeshState, material: &MaterialData, heeds_texture: bool) -> bool {
        let cutoff = match material.alpha_on(mesh) {
            AlphaMode::Auto | AlphaMode::Opaque => return true,
            AlphaMode::Mask(cutoff) => cutoff,
            AlphaMode::Blend(_) => 1.0 / 512.0,
        };
        let share = |color: Color| f32::from(color.a) / 255.0;
        let texture = material.texture.as_ref().filter(|_| heeds_texture);
        let texel =
            texture.and_then(|it| it.alpha_at(self.uv(mesh.data.uv_set(it.mapping.second_set))?));
        let own = self.mix(&mesh.data.colors, |color| Vec3::splat(share(color))).map(|it| it.x);
        share(material.color) * texel.unwrap_or(1.0) * own.unwrap_or(1.0) >= cutoff
    }
}
