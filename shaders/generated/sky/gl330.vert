#version 330

uniform vec4 Camera[4];
layout(location = 0) in vec2 a_position;
out vec4 v_direction;

void main()
{
    gl_Position = vec4(a_position, 0.0, 1.0);
    v_direction = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * gl_Position;
}

