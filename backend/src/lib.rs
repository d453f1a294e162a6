//! The boundary between Ashglow and a graphics API: the [`Backend`] trait, and the plain data that
//! crosses it. Nothing here knows of scenes, materials or glyphs.
//!
//! Every backend follows Vulkan's conventions: clip-space y points down and z runs from 0 to 1,
//! and the first row of a texture or target is its top.

#![forbid(unsafe_code)]

mod checked;
mod device;
mod error;
mod frame;
mod pipeline;
mod quads;
mod resource;

pub use ashglow_shaders as shaders;
pub use checked::checked;
pub use device::*;
pub use error::*;
pub use frame::*;
pub use pipeline::*;
pub use quads::Quads;
pub use resource::*;

use std::{ops::Range, sync::Arc};

/// A graphics device, driven a whole frame at a time.
///
/// Writes take effect before the next [`submit`](Self::submit), and never disturb an earlier one.
/// An implementation may assume that its arguments are valid, since it is only ever handed out
/// behind [`checked`].
pub trait Backend {
    /// What the device can do.
    fn capabilities(&self) -> &Capabilities;

    /// Uploads vertices and indices.
    fn create_geometry(&mut self, geometry: &Geometry) -> Result<GeometryId>;

    /// Uploads the `changed` vertices. Everything else in `geometry` is as it was.
    fn update_geometry(
        &mut self,
        id: GeometryId,
        geometry: &Geometry,
        changed: Range<u32>,
    ) -> Result<()>;

    /// Uploads instances that many frames will draw.
    fn create_instances(&mut self, instances: &[Instance]) -> Result<InstancesId>;

    /// Makes a texture whose contents are undefined until written.
    fn create_texture(&mut self, desc: &TextureDesc) -> Result<TextureId>;

    /// Writes one or more regions, which must not overlap.
    fn write_texture(&mut self, id: TextureId, writes: &[TextureWrite]) -> Result<()>;

    /// Makes a transparent texture that passes can draw to.
    fn create_target(&mut self, desc: &TargetDesc) -> Result<TextureId>;

    /// Waits for the device, then copies a target into tightly packed RGBA8 rows.
    fn read_target(&mut self, id: TextureId, pixels: &mut [u8]) -> Result<()>;

    /// Makes room for one of [`Frame::reads`].
    fn create_readback(&mut self, size: [u32; 2]) -> Result<ReadbackId>;

    /// Its tightly packed RGBA8 rows, once the device has finished the frame that filled it.
    fn poll_readback(&mut self, id: ReadbackId) -> Result<Option<Vec<u8>>>;

    /// Names a program with its fixed state. Compilation may wait for the first draw.
    fn create_pipeline(&mut self, desc: &PipelineDesc) -> Result<PipelineId>;

    /// Attaches to a window, and keeps it alive until the surface is destroyed.
    fn create_surface(
        &mut self,
        window: Arc<dyn Window>,
        config: SurfaceConfig,
    ) -> Result<SurfaceId>;

    /// Follows a change of the window's size or of vsync.
    fn configure_surface(&mut self, id: SurfaceId, config: SurfaceConfig) -> Result<()>;

    /// Frees a resource as soon as the frames in flight are done with it.
    fn destroy(&mut self, resource: Resource);

    /// Draws and presents a frame.
    fn submit(&mut self, frame: &Frame) -> Result<Presented>;

    /// What the device has spent.
    fn usage(&self) -> Usage;

    /// Waits until everything submitted has been drawn.
    fn wait(&mut self) -> Result<()>;
}
