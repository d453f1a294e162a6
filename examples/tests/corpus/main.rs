//! Real files from the public test corpus, through the command line, on every tier.

mod gltf;
#[path = "../support/mod.rs"]
mod support;
