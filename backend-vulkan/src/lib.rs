//! Ashglow's Vulkan backend. It needs Vulkan 1.0 and no optional feature.
//!
//! Safety, throughout: arguments have passed [`ashglow_backend::checked`]; each handle is destroyed
//! by the one value that owns it, which keeps its device alive; and a value that the GPU may be
//! using is dropped only through `Queue::retire` or after waiting for the device.

mod adapter;
mod backend;
mod descriptor;
mod device;
mod encoder;
mod error;
mod geometry;
mod instance;
mod memory;
mod pass;
mod pipeline;
mod pipeline_cache;
mod profile;
mod queue;
mod stream;
mod surface;
mod texture;

pub use adapter::adapters;
