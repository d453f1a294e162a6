//! What says how a subtree looks.

use super::fields::*;
use super::nodes::Named;

const BUMP_SLOT: usize = 5;
const PARALLAX_SLOT: usize = 7;

layouts! { v;
    Flags { named(v): Named, flags: u16 }
    Material {
        named(v): Named, flags: u16 where v.before(V10_1), ambient(3, 4): Skip where v.bethesda < 26,
        diffuse: Option<[f32; 3]> where v.bethesda < 26, specular: [f32; 3], emissive: [f32; 3], glossiness: f32, alpha: f32,
        emissive_strength: Option<f32> where v.bethesda > 21,
    }
    Alpha { base(v): Flags, threshold: u8 }
    Depth { base(v): Flags, function: u32 where v.since(V10_0) && v.before(V20_1) }
    /// The modes are the source and the lighting. Later files pack them into the flags.
    VertexColor { base(v): Flags, modes: Option<[u32; 2]> where v.before(V20_1) }
    /// The settings are the function, the reference, the mask, the three actions and the faces to draw.
    Stencil {
        named(v): Named, flags: u16 where v.before(V10_1) || v.since(V20_1),
        enabled: u8 where v.before(V20_1), settings: Option<[u32; 7]> where v.before(V20_1),
        reference_and_mask: [u32; 2] where v.since(V20_1),
    }

    UvTransform { offset: [f32; 2], scale: [f32; 2], rotation: f32, method: u32, center: [f32; 2] }
    /// The settings are the clamping, the filter and the set of coordinates. Later files pack them.
    Map {
        source: Link, settings: Option<[u32; 3]> where v.before(V20_1), packed: u16 where v.since(V20_1),
        console(if v.before(V10_0) { 3 } else { 2 }, 2): Skip where v.before(V20_0),
        has_transform(v): Flag where v.since(V10_1), transform(v): Option<UvTransform> where has_transform.0,
    }
    /// `extra` is how many numbers follow its map.
    Slot(extra: usize) { is_used(v): Flag, map(v): Option<Map> where is_used.0, numbers(extra, 4): Skip where is_used.0 }
    Texturing {
        named(v): Named, flags: u16 where v.before(V10_1) || v.since(V20_1), apply: Option<u32> where v.before(V20_1), count: u32,
        first((count as usize).min(BUMP_SLOT), (v, 0)): Many<Slot>, bump(v, 6): Slot where count as usize > BUMP_SLOT,
        seventh(v, 0): Slot where count > 6, eighth(v, v.since(V20_2).into()): Slot where count as usize > PARALLAX_SLOT,
        decals((count as usize).saturating_sub(PARALLAX_SLOT + 1), (v, 0)): Many<Slot>,
        shader_count: u32 where v.since(V10_0), for_shader(shader_count as usize, (v, 1)): Many<Slot>,
    }
    SourceTexture {
        named(v): Named, external: u8, has_pixels: u8 where external == 0 && v.before(V10_1),
        file(v): Name where external != 0 || v.since(V10_1), pixels: Link where external == 0 || v.since(V10_1),
        preferences(13 + usize::from(v.since(V10_2)) + usize::from(v.since(V20_2)), 1): Skip,
    }
    Channel { kind: u32, convention: u32, bits: u8, signed: u8 }
    /// Each level is a width, a height and an offset.
    Pixels {
        format: u32, masks: Option<[u32; 4]> where v.before(V20_0),
        details(if v.since(V20_0) { 14 } else if v.since(V10_1) { 16 } else { 12 }, 1): Skip,
        channels(4, (v,)): Many<Channel> where v.since(V20_0),
        palette: Link, level_count: u32, pixel_bytes: u32, levels(level_count as usize): Array<[u32; 3]>,
        size: u32, faces: Option<u32> where v.since(V20_0),
        bytes((size as usize).saturating_mul(faces.unwrap_or(1) as usize)): Array<u8>,
    }
    Palette { has_alpha: u8, colors: List<[u8; 4]> }

    TextureSet { count: u32, files(count as usize, ()): Many<Text> }
    /// Fallout 3's. It has a texture set if it is lit, and else one file.
    OldShader(is_lit: bool) {
        base(v): Flags, kind: u32, flags: [u32; 2], environment: f32, clamping: u32,
        textures: Link where is_lit, file: Text where !is_lit,
    }
    LightingShader {
        kind: u32, named(v): Named, flags: [u32; 2], offset: [f32; 2], scale: [f32; 2], textures: Link,
        emissive: [f32; 3], emissive_strength: f32, material(v): Name where v.bethesda >= FALLOUT_4, clamping: u32,
        alpha: f32, refraction: f32, glossiness: f32, specular: [f32; 3], specular_strength: f32,
    }
    EffectShader {
        named(v): Named, flags: [u32; 2], offset: [f32; 2], scale: [f32; 2], file: Text, clamping: u8,
        falloff(19, 1): Skip, color: [f32; 4],
    }
}
