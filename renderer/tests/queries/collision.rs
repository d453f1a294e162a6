use crate::{crossing, scattered, triangles};
use ashglow::glam::DVec3;
use ashglow::*;
use fastrand::Rng;
use std::collections::HashSet;

/// A collider as the brute force has it. A box has the triangles of a unit cube.
struct Body {
    id: NodeId,
    center: DVec3,
    radius: Option<f64>,
    faces: Vec<[DVec3; 3]>,
    to_cube: Option<glam::DAffine3>,
}

fn distance_to(point: DVec3, face @ [a, b, c]: [DVec3; 3]) -> f64 {
    let to_side =
        |[from, to]: [DVec3; 2]| {
            point.distance(from.lerp(
                to,
                ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0),
            ))
        };
    let to_plane = crossing(point, (b - a).cross(c - a).normalize(), face).map(f64::abs);
    [[a, b], [b, c], [c, a]].map(to_side).into_iter().chain(to_plane).fold(f64::MAX, f64::min)
}

fn reaches_into(a: &Body, b: &Body) -> bool {
    let pierces = |[p, q, r]: [DVec3; 3], face| {
        [[p, q], [q, r], [r, p]].iter().any(|&[from, to]| {
            crossing(from, to - from, face).is_some_and(|it| (0.0..=1.0).contains(&it))
        })
    };
    let point = a.faces.first().map_or(a.center, |face| face[0]);
    b.to_cube.is_some_and(|it| it.transform_point3(point).abs().max_element() <= 0.5)
        || match (a.radius, b.radius) {
            (Some(first), Some(second)) => a.center.distance(b.center) <= first + second,
            (Some(radius), None) => {
                b.faces.iter().any(|&face| distance_to(a.center, face) <= radius)
            }
            _ => a.faces.iter().any(|&own| b.faces.iter().any(|&face| pierces(own, face))),
        }
}

#[test]
fn overlaps_equal_brute_force() {
    let (mut random, material, cube) =
        (Rng::with_seed(5), Material::lit(Color::WHITE), Mesh::cuboid([1.0; 3]));
    let sheet = Mesh::parametric([3, 3], |uv| {
        ((uv * 2.0 - 1.0).extend((uv.x * 5.0).sin() / 3.0), glam::Vec3::Z)
    });
    let mut scene = Scene::new();
    let teams = [0.0, 0.5].map(|x| scene.add(Node::new().origin([3e7 + x, 0.0, 0.0])));
    for index in 0..240 {
        let node = match index % 3 {
            0 => Node::new().collider(Collider::Sphere(0.5)),
            1 => Node::mesh(&cube, &material).collider(Collider::Cuboid([1.0; 3].into())),
            _ => Node::mesh(&sheet, &material).collider(Collider::Meshes),
        };
        scene
            .add_child(teams[index % 2], scattered(node.active(index % 17 > 0), &mut random, 5.0))
            .unwrap();
    }
    let scene = Loader::new().decode(&scene.encode().unwrap().0).unwrap();
    let teams: Vec<_> = scene.node(scene.root()).unwrap().children().map(NodeRef::id).collect();

    let body = |node: NodeRef| Body {
        id: node.id(),
        center: node.world_transform().translation,
        radius: (node.collider() == Some(Collider::Sphere(0.5)))
            .then(|| 0.5 * f64::from(node.scale().abs().max_element())),
        faces: triangles(node),
        to_cube: matches!(node.collider(), Some(Collider::Cuboid(_)))
            .then(|| node.world_transform().inverse()),
    };
    let bodies: Vec<_> =
        scene.nodes().filter(|it| it.is_active() && it.collider().is_some()).map(body).collect();
    let pairs = bodies.iter().flat_map(|a| bodies.iter().map(move |b| (a, b)));
    let touching = pairs.filter(|(a, b)| {
        a.id != b.id
            && a.center.distance(b.center) < 5.0
            && (reaches_into(a, b) || reaches_into(b, a))
    });
    let expected: HashSet<_> = touching.map(|(a, b)| [a.id, b.id]).collect();
    assert!(expected.len() > 200, "{}", expected.len());

    let is_in =
        |id, top| top == scene.root() || scene.node(id).unwrap().parent().unwrap().id() == top;
    let tops = [teams[0], teams[1], scene.root()];
    for (first, second) in tops.into_iter().flat_map(|first| tops.map(|second| (first, second))) {
        let found = scene.overlaps_between(first, second).unwrap();
        assert!(found.iter().all(|&[a, b]| is_in(a, first) && is_in(b, second)));
        let both_ways = |pairs: Vec<[NodeId; 2]>| {
            pairs.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect::<HashSet<_>>()
        };
        let wanted = both_ways(
            expected
                .iter()
                .copied()
                .filter(|&[a, b]| is_in(a, first) && is_in(b, second))
                .collect(),
        );
        assert_eq!(found.len() * 2, wanted.len());
        assert_eq!(both_ways(found), wanted);
    }
}
