use std::time::Duration;

/// What a frame cost, summed over its views.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Batches given to the backend.
    pub draws: usize,
    /// Meshes and labels that were drawn.
    pub objects: usize,
    /// Meshes and labels that were out of view, inactive or on another layer.
    pub culled: usize,
    /// In the objects that were drawn.
    pub triangles: usize,
    /// Maps that materials went without, because the device samples too few textures in one draw.
    pub maps_shed: usize,
    /// Effects that were asked for, and that the device lacks the means of.
    pub effects_off: usize,
    /// Shadow maps that were out of date. A point light has six.
    pub shadow_maps_drawn: usize,
    /// Of vertices and texels that were new or had changed.
    pub uploaded_bytes: usize,
    /// Of the pages that hold glyphs and small canvas images.
    pub atlas_bytes: usize,
    /// Of all meshes, textures and targets on the device, before the driver's padding.
    pub device_bytes: usize,
    /// From [`Renderer::frame`](crate::Renderer::frame) until it was handed to the backend. That
    /// includes the app's own work between calls.
    pub cpu_time: Duration,
    /// In the backend and the driver. That includes any wait for an earlier frame or for the display.
    pub submit_time: Duration,
    /// For a [profiled](crate::Frame::profile) frame: what the GPU took over the latest such frame to
    /// have finished, a frame or two ago. `None` until there is one, and on devices with no timers.
    pub gpu_time: Option<Duration>,
}
