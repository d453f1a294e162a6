//! The formats that hold meshes and little else.

pub mod obj;
pub mod ply;
mod polygon;
pub mod stl;

use super::assets::Assets;
use crate::{Color, Material, Mesh, MeshData, Result, Topology, files};

/// For a file that has no material. Such files often wind their faces both ways.
fn plain_material(data: &MeshData) -> Material {
    Material::lit(if data.colors.is_empty() { Color::hex(0xc8c8c8) } else { Color::WHITE })
        .two_sided()
}

/// With normals by the loader's crease angle, if it has none that are of use.
fn shaded_mesh(mut data: MeshData, assets: &Assets) -> Result<Mesh> {
    data.normals.retain(|normal| normal.try_normalize().is_some());
    if data.normals.len() != data.positions.len() {
        data.normals = vec![];
    }
    let crease = assets.loader.crease_degrees;
    let needs_normals =
        data.normals.is_empty() && data.topology == Topology::Triangles && crease > 0.0;
    Mesh::new(data).map(|mesh| if needs_normals { mesh.smoothed(crease) } else { mesh })
}

/// Text with the line ends that the parsers expect.
fn unix_text(bytes: &[u8]) -> String {
    files::text(bytes).replace("\r\n", "\n").replace('\r', "\n")
}
