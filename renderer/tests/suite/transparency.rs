use crate::stage::*;

const HALF_RED: Color = RED.with_alpha(0.5);
const HALF_GREEN: Color = GREEN.with_alpha(0.5);
const HALF_BLUE: Color = BLUE.with_alpha(0.5);

/// Three half-transparent layers over black leave 128, 64 and 32 of the last, middle and first.
fn layered(first_to_last: &str) -> [u8; 4] {
    let [r, g, b] = ['r', 'g', 'b'].map(|name| {
        first_to_last.chars().rev().position(|it| it == name).map_or(0, |below| 128 >> below)
    });
    [r, g, b, 255]
}

#[test]
fn far_layers_go_first_whatever_the_order_of_creation() {
    each_tier(|renderer| {
        for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
            let scene =
                scene_of(order.map(|i| plain_card([HALF_RED, HALF_GREEN, HALF_BLUE][i], i as f32)));
            assert_middle(renderer, view(&scene), layered("rgb"));
        }
    });
}

#[test]
fn opaque_and_masked_objects_go_before_translucent_ones() {
    let cut_out = Material::unlit(BLUE.with_alpha(0.6)).with_alpha_mode(AlphaMode::Mask(0.5));
    each_tier(|renderer| {
        let scene = scene_of([
            plain_card(HALF_RED, 2.0),
            plain_card(HALF_GREEN, 0.0),
            card(&cut_out).at(Vec3::Z),
            plain_card(WHITE, -1.0),
        ]);
        assert_middle(renderer, view(&scene), [128, 0, 127, 255]);
    });
}

#[test]
fn meshes_that_share_an_origin_sort_by_their_bounds() {
    let baked = |color, z: f32| {
        let mut data = Mesh::quad(2.0, 2.0).data();
        data.positions.iter_mut().for_each(|position| position.z = z);
        Node::mesh(&Mesh::new(data).unwrap(), &Material::unlit(color))
    };
    let scene = scene_of([baked(HALF_BLUE, 3.0), baked(HALF_RED, -3.0), baked(HALF_GREEN, 0.0)]);
    each_tier(|renderer| assert_middle(renderer, view(&scene), layered("rgb")));
}

#[test]
fn a_view_sorts_by_centre_or_by_nearest_point() {
    let shell = Node::mesh(&Mesh::cuboid([2.0, 2.0, 6.0]), &Material::unlit(HALF_RED));
    let scene = scene_of([shell, plain_card(HALF_GREEN, 1.0)]);
    each_tier(|renderer| {
        assert_middle(renderer, view(&scene), layered("rg"));
        assert_middle(renderer, view(&scene).depth_sort(DepthSort::Nearest), layered("gr"));
    });
}

#[test]
fn ties_keep_the_order_of_creation_through_unrelated_edits() {
    each_tier(|renderer| {
        let mut scene = Scene::new();
        let elsewhere =
            |i: usize| plain_card(WHITE.with_alpha(0.5), i as f32 * 0.01).at([1.5, 0.0, 0.0]);
        let mut others: Vec<_> = (0..300).map(|i| scene.add(elsewhere(i))).collect();
        for color in [HALF_GREEN, HALF_BLUE, HALF_RED] {
            scene.add(plain_card(color, 0.0));
            scene.remove(others.swap_remove(0)).unwrap();
        }
        let mut random = fastrand::Rng::with_seed(1);
        for step in 0..100 {
            for _ in 0..3 {
                scene.remove(others.swap_remove(random.usize(..others.len()))).unwrap();
            }
            others.push(scene.add(elsewhere(step)));
            assert_middle(renderer, view(&scene), layered("gbr"));
        }
    });
}

#[test]
fn a_subtree_can_sort_as_a_group_keep_tree_order_or_take_a_priority() {
    each_tier(|renderer| {
        let mut scene = scene_of([plain_card(HALF_GREEN, 1.0)]);
        let pair = scene.add(Node::new());
        scene.add_child(pair, plain_card(HALF_BLUE, 4.0)).unwrap();
        let red = scene.add_child(pair, plain_card(HALF_RED, 0.0)).unwrap();
        assert_middle(renderer, view(&scene), layered("rgb"));

        scene.node_mut(pair).unwrap().set_sorting(Sorting::AsGroup);
        assert_middle(renderer, view(&scene), layered("grb"));
        scene.node_mut(pair).unwrap().set_sorting(Sorting::TreeOrder);
        assert_middle(renderer, view(&scene), layered("gbr"));
        scene.node_mut(pair).unwrap().set_priority(-1);
        assert_middle(renderer, view(&scene), layered("brg"));
        scene.node_mut(pair).unwrap().set_sorting(Sorting::Separately);
        scene.node_mut(red).unwrap().set_priority(5);
        assert_middle(renderer, view(&scene), layered("bgr"));
    });
}

#[test]
fn groups_nest() {
    let mut scene = Scene::new();
    let outer = scene.add(Node::new().sorting(Sorting::TreeOrder));
    let inner =
        scene.add_child(outer, plain_card(HALF_RED, 5.0).sorting(Sorting::AsGroup)).unwrap();
    scene.add_child(outer, plain_card(HALF_BLUE, -5.0)).unwrap();
    scene.add_child(inner, plain_card(HALF_GREEN, -1.0)).unwrap();
    each_tier(|renderer| assert_middle(renderer, view(&scene), layered("grb")));
}

