use crate::stage::*;
use crate::text::{DEJAVU, ink};

fn label(text: &str, color: Color) -> Label {
    Label::new(text, &TextStyle::new(40.0).font(&Font::load(DEJAVU).unwrap()).color(color)).unwrap()
}

fn seen(renderer: &mut Renderer, scene: &Scene, eye: [f64; 3]) -> RgbaImage {
    let camera = Camera::perspective(90.0).look_at(eye, [0.0; 3]);
    paint(renderer, [200; 2], |frame, target| {
        frame.draw(target, View::new(scene, camera).background(Color::TRANSPARENT))
    })
    .0
}

fn ink_size(image: &RgbaImage) -> [u32; 2] {
    let [left, top, right, bottom] = ink(image);
    [right.saturating_sub(left), bottom.saturating_sub(top)]
}

#[test]
fn a_label_keeps_its_pixel_size_or_its_world_size_and_faces_the_camera_or_not() {
    let scenes = [
        label("L", RED),
        label("L", RED).world_height(1.0),
        label("L", RED).world_height(1.0).fixed(),
    ];
    let [constant, facing, fixed] = scenes.map(|label| scene_of([Node::label(label)]));
    each_tier(|renderer| {
        let mut size = |scene, eye| ink_size(&seen(renderer, scene, eye));
        // The L is 0.454 by 0.729 ems, in a line of 1.164.
        for (found, expected) in [
            (size(&constant, [0.0, 0.0, 1.0]), [18, 29]),
            (size(&constant, [30.0, 9.0, -40.0]), [18, 29]),
            (size(&facing, [0.0, 0.0, 1.0]), [39, 63]),
            (size(&facing, [2.0, 0.0, 0.0]), [19, 31]),
            (size(&fixed, [0.0, 0.0, 2.0]), [19, 31]),
            (size(&fixed, [2.0, 0.0, 0.0]), [0, 0]),
        ] {
            assert!(
                (0..2).all(|i| found[i].abs_diff(expected[i]) <= 1),
                "{found:?}, not {expected:?}"
            );
        }
    });
}

#[test]
fn a_magnified_label_is_sharp() {
    let scene = scene_of([Node::label(label("I", RED).world_height(1.0))]);
    each_tier(|renderer| {
        let image = seen(renderer, &scene, [0.0, 0.0, 0.1]);
        let count = |alpha: std::ops::RangeInclusive<u8>| {
            (0..200).filter(|&x| alpha.contains(&image[(x, 100)][3])).count()
        };
        assert!(
            count(250..=255) > 75 && count(6..=249) <= 4,
            "{} and {}",
            count(250..=255),
            count(6..=249)
        );
    });
}

#[test]
fn the_outline_and_the_shadow_lie_under_the_text() {
    let scene =
        scene_of([Node::label(label("I", RED).outline(GREEN, 4.0).shadow(BLUE, [20.0, 0.0]))]);
    each_tier(|renderer| {
        let image = seen(renderer, &scene, [0.0, 0.0, 1.0]);
        for (x, expected) in
            [(91, Color::TRANSPARENT), (96, GREEN), (100, RED), (104, GREEN), (120, BLUE)]
        {
            assert_pixel(&image, [x, 100], expected, 2);
        }
    });
}

#[test]
fn labels_sort_with_translucent_objects_and_hide_behind_solid_ones() {
    let block = || label("█", RED);
    each_tier(|renderer| {
        for (label, card, expected) in [
            (block(), plain_card(BLUE.with_alpha(0.5), 1.0), Color::rgb(127, 0, 128)),
            (block(), plain_card(BLUE.with_alpha(0.5), -1.0), RED),
            (block(), plain_card(BLUE, 1.0), BLUE),
            (block().on_top(), plain_card(BLUE, 1.0), RED),
        ] {
            assert_middle(renderer, view(&scene_of([Node::label(label), card])), expected);
        }
    });
}
