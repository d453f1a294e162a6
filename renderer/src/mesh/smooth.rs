//! Normals for a mesh that came without them.
//!
//! A corner's normal is the mean of the normals of the faces that meet there and are within the crease
//! angle of its own face. Each is weighted by its angle at that corner, so that it does not matter how a
//! polygon was triangulated.
//!
//! The vertices are divided into tiles, each small enough that all of its working data stays in a core's
//! cache. A tile owns its vertices, so no sum is shared, and the result does not depend on the threads.
//!
//! Most vertices have no crease, and need only the mean of all their faces. So that mean is found first,
//! with no adjacency. If each face is within half the crease angle of it, all are within the whole angle
//! of each other, and it is the answer. Only the other vertices have their faces listed and compared.

use super::derived::is_usable;
use super::{Mesh, MeshData};
use crate::memory::{self, TryGrow};
use crate::{Result, Topology};
use glam::{Mat3A, Mat4, Vec3, Vec3A, Vec3Swizzles, Vec4};
use rayon::prelude::*;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

/// Where more faces meet, each is compared with this many of them, evenly spread.
const MOST_NEIGHBOURS: usize = 64;
const TILE_VERTICES: usize = 1 << 13;

impl Mesh {
    /// A copy whose normals are smooth wherever faces meet at less than this angle, and sharp elsewhere.
    /// Vertices at the same place count as one. Lines and points are copied as they are.
    pub fn smoothed(&self, crease_degrees: f32) -> Self {
        let mut data = self.data();
        if data.topology == Topology::Triangles {
            data.normals = vec![];
            data.tangents = vec![];
            let smoothed = data.weld(&[]).and_then(|shared| data.smooth(crease_degrees, &shared));
            smoothed.expect("there is no memory to smooth a mesh");
        }
        self.derive(data)
    }
}

impl MeshData {
    /// Gives a normal to each vertex of a triangle mesh that lacks a usable one, and splits vertices along
    /// creases. `firsts` is as [`weld`](Self::weld) returns it.
    pub(crate) fn smooth(&mut self, crease_degrees: f32, firsts: &[u32]) -> Result<()> {
        let crease =
            if crease_degrees > 0.0 { crease_degrees.min(180.0).to_radians() } else { 0.0 };
        let mut normals = memory::zeroed::<Vec3>(self.positions.len())?;
        let splits = Smoother { mesh: self, firsts, crease }.run(&mut normals)?;
        for (vertex, &first) in firsts.iter().enumerate() {
            normals[vertex] = normals[first as usize];
        }
        self.apply_splits(splits, firsts, &mut normals)?;
        for (normal, &given) in normals.iter_mut().zip(&self.normals) {
            if is_usable(given) {
                *normal = given;
            }
        }
        self.normals = normals;
        Ok(())
    }

    fn apply_splits(
        &mut self,
        splits: Vec<Splits>,
        firsts: &[u32],
        normals: &mut Vec<Vec3>,
    ) -> Result<()> {
        let most = splits.iter().map(|splits| splits.sides.len()).sum();
        let mut copied = vec![];
        copied.make_room(most)?;
        normals.try_reserve_exact(most).map_err(|_| memory::out_of_memory())?;
        // A tile has settled only the first vertex at each position. The others can each take one side.
        let mut is_free = memory::collect(
            firsts.iter().enumerate().map(|(vertex, &first)| vertex != first as usize),
        )?;
        for Splits { mut sides, corners } in splits {
            for (vertex, normal) in &mut sides {
                if is_free.get_mut(*vertex as usize).is_some_and(std::mem::take) {
                    normals[*vertex as usize] = *normal;
                } else {
                    copied.push(*vertex);
                    *vertex = normals.len() as u32;
                    normals.push(*normal);
                }
            }
            for [corner, side] in corners {
                self.indices[corner as usize] = sides[side as usize].0;
            }
        }
        normals.shrink_to_fit();
        self.duplicate_vertices(&copied)
    }
}

