//! Coordinates, picking, collision and the controllers, against brute force. They need no device.

mod collision;
mod controllers;
mod picking;

use ashglow::glam::{DVec3, Quat, Vec3};
use ashglow::{Node, NodeRef};
use fastrand::Rng;

/// From -1 to 1 on each axis.
fn vector(random: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0))
}

/// Moved, turned, stretched, and perhaps mirrored.
fn scattered(node: Node, random: &mut Rng, reach: f32) -> Node {
    node.at(vector(random) * reach)
        .rotated(Quat::from_scaled_axis(vector(random) * 3.0))
        .stretched(vector(random).signum() + vector(random) * 0.5)
}

/// In the world.
fn triangles(node: NodeRef) -> Vec<[DVec3; 3]> {
    let (transform, meshes) = (node.world_transform(), node.meshes());
    let of_mesh = |data: ashglow::MeshData| {
        let place =
            |vertex: u32| transform.transform_point3(data.positions[vertex as usize].into());
        data.indices.as_chunks().0.iter().map(|face| face.map(place)).collect::<Vec<_>>()
    };
    meshes.iter().flat_map(|(mesh, _)| of_mesh(mesh.data())).collect()
}

/// How many steps along a line it meets a triangle, from either side.
fn crossing(origin: DVec3, step: DVec3, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    let normal = (b - a).cross(c - a);
    let steps = (a - origin).dot(normal) / step.dot(normal);
    let point = origin + step * steps;
    [[a, b], [b, c], [c, a]]
        .iter()
        .all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0)
        .then_some(steps)
}
