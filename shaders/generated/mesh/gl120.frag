#version 120

#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _17 = (ALPHA == 1);
const bool _39 = (ALPHA == 2);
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

void main()
{
    vec4 color = v_color;
    if (_17)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec4 _40;
    if (_39)
    {
        _40 = vec4(color.xyz * color.w, color.w);
    }
    else
    {
        _40 = vec4(color.xyz, 1.0);
    }
    gl_FragData[0] = _40;
}

