//! Bethesda's interleaved vertices. Their format has a nibble for the stride, one for the offset of each
//! attribute, and from bit 44 on a flag for each.

use super::meshes::widened;
use crate::MeshData;
use crate::nif::blocks::fields::{FALLOUT_4, Flavor};
use crate::nif::blocks::geometry::{PackedShape, Partitions};
use bytemuck::pod_read_unaligned;
use glam::Vec3;

/// Each is the number of its flag. The nibble of its offset is one more.
const POSITION: u32 = 0;
const UV: u32 = 1;
const NORMAL: u32 = 3;
const COLOR: u32 = 5;
const SKIN: u32 = 6;
const FULL_PRECISION: u32 = 10;

fn has(format: u64, flag: u32) -> bool {
    format >> (44 + flag) & 1 == 1
}

/// The first `N` bytes of an attribute of each vertex, or nothing if they lack it.
fn attribute<const N: usize>(
    bytes: &[u8],
    format: u64,
    flag: u32,
) -> impl Iterator<Item = [u8; N]> {
    let words = |nibble: u32| (format >> (4 * nibble) & 15) as usize * 4;
    let offset = if flag == POSITION { 0 } else { words(flag + 1) };
    bytes.chunks_exact(words(0).max(1)).map_while(move |vertex| {
        vertex.get(offset..)?.first_chunk().copied().filter(|_| has(format, flag))
    })
}

fn halves<const N: usize>(bytes: &[u8]) -> [f32; N] {
    std::array::from_fn(|index| {
        half::f16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]).to_f32()
    })
}

pub fn mesh(shape: &PackedShape, partitions: Option<&Partitions>, flavor: &Flavor) -> MeshData {
    let (bytes, format, indices) = match partitions.filter(|it| !it.vertices.0.is_empty()) {
        Some(it) => (
            &it.vertices.0,
            it.format,
            it.partitions.0.iter().flat_map(|it| widened(&it.mesh_indices.0)).collect(),
        ),
        None => (&shape.vertices.0, shape.format, widened(&shape.indices.0)),
    };
    let positions = match flavor.bethesda < FALLOUT_4 || has(format, FULL_PRECISION) {
        _ if !shape.dynamic_positions.0.is_empty() => {
            shape.dynamic_positions.0.iter().map(|it| Vec3::from_slice(it)).collect()
        }
        true => attribute::<12>(bytes, format, POSITION)
            .map(|it| pod_read_unaligned::<Vec3>(&it))
            .collect(),
        false => {
            attribute::<6>(bytes, format, POSITION).map(|it| halves::<3>(&it).into()).collect()
        }
    };
    let skin = attribute::<12>(bytes, format, SKIN).filter(|_| partitions.is_some());
    let (weights, joints) = skin
        .map(|it| (glam::Vec4::from(halves::<4>(&it)), [8, 9, 10, 11].map(|at| u16::from(it[at]))))
        .unzip();
    MeshData {
        positions,
        uvs: attribute::<4>(bytes, format, UV).map(|it| halves::<2>(&it).into()).collect(),
        normals: attribute::<3>(bytes, format, NORMAL)
            .map(|it| Vec3::from(it.map(f32::from)) / 127.5 - 1.0)
            .collect(),
        colors: attribute::<4>(bytes, format, COLOR).map(Into::into).collect(),
        weights,
        joints,
        indices,
        ..Default::default()
    }
}
