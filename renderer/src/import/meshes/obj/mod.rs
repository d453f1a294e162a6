//! Wavefront OBJ, with its MTL materials.

mod material;
mod statements;

use super::{plain_material, polygon::triangulate, shaded_mesh};
use crate::color::to_byte;
use crate::import::assets::Assets;
use crate::{Color, Error, Limits, MeshData, Node, Result, Scene, Topology};
use glam::{Vec2, Vec3};
use statements::{Tidied, unfolded};

pub fn read(bytes: &[u8], assets: &mut Assets) -> Result<Scene> {
    // The shortest vertex takes eight bytes.
    let limits = Limits::current();
    if bytes.len() as u64 / 8 > limits.vertices {
        limits.admit_vertices(
            usize::from(bytes.starts_with(b"v "))
                + bytes.windows(3).filter(|it| *it == b"\nv ").count(),
        )?;
    }
    let source = unfolded(bytes);
    let Tidied { text, sections, libraries, origin, .. } = Tidied::new(&source)?;
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let (models, _) =
        tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
            .map_err(|error| Error::Invalid(format!("it cannot be read as OBJ: {error}")))?;
    let materials = material::read(&libraries, assets);

    let mut scene = Scene::new();
    let parts: Vec<_> = models
        .iter()
        .filter_map(|it| Some((sections.get(it.name.parse::<usize>().ok()?)?, &it.mesh)))
        .collect();
    for object in parts.chunk_by(|a, b| a.0.object == b.0.object) {
        let name = object[0].0.object;
        let mut node = if name.is_empty() { Node::new() } else { Node::new().named(name) };
        for (section, source) in object {
            for data in meshes(source) {
                let material = materials
                    .get(section.material)
                    .cloned()
                    .unwrap_or_else(|| plain_material(&data));
                let mesh = shaded_mesh(data, assets)?;
                material
                    .0
                    .read()
                    .normal_map
                    .as_ref()
                    .inspect(|map| assets.want_tangents(&mesh, map));
                node = node.and_mesh(&mesh, &material);
            }
        }
        scene.add(node.origin(origin));
    }
    Ok(scene)
}

/// Its faces, lines and points, as far as it has any.
fn meshes(source: &tobj::Mesh) -> impl Iterator<Item = MeshData> {
    let positions: Vec<_> =
        source.positions.as_chunks().0.iter().copied().map(Vec3::from).collect();
    let (mut lists, mut rest) = ([vec![], vec![], vec![]], &source.indices[..]);
    for arity in source.face_arities.iter().copied().chain(std::iter::repeat(3)) {
        match rest.split_off(..arity as usize) {
            Some(corners @ [_, _, _, ..]) => triangulate(corners, &positions, &mut lists[2]),
            Some([]) => {}
            Some(corners) => lists[corners.len() - 1].extend(corners),
            None => break,
        }
    }
    let used = [Topology::Points, Topology::Lines, Topology::Triangles]
        .into_iter()
        .zip(lists)
        .filter(|(_, indices)| !indices.is_empty());
    used.map(move |(topology, indices)| {
        let (normals, uvs, colors) = (&source.normals, &source.texcoords, &source.vertex_color);
        let colors = if colors.iter().all(|value| value.is_nan()) { &[] } else { &colors[..] };
        let scale = if colors.iter().any(|&value| value > 1.0) { 255.0 } else { 1.0 };
        MeshData {
            topology,
            positions: positions.clone(),
            normals: normals.as_chunks().0.iter().copied().map(Vec3::from).collect(),
            uvs: uvs.as_chunks().0.iter().map(|&[u, v]| Vec2::new(u, 1.0 - v)).collect(),
            colors: colors
                .as_chunks::<3>()
                .0
                .iter()
                .map(|rgb| rgb.map(|it| to_byte((it / scale).min(1.0))))
                .map(|[r, g, b]| Color::rgb(r, g, b))
                .collect(),
            indices,
            ..Default::default()
        }
    })
}
