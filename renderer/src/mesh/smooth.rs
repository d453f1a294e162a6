//! Normals for a mesh that came without them.

use super::derived::face_normal;
use super::{Mesh, MeshData};
use crate::Topology;
use glam::Vec3;
use rayon::prelude::*;

/// At a point where more faces meet, each is compared with this many of them, evenly spread.
const MOST_NEIGHBOURS: usize = 64;

impl Mesh {
    /// A copy whose normals are smooth wherever faces meet at less than this angle, and sharp elsewhere.
    /// Vertices at the same place count as one. Lines and points are copied as they are.
    pub fn smoothed(&self, crease_degrees: f32) -> Self {
        Self::from_valid(self.0.read().data.smoothed(crease_degrees))
    }
}

impl MeshData {
    fn smoothed(&self, crease_degrees: f32) -> Self {
        if self.topology != Topology::Triangles {
            return self.clone();
        }
        // Adding 0 turns -0 into 0.
        let place =
            |&vertex: &u32| (self.positions[vertex as usize] + 0.0).to_array().map(f32::to_bits);
        let mut by_place: Vec<_> = self.indices.iter().map(place).zip(0_u32..).collect();
        by_place.par_sort_unstable();

        // Weighed by the corner's angle, so that it does not matter how a polygon was cut into triangles.
        let weighed = |face: [Vec3; 3]| {
            let (normal, edges) = (
                face_normal(face),
                [0, 1, 2].map(|i| (face[(i + 1) % 3] - face[i]).normalize_or_zero()),
            );
            [0, 1, 2].map(|i| (normal, (-edges[i].dot(edges[(i + 2) % 3])).clamp(-1.0, 1.0).acos()))
        };
        let corners: Vec<(Vec3, f32)> = self.faces().flat_map(weighed).collect();
        let least_cosine = crease_degrees.to_radians().cos() - 1e-6;
        let mut normals = vec![[0.0; 3]; corners.len()];
        for meeting in by_place.chunk_by(|a, b| a.0 == b.0) {
            let neighbours = meeting
                .iter()
                .step_by(meeting.len().div_ceil(MOST_NEIGHBOURS))
                .map(|it| corners[it.1 as usize]);
            for &(_, corner) in meeting {
                let own = corners[corner as usize].0;
                let smooth =
                    neighbours.clone().filter(|(normal, _)| normal.dot(own) >= least_cosine);
                let sum: Vec3 = smooth.map(|(normal, angle)| normal * angle).sum();
                normals[corner as usize] = sum.normalize_or(own.normalize_or(Vec3::Y)).into();
            }
        }

        let mut welded = self.clone();
        let has_only_positions =
            self.as_geometry().stream_offsets().1 == size_of_val(&self.positions[..]);
        if has_only_positions && self.morph_targets.is_empty() {
            for meeting in by_place.chunk_by(|a, b| a.0 == b.0) {
                meeting.iter().for_each(|it| {
                    welded.indices[it.1 as usize] = self.indices[meeting[0].1 as usize]
                });
            }
        }
        let (split, normals) = welded.split_by(&normals);
        Self { normals: normals.into_iter().map(Vec3::from).collect(), tangents: vec![], ..split }
    }
}
