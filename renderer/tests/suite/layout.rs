//! Measuring and hit-testing, which need no device.

use crate::stage::*;

const MONO: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";

/// Every character is 10 pixels wide, and every line 20 high.
fn mono() -> TextStyle {
    let size = 10.0 * 2048.0 / 1233.0;
    TextStyle::new(size).font(&Font::load(MONO).unwrap()).line_height(20.0 / size)
}

fn lay(text: &str, style: &TextStyle) -> TextLayout {
    TextLayout::new(text, style).unwrap()
}

fn corners(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::round)
}

#[test]
fn lines_wrap_at_words_and_then_inside_them() {
    assert_eq!(lay("one two three", &mono()).size().round(), Vec2::new(130.0, 20.0));
    assert_eq!(lay("one two three", &mono().wrap(75.0)).size().round(), Vec2::new(70.0, 40.0));
    assert_eq!(lay("abcdefghij", &mono().wrap(45.0)).line_count(), 3);
    for text in ["a\nb", "a\r\nb", "a\rb", "a\u{2028}b"] {
        assert_eq!(lay(text, &mono()).line_count(), 2, "{text:?}");
    }
}

#[test]
fn lines_are_aligned_within_the_wrapping_width() {
    for (align, left) in
        [(Align::Start, 0.0), (Align::Center, 30.0), (Align::Right, 60.0), (Align::End, 60.0)]
    {
        assert_eq!(
            lay("four", &mono().wrap(100.0).align(align)).glyphs()[0].position.x.round(),
            left
        );
    }
}

#[test]
fn tabs_reach_the_next_stop() {
    for (text, left) in [
        ("\tx", 40.0),
        ("a\tx", 40.0),
        ("abc\tx", 40.0),
        ("abcd\tx", 80.0),
        ("a\tb\t\tx", 120.0),
        ("abcde\n\tx", 40.0),
    ] {
        let glyphs = lay(text, &mono()).glyphs();
        assert_eq!(glyphs.last().unwrap().position.x.round(), left, "{text:?}");
        assert!(glyphs.iter().all(|glyph| glyph.id != 0));
    }
}

#[test]
fn text_that_does_not_fit_ends_in_an_ellipsis() {
    let cut = lay("abcdefghij", &mono().wrap(55.0).max_lines(1));
    assert!(cut.is_truncated() && cut.text() == "abcdefghij");
    assert_eq!(cut.glyphs(), lay("abcd…", &mono()).glyphs());
    assert!(!lay("abcde", &mono().wrap(55.0).max_lines(1)).is_truncated());
}

#[test]
fn carets_selections_and_hits_agree() {
    let layout = lay("one twö three", &mono().wrap(75.0));
    assert_eq!(corners(layout.caret(2)), [20.0, 0.0, 21.0, 20.0]);
    assert_eq!(corners(layout.caret(10)), [10.0, 20.0, 11.0, 40.0]);
    assert_eq!(
        [[24.0, 5.0], [26.0, 5.0], [69.0, 5.0], [-9.0, 30.0], [900.0, 900.0]]
            .map(|at| layout.hit(at)),
        [2, 3, 8, 9, 14]
    );
    let parts: Vec<_> = layout.selection(4..11).into_iter().map(corners).collect();
    assert_eq!(parts, [[40.0, 0.0, 80.0, 20.0], [0.0, 20.0, 20.0, 40.0]]);
    // Inside a character, and past the end.
    assert_eq!(layout.caret(7), layout.caret(6));
    assert_eq!(layout.caret(999), layout.caret(14));
}

#[test]
fn right_to_left_text_runs_from_the_right_and_its_letters_join() {
    let style = TextStyle::new(20.0);
    let text = "ab مرحبا cd";
    let layout = lay(text, &style);
    let letters: Vec<_> = text
        .char_indices()
        .skip(3)
        .take(5)
        .map(|(at, it)| layout.selection(at..at + it.len_utf8())[0].min.x)
        .collect();
    assert!(letters.is_sorted_by(|a, b| a > b), "{letters:?}");
    let alone = lay("م", &style).glyphs()[0].id;
    assert!(layout.glyphs().iter().all(|glyph| glyph.id != alone));
}

