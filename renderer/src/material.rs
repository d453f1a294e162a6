use crate::color::Unrounded;
use crate::mesh::MeshState;
use crate::shared::Shared;
use crate::{Blend, Color, Cull, Shader, Stencil, Texture};
use ashglow_backend::shaders::MAPS;
use glam::{Vec3, Vec4};
use serde_json::Value;
use std::sync::Arc;

/// Whether light falls on a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    /// The colour is shown exactly as it is.
    Unlit,
    /// Metallic-roughness shading, under the view's environment and the scene's lights.
    Lit,
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Blends if the colour, texture or vertex colours are anywhere translucent, or if the texture
    /// is a render target. Faces whose vertices all have an alpha of 0 are only left out. Otherwise it is opaque.
    #[default]
    Auto,
    /// Alpha is ignored.
    Opaque,
    /// Opaque where alpha reaches this cutoff, and absent elsewhere.
    Mask(f32),
    /// Drawn after all that is opaque, from back to front.
    Blend(Blend),
}

/// The settings of a [`Material`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialData {
    /// What its file calls it.
    pub name: Option<Arc<str>>,
    /// The app's own data, which is saved as the material's glTF `extras`.
    pub extras: Option<Arc<Value>>,
    /// Lit or unlit.
    pub shading: Shading,
    /// Multiplies the texture and the vertex colours.
    pub color: Color,
    /// Like every map, it is left out on a mesh that lacks its texture coordinates.
    pub texture: Option<Texture>,
    /// From 0, for paint or plastic, to 1, for bare metal.
    pub metallic: f32,
    /// From 0, for a mirror, to 1, for chalk.
    pub roughness: f32,
    /// Its green multiplies the roughness, and its blue the metallic.
    pub metallic_roughness_map: Option<Texture>,
    /// Normals in tangent space, with green up.
    pub normal_map: Option<Texture>,
    /// Multiplies the normal map's slopes.
    pub normal_scale: f32,
    /// Its red is the share of the environment's light that gets there.
    pub occlusion_map: Option<Texture>,
    /// From 0, where the occlusion map has no effect, to 1.
    pub occlusion_strength: f32,
    /// Light that a lit material gives off.
    pub emissive: Color,
    /// Multiplies that, and may be over 1.
    pub emissive_strength: f32,
    /// Multiplies it too.
    pub emissive_map: Option<Texture>,
    /// The index of refraction, which sets how much a non-metal reflects. 0 stands for infinity.
    pub ior: f32,
    /// From 0 to 1: scales a non-metal's reflection.
    pub specular: f32,
    /// Its alpha multiplies that.
    pub specular_map: Option<Texture>,
    /// Tints that reflection where it is head-on. It is in linear light, and may be over 1.
    pub specular_color: Vec3,
    /// Multiplies the tint.
    pub specular_color_map: Option<Texture>,
    /// From 0 to 1: a layer of varnish.
    pub clearcoat: f32,
    /// Its red multiplies that.
    pub clearcoat_map: Option<Texture>,
    /// The varnish's own roughness.
    pub clearcoat_roughness: f32,
    /// Its green multiplies that.
    pub clearcoat_roughness_map: Option<Texture>,
    /// The varnish's own normals.
    pub clearcoat_normal_map: Option<Texture>,
    /// Multiplies their slopes.
    pub clearcoat_normal_scale: f32,
    /// From 0 to 1: what is behind shows through, tinted by the colour and blurred by the roughness.
    pub transmission: f32,
    /// Its red multiplies that.
    pub transmission_map: Option<Texture>,
    /// Light that a lit material gives off towards its outline.
    pub rim: Color,
    /// The higher, the narrower that is.
    pub rim_power: f32,
    /// Changes the surface before it is lit. The maps from `specular_map` to `transmission_map` are then unused.
    pub shader: Option<Shader>,
    /// Whether it blocks the lights that have shadows. A translucent one never does.
    pub casts_shadows: bool,
    /// With one, it is drawn with the translucent objects, so that priorities can put it in order.
    pub stencil: Option<Stencil>,
    /// How wide lines and points are, in logical pixels up to 255. Their ends are round, and they stay in
    /// front of a surface that they lie on. With `None` they are the device's own, one physical pixel wide.
    pub line_width: Option<f32>,
    /// The lengths of a line's dashes and of its gaps, in the mesh's units.
    pub dashes: Option<[f32; 2]>,
    /// Whether triangles are drawn as the lines of their edges.
    pub wireframe: bool,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// Which faces are left out.
    pub cull: Cull,
    /// Whether nearer things hide it. Without the test it is drawn with the translucent objects.
    pub depth_test: bool,
    /// Whether it hides farther things that are drawn later. `None` means unless it blends.
    pub depth_write: Option<bool>,
    /// Above 0, it wins against a surface in the same plane, as a decal should.
    pub depth_bias: i16,
    pub(crate) unrounded_color: Unrounded,
    pub(crate) unrounded_emissive: Unrounded,
}

impl MaterialData {
    /// [`color`](Self::color) in linear light, with its alpha. A factor from a file is given exactly.
    pub fn linear_color(&self) -> Vec4 {
        self.unrounded_color.get(self.color)
    }

    /// Sets [`color`](Self::color) from linear light and alpha, each from 0 to 1. They are saved exactly.
    pub fn set_linear_color(&mut self, color: impl Into<Vec4>) {
        self.color = self.unrounded_color.set(color.into());
    }

    /// [`emissive`](Self::emissive) in linear light. A factor from a file is given exactly.
    pub fn linear_emissive(&self) -> Vec3 {
        self.unrounded_emissive.get(self.emissive).truncate()
    }

