#version 450

layout(set = 0, binding = 0) uniform Camera {
    // Its last row is the brightness.
    mat4 direction_from_clip;
};

layout(location = 0) in vec2 a_position;

layout(location = 0) out vec4 v_direction;

void main() {
    gl_Position = vec4(a_position, 0.0, 1.0);
    v_direction = direction_from_clip * gl_Position;
}
