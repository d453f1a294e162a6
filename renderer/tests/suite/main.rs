//! The public API, on every tier. Expected pixels are worked out by hand, since three backends can
//! agree on a wrong picture.

mod batching;
mod cameras;
mod conformance;
mod gltf;
#[cfg(target_os = "linux")]
mod machines;
mod materials;
mod scene;
mod stage;
mod targets;
mod text;
mod textures;
mod transparency;
mod viewports;
