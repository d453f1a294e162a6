//! Vertex and index buffers, and the two things that an old device lacks for them. Without 32-bit
//! indices, a large geometry is split into pieces. Without instancing, a small one is repeated in
//! one buffer, and each copy finds its instance in a uniform array.

use crate::{Gl, features::Features, named, take_error};
use ashglow_backend::shaders::{INSTANCE_ARRAY_VECTORS, Instancing, STREAMS};
use ashglow_backend::{DeviceError, Geometry, Instance, Result, STREAM_STRIDES, Topology};
use bytemuck::cast_slice;
use glow::HasContext;
use std::{borrow::Cow, ops::Range};

/// 0xffff is left out: some drivers always take it for a primitive restart.
const MAX_SHORT_VERTICES: usize = u16::MAX as usize;
/// The plainest program takes four vectors for an instance.
const MAX_COPIES: usize = INSTANCE_ARRAY_VECTORS / 4;
/// Above these, a draw per instance costs little beside the vertices.
const MAX_REPEATED_VERTICES: usize = MAX_SHORT_VERTICES / MAX_COPIES;
const MAX_REPEATED_INDICES: usize = 4 * MAX_REPEATED_VERTICES;

pub struct DeviceGeometry {
    /// Drawn in order, they make the whole.
    pub pieces: Vec<Piece>,
    /// Kept for a small geometry on a device that cannot instance.
    source: Option<Vertices>,
    repeated: Option<Piece>,
    is_edited: bool,
}

/// A vertex buffer with its streams end to end, and an index buffer.
pub struct Piece {
    pub vertices: glow::Buffer,
    pub indices: glow::Buffer,
    pub stream_offsets: [usize; STREAMS],
    pub index_type: u32,
    /// Of one copy.
    pub index_count: usize,
    pub copies: usize,
    /// Where each vertex's copy number is, if there are several copies.
    pub copy_offset: Option<usize>,
}

impl DeviceGeometry {
    pub fn new(gl: &Gl, features: &Features, geometry: &Geometry) -> Result<Self> {
        let count = geometry.positions.len();
        let mut made = Self { pieces: vec![], source: None, repeated: None, is_edited: false };
        let mut add = |geometry: &Geometry| {
            Piece::new(gl, features, geometry, 1).map(|piece| made.pieces.push(piece))
        };
        let uploaded = if count <= MAX_SHORT_VERTICES || features.u32_indices {
            add(geometry)
        } else {
            split(geometry, MAX_SHORT_VERTICES, |piece| add(&piece.as_geometry()))
        };
        if let Err(error) = uploaded {
            made.delete(gl);
            return Err(error);
        }
        let small =
            count <= MAX_REPEATED_VERTICES && geometry.indices.len() <= MAX_REPEATED_INDICES;
        if small && features.instancing == Instancing::Uniforms {
            made.source = Some(Vertices::repeating(geometry, 1));
        }
        Ok(made)
    }

    pub fn update(
        &mut self,
        gl: &Gl,
        features: &Features,
        geometry: &Geometry,
        changed: Range<u32>,
    ) -> Result<()> {
        if geometry.positions.len() > MAX_SHORT_VERTICES && !features.u32_indices {
            // Splitting renumbered the vertices.
            std::mem::replace(self, Self::new(gl, features, geometry)?).delete(gl);
            return Ok(());
        }
        // A buffer that is edited once will be again, so it gets storage that suits that. New storage
        // for a whole rewrite also spares a wait for the draws that read the old.
        let all = 0..geometry.positions.len() as u32;
        let fresh_storage = !self.is_edited || changed == all;
        // SAFETY: the geometry has the shape that the buffer was made for.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.pieces[0].vertices));
            if fresh_storage {
                gl.buffer_data_size(
                    glow::ARRAY_BUFFER,
                    geometry.stream_offsets().1 as i32,
                    glow::DYNAMIC_DRAW,
                );
                // With no storage, a draw would read past the end. Only a new device is safe.
                take_error(gl).map_err(|_| DeviceError::Lost)?;
                self.is_edited = true;
            }
            for (offset, bytes) in geometry.spans(if fresh_storage { all } else { changed }) {
                gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, offset as i32, bytes);
            }
        }
        if let Some(source) = &mut self.source {
            for (kept, bytes) in source.streams.iter_mut().zip(geometry.streams()) {
                bytemuck::cast_slice_mut(kept).copy_from_slice(bytes);
            }
            self.repeated.take().inspect(|stale| stale.delete(gl));
        }
        Ok(())
    }

    /// Makes copies for a batch of `instances`, if it is small enough. Says whether it made any.
    pub fn repeat_for(&mut self, gl: &Gl, features: &Features, instances: usize) -> Result<bool> {
        let copies = instances.next_power_of_two().min(MAX_COPIES);
        let held = self.repeated.as_ref().map_or(1, |piece| piece.copies);
        let Some(source) = self.source.as_ref().filter(|_| copies > held) else { return Ok(false) };
        let piece = Piece::new(
            gl,
            features,
            &Vertices::repeating(&source.as_geometry(), copies).as_geometry(),
            copies,
        )?;
        self.repeated.replace(piece).inspect(|smaller| smaller.delete(gl));
        Ok(true)
    }

    pub fn repeated(&self) -> Option<&Piece> {
        self.repeated.as_ref()
    }

    pub fn delete(&self, gl: &Gl) {
        self.pieces.iter().chain(&self.repeated).for_each(|piece| piece.delete(gl));
    }
}

