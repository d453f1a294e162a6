//! Choosing a device.

mod choice;
mod fingerprint;
mod guard;
mod options;
mod report;
mod trial;

pub use choice::Driver;
pub(crate) use choice::{Chooser, Opened};
pub use guard::guard_drivers;
pub use options::{BackendChoice, Options, Power};
pub use report::{Rejection, Report};