/// The further normals of a tile's creased vertices.
#[derive(Default)]
struct Splits {
    /// A vertex, with the normal that it has on one side of its creases.
    sides: Vec<(u32, Vec3)>,
    /// A place in the mesh's indices, and the side that it is on.
    corners: Vec<[u32; 2]>,
}

/// A face that has a vertex in a tile.
#[derive(Clone, Copy)]
struct TileFace {
    /// Zero if it has no area.
    normal: Vec3A,
    angles: Vec3A,
    /// Counted in the tile. One that is not in it is the spare one at the end.
    vertices: [u32; 3],
    number: u32,
}

/// A corner at a creased vertex.
#[derive(Clone, Copy)]
struct Corner {
    normal: Vec3A,
    angle: f32,
    vertex: u32,
    /// In the mesh's indices.
    place: u32,
}

/// A thread's lists, which keep their memory from tile to tile.
#[derive(Default)]
struct Scratch {
    faces: Vec<TileFace>,
    /// By vertex.
    means: Vec<Vec3A>,
    least_cosines: Vec<f32>,
    /// By vertex: the last of its corners in `chains`, counting from 1.
    heads: Vec<u32>,
    /// For each corner of a creased vertex: its face times four plus its place in that, and the corner before.
    chains: Vec<[u32; 2]>,
    fan: Fan,
}

struct Smoother<'a> {
    mesh: &'a MeshData,
    firsts: &'a [u32],
    /// In radians.
    crease: f32,
}

