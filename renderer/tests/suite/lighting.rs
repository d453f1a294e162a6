use crate::stage::*;
use ashglow::image::{Rgb, Rgb32FImage};
use std::f32::consts::PI;

#[test]
fn a_white_ball_vanishes_in_a_white_furnace() {
    let (furnace, ball) = (Environment::uniform(WHITE), Mesh::sphere(0.95));
    each_tier(|renderer| {
        for (metallic, roughness, clearcoat) in
            (0..30).map(|i| ((i % 3) as f32 / 2.0, (i / 3 % 5) as f32 / 4.0, (i / 15) as f32))
        {
            let white = Material::lit(WHITE).with_finish(metallic, roughness);
            let scene = scene_of([Node::mesh(&ball, &white.with(|it| it.clearcoat = clearcoat))]);
            let view = view(&scene).environment(&furnace).sky().exposure(0.5);
            // One step here is 1.1% of the light.
            assert_everywhere(&shoot(renderer, view), 1, |_, _| shown([0.5; 3]));
        }
    });
}

#[test]
fn a_grey_metal_keeps_what_the_integral_of_its_lobe_says() {
    // Head-on, GGX returns 1, 0.916 and 0.307 of the light at these roughnesses. Of the rest, half
    // survives each further bounce.
    let (furnace, grey) = (Environment::uniform(WHITE), Color::from_linear([0.5, 0.5, 0.5, 1.0]));
    each_tier(|renderer| {
        for (roughness, once) in [(0.0, 1.0), (0.5, 0.916), (1.0, 0.307)] {
            let scene = scene_of([card(&Material::lit(grey).with_finish(1.0, roughness))]);
            let light = 0.5 * once / (1.0 - (0.5 + 0.5 / 21.0) * (1.0 - once));
            let image = shoot(renderer, view(&scene).environment(&furnace));
            assert_pixel(&image, MIDDLE, shown([light; 3]), 3);
        }
    });
}

#[test]
fn sunlight_follows_the_formulas() {
    let grey = Material::lit(Color::from_linear([0.5, 0.5, 0.5, 1.0]));
    let glowing =
        Material::lit(BLACK).with(|it| (it.emissive, it.emissive_strength) = (WHITE, 0.3));
    each_tier(|renderer| {
        // Head-on, the distribution is 1 / (pi alpha^2) and the visibility is 1/4.
        for (material, degrees, light) in [
            (chalk(), 60.0_f32, 0.5),
            (chalk(), 100.0, 0.0),
            (Material::lit(WHITE).with_finish(1.0, 1.0), 0.0, 0.25),
            (grey.with_finish(0.0, 1.0), 0.0, 0.5 * 0.96 + 0.04 / 4.0),
            (grey.with_finish(0.0, 0.5), 0.0, 0.5 * 0.96 + 0.04 * 4.0),
            (grey.with_finish(0.0, 1.0).with(|it| it.ior = 3.0), 0.0, 0.5 * 0.75 + 0.25 / 4.0),
            (glowing.clone(), 180.0, 0.3),
        ] {
            let sun = Node::light(Light::directional(PI));
            let scene = scene_of([
                card(&material),
                sun.rotated(Quat::from_rotation_y(degrees.to_radians())),
            ]);
            assert_middle(renderer, in_the_dark(&scene), shown([light; 3]));
        }
    });
}

#[test]
fn lamps_fall_off_with_distance_range_and_cone() {
    let (place, candela) = (Vec3::new(0.3, 0.2, 2.0), 2.0 * PI);
    let [inner, outer] = [10.0_f32, 25.0].map(|degrees| degrees.to_radians().cos());
    let range = |to: Vec3| (1.0 - (to.length() / 2.4).powi(4)).max(0.0);
    let cone = |to: Vec3| ((to.normalize().z - outer) / (inner - outer)).clamp(0.0, 1.0).powi(2);
    let lamps: [(Light, &dyn Fn(Vec3) -> f32); 3] = [
        (Light::point(candela), &|_| 1.0),
        (Light::point(candela).range(2.4), &range),
        (Light::spot(candela, 10.0, 25.0), &cone),
    ];
    each_tier(|renderer| {
        for (lamp, window) in lamps {
            let scene =
                scene_of([card(&chalk()), Node::light(lamp.color(GREEN)).at(place).scaled(3.0)]);
            assert_everywhere(&shoot(renderer, in_the_dark(&scene)), 2, |x, y| {
                let to = place - place_of(x, y);
                shown(Vec3::Y * candela / PI * window(to) * to.z / to.length().powi(3))
            });
        }
    });
}

