use crate::error::ensure;
use crate::metadata::Metadata;
use crate::picture::{self, ImageUse};
use crate::shared::{ChangeLog, Revision, Shared};
use crate::{MeshData, RenderTarget, Result, Sampler, Wrap, files};
use ashglow_backend::PixelRect;
use glam::Vec2;
use image::RgbaImage;
use std::{borrow::Cow, path::Path, sync::OnceLock};

/// A shared handle to an image or a [`RenderTarget`], with a way to sample it. Clones are cheap.
///
/// Images are sRGB with straight alpha, unless a material takes them for numbers, as it does a normal
/// map. Mipmaps are made as needed, in linear light.
///
/// ```
/// use ashglow::image::{Rgba, RgbaImage};
/// use ashglow::{Color, Material, Sampler, Texture};
///
/// let checks = RgbaImage::from_fn(8, 8, |x, y| Rgba([255 * ((x + y) % 2) as u8, 0, 0, 255]));
/// let board = Material::lit(Color::WHITE).with_texture(&Texture::new(checks).with_sampler(Sampler::NEAREST));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    pub(crate) source: Source,
    pub(crate) sampler: Sampler,
    pub(crate) mapping: UvMapping,
}

/// How a material lays a texture on a mesh: the coordinates are scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UvMapping {
    /// Takes [`MeshData::second_uvs`].
    pub second_set: bool,
    /// Above 1, the texture repeats more often.
    pub scale: Vec2,
    /// In radians. The coordinates turn anticlockwise, so the picture turns clockwise.
    pub rotation: f32,
    /// Where the mesh's origin of coordinates falls in the texture.
    pub offset: Vec2,
}

impl Default for UvMapping {
    fn default() -> Self {
        Self { second_set: false, scale: Vec2::ONE, rotation: 0.0, offset: Vec2::ZERO }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Image(Shared<Pixels>),
    Target(RenderTarget),
}

pub(crate) struct Pixels {
    pub image: RgbaImage,
    /// What its file holds, if a colour profile has made `image` differ from that.
    stored: Option<Shared<Pixels>>,
    pub changes: ChangeLog<PixelRect>,
    pub provenance: Provenance,
    #[cfg_attr(not(feature = "gltf"), allow(dead_code))]
    pub metadata: Metadata,
    opaque: OnceLock<bool>,
}

/// Where an image came from, which decides how it is saved.
#[derive(Default)]
#[cfg_attr(not(feature = "gltf"), allow(dead_code))]
pub(crate) enum Provenance {
    #[default]
    Pixels,
    /// This PNG or JPEG, which is saved as it came.
    File(Vec<u8>),
    /// It stands in for the file of this name.
    Missing(String),
}

impl Pixels {
    fn new(image: RgbaImage) -> Self {
        let is_empty = image.width() == 0 || image.height() == 0;
        Self {
            image: if is_empty { RgbaImage::new(1, 1) } else { image },
            stored: None,
            changes: ChangeLog::new(PixelRect::union),
            provenance: Provenance::Pixels,
            metadata: Metadata::default(),
            opaque: OnceLock::new(),
        }
    }

    pub fn is_opaque(&self) -> bool {
        *self.opaque.get_or_init(|| self.image.pixels().all(|pixel| pixel[3] == 255))
    }
}

impl Texture {
    /// A texture with the default [`Sampler`]. An image with no pixels counts as transparent.
    pub fn new(image: RgbaImage) -> Self {
        Self::of(Source::Image(Shared::new(Pixels::new(image))), Sampler::default())
    }

    pub(crate) fn of(source: Source, sampler: Sampler) -> Self {
        Self { source, sampler, mapping: UvMapping::default() }
    }

    /// Reads a PNG, JPEG, TGA, WebP, BMP, DDS, KTX2 or HDR file. A photo is turned upright. Colours follow the
    /// file's ICC profile or gamma, but a material that takes the texture for numbers gets them as stored.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::load(path.as_ref(), |bytes, _| Self::of_file(&bytes, path.as_ref()))
    }

