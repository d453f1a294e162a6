//! PLY: faces or, in a file that has none, a point cloud.

use super::{origin_near, plain_material, polygon::triangulate, shaded_mesh, unix_text};
use crate::color::to_byte;
use crate::error::ensure;
use crate::import::assets::{Assets, Wanted};
use crate::{Color, Error, Limits, MeshData, Node, Result, Scene, Topology};
use glam::{DVec3, Vec2, Vec3};
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{ElementDef, Property, PropertyAccess, PropertyAccessResult};
use std::borrow::Cow;

struct Vertex {
    position: DVec3,
    normal: Vec3,
    uv: Vec2,
    color: [u8; 4],
}

impl PropertyAccess for Vertex {
    fn new() -> Self {
        Self { position: DVec3::ZERO, normal: Vec3::ZERO, uv: Vec2::ZERO, color: [255; 4] }
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let number = property.to_f32_lossy().unwrap_or_default();
        let precise =
            if let Property::Double(precise) = property { precise } else { number.into() };
        match name {
            "x" => self.position.x = precise,
            "y" => self.position.y = precise,
            "z" => self.position.z = precise,
            "nx" => self.normal.x = number,
            "ny" => self.normal.y = number,
            "nz" => self.normal.z = number,
            "s" | "u" | "texture_u" => self.uv.x = number,
            "t" | "v" | "texture_v" => self.uv.y = 1.0 - number,
            _ => return set_channel(&mut self.color, name, property),
        }
        PropertyAccessResult::Set
    }
}

fn set_channel(color: &mut [u8; 4], name: &str, property: Property) -> PropertyAccessResult {
    let channel = match name {
        "red" | "r" | "diffuse_red" => 0,
        "green" | "g" | "diffuse_green" => 1,
        "blue" | "b" | "diffuse_blue" => 2,
        "alpha" => 3,
        _ => return PropertyAccessResult::Ignored,
    };
    let number = property.to_f32_lossy().unwrap_or_default();
    color[channel] = match property {
        Property::Float(_) | Property::Double(_) if number <= 1.0 => to_byte(number),
        Property::UShort(wide) => (wide / 257) as u8,
        _ => number as u8,
    };
    PropertyAccessResult::Set
}

/// Any other element is read as this too, and thrown away.
#[derive(Default)]
struct Face {
    corners: Vec<u32>,
    /// Two numbers for each corner, in a file that has them by face.
    uvs: Vec<f32>,
    color: Option<[u8; 4]>,
    texture: u32,
}

impl PropertyAccess for Face {
    fn new() -> Self {
        Self::default()
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        match (name, property) {
            ("vertex_indices" | "vertex_index", list) => {
                self.corners = list.to_u32_list().unwrap_or_else(|| vec![u32::MAX])
            }
            ("texcoord", Property::ListFloat(uvs)) => self.uvs = uvs,
            ("texnumber", number) => {
                self.texture = number.to_f32_lossy().unwrap_or_default() as u32
            }
            ("red" | "green" | "blue", value) => {
                return set_channel(self.color.get_or_insert([255; 4]), name, value);
            }
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}

/// With its text in the one form that the parser takes. The numbers of a binary file stay as they are.
fn tidied(bytes: &[u8]) -> Vec<u8> {
    const END: &[u8] = b"end_header";
    let start = crate::files::text(&bytes[..bytes.len().min(256)]).to_lowercase();
    let end = bytes
        .windows(END.len())
        .position(|word| word.eq_ignore_ascii_case(END))
        .filter(|_| start.contains("format binary"));
    let (text, binary) = bytes.split_at(end.map_or(bytes.len(), |at| at + END.len()));
    // Binary data may itself start with a line feed, so the line end is that of the first line.
    let line_end = if start.starts_with("ply\r\n") { 2 } else { 1 };
    let mut tidied = String::with_capacity(bytes.len());
    for line in unix_text(text).lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (keyword, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        match keyword.to_ascii_lowercase().as_str() {
            remark @ ("comment" | "obj_info") => tidied.extend([remark, rest]),
            // Programs name their own properties freely.
            "property" => tidied.push_str(
                &line
                    .to_ascii_lowercase()
                    .replace(|c: char| !c.is_ascii_alphanumeric() && !c.is_whitespace(), "_"),
            ),
            "ply" | "format" | "element" | "end_header" => {
                tidied.push_str(&line.to_ascii_lowercase())
            }
            _ => {
                line.split_whitespace().for_each(|word| tidied.extend([&*plain_number(word), " "]))
            }
        }
        tidied.push('\n');
    }
    let mut tidied = tidied.into_bytes();
    tidied.extend(binary.get(line_end..).unwrap_or_default());
    tidied
}

/// The parser wants a digit on each side of a point, and has no word for what is not finite.
fn plain_number(word: &str) -> Cow<'_, str> {
    let is_digits = |part: &str| part.bytes().next().is_some_and(|byte| byte.is_ascii_digit());
    if word.trim_start_matches(['-', '+']).split('.').all(is_digits) {
        return word.into();
    }
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() => number.to_string().into(),
        Ok(_) => "1e999".into(),
        Err(_) => word.into(),
    }
}

/// After its first line, the parser's message is a dump of its own state.
fn damaged(error: impl ToString) -> Error {
    let message = error.to_string();
    Error::Invalid(format!(
        "it cannot be read as PLY: {}",
        message.lines().next().unwrap_or_default()
    ))
}

