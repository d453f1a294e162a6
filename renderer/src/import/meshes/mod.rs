//! The formats that hold meshes and little else: OBJ, PLY and STL.
//!
//! Each reader makes one pass over its file. Text is parsed in parallel (`blocks`), primitives are gathered
//! as `corners`, and those become indexed meshes that are then given the normals that they lack.

mod blocks;
mod colors;
mod corners;
pub mod obj;
pub mod ply;
mod polygon;
pub mod stl;
mod words;

use crate::mesh::is_usable;
use crate::{Color, Material, MeshData, Result, Topology};
use glam::{DVec3, Vec3};

const PLAIN_GREY: Color = Color::hex(0xc8c8c8);

/// The materials for meshes that have none. Such files often wind their faces both ways.
struct PlainMaterials {
    grey: Material,
    /// For a mesh that has colours of its own.
    white: Material,
}

impl PlainMaterials {
    fn new() -> Self {
        Self {
            grey: Material::lit(PLAIN_GREY).two_sided(),
            white: Material::lit(Color::WHITE).two_sided(),
        }
    }

    /// A new one each time, so that the app can recolour one part.
    fn of(&self, data: &MeshData) -> Material {
        if data.colors.is_empty() { &self.grey } else { &self.white }.with(|_| {})
    }
}

/// Keeps the usable normals of a mesh, and makes the rest. `groups` has each vertex's smoothing group, or is empty.
fn complete_normals(data: &mut MeshData, crease_degrees: f32, groups: &[u32]) -> Result<()> {
    let usable = data.normals.iter().filter(|&&normal| is_usable(normal)).count();
    if usable == 0 {
        data.normals = vec![];
    }
    if data.topology != Topology::Triangles {
        data.normals.iter_mut().filter(|it| !is_usable(**it)).for_each(|it| *it = Vec3::Y);
        return Ok(());
    }
    // A mesh with no normals at all is shaded flat.
    if usable == data.positions.len() || usable == 0 && crease_degrees <= 0.0 {
        return Ok(());
    }
    let firsts = data.weld(groups)?;
    data.smooth(crease_degrees, &firsts)
}

/// The point that a file's positions are relative to. It is set by the first that is finite.
#[derive(Default)]
struct Origin(Option<DVec3>);

impl Origin {
    /// Within this distance, `f32` holds a millimetre, and positions are left as they are.
    const NEAR: f64 = 8192.0;

    #[inline(always)]
    fn relative(&mut self, point: DVec3) -> Vec3 {
        if self.0.is_none() && point.as_vec3().is_finite() {
            let is_far = point.abs().max_element() > Self::NEAR;
            self.0 = Some(if is_far { point.round() } else { DVec3::ZERO });
        }
        (point - self.get()).as_vec3()
    }

    #[inline(always)]
    fn get(&self) -> DVec3 {
        self.0.unwrap_or_default()
    }
}
