//! Device-local vertex and index buffers, filled through staging memory.

use crate::{device::Device, memory::Buffer, queue::Queue};
use ash::vk::{self, AccessFlags as Access, PipelineStageFlags as Stage};
use ashglow_backend::{Geometry, Result, shaders::STREAMS};
use gpu_allocator::MemoryLocation;
use std::{ops::Range, rc::Rc};

/// One buffer: the attribute streams end to end, then the indices.
pub struct DeviceGeometry {
    pub buffer: Buffer,
    /// 0 for a stream that it lacks, where a program that declares one finds 16 bytes to ignore.
    pub stream_offsets: [u64; STREAMS],
    pub index_offset: u64,
    pub index_count: u32,
}

impl DeviceGeometry {
    pub fn new(device: &Rc<Device>, queue: &mut Queue, geometry: &Geometry) -> Result<Self> {
        let (starts, index_offset) = geometry.stream_offsets();
        let indices = (index_offset, bytemuck::cast_slice(geometry.indices));
        let spans = geometry.spans(0..geometry.positions.len() as u32).chain([indices]);
        Ok(Self {
            buffer: filled_buffer(device, queue, index_offset + indices.1.len(), spans)?,
            stream_offsets: std::array::from_fn(|i| {
                if geometry.streams()[i].is_empty() { 0 } else { starts[i] as u64 }
            }),
            index_offset: index_offset as u64,
            index_count: geometry.indices.len() as u32,
        })
    }

    pub fn update(
        &self,
        queue: &mut Queue,
        geometry: &Geometry,
        changed: Range<u32>,
    ) -> Result<()> {
        // Earlier frames may still be reading these vertices, or an earlier update writing them.
        let before = (Stage::VERTEX_INPUT | Stage::TRANSFER, Access::TRANSFER_WRITE);
        barrier(
            &self.buffer.raw.device,
            queue.commands()?,
            before,
            (Stage::TRANSFER, Access::TRANSFER_WRITE),
        );
        geometry.spans(changed).try_for_each(|span| copy(queue, &self.buffer, span))
    }
}

/// A vertex and index buffer that holds each span at its offset.
pub fn filled_buffer<'a>(
    device: &Rc<Device>,
    queue: &mut Queue,
    size: usize,
    spans: impl IntoIterator<Item = (usize, &'a [u8])>,
) -> Result<Buffer> {
    use vk::BufferUsageFlags as Usage;
    let usage = Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::TRANSFER_DST;
    let buffer = Buffer::new(device, size, usage, MemoryLocation::GpuOnly)?;
    match spans.into_iter().try_for_each(|span| copy(queue, &buffer, span)) {
        Ok(()) => Ok(buffer),
        Err(error) => {
            // Some copies may have been recorded already.
            queue.retire(buffer);
            Err(error)
        }
    }
}

fn copy(queue: &mut Queue, buffer: &Buffer, (offset, bytes): (usize, &[u8])) -> Result<()> {
    let staged = queue.stage([bytes])?;
    let region = vk::BufferCopy {
        src_offset: staged.offset,
        dst_offset: offset as u64,
        size: bytes.len() as u64,
    };
    // SAFETY: the span is not empty and lies within both buffers, which outlive the submission.
    unsafe {
        buffer.raw.device.cmd_copy_buffer(staged.commands, staged.buffer, *buffer.raw, &[region])
    };
    Ok(())
}

/// Makes every copy recorded so far visible to draws.
pub fn finish_uploads(device: &Device, commands: vk::CommandBuffer) {
    let reads = (Stage::VERTEX_INPUT, Access::VERTEX_ATTRIBUTE_READ | Access::INDEX_READ);
    barrier(device, commands, (Stage::TRANSFER, Access::TRANSFER_WRITE), reads);
}

pub fn barrier(
    device: &Device,
    commands: vk::CommandBuffer,
    before: (Stage, Access),
    after: (Stage, Access),
) {
    let memory = [vk::MemoryBarrier::default().src_access_mask(before.1).dst_access_mask(after.1)];
    // SAFETY: `commands` is recording, outside a render pass.
    unsafe {
        device.cmd_pipeline_barrier(
            commands,
            before.0,
            after.0,
            Default::default(),
            &memory,
            &[],
            &[],
        )
    };
}
