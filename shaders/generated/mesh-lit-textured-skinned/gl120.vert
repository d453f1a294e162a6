#version 120

#ifndef SPIRV_CROSS_CONSTANT_ID_31
#define SPIRV_CROSS_CONSTANT_ID_31 0
#endif
const int FLIP_Y = SPIRV_CROSS_CONSTANT_ID_31;
const bool _97 = (FLIP_Y == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_23
#define SPIRV_CROSS_CONSTANT_ID_23 0
#endif
const int WITHOUT_NORMALS = SPIRV_CROSS_CONSTANT_ID_23;
const bool _243 = (WITHOUT_NORMALS == 1);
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
#ifndef SPIRV_CROSS_CONSTANT_ID_5
#define SPIRV_CROSS_CONSTANT_ID_5 0
#endif
const int SECOND_UVS = SPIRV_CROSS_CONSTANT_ID_5;
#ifndef SPIRV_CROSS_CONSTANT_ID_6
#define SPIRV_CROSS_CONSTANT_ID_6 0
#endif
const int CLEARCOAT = SPIRV_CROSS_CONSTANT_ID_6;
#ifndef SPIRV_CROSS_CONSTANT_ID_7
#define SPIRV_CROSS_CONSTANT_ID_7 0
#endif
const int TRANSMISSION = SPIRV_CROSS_CONSTANT_ID_7;
#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
#ifndef SPIRV_CROSS_CONSTANT_ID_20
#define SPIRV_CROSS_CONSTANT_ID_20 0
#endif
const int TONE_CURVE = SPIRV_CROSS_CONSTANT_ID_20;
#ifndef SPIRV_CROSS_CONSTANT_ID_21
#define SPIRV_CROSS_CONSTANT_ID_21 0
#endif
const int WITHOUT_UVS = SPIRV_CROSS_CONSTANT_ID_21;
#ifndef SPIRV_CROSS_CONSTANT_ID_22
#define SPIRV_CROSS_CONSTANT_ID_22 0
#endif
const int UNLIT = SPIRV_CROSS_CONSTANT_ID_22;
#ifndef SPIRV_CROSS_CONSTANT_ID_24
#define SPIRV_CROSS_CONSTANT_ID_24 0
#endif
const int SHADOWS = SPIRV_CROSS_CONSTANT_ID_24;
#ifndef SPIRV_CROSS_CONSTANT_ID_25
#define SPIRV_CROSS_CONSTANT_ID_25 0
#endif
const int FOG = SPIRV_CROSS_CONSTANT_ID_25;
#ifndef SPIRV_CROSS_CONSTANT_ID_26
#define SPIRV_CROSS_CONSTANT_ID_26 0
#endif
const int CLIP = SPIRV_CROSS_CONSTANT_ID_26;
#ifndef SPIRV_CROSS_CONSTANT_ID_27
#define SPIRV_CROSS_CONSTANT_ID_27 0
#endif
const int PEEL = SPIRV_CROSS_CONSTANT_ID_27;
#ifndef SPIRV_CROSS_CONSTANT_ID_28
#define SPIRV_CROSS_CONSTANT_ID_28 0
#endif
const int DEFERRED = SPIRV_CROSS_CONSTANT_ID_28;
#ifndef SPIRV_CROSS_CONSTANT_ID_29
#define SPIRV_CROSS_CONSTANT_ID_29 0
#endif
const int RIM = SPIRV_CROSS_CONSTANT_ID_29;
#ifndef SPIRV_CROSS_CONSTANT_ID_30
#define SPIRV_CROSS_CONSTANT_ID_30 0
#endif
const int RIBBON = SPIRV_CROSS_CONSTANT_ID_30;

uniform vec4 Camera[5];
uniform vec4 Joints[96];
attribute vec4 a_weights;
attribute vec3 a_normal;
varying vec3 v_normal;
attribute vec4 i_row0;
attribute vec4 i_row1;
attribute vec4 i_row2;
attribute vec4 a_joints;
attribute vec3 a_position;
attribute vec4 i_color;
varying vec4 v_color;
varying vec2 v_uv;
attribute vec2 a_uv;
varying vec4 v_rect;
attribute vec4 i_rect;
varying vec3 v_position;
varying vec2 v_surface;
attribute vec4 i_surface;

vec4 skin_row(ivec4 first, int row)
{
    return (((Joints[(first.x + row) * 1 + 0] * a_weights.x) + (Joints[(first.y + row) * 1 + 0] * a_weights.y)) + (Joints[(first.z + row) * 1 + 0] * a_weights.z)) + (Joints[(first.w + row) * 1 + 0] * a_weights.w);
}

vec4 for_this_api(inout vec4 clip)
{
    clip.z = (2.0 * clip.z) - clip.w;
    if (_97)
    {
        clip.y = -clip.y;
    }
    return clip;
}

vec4 project(vec3 point)
{
    vec4 param = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(point, 1.0);
    vec4 _124 = for_this_api(param);
    return _124;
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
    bvec3 _249 = bvec3(_243);
    vec3 normal = vec3(_249.x ? vec3(0.0, 0.0, 1.0).x : a_normal.x, _249.y ? vec3(0.0, 0.0, 1.0).y : a_normal.y, _249.z ? vec3(0.0, 0.0, 1.0).z : a_normal.z) * cofactors;
    v_normal = (normal * handedness) / vec3(max(length(normal), 1.0000000458137049657431332655433e-18));
}

void main()
{
    mat3 rows = mat3(vec3(i_row0.xyz), vec3(i_row1.xyz), vec3(i_row2.xyz));
    vec3 translation = vec3(i_row0.w, i_row1.w, i_row2.w) + Camera[4].xyz;
    ivec4 first = ivec4(min((a_joints * 65535.0) + vec4(0.5), vec4(31.5))) * ivec4(3);
    ivec4 param = first;
    int param_1 = 0;
    vec4 x = skin_row(param, param_1);
    ivec4 param_2 = first;
    int param_3 = 1;
    vec4 y = skin_row(param_2, param_3);
    ivec4 param_4 = first;
    int param_5 = 2;
    vec4 z = skin_row(param_4, param_5);
    translation += (vec3(x.w, y.w, z.w) * rows);
    rows = mat3(vec3(x.xyz), vec3(y.xyz), vec3(z.xyz)) * rows;
    vec3 world = (a_position * rows) + translation;
    vec3 param_6 = world;
    gl_Position = project(param_6);
    gl_PointSize = 1.0;
    vec4 color = i_color;
    vec3 param_7 = color.xyz;
    vec3 _385 = srgb_decode(param_7);
    color.x = _385.x;
    color.y = _385.y;
    color.z = _385.z;
    v_color = color;
    v_uv = a_uv;
    v_rect = i_rect * 1.999969482421875;
    mat3 param_8 = rows;
    set_directions(param_8);
    v_position = world * Camera[4].w;
    v_surface = i_surface.xy;
}

