use crate::stage::*;
use crate::text::{ink, written};

const SMALL: AtlasLimits = AtlasLimits { page_side: 512, budget: 4 << 20 };

/// Runs `test` with a renderer that has a small atlas, and one that has the usual.
fn with_small_atlas(mut test: impl FnMut(&mut Renderer, &mut Renderer)) {
    for tier in tiers() {
        let validation = Validation::default();
        let [mut small, mut usual] = [SMALL, AtlasLimits::default()].map(|atlas| {
            Renderer::with_options(Options { atlas, ..validation.options(tier) }, None).unwrap()
        });
        test(&mut small, &mut usual);
    }
}

/// Ideographs from the `first`, a hundred to a line, in cells of 16 pixels.
fn ideographs(
    renderer: &mut Renderer,
    style: &TextStyle,
    first: usize,
    count: usize,
) -> (RgbaImage, Stats) {
    let all: Vec<_> = ('\u{4e00}'..).skip(first).take(count).collect();
    paint(renderer, [1600, count as u32 / 100 * 16], |frame, target| {
        let mut canvas = frame.canvas(target);
        for (row, line) in all.chunks(100).enumerate() {
            canvas.text(&String::from_iter(line), [0.0, row as f32 * 16.0], style);
        }
    })
}

fn cjk() -> TextStyle {
    TextStyle::new(16.0)
        .font(&Font::load("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc").unwrap())
        .line_height(1.0)
}

#[test]
fn twenty_thousand_glyphs_pass_through_small_pages_within_the_budget() {
    let style = cjk();
    with_small_atlas(|small, usual| {
        for first in (0..20_000).step_by(1000) {
            let (image, stats) = ideographs(small, &style, first, 1000);
            assert!(stats.atlas_bytes <= SMALL.budget, "{stats:?}");
            assert!(image == ideographs(usual, &style, first, 1000).0, "from {first}");
            let is_inked = |cell: u32| {
                (0..256)
                    .any(|i| image[(cell % 100 * 16 + i % 16, cell / 100 * 16 + i / 16)][3] > 100)
            };
            assert!((0..1000).all(is_inked));
        }
    });
}

#[test]
fn a_frame_that_needs_more_than_the_budget_gets_it_and_gives_it_back() {
    let style = cjk();
    with_small_atlas(|small, usual| {
        let (image, stats) = ideographs(small, &style, 0, 6000);
        assert!(stats.atlas_bytes > SMALL.budget);
        assert!(image == ideographs(usual, &style, 0, 6000).0);
        let later = [(); 3].map(|()| ideographs(small, &style, 0, 100).1.atlas_bytes);
        assert!(later[2] <= SMALL.budget, "{later:?}");
    });
}

#[test]
fn ten_thousand_sizes_stay_within_the_budget() {
    with_small_atlas(|small, usual| {
        for step in 0..100 {
            let draw = |frame: &mut Frame, target: &RenderTarget| {
                let mut canvas = frame.canvas(target);
                for index in 0..100 {
                    let style = TextStyle::new(8.0 + (step * 100 + index) as f32 * 0.005);
                    canvas.text("R", [(index % 10 * 40) as f32, (index / 10 * 60) as f32], &style);
                }
            };
            let (image, stats) = paint(small, [400, 640], draw);
            assert!(stats.atlas_bytes <= SMALL.budget, "{stats:?}");
            if step % 33 == 0 {
                assert!(image == paint(usual, [400, 640], draw).0);
            }
        }
    });
}

#[test]
fn only_new_glyphs_are_uploaded() {
    each_tier(|renderer| {
        let style = TextStyle::new(20.0);
        let mut uploaded = |text| {
            paint(renderer, [200, 40], |frame, target| {
                _ = frame.canvas(target).text(text, [0.0, 0.0], &style)
            })
            .1
            .uploaded_bytes
        };
        assert!(uploaded("Hello") > 0);
        assert_eq!([uploaded("Hello"), uploaded("Hell")], [0, 0]);
        assert!((1..2000).contains(&uploaded("Hello!")));
    });
}

#[test]
fn text_that_was_evicted_comes_back() {
    let (style, many) = (TextStyle::new(30.0), cjk());
    with_small_atlas(|small, _| {
        let first = written(small, "Again", &style);
        assert!(ink(&first)[2] > 60);
        (0..5).for_each(|batch| _ = ideographs(small, &many, batch * 1000, 1000));
        assert!(first == written(small, "Again", &style));
    });
}
