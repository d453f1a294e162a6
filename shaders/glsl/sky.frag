#version 450
#include "common.glsl"
#include "light.glsl"

// A panorama: longitude across, with +X in the middle, and +Y at the top.
layout(set = 1, binding = 0) uniform sampler2D u_texture;

layout(location = 0) in vec4 v_direction;

layout(location = 0) out vec4 o_color;

void main() {
    vec3 direction = v_direction.xyz;
    vec2 angles = vec2(atan(direction.z, direction.x), atan(length(direction.xz), direction.y));
    vec3 light = unpack_light(texture(u_texture, angles * vec2(0.1591549, 0.3183099) + vec2(0.5, 0.0)));
    light = finite(vec4(light * v_direction.w, 1.0)).rgb;
    o_color = vec4(OUTPUT == OUTPUT_LIGHT ? light : srgb_encode(tone_map(light)), 1.0);
}
