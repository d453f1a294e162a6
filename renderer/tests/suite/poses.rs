//! A view shows the pose that its scene has when it is drawn.

use crate::stage::*;

/// A bar over the left quarter of the stage.
fn bar() -> MeshData {
    let mut data = Mesh::quad(0.5, 2.0).data();
    data.positions.iter_mut().for_each(|position| position.x -= 0.75);
    data
}

/// Returns the scene, and the joint that moves the bar, which is the last of `count`.
fn skinned_bar(count: u16) -> (Scene, NodeId) {
    let data = MeshData { joints: vec![[count - 1; 4]; 4], weights: vec![Vec4::X; 4], ..bar() };
    let mut scene = Scene::new();
    let node = scene.add(Node::mesh(&Mesh::new(data).unwrap(), &Material::unlit(RED)));
    let joints: Vec<_> = (0..count).map(|_| scene.add(Node::new())).collect();
    let last = joints[usize::from(count) - 1];
    scene.node_mut(node).unwrap().set_skin(Skin { joints, inverse_binds: [].into() });
    (scene, last)
}

#[track_caller]
fn assert_bar_in_quarter(image: &RgbaImage, quarter: u32) {
    assert_everywhere(image, 0, |x, _| if x / 8 == quarter { RED } else { BLACK });
}

/// `pose` moves the bar right by this many quarters.
fn assert_each_view_has_its_own_pose(mut scene: Scene, pose: impl Fn(&mut Scene, f32)) {
    each_tier(|renderer| {
        let mut device_bytes = vec![];
        for quarters in [[1, 2, 3], [3, 0, 0], [2, 2, 1], [0, 3, 1], [1, 2, 3]] {
            let targets = [(); 3].map(|()| RenderTarget::new([SIDE; 2]));
            let mut frame = renderer.frame();
            for (target, quarter) in targets.iter().zip(quarters) {
                pose(&mut scene, quarter as f32);
                frame.draw(target, view(&scene));
            }
            device_bytes.push(frame.finish().unwrap().stats.device_bytes);
            for (target, quarter) in targets.iter().zip(quarters) {
                assert_bar_in_quarter(&renderer.read(target).unwrap(), quarter);
            }
        }
        assert_eq!(device_bytes[0], device_bytes[4]);
    });
}

#[test]
fn morph_weights_may_change_between_the_views_of_a_frame() {
    let target = MorphTarget { positions: vec![Vec3::X * 0.5; 4], ..Default::default() };
    let mesh = Mesh::new(MeshData { morph_targets: vec![target], ..bar() }).unwrap();
    let mut scene = Scene::new();
    let node = scene.add(Node::mesh(&mesh, &Material::unlit(RED)));
    assert_each_view_has_its_own_pose(scene, |scene, quarters| {
        scene.node_mut(node).unwrap().set_morph_weights(&[quarters]);
    });
}

#[test]
fn a_skin_of_any_size_may_change_between_the_views_of_a_frame() {
    for count in [2, 300] {
        let (scene, joint) = skinned_bar(count);
        assert_each_view_has_its_own_pose(scene, |scene, quarters| {
            scene.node_mut(joint).unwrap().set_translation(Vec3::X * 0.5 * quarters);
        });
    }
}

#[test]
fn a_joint_that_is_removed_moves_nothing_any_more() {
    each_tier(|renderer| {
        for count in [2, 300] {
            let (mut scene, joint) = skinned_bar(count);
            scene.node_mut(joint).unwrap().set_translation(Vec3::X);
            assert_bar_in_quarter(&shoot(renderer, view(&scene)), 2);
            scene.remove(joint).unwrap();
            assert_bar_in_quarter(&shoot(renderer, view(&scene)), 0);
        }
    });
}
