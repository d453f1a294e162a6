//! The contents of a mesh, and the rules that they keep.

use crate::error::ensure;
use crate::{Color, Result, Topology};
use ashglow_backend::Geometry;
use bytemuck::cast_slice;
use glam::{Vec2, Vec3, Vec4};

/// The contents of a [`Mesh`](crate::Mesh). Each attribute has one entry per position, or is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MeshData {
    /// How the vertices group into primitives.
    pub topology: Topology,
    /// Where the vertices are.
    pub positions: Vec<Vec3>,
    /// Without them, or where they are zero or not finite, a lit material shades each triangle flat.
    pub normals: Vec<Vec3>,
    /// Texture coordinates, from the top left.
    pub uvs: Vec<Vec2>,
    /// They multiply the material's colour.
    pub colors: Vec<Color>,
    /// Coordinates for the textures that ask for [`UvMapping::second_set`](crate::UvMapping).
    pub second_uvs: Vec<Vec2>,
    /// Each with the sign of its bitangent. Without them, a normal map gets MikkTSpace's.
    pub tangents: Vec<Vec4>,
    /// The joints of a [`Skin`](crate::Skin) that move each vertex.
    pub joints: Vec<[u16; 4]>,
    /// Their shares, which are scaled to add up to 1.
    pub weights: Vec<Vec4>,
    /// Shapes that a node's morph weights mix in.
    pub morph_targets: Vec<MorphTarget>,
    /// If empty, the vertices are taken in order.
    pub indices: Vec<u32>,
}

/// What is added to each vertex of a mesh at a weight of 1. An empty list adds nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphTarget {
    /// To its position.
    pub positions: Vec<Vec3>,
    /// To its normal.
    pub normals: Vec<Vec3>,
    /// To its tangent.
    pub tangents: Vec<Vec3>,
}

pub(super) fn ensure_finite(positions: &[Vec3]) -> Result<()> {
    let bad = positions.iter().position(|position| !position.is_finite());
    ensure!(bad.is_none(), "position {} is not a finite number", bad.unwrap_or_default());
    Ok(())
}

impl MeshData {
    pub(super) fn validated(mut self) -> Result<Self> {
        let count = self.positions.len();
        ensure!(u32::try_from(count).is_ok(), "a mesh cannot have {count} vertices");
        let offsets =
            self.morph_targets.iter().flat_map(|it| [&it.positions, &it.normals, &it.tangents]);
        let attributes = [
            ("normals", self.normals.len()),
            ("texture coordinates", self.uvs.len()),
            ("colours", self.colors.len()),
            ("second texture coordinates", self.second_uvs.len()),
            ("tangents", self.tangents.len()),
            ("sets of joints", self.joints.len()),
        ];
        for (what, len) in
            attributes.into_iter().chain(offsets.map(|it| ("morph offsets", it.len())))
        {
            ensure!(len == 0 || len == count, "the mesh has {count} positions but {len} {what}");
        }
        ensure!(
            self.joints.len() == self.weights.len(),
            "the mesh has {} sets of joints but {} of weights",
            self.joints.len(),
            self.weights.len()
        );
        ensure_finite(&self.positions)?;
        self.morph_targets.iter().try_for_each(|target| ensure_finite(&target.positions))?;
        if let Some(highest) = self.indices.iter().copied().max() {
            ensure!(
                (highest as usize) < count,
                "index {highest} is out of range for {count} vertices"
            );
        } else {
            self.indices = crate::memory::collect(0..count as u32)?;
        }
        let (len, corners) = (self.indices.len(), self.topology.corners());
        ensure!(len % corners == 0, "{len} corners do not make whole primitives of {corners}");
        self.joints
            .iter_mut()
            .zip(&mut self.weights)
            .for_each(|(joints, weights)| tidy(joints, weights));
        Ok(self)
    }

    pub(crate) fn as_geometry(&self) -> Geometry<'_> {
        Geometry {
            topology: self.topology,
            positions: cast_slice(&self.positions),
            normals: cast_slice(&self.normals),
            uvs: cast_slice(&self.uvs),
            colors: cast_slice(&self.colors),
            second_uvs: cast_slice(&self.second_uvs),
            tangents: cast_slice(&self.tangents),
            joints: &self.joints,
            weights: cast_slice(&self.weights),
            indices: &self.indices,
        }
    }

    pub(crate) fn triangle_count(&self) -> usize {
        if self.topology == Topology::Triangles { self.indices.len() / 3 } else { 0 }
    }

    /// The vertices of one triangle, line or point.
    pub(crate) fn primitive(&self, index: usize) -> &[u32] {
        &self.indices[index * self.topology.corners()..][..self.topology.corners()]
    }

    pub(crate) fn uv_set(&self, second: bool) -> &[Vec2] {
        if second { &self.second_uvs } else { &self.uvs }
    }
}

/// Leaves positive weights that add up to 1, no joint twice, and joint 0 in the places that are unused.
fn tidy(joints: &mut [u16; 4], weights: &mut Vec4) {
    *weights =
        Vec4::select(weights.cmpgt(Vec4::ZERO) & weights.is_finite_mask(), *weights, Vec4::ZERO);
    if *weights == Vec4::ZERO {
        weights.x = 1.0;
    }
    for place in 0..4 {
        if let Some(earlier) =
            (0..place).find(|&it| joints[it] == joints[place] && weights[it] > 0.0)
        {
            weights[earlier] += std::mem::take(&mut weights[place]);
        }
        if weights[place] == 0.0 {
            joints[place] = 0;
        }
    }
    if (weights.element_sum() - 1.0).abs() > f32::EPSILON {
        *weights /= weights.element_sum();
    }
}
