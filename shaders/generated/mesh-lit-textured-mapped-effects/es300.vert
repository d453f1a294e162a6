#version 300 es

#ifndef SPIRV_CROSS_CONSTANT_ID_31
#define SPIRV_CROSS_CONSTANT_ID_31 0
#endif
const int FLIP_Y = SPIRV_CROSS_CONSTANT_ID_31;
const bool _94 = (FLIP_Y == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_23
#define SPIRV_CROSS_CONSTANT_ID_23 0
#endif
const int WITHOUT_NORMALS = SPIRV_CROSS_CONSTANT_ID_23;
const bool _192 = (WITHOUT_NORMALS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_30
#define SPIRV_CROSS_CONSTANT_ID_30 0
#endif
const int RIBBON = SPIRV_CROSS_CONSTANT_ID_30;
const bool _460 = (RIBBON == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_21
#define SPIRV_CROSS_CONSTANT_ID_21 0
#endif
const int WITHOUT_UVS = SPIRV_CROSS_CONSTANT_ID_21;
const bool _593 = (WITHOUT_UVS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_5
#define SPIRV_CROSS_CONSTANT_ID_5 0
#endif
const int SECOND_UVS = SPIRV_CROSS_CONSTANT_ID_5;
const bool _602 = (SECOND_UVS == 1);
const bool _627 = (RIBBON != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
const bool _651 = (OUTPUT == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_27
#define SPIRV_CROSS_CONSTANT_ID_27 0
#endif
const int PEEL = SPIRV_CROSS_CONSTANT_ID_27;
const bool _653 = (PEEL == 1);
const bool _654 = (_651 || _653);
#ifndef SPIRV_CROSS_CONSTANT_ID_25
#define SPIRV_CROSS_CONSTANT_ID_25 0
#endif
const int FOG = SPIRV_CROSS_CONSTANT_ID_25;
const bool _668 = (FOG == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_26
#define SPIRV_CROSS_CONSTANT_ID_26 0
#endif
const int CLIP = SPIRV_CROSS_CONSTANT_ID_26;
const bool _682 = (CLIP == 1);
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
#ifndef SPIRV_CROSS_CONSTANT_ID_20
#define SPIRV_CROSS_CONSTANT_ID_20 0
#endif
const int TONE_CURVE = SPIRV_CROSS_CONSTANT_ID_20;
#ifndef SPIRV_CROSS_CONSTANT_ID_22
#define SPIRV_CROSS_CONSTANT_ID_22 0
#endif
const int UNLIT = SPIRV_CROSS_CONSTANT_ID_22;
#ifndef SPIRV_CROSS_CONSTANT_ID_24
#define SPIRV_CROSS_CONSTANT_ID_24 0
#endif
const int SHADOWS = SPIRV_CROSS_CONSTANT_ID_24;
#ifndef SPIRV_CROSS_CONSTANT_ID_28
#define SPIRV_CROSS_CONSTANT_ID_28 0
#endif
const int DEFERRED = SPIRV_CROSS_CONSTANT_ID_28;
#ifndef SPIRV_CROSS_CONSTANT_ID_29
#define SPIRV_CROSS_CONSTANT_ID_29 0
#endif
const int RIM = SPIRV_CROSS_CONSTANT_ID_29;

uniform vec4 Camera[12];
layout(location = 1) in vec3 a_normal;
out vec3 v_normal;
layout(location = 5) in vec4 a_tangent;
out vec4 v_tangent;
layout(location = 12) in vec4 i_surface;
layout(location = 0) in vec3 a_position;
out vec4 v_uv;
layout(location = 8) in vec4 i_row0;
layout(location = 9) in vec4 i_row1;
layout(location = 10) in vec4 i_row2;
layout(location = 11) in vec4 i_color;
out vec4 v_color;
layout(location = 2) in vec2 a_uv;
layout(location = 4) in vec2 a_second_uv;
out vec3 v_position;
out vec4 v_surface;
out vec4 v_clip;

vec4 for_this_api(inout vec4 clip)
{
    clip.z = (2.0 * clip.z) - clip.w;
    if (_94)
    {
        clip.y = -clip.y;
    }
    return clip;
}

vec4 project(vec3 point)
{
    vec4 param = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(point, 1.0);
    vec4 _123 = for_this_api(param);
    return _123;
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
    bvec3 _198 = bvec3(_192);
    vec3 normal = vec3(_198.x ? vec3(0.0, 0.0, 1.0).x : a_normal.x, _198.y ? vec3(0.0, 0.0, 1.0).y : a_normal.y, _198.z ? vec3(0.0, 0.0, 1.0).z : a_normal.z) * cofactors;
    v_normal = (normal * handedness) / vec3(max(length(normal), 1.0000000458137049657431332655433e-18));
    vec3 tangent = a_tangent.xyz * rows;
    v_tangent = vec4(tangent / vec3(max(length(tangent), 1.0000000458137049657431332655433e-18)), a_tangent.w * handedness);
}

vec4 ribbon_corner(inout vec3 world, vec3 other_end)
{
    float heading = 3.0 - (2.0 * abs(a_tangent.w));
    float radius = dot(i_surface.zw, vec2(256.0, 1.0)) * 0.498046875;
    vec4 own = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(world, 1.0);
    vec4 other = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(other_end, 1.0);
    float scale = 1.0 / max(max(abs(own.w), abs(other.w)), 1.0000000031710768509710513471353e-30);
    own *= scale;
    other *= scale;
    vec2 ahead = vec2(own.z, other.z) - vec2(9.9999997473787516355514526367188e-06);
    float extent = distance(a_position, a_tangent.xyz);
    float dashes_moved = 0.0;
    if (max(ahead.x, ahead.y) <= 0.0)
    {
        return vec4(0.0, 0.0, -1.0, 1.0);
    }
    else
    {
        if (ahead.x < 0.0)
        {
            float share = ahead.x / (ahead.x - ahead.y);
            own = mix(own, other, vec4(share));
            world = mix(world, other_end, vec3(share));
            dashes_moved = extent * share;
            extent -= dashes_moved;
        }
        else
        {
            if (ahead.y < 0.0)
            {
                float share_1 = ahead.y / (ahead.y - ahead.x);
                other = mix(other, own, vec4(share_1));
                extent *= (1.0 - share_1);
            }
        }
    }
    vec2 along = ((other.xy / vec2(other.w)) - (own.xy / vec2(own.w))) / Camera[5].xyz.xy;
    float span = length(along);
    vec2 _398;
    if (span > 0.001000000047497451305389404296875)
    {
        _398 = along / vec2(span);
    }
    else
    {
        _398 = vec2(heading, 0.0);
    }
    vec2 inward = _398;
    vec2 across = vec2(-inward.y, inward.x) * (heading * sign(a_tangent.w));
    float _431 = own.w;
    vec4 _434 = own;
    vec2 _436 = _434.xy + (((across - inward) * Camera[5].xyz.xy) * (radius * _431));
    own.x = _436.x;
    own.y = _436.y;
    own.z = max(own.z - (Camera[5].z * ((4.0 * radius) * scale)), own.z * 0.00999999977648258209228515625);
    if (_460)
    {
        v_uv.z += (heading * (dashes_moved - (extent * min((radius * own.w) / (max(span, 0.001000000047497451305389404296875) * other.w), 1.0))));
    }
    vec2 past = vec2(1.0, (-1.0) - (span / radius));
    vec2 _494;
    if (heading > 0.0)
    {
        _494 = past;
    }
    else
    {
        _494 = past.yx;
    }
    float _511;
    if (radius > 1.25)
    {
        _511 = own.w;
    }
    else
    {
        _511 = 0.0;
    }
    vec3 _518 = vec3(_494, sign(a_tangent.w)) * _511;
    v_tangent.x = _518.x;
    v_tangent.y = _518.y;
    v_tangent.z = _518.z;
    return own;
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
    vec3 _583 = srgb_decode(param_1);
    color.x = _583.x;
    color.y = _583.y;
    color.z = _583.z;
    v_color = color;
    bvec2 _599 = bvec2(_593);
    bvec2 _605 = bvec2(_602);
    v_uv = vec4(vec2(_599.x ? vec2(0.0).x : a_uv.x, _599.y ? vec2(0.0).y : a_uv.y), vec2(_605.x ? a_second_uv.x : vec2(0.0).x, _605.y ? a_second_uv.y : vec2(0.0).y));
    mat3 param_2 = rows;
    set_directions(param_2);
    v_position = world * Camera[4].w;
    v_surface.x = i_surface.xy.x;
    v_surface.y = i_surface.xy.y;
    if (_627)
    {
        vec3 param_3 = world;
        vec3 param_4 = (a_tangent.xyz * rows) + translation;
        vec4 _639 = ribbon_corner(param_3, param_4);
        world = param_3;
        vec4 param_5 = _639;
        vec4 _642 = for_this_api(param_5);
        gl_Position = _642;
    }
    vec4 point = vec4(world, 1.0);
    float _655;
    if (_654)
    {
        _655 = dot(Camera[6], point);
    }
    else
    {
        _655 = 0.0;
    }
    v_surface.z = _655;
    float _669;
    if (_668)
    {
        _669 = dot(Camera[7], point);
    }
    else
    {
        _669 = 0.0;
    }
    v_surface.w = _669;
    vec4 _683;
    if (_682)
    {
        _683 = (point * mat4(vec4(Camera[8]), vec4(Camera[9]), vec4(Camera[10]), vec4(Camera[11]))) * Camera[4].w;
    }
    else
    {
        _683 = vec4(0.0);
    }
    v_clip = _683;
}

