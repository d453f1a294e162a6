use crate::stage::*;

pub const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

pub fn written(renderer: &mut Renderer, text: &str, style: &TextStyle) -> RgbaImage {
    paint(renderer, [400, 160], |frame, target| {
        _ = frame.canvas(target).text(text, [10.0, 10.0], style)
    })
    .0
}

/// Left, top, right and bottom of the pixels that are at least half covered.
pub fn ink(image: &RgbaImage) -> [u32; 4] {
    let covered = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 128);
    covered.fold([u32::MAX, u32::MAX, 0, 0], |[l, t, r, b], (x, y, _)| {
        [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)]
    })
}

#[test]
fn a_glyph_stands_upright_where_its_outline_says_and_takes_the_tint() {
    // In 2048ths of an em, DejaVu's L runs from 201 to 1130 and is 1493 high, under an ascent of 1901.
    let style =
        TextStyle::new(100.0).font(&Font::load(DEJAVU).unwrap()).color(Color::rgb(255, 128, 0));
    each_tier(|renderer| {
        let image = written(renderer, "L", &style);
        assert_eq!(ink(&image), [20, 30, 65, 103]);
        assert_pixel(&image, [60, 99], style.color, 1);
        assert_pixel(&image, [60, 35], Color::TRANSPARENT, 0);
    });
}

#[test]
fn text_is_shaped() {
    let style = TextStyle::new(60.0).font(&Font::load(DEJAVU).unwrap());
    each_tier(|renderer| {
        let mut draw = |text| written(renderer, text, &style);
        assert!(draw("fi") == draw("\u{fb01}"), "a ligature");
        assert!(draw("e\u{301}") == draw("é"), "a composed accent");
        assert!(
            draw("\u{1112}\u{1161}\u{11ab}") == draw("한"),
            "composed Hangul, from another font"
        );
        // The T's advance is 1251 units, and the pair is kerned by -348: 26.5 pixels in all.
        assert!((26..=27).contains(&(ink(&draw("To"))[2] - ink(&draw("o"))[2])), "kerning");
        assert!(draw("a\r\nb") == draw("a\nb"), "line ends");
    });
}

#[test]
fn the_built_in_font_looks_the_same_on_every_tier_and_is_one_draw() {
    let mut first = None;
    each_tier(|renderer| {
        let (image, stats) = paint(renderer, [300, 80], |frame, target| {
            frame.canvas(target).rect(Rect::new(0.0, 0.0, 300.0, 80.0), BLACK).text(
                "Quick zephyrs\nΓειά, мир",
                [4.3, 4.0],
                &TextStyle::new(24.0),
            );
        });
        assert_eq!(stats.draws, 1);
        assert!(image.pixels().filter(|pixel| pixel[0] > 200).count() > 500);
        assert_agree(first.get_or_insert(image.clone()), &image, Tolerance::FULL, "text");
    });
}

