//! Materials, textures and images.

use super::{Reader, lookup, within};
use crate::color::to_byte;
use crate::gltf::extension;
use crate::gltf::schema::{self, FILTERS, Glossiness, Index, Map, WRAPS};
use crate::import::assets::{Conversion, Wanted};
use crate::metadata::Metadata;
use crate::picture::ImageUse;
use crate::{
    AlphaMode, Blend, Color, Cull, Error, Material, MaterialData, Result, Sampler, Shading,
    Texture, UvMapping,
};
use glam::{Vec2, Vec3};
use image::Rgba;

impl Reader<'_, '_> {
    /// `None` is the default material.
    pub(super) fn material(&mut self, index: Index) -> Result<Material> {
        if !self.read.materials.contains_key(&index) {
            let data = match index {
                Some(index) => within(
                    "material",
                    index,
                    self.settings(lookup(&self.root.materials, index, "material")?.1),
                )?,
                None => self.settings(&schema::Material::default())?,
            };
            let material = Material::lit(Color::WHITE).with(|it| *it = data);
            self.assets.materials.push(material.clone());
            self.read.materials.insert(index, material);
        }
        Ok(self.read.materials[&index].clone())
    }

    fn settings(&mut self, source: &schema::Material) -> Result<MaterialData> {
        let (extensions, ours) =
            (&source.extensions, self.ours::<extension::Material>(&source.extensions.ours)?);
        let (specular, coat) = (&extensions.specular, &extensions.clearcoat);
        // The two ways to give a colour and a finish exclude each other.
        let pbr = if extensions.glossiness.is_some() { &Default::default() } else { &source.pbr };
        let emissive = Vec3::from(source.emissive_factor);
        let excess = emissive.max_element().max(1.0);
        let scale_of = |map: &Option<Map>| {
            map.as_ref().and_then(|map| map.scale.or(map.strength)).unwrap_or(1.0)
        };
        let mut data = MaterialData {
            name: source.name.clone(),
            extras: source.extras.clone(),
            shading: if extensions.unlit.is_some() { Shading::Unlit } else { Shading::Lit },
            color: Color::WHITE,
            unrounded_color: Default::default(),
            texture: self.map(&pbr.base_color_texture)?,
            metallic: pbr.metallic_factor.unwrap_or(1.0),
            roughness: pbr.roughness_factor.unwrap_or(1.0),
            metallic_roughness_map: self.map(&pbr.metallic_roughness_texture)?,
            normal_map: self.map(&source.normal_texture)?,
            normal_scale: scale_of(&source.normal_texture),
            occlusion_map: self.map(&source.occlusion_texture)?,
            occlusion_strength: scale_of(&source.occlusion_texture),
            emissive: Color::BLACK,
            unrounded_emissive: Default::default(),
            emissive_strength: extensions.emissive.emissive_strength.unwrap_or(1.0) * excess,
            emissive_map: self.map(&source.emissive_texture)?,
            ior: extensions.ior.ior.unwrap_or(1.5),
            specular: specular.specular_factor.unwrap_or(1.0),
            specular_map: self.map(&specular.specular_texture)?,
            specular_color: specular.specular_color_factor.map_or(Vec3::ONE, Vec3::from),
            specular_color_map: self.map(&specular.specular_color_texture)?,
            clearcoat: coat.clearcoat_factor,
            clearcoat_map: self.map(&coat.clearcoat_texture)?,
            clearcoat_roughness: coat.clearcoat_roughness_factor,
            clearcoat_roughness_map: self.map(&coat.clearcoat_roughness_texture)?,
            clearcoat_normal_map: self.map(&coat.clearcoat_normal_texture)?,
            clearcoat_normal_scale: scale_of(&coat.clearcoat_normal_texture),
            transmission: extensions.transmission.transmission_factor,
            transmission_map: self.map(&extensions.transmission.transmission_texture)?,
            alpha: match source.alpha_mode.as_deref().unwrap_or("OPAQUE") {
                _ if ours.auto_alpha => AlphaMode::Auto,
                "OPAQUE" => AlphaMode::Opaque,
                "MASK" => AlphaMode::Mask(source.alpha_cutoff.unwrap_or(0.5)),
                "BLEND" => AlphaMode::Blend(
                    ours.blend.as_ref().map_or(Ok(Blend::ALPHA), extension::named_blend)?,
                ),
                other => {
                    return Err(Error::Invalid(format!(
                        "its alpha mode, {other:?}, is not a known one"
                    )));
                }
            },
            cull: match source.double_sided {
                _ if ours.cull_front => Cull::Front,
                true => Cull::None,
                false => Cull::Back,
            },
            depth_test: ours.depth_test.unwrap_or(true),
            depth_write: ours.depth_write,
            depth_bias: ours.depth_bias,
            rim: ours.rim.map_or(Color::BLACK, |(color, _)| color.into()),
            rim_power: ours.rim.map_or(3.0, |(_, power)| power),
            shader: None,
            line_width: ours.line_width,
            dashes: ours.dashes,
            wireframe: ours.wireframe,
            casts_shadows: ours.casts_shadows.unwrap_or(true),
            stencil: ours.stencil.as_ref().map(extension::named_stencil).transpose()?,
        };
        data.set_linear_color(pbr.base_color_factor.unwrap_or([1.0; 4]));
        data.set_linear_emissive(emissive / excess);
        if let Some(glossiness) = &extensions.glossiness {
            self.assets
                .leave_out("specular-glossiness factors, which became metallic-roughness ones");
            self.convert_glossiness(glossiness, &mut data)?;
        }
        Ok(data)
    }

