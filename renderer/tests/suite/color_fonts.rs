//! Colour glyphs. No COLR font is packaged, so DejaVu is given the tables: its full block is painted.

use crate::stage::*;
use crate::text::{DEJAVU, written};

const BLOCK: &str = "█";

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn dejavu_with(colr: impl Fn(u16, u16) -> Vec<u8>) -> Font {
    let plain = TextStyle::new(10.0).font(&Font::load(DEJAVU).unwrap());
    let [block, lower_half] =
        [BLOCK, "▄"].map(|text| TextLayout::new(text, &plain).unwrap().glyphs()[0].id);
    // One palette of red and blue, stored as BGRA.
    let cpal = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat();

    // The first two tables are not needed, and their places in the sorted directory suit the new ones.
    let mut file = std::fs::read(DEJAVU).unwrap();
    for (entry, tag, table) in [(12, b"COLR", colr(block, lower_half)), (28, b"CPAL", cpal)] {
        let record =
            [*tag, [0; 4], (file.len() as u32).to_be_bytes(), (table.len() as u32).to_be_bytes()];
        file[entry..entry + 16].copy_from_slice(record.as_flattened());
        file.extend(table);
    }
    Font::decode(file, 0).unwrap()
}

/// A version 1 table whose one glyph is its own outline, filled with `paint`.
fn version_1(glyph: u16, paint: &[u8]) -> Vec<u8> {
    let header = words(&[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0]);
    [header, words(&[0, 1, glyph, 0, 10]), vec![10, 0, 0, 6], words(&[glyph]), paint.into()]
        .concat()
}

/// A gradient from red to blue.
fn gradient(format: u8, geometry: &[u16]) -> Vec<u8> {
    let color_line = [vec![0], words(&[2, 0, 0, 0x4000, 0x4000, 1, 0x4000])].concat();
    [vec![format, 0, 0, 4 + 2 * geometry.len() as u8], words(geometry), color_line].concat()
}

/// At 100 pixels the block's middle is at about 48, 68, and its baseline at 103.
fn block(renderer: &mut Renderer, font: &Font) -> RgbaImage {
    written(renderer, BLOCK, &TextStyle::new(100.0).font(font).color(GREEN))
}

#[test]
fn colr_version_0_layers_take_the_palette_or_the_tint() {
    let font = dejavu_with(|block, half| {
        words(&[0, 1, 0, 14, 0, 20, 2, block, 0, 2, block, 0, half, 0xffff])
    });
    each_tier(|renderer| {
        let image = block(renderer, &font);
        assert_pixel(&image, [48, 30], RED, 1);
        assert_pixel(&image, [48, 100], GREEN, 1);
    });
}

#[test]
fn colr_version_1_gradients_run_the_way_the_specification_says() {
    // Upwards for one em; and anticlockwise from the right, for a whole turn.
    let linear = dejavu_with(|block, _| version_1(block, &gradient(4, &[0, 0, 0, 2048, 100, 0])));
    let sweep = dejavu_with(|block, _| version_1(block, &gradient(8, &[788, 717, 0xc000, 0x4000])));
    each_tier(|renderer| {
        let image = block(renderer, &linear);
        assert_pixel(&image, [48, 110], RED, 1);
        assert_pixel(&image, [48, 28], [64, 0, 191, 255], 4);
        let image = block(renderer, &sweep);
        assert_pixel(&image, [48, 30], [191, 0, 64, 255], 4);
        assert_pixel(&image, [48, 106], [64, 0, 191, 255], 4);
    });
}

#[test]
fn a_bitmap_emoji_keeps_its_colours_at_any_size() {
    each_tier(|renderer| {
        for size in [16.0, 100.0] {
            let image = written(renderer, "🟥", &TextStyle::new(size).color(BLUE));
            let red =
                image.pixels().filter(|pixel| pixel[3] == 255 && pixel[0] > 200 && pixel[2] < 100);
            assert!(red.count() as f32 > 0.7 * size * size);
        }
    });
}

#[test]
fn an_emoji_is_in_colour_though_the_font_has_an_outline_unless_it_asks_not_to_be() {
    let style = TextStyle::new(40.0).font(&Font::load(DEJAVU).unwrap());
    each_tier(|renderer| {
        for (text, expected) in
            [("😀", true), ("⚡", true), ("❤\u{fe0f}", true), ("❤", false), ("⚡\u{fe0e}", false)]
        {
            let has_color = written(renderer, text, &style)
                .pixels()
                .any(|pixel| pixel[3] > 200 && pixel[2] < 128);
            assert_eq!(has_color, expected, "{text:?}");
        }
    });
}
