use crate::stage::*;

fn cell(index: u32) -> Node {
    let [x, y] = [index % SIDE, index / SIDE].map(|n| (n as f32 + 0.5) / 16.0 - 1.0);
    Node::new().at([x, -y, (index * 7 % 13) as f32 * 0.1]).scaled(1.0 / SIDE as f32)
}

#[test]
fn a_thousand_colours_are_one_draw() {
    let (quad, color) = (Mesh::quad(2.0, 2.0), |i: u32| Color::rgb(i as u8, (i / 4) as u8, 7));
    let scene =
        scene_of((0..SIDE * SIDE).map(|i| cell(i).and_mesh(&quad, &Material::unlit(color(i)))));
    each_tier(|renderer| {
        let (image, stats) = shoot_with_stats(renderer, view(&scene));
        assert_everywhere(&image, 0, |x, y| color(y * SIDE + x));
        assert_eq!((stats.draws, stats.objects, stats.triangles), (1, 1024, 2048));
    });
}

#[test]
fn sorted_objects_with_different_small_textures_are_one_draw() {
    let (quad, color) =
        (Mesh::quad(2.0, 2.0), |i: u32| Color::rgba((i % 8 * 32) as u8, 255, 0, 128));
    each_tier(|renderer| {
        let device = renderer.report().capabilities;
        for (sampler, packs) in [
            (Sampler::LINEAR, device.fragment_highp),
            (Sampler::default(), device.max_texture_layers > 0),
        ] {
            let looks: Vec<_> = (0..8)
                .map(|i| showing(&texture_of(8, &[color(i); 64]).with_sampler(sampler)))
                .collect();
            let scene =
                scene_of((0..SIDE * SIDE).map(|i| cell(i).and_mesh(&quad, &looks[i as usize % 8])));
            let (image, stats) = shoot_with_stats(renderer, view(&scene));
            assert_everywhere(&image, 2, |x, _| Color::rgb(color(x).r / 2, 128, 0));
            assert_eq!(stats.draws == 1, packs);
        }
    });
}

#[test]
fn what_is_out_of_view_is_neither_drawn_nor_uploaded() {
    let big = Mesh::sphere(0.5);
    let places = [[3.0, 0.0, 0.0], [0.0, -3.0, 0.0], [0.0, 0.0, 12.0]];
    let mut scene = scene_of(places.map(|place| Node::mesh(&big, &Material::unlit(RED)).at(place)));
    scene.add(plain_card(GREEN, 0.0).at([1.9, 0.0, 0.0]));
    each_tier(|renderer| {
        let (image, stats) = shoot_with_stats(renderer, view(&scene));
        assert_pixel(&image, [31, 16], GREEN, 0);
        assert_eq!((stats.objects, stats.culled), (1, 3));
        assert!(stats.uploaded_bytes < 1000);
    });
}

#[test]
fn culling_never_takes_what_can_be_seen() {
    let (mut random, cube, paint_of) = (fastrand::Rng::with_seed(2), Mesh::cuboid([1.0; 3]), |n| {
        Material::unlit(Color::rgb(n, 255 - n, 99))
    });
    let mut vector = |reach: f32| Vec3::from([0; 3].map(|_| random.f32() * 2.0 - 1.0)) * reach;
    let mut scene = Scene::new();
    for n in 0..=255 {
        // A stretched parent shears its turned child.
        let parent = scene.add(Node::new().at(vector(14.0)).stretched(vector(2.5)));
        scene
            .add_child(
                parent,
                Node::mesh(&cube, &paint_of(n)).rotated(Quat::from_scaled_axis(vector(3.0))),
            )
            .unwrap();
    }
    let slope = 20_f32.to_radians().tan();
    let cameras = [
        (Camera::perspective(40.0), Camera::perspective(2.0 * (slope * 8.0).atan().to_degrees())),
        (Camera::orthographic(4.0), Camera::orthographic(32.0)),
    ];
    each_tier(|renderer| {
        for (narrow, wide) in cameras {
            // The wide camera sees eight times as much, and its viewport is cropped to the same part.
            let place = |camera: Camera| {
                View::new(&scene, camera.look_at([1.0, 2.0, 16.0], [0.0; 3]).clipped(0.5, 60.0))
            };
            let (culled, few) = shoot_with_stats(renderer, place(narrow));
            let (whole, many) = shoot_with_stats(
                renderer,
                place(wide).viewport(Viewport::fraction(-3.5, -3.5, 8.0, 8.0)),
            );
            assert!(few.objects * 2 < many.objects);
            assert_agree(&culled, &whole, Tolerance::FULL, "culling");
        }
    });
}

