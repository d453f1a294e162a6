//! The list of programs, and the interface that they share with the backends.

use crate::{Constants, MapUse, Transmission};

/// The size of the uniform array that stands in for instancing. Of the 128 vectors that ES 2.0
/// guarantees, the rest hold the camera and the literals that some drivers keep in uniforms.
pub const INSTANCE_ARRAY_VECTORS: usize = 108;

/// The joints that a skinned program holds, at three vectors each. ES 3.0 guarantees 256 vectors.
pub const MAX_JOINTS: u32 = 76;

/// The same, in the legacy dialects.
pub const MAX_LEGACY_JOINTS: u32 = 32;

/// The lights that one draw can have.
pub const MAX_LIGHTS: usize = 8;

/// The uniform blocks, in binding order. In GLSL each is a `vec4` array of this name.
pub const UNIFORM_BLOCKS: [&str; 4] = ["Camera", "Lighting", "Material", "Joints"];

/// The vertex attributes, in location order.
pub const ATTRIBUTES: [&str; 14] = [
    "a_position",
    "a_normal",
    "a_uv",
    "a_color",
    "a_second_uv",
    "a_tangent",
    "a_joints",
    "a_weights",
    "i_row0",
    "i_row1",
    "i_row2",
    "i_color",
    "i_surface",
    "i_rect",
];

/// How many of the [`ATTRIBUTES`] are per vertex. The rest are per instance.
pub const STREAMS: usize = 8;

/// The location of `a_copy`, which stands for the per-instance attributes under
/// [`Instancing::Uniforms`](crate::Instancing::Uniforms). A skinned program has its joints there.
pub const COPY_ATTRIBUTE: u32 = 6;

/// The samplers, in binding order: one for each [`Map`], then those of the view.
pub const SAMPLERS: [&str; MAPS + 5] = [
    "u_texture",
    "u_normal",
    "u_finish",
    "u_emissive",
    "u_occlusion",
    "u_transmission",
    "u_coat",
    "u_coat_roughness",
    "u_coat_normal",
    "u_specular",
    "u_specular_color",
    "u_backdrop",
    "u_shadows",
    "u_nearer",
    "u_farther",
    "u_environment",
];

/// How many kinds of [`Map`] there are.
pub const MAPS: usize = 11;

/// A texture of a material. The earlier it is here, the more the picture would miss it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "glTF defines them")]
pub enum Map {
    Color,
    Normal,
    MetallicRoughness,
    Emissive,
    Occlusion,
    Transmission,
    Clearcoat,
    ClearcoatRoughness,
    ClearcoatNormal,
    Specular,
    SpecularColor,
}

impl Map {
    /// In order.
    pub const ALL: [Self; MAPS] = [
        Self::Color,
        Self::Normal,
        Self::MetallicRoughness,
        Self::Emissive,
        Self::Occlusion,
        Self::Transmission,
        Self::Clearcoat,
        Self::ClearcoatRoughness,
        Self::ClearcoatNormal,
        Self::Specular,
        Self::SpecularColor,
    ];
}

/// A vertex and fragment shader pair. Programs differ in attributes, varyings or samplers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    /// Tinted, textured 2D quads.
    Canvas,
    /// Quads in clip space that show a panorama.
    Sky,
    /// Instances of a unit square, each a glyph in the scene.
    Label,
    /// The same, within one layer of exact transparency.
    PeeledLabel,
    /// Instances of a mesh.
    Mesh(MeshFeatures),
    /// Quads in clip space, each pixel of which is a function of textures.
    Pass(PassKind),
}

/// What a full-screen pass does. Each has a file in `glsl/passes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "its file says")]
pub enum PassKind {
    Copy,
    Shrink,
    Glow,
    Blur,
    Fxaa,
    Occlusion,
    Darken,
    Grade,
    ToneMap,
    Outline,
    Lamps,
    /// A user's, which only a bundle has.
    Custom,
}

/// What a mesh program reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MeshFeatures {
    /// Normals, the lights and the environment.
    pub lit: bool,
    /// Texture coordinates, and textures.
    pub texturing: Option<Texturing>,
    /// A colour per vertex.
    pub vertex_colors: bool,
    /// Joints and weights.
    pub skinned: bool,
    /// All of [`Effects`](crate::Effects). Such a program is lit and mapped.
    pub effects: bool,
}

/// How a mesh program is textured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texturing {
    /// Its colour, by one image or by each instance's rectangle of it.
    Plain,
    /// Its colour, by each instance's layer of an array.
    Layered,
    /// By the [`Constants::maps`], each with coordinates of its own.
    Mapped,
}

/// A bit for each flag that is set.
fn mask(flags: impl IntoIterator<Item = bool>) -> u32 {
    flags.into_iter().zip(0..).map(|(flag, bit)| u32::from(flag) << bit).sum()
}

/// The bits that are set, lowest first.
pub fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

