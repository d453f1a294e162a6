#version 330

#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _121 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _147 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _171 = (ALPHA == 2);
const bool _179 = (ALPHA == 1);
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

uniform vec4 Material[1];
uniform sampler2DArray u_texture;

in vec3 v_uv;
in vec4 v_color;
layout(location = 0) out vec4 o_color;

vec4 base_texel()
{
    return texture(u_texture, v_uv);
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
    if (true)
    {
        vec4 texel = base_texel();
        if (_121)
        {
            vec4 _124 = texel;
            float _130 = texel.w;
            vec3 _136 = min(_124.xyz / vec3(max(_130, 0.001000000047497451305389404296875)), vec3(1.0));
            texel.x = _136.x;
            texel.y = _136.y;
            texel.z = _136.z;
        }
        if (_147)
        {
            vec3 param = texel.xyz;
            vec3 _153 = srgb_decode(param);
            texel.x = _153.x;
            texel.y = _153.y;
            texel.z = _153.z;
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
    float _172;
    if (_171)
    {
        _172 = color.w;
    }
    else
    {
        _172 = 1.0;
    }
    float alpha = _172;
    if (_179)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param = color.xyz;
    vec3 _197 = srgb_encode(param);
    color.x = _197.x;
    color.y = _197.y;
    color.z = _197.z;
    o_color = vec4(color.xyz * alpha, alpha);
}