impl Piece {
    /// `geometry` holds `copies` equal copies.
    fn new(gl: &Gl, features: &Features, geometry: &Geometry, copies: usize) -> Result<Self> {
        let count = geometry.positions.len();
        let (stream_offsets, end) = geometry.stream_offsets();
        let numbered = if copies > 1 { count } else { 0 };
        let copy_numbers: Vec<f32> =
            (0..numbered).map(|vertex| (vertex / (count / copies)) as f32).collect();
        let streams = [&geometry.streams()[..], &[cast_slice(&copy_numbers)]].concat();
        let short: Vec<u16>;
        let (index_type, indices) = if count <= MAX_SHORT_VERTICES {
            short = geometry.indices.iter().map(|&index| index as u16).collect();
            (glow::UNSIGNED_SHORT, cast_slice(&short))
        } else {
            (glow::UNSIGNED_INT, cast_slice(geometry.indices))
        };
        let piece = Self {
            vertices: vertex_buffer(gl, features, &streams)?,
            indices: static_buffer(gl, glow::ELEMENT_ARRAY_BUFFER, indices)?,
            stream_offsets,
            index_type,
            index_count: geometry.indices.len() / copies,
            copies,
            copy_offset: (copies > 1).then_some(end),
        };
        take_error(gl).inspect_err(|_| piece.delete(gl))?;
        Ok(piece)
    }

    fn delete(&self, gl: &Gl) {
        // SAFETY: the buffers are this piece's, and GL keeps them for the draws that it has queued.
        unsafe {
            gl.delete_buffer(self.vertices);
            gl.delete_buffer(self.indices);
        }
    }
}

/// Instances, where the device's way of instancing reads them from.
pub enum InstanceList<'a> {
    Attributes(glow::Buffer),
    Uniforms(Cow<'a, [Instance]>),
}

impl InstanceList<'_> {
    pub fn new(gl: &Gl, features: &Features, instances: &[Instance]) -> Result<Self> {
        let list = match features.instancing {
            Instancing::Attributes => {
                Self::Attributes(static_buffer(gl, glow::ARRAY_BUFFER, cast_slice(instances))?)
            }
            Instancing::Uniforms => Self::Uniforms(instances.to_vec().into()),
        };
        take_error(gl).inspect_err(|_| list.delete(gl))?;
        Ok(list)
    }

    pub fn delete(&self, gl: &Gl) {
        if let Self::Attributes(buffer) = *self {
            // SAFETY: the buffer is this list's.
            unsafe { gl.delete_buffer(buffer) };
        }
    }
}

pub fn static_buffer(gl: &Gl, kind: u32, bytes: &[u8]) -> Result<glow::Buffer> {
    // SAFETY: GL copies the slice before it returns.
    unsafe {
        let buffer = named(gl.create_buffer())?;
        gl.bind_buffer(kind, Some(buffer));
        gl.buffer_data_u8_slice(kind, bytes, glow::STATIC_DRAW);
        Ok(buffer)
    }
}

