#version 300 es
precision highp float;
precision highp int;

#ifndef SPIRV_CROSS_CONSTANT_ID_3
#define SPIRV_CROSS_CONSTANT_ID_3 0
#endif
const int WRAP_U = SPIRV_CROSS_CONSTANT_ID_3;
const bool _455 = (WRAP_U != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_4
#define SPIRV_CROSS_CONSTANT_ID_4 0
#endif
const int WRAP_V = SPIRV_CROSS_CONSTANT_ID_4;
#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _494 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _513 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _530 = (ALPHA == 1);
const bool _629 = (ALPHA == 2);

uniform vec4 Lighting[8];
uniform vec4 Material[1];
uniform highp sampler2D u_texture;

in vec2 v_uv;
in vec4 v_rect;
in vec4 v_color;
in vec3 v_normal;
in vec3 v_to_eye;
in vec2 v_metallic_roughness;
layout(location = 0) out vec4 o_color;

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
    if (_455)
    {
        float param = uv.x;
        int param_1 = WRAP_U;
        float param_2 = uv.y;
        int param_3 = WRAP_V;
        uv = v_rect.xy + (v_rect.zw * vec2(wrap(param, param_1), wrap(param_2, param_3)));
    }
    return texture(u_texture, uv);
}

vec3 srgb_decode(vec3 encoded)
{
    vec3 e = max(encoded, vec3(0.040449999272823333740234375));
    vec3 curve = vec3(0.000916899996809661388397216796875) + (e * (vec3(0.032745800912380218505859375) + (e * (vec3(0.519384324550628662109375) + (e * (vec3(0.6671535968780517578125) + (e * ((e * 0.087278597056865692138671875) - vec3(0.3073689043521881103515625)))))))));
    return min(curve, max(encoded / vec3(12.9200000762939453125), step(vec3(0.040449999272823333740234375), encoded)));
}

float fresnel_weight(float cosine)
{
    float x = 1.0 - cosine;
    float squared = x * x;
    return (squared * squared) * x;
}

vec3 surroundings(vec3 direction, float roughness)
{
    float blur = mix(0.07999999821186065673828125, 1.2999999523162841796875, roughness);
    return mix(Lighting[7].xyz, Lighting[6].xyz, vec3(smoothstep(-blur, blur, direction.y)));
}

float distribution(vec3 normal, vec3 halfway, float alpha)
{
    vec3 sine = cross(normal, halfway);
    float scaled_cosine = dot(normal, halfway) * alpha;
    float k = alpha / (dot(sine, sine) + (scaled_cosine * scaled_cosine));
    return k * k;
}

float visibility(float n_dot_l, float n_dot_v, float alpha)
{
    return 0.5 / max(mix((2.0 * n_dot_l) * n_dot_v, n_dot_l + n_dot_v, alpha), 0.00200000009499490261077880859375);
}

vec3 shade(vec3 base, float metallic, float roughness, vec3 normal, vec3 to_eye)
{
    float alpha = max(roughness * roughness, 0.01200000010430812835693359375);
    float n_dot_v = clamp(dot(normal, to_eye), 0.001000000047497451305389404296875, 1.0);
    vec3 diffuse = base * (1.0 - metallic);
    vec3 f0 = mix(vec3(0.039999999105930328369140625), base, vec3(metallic));
    vec3 grazing = max(vec3(1.0 - roughness), f0);
    float param = n_dot_v;
    vec3 reflected = mix(f0, grazing, vec3(fresnel_weight(param)));
    vec3 param_1 = normal;
    float param_2 = 1.0;
    vec3 param_3 = reflect(-to_eye, normal);
    float param_4 = roughness;
    vec3 radiance = ((diffuse * (vec3(1.0) - reflected)) * surroundings(param_1, param_2)) + (reflected * surroundings(param_3, param_4));
    for (int i = 0; i < 3; i++)
    {
        vec3 light = Lighting[i * 1 + 0].xyz;
        vec3 sum = light + to_eye;
        vec3 halfway = sum / vec3(max(length(sum), 0.001000000047497451305389404296875));
        float n_dot_l = max(dot(normal, light), 0.0);
        float param_5 = clamp(dot(to_eye, halfway), 0.0, 1.0);
        vec3 fresnel = mix(f0, vec3(1.0), vec3(fresnel_weight(param_5)));
        vec3 param_6 = normal;
        vec3 param_7 = halfway;
        float param_8 = alpha;
        float param_9 = n_dot_l;
        float param_10 = n_dot_v;
        float param_11 = alpha;
        float lobe = min(distribution(param_6, param_7, param_8), 200.0) * visibility(param_9, param_10, param_11);
        radiance += ((((diffuse * (vec3(1.0) - fresnel)) + (fresnel * lobe)) * n_dot_l) * Lighting[i * 1 + 3].xyz);
    }
    return radiance;
}

vec3 tone_map(inout vec3 color)
{
    float darkest = min(min(color.x, min(color.y, color.z)), 0.07999999821186065673828125);
    color -= vec3(darkest - ((6.25 * darkest) * darkest));
    float peak = max(max(color.x, max(color.y, color.z)), 0.7599999904632568359375);
    float compressed = 1.0 - (0.057599999010562896728515625 / ((peak + 0.23999999463558197021484375) - 0.7599999904632568359375));
    float saturation = 1.0 / ((0.1500000059604644775390625 * (peak - compressed)) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), vec3(saturation));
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
    if (_494)
    {
        vec4 _497 = texel;
        float _500 = texel.w;
        vec3 _505 = min(_497.xyz / vec3(max(_500, 0.001000000047497451305389404296875)), vec3(1.0));
        texel.x = _505.x;
        texel.y = _505.y;
        texel.z = _505.z;
    }
    if (_513)
    {
        vec3 param = texel.xyz;
        vec3 _519 = srgb_decode(param);
        texel.x = _519.x;
        texel.y = _519.y;
        texel.z = _519.z;
    }
    color *= texel;
    if (_530)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 normal = v_normal / vec3(max(length(v_normal), 0.001000000047497451305389404296875));
    vec3 _557;
    if (gl_FrontFacing)
    {
        _557 = normal;
    }
    else
    {
        _557 = -normal;
    }
    normal = _557;
    vec3 reach = abs(v_to_eye);
    vec3 to_eye = normalize(v_to_eye / vec3(max(reach.x, max(reach.y, reach.z))));
    vec3 base = clamp(color.xyz, vec3(0.0), vec3(1.0));
    vec3 param_1 = base;
    float param_2 = v_metallic_roughness.x;
    float param_3 = v_metallic_roughness.y;
    vec3 param_4 = normal;
    vec3 param_5 = to_eye;
    vec3 radiance = shade(param_1, param_2, param_3, param_4, param_5);
    vec3 param_6 = radiance + Material[0].xyz;
    vec3 _610 = tone_map(param_6);
    color.x = _610.x;
    color.y = _610.y;
    color.z = _610.z;
    vec3 param_7 = color.xyz;
    vec3 _620 = srgb_encode(param_7);
    color.x = _620.x;
    color.y = _620.y;
    color.z = _620.z;
    vec4 _630;
    if (_629)
    {
        _630 = vec4(color.xyz * color.w, color.w);
    }
    else
    {
        _630 = vec4(color.xyz, 1.0);
    }
    o_color = _630;
}

