use crate::stage::*;
use std::f32::consts::{FRAC_PI_4, PI};

const CLEAR: Color = Color::TRANSPARENT;
const ALL: Rect = Rect::new(-99.0, -99.0, 999.0, 999.0);

fn drawn(renderer: &mut Renderer, draw: impl FnOnce(&mut Canvas)) -> RgbaImage {
    paint(renderer, [64; 2], |frame, target| draw(&mut frame.canvas(target))).0
}

/// Fails unless the coverage adds up to `area` pixels, and some pixels are partly covered.
#[track_caller]
fn assert_smooth_area(image: &RgbaImage, area: f32) {
    let found = image.pixels().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>();
    assert!((found / area - 1.0).abs() < 0.02, "{found} pixels, not {area}");
    assert!(image.pixels().filter(|pixel| (20..235).contains(&pixel[3])).count() > 20);
}

#[test]
fn shapes_cover_their_true_area_with_smooth_edges() {
    let triangle = [[5.0, 5.0], [55.0, 15.0], [15.0, 55.0]];
    let ring = Path::circle([32.0, 32.0], 20.0);
    each_tier(|renderer| {
        let mut check =
            |area, draw: &dyn Fn(&mut Canvas)| assert_smooth_area(&drawn(renderer, draw), area);
        check(PI * 400.0, &|canvas| _ = canvas.circle([31.3, 32.0], 20.0, WHITE));
        check(1600.0 - (4.0 - PI) * 100.0, &|canvas| {
            _ = canvas.rounded_rect(Rect::new(8.0, 8.0, 40.0, 40.0), 10.0, WHITE)
        });
        check(1200.0, &|canvas| _ = canvas.fill(&Path::through(triangle).close(), WHITE));
        check(1200.0, &|canvas| {
            _ = canvas.fill(&Path::through(triangle.into_iter().rev()).close(), WHITE)
        });
        check(PI * 160.0, &|canvas| _ = canvas.stroke(&ring, &Stroke::new(4.0), WHITE));
        check(150.0, &|canvas| {
            _ = canvas.line([10.0, 10.0], [50.0, 40.0], &Stroke::new(3.0), WHITE)
        });
        check(25.0, &|canvas| {
            _ = canvas.line([10.0, 10.0], [50.0, 40.0], &Stroke::new(0.5), WHITE)
        });
        check(PI * 400.0, &|canvas| {
            _ = canvas.translate([32.0, 32.0]).scale(200.0).circle([0.0, 0.0], 0.1, WHITE)
        });
    });
}

#[test]
fn transforms_and_clips_nest_and_are_popped() {
    each_tier(|renderer| {
        let image = drawn(renderer, |canvas| {
            canvas
                .push()
                .translate([8.0, 8.0])
                .scale(2.0)
                .clip(Rect::new(0.0, 0.0, 16.0, 16.0))
                .rect(ALL, RED);
            canvas.push().clip(Rect::new(8.0, 8.0, 99.0, 99.0)).rect(ALL, GREEN).pop();
            canvas
                .rect(Rect::new(-9.0, -9.0, 10.0, 10.0), BLUE)
                .pop()
                .rect(Rect::new(60.0, 0.0, 4.0, 4.0), WHITE);
        });
        assert_everywhere(&image, 0, |x, y| match [x, y] {
            [8..10, 8..10] => BLUE,
            [24..40, 24..40] => GREEN,
            [8..40, 8..40] => RED,
            [60..64, 0..4] => WHITE,
            _ => CLEAR,
        });
        let diamond = drawn(renderer, |canvas| {
            _ = canvas
                .translate([32.0, 32.0])
                .rotate(FRAC_PI_4)
                .clip(Rect::default().grown(15.0))
                .rect(ALL, RED)
        });
        assert_pixel(&diamond, [32, 13], RED, 0);
        assert_pixel(&diamond, [19, 19], CLEAR, 0);
    });
}

#[test]
fn gradients_pass_through_their_stops() {
    let linear =
        Gradient::linear([8.5, 0.0], [48.5, 0.0], &[(0.0, RED), (0.5, GREEN), (1.0, BLUE)]);
    let radial = Gradient::radial([32.5, 32.5], 20.0, &[(0.0, WHITE), (1.0, BLACK)]);
    each_tier(|renderer| {
        let image = drawn(renderer, |canvas| _ = canvas.rect(ALL, &linear));
        for (x, expected) in [(0, RED), (18, Color::rgb(128, 128, 0)), (28, GREEN), (63, BLUE)] {
            assert_pixel(&image, [x, 40], expected, 3);
        }
        let image = drawn(renderer, |canvas| _ = canvas.rect(ALL, &radial));
        for (at, grey) in [([32, 22], 128), ([38, 40], 128), ([0, 0], 0), ([63, 32], 0)] {
            assert_pixel(&image, at, [grey, grey, grey, 255], 3);
        }
    });
}

