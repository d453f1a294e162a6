#version 120

#ifndef SPIRV_CROSS_CONSTANT_ID_5
#define SPIRV_CROSS_CONSTANT_ID_5 0
#endif
const int FLIP_Y = SPIRV_CROSS_CONSTANT_ID_5;
const bool _74 = (FLIP_Y == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
#ifndef SPIRV_CROSS_CONSTANT_ID_3
#define SPIRV_CROSS_CONSTANT_ID_3 0
#endif
const int WRAP_U = SPIRV_CROSS_CONSTANT_ID_3;
#ifndef SPIRV_CROSS_CONSTANT_ID_4
#define SPIRV_CROSS_CONSTANT_ID_4 0
#endif
const int WRAP_V = SPIRV_CROSS_CONSTANT_ID_4;

uniform vec4 Camera[5];
attribute vec3 a_position;
attribute vec4 i_row0;
attribute vec4 i_row1;
attribute vec4 i_row2;
attribute vec4 i_color;
varying vec4 v_color;
varying vec2 v_uv;
attribute vec2 a_uv;
varying vec4 v_rect;
attribute vec4 i_rect;

vec4 project(vec3 point)
{
    vec4 clip = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(point, 1.0);
    clip.z = (2.0 * clip.z) - clip.w;
    if (_74)
    {
        clip.y = -clip.y;
    }
    return clip;
}

vec3 srgb_decode(vec3 encoded)
{
    vec3 curve = pow((encoded + vec3(0.054999999701976776123046875)) / vec3(1.05499994754791259765625), vec3(2.400000095367431640625));
    return mix(encoded / vec3(12.9200000762939453125), curve, step(vec3(0.040449999272823333740234375), encoded));
}

void main()
{
    vec4 local = vec4(a_position, 1.0);
    vec3 world = vec3(dot(i_row0, local), dot(i_row1, local), dot(i_row2, local));
    vec3 param = world;
    gl_Position = project(param);
    gl_PointSize = 1.0;
    vec4 color = i_color;
    vec3 param_1 = color.xyz;
    vec3 _125 = srgb_decode(param_1);
    color.x = _125.x;
    color.y = _125.y;
    color.z = _125.z;
    v_color = color;
    v_uv = a_uv;
    v_rect = i_rect * 1.999969482421875;
}