impl Smoother<'_> {
    fn run(&self, normals: &mut [Vec3]) -> Result<Vec<Splits>> {
        let faces = self.mesh.triangle_count();
        if normals.len() <= TILE_VERTICES {
            let all = memory::collect(0..faces as u32)?;
            return Ok(vec![self.smooth_tile(0, &[&all], normals, &mut Scratch::default())?]);
        }
        let share = faces.div_ceil(rayon::current_num_threads()).max(1);
        let shares = (0..faces).into_par_iter().step_by(share);
        let bins: Vec<_> =
            shares.map(|start| self.bin(start..faces.min(start + share))).collect::<Result<_>>()?;
        let smooth = |scratch: &mut Scratch, (tile, normals): (usize, &mut [Vec3])| {
            let faces: Vec<_> = bins.iter().map(|bins| &bins[tile][..]).collect();
            self.smooth_tile(tile * TILE_VERTICES, &faces, normals, scratch)
        };
        normals
            .par_chunks_mut(TILE_VERTICES)
            .enumerate()
            .map_init(Scratch::default, smooth)
            .collect()
    }

    #[inline(always)]
    fn welded(&self, [a, b, c]: [u32; 3]) -> [usize; 3] {
        let first =
            |vertex: u32| self.firsts.get(vertex as usize).copied().unwrap_or(vertex) as usize;
        [first(a), first(b), first(c)]
    }

    /// For each tile, those of these faces that have a vertex in it.
    fn bin(&self, faces: std::ops::Range<usize>) -> Result<Vec<Vec<u32>>> {
        let mut bins = vec![vec![]; self.mesh.positions.len().div_ceil(TILE_VERTICES)];
        for (number, &face) in (faces.start as u32..).zip(&self.mesh.indices.as_chunks().0[faces]) {
            let [a, b, c] = self.welded(face);
            let [a, b, c] = [a / TILE_VERTICES, b / TILE_VERTICES, c / TILE_VERTICES];
            bins[a].try_push(number)?;
            if b != a {
                bins[b].try_push(number)?;
            }
            if c != a && c != b {
                bins[c].try_push(number)?;
            }
        }
        Ok(bins)
    }

    /// Fills in the normals of the vertices from `start` on, whose faces are in these lists.
    fn smooth_tile(
        &self,
        start: usize,
        numbers: &[&[u32]],
        normals: &mut [Vec3],
        scratch: &mut Scratch,
    ) -> Result<Splits> {
        let Scratch { faces, means, least_cosines, .. } = scratch;
        let spare = normals.len();
        faces.clear();
        faces.make_room(numbers.iter().map(|numbers| numbers.len()).sum())?;
        for numbers in numbers {
            self.gather_faces(start, spare, numbers, faces);
        }

        means.clear();
        means.resize(spare + 1, Vec3A::ZERO);
        for &TileFace { normal, angles, vertices: [a, b, c], .. } in &*faces {
            means[a as usize] += normal * angles.xxx();
            means[b as usize] += normal * angles.yyy();
            means[c as usize] += normal * angles.zzz();
        }
        for (normal, mean) in normals.iter_mut().zip(&mut *means) {
            *mean = mean.normalize_or(Vec3A::Y);
            *normal = Vec3::from(*mean);
        }

        least_cosines.clear();
        least_cosines.resize(spare + 1, 1.0);
        for face in faces.iter().filter(|face| face.normal != Vec3A::ZERO) {
            for vertex in face.vertices {
                let cosine = face.normal.dot(means[vertex as usize]);
                let least = &mut least_cosines[vertex as usize];
                *least = if cosine < *least { cosine } else { *least };
            }
        }
        least_cosines[spare] = 1.0;
        self.split_creases(start, normals, scratch)
    }

    fn gather_faces(&self, start: usize, spare: usize, numbers: &[u32], faces: &mut Vec<TileFace>) {
        /// Positions are fetched for this many faces before any is used, so that their cache misses overlap.
        const BATCH: usize = 64;
        let indices = self.mesh.indices.as_chunks::<3>().0;
        let position = |vertex: u32| Vec3A::from(self.mesh.positions[vertex as usize]);
        let in_tile = |vertex: usize| vertex.wrapping_sub(start).min(spare) as u32;
        let mut corners = [[0; 3]; BATCH];
        let mut points = [[Vec3A::ZERO; 3]; BATCH];
        for numbers in numbers.chunks(BATCH) {
            for (corners, &number) in corners.iter_mut().zip(numbers) {
                *corners = indices[number as usize];
            }
            for (points, &[a, b, c]) in points.iter_mut().zip(&corners[..numbers.len()]) {
                *points = [position(a), position(b), position(c)];
            }
            for ((&number, &corners), &[a, b, c]) in numbers.iter().zip(&corners).zip(&points) {
                let triangle = Triangle::new(a, b, c);
                let [a, b, c] = self.welded(corners);
                let vertices = [in_tile(a), in_tile(b), in_tile(c)];
                faces.push(TileFace {
                    normal: triangle.normal,
                    angles: triangle.angles(),
                    vertices,
                    number,
                });
            }
        }
    }

    fn split_creases(
        &self,
        start: usize,
        normals: &mut [Vec3],
        scratch: &mut Scratch,
    ) -> Result<Splits> {
        let Scratch { faces, least_cosines, heads, chains, fan, .. } = scratch;
        let mut splits = Splits::default();
        let limit = (self.crease / 2.0).cos();
        if least_cosines.iter().all(|&cosine| cosine >= limit) {
            return Ok(splits);
        }
        heads.clear();
        heads.resize(normals.len(), 0);
        chains.clear();
        chains.make_room(3 * faces.len())?;
        for (index, face) in (0..).zip(&*faces) {
            for (place, vertex) in (0..).zip(face.vertices) {
                if least_cosines[vertex as usize] < limit {
                    chains.push([4 * index + place, heads[vertex as usize]]);
                    heads[vertex as usize] = chains.len() as u32;
                }
            }
        }

        splits.corners.make_room(chains.len())?;
        splits.sides.make_room(chains.len())?;
        let least_cosine = self.crease.cos() - 1e-6;
        for ((vertex, normal), &head) in (start as u32..).zip(normals).zip(&*heads) {
            fan.corners.clear();
            let mut link = head;
            while link != 0 {
                let [corner, before] = chains[link as usize - 1];
                let face = &faces[corner as usize / 4];
                let place = 3 * face.number + corner % 4;
                let angle = face.angles[corner as usize % 4];
                let vertex = self.mesh.indices[place as usize];
                fan.corners.try_push(Corner { normal: face.normal, angle, vertex, place })?;
                link = before;
            }
            if head != 0 {
                fan.split(vertex, normal, least_cosine, &mut splits);
            }
        }
        splits.corners.shrink_to_fit();
        splits.sides.shrink_to_fit();
        Ok(splits)
    }
}

