//! Loads GL's functions, and works out what this context can do.

use crate::Gl;
use ashglow_backend::shaders::{Dialect, Instancing, MAX_LEGACY_JOINTS};
use ashglow_backend::{Api, Capabilities, DeviceError, DeviceInfo, DeviceKind, Result};
use glow::HasContext;
use std::ffi::{CStr, CString, c_char, c_void};

pub type Loader<'a> = &'a dyn Fn(&CStr) -> *const c_void;

/// GL has no query for this. These are the names that software rasterizers give themselves.
const SOFTWARE_RENDERERS: [&str; 7] = [
    "llvmpipe",
    "softpipe",
    "SwiftShader",
    "Software Rasterizer",
    "Software Renderer",
    "Microsoft Basic Render",
    "GDI Generic",
];

/// The extensions that bring instancing to a legacy context: for the divisor, for the draw, and the
/// suffix of their functions.
const INSTANCING_EXTENSIONS: [(&str, &str, &str); 4] = [
    ("GL_ARB_instanced_arrays", "GL_ARB_draw_instanced", "ARB"),
    ("GL_EXT_instanced_arrays", "GL_EXT_instanced_arrays", "EXT"),
    ("GL_ANGLE_instanced_arrays", "GL_ANGLE_instanced_arrays", "ANGLE"),
    ("GL_NV_instanced_arrays", "GL_NV_draw_instanced", "NV"),
];

/// The formats of `glTexImage2D`: internal, then external.
pub type TexelFormat = [u32; 2];

/// `glGetGraphicsResetStatus`, which glow lacks.
pub type ResetQuery = unsafe extern "system" fn() -> u32;

/// What the backend may use, beyond the floor.
#[derive(Clone, Copy)]
pub struct Features {
    pub dialect: Dialect,
    pub instancing: Instancing,
    pub u32_indices: bool,
    pub rgba: TexelFormat,
    pub srgb: Option<TexelFormat>,
    pub is_es: bool,
    pub timer_queries: bool,
    pub debug_groups: bool,
    /// It is a software rasterizer, and has the fences that `pacing` needs.
    pub paces_draws: bool,
    pub reset_query: Option<ResetQuery>,
    pub capabilities: Capabilities,
}

pub struct Functions {
    pub gl: Gl,
    pub features: Features,
    pub info: DeviceInfo,
}

impl Functions {
    /// With `floor`, claims no more than bare ES 2.0 has.
    ///
    /// # Safety
    /// The context that `loader` belongs to is current.
    pub unsafe fn load(loader: Loader, floor: bool) -> Result<Self> {
        // SAFETY: the caller's promise.
        let version = unsafe { Version::of(loader) }?;
        // SAFETY: the context is current, and glow can parse its version.
        let mut gl = unsafe { Gl::from_loader_function_cstr(loader) };
        let offer = Offer { gl: &gl, version: &version, floor };
        if offer.is_core_profile() && !version.is_modern() {
            return Err(DeviceError::Driver("a core profile needs OpenGL 3.3".into()));
        }
        let (instancing_suffix, framebuffer_suffix) =
            (offer.instancing_suffix(), offer.framebuffer_suffix()?);
        let (features, info) = (offer.features(loader), offer.info());

        let debug_suffix = if !version.at_least((0, 0), (3, 2)) { "KHR" } else { "" };

        // glow knows functions by their core names only. A loader answers for any name, whether
        // the driver has it or not, so the version and the extensions decide which to ask for.
        if [instancing_suffix.unwrap_or_default(), framebuffer_suffix, debug_suffix] != [""; 3] {
            let aliased = |name: &CStr| {
                let name = name.to_string_lossy();
                let suffix = match &*name {
                    "glVertexAttribDivisor" | "glDrawElementsInstanced" => {
                        instancing_suffix.unwrap_or_default()
                    }
                    "glDebugMessageCallback" => debug_suffix,
                    _ if name.contains("Framebuffer") || name.contains("Renderbuffer") => {
                        framebuffer_suffix
                    }
                    _ => "",
                };
                loader(&CString::new(format!("{name}{suffix}")).unwrap_or_default())
            };
            // SAFETY: as above, and each alias has its core function's signature.
            gl = unsafe { Gl::from_loader_function_cstr(aliased) };
        }
        Ok(Self { gl, features, info })
    }
}

/// A context's version. It is read ahead of glow, which panics on a context that gives none.
pub struct Version {
    text: String,
    is_es: bool,
    number: (u32, u32),
}