#[test]
fn interleaved_rectangles_sprites_and_text_keep_their_order_and_share_draws() {
    let sprites: Vec<_> =
        (0..30).map(|i| Sprite::new(&texture_of(1, &[Color::rgb(0, 0, 100 + i)]))).collect();
    let style = TextStyle::new(14.0).color(GREEN);
    each_tier(|renderer| {
        let (image, stats) = paint(renderer, [1280, 720], |frame, target| {
            let mut canvas = frame.canvas(target);
            for i in 0..400 {
                canvas.push().translate([(i % 16 * 80) as f32, (i / 16 * 28) as f32]);
                canvas.rounded_rect(Rect::new(0.0, 0.0, 78.0, 26.0), 4.0, RED).text(
                    &format!("██ {i} 🎉"),
                    [2.0, 4.0],
                    &style,
                );
                canvas
                    .sprite(&sprites[i % 30], Placement::at([10.0, 8.0]).scaled(12.0))
                    .rect(Rect::new(18.0, 8.0, 4.0, 12.0), WHITE)
                    .pop();
            }
        });
        // The second is only because 16-bit indices run out.
        assert_eq!(stats.draws, 2);
        for (at, expected) in [
            ([86, 2], RED),
            ([86, 14], GREEN),
            ([94, 14], Color::rgb(0, 0, 101)),
            ([100, 14], WHITE),
        ] {
            assert_pixel(&image, at, expected, 1);
        }
    });
}

#[test]
fn numbers_that_make_no_sense_draw_nothing_or_fail_cleanly() {
    let (sprite, style) = (Sprite::new(&texture_of(1, &[RED])), TextStyle::new(12.0));
    each_tier(|renderer| {
        for odd in [f32::NAN, f32::INFINITY, -f32::INFINITY, f32::MAX, 1e12, -1.0, 0.0, 1e-30] {
            let (target, path) = (
                RenderTarget::new([8, 8]),
                Path::through([[0.0, 0.0], [odd, 3.0]]).quad_to([odd, odd], [5.0, 1.0]),
            );
            let draws: [&dyn Fn(&mut Canvas); 9] = [
                &|canvas| {
                    _ = canvas.circle([1.0, 1.0], odd, RED).rounded_rect(
                        Rect::new(0.0, odd, 4.0, odd),
                        2.0,
                        RED,
                    )
                },
                &|canvas| _ = canvas.fill(&path, RED),
                &|canvas| _ = canvas.stroke(&path, &Stroke::round(2.0), RED),
                &|canvas| {
                    _ = canvas.stroke(&Path::circle([4.0, 4.0], 3.0), &Stroke::round(odd), RED)
                },
                &|canvas| _ = canvas.fill(&Path::new().arc([0.0, 0.0], 3.0, 0.0, odd), RED),
                &|canvas| {
                    _ = canvas
                        .rect(ALL, &Gradient::radial([0.0, 0.0], odd, &[(odd, RED), (0.5, BLUE)]))
                },
                &|canvas| {
                    _ = canvas
                        .sprite(&sprite, Placement::at([odd, 0.0]).scaled(odd).rotated(odd))
                        .nine_slice(&sprite, ALL, [odd; 4], RED)
                },
                &|canvas| {
                    _ = canvas.scale(odd).clip(ALL).text("a🎉", [0.0, 0.0], &style).circle(
                        [0.0, 0.0],
                        3.0,
                        RED,
                    )
                },
                &|canvas| {
                    _ = canvas.text("a", [odd, odd], &style).line(
                        [odd, 0.0],
                        [1.0, 1.0],
                        &Stroke::new(odd),
                        RED,
                    )
                },
            ];
            for draw in draws {
                let mut frame = renderer.frame();
                draw(&mut frame.canvas(&target));
                let outcome = frame.finish();
                assert!(
                    matches!(outcome, Ok(_) | Err(Error::Invalid(_) | Error::TooLarge(_))),
                    "{odd}: {outcome:?}"
                );
            }
        }
        assert_pixel(&drawn(renderer, |canvas| _ = canvas.rect(ALL, RED)), [0, 0], RED, 0);
    });
}
