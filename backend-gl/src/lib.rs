//! Ashglow's OpenGL backend, and its compatibility layer. It runs on OpenGL ES 2.0 with no
//! extension and on OpenGL 2.1, and supplies the instancing and 32-bit indices that they lack.
//!
//! Safety, throughout: arguments have passed [`ashglow_backend::checked`], and GL is called only
//! inside `GlBackend::with_context`, which makes our context current on this thread.

mod adapter;
mod backend;
mod context;
mod encoder;
mod features;
mod geometry;
mod host;
mod host_state;
mod pacing;
mod platform;
mod profile;
mod program;
mod readback;
mod state;
mod texture;

pub use adapter::adapters;
pub use host::{HostContext, HostFramebuffer};

use ashglow_backend::{DeviceError, Result};
use glow::HasContext;

type Gl = glow::Context;

/// The gravest error that GL has recorded since the last call.
fn take_error(gl: &Gl) -> Result<()> {
    let mut outcome = Ok(());
    // Bounded, because a lost context may report an error for ever.
    for _ in 0..8 {
        // SAFETY: the context is current.
        match unsafe { gl.get_error() } {
            glow::NO_ERROR => break,
            glow::CONTEXT_LOST => return Err(DeviceError::Lost),
            glow::OUT_OF_MEMORY => outcome = Err(DeviceError::OutOfMemory),
            code => {
                outcome = outcome.and(Err(DeviceError::Driver(format!("GL error {code:#06x}"))))
            }
        }
    }
    outcome
}

/// GL hands out no name only when the context is lost.
fn named<T>(created: Result<T, String>) -> Result<T> {
    created.map_err(|_| DeviceError::Lost)
}
