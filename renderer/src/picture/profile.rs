//! Brings an image to sRGB from the colour space that its file declares: by an ICC profile, or by a PNG's
//! gamma and chromaticities. A declaration that makes no sense is ignored, as browsers ignore it.

use image::DynamicImage;
use moxcms::{
    Chromaticity, ColorPrimaries, ColorProfile, DataColorSpace, Layout, ToneReprCurve,
    TransformExecutor, TransformOptions, XyY,
};
use rayon::prelude::*;
use std::io::Cursor;

/// How many values a thread converts at a time. It is a whole number of pixels.
const CHUNK: usize = 1 << 16;

/// The colour space of an RGBA image.
pub struct Profile(ColorProfile);

impl Profile {
    pub fn of_icc(bytes: &[u8]) -> Option<Self> {
        let profile = ColorProfile::new_from_slice(bytes).ok()?;
        match profile.color_space {
            DataColorSpace::Rgb => Some(Self(profile)),
            DataColorSpace::Gray => Some(Self::with_curve(profile.gray_trc?)),
            // The decoder has made RGB of CMYK already, so the profile no longer applies.
            _ => None,
        }
    }

    /// From the chunks before a PNG's pixels.
    pub fn of_png(bytes: &[u8]) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let info = reader.info();
        let gamma = info.gama_chunk.filter(|_| info.srgb.is_none())?.into_value();
        if !(0.05..20.0).contains(&gamma) {
            return None;
        }
        // Most programs write 1 / 2.2 for a picture that is in fact sRGB.
        let is_srgb_curve = (gamma * 2.2 - 1.0).abs() < 0.005;
        let Self(mut profile) = if is_srgb_curve {
            Self(ColorProfile::new_srgb())
        } else {
            Self::with_curve(ToneReprCurve::Parametric(vec![gamma.recip()]))
        };

        if let Some(chunk) = info.chrm_chunk {
            let [white, red, green, blue] = [chunk.white, chunk.red, chunk.green, chunk.blue]
                .map(|(x, y)| Chromaticity { x: x.into_value(), y: y.into_value() });
            let spans_area =
                (green.x - red.x) * (blue.y - red.y) != (blue.x - red.x) * (green.y - red.y);
            if spans_area && [white, red, green, blue].iter().all(|it| it.x <= 1.0 && it.y > 0.0) {
                let white = XyY { x: white.x.into(), y: white.y.into(), yb: 1.0 };
                profile.update_rgb_colorimetry(white, ColorPrimaries { red, green, blue });
            }
        } else if is_srgb_curve {
            return None;
        }
        Some(Self(profile))
    }

    /// With sRGB's primaries.
    fn with_curve(curve: ToneReprCurve) -> Self {
        let mut profile = ColorProfile::new_srgb();
        profile.cicp = None;
        profile.red_trc = Some(curve.clone());
        profile.green_trc = Some(curve.clone());
        profile.blue_trc = Some(curve);
        Self(profile)
    }

    /// The image in sRGB, or `None` if that is what it is already.
    pub fn convert(&self, image: &DynamicImage) -> Option<DynamicImage> {
        let srgb = ColorProfile::new_srgb();
        let options = TransformOptions { prefer_fixed_point: false, ..Default::default() };
        let bytes =
            self.0.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options).ok()?;
        if changes_nothing(&*bytes) {
            return None;
        }
        // Linear light needs all 16 bits in its shadows.
        if image.color().bytes_per_pixel() > image.color().channel_count() {
            let words = self.0.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, options);
            let mut converted = image.to_rgba16();
            transform(&*words.ok()?, &mut converted)?;
            return Some(converted.into());
        }
        let mut converted = image.to_rgba8();
        transform(&*bytes, &mut converted)?;
        Some(converted.into())
    }
}

/// Most profiles are some maker's copy of sRGB. Converting by one would only add rounding, and take time.
fn changes_nothing(executor: &(dyn TransformExecutor<u8> + Sync)) -> bool {
    const LEVELS: [u8; 6] = [0, 12, 48, 128, 200, 255];
    let probe = |index: usize| [index % 6, index / 6 % 6, index / 36, 5].map(|level| LEVELS[level]);
    let probes: Vec<u8> = (0..6 * 6 * 6).flat_map(probe).collect();
    let mut converted = vec![0; probes.len()];
    // Near black, a small error in the primaries is many steps.
    let is_close =
        |(&before, &after): (&u8, &u8)| before.abs_diff(after) <= if before < 48 { 4 } else { 1 };
    executor.transform(&probes, &mut converted).is_ok()
        && probes.iter().zip(&converted).all(is_close)
}

fn transform<T: Copy + Default + Send>(
    executor: &(dyn TransformExecutor<T> + Sync),
    values: &mut [T],
) -> Option<()> {
    let convert = |chunk: &mut [T]| {
        let source = chunk.to_vec();
        executor.transform(&source, chunk).ok()
    };
    values.par_chunks_mut(CHUNK).try_for_each(convert)
}
