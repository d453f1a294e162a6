//! What the tests share: a renderer on each tier under validation, comparisons of pictures, and
//! displays to open windows on. Everything here panics when something is wrong or missing.

mod compare;
#[cfg(target_os = "linux")]
mod display;

#[cfg(target_os = "linux")]
mod environment;
mod faults;

pub use compare::*;
#[cfg(target_os = "linux")]
pub use display::*;
#[cfg(target_os = "linux")]
pub use environment::*;
pub use faults::*;

use ashglow::{BackendChoice, Options, Renderer, ValidationSink};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// The tiers to test: all three, or those that `ASHGLOW_TEST_TIERS` lists.
pub fn tiers() -> Vec<BackendChoice> {
    match std::env::var("ASHGLOW_TEST_TIERS") {
        Ok(names) => names.split(',').map(|name| name.parse().unwrap()).collect(),
        Err(_) => BackendChoice::TIERS.into(),
    }
}

/// Collects validation messages, and fails the test if there are any when it is dropped.
#[derive(Default)]
pub struct Validation(Arc<Mutex<Vec<String>>>);

impl Validation {
    /// Where a device should send its messages.
    pub fn sink(&self) -> ValidationSink {
        let messages = self.0.clone();
        Arc::new(move |message| messages.lock().unwrap().push(message.into()))
    }

    /// Options for a validated renderer.
    pub fn options(&self, tier: BackendChoice) -> Options {
        Options { validation: Some(self.sink()), ..tier.into() }
    }
}

impl Drop for Validation {
    fn drop(&mut self) {
        let messages = std::mem::take(&mut *self.0.lock().unwrap());
        assert!(
            messages.is_empty() || std::thread::panicking(),
            "validation reported {messages:#?}"
        );
    }
}

/// Runs `test` with a renderer on each tier. It fails if validation says anything, even while the
/// renderer is torn down, or if the device fails and is replaced.
pub fn each_tier(mut test: impl FnMut(&mut Renderer)) {
    for tier in tiers() {
        println!("on {tier}");
        let validation = Validation::default();
        let mut renderer = Renderer::with_options(validation.options(tier), None).unwrap();
        test(&mut renderer);
        assert!(!renderer.frame().finish().unwrap().targets_lost, "the device failed");
    }
}

/// A file of the public test corpus.
pub fn corpus(path: &str) -> PathBuf {
    let folder =
        std::env::var_os("ASHGLOW_CORPUS").expect("ASHGLOW_CORPUS names the corpus folder");
    PathBuf::from(folder).join(path)
}
