//! A material as it applies to one mesh on one device: only what all three can supply.

use super::looks::Queue;
use super::mode::{Mode, Purpose};
use crate::color::to_byte;
use crate::error::ensure;
use crate::gpu::{Gpu, MeshForm, Usage};
use crate::mesh::{MeshState, is_usable};
use crate::{
    AlphaMode, Blend, Capabilities, Color, Cull, MaterialData, Result, Shading, Texture, Topology,
    UvMapping,
};
use ashglow_backend::shaders::{
    AlphaUse, Constants, Effects, FIRST_OWN_TEXTURE, MAPS, Map, MapUse, MeshFeatures, Program,
    Ribbon, Texturing, Transmission, Written,
};
use ashglow_backend::{
    Code, Compare, DepthState, DynamicState, Paint, PipelineDesc, PipelineId, Stencil, StencilOp,
    TextureBinding,
};
use glam::{Vec2, Vec3};

/// How far full roughness spreads what is seen through glass, in heights of the view.
const FULL_BLUR: f32 = 0.15;

/// All of a material that does not travel with each instance.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct StateKey {
    pub pipeline: PipelineId,
    pub dynamic: DynamicState,
    /// In the order of their samplers. The view adds its own.
    pub textures: Vec<TextureBinding>,
    /// The bits of the shaders' `Material` block.
    pub material: Vec<[u32; 4]>,
}

