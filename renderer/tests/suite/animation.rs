use crate::stage::*;
use Interpolation::{CubicSpline, Linear, Step};
use ashglow::glam::Mat4;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

/// Moves a node along X.
fn slide(node: NodeId, how: Interpolation, times: &[f32], xs: &[f32]) -> Animation {
    let values: Vec<_> = xs.iter().flat_map(|&x| [x, 0.0, 0.0]).collect();
    Animation::new(
        "slide",
        [Channel::new(node, Property::Translation, how, times, values).unwrap()],
    )
}

fn x_of(scene: &Scene, node: NodeId) -> f32 {
    scene.node(node).unwrap().translation().x
}

#[test]
fn each_interpolation_gives_the_values_worked_by_hand() {
    let mut scene = Scene::new();
    let node = scene.add(Node::new());
    // Halfway, a Hermite spline is the mean of its ends plus span / 8 times the difference of its slopes.
    // A quarter of the way, its basis is 27/32, 9/64, 5/32 and -3/64.
    for (how, xs, expected) in [
        (Step, &[2.0, 6.0][..], [2.0, 2.0, 2.0, 6.0, 6.0]),
        (Linear, &[2.0, 6.0], [2.0, 3.0, 4.0, 6.0, 6.0]),
        (CubicSpline, &[99.0, 2.0, 8.0, -4.0, 6.0, 99.0], [2.0, 5.25, 7.0, 6.0, 6.0]),
    ] {
        let animation = slide(node, how, &[1.0, 3.0], xs);
        let found = [0.0, 1.5, 2.0, 3.0, 9.0].map(|seconds| {
            animation.pose(&mut scene, seconds);
            x_of(&scene, node)
        });
        assert_eq!(found, expected, "{how:?}");
    }
}

#[test]
fn a_rotation_goes_the_short_way_at_an_even_speed() {
    let mut scene = Scene::new();
    let node = scene.add(Node::new());
    let keys = [Quat::IDENTITY, -Quat::from_rotation_z(2.0)].map(|it| it.to_array());
    let turn = Channel::new(node, Property::Rotation, Linear, [0.0, 1.0], keys.as_flattened());
    Animation::new("", turn).pose(&mut scene, 0.25);
    let turned = scene.node(node).unwrap().rotation() * Vec3::X;
    assert!(turned.abs_diff_eq(Vec3::new(0.5_f32.cos(), 0.5_f32.sin(), 0.0), 1e-5), "{turned}");
}

#[test]
fn bad_keys_are_refused() {
    let node = Scene::new().root();
    for (times, values) in [
        (&[][..], &[][..]),
        (&[1.0, 0.0], &[0.0; 6]),
        (&[0.0, f32::NAN], &[0.0; 6]),
        (&[0.0, 1.0], &[0.0; 5]),
    ] {
        assert!(Channel::new(node, Property::Scale, Linear, times, values).is_err());
    }
}

#[test]
fn a_player_loops_seeks_stops_and_fades() {
    let mut scene = Scene::new();
    let [a, b] = [1.0, 0.0].map(|x| scene.add(Node::new().at([x, 0.0, 0.0])));
    let [first, second] = [a, b].map(|node| slide(node, Linear, &[0.0, 4.0], &[0.0, 8.0]));
    let mut player = Player::new(&first);
    let mut pose = |player: &mut Player| {
        player.apply(&mut scene);
        [a, b].map(|node| x_of(&scene, node))
    };
    assert_eq!(pose(player.advance(5.0)), [2.0, 0.0]);
    assert_eq!(pose(player.advance(-2.0)), [6.0, 0.0]);
    assert_eq!(pose(player.set_looping(false).advance(9.0)), [8.0, 0.0]);
    assert!(player.is_finished());
    // After a second, the first has `a` at 4 and `b` at rest, and the second has `a` at rest and `b` at 2.
    assert_eq!(pose(player.seek(1.0).cross_fade(&second, 2.0).advance(1.0)), [2.5, 1.0]);
    assert_eq!(pose(player.advance(1.0)), [1.0, 4.0]);
    // What has ended stays ended while it fades out.
    player.advance(9.0).cross_fade(&first, 2.0).set_looping(true);
    assert_eq!(pose(player.advance(1.0)), [1.5, 4.0]);
}