#[test]
fn mixed_scripts_leave_no_missing_glyph() {
    for text in [
        "Hello 안녕하세요 你好 مرحبا שלום नमस्ते 🎉",
        "こんにちは สวัสดี வணக்கம் ⌘ ∮ ♞ ⠿ 𝔸 「」 ❤️ 1️⃣ v\u{20d7}",
    ] {
        assert!(
            lay(text, &TextStyle::new(20.0)).glyphs().iter().all(|glyph| glyph.id != 0),
            "{text}"
        );
    }
}

#[test]
fn any_string_is_laid_out_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    let alphabet: Vec<_> = "ab \t\r\n\0\u{7f}\u{ad}\u{200d}\u{202e}\u{2067}\u{fe0f}\u{301}\u{feff}مرשन्ि你\u{1112}\u{1161}🎉🇯\u{10ffff}".chars().collect();
    for _ in 0..400 {
        let text: String =
            (0..random.usize(..14)).filter_map(|_| random.choice(&alphabet)).collect();
        let style = TextStyle::new(random.u8(..30).into())
            .wrap(random.u8(..).into())
            .max_lines(random.u32(..4));

        let layout = lay(&text, &style);
        assert!(layout.size().is_finite(), "{text:?}");
        assert!(
            text.is_char_boundary(layout.hit([random.f32() * 99.0, random.f32() * 40.0])),
            "{text:?}"
        );
        layout.selection(random.usize(..20)..random.usize(..20));
    }
}

#[test]
fn each_paragraph_has_its_own_direction() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["مرحبا!", "Hi, all!!!", "", "لم!"].join(end);
        let layout = lay(&text, &mono());
        assert_eq!((layout.line_count(), layout.size().round()), (4, Vec2::new(100.0, 80.0)));
        let marks = text.match_indices('!').map(|(at, _)| corners(layout.selection(at..at + 1)[0]));
        let marks: Vec<_> = marks.map(|[left, top, ..]| [left, top]).collect();
        assert_eq!(marks, [[40.0, 0.0], [70.0, 20.0], [80.0, 20.0], [90.0, 20.0], [70.0, 60.0]]);
        let second = text.find('H').unwrap();
        assert_eq!(
            (layout.hit([11.0, 30.0]), corners(layout.caret(second))[1]),
            (second + 1, 20.0)
        );
        assert_eq!(lay(&text, &mono().max_lines(2)).line_count(), 2);
    }
}

#[test]
fn the_last_row_of_a_long_table_is_laid_out_as_the_first() {
    let row = "a\tb\tc\td\te\tf\tg\th\ti\tj\t⨌ v\u{20d7}\n";
    let layout = lay(&row.repeat(2500), &mono());
    let places: Vec<_> =
        layout.glyphs().iter().map(|glyph| (glyph.id, glyph.position.x.round())).collect();
    let first = &places[..places.len() / 2500];
    assert!(places.ends_with(first) && first.iter().all(|(id, _)| *id != 0));
    assert_eq!(layout.line_count(), 2501);
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_wraps() {
    let layout = |text: &str, wrap: f32, align| {
        TextLayout::new(text, &TextStyle::new(28.0).wrap(wrap).align(align)).unwrap()
    };
    let hyphen = layout("-", 150.0, Align::Left).glyphs()[0].id;
    let hyphens = |layout: &TextLayout| -> Vec<_> {
        layout.glyphs().iter().filter(|it| it.id == hyphen).map(|it| it.position).collect()
    };
    assert_eq!(hyphens(&layout("extra\u{ad}ordinarily\u{ad}", 400.0, Align::Left)), []);
    for align in [Align::Left, Align::Center, Align::Right] {
        let soft = layout("extra\u{ad}ordinarily", 150.0, align);
        let hard = layout("extra-ordinarily", 150.0, align);
        assert!(hyphens(&soft).len() == 1 && hyphens(&soft)[0].abs_diff_eq(hyphens(&hard)[0], 0.5));
    }

    // At every width the hyphen fits too, even in a text that is too long to settle line by line.
    let advance = layout("-", 150.0, Align::Left).size().x;
    for (wrap, words) in (120..160).map(|wrap| (wrap as f32, 6)).chain([(142.0, 2000)]) {
        let soft =
            layout(&"ex\u{ad}tra\u{ad}or\u{ad}di\u{ad}nary ".repeat(words), wrap, Align::Left);
        assert!(hyphens(&soft).iter().all(|at| at.x + advance <= wrap + 0.01), "{wrap}");
    }
}
