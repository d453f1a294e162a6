use crate::stage::*;

#[test]
fn a_picture_stays_upright_through_any_number_of_targets() {
    let corners = texture_of(2, &[RED, GREEN, BLUE, WHITE]).with_sampler(Sampler::NEAREST);
    each_tier(|renderer| {
        for hops in 0..=2 {
            let targets: Vec<_> = (0..hops).map(|_| RenderTarget::new([12, 20])).collect();
            let shown = [corners.clone()].into_iter().chain(
                targets.iter().map(|target| target.texture().with_sampler(Sampler::NEAREST)),
            );
            let scenes: Vec<_> =
                shown.map(|texture| scene_of([card(&showing(&texture))])).collect();
            let (image, _) = paint(renderer, [SIDE; 2], |frame, last| {
                // Last first, so that the frame has to put them in order.
                frame.draw(
                    last,
                    view(&scenes[hops]).viewport(Viewport::pixels(4.0, 0.0, 16.0, 16.0)),
                );
                targets
                    .iter()
                    .zip(&scenes)
                    .rev()
                    .for_each(|(target, scene)| frame.draw(target, view(scene)));
            });
            assert_everywhere(&image, 1, |x, y| match (x, y) {
                (4..20, ..16) => [RED, GREEN, BLUE, WHITE][(y / 8 * 2 + (x - 4) / 8) as usize],
                _ => Color::TRANSPARENT,
            });
        }
    });
}

#[test]
fn a_cycle_is_an_error_that_names_it() {
    let [a, b] = ["left mirror", "right mirror"].map(|name| RenderTarget::new([4, 4]).named(name));
    let [shows_a, shows_b] = [&a, &b].map(|target| scene_of([card(&showing(&target.texture()))]));
    each_tier(|renderer| {
        let mut frame = renderer.frame();
        frame.draw(&a, view(&shows_b));
        frame.draw(&b, view(&shows_a));
        let message = frame.finish().unwrap_err().to_string();
        assert!(
            message.ends_with(r#""left mirror" shows "right mirror" shows "left mirror""#),
            "{message}"
        );

        let mut frame = renderer.frame();
        frame.draw(&a, view(&shows_a));
        assert!(matches!(frame.finish(), Err(Error::TargetCycle(names)) if names.len() == 2));
        assert_middle(renderer, view(&shows_a), BLACK);
    });
}

#[test]
fn contents_last_until_a_resize_and_materials_follow_it() {
    let target = RenderTarget::new([5, 3]).with_samples(4);
    let scene = scene_of([card(&showing(&target.texture()))]);
    each_tier(|renderer| {
        target.resize([5, 3]);
        assert_everywhere(&renderer.read(&target).unwrap(), 0, |_, _| Color::TRANSPARENT);
        for (size, color) in [([5, 3], RED), ([7, 9], GREEN)] {
            target.resize(size);
            assert_middle(renderer, view(&scene), BLACK);
            paint(renderer, [1, 1], |frame, _| frame.clear(&target, color));
            assert_middle(renderer, view(&scene), color);
        }
    });
}

#[test]
fn depth_is_optional_and_may_come_with_a_stencil() {
    let scene = scene_of([plain_card(RED, 1.0), plain_card(GREEN, 0.0)]);
    each_tier(|renderer| {
        for (depth, color) in [
            (DepthBuffer::None, GREEN),
            (DepthBuffer::Depth, RED),
            (DepthBuffer::DepthStencil, RED),
        ] {
            let target = RenderTarget::new([SIDE; 2]).with_depth(depth).with_samples(4);
            match renderer.capture(&target, |frame| frame.draw(&target, view(&scene))) {
                Ok(image) => assert_pixel(&image, MIDDLE, color, 0),
                Err(error) => assert!(
                    error.to_string().contains("stencil")
                        && !renderer.report().capabilities.stencil
                ),
            }
        }
    });
}

#[test]
fn antialiasing_gives_an_edge_its_share_of_a_pixel() {
    // The card's left edge runs down the middle of column 16.
    let scene = scene_of([plain_card(WHITE, 0.0).at([1.0 + 1.0 / SIDE as f32, 0.0, 0.0])]);
    each_tier(|renderer| {
        let image = renderer.snapshot(view(&scene), [SIDE; 2]).unwrap();
        assert_pixel(&image, [15, 8], BLACK, 0);
        assert_pixel(&image, [17, 8], WHITE, 0);
        let edge =
            if renderer.report().capabilities.samples_up_to(4, false) > 1 { 128 } else { 255 };
        assert_pixel(&image, [16, 8], [edge, edge, edge, 255], 1);
    });
}

#[test]
fn a_snapshot_over_the_limit_is_drawn_in_tiles_that_join_up() {
    let ramp = Mesh::new(MeshData {
        colors: vec![RED, GREEN, BLUE, WHITE],
        ..Mesh::quad(2.0, 2.0).data()
    })
    .unwrap();
    let scene = scene_of([Node::mesh(&ramp, &Material::unlit(WHITE)).stretched([300.0, 0.5, 1.0])]);
    let camera = Camera::perspective(1.0).look_at([0.0, 0.0, 114.589], [0.0; 3]);
    each_tier(|renderer| {
        // 20 pixels make a unit, so the card is 12,000 pixels long and in the middle 20 rows.
        let target = RenderTarget::new([20_000, 40]);
        let draw = |frame: &mut Frame| {
            frame.draw(&target, View::new(&scene, camera).background(BLACK));
            frame.canvas(&target).rect(Rect::new(2000.0, 0.0, 15_000.0, 5.0), BLUE);
        };
        let image = renderer.capture(&target, draw).unwrap();
        for x in 0..20_000 {
            assert_pixel(&image, [x, 4], if (2000..17_000).contains(&x) { BLUE } else { BLACK }, 0);
            assert_pixel(&image, [x, 9], BLACK, 0);
            assert_eq!(
                image[(x, 10)].0 != <[u8; 4]>::from(BLACK),
                (4000..16_000).contains(&x),
                "column {x}"
            );
            if (4001..16_000).contains(&x) {
                assert_pixel(&image, [x, 20], image[(x - 1, 20)].0, 2);
            }
        }
    });
}

#[test]
fn a_target_over_the_limit_is_refused_by_name() {
    each_tier(|renderer| {
        let target = RenderTarget::new([1 << 20, 1]).named("banner");
        assert!(
            matches!(renderer.read(&target), Err(Error::TooLarge(message)) if message.contains("banner"))
        );
        assert!(matches!(
            renderer.snapshot(view(&Scene::new()), [u32::MAX; 2]),
            Err(Error::TooLarge(_))
        ));
    });
}

#[test]
fn a_read_back_is_of_its_own_frame_and_is_given_once() {
    each_tier(|renderer| {
        let target = RenderTarget::new([5, 3]);
        let pending = [RED, GREEN, BLUE.with_alpha(0.5), WHITE].map(|color| {
            let mut frame = renderer.frame();
            frame.clear(&target, color);
            let readback = frame.read(&target);
            frame.finish().unwrap();
            (readback, color)
        });
        for (readback, color) in pending {
            let image = std::iter::repeat_with(|| renderer.poll(&readback).unwrap())
                .flatten()
                .next()
                .unwrap();
            assert_eq!(image.dimensions(), (5, 3));
            assert_everywhere(&image, 0, |_, _| color);
            assert!(renderer.poll(&readback).is_err());
        }
        let abandoned = renderer.frame().read(&target);
        assert!(renderer.poll(&abandoned).is_err());
    });
}
