#version 330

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
uniform sampler2D u_normal;
uniform sampler2D u_texture;
uniform sampler2D u_transmission;
uniform sampler2D u_coat;
uniform sampler2D u_coat_roughness;
uniform sampler2D u_coat_normal;
uniform sampler2D u_specular;
uniform sampler2D u_specular_color;

layout(location = 0) out vec4 o_color;
in vec2 v_uv;
float own_radius;

void load_parameters()
{
    own_radius = Material[8].x;
}

vec2 in_part(vec2 uv)
{
    return (uv - Material[6].xy) * (vec2(1.0) / Material[6].zw);
}

float whole_number(vec3 bytes)
{
    return dot(floor((bytes * 255.0) + vec3(0.5)), vec3(65536.0, 256.0, 1.0));
}

float unpack_depth(vec4 texel)
{
    vec3 param = texel.xyz;
    return whole_number(param) / 16777215.0;
}

vec3 scene_position(vec2 uv)
{
    vec2 param = uv;
    vec2 clip = (in_part(param) * 2.0) - vec2(1.0);
    vec4 near = ((Material[0] * clip.x) + (Material[1] * clip.y)) + Material[2];
    vec4 far = ((Material[3] * clip.x) + (Material[4] * clip.y)) + Material[5];
    vec2 param_1 = uv;
    vec4 param_2 = texture(u_normal, in_part(param_1));
    return mix(near.xyz, far.xyz, vec3(unpack_depth(param_2)));
}

vec2 pixel()
{
    return Material[7].xy * Material[6].zw;
}

vec3 slope(vec3 here, vec2 uv, vec2 reach)
{
    vec2 param = uv + reach;
    vec3 ahead = scene_position(param) - here;
    vec2 param_1 = uv - reach;
    vec3 behind = here - scene_position(param_1);
    bool _244 = abs(ahead.z) < abs(behind.z);
    bool _253;
    if (_244)
    {
        _253 = (uv.x + reach.x) < 1.0;
    }
    else
    {
        _253 = _244;
    }
    bool _262;
    if (_253)
    {
        _262 = (uv.y + reach.y) < 1.0;
    }
    else
    {
        _262 = _253;
    }
    bool _278;
    if (!_262)
    {
        _278 = min(uv.x - reach.x, uv.y - reach.y) < 0.0;
    }
    else
    {
        _278 = _262;
    }
    bvec3 _282 = bvec3(_278);
    return vec3(_282.x ? ahead.x : behind.x, _282.y ? ahead.y : behind.y, _282.z ? ahead.z : behind.z);
}

bool is_background(vec2 uv)
{
    vec2 param = uv;
    vec4 param_1 = texture(u_normal, in_part(param));
    return unpack_depth(param_1) >= 1.0;
}

vec4 effect(vec2 uv)
{
    vec2 param = uv;
    vec3 here = scene_position(param);
    vec3 param_1 = here;
    vec2 param_2 = uv;
    vec2 param_3 = vec2(0.0, pixel().y);
    vec3 param_4 = here;
    vec2 param_5 = uv;
    vec2 param_6 = vec2(pixel().x, 0.0);
    vec3 normal = normalize(cross(slope(param_1, param_2, param_3) / vec3(own_radius), slope(param_4, param_5, param_6) / vec3(own_radius)));
    float width = abs(mix(Material[0].x, Material[3].x, (here.z - Material[2].z) / (Material[5].z - Material[2].z)));
    float reach = min(own_radius / ((2.0 * width) * Material[7].x), 0.100000001490116119384765625 / pixel().y);
    vec2 cell = mod(floor(uv / pixel()), vec2(4.0));
    float turn = ((cell.x * 4.0) + mod(cell.y + (2.0 * cell.x), 4.0)) / 16.0;
    float hidden = 0.0;
    for (int i = 0; i < 10; i++)
    {
        float angle = (float(i) * 2.399962902069091796875) + (turn * 6.28318500518798828125);
        vec2 steps = vec2(cos(angle), sin(angle)) * ((reach * ((float(i) + fract(turn * 5.0)) + 0.5)) / 10.5);
        vec2 tap = clamp(uv + (floor(steps + vec2(0.5)) * pixel()), pixel() / vec2(2.0), vec2(1.0) - (pixel() / vec2(2.0)));
        vec2 param_7 = tap;
        vec3 to = (scene_position(param_7) - here) / vec3(own_radius);
        float squared = dot(to, to);
        hidden += (max((dot(to, normal) * inversesqrt(squared + 0.001000000047497451305389404296875)) - 0.1500000059604644775390625, 0.0) * clamp(2.0 - squared, 0.0, 1.0));
    }
    vec2 param_8 = uv;
    float _462;
    if (is_background(param_8))
    {
        _462 = 1.0;
    }
    else
    {
        _462 = max(1.0 - (hidden / 4.0), 0.0);
    }
    return vec4(_462);
}

vec4 finite(vec4 value)
{
    vec4 _60 = clamp(value, vec4(-16000.0), vec4(16000.0));
    bvec4 _64 = greaterThan(abs(value), vec4(0.0));
    return vec4(_64.x ? _60.x : vec4(0.0).x, _64.y ? _60.y : vec4(0.0).y, _64.z ? _60.z : vec4(0.0).z, _64.w ? _60.w : vec4(0.0).w);
}

void main()
{
    load_parameters();
    vec2 param = Material[6].xy + (v_uv * Material[6].zw);
    vec4 param_1 = effect(param);
    o_color = finite(param_1);
}

