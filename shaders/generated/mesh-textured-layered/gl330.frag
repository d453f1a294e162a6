#version 330

#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _89 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _115 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _132 = (ALPHA == 1);
const bool _161 = (ALPHA == 2);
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
    vec3 curve = pow((encoded + vec3(0.054999999701976776123046875)) / vec3(1.05499994754791259765625), vec3(2.400000095367431640625));
    return mix(encoded / vec3(12.9200000762939453125), curve, step(vec3(0.040449999272823333740234375), encoded));
}

vec3 srgb_encode(inout vec3 linear)
{
    linear = clamp(linear, vec3(0.0), vec3(1.0));
    vec3 curve = (pow(linear, vec3(0.4166666567325592041015625)) * 1.05499994754791259765625) - vec3(0.054999999701976776123046875);
    return mix(linear * 12.9200000762939453125, curve, step(vec3(0.003130800090730190277099609375), linear));
}

void main()
{
    vec4 color = v_color;
    vec4 texel = base_texel();
    if (_89)
    {
        vec4 _92 = texel;
        float _98 = texel.w;
        vec3 _104 = min(_92.xyz / vec3(max(_98, 0.001000000047497451305389404296875)), vec3(1.0));
        texel.x = _104.x;
        texel.y = _104.y;
        texel.z = _104.z;
    }
    if (_115)
    {
        vec3 param = texel.xyz;
        vec3 _121 = srgb_decode(param);
        texel.x = _121.x;
        texel.y = _121.y;
        texel.z = _121.z;
    }
    color *= texel;
    if (_132)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param_1 = color.xyz;
    vec3 _151 = srgb_encode(param_1);
    color.x = _151.x;
    color.y = _151.y;
    color.z = _151.z;
    vec4 _162;
    if (_161)
    {
        _162 = vec4(color.xyz * color.w, color.w);
    }
    else
    {
        _162 = vec4(color.xyz, 1.0);
    }
    o_color = _162;
}

