//! What differs between EGL, WGL and CGL: finding a display, and having a context with no window.

use ashglow_backend::{DeviceError, Result, Window};
use glutin::context::{ContextApi, PossiblyCurrentContext, Version};
use glutin::display::{DisplayApiPreference, GlDisplay};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use std::ffi::{CStr, c_void};

pub use system::{Extras, bind_without_surface};

pub struct Display {
    pub raw: glutin::display::Display,
    pub extras: Extras,
}

const ES2: ContextApi = ContextApi::Gles(Some(Version::new(2, 0)));
const GL21: ContextApi = ContextApi::OpenGl(Some(Version::new(2, 1)));
const GL33: ContextApi = ContextApi::OpenGl(Some(Version::new(3, 3)));

/// The kinds of context to ask for, in order.
///
/// A driver answers with the newest version that is compatible, so EGL is asked only for the oldest:
/// Mesa 22 can crash when it has to refuse a version. macOS keeps its newer versions for those who
/// ask, and outside EGL, ES is an afterthought.
pub fn context_apis(floor: bool) -> &'static [ContextApi] {
    match (cfg!(any(windows, target_os = "macos")), floor) {
        (true, false) => &[GL33, GL21, ES2],
        (true, true) => &[GL21, ES2],
        (false, _) => &[ES2, GL21],
    }
}

impl Display {
    pub fn function(&self, name: &CStr) -> *const c_void {
        let found = self.raw.get_proc_address(name);
        if found.is_null() { self.extras.core_function(name) } else { found }
    }
}

pub fn failure(action: &str) -> impl Fn(glutin::error::Error) -> DeviceError {
    use glutin::error::ErrorKind;
    move |error| match error.error_kind() {
        ErrorKind::ContextLost => DeviceError::Lost,
        ErrorKind::OutOfMemory => DeviceError::OutOfMemory,
        ErrorKind::NotFound => DeviceError::Driver("no GL library is installed".into()),
        _ => DeviceError::Driver(format!("{action}: {error}")),
    }
}

pub fn handles(window: &dyn Window) -> Result<(RawDisplayHandle, RawWindowHandle)> {
    let both = window
        .display_handle()
        .and_then(|display| Ok((display.as_raw(), window.window_handle()?.as_raw())));
    both.map_err(|error| DeviceError::Surface(error.to_string()))
}

/// The display of `window` or, with none, one for each device.
pub fn displays(window: Option<&dyn Window>) -> Vec<Result<Display>> {
    match window {
        Some(window) => vec![handles(window).and_then(|(display, _)| system::open(display))],
        None => system::headless(),
    }
}

#[cfg(not(any(windows, target_os = "macos")))]
mod system {
    use super::*;
    use glutin::api::egl;

    #[derive(Default)]
    pub struct Extras {
        gles: std::cell::OnceCell<Option<libloading::Library>>,
    }

    impl Extras {
        pub fn hidden_window(&self) -> Option<RawWindowHandle> {
            None
        }

        /// Before EGL 1.5, `eglGetProcAddress` need not know the core functions.
        pub fn core_function(&self, name: &CStr) -> *const c_void {
            // SAFETY: EGL has loaded this library already, and the symbol is only an address.
            unsafe {
                let library =
                    self.gles.get_or_init(|| libloading::Library::new("libGLESv2.so.2").ok());
                let symbol =
                    library.as_ref().and_then(|gles| gles.get(name.to_bytes_with_nul()).ok());
                symbol.map_or(std::ptr::null(), |symbol| *symbol)
            }
        }
    }

    pub fn open(display: RawDisplayHandle) -> Result<Display> {
        // SAFETY: the `Context` keeps a window, and so its display connection, alive. EGL remembers a
        // connection by its address after that, and ending it here would end the app's own use of EGL too.
        // So the manual asks that a connection not be closed and then opened again.
        let raw = unsafe { glutin::display::Display::new(display, DisplayApiPreference::Egl) };
        Ok(Display {
            raw: raw.map_err(failure("no EGL driver has this display"))?,
            extras: Extras::default(),
        })
    }

