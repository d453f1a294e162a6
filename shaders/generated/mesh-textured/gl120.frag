#version 120

#ifndef SPIRV_CROSS_CONSTANT_ID_3
#define SPIRV_CROSS_CONSTANT_ID_3 0
#endif
const int WRAP_U = SPIRV_CROSS_CONSTANT_ID_3;
const bool _138 = (WRAP_U != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_4
#define SPIRV_CROSS_CONSTANT_ID_4 0
#endif
const int WRAP_V = SPIRV_CROSS_CONSTANT_ID_4;
#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _184 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _206 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _229 = (ALPHA == 2);
const bool _237 = (ALPHA == 1);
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
uniform sampler2D u_texture;

varying vec2 v_uv;
varying vec4 v_rect;
varying vec4 v_color;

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
    vec2 uv = v_uv;
    if (_138)
    {
        float param = uv.x;
        int param_1 = WRAP_U;
        float param_2 = uv.y;
        int param_3 = WRAP_V;
        uv = v_rect.xy + (v_rect.zw * vec2(wrap(param, param_1), wrap(param_2, param_3)));
    }
    return texture2D(u_texture, uv);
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
        if (_184)
        {
            vec4 _187 = texel;
            float _191 = texel.w;
            vec3 _197 = min(_187.xyz / vec3(max(_191, 0.001000000047497451305389404296875)), vec3(1.0));
            texel.x = _197.x;
            texel.y = _197.y;
            texel.z = _197.z;
        }
        if (_206)
        {
            vec3 param = texel.xyz;
            vec3 _212 = srgb_decode(param);
            texel.x = _212.x;
            texel.y = _212.y;
            texel.z = _212.z;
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
    float _230;
    if (_229)
    {
        _230 = color.w;
    }
    else
    {
        _230 = 1.0;
    }
    float alpha = _230;
    if (_237)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param = color.xyz;
    vec3 _255 = srgb_encode(param);
    color.x = _255.x;
    color.y = _255.y;
    color.z = _255.z;
    gl_FragData[0] = vec4(color.xyz * alpha, alpha);
}

