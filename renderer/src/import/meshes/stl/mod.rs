//! STL. Its normals are ignored: they are often zero, and the winding says as much.

mod binary;
mod text;

use super::corners::Corners;
use super::{PlainMaterials, complete_normals};
use crate::import::format::{HEAD_BYTES, binary_stl_length, first_statement};
use crate::import::{assets::Assets, input::Input};
use crate::{Color, Mesh, MeshData, Node, Result, Scene, files, memory};
use glam::{DVec3, Vec3};
use rayon::prelude::*;
use std::borrow::Cow;

#[derive(Default)]
struct Solid {
    name: String,
    origin: DVec3,
    /// Most duplicates are gone.
    positions: Vec<Vec3>,
    /// The first attribute is the bytes of each facet's colour, if they differ.
    corners: Corners,
    /// The colour of every facet, if they have one and the same.
    color: Option<Color>,
}

pub fn read(mut input: Input, assets: &mut Assets) -> Result<Scene> {
    let head = input.peek(0, HEAD_BYTES)?;
    let mut solids = if is_text(&head, input.length()) {
        text::read(input.into_utf8()?, assets)?
    } else {
        vec![binary::read(input, assets)?]
    };

    let crease_degrees = assets.loader.crease_degrees;
    let materials = PlainMaterials::new();
    let build = |solid: Solid| solid.into_node(crease_degrees, &materials);
    let nodes: Vec<Node> = match solids.len() {
        1 => vec![build(solids.remove(0))?],
        _ => solids.into_par_iter().map(build).collect::<Result<_>>()?,
    };
    let mut scene = Scene::new();
    for node in nodes {
        scene.add(node);
    }
    Ok(scene)
}

/// Many binary files start with "solid" too, but they have zero bytes, or just the length that they claim.
fn is_text(head: &[u8], length: u64) -> bool {
    let text = files::text(head).to_lowercase();
    let keyword = first_statement(&text);
    let has_keywords =
        keyword.starts_with("solid") || keyword.starts_with("facet") || text.contains("outer loop");
    let before_padding = text.split("endsolid").next().unwrap_or_default();
    // Some programs pad a solid's name with zeros.
    let facets = before_padding.split_once(['\n', '\r']).map(|(_, rest)| rest);
    let checked = facets.filter(|rest| rest.contains("vertex")).unwrap_or(before_padding);
    has_keywords && !checked.contains('\0') && binary_stl_length(head) != Some(length)
}

impl Solid {
    fn into_node(mut self, crease_degrees: f32, materials: &PlainMaterials) -> Result<Node> {
        self.positions.shrink_to_fit();
        let vertices = MeshData { positions: self.positions, ..Default::default() };
        let (mut data, [colors, ..]) = self.corners.into_mesh(Cow::Owned(vertices))?;
        data.colors = memory::collect(colors.into_iter().map(|bytes| bytes.to_le_bytes().into()))?;
        complete_normals(&mut data, crease_degrees, &[])?;

        let material = materials.of(&data);
        if let Some(color) = self.color {
            material.edit(|data| data.color = color);
        }
        let node = Node::mesh(&Mesh::new(data)?, &material).origin(self.origin);
        Ok(if self.name.is_empty() { node } else { node.named(self.name) })
    }
}