/// The corners that meet at one creased position.
#[derive(Default)]
struct Fan {
    corners: Vec<Corner>,
    /// The normals of the corners that all are compared with, four at a time: their x, their y and their z.
    neighbours: Vec<[Vec4; 3]>,
    sides: Vec<Side>,
}

/// The corners of one vertex that are smoothed with the same neighbours, and so share a normal.
struct Side {
    /// A bit for each.
    neighbours: u64,
    vertex: u32,
    /// In [`Splits::sides`]. The side that needs no new vertex has none.
    index: Option<u32>,
}

impl Fan {
    /// The first side of the vertex `first` goes to `normal`, and the others to `splits`, which has the room.
    #[inline(always)]
    fn split(&mut self, first: u32, normal: &mut Vec3, least_cosine: f32, splits: &mut Splits) {
        let Self { corners, neighbours, sides } = self;
        let stride = corners.len().div_ceil(MOST_NEIGHBOURS);
        let count = if stride == 1 { corners.len() } else { corners.len().div_ceil(stride) };
        neighbours.clear();
        for start in (0..count).step_by(4) {
            // NaN is within no angle of anything.
            let at = |lane: usize| {
                corners.get((start + lane) * stride).map_or(Vec4::NAN, |it| it.normal.extend(0.0))
            };
            let lanes = Mat4::from_cols(at(0), at(1), at(2), at(3)).transpose();
            neighbours.push([lanes.x_axis, lanes.y_axis, lanes.z_axis]);
        }

        let mut is_settled = false;
        sides.clear();
        for corner in &*corners {
            let own = corner.normal;
            let smooth = neighbours.iter().rev().fold(0_u64, |bits, &[x, y, z]| {
                let cosines = x * own.x + y * own.y + z * own.z;
                bits << 4 | u64::from(cosines.cmpge(Vec4::splat(least_cosine)).bitmask())
            });
            let is_same = |side: &&Side| side.neighbours == smooth && side.vertex == corner.vertex;
            let index = match sides.iter().find(is_same).filter(|_| smooth != 0) {
                Some(side) => side.index,
                None => {
                    let mut sum = Vec3A::ZERO;
                    let mut left = smooth;
                    while left != 0 {
                        let other = &corners[left.trailing_zeros() as usize * stride];
                        sum += other.normal * other.angle;
                        left &= left - 1;
                    }
                    let mean = sum.try_normalize().unwrap_or_else(|| own.normalize_or(Vec3A::Y));
                    let stays = corner.vertex == first && !std::mem::replace(&mut is_settled, true);
                    let index = (!stays).then_some(splits.sides.len() as u32);
                    if stays {
                        *normal = mean.into();
                    } else {
                        splits.sides.push((corner.vertex, mean.into()));
                    }
                    // A side that is forgotten costs only a vertex more.
                    if sides.len() < MOST_NEIGHBOURS {
                        sides.push(Side { neighbours: smooth, vertex: corner.vertex, index });
                    }
                    index
                }
            };
            if let Some(index) = index {
                splits.corners.push([corner.place, index]);
            }
        }
    }
}

struct Triangle {
    /// From each corner to the next, at any scale.
    edges: [Vec3A; 3],
    /// At that scale.
    twice_area: f32,
    /// Zero if it has no area.
    normal: Vec3A,
}

