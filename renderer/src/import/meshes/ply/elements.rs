//! Decodes the rows of the elements that make a mesh: vertices, faces, strips and edges.

use super::header::{Element, Property, Scalar};
use super::values::Values;
use crate::error::ensure;
use crate::import::meshes::Origin;
use crate::import::meshes::colors::{Colors, Storage};
use crate::import::meshes::corners::{Corners, pad};
use crate::memory::TryGrow;
use crate::{Color, Error, MeshData, Result, Topology};
use glam::{DVec3, Vec2};

/// The spellings of each number that a row may hold. The constants below index it.
const FIELDS: [&[&str]; 18] = [
    &["x"],
    &["y"],
    &["z"],
    &["nx", "normal_x"],
    &["ny", "normal_y"],
    &["nz", "normal_z"],
    &["s", "u", "texture_u", "texture_s"],
    &["t", "v", "texture_v", "texture_t"],
    &["red", "r", "diffuse_red"],
    &["green", "g", "diffuse_green"],
    &["blue", "b", "diffuse_blue"],
    &["alpha", "diffuse_alpha"],
    &["f_dc_0"],
    &["f_dc_1"],
    &["f_dc_2"],
    &["vertex1", "v1"],
    &["vertex2", "v2"],
    &["texnumber"],
];
const POSITION: usize = 0;
const NORMAL: usize = 3;
const UV: usize = 6;
const COLOR: usize = 8;
const ALPHA: usize = 11;
/// The constant term of a Gaussian splat's spherical harmonics.
const SPLAT_COLOR: usize = 12;
const ENDS: usize = 15;
const TEXTURE: usize = 17;
/// Where the numbers go that are not used.
const IGNORED: usize = FIELDS.len();

const INDEX_LISTS: [&str; 2] = ["vertex_indices", "vertex_index"];
const UV_LISTS: [&str; 1] = ["texcoord"];

/// Which attribute of [`Corners`] holds what.
pub const CORNER_U: usize = 0;
pub const CORNER_V: usize = 1;
pub const CORNER_COLOR: usize = 2;

pub fn has_positions(element: &Element) -> bool {
    (POSITION..POSITION + 3).all(|field| element.find(FIELDS[field]).is_some())
}

pub fn has_splats(element: &Element) -> bool {
    element.find(FIELDS[SPLAT_COLOR]).is_some()
}

pub fn is_read(property: &Property) -> bool {
    let name = &&*property.name;
    FIELDS.iter().chain([&&INDEX_LISTS[..], &&UV_LISTS[..]]).any(|names| names.contains(name))
}

/// Where a property's values go.
#[derive(Clone, Copy)]
enum Step {
    Field(Scalar, usize),
    /// Each list has the types of its count and of its values.
    Indices(Scalar, Scalar),
    Uvs(Scalar, Scalar),
    IgnoredList(Scalar, Scalar),
}

/// One row of an element, and how to read the next.
struct Row {
    steps: Vec<Step>,
    vertex_count: u32,
    /// Whether -1 among its indices starts a new strip.
    has_restarts: bool,
    fields: [f64; IGNORED + 1],
    indices: Vec<u32>,
    uvs: Vec<f32>,
}

const RESTART: u32 = u32::MAX;

impl Row {
    fn new(element: &Element, vertex_count: usize) -> Self {
        let step = |property: &Property| {
            let name = &&*property.name;
            match property.count {
                Some(count) if INDEX_LISTS.contains(name) => Step::Indices(count, property.kind),
                Some(count) if UV_LISTS.contains(name) => Step::Uvs(count, property.kind),
                Some(count) => Step::IgnoredList(count, property.kind),
                None => {
                    let field = FIELDS.iter().position(|names| names.contains(name));
                    Step::Field(property.kind, field.unwrap_or(IGNORED))
                }
            }
        };
        Self {
            steps: element.properties.iter().map(step).collect(),
            vertex_count: vertex_count as u32,
            has_restarts: element.name == "tristrips",
            fields: [0.0; _],
            indices: vec![],
            uvs: vec![],
        }
    }

    #[inline(always)]
    fn read(&mut self, values: &mut impl Values) -> Result<()> {
        for index in 0..self.steps.len() {
            match self.steps[index] {
                Step::Field(kind, field) => self.fields[field] = values.next(kind)?,
                Step::Indices(count, kind) => {
                    self.indices.clear();
                    for _ in 0..length(values.next(count)?)? {
                        let vertex = self.vertex(values.next(kind)?)?;
                        self.indices.try_push(vertex)?;
                    }
                }
                Step::Uvs(count, kind) => {
                    self.uvs.clear();
                    for _ in 0..length(values.next(count)?)? {
                        self.uvs.try_push(values.next(kind)? as f32)?;
                    }
                }
                Step::IgnoredList(count, kind) => {
                    for _ in 0..length(values.next(count)?)? {
                        values.next(kind)?;
                    }
                }
            }
        }
        values.end_row()
    }

