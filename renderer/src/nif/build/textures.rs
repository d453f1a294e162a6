//! Textures, from other files and from the NIF's own pixels.

use super::{Builder, follow};
use crate::error::ensure;
use crate::import::assets::{Conversion, Wanted};
use crate::nif::blocks::properties::{Map, Pixels};
use crate::nif::blocks::{Block, fields::Link};
use crate::picture::ImageUse;
use crate::{Error, Filter, Result, Sampler, Texture, UvMapping, Wrap};
use glam::Vec2;
use std::rc::Rc;

/// A file's name in lower case, or else a block of pixels.
pub type Key = (Rc<str>, Link, Role);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Color,
    Normals,
}

/// How a texture is laid on a mesh.
#[derive(Clone, Copy)]
pub struct Laying(Sampler, UvMapping);

impl Laying {
    /// In `clamping`, bit 1 repeats u and bit 0 repeats v.
    pub fn new(clamping: u32, offset: [f32; 2], scale: [f32; 2]) -> Self {
        let wrap = [2, 1].map(|bit| if clamping & bit == 0 { Wrap::Clamp } else { Wrap::Repeat });
        Self(
            Sampler { wrap, ..Sampler::default() },
            UvMapping { offset: offset.into(), scale: scale.into(), ..UvMapping::default() },
        )
    }

    fn of(map: &Map) -> Self {
        let [clamping, filter, set] = map
            .settings
            .unwrap_or([map.packed >> 12, map.packed >> 8 & 15, map.packed & 255].map(u32::from));
        let Self(mut sampler, mut mapping) = Self::new(clamping, [0.0; 2], [1.0; 2]);
        if matches!(filter, 0 | 3 | 4) {
            (sampler.magnify, sampler.minify) = (Filter::Nearest, Filter::Nearest);
        }
        if let Some(it) = &map.transform {
            // It is turned and scaled about its centre.
            let (center, scale) = (Vec2::from(it.center), Vec2::from(it.scale));
            let offset = center
                + Vec2::from_angle(it.rotation).rotate(Vec2::from(it.offset) - center * scale);
            mapping = UvMapping { scale, rotation: -it.rotation, offset, ..mapping };
        }
        Self(sampler, UvMapping { second_set: set == 1, ..mapping })
    }

    pub fn apply(self, texture: &Texture) -> Texture {
        let is_finite =
            self.1.offset.is_finite() && self.1.scale.is_finite() && self.1.rotation.is_finite();
        texture.with_sampler(self.0).with_mapping(if is_finite {
            self.1
        } else {
            UvMapping::default()
        })
    }
}

impl Role {
    fn usage(self) -> ImageUse {
        if self == Self::Color { ImageUse::Color } else { ImageUse::Raw }
    }

    /// Direct3D's normal maps have green pointing down, and some leave blue out.
    fn conversion(self) -> Option<Conversion> {
        (self == Self::Normals).then_some(Box::new(|mut image, _| {
            for texel in image.pixels_mut() {
                let slope = Vec2::new(texel[0].into(), texel[1].into()) / 127.5 - 1.0;
                texel[1] = 255 - texel[1];
                texel[2] = crate::color::to_byte(
                    0.5 + 0.5 * (1.0 - slope.length_squared()).max(0.0).sqrt(),
                );
            }
            image
        }))
    }
}

