//! Turns an image into what a device samples: scaled to fit, with mipmaps, and perhaps premultiplied.
//! It is done on the CPU so that every tier gets the same texels.

use crate::color::{LINEAR, SRGB, to_byte};
use crate::{Color, Sampler, Wrap};
use ashglow_backend::TextureDesc;
use glam::Vec4;
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use std::borrow::Cow;

/// Fewer than this are scaled faster than other threads can be woken.
const FEW_TEXELS: usize = 1 << 17;

/// How a copy's colours relate to its alpha.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum AlphaForm {
    /// Alpha plays no part, so the colour under transparent texels counts like any other.
    Ignored,
    /// Colour is as it was, but transparent texels do not stain their neighbours in mipmaps.
    Straight,
    /// Colour is multiplied by alpha, in the space where the device filters.
    Premultiplied,
}

/// Where a copy lives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Housing {
    Alone,
    /// Alone, and for one sampler: on ES 2.0, a draw cannot sample one texture in two ways.
    Reserved(Sampler),
    /// One layer of an array texture.
    Layer,
    /// A cell of an atlas page, with a border of the texels that these wrap modes would reach.
    Cell([Wrap; 2]),
}

/// All that decides the texels of a device copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Recipe {
    /// Of one image: `layers` is `None`.
    pub desc: TextureDesc,
    pub alpha: AlphaForm,
    /// Its texels are numbers, and not sRGB.
    pub is_data: bool,
    /// Keep texel edges hard when enlarging.
    pub blocky: bool,
    pub housing: Housing,
}

impl Recipe {
    /// Gives each mip level to `emit`, largest first.
    pub fn cook<E>(
        &self,
        image: &RgbaImage,
        mut emit: impl FnMut(u32, &RgbaImage) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut straight = Cow::Borrowed(image);
        for level in 0..self.desc.levels() {
            let size = self.desc.level_size(level);
            if size != [straight.width(), straight.height()] {
                straight = Cow::Owned(self.resample(&straight, size));
            }
            let finished = self.finish(&straight);
            match self.housing {
                Housing::Cell(wrap) => emit(level, &bordered(&finished, wrap, 1))?,
                _ => emit(level, &finished)?,
            }
        }
        Ok(())
    }

