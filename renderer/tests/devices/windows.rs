use crate::sample::*;
use crate::xcb::{Desktop, TestWindow};
use ashglow::glam::Vec2;
use ashglow::image::imageops;
use std::sync::Arc;

fn each_tier_in_a_window(test: impl Fn(&mut Renderer, &TestWindow)) {
    for tier in tiers() {
        println!("on {tier}");
        let (desktop, validation) = (Desktop::start(), Validation::default());
        let window = desktop.window(SIZE);
        let mut renderer =
            Renderer::with_options(validation.options(tier), Some(&window.surface)).unwrap();
        test(&mut renderer, &window);
        assert!(!renderer.frame().finish().unwrap().targets_lost, "the device failed");
    }
}

#[test]
fn a_grey_ramp_and_a_half_blend_reach_the_window_exactly() {
    each_tier_in_a_window(|renderer, window| {
        window.resize([256, 2]);
        window.surface.resize([256, 2]);
        let expected = RgbaImage::from_fn(256, 2, |x, y| {
            Rgba(if y == 0 { [x as u8, x as u8, x as u8, 255] } else { [128, 0, 127, 255] })
        });
        window.expect(renderer, &expected, |frame, surface| {
            let mut canvas = frame.canvas(surface);
            (0..=255).for_each(|n| {
                _ = canvas.rect(Rect::new(n.into(), 0.0, 1.0, 1.0), Color::rgb(n, n, n))
            });
            let row = Rect::new(0.0, 1.0, 256.0, 1.0);
            canvas.rect(row, Color::hex(0x0000ff)).rect(row, Color::rgba(255, 0, 0, 128));
        });
    });
}

#[test]
fn a_window_with_no_pixels_submits_nothing_and_comes_back() {
    let (desktop, sample) = (Desktop::start(), Sample::new());
    for tier in tiers() {
        let (window, validation) = (desktop.window(SIZE), Validation::default());
        window.surface.resize([0, 0]);
        let (mut renderer, faults) = faulty(tier, validation.options(tier), Some(&window.surface));
        for size in [[0, 0], [0, 64], [96, 0]] {
            window.surface.resize(size);
            let (before, mut frame) = (faults.submits.get(), renderer.frame());
            frame.canvas(&window.surface).rect(Rect::new(0.0, 0.0, 9.0, 9.0), Color::WHITE);
            assert!(!frame.finish().unwrap().draw_again && faults.submits.get() == before);
        }
        for size in [[1, 1], SIZE] {
            window.resize(size);
            window.surface.resize(size);
            assert!(!sample.frame(&mut renderer, &window.surface).unwrap().targets_lost);
            window.expect_sample(&mut renderer);
        }
    }
}

#[test]
fn five_hundred_resizes_with_hiding_and_swapchain_faults() {
    Machine::default().vulkan_fault("swapchain").run(|| {
        each_tier_in_a_window(|renderer, window| {
            let (mut random, sample, mut missed) = (fastrand::Rng::with_seed(5), Sample::new(), 0);
            for _ in 0..500 {
                let size = [random.u32(1..280), random.u32(1..200)];
                window.resize(size);
                match random.u8(..10) {
                    // The app has not heard yet.
                    0 | 1 => {}
                    2 => window.surface.resize([0, 0]),
                    3 => renderer.release(&window.surface),
                    _ => window.surface.resize(size),
                }
                window.show(random.u8(..8) > 0);
                window.surface.set_vsync(random.u8(..8) == 0);
                let outcome = sample.frame(renderer, &window.surface).unwrap();
                assert!(!outcome.targets_lost);
                missed += usize::from(outcome.draw_again);
            }
            println!(
                "measured: {missed} of 500 frames had to be drawn again on {}",
                renderer.report().tier
            );
            assert_eq!(missed > 50, renderer.report().tier == BackendChoice::Vulkan);
            window.show(true);
            window.resize(SIZE);
            window.surface.resize(SIZE);
            window.expect_sample(renderer);
        });
    });
}

