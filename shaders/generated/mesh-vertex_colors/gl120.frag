#version 120

#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _50 = (ALPHA == 1);
const bool _85 = (ALPHA == 2);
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

uniform vec4 Material[1];
varying vec4 v_color;

vec3 srgb_encode(inout vec3 linear)
{
    linear = clamp(linear, vec3(0.0), vec3(1.0));
    vec3 curve = (pow(linear, vec3(0.4166666567325592041015625)) * 1.05499994754791259765625) - vec3(0.054999999701976776123046875);
    return mix(linear * 12.9200000762939453125, curve, step(vec3(0.003130800090730190277099609375), linear));
}

void main()
{
    vec4 color = v_color;
    if (_50)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param = color.xyz;
    vec3 _72 = srgb_encode(param);
    color.x = _72.x;
    color.y = _72.y;
    color.z = _72.z;
    vec4 _86;
    if (_85)
    {
        _86 = vec4(color.xyz * color.w, color.w);
    }
    else
    {
        _86 = vec4(color.xyz, 1.0);
    }
    gl_FragData[0] = _86;
}

