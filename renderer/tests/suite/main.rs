//! The public API, on every tier. Expected pixels are worked out by hand, since three backends can
//! agree on a wrong picture.

mod batching;
mod cameras;
mod gltf;
mod materials;
mod scene;
mod stage;
mod targets;
mod text;
mod textures;
mod transparency;
mod viewports;
