//! STL. Its normals are ignored: they are often zero, and the winding says as much.

use super::{plain_material, shaded_mesh, unix_text};
use crate::error::ensure;
use crate::import::{assets::Assets, binary_stl_length};
use crate::{Error, Limits, MeshData, Node, Result, Scene};
use glam::Vec3;
use std::io::Cursor;

pub fn read(bytes: &[u8], assets: &mut Assets) -> Result<Scene> {
    let length = binary_stl_length(bytes).unwrap_or(84);
    let text =
        (length > bytes.len() as u64).then(|| unix_text(bytes)).filter(|text| !text.contains('\0'));
    // The reader knows a text file by "solid ", which many binary ones start with too.
    let solids = match text.filter(|text| {
        text.trim_start().get(..5).is_some_and(|it| it.eq_ignore_ascii_case("solid"))
    }) {
        Some(text) => text_solids(&text),
        None => {
            ensure!(
                length <= bytes.len() as u64,
                "it is cut short: it has {} of its {length} bytes",
                bytes.len()
            );
            Limits::current().admit_vertices((length / 50 - 1) as usize * 3)?;
            vec![(String::new(), [&[0; 80], &bytes[80..]].concat())]
        }
    };

    let mut scene = Scene::new();
    for (name, solid) in solids {
        let mut data = MeshData::default();
        for triangle in stl_io::create_stl_reader(&mut Cursor::new(solid))? {
            let triangle = triangle.map_err(|error| {
                Error::Invalid(format!("triangle {} is damaged: {error}", data.positions.len() / 3))
            })?;
            data.positions.extend(triangle.vertices.map(|vertex| Vec3::from(vertex.0)));
        }
        let material = plain_material(&data);
        let node = Node::mesh(&shaded_mesh(data, assets)?, &material);
        scene.add(if name.is_empty() { node } else { node.named(name) });
    }
    Ok(scene)
}

/// Each solid's name, and its text in the one spelling that the reader takes.
fn text_solids(text: &str) -> Vec<(String, Vec<u8>)> {
    let mut solids: Vec<(String, Vec<u8>)> = vec![];
    for line in text.lines().map(str::trim) {
        let starts =
            |word: &str| line.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        if starts("solid") {
            solids.push((line[5..].trim().into(), b"solid \n".into()));
        } else if let Some((_, solid)) = solids.last_mut() {
            // A face with no area may have "nan" for its normal.
            let line = if starts("facet") { "facet normal 0 0 0" } else { line };
            solid.extend(line.bytes().map(|byte| byte.to_ascii_lowercase()).chain([b'\n']));
        }
    }
    solids
}
