//! Device copies of textures. This is the one place that chooses between texture techniques.

use super::Gpu;
use super::packing::{ATLAS_SIDE, Home, MAX_PACKED_SIDE};
use super::texels::{AlphaForm, Housing, Recipe};
use crate::shared::{Change, Revised, Revision, Shared, Watch};
use crate::texture::{Pixels, Source};
use crate::{Capabilities, Filter, Result, Sampler, Texture, Wrap};
use ashglow_backend::shaders::{AlphaUse, Constants};
use ashglow_backend::{PixelRect, Resource, TextureBinding, TextureDesc, TextureRegion, UV_ONE};
use image::{RgbaImage, imageops::crop_imm};

/// What a texture is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    /// A material's only map. It is decoded before it is filtered, where the device can, and may be packed.
    Material(AlphaUse),
    /// The same, but never packed.
    ColorMap(AlphaUse),
    /// Four separate numbers a texel, filtered as they stand.
    DataMap,
    /// Premultiplied, clamped, and filtered as it is encoded.
    Canvas,
}

impl Usage {
    fn alpha(self) -> AlphaUse {
        match self {
            Self::Material(alpha) | Self::ColorMap(alpha) => alpha,
            Self::DataMap => AlphaUse::Opaque,
            Self::Canvas => AlphaUse::Blend,
        }
    }
}

/// All that a draw needs in order to sample a texture.
pub struct Located {
    pub binding: TextureBinding,
    /// In an array texture.
    pub layer: Option<u8>,
    /// Origin and size within the bound texture, in units of 1 / `UV_ONE`.
    pub rect: [u16; 4],
    /// What is left for the shader to do. `alpha` is the caller's to set.
    pub constants: Constants,
}

pub struct Entry {
    pub home: Home,
    pub image: Watch,
    revision: Revision,
}

const WHOLE: [u16; 4] = [0, 0, UV_ONE, UV_ONE];
const CLAMPED: [Wrap; 2] = [Wrap::Clamp; 2];

impl Gpu {
    pub fn texture(&mut self, texture: &Texture, usage: Usage) -> Result<Located> {
        let mut sampler = texture.sampler;
        if usage == Usage::Canvas {
            sampler.wrap = CLAMPED;
        }
        let numbers = (usage == Usage::DataMap).then(|| texture.as_numbers());
        match &numbers.as_deref().unwrap_or(texture).source {
            Source::Image(image) => self.image(image, sampler, usage),
            Source::Target(target) => {
                sampler.mipmaps = None;
                // A target cannot be scaled to a power of two, so the shader repeats it instead.
                let by_shader = sampler.needs_power_of_two() && !self.capabilities.npot_textures;
                let wrap = by_shader.then(|| std::mem::replace(&mut sampler.wrap, CLAMPED));
                let premultiplied_texels = usage.alpha() != AlphaUse::Opaque;
                Ok(Located {
                    binding: TextureBinding { texture: self.target(target)?, sampler },
                    layer: None,
                    rect: WHOLE,
                    constants: Constants {
                        decode_texels: usage != Usage::DataMap,
                        premultiplied_texels,
                        wrap,
                        ..Default::default()
                    },
                })
            }
        }
    }

    fn image(
        &mut self,
        image: &Shared<Pixels>,
        mut sampler: Sampler,
        usage: Usage,
    ) -> Result<Located> {
        let pixels = image.read();
        let recipe = choose_recipe(&self.capabilities, &pixels, sampler, usage);
        let home = self.upload(image, &pixels, recipe)?;
        let (mut rect, mut wrap) = (WHOLE, None);
        if let Housing::Cell(modes) = recipe.housing {
            let ([x, y], [width, height]) = (home.rect.origin, recipe.desc.size);
            rect = [x + 1, y + 1, width, height]
                .map(|texels| (texels * (u32::from(UV_ONE) / ATLAS_SIDE)) as u16);
            (wrap, sampler.wrap) = (Some(modes), CLAMPED);
        }
        Ok(Located {
            binding: TextureBinding { texture: home.texture, sampler },
            layer: (recipe.housing == Housing::Layer).then_some(home.layer as u8),
            rect,
            constants: Constants {
                decode_texels: !recipe.desc.srgb && !recipe.is_data,
                // Opaque texels are premultiplied as they stand, and saying so lets them batch.
                premultiplied_texels: usage.alpha() == AlphaUse::Blend,
                wrap,
                ..Default::default()
            },
        })
    }

    fn upload(
        &mut self,
        image: &Shared<Pixels>,
        pixels: &Revised<Pixels>,
        recipe: Recipe,
    ) -> Result<Home> {
        let key = (image.id(), recipe);
        let Some(entry) = self.images.get(&key) else {
            let home = self.pages.house(&mut *self.backend, &recipe)?;
            if let Err(error) = self.write(home, &recipe, &pixels.image, None) {
                self.retired.extend(self.pages.vacate(home).map(Resource::Texture));
                return Err(error);
            }
            self.images
                .insert(key, Entry { home, image: image.watch(), revision: pixels.revision });
            return Ok(home);
        };
        let home = entry.home;
        match pixels.changes.since(entry.revision) {
            Change::Nothing => return Ok(home),
            Change::Part(rect) => self.write(home, &recipe, &pixels.image, Some(rect))?,
            Change::Everything => self.write(home, &recipe, &pixels.image, None)?,
        }
        self.images.entry(key).and_modify(|entry| entry.revision = pixels.revision);
        Ok(home)
    }