#[test]
fn a_rotated_surface_turns_the_picture_and_turns_the_pointer_back() {
    let turns = [
        (Rotation::Quarter, imageops::rotate90 as fn(&RgbaImage) -> RgbaImage),
        (Rotation::Half, imageops::rotate180),
        (Rotation::ThreeQuarters, imageops::rotate270),
    ];
    each_tier_in_a_window(|renderer, window| {
        window.surface.set_scale_factor(2.0);
        for (rotation, turn) in turns {
            window.surface.set_rotation(rotation);
            let [width, height] = window.surface.size();
            assert_eq!(width > height, rotation == Rotation::Half);
            let marked = |x, y| (6..8).contains(&x) && (10..12).contains(&y);
            let expected = turn(&RgbaImage::from_fn(width, height, |x, y| {
                Rgba(if marked(x, y) { Color::WHITE } else { Color::BLACK }.into())
            }));
            window.expect(renderer, &expected, |frame, surface| {
                _ = frame.canvas(surface).rect(Rect::new(3.0, 5.0, 1.0, 1.0), Color::WHITE)
            });

            let (x, y, _) =
                expected.enumerate_pixels().find(|(.., pixel)| pixel[0] == 255).unwrap();
            assert_eq!(
                window.surface.pointer_position([x as f32 + 1.0, y as f32 + 1.0]),
                Vec2::new(3.5, 5.5)
            );
        }
    });
}

#[test]
fn one_renderer_serves_several_windows_and_lets_each_go() {
    let (desktop, sample) = (Desktop::start(), Sample::new());
    for tier in tiers() {
        let (first, second, validation) =
            (desktop.window(SIZE), desktop.window([50, 70]), Validation::default());
        let mut renderer =
            Renderer::with_options(validation.options(tier), Some(&first.surface)).unwrap();
        for window in [&first, &second] {
            let expected = sample.picture(&mut renderer, window.surface.size());
            window.expect(&mut renderer, &expected, |frame, _| {
                [&first, &second].iter().for_each(|it| sample.draw(frame, &it.surface))
            });
        }
        for TestWindow { surface, raw } in [first, second] {
            assert!(!sample.frame(&mut renderer, &surface).unwrap().targets_lost);
            drop(surface);
            renderer.free_unused();
            assert_eq!(Arc::strong_count(&raw), 1, "the window could not close");
        }
        sample.picture(&mut renderer, SIZE);
    }
}

#[test]
fn a_headless_renderer_takes_a_window_later_and_switches_backend_in_it() {
    let (desktop, validation) = (Desktop::start(), Validation::default());
    let window = desktop.window(SIZE);
    for first in tiers() {
        let mut renderer = Renderer::with_options(validation.options(first), None).unwrap();
        window.expect_sample(&mut renderer);
        for tier in BackendChoice::TIERS {
            window.expect(
                &mut renderer,
                &RgbaImage::from_pixel(SIZE[0], SIZE[1], Rgba([255; 4])),
                |frame, to| frame.clear(to, Color::WHITE),
            );
            renderer.switch_backend(tier).unwrap();
            window.expect_sample(&mut renderer);
        }
    }
}

#[test]
fn a_window_that_no_device_can_show_is_an_error_and_no_more() {
    let (nowhere, sample) = (Surface::new(Arc::new(HostFramebuffer), SIZE), Sample::new());
    for tier in tiers() {
        let validation = Validation::default();
        assert!(matches!(
            Renderer::with_options(validation.options(tier), Some(&nowhere)),
            Err(Error::NoDevice(_))
        ));
        let mut renderer = Renderer::with_options(validation.options(tier), None).unwrap();
        let expected = sample.picture(&mut renderer, SIZE);
        assert!(matches!(sample.frame(&mut renderer, &nowhere), Err(Error::NoDevice(_))));
        assert!(sample.picture(&mut renderer, SIZE) == expected);
    }
}

#[test]
#[ignore = "needs SwiftShader, which `make test` fetches"]
fn swiftshader_presents() {
    Machine::default().swiftshader().with("ASHGLOW_TEST_TIERS", "vulkan").run(|| {
        each_tier_in_a_window(|renderer, window| window.expect_sample(renderer));
    });
}
