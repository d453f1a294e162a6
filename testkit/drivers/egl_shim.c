// Stands in for libEGL, and passes calls on to the library that REAL_EGL names. glutin asks
// eglGetProcAddress for whatever a library does not export, so that is all this one exports.
// SHIM picks what it changes:
//
//   floor    GL is the floor and no more: ES 2.0 with no extension and the least limits. Anything
//            beyond that aborts the process. SHIM_MAX_DRAWS also limits the draws between flushes.
//   bare     the floor, without fragment highp, 24-bit depth or a stencil
//   strict   contexts are ANGLE's strict ES 2.0
//   desktop  there is no OpenGL ES, as under WGL
//   loss     the process's third flush loses its context
//   memory   no texture of over 100 MB can be made

#include <EGL/egl.h>
#include <GLES3/gl32.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef __eglMustCastToProperFunctionPointerType Function;

static int mode(const char *name) { return !strcmp(getenv("SHIM"), name); }

static Function real(const char *name) {
    static PFNEGLGETPROCADDRESSPROC lookup;
    if (!lookup) lookup = dlsym(dlopen(getenv("REAL_EGL"), RTLD_NOW), "eglGetProcAddress");
    return lookup(name);
}

#define REAL(name) ((__typeof__(&name))real(#name))

static void require(int holds, const char *rule) {
    if (holds) return;
    fprintf(stderr, "beyond the floor: %s\n", rule);
    abort();
}

#define ONE_OF(value, ...) \
    ({ GLenum all[] = {__VA_ARGS__}; int found = 0; \
       for (size_t i = 0; i < sizeof all / sizeof *all; i++) found |= all[i] == (GLenum)(value); found; })

static int power_of_two(GLint side) { return !(side & (side - 1)); }

// The floor

static void not_in_es2(void) { require(0, "a function that ES 2.0 lacks"); }

static int is_in_es2(const char *name) {
    static __thread char header[100000];
    if (!header[0]) {
        FILE *file = fopen("/usr/include/GLES2/gl2.h", "r");
        require(file && fread(header, 1, sizeof header - 1, file), "gl2.h cannot be read");
        fclose(file);
    }
    char declared[200];
    snprintf(declared, sizeof declared, "GL_APIENTRY %s (", name);
    return strstr(header, declared) != NULL;
}

static const GLubyte *get_string(GLenum name) {
    if (name == GL_VERSION) return (const GLubyte *)"OpenGL ES 2.0 floor";
    return name == GL_EXTENSIONS ? (const GLubyte *)"" : REAL(glGetString)(name);
}

static void get_integer(GLenum name, GLint *value) {
    require(ONE_OF(name, GL_MAX_TEXTURE_SIZE, GL_MAX_RENDERBUFFER_SIZE, GL_MAX_VERTEX_ATTRIBS, GL_MAX_TEXTURE_IMAGE_UNITS), "a query");
    *value = ONE_OF(name, GL_MAX_VERTEX_ATTRIBS, GL_MAX_TEXTURE_IMAGE_UNITS) ? 8 : 2048;
}

static void get_precision(GLenum stage, GLenum kind, GLint *range, GLint *precision) {
    REAL(glGetShaderPrecisionFormat)(stage, kind, range, precision);
    if (mode("bare") && stage == GL_FRAGMENT_SHADER && kind == GL_HIGH_FLOAT) range[0] = range[1] = *precision = 0;
}

static void enable(GLenum what) {
    require(ONE_OF(what, GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL, GL_SCISSOR_TEST, GL_STENCIL_TEST), "a capability");
    REAL(glEnable)(what);
}

static void tex_image(GLenum kind, GLint level, GLint internal, GLsizei width, GLsizei height,
                      GLint border, GLenum format, GLenum type, const void *texels) {
    require(kind == GL_TEXTURE_2D && width <= 2048 && height <= 2048, "a texture's kind or size");
    require(internal == format && ONE_OF(format, GL_RGBA, GL_RGB, GL_ALPHA, GL_LUMINANCE), "a texture format");
    require(ONE_OF(type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT_4_4_4_4), "a texel type");
    require(level == 0 || (power_of_two(width) && power_of_two(height)), "a mipmap that is not a power of two");
    REAL(glTexImage2D)(kind, level, internal, width, height, border, format, type, texels);
}

