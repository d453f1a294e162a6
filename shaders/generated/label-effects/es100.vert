#version 100

#ifndef SPIRV_CROSS_CONSTANT_ID_31
#define SPIRV_CROSS_CONSTANT_ID_31 0
#endif
const int FLIP_Y = SPIRV_CROSS_CONSTANT_ID_31;
const bool _35 = (FLIP_Y == 1);

uniform vec4 Camera[12];
attribute vec3 a_position;
attribute vec4 i_row0;
attribute vec4 i_row1;
attribute vec4 i_row2;
varying vec4 v_place;
varying vec4 v_color;
attribute vec4 i_color;
varying vec4 v_cell;
attribute vec4 i_rect;
varying vec2 v_uv;
varying vec3 v_edge;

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
    vec4 _64 = for_this_api(param);
    return _64;
}

void main()
{
    vec4 corner = vec4(a_position.xy, 0.0, 1.0);
    vec4 point = vec4(dot(i_row0, corner), dot(i_row1, corner), dot(i_row2, corner), 1.0);
    vec3 param = point.xyz;
    gl_Position = project(param);
    v_place = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * point;
    v_place.z = dot(Camera[6], point);
    v_color = vec4(i_color.xyz * i_color.w, i_color.w);
    v_cell = vec4(i_rect.xy, i_rect.xy + i_rect.zw) * 1.999969482421875;
    v_uv = mix(v_cell.xy, v_cell.zw, a_position.xy);
    v_edge = vec3(i_row0.z, i_row1.z, i_row2.z);
}

