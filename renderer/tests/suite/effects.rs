use crate::stage::*;
use std::f32::consts::PI;

const GREY: Color = Color::rgb(188, 188, 188);

fn left_half(color: Color) -> Node {
    plain_card(color, 0.0).at([-1.0, 0.0, 0.0])
}

#[test]
fn an_effect_keeps_to_its_viewport_and_comes_before_the_canvas() {
    let (scene, darker) = (
        scene_of([left_half(WHITE)]),
        [Effect::Grade(Grade { gain: Vec3::splat(0.5), ..Grade::default() })],
    );
    each_tier(|renderer| {
        let (image, _) = paint(renderer, [SIDE; 2], |frame, target| {
            frame.clear(target, GREEN);
            let inset = view(&scene).viewport(Viewport::pixels(8.0, 4.0, 16.0, 16.0));
            frame.draw(target, inset.background(RED).effects(&darker));
            frame.canvas(target).rect(Rect::new(0.0, 0.0, 32.0, 6.0), BLUE);
        });
        assert_everywhere(&image, 1, |x, y| match (x, y) {
            (_, ..6) => BLUE,
            (8..16, ..20) => GREY,
            (16..24, ..20) => Color::rgb(188, 0, 0),
            _ => GREEN,
        });
    });
}

#[test]
fn grading_gives_the_values_worked_by_hand() {
    let scene = scene_of([plain_card(RED, 0.0)]);
    each_tier(|renderer| {
        // Red is 0.2126 of white's light, which is encoded as 127.
        for (grade, color) in [
            (Grade::default(), RED),
            (Grade { saturation: 0.0, ..Grade::default() }, Color::rgb(127, 127, 127)),
            (Grade { contrast: 0.5, ..Grade::default() }, Color::rgb(191, 64, 64)),
        ] {
            assert_middle(renderer, view(&scene).effects(&[Effect::Grade(grade)]), color);
        }
    });
}

#[test]
fn a_blurred_edge_is_the_integral_of_a_gaussian() {
    let scene = scene_of([left_half(WHITE).scaled(9.0).at([-9.0, 0.0, 0.0])]);
    each_tier(|renderer| {
        for deviation in [1.5, 3.0, 10.0] {
            let (image, _) = paint(renderer, [128, 16], |frame, target| {
                frame.draw(target, view(&scene));
                frame.apply(target, &[Effect::Blur(deviation)]);
            });
            let weights = |from: i32| {
                (from..200).map(|it| (-0.5 * (it as f32 / deviation).powi(2)).exp()).sum::<f32>()
            };
            assert_everywhere(&image, 4, |x, _| {
                let level = (255.0 * weights(x as i32 - 63) / weights(-200)).round() as u8;
                Color::rgb(level, level, level)
            });
        }
    });
}

#[test]
fn only_what_is_bright_blooms() {
    each_tier(|renderer| {
        let [dim, bright] = [Color::rgb(150, 0, 0), RED].map(|color| {
            shoot(renderer, view(&scene_of([left_half(color)])).effects(&[Effect::bloom()]))
        });
        assert_everywhere(&dim, 1, |x, _| if x < 16 { Color::rgb(150, 0, 0) } else { BLACK });
        let [near, far] = [17, 30].map(|x| bright[(x, 16)]);
        assert!(near[0] > far[0] + 10 && far[0] > 0 && near[1] == 0, "{near:?} {far:?}");
    });
}

#[test]
fn a_slanted_edge_is_smoothed_by_fxaa_or_whatever_antialiasing_there_is() {
    let scene = scene_of([plain_card(WHITE, 0.0)
        .scaled(2.0)
        .at([0.0, -2.0, 0.0])
        .rotated(Quat::from_rotation_z(0.3))]);
    let greys =
        |image: &RgbaImage| image.pixels().filter(|pixel| (30..225).contains(&pixel[0])).count();
    each_tier(|renderer| {
        assert_eq!(greys(&shoot(renderer, view(&scene))), 0);
        assert!((16..80).contains(&greys(&shoot(renderer, view(&scene).effects(&[Effect::Fxaa])))));
        let target = RenderTarget::new([SIDE; 2]).with_samples(4);
        let draw = |frame: &mut Frame| {
            frame.draw(&target, view(&scene));
            frame.canvas(&target).rect(Rect::new(2.0, 2.0, 1.0, 1.0), WHITE);
        };
        let image = renderer.capture(&target, draw).unwrap();
        assert!((16..80).contains(&greys(&image)));
        assert_eq!([image[(2, 2)].0, image[(3, 2)].0], [WHITE, BLACK].map(<[u8; 4]>::from));
    });
}