pub fn read(bytes: &[u8], assets: &mut Assets) -> Result<Scene> {
    if let Ok(start) = Parser::<Vertex>::new()
        .read_header(&mut Reader::new(&tidied(&bytes[..bytes.len().min(1 << 12)])[..]))
    {
        Limits::current().admit_vertices(start.elements.get("vertex").map_or(0, |it| it.count))?;
    }
    let bytes = tidied(bytes);
    let mut reader = Reader::new(&bytes[..]);
    let header = Parser::<Vertex>::new().read_header(&mut reader).map_err(damaged)?;
    let (mut vertices, mut faces) = (vec![], vec![]);
    for (name, element) in &header.elements {
        let ElementDef { count, .. } = element;
        ensure!(
            *count <= bytes.len(),
            "it claims {count} of {name:?}, and has only {} bytes",
            bytes.len()
        );
        if element.properties.is_empty() {
            continue;
        }
        if name == "vertex" {
            vertices = Parser::<Vertex>::new()
                .read_payload_for_element(&mut reader, element, &header)
                .map_err(damaged)?;
            continue;
        }
        let read = Parser::<Face>::new()
            .read_payload_for_element(&mut reader, element, &header)
            .map_err(damaged)?;
        match name.as_str() {
            "face" => faces = read,
            _ if read.is_empty() => {}
            _ => assets.warn(format!("its {name:?} elements are not supported, and were ignored")),
        }
    }
    let has = |names: &[&str]| {
        header
            .elements
            .get("vertex")
            .is_some_and(|it| names.iter().any(|name| it.properties.contains_key(*name)))
    };
    ensure!(has(&["x"]) && has(&["y"]) && has(&["z"]), "its vertices have no x, y and z");

    if faces.is_empty() {
        // Scanners mark a missing point so.
        vertices.retain(|vertex| vertex.position.is_finite());
    }
    let origin = origin_near(vertices.first().map_or(DVec3::ZERO, |it| it.position));
    let if_it_has = |names: &[&str]| if has(names) { &vertices[..] } else { &[] }.iter();
    let mut data = MeshData {
        topology: if faces.is_empty() { Topology::Points } else { Topology::Triangles },
        positions: vertices.iter().map(|it| (it.position - origin).as_vec3()).collect(),
        normals: if_it_has(&["nx"]).map(|it| it.normal).collect(),
        uvs: if_it_has(&["s", "u", "texture_u"]).map(|it| it.uv).collect(),
        colors: if_it_has(&["red", "r", "diffuse_red"]).map(|it| it.color.into()).collect(),
        ..Default::default()
    };
    // Some exporters write an alpha that they never set.
    if data.colors.iter().all(|color| color.a == 0) {
        data.colors.iter_mut().for_each(|color| color.a = 255);
    }

    let count = data.positions.len();
    let stray =
        faces.iter().position(|face| face.corners.iter().any(|&corner| corner as usize >= count));
    ensure!(
        stray.is_none(),
        "face {} has an index that is out of range for {count} vertices",
        stray.unwrap_or_default()
    );
    let textures: Vec<_> = header
        .comments
        .iter()
        .filter_map(|it| Some(it.strip_prefix("TextureFile")?.trim()))
        .collect();
    let mut node = Node::new().origin(origin);
    if faces.is_empty() {
        let material = plain_material(&data);
        node = node.and_mesh(&shaded_mesh(std::mem::take(&mut data), assets)?, &material);
    }
    let is_cloud = faces.is_empty();
    faces.retain(|face| face.corners.len() >= 3);
    ensure!(is_cloud || !faces.is_empty(), "none of its faces has three corners");
    let texture_of = |face: &Face| textures.get(face.texture as usize);
    faces.sort_by_key(texture_of);
    for run in faces.chunk_by(|a, b| texture_of(a) == texture_of(b)) {
        let data = with_faces(&data, run, run.len() < faces.len());
        let mut material = plain_material(&data);
        if let Some(name) = texture_of(&run[0]) {
            let texture = assets.texture(
                name,
                assets.fetch(name, Wanted::Asset),
                crate::picture::ImageUse::Color,
                None,
            );
            material =
                material.with(|data| (data.color, data.texture) = (Color::WHITE, Some(texture)));
        }
        node = node.and_mesh(&shaded_mesh(data, assets)?, &material);
    }
    let mut scene = Scene::new();
    scene.add(node);
    Ok(scene)
}

/// Each corner gets a vertex of its own if the faces have attributes, or are only some of the file's.
fn with_faces(vertices: &MeshData, faces: &[Face], is_part: bool) -> MeshData {
    let has_uvs = faces.iter().all(|face| face.uvs.len() == 2 * face.corners.len());
    let has_colors = faces[0].color.is_some() && vertices.colors.is_empty();
    if !(has_uvs || has_colors || is_part) {
        let mut data = vertices.clone();
        faces
            .iter()
            .for_each(|face| triangulate(&face.corners, &data.positions, &mut data.indices));
        return data;
    }
    let corners: Vec<_> = faces.iter().flat_map(|face| &face.corners).copied().collect();
    let (mut data, mut numbers) = (vertices.rearranged(&corners, vec![]), 0..);
    if has_uvs {
        let uvs = faces.iter().flat_map(|face| face.uvs.as_chunks().0);
        data.uvs = uvs.map(|&[u, v]| Vec2::new(u, 1.0 - v)).collect();
    }
    for face in faces {
        let own: Vec<u32> = numbers.by_ref().take(face.corners.len()).collect();
        triangulate(&own, &data.positions, &mut data.indices);
        let color = face.color.filter(|_| has_colors).map(Color::from);
        data.colors.extend(own.iter().filter_map(|_| color));
    }
    data
}
