use crate::stage::*;

#[test]
fn perspective_follows_the_field_of_view() {
    // At 90 degrees and 4 away, the picture is 8 across, so the card covers a quarter of each side.
    let scene = scene_of([plain_card(RED, 0.0).at([1.0, 1.0, 0.0])]);
    let camera = Camera::perspective(90.0).look_at([0.0, 0.0, 4.0], [0.0; 3]);
    each_tier(|renderer| {
        for camera in [camera, camera.clipped(0.1, f32::INFINITY)] {
            let image = shoot(renderer, View::new(&scene, camera).background(BLACK));
            assert_everywhere(&image, 0, |x, y| {
                if (16..24).contains(&x) && (8..16).contains(&y) { RED } else { BLACK }
            });
        }
        for (near, far) in [(4.1, 9.0), (1.0, 3.9)] {
            assert_pixel(
                &shoot(renderer, View::new(&scene, camera.clipped(near, far)).background(BLACK)),
                [20, 12],
                BLACK,
                0,
            );
        }
    });
}

#[test]
fn a_camera_node_follows_its_parents_and_ignores_their_scale() {
    let mut scene = scene_of([
        plain_card(RED, 0.0),
        plain_card(GREEN, 0.0).rotated(Quat::from_rotation_y(std::f32::consts::PI)),
    ]);
    let rig = scene.add(Node::new().scaled(3.0));
    let camera = scene.add_child(rig, Node::camera(front()).named("eye")).unwrap();
    assert_eq!(
        (scene.first_camera(), scene.find_camera("eye"), scene.find_camera("ear")),
        (Some(camera), Some(camera), None)
    );
    each_tier(|renderer| {
        for (turn, color) in [(0.0, RED), (std::f32::consts::PI, GREEN)] {
            scene.node_mut(rig).unwrap().set_rotation(Quat::from_rotation_y(turn));
            assert_everywhere(&shoot(renderer, View::new(&scene, camera)), 0, |_, _| color);
        }
    });
}

#[test]
fn a_bad_camera_is_an_error() {
    let mut scene = Scene::new();
    let (plain, gone) = (scene.add(Node::new()), scene.add(Node::camera(front())));
    scene.remove(gone).unwrap();
    let lenses = [
        Camera::perspective(0.0),
        Camera::perspective(f32::NAN),
        Camera::orthographic(-1.0),
        Camera::perspective(50.0).clipped(0.0, 1.0),
    ];
    each_tier(|renderer| {
        for eye in lenses.map(Eye::from).into_iter().chain([plain.into(), gone.into()]) {
            assert!(matches!(
                renderer.snapshot(View::new(&scene, eye), [4, 4]),
                Err(Error::Invalid(_) | Error::StaleNode)
            ));
        }
    });
}

#[test]
fn framing_shows_all_of_a_model_at_any_scale_and_in_any_shape_of_picture() {
    each_tier(|renderer| {
        for (scale, sides, size) in [
            (1.0, [1.0; 3], [64, 64]),
            (1e-5, [5.0, 1.0, 1.0], [40, 90]),
            (1e6, [1.0, 4.0, 1.0], [90, 40]),
        ] {
            let node = Node::mesh(&Mesh::cuboid(sides), &Material::lit(WHITE))
                .scaled(scale)
                .at(Vec3::splat(scale * 7.0));
            let scene = scene_of([node]);
            let image =
                renderer.snapshot(View::new(&scene, Camera::framing(&scene)), size).unwrap();
            let covered: Vec<_> = image
                .enumerate_pixels()
                .filter(|(.., pixel)| pixel[3] > 128)
                .map(|(x, y, _)| [x, y])
                .collect();
            let span = |axis: usize| {
                covered
                    .iter()
                    .map(|at| at[axis])
                    .fold([u32::MAX, 0], |[min, max], n| [min.min(n), max.max(n)])
            };
            assert!(
                (0..2).all(|axis| span(axis)[0] > 0 && span(axis)[1] < size[axis] - 1),
                "it is cut off"
            );
            assert!(
                (0..2).any(|axis| (span(axis)[1] - span(axis)[0]) * 4 > size[axis] * 3),
                "it is small"
            );
            assert!(image[(size[0] / 2, size[1] / 2)][0] > 100, "it is dark");
        }
    });
}

#[test]
fn fitted_planes_hold_a_coin_at_the_eye_and_a_hill_far_off() {
    let scene = scene_of([
        plain_card(GREEN, -5000.0).scaled(9000.0),
        plain_card(RED, -0.02).scaled(0.002),
        Node::mesh(&Mesh::plane(2000.0, 2000.0), &Material::unlit(BLUE)).at([0.0, -1.7, 0.0]),
    ]);
    each_tier(|renderer| {
        let image = shoot(renderer, View::new(&scene, Camera::perspective(60.0)));
        for (at, color) in [(MIDDLE, RED), ([0, 0], GREEN), ([0, 31], BLUE)] {
            assert_pixel(&image, at, color, 0);
        }
    });
}

#[test]
fn a_millimetre_holds_still_ten_thousand_kilometres_out() {
    const PIXELS: u32 = 128;
    let far = DVec3::new(6_000_000.123_456, -1_234.567_89, 8_000_000.654_321);
    let offset = Vec3::new(0.0031, -0.0017, 0.0023);
    let speck = Node::mesh(&Mesh::sphere(0.0005), &Material::unlit(WHITE)).at(offset);
    let mut by_subtree = Scene::new();
    let site = by_subtree.add(Node::new().origin(far - 1000.0));
    by_subtree.add_child(site, speck.clone().origin(DVec3::splat(1000.0))).unwrap();
    let mut by_scene = scene_of([speck]);
    by_scene.node_mut(by_scene.root()).unwrap().set_origin(far);

    each_tier(|renderer| {
        for (scene, step) in (0..24).map(|step| ([&by_subtree, &by_scene][step % 2], step)) {
            let (center, angle) = (far + offset.as_dvec3(), step as f64 * 0.37);
            let camera = Camera::perspective(20.0)
                .look_at(center + DVec3::new(angle.sin(), 0.3, angle.cos()) * 0.01, center);
            let (image, _) = paint(renderer, [PIXELS; 2], |frame, target| {
                frame.draw(target, View::new(scene, camera))
            });
            let lit: Vec<_> = image
                .enumerate_pixels()
                .filter(|(.., pixel)| pixel[3] > 0)
                .map(|(x, y, _)| Vec2::new(x as f32, y as f32) + 0.5)
                .collect();
            // From 10.44 mm it is 34.8 pixels across, so a tenth of a pixel is 3 micrometres.
            assert!((920..980).contains(&lit.len()), "it covers {} pixels", lit.len());
            let middle = lit.iter().sum::<Vec2>() / lit.len() as f32;
            assert!(middle.distance(Vec2::splat(PIXELS as f32 / 2.0)) < 0.1, "it is at {middle}");
        }
    });
}

#[test]
fn fitted_planes_keep_the_near_part_of_a_vast_ground() {
    let scene = scene_of([Node::mesh(&Mesh::plane(20_000.0, 20_000.0), &Material::unlit(RED))]);
    let camera = Camera::perspective(60.0).look_at([0.0, 2.0, 0.0], [0.0, 0.0, -1.0]);
    each_tier(|renderer| {
        assert_pixel(&shoot(renderer, View::new(&scene, camera)), [16, 31], RED, 0)
    });
}