    #[inline(always)]
    fn vertex(&self, value: f64) -> Result<u32> {
        let index = value as u32;
        if index < self.vertex_count && f64::from(index) == value {
            return Ok(index);
        }
        let is_restart = self.has_restarts && (value == -1.0 || index == RESTART);
        ensure!(is_restart, "index {value} is out of range for {} vertices", self.vertex_count);
        Ok(RESTART)
    }

    /// Reads this row of `element`, and hands it to `take`. An error says where it is.
    #[inline(always)]
    fn read_as(
        &mut self,
        number: usize,
        element: &Element,
        values: &mut impl Values,
        take: &mut impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        self.read(values).and_then(|()| take(self)).map_err(|error| match error {
            Error::Invalid(cause) => {
                let Element { name, count, .. } = element;
                Error::Invalid(format!(
                    "{}, in {name} {number} of {count}: {cause}",
                    values.location()
                ))
            }
            other => other,
        })
    }

    #[inline(always)]
    fn for_each(
        mut self,
        element: &Element,
        values: &mut impl Values,
        mut take: impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        let count = if self.steps.is_empty() { 0 } else { element.count };
        (0..count).try_for_each(|number| self.read_as(number, element, values, &mut take))
    }

    #[inline(always)]
    fn vector(&self, first: usize) -> DVec3 {
        DVec3::from_slice(&self.fields[first..first + 3])
    }
}

#[inline(always)]
fn length(value: f64) -> Result<u32> {
    ensure!(f64::from(value as u32) == value, "{value} is not the length of a list");
    Ok(value as u32)
}

/// The colours of an element's rows, if it has any.
struct RowColors {
    colors: Colors,
    is_splat: bool,
    /// Some exporters call a byte `char`, so its upper half reads as negative.
    wraps: bool,
}

impl RowColors {
    fn of(element: &Element) -> Option<Self> {
        let storage = |property: &Property| match property.kind {
            Scalar::U8 | Scalar::I8 => Storage::Byte,
            Scalar::F32 | Scalar::F64 => Storage::Float,
            _ => Storage::Integer,
        };
        let Some(red) = element.find(FIELDS[COLOR]) else {
            let colors = Colors::new(Storage::Byte, Storage::Byte);
            return has_splats(element).then_some(Self { colors, is_splat: true, wraps: false });
        };
        let alpha = element.find(FIELDS[ALPHA]).map_or(Storage::Byte, storage);
        let colors = Colors::new(storage(red), alpha);
        Some(Self { colors, is_splat: false, wraps: red.kind == Scalar::I8 })
    }

    #[inline(always)]
    fn push(&mut self, row: &Row) -> Result<()> {
        /// The spherical harmonic of degree 0.
        const Y00: f32 = 0.282_094_8;
        let mut rgba = row.vector(COLOR).as_vec3().extend(row.fields[ALPHA] as f32);
        if self.is_splat {
            rgba = ((0.5 + Y00 * row.vector(SPLAT_COLOR).as_vec3()) * 255.0 + 0.5).extend(255.0);
        } else if self.wraps {
            rgba = rgba.map(|value| value.rem_euclid(256.0));
        }
        self.colors.push(rgba.into())
    }

    fn finish(colors: Option<Self>) -> Result<Vec<Color>> {
        colors.map_or(Ok(vec![]), |it| it.colors.finish())
    }
}

/// What the elements of a file come to.
pub struct Body {
    /// As the header declares it, since faces may come before vertices.
    vertex_count: usize,
    pub vertices: MeshData,
    pub origin: Origin,
    pub triangles: Corners,
    /// By triangle, if the file numbers its textures.
    pub textures: Vec<u32>,
    pub lines: Corners,
    /// How many edges named a vertex that there is not.
    pub lost_edges: usize,
}

impl Body {
    pub fn new(vertex_count: usize) -> Self {
        Self {
            vertex_count,
            vertices: MeshData::default(),
            origin: Origin::default(),
            triangles: Corners::new(Topology::Triangles),
            textures: vec![],
            lines: Corners::new(Topology::Lines),
            lost_edges: 0,
        }
    }

    /// Says whether it is an element that has a use here.
    pub fn read(&mut self, element: &Element, values: &mut impl Values) -> Result<bool> {
        let row = Row::new(element, self.vertex_count);
        let has_indices = element.find(&INDEX_LISTS).is_some_and(|it| it.count.is_some());
        let has_ends = (ENDS..ENDS + 2).all(|field| element.find(FIELDS[field]).is_some());
        match &*element.name {
            "vertex" => self.read_vertices(row, element, values)?,
            "face" if let [Step::Indices(count, kind)] = row.steps[..] => {
                self.read_plain_faces(row, [count, kind], element, values)?;
            }
            "face" | "tristrips" | "edge" if has_indices => {
                self.read_faces(row, element, values)?
            }
            "edge" if has_ends => self.read_faces(row, element, values)?,
            _ => return row.for_each(element, values, |_| Ok(())).map(|()| false),
        }
        Ok(true)
    }