/// A red card over the bottom left quarter. Its right edge follows the last joint.
fn skinned(joint_count: u16) -> (Scene, NodeId) {
    let mut data = Mesh::quad(1.0, 1.0).data();
    for position in &mut data.positions {
        *position -= Vec3::new(0.5, 0.5, 0.0);
        data.joints.push([0, joint_count - 1, 0, 0]);
        data.weights.push(if position.x < -0.5 { Vec4::X } else { Vec4::new(1.0, 3.0, 0.0, 0.0) });
    }
    let mut scene = Scene::new();
    // Its own transform has no say.
    let body =
        scene.add(Node::mesh(&Mesh::new(data).unwrap(), &Material::unlit(RED)).at([50.0; 3]));
    let joints: Vec<_> = (0..joint_count).map(|_| scene.add(Node::new().at(Vec3::Y))).collect();
    let (last, binds) =
        (joints[joints.len() - 1], vec![Mat4::from_translation(-Vec3::Y); joints.len()]);
    scene.node_mut(body).unwrap().set_skin(Skin { joints, inverse_binds: binds.into() });
    let keys = [0.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    let reach = Channel::new(last, Property::Translation, Linear, [0.0, 1.0], keys);
    scene.add_animation(Animation::new("reach", reach));
    (scene, body)
}

#[test]
fn a_skin_bends_its_mesh_however_many_joints_it_has() {
    for joint_count in [2, 40, 300] {
        let (mut scene, body) = skinned(joint_count);
        let reach = scene.animation("reach").unwrap().clone();
        each_tier(|renderer| {
            for (seconds, edge) in [(0.0, 16), (1.0, 28), (0.5, 22)] {
                reach.pose(&mut scene, seconds);
                let image = shoot(renderer, view(&scene));
                assert_everywhere(&image, 0, |x, y| if x < edge && y >= 16 { RED } else { BLACK });
                let right = scene.node(body).unwrap().world_bounds().unwrap().max.x as f32;
                assert!((0.75 * seconds - 1e-4..=seconds + 1e-4).contains(&right), "{right}");
            }
        });
    }
}

#[test]
fn a_skin_turns_normals_too() {
    let (chalk, turn) = (Material::lit(WHITE), Quat::from_rotation_y(FRAC_PI_4));
    each_tier(|renderer| {
        let expected =
            shoot(renderer, view(&scene_of([card(&chalk).rotated(turn)])))[MIDDLE.into()];
        for joint in [0, 299] {
            let (joints, weights) = (vec![[joint, 0, 0, 0]; 4], vec![Vec4::X; 4]);
            let mesh =
                Mesh::new(MeshData { joints, weights, ..Mesh::quad(2.0, 2.0).data() }).unwrap();
            let mut scene = Scene::new();
            let body =
                scene.add(Node::mesh(&mesh, &chalk).rotated(Quat::from_rotation_x(FRAC_PI_2)));
            let joints = (0..=joint).map(|_| scene.add(Node::new().rotated(turn))).collect();
            scene.node_mut(body).unwrap().set_skin(Skin { joints, inverse_binds: [].into() });
            assert_middle(renderer, view(&scene), expected.0);
        }
    });
}

#[test]
fn fifty_morph_targets_add_up_and_bring_the_bounds_along() {
    let nudge = MorphTarget { positions: vec![Vec3::X / 2.0; 4], ..Default::default() };
    let mesh = MeshData { morph_targets: vec![nudge; 50], ..Mesh::quad(2.0, 2.0).data() };
    let far_left =
        Node::mesh(&Mesh::new(mesh).unwrap(), &Material::unlit(RED)).at([-24.0, 0.0, 0.0]);
    let mut scene = Scene::new();
    let [morphed, _] = [(); 2].map(|()| scene.add(far_left.clone()));
    each_tier(|renderer| {
        for (weight, left) in [(1.0, 16), (0.0, SIDE), (0.98, 8)] {
            scene.node_mut(morphed).unwrap().set_morph_weights(&[weight; 50]);
            let image = shoot(renderer, view(&scene));
            assert_everywhere(&image, 0, |x, _| if x >= left { RED } else { BLACK });
        }
    });
}

#[test]
fn copies_share_their_assets_and_keep_their_own_poses() {
    let ((original, body), mut scene) = (skinned(2), Scene::new());
    let [low, high] = [(); 2].map(|()| scene.instantiate(&original, scene.root()).unwrap());
    scene.node_mut(high.root).unwrap().set_translation(Vec3::Y);
    high.animation("reach").unwrap().pose(&mut scene, 1.0);
    let meshes = scene.node(low.node(body).unwrap()).unwrap().meshes();
    assert!(meshes == original.node(body).unwrap().meshes());
    each_tier(|renderer| {
        let image = shoot(renderer, view(&scene));
        assert_everywhere(
            &image,
            0,
            |x, y| if x < [28, 16][y as usize / 16] { RED } else { BLACK },
        );
    });
}
