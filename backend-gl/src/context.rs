//! A GL context of our own, and the windows that it presents to.

use crate::features::Version;
use crate::platform::{self, Display, failure, handles};
use ashglow_backend::{DeviceError, OpenOptions, Result, SurfaceConfig, SurfaceId, Window};
use glutin::config::{Api, Config, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Robustness};
use glutin::prelude::*;
use glutin::surface::{
    PbufferSurface, Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface,
};
use raw_window_handle::RawWindowHandle;
use slotmap::SecondaryMap;
use std::ffi::{CStr, c_void};
use std::{num::NonZeroU32, sync::Arc};

const ONE: NonZeroU32 = NonZeroU32::MIN;

/// Fields drop in order: surfaces, the context, the display, then what the display relied on.
pub struct Context {
    windows: SecondaryMap<SurfaceId, WindowState>,
    idle: Idle,
    raw: PossiblyCurrentContext,
    config: Config,
    display: Display,
    /// Keeps the display connection open. It is a window that still has a surface, if any has.
    anchor: Option<Arc<dyn Window>>,
    bound: Option<SurfaceId>,
}

/// What the context is bound to when it is bound to no window of the app's.
enum Idle {
    Nothing,
    Pbuffer(Surface<PbufferSurface>),
    HiddenWindow(Surface<WindowSurface>),
}

struct WindowState {
    surface: Surface<WindowSurface>,
    wanted: SurfaceConfig,
    applied: Option<SurfaceConfig>,
    window: Arc<dyn Window>,
}

impl Context {
    /// The best context that the display offers, made current.
    pub fn new(display: Display, options: &OpenOptions) -> Result<Self> {
        let window = options.window.as_deref().map(handles).transpose()?.map(|handles| handles.1);
        let window = display.extras.hidden_window().or(window);
        let mut made = Err(DeviceError::Lost);
        for &api in platform::context_apis(options.floor) {
            let attempt = create(&display, api, window, options.validation.is_some());
            // SAFETY: a context that was just made is current.
            let version = attempt
                .as_ref()
                .ok()
                .and_then(|_| unsafe { Version::of(&|name| display.function(name)) }.ok());
            if version.is_some_and(|version| options.floor || version.is_modern()) {
                made = attempt;
                break;
            }
            made = made.or(attempt);
        }
        let (config, raw, idle) = made?;
        let anchor = options.window.clone();
        let mut context =
            Self { windows: SecondaryMap::new(), idle, raw, config, display, anchor, bound: None };
        context.make_current().map(|()| context)
    }

    pub fn function(&self, name: &CStr) -> *const c_void {
        self.display.function(name)
    }

    pub fn holds_window(&self) -> bool {
        self.anchor.is_some()
    }

    /// Another renderer, or a Vulkan driver, may have taken the thread since the last call.
    pub fn make_current(&mut self) -> Result<()> {
        if self.raw.is_current() { Ok(()) } else { self.bind_idle() }
    }

    fn bind_idle(&mut self) -> Result<()> {
        self.bound = None;
        self.idle.bind(&self.raw).map_err(failure("making the context current"))
    }

    pub fn attach(
        &mut self,
        id: SurfaceId,
        window: Arc<dyn Window>,
        config: SurfaceConfig,
    ) -> Result<()> {
        let (display, handle) = handles(&*window)?;
        let ours = self.anchor.as_deref().map(handles).transpose()?.map(|handles| handles.0);
        if ours != Some(display) {
            return Err(DeviceError::Surface("the context belongs to another display".into()));
        }
        let surface = window_surface(&self.display, &self.config, handle, config.size);
        let surface = surface.map_err(|error| DeviceError::Surface(error.to_string()))?;
        self.anchor = Some(window.clone());
        self.windows.insert(id, WindowState { surface, wanted: config, applied: None, window });
        Ok(())
    }

    pub fn configure(&mut self, id: SurfaceId, config: SurfaceConfig) {
        self.windows[id].wanted = config;
    }

    pub fn detach(&mut self, id: SurfaceId) {
        // EGL keeps a surface that is current, and with it its hold on the window.
        if self.bound == Some(id) && self.bind_idle().is_err() {
            _ = self.raw.make_not_current_in_place();
        }
        self.windows.remove(id);
        if let Some(other) = self.windows.values().next() {
            self.anchor = Some(other.window.clone());
        }
    }

    /// Makes framebuffer 0 the window, and returns its size.
    pub fn bind_window(&mut self, id: SurfaceId) -> Result<[u32; 2]> {
        let WindowState { surface, wanted, applied, .. } = &mut self.windows[id];
        if applied.is_none_or(|applied| applied.size != wanted.size) {
            let [width, height] = wanted.size.map(|side| NonZeroU32::new(side).unwrap_or(ONE));
            surface.resize(&self.raw, width, height);
        }
        if self.bound != Some(id) {
            self.raw.make_current(surface).map_err(window_failure)?;
            self.bound = Some(id);
        }
        if applied.is_none_or(|applied| applied.vsync != wanted.vsync) {
            let interval =
                if wanted.vsync { SwapInterval::Wait(ONE) } else { SwapInterval::DontWait };
            // A driver without swap control still presents, at its own pace.
            _ = surface.set_swap_interval(&self.raw, interval);
        }
        *applied = Some(*wanted);
        Ok(wanted.size)
    }

