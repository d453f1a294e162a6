use crate::support::*;
use ashglow::BackendChoice::Vulkan;
use ashglow::image::Rgba;

#[test]
fn mixed_scripts_are_white_with_a_coloured_emoji_on_every_tier() {
    let mut first = None;
    for tier in tiers() {
        let image = text("Hello 안녕하세요 你好 مرحبا שלום नमस्ते 🎉", tier, &[]);
        let solid = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 200);
        let coloured: Vec<_> =
            solid.filter(|(.., pixel)| pixel.0[..3].iter().any(|&value| value < 250)).collect();
        assert!(coloured.len() > 500 && coloured.iter().all(|(x, ..)| *x > image.width() - 64));
        assert_eq!(image[(0, 0)][3], 0);
        assert_agree(first.get_or_insert(image.clone()), &image, Tolerance::FULL, "text");
    }
}

#[test]
fn composed_and_decomposed_text_give_the_same_picture() {
    let decomposed =
        "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af} e\u{302}\u{301} A\u{30a} か\u{3099}";
    assert!(text(decomposed, Vulkan, &[]) == text("한글 ế Å が", Vulkan, &[]));
}

#[test]
fn the_picture_fits_the_text_and_cuts_nothing_off() {
    // DejaVu Sans Mono advances 1233 of 2048 units, in lines of 2384.
    let image =
        text("LL\nL", Vulkan, &["--font", "dejavu sans mono", "--px", "100", "--color", "ff8000"]);
    assert_eq!(image.dimensions(), (121, 233));
    assert_pixel(&image, [15, 50], [255, 128, 0, 255], 1);
    // The j's tail reaches left of its line's start.
    let ink = |string| {
        text(string, Vulkan, &["--font", "DejaVu Serif"])
            .pixels()
            .map(|pixel| u32::from(pixel[3]))
            .sum::<u32>()
    };
    assert_eq!(ink("j"), ink("\nj\n"));
    assert!(ink("j").abs_diff(ink(" j ")) < 500);
}

#[test]
fn a_grid_font_is_drawn_at_its_own_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.png");
    RgbaImage::from_fn(12, 4, |x, y| Rgba([255, 255, 255, if x / 4 == y { 255 } else { 0 }]))
        .save(&path)
        .unwrap();
    for order in [["--first", "A"], ["--first", "65"], ["--chars", "ABC"]] {
        let image = text(
            "CA",
            Vulkan,
            &[&["--font", path.to_str().unwrap(), "--grid", "4x4"], &order[..]].concat(),
        );
        assert_eq!(image.dimensions(), (8, 4));
        assert!(
            image
                .enumerate_pixels()
                .all(|(x, y, pixel)| (pixel[3] == 255) == (y == [2, 0][x as usize / 4]))
        );
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("empty.ttf"), "").unwrap();
    for (option, value, code, reason) in [
        ("--font", "empty.ttf", 1, "empty.ttf: the file is empty"),
        ("--font", "No Such Sans", 1, "no font family named"),
        ("--px", "0", 2, "above 0"),
        ("--px", "NaN", 2, "above 0"),
        ("--px", "100000", 1, "over the limit"),
        ("--px", "16000", 1, "over the limit"),
    ] {
        let printed = expect_exit(
            ashglow().current_dir(&folder).args(["text", "Hello", "-o", "out.png", option, value]),
            code,
        );
        assert!(printed.contains(reason) && !folder.path().join("out.png").exists(), "{printed}");
    }
}
