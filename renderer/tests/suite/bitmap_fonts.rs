use crate::stage::*;
use crate::text::written;
use ashglow::image::{DynamicImage, ImageFormat};
use std::path::Path;

/// An L, a question mark that is only a dot at the top right, and a blank cell, in cells of 2x3.
const CELLS: [&str; 3] = ["#..#..", "#.....", "##...."];

fn page(ink: [u8; 4], paper: [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(6, 3, |x, y| {
        Rgba(if CELLS[y as usize].as_bytes()[x as usize] == b'#' { ink } else { paper })
    })
}

fn grid() -> GlyphGrid {
    GlyphGrid::of_chars([2, 3], "L? ")
}

/// Fails unless `text`, tinted red, is these rows of pixels, each `zoom` times over, and no others.
#[track_caller]
fn assert_draws(renderer: &mut Renderer, font: &Font, text: &str, zoom: u32, rows: &[&str]) {
    let image = written(renderer, text, &TextStyle::new(3.0 * zoom as f32).font(font).color(RED));
    assert_everywhere(&image, 0, |x, y| {
        let [column, row] = [x, y].map(|n| (n.wrapping_sub(10) / zoom) as usize);
        if rows.get(row).and_then(|row| row.as_bytes().get(column)) == Some(&b'#') {
            RED
        } else {
            Color::TRANSPARENT
        }
    });
}

#[test]
fn a_grid_font_is_tinted_scaled_and_has_no_box_whatever_its_background() {
    let pages = [
        ([255; 4], [0; 4]),
        ([255; 4], [0, 0, 0, 255]),
        ([0, 0, 0, 255], [255; 4]),
        ([255; 4], [255, 0, 255, 255]),
        ([0, 0, 0, 255], [0; 4]),
    ];
    each_tier(|renderer| {
        for (ink, paper) in pages {
            let font = Font::from_grid(page(ink, paper), &grid()).unwrap();
            for zoom in [1, 5] {
                assert_draws(
                    renderer,
                    &font,
                    "L L\n你",
                    zoom,
                    &["#...#.", "#...#.", "##..##", ".#"],
                );
            }
        }
    });
}

#[test]
fn a_tga_is_upright_whichever_corner_it_starts_at() {
    let folder = tempfile::tempdir().unwrap();
    each_tier(|renderer| {
        for (descriptor, rows) in [(0x00, [2, 1, 0]), (0x20, [0, 1, 2])] {
            let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 3, 0, 24, descriptor];
            let texels = rows
                .into_iter()
                .flat_map(|row| CELLS[row].bytes())
                .flat_map(|cell| [if cell == b'#' { 255 } else { 0 }; 3]);
            let path = folder.path().join("FONT.TGA");
            std::fs::write(&path, header.into_iter().chain(texels).collect::<Vec<u8>>()).unwrap();
            assert_draws(
                renderer,
                &Font::load_grid(&path, &grid()).unwrap(),
                "L",
                1,
                &["#.", "#.", "##"],
            );
        }
    });
}

const BMFONT: &str = r#"info face="A test" size=-3 unicode=1
common lineHeight=4 base=3 scaleW=6 scaleH=3 pages=2 packed=0
page id=0 file="blank.png"
page id=1 file="Pages\Glyphs 1.PNG"
chars count=2
char id=76 x=0 y=0 width=2 height=3 xoffset=0 yoffset=0 xadvance=4 page=1 chnl=15
char id=63 x=3 y=0 width=1 height=1 xoffset=1 yoffset=2 xadvance=2 page=1 chnl=15
kernings count=1
kerning first=76 second=76 amount=-1
"#;

fn load_bmfont(folder: &Path, text: &str) -> Result<Font> {
    std::fs::create_dir_all(folder.join("pages")).unwrap();
    RgbaImage::new(6, 3).save(folder.join("blank.png")).unwrap();
    let grey = DynamicImage::from(page([255; 4], [0, 0, 0, 255])).into_luma8();
    grey.save_with_format(folder.join("pages/glyphs 1.png"), ImageFormat::Png).unwrap();
    std::fs::write(folder.join("font.fnt"), text).unwrap();
    Font::load(folder.join("font.fnt"))
}

#[test]
fn a_bmfont_has_pages_offsets_and_kerning_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let elements: String = BMFONT.lines().map(|line| format!("<{line}/>\n")).collect();
    let quoted = elements.split(' ').map(|word| match word.split_once('=') {
        Some((key, value)) if !value.starts_with('"') => {
            format!("{key}=\"{}", value.replacen("/>", "\"/>", 1))
                + if value.contains("/>") { "" } else { "\"" }
        }
        _ => word.into(),
    });
    let xml =
        format!("<?xml version=\"1.0\"?>\n<font>{}</font>", quoted.collect::<Vec<_>>().join(" "));
    each_tier(|renderer| {
        for clean in [BMFONT, &xml] {
            for text in [clean.into(), clean.replace('\n', "\r\n"), format!("\u{feff}{clean}")] {
                let font = load_bmfont(folder.path(), &text).unwrap();
                assert_draws(
                    renderer,
                    &font,
                    "LLé\nL",
                    1,
                    &["#..#", "#..#", "##.##...#", "", "#", "#", "##"],
                );
            }
        }
    });
}

#[test]
fn a_bad_bmfont_is_an_error_that_names_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to, cause) in [
        ("x=3", "x=30", "outside its page"),
        ("Glyphs 1", "gone", "gone"),
        ("width=2", "width=two", "two"),
        ("char id", "# id", "no characters"),
    ] {
        let message =
            load_bmfont(folder.path(), &BMFONT.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains("font.fnt") && message.contains(cause), "{message}");
    }
}

#[test]
fn coverage_in_all_four_channels_is_counted_once() {
    let font = Font::from_grid(page([128; 4], [0; 4]), &grid()).unwrap();
    each_tier(|renderer| {
        assert_pixel(
            &written(renderer, "L", &TextStyle::new(3.0).font(&font)),
            [10, 10],
            [255, 255, 255, 128],
            1,
        )
    });
}