pub struct Plan<'a> {
    material: &'a MaterialData,
    maps: [Option<&'a Texture>; MAPS],
    code: Option<Code>,
    purpose: Purpose,
    pub queue: Queue,
    pub effects: Effects,
    has_uvs: bool,
    has_normals: bool,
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

fn has_plain_finish(it: &MaterialData) -> bool {
    (it.ior, it.specular, it.specular_color) == (1.5, 1.0, Vec3::ONE)
        && it.clearcoat <= 0.0
        && it.transmission <= 0.0
}

/// Whether it does so when it does not blend.
fn writes_depth(it: &MaterialData) -> bool {
    it.depth_test && it.depth_write.unwrap_or(true)
}

impl<'a> Plan<'a> {
    /// `None` if it has no part in a drawing of this mode.
    pub fn new(
        material: &'a MaterialData,
        mesh: &MeshState,
        mode: Mode,
        device: &Capabilities,
    ) -> Result<Option<Self>> {
        let mut plan = Self::of_picture(material, mesh, mode)?;
        // Writing the stencil gives a mesh a place in the sorted order, and leaves it no less solid.
        let is_solid = plan.blend.is_none()
            && writes_depth(material)
            && material.stencil.is_none_or(|it| it.compare == Compare::Always);
        let has_faces = plan.topology == Topology::Triangles;
        let takes_part = match mode.purpose {
            Purpose::Picture | Purpose::Cap | Purpose::Silhouette => true,
            Purpose::Attachment(_) => is_solid,
            Purpose::Shadow => is_solid && has_faces && material.casts_shadows,
            Purpose::Winding => is_solid && has_faces && mesh.data.is_closed(),
            Purpose::Layer => plan.effects.peel,
        };
        if !mode.purpose.is_picture() {
            plan.leave_out_light(mode);
        }
        plan.shed_maps(device)?;
        Ok(takes_part.then_some(plan))
    }

    fn of_picture(material: &'a MaterialData, mesh: &MeshState, mode: Mode) -> Result<Self> {
        let data = &mesh.data;
        let (alpha, cutoff, blend) = match material.alpha_on(mesh) {
            AlphaMode::Auto | AlphaMode::Opaque => (AlphaUse::Opaque, 0.0, None),
            AlphaMode::Mask(cutoff) => (AlphaUse::Mask, cutoff, None),
            AlphaMode::Blend(blend) => (AlphaUse::Blend, 0.0, Some(blend)),
        };
        // Lines and points have no faces to take a normal or a tangent from.
        let wireframe = material.wireframe && data.topology == Topology::Triangles;
        let topology = if wireframe { Topology::Lines } else { data.topology };
        let has_faces = topology == Topology::Triangles;
        let ribbon = match topology {
            Topology::Triangles => None,
            Topology::Lines if material.dashes.is_some() => Some(Ribbon::Dashed),
            _ => material.line_width.map(|_| Ribbon::Solid),
        };
        let lit = material.shading == Shading::Lit
            && (has_faces || data.normals.iter().any(|&it| is_usable(it)));
        let (transmits, coated) = (lit && material.transmission > 0.0, material.clearcoat > 0.0);
        let can_bend = has_faces || ribbon.is_none() && !data.tangents.is_empty();

        let mut maps = material.maps();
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
        }
        let code = material.shader.as_ref().map(|shader| shader.code());
        if let (Some(shader), Some(code)) = (&material.shader, &code) {
            ensure!(!code.0.interface.is_pass, "a material was given a pass's shader");
            let mut own = shader.textures(code);
            maps[FIRST_OWN_TEXTURE..].fill_with(|| own.next());
        }

        let faceted = lit && has_faces && !mesh.directions().has_normals;
        let blend = blend.or(transmits.then_some(Blend::ALPHA));
        let normal_map = maps[Map::Normal as usize]
            .or(maps[Map::ClearcoatNormal as usize].filter(|_| code.is_none()));
        let form = MeshForm {
            faceted,
            tangents: normal_map
                .filter(|_| faceted || has_faces && !mesh.directions().has_tangents)
                .map(|map| map.mapping.second_set),
            wireframe,
            ribbon,
            backs_then_fronts: has_faces
                && blend.is_some()
                && material.cull == Cull::None
                && !mesh.summary().planar,
        };
        let is_solid = writes_depth(material) && material.stencil.is_none();
        let queue = match alpha {
            _ if !is_solid || blend.is_some() => Queue::Sorted,
            AlphaUse::Mask => Queue::Masked,
            _ => Queue::Opaque,
        };
        // Deferred light knows of no more than a colour, a normal, metallic and roughness.
        let is_plain = has_plain_finish(material)
            && (code.is_some() || maps[Map::Specular as usize..] == [None; 2]);
        let effects = Effects {
            output: mode.written(),
            tone_curve: if lit { mode.tone_curve } else { Default::default() },
            shadows: mode.shadows && lit,
            fog: mode.fog,
            clip: mode.clip,
            peel: mode.peel
                && queue == Queue::Sorted
                && material.depth_test
                && material.stencil.is_none(),
            deferred: mode.deferred && lit && is_plain && queue != Queue::Sorted,
            rim: lit && material.rim != Color::BLACK,
            ribbon,
            ..Default::default()
        };
        Ok(Self {
            material,
            maps,
            code,
            purpose: mode.purpose,
            queue,
            effects,
            has_uvs: !data.uvs.is_empty(),
            has_normals: faceted || !data.normals.is_empty(),
            topology,
            lit,
            transmits,
            vertex_colors: !data.colors.is_empty(),
            alpha,
            cutoff,
            blend,
            form,
            shed: 0,
        })
    }

    /// Keeps the picture's form of the mesh, so that the device holds only that.
    fn leave_out_light(&mut self, mode: Mode) {
        (self.lit, self.transmits, self.blend, self.queue) =
            (false, false, None, self.queue.min(Queue::Masked));
        self.effects = Effects {
            output: mode.written(),
            clip: mode.clip,
            peel: mode.peel,
            ribbon: self.form.ribbon,
            ..Default::default()
        };
        if self.alpha == AlphaUse::Blend {
            (self.alpha, self.cutoff) = (AlphaUse::Mask, 1.0 / 512.0);
        }
        for (map, slot) in Map::ALL.into_iter().zip(&mut self.maps).filter(|_| self.code.is_none())
        {
            slot.take_if(|_| match (map, self.effects.output) {
                (Map::Color, output) => output != Written::Base && self.alpha == AlphaUse::Opaque,
                (Map::Normal, Written::Normal)
                | (Map::MetallicRoughness, Written::Normal | Written::Base) => false,
                _ => true,
            });
        }
    }

    /// A shader's own textures are never shed.
    fn shed_maps(&mut self, device: &Capabilities) -> Result<()> {
        let Effects { shadows, peel, deferred, .. } = self.effects;
        let of_view =
            [self.lit || self.has_effects(), self.transmits || deferred, shadows, peel, peel];
        let (maps, own) =
            self.maps.split_at_mut(if self.code.is_some() { FIRST_OWN_TEXTURE } else { MAPS });
        let needed = of_view.into_iter().filter(|&it| it).count() + own.iter().flatten().count();
        let left = (device.max_samplers as usize).checked_sub(needed).ok_or_else(|| {
            crate::Error::Unsupported(format!(
                "a shader's textures and its view's need {needed} samplers, and this device has {}",
                device.max_samplers
            ))
        })?;
        self.shed =
            maps.iter_mut().filter(|slot| slot.is_some()).skip(left).map(Option::take).count();
        Ok(())
    }

    /// Whether it needs the program that has every effect.
    pub fn has_effects(&self) -> bool {
        self.code.is_some() || self.effects != Effects::default()
    }

    /// Whether it needs a program that has every input, and whose draws merge only within one material.
    fn is_mapped(&self) -> bool {
        self.has_effects()
            || self.lit && !has_plain_finish(self.material)
            || self.maps[1..].iter().any(Option::is_some)
            || self.maps[0].is_some_and(|color| color.mapping != UvMapping::default())
    }

    /// How it meets the target.
    fn fixed_state(&self, program: Program, mirrored: bool) -> PipelineDesc {
        let MaterialData { depth_test: test, depth_write, depth_bias: bias, cull, stencil, .. } =
            *self.material;
        let mut desc = PipelineDesc {
            code: self.code.clone(),
            topology: self.topology,
            cull: if self.form.backs_then_fronts { Cull::Back } else { cull },
            depth: DepthState {
                test,
                write: depth_write.unwrap_or(self.blend.is_none()),
                is_biased: bias != 0,
            },
            stencil: stencil
                .filter(|_| self.purpose.is_picture())
                .map(|it| Stencil { reference: 0, ..it }),
            blend: self.blend,
            ..PipelineDesc::new(program)
        };
        if self.form.ribbon.is_some() {
            (desc.topology, desc.cull) = (Topology::Triangles, Cull::None);
        }
        match self.purpose {
            Purpose::Cap => desc.stencil = Some(Stencil::testing(Compare::NotEqual, 0)),
            // A wall keeps out the sun from either side.
            Purpose::Shadow => (desc.cull, desc.depth.is_biased) = (Cull::None, false),
            Purpose::Layer => desc.depth = DepthState { test: true, write: true, is_biased: false },
            Purpose::Winding => {
                (desc.cull, desc.depth, desc.blend) =
                    (Cull::None, DepthState::default(), Some(Blend::KEEP));
                desc.stencil = Some(Stencil {
                    front: StencilOp::Decrement,
                    back: StencilOp::Increment,
                    ..Stencil::default()
                });
            }
            Purpose::Picture | Purpose::Attachment(_) | Purpose::Silhouette => {}
        }
        // Only culling, stencils and two-sided lighting care which side is the front.
        desc.mirrored = mirrored
            && (desc.cull != Cull::None || program.features().lit || desc.stencil.is_some());
        desc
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
                _ if self.code.is_some() && map as usize >= FIRST_OWN_TEXTURE => Usage::DataMap,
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
        if let Some(ribbon) = self.form.ribbon {
            // In 256ths of a pixel, where a program with effects has no texture layer.
            let width = material.drawn_width() * 256.0;
            paint.surface[2..].copy_from_slice(&(width as u16).to_be_bytes());
            constants.second_uvs |= ribbon == Ribbon::Dashed;
        }
        constants.alpha = self.alpha;
        constants.clearcoat = self.lit && material.clearcoat > 0.0;
        constants.transmission = match self.transmits {
            true if surface[1] > 0 => Transmission::Blurred,
            true => Transmission::Sharp,
            false => Transmission::None,
        };

        let (effects, is_custom) = (self.has_effects(), self.code.is_some());
        constants.is_custom = is_custom;
        constants.without_uvs =
            is_mapped && !(self.has_uvs && (is_custom || self.maps.iter().any(Option::is_some)));
        if effects {
            let reads_normals = self.lit || is_custom || self.effects.output == Written::Normal;
            constants.effects = Effects {
                unlit: !self.lit,
                without_normals: !(reads_normals && self.has_normals),
                ..self.effects
            };
        }
        let (texturing, vertex_colors) =
            (if is_mapped { Some(Texturing::Mapped) } else { texturing }, self.vertex_colors);
        let program = Program::Mesh(MeshFeatures {
            lit: self.lit || effects,
            texturing,
            vertex_colors,
            skinned,
            effects,
        });
        let desc = PipelineDesc { constants, ..self.fixed_state(program, mirrored) };
        key.pipeline = gpu.pipeline(&desc)?;
        // The stencils of other drawings are the renderer's own, and compare with 0.
        let stencil = material.stencil.filter(|_| self.purpose == Purpose::Picture);
        key.dynamic = DynamicState {
            depth_bias: if desc.depth.is_biased { material.depth_bias } else { 0 },
            stencil_reference: stencil.map_or(0, |it| it.reference),
        };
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
        let dashes = it.dashes.filter(|_| self.form.ribbon.is_some());
        let (scale, dash_share) = dashes.map_or((it.normal_scale, 0.0), |[dash, gap]| {
            let frequency = (dash + gap).max(1e-30).recip();
            (frequency, 1.0 - gap * frequency)
        });
        push([scale, unit(it.occlusion_strength), unit(it.transmission), blur]);
        push([
            unit(it.clearcoat),
            unit(it.clearcoat_roughness),
            it.clearcoat_normal_scale,
            dash_share,
        ]);
        if self.has_effects() {
            push(it.rim.to_linear().extend(it.rim_power.max(0.01)).into());
        }
        let used = self.maps.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let count = if self.code.is_some() { FIRST_OWN_TEXTURE } else { used };
        for texture in &self.maps[..count] {
            let UvMapping { second_set, scale, rotation, offset } =
                texture.map(|it| it.mapping).unwrap_or_default();
            let Vec2 { x: cosine, y: sine } = Vec2::from_angle(rotation);
            push([cosine * scale.x, sine * scale.y, offset.x, second_set.into()]);
            push([-sine * scale.x, cosine * scale.y, offset.y, 0.0]);
        }
        if let (Some(shader), Some(code)) = (&it.shader, &self.code) {
            shader.parameters(code).for_each(push);
        }
    }
}