#[test]
fn a_light_keeps_to_its_scope_as_the_tree_changes() {
    let mut scene = Scene::new();
    let [room, hall] = [(); 2].map(|()| scene.add(Node::new()));
    let [left, _] = [(room, -1.0), (hall, 1.0)]
        .map(|(parent, x)| scene.add_child(parent, card(&chalk()).at([x, 0.0, 0.0])).unwrap());
    let sun = scene.add(Node::light(Light::directional(PI / 2.0)));
    each_tier(|renderer| {
        let mut expect = |scene: &Scene, halves: [f32; 2]| {
            let image = shoot(renderer, in_the_dark(scene));
            assert_everywhere(&image, 1, |x, _| shown([halves[x as usize / 16]; 3]));
        };
        expect(&scene, [0.5, 0.5]);
        scene.node_mut(sun).unwrap().set_light_scope(Some(vec![room]));
        expect(&scene, [0.5, 0.0]);
        scene.reparent(left, hall).unwrap();
        expect(&scene, [0.0, 0.0]);
        scene.reparent(left, room).unwrap();
        scene.node_mut(sun).unwrap().set_light_scope(None).set_active(false);
        expect(&scene, [0.0, 0.0]);
        scene.node_mut(sun).unwrap().set_active(true);
    });
}

#[test]
fn among_a_thousand_lights_each_object_takes_its_own() {
    let (tile, chalk) = (Mesh::quad(1.0 / 16.0, 1.0 / 16.0), chalk());
    let color = |x: u32, y: u32| [RED, GREEN, BLUE][((x + 2 * y) % 3) as usize];
    let scene = scene_of((0..SIDE * SIDE).map(|i| (i % SIDE, i / SIDE)).flat_map(|(x, y)| {
        let lamp = Light::spot(PI / 2.0 * 0.01, 15.0, 20.0).color(color(x, y));
        let place = place_of(x, y);
        [Node::mesh(&tile, &chalk).at(place), Node::light(lamp).at(place + Vec3::Z * 0.1)]
    }));
    each_tier(|renderer| {
        let image = shoot(renderer, in_the_dark(&scene));
        assert_everywhere(&image, 1, |x, y| shown(color(x, y).to_linear() / 2.0));
    });
}

#[test]
fn a_panorama_faces_the_same_way_in_the_sky_and_in_a_mirror() {
    // From its left edge: -X, -Z, +X and +Z.
    let sides = [[0.5, 0.0, 0.0], [0.0, 0.5, 0.0], [0.0, 0.0, 0.5], [0.5, 0.5, 0.0]];
    let panorama = Rgb32FImage::from_fn(64, 32, |x, y| match y {
        ..8 => Rgb([0.5; 3]),
        _ => Rgb(sides[(x as usize + 8) / 16 % 4]),
    });
    let around = Environment::new(panorama).unwrap();
    let (empty, mirror) =
        (Scene::new(), scene_of([card(&Material::lit(WHITE).with_finish(1.0, 0.0))]));
    each_tier(|renderer| {
        for (degrees, ahead, behind) in [(0.0, 1, 3), (90.0, 2, 0)] {
            let turned = around.turned(degrees);
            for (scene, side) in [(&empty, ahead), (&mirror, behind)] {
                let view =
                    View::new(scene, Camera::perspective(5.0).look_at([0.0, 0.0, 9.0], [0.0; 3]));
                let image = shoot(renderer, view.environment(&turned).sky());
                assert_pixel(&image, MIDDLE, shown(sides[side]), 3);
            }
        }
        let up = Camera::perspective(5.0).look_at([0.0; 3], [0.0, 1.0, 0.1]);
        assert_middle(renderer, View::new(&empty, up).environment(&around).sky(), shown([0.5; 3]));
    });
}

type Edit = fn(&mut MaterialData);

/// Each channel has another value, so that a map which reads the wrong one shows.
fn mixed() -> Option<Texture> {
    Some(texture_of(1, &[Color::from([51, 102, 153, 204])]))
}

fn ball(material: &Material) -> Scene {
    let sun = Node::light(Light::directional(2.0)).looking_at([0.3, -0.3, -1.0]);
    scene_of([Node::mesh(&Mesh::sphere(1.0), material), sun, plain_card(GREEN, -2.0)])
}

