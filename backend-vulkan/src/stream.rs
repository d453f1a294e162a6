//! The host-visible buffer that one frame in flight reads its quads, uniforms and instances from.

use crate::descriptor::{Descriptors, UNIFORM_RANGE};
use crate::{device::Device, memory::Buffer};
use ash::vk::{self, BufferUsageFlags as Usage};
use ashglow_backend::{Frame, Result};
use bytemuck::cast_slice;
use gpu_allocator::MemoryLocation;
use std::rc::Rc;

/// Where a frame's data is. Uniforms start at offset 0.
#[derive(Clone, Copy)]
pub struct Streams {
    pub buffer: vk::Buffer,
    pub uniform_set: vk::DescriptorSet,
    pub instance_offset: u64,
    pub quad_offset: u64,
}

pub struct StreamBuffer {
    uniform_set: vk::DescriptorSet,
    buffer: Option<Buffer>,
    /// The version of the quads that it holds.
    quads: Option<(u64, usize)>,
}

impl StreamBuffer {
    pub fn new(uniform_set: vk::DescriptorSet) -> Self {
        Self { uniform_set, buffer: None, quads: None }
    }

    /// The GPU must have finished with it.
    pub fn fill(
        &mut self,
        device: &Rc<Device>,
        descriptors: &Descriptors,
        frame: &Frame,
    ) -> Result<Streams> {
        let [uniforms, instances, quads]: [&[u8]; 3] =
            [cast_slice(&frame.uniforms), cast_slice(&frame.instances), cast_slice(&frame.quads)];
        let instance_offset = uniforms.len().next_multiple_of(64);
        let needed = instance_offset + instances.len() + quads.len() + UNIFORM_RANGE;
        let buffer = match &mut self.buffer {
            Some(buffer) if buffer.size >= needed => buffer,
            outgrown => {
                (*outgrown, self.quads) = (None, None);
                let (size, usage) = (
                    (needed + needed / 2).next_multiple_of(64),
                    Usage::UNIFORM_BUFFER | Usage::VERTEX_BUFFER,
                );
                let buffer = Buffer::new(device, size, usage, MemoryLocation::CpuToGpu)?;
                descriptors.point_at(self.uniform_set, &buffer);
                outgrown.insert(buffer)
            }
        };
        buffer.write(0, uniforms);
        buffer.write(instance_offset, instances);
        // Quads go at the far end, where they stay put while what comes before them changes size.
        let quad_offset = buffer.size - UNIFORM_RANGE - quads.len();
        if self.quads.replace(frame.quads.version()) != self.quads {
            buffer.write(quad_offset, quads);
        }
        let (instance_offset, quad_offset) = (instance_offset as u64, quad_offset as u64);
        Ok(Streams {
            buffer: *buffer.raw,
            uniform_set: self.uniform_set,
            instance_offset,
            quad_offset,
        })
    }
}