    pub fn swap(&self, id: SurfaceId) -> Result<()> {
        self.windows[id].surface.swap_buffers(&self.raw).map_err(window_failure)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // A context that is current would outlive its destruction.
        if self.raw.is_current() {
            _ = self.raw.make_not_current_in_place();
        }
    }
}

fn window_failure(error: glutin::error::Error) -> DeviceError {
    match failure("presenting")(error) {
        DeviceError::Driver(cause) => DeviceError::Surface(cause),
        other => other,
    }
}

fn create(
    display: &Display,
    api: ContextApi,
    window: Option<RawWindowHandle>,
    debug: bool,
) -> Result<(Config, PossiblyCurrentContext, Idle)> {
    let config = pick_config(display, api, window)?;
    let with = |robustness| {
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(api)
            .with_debug(debug)
            .with_robustness(robustness);
        // SAFETY: the window, if any, outlives the context.
        unsafe { display.raw.create_context(&config, &attributes.build(window)) }
    };
    // Only a robust context is told of a GPU reset.
    let context =
        with(Robustness::RobustLoseContextOnReset).or_else(|_| with(Robustness::NotRobust));
    let context = context.map_err(failure("creating a context"))?.treat_as_possibly_current();
    let idle =
        Idle::find(display, &config, &context).map_err(failure("making the context current"))?;
    Ok((config, context, idle))
}

/// All drawing goes to targets, so the window needs neither depth nor samples.
fn pick_config(
    display: &Display,
    api: ContextApi,
    window: Option<RawWindowHandle>,
) -> Result<Config> {
    let mut template = ConfigTemplateBuilder::new()
        .with_api(match api {
            ContextApi::Gles(_) => Api::GLES2,
            ContextApi::OpenGl(_) => Api::OPENGL,
        })
        .with_buffer_type(glutin::config::ColorBufferType::Rgb { r_size: 5, g_size: 5, b_size: 5 })
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0);
    template = match window {
        // glutin would take no visual to fit none.
        Some(RawWindowHandle::Xcb(it)) if it.visual_id.is_none() => template,
        Some(window) => template.compatible_with_native_window(window),
        None if cfg!(target_os = "macos") => template,
        None => template.with_surface_type(ConfigSurfaceTypes::empty()),
    };
    // SAFETY: the window, if any, is alive.
    let configs = unsafe { display.raw.find_configs(template.build()) }
        .map_err(failure("listing configurations"))?;
    let cost = |config: &Config| {
        let eight_bits = glutin::config::ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };
        (
            !config.hardware_accelerated(),
            config.color_buffer_type() != Some(eight_bits),
            config.num_samples(),
            !config.config_surface_types().contains(ConfigSurfaceTypes::PBUFFER),
            config.depth_size(),
            config.alpha_size(),
        )
    };
    configs.min_by_key(cost).ok_or(DeviceError::Driver("no GL configuration fits".into()))
}

fn window_surface(
    display: &Display,
    config: &Config,
    window: RawWindowHandle,
    size: [u32; 2],
) -> glutin::error::Result<Surface<WindowSurface>> {
    let [width, height] = size.map(|side| NonZeroU32::new(side).unwrap_or(ONE));
    let attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(window, width, height);
    // SAFETY: callers keep the window until the surface is gone.
    unsafe { display.raw.create_window_surface(config, &attributes) }
}

impl Idle {
    /// Binds `context` to the first kind that works.
    fn find(
        display: &Display,
        config: &Config,
        context: &PossiblyCurrentContext,
    ) -> glutin::error::Result<Self> {
        let idle = if let Some(window) = display.extras.hidden_window() {
            Self::HiddenWindow(window_surface(display, config, window, [1, 1])?)
        } else if Self::Nothing.bind(context).is_ok() {
            return Ok(Self::Nothing);
        } else {
            let attributes = SurfaceAttributesBuilder::<PbufferSurface>::new().build(ONE, ONE);
            // SAFETY: no native handle is involved.
            Self::Pbuffer(unsafe { display.raw.create_pbuffer_surface(config, &attributes) }?)
        };
        idle.bind(context).map(|()| idle)
    }

    fn bind(&self, context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
        match self {
            Self::Nothing => platform::bind_without_surface(context),
            Self::Pbuffer(surface) => context.make_current(surface),
            Self::HiddenWindow(surface) => context.make_current(surface),
        }
    }
}
