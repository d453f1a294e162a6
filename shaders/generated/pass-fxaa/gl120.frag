#version 120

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
#ifndef SPIRV_CROSS_CONSTANT_ID_23
#define SPIRV_CROSS_CONSTANT_ID_23 0
#endif
const int WITHOUT_NORMALS = SPIRV_CROSS_CONSTANT_ID_23;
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

uniform vec4 Material[19];
uniform sampler2D u_texture;
uniform sampler2D u_transmission;
uniform sampler2D u_normal;
uniform sampler2D u_coat;
uniform sampler2D u_coat_roughness;
uniform sampler2D u_coat_normal;
uniform sampler2D u_specular;
uniform sampler2D u_specular_color;

varying vec2 v_uv;
vec4 own_labels_part;

void load_parameters()
{
    own_labels_part = Material[8];
}

vec2 pixel()
{
    return Material[7].xy * Material[6].zw;
}

vec2 in_part(vec2 uv)
{
    return (uv - Material[6].xy) * (vec2(1.0) / Material[6].zw);
}

vec4 source(vec2 uv)
{
    vec2 param = uv;
    return texture2D(u_texture, in_part(param));
}

float luma(vec4 color)
{
    return dot(color, vec4(0.23999999463558197021484375, 0.4699999988079071044921875, 0.0900000035762786865234375, 0.20000000298023223876953125));
}

float label_at(vec2 uv)
{
    return texture2D(u_transmission, own_labels_part.xy + (uv * own_labels_part.zw)).w;
}

vec4 effect(vec2 uv)
{
    vec2 falling = pixel() * 0.5;
    vec2 rising = vec2(falling.x, -falling.y);
    vec2 param = uv;
    vec4 own = source(param);
    vec2 param_1 = uv - falling;
    vec4 param_2 = source(param_1);
    vec2 param_3 = uv + rising;
    vec4 param_4 = source(param_3);
    vec2 param_5 = uv - rising;
    vec4 param_6 = source(param_5);
    vec2 param_7 = uv + falling;
    vec4 param_8 = source(param_7);
    vec4 corners = vec4(luma(param_2), luma(param_4), luma(param_6), luma(param_8));
    vec4 param_9 = own;
    float least = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), luma(param_9));
    vec4 param_10 = own;
    float most = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), luma(param_10));
    vec2 along = vec2(dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4(1.0, -1.0, 1.0, -1.0)));
    along = clamp(along / vec2((min(abs(along.x), abs(along.y)) + (0.100000001490116119384765625 * (most - least))) + 0.00999999977648258209228515625), vec2(-6.0), vec2(6.0)) * pixel();
    vec2 param_11 = uv + (along / vec2(6.0));
    vec2 param_12 = uv - (along / vec2(6.0));
    vec4 near = (source(param_11) + source(param_12)) / vec4(2.0);
    vec2 param_13 = uv + (along / vec2(2.0));
    vec2 param_14 = uv - (along / vec2(2.0));
    vec4 wide = (near / vec4(2.0)) + ((source(param_13) + source(param_14)) / vec4(4.0));
    vec4 param_15 = wide;
    vec4 param_16 = wide;
    float stray = max(least - luma(param_15), luma(param_16) - most);
    float edge = smoothstep(0.02999999932944774627685546875, 0.07999999821186065673828125, most - least);
    if (own_labels_part.z > 0.0)
    {
        vec2 param_17 = uv - falling;
        vec2 param_18 = uv + rising;
        vec2 param_19 = uv - rising;
        vec2 param_20 = uv + falling;
        float nearby = ((label_at(param_17) + label_at(param_18)) + label_at(param_19)) + label_at(param_20);
        edge *= (1.0 - min(nearby * 32.0, 1.0));
    }
    return mix(own, mix(wide, near, vec4(smoothstep(0.0, 0.0199999995529651641845703125, stray))), vec4(edge));
}

vec4 finite(vec4 value)
{
    vec4 _46 = clamp(value, vec4(-16000.0), vec4(16000.0));
    bvec4 _51 = greaterThan(abs(value), vec4(0.0));
    return vec4(_51.x ? _46.x : vec4(0.0).x, _51.y ? _46.y : vec4(0.0).y, _51.z ? _46.z : vec4(0.0).z, _51.w ? _46.w : vec4(0.0).w);
}

void main()
{
    load_parameters();
    vec2 param = Material[6].xy + (v_uv * Material[6].zw);
    vec4 param_1 = effect(param);
    gl_FragData[0] = finite(param_1);
}

