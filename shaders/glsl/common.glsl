// Shared by every stage. The constant ids are the field order of `Constants`.

layout(constant_id = 0) const int ALPHA = 0;
layout(constant_id = 1) const int DECODE_TEXELS = 0;
layout(constant_id = 2) const int PREMULTIPLIED_TEXELS = 0;
layout(constant_id = 3) const int WRAP_U = 0;
layout(constant_id = 4) const int WRAP_V = 0;

#define ALPHA_OPAQUE 0
#define ALPHA_MASK 1
#define ALPHA_BLEND 2

#define WRAP_BY_SAMPLER 0
#define WRAP_CLAMP 1
#define WRAP_REPEAT 2
#define WRAP_MIRROR 3

vec3 srgb_decode(vec3 encoded) {
    vec3 curve = pow((encoded + 0.055) / 1.055, vec3(2.4));
    return mix(encoded / 12.92, curve, step(0.04045, encoded));
}

vec3 srgb_encode(vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    vec3 curve = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(linear * 12.92, curve, step(0.0031308, linear));
}
