//! Questions about a scene that need no device: where things are on the screen, what is at a place
//! there, and what touches what.

#[cfg(feature = "collision")]
mod collision;
mod picker;
mod projector;
mod region;
mod shape;

pub use picker::{Hit, Picker};
pub use projector::{Projector, Ray};
