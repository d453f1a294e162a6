//! From the properties that a shape inherits to a material.

use super::textures::{Laying, Role};
use super::{Builder, color, follow};
use crate::nif::blocks::fields::{FALLOUT_4, Link, V20_2};
use crate::nif::blocks::{Block, properties};
use crate::{
    AlphaMode, Blend, BlendFactor, Color, Compare, Cull, Material, MaterialData, Result, Shading,
    Stencil, StencilOp,
};

const BLENDS: u16 = 1;
const TESTS_ALPHA: u16 = 1 << 9;
const NO_SORT: u16 = 1 << 13;
const GLOW_SLOT: usize = 4;
/// Of a Bethesda shader's two words of flags.
const SPECULAR: u32 = 1;
const TWO_SIDED: u32 = 1 << 4;
const VERTEX_COLORS: u32 = 1 << 5;
const GLOW_MAP: u32 = 1 << 6;
const MODEL_SPACE_NORMALS: u32 = 1 << 12;

/// The nearest property of each kind.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Inherited {
    material: Link,
    alpha: Link,
    depth: Link,
    vertex_color: Link,
    stencil: Link,
    specular: Link,
    wireframe: Link,
    texturing: Link,
    shader: Link,
    pub keeps_tree_order: bool,
}

/// The usual match of a Phong exponent to a GGX lobe.
fn roughness(glossiness: f32) -> f32 {
    (2.0 / (glossiness.max(0.0) + 2.0)).powf(0.25)
}

fn shine(data: &mut MaterialData, tint: [f32; 3], roughness: f32) {
    (data.specular, data.specular_color, data.roughness) =
        (1.0, color(tint, 1.0).to_linear(), roughness);
}