    /// Sets [`emissive`](Self::emissive) from linear light, from 0 to 1. It is saved exactly.
    pub fn set_linear_emissive(&mut self, light: impl Into<Vec3>) {
        self.emissive = self.unrounded_emissive.set(light.into().extend(1.0));
    }

    /// In the order of the shaders' `Map`.
    pub(crate) fn maps(&self) -> [Option<&Texture>; MAPS] {
        [
            &self.texture,
            &self.normal_map,
            &self.metallic_roughness_map,
            &self.emissive_map,
            &self.occlusion_map,
            &self.transmission_map,
            &self.clearcoat_map,
            &self.clearcoat_roughness_map,
            &self.clearcoat_normal_map,
            &self.specular_map,
            &self.specular_color_map,
        ]
        .map(Option::as_ref)
    }

    /// Of its lines and points, in logical pixels.
    pub(crate) fn drawn_width(&self) -> f32 {
        self.line_width.map_or(1.0, |width| width.clamp(0.0, 255.0))
    }

    /// With [`AlphaMode::Auto`] settled for this mesh.
    pub(crate) fn alpha_on(&self, mesh: &MeshState) -> AlphaMode {
        let is_translucent = || {
            let texture = self.texture.as_ref().filter(|texture| texture.fits(&mesh.data));
            self.color.a < 255
                || mesh.summary().translucent
                || texture.is_some_and(|texture| !texture.is_opaque())
        };
        match self.alpha {
            AlphaMode::Auto if is_translucent() => AlphaMode::Blend(Blend::ALPHA),
            AlphaMode::Auto if mesh.summary().has_hidden_faces => AlphaMode::Mask(0.5),
            AlphaMode::Auto => AlphaMode::Opaque,
            chosen => chosen,
        }
    }
}

/// A shared handle to how a surface looks. Clones are cheap, and an edit shows wherever it is used.
///
/// Materials that differ only in colour, metallic, roughness or a small texture are drawn together,
/// unless they have other maps, a [`UvMapping`](crate::UvMapping), or a setting from `ior` to `transmission`.
///
/// ```
/// use ashglow::{Color, Material};
///
/// let gold = Material::lit(Color::hex(0xffc64d)).with_finish(1.0, 0.3);
/// gold.edit(|data| data.roughness = 0.6);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Material(pub(crate) Shared<MaterialData>);

impl Material {
    /// A plastic of this colour.
    pub fn lit(color: Color) -> Self {
        Self::new(Shading::Lit, color)
    }

    /// Exactly this colour, whatever the light.
    pub fn unlit(color: Color) -> Self {
        Self::new(Shading::Unlit, color)
    }

    /// An unlit one for lines and points, this many logical pixels wide.
    pub fn line(color: Color, width: f32) -> Self {
        Self::unlit(color).with(|data| data.line_width = Some(width))
    }

    fn new(shading: Shading, color: Color) -> Self {
        Self(Shared::new(MaterialData {
            name: None,
            extras: None,
            shading,
            color,
            texture: None,
            metallic: 0.0,
            roughness: 0.5,
            metallic_roughness_map: None,
            normal_map: None,
            normal_scale: 1.0,
            occlusion_map: None,
            occlusion_strength: 1.0,
            emissive: Color::BLACK,
            emissive_strength: 1.0,
            emissive_map: None,
            ior: 1.5,
            specular: 1.0,
            specular_map: None,
            specular_color: Vec3::ONE,
            specular_color_map: None,
            clearcoat: 0.0,
            clearcoat_map: None,
            clearcoat_roughness: 0.0,
            clearcoat_roughness_map: None,
            clearcoat_normal_map: None,
            clearcoat_normal_scale: 1.0,
            transmission: 0.0,
            transmission_map: None,
            rim: Color::BLACK,
            rim_power: 3.0,
            shader: None,
            casts_shadows: true,
            stencil: None,
            line_width: None,
            dashes: None,
            wireframe: false,
            alpha: AlphaMode::Auto,
            cull: Cull::Back,
            depth_test: true,
            depth_write: None,
            depth_bias: 0,
            unrounded_color: Unrounded::default(),
            unrounded_emissive: Unrounded::default(),
        }))
    }

    /// A copy of the settings.
    pub fn data(&self) -> MaterialData {
        self.0.read().clone()
    }

    fn changed(&self, change: impl FnOnce(&mut MaterialData)) -> MaterialData {
        // On a copy, so that `change` may use this material without waiting for its own lock.
        let mut data = self.data();
        change(&mut data);
        data
    }

    /// Changes this material, for every node that uses it.
    pub fn edit(&self, change: impl FnOnce(&mut MaterialData)) {
        let changed = self.changed(change);
        self.0.edit(|data, _| *data = changed);
    }

    /// A new material: this one, changed.
    pub fn with(&self, change: impl FnOnce(&mut MaterialData)) -> Self {
        Self(Shared::new(self.changed(change)))
    }

    /// A new material with this texture.
    pub fn with_texture(&self, texture: &Texture) -> Self {
        self.with(|data| data.texture = Some(texture.clone()))
    }

    /// A new material with this metallic and roughness.
    pub fn with_finish(&self, metallic: f32, roughness: f32) -> Self {
        self.with(|data| (data.metallic, data.roughness) = (metallic, roughness))
    }

    /// A new material with this shader.
    pub fn with_shader(&self, shader: &Shader) -> Self {
        self.with(|data| data.shader = Some(shader.clone()))
    }

    /// A new material with this meaning of alpha.
    pub fn with_alpha_mode(&self, alpha: AlphaMode) -> Self {
        self.with(|data| data.alpha = alpha)
    }

    /// A new material that shows both sides of each face. If it blends, back faces come first.
    pub fn two_sided(&self) -> Self {
        self.with(|data| data.cull = Cull::None)
    }
}
