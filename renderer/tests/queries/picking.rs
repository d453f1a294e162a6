use crate::{crossing, scattered, triangles, vector};
use ashglow::glam::{DAffine3, DVec3, Vec2, Vec3};
use ashglow::*;
use fastrand::Rng;

const SCREEN: Rect = Rect::new(0.0, 0.0, 400.0, 300.0);

fn cameras() -> [Camera; 2] {
    [Camera::perspective(50.0), Camera::orthographic(9.0)]
        .map(|lens| lens.look_at([3.0, 2.0, 14.0], [0.0; 3]))
}

fn crowd(random: &mut Rng, count: usize, reach: f32) -> Scene {
    let (mut scene, material) = (Scene::new(), Material::lit(Color::WHITE).two_sided());
    let meshes = [Mesh::cuboid([1.0; 3]), Mesh::quad(1.0, 2.0), Mesh::cone(0.5, 1.0)];
    let group = scene.add(scattered(Node::new(), random, 1.0));
    for index in 0..count {
        let mesh = &meshes[if count > 1000 { 1 } else { index % 3 }];
        scene
            .add_child(
                if index % 2 == 0 { group } else { scene.root() },
                scattered(Node::mesh(mesh, &material), random, reach),
            )
            .unwrap();
    }
    scene
}

#[test]
fn projecting_then_unprojecting_returns_the_point() {
    let mut random = Rng::with_seed(1);
    for round in 0..2000 {
        let center = vector(&mut random).as_dvec3() * if round % 2 == 0 { 1.0 } else { 1e7 };
        let mut camera = cameras()[round / 2 % 2]
            .look_at(center + vector(&mut random).normalize().as_dvec3() * 9.0, center);
        camera.lens.min_aspect = random.f32() * 3.0;
        let (scene, target) = (
            Scene::new(),
            RenderTarget::new([random.u32(50..999), random.u32(50..999)])
                .with_scale_factor(1.0 + random.f32()),
        );
        let projector = View::new(&scene, camera)
            .viewport(Viewport::fraction(0.2, -0.1, 0.6, 0.8))
            .projector(&target)
            .unwrap();
        let point = center + vector(&mut random).as_dvec3() * 2.0;
        let place = projector.project(point).unwrap();
        assert!(projector.unproject(place, projector.depth(point)).distance(point) < 1e-4);
        let Ray { origin, direction } = projector.ray(place);
        assert!(
            (point - origin).reject_from(direction).length() < 1e-4
                && (point - origin).dot(direction) > 0.0
        );
        assert!(projector.project(center).unwrap().distance(projector.rect().center()) < 0.01);
    }
    assert_eq!(Projector::new(Camera::perspective(50.0), SCREEN).project(DVec3::Z), None);
}

#[test]
fn picks_and_casts_equal_brute_force() {
    let (mut random, target, mut found) = (Rng::with_seed(2), RenderTarget::new([400, 300]), 0);
    // The large one gets a tree of its nodes.
    for (count, reach, picks) in [(150, 4.0, 300), (20_000, 30.0, 40)] {
        let scene = crowd(&mut random, count, reach);
        let all: Vec<_> = scene
            .nodes()
            .flat_map(|node| triangles(node).into_iter().enumerate().map(move |it| (node.id(), it)))
            .collect();
        for view in cameras().map(|camera| View::new(&scene, camera)) {
            let (picker, projector) =
                (view.picker(&target).unwrap(), view.projector(&target).unwrap());
            for _ in 0..picks {
                let place = Vec2::new(random.f32(), random.f32()) * SCREEN.size();
                let ray = projector.ray(place);
                let met = all.iter().filter_map(|&(node, (index, face))| {
                    Some((
                        crossing(ray.origin, ray.direction, face).filter(|&it| it > 0.0)?,
                        node,
                        index,
                    ))
                });
                let mut expected: Vec<_> = met.collect();
                expected.sort_by(|a, b| a.0.total_cmp(&b.0));
                for hits in [picker.all(place), scene.cast(ray, Layers::ALL)] {
                    assert!(
                        hits.iter()
                            .map(|it| (it.node, it.primitive))
                            .eq(expected.iter().map(|it| (it.1, it.2)))
                    );
                    assert!(
                        hits.iter().zip(&expected).all(|(hit, it)| hit
                            .position
                            .distance(ray.origin + ray.direction * it.0)
                            < 1e-2)
                    );
                }
                found += expected.len();
            }
        }
    }
    assert!(found > 1000, "{found}");
}

/// By separating axes.
fn flat_shapes_touch(a: &[Vec2], b: &[Vec2]) -> bool {
    let span = |shape: &[Vec2], axis: Vec2| {
        shape.iter().fold([f32::MAX, f32::MIN], |[low, high], it| {
            [low.min(it.dot(axis)), high.max(it.dot(axis))]
        })
    };
    let mut axes = [a, b].into_iter().flat_map(|shape| {
        (0..shape.len()).map(|i| (shape[(i + 1) % shape.len()] - shape[i]).perp())
    });
    axes.all(|axis| span(a, axis)[0] <= span(b, axis)[1] && span(b, axis)[0] <= span(a, axis)[1])
}

