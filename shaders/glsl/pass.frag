#version 450
// The frame of a full-screen pass. A user's shader, or one of the `pass-` files, follows it.
#include "common.glsl"
#ifdef LAMPS
#include "lighting.glsl"
#else
#include "light.glsl"
#endif
#include "packing.glsl"
#ifdef LAMPS
#include "shadows.glsl"
#endif

layout(set = 0, binding = 2) uniform Material {
    // The point at clip x and y is `x * slab[0] + y * slab[1] + slab[2]` at depth 0, and likewise from the
    // other three at depth 1.
    vec4 slab[6];
    // What is drawn is this part of what `uv` spans: its corner, and its size. It is less in a tile.
    vec4 drawn_part;
    vec2 pixel_size;
    vec4 parameters[MAX_PARAMETERS];
};

layout(set = 1, binding = 0) uniform sampler2D u_texture;
layout(set = 1, binding = 1) uniform sampler2D u_normal;
#include "own_textures.glsl"

layout(location = 0) in vec2 v_uv;

layout(location = 0) out vec4 o_color;

vec2 in_part(vec2 uv) {
    return (uv - drawn_part.xy) * (1.0 / drawn_part.zw);
}

vec4 source(vec2 uv) {
    return texture(u_texture, in_part(uv));
}

vec2 pixel() {
    return pixel_size * drawn_part.zw;
}

vec3 scene_position(vec2 uv) {
    vec2 clip = in_part(uv) * 2.0 - 1.0;
    vec4 near = clip.x * slab[0] + clip.y * slab[1] + slab[2];
    vec4 far = clip.x * slab[3] + clip.y * slab[4] + slab[5];
    return mix(near.xyz, far.xyz, unpack_depth(texture(u_normal, in_part(uv))));
}

bool is_background(vec2 uv) {
    return unpack_depth(texture(u_normal, in_part(uv))) >= 1.0;
}

vec3 to_light(vec3 value) {
    return OUTPUT == OUTPUT_LIGHT ? value : srgb_decode(value);
}

vec3 from_light(vec3 light) {
    return OUTPUT == OUTPUT_LIGHT ? light : srgb_encode(light);
}

void load_parameters();
vec4 effect(vec2 uv);

void main() {
    load_parameters();
    o_color = finite(effect(drawn_part.xy + v_uv * drawn_part.zw));
}
