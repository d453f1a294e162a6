//! The formats that hold meshes and little else.

pub mod obj;
pub mod ply;
mod polygon;
pub mod stl;

use super::assets::Assets;
use crate::{Color, Material, Mesh, MeshData, Result, Topology, files};
use glam::DVec3;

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

/// The origin for a mesh that has this point: none, unless `f32` would no longer hold a millimetre there.
fn origin_near(point: DVec3) -> DVec3 {
    if point.abs().max_element() > 8192.0 && point.is_finite() {
        point.round()
    } else {
        DVec3::ZERO
    }
}

/// Text with the line ends that the parsers expect.
fn unix_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let text = files::text(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}