#[test]
fn rectangles_equal_brute_force() {
    let (mut random, target) = (Rng::with_seed(3), RenderTarget::new([400, 300]));
    let scene = crowd(&mut random, 100, 4.0);
    for view in cameras().map(|camera| View::new(&scene, camera)) {
        let projector = view.projector(&target).unwrap();
        let flat = |node| {
            triangles(node)
                .into_iter()
                .map(|face| face.map(|it| projector.project(it).unwrap()))
                .collect::<Vec<_>>()
        };
        let nodes: Vec<_> = scene.nodes().skip(1).map(|node| (node, flat(node))).collect();
        for _ in 0..40 {
            let rect = Rect::at(
                [random.f32() * 300.0, random.f32() * 200.0],
                [random.f32() * 99.0, random.f32() * 99.0],
            );
            let found = view.picker(&target).unwrap().within(Rect { min: rect.max, max: rect.min });
            for (node, faces) in &nodes {
                assert_eq!(
                    found.contains(&node.id()),
                    faces.iter().any(|face| flat_shapes_touch(face, &rect.corners()))
                );
            }
        }
        for (node, faces) in &nodes {
            let Rect { min, max } = projector.rect_of(*node).unwrap();
            let points = || faces.as_flattened().iter().copied();
            assert!(
                min.distance(points().reduce(Vec2::min).unwrap())
                    + max.distance(points().reduce(Vec2::max).unwrap())
                    < 0.01
            );
        }
    }
    let behind = Projector::new(Camera::perspective(50.0), SCREEN)
        .rect_of_mesh(&Mesh::sphere(1.0), DAffine3::from_translation(DVec3::Z * 2.0));
    assert_eq!(behind, None);
}

#[test]
fn lines_and_points_are_found_within_their_reach() {
    let (mut random, target, mut found) = (Rng::with_seed(4), RenderTarget::new([400, 300]), 0);
    for (topology, camera) in [Topology::Points, Topology::Lines]
        .into_iter()
        .flat_map(|it| cameras().map(|camera| (it, camera)))
    {
        let positions: Vec<_> = (0..200).map(|_| vector(&mut random) * 4.0).collect();
        let mut scene = Scene::new();
        scene.add(Node::mesh(
            &Mesh::new(MeshData { topology, positions: positions.clone(), ..Default::default() })
                .unwrap(),
            &Material::unlit(Color::WHITE),
        ));
        let view = View::new(&scene, camera);
        let (picker, projector) =
            (view.picker(&target).unwrap().reach(6.0), view.projector(&target).unwrap());
        for _ in 0..200 {
            let place = Vec2::new(random.f32(), random.f32()) * SCREEN.size();
            let hits = picker.all(place);
            for (index, ends) in positions.chunks(topology.corners()).enumerate() {
                let [start, end] =
                    [ends[0], ends[ends.len() - 1]].map(|it| projector.project(it).unwrap());
                let nearest = start.lerp(
                    end,
                    ((place - start).dot(end - start) / start.distance_squared(end).max(1e-9))
                        .clamp(0.0, 1.0),
                );
                let hit = hits.iter().find(|hit| hit.primitive == index);
                assert_eq!(hit.is_some(), nearest.distance(place) <= 6.0);
                assert!(hit.is_none_or(|hit| {
                    projector.project(hit.position).unwrap().distance(nearest) < 0.01
                }));
            }
            found += hits.len();
        }
    }
    assert!(found > 500, "{found}");
}

#[test]
fn a_line_is_picked_on_a_face_and_not_just_behind_it() {
    let target = RenderTarget::new([100, 100]);
    let camera = Camera::orthographic(100.0).look_at([0.0, 0.0, 50.0], DVec3::ZERO);
    let line = MeshData {
        topology: Topology::Lines,
        positions: vec![Vec3::X * -20.0, Vec3::X * 20.0],
        ..Default::default()
    };
    let (line, white) = (Mesh::new(line).unwrap(), Material::unlit(Color::WHITE));
    for (z, is_seen) in [(0.0, true), (-7.0, false)] {
        let mut scene = Scene::new();
        let wall = scene.add(Node::mesh(&Mesh::quad(80.0, 80.0), &white));
        let line = scene.add(Node::mesh(&line, &white).at([0.0, 0.0, z]));
        let hit = View::new(&scene, camera).picker(&target).unwrap().nearest([55.0, 52.0]);
        assert_eq!(hit.unwrap().node, if is_seen { line } else { wall });
    }
}

#[test]
fn a_hit_has_its_normal_and_coordinates_and_follows_edits() {
    let (mut scene, quad, target) =
        (Scene::new(), Mesh::quad(2.0, 2.0), RenderTarget::new([100, 100]));
    let label = Label::new("Name", &TextStyle::new(10.0)).unwrap().offset([0.0, -40.0]);
    let node = scene.add(
        Node::label(label)
            .and_mesh(&quad, &Material::lit(Color::WHITE))
            .stretched([-1.0, 1.0, 3.0]),
    );
    let edge = scene.add(Node::mesh(&quad.edges(30.0), &Material::line(Color::BLACK, 1.0)));
    let picker = View::new(&scene, Camera::orthographic(4.0).look_at([0.0, 0.0, 5.0], [0.0; 3]))
        .picker(&target)
        .unwrap();

    let hit = picker.nearest([62.5, 37.5]).unwrap();
    assert_eq!(
        (hit.node, hit.mesh, hit.position, hit.normal, hit.uv, hit.depth),
        (node, Some(0), DVec3::new(0.5, 0.5, 0.0), Vec3::Z, Vec2::splat(0.25), 5.0)
    );
    assert_eq!(picker.nearest([72.0, 50.0]).unwrap().node, edge);
    assert_eq!(picker.nearest([55.0, 10.0]).map(|it| (it.node, it.mesh)), Some((node, None)));
    assert_eq!(picker.nearest([f32::NAN; 2]), None);

    quad.set_positions(
        0,
        &quad.data().positions.iter().map(|it| it + Vec3::NEG_Y * 1.5).collect::<Vec<_>>(),
    )
    .unwrap();
    assert!(picker.nearest([62.5, 37.5]).is_none() && picker.nearest([50.0, 95.0]).is_some());
}
