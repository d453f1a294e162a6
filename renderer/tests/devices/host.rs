//! Drawing in a GL context that the test owns, as a toolkit would.

use crate::sample::*;
use glow::HasContext;
use khronos_egl as egl;
use std::sync::Arc;

const SURFACELESS_MESA: egl::Enum = 0x31DD;

/// Makes a context current, and returns its loader.
fn toolkit_context(api: egl::Enum) -> impl Fn(&std::ffi::CStr) -> *const std::ffi::c_void + Copy {
    // SAFETY: the system's EGL is loaded, and this platform takes no native display.
    let (egl, display) = unsafe {
        let egl =
            &*Box::leak(Box::new(egl::DynamicInstance::<egl::EGL1_5>::load_required().unwrap()));
        (
            egl,
            egl.get_platform_display(SURFACELESS_MESA, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE])
                .unwrap(),
        )
    };
    egl.initialize(display).unwrap();
    egl.bind_api(api).unwrap();
    let config = egl.choose_first_config(
        display,
        &[egl::SURFACE_TYPE, 0, egl::RENDERABLE_TYPE, egl::OPENGL_ES2_BIT, egl::NONE],
    );
    let context = egl.create_context(
        display,
        config.unwrap().unwrap(),
        None,
        &[egl::CONTEXT_MAJOR_VERSION, 2, egl::NONE],
    );
    egl.make_current(display, None, None, Some(context.unwrap())).unwrap();
    |name| {
        egl.get_proc_address(name.to_str().unwrap())
            .map_or(std::ptr::null(), |function| function as _)
    }
}

/// Binds a framebuffer of the toolkit's own, and leaves state set that would spoil any picture.
///
/// # Safety
/// The context is current.
unsafe fn make_a_mess(gl: &glow::Context) {
    let [width, height] = SIZE.map(|side| side as i32);
    // SAFETY: the caller's promise.
    unsafe {
        let texture = gl.create_texture().ok();
        gl.bind_texture(glow::TEXTURE_2D, texture);
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA as i32,
            width,
            height,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            glow::PixelUnpackData::Slice(None),
        );
        gl.bind_framebuffer(glow::FRAMEBUFFER, gl.create_framebuffer().ok());
        gl.framebuffer_texture_2d(
            glow::FRAMEBUFFER,
            glow::COLOR_ATTACHMENT0,
            glow::TEXTURE_2D,
            texture,
            0,
        );

        gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, gl.create_buffer().ok());
        for attribute in [0, 1, 4] {
            gl.vertex_attrib_pointer_f32(attribute, 2, glow::SHORT, true, 20, 8);
            gl.enable_vertex_attrib_array(attribute);
        }
        gl.active_texture(glow::TEXTURE3);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 8);
        gl.viewport(1, 2, 3, 4);
        gl.scissor(5, 6, 7, 8);
        [glow::STENCIL_TEST, glow::BLEND, glow::CULL_FACE, glow::DEPTH_TEST]
            .into_iter()
            .for_each(|it| gl.enable(it));
        gl.stencil_func(glow::NEVER, 0, 0);
        gl.blend_equation(glow::FUNC_REVERSE_SUBTRACT);
        gl.blend_func(glow::DST_COLOR, glow::SRC_COLOR);
        gl.color_mask(true, false, true, false);
        gl.depth_func(glow::GREATER);
        gl.depth_mask(false);
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.clear_color(0.25, 0.5, 0.75, 1.0);
        if gl.version().major >= 3 {
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 99);
            gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, gl.create_buffer().ok());
            gl.bind_sampler(0, gl.create_sampler().ok());
            gl.enable(glow::RASTERIZER_DISCARD);
        }
    }
}

