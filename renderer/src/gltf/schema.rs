//! The JSON of glTF, as far as Ashglow uses it. Nothing is checked here: each index and range is checked
//! where it is used, so that a fault in a part that is not needed does no harm.

use crate::{Filter, Interpolation, Property, Topology, Wrap};
use serde_json::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Any member may be left out, and one that has its type's default is not written. A member that glTF
/// requires, or gives another default, is an `Option`.
macro_rules! objects {
    ($($(#[$about:meta])* $name:ident { $($member:ident $(as $spelling:literal)?: $kind:ty),* $(,)? })*) => {$(
        $(#[$about])*
        #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {$(
            #[serde(skip_serializing_if = "crate::gltf::schema::is_default" $(, rename = $spelling)?)]
            pub $member: $kind,
        )*}
    )*};
}
pub(super) use objects;

/// Pairs of values and the way that a file spells them.
pub struct Names<T: 'static, N: 'static>(pub &'static [(T, N)]);

impl<T: Copy + PartialEq, N: Copy> Names<T, N> {
    pub fn name(&self, value: T) -> Option<N> {
        self.0.iter().find(|pair| pair.0 == value).map(|pair| pair.1)
    }

    /// `what` is for the error.
    pub fn value<M: PartialEq<N> + std::fmt::Debug>(
        &self,
        name: M,
        what: &str,
    ) -> crate::Result<T> {
        let found = self.0.iter().find(|pair| name == pair.1).map(|pair| pair.0);
        found.ok_or_else(|| {
            crate::Error::Invalid(format!("its {what}, {name:?}, is not a known one"))
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

pub const COMPONENTS: Names<Component, u32> = Names(&[
    (Component::I8, 5120),
    (Component::U8, 5121),
    (Component::I16, 5122),
    (Component::U16, 5123),
    (Component::U32, 5125),
    (Component::F32, 5126),
]);
pub const WIDTHS: Names<usize, &str> =
    Names(&[(1, "SCALAR"), (2, "VEC2"), (3, "VEC3"), (4, "VEC4"), (16, "MAT4")]);
pub const MODES: Names<Topology, u32> =
    Names(&[(Topology::Points, 0), (Topology::Lines, 1), (Topology::Triangles, 4)]);
pub const WRAPS: Names<Wrap, u32> =
    Names(&[(Wrap::Repeat, 10497), (Wrap::Clamp, 33071), (Wrap::Mirror, 33648)]);
/// Each within a mip level, and between levels.
pub const FILTERS: Names<(Filter, Option<Filter>), u32> = Names(&[
    ((Filter::Nearest, None), 9728),
    ((Filter::Linear, None), 9729),
    ((Filter::Nearest, Some(Filter::Nearest)), 9984),
    ((Filter::Linear, Some(Filter::Nearest)), 9985),
    ((Filter::Nearest, Some(Filter::Linear)), 9986),
    ((Filter::Linear, Some(Filter::Linear)), 9987),
]);
pub const PROPERTIES: Names<Property, &str> = Names(&[
    (Property::Translation, "translation"),
    (Property::Rotation, "rotation"),
    (Property::Scale, "scale"),
    (Property::MorphWeights, "weights"),
]);
pub const INTERPOLATIONS: Names<Interpolation, &str> = Names(&[
    (Interpolation::Linear, "LINEAR"),
    (Interpolation::Step, "STEP"),
    (Interpolation::CubicSpline, "CUBICSPLINE"),
]);

pub type Index = Option<usize>;
/// Accessors, by the name of the attribute.
pub type Attributes = BTreeMap<String, usize>;

pub type Name = Option<Arc<str>>;
pub type Extras = Option<Arc<Value>>;

objects! {
    Root {
        asset: Asset,
        extensions_used: Vec<String>, extensions_required: Vec<String>, extensions: RootExtensions,
        scene: Index, scenes: Vec<Scene>, nodes: Vec<Node>, cameras: Vec<Camera>,
        meshes: Vec<Mesh>, skins: Vec<Skin>, animations: Vec<Animation>,
        materials: Vec<Material>, textures: Vec<Texture>, samplers: Vec<Sampler>, images: Vec<Image>,
        accessors: Vec<Accessor>, buffer_views: Vec<View>, buffers: Vec<Buffer>, extras: Option<Value>,
    }
    Asset { version: String, min_version: Option<String>, generator: String, copyright: Option<String>, extras: Option<Value> }
    RootExtensions {
        lights as "KHR_lights_punctual": Lights,
        variants as "KHR_materials_variants": Variants,
        ours as "ASHGLOW_scene": Value,
    }
    Lights { lights: Vec<Light> }
    Light {
        kind as "type": String, color: Option<[f32; 3]>, intensity: Option<f32>, range: Option<f32>, spot: Option<Spot>,
        name: Name, extras: Extras,
    }
    Spot { inner_cone_angle: f64, outer_cone_angle: Option<f64> }
    Variants { variants: Vec<Variant> }
    Variant { name: Option<String> }

    Scene { nodes: Vec<usize>, name: Name, extras: Option<Value> }
    Node {
        name: Name, children: Vec<usize>,
        matrix: Option<[f64; 16]>, translation: [f64; 3], rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>,
        mesh: Index, skin: Index, weights: Vec<f32>, camera: Index, extensions: NodeExtensions,
        extras: Extras,
    }
    NodeExtensions {
        light as "KHR_lights_punctual": NodeLight,
        visibility as "KHR_node_visibility": Visibility,
        instancing as "EXT_mesh_gpu_instancing": Option<Instancing>,
        ours as "ASHGLOW_scene": Value,
    }
    NodeLight { light: Index }
    Visibility { visible: Option<bool> }
    Instancing { attributes: Attributes }
    Camera { kind as "type": String, perspective: Option<Lens>, orthographic: Option<Lens>, name: Name, extras: Extras }
    Lens { yfov: f64, aspect_ratio: f32, xmag: f32, ymag: f32, znear: Option<f32>, zfar: Option<f32> }

    Mesh { primitives: Vec<Primitive>, weights: Vec<f32>, name: Name, extras: Extras }
    Primitive {
        attributes: Attributes, indices: Index, material: Index, mode: Option<u32>, targets: Vec<Attributes>,
        extensions: PrimitiveExtensions, extras: Extras,
    }
    PrimitiveExtensions {
        draco as "KHR_draco_mesh_compression": Option<Draco>,
        variants as "KHR_materials_variants": Mappings,
        ours as "ASHGLOW_scene": Value,
    }
    Draco { buffer_view: Index, attributes: BTreeMap<String, u32> }
    Mappings { mappings: Vec<Mapping> }
    Mapping { material: Index, variants: Vec<usize> }
    Skin { joints: Vec<usize>, inverse_bind_matrices: Index, name: Name, extras: Extras }

    Animation { name: String, channels: Vec<Channel>, samplers: Vec<Keys>, extras: Extras }
    Channel { sampler: Index, target: Target }
    Target { node: Index, path: String }
    Keys { input: Index, output: Index, interpolation: Option<String> }

    Material {
        pbr as "pbrMetallicRoughness": MetallicRoughness,
        normal_texture: Option<Map>, occlusion_texture: Option<Map>,
        emissive_factor: [f32; 3], emissive_texture: Option<Map>,
        alpha_mode: Option<String>, alpha_cutoff: Option<f32>, double_sided: bool,
        extensions: MaterialExtensions, name: Name, extras: Extras,
    }
    MetallicRoughness {
        base_color_factor: Option<[f32; 4]>, base_color_texture: Option<Map>,
        metallic_factor: Option<f32>, roughness_factor: Option<f32>, metallic_roughness_texture: Option<Map>,
    }
    MaterialExtensions {
        unlit as "KHR_materials_unlit": Option<Unlit>,
        emissive as "KHR_materials_emissive_strength": Emissive,
        ior as "KHR_materials_ior": Ior,
        specular as "KHR_materials_specular": Specular,
        clearcoat as "KHR_materials_clearcoat": Clearcoat,
        transmission as "KHR_materials_transmission": Transmission,
        glossiness as "KHR_materials_pbrSpecularGlossiness": Option<Glossiness>,
        ours as "ASHGLOW_scene": Value,
    }
    Unlit {}
    Emissive { emissive_strength: Option<f32> }
    Ior { ior: Option<f32> }
    Specular {
        specular_factor: Option<f32>, specular_texture: Option<Map>,
        specular_color_factor: Option<[f32; 3]>, specular_color_texture: Option<Map>,
    }
    Clearcoat {
        clearcoat_factor: f32, clearcoat_texture: Option<Map>, clearcoat_normal_texture: Option<Map>,
        clearcoat_roughness_factor: f32, clearcoat_roughness_texture: Option<Map>,
    }
    Transmission { transmission_factor: f32, transmission_texture: Option<Map> }
    Glossiness {
        diffuse_factor: Option<[f32; 4]>, diffuse_texture: Option<Map>, specular_factor: Option<[f32; 3]>,
        glossiness_factor: Option<f32>, specular_glossiness_texture: Option<Map>,
    }
    /// A material's use of a texture.
    Map { index: Index, tex_coord: usize, scale: Option<f32>, strength: Option<f32>, extensions: MapExtensions }
    MapExtensions { transform as "KHR_texture_transform": Transform }
    Transform { offset: [f32; 2], rotation: f32, scale: Option<[f32; 2]>, tex_coord: Option<usize> }
    Texture { source: Index, sampler: Index, extensions: TextureExtensions }
    TextureExtensions {
        basis as "KHR_texture_basisu": Source,
        webp as "EXT_texture_webp": Source,
        dds as "MSFT_texture_dds": Source,
    }
    Source { source: Index }
    Sampler { mag_filter: Option<u32>, min_filter: Option<u32>, wrap_s: Option<u32>, wrap_t: Option<u32> }
    Image { uri: Option<String>, buffer_view: Index, mime_type: String, name: Name, extras: Extras }

    Accessor {
        buffer_view: Index, byte_offset: usize, count: usize, kind as "type": String, component_type: u32,
        normalized: bool, min: Vec<f64>, max: Vec<f64>, sparse: Option<Sparse>,
    }
    Sparse { count: usize, indices: SparsePart, values: SparsePart }
    SparsePart { buffer_view: Index, byte_offset: usize, component_type: u32 }
    View {
        buffer: Index, byte_offset: usize, byte_length: usize, byte_stride: usize, target: Option<u32>,
        extensions: ViewExtensions,
    }
    ViewExtensions { meshopt as "EXT_meshopt_compression": Option<Meshopt> }
    Meshopt {
        buffer: Index, byte_offset: usize, byte_length: usize, byte_stride: usize, count: usize,
        mode: String, filter: Option<String>,
    }
    Buffer { uri: Option<String>, byte_length: usize }
}
