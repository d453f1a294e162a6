use crate::support::*;
use ashglow::BackendChoice::Vulkan;
use std::{fs, path::Path};

const SAMPLE: &str = "Hamburg To AV 123";

fn drawn(font: &Path, tier: BackendChoice) -> RgbaImage {
    text(SAMPLE, tier, &["--font", font.to_str().unwrap()])
}

/// Fails unless there are letters, with no box behind them.
#[track_caller]
fn assert_lettered(image: &RgbaImage, name: &str) {
    let inked =
        image.pixels().filter(|pixel| pixel[3] > 64).count() as f32 / image.pixels().len() as f32;
    assert!((0.04..0.45).contains(&inked), "{inked} of {name} is ink");
}

#[test]
fn every_bmfont_draws_the_same_pixels_on_every_tier() {
    for name in [
        "anton/anton_latin.fnt",
        "cyotek/dynastium-24.fnt",
        "cyotek/eightbit-atari-regular.fnt",
        "cyotek/trebuchet-ms-bin.fnt",
        "pixi/desyrel.xml",
        "three-bmfont-text/Lato-Regular-16.fnt",
        "three-bmfont-text/Lato-Regular-32.fnt",
    ] {
        let [vulkan, gl, gles2] =
            BackendChoice::TIERS.map(|tier| drawn(&corpus("bitmap-fonts").join(name), tier));
        assert_lettered(&vulkan, name);
        [gl, gles2].iter().for_each(|other| assert_agree(&vulkan, other, Tolerance::FULL, name));
    }
}

#[test]
fn the_three_forms_of_a_bmfont_give_the_same_pixels_however_they_were_saved() {
    let (source, folder) = (corpus("bitmap-fonts/cyotek"), tempfile::tempdir().unwrap());
    let binary = drawn(&source.join("trebuchet-ms-bin.fnt"), Vulkan);
    for page in ["trebuchet-ms_0.png", "trebuchet-ms_1.png"] {
        fs::copy(source.join(page), folder.path().join(page.to_uppercase())).unwrap();
    }
    for form in ["text", "xml"] {
        let clean = fs::read_to_string(source.join(format!("trebuchet-ms-{form}.fnt")))
            .unwrap()
            .replace('\r', "");
        for saved in [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), clean] {
            fs::write(folder.path().join("copy.fnt"), saved).unwrap();
            assert!(drawn(&folder.path().join("copy.fnt"), Vulkan) == binary, "{form}");
        }
    }
}

#[test]
fn every_grid_font_shows_its_cells_with_no_background() {
    for (name, [width, height]) in [
        ("grid-libtcod/dejavu10x10_gs_tc.png", [10, 10]),
        ("grid-libtcod/dejavu16x16_gs_tc.png", [16, 16]),
        ("grid-tuffy/tuffy_bold_italic-charmap.png", [48, 64]),
    ] {
        let path = corpus("bitmap-fonts").join(name);
        let source = image::open(&path).unwrap().into_rgba8();
        for tier in tiers() {
            let image = text(
                " !\"#$%&'()*+",
                tier,
                &["--font", path.to_str().unwrap(), "--grid", &format!("{width}x{height}")],
            );
            assert_eq!(image.dimensions(), (12 * width, height));
            assert_lettered(&image, name);
            let light = |pixel: &image::Rgba<u8>| u32::from(pixel[1]) * u32::from(pixel[3]) / 255;
            assert!(
                image
                    .enumerate_pixels()
                    .all(|(x, y, pixel)| light(pixel).abs_diff(light(&source[(x, y)])) <= 2),
                "{name}"
            );
        }
    }
}
