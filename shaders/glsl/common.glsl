// Shared by every stage. The constant ids are the order of `Constants::values`.

layout(constant_id = 0) const int ALPHA = 0;
layout(constant_id = 1) const int DECODE_TEXELS = 0;
layout(constant_id = 2) const int PREMULTIPLIED_TEXELS = 0;
layout(constant_id = 3) const int WRAP_U = 0;
layout(constant_id = 4) const int WRAP_V = 0;
layout(constant_id = 5) const int SECOND_UVS = 0;
layout(constant_id = 6) const int CLEARCOAT = 0;
layout(constant_id = 7) const int TRANSMISSION = 0;
layout(constant_id = 19) const int OUTPUT = 0;
layout(constant_id = 20) const int TONE_CURVE = 0;
layout(constant_id = 21) const int WITHOUT_UVS = 0;
layout(constant_id = 22) const int UNLIT = 0;
layout(constant_id = 23) const int WITHOUT_NORMALS = 0;
layout(constant_id = 24) const int SHADOWS = 0;
layout(constant_id = 25) const int FOG = 0;
layout(constant_id = 26) const int CLIP = 0;
layout(constant_id = 27) const int PEEL = 0;
layout(constant_id = 28) const int DEFERRED = 0;
layout(constant_id = 29) const int RIM = 0;
layout(constant_id = 30) const int RIBBON = 0;

#define OUTPUT_COLOR 0
#define OUTPUT_LIGHT 1
#define OUTPUT_DEPTH 2
#define OUTPUT_BASE 3
#define OUTPUT_NORMAL 4

#define RIBBON_DASHED 2
#define TONE_FILMIC 1
#define TONE_CLIPPED 2

#define ALPHA_OPAQUE 0
#define ALPHA_MASK 1
#define ALPHA_BLEND 2

#define WRAP_BY_SAMPLER 0
#define WRAP_CLAMP 1
#define WRAP_REPEAT 2
#define WRAP_MIRROR 3

// A target of half floats would keep a NaN or an infinity, and bloom would spread it over the whole picture.
// ES 2.0 has no `isnan`, but NaN fails every comparison.
vec4 finite(vec4 value) {
    return mix(vec4(0.0), clamp(value, -16000.0, 16000.0), greaterThan(abs(value), vec4(0.0)));
}

// These two are minimax fits to the sRGB curves, within a tenth of an 8-bit step. A software rasterizer
// spends most of a textured pixel's time on `pow`.

vec3 srgb_decode(vec3 encoded) {
    vec3 e = max(encoded, 0.04045);
    vec3 curve = 0.0009169 + e * (0.0327458 + e * (0.5193843 + e * (0.6671536 + e * (e * 0.0872786 - 0.3073689))));
    return min(curve, max(encoded / 12.92, step(0.04045, encoded)));
}

vec3 srgb_encode(vec3 linear) {
    vec3 x = clamp(linear, 0.0031308, 1.0);
    vec3 root = sqrt(x);
    return min(linear * 12.92, 0.833752 * root + 0.2981092 * sqrt(root) - 0.0553166 * x - 0.0769038);
}
