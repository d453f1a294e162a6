//! Lines from faces, and faces from lines.

use super::derived::face_normal;
use super::{Mesh, MeshData};
use crate::Topology;
use glam::Vec2;
use rayon::prelude::*;

impl Mesh {
    /// The lines where its faces end, or meet at more than this angle. Show them beside the mesh, with
    /// a [`Material::line`](crate::Material::line), for a shaded picture with edges.
    ///
    /// ```
    /// use ashglow::{Color, Material, Mesh, Node};
    ///
    /// let block = Mesh::cuboid([2.0, 1.0, 1.0]);
    /// let edges = block.edges(30.0);
    /// assert_eq!(edges.data().indices.len(), 2 * 12);
    /// Node::mesh(&block, &Material::lit(Color::WHITE)).and_mesh(&edges, &Material::line(Color::BLACK, 1.5));
    /// ```
    pub fn edges(&self, crease_degrees: f32) -> Self {
        let data = &self.0.read().data;
        let normals: Vec<_> = data.faces().take(data.triangle_count()).map(face_normal).collect();
        // Vertices at one place count as one. Adding 0 turns -0 into 0.
        let place =
            |vertex: u32| (data.positions[vertex as usize] + 0.0).to_array().map(f32::to_bits);
        let mut sides: Vec<_> = (data.sides().zip(0..))
            .filter(|(_, side)| normals[side / 3] != glam::Vec3::ZERO)
            .map(|([a, b], side): (_, usize)| {
                ([place(a).min(place(b)), place(a).max(place(b))], [a, b], side / 3)
            })
            .collect();
        sides.par_sort_unstable();

        let least_cosine = crease_degrees.to_radians().cos() - 1e-6;
        let shared = sides.chunk_by(|a, b| a.0 == b.0).filter(|sides| match sides {
            [a, b] => normals[a.2].dot(normals[b.2]) < least_cosine,
            _ => true,
        });
        let ends: Vec<_> = shared.flat_map(|sides| sides[0].1).collect();
        let MeshData { positions, joints, weights, mut morph_targets, .. } =
            data.rearranged(&ends, vec![]);
        morph_targets.iter_mut().for_each(|it| (it.normals, it.tangents) = Default::default());
        let (topology, indices) = (Topology::Lines, (0..ends.len() as u32).collect());
        Self::from_valid(MeshData {
            topology,
            positions,
            joints,
            weights,
            morph_targets,
            indices,
            ..Default::default()
        })
    }
}

impl MeshData {
    /// The three sides of each triangle in turn.
    fn sides(&self) -> impl Iterator<Item = [u32; 2]> {
        let faces = self.indices.as_chunks().0.iter().take(self.triangle_count());
        faces.flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
    }

    pub(crate) fn wireframe(&self) -> Self {
        let mut sides: Vec<_> = self.sides().map(|[a, b]| [a.min(b), a.max(b)]).collect();
        sides.sort_unstable();
        sides.dedup();
        Self { topology: Topology::Lines, indices: sides.into_flattened(), ..self.clone() }
    }

    /// A quad for each line or point, as `ribbon.glsl` takes them.
    pub(crate) fn ribbons(&self, is_dashed: bool) -> Self {
        let ends =
            || self.indices.chunks(self.topology.corners()).map(|it| [it[0], it[it.len() - 1]]);
        let places = || ends().map(|ends| ends.map(|vertex| self.positions[vertex as usize]));
        let corners: Vec<_> = ends().flat_map(|[start, end]| [start, start, end, end]).collect();
        let indices = (0..corners.len() as u32 / 4)
            .flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|it| quad * 4 + it));
        let tangents = places().flat_map(|[start, end]| {
            [end.extend(1.0), end.extend(-1.0), start.extend(2.0), start.extend(-2.0)]
        });
        let mut quads = Self {
            topology: Topology::Triangles,
            tangents: tangents.collect(),
            ..self.rearranged(&corners, indices.collect())
        };
        if is_dashed {
            // The pattern runs on through lines that are joined.
            let distances = places().scan((None, 0.0), |(last, distance), [start, end]| {
                let from = if last.replace(end) == Some(start) { *distance } else { 0.0 };
                *distance = from + start.distance(end);
                Some([from, from, *distance, *distance].map(|it| Vec2::new(it, 0.0)))
            });
            quads.second_uvs = distances.flatten().collect();
        }
        quads
    }
}
