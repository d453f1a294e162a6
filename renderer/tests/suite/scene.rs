use crate::stage::*;
use ashglow::glam::DAffine3;

#[test]
fn scenes_and_assets_can_be_sent_to_other_threads() {
    let scene =
        std::thread::spawn(|| scene_of([card(&showing(&texture_of(1, &[RED])))])).join().unwrap();
    std::thread::scope(|threads| {
        for _ in 0..2 {
            threads.spawn(|| each_tier(|renderer| assert_middle(renderer, view(&scene), RED)));
        }
    });
}

#[test]
fn stale_and_foreign_ids_are_errors() {
    let (mut scene, mut other) = (Scene::new(), Scene::new());
    let parent = scene.add(Node::new().named("parent"));
    let child = scene.add_child(parent, Node::new()).unwrap();
    assert!(
        scene.reparent(parent, child).is_err()
            && scene.reparent(parent, parent).is_err()
            && scene.remove(scene.root()).is_err()
    );

    scene.remove(parent).unwrap();
    let successors = [scene.add(Node::new()), scene.add(Node::new())];
    for id in [parent, child, other.add(Node::new())] {
        assert!(matches!(scene.node(id), Err(Error::StaleNode)));
        assert!(
            scene.node_mut(id).is_err()
                && scene.remove(id).is_err()
                && scene.add_child(id, Node::new()).is_err()
        );
    }
    assert!(scene.nodes().map(NodeRef::id).eq(successors));
    assert_eq!(scene.find("parent"), None);
}

#[test]
fn an_inactive_node_hides_its_subtree_and_leaves_the_bounds() {
    let mut scene = scene_of([plain_card(RED, 0.0)]);
    let parent = scene.add(Node::new().at([0.0, 0.0, 1.0]).scaled(2.0));
    scene.add_child(parent, plain_card(GREEN, 1.0)).unwrap();
    each_tier(|renderer| {
        for (active, color, corner) in
            [(false, RED, [1.0, 1.0, 0.0]), (true, GREEN, [2.0, 2.0, 3.0])]
        {
            scene.node_mut(parent).unwrap().set_active(active);
            assert_middle(renderer, view(&scene), color);
            assert_eq!(scene.bounds().unwrap().max, corner.into());
        }
    });
}

#[test]
fn bad_meshes_are_refused_with_the_cause() {
    let triangle = || MeshData { positions: vec![Vec3::X, Vec3::Y, Vec3::Z], ..Default::default() };
    for (data, cause) in [
        (MeshData { indices: vec![0, 1, 3], ..triangle() }, "index 3"),
        (MeshData { indices: vec![0, 1], ..triangle() }, "whole primitives"),
        (MeshData { normals: vec![Vec3::X], ..triangle() }, "1 normals"),
        (MeshData { positions: vec![Vec3::X, Vec3::NAN, Vec3::Z], ..triangle() }, "position 1"),
    ] {
        assert!(Mesh::new(data).unwrap_err().to_string().contains(cause));
    }
    let mesh = Mesh::new(triangle()).unwrap();
    assert!(
        mesh.set_positions(usize::MAX, &[Vec3::X]).is_err() && mesh.set_colors(0, &[RED]).is_err()
    );
    assert_eq!(Mesh::sphere(f32::NAN).bounds(), None);
}

#[test]
fn a_node_that_is_not_finite_is_left_out_and_harms_no_other() {
    let scene = scene_of([
        plain_card(GREEN, f32::NAN),
        plain_card(RED, 0.0),
        plain_card(GREEN, 1.0).scaled(f32::INFINITY),
        plain_card(GREEN, 1.0).scaled(0.0),
    ]);
    each_tier(|renderer| assert_middle(renderer, view(&scene), RED));
    assert!(scene.bounds().unwrap().size().is_finite());
}

