#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define BEST_PRECISION highp
#else
#define BEST_PRECISION mediump
#endif
precision BEST_PRECISION float;
precision BEST_PRECISION int;

#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
const bool _276 = (OUTPUT == 1);
const bool _288 = (OUTPUT == 1);
const bool _443 = (OUTPUT == 1);
const float _444 = _443 ? 16000.0 : 1.0;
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
uniform BEST_PRECISION sampler2D u_texture;
uniform BEST_PRECISION sampler2D u_normal;
uniform BEST_PRECISION sampler2D u_transmission;
uniform BEST_PRECISION sampler2D u_coat;
uniform BEST_PRECISION sampler2D u_coat_roughness;
uniform BEST_PRECISION sampler2D u_coat_normal;
uniform BEST_PRECISION sampler2D u_specular;
uniform BEST_PRECISION sampler2D u_specular_color;

varying vec2 v_uv;
float own_radius;
float own_strength;
float own_has_overlay;
vec2 own_fog;
vec3 own_fog_color;

void load_parameters()
{
    own_radius = Material[8].x;
    own_strength = Material[9].x;
    own_has_overlay = Material[10].x;
    own_fog = Material[11].xy;
    own_fog_color = Material[12].xyz;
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
    vec4 param_2 = texture2D(u_normal, in_part(param_1));
    return mix(near.xyz, far.xyz, vec3(unpack_depth(param_2)));
}

vec2 pixel()
{
    return Material[7].xy * Material[6].zw;
}

vec4 source(vec2 uv)
{
    vec2 param = uv;
    return texture2D(u_texture, in_part(param));
}

vec3 srgb_decode(vec3 encoded)
{
    vec3 e = max(encoded, vec3(0.040449999272823333740234375));
    vec3 curve = vec3(0.000916899996809661388397216796875) + (e * (vec3(0.032745800912380218505859375) + (e * (vec3(0.519384324550628662109375) + (e * (vec3(0.6671535968780517578125) + (e * ((e * 0.087278597056865692138671875) - vec3(0.3073689043521881103515625)))))))));
    return min(curve, max(encoded / vec3(12.9200000762939453125), step(vec3(0.040449999272823333740234375), encoded)));
}

vec3 to_light(vec3 value)
{
    vec3 _277;
    if (_276)
    {
        _277 = value;
    }
    else
    {
        vec3 param = value;
        _277 = srgb_decode(param);
    }
    return _277;
}

vec3 srgb_encode(vec3 linear)
{
    vec3 x = clamp(linear, vec3(0.003130800090730190277099609375), vec3(1.0));
    vec3 root = sqrt(x);
    return min(linear * 12.9200000762939453125, (((root * 0.833751976490020751953125) + (sqrt(root) * 0.2981092035770416259765625)) - (x * 0.0553166009485721588134765625)) - vec3(0.076903797686100006103515625));
}

vec3 from_light(vec3 light)
{
    vec3 _289;
    if (_288)
    {
        _289 = light;
    }
    else
    {
        vec3 param = light;
        _289 = srgb_encode(param);
    }
    return _289;
}

vec4 effect(vec2 uv)
{
    vec2 param = uv;
    float depth = scene_position(param).z;
    vec2 sum = vec2(0.0);
    for (int y = -2; y < 2; y++)
    {
        for (int x = -2; x < 2; x++)
        {
            vec2 tap = uv + (vec2(float(x), float(y)) * pixel());
            vec2 param_1 = tap;
            sum += (vec2(texture2D(u_transmission, tap).x, 1.0) * max(1.0 - (abs(scene_position(param_1).z - depth) / own_radius), 0.0));
        }
    }
    float covered = texture2D(u_coat, uv).w * own_has_overlay;
    float darkness = min((1.0 - (sum.x / sum.y)) * own_strength, 1.0) * (1.0 - covered);
    vec2 param_2 = uv;
    vec4 own = source(param_2);
    vec3 param_3 = own.xyz;
    vec3 light = to_light(param_3);
    float clarity = exp(-max(((-depth) - own_fog.x) * own_fog.y, 0.0));
    float brightest_surface = _444;
    vec3 surface = clamp(light - (own_fog_color * (1.0 - clarity)), vec3(0.0), vec3(clarity * brightest_surface));
    vec3 param_4 = light - (surface * darkness);
    return vec4(from_light(param_4), own.w);
}

vec4 finite(vec4 value)
{
    vec4 _65 = clamp(value, vec4(-16000.0), vec4(16000.0));
    bvec4 _70 = greaterThan(abs(value), vec4(0.0));
    return vec4(_70.x ? _65.x : vec4(0.0).x, _70.y ? _65.y : vec4(0.0).y, _70.z ? _65.z : vec4(0.0).z, _70.w ? _65.w : vec4(0.0).w);
}

void main()
{
    load_parameters();
    vec2 param = Material[6].xy + (v_uv * Material[6].zw);
    vec4 param_1 = effect(param);
    gl_FragData[0] = finite(param_1);
}

