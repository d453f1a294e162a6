//! When two pictures, or two colours, count as the same.

use ashglow::BackendChoice;
use ashglow::image::RgbaImage;

/// The most that any channel differs.
pub fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|i| a[i].abs_diff(b[i])).max().unwrap()
}

/// Fails unless the pixel is within `slack` of `expected` on every channel.
#[track_caller]
pub fn assert_pixel(image: &RgbaImage, [x, y]: [u32; 2], expected: impl Into<[u8; 4]>, slack: u8) {
    let (found, expected) = (image[(x, y)].0, expected.into());
    assert!(
        distance(found, expected) <= slack,
        "at {x},{y}: found {found:?}, expected {expected:?}"
    );
}

/// How close two pictures must be.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// This share of the pixels...
    pub share: f64,
    /// ...is within this many 255ths.
    pub within: u8,
    /// The most that any 16x16 block differs by on average, so that a lost label cannot hide.
    pub block: f64,
}

impl Tolerance {
    /// Between `vulkan` and `gl`.
    pub const FULL: Self = Self { share: 0.995, within: 3, block: 16.0 };
    /// Between either and `gles2`.
    pub const FLOOR: Self = Self { share: 0.99, within: 8, block: 16.0 };

    /// Between `tier` and `vulkan`.
    pub fn of(tier: BackendChoice) -> Self {
        if tier == BackendChoice::Gles2 { Self::FLOOR } else { Self::FULL }
    }
}

/// Fails unless the pictures agree. Colour is weighed by alpha, as it would be on screen.
#[track_caller]
pub fn assert_agree(a: &RgbaImage, b: &RgbaImage, tolerance: Tolerance, what: &str) {
    assert_eq!(a.dimensions(), b.dimensions(), "{what}");
    let shown = |[r, g, b, a]: [u8; 4]| {
        [r, g, b, 255].map(|value| (u32::from(value) * u32::from(a) / 255) as u8)
    };
    let across = a.width().div_ceil(16);
    let (mut close, mut blocks) = (0, vec![(0, 0); (across * a.height().div_ceil(16)) as usize]);
    for ((x, y, ours), theirs) in a.enumerate_pixels().zip(b.pixels()) {
        let apart = distance(shown(ours.0), shown(theirs.0));
        close += u32::from(apart <= tolerance.within);
        let (sum, count) = &mut blocks[(y / 16 * across + x / 16) as usize];
        (*sum, *count) = (*sum + u32::from(apart), *count + 1);
    }
    let share = f64::from(close) / f64::from(a.width() * a.height());
    let worst =
        blocks.iter().map(|&(sum, count)| f64::from(sum) / f64::from(count)).fold(0.0, f64::max);
    println!("{what}: {:.3}% within {}, worst block {worst:.1}", share * 100.0, tolerance.within);
    assert!(
        share >= tolerance.share && worst <= tolerance.block,
        "{what}: the pictures do not agree"
    );
}