impl Version {
    /// # Safety
    /// The context that `loader` belongs to is current.
    pub unsafe fn of(loader: Loader) -> Result<Self> {
        type GetString = unsafe extern "system" fn(u32) -> *const c_char;
        // SAFETY: this is the function's signature, and it returns null or a C string.
        let text = unsafe {
            let get_string =
                std::mem::transmute::<*const c_void, Option<GetString>>(loader(c"glGetString"));
            let text = get_string.map(|get| get(glow::VERSION)).filter(|text| !text.is_null());
            text.and_then(|text| CStr::from_ptr(text).to_str().ok())
        };
        let text = text.ok_or(DeviceError::Driver("the GL context gives no version".into()))?;
        let mut parts =
            text.trim_start_matches("OpenGL ES ").split([' ', '.']).map(|part| part.parse().ok());
        let number = parts.next().flatten().zip(parts.next().flatten()).unwrap_or_default();
        let version = Self { text: text.into(), is_es: text.starts_with("OpenGL ES"), number };
        if !version.at_least((2, 1), (2, 0)) {
            return Err(DeviceError::Driver(format!(
                "{text:?} is older than OpenGL 2.1 and ES 2.0"
            )));
        }
        Ok(version)
    }

    fn at_least(&self, desktop: (u32, u32), es: (u32, u32)) -> bool {
        self.number >= if self.is_es { es } else { desktop }
    }

    pub fn is_modern(&self) -> bool {
        self.at_least((3, 3), (3, 0))
    }
}

/// Questions put to a current context.
struct Offer<'a> {
    gl: &'a Gl,
    version: &'a Version,
    floor: bool,
}

