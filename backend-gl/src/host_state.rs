//! Saves a host's GL state, replaces it with GL's defaults, and puts it back.
//!
//! Safety: the host's context is current, each name is queried only where the context's version has
//! it, and each value is written back to where it was read from.

use crate::features::{Features, Loader};
use crate::{Gl, state::switch};
use ashglow_backend::shaders::{ATTRIBUTES, COPY_ATTRIBUTE, Dialect, Instancing, STREAMS};
use glow::HasContext;
use std::{ffi::c_void, num::NonZeroU32};

/// The GL calls that glow lacks: it takes an attribute's pointer for a 32-bit offset.
pub struct Host {
    get_pointer: Option<unsafe extern "system" fn(u32, u32, *mut *const c_void)>,
    set_pointer: Option<unsafe extern "system" fn(u32, i32, u32, u8, i32, *const c_void)>,
}

const SWITCHES: [u32; 9] = [
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::POLYGON_OFFSET_FILL,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_COVERAGE,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];

const ALIGNMENTS: [u32; 2] = [glow::PACK_ALIGNMENT, glow::UNPACK_ALIGNMENT];
const ROW_LAYOUT: [u32; 8] = [
    glow::PACK_ROW_LENGTH,
    glow::PACK_SKIP_PIXELS,
    glow::PACK_SKIP_ROWS,
    glow::UNPACK_ROW_LENGTH,
    glow::UNPACK_SKIP_PIXELS,
    glow::UNPACK_SKIP_ROWS,
    glow::UNPACK_IMAGE_HEIGHT,
    glow::UNPACK_SKIP_IMAGES,
];

type Step = Box<dyn FnOnce(&Gl)>;

/// The steps that restore the host's state, last first.
pub struct Saved {
    undo: Vec<Step>,
    pub framebuffer: Option<glow::Framebuffer>,
}

impl Saved {
    pub fn restore(self, gl: &Gl) {
        self.undo.into_iter().rev().for_each(|step| step(gl));
    }

    fn on_restore(&mut self, step: impl FnOnce(&Gl) + 'static) {
        self.undo.push(Box::new(step));
    }
}

fn integers<const N: usize>(gl: &Gl, name: u32) -> [i32; N] {
    let mut values = [0; N];
    // SAFETY: callers give `N` as the number of values that `name` has.
    unsafe { gl.get_parameter_i32_slice(name, &mut values) };
    values
}

fn floats<const N: usize>(gl: &Gl, name: u32) -> [f32; N] {
    let mut values = [0.0; N];
    // SAFETY: as for `integers`.
    unsafe { gl.get_parameter_f32_slice(name, &mut values) };
    values
}

fn value(gl: &Gl, name: u32) -> u32 {
    integers::<1>(gl, name)[0] as u32
}

fn object(gl: &Gl, binding: u32) -> Option<NonZeroU32> {
    NonZeroU32::new(value(gl, binding))
}

impl Host {
    /// # Safety
    /// `loader` returns null or the GL function of that name.
    pub unsafe fn new(loader: Loader) -> Self {
        // SAFETY: the fields have these functions' signatures.
        #[expect(clippy::missing_transmute_annotations, reason = "the fields spell out the types")]
        unsafe {
            Self {
                get_pointer: std::mem::transmute(loader(c"glGetVertexAttribPointerv")),
                set_pointer: std::mem::transmute(loader(c"glVertexAttribPointer")),
            }
        }
    }

    pub fn take_over(&self, gl: &Gl, features: &Features) -> Saved {
        // The host's unread errors would be taken for ours.
        _ = crate::take_error(gl);
        let framebuffer = object(gl, glow::FRAMEBUFFER_BINDING).map(glow::NativeFramebuffer);
        let mut saved = Saved { undo: vec![], framebuffer };
        save_bindings(gl, features, &mut saved);
        save_switches(gl, features, &mut saved);
        save_fixed_functions(gl, features, &mut saved);
        if features.dialect.is_legacy() {
            self.save_attributes(gl, features, &mut saved);
        }
        saved
    }

