#version 330

#ifndef SPIRV_CROSS_CONSTANT_ID_20
#define SPIRV_CROSS_CONSTANT_ID_20 0
#endif
const int TONE_CURVE = SPIRV_CROSS_CONSTANT_ID_20;
const bool _170 = (TONE_CURVE == 1);
const bool _204 = (TONE_CURVE == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
const bool _270 = (OUTPUT == 1);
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

uniform sampler2D u_texture;

in vec4 v_direction;
layout(location = 0) out vec4 o_color;

vec3 unpack_light(vec4 texel)
{
    vec3 root = texel.xyz * (texel.w * 16.0);
    return root * root;
}

vec4 finite(vec4 value)
{
    vec4 _40 = clamp(value, vec4(-16000.0), vec4(16000.0));
    bvec4 _45 = greaterThan(abs(value), vec4(0.0));
    return vec4(_45.x ? _40.x : vec4(0.0).x, _45.y ? _40.y : vec4(0.0).y, _45.z ? _40.z : vec4(0.0).z, _45.w ? _40.w : vec4(0.0).w);
}

float brightest(vec3 color)
{
    return max(color.x, max(color.y, color.z));
}

vec3 neutral(inout vec3 color)
{
    color = min(color, vec3(16000.0));
    float darkest = min(min(color.x, min(color.y, color.z)), 0.07999999821186065673828125);
    color -= vec3(darkest - ((6.25 * darkest) * darkest));
    vec3 param = color;
    float peak = max(brightest(param), 0.7599999904632568359375);
    float compressed = 1.0 - (0.057599999010562896728515625 / ((peak + 0.23999999463558197021484375) - 0.7599999904632568359375));
    float saturation = 1.0 / ((0.1500000059604644775390625 * (peak - compressed)) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), vec3(saturation));
}

vec3 tone_map(vec3 color)
{
    if (_170)
    {
        vec3 x = min(color * 0.60000002384185791015625, vec3(64.0));
        return min((x * ((x * 2.5099999904632568359375) + vec3(0.02999999932944774627685546875))) / ((x * ((x * 2.4300000667572021484375) + vec3(0.589999973773956298828125))) + vec3(0.14000000059604644775390625)), vec3(1.0));
    }
    vec3 _205;
    if (_204)
    {
        _205 = min(color, vec3(1.0));
    }
    else
    {
        vec3 param = color;
        vec3 _214 = neutral(param);
        _205 = _214;
    }
    return _205;
}

vec3 srgb_encode(vec3 linear)
{
    vec3 x = clamp(linear, vec3(0.003130800090730190277099609375), vec3(1.0));
    vec3 root = sqrt(x);
    return min(linear * 12.9200000762939453125, (((root * 0.833751976490020751953125) + (sqrt(root) * 0.2981092035770416259765625)) - (x * 0.0553166009485721588134765625)) - vec3(0.076903797686100006103515625));
}

void main()
{
    vec3 direction = v_direction.xyz;
    vec2 angles = vec2(atan(direction.z, direction.x), atan(length(direction.xz), direction.y));
    vec4 param = texture(u_texture, (angles * vec2(0.15915490686893463134765625, 0.31830990314483642578125)) + vec2(0.5, 0.0));
    vec3 light = unpack_light(param);
    vec4 param_1 = vec4(light * v_direction.w, 1.0);
    light = finite(param_1).xyz;
    vec3 _271;
    if (_270)
    {
        _271 = light;
    }
    else
    {
        vec3 param_2 = light;
        vec3 param_3 = tone_map(param_2);
        _271 = srgb_encode(param_3);
    }
    o_color = vec4(_271, 1.0);
}

