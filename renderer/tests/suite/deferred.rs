use crate::stage::*;

#[test]
fn forward_and_deferred_agree() {
    let ball = |x: f32, y: f32, material: Material| {
        Node::mesh(&Mesh::sphere(0.3), &material).at([x, y, 0.3])
    };
    let bumps = texture_of(2, &[Color::rgb(150, 128, 250), Color::rgb(110, 140, 250)]);
    let mut scene = scene_of([
        card(&Material::lit(WHITE).with_texture(&texture_of(1, &[Color::hex(0xc0b0a0)]))),
        ball(
            -0.6,
            0.4,
            Material::lit(RED)
                .with(|it| (it.normal_map, it.emissive) = (Some(bumps), Color::hex(0x002030))),
        ),
        ball(0.0, 0.4, Material::lit(Color::hex(0xffc64d)).with_finish(1.0, 0.3)),
        ball(0.6, 0.4, Material::lit(BLUE).with(|it| it.clearcoat = 1.0)),
        ball(-0.6, -0.4, Material::lit(GREEN.with_alpha(0.5))),
        ball(0.0, -0.4, Material::lit(WHITE).with(|it| it.transmission = 1.0)),
        Node::light(Light::directional(0.5).with_shadows()).looking_at([0.5, 0.2, -1.0]),
        Node::light(Light::spot(3.0, 20.0, 30.0).with_shadows()).at([0.5, 0.0, 2.0]),
    ]);
    for (index, color) in [RED, GREEN, BLUE, WHITE].into_iter().enumerate() {
        scene.add(Node::light(Light::point(0.6).color(color).range(1.2)).at([
            index as f32 * 0.5 - 0.75,
            0.0,
            0.7,
        ]));
    }
    let favourite = scene.add(ball(0.6, -0.4, Material::lit(WHITE)));
    let own = scene.add(Node::light(Light::directional(1.0).color(RED)));
    scene.node_mut(own).unwrap().set_light_scope(Some(vec![favourite]));
    let dim = Environment::studio().with_intensity(0.2);
    each_tier(|renderer| {
        for camera in [front(), Camera::perspective(50.0).look_at([0.5, -1.0, 2.5], [0.0; 3])] {
            let inset = View::new(&scene, camera)
                .environment(&dim)
                .shadow_resolution(512)
                .viewport(Viewport::pixels(30.0, 10.0, 200.0, 170.0));
            let [forward, deferred] = [inset, inset.deferred()].map(|view| {
                paint(renderer, [240, 180], |frame, target| frame.draw(target, view)).0
            });
            assert_agree(&forward, &deferred, Tolerance::FULL, "forward and deferred");
        }
    });
}

#[test]
fn one_mesh_takes_hundreds_of_lights() {
    // At this roughness, a white non-metal's highlight is too faint to count, and 0.96 of the light goes in.
    let lamps: Vec<_> = (0..256)
        .map(|i| Vec3::new((i % 16) as f32 - 7.5, (i / 16) as f32 - 7.5, 1.6) / 8.0)
        .collect();
    let (candela, range) = (0.01, 0.5);
    let lights = lamps.iter().map(|&at| Node::light(Light::point(candela).range(range)).at(at));
    let scene = scene_of(lights.chain([card(&Material::lit(WHITE).with_finish(0.0, 1.0))]));
    each_tier(|renderer| {
        let (image, _) = paint(renderer, [SIDE * 5; 2], |frame, target| {
            frame.draw(target, in_the_dark(&scene).deferred())
        });
        let image = RgbaImage::from_fn(SIDE, SIDE, |x, y| image[(x * 5 + 2, y * 5 + 2)]);
        assert_everywhere(&image, 2, |x, y| {
            let lux = |to: Vec3| {
                candela * (1.0 - (to.length() / range).powi(4)).max(0.0) * to.z
                    / to.length().powi(3)
            };
            let total: f32 = lamps.iter().map(|&at| lux(at - place_of(x, y))).sum();
            shown([total * 0.97 / std::f32::consts::PI; 3])
        });
    });
}