#[test]
fn a_very_deep_chain_needs_no_stack() {
    let mut scene = Scene::new();
    let top = scene.add(Node::new());
    let end = (0..100_000)
        .fold(top, |parent, _| scene.add_child(parent, Node::new().at(Vec3::X)).unwrap());
    assert_eq!(scene.node(end).unwrap().world_transform().translation.x, 100_000.0);
    scene.node_mut(end).unwrap().set_translation(Vec3::ZERO);
    scene.node_mut(top).unwrap().set_translation(Vec3::NEG_X);
    assert_eq!(scene.node(end).unwrap().world_transform().translation.x, 99_998.0);
    scene.remove(top).unwrap();
    assert_eq!(scene.node_count(), 0);
}

fn transform_by_hand(node: NodeRef) -> DAffine3 {
    let translation = node.origin() + node.translation().as_dvec3();
    let own = DAffine3::from_scale_rotation_translation(
        node.scale().into(),
        node.rotation().as_dquat().normalize(),
        translation,
    );
    node.parent().map_or(own, |parent| transform_by_hand(parent) * own)
}

/// The same picture, from a scene with no history.
fn flattened(scene: &Scene) -> Scene {
    let is_shown = |node: &NodeRef| {
        std::iter::successors(Some(*node), |node| node.parent()).all(NodeRef::is_active)
    };
    scene_of(scene.nodes().filter(is_shown).map(|node| {
        let (scale, rotation, translation) =
            transform_by_hand(node).to_scale_rotation_translation();
        let placed = Node::new()
            .at(translation.as_vec3())
            .rotated(rotation.as_quat())
            .stretched(scale.as_vec3());
        node.meshes()
            .iter()
            .fold(placed, |placed, (mesh, material)| placed.and_mesh(mesh, material))
    }))
}

#[test]
fn random_edits_leave_what_a_fresh_scene_would_have() {
    let meshes = [Mesh::cuboid([0.2, 0.1, 0.3]), Mesh::cone(0.1, 0.25)];
    let materials = [RED, GREEN, BLUE].map(Material::unlit);
    each_tier(|renderer| {
        let (mut random, mut scene) = (fastrand::Rng::with_seed(3), Scene::new());
        for step in 1..=1500 {
            let ids: Vec<_> =
                [scene.root()].into_iter().chain(scene.nodes().map(NodeRef::id)).collect();
            let [node, other] = [0; 2].map(|_| ids[random.usize(..ids.len())]);
            let vector = Vec3::from([0; 3].map(|_| random.f32() - 0.5));
            let look = (meshes[random.usize(..2)].clone(), materials[random.usize(..3)].clone());
            match random.u8(..12) {
                0..=3 => _ = scene.add_child(node, Node::mesh(&look.0, &look.1).at(vector)),
                _ if node == scene.root() => {}
                4 => _ = scene.remove(node),
                5 | 6 => _ = scene.reparent(node, other),
                7 => {
                    _ = scene
                        .node_mut(node)
                        .unwrap()
                        .set_rotation(Quat::from_scaled_axis(vector * 6.0))
                        .set_translation(vector)
                }
                8 => {
                    _ = scene
                        .node_mut(node)
                        .unwrap()
                        .set_origin(vector)
                        .set_scale(Vec3::splat(vector.x.signum()))
                }
                9 => _ = scene.node_mut(node).unwrap().set_active(random.u8(..4) > 0),
                10 => _ = scene.node_mut(node).unwrap().set_meshes(random.bool().then_some(look)),
                _ => assert!(
                    scene
                        .node(node)
                        .unwrap()
                        .world_transform()
                        .abs_diff_eq(transform_by_hand(scene.node(node).unwrap()), 1e-4)
                ),
            }
            if step % 100 == 0 {
                let [edited, fresh] = [&scene, &flattened(&scene)]
                    .map(|scene| shoot_with_stats(renderer, view(scene)));
                assert_eq!(edited.1.objects, fresh.1.objects);
                assert_agree(&edited.0, &fresh.0, Tolerance::FULL, "edits");
            }
        }
    });
}
