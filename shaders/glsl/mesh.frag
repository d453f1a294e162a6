#version 450
#define VARYING in
#include "common.glsl"
#include "mesh_varyings.glsl"

layout(set = 0, binding = 2) uniform Material {
    vec3 emissive;
    float cutoff;
#ifdef MAPPED
    // f0 before its weight, then the weight.
    vec4 dielectric;
    float normal_scale;
    float occlusion_strength;
    float transmission;
    // How far full roughness spreads what shows through, in heights of the view.
    float blur;
    float coat;
    float coat_roughness;
    float coat_normal_scale;
    // How much of each dash and its gap is drawn. A line has no normal map, so that scale is their frequency.
    float dash_share;
#ifdef EFFECTS
    // Its light, and its power.
    vec4 rim;
#endif
    // For each map, the two rows of its transform. The first ends in 1 if it takes the second set.
#ifdef CUSTOM
    vec4 uv_rows[10];
    vec4 parameters[MAX_PARAMETERS];
#else
    vec4 uv_rows[22];
#endif
#endif
};

layout(location = 0) out vec4 o_color;

#if defined(LAYERED)
layout(set = 1, binding = 0) uniform sampler2DArray u_texture;

vec4 base_texel() {
    return texture(u_texture, v_uv);
}
#elif defined(TEXTURED)
layout(set = 1, binding = 0) uniform sampler2D u_texture;

#ifdef MAPPED
layout(constant_id = 8) const int BASE_MAP = 0;

vec2 transformed_uv(vec4 u_row, vec4 v_row) {
    vec3 uv = vec3(SECOND_UVS == 1 && u_row.w > 0.5 ? v_uv.zw : v_uv.xy, 1.0);
    return vec2(dot(u_row.xyz, uv), dot(v_row.xyz, uv));
}
#define MAP_UV(map) transformed_uv(uv_rows[2 * map], uv_rows[2 * map + 1])
#define v_rect vec4(0.0, 0.0, 1.0, 1.0)
#else
#define MAP_UV(map) v_uv
#endif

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
    vec2 uv = MAP_UV(0);
    // The sampler cannot wrap within one cell of an atlas page.
    if (WRAP_U != WRAP_BY_SAMPLER) {
        uv = v_rect.xy + v_rect.zw * vec2(wrap(uv.x, WRAP_U), wrap(uv.y, WRAP_V));
    }
    return texture(u_texture, uv);
}
#endif

#ifndef MAPPED
#define BASE_MAP 1
#endif

#ifdef LIT
#include "lighting.glsl"
#ifdef MAPPED
#include "maps.glsl"
#endif

float facing() {
    return RIBBON != 0 || gl_FrontFacing ? 1.0 : -1.0;
}

vec3 facing_normal() {
    return v_normal * (facing() / max(length(v_normal), 0.001));
}

Surface surface_of(vec4 color) {
    // Multisampling evaluates varyings outside the triangle, where they can leave their range.
    Surface s = plain_surface(clamp(color, 0.0, 1.0), v_surface.x, v_surface.y, facing_normal());
    s.emissive = emissive;
#ifdef MAPPED
    apply_maps(s, facing());
#endif
    return s;
}

vec4 lit(Surface s, vec4 shares, vec3 deferred_light) {
    vec3 passed = vec3(0.0);
    vec3 color = finite(vec4(shade(s, v_position, shares, passed) + deferred_light, 1.0)).rgb;
    if (OUTPUT != OUTPUT_LIGHT) {
        color = tone_map(color);
    }
#ifdef MAPPED
    if (TRANSMISSION != 0) {
        return finite(over_backdrop(color, passed, s.roughness));
    }
#endif
    return vec4(color, 1.0);
}
#endif

vec4 base_color() {
    vec4 color = v_color;
#ifdef TEXTURED
    if (BASE_MAP != 0) {
        vec4 texel = base_texel();
        if (PREMULTIPLIED_TEXELS == 1) {
            texel.rgb = min(texel.rgb / max(texel.a, 0.001), 1.0);
        }
        if (DECODE_TEXELS == 1) {
            texel.rgb = srgb_decode(texel.rgb);
        }
        color *= texel;
    }
#endif
    return color;
}

#ifdef EFFECTS
#include "effects.glsl"
#else
void main() {
    vec4 color = base_color();
    float alpha = ALPHA == ALPHA_BLEND ? color.a : 1.0;
#ifdef LIT
    vec4 shaded = lit(surface_of(color), vec4(1.0), vec3(0.0));
    color.rgb = shaded.rgb;
    alpha *= shaded.a;
#endif
    // Last, since the choice of mip level needs the neighbouring fragments to be running.
    if (ALPHA == ALPHA_MASK) {
        if (color.a < cutoff) {
            discard;
        }
    }
#ifdef LINEAR_COLOR
    color.rgb = srgb_encode(color.rgb);
#endif
    o_color = vec4(color.rgb * alpha, alpha);
}
#endif
