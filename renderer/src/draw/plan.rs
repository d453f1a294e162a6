//! A material as it applies to one mesh on one device: only what all three can supply.

use super::looks::Queue;
use crate::color::to_byte;
use crate::gpu::{Gpu, MeshForm, Usage};
use crate::mesh::MeshState;
use crate::{
    AlphaMode, Blend, Capabilities, Cull, MaterialData, Result, Shading, Texture, Topology,
    UvMapping,
};
use ashglow_backend::shaders::{
    AlphaUse, Constants, MAPS, Map, MapUse, MeshFeatures, Program, Texturing, Transmission,
};
use ashglow_backend::{DepthState, Paint, PipelineDesc, PipelineId, TextureBinding};
use glam::{Vec2, Vec3};

/// How far full roughness spreads what is seen through glass, in heights of the view.
const FULL_BLUR: f32 = 0.15;

/// All of a material that does not travel with each instance.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct StateKey {
    pub pipeline: PipelineId,
    /// In the order of their samplers. The view adds its own.
    pub textures: Vec<TextureBinding>,
    /// The bits of the shaders' `Material` block.
    pub material: Vec<[u32; 4]>,
}

pub struct Plan<'a> {
    material: &'a MaterialData,
    maps: [Option<&'a Texture>; MAPS],
    topology: Topology,
    pub lit: bool,
    pub transmits: bool,
    vertex_colors: bool,
    alpha: AlphaUse,
    cutoff: f32,
    blend: Option<Blend>,
    pub form: MeshForm,
    /// How many maps were left out for want of samplers.
    pub shed: usize,
}

impl<'a> Plan<'a> {
    pub fn new(material: &'a MaterialData, mesh: &MeshState, device: &Capabilities) -> Self {
        let data = &mesh.data;
        let (alpha, cutoff, blend) = match material.alpha {
            AlphaMode::Auto if material.is_translucent_on(mesh) => {
                (AlphaUse::Blend, 0.0, Some(Blend::ALPHA))
            }
            AlphaMode::Auto | AlphaMode::Opaque => (AlphaUse::Opaque, 0.0, None),
            AlphaMode::Mask(cutoff) => (AlphaUse::Mask, cutoff, None),
            AlphaMode::Blend(blend) => (AlphaUse::Blend, 0.0, Some(blend)),
        };
        // Lines and points have no faces to take a normal or a tangent from.
        let has_faces = data.topology == Topology::Triangles;
        let lit = material.shading == Shading::Lit && (has_faces || !data.normals.is_empty());
        let (transmits, coated) = (lit && material.transmission > 0.0, material.clearcoat > 0.0);
        let can_bend = has_faces || !data.tangents.is_empty();

        let mut maps = material.maps();
        let mut samplers =
            device.max_samplers.saturating_sub(u32::from(lit) + u32::from(transmits));
        let mut shed = 0;
        for (map, slot) in Map::ALL.into_iter().zip(&mut maps) {
            let matters = match map {
                Map::Color => true,
                _ if !lit => false,
                Map::Normal => can_bend,
                Map::Transmission => transmits,
                Map::Clearcoat | Map::ClearcoatRoughness => coated,
                Map::ClearcoatNormal => coated && can_bend,
                _ => true,
            };
            slot.take_if(|texture| !matters || !texture.fits(data));
            shed += usize::from(slot.take_if(|_| samplers == 0).is_some());
            samplers -= u32::from(slot.is_some());
        }

        let (faceted, blend) =
            (lit && data.normals.is_empty(), blend.or(transmits.then_some(Blend::ALPHA)));
        let normal_map = maps[Map::Normal as usize].or(maps[Map::ClearcoatNormal as usize]);
        let form = MeshForm {
            faceted,
            tangents: normal_map
                .filter(|_| faceted || data.tangents.is_empty())
                .map(|map| map.mapping.second_set),
            backs_then_fronts: blend.is_some()
                && material.cull == Cull::None
                && !mesh.summary().planar,
        };
        let (topology, vertex_colors) = (data.topology, !data.colors.is_empty());
        Self {
            material,
            maps,
            topology,
            lit,
            transmits,
            vertex_colors,
            alpha,
            cutoff,
            blend,
            form,
            shed,
        }
    }

    fn depth(&self) -> DepthState {
        let MaterialData { depth_test, depth_write, depth_bias, .. } = *self.material;
        DepthState {
            test: depth_test,
            write: depth_write.unwrap_or(self.blend.is_none()),
            bias: depth_bias,
        }
    }

    pub fn queue(&self) -> Queue {
        match (self.alpha, self.depth()) {
            _ if self.transmits => Queue::Sorted,
            (AlphaUse::Opaque, DepthState { test: true, write: true, .. }) => Queue::Opaque,
            (AlphaUse::Mask, DepthState { test: true, write: true, .. }) => Queue::Masked,
            _ => Queue::Sorted,
        }
    }