    /// Decodes the contents of any such file but a TGA, which is known only by its name.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::of_file(bytes, Path::new(""))
    }

    fn of_file(bytes: &[u8], name: &Path) -> Result<Self> {
        let decoded = picture::decode_any_depth(bytes, name, ImageUse::Photo)?;
        let converted = decoded.converted();
        let stored = Pixels::new(picture::to_bytes(decoded.stored));
        let pixels = match converted {
            Some(image) => Pixels {
                stored: Some(Shared::new(stored)),
                ..Pixels::new(picture::to_bytes(image))
            },
            None => stored,
        };
        Ok(Self::of(Source::Image(Shared::new(pixels)), Sampler::default()))
    }

    /// With the values that its file holds, for a map of numbers. Normal maps often declare a gamma of 1.
    pub(crate) fn as_numbers(&self) -> Cow<'_, Self> {
        let Source::Image(pixels) = &self.source else { return Cow::Borrowed(self) };
        match pixels.read().stored.clone() {
            Some(stored) => Cow::Owned(Self { source: Source::Image(stored), ..*self }),
            None => Cow::Borrowed(self),
        }
    }

    /// The same pixels, sampled another way. A render target has no mipmaps.
    pub fn with_sampler(&self, sampler: Sampler) -> Self {
        Self { sampler, ..self.clone() }
    }

    /// The same pixels, laid on meshes another way. A canvas ignores it.
    pub fn with_mapping(&self, mapping: UvMapping) -> Self {
        Self { mapping, ..self.clone() }
    }

    /// How it is laid on meshes.
    pub fn mapping(&self) -> UvMapping {
        self.mapping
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
        if let Cow::Owned(numbers) = self.as_numbers() {
            numbers.write(origin, patch)?;
        }
        pixels.edit(|pixels, revision| {
            image::GenericImage::copy_from(&mut pixels.image, patch, origin[0], origin[1])?;
            pixels.changes.record(revision, rect);
            (pixels.opaque, pixels.provenance) = Default::default();
            Ok(())
        })
    }

    /// Gives the real pixels to a texture that a loader handed out early, and that has not been drawn.
    #[cfg(any(feature = "gltf", feature = "meshes"))]
    pub(crate) fn fill(&self, image: RgbaImage, provenance: Provenance) {
        if let Source::Image(pixels) = &self.source {
            pixels.edit(|pixels, _| {
                (pixels.image, pixels.provenance, pixels.opaque) =
                    (image, provenance, OnceLock::new())
            });
        }
    }

    #[cfg(feature = "gltf")]
    pub(crate) fn set_metadata(&self, metadata: Metadata) {
        if let Source::Image(pixels) = &self.source {
            pixels.edit(|pixels, _| pixels.metadata = metadata);
        }
    }

    /// Of its pixels.
    #[cfg(any(feature = "gltf", feature = "meshes"))]
    pub(crate) fn id(&self) -> crate::shared::AssetId {
        match &self.source {
            Source::Image(pixels) => pixels.id(),
            Source::Target(target) => target.0.id(),
        }
    }

    /// Whether a mesh has the coordinates that it takes.
    pub(crate) fn fits(&self, mesh: &MeshData) -> bool {
        !mesh.uv_set(self.mapping.second_set).is_empty()
    }

    pub(crate) fn revision(&self) -> Revision {
        match &self.source {
            Source::Image(pixels) => pixels.read().revision,
            Source::Target(target) => target.0.read().revision,
        }
    }

    /// Of the texel that a mesh's coordinates fall on. `None` for a render target.
    pub(crate) fn alpha_at(&self, uv: Vec2) -> Option<f32> {
        let Source::Image(pixels) = &self.source else { return None };
        let (image, UvMapping { scale, rotation, offset, .. }) =
            (&pixels.read().image, self.mapping);
        let (uv, size) = (
            Vec2::from_angle(-rotation).rotate(uv * scale) + offset,
            [image.width(), image.height()],
        );
        let [x, y] = [0, 1].map(|axis| {
            let share = match self.sampler.wrap[axis] {
                Wrap::Clamp => uv[axis],
                Wrap::Repeat => uv[axis].rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            };
            ((share * size[axis] as f32) as u32).min(size[axis] - 1)
        });
        Some(f32::from(image[(x, y)][3]) / 255.0)
    }

    pub(crate) fn is_opaque(&self) -> bool {
        matches!(&self.source, Source::Image(pixels) if pixels.read().is_opaque())
    }
}
