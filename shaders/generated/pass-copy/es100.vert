#version 100

attribute vec2 a_position;
varying vec2 v_uv;

void main()
{
    gl_Position = vec4(a_position, 0.0, 1.0);
    v_uv = (a_position * 0.5) + vec2(0.5);
}

