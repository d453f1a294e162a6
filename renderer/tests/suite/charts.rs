//! Long paths on the canvas.

use crate::stage::*;

const SIZE: [u32; 2] = [96, 96];
/// Over black, it comes to 128.
const GLASS: Color = WHITE.with_alpha(0.5);

fn drawn(renderer: &mut Renderer, draw: impl FnOnce(&mut Canvas)) -> RgbaImage {
    let paint_over_black = |frame: &mut Frame, target: &RenderTarget| {
        frame.clear(target, BLACK);
        draw(&mut frame.canvas(target));
    };
    paint(renderer, SIZE, paint_over_black).0
}

/// How much of a pixel is within `reach` of a polyline, from 64 points of it.
fn coverage(points: &[Vec2], reach: f32, [x, y]: [u32; 2]) -> f32 {
    let corner = Vec2::new(x as f32, y as f32);
    let is_close = |pair: &&[Vec2]| {
        let nearest = corner.clamp(pair[0].min(pair[1]), pair[0].max(pair[1]));
        nearest.distance(corner) <= reach + 1.5
    };
    let close: Vec<_> = points.windows(2).filter(is_close).collect();
    let is_covered = |&index: &u32| {
        let point = corner + (Vec2::new((index % 8) as f32, (index / 8) as f32) + 0.5) / 8.0;
        close.iter().any(|pair| {
            let along = pair[1] - pair[0];
            let share = ((point - pair[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0);
            point.distance(pair[0] + along * share) <= reach
        })
    };
    (0..64).filter(is_covered).count() as f32 / 64.0
}

#[test]
fn a_long_translucent_stroke_covers_what_it_should_just_once() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut noise = || random.f32() - 0.5;
    let chart: Vec<_> = (0..3000)
        .map(|i| Vec2::new(8.0 + i as f32 / 37.5, 48.0 + (noise() + noise()) * 36.0))
        .collect();
    let upright = chart.iter().map(|point| Vec2::new(point.y, point.x)).collect();
    let scribble = (0..150).map(|_| Vec2::new(noise(), noise()) * 130.0 + 48.0).collect();
    let spiral = (0..2000)
        .map(|i| Vec2::from_angle(i as f32 / 100.0) * (4.0 + i as f32 / 50.0) + 48.0)
        .collect();
    for points in [chart, upright, scribble, spiral] {
        let expected: Vec<_> =
            (0..96 * 96).map(|i| 128.0 * coverage(&points, 1.0, [i % 96, i / 96])).collect();
        let path = Path::through(points);
        each_tier(|renderer| {
            let image =
                drawn(renderer, |canvas| _ = canvas.stroke(&path, &Stroke::round(2.0), GLASS));
            let errors =
                image.pixels().zip(&expected).map(|(pixel, it)| (f32::from(pixel[0]) - it).abs());
            let (worst, mean) =
                (errors.clone().fold(0.0, f32::max), errors.sum::<f32>() / (96.0 * 96.0));
            assert!(worst < 48.0 && mean < 2.0, "{worst} {mean}");
            assert_eq!(image.pixels().map(|pixel| pixel[0]).max(), Some(128));
        });
    }
}

#[test]
fn a_sample_that_is_no_number_leaves_a_gap() {
    each_tier(|renderer| {
        for (count, odd) in [(12, f32::NAN), (12, f32::INFINITY), (9600, f32::NAN)] {
            let sample = |index: u32| {
                let x = index as f32 * 96.0 / count as f32;
                [x, if x == 0.0 || 40.0 < x && x < 56.0 { odd } else { 48.0 }]
            };
            let path = Path::through((0..=count).map(sample));
            let image =
                drawn(renderer, |canvas| _ = canvas.stroke(&path, &Stroke::new(4.0), WHITE));
            assert_eq!(
                [10, 38, 42, 54, 58, 94].map(|x| image[(x, 48)][0]),
                [255, 255, 0, 0, 255, 255]
            );
        }
    });
}

#[test]
fn a_sample_that_is_far_off_does_not_erase_the_line() {
    let path = Path::through([[0.0, 48.0], [40.0, 48.0], [48.0, -1e9], [56.0, 48.0], [96.0, 48.0]]);
    each_tier(|renderer| {
        let image = drawn(renderer, |canvas| _ = canvas.stroke(&path, &Stroke::new(4.0), WHITE));
        let found =
            [[20, 48], [40, 10], [48, 10], [55, 10], [80, 48]].map(|[x, y]| image[(x, y)][0]);
        assert_eq!(found, [255, 255, 0, 255, 255]);
    });
}

#[test]
fn a_long_fill_takes_gradients_and_clips_as_a_short_one_does() {
    let corners =
        [[10.0, 10.5], [86.0, 20.0], [70.25, 86.0], [20.0, 70.0], [10.0, 10.5]].map(Vec2::from);
    let dense = corners
        .windows(2)
        .flat_map(|it| (0..200).map(move |i| it[0].lerp(it[1], i as f32 / 200.0)));
    let paths = [Path::through(corners), Path::through(dense)];
    let gradient = Gradient::linear([0.0, 0.0], [96.0, 96.0], &[(0.0, RED), (1.0, BLUE)]);
    each_tier(|renderer| {
        let [short, long] = paths.each_ref().map(|path| {
            drawn(renderer, |canvas| {
                _ = canvas.rotate(0.1).clip(Rect::new(0.0, 0.0, 60.0, 96.0)).fill(path, &gradient)
            })
        });
        assert_agree(&short, &long, Tolerance { share: 0.99, within: 16, block: 2.0 }, "a fill");
    });
}