#[test]
fn occlusion_darkens_a_corner_and_leaves_open_ground_alone() {
    let white = Material::unlit(WHITE);
    let scene = scene_of([
        Node::mesh(&Mesh::plane(9.0, 9.0), &white),
        Node::mesh(&Mesh::quad(9.0, 9.0), &white),
    ]);
    each_tier(|renderer| {
        for camera in [Camera::perspective(40.0), Camera::orthographic(3.0)] {
            let (effects, camera) =
                ([Effect::ambient_occlusion(0.3)], camera.look_at([0.0, 3.0, 3.0], [0.0; 3]));
            let (image, _) = paint(renderer, [128; 2], |frame, target| {
                frame.draw(target, View::new(&scene, camera).effects(&effects))
            });
            assert!(image[(64, 63)][0] < 225, "{:?}", image[(64, 63)]);
            assert!(
                image
                    .enumerate_pixels()
                    .all(|(_, y, pixel)| y.abs_diff(64) < 24 || pixel[0] >= 254)
            );
        }
    });
}

#[test]
fn an_outline_goes_round_what_is_selected_even_where_that_is_hidden() {
    let mut scene = scene_of([plain_card(BLUE, 0.0).at([0.0, 1.0, 1.0])]);
    let selected = scene.add(Node::new());
    scene.add_child(selected, left_half(RED)).unwrap();
    each_tier(|renderer| {
        let image = shoot(
            renderer,
            view(&scene).effects(&[Effect::Outline {
                nodes: vec![selected],
                color: GREEN,
                width: 3.0,
            }]),
        );
        assert_everywhere(&image, 1, |x, y| match (x, y) {
            (16..19, _) => GREEN,
            (_, ..16) => BLUE,
            (..16, _) => RED,
            _ => BLACK,
        });
    });
}

#[test]
fn no_background_shows_between_an_outline_and_a_smooth_edge() {
    let mut scene = Scene::new();
    let slanted = scene.add(left_half(WHITE).rotated(Quat::from_rotation_z(0.1)));
    let outline = [Effect::Outline { nodes: vec![slanted], color: WHITE, width: 3.0 }];
    each_tier(|renderer| {
        let target = RenderTarget::new([SIDE; 2]).with_samples(4);
        let draw = |frame: &mut Frame| {
            frame.draw(&target, view(&scene).background(BLACK).effects(&outline))
        };
        let image = renderer.capture(&target, draw).unwrap();
        for y in 6..SIDE - 6 {
            let row = (8..SIDE).map(|x| image[(x, y)][0]).collect::<Vec<_>>();
            let last_white = row.iter().rposition(|&it| it == 255).unwrap();
            // Two edges that each cover half of a pixel leave a quarter of it.
            assert!(row[..last_white].iter().all(|&it| it >= 190), "{row:?}");
        }
    });
}

#[test]
fn fog_halves_what_is_left_with_each_length() {
    let fog = Fog { color: BLUE, start: 8.0, half_length: 2.0 };
    each_tier(|renderer| {
        for (z, left) in [(3.0, 1.0), (0.0, 0.5), (-2.0, 0.25)] {
            assert_middle(
                renderer,
                view(&scene_of([plain_card(RED, z)])).fog(fog),
                Color::from_linear([left, 0.0, 1.0 - left, 1.0]),
            );
        }
    });
}

#[test]
fn a_rim_grows_as_the_surface_turns_away() {
    let rimmed = chalk().with(|it| (it.rim, it.rim_power) = (RED, 2.0));
    each_tier(|renderer| {
        for (degrees, light) in [(0.0_f32, 0.0), (60.0, 0.25)] {
            let scene =
                scene_of([card(&rimmed).rotated(Quat::from_rotation_y(degrees.to_radians()))]);
            assert_middle(renderer, in_the_dark(&scene), shown([light, 0.0, 0.0]));
        }
    });
}