impl Program {
    /// Every program.
    pub fn all() -> Vec<Self> {
        let mut programs = vec![Self::Canvas, Self::Sky, Self::Label, Self::PeeledLabel];
        for texturing in
            [None, Some(Texturing::Plain), Some(Texturing::Layered), Some(Texturing::Mapped)]
        {
            programs.extend((0..8).map(|flags| {
                let [skinned, vertex_colors, lit] = [1, 2, 4].map(|flag| flags & flag != 0);
                Self::Mesh(MeshFeatures { lit, texturing, vertex_colors, skinned, effects: false })
            }));
        }
        let last_four: Vec<_> =
            programs[programs.len() - 4..].iter().map(|it| it.features()).collect();
        programs.extend(
            last_four.into_iter().map(|it| Self::Mesh(MeshFeatures { effects: true, ..it })),
        );
        use PassKind::*;
        programs.extend(
            [Copy, Shrink, Glow, Blur, Fxaa, Occlusion, Darken, Grade, ToneMap, Outline, Lamps]
                .map(Self::Pass),
        );
        programs
    }

    /// The stem of its source files.
    pub fn source(self) -> &'static str {
        match self {
            Self::Canvas => "canvas",
            Self::Sky => "sky",
            Self::Label | Self::PeeledLabel => "label",
            Self::Mesh(_) => "mesh",
            Self::Pass(_) => "pass",
        }
    }

    /// What it reads, if it is a mesh program. Any other has a plain texture and no more.
    pub fn features(self) -> MeshFeatures {
        match self {
            Self::Mesh(features) => features,
            _ => MeshFeatures { texturing: Some(Texturing::Plain), ..Default::default() },
        }
    }

    /// The preprocessor names that select it from its source.
    pub fn defines(self) -> Vec<&'static str> {
        let features = match self {
            Self::Mesh(features) => features,
            Self::Pass(PassKind::Lamps) => return vec!["LAMPS", "EFFECTS"],
            Self::PeeledLabel => return vec!["EFFECTS"],
            _ => return vec![],
        };
        let switches = [
            ("LIT", features.lit),
            ("TEXTURED", features.texturing.is_some()),
            ("LAYERED", self.is_layered()),
            ("MAPPED", features.texturing == Some(Texturing::Mapped)),
            ("VERTEX_COLORS", features.vertex_colors),
            ("SKINNED", features.skinned),
            ("EFFECTS", features.effects),
        ];
        switches.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect()
    }

    /// Its folder under `generated/`.
    pub fn name(self) -> String {
        match self {
            Self::Pass(kind) => format!("pass-{kind:?}"),
            _ => [vec![self.source()], self.defines()].concat().join("-"),
        }
        .to_lowercase()
    }

    /// Whether its first sampler is of an array texture.
    pub fn is_layered(self) -> bool {
        self.features().texturing == Some(Texturing::Layered)
    }

    /// A bit for each of the [`ATTRIBUTES`] that it declares.
    pub fn declared_attributes(self) -> u32 {
        let [position, uv, color, transform_and_tint, rect] =
            [1, 1 << 2, 1 << 3, 0b1111 << STREAMS, 1 << 13];
        let MeshFeatures { lit, texturing, vertex_colors, skinned, .. } = match self {
            Self::Canvas => return position | uv | color,
            Self::Sky | Self::Pass(_) => return position,
            Self::Label | Self::PeeledLabel => return position | transform_and_tint | rect,
            Self::Mesh(features) => features,
        };
        let [plain, mapped] = [Texturing::Plain, Texturing::Mapped].map(|it| texturing == Some(it));
        let per_vertex = [
            true,
            lit,
            texturing.is_some(),
            vertex_colors,
            mapped,
            mapped && lit,
            skinned,
            skinned,
        ];
        mask(per_vertex) | transform_and_tint | mask([lit || self.is_layered(), plain]) << 12
    }

    /// A bit for each of the [`ATTRIBUTES`] whose values matter.
    pub fn attributes(self, constants: &Constants) -> u32 {
        if self.features().texturing != Some(Texturing::Mapped) {
            return self.declared_attributes();
        }
        let lacks = |map: Map| constants.maps[map as usize] == MapUse::Absent;
        let [normal, uv, second_uv, tangent] = [
            constants.effects.without_normals,
            constants.without_uvs,
            !constants.second_uvs,
            constants.effects.ribbon.is_none()
                && lacks(Map::Normal)
                && (constants.is_custom || lacks(Map::ClearcoatNormal)),
        ];
        self.declared_attributes() & !mask([false, normal, uv, false, second_uv, tangent])
    }

    /// A bit for each of the [`SAMPLERS`] that it reads.
    pub fn samplers(self, constants: &Constants) -> u32 {
        let MeshFeatures { lit, texturing, .. } = self.features();
        let (maps, effects) =
            (constants.maps.iter().map(|&map| map != MapUse::Absent), constants.effects);
        let backdrop = constants.transmission != Transmission::None || effects.deferred;
        let own = match texturing == Some(Texturing::Mapped) && lit || matches!(self, Self::Pass(_))
        {
            true => mask(maps.chain([backdrop, effects.shadows, effects.peel, effects.peel])),
            false if self == Self::PeeledLabel => 1 | mask([false, false, true, true]) << MAPS,
            false => texturing.is_some().into(),
        };
        own | u32::from(lit) << (SAMPLERS.len() - 1)
    }

    /// How many per-instance [`ATTRIBUTES`] there are, up to the last that it reads.
    pub fn instance_vectors(self) -> usize {
        (u32::BITS - (self.declared_attributes() >> STREAMS).leading_zeros()) as usize
    }
}
