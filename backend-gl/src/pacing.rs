//! Keeps a huge draw from running far ahead of a software rasterizer.
//!
//! llvmpipe sets up triangles on the calling thread and queues them for its others, with no practical limit. For a
//! scan of four million triangles that queue takes 300 MB, which is more than the mesh itself.

use crate::Gl;
use glow::HasContext;
use std::{collections::VecDeque, ops::Range};

/// Whole points, lines and triangles fit it.
pub const INDICES_PER_SLICE: usize = 600_000;
/// With fewer, the rasterizer's threads run out of work.
const SLICES_IN_FLIGHT: usize = 2;
/// In nanoseconds. A wait that times out costs only memory.
const TIMEOUT: i32 = 1_000_000_000;

/// Has `draw` draw the indices a slice at a time, and waits for the older slices. The context must have fences.
pub fn draw_in_slices(gl: &Gl, index_count: usize, mut draw: impl FnMut(Range<usize>)) {
    let mut fences = VecDeque::new();
    for start in (0..index_count).step_by(INDICES_PER_SLICE) {
        draw(start..index_count.min(start + INDICES_PER_SLICE));
        // SAFETY: each fence is ours, and is not used once it is deleted.
        unsafe {
            fences.extend(gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0));
            if fences.len() > SLICES_IN_FLIGHT
                && let Some(oldest) = fences.pop_front()
            {
                gl.client_wait_sync(oldest, glow::SYNC_FLUSH_COMMANDS_BIT, TIMEOUT);
                gl.delete_sync(oldest);
            }
        }
    }
    for fence in fences {
        // SAFETY: GL keeps a fence that is deleted until it is signalled.
        unsafe { gl.delete_sync(fence) };
    }
}