    /// Puts texels of the right size into the form that the device filters.
    pub fn finish<'a>(&self, straight: &'a RgbaImage) -> Cow<'a, RgbaImage> {
        if self.alpha != AlphaForm::Premultiplied {
            return Cow::Borrowed(straight);
        }
        let (mut image, srgb) = (straight.clone(), &*SRGB);
        for Rgba(texel) in image.pixels_mut().filter(|texel| texel[3] < 255) {
            let [r, g, b, a] = *texel;
            let dim = |value| srgb.encode(srgb.decode(value) * f32::from(a) / 255.0);
            *texel = if self.desc.srgb {
                [dim(r), dim(g), dim(b), a]
            } else {
                Color::from(*texel).premultiplied()
            };
        }
        Cow::Owned(image)
    }

    /// Averages in linear light.
    fn resample(&self, image: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
        if self.alpha == AlphaForm::Ignored && image.dimensions() == (2 * width, 2 * height) {
            return self.halve(image);
        }
        let (columns, rows) = (self.taps(image.width(), width), self.taps(image.height(), height));
        let srgb = if self.is_data { &*LINEAR } else { &*SRGB };
        // Never quite 0, so that a wholly transparent patch keeps its colour.
        let presence: [f32; 256] = std::array::from_fn(|alpha| match self.alpha {
            AlphaForm::Ignored => 1.0,
            _ => alpha as f32 + 1e-4,
        });
        let (source, _) = image.as_chunks::<4>();
        let new_line = || vec![(Vec4::ZERO, 0.0); image.width() as usize];
        let scale_row = |line: &mut Vec<(Vec4, f32)>,
                         (row, taps): (&mut [u8], &Vec<(usize, f32)>)| {
            line.fill((Vec4::ZERO, 0.0));
            for &(y, weight) in taps {
                let texels = &source[y * line.len()..][..line.len()];
                for ((color, alpha), &[r, g, b, a]) in line.iter_mut().zip(texels) {
                    let light = Vec4::new(srgb.decode(r), srgb.decode(g), srgb.decode(b), 1.0);
                    *color += light * (weight * presence[usize::from(a)]);
                    *alpha += weight * f32::from(a);
                }
            }
            for (texel, taps) in row.as_chunks_mut().0.iter_mut().zip(&columns) {
                let add = |(color, alpha), &(x, weight): &(usize, f32)| {
                    (color + line[x].0 * weight, alpha + line[x].1 * weight)
                };
                let (color, alpha): (Vec4, f32) = taps.iter().fold((Vec4::ZERO, 0.0), add);
                let light = color / color.w;
                *texel = [
                    srgb.encode(light.x),
                    srgb.encode(light.y),
                    srgb.encode(light.z),
                    to_byte(alpha / 255.0),
                ];
            }
        };
        let (mut scaled, stride) = (RgbaImage::new(width, height), width as usize * 4);
        if source.len() < FEW_TEXELS {
            let mut line = new_line();
            scaled.chunks_mut(stride).zip(&rows).for_each(|row| scale_row(&mut line, row));
        } else {
            scaled.par_chunks_mut(stride).zip(&rows).for_each_init(new_line, scale_row);
        }
        scaled
    }

    /// The usual case of [`resample`](Self::resample), several times as fast.
    fn halve(&self, image: &RgbaImage) -> RgbaImage {
        let (srgb, stride) = (&*SRGB, image.width() as usize * 4);
        let halve_row = |(row, pair): (&mut [u8], &[u8])| {
            let [upper, lower] = [&pair[..stride], &pair[stride..]].map(|it| it.as_chunks::<8>().0);
            for ((texel, upper), lower) in
                row.as_chunks_mut::<4>().0.iter_mut().zip(upper).zip(lower)
            {
                let four = |channel: usize| {
                    [upper[channel], upper[channel + 4], lower[channel], lower[channel + 4]]
                };
                let mean =
                    |channel| ((four(channel).map(u16::from).iter().sum::<u16>() + 2) / 4) as u8;
                let light = |channel| {
                    let [a, b, c, d] = four(channel).map(|byte| srgb.decode(byte));
                    srgb.encode((a + b + (c + d)) / 4.0)
                };
                *texel = if self.is_data {
                    [0, 1, 2, 3].map(mean)
                } else {
                    [light(0), light(1), light(2), mean(3)]
                };
            }
        };
        let mut half = RgbaImage::new(image.width() / 2, image.height() / 2);
        if image.len() / 4 < FEW_TEXELS {
            half.chunks_mut(stride / 2).zip(image.chunks(2 * stride)).for_each(halve_row);
        } else {
            half.par_chunks_mut(stride / 2).zip(image.par_chunks(2 * stride)).for_each(halve_row);
        }
        half
    }

    /// For each new texel along one axis, the old ones that make it up, with weights that sum to 1.
    fn taps(&self, from: u32, to: u32) -> Vec<Vec<(usize, f32)>> {
        let (ratio, last) = (f64::from(from) / f64::from(to), from as usize - 1);
        let taps_at = |index: u32| {
            let (start, end) = (f64::from(index) * ratio, f64::from(index + 1) * ratio);
            let middle = start.midpoint(end);
            if to <= from {
                let share = |old: usize| {
                    ((end.min(old as f64 + 1.0) - start.max(old as f64)) / ratio) as f32
                };
                (start as usize..=(end.ceil() as usize - 1).min(last))
                    .map(|old| (old, share(old)))
                    .collect()
            } else if self.blocky {
                vec![(middle as usize, 1.0)]
            } else {
                let between = (middle - 0.5).max(0.0);
                let (left, blend) = (between as usize, between.fract() as f32);
                vec![(left, 1.0 - blend), ((left + 1).min(last), blend)]
            }
        };
        (0..to).map(taps_at).collect()
    }
}