#[test]
fn planes_cut_and_caps_close_only_what_is_solid() {
    let solid =
        Node::mesh(&Mesh::cuboid([1.0; 3]), &Material::unlit(RED)).stretched([-1.0, 1.0, 1.0]);
    let floor = plain_card(BLUE, -0.8).rotated(Quat::from_rotation_x(0.1));
    let (scene, cap) = (scene_of([solid, floor]), Material::unlit(GREEN));
    let (lid, side) =
        (ClipPlane::new([0.0; 3], Vec3::Z), ClipPlane::new([0.25, 0.0, 0.0], Vec3::X));
    each_tier(|renderer| {
        for (planes, cut) in [
            (vec![side.clone()], RED),
            (vec![side.clone(), lid.clone()], BLUE),
            (vec![side.clone().capped(&cap), lid.clone().capped(&cap)], GREEN),
        ] {
            assert_everywhere(
                &shoot(renderer, view(&scene).clip_planes(&planes)),
                1,
                |x, y| match (x, y) {
                    (20.., _) => BLACK,
                    (8.., 8..24) => cut,
                    _ => BLUE,
                },
            );
        }
    });
}

#[test]
fn a_stencil_makes_a_window() {
    let stencilled = |color, stencil| Material::unlit(color).with(|it| it.stencil = Some(stencil));
    let pane =
        stencilled(WHITE, Stencil::writing(5)).with_alpha_mode(AlphaMode::Blend(Blend::KEEP));
    let scene = scene_of([
        card(&stencilled(RED, Stencil::testing(Compare::Equal, 5))).priority(1),
        card(&stencilled(BLUE, Stencil::testing(Compare::Greater, 1))).priority(1),
        card(&pane).at([-1.0, 0.0, 1.0]),
    ]);
    each_tier(|renderer| {
        assert_everywhere(&shoot(renderer, view(&scene)), 0, |x, _| if x < 16 { RED } else { BLUE })
    });
}

#[test]
fn each_tone_curve_gives_its_own_value() {
    let scene = scene_of([card(&chalk()), Node::light(Light::directional(PI / 2.0))]);
    each_tier(|renderer| {
        for (curve, light) in
            [(ToneCurve::Neutral, 0.46), (ToneCurve::Clipped, 0.5), (ToneCurve::Filmic, 0.4385)]
        {
            for view in [in_the_dark(&scene), in_the_dark(&scene).hdr()] {
                assert_middle(
                    renderer,
                    view.tone_curve(curve),
                    Color::from_linear([light, light, light, 1.0]),
                );
            }
        }
    });
}

#[test]
fn hdr_blends_unbounded_light_or_is_reported_as_off() {
    let glare = chalk().with(|it| (it.emissive, it.emissive_strength) = (RED, 2.0));
    let scene = scene_of([
        card(&glare).at([-1.0, 0.0, 0.0]),
        left_half(BLACK.with_alpha(0.75)).at([-1.0, 0.0, 1.0]),
    ]);
    each_tier(|renderer| {
        let has_floats = renderer.report().capabilities.half_float_sample_counts != 0;
        let (image, stats) = shoot_with_stats(
            renderer,
            in_the_dark(&scene).background(BLUE).tone_curve(ToneCurve::Clipped).hdr(),
        );
        assert_eq!(stats.effects_off, usize::from(!has_floats));
        assert_everywhere(&image, 1, |x, _| {
            if x >= 16 { BLUE } else { Color::rgb(if has_floats { 188 } else { 64 }, 0, 0) }
        });
    });
}

#[test]
fn targets_of_effects_are_reused_follow_resizes_and_are_let_go() {
    let scene =
        scene_of([card(&chalk()), Node::light(Light::point(1.0).with_shadows()).at(Vec3::Z)]);
    let effects = [Effect::ambient_occlusion(0.5), Effect::bloom()];
    each_tier(|renderer| {
        let target = RenderTarget::new([SIDE; 2]);
        let mut bytes_after = |frames: u32, size: fn(u32) -> u32, view: View| {
            let draw = |number| {
                target.resize([size(number); 2]);
                let mut frame = renderer.frame();
                frame.draw(&target, view);
                frame.finish().unwrap().stats.device_bytes
            };
            (0..frames).map(draw).reduce(|_, latest| latest).unwrap()
        };
        let busy = view(&scene).shadow_resolution(256).deferred().effects(&effects);
        let warm = bytes_after(1, |_| 64, busy);
        assert_eq!(bytes_after(3, |_| 64, busy), warm);
        assert!(bytes_after(20, |number| 64 - number, busy) < 2 * warm);
        assert!(bytes_after(8, |_| 8, view(&Scene::new())) < warm - 256 * 256 * 8);
    });
}