#[test]
fn each_map_multiplies_its_factor_by_the_right_channel() {
    let pairs: [(Edit, Edit); 8] = [
        (
            |it| (it.metallic, it.roughness, it.metallic_roughness_map) = (1.0, 1.0, mixed()),
            |it| (it.metallic, it.roughness) = (0.6, 0.4),
        ),
        (
            |it| (it.emissive, it.emissive_map) = (WHITE, mixed()),
            |it| it.emissive = Color::rgb(51, 102, 153),
        ),
        (|it| (it.transmission, it.transmission_map) = (1.0, mixed()), |it| it.transmission = 0.2),
        (|it| (it.clearcoat, it.clearcoat_map) = (1.0, mixed()), |it| it.clearcoat = 0.2),
        (
            |it| {
                (it.clearcoat, it.clearcoat_roughness, it.clearcoat_roughness_map) =
                    (1.0, 1.0, mixed())
            },
            |it| (it.clearcoat, it.clearcoat_roughness) = (1.0, 0.4),
        ),
        (|it| it.specular_map = mixed(), |it| it.specular = 0.8),
        (
            |it| it.specular_color_map = mixed(),
            |it| it.specular_color = Color::rgb(51, 102, 153).to_linear(),
        ),
        (
            |it| (it.occlusion_map, it.occlusion_strength) = (mixed(), 0.5),
            |it| it.occlusion_map = Some(texture_of(1, &[Color::rgb(153, 0, 0)])),
        ),
    ];
    let base = Material::lit(Color::hex(0x805040)).with_finish(0.0, 0.3);
    each_tier(|renderer| {
        let plain = shoot(renderer, view(&ball(&base)));
        for (index, (by_map, by_factor)) in pairs.into_iter().enumerate() {
            let [found, expected] =
                [by_map, by_factor].map(|edit| shoot(renderer, view(&ball(&base.with(edit)))));
            assert!(found != plain, "pair {index} changes nothing");
            assert_everywhere(&found, 2, |x, y| expected[(x, y)].0.into());
        }
    });
}

#[test]
fn a_normal_map_leans_right_with_red_and_up_with_green() {
    // Both are 37 degrees from the card's own normal.
    let leanings = [(Color::rgb(204, 128, 230), Vec3::X), (Color::rgb(128, 204, 230), Vec3::Y)];
    each_tier(|renderer| {
        for ((texel, way), mirror) in leanings.into_iter().flat_map(|it| [(it, 1.0), (it, -1.0)]) {
            let bumpy = chalk().with(|it| it.normal_map = Some(texture_of(1, &[texel])));
            let stretch = Vec3::new(mirror, 1.0, 1.0);
            let sun = Node::light(Light::directional(PI)).looking_at(-way * stretch);
            let scene = scene_of([card(&bumpy).stretched(stretch), sun]);
            assert_middle(renderer, in_the_dark(&scene), shown([0.6; 3]));
        }
    });
}

#[test]
fn a_material_with_every_map_draws_on_the_floor() {
    // The maps that the floor sheds are neutral, so that it can be held to the same picture.
    let (white, flat) = (texture_of(1, &[WHITE]), texture_of(1, &[Color::rgb(128, 128, 255)]));
    let everything = Material::lit(WHITE).with(|it| {
        (it.texture, it.metallic_roughness_map, it.occlusion_map) = (mixed(), mixed(), mixed());
        (it.normal_map, it.alpha) =
            (Some(texture_of(1, &[Color::rgb(160, 128, 250)])), AlphaMode::Opaque);
        (it.emissive, it.emissive_map) = (RED, mixed());
        (it.transmission, it.transmission_map) = (1.0, mixed());
        (it.clearcoat, it.clearcoat_roughness, it.clearcoat_normal_map) = (1.0, 0.5, Some(flat));
        [it.clearcoat_map, it.clearcoat_roughness_map, it.specular_map, it.specular_color_map] =
            [(); 4].map(|()| Some(white.clone()));
    });
    let (scene, mut first) = (ball(&everything), None);
    each_tier(|renderer| {
        let (image, stats) = shoot_with_stats(renderer, view(&scene));
        let samplers = renderer.report().capabilities.max_samplers as usize;
        assert_eq!(stats.maps_shed, 13_usize.saturating_sub(samplers));
        assert!(image[MIDDLE.into()].0.iter().all(|&channel| channel > 20));
        assert_agree(first.get_or_insert(image.clone()), &image, Tolerance::FLOOR, "every map");
    });
}

#[test]
fn glass_tints_what_is_behind_it() {
    let glass = chalk().with(|it| (it.color, it.transmission) = (Color::rgb(255, 188, 0), 1.0));
    let scene = scene_of([card(&glass), plain_card(Color::rgb(188, 188, 188), -1.0)]);
    each_tier(|renderer| assert_middle(renderer, in_the_dark(&scene), [188, 137, 0, 255]));
}