    /// Uploads the texels that depend on `changed`, or all of them.
    fn write(
        &mut self,
        home: Home,
        recipe: &Recipe,
        image: &RgbaImage,
        changed: Option<PixelRect>,
    ) -> Result<()> {
        let mut send = |level, origin: [u32; 2], texels: &RgbaImage| {
            let rect = PixelRect {
                origin: [0, 1].map(|i| home.rect.origin[i] + origin[i]),
                size: texels.dimensions().into(),
            };
            self.uploaded_bytes += rect.area() * 4;
            let region = TextureRegion { level, layer: home.layer, rect };
            Ok(self
                .backend
                .write_texture(home.texture, &[(region, &texels.as_raw()[..rect.area() * 4])])?)
        };
        let crop = |image: &RgbaImage, PixelRect { origin: [x, y], size }| {
            crop_imm(image, x, y, size[0], size[1]).to_image()
        };
        let size: [u32; 2] = image.dimensions().into();
        // A cell is small, and its border mirrors texels from all over it.
        let Some(changed) = changed.filter(|_| !matches!(recipe.housing, Housing::Cell(_))) else {
            return recipe.cook(image, |level, texels| send(level, [0, 0], texels));
        };
        if recipe.desc.size == size && !recipe.desc.mipmaps {
            return send(0, changed.origin, &recipe.finish(&crop(image, changed)));
        }
        recipe.cook(image, |level, texels| {
            let reached = footprint(changed, size, texels.dimensions().into());
            send(level, reached.origin, &crop(texels, reached))
        })
    }
}

/// The texels of a scaled copy that `rect` can have reached. Each step of scaling spreads it by less
/// than a texel of that step, which adds up to less than two.
fn footprint(rect: PixelRect, from: [u32; 2], to: [u32; 2]) -> PixelRect {
    if from == to {
        return rect;
    }
    let scaled =
        |texels: u32, i: usize| (u64::from(texels) * u64::from(to[i]) / u64::from(from[i])) as u32;
    let origin = [0, 1].map(|i| scaled(rect.origin[i], i).saturating_sub(2));
    let end = [0, 1].map(|i| (scaled(rect.origin[i] + rect.size[i], i) + 3).min(to[i]));
    PixelRect { origin, size: [0, 1].map(|i| end[i] - origin[i]) }
}

fn choose_recipe(device: &Capabilities, pixels: &Pixels, sampler: Sampler, usage: Usage) -> Recipe {
    let mut size =
        <[u32; 2]>::from(pixels.image.dimensions()).map(|side| side.min(device.max_texture_size));
    if sampler.needs_power_of_two() && !device.npot_textures {
        let largest = 1 << device.max_texture_size.ilog2();
        size = size.map(|side| side.next_power_of_two().min(largest));
    }
    let small = size.iter().all(|&side| side <= MAX_PACKED_SIDE);
    // An atlas would blur cells together in its mipmaps. Its coordinates are too fine for mediump,
    // and they jump where the shader wraps them, which would confuse the choice of filter.
    let fits_atlas = sampler.mipmaps.is_none()
        && sampler.minify == sampler.magnify
        && device.fragment_highp
        && device.max_texture_size >= ATLAS_SIDE;
    // Odd sizes seldom recur, and each size needs an array of its own.
    let fits_array = device.max_texture_layers > 0
        && usage != Usage::Canvas
        && size.iter().all(|side| side.is_power_of_two());
    let own_size: [u32; 2] = pixels.image.dimensions().into();
    let housing = if matches!(usage, Usage::ColorMap(_) | Usage::DataMap) {
        Housing::Reserved(sampler)
    } else if fits_atlas && own_size.iter().all(|&side| side <= MAX_PACKED_SIDE) {
        size = own_size;
        Housing::Cell(sampler.wrap)
    } else if small && fits_array {
        Housing::Layer
    } else {
        Housing::Alone
    };
    let srgb = device.srgb_textures && !matches!(usage, Usage::Canvas | Usage::DataMap);
    Recipe {
        desc: TextureDesc { size, layers: None, mipmaps: sampler.mipmaps.is_some(), srgb },
        alpha: match usage.alpha() {
            AlphaUse::Mask if !pixels.is_opaque() => AlphaForm::Straight,
            AlphaUse::Blend if !pixels.is_opaque() => AlphaForm::Premultiplied,
            _ => AlphaForm::Ignored,
        },
        is_data: usage == Usage::DataMap,
        blocky: sampler.magnify == Filter::Nearest && size != own_size,
        housing,
    }
}
