//! Lists the GL devices. GL says nothing of a device until it has a context, so each gets one.

use crate::backend::{GlBackend, Owner};
use crate::{context::Context, features::Functions, platform};
use ashglow_backend::{Adapter, DeviceError, OpenOptions, Result, checked};

/// The GL device of the window's display or, with no window, each of this machine's. There is at
/// least one.
pub fn adapters(options: &OpenOptions) -> Result<Vec<Adapter>> {
    let (mut adapters, mut failure) = (vec![], None);
    for display in platform::displays(options.window.as_deref()) {
        match display.and_then(|display| adapter(display, options)) {
            Ok(adapter) => adapters.push(adapter),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    if adapters.is_empty() {
        return Err(failure.unwrap_or(DeviceError::Driver("no GL driver is installed".into())));
    }
    Ok(adapters)
}

fn adapter(display: platform::Display, options: &OpenOptions) -> Result<Adapter> {
    let context = Context::new(display, options)?;
    // SAFETY: a new context is current.
    let functions = unsafe { Functions::load(&|name| context.function(name), options.floor) }?;
    let validation = options.validation.clone();
    Ok(Adapter {
        info: functions.info.clone(),
        open: Box::new(|| GlBackend::new(Owner::Us(context), functions, validation).map(checked)),
    })
}
