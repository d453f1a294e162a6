#version 330

#ifndef SPIRV_CROSS_CONSTANT_ID_5
#define SPIRV_CROSS_CONSTANT_ID_5 0
#endif
const int SECOND_UVS = SPIRV_CROSS_CONSTANT_ID_5;
const bool _115 = (SECOND_UVS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_3
#define SPIRV_CROSS_CONSTANT_ID_3 0
#endif
const int WRAP_U = SPIRV_CROSS_CONSTANT_ID_3;
const bool _193 = (WRAP_U != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_4
#define SPIRV_CROSS_CONSTANT_ID_4 0
#endif
const int WRAP_V = SPIRV_CROSS_CONSTANT_ID_4;
#ifndef SPIRV_CROSS_CONSTANT_ID_8
#define SPIRV_CROSS_CONSTANT_ID_8 0
#endif
const int BASE_MAP = SPIRV_CROSS_CONSTANT_ID_8;
const bool _227 = (BASE_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _233 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _254 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _277 = (ALPHA == 2);
const bool _285 = (ALPHA == 1);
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

uniform vec4 Material[26];
uniform sampler2D u_texture;

in vec4 v_uv;
in vec4 v_color;
layout(location = 0) out vec4 o_color;

vec2 transformed_uv(vec4 u_row, vec4 v_row)
{
    bool _124;
    if (_115)
    {
        _124 = u_row.w > 0.5;
    }
    else
    {
        _124 = _115;
    }
    vec2 _126;
    if (_124)
    {
        _126 = v_uv.zw;
    }
    else
    {
        _126 = v_uv.xy;
    }
    vec3 uv = vec3(_126, 1.0);
    return vec2(dot(u_row.xyz, uv), dot(v_row.xyz, uv));
}

float wrap(float coordinate, int mode)
{
    if (mode == 2)
    {
        return fract(coordinate);
    }
    if (mode == 3)
    {
        return 1.0 - abs(mod(coordinate, 2.0) - 1.0);
    }
    return clamp(coordinate, 0.0, 1.0);
}

vec4 base_texel()
{
    vec4 param = Material[4];
    vec4 param_1 = Material[5];
    vec2 uv = transformed_uv(param, param_1);
    if (_193)
    {
        float param_2 = uv.x;
        int param_3 = WRAP_U;
        float param_4 = uv.y;
        int param_5 = WRAP_V;
        uv = vec2(0.0) + (vec2(1.0) * vec2(wrap(param_2, param_3), wrap(param_4, param_5)));
    }
    return texture(u_texture, uv);
}

vec3 srgb_decode(vec3 encoded)
{
    vec3 e = max(encoded, vec3(0.040449999272823333740234375));
    vec3 curve = vec3(0.000916899996809661388397216796875) + (e * (vec3(0.032745800912380218505859375) + (e * (vec3(0.519384324550628662109375) + (e * (vec3(0.6671535968780517578125) + (e * ((e * 0.087278597056865692138671875) - vec3(0.3073689043521881103515625)))))))));
    return min(curve, max(encoded / vec3(12.9200000762939453125), step(vec3(0.040449999272823333740234375), encoded)));
}

vec4 base_color()
{
    vec4 color = v_color;
    if (_227)
    {
        vec4 texel = base_texel();
        if (_233)
        {
            vec4 _236 = texel;
            float _239 = texel.w;
            vec3 _245 = min(_236.xyz / vec3(max(_239, 0.001000000047497451305389404296875)), vec3(1.0));
            texel.x = _245.x;
            texel.y = _245.y;
            texel.z = _245.z;
        }
        if (_254)
        {
            vec3 param = texel.xyz;
            vec3 _260 = srgb_decode(param);
            texel.x = _260.x;
            texel.y = _260.y;
            texel.z = _260.z;
        }
        color *= texel;
    }
    return color;
}

vec3 srgb_encode(vec3 linear)
{
    vec3 x = clamp(linear, vec3(0.003130800090730190277099609375), vec3(1.0));
    vec3 root = sqrt(x);
    return min(linear * 12.9200000762939453125, (((root * 0.833751976490020751953125) + (sqrt(root) * 0.2981092035770416259765625)) - (x * 0.0553166009485721588134765625)) - vec3(0.076903797686100006103515625));
}

void main()
{
    vec4 color = base_color();
    float _278;
    if (_277)
    {
        _278 = color.w;
    }
    else
    {
        _278 = 1.0;
    }
    float alpha = _278;
    if (_285)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param = color.xyz;
    vec3 _300 = srgb_encode(param);
    color.x = _300.x;
    color.y = _300.y;
    color.z = _300.z;
    o_color = vec4(color.xyz * alpha, alpha);
}

