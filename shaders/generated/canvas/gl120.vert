#version 120

#ifndef SPIRV_CROSS_CONSTANT_ID_31
#define SPIRV_CROSS_CONSTANT_ID_31 0
#endif
const int FLIP_Y = SPIRV_CROSS_CONSTANT_ID_31;
const bool _35 = (FLIP_Y == 1);

uniform vec4 Camera[5];
attribute vec2 a_position;
varying vec4 v_color;
attribute vec4 a_color;
varying vec2 v_uv;
attribute vec2 a_uv;

vec4 for_this_api(inout vec4 clip)
{
    clip.z = (2.0 * clip.z) - clip.w;
    if (_35)
    {
        clip.y = -clip.y;
    }
    return clip;
}

vec4 project(vec3 point)
{
    vec4 param = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(point, 1.0);
    vec4 _62 = for_this_api(param);
    return _62;
}

void main()
{
    vec3 param = vec3(a_position, 0.0);
    gl_Position = project(param);
    v_color = a_color;
    v_uv = a_uv * 1.999969482421875;
}

