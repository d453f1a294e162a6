//! The list of programs, and the interface that they share with the backends.

/// The size of the uniform array that stands in for instancing. Of the 128 vectors that ES 2.0
/// guarantees, the rest hold the camera and the literals that some drivers keep in uniforms.
pub const INSTANCE_ARRAY_VECTORS: usize = 108;

/// The uniform blocks, in binding order. In GLSL each is a `vec4` array of this name.
pub const UNIFORM_BLOCKS: [&str; 3] = ["Camera", "Lighting", "Material"];

/// The vertex attributes, in location order. The first four are per vertex.
pub const ATTRIBUTES: [&str; 10] = [
    "a_position",
    "a_normal",
    "a_uv",
    "a_color",
    "i_row0",
    "i_row1",
    "i_row2",
    "i_color",
    "i_surface",
    "i_rect",
];

/// The location of the first per-instance attribute, and of `a_copy`, which replaces them all
/// under [`Instancing::Uniforms`](crate::Instancing::Uniforms).
pub const FIRST_INSTANCE_ATTRIBUTE: usize = 4;

/// The id of the constant that turns a GL shader's output upside down, for a window.
pub const FLIP_Y_CONSTANT: usize = 5;

/// A vertex and fragment shader pair. Programs differ in attributes, varyings or samplers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    /// Tinted, textured 2D quads.
    Canvas,
    /// Instances of a unit square, each a glyph in the scene.
    Label,
    /// Instances of a mesh.
    Mesh(MeshFeatures),
}

/// What a mesh program reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MeshFeatures {
    /// Normals, and the lights.
    pub lit: bool,
    /// Texture coordinates, and a texture of this kind.
    pub texture: Option<TextureKind>,
    /// A colour per vertex.
    pub vertex_colors: bool,
}

/// The type of a sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureKind {
    /// One image.
    Plain,
    /// An array of images of one size.
    Layered,
}

impl Program {
    /// Every program.
    pub fn all() -> Vec<Self> {
        let mut programs = vec![Self::Canvas, Self::Label];
        for lit in [false, true] {
            for texture in [None, Some(TextureKind::Plain), Some(TextureKind::Layered)] {
                programs.extend(
                    [false, true].map(|vertex_colors| {
                        Self::Mesh(MeshFeatures { lit, texture, vertex_colors })
                    }),
                );
            }
        }
        programs
    }

    /// The stem of its source files.
    pub fn source(self) -> &'static str {
        match self {
            Self::Canvas => "canvas",
            Self::Label => "label",
            Self::Mesh(_) => "mesh",
        }
    }

    /// The preprocessor names that select it from its source.
    pub fn defines(self) -> Vec<&'static str> {
        let Self::Mesh(features) = self else { return vec![] };
        let switches = [
            ("LIT", features.lit),
            ("TEXTURED", features.texture.is_some()),
            ("LAYERED", features.texture == Some(TextureKind::Layered)),
            ("VERTEX_COLORS", features.vertex_colors),
        ];
        switches.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect()
    }

    /// Its folder under `generated/`.
    pub fn name(self) -> String {
        [vec![self.source()], self.defines()].concat().join("-").to_lowercase()
    }

    /// The kind of texture that it samples, if any.
    pub fn texture(self) -> Option<TextureKind> {
        match self {
            Self::Canvas | Self::Label => Some(TextureKind::Plain),
            Self::Mesh(features) => features.texture,
        }
    }

    /// A bit for each of the [`ATTRIBUTES`] that it reads.
    pub fn attribute_mask(self) -> u32 {
        let [position, normal, uv, color, _, _, _, _, surface, rect] =
            std::array::from_fn(|i| 1 << i);
        let transform_and_tint = 0b1111 << FIRST_INSTANCE_ATTRIBUTE;
        let mesh = match self {
            Self::Canvas => return position | uv | color,
            Self::Label => return position | transform_and_tint | rect,
            Self::Mesh(mesh) => mesh,
        };
        let lit = if mesh.lit { normal | surface } else { 0 };
        let colored = if mesh.vertex_colors { color } else { 0 };
        let textured = match mesh.texture {
            None => 0,
            Some(TextureKind::Plain) => uv | rect,
            Some(TextureKind::Layered) => uv | surface,
        };
        position | transform_and_tint | lit | colored | textured
    }

    /// Whether it reads the attribute at this location of [`ATTRIBUTES`].
    pub fn reads_attribute(self, location: usize) -> bool {
        self.attribute_mask() >> location & 1 == 1
    }

    /// How many per-instance [`ATTRIBUTES`] there are, up to the last that it reads.
    pub fn instance_vectors(self) -> usize {
        let per_instance = self.attribute_mask() >> FIRST_INSTANCE_ATTRIBUTE;
        (u32::BITS - per_instance.leading_zeros()) as usize
    }
}

/// Specialization constants. They vary a program's arithmetic, never its interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Constants {
    /// What becomes of alpha.
    pub alpha: AlphaUse,
    /// The sampler returns sRGB-encoded values, which the shader must decode.
    pub decode_texels: bool,
    /// The texture's colour is multiplied by its alpha.
    pub premultiplied_texels: bool,
    /// Wrap u and v in the shader, inside the instance's rectangle of the texture.
    pub wrap: Option<[Wrap; 2]>,
}

impl Constants {
    /// The values, by constant id.
    pub fn values(self) -> [i32; 5] {
        let [u, v] = self.wrap.map_or([0; 2], |wrap| wrap.map(|mode| mode as i32));
        [self.alpha as i32, self.decode_texels.into(), self.premultiplied_texels.into(), u, v]
    }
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
