#version 330

#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _56 = (ALPHA == 2);
const bool _67 = (ALPHA == 1);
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

uniform vec4 Material[1];
in vec4 v_color;
layout(location = 0) out vec4 o_color;

vec3 srgb_encode(vec3 linear)
{
    vec3 x = clamp(linear, vec3(0.003130800090730190277099609375), vec3(1.0));
    vec3 root = sqrt(x);
    return min(linear * 12.9200000762939453125, (((root * 0.833751976490020751953125) + (sqrt(root) * 0.2981092035770416259765625)) - (x * 0.0553166009485721588134765625)) - vec3(0.076903797686100006103515625));
}

void main()
{
    vec4 color = v_color;
    float _57;
    if (_56)
    {
        _57 = color.w;
    }
    else
    {
        _57 = 1.0;
    }
    float alpha = _57;
    if (_67)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param = color.xyz;
    vec3 _85 = srgb_encode(param);
    color.x = _85.x;
    color.y = _85.y;
    color.z = _85.z;
    o_color = vec4(color.xyz * alpha, alpha);
}

