//! PLY: faces or, in a file that has none, a point cloud.

use super::{plain_material, polygon::triangulate, shaded_mesh, unix_text};
use crate::color::to_byte;
use crate::error::ensure;
use crate::import::assets::{Assets, Wanted};
use crate::{Color, Error, MeshData, Node, Result, Scene, Topology};
use glam::{DVec3, Vec2, Vec3};
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{ElementDef, Property, PropertyAccess, PropertyAccessResult};

/// From here on, `f32` no longer holds a millimetre.
const FAR_OFF: f64 = 8192.0;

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
        let byte = match property {
            Property::Float(_) | Property::Double(_) if number <= 1.0 => to_byte(number),
            Property::UShort(wide) => (wide / 257) as u8,
            _ => number as u8,
        };
        match name {
            "x" => self.position.x = precise,
            "y" => self.position.y = precise,
            "z" => self.position.z = precise,
            "nx" => self.normal.x = number,
            "ny" => self.normal.y = number,
            "nz" => self.normal.z = number,
            "s" | "u" | "texture_u" => self.uv.x = number,
            "t" | "v" | "texture_v" => self.uv.y = 1.0 - number,
            "red" | "r" | "diffuse_red" => self.color[0] = byte,
            "green" | "g" | "diffuse_green" => self.color[1] = byte,
            "blue" | "b" | "diffuse_blue" => self.color[2] = byte,
            "alpha" => self.color[3] = byte,
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}

/// Any other element is read as this too, and thrown away.
#[derive(Default)]
struct Face {
    corners: Vec<u32>,
    /// Two numbers for each corner, in a file that has them by face.
    uvs: Vec<f32>,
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
    let mut tidied = vec![];
    for line in unix_text(text).lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (keyword, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        let is_remark = ["comment", "obj_info"].iter().any(|it| keyword.eq_ignore_ascii_case(it));
        tidied.extend(keyword.bytes().map(|byte| byte.to_ascii_lowercase()));
        tidied.extend(
            rest.bytes()
                .map(|byte| if is_remark { byte } else { byte.to_ascii_lowercase() })
                .chain([b'\n']),
        );
    }
    tidied.extend(binary.get(line_end..).unwrap_or_default());
    tidied
}

pub fn read(bytes: &[u8], assets: &mut Assets) -> Result<Scene> {
    let damaged = |error| Error::Invalid(format!("it cannot be read as PLY: {error}"));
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
    let origin = vertices
        .first()
        .map(|it| it.position.round())
        .filter(|it| it.abs().max_element() > FAR_OFF)
        .unwrap_or_default();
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
    add_faces(&mut data, &faces)?;

    let mut material = plain_material(&data);
    if let Some(name) = header
        .comments
        .iter()
        .find_map(|comment| comment.strip_prefix("TextureFile"))
        .map(str::trim)
    {
        let texture = assets.texture(name, assets.fetch(name, Wanted::Asset), None);
        material = material.with(|data| (data.color, data.texture) = (Color::WHITE, Some(texture)));
    }
    let mut scene = Scene::new();
    scene.add(Node::mesh(&shaded_mesh(data, assets)?, &material).origin(origin));
    Ok(scene)
}

fn add_faces(data: &mut MeshData, faces: &[Face]) -> Result<()> {
    let count = data.positions.len();
    let stray =
        faces.iter().position(|face| face.corners.iter().any(|&corner| corner as usize >= count));
    ensure!(
        stray.is_none(),
        "face {} has an index that is out of range for {count} vertices",
        stray.unwrap_or_default()
    );
    let has_corner_uvs =
        !faces.is_empty() && faces.iter().all(|face| face.uvs.len() == 2 * face.corners.len());
    if has_corner_uvs {
        *data = data.rearranged(
            &faces.iter().flat_map(|face| face.corners.clone()).collect::<Vec<_>>(),
            vec![],
        );
        data.uvs = faces
            .iter()
            .flat_map(|face| face.uvs.as_chunks().0)
            .map(|&[u, v]| Vec2::new(u, 1.0 - v))
            .collect();
    }
    let mut first = 0;
    for Face { corners, .. } in faces {
        let own: Vec<u32> =
            if has_corner_uvs { (first..).take(corners.len()).collect() } else { vec![] };
        first += own.len() as u32;
        triangulate(
            if has_corner_uvs { &own } else { corners },
            &data.positions,
            &mut data.indices,
        );
    }
    ensure!(faces.is_empty() || !data.indices.is_empty(), "none of its faces has three corners");
    Ok(())
}