impl Builder<'_, '_, '_> {
    pub(super) fn inherit(&self, mut it: Inherited, link: Link) -> Result<Inherited> {
        *match self.block(link)? {
            None | Some(Block::Undrawn) => return Ok(it),
            Some(Block::Material(_)) => &mut it.material,
            Some(Block::Alpha(_)) => &mut it.alpha,
            Some(Block::Depth(_)) => &mut it.depth,
            Some(Block::VertexColor(_)) => &mut it.vertex_color,
            Some(Block::Stencil(_)) => &mut it.stencil,
            Some(Block::Specular(_)) => &mut it.specular,
            Some(Block::Wireframe(_)) => &mut it.wireframe,
            Some(Block::Texturing(_)) => &mut it.texturing,
            Some(Block::OldShader(_) | Block::LightingShader(_) | Block::EffectShader(_)) => {
                &mut it.shader
            }
            Some(_) => return Err(self.misplaced(link)),
        } = link;
        Ok(it)
    }

    /// Whether vertex colours count, and whether light does.
    fn color_modes(&self, it: Inherited) -> Result<[bool; 2]> {
        let modes = |it: &properties::VertexColor| {
            it.modes.unwrap_or([it.base.flags >> 4 & 3, it.base.flags >> 3 & 1].map(u32::from))
        };
        let [source, lighting] = follow!(self, it.vertex_color, VertexColor).map_or([2, 1], modes);
        Ok([source == 1 || source == 2 && lighting != 0, lighting != 0 && source != 1])
    }

    pub(super) fn uses_vertex_colors(&self, it: Inherited) -> Result<bool> {
        Ok(match self.block(it.shader)? {
            Some(Block::LightingShader(shader)) => shader.flags[1] & VERTEX_COLORS != 0,
            _ => self.color_modes(it)?[0],
        })
    }

    /// Such a shape is drawn as the tree is walked, ahead of those that are sorted.
    pub(super) fn is_unsorted(&self, it: Inherited) -> Result<bool> {
        Ok(!it.keeps_tree_order
            && follow!(self, it.alpha, Alpha)
                .is_some_and(|it| it.base.flags & (BLENDS | NO_SORT) == BLENDS | NO_SORT))
    }

    pub(super) fn material(&mut self, it: Inherited, has_colors: bool) -> Result<Material> {
        if let Some(known) = self.materials.get(&(it, has_colors)) {
            return Ok(known.clone());
        }
        self.spend(2, size_of::<MaterialData>())?;
        let mut data = Material::lit(Color::WHITE).data();
        (data.specular, data.roughness, data.alpha) = (0.0, 1.0, AlphaMode::Opaque);
        self.set_colors(&mut data, it, has_colors)?;
        self.set_textures(&mut data, it.texturing)?;
        self.set_shader(&mut data, it.shader)?;
        // What is emitted passes through the colour's texture too.
        if data.emissive_map.is_none() && data.emissive != Color::BLACK {
            data.emissive_map = data.texture.clone();
        }
        if let Some(alpha) = follow!(self, it.alpha, Alpha) {
            set_alpha(&mut data, alpha);
        }
        let (is_unsorted, depth) =
            (self.is_unsorted(it)?, follow!(self, it.depth, Depth).map_or(3, |it| it.base.flags));
        data.depth_test = depth & 1 != 0;
        data.depth_write = if depth & 2 == 0 { Some(false) } else { is_unsorted.then_some(true) };
        data.wireframe = follow!(self, it.wireframe, Wireframe).is_some_and(|it| it.flags & 1 != 0);
        if let Some(stencil) = follow!(self, it.stencil, Stencil) {
            self.set_stencil(&mut data, stencil);
        }

        let material = Material::lit(Color::WHITE).with(|it| *it = data);
        self.assets.materials.push(material.clone());
        self.materials.insert((it, has_colors), material.clone());
        Ok(material)
    }

    fn set_colors(&self, data: &mut MaterialData, it: Inherited, has_colors: bool) -> Result<()> {
        let [_, is_lit] = self.color_modes(it)?;
        data.shading = if is_lit { Shading::Lit } else { Shading::Unlit };
        let Some(source) = follow!(self, it.material, Material) else { return Ok(()) };
        // Vertex colours take the place of the material's own.
        let own = if is_lit {
            source.diffuse.filter(|_| !has_colors)
        } else {
            Some(source.emissive).filter(|_| !has_colors)
        };
        data.color = color(own.unwrap_or([1.0; 3]), source.alpha);
        data.emissive = color(source.emissive, 1.0);
        data.emissive_strength =
            source.emissive_strength.filter(|it| it.is_finite()).unwrap_or(1.0);
        if follow!(self, it.specular, Specular).is_some_and(|it| it.flags & 1 != 0) {
            shine(data, source.specular, roughness(source.glossiness));
        }
        Ok(())
    }

    fn set_textures(&mut self, data: &mut MaterialData, link: Link) -> Result<()> {
        let Some(it) = follow!(self, link, Texturing) else { return Ok(()) };
        let map = |slot: usize| it.first.0.get(slot).and_then(|slot| slot.map.as_ref());
        data.texture = self.map(map(0), Role::Color)?;
        data.emissive_map = self.map(map(GLOW_SLOT), Role::Color)?;
        data.normal_map = self.map(
            it.seventh.map.as_ref().filter(|_| self.file.flavor.since(V20_2)),
            Role::Normals,
        )?;
        if data.emissive_map.is_some() {
            data.emissive = Color::WHITE;
        }
        let replaces = it.apply.unwrap_or(u32::from(it.flags >> 1 & 7)) == 0;
        if replaces && data.texture.is_some() {
            (data.shading, data.color) = (Shading::Unlit, Color::WHITE);
        }
        if (1..GLOW_SLOT).any(|slot| map(slot).is_some())
            || it.bump.is_used.0
            || it.decals.0.iter().any(|slot| slot.is_used.0)
        {
            self.assets.warn("dark, detail, gloss, bump and decal textures were left out");
        }
        Ok(())
    }

    fn set_shader(&mut self, data: &mut MaterialData, link: Link) -> Result<()> {
        let (set, flags, laying, file) = match self.block(link)? {
            Some(Block::OldShader(it)) => (
                it.textures,
                [0, GLOW_MAP],
                Laying::new(it.clamping, [0.0; 2], [1.0; 2]),
                Some(&it.file.0).filter(|it| !it.is_empty()),
            ),
            Some(Block::EffectShader(it)) => {
                let [r, g, b, alpha] = it.color;
                data.color = color([r, g, b], alpha);
                (
                    Link::default(),
                    it.flags,
                    Laying::new(it.clamping.into(), it.offset, it.scale),
                    Some(&it.file.0),
                )
            }
            Some(Block::LightingShader(it)) => {
                (data.color, data.emissive) =
                    (Color::WHITE.with_alpha(it.alpha), color(it.emissive, 1.0));
                data.emissive_strength =
                    Some(it.emissive_strength).filter(|it| it.is_finite()).unwrap_or(1.0);
                if it.flags[0] & SPECULAR != 0 {
                    let is_smoothness = self.file.flavor.bethesda >= FALLOUT_4;
                    let roughness = if is_smoothness {
                        (1.0 - it.glossiness).max(0.3)
                    } else {
                        roughness(it.glossiness)
                    };
                    shine(
                        data,
                        it.specular.map(|channel| channel * it.specular_strength),
                        roughness,
                    );
                }
                (it.textures, it.flags, Laying::new(it.clamping, it.offset, it.scale), None)
            }
            _ => return Ok(()),
        };
        data.cull = if flags[1] & TWO_SIDED != 0 { Cull::None } else { Cull::Back };
        if let Some(file) = file {
            (data.shading, data.texture) =
                (Shading::Unlit, self.file_texture(file, Role::Color)?.map(|it| laying.apply(&it)));
        }
        let Some(set) = follow!(self, set, TextureSet) else { return Ok(()) };
        let slots = [
            (&mut data.texture, Role::Color, true),
            (&mut data.normal_map, Role::Normals, flags[0] & MODEL_SPACE_NORMALS == 0),
            (&mut data.emissive_map, Role::Color, flags[1] & GLOW_MAP != 0),
        ];
        for ((map, role, _), file) in
            slots.into_iter().zip(&set.files.0).filter(|((.., is_used), _)| *is_used)
        {
            *map = self.file_texture(&file.0, role)?.map(|it| laying.apply(&it));
        }
        Ok(())
    }

    fn set_stencil(&mut self, data: &mut MaterialData, it: &properties::Stencil) {
        let (bits, [reference, mask]) = (
            |from: u32, count: u32| u32::from(it.flags) >> from & ((1 << count) - 1),
            it.reference_and_mask,
        );
        let packed =
            [bits(12, 3), reference, mask, bits(1, 3), bits(4, 3), bits(7, 3), bits(10, 2)];
        let [function, reference, _, fail, hidden, pass, faces] = it.settings.unwrap_or(packed);
        data.cull = match faces {
            2 => Cull::Front,
            3 => Cull::None,
            _ => data.cull,
        };
        if it.settings.map_or(bits(0, 1), |_| it.enabled.into()) == 0 {
            return;
        }
        let (compare, action) = {
            use {Compare::*, StencilOp::*};
            let zero = if reference == 0 { Replace } else { Keep };
            (
                [Never, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Always]
                    [function.min(7) as usize],
                [Keep, zero, Replace, Increment, Decrement, Invert][pass.min(5) as usize],
            )
        };
        if fail != 0 || hidden != 0 || pass == 1 && reference != 0 {
            self.assets
                .warn("stencil actions that zero, or that follow a failed test, were left out");
        }
        data.stencil =
            Some(Stencil { reference: reference as u8, compare, front: action, back: action })
                .filter(|_| (compare, action) != (Compare::Always, StencilOp::Keep));
    }
}

