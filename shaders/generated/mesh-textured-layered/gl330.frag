#version 330

#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _116 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _142 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _159 = (ALPHA == 1);
const bool _188 = (ALPHA == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_3
#define SPIRV_CROSS_CONSTANT_ID_3 0
#endif
const int WRAP_U = SPIRV_CROSS_CONSTANT_ID_3;
#ifndef SPIRV_CROSS_CONSTANT_ID_4
#define SPIRV_CROSS_CONSTANT_ID_4 0
#endif
const int WRAP_V = SPIRV_CROSS_CONSTANT_ID_4;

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

vec3 srgb_encode(vec3 linear)
{
    vec3 x = clamp(linear, vec3(0.003130800090730190277099609375), vec3(1.0));
    vec3 root = sqrt(x);
    return min(linear * 12.9200000762939453125, (((root * 0.833751976490020751953125) + (sqrt(root) * 0.2981092035770416259765625)) - (x * 0.0553166009485721588134765625)) - vec3(0.076903797686100006103515625));
}

void main()
{
    vec4 color = v_color;
    vec4 texel = base_texel();
    if (_116)
    {
        vec4 _119 = texel;
        float _125 = texel.w;
        vec3 _131 = min(_119.xyz / vec3(max(_125, 0.001000000047497451305389404296875)), vec3(1.0));
        texel.x = _131.x;
        texel.y = _131.y;
        texel.z = _131.z;
    }
    if (_142)
    {
        vec3 param = texel.xyz;
        vec3 _148 = srgb_decode(param);
        texel.x = _148.x;
        texel.y = _148.y;
        texel.z = _148.z;
    }
    color *= texel;
    if (_159)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param_1 = color.xyz;
    vec3 _178 = srgb_encode(param_1);
    color.x = _178.x;
    color.y = _178.y;
    color.z = _178.z;
    vec4 _189;
    if (_188)
    {
        _189 = vec4(color.xyz * color.w, color.w);
    }
    else
    {
        _189 = vec4(color.xyz, 1.0);
    }
    o_color = _189;
}

