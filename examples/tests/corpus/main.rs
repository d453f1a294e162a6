//! Real files from the public test corpus, through the command line, on every tier.

mod fonts;
mod gltf;
mod sheets;
#[path = "../support/mod.rs"]
mod support;