/// A material either blends or masks. One that does both masks if its test cuts most of what would blend.
fn set_alpha(data: &mut MaterialData, it: &properties::Alpha) {
    use BlendFactor::*;
    const FACTORS: [BlendFactor; 10] = [
        One,
        Zero,
        SourceColor,
        OneMinusSourceColor,
        DestinationColor,
        OneMinusDestinationColor,
        SourceAlpha,
        OneMinusSourceAlpha,
        DestinationAlpha,
        OneMinusDestinationAlpha,
    ];
    let flags = it.base.flags;
    let cutoff = match flags >> 10 & 7 {
        _ if flags & TESTS_ALPHA == 0 => None,
        4 | 5 => Some((f32::from(it.threshold) + 0.5) / 255.0),
        2 | 6 => Some(f32::from(it.threshold) / 255.0),
        _ => None,
    };
    let [source, destination] =
        [1, 5].map(|shift| FACTORS.get(usize::from(flags >> shift & 15)).copied().unwrap_or(One));
    let is_solid = data.color.a == 255;
    let takes_alpha =
        [source, destination].iter().any(|it| matches!(it, SourceAlpha | OneMinusSourceAlpha));
    if flags & BLENDS != 0 && !takes_alpha && cutoff.is_none() {
        data.color.a = 255;
    }
    data.alpha = match cutoff {
        Some(cutoff) if flags & BLENDS == 0 || is_solid && cutoff >= 0.25 => {
            AlphaMode::Mask(cutoff)
        }
        _ if flags & BLENDS == 0 || (source, destination) == (One, Zero) => AlphaMode::Opaque,
        // Our source has been multiplied by its alpha already.
        _ => AlphaMode::Blend(Blend {
            color: [if source == SourceAlpha { One } else { source }, destination],
            ..Blend::ALPHA
        }),
    }
}
