//! Copies of targets that are fetched later. A legacy context has no way to do that, and waits.

use crate::{Gl, features::Features, named, take_error, texture::Texture};
use ashglow_backend::{DeviceError, PixelRect, Result};
use glow::{HasContext, PIXEL_PACK_BUFFER, PixelPackData};

pub enum Readback {
    Queued { buffer: glow::Buffer, length: usize, done: Option<glow::Fence> },
    Waited(Vec<u8>),
}

impl Readback {
    pub fn new(gl: &Gl, features: &Features, size: [u32; 2]) -> Result<Self> {
        let length = 4 * PixelRect::covering(size).area();
        if features.dialect.is_legacy() {
            return Ok(Self::Waited(vec![0; length]));
        }
        let bytes = i32::try_from(length).map_err(|_| DeviceError::OutOfMemory)?;
        // SAFETY: a modern context has pack buffers, and no data is passed.
        let made = unsafe {
            let buffer = named(gl.create_buffer())?;
            gl.bind_buffer(PIXEL_PACK_BUFFER, Some(buffer));
            gl.buffer_data_size(PIXEL_PACK_BUFFER, bytes, glow::STREAM_READ);
            gl.bind_buffer(PIXEL_PACK_BUFFER, None);
            Self::Queued { buffer, length, done: None }
        };
        take_error(gl).inspect_err(|_| made.delete(gl))?;
        Ok(made)
    }

    /// The target is of its size.
    pub fn fill(&mut self, gl: &Gl, target: &Texture) {
        match self {
            Self::Waited(pixels) => target.read(gl, PixelPackData::Slice(Some(pixels))),
            // SAFETY: with a buffer bound, the offset is not taken for a pointer.
            Self::Queued { buffer, done, .. } => unsafe {
                gl.bind_buffer(PIXEL_PACK_BUFFER, Some(*buffer));
                target.read(gl, PixelPackData::BufferOffset(0));
                gl.bind_buffer(PIXEL_PACK_BUFFER, None);
                *done = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).ok();
            },
        }
    }

    pub fn poll(&self, gl: &Gl) -> Result<Option<Vec<u8>>> {
        let (buffer, length, done) = match *self {
            Self::Waited(ref pixels) => return Ok(Some(pixels.clone())),
            Self::Queued { buffer, length, done } => {
                (buffer, length, done.ok_or(DeviceError::Lost)?)
            }
        };
        // SAFETY: the fence and the buffer are ours, and the slice is gone before the buffer is unmapped.
        unsafe {
            if gl.client_wait_sync(done, glow::SYNC_FLUSH_COMMANDS_BIT, 0) == glow::TIMEOUT_EXPIRED
            {
                return Ok(None);
            }
            gl.bind_buffer(PIXEL_PACK_BUFFER, Some(buffer));
            let mapped =
                gl.map_buffer_range(PIXEL_PACK_BUFFER, 0, length as i32, glow::MAP_READ_BIT);
            let pixels =
                (!mapped.is_null()).then(|| std::slice::from_raw_parts(mapped, length).to_vec());
            pixels.as_ref().inspect(|_| gl.unmap_buffer(PIXEL_PACK_BUFFER));
            gl.bind_buffer(PIXEL_PACK_BUFFER, None);
            take_error(gl)?;
            pixels.map(Some).ok_or(DeviceError::Lost)
        }
    }

    pub fn delete(&self, gl: &Gl) {
        if let Self::Queued { buffer, done, .. } = *self {
            // SAFETY: both are ours.
            unsafe {
                gl.delete_buffer(buffer);
                done.inspect(|&fence| gl.delete_sync(fence));
            }
        }
    }
}
