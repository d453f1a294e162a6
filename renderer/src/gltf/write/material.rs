//! Materials, textures and images.

use super::{Writer, push};
use crate::gltf::extension;
use crate::gltf::schema::{self, FILTERS, Map, WRAPS};
use crate::mesh::MeshState;
use crate::texture::{Provenance, Source};
use crate::{
    AlphaMode, Blend, Color, Cull, Material, Result, Sampler, Shading, Texture, UvMapping,
};
use glam::{Vec2, Vec3};
use image::ImageFormat;

impl Writer<'_> {
    /// As it applies to this mesh, which settles an automatic alpha mode and which maps have coordinates.
    pub(super) fn material(&mut self, material: &Material, mesh: &MeshState) -> Result<usize> {
        let it = material.data();
        if it.shader.is_some() {
            self.leave_out("a material's custom shader".into());
        }
        let (unit, unless_one) =
            (|value: f32| value.clamp(0.0, 1.0), |value: f32| (value != 1.0).then_some(value));
        let (alpha_mode, alpha_cutoff, blend) = match it.alpha_on(mesh) {
            AlphaMode::Auto | AlphaMode::Opaque => (None, None, None),
            AlphaMode::Mask(cutoff) => (Some("MASK"), Some(cutoff.max(0.0)), None),
            AlphaMode::Blend(blend) => (
                Some("BLEND"),
                None,
                (blend != Blend::ALPHA).then(|| extension::blend_names(blend)),
            ),
        };
        let base_color_texture = self.map(it.texture.as_ref(), mesh)?;
        let emissive_texture = self.map(it.emissive_map.as_ref(), mesh)?;
        let specular_color_texture = self.map(it.specular_color_map.as_ref(), mesh)?;
        // The rest are maps of numbers.
        let mut map = |texture: &Option<Texture>| {
            self.map(texture.as_ref().map(Texture::as_numbers).as_deref(), mesh)
        };
        let written = schema::Material {
            name: it.name.clone(),
            extras: it.extras.clone(),
            pbr: schema::MetallicRoughness {
                base_color_factor: Some(it.linear_color().into()),
                base_color_texture,
                metallic_factor: unless_one(unit(it.metallic)),
                roughness_factor: unless_one(unit(it.roughness)),
                metallic_roughness_texture: map(&it.metallic_roughness_map)?,
            },
            normal_texture: map(&it.normal_map)?
                .map(|map| Map { scale: unless_one(it.normal_scale), ..map }),
            occlusion_texture: map(&it.occlusion_map)?
                .map(|map| Map { strength: unless_one(unit(it.occlusion_strength)), ..map }),
            emissive_factor: it.linear_emissive().into(),
            emissive_texture,
            alpha_mode: alpha_mode.map(Into::into),
            alpha_cutoff,
            double_sided: it.cull != Cull::Back,
            extensions: schema::MaterialExtensions {
                unlit: (it.shading == Shading::Unlit).then(Default::default),
                emissive: schema::Emissive {
                    emissive_strength: unless_one(it.emissive_strength.max(0.0)),
                },
                // Below 1, an index reflects as much as its inverse does.
                ior: schema::Ior {
                    ior: (it.ior != 1.5)
                        .then(|| if it.ior <= 0.0 { 0.0 } else { it.ior.max(it.ior.recip()) }),
                },
                specular: schema::Specular {
                    specular_factor: unless_one(unit(it.specular)),
                    specular_texture: map(&it.specular_map)?,
                    specular_color_factor: (it.specular_color != Vec3::ONE)
                        .then(|| it.specular_color.max(Vec3::ZERO).into()),
                    specular_color_texture,
                },
                clearcoat: schema::Clearcoat {
                    clearcoat_factor: unit(it.clearcoat),
                    clearcoat_texture: map(&it.clearcoat_map)?,
                    clearcoat_normal_texture: map(&it.clearcoat_normal_map)?
                        .map(|map| Map { scale: unless_one(it.clearcoat_normal_scale), ..map }),
                    clearcoat_roughness_factor: unit(it.clearcoat_roughness),
                    clearcoat_roughness_texture: map(&it.clearcoat_roughness_map)?,
                },
                transmission: schema::Transmission {
                    transmission_factor: unit(it.transmission),
                    transmission_texture: map(&it.transmission_map)?,
                },
                glossiness: None,
                ours: extension::to_json(extension::Material {
                    auto_alpha: it.alpha == AlphaMode::Auto,
                    blend,
                    cull_front: it.cull == Cull::Front,
                    depth_test: (!it.depth_test).then_some(false),
                    depth_write: it.depth_write,
                    depth_bias: it.depth_bias,
                    rim: (it.rim != Color::BLACK).then_some((it.rim.into(), it.rim_power)),
                    casts_shadows: (!it.casts_shadows).then_some(false),
                    stencil: it.stencil.map(extension::stencil_names),
                    line_width: it.line_width,
                    dashes: it.dashes,
                    wireframe: it.wireframe,
                }),
            },
        };
        Ok(self.share_as(material.0.id(), |root| &mut root.materials, written))
    }

    fn map(&mut self, texture: Option<&Texture>, mesh: &MeshState) -> Result<Option<Map>> {
        let Some(texture) = texture else { return Ok(None) };
        let Some(source) = self.image(texture, mesh)? else { return Ok(None) };
        let Sampler { magnify, minify, mipmaps, wrap: [s, t] } = texture.sampler;
        let sampler = schema::Sampler {
            mag_filter: FILTERS.name((magnify, None)),
            min_filter: FILTERS.name((minify, mipmaps)),
            wrap_s: WRAPS.name(s),
            wrap_t: WRAPS.name(t),
        };
        let sampler = Some(self.share(|root| &mut root.samplers, sampler));
        let index = Some(self.share(
            |root| &mut root.textures,
            schema::Texture { source: Some(source), sampler, ..Default::default() },
        ));
        let UvMapping { second_set, scale, rotation, offset } = texture.mapping;
        let transform = schema::Transform {
            offset: offset.into(),
            rotation,
            scale: (scale != Vec2::ONE).then(|| scale.into()),
            tex_coord: None,
        };
        Ok(Some(Map {
            index,
            tex_coord: second_set.into(),
            extensions: schema::MapExtensions { transform },
            ..Default::default()
        }))
    }

    fn image(&mut self, texture: &Texture, mesh: &MeshState) -> Result<Option<usize>> {
        let pixels = match &texture.source {
            Source::Image(pixels) if texture.fits(&mesh.data) => pixels,
            Source::Image(_) => {
                return Ok(
                    self.leave_out("a texture on a mesh that has no coordinates for it".into())
                );
            }
            Source::Target(target) => {
                return Ok(self
                    .leave_out(format!("a texture that is a render target: {}", target.label())));
            }
        };
        if let Some(&known) = self.written.images.get(&pixels.id()) {
            return Ok(Some(known));
        }
        let (state, mut png) = (pixels.read(), std::io::Cursor::new(vec![]));
        let bytes = match &state.provenance {
            Provenance::File(bytes) => bytes,
            Provenance::Missing(name) => {
                return Ok(self.leave_out(format!("the image {name:?}, which could not be read")));
            }
            Provenance::Pixels => {
                state.image.write_to(&mut png, ImageFormat::Png).map(|()| png.get_ref())?
            }
        };
        let image = schema::Image {
            uri: None,
            name: state.metadata.name.clone(),
            extras: state.metadata.extras.clone(),
            buffer_view: Some(self.view(bytes, None)),
            mime_type: image::guess_format(bytes)?.to_mime_type().into(),
        };
        Ok(Some(
            *self.written.images.entry(pixels.id()).or_insert(push(&mut self.root.images, image)),
        ))
    }
}
