use crate::error::ensure;
use crate::shared::{ChangeLog, Revision, Shared};
use crate::{RenderTarget, Result, Sampler, files};
use ashglow_backend::PixelRect;
use image::RgbaImage;
use std::{path::Path, sync::OnceLock};

/// A shared handle to an image or a [`RenderTarget`], with a way to sample it. Clones are cheap.
///
/// Images are sRGB with straight alpha. Mipmaps are made as needed, in linear light.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub(crate) source: Source,
    pub(crate) sampler: Sampler,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Image(Shared<Pixels>),
    Target(RenderTarget),
}

pub(crate) struct Pixels {
    pub image: RgbaImage,
    pub changes: ChangeLog<PixelRect>,
    opaque: OnceLock<bool>,
}

impl Pixels {
    pub fn is_opaque(&self) -> bool {
        *self.opaque.get_or_init(|| self.image.pixels().all(|pixel| pixel[3] == 255))
    }
}

impl Texture {
    /// A texture with the default [`Sampler`]. An image with no pixels counts as transparent.
    pub fn new(image: RgbaImage) -> Self {
        let empty = image.width() == 0 || image.height() == 0;
        let image = if empty { RgbaImage::new(1, 1) } else { image };
        let pixels =
            Pixels { image, changes: ChangeLog::new(PixelRect::union), opaque: OnceLock::new() };
        Self { source: Source::Image(Shared::new(pixels)), sampler: Sampler::default() }
    }

    /// Reads a PNG, JPEG, TGA or BMP file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::load(path.as_ref(), |bytes, _| files::decode_picture(&bytes, path.as_ref()))
            .map(Self::new)
    }

    /// Decodes the contents of a PNG, JPEG or BMP file.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(image::load_from_memory(bytes)?.into_rgba8()))
    }

    /// The same pixels, sampled another way. A render target has no mipmaps.
    pub fn with_sampler(&self, sampler: Sampler) -> Self {
        Self { source: self.source.clone(), sampler }
    }

    /// How it is sampled.
    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    /// Width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        match &self.source {
            Source::Image(pixels) => pixels.read().image.dimensions().into(),
            Source::Target(target) => target.size(),
        }
    }

    /// Overwrites the texels under `patch`, whose top left corner goes to `origin`.
    pub fn write(&self, origin: [u32; 2], patch: &RgbaImage) -> Result<()> {
        let Source::Image(pixels) = &self.source else {
            return Err(crate::Error::Invalid("a render target is drawn to, not written".into()));
        };
        let (rect, size) = (PixelRect { origin, size: patch.dimensions().into() }, self.size());
        ensure!(
            rect.fits(size),
            "a patch of {:?} at {origin:?} does not fit a texture of {size:?}",
            rect.size
        );
        pixels.edit(|pixels, revision| {
            image::GenericImage::copy_from(&mut pixels.image, patch, origin[0], origin[1])?;
            pixels.changes.record(revision, rect);
            pixels.opaque.take();
            Ok(())
        })
    }

    pub(crate) fn revision(&self) -> Revision {
        match &self.source {
            Source::Image(pixels) => pixels.read().revision,
            Source::Target(target) => target.0.read().revision,
        }
    }

    pub(crate) fn is_opaque(&self) -> bool {
        matches!(&self.source, Source::Image(pixels) if pixels.read().is_opaque())
    }
}
