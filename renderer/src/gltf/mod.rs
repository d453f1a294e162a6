//! glTF 2.0, read and written through one description of its JSON.

mod container;
mod extension;
mod read;
mod schema;
mod write;

pub use read::read;
