use crate::stage::*;

#[test]
fn fractions_leave_no_gap_and_no_overlap_at_any_size() {
    let empty = Scene::new();
    each_tier(|renderer| {
        for (width, edges) in [(100, [33, 67]), (101, [34, 67]), (3, [1, 2])] {
            let (image, _) = paint(renderer, [width, 5], |frame, target| {
                for (third, color) in [(2.0, BLUE), (0.0, RED), (1.0, GREEN)] {
                    frame.draw(
                        target,
                        view(&empty).background(color).viewport(Viewport::fraction(
                            third / 3.0,
                            0.0,
                            1.0 / 3.0,
                            1.0,
                        )),
                    );
                }
            });
            assert_everywhere(&image, 0, |x, _| {
                [RED, GREEN, BLUE][edges.partition_point(|&edge| edge <= x)]
            });
        }
    });
}

#[test]
fn pixels_count_from_the_top_left_and_follow_the_scale_factor() {
    let scene = scene_of([plain_card(RED, 0.0).scaled(50.0)]);
    each_tier(|renderer| {
        let target = RenderTarget::new([SIDE; 2]).with_scale_factor(2.0);
        let draw = |frame: &mut Frame| {
            frame.draw(&target, view(&scene).viewport(Viewport::pixels(1.0, 2.0, 5.0, 3.0)))
        };
        let inside = |x, y| (2..12).contains(&x) && (4..10).contains(&y);
        assert_everywhere(&renderer.capture(&target, draw).unwrap(), 0, |x, y| {
            if inside(x, y) { RED } else { Color::TRANSPARENT }
        });
    });
}

#[test]
fn a_viewport_past_the_edge_is_cropped_not_squeezed() {
    let scene = scene_of([plain_card(RED, 0.0).scaled(0.25)]);
    each_tier(|renderer| {
        let image =
            shoot(renderer, view(&scene).viewport(Viewport::pixels(-24.0, -8.0, 64.0, 64.0)));
        assert_everywhere(&image, 0, |x, y| if x < 16 && y >= 16 { RED } else { BLACK });
        for nowhere in [
            Viewport::pixels(40.0, 0.0, 8.0, 8.0),
            Viewport::pixels(0.0, 0.0, -4.0, 8.0),
            Viewport::fraction(f32::NAN, 0.0, 1.0, 1.0),
        ] {
            assert_everywhere(&shoot(renderer, view(&scene).viewport(nowhere)), 0, |_, _| {
                Color::TRANSPARENT
            });
        }
    });
}

#[test]
fn a_resize_updates_viewports_and_projections() {
    let scene = scene_of([plain_card(RED, 0.0).scaled(0.5)]);
    each_tier(|renderer| {
        let target = RenderTarget::new([1, 1]);
        for ([width, height], square) in [([32, 16], [20, 4, 8]), ([80, 24], [54, 6, 12])] {
            target.resize([width, height]);
            let mut frame = renderer.frame();
            frame.clear(&target, BLACK);
            frame.draw(&target, view(&scene).viewport(Viewport::fraction(0.5, 0.0, 0.5, 1.0)));
            frame.finish().unwrap();
            let ([left, top, side], image) = (square, renderer.read(&target).unwrap());
            assert_eq!(image.dimensions(), (width, height));
            assert_everywhere(&image, 0, |x, y| {
                if (left..left + side).contains(&x) && (top..top + side).contains(&y) {
                    RED
                } else {
                    BLACK
                }
            });
        }
    });
}

#[test]
fn a_view_shows_only_its_layers() {
    let mut scene = scene_of([plain_card(RED, 0.0)]);
    let overlay = scene.add(Node::new().layers(Layers::only(3)));
    let green = scene.add_child(overlay, plain_card(GREEN, 1.0)).unwrap();
    scene.add_child(green, plain_card(BLUE, 1.0).layers(Layers::only(31))).unwrap();
    each_tier(|renderer| {
        for (layers, color) in [
            (Layers::ALL, BLUE),
            (!Layers::only(31), GREEN),
            (Layers::DEFAULT, RED),
            (Layers::only(40), BLACK),
        ] {
            assert_middle(renderer, view(&scene).layers(layers), color);
        }
    });
}

#[test]
fn a_later_view_clears_what_it_says() {
    let (near, far) =
        (scene_of([plain_card(RED, 1.0)]), scene_of([plain_card(GREEN, 0.0).scaled(0.5)]));
    let camera = front().clipped(1.0, 20.0);
    each_tier(|renderer| {
        for (clear, middle, corner) in [
            (Clear::Color(BLUE), GREEN, BLUE),
            (Clear::Depth, GREEN, RED),
            (Clear::Nothing, RED, RED),
        ] {
            let (image, _) = paint(renderer, [SIDE; 2], |frame, target| {
                frame.draw(target, View::new(&near, camera));
                frame.draw(target, View::new(&far, camera).clear(clear));
            });
            assert_pixel(&image, MIDDLE, middle, 0);
            assert_pixel(&image, [0, 0], corner, 0);
        }
    });
}
