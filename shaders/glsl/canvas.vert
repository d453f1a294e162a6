#version 450
#include "camera.glsl"

layout(location = 0) in vec2 a_position;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;

layout(location = 0) out vec4 v_color;
layout(location = 1) out vec2 v_uv;

void main() {
    gl_Position = project(vec3(a_position, 0.0));
    v_color = a_color;
    // Stored in 32768ths, so that every texel edge of a page is exact.
    v_uv = a_uv * (65535.0 / 32768.0);
}
