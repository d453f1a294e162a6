//! Forms of a triangle mesh that some materials need.

use super::MeshData;

impl MeshData {
    /// With each triangle's own normal, on vertices of its own.
    pub(crate) fn faceted(&self) -> Self {
        fn unweld<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
            indices.iter().filter_map(|&index| values.get(index as usize).copied()).collect()
        }
        let positions = unweld(&self.positions, &self.indices);
        let (faces, _) = positions.as_chunks();
        // In f64, where the cross product of tiny or huge edges is still in range.
        let normal = |&[a, b, c]: &[glam::Vec3; 3]| {
            (b - a).as_dvec3().cross((c - a).as_dvec3()).normalize_or_zero().as_vec3()
        };
        Self {
            topology: self.topology,
            normals: faces.iter().flat_map(|face| [normal(face); 3]).collect(),
            uvs: unweld(&self.uvs, &self.indices),
            colors: unweld(&self.colors, &self.indices),
            indices: (0..positions.len() as u32).collect(),
            positions,
        }
    }

    /// Every face turned inside out, then every face as it is. With back faces culled, one draw of
    /// this shows the far side of a translucent shell before its near side, so such objects still
    /// batch.
    pub(crate) fn backs_then_fronts(&self) -> Self {
        let count = self.positions.len() as u32;
        let backs = self.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]);
        let fronts = self.indices.iter().map(|index| index + count);
        Self {
            topology: self.topology,
            positions: self.positions.repeat(2),
            normals: self
                .normals
                .iter()
                .map(|&normal| -normal)
                .chain(self.normals.iter().copied())
                .collect(),
            uvs: self.uvs.repeat(2),
            colors: self.colors.repeat(2),
            indices: backs.chain(fronts).collect(),
        }
    }
}
