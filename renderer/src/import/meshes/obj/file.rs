//! Joins the blocks of an OBJ file, in order, into lists of vertices and objects.

use super::statements::{self, Block, LISTS, NO_COLOR, Reference, Statement};
use crate::color::to_byte;
use crate::error::ensure;
use crate::import::meshes::corners::Corners;
use crate::import::meshes::words::on_line;
use crate::import::meshes::{Origin, blocks::Blocks, colors};
use crate::import::{assets::Assets, input::Input};
use crate::memory::{self, TryGrow};
use crate::{Color, Error, Limits, MeshData, Result, Topology};
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct File {
    /// Positions and colours. A vertex that has no colour is transparent.
    pub vertices: MeshData,
    pub origin: Origin,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    pub objects: Vec<Object>,
    /// The rest of each `mtllib` line.
    pub libraries: Vec<String>,
    /// Each name that `usemtl` gives, with the first line that does.
    pub materials: Vec<(Vec<u8>, u64)>,
    pub has_smoothing_groups: bool,
    /// Each vertex whose position is not finite, with its line.
    pub non_finite: Vec<(usize, u64)>,
}

pub struct Object {
    pub name: String,
    /// At most one for each topology.
    pub parts: Vec<Part>,
}

pub struct Part {
    pub corners: Corners,
    /// Each state, with the number of the first primitive that has it.
    pub states: Vec<(State, usize)>,
}

/// What earlier statements have set for the primitives that follow.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct State {
    /// An index of [`File::materials`].
    pub material: Option<u32>,
    pub smoothing_group: u32,
}

#[derive(Default)]
struct Reader {
    file: File,
    colors: Vec<[f32; 3]>,
    object_name: String,
    state: State,
    material_indices: FxHashMap<Vec<u8>, u32>,
    /// By list: the largest index so far, with the first line of its block.
    last_index: [Option<(Reference, u64)>; 3],
}

impl File {
    pub fn read(input: Input, assets: &mut Assets) -> Result<Self> {
        let input = input.into_utf8()?;
        let mut blocks =
            Blocks::new(input, 1, assets.progress, statements::parse, statements::may_end_block);
        let mut reader = Reader::default();
        while let Some((block, first_line)) = blocks.next()? {
            reader.add_block(block, first_line, assets)?;
        }
        reader.finish(assets)
    }
}

impl Reader {
    fn counts(&self) -> [usize; 3] {
        [self.file.vertices.positions.len(), self.file.uvs.len(), self.file.normals.len()]
    }

    fn add_block(&mut self, block: Block, first_line: u64, assets: &mut Assets) -> Result<()> {
        let before = self.counts();
        Limits::current().admit_vertices(before[0] + block.positions.len())?;
        for (list, earlier) in before.into_iter().enumerate() {
            if let Some(first) = block.first_relative_index[list]
                && first.index + (earlier as i64) < 0
            {
                let count = first.index - first.as_written + earlier as i64;
                out_of_range(list, first, first_line, count.max(0) as usize, assets)?;
            }
            if let Some(last) = block.last_index[list]
                && self.last_index[list].is_none_or(|(known, _)| last.index > known.index)
            {
                self.last_index[list] = Some((last, first_line));
            }
        }

        let File { vertices, origin, uvs, normals, non_finite, .. } = &mut self.file;
        vertices.positions.try_extend(block.positions.iter().map(|&it| origin.relative(it)))?;
        uvs.try_extend(block.uvs.into_iter())?;
        normals.try_extend(block.normals.into_iter())?;
        let in_file = |(vertex, line)| (before[0] + vertex, first_line + u64::from(line));
        non_finite.try_extend(block.non_finite.into_iter().map(in_file))?;
        if !block.colors.is_empty() {
            self.colors.try_extend(std::iter::repeat_n(NO_COLOR, before[0] - self.colors.len()))?;
            self.colors.try_extend(block.colors.into_iter())?;
        }

        for (statement, line) in block.statements {
            let line = first_line + u64::from(line);
            match statement {
                Statement::Object(name) => self.object_name = name,
                Statement::Library(names) => self.file.libraries.try_push(names)?,
                Statement::Material(name) => self.use_material(name, line)?,
                Statement::SmoothingGroup(group) => {
                    self.state.smoothing_group = group;
                    self.file.has_smoothing_groups |= group != 0;
                }
                Statement::Primitives(mut corners) => {
                    statements::resolve(&mut corners.vertices, before[0]);
                    statements::resolve(&mut corners.attributes[0], before[1]);
                    statements::resolve(&mut corners.attributes[1], before[2]);
                    self.add_primitives(*corners)?;
                }
                Statement::FreeForm => {
                    assets.warn(
                        "its free-form curves and surfaces are not supported, and were ignored",
                    );
                }
            }
        }
        Ok(())
    }