impl Offer<'_> {
    fn is_es(&self) -> bool {
        self.version.is_es
    }

    fn at_least(&self, desktop: (u32, u32), es: (u32, u32)) -> bool {
        !self.floor && self.version.at_least(desktop, es)
    }

    fn is_modern(&self) -> bool {
        self.version.is_modern() && (!self.floor || self.is_core_profile())
    }

    /// It has no legacy shaders, even for the floor. macOS gives one whatever version is asked for.
    fn is_core_profile(&self) -> bool {
        !self.is_es()
            && self.version.number >= (3, 2)
            && self.limit(glow::CONTEXT_PROFILE_MASK) & glow::CONTEXT_CORE_PROFILE_BIT != 0
    }

    fn reset_query(&self, loader: Loader) -> Option<ResetQuery> {
        let name = if self.at_least((4, 5), (3, 2)) {
            c"glGetGraphicsResetStatus"
        } else if self.has("GL_ARB_robustness") {
            c"glGetGraphicsResetStatusARB"
        } else if self.has("GL_EXT_robustness") {
            c"glGetGraphicsResetStatusEXT"
        } else {
            return None;
        };
        // SAFETY: this is the signature of all three.
        unsafe { std::mem::transmute::<*const c_void, Option<ResetQuery>>(loader(name)) }
    }

    fn has(&self, extension: &str) -> bool {
        !self.floor && self.gl.supported_extensions().contains(extension)
    }

    fn limit(&self, name: u32) -> u32 {
        // SAFETY: callers name only limits that this context has.
        unsafe { self.gl.get_parameter_i32(name) }.max(0) as u32
    }

    fn instancing_suffix(&self) -> Option<&'static str> {
        if self.is_modern() {
            return Some("");
        }
        let enough_attributes = self.limit(glow::MAX_VERTEX_ATTRIBS) as usize
            >= ashglow_backend::shaders::ATTRIBUTES.len();
        let offered = INSTANCING_EXTENSIONS
            .iter()
            .find(|(divisor, draw, _)| self.has(divisor) && self.has(draw));
        offered.filter(|_| enough_attributes).map(|extension| extension.2)
    }

    /// Framebuffers are core in ES 2.0, so even the floor needs them from OpenGL 2.1.
    fn framebuffer_suffix(&self) -> Result<&'static str> {
        let lists = |name| self.gl.supported_extensions().contains(name);
        if self.version.at_least((3, 0), (2, 0)) || lists("GL_ARB_framebuffer_object") {
            Ok("")
        } else if lists("GL_EXT_framebuffer_object") {
            Ok("EXT")
        } else {
            Err(DeviceError::Driver("it has no framebuffer objects".into()))
        }
    }

    fn sample_counts(&self, format: u32) -> u32 {
        if self.at_least((4, 2), (3, 0)) {
            let mut counts = [0; 16];
            // SAFETY: GL writes no more than the slice holds.
            unsafe {
                self.gl.get_internal_format_i32_slice(
                    glow::RENDERBUFFER,
                    format,
                    glow::SAMPLES,
                    &mut counts,
                )
            };
            let powers = counts
                .into_iter()
                .map(|count| count as u32)
                .filter(|count| count.is_power_of_two());
            powers.fold(1, |all, count| all | count)
        } else if self.at_least((3, 0), (3, 0)) || self.has("GL_ARB_framebuffer_object") {
            (2 << self.limit(glow::MAX_SAMPLES).clamp(1, 64).ilog2()) - 1
        } else {
            1
        }
    }

    fn fragment_highp(&self) -> bool {
        // SAFETY: every ES context has this query.
        !self.is_es()
            || unsafe {
                self.gl.get_shader_precision_format(glow::FRAGMENT_SHADER, glow::HIGH_FLOAT)
            }
            .is_some_and(|format| format.precision > 0)
    }

    fn features(&self, loader: Loader) -> Features {
        let beyond_es2 = self.at_least((2, 1), (3, 0));
        let srgb = if beyond_es2 {
            Some([glow::SRGB8_ALPHA8, glow::RGBA])
        } else {
            self.has("GL_EXT_sRGB").then_some([glow::SRGB_ALPHA; 2])
        };
        let largest =
            self.limit(glow::MAX_TEXTURE_SIZE).min(self.limit(glow::MAX_RENDERBUFFER_SIZE));
        let dialect = match (self.is_es(), self.is_modern()) {
            (true, true) => Dialect::Es300,
            (true, false) => Dialect::Es100,
            (false, true) => Dialect::Gl330,
            (false, false) => Dialect::Gl120,
        };
        let draws_floats = self.at_least((3, 3), (3, 2))
            || self.is_modern()
                && (self.has("GL_EXT_color_buffer_float")
                    || self.has("GL_EXT_color_buffer_half_float"));
        let depth_samples = self.sample_counts(glow::DEPTH24_STENCIL8);
        let samplers = if self.floor { 8 } else { ashglow_backend::shaders::SAMPLERS.len() as u32 };
        Features {
            dialect,
            instancing: self
                .instancing_suffix()
                .map_or(Instancing::Uniforms, |_| Instancing::Attributes),
            u32_indices: beyond_es2 || self.has("GL_OES_element_index_uint"),
            rgba: [if self.is_es() && !beyond_es2 { glow::RGBA } else { glow::RGBA8 }, glow::RGBA],
            srgb,
            is_es: self.is_es(),
            timer_queries: self.at_least((3, 3), (3, 0))
                && (!self.is_es() || self.has("GL_EXT_disjoint_timer_query")),
            debug_groups: self.at_least((4, 3), (3, 2)),
            paces_draws: self.is_modern() && self.info().kind == DeviceKind::Software,
            reset_query: self.reset_query(loader),
            capabilities: Capabilities {
                max_texture_size: if self.floor { largest.min(2048) } else { largest },
                max_texture_layers: if self.at_least((3, 3), (3, 0)) {
                    self.limit(glow::MAX_ARRAY_TEXTURE_LAYERS)
                } else {
                    0
                },
                max_vertices: u32::MAX,
                max_samplers: self.limit(glow::MAX_TEXTURE_IMAGE_UNITS).min(samplers),
                max_joints: if self.floor { MAX_LEGACY_JOINTS } else { dialect.max_joints() },
                sample_counts: self.sample_counts(glow::RGBA8) & depth_samples,
                half_float_sample_counts: if draws_floats {
                    self.sample_counts(glow::RGBA16F) & depth_samples
                } else {
                    0
                },
                byte_targets: true,
                srgb_textures: srgb.is_some(),
                npot_textures: beyond_es2 || self.has("GL_OES_texture_npot"),
                fragment_highp: self.fragment_highp(),
                uniform_alignment: 1,
                stencil: true,
                holds_window: false,
            },
        }
    }

    fn info(&self) -> DeviceInfo {
        // SAFETY: every context has these strings.
        let [name, vendor] = [glow::RENDERER, glow::VENDOR]
            .map(|name| unsafe { self.gl.get_parameter_string(name) });
        let Version { text: version_text, number: (major, minor), .. } = self.version;
        let api_version = match (self.is_es(), self.floor) {
            (true, true) => "OpenGL ES 2.0".into(),
            (false, true) => "OpenGL 2.1".into(),
            (true, false) => format!("OpenGL ES {major}.{minor}"),
            (false, false) => format!("OpenGL {major}.{minor}"),
        };
        let software = SOFTWARE_RENDERERS.iter().any(|known| name.contains(known));
        let kind = if software { DeviceKind::Software } else { DeviceKind::OtherHardware };
        DeviceInfo {
            api: Api::Gl,
            api_version,
            name,
            driver: format!("{vendor}, {version_text}"),
            kind,
        }
    }
}