#[test]
fn senseless_settings_are_errors_or_harmless() {
    let scene = scene_of([
        card(&chalk()),
        Node::light(Light::spot(1.0, f32::NAN, 0.0).range(0.0).with_shadows()),
    ]);
    let planes = vec![ClipPlane::new([0.0; 3], Vec3::ZERO).capped(&chalk()); 5];
    each_tier(|renderer| {
        let mut draw = |view: View| {
            renderer.snapshot(view.shadow_resolution(0).shadow_distance(f32::NAN), [1, 3]).map(drop)
        };
        assert!(
            draw(view(&scene).clip_planes(&planes)).unwrap_err().to_string().contains("at most 4")
        );
        assert!(draw(view(&scene).effects(&[Effect::ambient_occlusion(0.0)])).is_err());
        let odd = [
            Effect::Blur(f32::INFINITY),
            Effect::Blur(f32::NAN),
            Effect::Blur(-1.0),
            Effect::bloom(),
        ];
        draw(
            view(&scene)
                .clip_planes(&planes[..4])
                .effects(&odd)
                .deferred()
                .hdr()
                .transparency(Transparency::Exact { layers: 0 }),
        )
        .unwrap();
    });
}

#[test]
fn a_cap_is_lit_by_the_scenes_lights() {
    let scene = scene_of([
        Node::mesh(&Mesh::cuboid([1.0; 3]), &Material::unlit(RED)),
        Node::light(Light::directional(1.0)),
    ]);
    let planes = [ClipPlane::new([0.0; 3], Vec3::Z).capped(&chalk())];
    each_tier(|renderer| {
        assert_middle(
            renderer,
            in_the_dark(&scene).clip_planes(&planes),
            shown([std::f32::consts::FRAC_1_PI; 3]),
        )
    });
}

#[test]
fn effects_run_on_across_the_tiles_of_a_large_capture() {
    // Tiles meet at a multiple of 128. A bright post stands before a wall near each.
    let (size, wall) = ([4608, 64], card(&chalk()).scaled(100.0));
    let mut scene = scene_of([wall]);
    let posts: Vec<_> = (0..36)
        .map(|place| {
            let post = Node::mesh(&Mesh::cuboid([0.25, 1.0, 0.5]), &Material::unlit(WHITE));
            scene.add(post.at([place as f32 * 4.0 - 72.0 + 0.125, 0.0, 0.0]))
        })
        .collect();
    let repeating = [
        Effect::bloom(),
        Effect::Blur(9.0),
        Effect::ambient_occlusion(0.5),
        Effect::Outline { nodes: posts, color: RED, width: 4.0 },
    ];
    let vignette = [Effect::Grade(Grade { vignette: 1.0, ..Grade::default() })];
    let white = Scene::new();
    each_tier(|renderer| {
        let (target, mut plain) = (RenderTarget::new(size), None);
        let mut capture =
            |view: View| renderer.capture(&target, |frame| frame.draw(&target, view)).unwrap();
        for effect in repeating.chunks(1) {
            let image = capture(view(&scene).effects(effect));
            assert!(image != *plain.get_or_insert_with(|| capture(view(&scene))), "{effect:?}");
            for x in 384..size[0] - 256 {
                assert_pixel(&image, [x, 32], image[(256 + x % 128, 32)].0, 1);
            }
        }
        let image = capture(view(&white).background(WHITE).effects(&vignette));
        for x in 0..size[0] {
            let from_middle = Vec2::new((x as f32 + 0.5) / size[0] as f32 - 0.5, 0.5 / 64.0);
            let t = ((from_middle.length_squared() - 0.1) / 0.4).max(0.0);
            let light = 1.0 - t * t * (3.0 - 2.0 * t);
            assert_pixel(&image, [x, 32], Color::from_linear([light, light, light, 1.0]), 1);
        }
    });
}