    /// With no vertex array object of our own, we share the host's attributes.
    fn save_attributes(&self, gl: &Gl, features: &Features, saved: &mut Saved) {
        let (Some(get_pointer), Some(set_pointer)) = (self.get_pointer, self.set_pointer) else {
            return;
        };
        let instanced = features.instancing == Instancing::Attributes;
        let ours = if instanced { ATTRIBUTES.len() } else { STREAMS };
        let elements = object(gl, glow::ELEMENT_ARRAY_BUFFER_BINDING).map(glow::NativeBuffer);
        // SAFETY: see the module docs.
        unsafe {
            saved.on_restore(move |gl| gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, elements));
            for location in 0..ours as u32 {
                let get = |name| {
                    let mut values = [0.0; 4];
                    gl.get_vertex_attrib_parameter_f32_slice(location, name, &mut values);
                    values
                };
                let [enabled, buffer, size, kind, normalized, stride] = [
                    glow::VERTEX_ATTRIB_ARRAY_ENABLED,
                    glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
                    glow::VERTEX_ATTRIB_ARRAY_SIZE,
                    glow::VERTEX_ATTRIB_ARRAY_TYPE,
                    glow::VERTEX_ATTRIB_ARRAY_NORMALIZED,
                    glow::VERTEX_ATTRIB_ARRAY_STRIDE,
                ]
                .map(|name| get(name)[0] as u32);
                let divisor = instanced.then(|| get(glow::VERTEX_ATTRIB_ARRAY_DIVISOR)[0] as u32);
                let constant =
                    (location == COPY_ATTRIBUTE).then(|| get(glow::CURRENT_VERTEX_ATTRIB));
                let mut pointer = std::ptr::null();
                get_pointer(location, glow::VERTEX_ATTRIB_ARRAY_POINTER, &mut pointer);

                gl.disable_vertex_attrib_array(location);
                divisor.inspect(|_| gl.vertex_attrib_divisor(location, 0));
                saved.on_restore(move |gl| {
                    gl.bind_buffer(
                        glow::ARRAY_BUFFER,
                        NonZeroU32::new(buffer).map(glow::NativeBuffer),
                    );
                    set_pointer(
                        location,
                        size as i32,
                        kind,
                        normalized as u8,
                        stride as i32,
                        pointer,
                    );
                    divisor.inspect(|&divisor| gl.vertex_attrib_divisor(location, divisor));
                    constant.inspect(|constant| gl.vertex_attrib_4_f32_slice(location, constant));
                    if enabled != 0 {
                        gl.enable_vertex_attrib_array(location);
                    }
                });
            }
        }
    }
}

