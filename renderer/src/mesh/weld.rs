//! Finds the vertices of a triangle mesh that are at exactly the same position.
//!
//! A hash table of every vertex misses the cache on each lookup, and takes longer than reading the file.
//! So only the vertices on a border go into one: the faces round any other already form a closed fan.

use super::MeshData;
use crate::Result;
use crate::memory::{self, TryGrow, out_of_memory};
use glam::Vec3;
use hashbrown::{DefaultHashBuilder, HashTable};
use rayon::prelude::*;
use std::hash::BuildHasher;

/// Adding 0 turns -0 into 0.
#[inline(always)]
fn bits(position: Vec3) -> [u32; 3] {
    bytemuck::cast(position + 0.0)
}

impl MeshData {
    /// For each vertex, the first that has its position and smoothing group. It is empty if each is its own
    /// first. Vertices that have nothing but a position are merged instead. `groups` may be empty.
    pub(crate) fn weld(&mut self, groups: &[u32]) -> Result<Vec<u32>> {
        let mut firsts = self.border_marks()?;
        let keys =
            Keys { positions: &self.positions, groups, hasher: DefaultHashBuilder::default() };
        let shards = keys.shard_border(&firsts)?;
        let duplicates: Vec<_> = match &shards[..] {
            [only] => vec![keys.firsts_among(only)?],
            _ => shards.par_iter().map(|shard| keys.firsts_among(shard)).collect::<Result<_>>()?,
        };
        if shards == duplicates {
            return Ok(vec![]);
        }
        firsts.iter_mut().zip(0..).for_each(|(first, vertex)| *first = vertex);
        for (&vertex, &first) in shards.iter().flatten().zip(duplicates.iter().flatten()) {
            firsts[vertex as usize] = first;
        }

        let has_only_positions = self.morph_targets.is_empty()
            && self.as_geometry().stream_offsets().1 == size_of_val(&self.positions[..]);
        if !has_only_positions {
            return Ok(firsts);
        }
        self.merge_positions(firsts);
        Ok(vec![])
    }

    /// Not 0 for each vertex that is on a border. In a closed fan each neighbour is in two faces, so their
    /// hashes cancel.
    fn border_marks(&self) -> Result<Vec<u32>> {
        let hash = |vertex: u32| {
            // One round would leave enough pattern for the hashes of consecutive indices to cancel.
            let mixed = vertex.wrapping_mul(0x9e37_79b9);
            (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b)
        };
        let mut marks = memory::zeroed::<u32>(self.positions.len())?;
        for &[a, b, c] in self.indices.as_chunks().0 {
            let hashes = [hash(a), hash(b), hash(c)];
            marks[a as usize] ^= hashes[1] ^ hashes[2];
            marks[b as usize] ^= hashes[2] ^ hashes[0];
            marks[c as usize] ^= hashes[0] ^ hashes[1];
        }
        Ok(marks)
    }

    fn merge_positions(&mut self, mut firsts: Vec<u32>) {
        let mut kept = 0;
        // Each entry becomes the vertex's new index.
        for vertex in 0..firsts.len() {
            let first = firsts[vertex] as usize;
            if first == vertex {
                self.positions[kept] = self.positions[vertex];
                firsts[vertex] = kept as u32;
                kept += 1;
            } else {
                firsts[vertex] = firsts[first];
            }
        }
        self.positions.truncate(kept);
        self.positions.shrink_to_fit();
        self.indices.iter_mut().for_each(|index| *index = firsts[*index as usize]);
    }
}

/// What makes two vertices the same.
struct Keys<'a> {
    positions: &'a [Vec3],
    groups: &'a [u32],
    hasher: DefaultHashBuilder,
}

impl Keys<'_> {
    /// About this many vertices make a shard, whose table then fits a core's cache.
    const SHARD: usize = 1 << 15;

    #[inline(always)]
    fn of(&self, vertex: u32) -> u128 {
        let [x, y, z] = bits(self.positions[vertex as usize]);
        bytemuck::cast([x, y, z, self.groups.get(vertex as usize).copied().unwrap_or(0)])
    }

    /// Divides the vertices that are marked by their hash, so that equal ones are in the same shard.
    fn shard_border(&self, marks: &[u32]) -> Result<Vec<Vec<u32>>> {
        let border = || (0..).zip(marks).filter(|(_, mark)| **mark != 0).map(|(vertex, _)| vertex);
        let mut shards = vec![vec![]; border().count().div_ceil(Self::SHARD).next_power_of_two()];
        let mask = shards.len() - 1;
        for vertex in border() {
            // A table goes by the lowest and highest bits, which must not be the same throughout a shard.
            let shard = (self.hasher.hash_one(self.of(vertex)) >> 32) as usize & mask;
            shards[shard].try_push(vertex)?;
        }
        Ok(shards)
    }

    /// For each of these vertices, the first of them that is the same.
    fn firsts_among(&self, vertices: &[u32]) -> Result<Vec<u32>> {
        // They are fetched before any is used, so that their cache misses overlap.
        let keys = memory::collect(vertices.iter().map(|&vertex| self.of(vertex)))?;
        let hash_of = |&index: &u32| self.hasher.hash_one(keys[index as usize]);
        let mut table = HashTable::new();
        table.try_reserve(keys.len(), hash_of).map_err(|_| out_of_memory())?;
        memory::collect((0..keys.len() as u32).map(|index| {
            let is_same = |&other: &u32| keys[other as usize] == keys[index as usize];
            let first = table.entry(hash_of(&index), is_same, hash_of).or_insert(index);
            vertices[*first.get() as usize]
        }))
    }
}

/// Indexes a stream of corners by a cache of the vertices that were seen lately. Neighbouring faces are
/// usually near each other in a file, so it finds nearly all duplicates, and [`MeshData::weld`] the rest.
#[cfg(feature = "meshes")]
pub struct RecentVertices {
    /// Each has more bits of a position's hash, and its index. Those bits spare most misses a look at the position.
    entries: Vec<[u32; 2]>,
}

#[cfg(feature = "meshes")]
impl RecentVertices {
    /// With this many bits of hash, it stays in a core's own cache.
    const BITS: u32 = 15;

    pub fn new() -> Result<Self> {
        Ok(Self { entries: memory::zeroed(1 << Self::BITS)? })
    }

    /// The index in `positions` of this one, which is appended unless it was seen lately.
    #[inline(always)]
    pub fn index_of(&mut self, position: Vec3, positions: &mut Vec<Vec3>) -> Result<u32> {
        let [x, y, z] = bits(position).map(u64::from);
        let hash = (x << 32 | y).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ z.wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        let [tag, index] = &mut self.entries[(hash >> (64 - Self::BITS)) as usize];
        let own_tag = (hash >> 24) as u32;
        if *tag != own_tag || positions.get(*index as usize) != Some(&position) {
            *tag = own_tag;
            *index = positions.len() as u32;
            positions.try_push(position)?;
        }
        Ok(*index)
    }
}