    /// Whether it needs the program that has every input, and whose draws merge only within one material.
    fn is_mapped(&self) -> bool {
        let MaterialData { ior, specular, specular_color, clearcoat, .. } = *self.material;
        let is_plain = (ior, specular, specular_color) == (1.5, 1.0, Vec3::ONE)
            && clearcoat <= 0.0
            && !self.transmits;
        self.lit && !is_plain
            || self.maps[1..].iter().any(Option::is_some)
            || self.maps[0].is_some_and(|color| color.mapping != UvMapping::default())
    }

    /// Uploads its textures, and fills in `key`.
    pub fn realize(
        &self,
        gpu: &mut Gpu,
        mirrored: bool,
        skinned: bool,
        key: &mut StateKey,
    ) -> Result<Paint> {
        let (material, is_mapped) = (self.material, self.is_mapped());
        let (mut constants, mut texturing) = (Constants::default(), None);
        let surface = [to_byte(material.metallic), to_byte(material.roughness), 0, 0];
        let mut paint = Paint { color: material.color.into(), surface, rect: [0; 4] };
        key.textures.clear();
        for (map, texture) in Map::ALL.into_iter().zip(self.maps) {
            let Some(texture) = texture else { continue };
            let usage = match map {
                Map::Color if is_mapped => Usage::ColorMap(self.alpha),
                Map::Color => Usage::Material(self.alpha),
                Map::Emissive | Map::SpecularColor => Usage::ColorMap(AlphaUse::Opaque),
                _ => Usage::DataMap,
            };
            let located = gpu.texture(texture, usage)?;
            key.textures.push(located.binding);
            if map == Map::Color {
                constants = located.constants;
                texturing = Some(if located.layer.is_some() {
                    Texturing::Layered
                } else {
                    Texturing::Plain
                });
                (paint.surface[2], paint.rect) = (located.layer.unwrap_or(0), located.rect);
            }
            if is_mapped {
                constants.maps[map as usize] =
                    if located.constants.decode_texels { MapUse::Encoded } else { MapUse::Linear };
                constants.second_uvs |= texture.mapping.second_set;
            }
        }
        constants.alpha = self.alpha;
        constants.clearcoat = self.lit && material.clearcoat > 0.0;
        constants.transmission = match self.transmits {
            true if surface[1] > 0 => Transmission::Blurred,
            true => Transmission::Sharp,
            false => Transmission::None,
        };

        let cull = if self.form.backs_then_fronts { Cull::Back } else { material.cull };
        let texturing = if is_mapped { Some(Texturing::Mapped) } else { texturing };
        key.pipeline = gpu.pipeline(&PipelineDesc {
            program: Program::Mesh(MeshFeatures {
                lit: self.lit,
                texturing,
                vertex_colors: self.vertex_colors,
                skinned,
            }),
            constants,
            topology: self.topology,
            cull,
            // Only culling and two-sided lighting care which side is the front.
            mirrored: mirrored && (cull != Cull::None || self.lit),
            depth: self.depth(),
            blend: self.blend,
        })?;
        key.material.clear();
        self.write_uniforms(is_mapped, |vector| key.material.push(vector.map(f32::to_bits)));
        Ok(paint)
    }

    fn write_uniforms(&self, is_mapped: bool, mut push: impl FnMut([f32; 4])) {
        let (it, unit) = (self.material, |value: f32| value.clamp(0.0, 1.0));
        let emissive = if self.lit {
            it.emissive.to_linear() * it.emissive_strength.max(0.0)
        } else {
            Vec3::ZERO
        };
        push(emissive.extend(self.cutoff).into());
        if !is_mapped {
            return;
        }
        let f0 = ((it.ior - 1.0) / (it.ior + 1.0)).powi(2);
        let blur = FULL_BLUR * if it.ior == 0.0 { 1.0 } else { unit(2.0 * it.ior - 2.0) };
        push((it.specular_color.max(Vec3::ZERO) * f0).extend(unit(it.specular)).into());
        push([it.normal_scale, unit(it.occlusion_strength), unit(it.transmission), blur]);
        push([unit(it.clearcoat), unit(it.clearcoat_roughness), it.clearcoat_normal_scale, 0.0]);
        let count = self.maps.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        for texture in &self.maps[..count] {
            let UvMapping { second_set, scale, rotation, offset } =
                texture.map(|it| it.mapping).unwrap_or_default();
            let Vec2 { x: cosine, y: sine } = Vec2::from_angle(rotation);
            push([cosine * scale.x, sine * scale.y, offset.x, second_set.into()]);
            push([-sine * scale.x, cosine * scale.y, offset.y, 0.0]);
        }
    }
}
