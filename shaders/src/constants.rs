//! What varies within a program.

use crate::MAPS;

/// Specialization constants. They vary a program's arithmetic, and which of its inputs matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Constants {
    /// What becomes of alpha.
    pub alpha: AlphaUse,
    /// The colour's sampler returns sRGB-encoded values, which the shader must decode.
    pub decode_texels: bool,
    /// The colour's texture is multiplied by its alpha.
    pub premultiplied_texels: bool,
    /// Wrap the colour's u and v in the shader, inside the instance's rectangle of the texture.
    pub wrap: Option<[Wrap; 2]>,
    /// Some map takes the second set of texture coordinates.
    pub second_uvs: bool,
    /// The surface has a clear coat.
    pub clearcoat: bool,
    /// What is behind the surface shows through it.
    pub transmission: Transmission,
    /// By [`Map`](crate::Map), for [`Texturing::Mapped`](crate::Texturing::Mapped).
    pub maps: [MapUse; MAPS],
    /// A mapped program's mesh has no first set of texture coordinates.
    pub without_uvs: bool,
    /// The maps from [`FIRST_OWN_TEXTURE`](crate::FIRST_OWN_TEXTURE) on are a custom shader's textures.
    pub is_custom: bool,
    /// For a program with [`effects`](crate::MeshFeatures::effects), and for any that is no mesh program.
    pub effects: Effects,
}

/// What a draw does beyond plain shading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effects {
    /// What it writes.
    pub output: Written,
    /// How light is fitted to the screen.
    pub tone_curve: ToneCurve,
    /// No light falls on it.
    pub unlit: bool,
    /// Its mesh has no normals.
    pub without_normals: bool,
    /// It samples the shadow atlas.
    pub shadows: bool,
    /// It fades with depth.
    pub fog: bool,
    /// Planes cut it.
    pub clip: bool,
    /// It keeps to one layer of translucent surfaces.
    pub peel: bool,
    /// It samples the light of its lamps, which an earlier pass has added up.
    pub deferred: bool,
    /// Its outline glows.
    pub rim: bool,
    /// Its triangles stand for lines or points that have a width.
    pub ribbon: Option<Ribbon>,
}

/// How a line that has a width is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ribbon {
    /// Whole.
    Solid = 1,
    /// In dashes, by the distance that is its second texture coordinate.
    Dashed = 2,
}

/// What a fragment shader writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Written {
    /// The picture, tone-mapped and encoded.
    #[default]
    Color,
    /// The picture, in linear light.
    Light,
    /// Packed depth.
    Depth,
    /// The encoded base colour, and metallic.
    Base,
    /// The packed normal, and roughness.
    Normal,
}

/// How light of any brightness is fitted to the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ToneCurve {
    /// Khronos PBR Neutral: colours stay as they were painted, and highlights roll off.
    #[default]
    Neutral,
    /// Narkowicz's fit to ACES, with more contrast.
    Filmic,
    /// None: what is too bright is clipped.
    Clipped,
}

impl Constants {
    /// The values, by constant id.
    pub fn values(self) -> Vec<i32> {
        let [u, v] = self.wrap.map_or([0; 2], |wrap| wrap.map(|mode| mode as i32));
        let color =
            [self.alpha as i32, self.decode_texels.into(), self.premultiplied_texels.into(), u, v];
        let surface = [self.second_uvs.into(), self.clearcoat.into(), self.transmission as i32];
        let Effects {
            output,
            tone_curve,
            unlit,
            without_normals,
            shadows,
            fog,
            clip,
            peel,
            deferred,
            rim,
            ribbon,
        } = self.effects;
        let switches =
            [self.without_uvs, unlit, without_normals, shadows, fog, clip, peel, deferred, rim]
                .map(i32::from);
        [
            &color[..],
            &surface,
            &self.maps.map(|map| map as i32),
            &[output as i32, tone_curve as i32],
            &switches,
            &[ribbon.map_or(0, |it| it as i32)],
        ]
        .concat()
    }
}

/// Whether a [`Map`](crate::Map) is there, and how it is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MapUse {
    /// Only its factor counts.
    #[default]
    Absent = 0,
    /// As the sampler returns it.
    Linear = 1,
    /// The shader decodes it from sRGB.
    Encoded = 2,
}

/// How what is behind a surface shows through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Transmission {
    /// It does not.
    #[default]
    None = 0,
    /// As through polished glass.
    Sharp = 1,
    /// Blurred by the surface's roughness.
    Blurred = 2,
}

/// What a fragment shader does with alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AlphaUse {
    /// Writes 1.
    #[default]
    Opaque = 0,
    /// Discards fragments below the cutoff, and writes 1.
    Mask = 1,
    /// Writes it, and premultiplies the colour.
    Blend = 2,
}

/// What a texture coordinate outside 0 to 1 samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The nearest edge.
    Clamp = 1,
    /// The texture again.
    Repeat = 2,
    /// The texture again, every other copy mirrored.
    Mirror = 3,
}