fn save_bindings(gl: &Gl, features: &Features, saved: &mut Saved) {
    let modern = !features.dialect.is_legacy();
    let desktop = matches!(features.dialect, Dialect::Gl120 | Dialect::Gl330);
    // SAFETY: see the module docs.
    unsafe {
        let (program, unit) = (object(gl, glow::CURRENT_PROGRAM), value(gl, glow::ACTIVE_TEXTURE));
        let renderbuffer = object(gl, glow::RENDERBUFFER_BINDING);
        let (drawn, separate_read) =
            (saved.framebuffer, modern || features.capabilities.sample_counts > 1);
        let read = separate_read.then(|| object(gl, glow::READ_FRAMEBUFFER_BINDING));
        saved.on_restore(move |gl| {
            gl.use_program(program.map(glow::NativeProgram));
            gl.active_texture(unit);
            gl.bind_renderbuffer(glow::RENDERBUFFER, renderbuffer.map(glow::NativeRenderbuffer));
            gl.bind_framebuffer(glow::FRAMEBUFFER, drawn);
            read.inspect(|read| {
                gl.bind_framebuffer(glow::READ_FRAMEBUFFER, read.map(glow::NativeFramebuffer))
            });
        });

        // Downwards, so as to end on unit 0.
        for unit in (0..features.capabilities.max_samplers).rev() {
            gl.active_texture(glow::TEXTURE0 + unit);
            let plain = object(gl, glow::TEXTURE_BINDING_2D).map(glow::NativeTexture);
            let more = modern.then(|| {
                [glow::TEXTURE_BINDING_2D_ARRAY, glow::SAMPLER_BINDING].map(|name| object(gl, name))
            });
            more.inspect(|_| gl.bind_sampler(unit, None));
            saved.on_restore(move |gl| {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, plain);
                if let Some([layered, sampler]) = more {
                    gl.bind_texture(glow::TEXTURE_2D_ARRAY, layered.map(glow::NativeTexture));
                    gl.bind_sampler(unit, sampler.map(glow::NativeSampler));
                }
            });
        }

        let buffers = [
            (glow::ARRAY_BUFFER, glow::ARRAY_BUFFER_BINDING),
            (glow::PIXEL_PACK_BUFFER, glow::PIXEL_PACK_BUFFER_BINDING),
            (glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_UNPACK_BUFFER_BINDING),
        ];
        let has =
            |extension: &str| modern || desktop || gl.supported_extensions().contains(extension);
        for (kind, binding) in
            buffers.into_iter().take(if has("GL_NV_pixel_buffer_object") { 3 } else { 1 })
        {
            let buffer = object(gl, binding).map(glow::NativeBuffer);
            gl.bind_buffer(kind, None);
            saved.on_restore(move |gl| gl.bind_buffer(kind, buffer));
        }

        if modern {
            let array = object(gl, glow::VERTEX_ARRAY_BINDING);
            saved.on_restore(move |gl| gl.bind_vertex_array(array.map(glow::NativeVertexArray)));
        }

        // ES 2.0 gets these from extensions, three at a time.
        let offered =
            [has("GL_NV_pack_subimage"), has("GL_EXT_unpack_subimage"), modern || desktop];
        let row_layout = ROW_LAYOUT.chunks(3).zip(offered).filter(|it| it.1).flat_map(|it| it.0);
        for &name in ALIGNMENTS.iter().chain(row_layout) {
            let [was] = integers(gl, name);
            gl.pixel_store_i32(name, if ALIGNMENTS.contains(&name) { 4 } else { 0 });
            saved.on_restore(move |gl| gl.pixel_store_i32(name, was));
        }
    }
}

fn save_switches(gl: &Gl, features: &Features, saved: &mut Saved) {
    let extra: &[u32] = match features.dialect {
        Dialect::Es100 => &[],
        Dialect::Gl120 => &[glow::COLOR_LOGIC_OP],
        Dialect::Es300 => &[glow::RASTERIZER_DISCARD],
        Dialect::Gl330 => &[
            glow::RASTERIZER_DISCARD,
            glow::COLOR_LOGIC_OP,
            glow::FRAMEBUFFER_SRGB,
            glow::PRIMITIVE_RESTART,
            glow::DEPTH_CLAMP,
        ],
    };
    for &name in SWITCHES.iter().chain(extra) {
        // SAFETY: see the module docs.
        let was = unsafe { gl.is_enabled(name) };
        switch(gl, name, false);
        saved.on_restore(move |gl| switch(gl, name, was));
    }
}

