//! Image files, through `ashglow render`.

use crate::{files_under, render_all, support::*};
use std::path::{Path, PathBuf};

/// The PNG that the corpus gives as a file's expected pixels.
fn expected_of(file: &Path) -> PathBuf {
    let stem = file.file_stem().unwrap().to_str().unwrap();
    let name = match stem.split('_').collect::<Vec<_>>()[..] {
        ["cbw8" | "ubw8"] => "bw".into(),
        [_] => "color".into(),
        ["monochrome8", ..] => "monochrome8".into(),
        ["rgb24", .., "colormap"] => "rgb24.1".into(),
        [bits @ ("rgb24" | "rgb32"), ..] => format!("{bits}.0"),
        ["200x32", mode, ..] => format!("200x32_{mode}"),
        _ => stem.into(),
    };
    file.with_file_name(name + ".png")
}

/// A PNG's pixels in sRGB, by its `gAMA` chunk. Also returns how far they may be off.
fn shown_pixels(png: &Path) -> (RgbaImage, u8) {
    let bytes = std::fs::read(png).unwrap();
    let chunk =
        |name: &[u8]| bytes.windows(8).find_map(|it| it.strip_prefix(name)?.first_chunk().copied());
    let stored = image::open(png).unwrap();
    let gamma = chunk(b"gAMA").map(|it| u32::from_be_bytes(it) as f32 / 1e5);
    let Some(gamma) = gamma.filter(|gamma| (gamma - 0.4545).abs() > 0.002) else {
        return (stored.into_rgba8(), 0);
    };
    let stored = stored.into_rgba32f();
    let shown = RgbaImage::from_fn(stored.width(), stored.height(), |x, y| {
        let [r, g, b, alpha] = stored[(x, y)].0;
        let [r, g, b] = [r, g, b].map(|value| value.powf(gamma.recip()));
        image::Rgba(ashglow::Color::from_linear([r, g, b, alpha]).into())
    });
    // The conversion rounds once more.
    (shown, 1)
}

#[test]
fn each_image_matches_its_expected_pixels() {
    let folders = ["tga/truevision", "tga/ftrvxmtrx", "tga/pillow", "dds/pillow"];
    let mut files: Vec<_> = folders
        .iter()
        .flat_map(|it| files_under(&corpus("images").join(it), &["tga", "dds"]))
        .collect();
    files.retain(|file| !file.ends_with("hopper.dds"));
    let mut expected: Vec<_> = files.iter().map(|file| expected_of(file)).collect();
    assert_eq!(files.len(), 35);
    // A PNG is its own.
    for list in [&mut files, &mut expected] {
        list.extend(files_under(&corpus("images/pngsuite"), &["png"]));
    }
    for tier in tiers() {
        for ((file, expected), found) in
            files.iter().zip(&expected).zip(render_all(&files, tier, ""))
        {
            let (expected, rounding) = shown_pixels(expected);
            // A target holds premultiplied bytes, and DXT leaves rounding to the decoder: of colour, and
            // in DXT5 of alpha too. Each may cost one step.
            let within = rounding
                + u8::from(expected.pixels().any(|pixel| pixel[3] < 255))
                + ["dxt", "dxt5"]
                    .map(|it| u8::from(file.to_string_lossy().contains(it)))
                    .iter()
                    .sum::<u8>();
            let exact = Tolerance { share: 1.0, within, block: within.into() };
            assert_agree(&expected, &found, exact, &format!("{file:?} on {tier}"));
        }
    }
}

#[test]
fn a_picture_is_upright_whatever_its_origin_or_exif_orientation() {
    let corners = ["top_left", "bottom_left", "top_right"]
        .map(|it| corpus(&format!("images/tga/origins/{it}.tga")));
    let photos = files_under(&corpus("images/jpeg/exif"), &["jpg"]);
    // Each photo was compressed apart, and has its own number written on it.
    let alike = Tolerance { share: 0.95, within: 16, block: 255.0 };
    for tier in tiers() {
        // Each is the quarter of a disc that it is named for, so that corner is empty.
        for (picture, (x, y)) in
            render_all(&corners, tier, "").iter().zip([(2, 2), (2, 67), (72, 2)])
        {
            assert_eq!([picture[(x, y)][3], picture[(74 - x, 69 - y)][3]], [0, 255]);
        }
        let pictures = render_all(&photos, tier, "");
        assert_eq!((pictures.len(), pictures[0].dimensions()), (8, (1200, 1800)));
        pictures.iter().for_each(|picture| assert_agree(&pictures[0], picture, alike, "a photo"));
    }
}

#[test]
fn every_image_opens_and_no_damage_to_one_is_a_panic() {
    let (mut random, folder) = (fastrand::Rng::with_seed(6), tempfile::tempdir().unwrap());
    for file in files_under(&corpus("images"), &["tga", "dds", "hdr", "jpg"]) {
        ashglow::Texture::load(&file).unwrap();
        let (whole, copy) =
            (std::fs::read(&file).unwrap(), folder.path().join(file.file_name().unwrap()));
        for _ in 0..if whole.len() < 100_000 { 10 } else { 0 } {
            let mut damaged = whole[..random.usize(whole.len() / 2..=whole.len())].to_vec();
            damaged[random.usize(..(whole.len() / 2).min(150))] = random.u8(..);
            std::fs::write(&copy, damaged).unwrap();
            _ = ashglow::Texture::load(&copy);
        }
    }
}