    /// It is a non-metal whose reflection is all tint, as KHR_materials_specular sets out.
    fn convert_glossiness(&mut self, source: &Glossiness, data: &mut MaterialData) -> Result<()> {
        let (glossiness, map) =
            (source.glossiness_factor.unwrap_or(1.0), &source.specular_glossiness_texture);
        data.set_linear_color(source.diffuse_factor.unwrap_or([1.0; 4]));
        data.texture = self.map(&source.diffuse_texture)?;
        (data.metallic, data.ior, data.specular) = (0.0, 0.0, 1.0);
        (data.specular_color, data.specular_color_map) =
            (source.specular_factor.map_or(Vec3::ONE, Vec3::from), self.map(map)?);
        data.metallic_roughness_map = self.converted_map(map, Some(glossiness))?;
        data.roughness = if data.metallic_roughness_map.is_some() { 1.0 } else { 1.0 - glossiness };
        Ok(())
    }

    fn map(&mut self, map: &Option<Map>) -> Result<Option<Texture>> {
        self.converted_map(map, None)
    }

    /// Given a glossiness factor, it turns the map's alpha into roughness.
    fn converted_map(
        &mut self,
        map: &Option<Map>,
        glossiness: Option<f32>,
    ) -> Result<Option<Texture>> {
        let Some(map) = map else { return Ok(None) };
        let ((index, source), transform) =
            (lookup(&self.root.textures, map.index, "texture")?, &map.extensions.transform);
        let set = transform.tex_coord.unwrap_or(map.tex_coord);
        if set > 1 {
            self.assets.warn("a texture that takes a third set of coordinates was left out");
            self.assets.leave_out("a texture that takes a third set of coordinates");
            return Ok(None);
        }
        let sampler = source.sampler.map(|index| {
            within("sampler", index, sampler(lookup(&self.root.samplers, index, "sampler")?.1))
        });
        // The plain image is the fallback, and so the best, since every texture is unpacked anyway.
        let others = &source.extensions;
        let Some(image) =
            source.source.or(others.webp.source).or(others.basis.source).or(others.dds.source)
        else {
            self.assets
                .warn(format!("texture {index} has no image that can be read, and was left out"));
            self.assets.leave_out(format!("texture {index}, which has no image that can be read"));
            return Ok(None);
        };
        let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
        let mapping = UvMapping {
            second_set: set == 1,
            scale,
            rotation: transform.rotation,
            offset: transform.offset.into(),
        };
        Ok(Some(
            self.image(image, glossiness)?
                .with_sampler(sampler.transpose()?.unwrap_or_default())
                .with_mapping(mapping),
        ))
    }

    fn image(&mut self, index: usize, glossiness: Option<f32>) -> Result<&Texture> {
        let (_, source) = lookup(&self.root.images, index, "image")?;
        let key = (source.buffer_view, source.uri.as_deref(), glossiness.map(f32::to_bits));
        if !self.read.images.contains_key(&key) {
            let bytes = match (source.buffer_view, &source.uri) {
                (Some(view), _) => Ok(self.copy_of_view(view)?),
                (None, Some(uri)) => self.fetch(uri, Wanted::Asset),
                (None, None) => Err(Error::Invalid("it has no data".into())),
            };
            let name = source
                .uri
                .clone()
                .filter(|uri| !uri.starts_with("data:"))
                .unwrap_or(index.to_string());
            let texture =
                self.assets.texture(&name, bytes, ImageUse::Raw, glossiness.map(to_roughness));
            texture.set_metadata(Metadata {
                name: source.name.clone(),
                extras: source.extras.clone(),
            });
            self.read.images.insert(key, (texture, index));
        }
        // Two images of the same data become one, which has the name of the first.
        let (texture, first) = &self.read.images[&key];
        let first = &self.root.images[*first];
        if first.name == source.name && first.extras == source.extras {
            self.read.image_indices.insert(index);
        }
        Ok(texture)
    }
}

fn to_roughness(glossiness: f32) -> Conversion {
    Box::new(move |mut image, _| {
        for texel in image.pixels_mut() {
            *texel = Rgba([0, to_byte(1.0 - glossiness * f32::from(texel[3]) / 255.0), 0, 255]);
        }
        image
    })
}

fn sampler(source: &schema::Sampler) -> Result<Sampler> {
    let usual = Sampler::default();
    let wrap =
        |mode: Option<u32>| mode.map_or(Ok(usual.wrap[0]), |mode| WRAPS.value(mode, "wrap mode"));
    let filter = |filter: Option<u32>| {
        filter.map_or(Ok((usual.minify, usual.mipmaps)), |filter| FILTERS.value(filter, "filter"))
    };
    let ((magnify, _), (minify, mipmaps)) =
        (filter(source.mag_filter)?, filter(source.min_filter)?);
    Ok(Sampler { magnify, minify, mipmaps, wrap: [wrap(source.wrap_s)?, wrap(source.wrap_t)?] })
}
