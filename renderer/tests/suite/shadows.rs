use crate::stage::*;
use std::f32::consts::PI;

const SIZE: u32 = 128;

/// A square that the camera sees only from behind, and so not at all.
fn unseen(material: &Material) -> Node {
    Node::mesh(&Mesh::quad(0.5, 0.5), material).rotated(Quat::from_rotation_y(PI))
}

fn small(view: View) -> View {
    view.shadow_resolution(1024)
}

/// Checks each pixel that is not within a pixel and a half of an edge. `is_dark` takes a point of the stage.
#[track_caller]
fn assert_shadow(renderer: &mut Renderer, view: View, is_dark: impl Fn(Vec2) -> bool) {
    let (image, _) = paint(renderer, [SIZE; 2], |frame, target| frame.draw(target, view));
    let mut dark_pixels = 0;
    for (x, y, pixel) in image.enumerate_pixels() {
        let point = Vec2::new(x as f32 + 0.5 - 64.0, 64.0 - 0.5 - y as f32) / 64.0;
        let around = [Vec2::ONE, -Vec2::ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()]
            .map(|it| is_dark(point + it * 1.5 / 64.0));
        assert!(around != [true; 4] || pixel[1] == 0, "light at {point}: {pixel:?}");
        assert!(around != [false; 4] || pixel[1] > 20, "shadow at {point}: {pixel:?}");
        dark_pixels += usize::from(pixel[1] == 0);
    }
    assert!(dark_pixels > 100);
}

fn square(center: [f32; 2], half: f32) -> impl Fn(Vec2) -> bool {
    move |point| (point - Vec2::from(center)).abs().max_element() < half
}

#[test]
fn shadows_fall_where_geometry_says() {
    // From a height of 2, a caster at 1 is doubled about the light's foot.
    let lamp = |light: Light| Node::light(light.with_shadows()).at([0.25, -0.1, 2.0]);
    let lights = [
        (
            Node::light(Light::directional(3.0).with_shadows()).looking_at([0.5, 0.25, -1.0]),
            [0.5, 0.25],
            0.25,
        ),
        (lamp(Light::spot(12.0, 45.0, 50.0)), [-0.25, 0.1], 0.5),
        (lamp(Light::point(12.0)), [-0.25, 0.1], 0.5),
    ];
    each_tier(|renderer| {
        for (light, center, half) in &lights {
            let scene = scene_of([card(&chalk()), unseen(&chalk()).at(Vec3::Z), light.clone()]);
            assert_shadow(renderer, small(in_the_dark(&scene)), square(*center, *half));
        }
    });
}

#[test]
fn a_shadow_outlasts_a_stencil_nearer_lamps_that_are_out_of_view_and_a_vast_scene() {
    let lamp = Node::light(Light::point(12.0).with_shadows()).at([0.25, -0.1, 2.0]);
    let mut dim = Light::point(1.0).with_shadows();
    dim.range = Some(0.5);
    let others = [
        vec![Node::light(dim).at([3.0, 0.0, 10.0]); 4],
        vec![Node::mesh(&Mesh::quad(2e4, 2e4), &chalk()).at(-Vec3::Z)],
    ];
    let stencilled = chalk().with(|it| it.stencil = Some(Stencil::writing(1)));
    each_tier(|renderer| {
        for others in &others {
            let stage = [card(&chalk()), unseen(&stencilled).at(Vec3::Z), lamp.clone()];
            let scene = scene_of(stage.into_iter().chain(others.clone()));
            // Four cubes share the atlas, so a small one would blur the edge.
            assert_shadow(renderer, in_the_dark(&scene), square([-0.25, 0.1], 0.5));
        }
    });
}

