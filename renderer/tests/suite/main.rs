//! The public API, on every tier. Expected pixels are worked out by hand, since three backends can
//! agree on a wrong picture.

mod animation;
#[cfg(target_os = "linux")]
mod atlas;
mod batching;
mod bitmap_fonts;
mod bleeding;
mod cameras;
mod canvas;
mod charts;
#[cfg(target_os = "linux")]
mod color_fonts;
mod conformance;
mod custom_shaders;
mod deferred;
mod effects;
mod gltf;
mod gui;
#[cfg(target_os = "linux")]
mod labels;
mod large_files;
#[cfg(target_os = "linux")]
mod layout;
mod lighting;
mod lines;
#[cfg(target_os = "linux")]
mod machines;
mod materials;
mod mesh_faults;
mod mesh_files;
mod metadata;
mod nif;
mod not_numbers;
mod overlays;
mod picking;
mod poses;
mod profiles;
mod saving;
mod scene;
mod shadows;
mod sprites;
mod stage;
mod switches;
mod targets;
mod text;
mod textures;
mod transparency;
mod viewports;