#[test]
fn a_mesh_edit_uploads_only_its_vertices() {
    each_tier(|renderer| {
        let mesh = Mesh::sphere(0.9);
        let scene = scene_of([Node::mesh(&mesh, &Material::unlit(RED))]);
        assert!(shoot_with_stats(renderer, view(&scene)).1.uploaded_bytes > 50_000);
        assert_eq!(shoot_with_stats(renderer, view(&scene)).1.uploaded_bytes, 0);
        mesh.set_positions(100, &[Vec3::ZERO; 10]).unwrap();
        assert_eq!(shoot_with_stats(renderer, view(&scene)).1.uploaded_bytes, 10 * (12 + 12 + 8));
    });
}

#[test]
fn statistics_count_memory_and_time_a_profiled_frame() {
    let scene = scene_of([plain_card(RED, 0.0)]);
    each_tier(|renderer| {
        let mut cost = |side, is_profiled| {
            paint(renderer, [side; 2], |frame, target| {
                if is_profiled {
                    frame.profile();
                }
                frame.draw(target, view(&scene));
            })
            .1
        };
        let [small, large, small_again] = [100, 200, 100].map(|side| cost(side, false));
        // Four bytes of colour and four of depth.
        assert_eq!(large.device_bytes - small.device_bytes, 8 * (200 * 200 - 100 * 100));
        assert_eq!((small_again.device_bytes, small.gpu_time), (small.device_bytes, None));
        assert!(!small.cpu_time.is_zero() && !small.submit_time.is_zero());

        let [.., profiled] = [(); 4].map(|()| cost(100, true));
        match renderer.report().tier {
            BackendChoice::Vulkan => assert!(profiled.gpu_time.is_some()),
            BackendChoice::Gles2 => assert!(profiled.gpu_time.is_none()),
            _ => {}
        }
    });
}

#[test]
fn a_still_scene_is_kept_on_the_device_and_still_follows_every_edit() {
    let (cube, red) = (Mesh::cuboid([0.05; 3]), Material::lit(Color::hex(0xff0000)));
    let glass = Material::unlit(Color::WHITE.with_alpha(0.5));
    let (mut scene, far_off) = (Scene::new(), glam::DVec3::splat(1e7));
    let block = scene.add(Node::new().origin(far_off));
    let nodes: Vec<_> = (0..900)
        .map(|i| {
            let place = [(i % 30) as f32 / 15.0 - 1.0, (i / 30) as f32 / 15.0 - 1.0, 0.0];
            let node = Node::mesh(&cube, if i % 100 == 0 { &glass } else { &red }).at(place);
            scene.add_child(block, node).unwrap()
        })
        .collect();
    let camera = Camera::perspective(50.0).look_at(far_off + glam::DVec3::Z * 3.0, far_off);
    let target = RenderTarget::new([96, 96]);
    each_tier(|renderer| {
        let mut settled = |scene: &Scene, layers: Layers| {
            let mut draw = || {
                let mut frame = renderer.frame();
                frame.draw(&target, View::new(scene, camera).layers(layers));
                (frame.finish().unwrap().stats, renderer.read(&target).unwrap())
            };
            let (first, picture) = draw();
            let later: Vec<_> = (0..12).map(|_| draw()).collect();
            assert!(
                later
                    .iter()
                    .all(|(stats, again)| *again == picture && stats.objects == first.objects)
            );
            (later.iter().any(|(stats, _)| stats.uploaded_bytes >= 800 * 64), picture)
        };
        let mut last = RgbaImage::default();
        for edit in 0..4 {
            match edit {
                0 => _ = scene.node_mut(nodes[1]).unwrap().set_active(true).set_layers(None),
                1 => _ = scene.node_mut(nodes[1]).unwrap().set_active(false),
                2 => red.edit(|data| std::mem::swap(&mut data.color.r, &mut data.color.g)),
                _ => {
                    _ = scene
                        .node_mut(nodes[1])
                        .unwrap()
                        .set_active(true)
                        .set_layers(Layers::only(3))
                }
            }
            let (was_kept, picture) = settled(&scene, Layers::ALL);
            assert!(was_kept && std::mem::replace(&mut last, picture) != last, "edit {edit}");
        }
        assert!(settled(&scene, !Layers::only(3)).1 != last);
    });
}