#[test]
fn a_point_light_casts_through_every_face_of_its_cube() {
    each_tier(|renderer| {
        for turn in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z, Vec3::ONE.normalize()]
            .map(|it| Quat::from_rotation_arc(Vec3::Z, it))
        {
            let mut scene = Scene::new();
            let rig = scene.add(Node::new().rotated(turn).origin([1e6, 0.0, 0.0]));
            let lamp = Node::light(Light::point(12.0).with_shadows()).at([0.25, -0.1, 2.0]);
            let nodes = [card(&chalk()), unseen(&chalk()).at(Vec3::Z), lamp, Node::camera(front())];
            let [.., eye] = nodes.map(|node| scene.add_child(rig, node).unwrap());
            let dark = Environment::uniform(BLACK);
            assert_shadow(
                renderer,
                View::new(&scene, eye).environment(&dark),
                square([-0.25, 0.1], 0.5),
            );
        }
    });
}

#[test]
fn masked_and_skinned_meshes_cast_their_own_shapes() {
    let half = texture_of(2, &[WHITE, Color::TRANSPARENT]).with_sampler(Sampler::NEAREST);
    let masked = chalk().with_texture(&half).with_alpha_mode(AlphaMode::Mask(0.5));
    let bound = MeshData {
        joints: vec![[0; 4]; 4],
        weights: vec![Vec4::X; 4],
        ..Mesh::quad(0.5, 0.5).data()
    };
    let mut scene = scene_of([
        card(&chalk()),
        unseen(&masked).at([-0.5, 0.0, 1.0]),
        unseen(&chalk().with(|it| it.casts_shadows = false)).at([0.0, -0.6, 1.0]),
        unseen(&Material::lit(RED.with_alpha(0.5))).at([0.6, -0.6, 1.0]),
        Node::light(Light::directional(3.0).with_shadows()),
    ]);
    let joint = scene.add(Node::new().rotated(Quat::from_rotation_y(PI)));
    let body = scene.add(Node::mesh(&Mesh::new(bound).unwrap(), &chalk()));
    scene.node_mut(body).unwrap().set_skin(Skin { joints: vec![joint], inverse_binds: [].into() });
    each_tier(|renderer| {
        for x in [0.5, 0.2] {
            scene.node_mut(joint).unwrap().set_translation([x, 0.5, 1.0]);
            // The mask's left half is on the right, since the square is turned round.
            let is_dark = |point: Vec2| {
                square([-0.5, 0.0], 0.25)(point) && point.x > -0.5 || square([x, 0.5], 0.25)(point)
            };
            assert_shadow(renderer, small(in_the_dark(&scene)), is_dark);
        }
    });
}

#[test]
fn no_surface_shadows_itself_at_any_slant() {
    each_tier(|renderer| {
        for (light, height) in
            [Light::directional(3.0), Light::point(60.0), Light::spot(60.0, 40.0, 50.0)]
                .into_iter()
                .flat_map(|it| [0.3, 2.0, 9.0].map(|z| (it, z)))
        {
            let [plain, shadowed] = [light, light.with_shadows()].map(|light| {
                let scene = scene_of([
                    card(&chalk()),
                    Node::light(light).at([3.0, 1.0, height]).looking_at(Vec3::ZERO),
                ]);
                shoot(renderer, in_the_dark(&scene).shadow_resolution(256))
            });
            assert_everywhere(&shadowed, 1, |x, y| plain[(x, y)].0.into());
        }
    });
}

#[test]
fn a_shadow_starts_at_the_foot_of_its_caster() {
    let wall = Node::mesh(&Mesh::quad(1.0, 1.0), &chalk())
        .rotated(Quat::from_rotation_y(PI / 2.0))
        .at([0.0, 0.0, 0.5]);
    let sun = Node::light(Light::directional(3.0).with_shadows()).looking_at([0.5, 0.0, -1.0]);
    let scene = scene_of([card(&chalk()), wall, sun]);
    each_tier(|renderer| {
        assert_shadow(renderer, in_the_dark(&scene), |it| {
            (0.0..0.5).contains(&it.x) && it.y.abs() < 0.5
        })
    });
}

