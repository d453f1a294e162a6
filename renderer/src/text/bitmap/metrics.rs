//! The TrueType tables that describe a bitmap font to the shaper. It has no outlines.

use super::{Cell, Description};
use crate::text::sfnt;

/// The most pairs that a `kern` subtable's 16-bit length can cover.
const PAIRS_PER_SUBTABLE: usize = 10_000;

fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_be_bytes()).collect()
}

fn longs(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}

/// `cells` is by glyph id, and `characters` are those of glyph 1 onwards, in order.
pub fn font_file(font: &Description, cells: &[Cell], characters: &[char]) -> Vec<u8> {
    // An em must have at least 16 units.
    let unit = 16_u32.div_ceil(font.size) as i32;
    let units = |pixels: i32| (pixels * unit).clamp(i16::MIN.into(), i16::MAX.into());
    let (count, ascent) = (cells.len() as i32, font.ascent as i32);

    let head =
        [longs([0x1_0000, 0, 0, 0x5f0f_3cf5]), words([0, units(font.size as i32)]), vec![0; 34]]
            .concat();
    let hhea = [
        words([1, 0, units(ascent), units(ascent - font.line_height as i32)]),
        vec![0; 26],
        words([count]),
    ]
    .concat();
    let maxp = words([0, 0x5000, count]);
    let hmtx = words(cells.iter().flat_map(|cell| [units(cell.advance.max(0)), 0]));
    // The underline is a pixel thick, and a pixel below the baseline.
    let post = [words([3, 0, 0, 0, -unit, unit]), vec![0; 20]].concat();
    let name = words([0, 0, 6]);

    // One subtable of format 12, for Windows and all of Unicode, with a group for each character.
    let groups = characters.len() as u32;
    let mapping =
        (1..).zip(characters).flat_map(|(id, &character)| [character.into(), character.into(), id]);
    let cmap =
        [words([0, 1, 3, 10]), longs([12, 12 << 16, 16 + 12 * groups, 0, groups]), longs(mapping)]
            .concat();

    let id = |character| characters.binary_search(character).ok().map(|index| index as i32 + 1);
    let pairs: Vec<_> = font
        .kerning
        .iter()
        .filter_map(|([first, second], &amount)| Some([id(first)?, id(second)?, units(amount)]))
        .collect();
    let mut kern = words([0, pairs.len().div_ceil(PAIRS_PER_SUBTABLE) as i32]);
    for pairs in pairs.chunks(PAIRS_PER_SUBTABLE) {
        let count = pairs.len() as i32;
        kern.extend(words(
            [0, 14 + 6 * count, 1, count, 0, 0, 0]
                .into_iter()
                .chain(pairs.as_flattened().iter().copied()),
        ));
    }

    let tables = [
        (b"head", &head),
        (b"hhea", &hhea),
        (b"maxp", &maxp),
        (b"hmtx", &hmtx),
        (b"post", &post),
        (b"name", &name),
        (b"cmap", &cmap),
        (b"kern", &kern),
    ];
    sfnt::assemble(sfnt::TRUETYPE, tables.map(|(tag, table)| (*tag, &table[..])).into())
}