impl Builder<'_, '_, '_> {
    pub(super) fn map(&mut self, map: Option<&Map>, role: Role) -> Result<Option<Texture>> {
        let Some(map) = map else { return Ok(None) };
        let Some(source) = follow!(self, map.source, Source) else { return Ok(None) };
        let texture = match follow!(self, source.pixels, Pixels) {
            Some(pixels) if source.external == 0 => {
                Some(self.own_texture(source.pixels, pixels, role)?)
            }
            _ => self.file_texture(&source.file.0, role)?,
        };
        Ok(texture.map(|it| Laying::of(map).apply(&it)))
    }

    pub(super) fn file_texture(&mut self, name: &str, role: Role) -> Result<Option<Texture>> {
        self.spend(name.len(), 4)?;
        let name = name.trim();
        let key = (name.to_lowercase().replace('\\', "/").into(), Link::default(), role);
        if !name.is_empty() && !self.textures.contains_key(&key) {
            let found = spellings(name)
                .filter_map(|it| Some((self.assets.fetch(&it, Wanted::Asset).ok()?, it)))
                .next();
            let (bytes, name) = found.map_or_else(
                || (self.assets.fetch(name, Wanted::Asset), name.into()),
                |(bytes, name)| (Ok(bytes), name),
            );
            self.textures.insert(
                key.clone(),
                self.assets.texture(&name, bytes, role.usage(), role.conversion()),
            );
        }
        Ok(self.textures.get(&key).cloned())
    }

    fn own_texture(&mut self, link: Link, pixels: &Pixels, role: Role) -> Result<Texture> {
        let key = (Rc::default(), link, role);
        if !self.textures.contains_key(&key) {
            let palette = follow!(self, pixels.palette, Palette)
                .map(|it| (&it.colors.0[..], it.has_alpha != 0));
            let texture = self.assets.texture(
                &self.describe(link),
                as_dds(pixels, palette),
                role.usage(),
                role.conversion(),
            );
            self.textures.insert(key.clone(), texture);
        }
        Ok(self.textures[&key].clone())
    }
}

/// Its first level, behind the header of a DDS file, which can describe every format that it may have.
fn as_dds(pixels: &Pixels, palette: Option<(&[[u8; 4]], bool)>) -> Result<Vec<u8>> {
    const RGBA: [u32; 4] = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
    let [width, height, offset] = pixels.levels.0.first().copied().unwrap_or_default();
    let mut bytes =
        std::borrow::Cow::from(pixels.bytes.0.get(offset as usize..).unwrap_or_default());
    let (code, bits, masks) = match (pixels.format, palette) {
        (0 | 1, _) => (0, pixels.pixel_bytes.saturating_mul(8), masks(pixels)),
        (2 | 3, Some((colors, has_alpha))) => {
            let color = |&index: &u8| colors.get(usize::from(index)).copied().unwrap_or_default();
            bytes = bytes
                .iter()
                .map(color)
                .flat_map(|[r, g, b, alpha]| [r, g, b, if has_alpha { alpha } else { 255 }])
                .collect();
            (0, 32, RGBA)
        }
        (kind @ 4..=6, _) => {
            (u32::from_le_bytes(*[b"DXT1", b"DXT3", b"DXT5"][kind as usize - 4]), 0, [0; 4])
        }
        (other, _) => {
            return Err(Error::Unsupported(format!("its pixel format, {other}, is not read")));
        }
    };
    ensure!(
        u64::from(width) * u64::from(height) <= 2 * bytes.len() as u64,
        "it has too few bytes for {width}x{height} pixels"
    );
    let mut header = [0; 32];
    header[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x1007, height, width]);
    let kind = if code != 0 { 4 } else { 0x40 | u32::from(masks[3] != 0) };
    header[19..28]
        .copy_from_slice(&[32, kind, code, bits, masks[0], masks[1], masks[2], masks[3], 0x1000]);
    Ok(header.into_iter().flat_map(u32::to_le_bytes).chain(bytes.iter().copied()).collect())
}

/// Of red, green, blue and alpha. Later files list the channels, from the lowest bits up.
fn masks(pixels: &Pixels) -> [u32; 4] {
    let (mut masks, mut shift) = (pixels.masks.unwrap_or_default(), 0);
    for channel in &pixels.channels.0 {
        if let Some(mask) = masks.get_mut(channel.kind as usize) {
            *mask = (!u32::MAX.unbounded_shl(channel.bits.into())).unbounded_shl(shift);
        }
        shift += u32::from(channel.bits);
    }
    masks
}

/// Games ship a .dds for what the artist saved otherwise, and some leave out the folder.
pub(super) fn spellings(name: &str) -> impl Iterator<Item = String> {
    let shipped = name
        .rsplit_once('.')
        .filter(|(_, end)| !end.eq_ignore_ascii_case("dds"))
        .map(|(stem, _)| format!("{stem}.dds"));
    [name.to_owned()]
        .into_iter()
        .chain(shipped)
        .flat_map(|it| [format!("textures/{it}"), it].into_iter().rev())
}
