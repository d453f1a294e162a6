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
        assert!(ink(&draw("To"))[2] + 5 < ink(&draw("T\u{200b} o"))[2] - 19, "kerning");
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
