//! Wavefront OBJ, with its MTL materials.

use super::{plain_material, polygon::triangulate, shaded_mesh, unix_text};
use crate::color::to_byte;
use crate::error::ensure;
use crate::import::assets::{Assets, Wanted};
use crate::{
    AlphaMode, Color, Error, Material, MeshData, Node, Result, Sampler, Scene, Texture, Topology,
    UvMapping, Wrap,
};
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

const MTL_KEYWORDS: [&str; 14] = [
    "newmtl", "Kd", "Ke", "Ns", "d", "Tr", "Pr", "Pm", "map_Kd", "map_Ke", "map_Bump", "bump",
    "norm", "map_d",
];

/// Statements as the parser takes them: one a line, with no comment, and one space after the keyword.
fn statements(bytes: &[u8], mut tidy: impl FnMut(String, &str, &mut String)) -> String {
    let mut text = String::new();
    for line in unix_text(bytes).replace("\\\n", " ").lines() {
        let line = line.split(" #").next().unwrap_or_default().trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        tidy(keyword.to_ascii_lowercase(), rest.trim(), &mut text);
    }
    text
}

pub fn read(bytes: &[u8], assets: &mut Assets) -> Result<Scene> {
    let (mut vertices, mut has_faces) = (0, false);
    let mut text = statements(bytes, |keyword, rest, text| {
        vertices += usize::from(keyword == "v");
        has_faces |= keyword == "f" || keyword == "l";
        match keyword.as_str() {
            // The parser would take a line through three points for a triangle.
            "l" => {
                let points: Vec<_> = rest.split_whitespace().collect();
                points.windows(2).for_each(|pair| text.extend(["l ", pair[0], " ", pair[1], "\n"]));
            }
            "vt" => text.extend(["vt ", rest, " 0\n"]),
            "usemtl" if rest.is_empty() => {}
            _ => text.extend([&keyword, " ", rest, "\n"]),
        }
    });
    ensure!(vertices > 0, "it has no vertices");
    if !has_faces {
        // The parser keeps only the vertices that are used, so a point cloud is given a face for each.
        text.extend((1..=vertices).map(|vertex| format!("f {vertex}\n")));
    }

    let failures = RefCell::new(vec![]);
    let library = |name: &std::path::Path| {
        let name = name.to_string_lossy();
        let bytes = assets.fetch(&name, Wanted::Asset).map_err(|error| error.to_string());
        let parsed = bytes.and_then(|bytes| {
            let text = statements(&bytes, |keyword, rest, text| {
                let known = MTL_KEYWORDS
                    .iter()
                    .find(|known| known.eq_ignore_ascii_case(&keyword))
                    .filter(|_| !rest.is_empty());
                // A colour may be one number.
                let copies = if keyword.starts_with('k') { 3 } else { 1 };
                text.extend(
                    known.map(|keyword| format!("{keyword} {}\n", vec![rest; copies].join(" "))),
                );
            });
            tobj::load_mtl_buf(&mut text.as_bytes()).map_err(|error| error.to_string())
        });
        Ok(parsed
            .map_err(|cause| {
                failures
                    .borrow_mut()
                    .push(format!("the materials in {name:?} were left out: {cause}"))
            })
            .unwrap_or_default())
    };
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let (models, materials) = tobj::load_obj_buf(&mut text.as_bytes(), &options, library)
        .map_err(|error| Error::Invalid(format!("it cannot be read as OBJ: {error}")))?;
    failures.take().into_iter().for_each(|failure| assets.warn(failure));
    let mut textures = FxHashMap::default();
    let materials: Vec<_> = materials
        .unwrap_or_default()
        .iter()
        .map(|it| material(it, &mut textures, assets))
        .collect();

    assets.materials.clone_from(&materials);

    let mut scene = Scene::new();
    for object in models.chunk_by(|a, b| a.name == b.name) {
        let mut node = if object[0].name == "unnamed_object" {
            Node::new()
        } else {
            Node::new().named(&object[0].name)
        };
        for (model, data) in
            object.iter().flat_map(|model| meshes(&model.mesh).map(move |data| (model, data)))
        {
            let material = model
                .mesh
                .material_id
                .and_then(|id| materials.get(id).cloned())
                .unwrap_or_else(|| plain_material(&data));
            let mesh = shaded_mesh(data, assets)?;
            material.0.read().normal_map.as_ref().inspect(|map| assets.want_tangents(&mesh, map));
            node = node.and_mesh(&mesh, &material);
        }
        scene.add(node);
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
    // An attribute that only some of the faces have cannot be matched to the vertices.
    let whole =
        move |values: &'_ [f32], width: usize| values.len() * 3 == source.positions.len() * width;
    let used = [Topology::Points, Topology::Lines, Topology::Triangles]
        .into_iter()
        .zip(lists)
        .filter(|(_, indices)| !indices.is_empty());
    used.map(move |(topology, indices)| {
        let [normals, uvs, colors] =
            [(&source.normals, 3), (&source.texcoords, 2), (&source.vertex_color, 3)]
                .map(|(values, width)| if whole(values, width) { &values[..] } else { &[] });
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
                .map(|rgb| rgb.map(|it| to_byte(it / scale)))
                .map(|[r, g, b]| Color::rgb(r, g, b))
                .collect(),
            indices,
            ..Default::default()
        }
    })
}

