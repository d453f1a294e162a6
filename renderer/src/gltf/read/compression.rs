//! meshopt, which packs buffer views, and Draco, which packs primitives.

use super::{Reader, lookup};
use crate::error::ensure;
use crate::gltf::schema::{Draco, Meshopt};
use crate::{Error, Result};
use bytemuck::cast_slice_mut;
use optimesh::{indexcodec, vertexcodec, vertexfilter};

/// Draco can pack a regular mesh far tighter than the allowance expects.
const DRACO_CREDIT: usize = 8;

impl Reader<'_, '_> {
    pub(super) fn unpack_view(&mut self, index: usize, source: &Meshopt) -> Result<&[u8]> {
        if !self.read.unpacked_views.contains_key(&index) {
            let packed =
                self.span(source.buffer, source.byte_offset, source.byte_length, index)?.to_vec();
            self.spend(source.count, source.byte_stride)?;
            self.read.unpacked_views.insert(index, unpack(source, &packed)?);
        }
        Ok(&self.read.unpacked_views[&index])
    }

    pub(super) fn draco_mesh(&mut self, source: &Draco) -> Result<draco_core::Mesh> {
        self.view(source.buffer_view)?;
        let room = self.allowance.saturating_mul(DRACO_CREDIT) as u64;
        let limits = draco_core::DecodeLimits::default()
            .with_max_points(room / 64)
            .with_max_faces(room / 64)
            .with_max_decoded_bytes(room);
        let (mut buffer, mut mesh) = (
            draco_core::DecoderBuffer::new(self.view(source.buffer_view)?).with_limits(limits),
            draco_core::Mesh::new(),
        );
        let decoded = draco_core::MeshDecoder::new().decode(&mut buffer, &mut mesh);
        decoded.map_err(|error| Error::Invalid(format!("its Draco data is damaged: {error}")))?;
        self.spend(mesh.num_points() + mesh.num_faces(), 32 / DRACO_CREDIT)?;
        Ok(mesh)
    }

    /// As `vectors`, for an attribute that has this id in a Draco mesh.
    pub(super) fn draco_vectors<T>(
        &self,
        mesh: &draco_core::Mesh,
        id: u32,
        accessor: usize,
        widths: &[usize],
        make: impl Fn([f32; 4]) -> T,
    ) -> Result<Vec<T>> {
        let (_, accessor) = lookup(&self.root.accessors, accessor, "accessor")?;
        let (kind, width) = accessor.element(widths)?;
        let attribute = mesh
            .attribute_by_unique_id(id)
            .ok_or_else(|| Error::Invalid(format!("its Draco data has no attribute {id}")))?;
        let vector = |values: &[f32]| {
            make(std::array::from_fn(|i| {
                values.get(i).map_or(1.0, |&value| accessor.scaled(value, kind))
            }))
        };
        Ok(attribute.read_f32s(mesh.num_points(), width).chunks(width).map(vector).collect())
    }
}

fn unpack(source: &Meshopt, packed: &[u8]) -> Result<Vec<u8>> {
    let Meshopt { byte_stride: stride, count, .. } = *source;
    let damaged = |error: &dyn std::fmt::Debug| {
        Error::Invalid(format!("its meshopt data is damaged: {error:?}"))
    };
    if source.mode != "ATTRIBUTES" {
        ensure!(matches!(stride, 2 | 4), "its indices are {stride} bytes each");
        let mut indices = crate::memory::zeroed::<u32>(count)?;
        match source.mode.as_str() {
            "TRIANGLES" if count.is_multiple_of(3) => {
                indexcodec::decode_index_buffer(&mut indices, packed)
            }
            "INDICES" => indexcodec::decode_index_sequence(&mut indices, packed),
            mode => {
                return Err(Error::Invalid(format!(
                    "meshopt's mode {mode:?} cannot hold {count} elements"
                )));
            }
        }
        .map_err(|error| damaged(&error))?;
        return Ok(indices
            .into_iter()
            .flat_map(|index| index.to_le_bytes().into_iter().take(stride))
            .collect());
    }
    ensure!(
        stride.is_multiple_of(4) && (4..=256).contains(&stride),
        "meshopt cannot have a stride of {stride}"
    );
    let mut words = crate::memory::zeroed::<u32>(count * stride / 4)?;
    vertexcodec::decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, packed)
        .map_err(|error| damaged(&error))?;
    match (source.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => vertexfilter::decode_filter_exp(&mut words),
        (filter, _) => {
            return Err(Error::Invalid(format!(
                "meshopt has no filter {filter:?} for a stride of {stride}"
            )));
        }
    }
    Ok(bytemuck::cast_slice(&words).to_vec())
}
