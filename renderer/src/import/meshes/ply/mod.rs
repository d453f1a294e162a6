//! PLY: faces and edges or, in a file that has neither, a point cloud.

mod elements;
mod header;
mod values;

use super::corners::{ABSENT, Corners, split_by};
use super::{PlainMaterials, complete_normals};
use crate::error::ensure;
use crate::import::assets::{Assets, Wanted};
use crate::import::input::Input;
use crate::memory::{self, TryGrow};
use crate::picture::ImageUse;
use crate::{Color, Error, Limits, Material, Mesh, MeshData, Node, Result, Scene, Topology};
use elements::{Body, CORNER_COLOR, CORNER_U, CORNER_V};
use glam::Vec2;
use header::{Element, Encoding, Header};
use std::borrow::Cow;
use values::{Binary, Text, Values};

pub fn read(input: Input, assets: &mut Assets) -> Result<Scene> {
    let (mut header, body) = parse(input, assets).map_err(|error| match error {
        Error::Invalid(cause) => Error::Invalid(format!("it cannot be read as PLY: {cause}")),
        other => other,
    })?;
    for name in &mut header.textures {
        // MeshLab's word for the model's own name.
        if let Some(stem) = assets.path.and_then(|path| path.file_stem()) {
            *name = name.replace("<this>", &stem.to_string_lossy());
        }
        assets.mention(name);
    }
    let Body { vertices, origin, triangles, textures, lines, .. } = body;
    let mut builder =
        Builder { header: &header, assets, materials: PlainMaterials::new(), meshes: vec![] };
    match (triangles.is_empty(), lines.is_empty()) {
        (true, true) => builder.add_points(vertices)?,
        (false, true) => builder.add(triangles, &textures, Cow::Owned(vertices))?,
        (true, false) => {
            let points = off_lines(&vertices, &lines)?;
            builder.add(lines, &[], Cow::Owned(vertices))?;
            if !points.positions.is_empty() {
                builder.add_points(points)?;
            }
        }
        (false, false) => {
            builder.add(triangles, &textures, Cow::Borrowed(&vertices))?;
            builder.add(lines, &[], Cow::Owned(vertices))?;
        }
    }
    let mut scene = Scene::new();
    scene.add(Node::meshes(builder.meshes).origin(origin.get()));
    Ok(scene)
}

/// The vertices that no line joins. A cloud may have a few lines in it, such as a scanner's path.
fn off_lines(vertices: &MeshData, lines: &Corners) -> Result<MeshData> {
    let mut is_joined = memory::collect(vertices.positions.iter().map(|_| false))?;
    for &vertex in &lines.vertices {
        is_joined[vertex as usize] = true;
    }
    let mut loose = vec![];
    for (vertex, _) in (0..).zip(is_joined).filter(|(_, is_joined)| !is_joined) {
        loose.try_push(vertex)?;
    }
    vertices.try_rearranged(&loose, vec![])
}

fn parse(input: Input, assets: &mut Assets) -> Result<(Header, Body)> {
    let mut input = input.into_utf8()?;
    let header = Header::read(&mut input)?;
    if let Some(line) = header.stray_line {
        assets.warn(format!("line {line} is no part of a PLY header, and was taken for a comment"));
    }
    let vertices = vertex_element(&header, input.length())?;
    if elements::has_splats(vertices) {
        assets.warn("its Gaussian splats are shown as plain points");
    }

    let mut body = Body::new(vertices.count);
    let progress = assets.progress;
    match header.encoding {
        Some(Encoding::LittleEndian) => {
            read_body(&header, Binary::<false>::new(input, progress), &mut body, assets)
        }
        Some(Encoding::BigEndian) => {
            read_body(&header, Binary::<true>::new(input, progress), &mut body, assets)
        }
        _ => read_body(&header, Text::new(input, header.lines + 1, progress), &mut body, assets),
    }?;
    Ok((header, body))
}

/// Checks the header before any memory is taken on its word.
fn vertex_element(header: &Header, file_length: u64) -> Result<&Element> {
    let mut found = header.elements.iter().filter(|element| element.name == "vertex");
    let vertices = found.next().ok_or(Error::Invalid("it has no `vertex` element".into()))?;
    ensure!(found.next().is_none(), "it has two `vertex` elements");
    Limits::current().admit_vertices(vertices.count)?;
    for Element { name, count, properties } in &header.elements {
        ensure!(
            count.saturating_mul(properties.len()) as u64 <= file_length,
            "it claims {count} of {name:?}, and ends at byte {file_length}"
        );
    }
    if vertices.find(&["packed_position"]).is_some() {
        return Err(Error::Unsupported(
            "it holds packed Gaussian splats (SuperSplat's compressed PLY), which are not read. \
             Export it uncompressed"
                .into(),
        ));
    }
    ensure!(elements::has_positions(vertices), "its vertices have no x, y and z");
    Ok(vertices)
}

