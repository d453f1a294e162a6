//! Forms of a triangle mesh that some materials need.

use super::{MeshData, MorphTarget};
use crate::{Result, memory};
use glam::{Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

/// The normal of a triangle. In `f64`, where the cross product of tiny or huge edges is still in range.
pub(super) fn face_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).as_dvec3().cross((c - a).as_dvec3()).normalize_or_zero().as_vec3()
}

/// Whether a normal or a tangent has a direction. Exporters write zeros or NaN where they have none.
pub(crate) fn is_usable(direction: Vec3) -> bool {
    direction.length_squared().is_normal()
}

impl MeshData {
    /// Copies of the listed vertices, joined by new indices.
    pub(crate) fn rearranged(&self, vertices: &[u32], indices: Vec<u32>) -> Self {
        self.try_rearranged(vertices, indices).expect("there is no memory to copy a mesh")
    }

    /// The same, for a reader, to which a lack of memory is an error.
    pub(crate) fn try_rearranged(&self, vertices: &[u32], indices: Vec<u32>) -> Result<Self> {
        fn pick<T: Copy>(values: &[T], vertices: &[u32]) -> Result<Vec<T>> {
            let vertices = if values.is_empty() { &[] } else { vertices };
            memory::collect(vertices.iter().map(|&vertex| values[vertex as usize]))
        }
        let target = |target: &MorphTarget| {
            Ok(MorphTarget {
                positions: pick(&target.positions, vertices)?,
                normals: pick(&target.normals, vertices)?,
                tangents: pick(&target.tangents, vertices)?,
            })
        };
        Ok(Self {
            topology: self.topology,
            positions: pick(&self.positions, vertices)?,
            normals: pick(&self.normals, vertices)?,
            uvs: pick(&self.uvs, vertices)?,
            colors: pick(&self.colors, vertices)?,
            second_uvs: pick(&self.second_uvs, vertices)?,
            tangents: pick(&self.tangents, vertices)?,
            joints: pick(&self.joints, vertices)?,
            weights: pick(&self.weights, vertices)?,
            morph_targets: self.morph_targets.iter().map(target).collect::<Result<_>>()?,
            indices,
        })
    }

    /// Appends a copy of each of these vertices.
    pub(super) fn duplicate_vertices(&mut self, vertices: &[u32]) -> Result<()> {
        fn duplicate<T: Copy>(values: &mut Vec<T>, vertices: &[u32]) -> Result<()> {
            let vertices = if values.is_empty() { &[] } else { vertices };
            values.try_reserve_exact(vertices.len()).map_err(|_| memory::out_of_memory())?;
            vertices.iter().for_each(|&vertex| values.push(values[vertex as usize]));
            Ok(())
        }
        for MorphTarget { positions, normals, tangents } in &mut self.morph_targets {
            [positions, normals, tangents]
                .into_iter()
                .try_for_each(|it| duplicate(it, vertices))?;
        }
        duplicate(&mut self.positions, vertices)?;
        duplicate(&mut self.normals, vertices)?;
        duplicate(&mut self.uvs, vertices)?;
        duplicate(&mut self.colors, vertices)?;
        duplicate(&mut self.second_uvs, vertices)?;
        duplicate(&mut self.tangents, vertices)?;
        duplicate(&mut self.joints, vertices)?;
        duplicate(&mut self.weights, vertices)
    }

    /// With each vertex split among the different values that its corners have. Returns those by vertex.
    fn split_by<const N: usize>(&self, corners: &[[f32; N]]) -> (Self, Vec<[f32; N]>) {
        let (mut known, mut vertices, mut values) = (FxHashMap::default(), vec![], vec![]);
        let indices = self.indices.iter().zip(corners).map(|(&vertex, &value)| {
            *known.entry((vertex, value.map(f32::to_bits))).or_insert_with(|| {
                vertices.push(vertex);
                values.push(value);
                vertices.len() as u32 - 1
            })
        });
        let indices = indices.collect();
        (self.rearranged(&vertices, indices), values)
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices
            .as_chunks()
            .0
            .iter()
            .map(|face| face.map(|vertex| self.positions[vertex as usize]))
    }

    /// Whether it may enclose a volume: the faces of one that does show as much area to either side.
    pub(crate) fn is_closed(&self) -> bool {
        let areas = self.faces().map(|[a, b, c]| (b - a).as_dvec3().cross((c - a).as_dvec3()));
        let (sum, total) = areas.fold((glam::DVec3::ZERO, 0.0), |(sum, total), area| {
            (sum + area, total + area.length())
        });
        sum.length() <= total * 1e-4
    }

    /// With vertices of its own for each triangle, and the triangle's normal on those that have no usable one.
    /// Tangents are for the old normals, and go.
    pub(crate) fn faceted(&self) -> Self {
        let mut faceted = self.rearranged(&self.indices, (0..self.indices.len() as u32).collect());
        faceted.tangents = vec![];
        faceted.normals.resize(self.indices.len(), Vec3::ZERO);
        for (normals, face) in faceted.normals.as_chunks_mut::<3>().0.iter_mut().zip(self.faces()) {
            let flat = face_normal(face);
            normals
                .iter_mut()
                .filter(|normal| !is_usable(**normal))
                .for_each(|normal| *normal = flat);
        }
        faceted
    }

    /// With MikkTSpace's tangents. It must have normals, and this set of texture coordinates.
    pub(crate) fn with_tangents(&self, second_set: bool) -> Self {
        let tangents = vec![[1.0, 0.0, 0.0, 1.0]; self.indices.len()];
        let mut corners = Corners { mesh: self, uvs: self.uv_set(second_set), tangents };
        _ = bevy_mikktspace::generate_tangents(&mut corners);
        let (split, tangents) = self.split_by(&corners.tangents);
        Self { tangents: tangents.into_iter().map(Vec4::from).collect(), ..split }
    }

    /// Every face turned inside out, then every face as it is. With back faces culled, one draw of
    /// this shows the far side of a translucent shell before its near side, so such objects still
    /// batch.
    pub(crate) fn backs_then_fronts(&self) -> Self {
        let count = self.positions.len();
        let backs = self.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]);
        let fronts = self.indices.iter().map(|index| index + count as u32);
        let twice: Vec<_> = (0..count as u32).chain(0..count as u32).collect();
        let mut both = self.rearranged(&twice, backs.chain(fronts).collect());
        both.normals.iter_mut().take(count).for_each(|normal| *normal = -*normal);
        both.tangents.iter_mut().take(count).for_each(|tangent| *tangent = -*tangent);
        both
    }
}

struct Corners<'a> {
    mesh: &'a MeshData,
    uvs: &'a [Vec2],
    tangents: Vec<[f32; 4]>,
}

impl Corners<'_> {
    fn vertex(&self, face: usize, corner: usize) -> usize {
        self.mesh.indices[face * 3 + corner] as usize
    }
}

impl bevy_mikktspace::Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangle_count()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.vertex(face, corner)].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.normals[self.vertex(face, corner)].normalize_or(Vec3::Z).into()
    }

    /// Normal maps are baked with v pointing up.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.uvs[self.vertex(face, corner)];
        if uv.is_finite() { [uv.x, -uv.y] } else { [0.0; 2] }
    }

    fn set_tangent(
        &mut self,
        space: Option<bevy_mikktspace::TangentSpace>,
        face: usize,
        corner: usize,
    ) {
        if let Some(space) = space {
            self.tangents[face * 3 + corner] = space.tangent_encoded();
        }
    }
}
