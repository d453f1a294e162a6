//! Makes the textures that a material takes out of the images that MTL has.

use crate::color::to_byte;
use glam::Vec3;
use image::{GrayImage, Luma, Pixel, Rgba, RgbaImage, imageops};

/// One number for each texel: the channel that was asked for, or else the brightness.
pub fn scalars(image: &RgbaImage, channel: Option<usize>) -> GrayImage {
    GrayImage::from_fn(image.width(), image.height(), |x, y| {
        let texel = image[(x, y)];
        channel.map_or_else(|| texel.to_luma(), |channel| Luma([texel[channel]]))
    })
}

/// An opacity map is in its alpha, if it has any.
pub fn opacities(image: &RgbaImage, channel: Option<usize>) -> GrayImage {
    let has_alpha = image.pixels().any(|texel| texel[3] < 255);
    scalars(image, channel.or(has_alpha.then_some(3)))
}

/// Overwrites a channel of `image`, which is enlarged if the values are finer than it is.
pub fn with_channel(mut image: RgbaImage, channel: usize, values: &GrayImage) -> RgbaImage {
    if values.len() > image.len() / 4 {
        image = imageops::resize(&image, values.width(), values.height(), imageops::Triangle);
    }
    let values = imageops::resize(values, image.width(), image.height(), imageops::Triangle);
    for (texel, value) in image.pixels_mut().zip(values.pixels()) {
        texel[channel] = value[0];
    }
    image
}

/// A bump map holds normals or, if it is grey, heights.
pub fn as_normals(image: RgbaImage) -> RgbaImage {
    /// How much higher white is than black, in texels. The format does not say.
    const RELIEF: f32 = 4.0;
    if image.pixels().any(|texel| texel[0].abs_diff(texel[2]) > 32) {
        return image;
    }
    let (width, height) = image.dimensions();
    let level = |x: u32, y: u32| f32::from(image[(x % width, y % height)][1]) / 255.0 * RELIEF;
    RgbaImage::from_fn(width, height, |x, y| {
        let normal = Vec3::new(
            level(x + width - 1, y) - level(x + 1, y),
            level(x, y + 1) - level(x, y + height - 1),
            2.0,
        );
        Rgba((normal.normalize() * 0.5 + 0.5).extend(1.0).to_array().map(to_byte))
    })
}
