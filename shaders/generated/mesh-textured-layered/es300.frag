#version 300 es
precision highp float;
precision highp int;

#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _119 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _145 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _164 = (ALPHA == 2);
const bool _172 = (ALPHA == 1);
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

uniform vec4 Material[1];
uniform highp sampler2DArray u_texture;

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

vec3 srgb_encode(vec3 linear)
{
    vec3 x = clamp(linear, vec3(0.003130800090730190277099609375), vec3(1.0));
    vec3 root = sqrt(x);
    return min(linear * 12.9200000762939453125, (((root * 0.833751976490020751953125) + (sqrt(root) * 0.2981092035770416259765625)) - (x * 0.0553166009485721588134765625)) - vec3(0.076903797686100006103515625));
}

void main()
{
    vec4 color = v_color;
    if (true)
    {
        vec4 texel = base_texel();
        if (_119)
        {
            vec4 _122 = texel;
            float _128 = texel.w;
            vec3 _134 = min(_122.xyz / vec3(max(_128, 0.001000000047497451305389404296875)), vec3(1.0));
            texel.x = _134.x;
            texel.y = _134.y;
            texel.z = _134.z;
        }
        if (_145)
        {
            vec3 param = texel.xyz;
            vec3 _151 = srgb_decode(param);
            texel.x = _151.x;
            texel.y = _151.y;
            texel.z = _151.z;
        }
        color *= texel;
    }
    float _165;
    if (_164)
    {
        _165 = color.w;
    }
    else
    {
        _165 = 1.0;
    }
    float alpha = _165;
    if (_172)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param_1 = color.xyz;
    vec3 _190 = srgb_encode(param_1);
    color.x = _190.x;
    color.y = _190.y;
    color.z = _190.z;
    o_color = vec4(color.xyz * alpha, alpha);
}