    fn read_vertices(
        &mut self,
        row: Row,
        element: &Element,
        values: &mut impl Values,
    ) -> Result<()> {
        let has_normals = element.find(FIELDS[NORMAL]).is_some();
        let has_uvs = element.find(FIELDS[UV]).and(element.find(FIELDS[UV + 1])).is_some();
        let mut colors = RowColors::of(element);
        let MeshData { positions, normals, uvs, .. } = &mut self.vertices;
        positions.make_room(element.count)?;
        normals.make_room(if has_normals { element.count } else { 0 })?;
        uvs.make_room(if has_uvs { element.count } else { 0 })?;
        row.for_each(element, values, |row| {
            positions.push(self.origin.relative(row.vector(POSITION)));
            if has_normals {
                normals.push(row.vector(NORMAL).as_vec3());
            }
            if has_uvs {
                uvs.push(Vec2::new(row.fields[UV] as f32, 1.0 - row.fields[UV + 1] as f32));
            }
            colors.as_mut().map_or(Ok(()), |colors| colors.push(row))
        })?;
        self.vertices.colors = RowColors::finish(colors)?;
        Ok(())
    }

    /// Faces that are nothing but their indices, as in nearly every large scan.
    fn read_plain_faces(
        &mut self,
        mut row: Row,
        list: [Scalar; 2],
        element: &Element,
        values: &mut impl Values,
    ) -> Result<()> {
        let Self { triangles, lines, .. } = self;
        let mut number = 0;
        while number < element.count {
            let left = element.count - number;
            triangles.vertices.make_room(3 * left)?;
            number += values.triangles(list, left, row.vertex_count, &mut triangles.vertices);
            if number < element.count {
                row.read_as(number, element, values, &mut |row| match row.indices.len() {
                    0 | 1 => Ok(()),
                    2 => lines.push(&row.indices, [&[]; 3]),
                    _ => triangles.push(&row.indices, [&[]; 3]),
                })?;
                number += 1;
            }
        }
        Ok(())
    }

    /// Faces, strips and edges, which differ only in how their indices make primitives.
    fn read_faces(&mut self, row: Row, element: &Element, values: &mut impl Values) -> Result<()> {
        let is_edge = element.name == "edge";
        let has_indices = element.find(&INDEX_LISTS).is_some_and(|it| it.count.is_some());
        let has_textures = element.find(FIELDS[TEXTURE]).is_some();
        let mut colors = RowColors::of(element);
        let Self { triangles, lines, textures, lost_edges, .. } = self;
        let starts = [triangles.vertices.len(), lines.vertices.len()];
        triangles.vertices.make_room(if is_edge { 0 } else { 3 * element.count })?;
        let mut us = vec![];
        let mut vs = vec![];
        let mut number = 0;
        row.for_each(element, values, |row| {
            if !has_indices {
                match [ENDS, ENDS + 1].map(|field| row.vertex(row.fields[field])) {
                    [Ok(from), Ok(to)] => lines.push(&[from, to], [&[]; 3])?,
                    _ => *lost_edges += 1,
                }
            } else if row.has_restarts {
                push_strips(triangles, &row.indices)?;
            } else if is_edge || row.indices.len() < 3 {
                row.indices.windows(2).try_for_each(|ends| lines.push(ends, [&[]; 3]))?;
            } else if row.uvs.len() == 2 * row.indices.len() {
                us.clear();
                vs.clear();
                us.try_extend(row.uvs.iter().step_by(2).map(|u| u.to_bits()))?;
                vs.try_extend(row.uvs[1..].iter().step_by(2).map(|v| (1.0 - v).to_bits()))?;
                triangles.push(&row.indices, [&us, &vs, &[]])?;
            } else {
                triangles.push(&row.indices, [&[]; 3])?;
            }

            if has_textures {
                fill(textures, triangles.vertices.len() / 3, row.fields[TEXTURE] as i32 as u32)?;
            }
            if let Some(colors) = &mut colors {
                colors.push(row)?;
                // The row's number stands for its colour, until the range of all is known.
                for (corners, start) in [&mut *triangles, &mut *lines].into_iter().zip(starts) {
                    pad(&mut corners.attributes[CORNER_COLOR], start)?;
                    fill(&mut corners.attributes[CORNER_COLOR], corners.vertices.len(), number)?;
                }
                number += 1;
            }
            Ok(())
        })?;

        let colors = RowColors::finish(colors)?;
        for (corners, start) in [triangles, lines].into_iter().zip(starts) {
            for value in corners.attributes[CORNER_COLOR].iter_mut().skip(start) {
                *value = u32::from_le_bytes(colors[*value as usize].into());
            }
        }
        Ok(())
    }
}

/// Lengthens a list with copies of a value.
fn fill(list: &mut Vec<u32>, length: usize, value: u32) -> Result<()> {
    list.try_extend(std::iter::repeat_n(value, length - list.len()))
}

/// A strip turns at each step, and may be joined to the next by triangles that have no area.
fn push_strips(triangles: &mut Corners, indices: &[u32]) -> Result<()> {
    for strip in indices.split(|&index| index == RESTART) {
        for (step, three) in strip.windows(3).enumerate() {
            let [a, b, c] = [three[0], three[1 + step % 2], three[2 - step % 2]];
            if a != b && b != c && a != c {
                triangles.push(&[a, b, c], [&[]; 3])?;
            }
        }
    }
    Ok(())
}
