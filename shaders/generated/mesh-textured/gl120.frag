#version 120

#ifndef SPIRV_CROSS_CONSTANT_ID_3
#define SPIRV_CROSS_CONSTANT_ID_3 0
#endif
const int WRAP_U = SPIRV_CROSS_CONSTANT_ID_3;
const bool _108 = (WRAP_U != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_4
#define SPIRV_CROSS_CONSTANT_ID_4 0
#endif
const int WRAP_V = SPIRV_CROSS_CONSTANT_ID_4;
#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _151 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _173 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _190 = (ALPHA == 1);
const bool _217 = (ALPHA == 2);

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
    if (_108)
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
    if (_151)
    {
        vec4 _154 = texel;
        float _158 = texel.w;
        vec3 _164 = min(_154.xyz / vec3(max(_158, 0.001000000047497451305389404296875)), vec3(1.0));
        texel.x = _164.x;
        texel.y = _164.y;
        texel.z = _164.z;
    }
    if (_173)
    {
        vec3 param = texel.xyz;
        vec3 _179 = srgb_decode(param);
        texel.x = _179.x;
        texel.y = _179.y;
        texel.z = _179.z;
    }
    color *= texel;
    if (_190)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param_1 = color.xyz;
    vec3 _208 = srgb_encode(param_1);
    color.x = _208.x;
    color.y = _208.y;
    color.z = _208.z;
    vec4 _218;
    if (_217)
    {
        _218 = vec4(color.xyz * color.w, color.w);
    }
    else
    {
        _218 = vec4(color.xyz, 1.0);
    }
    gl_FragData[0] = _218;
}

