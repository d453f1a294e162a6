//! Primitives as a file lists them, and the indexed mesh that they make.
//!
//! In a file, a corner names a vertex and may have attributes of its own, such as texture coordinates or
//! its face's colour. A mesh needs a vertex for each distinct combination.

use super::polygon::{self, Polygon};
use crate::memory::{self, TryGrow};
use crate::{MeshData, Result, Topology};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ops::Range;

/// The value of an attribute that a corner lacks. It is no index, and as an `f32` it is NaN.
pub const ABSENT: u32 = i32::MAX as u32;
/// How many vertices a corner is compared with. Past that it gets a new one, which costs only memory.
const LONGEST_SEARCH: usize = 16;

/// Lists whose meaning is the reader's. Each is empty, or has a value for each corner or vertex.
pub type Attributes = [Vec<u32>; 3];

#[derive(Default)]
pub struct Corners {
    pub topology: Topology,
    /// By corner: one of the file's vertices.
    pub vertices: Vec<u32>,
    /// By corner. Until the mesh is made, a list may end early, and the rest of it is `ABSENT`.
    pub attributes: Attributes,
    /// The faces of over three corners, each of which is a fan of triangles so far.
    pub polygons: Vec<Polygon>,
}

impl Corners {
    pub fn new(topology: Topology) -> Self {
        Self { topology, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.vertices.is_empty()
    }

    /// Appends one primitive, or a polygon of any size. Each of `attributes` is empty or as long as `vertices`.
    #[inline(always)]
    pub fn push(&mut self, vertices: &[u32], attributes: [&[u32]; 3]) -> Result<()> {
        let start = self.vertices.len();
        if vertices.len() > 3 {
            self.polygons
                .try_push(Polygon { start: start as u32, corners: vertices.len() as u32 })?;
        }
        push_fan(&mut self.vertices, vertices)?;
        for (list, values) in self.attributes.iter_mut().zip(attributes) {
            if !values.is_empty() {
                pad(list, start)?;
                push_fan(list, values)?;
            }
        }
        Ok(())
    }

    /// Moves its primitives to lists of just their size. It keeps its own memory for those to come.
    pub fn drain(&mut self) -> Result<Self> {
        let [first, second, third] = &mut self.attributes;
        Ok(Self {
            topology: self.topology,
            vertices: memory::collect(self.vertices.drain(..))?,
            attributes: [
                memory::collect(first.drain(..))?,
                memory::collect(second.drain(..))?,
                memory::collect(third.drain(..))?,
            ],
            polygons: memory::collect(self.polygons.drain(..))?,
        })
    }

    /// Appends another's primitives.
    pub fn append(&mut self, other: Self) -> Result<()> {
        let start = self.vertices.len();
        if start == 0 {
            *self = other;
            return Ok(());
        }
        self.vertices.try_extend(other.vertices.into_iter())?;
        for (list, values) in self.attributes.iter_mut().zip(other.attributes) {
            if !values.is_empty() {
                pad(list, start)?;
                list.try_extend(values.into_iter())?;
            }
        }
        let moved = |polygon: Polygon| Polygon { start: polygon.start + start as u32, ..polygon };
        self.polygons.try_extend(other.polygons.into_iter().map(moved))
    }

    /// A mesh of those of the file's vertices that the corners name, which must all be in range. Also returns
    /// the corners' attributes, now by vertex.
    pub fn into_mesh(mut self, file: Cow<MeshData>) -> Result<(MeshData, Attributes)> {
        self.vertices.shrink_to_fit();
        let span = self.span();
        let has_attributes = self.attributes.iter().any(|list| !list.is_empty());
        let (mut mesh, attributes) = match file {
            file if has_attributes || !self.uses_all(span.clone())? => {
                let (sources, attributes) = self.merge_equal_corners(span.len())?;
                (file.try_rearranged(&sources, self.vertices)?, attributes)
            }
            Cow::Owned(file) if span.len() == file.positions.len() => {
                (MeshData { indices: self.vertices, ..file }, Attributes::default())
            }
            file => {
                self.vertices.iter_mut().for_each(|vertex| *vertex -= span.start);
                let sources = memory::collect(span)?;
                (file.try_rearranged(&sources, self.vertices)?, Attributes::default())
            }
        };
        mesh.topology = self.topology;
        polygon::recut_concave(&self.polygons, &mesh.positions, &mut mesh.indices);
        Ok((mesh, attributes))
    }

    /// From the first of the file's vertices that it names to the last.
    fn span(&self) -> Range<u32> {
        let first = self.vertices.first().map_or(0..0, |&vertex| vertex..vertex);
        self.vertices
            .iter()
            .fold(first, |span, &vertex| span.start.min(vertex)..span.end.max(vertex + 1))
    }

    fn uses_all(&self, span: Range<u32>) -> Result<bool> {
        if span.len() > self.vertices.len() {
            return Ok(false);
        }
        let mut is_used = memory::zeroed::<bool>(span.len())?;
        self.vertices.iter().for_each(|&vertex| is_used[(vertex - span.start) as usize] = true);
        Ok(is_used.into_iter().fold(true, |all, is_used| all & is_used))
    }

    /// Replaces each corner's vertex with the index of a new one. Returns the file's vertex and the
    /// attributes that each new one stands for.
    ///
    /// It is a chained hash table whose hash is the file's index. Neighbouring faces name neighbouring
    /// vertices, so the buckets in use stay in the cache.
    fn merge_equal_corners(&mut self, span: usize) -> Result<(Vec<u32>, Attributes)> {
        let mask = span.min(self.vertices.len()).next_power_of_two() - 1;
        // Links count from 1, so that 0 ends a chain.
        let mut buckets = memory::zeroed::<u32>(mask + 1)?;
        let mut links: Vec<u32> = vec![];
        let mut keys: Vec<[u32; 4]> = vec![];
        links.make_room(mask + 1)?;
        keys.make_room(mask + 1)?;

        let [first, second, third] = &self.attributes;
        for (corner, vertex) in self.vertices.iter_mut().enumerate() {
            let value = |list: &[u32]| list.get(corner).copied().unwrap_or(ABSENT);
            let key = [*vertex, value(first), value(second), value(third)];
            let bucket = &mut buckets[*vertex as usize & mask];
            let chain = std::iter::successors(bucket.checked_sub(1), |&index| {
                links[index as usize].checked_sub(1)
            });
            *vertex = match chain.take(LONGEST_SEARCH).find(|&index| keys[index as usize] == key) {
                Some(index) => index,
                None => {
                    links.try_push(*bucket)?;
                    keys.try_push(key)?;
                    *bucket = keys.len() as u32;
                    *bucket - 1
                }
            };
        }

        let column = |index: usize| memory::collect(keys.iter().map(|key| key[index]));
        let mut attributes = std::mem::take(&mut self.attributes);
        for (index, list) in attributes.iter_mut().enumerate().filter(|(_, it)| !it.is_empty()) {
            *list = column(index + 1)?;
        }
        Ok((column(0)?, attributes))
    }
}

#[inline(always)]
pub fn pad(list: &mut Vec<u32>, length: usize) -> Result<()> {
    list.try_extend(std::iter::repeat_n(ABSENT, length.saturating_sub(list.len())))
}

#[inline(always)]
fn push_fan(list: &mut Vec<u32>, corners: &[u32]) -> Result<()> {
    match *corners {
        [a, b, c] => list.try_extend([a, b, c].into_iter()),
        [] | [_] | [_, _] => list.try_extend(corners.iter().copied()),
        [first, ..] => corners[1..]
            .windows(2)
            .try_for_each(|side| list.try_extend([first, side[0], side[1]].into_iter())),
    }
}

/// Divides a mesh by a key of each primitive, such as its material. The parts are in the order that their
/// keys first appear in. `key_of` is given each primitive's number and vertices, in order.
pub fn split_by<Key: Copy + Eq + std::hash::Hash>(
    mesh: MeshData,
    mut key_of: impl FnMut(usize, &[u32]) -> Key,
) -> Result<Vec<(Key, MeshData)>> {
    let size = mesh.topology.corners();
    let mut runs: Vec<(Key, Range<usize>)> = vec![];
    for (number, primitive) in mesh.indices.chunks_exact(size).enumerate() {
        let key = key_of(number, primitive);
        match runs.last_mut() {
            Some((last, corners)) if *last == key => corners.end += size,
            _ => runs.try_push((key, number * size..(number + 1) * size))?,
        }
    }
    if let [(key, _)] = runs[..] {
        return Ok(vec![(key, mesh)]);
    }

    let mut places = FxHashMap::default();
    let mut parts: Vec<(Key, Corners)> = vec![];
    for (key, corners) in runs {
        let place = *places.entry(key).or_insert(parts.len());
        if place == parts.len() {
            parts.try_push((key, Corners::new(mesh.topology)))?;
        }
        parts[place].1.vertices.try_extend(mesh.indices[corners].iter().copied())?;
    }
    let finish = |(key, part): (Key, Corners)| Ok((key, part.into_mesh(Cow::Borrowed(&mesh))?.0));
    parts.into_iter().map(finish).collect()
}