    pub fn headless() -> Vec<Result<Display>> {
        let open_device = |device| {
            // SAFETY: no native handle is involved.
            let raw = unsafe { egl::display::Display::with_device(&device, None) };
            let raw = glutin::display::Display::Egl(raw.map_err(failure("opening an EGL device"))?);
            Ok(Display { raw, extras: Extras::default() })
        };
        let mut displays: Vec<_> =
            egl::device::Device::query_devices().into_iter().flatten().map(open_device).collect();
        if displays.iter().all(Result::is_err) {
            // glutin's spelling of `EGL_DEFAULT_DISPLAY`, for drivers that list no devices.
            displays.push(open(raw_window_handle::XlibDisplayHandle::new(None, 0).into()));
        }
        displays
    }

    pub fn bind_without_surface(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
        let PossiblyCurrentContext::Egl(context) = context;
        context.make_current_surfaceless()
    }
}

#[cfg(windows)]
mod system {
    use super::*;
    use raw_window_handle::{Win32WindowHandle, WindowsDisplayHandle};
    use std::num::NonZeroIsize;
    use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};

    /// WGL has no context without a window, so we keep a hidden one.
    pub struct Extras(NonZeroIsize);

    impl Extras {
        pub fn hidden_window(&self) -> Option<RawWindowHandle> {
            let mut handle = Win32WindowHandle::new(self.0);
            // SAFETY: a null name asks for this program's own module.
            let module = unsafe {
                windows_sys::Win32::System::LibraryLoader::GetModuleHandleW(std::ptr::null())
            };
            handle.hinstance = NonZeroIsize::new(module);
            Some(handle.into())
        }

        pub fn core_function(&self, _: &CStr) -> *const c_void {
            std::ptr::null()
        }
    }

    impl Drop for Extras {
        fn drop(&mut self) {
            // SAFETY: the window is ours, made on this thread, and its context went first.
            unsafe { DestroyWindow(self.0.get()) };
        }
    }

    pub fn open(display: RawDisplayHandle) -> Result<Display> {
        let (class, nothing) = (windows_sys::w!("STATIC"), std::ptr::null());
        // SAFETY: `STATIC` is a class of the system's, and every other pointer may be null.
        let window = unsafe {
            CreateWindowExW(0, class, nothing, WS_POPUP, 0, 0, 1, 1, 0, 0, 0, nothing.cast())
        };
        let window = NonZeroIsize::new(window)
            .ok_or(DeviceError::Driver("cannot make a hidden window".into()))?;
        let extras = Extras(window);
        // SAFETY: the hidden window outlives the display's use of it.
        let raw = unsafe {
            glutin::display::Display::new(
                display,
                DisplayApiPreference::Wgl(extras.hidden_window()),
            )
        };
        Ok(Display { raw: raw.map_err(failure("starting WGL"))?, extras })
    }

    pub fn headless() -> Vec<Result<Display>> {
        vec![open(WindowsDisplayHandle::new().into())]
    }

    pub fn bind_without_surface(_: &PossiblyCurrentContext) -> glutin::error::Result<()> {
        Err(glutin::error::ErrorKind::NotSupported("WGL needs a window").into())
    }
}

#[cfg(target_os = "macos")]
mod system {
    use super::*;

    pub struct Extras;

    impl Extras {
        pub fn hidden_window(&self) -> Option<RawWindowHandle> {
            None
        }

        pub fn core_function(&self, _: &CStr) -> *const c_void {
            std::ptr::null()
        }
    }

    pub fn open(display: RawDisplayHandle) -> Result<Display> {
        // SAFETY: an AppKit display handle holds nothing.
        let raw = unsafe { glutin::display::Display::new(display, DisplayApiPreference::Cgl) };
        Ok(Display { raw: raw.map_err(failure("starting CGL"))?, extras: Extras })
    }

    pub fn headless() -> Vec<Result<Display>> {
        unsafe extern "C" {
            safe fn pthread_main_np() -> std::ffi::c_int;
        }
        // glutin waits for the main thread's event loop, which a program with no window never runs.
        if pthread_main_np() == 0 {
            return vec![Err(DeviceError::Driver("on macOS, GL needs the main thread".into()))];
        }
        vec![open(raw_window_handle::AppKitDisplayHandle::new().into())]
    }

    pub fn bind_without_surface(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
        let PossiblyCurrentContext::Cgl(context) = context;
        context.make_current_surfaceless()
    }
}