fn read_body(
    header: &Header,
    mut values: impl Values,
    body: &mut Body,
    assets: &mut Assets,
) -> Result<()> {
    for element in header.elements.iter().filter(|element| element.count > 0) {
        let name = &element.name;
        if !body.read(element, &mut values)? {
            assets.warn(format!("its {name:?} elements are not supported, and were ignored"));
            assets.leave_out(format!("the {name:?} elements of the file"));
            continue;
        }
        let unread = element.properties.iter().filter(|property| !elements::is_read(property));
        let unread: Vec<_> = unread.map(|property| &property.name).collect();
        if !unread.is_empty() {
            assets.leave_out(format!("these properties of each {name}: {unread:?}"));
        }
    }
    if body.lost_edges > 0 {
        assets.warn(format!(
            "{} edges have an index out of range, and were left out",
            body.lost_edges
        ));
    }
    if let Some(warning) = values.surplus()? {
        assets.warn(warning);
    }
    Ok(())
}

struct Builder<'a, 'b> {
    header: &'a Header,
    assets: &'a mut Assets<'b>,
    materials: PlainMaterials,
    meshes: Vec<(Mesh, Material)>,
}

impl Builder<'_, '_> {
    fn add_points(&mut self, mut data: MeshData) -> Result<()> {
        // Scanners mark a missing point so.
        if !data.positions.iter().all(|position| position.is_finite()) {
            let mut present = vec![];
            for (vertex, _) in (0..).zip(&data.positions).filter(|(_, it)| it.is_finite()) {
                present.try_push(vertex)?;
            }
            data = data.try_rearranged(&present, vec![])?;
        }
        data.topology = Topology::Points;
        data.indices = memory::collect(0..data.positions.len() as u32)?;
        complete_normals(&mut data, 0.0, &[])?;
        let material = self.materials.of(&data);
        self.meshes.push((Mesh::new(data)?, material));
        Ok(())
    }

    /// `textures` has a number for each primitive, or is empty.
    fn add(&mut self, mut corners: Corners, textures: &[u32], file: Cow<MeshData>) -> Result<()> {
        // Tools that write both kinds of colour leave the faces' unset.
        if !file.colors.is_empty() && corners.topology == Topology::Triangles {
            corners.attributes[CORNER_COLOR] = vec![];
        }
        let (mut data, attributes) = corners.into_mesh(file)?;
        if !attributes[CORNER_U].is_empty() {
            let pairs = attributes[CORNER_U].iter().zip(&attributes[CORNER_V]);
            let uvs = pairs.map(|(&u, &v)| Vec2::new(f32::from_bits(u), f32::from_bits(v)));
            data.uvs = memory::collect(uvs.map(|uv| if uv.is_finite() { uv } else { Vec2::ZERO }))?;
        }
        if !attributes[CORNER_COLOR].is_empty() {
            data.colors = memory::collect(attributes[CORNER_COLOR].iter().map(|&bytes| {
                if bytes == ABSENT { Color::WHITE } else { bytes.to_le_bytes().into() }
            }))?;
        }
        drop(attributes);

        let mut textures = Cow::Borrowed(textures);
        if !data.positions.iter().all(|position| position.is_finite()) {
            self.assets.warn("faces with a corner that is not a finite number were left out");
            data = without_missing_points(data, textures.to_mut())?;
        }
        complete_normals(&mut data, self.assets.loader.crease_degrees, &[])?;

        let names = &self.header.textures;
        let mut parts = match &*textures {
            [] => vec![(names.first(), data)],
            numbers => split_by(data, |face, _| names.get(*numbers.get(face)? as usize))?,
        };
        parts.sort_by_key(|(texture, _)| *texture);
        for (texture, data) in parts {
            let material = self.materials.of(&data);
            if let Some(name) = texture {
                self.add_texture(&material, name);
            }
            self.meshes.push((Mesh::new(data)?, material));
        }
        Ok(())
    }

    fn add_texture(&mut self, material: &Material, name: &str) {
        let bytes = self.assets.fetch(name, Wanted::Asset);
        let texture = self.assets.texture(name, bytes, ImageUse::Color, None);
        material.edit(|data| {
            data.color = Color::WHITE;
            data.texture = Some(texture);
        });
    }
}

/// Drops the primitives that have a vertex which is not finite, with their entries in `textures`.
fn without_missing_points(mut data: MeshData, textures: &mut Vec<u32>) -> Result<MeshData> {
    let indices = std::mem::take(&mut data.indices);
    let is_whole = |primitive: &[u32]| {
        primitive.iter().all(|&vertex| data.positions[vertex as usize].is_finite())
    };
    let mut primitives = indices.chunks(data.topology.corners());
    let mut kept = Corners::new(data.topology);
    for primitive in primitives.clone().filter(|primitive| is_whole(primitive)) {
        kept.push(primitive, [&[]; 3])?;
    }
    textures.retain(|_| primitives.next().is_some_and(is_whole));
    Ok(kept.into_mesh(Cow::Borrowed(&data))?.0)
}