#[test]
fn two_sided_meshes_draw_back_faces_first_and_still_batch() {
    // The near face, which is red, comes first in the mesh. The far one is blue.
    let mut data = Mesh::cuboid([2.0; 3]).data();
    data.colors = data
        .normals
        .iter()
        .map(|normal| if normal.z > 0.0 { HALF_RED } else { HALF_BLUE })
        .collect();
    let shell = Node::mesh(&Mesh::new(data).unwrap(), &Material::unlit(WHITE).two_sided());
    each_tier(|renderer| {
        assert_middle(renderer, view(&scene_of([shell.clone()])), layered("br"));
        assert_middle(
            renderer,
            view(&scene_of([shell.clone().stretched([-1.0, 1.0, 1.0])])),
            layered("br"),
        );
        assert_middle(
            renderer,
            view(&scene_of([shell.clone().stretched([1.0, 1.0, -1.0])])),
            layered("rb"),
        );

        let (image, stats) = shoot_with_stats(
            renderer,
            view(&scene_of([shell.clone().at(Vec3::Z * 3.0), shell.clone()])),
        );
        assert_pixel(&image, MIDDLE, [128 + 32, 0, 64 + 16, 255], 1);
        assert_eq!(stats.draws, 1);
    });
}

#[test]
fn blend_modes_give_their_formulas() {
    let invert = Blend {
        color: [BlendFactor::OneMinusDestinationColor, BlendFactor::Zero],
        alpha: [BlendFactor::Zero, BlendFactor::One],
    };
    each_tier(|renderer| {
        for (blend, over, expected) in [
            (Blend::ALPHA, Color::rgba(200, 0, 100, 128), [150, 100, 75]),
            (Blend::ADDITIVE, Color::rgba(200, 200, 0, 128), [200, 255, 50]),
            (Blend::MULTIPLY, Color::rgb(128, 255, 0), [50, 200, 0]),
            (Blend::MULTIPLY, Color::rgba(0, 255, 0, 128), [50, 200, 25]),
            (invert, WHITE, [155, 55, 205]),
        ] {
            let scene =
                scene_of([card(&Material::unlit(over).with_alpha_mode(AlphaMode::Blend(blend)))]);
            let [r, g, b] = expected;
            assert_middle(
                renderer,
                view(&scene).background(Color::rgb(100, 200, 50)),
                [r, g, b, 255],
            );
        }
    });
}

#[test]
fn read_back_has_straight_alpha() {
    let scene = scene_of([plain_card(Color::rgba(200, 100, 0, 128), 0.0)]);
    each_tier(|renderer| assert_middle(renderer, View::new(&scene, front()), [200, 100, 0, 128]));
}

#[test]
fn three_crossing_cards_are_exact_in_any_order() {
    // Each is a plane z = slope * x + height. They cross at x = -1/2, 0 and 1/2.
    let planes = [(RED, 1.0, 0.0), (GREEN, 0.0, 0.5), (BLUE, -1.0, 0.0)];
    let slanted = |(color, slope, height): (Color, f32, f32)| {
        let mut data = Mesh::quad(2.0, 2.0).data();
        data.positions.iter_mut().for_each(|it| it.z = slope * it.x + height);
        Node::mesh(&Mesh::new(data).unwrap(), &Material::unlit(color.with_alpha(0.5)))
    };
    // From the front they give a half, a quarter and an eighth.
    let quarters = [[32, 64, 128], [32, 128, 64], [64, 128, 32], [128, 64, 32]]
        .map(|[r, g, b]| Color::rgb(r, g, b));
    each_tier(|renderer| {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let scene = scene_of(order.map(|index| slanted(planes[index])));
            // With two maps, the third surface is all that is left.
            for transparency in [Transparency::EXACT, Transparency::Exact { layers: 2 }] {
                let image = shoot(renderer, view(&scene).transparency(transparency));
                assert_everywhere(&image, 2, |x, _| quarters[x as usize / 8]);
            }
        }
    });
}

#[test]
fn labels_and_what_writes_no_depth_keep_their_place_among_the_layers() {
    let style = TextStyle::new(80.0).font(&Font::load(crate::text::DEJAVU).unwrap()).color(RED);
    let red = Material::unlit(RED).with(|it| it.depth_write = Some(false));
    each_tier(|renderer| {
        for middle in [Node::label(Label::new("█", &style).unwrap()), card(&red)] {
            // The upper half has two panes before it, and the lower half none.
            let pane = |color: Color, y, z| plain_card(color.with_alpha(0.5), 0.0).at([0.0, y, z]);
            let scene = scene_of([
                pane(WHITE, 0.0, -1.0),
                middle,
                pane(GREEN, 1.0, 1.0),
                pane(BLUE, 1.0, 2.0),
            ]);
            let image = shoot(renderer, view(&scene).transparency(Transparency::EXACT));
            assert_pixel(&image, [16, 8], Color::rgb(64, 64, 128), 2);
            assert_pixel(&image, [16, 24], RED, 0);
        }
    });
}

#[test]
fn peeling_keeps_blend_modes_solids_and_what_is_past_its_layers() {
    let tint = Material::unlit(Color::rgb(255, 128, 128))
        .with_alpha_mode(AlphaMode::Blend(Blend::MULTIPLY));
    let veils = (0..5).map(|index| {
        plain_card([GREEN, BLUE][index % 2].with_alpha(0.3), index as f32).scaled(0.8)
    });
    let scene = scene_of(
        veils.chain([card(&tint).at([0.0, 0.0, 2.5]), plain_card(WHITE, 0.5).scaled(0.4)]),
    );
    each_tier(|renderer| {
        let inset = view(&scene).viewport(Viewport::pixels(4.0, 8.0, 20.0, 20.0));
        let sorted = shoot(renderer, inset);
        assert!(shoot(renderer, inset.transparency(Transparency::Exact { layers: 3 })) == sorted);
    });
}