#[test]
fn cascades_keep_near_shadows_sharp_and_still_on_a_vast_ground() {
    let sun = Node::light(Light::directional(3.0).with_shadows()).looking_at([0.5, 0.25, -1.0]);
    let scene = scene_of([card(&chalk()).scaled(40.0), unseen(&chalk()).at(Vec3::Z), sun]);
    let dark = Environment::uniform(BLACK);
    // From a height of 2 it sees the stage, as `front` does.
    let above = |x: f64| {
        View::new(&scene, Camera::perspective(53.13).look_at([x, 0.0, 2.0], [x, 0.0, 0.0]))
            .environment(&dark)
    };
    each_tier(|renderer| {
        assert_shadow(renderer, above(0.0), square([0.5, 0.25], 0.25));
        let [here, moved] =
            [0.0, 3.0 / 16.0].map(|x| shoot(renderer, above(x).shadow_resolution(256)));
        assert_everywhere(&here, 3, |x, y| {
            if x < 3 { here[(x, y)] } else { moved[(x - 3, y)] }.0.into()
        });
    });
}

#[test]
fn a_shadow_follows_a_mask_that_is_a_render_target() {
    let mask = RenderTarget::new([4, 4]);
    let material = chalk().with_texture(&mask.texture());
    let sun = Node::light(Light::directional(3.0).with_shadows());
    let scene = scene_of([card(&chalk()), unseen(&material).at(Vec3::Z), sun]);
    each_tier(|renderer| {
        // Whether the middle is dark, and whether a map was drawn.
        let mut shade = |color| {
            let (image, stats) = paint(renderer, [SIDE; 2], |frame, target| {
                frame.draw(target, small(in_the_dark(&scene)));
                frame.clear(&mask, color);
            });
            (image[MIDDLE.into()][1] == 0, stats.shadow_maps_drawn > 0)
        };
        material.edit(|it| it.alpha = AlphaMode::Mask(0.5));
        let colors = [WHITE, Color::TRANSPARENT, WHITE];
        assert_eq!(colors.map(&mut shade), [(true, true), (false, true), (true, true)]);
        material.edit(|it| it.alpha = AlphaMode::Opaque);
        assert_eq!(colors.map(&mut shade), [(true, true), (true, false), (true, false)]);
    });
}

#[test]
fn a_map_is_drawn_again_only_when_something_in_it_has_changed() {
    each_tier(|renderer| {
        let (shape, paint) = (Mesh::quad(0.5, 0.5), chalk());
        let mut scene = scene_of([
            card(&chalk()),
            Node::light(Light::spot(12.0, 20.0, 30.0).range(5.0).with_shadows())
                .at([0.0, 0.0, 2.0]),
        ]);
        let caster =
            scene.add(Node::mesh(&shape, &chalk().with(|it| it.cull = Cull::Front)).at(Vec3::Z));
        let outsider = scene.add(card(&paint).at([9.0, 0.0, 0.0]));
        let mut expect = |scene: &Scene, drawn: usize, is_dark: bool| {
            let (image, stats) = shoot_with_stats(renderer, small(in_the_dark(scene)));
            assert_eq!((stats.shadow_maps_drawn, image[MIDDLE.into()][1] == 0), (drawn, is_dark));
        };
        expect(&scene, 1, true);
        expect(&scene, 0, true);
        scene.node_mut(outsider).unwrap().set_translation([8.0, 0.0, 0.0]);
        paint.edit(|it| it.color = RED);
        expect(&scene, 0, true);
        let mut notched = shape.data().positions;
        notched.iter_mut().for_each(|it| it.x = it.x.max(0.2) * it.y.signum().max(0.9));
        shape.set_positions(0, &notched).unwrap();
        expect(&scene, 1, false);
        shape.replace(Mesh::quad(0.5, 0.5).data()).unwrap();
        expect(&scene, 1, true);

        // A frame that is dropped has drawn nothing.
        scene.node_mut(caster).unwrap().set_active(false);
        renderer.frame().draw(&RenderTarget::new([8, 8]), small(in_the_dark(&scene)));
        assert!(shoot(renderer, small(in_the_dark(&scene)))[MIDDLE.into()][1] > 0);
    });
}
