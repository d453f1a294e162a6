#version 450
#include "common.glsl"

layout(set = 1, binding = 0) uniform sampler2D u_texture;

layout(location = 0) in vec4 v_color;
layout(location = 1) in vec2 v_uv;

layout(location = 0) out vec4 o_color;

// Texels and tint are both encoded and premultiplied.
void main() {
    vec4 color = texture(u_texture, v_uv) * v_color;
    o_color = ALPHA == ALPHA_BLEND ? color : vec4(color.rgb, 1.0);
}