static void tex_parameter(GLenum kind, GLenum name, GLint value) {
    GLint width, height;
    REAL(glGetTexLevelParameteriv)(kind, 0, GL_TEXTURE_WIDTH, &width);
    REAL(glGetTexLevelParameteriv)(kind, 0, GL_TEXTURE_HEIGHT, &height);
    require(ONE_OF(name, GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T), "a texture parameter");
    require(ONE_OF(value, GL_NEAREST, GL_LINEAR, GL_CLAMP_TO_EDGE) || (power_of_two(width) && power_of_two(height)),
            "repeat or mipmaps on a texture that is not a power of two");
    REAL(glTexParameteri)(kind, name, value);
}

// A format may be tried. One that the floor lacks gives an error, as it would on a real device.
static void renderbuffer_storage(GLenum kind, GLenum format, GLsizei width, GLsizei height) {
    require(width <= 2048 && height <= 2048, "a renderbuffer's size");
    int offered = ONE_OF(format, GL_DEPTH_COMPONENT16, GL_RGBA4, GL_RGB565) || (format == GL_DEPTH24_STENCIL8 && !mode("bare"));
    REAL(glRenderbufferStorage)(kind, offered ? format : GL_NONE, width, height);
}

static void attach_renderbuffer(GLenum kind, GLenum point, GLenum buffer_kind, GLuint buffer) {
    require(ONE_OF(point, GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT), "an attachment point");
    REAL(glFramebufferRenderbuffer)(kind, point, buffer_kind, buffer);
}

static void bind_framebuffer(GLenum kind, GLuint framebuffer) {
    require(kind == GL_FRAMEBUFFER, "separate read and draw framebuffers");
    REAL(glBindFramebuffer)(kind, framebuffer);
}

static void bind_buffer(GLenum kind, GLuint buffer) {
    require(ONE_OF(kind, GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER), "a kind of buffer");
    REAL(glBindBuffer)(kind, buffer);
}

static void attribute_pointer(GLuint index, GLint size, GLenum type, GLboolean normalized, GLsizei stride, const void *offset) {
    require(index < 8 && ONE_OF(type, GL_FLOAT, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT), "an attribute");
    REAL(glVertexAttribPointer)(index, size, type, normalized, stride, offset);
}

static void bind_attribute(GLuint program, GLuint index, const GLchar *name) {
    require(index < 8, "an attribute's location");
    REAL(glBindAttribLocation)(program, index, name);
}

// The vectors in the declarations that start with `qualifier`, counting a whole one for each.
static int vectors(const char *source, const char *qualifier) {
    int total = 0;
    for (const char *at = source; (at = strstr(at, qualifier)); at++) {
        const char *bracket = at + strcspn(at, "[;");
        total += *bracket == '[' ? atoi(bracket + 1) : 1;
    }
    return total;
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *lengths) {
    char *source = strndup(texts[0], lengths[0]);
    GLint stage;
    REAL(glGetShaderiv)(shader, GL_SHADER_TYPE, &stage);
    require(count == 1 && !strncmp(source, "#version 100\n", 13) && !strstr(source, "#extension"), "a shader's version or extensions");
    require(vectors(source, "\nattribute ") <= 8 && vectors(source, "\nvarying ") <= 8, "attributes or varyings");
    // Samplers have a limit of their own, and take no vector.
    int samplers = vectors(source, " sampler2D u");
    require(vectors(source, "\nuniform ") - samplers <= (stage == GL_VERTEX_SHADER ? 128 : 64), "uniform vectors");
    require(samplers <= (stage == GL_VERTEX_SHADER ? 0 : 8), "samplers");
    char *has_highp = strstr(source, "GL_FRAGMENT_PRECISION_HIGH");
    if (has_highp && mode("bare")) memcpy(has_highp, "NO", 2);
    REAL(glShaderSource)(shader, 1, (const GLchar *const *)&source, NULL);
    free(source);
}