/// # Safety
/// The context is current.
unsafe fn state(gl: &glow::Context) -> Vec<[f32; 4]> {
    use glow::*;
    let mut names = vec![
        FRAMEBUFFER_BINDING,
        RENDERBUFFER_BINDING,
        CURRENT_PROGRAM,
        ARRAY_BUFFER_BINDING,
        ELEMENT_ARRAY_BUFFER_BINDING,
        ACTIVE_TEXTURE,
        UNPACK_ALIGNMENT,
        VIEWPORT,
        SCISSOR_BOX,
        SCISSOR_TEST,
        STENCIL_TEST,
        BLEND,
        CULL_FACE,
        DEPTH_TEST,
        DITHER,
        BLEND_EQUATION_RGB,
        BLEND_SRC_RGB,
        BLEND_DST_ALPHA,
        COLOR_WRITEMASK,
        DEPTH_FUNC,
        DEPTH_WRITEMASK,
        CULL_FACE_MODE,
        FRONT_FACE,
        COLOR_CLEAR_VALUE,
    ];
    if gl.version().major >= 3 {
        names.extend([
            UNPACK_ROW_LENGTH,
            PIXEL_UNPACK_BUFFER_BINDING,
            VERTEX_ARRAY_BINDING,
            RASTERIZER_DISCARD,
            READ_FRAMEBUFFER_BINDING,
        ]);
    }
    let per_attribute = [
        VERTEX_ATTRIB_ARRAY_ENABLED,
        VERTEX_ATTRIB_ARRAY_STRIDE,
        VERTEX_ATTRIB_ARRAY_TYPE,
        VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
    ];
    let mut values = vec![];
    let mut read = |get: &dyn Fn(&mut [f32])| {
        let mut value = [0.0; 4];
        get(&mut value);
        values.push(value);
    };
    // SAFETY: the caller's promise, and no name has more than four values.
    unsafe {
        names.into_iter().for_each(|name| read(&|value| gl.get_parameter_f32_slice(name, value)));
        for (attribute, name) in
            (0..8).flat_map(|attribute| per_attribute.map(|name| (attribute, name)))
        {
            read(&|value| gl.get_vertex_attrib_parameter_f32_slice(attribute, name, value));
        }
        gl.active_texture(TEXTURE0);
        read(&|value| gl.get_parameter_f32_slice(TEXTURE_BINDING_2D, value));
        gl.active_texture(TEXTURE3);
        assert_eq!(gl.get_error(), NO_ERROR);
    }
    values
}

fn draws_into_the_hosts_framebuffer_and_leaves_its_state(api: egl::Enum) {
    let (loader, validation, sample) = (toolkit_context(api), Validation::default(), Sample::new());
    let surface = Surface::new(Arc::new(HostFramebuffer), SIZE);
    surface.set_samples(1);
    // SAFETY: the context is current on this thread for the rest of the test.
    unsafe {
        let gl = glow::Context::from_loader_function_cstr(loader);
        make_a_mess(&gl);
        let before = state(&gl);

        let options = validation.options(BackendChoice::Vulkan);
        let mut renderer =
            Renderer::in_host_context(HostContext::new(loader).unwrap(), options).unwrap();
        assert_eq!(state(&gl), before);
        let expected = sample.picture(&mut renderer, SIZE);
        assert!(!sample.frame(&mut renderer, &surface).unwrap().draw_again);
        assert_eq!(state(&gl), before);

        let mut shown = RgbaImage::new(SIZE[0], SIZE[1]);
        gl.read_pixels(
            0,
            0,
            SIZE[0] as i32,
            SIZE[1] as i32,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            glow::PixelPackData::Slice(Some(&mut shown)),
        );
        assert!(
            ashglow::image::imageops::flip_vertical(&shown) == expected,
            "GL's first row is the bottom one"
        );

        assert!(matches!(
            renderer.switch_backend(BackendChoice::Vulkan),
            Err(Error::Unsupported(_))
        ));
        let alike = if renderer.report().capabilities.srgb_textures {
            BackendChoice::Vulkan
        } else {
            BackendChoice::Gles2
        };
        drop(renderer);
        assert_eq!(state(&gl), before);
        let mut ordinary = Renderer::with_options(validation.options(alike), None).unwrap();
        assert_agree(
            &expected,
            &sample.picture(&mut ordinary, SIZE),
            Tolerance::FULL,
            "in a host's context",
        );
    }
}

#[test]
fn in_a_modern_context() {
    [egl::OPENGL_ES_API, egl::OPENGL_API]
        .into_iter()
        .for_each(draws_into_the_hosts_framebuffer_and_leaves_its_state);
}

#[test]
fn in_a_legacy_context() {
    Machine::default().mesa_es("2.0").with("MESA_GL_VERSION_OVERRIDE", "2.1").run(|| {
        [egl::OPENGL_ES_API, egl::OPENGL_API]
            .into_iter()
            .for_each(draws_into_the_hosts_framebuffer_and_leaves_its_state);
    });
}