#[test]
fn a_bad_font_is_an_error_that_names_the_file() {
    let (folder, font) = (tempfile::tempdir().unwrap(), std::fs::read(DEJAVU).unwrap());
    for (name, bytes) in
        [("empty.ttf", &[][..]), ("prose.ttf", b"not a font at all"), ("cut.ttf", &font[..2000])]
    {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        assert!(Font::load(&path).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn a_line_looks_the_same_by_either_path() {
    each_tier(|renderer| {
        let (text, style) = ("Waffle 12:34 -> Γειά\nTo", TextStyle::new(17.0));
        assert!(
            written(renderer, text, &style) == written(renderer, text, &style.clone().wrap(999.0))
        );
    });
}

#[test]
fn scaled_text_is_drawn_at_its_physical_size_whatever_the_target() {
    each_tier(|renderer| {
        let reference = written(renderer, "Crisp", &TextStyle::new(20.0));
        for size in [[400, 160], [401, 163], [997, 333]] {
            let (image, _) = paint(renderer, size, |frame, target| {
                _ = frame.canvas(target).scale(1.25).text(
                    "Crisp",
                    [8.0, 8.0],
                    &TextStyle::new(16.0),
                )
            });
            assert!(image::imageops::crop_imm(&image, 0, 0, 400, 160).to_image() == reference);
        }
    });
}

#[test]
fn glyphs_move_by_quarter_pixels() {
    each_tier(|renderer| {
        let middles = [0.0, 0.25, 0.5, 0.75, 1.0].map(|x| {
            let (image, _) = paint(renderer, [20, 20], |frame, target| {
                _ = frame.canvas(target).text("l", [4.0 + x, 0.0], &TextStyle::new(14.0))
            });
            let weigh = |by: fn(u32) -> u32| {
                image
                    .enumerate_pixels()
                    .map(|(x, _, pixel)| by(x) * u32::from(pixel[3]))
                    .sum::<u32>() as f32
            };
            weigh(|x| x) / weigh(|_| 1)
        });
        assert!((middles[4] - middles[0] - 1.0).abs() < 0.001);
        assert!(middles.windows(2).all(|pair| pair[1] - pair[0] > 0.125), "{middles:?}");
    });
}

#[test]
fn spans_have_their_own_colour_and_underline() {
    let plain = TextStyle::new(100.0).font(&Font::load(DEJAVU).unwrap());
    let layout =
        TextLayout::rich(&[("L", &plain), ("L", &plain.clone().color(RED).underline())], &plain)
            .unwrap();
    each_tier(|renderer| {
        let (image, _) = paint(renderer, [160; 2], |frame, target| {
            _ = frame.canvas(target).layout(&layout, [10.0, 10.0])
        });
        for (at, expected) in [
            ([50, 99], WHITE),
            ([105, 99], RED),
            ([50, 107], Color::TRANSPARENT),
            ([105, 107], RED),
        ] {
            assert_pixel(&image, at, expected, 1);
        }
    });
}

#[test]
fn extreme_sizes_and_lengths_are_drawn_or_refused() {
    each_tier(|renderer| {
        let target = RenderTarget::new([64, 64]);
        let mut attempt = |text: &str, size| {
            renderer.capture(&target, |frame| {
                _ = frame.canvas(&target).text(text, [-2000.0, -8000.0], &TextStyle::new(size))
            })
        };
        assert!(matches!(attempt(&"word ".repeat(2_000_000), 12.0), Err(Error::TooLarge(_))));
        assert!(matches!(attempt("H", 100_000.0), Err(Error::TooLarge(_))));
        assert!(matches!(attempt("H", f32::NAN), Err(Error::Invalid(_))));
        assert_everywhere(&attempt("H", 0.0).unwrap(), 0, |_, _| Color::TRANSPARENT);
        assert_everywhere(&attempt("H🎉", 16_000.0).unwrap(), 0, |_, _| WHITE);
    });
}

#[test]
fn a_font_with_damage_anywhere_is_drawn_or_refused() {
    let whole = std::fs::read("/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf").unwrap();
    let (mut random, mut renderer) = (fastrand::Rng::with_seed(3), Renderer::new().unwrap());
    let mut drawn = 0;
    for _ in 0..300 {
        let mut bytes = whole.clone();
        let reach = random.choice([400, 2000, bytes.len()]).unwrap();
        (0..reach.div_ceil(400)).for_each(|_| bytes[random.usize(..reach)] = random.u8(..));
        let Ok(font) = Font::decode(bytes, 0) else { continue };
        let (target, style) = (RenderTarget::new([64, 64]), TextStyle::new(20.0).font(&font));
        drawn += usize::from(
            renderer
                .capture(&target, |frame| {
                    _ = frame
                        .canvas(&target)
                        .text("שָׁלוֹם", [0.0; 2], &style)
                        .text("- -", [0.0; 2], &style)
                })
                .is_ok(),
        );
    }
    assert!(drawn > 100);
}

#[test]
fn a_glyph_that_is_wider_than_a_page_is_whole() {
    let layout = TextLayout::new("\u{fdfd}", &TextStyle::new(180.0)).unwrap();
    each_tier(|renderer| {
        let (image, _) = paint(renderer, [2000, 400], |frame, target| {
            _ = frame.canvas(target).layout(&layout, [0.0; 2])
        });
        assert!(layout.size().x > 1024.0 && ink(&image)[2] as f32 > 0.95 * layout.size().x);
    });
}