static __thread int draws_since_flush;

static void draw_elements(GLenum primitive, GLsizei count, GLenum type, const void *offset) {
    const char *most = getenv("SHIM_MAX_DRAWS");
    require(ONE_OF(type, GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT), "32-bit indices");
    require(!most || ++draws_since_flush <= atoi(most), "too many draws");
    REAL(glDrawElements)(primitive, count, type, offset);
}

// Failures

static __thread GLenum injected_error;

static void flush(void) {
    static int flushes;
    draws_since_flush = 0;
    if (mode("loss") && ++flushes == 3) injected_error = GL_CONTEXT_LOST;
    REAL(glFlush)();
}

static GLenum get_error(void) {
    GLenum error = injected_error;
    injected_error = GL_NO_ERROR;
    return error ? error : REAL(glGetError)();
}

static void scarce_tex_image(GLenum kind, GLint level, GLint internal, GLsizei width, GLsizei height,
                             GLint border, GLenum format, GLenum type, const void *texels) {
    if (4.0 * width * height > 1e8) injected_error = GL_OUT_OF_MEMORY;
    else REAL(glTexImage2D)(kind, level, internal, width, height, border, format, type, texels);
}

// Contexts

static EGLContext create_strict_context(EGLDisplay display, EGLConfig config, EGLContext shared, const EGLint *wanted) {
    enum { BACKWARDS_COMPATIBLE_ANGLE = 0x3483, WEBGL_COMPATIBILITY_ANGLE = 0x33AC };
    EGLint strict[] = {EGL_CONTEXT_CLIENT_VERSION, 2, BACKWARDS_COMPATIBLE_ANGLE, 0, WEBGL_COMPATIBILITY_ANGLE, 1, EGL_NONE};
    return REAL(eglCreateContext)(display, config, shared, strict);
}

static EGLBoolean bind_desktop_api(EGLenum api) {
    return REAL(eglBindAPI)(api == EGL_OPENGL_ES_API ? EGL_OPENVG_API : api);
}

#define INTERCEPT(wanted, function) if (!strcmp(name, #wanted)) return (Function)function

Function eglGetProcAddress(const char *name) {
    INTERCEPT(eglGetProcAddress, eglGetProcAddress);
    INTERCEPT(glFlush, flush);
    INTERCEPT(glGetError, get_error);
    if (mode("strict")) INTERCEPT(eglCreateContext, create_strict_context);
    if (mode("desktop")) INTERCEPT(eglBindAPI, bind_desktop_api);
    if (mode("memory")) INTERCEPT(glTexImage2D, scarce_tex_image);
    if ((mode("floor") || mode("bare")) && !strncmp(name, "gl", 2)) {
        if (!is_in_es2(name)) return not_in_es2;
        INTERCEPT(glGetString, get_string);
        INTERCEPT(glGetIntegerv, get_integer);
        INTERCEPT(glGetShaderPrecisionFormat, get_precision);
        INTERCEPT(glEnable, enable);
        INTERCEPT(glTexImage2D, tex_image);
        INTERCEPT(glTexParameteri, tex_parameter);
        INTERCEPT(glRenderbufferStorage, renderbuffer_storage);
        INTERCEPT(glFramebufferRenderbuffer, attach_renderbuffer);
        INTERCEPT(glBindFramebuffer, bind_framebuffer);
        INTERCEPT(glBindBuffer, bind_buffer);
        INTERCEPT(glVertexAttribPointer, attribute_pointer);
        INTERCEPT(glBindAttribLocation, bind_attribute);
        INTERCEPT(glShaderSource, shader_source);
        INTERCEPT(glDrawElements, draw_elements);
    }
    return real(name);
}
