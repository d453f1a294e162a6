#version 450
#define VARYING in
#include "common.glsl"
#include "mesh_varyings.glsl"
#ifdef LIT
#include "lighting.glsl"
#endif

layout(set = 0, binding = 2) uniform Material {
    vec4 emissive_and_cutoff;
};

layout(location = 0) out vec4 o_color;

#if defined(LAYERED)
layout(set = 1, binding = 0) uniform sampler2DArray u_texture;

vec4 base_texel() {
    return texture(u_texture, v_uv);
}
#elif defined(TEXTURED)
layout(set = 1, binding = 0) uniform sampler2D u_texture;

float wrap(float coordinate, int mode) {
    if (mode == WRAP_REPEAT) {
        return fract(coordinate);
    }
    if (mode == WRAP_MIRROR) {
        return 1.0 - abs(mod(coordinate, 2.0) - 1.0);
    }
    return clamp(coordinate, 0.0, 1.0);
}

vec4 base_texel() {
    vec2 uv = v_uv;
    // The sampler cannot wrap within one cell of an atlas page.
    if (WRAP_U != WRAP_BY_SAMPLER) {
        uv = v_rect.xy + v_rect.zw * vec2(wrap(uv.x, WRAP_U), wrap(uv.y, WRAP_V));
    }
    return texture(u_texture, uv);
}
#endif

void main() {
    vec4 color = v_color;
#ifdef TEXTURED
    vec4 texel = base_texel();
    if (PREMULTIPLIED_TEXELS == 1) {
        texel.rgb = min(texel.rgb / max(texel.a, 0.001), 1.0);
    }
    if (DECODE_TEXELS == 1) {
        texel.rgb = srgb_decode(texel.rgb);
    }
    color *= texel;
#endif

    if (ALPHA == ALPHA_MASK) {
        if (color.a < emissive_and_cutoff.w) {
            discard;
        }
    }

#ifdef LIT
    vec3 normal = v_normal / max(length(v_normal), 0.001);
    normal = gl_FrontFacing ? normal : -normal;
    vec3 reach = abs(v_to_eye);
    vec3 to_eye = normalize(v_to_eye / max(reach.x, max(reach.y, reach.z)));
    // Multisampling evaluates varyings outside the triangle, where they can leave their range.
    vec3 base = clamp(color.rgb, 0.0, 1.0);
    vec3 radiance = shade(base, v_metallic_roughness.x, v_metallic_roughness.y, normal, to_eye);
    color.rgb = tone_map(radiance + emissive_and_cutoff.rgb);
#endif
#ifdef LINEAR_COLOR
    color.rgb = srgb_encode(color.rgb);
#endif

    o_color = ALPHA == ALPHA_BLEND ? vec4(color.rgb * color.a, color.a) : vec4(color.rgb, 1.0);
}