    fn use_material(&mut self, name: Vec<u8>, line: u64) -> Result<()> {
        let next = self.file.materials.len() as u32;
        let index = *self.material_indices.entry(name.clone()).or_insert(next);
        if index == next {
            self.file.materials.try_push((name, line))?;
        }
        self.state.material = Some(index);
        Ok(())
    }

    fn add_primitives(&mut self, corners: Corners) -> Result<()> {
        let objects = &mut self.file.objects;
        if objects.last().is_none_or(|object| object.name != self.object_name) {
            Limits::current().admit_nodes(objects.len() + 1)?;
            objects.try_push(Object { name: self.object_name.clone(), parts: vec![] })?;
        }
        let last = objects.len() - 1;
        let parts = &mut objects[last].parts;
        let Some(part) = parts.iter_mut().find(|it| it.corners.topology == corners.topology) else {
            parts.reserve_exact(1);
            parts.push(Part { corners, states: vec![(self.state, 0)] });
            return Ok(());
        };
        if part.states.last().is_none_or(|(state, _)| *state != self.state) {
            let primitives = part.corners.vertices.len() / corners.topology.corners();
            part.states.try_push((self.state, primitives))?;
        }
        part.corners.append(corners)
    }

    fn finish(mut self, assets: &mut Assets) -> Result<File> {
        let counts = self.counts();
        ensure!(counts[0] > 0, "it has no vertices");
        for (list, last) in self.last_index.into_iter().enumerate() {
            if let Some((last, first_line)) = last.filter(|it| it.0.index >= counts[list] as i64) {
                out_of_range(list, last, first_line, counts[list], assets)?;
            }
        }
        if self.file.objects.is_empty() {
            // It is a point cloud, in which scanners mark a missing point as not finite.
            let mut points = Corners::new(Topology::Points);
            points.vertices = memory::collect(0..counts[0] as u32)?;
            points.vertices.retain(|&it| self.file.vertices.positions[it as usize].is_finite());
            self.add_primitives(points)?;
        }

        if !self.colors.is_empty() {
            let white = colors::full_scale(self.colors.as_flattened().iter().copied(), false);
            self.file.vertices.colors = memory::collect((0..counts[0]).map(|vertex| {
                let Some(rgb) = self.colors.get(vertex).filter(|rgb| !rgb[0].is_nan()) else {
                    return Color::TRANSPARENT;
                };
                let [r, g, b] = rgb.map(|value| to_byte(value / white));
                Color::rgb(r, g, b)
            }))?;
        }
        self.file.vertices.positions.shrink_to_fit();
        Ok(self.file)
    }
}

/// A face cannot do without a vertex, but it can without the rest.
fn out_of_range(
    list: usize,
    reference: Reference,
    first_line: u64,
    count: usize,
    assets: &mut Assets,
) -> Result<()> {
    let name = LISTS[list];
    let cause = format!("index {} is out of range for {count} {name}", reference.as_written);
    let error = on_line(first_line + u64::from(reference.line), Error::Invalid(cause));
    if list == 0 {
        return Err(error);
    }
    assets.warn(format!("{error}, so some faces go without the file's {name}"));
    Ok(())
}
