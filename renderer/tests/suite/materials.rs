use crate::stage::*;

#[test]
fn unlit_colours_are_exact_however_they_arrive() {
    let ramp: Vec<_> = (0..=255).map(|n| Color::rgb(n, n, n)).collect();
    let strip = |x: usize| [(x as f32 + 0.5) / 128.0 - 1.0, 0.0, 0.0];
    let by_vertex = |color| {
        Mesh::new(MeshData { colors: vec![color; 4], ..Mesh::quad(1.0 / 128.0, 2.0).data() })
            .unwrap()
    };
    let scenes =
        [
            scene_of(ramp.iter().enumerate().map(|(x, &grey)| {
                Node::mesh(&Mesh::quad(1.0 / 128.0, 2.0), &Material::unlit(grey)).at(strip(x))
            })),
            scene_of(ramp.iter().enumerate().map(|(x, &grey)| {
                Node::mesh(&by_vertex(grey), &Material::unlit(WHITE)).at(strip(x))
            })),
            scene_of([card(&showing(&texture_of(256, &ramp).with_sampler(Sampler::NEAREST)))]),
        ];
    each_tier(|renderer| {
        for (scene, slack) in scenes.iter().zip([0, 1, 1]) {
            let (image, _) =
                paint(renderer, [256; 2], |frame, target| frame.draw(target, view(scene)));
            assert_everywhere(&image, slack, |x, _| ramp[x as usize]);
        }
    });
}

#[test]
fn colour_texture_and_vertex_colour_multiply_in_linear_light() {
    // 188 is half of full light, and 137 and 99 are a quarter and an eighth.
    let mesh = Mesh::new(MeshData {
        colors: vec![Color::rgb(255, 255, 188); 4],
        ..Mesh::quad(2.0, 2.0).data()
    })
    .unwrap();
    let material = Material::unlit(Color::rgb(188, 188, 188))
        .with_texture(&texture_of(1, &[Color::rgb(255, 188, 188)]));
    let scene = scene_of([Node::mesh(&mesh, &material)]);
    each_tier(|renderer| assert_middle(renderer, view(&scene), [188, 137, 99, 255]));
}

#[test]
fn faces_are_culled_as_asked_even_when_mirrored() {
    let turned = Quat::from_rotation_y(std::f32::consts::PI);
    each_tier(|renderer| {
        for (cull, from_front, from_behind) in
            [(Cull::Back, RED, BLACK), (Cull::Front, BLACK, RED), (Cull::None, RED, RED)]
        {
            let node = card(&Material::unlit(RED).with(|data| data.cull = cull));
            assert_middle(renderer, view(&scene_of([node.clone()])), from_front);
            assert_middle(
                renderer,
                view(&scene_of([node.clone().stretched([-1.0, 1.0, 1.0])])),
                from_front,
            );
            assert_middle(renderer, view(&scene_of([node.rotated(turned)])), from_behind);
        }
    });
}

#[test]
fn depth_test_write_and_bias() {
    let green = |change: fn(&mut MaterialData), z: f32| {
        card(&Material::unlit(GREEN).with(change)).at([0.0, 0.0, z])
    };
    each_tier(|renderer| {
        let mut expect = |nodes: [Node; 2], color: [u8; 4]| {
            assert_middle(renderer, view(&scene_of(nodes)), color)
        };
        expect([green(|it| it.depth_test = false, -1.0), plain_card(RED, 0.0)], GREEN.into());
        expect([green(|_| {}, 0.0), plain_card(RED, 0.0)], RED.into());
        expect([green(|it| it.depth_bias = 4, 0.0), plain_card(RED, 0.0)], GREEN.into());
        let later_but_behind = || plain_card(RED.with_alpha(0.5), 0.0).priority(1);
        expect(
            [green(|it| it.depth_write = Some(false), 1.0), later_but_behind()],
            [128, 127, 0, 255],
        );
        expect(
            [green(|it| (it.color.a, it.depth_write) = (128, Some(true)), 1.0), later_but_behind()],
            [0, 128, 0, 255],
        );
    });
}