/// A buffer of these streams, end to end.
fn vertex_buffer(gl: &Gl, features: &Features, streams: &[&[u8]]) -> Result<glow::Buffer> {
    /// Below this, joining the streams first costs less than mapping the buffer.
    const LARGE: usize = 1 << 20;
    const TARGET: u32 = glow::ARRAY_BUFFER;
    let length: usize = streams.iter().map(|bytes| bytes.len()).sum();
    if length < LARGE || features.dialect.is_legacy() {
        return static_buffer(gl, TARGET, &streams.concat());
    }
    let size = i32::try_from(length).map_err(|_| DeviceError::OutOfMemory)?;
    let access = glow::MAP_WRITE_BIT | glow::MAP_INVALIDATE_BUFFER_BIT;
    // SAFETY: a modern context can map buffers, and the streams add up to the length that is mapped.
    unsafe {
        let buffer = named(gl.create_buffer())?;
        gl.bind_buffer(TARGET, Some(buffer));
        gl.buffer_data_size(TARGET, size, glow::STATIC_DRAW);
        let mut mapped = gl.map_buffer_range(TARGET, 0, size, access);
        let result = if mapped.is_null() {
            take_error(gl).and(Err(DeviceError::OutOfMemory))
        } else {
            for bytes in streams {
                mapped.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
                mapped = mapped.add(bytes.len());
            }
            gl.unmap_buffer(TARGET);
            Ok(buffer)
        };
        result.inspect_err(|_| gl.delete_buffer(buffer))
    }
}

/// A geometry that owns its data.
#[derive(Default)]
struct Vertices {
    topology: Topology,
    /// As words, which are aligned for any attribute.
    streams: [Vec<u32>; STREAMS],
    indices: Vec<u32>,
}

impl Vertices {
    fn repeating(geometry: &Geometry, copies: usize) -> Self {
        let count = geometry.positions.len() as u32;
        let shifted = |copy: u32| geometry.indices.iter().map(move |index| index + copy * count);
        Self {
            topology: geometry.topology,
            streams: geometry
                .streams()
                .map(|bytes| words(bytes).collect::<Vec<_>>().repeat(copies)),
            indices: (0..copies as u32).flat_map(shifted).collect(),
        }
    }

    fn as_geometry(&self) -> Geometry<'_> {
        Geometry::from_streams(
            self.topology,
            self.streams.each_ref().map(Vec::as_slice),
            &self.indices,
        )
    }

    fn len(&self) -> usize {
        self.streams[0].len() / 3
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes)
}

/// Cuts `geometry` into pieces of at most `limit` vertices, keeping the order of its primitives.
fn split(
    geometry: &Geometry,
    limit: usize,
    mut emit: impl FnMut(&Vertices) -> Result<()>,
) -> Result<()> {
    let empty = || Vertices { topology: geometry.topology, ..Default::default() };
    let (mut piece, mut number) = (empty(), 1_u32);
    // For each vertex: the last piece that took it, and its index there.
    let mut placed = vec![(0, 0); geometry.positions.len()];
    for primitive in geometry.indices.chunks_exact(geometry.topology.corners()) {
        if piece.len() + primitive.len() > limit {
            emit(&piece)?;
            (piece, number) = (empty(), number + 1);
        }
        for vertex in primitive.iter().map(|&index| index as usize) {
            if placed[vertex].0 != number {
                placed[vertex] = (number, piece.len() as u32);
                for ((ours, theirs), stride) in
                    piece.streams.iter_mut().zip(geometry.streams()).zip(STREAM_STRIDES)
                {
                    ours.extend(words(
                        theirs.get(vertex * stride..(vertex + 1) * stride).unwrap_or_default(),
                    ));
                }
            }
            piece.indices.push(placed[vertex].1);
        }
    }
    emit(&piece)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_hold_the_same_corners_in_the_same_order() {
        let positions: Vec<_> = (0..50).map(|i| [i as f32, 0.0, 0.0]).collect();
        let colors: Vec<_> = (0..50).map(|i| [i, 0, 0, 0]).collect();
        let indices: Vec<_> = (0..300).map(|i| i * 7 % 50).collect();
        let whole = Geometry {
            positions: &positions,
            colors: &colors,
            indices: &indices,
            ..Default::default()
        };

        let mut corners = vec![];
        let collect = |piece: &Vertices| {
            let piece = piece.as_geometry();
            assert!(piece.positions.len() <= 10 && piece.normals.is_empty());
            corners.extend(
                piece
                    .indices
                    .iter()
                    .map(|&i| (piece.positions[i as usize], piece.colors[i as usize])),
            );
            Ok(())
        };
        split(&whole, 10, collect).unwrap();

        let expected: Vec<_> =
            indices.iter().map(|&i| (positions[i as usize], colors[i as usize])).collect();
        assert_eq!(corners, expected);
    }
}
