#version 100

#ifndef SPIRV_CROSS_CONSTANT_ID_31
#define SPIRV_CROSS_CONSTANT_ID_31 0
#endif
const int FLIP_Y = SPIRV_CROSS_CONSTANT_ID_31;
const bool _101 = (FLIP_Y == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_5
#define SPIRV_CROSS_CONSTANT_ID_5 0
#endif
const int SECOND_UVS = SPIRV_CROSS_CONSTANT_ID_5;
const bool _290 = (SECOND_UVS == 1);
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
#ifndef SPIRV_CROSS_CONSTANT_ID_6
#define SPIRV_CROSS_CONSTANT_ID_6 0
#endif
const int CLEARCOAT = SPIRV_CROSS_CONSTANT_ID_6;
#ifndef SPIRV_CROSS_CONSTANT_ID_7
#define SPIRV_CROSS_CONSTANT_ID_7 0
#endif
const int TRANSMISSION = SPIRV_CROSS_CONSTANT_ID_7;

uniform vec4 Camera[5];
attribute vec3 a_normal;
varying vec3 v_normal;
attribute vec4 a_tangent;
varying vec4 v_tangent;
attribute vec4 i_row0;
attribute vec4 i_row1;
attribute vec4 i_row2;
attribute vec3 a_position;
attribute vec4 i_color;
varying vec4 v_color;
varying vec4 v_uv;
attribute vec2 a_uv;
attribute vec2 a_second_uv;
varying vec3 v_position;
varying vec2 v_metallic_roughness;
attribute vec4 i_surface;

vec4 project(vec3 point)
{
    vec4 clip = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(point, 1.0);
    clip.z = (2.0 * clip.z) - clip.w;
    if (_101)
    {
        clip.y = -clip.y;
    }
    return clip;
}

vec3 srgb_decode(vec3 encoded)
{
    vec3 e = max(encoded, vec3(0.040449999272823333740234375));
    vec3 curve = vec3(0.000916899996809661388397216796875) + (e * (vec3(0.032745800912380218505859375) + (e * (vec3(0.519384324550628662109375) + (e * (vec3(0.6671535968780517578125) + (e * ((e * 0.087278597056865692138671875) - vec3(0.3073689043521881103515625)))))))));
    return min(curve, max(encoded / vec3(12.9200000762939453125), step(vec3(0.040449999272823333740234375), encoded)));
}

void set_directions(inout mat3 rows)
{
    vec3 size = (abs(rows[0]) + abs(rows[1])) + abs(rows[2]);
    rows = rows * (1.0 / ((size.x + size.y) + size.z));
    mat3 cofactors = mat3(vec3(cross(rows[1], rows[2])), vec3(cross(rows[2], rows[0])), vec3(cross(rows[0], rows[1])));
    float handedness = (dot(rows[0], cofactors[0]) < 0.0) ? (-1.0) : 1.0;
    vec3 normal = a_normal * cofactors;
    v_normal = (normal * handedness) / vec3(max(length(normal), 1.0000000458137049657431332655433e-18));
    vec3 tangent = a_tangent.xyz * rows;
    v_tangent = vec4(tangent / vec3(max(length(tangent), 1.0000000458137049657431332655433e-18)), a_tangent.w * handedness);
}

void main()
{
    mat3 rows = mat3(vec3(i_row0.xyz), vec3(i_row1.xyz), vec3(i_row2.xyz));
    vec3 translation = vec3(i_row0.w, i_row1.w, i_row2.w) + Camera[4].xyz;
    vec3 world = (a_position * rows) + translation;
    vec3 param = world;
    gl_Position = project(param);
    gl_PointSize = 1.0;
    vec4 color = i_color;
    vec3 param_1 = color.xyz;
    vec3 _275 = srgb_decode(param_1);
    color.x = _275.x;
    color.y = _275.y;
    color.z = _275.z;
    v_color = color;
    bvec2 _295 = bvec2(_290);
    v_uv = vec4(a_uv, vec2(_295.x ? a_second_uv.x : vec2(0.0).x, _295.y ? a_second_uv.y : vec2(0.0).y));
    mat3 param_2 = rows;
    set_directions(param_2);
    v_position = world * Camera[4].w;
    v_metallic_roughness = i_surface.xy;
}

