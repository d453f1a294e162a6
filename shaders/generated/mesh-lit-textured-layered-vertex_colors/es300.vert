#version 300 es

#ifndef SPIRV_CROSS_CONSTANT_ID_31
#define SPIRV_CROSS_CONSTANT_ID_31 0
#endif
const int FLIP_Y = SPIRV_CROSS_CONSTANT_ID_31;
const bool _89 = (FLIP_Y == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_23
#define SPIRV_CROSS_CONSTANT_ID_23 0
#endif
const int WITHOUT_NORMALS = SPIRV_CROSS_CONSTANT_ID_23;
const bool _185 = (WITHOUT_NORMALS == 1);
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
layout(location = 1) in vec3 a_normal;
out vec3 v_normal;
layout(location = 8) in vec4 i_row0;
layout(location = 9) in vec4 i_row1;
layout(location = 10) in vec4 i_row2;
layout(location = 0) in vec3 a_position;
layout(location = 11) in vec4 i_color;
layout(location = 3) in vec4 a_color;
out vec4 v_color;
out vec3 v_uv;
layout(location = 2) in vec2 a_uv;
layout(location = 12) in vec4 i_surface;
out vec3 v_position;
out vec2 v_surface;

vec4 for_this_api(inout vec4 clip)
{
    clip.z = (2.0 * clip.z) - clip.w;
    if (_89)
    {
        clip.y = -clip.y;
    }
    return clip;
}

vec4 project(vec3 point)
{
    vec4 param = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(point, 1.0);
    vec4 _116 = for_this_api(param);
    return _116;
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
    bvec3 _191 = bvec3(_185);
    vec3 normal = vec3(_191.x ? vec3(0.0, 0.0, 1.0).x : a_normal.x, _191.y ? vec3(0.0, 0.0, 1.0).y : a_normal.y, _191.z ? vec3(0.0, 0.0, 1.0).z : a_normal.z) * cofactors;
    v_normal = (normal * handedness) / vec3(max(length(normal), 1.0000000458137049657431332655433e-18));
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
    vec3 _267 = srgb_decode(param_1);
    color.x = _267.x;
    color.y = _267.y;
    color.z = _267.z;
    vec3 param_2 = a_color.xyz;
    color *= vec4(srgb_decode(param_2), a_color.w);
    v_color = color;
    v_uv = vec3(a_uv, i_surface.z * 255.0);
    mat3 param_3 = rows;
    set_directions(param_3);
    v_position = world * Camera[4].w;
    v_surface = i_surface.xy;
}

