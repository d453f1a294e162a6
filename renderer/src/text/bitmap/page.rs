//! Font images come with glyphs in alpha, in grey on black or white, or on a key colour. All become
//! straight alpha that a tint can multiply.

use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;

pub fn with_alpha(mut page: RgbaImage) -> RgbaImage {
    // Some programs save an alpha channel that they never filled in, and it reads as all 0.
    let is_flat = |alpha: u8| page.pixels().all(|texel| texel[3] == alpha);
    if is_flat(255) || is_flat(0) {
        let background = commonest_color(&page);
        page.pixels_mut().for_each(|Rgba(texel)| *texel = lifted_from(background, *texel));
    }
    // Black times any tint is black, so an all-black font is only a shape. So is one that has its
    // coverage in all four channels, which would otherwise be counted twice.
    let is_all = |grey: fn(u8) -> u8| {
        page.pixels().all(|&Rgba([r, g, b, a])| a == 0 || [r, g, b] == [grey(a); 3])
    };
    if is_all(|_| 0) || is_all(|alpha| alpha) {
        page.pixels_mut().for_each(|texel| texel.0[..3].fill(255));
    }
    page
}

/// White glyphs whose coverage is one channel of a packed page.
pub fn of_channel(page: &RgbaImage, channel: usize) -> RgbaImage {
    RgbaImage::from_fn(page.width(), page.height(), |x, y| {
        Rgba([255, 255, 255, page[(x, y)][channel]])
    })
}

/// The commonest colour. In a tightly packed page that can be the ink, so black wins if it is common at all.
fn commonest_color(page: &RgbaImage) -> [u8; 3] {
    let mut counts = FxHashMap::<_, usize>::default();
    page.pixels().for_each(|&Rgba([r, g, b, _])| *counts.entry([r, g, b]).or_default() += 1);
    let weight =
        |(color, count): &([u8; 3], usize)| (count * if *color == [0; 3] { 3 } else { 2 }, *color);
    counts.into_iter().max_by_key(weight).map_or([0; 3], |(color, _)| color)
}

fn lifted_from(background: [u8; 3], [r, g, b, _]: [u8; 4]) -> [u8; 4] {
    match background {
        [0, 0, 0] => {
            let alpha = r.max(g).max(b);
            let [r, g, b] = [r, g, b].map(|value| {
                (u32::from(value) * 255).checked_div(alpha.into()).unwrap_or(255) as u8
            });
            [r, g, b, alpha]
        }
        [255, 255, 255] => [255, 255, 255, 255 - r.min(g).min(b)],
        key => [r, g, b, if [r, g, b] == key { 0 } else { 255 }],
    }
}
