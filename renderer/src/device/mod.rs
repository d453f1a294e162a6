//! Choosing a device.

mod choice;
mod options;
mod report;
mod trial;

pub(crate) use choice::{Chooser, Opened};
pub use options::{BackendChoice, Options, Power};
pub use report::{Rejection, Report};
