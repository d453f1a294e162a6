use crate::stage::*;

#[test]
fn a_switch_shows_one_child_and_levels_follow_each_view() {
    let mut scene = Scene::new();
    let top = scene.add(Node::new().switch(Switch::Child(1)).scaled(2.0));
    let children =
        [RED, GREEN, BLUE].map(|color| scene.add_child(top, plain_card(color, 0.0)).unwrap());
    let from = |scene, z: f64| {
        View::new(scene, Camera::orthographic(2.0).look_at([0.0, 0.0, z], [0.0; 3]))
            .background(BLACK)
    };
    let mut levels = Scene::new();
    let copy = levels.instantiate(&scene, levels.root()).unwrap().node(top).unwrap();
    levels.node_mut(copy).unwrap().set_switch(Switch::Distance {
        center: Vec3::ZERO,
        ranges: vec![0.0..5.0, 5.0..10.0, 20.0..f32::INFINITY],
    });
    let levels = Loader::new().decode(&levels.encode().unwrap().0).unwrap();
    let before = Loader::new().decode(&scene.encode().unwrap().0).unwrap();
    scene.remove(children[0]).unwrap();
    each_tier(|renderer| {
        assert_middle(renderer, from(&before, 1.0), GREEN);
        assert_middle(renderer, from(&scene, 1.0), BLUE);
        let (image, _) = paint(renderer, [4, 1], |frame, target| {
            for (x, z) in [9.0, 11.0, 30.0, 1e4].into_iter().enumerate() {
                frame.draw(
                    target,
                    from(&levels, z).viewport(Viewport::pixels(x as f32, 0.0, 1.0, 1.0)),
                );
            }
        });
        assert_everywhere(&image, 1, |x, _| [RED, GREEN, BLACK, BLUE][x as usize]);
    });
}

#[test]
fn billboards_face_each_view_and_keep_their_own_transform() {
    each_tier(|renderer| {
        for (billboard, height) in
            [(Billboard::Screen, 16), (Billboard::Eye, 16), (Billboard::Upright, 8)]
        {
            let scene = scene_of([plain_card(GREEN, 0.0).scaled(0.5).billboard(billboard)]);
            let scene = Loader::new().decode(&scene.encode().unwrap().0).unwrap();
            let bounds = scene.bounds();
            for side in [[-1.0, 0.0], [0.0, -1.0]] {
                let camera =
                    Camera::orthographic(2.0).look_at([side[0], 3_f64.sqrt(), side[1]], [0.0; 3]);
                let image = shoot(renderer, View::new(&scene, camera).background(BLACK));
                assert_everywhere(&image, 1, |x, y| {
                    if (8..24).contains(&x) && (16 - height / 2..16 + height / 2).contains(&y) {
                        GREEN
                    } else {
                        BLACK
                    }
                });
            }
            assert_eq!(
                scene.nodes().next().unwrap().world_transform().matrix3.z_axis,
                DVec3::Z * 0.5
            );
            assert_eq!(scene.bounds(), bounds);
        }
    });
}
