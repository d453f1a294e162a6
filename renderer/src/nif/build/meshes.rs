//! Shapes.

use super::materials::Inherited;
use super::{Builder, color, follow, packed};
use crate::nif::blocks::geometry::Vertices;
use crate::nif::blocks::{Block, fields::Link};
use crate::{Error, Mesh, MeshData, Node, Result, Topology};

/// Roughly what a vertex takes in memory.
const VERTEX_BYTES: usize = 64;

/// Its vertices, its skin, and whether it keeps its colours.
pub type Key = (Link, Link, bool);

/// A strip turns at each step, and is joined to the next by triangles that have no area.
pub fn unstrip(lengths: &[u16], mut indices: &[u16]) -> Vec<u32> {
    let strips = lengths.iter().filter_map(|&length| indices.split_off(..usize::from(length)));
    let faces = strips.flat_map(|strip| {
        strip.windows(3).zip(0..).map(|(it, step)| [it[0], it[1 + step % 2], it[2 - step % 2]])
    });
    faces.filter(|[a, b, c]| a != b && b != c && a != c).flatten().map(u32::from).collect()
}

pub fn widened(indices: &[u16]) -> Vec<u32> {
    indices.iter().copied().map(u32::from).collect()
}

fn plain(vertices: &Vertices, topology: Topology, indices: Vec<u32>) -> MeshData {
    let mut sets = vertices.uvs.0.chunks(usize::from(vertices.count).max(1)).map(<[_]>::to_vec);
    MeshData {
        topology,
        positions: vertices.positions.0.clone(),
        normals: vertices.normals.0.clone(),
        uvs: sets.next().unwrap_or_default(),
        second_uvs: sets.next().unwrap_or_default(),
        colors: vertices.colors.0.iter().map(|&[r, g, b, alpha]| color([r, g, b], alpha)).collect(),
        indices,
        ..Default::default()
    }
}

impl Block {
    pub(super) fn skin(&self) -> Link {
        match self {
            Self::Shape(it) => it.skin,
            Self::PackedShape(it) => it.skin,
            _ => Link::default(),
        }
    }
}

impl Builder<'_, '_, '_> {
    pub(super) fn show(
        &mut self,
        node: Node,
        link: Link,
        shape: &Block,
        inherited: Inherited,
    ) -> Result<Node> {
        let (data, own) = match shape {
            Block::PackedShape(it) => (link, [it.shader, it.alpha]),
            Block::Shape(it) => (it.data, [it.shader, it.alpha]),
            _ => return Ok(node),
        };
        let inherited =
            own.into_iter().try_fold(inherited, |it, property| self.inherit(it, property))?;
        let key = (data, shape.skin(), self.uses_vertex_colors(inherited)?);
        if !self.meshes.contains_key(&key) {
            let mesh = self.mesh(key)?;
            self.meshes.insert(key, mesh);
        }
        let Some(mesh) = self.meshes[&key].clone() else { return Ok(node) };
        let has_colors = !mesh.0.read().data.colors.is_empty();
        let node = node.and_mesh(&mesh, &self.material(inherited, has_colors)?);
        if !self.is_unsorted(inherited)? {
            return Ok(node);
        }
        self.unsorted = (self.unsorted + 1).min(-1);
        Ok(node.priority(self.unsorted))
    }

    fn mesh(&mut self, (link, skin, keeps_colors): Key) -> Result<Option<Mesh>> {
        let skin = follow!(self, skin, Skin);
        let partitions = skin.map(|it| self.partitions(it)).transpose()?.flatten();
        let mut data = match self.block(link)? {
            None | Some(Block::Undrawn) => return Ok(None),
            Some(Block::Triangles(it)) => {
                plain(&it.vertices, Topology::Triangles, widened(&it.indices.0))
            }
            Some(Block::Strips(it)) => {
                plain(&it.vertices, Topology::Triangles, unstrip(&it.lengths.0, &it.indices.0))
            }
            Some(Block::Lines(it)) => {
                let joined = (0..).zip(&it.joins.0).filter(|(_, joins)| **joins != 0);
                plain(
                    &it.vertices,
                    Topology::Lines,
                    joined
                        .flat_map(|(from, _)| [from, (from + 1) % it.joins.0.len() as u32])
                        .collect(),
                )
            }
            Some(Block::PackedShape(it)) => packed::mesh(it, partitions, &self.file.flavor),
            Some(_) => return Err(self.misplaced(link)),
        };
        if let Some(skin) = skin {
            self.add_weights(&mut data, skin, partitions)?;
        }
        self.spend(data.positions.len() + data.indices.len() / 8, VERTEX_BYTES)?;
        if data.indices.is_empty() || data.positions.is_empty() {
            return Ok(None);
        }
        if !keeps_colors {
            data.colors = vec![];
        }
        // Exporters write zeros for normals that they do not have.
        if !data.normals.iter().any(|normal| normal.try_normalize().is_some()) {
            data.normals = vec![];
        }
        Mesh::new(data)
            .map(Some)
            .map_err(|cause| Error::Invalid(format!("{}: {cause}", self.describe(link))))
    }
}