/// Straight alpha in and out, averaged in linear light.
pub fn resized(image: &RgbaImage, size: [u32; 2]) -> RgbaImage {
    Recipe {
        desc: TextureDesc::plain(size),
        alpha: AlphaForm::Straight,
        is_data: false,
        blocky: false,
        housing: Housing::Alone,
    }
    .resample(image, size)
}

/// As the canvas blends it: encoded values times alpha.
pub fn premultiplied(straight: &RgbaImage) -> RgbaImage {
    let desc = TextureDesc::plain(straight.dimensions().into());
    Recipe {
        desc,
        alpha: AlphaForm::Premultiplied,
        is_data: false,
        blocky: false,
        housing: Housing::Alone,
    }
    .finish(straight)
    .into_owned()
}

/// With a border of this many texels, so that filtering at the edge finds what the sampler would have.
pub fn bordered(image: &RgbaImage, wrap: [Wrap; 2], border: u32) -> RgbaImage {
    let source = |padded: u32, side: u32, wrap| match wrap {
        Wrap::Repeat => (padded + border * (side - 1)) % side,
        Wrap::Clamp | Wrap::Mirror => padded.saturating_sub(border).min(side - 1),
    };
    let (width, height) = image.dimensions();
    RgbaImage::from_fn(width + 2 * border, height + 2 * border, |x, y| {
        image[(source(x, width, wrap[0]), source(y, height, wrap[1]))]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn smallest_mip(texels: &[[u8; 4]], alpha: AlphaForm) -> [u8; 4] {
        let size = [texels.len() as u32, 1];
        let image = RgbaImage::from_raw(size[0], 1, texels.concat()).unwrap();
        let desc = TextureDesc { mipmaps: true, ..TextureDesc::plain(size) };
        let mut last = [0; 4];
        let keep = |_, level: &RgbaImage| {
            last = level[(0, 0)].0;
            Ok::<_, ()>(())
        };
        Recipe { desc, alpha, is_data: false, blocky: false, housing: Housing::Alone }
            .cook(&image, keep)
            .unwrap();
        last
    }

    #[test]
    fn mipmaps_average_light_and_miss_no_texel() {
        let (black, white) = ([0, 0, 0, 255], [255; 4]);
        assert_eq!(smallest_mip(&[black, white], AlphaForm::Ignored), [188, 188, 188, 255]);
        assert_eq!(smallest_mip(&[black, black, white], AlphaForm::Ignored), [156, 156, 156, 255]);
    }

    #[test]
    fn halving_agrees_with_the_general_way() {
        let mut random = fastrand::Rng::with_seed(1);
        let noise = RgbaImage::from_fn(16, 6, |_, _| {
            Rgba([random.u8(..), random.u8(..), random.u8(..), 255])
        });
        for is_data in [false, true] {
            let desc = TextureDesc::plain([8, 3]);
            let general = Recipe {
                desc,
                alpha: AlphaForm::Straight,
                is_data,
                blocky: false,
                housing: Housing::Alone,
            };
            let (found, expected) = (general.halve(&noise), general.resample(&noise, desc.size));
            assert!(found.iter().zip(&*expected).all(|(a, b)| a.abs_diff(*b) <= 1));
        }
    }

    #[test]
    fn transparent_texels_count_only_when_alpha_is_ignored() {
        let texels = [[0; 4], [255; 4]];
        assert_eq!(smallest_mip(&texels, AlphaForm::Ignored), [188, 188, 188, 128]);
        assert_eq!(smallest_mip(&texels, AlphaForm::Straight), [255, 255, 255, 128]);
        assert_eq!(smallest_mip(&texels, AlphaForm::Premultiplied), [128; 4]);
    }
}