#[test]
fn a_mask_cuts_at_its_cutoff() {
    each_tier(|renderer| {
        for (alpha, cutoff, color) in [
            (0.4, 0.5, BLACK),
            (0.6, 0.5, RED),
            (0.6, 0.7, BLACK),
            (0.0, 0.0, RED),
            (1.0, 1.1, BLACK),
        ] {
            let material =
                Material::unlit(RED.with_alpha(alpha)).with_alpha_mode(AlphaMode::Mask(cutoff));
            assert_middle(renderer, view(&scene_of([card(&material)])), color);
        }
    });
}

#[test]
fn normals_follow_stretching_mirroring_and_facing() {
    let (plastic, tilt) =
        (Material::lit(WHITE).two_sided(), Quat::from_rotation_y(0.6) * Quat::from_rotation_x(0.4));
    each_tier(|renderer| {
        for stretch in
            [Vec3::new(3.0, 1.0, 0.5), Vec3::new(-2.0, 1.0, 1.0), Vec3::new(1.0, 2.0, -1.0)]
        {
            let mut scene = Scene::new();
            let parent = scene.add(Node::new().stretched(stretch));
            scene.add_child(parent, card(&plastic).rotated(tilt)).unwrap();

            // The same surface with its transform baked in, and no normals, so it is shaded flat.
            let MeshData { positions, indices, .. } = Mesh::quad(2.0, 2.0).data();
            let positions =
                positions.into_iter().map(|position| stretch * (tilt * position)).collect();
            let baked = scene_of([Node::mesh(
                &Mesh::new(MeshData { positions, indices, ..Default::default() }).unwrap(),
                &plastic,
            )]);
            let expected = shoot(renderer, view(&baked))[MIDDLE.into()].0;
            assert!(expected[0] > 60);
            assert_middle(renderer, view(&scene), expected);
        }
    });
}

#[test]
fn lines_and_points_are_a_pixel_wide() {
    let of = |topology, positions| {
        Mesh::new(MeshData { topology, positions, ..Default::default() }).unwrap()
    };
    let line = of(Topology::Lines, vec![place_of(0, 5) - Vec3::X, place_of(31, 5) + Vec3::X]);
    let scene = scene_of([
        Node::mesh(&line, &Material::lit(RED)),
        Node::mesh(&of(Topology::Points, vec![place_of(7, 20)]), &Material::unlit(GREEN)),
    ]);
    each_tier(|renderer| {
        assert_everywhere(&shoot(renderer, view(&scene)), 0, |x, y| match (x, y) {
            (_, 5) => RED,
            (7, 20) => GREEN,
            _ => BLACK,
        });
    });
}

#[test]
fn edits_show_in_every_scene_and_renderer() {
    let (mesh, material) = (Mesh::quad(2.0, 2.0), Material::unlit(RED));
    let scenes = [0, 1].map(|_| scene_of([Node::mesh(&mesh, &material)]));
    let validation = Validation::default();
    let mut renderers: Vec<_> = tiers()
        .into_iter()
        .map(|tier| Renderer::with_options(validation.options(tier), None).unwrap())
        .collect();
    let mut expect = |color: [u8; 4]| {
        for renderer in &mut renderers {
            scenes.iter().for_each(|scene| assert_middle(renderer, view(scene), color));
        }
    };
    expect(RED.into());
    material.edit(|data| data.color = GREEN.with_alpha(0.5));
    expect([0, 128, 0, 255]);
    let home = mesh.data().positions;
    mesh.set_positions(
        0,
        &home.iter().map(|&position| position + Vec3::X * 9.0).collect::<Vec<_>>(),
    )
    .unwrap();
    expect(BLACK.into());
    mesh.replace(Mesh::sphere(1.0).data()).unwrap();
    expect([0, 128, 0, 255]);
    mesh.replace(MeshData::default()).unwrap();
    expect(BLACK.into());
}
