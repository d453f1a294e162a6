#version 100

#ifndef SPIRV_CROSS_CONSTANT_ID_31
#define SPIRV_CROSS_CONSTANT_ID_31 0
#endif
const int FLIP_Y = SPIRV_CROSS_CONSTANT_ID_31;
const bool _102 = (FLIP_Y == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_23
#define SPIRV_CROSS_CONSTANT_ID_23 0
#endif
const int WITHOUT_NORMALS = SPIRV_CROSS_CONSTANT_ID_23;
const bool _250 = (WITHOUT_NORMALS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_30
#define SPIRV_CROSS_CONSTANT_ID_30 0
#endif
const int RIBBON = SPIRV_CROSS_CONSTANT_ID_30;
const bool _522 = (RIBBON == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_21
#define SPIRV_CROSS_CONSTANT_ID_21 0
#endif
const int WITHOUT_UVS = SPIRV_CROSS_CONSTANT_ID_21;
const bool _729 = (WITHOUT_UVS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_5
#define SPIRV_CROSS_CONSTANT_ID_5 0
#endif
const int SECOND_UVS = SPIRV_CROSS_CONSTANT_ID_5;
const bool _738 = (SECOND_UVS == 1);
const bool _764 = (RIBBON != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
const bool _788 = (OUTPUT == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_27
#define SPIRV_CROSS_CONSTANT_ID_27 0
#endif
const int PEEL = SPIRV_CROSS_CONSTANT_ID_27;
const bool _790 = (PEEL == 1);
const bool _791 = (_788 || _790);
#ifndef SPIRV_CROSS_CONSTANT_ID_25
#define SPIRV_CROSS_CONSTANT_ID_25 0
#endif
const int FOG = SPIRV_CROSS_CONSTANT_ID_25;
const bool _803 = (FOG == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_26
#define SPIRV_CROSS_CONSTANT_ID_26 0
#endif
const int CLIP = SPIRV_CROSS_CONSTANT_ID_26;
const bool _817 = (CLIP == 1);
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
uniform vec4 Joints[96];
uniform vec4 Instances[5];
attribute vec4 a_weights;
attribute vec3 a_normal;
varying vec3 v_normal;
attribute vec4 a_tangent;
varying vec4 v_tangent;
attribute vec3 a_position;
varying vec4 v_uv;
attribute vec4 a_joints;
attribute vec4 a_color;
varying vec4 v_color;
attribute vec2 a_uv;
attribute vec2 a_second_uv;
varying vec3 v_position;
varying vec4 v_surface;
varying vec4 v_clip;

vec4 skin_row(ivec4 first, int row)
{
    return (((Joints[(first.x + row) * 1 + 0] * a_weights.x) + (Joints[(first.y + row) * 1 + 0] * a_weights.y)) + (Joints[(first.z + row) * 1 + 0] * a_weights.z)) + (Joints[(first.w + row) * 1 + 0] * a_weights.w);
}

vec4 for_this_api(inout vec4 clip)
{
    clip.z = (2.0 * clip.z) - clip.w;
    if (_102)
    {
        clip.y = -clip.y;
    }
    return clip;
}

vec4 project(vec3 point)
{
    vec4 param = mat4(Camera[0], Camera[1], Camera[2], Camera[3]) * vec4(point, 1.0);
    vec4 _131 = for_this_api(param);
    return _131;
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
    bvec3 _256 = bvec3(_250);
    vec3 normal = vec3(_256.x ? vec3(0.0, 0.0, 1.0).x : a_normal.x, _256.y ? vec3(0.0, 0.0, 1.0).y : a_normal.y, _256.z ? vec3(0.0, 0.0, 1.0).z : a_normal.z) * cofactors;
    v_normal = (normal * handedness) / vec3(max(length(normal), 1.0000000458137049657431332655433e-18));
    vec3 tangent = a_tangent.xyz * rows;
    v_tangent = vec4(tangent / vec3(max(length(tangent), 1.0000000458137049657431332655433e-18)), a_tangent.w * handedness);
}

vec4 ribbon_corner(inout vec3 world, vec3 other_end)
{
    float heading = 3.0 - (2.0 * abs(a_tangent.w));
    float radius = dot(Instances[4].zw, vec2(256.0, 1.0)) * 0.498046875;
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
    vec2 _460;
    if (span > 0.001000000047497451305389404296875)
    {
        _460 = along / vec2(span);
    }
    else
    {
        _460 = vec2(heading, 0.0);
    }
    vec2 inward = _460;
    vec2 across = vec2(-inward.y, inward.x) * (heading * sign(a_tangent.w));
    float _493 = own.w;
    vec4 _496 = own;
    vec2 _498 = _496.xy + (((across - inward) * Camera[5].xyz.xy) * (radius * _493));
    own.x = _498.x;
    own.y = _498.y;
    own.z = max(own.z - (Camera[5].z * ((4.0 * radius) * scale)), own.z * 0.00999999977648258209228515625);
    if (_522)
    {
        v_uv.z += (heading * (dashes_moved - (extent * min((radius * own.w) / (max(span, 0.001000000047497451305389404296875) * other.w), 1.0))));
    }
    vec2 past = vec2(1.0, (-1.0) - (span / radius));
    vec2 _556;
    if (heading > 0.0)
    {
        _556 = past;
    }
    else
    {
        _556 = past.yx;
    }
    float _573;
    if (radius > 1.25)
    {
        _573 = own.w;
    }
    else
    {
        _573 = 0.0;
    }
    vec3 _580 = vec3(_556, sign(a_tangent.w)) * _573;
    v_tangent.x = _580.x;
    v_tangent.y = _580.y;
    v_tangent.z = _580.z;
    return own;
}

void main()
{
    mat3 rows = mat3(vec3(Instances[0].xyz), vec3(Instances[1].xyz), vec3(Instances[2].xyz));
    vec3 translation = vec3(Instances[0].w, Instances[1].w, Instances[2].w) + Camera[4].xyz;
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
    vec4 color = Instances[3];
    vec3 param_7 = color.xyz;
    vec3 _706 = srgb_decode(param_7);
    color.x = _706.x;
    color.y = _706.y;
    color.z = _706.z;
    vec3 param_8 = a_color.xyz;
    color *= vec4(srgb_decode(param_8), a_color.w);
    v_color = color;
    bvec2 _735 = bvec2(_729);
    bvec2 _741 = bvec2(_738);
    v_uv = vec4(vec2(_735.x ? vec2(0.0).x : a_uv.x, _735.y ? vec2(0.0).y : a_uv.y), vec2(_741.x ? a_second_uv.x : vec2(0.0).x, _741.y ? a_second_uv.y : vec2(0.0).y));
    mat3 param_9 = rows;
    set_directions(param_9);
    v_position = world * Camera[4].w;
    v_surface.x = Instances[4].xy.x;
    v_surface.y = Instances[4].xy.y;
    if (_764)
    {
        vec3 param_10 = world;
        vec3 param_11 = (a_tangent.xyz * rows) + translation;
        vec4 _776 = ribbon_corner(param_10, param_11);
        world = param_10;
        vec4 param_12 = _776;
        vec4 _779 = for_this_api(param_12);
        gl_Position = _779;
    }
    vec4 point = vec4(world, 1.0);
    float _792;
    if (_791)
    {
        _792 = dot(Camera[6], point);
    }
    else
    {
        _792 = 0.0;
    }
    v_surface.z = _792;
    float _804;
    if (_803)
    {
        _804 = dot(Camera[7], point);
    }
    else
    {
        _804 = 0.0;
    }
    v_surface.w = _804;
    vec4 _818;
    if (_817)
    {
        _818 = (point * mat4(vec4(Camera[8]), vec4(Camera[9]), vec4(Camera[10]), vec4(Camera[11]))) * Camera[4].w;
    }
    else
    {
        _818 = vec4(0.0);
    }
    v_clip = _818;
}

