//! Materials, textures and images.

use super::{Importer, lookup, uri, valid, within};
use crate::{
    AlphaMode, Blend, Color, Cull, Error, Filter, Material, Result, Sampler, Shading, Texture, Wrap,
};
use gltf::json::material::AlphaMode as Mode;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::{self, Index};
use image::{Rgba, RgbaImage};

impl Importer<'_> {
    pub(super) fn material(&mut self, index: Option<Index<json::Material>>) -> Result<Material> {
        let source =
            index.map(|index| lookup(&self.root.materials, index, "material")).transpose()?;
        let slot = index.map_or(self.root.materials.len(), |index| index.value());
        let material = match (self.materials[slot].take(), source) {
            (Some(material), _) => material,
            (None, Some(source)) => within("material", slot, self.convert(source))?,
            (None, None) => self.convert(&json::Material::default())?,
        };
        Ok(self.materials[slot].insert(material).clone())
    }

    fn convert(&mut self, source: &json::Material) -> Result<Material> {
        let pbr = &source.pbr_metallic_roughness;
        let texture =
            pbr.base_color_texture.as_ref().map(|info| self.texture(info.index)).transpose()?;
        let alpha = match valid(source.alpha_mode, "alpha mode")? {
            Mode::Opaque => AlphaMode::Opaque,
            Mode::Mask => AlphaMode::Mask(source.alpha_cutoff.unwrap_or_default().0),
            Mode::Blend => AlphaMode::Blend(Blend::ALPHA),
        };
        let (finish_map, emissive_map) =
            (pbr.metallic_roughness_texture.is_some(), source.emissive_texture.is_some());
        if finish_map
            || emissive_map
            || source.normal_texture.is_some()
            || source.occlusion_texture.is_some()
        {
            self.warn("only base colour textures are supported; other maps were ignored");
        }
        Ok(Material::lit(Color::from_linear(pbr.base_color_factor.0)).with(|data| {
            (data.texture, data.alpha) = (texture, alpha);
            // A factor that is meant to scale a map says nothing without it.
            if !finish_map {
                (data.metallic, data.roughness) = (pbr.metallic_factor.0, pbr.roughness_factor.0);
            }
            if !emissive_map {
                let [r, g, b] = source.emissive_factor.0;
                data.emissive = Color::from_linear([r, g, b, 1.0]);
            }
            if source.double_sided {
                data.cull = Cull::None;
            }
            if source.extensions.as_ref().is_some_and(|extensions| extensions.unlit.is_some()) {
                data.shading = Shading::Unlit;
            }
        }))
    }

    fn texture(&mut self, index: Index<json::Texture>) -> Result<Texture> {
        let source = lookup(&self.root.textures, index, "texture")?;
        let sampler = match source.sampler {
            Some(index) => within(
                "sampler",
                index.value(),
                sampler(lookup(&self.root.samplers, index, "sampler")?),
            )?,
            None => Sampler::default(),
        };
        // This is how the `gltf` crate says that a texture has no source.
        if source.source.value() == u32::MAX as usize {
            self.warn(format!("texture {index} has no image that can be read"));
            return Ok(placeholder());
        }
        Ok(self.image(source.source)?.with_sampler(sampler))
    }

    fn image(&mut self, index: Index<json::Image>) -> Result<&Texture> {
        let source = lookup(&self.root.images, index, "image")?;
        let decoded = match (self.images[index.value()].take(), source.buffer_view, &source.uri) {
            (Some(texture), ..) => Ok(texture),
            (None, Some(view), _) => Texture::decode(self.view(view)?),
            (None, None, Some(uri)) => {
                uri::read(uri, self.folder).and_then(|bytes| Texture::decode(&bytes))
            }
            (None, None, None) => Err(Error::Invalid("it has no data".into())),
        };
        let texture = decoded.unwrap_or_else(|error| {
            let name = source
                .uri
                .as_ref()
                .filter(|uri| !uri.starts_with("data:"))
                .map_or(index.to_string(), |uri| format!("{uri:?}"));
            self.warn(format!("image {name} was replaced by a placeholder: {error}"));
            placeholder()
        });
        Ok(self.images[index.value()].insert(texture))
    }
}

/// A grey chequerboard, which shows that a texture is missing and still shows the shape.
fn placeholder() -> Texture {
    let shade = |x: u32, y: u32| if (x / 8 + y / 8).is_multiple_of(2) { 160 } else { 208 };
    Texture::new(RgbaImage::from_fn(64, 64, |x, y| {
        Rgba([shade(x, y), shade(x, y), shade(x, y), 255])
    }))
}

fn sampler(source: &json::texture::Sampler) -> Result<Sampler> {
    use Filter::{Linear, Nearest};
    let wrap = |mode| {
        valid(mode, "wrap mode").map(|mode| match mode {
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::Repeat => Wrap::Repeat,
        })
    };
    let magnify = match source.mag_filter.map(|filter| valid(filter, "filter")).transpose()? {
        Some(MagFilter::Nearest) => Nearest,
        Some(MagFilter::Linear) | None => Linear,
    };
    let (minify, mipmaps) =
        match source.min_filter.map(|filter| valid(filter, "filter")).transpose()? {
            Some(MinFilter::Nearest) => (Nearest, None),
            Some(MinFilter::Linear) => (Linear, None),
            Some(MinFilter::NearestMipmapNearest) => (Nearest, Some(Nearest)),
            Some(MinFilter::LinearMipmapNearest) => (Linear, Some(Nearest)),
            Some(MinFilter::NearestMipmapLinear) => (Nearest, Some(Linear)),
            Some(MinFilter::LinearMipmapLinear) | None => (Linear, Some(Linear)),
        };
    Ok(Sampler { magnify, minify, mipmaps, wrap: [wrap(source.wrap_s)?, wrap(source.wrap_t)?] })
}
