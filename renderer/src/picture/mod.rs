//! Decoding image files.

mod profile;

use crate::color::Color;
use crate::error::ensure;
use crate::{Error, Limits, Result};
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Rgba, RgbaImage};
use profile::Profile;
use std::io::Cursor;
use std::path::Path;

const KTX2_SIGNATURE: &[u8] = b"\xabKTX 20\xbb";

/// What an image is decoded for, which decides how much of its metadata counts.
#[derive(Clone, Copy, PartialEq)]
pub enum ImageUse {
    /// It is brought to sRGB, and turned as its EXIF data says.
    Photo,
    /// It is brought to sRGB. Coordinates in another file refer to it, so it is not turned.
    Color,
    /// Its values are kept as they are: they are numbers, or the format that names it says so, as glTF does.
    Raw,
}

/// An image with the values that its file holds.
pub struct Decoded {
    pub stored: DynamicImage,
    profile: Option<Profile>,
}

impl Decoded {
    /// `None` if the stored values will do.
    pub fn converted(&self) -> Option<DynamicImage> {
        self.profile.as_ref()?.convert(&self.stored)
    }

    pub fn into_converted(self) -> DynamicImage {
        self.converted().unwrap_or(self.stored)
    }
}

impl From<RgbaImage> for Decoded {
    fn from(image: RgbaImage) -> Self {
        Self { stored: image.into(), profile: None }
    }
}

/// `name` matters only for TGA, which has no signature to know it by.
pub fn decode(bytes: &[u8], name: &Path, usage: ImageUse) -> Result<RgbaImage> {
    Ok(to_bytes(decode_any_depth(bytes, name, usage)?.into_converted()))
}

pub fn to_bytes(image: DynamicImage) -> RgbaImage {
    match image {
        // These hold linear light.
        light @ (DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_)) => {
            let light = light.into_rgba32f();
            RgbaImage::from_fn(light.width(), light.height(), |x, y| {
                Rgba(Color::from_linear(light[(x, y)].0).into())
            })
        }
        encoded => encoded.into_rgba8(),
    }
}

pub fn decode_any_depth(bytes: &[u8], name: &Path, usage: ImageUse) -> Result<Decoded> {
    ensure!(!bytes.is_empty(), "the file is empty");
    if bytes.starts_with(KTX2_SIGNATURE) {
        return ktx2(bytes).map(Into::into);
    }
    if bytes.starts_with(b"DDS ") {
        return direct_draw_surface(bytes).map(Into::into);
    }
    let signed = image::guess_format(bytes);
    let is_tga = !signed.as_ref().is_ok_and(ImageFormat::reading_enabled)
        && ImageFormat::from_path(name).is_ok_and(|it| it == ImageFormat::Tga);
    let format = if is_tga { ImageFormat::Tga } else { signed? };
    let (mut reader, mut room) =
        (ImageReader::with_format(Cursor::new(bytes), format), image::Limits::default());
    room.max_alloc = room.max_alloc.max(Some(Limits::current().image_pixels.saturating_mul(4)));
    reader.limits(room);
    let mut decoder = reader.into_decoder()?;
    Limits::current().admit_image(decoder.dimensions().into())?;
    let orientation = decoder.orientation().ok().filter(|_| usage == ImageUse::Photo);
    let profile = match usage {
        ImageUse::Raw => None,
        _ => (decoder.icc_profile().ok().flatten())
            .and_then(|icc| Profile::of_icc(&icc))
            .or_else(|| Profile::of_png(bytes)),
    };
    let mut image = match decoder.color_type() {
        ColorType::Rgb8 => with_alpha(decoder)?.into(),
        _ => DynamicImage::from_decoder(decoder)?,
    };
    orientation.inspect(|&orientation| image.apply_orientation(orientation));
    if is_tga && !tga_has_alpha(bytes, &image) {
        image = image.into_rgb8().into();
    }
    Ok(Decoded { stored: image, profile })
}

/// Decodes RGB and spreads it out in place, which spares a photo-sized buffer.
fn with_alpha(decoder: impl ImageDecoder) -> Result<RgbaImage> {
    let (width, height) = decoder.dimensions();
    let mut image = RgbaImage::new(width, height);
    let (count, bytes) = (image.len() / 4, &mut *image);
    decoder.read_image(&mut bytes[..count * 3])?;
    for pixel in (0..count).rev() {
        bytes.copy_within(pixel * 3..pixel * 3 + 4, pixel * 4);
        bytes[pixel * 4 + 3] = 255;
    }
    Ok(image)
}

/// A TGA 2.0 file says whether its spare bits are alpha. In older ones, they are unless all are 0.
fn tga_has_alpha(bytes: &[u8], image: &DynamicImage) -> bool {
    const ATTRIBUTE_TYPE: usize = 494;
    let footer = bytes.last_chunk::<26>().filter(|footer| footer.ends_with(b"TRUEVISION-XFILE.\0"));
    let extension = footer
        .and_then(|it| it.first_chunk())
        .map(|&it| u32::from_le_bytes(it) as usize)
        .filter(|&at| at > 0);
    match extension.and_then(|at| bytes.get(at.saturating_add(ATTRIBUTE_TYPE))) {
        Some(kind) => *kind >= 3,
        None => image.as_rgba8().is_none_or(|image| image.pixels().any(|pixel| pixel[3] > 0)),
    }
}

/// The first image of the file, without its mipmaps. `image` reads only three of the many encodings.
fn direct_draw_surface(bytes: &[u8]) -> Result<RgbaImage> {
    let damaged = |error| Error::Invalid(format!("it cannot be read as DDS: {error}"));
    let mut decoder = dds::Decoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = decoder.main_size();
    Limits::current().admit_image([size.width, size.height])?;
    let mut image = RgbaImage::new(size.width, size.height);
    if let Some(view) = dds::ImageViewMut::new(&mut image, size, dds::ColorFormat::RGBA_U8) {
        decoder.read_surface(view).map_err(damaged)?;
    }
    Ok(image)
}

#[cfg(feature = "compression")]
fn ktx2(bytes: &[u8]) -> Result<RgbaImage> {
    let damaged =
        |error| Error::Invalid(format!("it cannot be read as a Basis Universal KTX2: {error:?}"));
    let texture = basisu::Transcoder::new(bytes).map_err(damaged)?;
    let (width, height) = texture.base_dimensions();
    Limits::current().admit_image([width, height])?;
    let texels = texture
        .transcode(0, basisu::TargetFormat::Rgba32, basisu::DecodeFlags::NONE)
        .map_err(damaged)?;
    RgbaImage::from_raw(width, height, texels).ok_or(Error::Invalid("it is cut short".into()))
}

#[cfg(not(feature = "compression"))]
fn ktx2(_: &[u8]) -> Result<RgbaImage> {
    Err(crate::error::lacks_feature("compression"))
}
