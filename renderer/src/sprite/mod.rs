//! Sprites and sprite sheets.

mod json;
mod plist;
mod sheet;
mod xml;

pub use sheet::{SpriteAnimation, SpriteSheet};

use crate::error::ensure;
use crate::rect::pixels;
use crate::texture::Source;
use crate::{Error, Rect, Result, Sampler, Texture};
use ashglow_backend::PixelRect;
use glam::Vec2;

/// A picture to draw on a [`Canvas`](crate::Canvas), with a pivot. Clones are cheap.
///
/// Each sprite has pixels of its own, so its neighbours on a sheet can never bleed into it. Small
/// ones are packed together again when they are drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub(crate) texture: Texture,
    /// The whole frame, with any transparent margin that a packer trimmed off.
    pub(crate) size: Vec2,
    /// Where the texture lies in the frame.
    pub(crate) trimmed: Rect,
    pub(crate) pivot: Vec2,
}

impl Sprite {
    /// All of a texture, with its pivot at the top left.
    pub fn new(texture: &Texture) -> Self {
        let size = pixels(texture.size());
        Self {
            texture: texture.clone(),
            size,
            trimmed: Rect::at(Vec2::ZERO, size),
            pivot: Vec2::ZERO,
        }
    }

    /// A copy of part of an image, with the same sampler.
    pub fn cut_from(texture: &Texture, origin: [u32; 2], size: [u32; 2]) -> Result<Self> {
        let Source::Image(pixels) = &texture.source else {
            return Err(Error::Invalid("a sprite cannot be cut from a render target".into()));
        };
        let whole = texture.size();
        ensure!(
            PixelRect { origin, size }.fits(whole),
            "a sprite of {size:?} at {origin:?} is not within an image of {whole:?}"
        );
        let part =
            image::imageops::crop_imm(&pixels.read().image, origin[0], origin[1], size[0], size[1])
                .to_image();
        Ok(Self::new(&Texture::new(part).with_sampler(texture.sampler)))
    }

    /// With its pivot here, in fractions of its size: `[0.5, 0.5]` is the middle.
    pub fn with_pivot(&self, pivot: impl Into<Vec2>) -> Self {
        Self { pivot: pivot.into(), ..self.clone() }
    }

    /// Sampled this way. [`Sampler::NEAREST`] keeps pixel art exact.
    pub fn with_sampler(&self, sampler: Sampler) -> Self {
        Self { texture: self.texture.with_sampler(sampler), ..self.clone() }
    }

    /// Width and height in its own pixels, as it was before any trimming.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// In fractions of its size.
    pub fn pivot(&self) -> Vec2 {
        self.pivot
    }
}
