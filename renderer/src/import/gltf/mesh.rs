//! Meshes and their primitives.

use super::{Importer, lookup, valid, within};
use crate::{Color, Material, Mesh, MeshData, Result, Topology};
use glam::{Affine2, Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::{self, Index, validation::Checked};

impl Importer<'_> {
    pub(super) fn mesh(&mut self, index: Index<json::Mesh>) -> Result<&[(Mesh, Material)]> {
        let source = lookup(&self.root.meshes, index, "mesh")?;
        let primitives = match self.meshes[index.value()].take() {
            Some(primitives) => primitives,
            None => {
                let primitives = source
                    .primitives
                    .iter()
                    .filter_map(|primitive| self.primitive(primitive).transpose());
                within("mesh", index.value(), primitives.collect())?
            }
        };
        Ok(self.meshes[index.value()].insert(primitives))
    }

    /// `None` for a primitive that has nothing to draw.
    fn primitive(&mut self, source: &Primitive) -> Result<Option<(Mesh, Material)>> {
        let attribute = |semantic| source.attributes.get(&Checked::Valid(semantic)).copied();
        let Some(positions) = attribute(Semantic::Positions) else {
            self.warn("a primitive with no positions was left out");
            return Ok(None);
        };
        let positions = self.vectors(positions, &[3], |xyz| Vec3::from_slice(&xyz))?;
        let corners = match source.indices {
            Some(indices) => self.indices(indices)?,
            None => (0..positions.len() as u32).collect(),
        };
        let (topology, indices) = as_list(valid(source.mode, "mode")?, corners);
        if indices.is_empty() {
            return Ok(None);
        }
        if source.targets.is_some() {
            self.warn("morph targets are not supported, and were ignored");
        }

        let mut data = MeshData { topology, positions, indices, ..Default::default() };
        if let Some(normals) = attribute(Semantic::Normals) {
            data.normals = self.vectors(normals, &[3], |xyz| Vec3::from_slice(&xyz))?;
        }
        if let Some(colors) = attribute(Semantic::Colors(0)) {
            data.colors = self.vectors(colors, &[3, 4], Color::from_linear)?;
        }
        let (set, transform) = self.uv_source(source.material)?;
        if let Some(uvs) = attribute(Semantic::TexCoords(set)) {
            data.uvs =
                self.vectors(uvs, &[2], |uv| transform.transform_point2(Vec2::from_slice(&uv)))?;
        }
        Ok(Some((Mesh::new(data)?, self.material(source.material)?)))
    }

    /// Which set of texture coordinates a material's texture uses, and their transform.
    fn uv_source(&self, material: Option<Index<json::Material>>) -> Result<(u32, Affine2)> {
        let material =
            material.map(|index| lookup(&self.root.materials, index, "material")).transpose()?;
        let Some(info) = material
            .and_then(|material| material.pbr_metallic_roughness.base_color_texture.as_ref())
        else {
            return Ok((0, Affine2::IDENTITY));
        };
        let Some(change) =
            info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref())
        else {
            return Ok((info.tex_coord, Affine2::IDENTITY));
        };
        // The angle is anticlockwise in a space whose v points down.
        let transform = Affine2::from_scale_angle_translation(
            change.scale.0.into(),
            -change.rotation.0,
            change.offset.0.into(),
        );
        Ok((change.tex_coord.unwrap_or(info.tex_coord), transform))
    }
}

/// Unrolls strips, loops and fans, and drops an incomplete primitive at the end.
fn as_list(mode: Mode, mut corners: Vec<u32>) -> (Topology, Vec<u32>) {
    if mode == Mode::LineLoop && corners.len() > 1 {
        corners.push(corners[0]);
    }
    let (topology, mut indices) = match mode {
        Mode::Points => (Topology::Points, corners),
        Mode::Lines => (Topology::Lines, corners),
        Mode::LineStrip | Mode::LineLoop => {
            (Topology::Lines, corners.windows(2).flatten().copied().collect())
        }
        Mode::Triangles => (Topology::Triangles, corners),
        Mode::TriangleStrip => {
            let face = |(i, three): (usize, &[u32])| [three[0], three[1 + i % 2], three[2 - i % 2]];
            (Topology::Triangles, corners.windows(3).enumerate().flat_map(face).collect())
        }
        Mode::TriangleFan => (
            Topology::Triangles,
            corners.windows(3).flat_map(|three| [three[1], three[2], corners[0]]).collect(),
        ),
    };
    indices.truncate(indices.len() - indices.len() % topology.corners());
    (topology, indices)
}