impl Triangle {
    #[inline(always)]
    fn new(a: Vec3A, b: Vec3A, c: Vec3A) -> Self {
        let edges = [b - a, c - b, a - c];
        Self::of_edges(edges).unwrap_or_else(|| Self::rescaled(edges))
    }

    /// `None` if the square of its area is not safely within the range of `f32`.
    #[inline(always)]
    fn of_edges(edges: [Vec3A; 3]) -> Option<Self> {
        let cross = edges[0].cross(edges[1]);
        let twice_area = cross.length();
        let is_in_range = twice_area > 1e-15 && twice_area < 1e15;
        is_in_range.then(|| Self { edges, twice_area, normal: cross / twice_area })
    }

    #[cold]
    fn rescaled(edges: [Vec3A; 3]) -> Self {
        let size = edges[0].abs().max(edges[1].abs()).max_element();
        let degenerate = Self { edges: [Vec3A::ZERO; 3], twice_area: 1.0, normal: Vec3A::ZERO };
        Self::of_edges(edges.map(|edge| edge / size)).unwrap_or(degenerate)
    }

    /// At its three corners, to within 0.0003 radians. Three calls of `acos` would take longer than all
    /// the rest of smoothing.
    #[inline(always)]
    fn angles(&self) -> Vec3A {
        let [a, b, c] = self.edges;
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = Mat3A::from_cols(a, b, c).transpose();
        // The cosine and the sine of an angle are in the ratio of this to twice the area.
        let dots = -(x * x.zxy() + y * y.zxy() + z * z.zxy());
        // The tangent of how far the angle is from a right one, less 45 degrees. It is from -1 to 1.
        let t = (dots.abs() - self.twice_area) / (dots.abs() + self.twice_area);
        let s = t * t;
        let arctangent = t * (FRAC_PI_4 + (1.0 - s) * (0.2144 + s * (s * 0.0365 - 0.1075)));
        FRAC_PI_2 - (FRAC_PI_4 + arctangent).copysign(dots)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The definition, with no shortcut.
    fn expected_normal(mesh: &MeshData, corner: usize, crease_degrees: f32) -> Vec3 {
        let faces: Vec<_> = mesh.faces().collect();
        let normal_of = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).normalize();
        let own = faces[corner / 3];
        let mut sum = Vec3::ZERO;
        for &face in &faces {
            let Some(at) = face.iter().position(|&point| point == own[corner % 3]) else {
                continue;
            };
            let angle =
                (face[(at + 1) % 3] - face[at]).angle_between(face[(at + 2) % 3] - face[at]);
            if normal_of(face).dot(normal_of(own)) >= crease_degrees.to_radians().cos() - 1e-6 {
                sum += normal_of(face) * angle;
            }
        }
        sum.normalize()
    }

    #[test]
    fn normals_match_their_definition_at_any_scale_welded_or_not() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut rough = Mesh::parametric([9, 9], |uv| (uv.extend(0.0), Vec3::Z)).data();
        rough.positions.iter_mut().for_each(|point| point.z = random.f32() * 0.1 * point.x);
        let soup = rough.rearranged(&rough.indices, (0..rough.indices.len() as u32).collect());
        let bare = MeshData { positions: soup.positions.clone(), ..Default::default() };
        for (source, scale) in [(&rough, 1.0), (&soup, 1e-24), (&bare, 1e20)] {
            let positions = source.positions.iter().map(|point| point * scale).collect();
            let scaled = Mesh::new(MeshData { positions, ..source.clone() }).unwrap();
            for crease in [0.0, 15.0, 30.0, 180.0] {
                let smooth = scaled.smoothed(crease).data();
                for (corner, &vertex) in smooth.indices.iter().enumerate() {
                    let expected = expected_normal(&rough, corner, crease);
                    assert!(smooth.normals[vertex as usize].abs_diff_eq(expected, 1e-3));
                }
            }
        }
        assert_eq!(Mesh::new(bare).unwrap().smoothed(180.0).data().positions.len(), 100);
    }
}
