//! Drawing in a GL context that belongs to a toolkit, such as GTK's `GLArea` or Qt's `QOpenGLWidget`.

use crate::backend::{GlBackend, Owner};
use crate::{features::Functions, host_state::Host};
use ashglow_backend::{Adapter, OpenOptions, Result, checked};
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle,
};
use std::ffi::{CStr, c_void};

/// A GL context that the app or its toolkit owns. Every call leaves its state as it was found.
pub struct HostContext {
    functions: Functions,
    host: Host,
}

impl HostContext {
    /// Wraps the current context. `loader` is its `GetProcAddress`.
    ///
    /// # Safety
    /// `loader` returns null or the GL function of that name. The context is current on this thread
    /// now, and whenever the renderer that is made from it is used or dropped.
    pub unsafe fn new(loader: impl Fn(&CStr) -> *const c_void) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            Ok(Self { functions: Functions::load(&loader, false)?, host: Host::new(&loader) })
        }
    }

    #[doc(hidden)]
    pub fn into_adapter(self, options: &OpenOptions) -> Adapter {
        let validation = options.validation.clone();
        Adapter {
            info: self.functions.info.clone(),
            open: Box::new(|| {
                GlBackend::new(Owner::Host(self.host), self.functions, validation).map(checked)
            }),
        }
    }
}

/// Stands in for a window in a [`HostContext`]: whichever framebuffer the host has bound when a
/// frame is finished.
#[derive(Clone, Copy, Debug)]
pub struct HostFramebuffer;

impl HasWindowHandle for HostFramebuffer {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        Err(HandleError::NotSupported)
    }
}

impl HasDisplayHandle for HostFramebuffer {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Err(HandleError::NotSupported)
    }
}

impl std::fmt::Debug for HostContext {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("HostContext").finish_non_exhaustive()
    }
}