fn save_fixed_functions(gl: &Gl, features: &Features, saved: &mut Saved) {
    let es = matches!(features.dialect, Dialect::Es100 | Dialect::Es300);
    let (viewport, scissor) =
        (integers::<4>(gl, glow::VIEWPORT), integers::<4>(gl, glow::SCISSOR_BOX));
    let blend =
        [glow::BLEND_SRC_RGB, glow::BLEND_DST_RGB, glow::BLEND_SRC_ALPHA, glow::BLEND_DST_ALPHA]
            .map(|name| value(gl, name));
    let [cull, front, depth_test, depth_mask] =
        [glow::CULL_FACE_MODE, glow::FRONT_FACE, glow::DEPTH_FUNC, glow::DEPTH_WRITEMASK]
            .map(|name| value(gl, name));
    let [factor, units] = [glow::POLYGON_OFFSET_FACTOR, glow::POLYGON_OFFSET_UNITS]
        .map(|name| floats::<1>(gl, name)[0]);
    let clear = floats::<4>(gl, glow::COLOR_CLEAR_VALUE);
    // SAFETY: see the module docs.
    saved.on_restore(move |gl| unsafe {
        gl.viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        gl.scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
        gl.blend_func_separate(blend[0], blend[1], blend[2], blend[3]);
        gl.cull_face(cull);
        gl.front_face(front);
        gl.depth_func(depth_test);
        gl.depth_mask(depth_mask != 0);
        gl.polygon_offset(factor, units);
        gl.clear_color(clear[0], clear[1], clear[2], clear[3]);
    });

    let host = Untouched {
        equations: [glow::BLEND_EQUATION_RGB, glow::BLEND_EQUATION_ALPHA]
            .map(|name| value(gl, name)),
        color_mask: integers::<4>(gl, glow::COLOR_WRITEMASK).map(|on| on != 0),
        depth_range: floats(gl, glow::DEPTH_RANGE),
        clear_depth: floats::<1>(gl, glow::DEPTH_CLEAR_VALUE)[0],
    };
    save_stencil(gl, saved);
    Untouched::DEFAULT.apply(gl, es);
    saved.on_restore(move |gl| host.apply(gl, es));
}

fn save_stencil(gl: &Gl, saved: &mut Saved) {
    use glow::*;
    let front = [
        STENCIL_FUNC,
        STENCIL_REF,
        STENCIL_VALUE_MASK,
        STENCIL_FAIL,
        STENCIL_PASS_DEPTH_FAIL,
        STENCIL_PASS_DEPTH_PASS,
        STENCIL_WRITEMASK,
    ];
    let back = [
        STENCIL_BACK_FUNC,
        STENCIL_BACK_REF,
        STENCIL_BACK_VALUE_MASK,
        STENCIL_BACK_FAIL,
        STENCIL_BACK_PASS_DEPTH_FAIL,
        STENCIL_BACK_PASS_DEPTH_PASS,
        STENCIL_BACK_WRITEMASK,
    ];
    let faces = [(FRONT, front), (BACK, back)]
        .map(|(face, names)| (face, names.map(|name| value(gl, name))));
    let [clear] = integers(gl, STENCIL_CLEAR_VALUE);
    // SAFETY: see the module docs.
    unsafe {
        gl.stencil_mask(u32::MAX);
        gl.clear_stencil(0);
        saved.on_restore(move |gl| {
            for (face, [compare, reference, read, fail, hidden, drawn, written]) in faces {
                gl.stencil_func_separate(face, compare, reference as i32, read);
                gl.stencil_op_separate(face, fail, hidden, drawn);
                gl.stencil_mask_separate(face, written);
            }
            gl.clear_stencil(clear);
        });
    }
}

/// State that we rely on being at its default.
struct Untouched {
    equations: [u32; 2],
    color_mask: [bool; 4],
    depth_range: [f32; 2],
    clear_depth: f32,
}

impl Untouched {
    const DEFAULT: Self = Self {
        equations: [glow::FUNC_ADD; 2],
        color_mask: [true; 4],
        depth_range: [0.0, 1.0],
        clear_depth: 1.0,
    };

    fn apply(&self, gl: &Gl, es: bool) {
        let ([red, green, blue, alpha], [near, far]) = (self.color_mask, self.depth_range);
        // SAFETY: see the module docs.
        unsafe {
            gl.blend_equation_separate(self.equations[0], self.equations[1]);
            gl.color_mask(red, green, blue, alpha);
            if es {
                gl.depth_range_f32(near, far);
                gl.clear_depth_f32(self.clear_depth);
            } else {
                gl.depth_range_f64(near.into(), far.into());
                gl.clear_depth_f64(self.clear_depth.into());
            }
        }
    }
}