fn material(
    source: &tobj::Material,
    textures: &mut FxHashMap<String, Texture>,
    assets: &mut Assets,
) -> Material {
    let other = |keyword: &str| source.unknown_param.get(keyword);
    let number = |keyword: &str| other(keyword).and_then(|text| text.parse::<f32>().ok());
    let mut map = |statement: Option<&String>| {
        statement.map(|statement| texture(statement, textures, assets))
    };
    let (texture, emissive_map) = (map(source.diffuse_texture.as_ref()), map(other("map_Ke")));
    // A bump map holds heights, except from Blender, which names its normal maps so and always gives -bm.
    let normal_map =
        map(other("norm").or(source.normal_texture.as_ref().filter(|it| it.starts_with("-bm "))));
    if normal_map.is_none() && source.normal_texture.is_some() {
        assets.warn("bump maps are not supported, and were ignored");
    }
    let alpha = source.dissolve.or(number("Tr").map(|it| 1.0 - it)).unwrap_or(1.0);
    // Exporters leave any colour beside a texture, and show the texture alone.
    let [r, g, b] = if texture.is_some() { [1.0; 3] } else { source.diffuse.unwrap_or([0.8; 3]) };
    let glow =
        if emissive_map.is_some() { Vec3::ONE } else { source.emissive.unwrap_or_default().into() };
    Material::lit(Color::from_linear([r, g, b, alpha])).two_sided().with(|data| {
        (data.texture, data.emissive_map, data.normal_map, data.alpha) =
            (texture, emissive_map, normal_map, AlphaMode::Auto);
        data.emissive_strength = glow.max_element().max(1.0);
        data.emissive = Color::from_linear((glow / data.emissive_strength).extend(1.0).into());
        let by_shininess = source.shininess.map(|it| 1.0 - (it.clamp(0.0, 1000.0) / 1000.0).sqrt());
        data.roughness = number("Pr").or(by_shininess).unwrap_or(data.roughness);
        data.metallic = number("Pm").unwrap_or(0.0);
    })
}

/// Reads options, and then a name that may have spaces in it.
fn texture(
    statement: &str,
    textures: &mut FxHashMap<String, Texture>,
    assets: &mut Assets,
) -> Texture {
    fn word(text: &str) -> (&str, &str) {
        text.split_once(char::is_whitespace)
            .map_or(("", text), |(word, rest)| (word, rest.trim_start()))
    }
    let (mut rest, mut scale, mut offset, mut wrap) =
        (statement, Vec2::ONE, Vec2::ZERO, Wrap::Repeat);
    while let (option, after) = word(rest)
        && option.starts_with('-')
    {
        let (first, mut numbers);
        ((first, rest), numbers) = (word(after), vec![]);
        numbers.extend(first.parse::<f32>());
        while let (Ok(number), after) = (word(rest).0.parse::<f32>(), word(rest).1) {
            numbers.push(number);
            rest = after;
        }
        match option {
            "-s" => scale.as_mut().iter_mut().zip(numbers).for_each(|(it, number)| *it = number),
            "-o" => offset.as_mut().iter_mut().zip(numbers).for_each(|(it, number)| *it = number),
            "-clamp" if first == "on" => wrap = Wrap::Clamp,
            _ => {}
        }
    }
    let name = rest.trim_matches('"');
    let texture = textures
        .entry(name.into())
        .or_insert_with(|| assets.texture(name, assets.fetch(name, Wanted::Asset), None));
    // The file's v points up.
    let mapping = UvMapping {
        scale,
        offset: Vec2::new(offset.x, 1.0 - scale.y - offset.y),
        ..Default::default()
    };
    texture.with_mapping(mapping).with_sampler(Sampler { wrap: [wrap; 2], ..Default::default() })
}
