#version 300 es
precision highp float;
precision highp int;

struct Surface
{
    vec3 base;
    float alpha;
    float metallic;
    float roughness;
    vec3 normal;
    vec3 f0;
    float f90;
    float occlusion;
    vec3 emissive;
    float transmission;
    float coat;
    float coat_roughness;
    vec3 coat_normal;
};

#ifndef SPIRV_CROSS_CONSTANT_ID_20
#define SPIRV_CROSS_CONSTANT_ID_20 0
#endif
const int TONE_CURVE = SPIRV_CROSS_CONSTANT_ID_20;
const bool _315 = (TONE_CURVE == 1);
const bool _349 = (TONE_CURVE == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_24
#define SPIRV_CROSS_CONSTANT_ID_24 0
#endif
const int SHADOWS = SPIRV_CROSS_CONSTANT_ID_24;
const bool _844 = (SHADOWS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_6
#define SPIRV_CROSS_CONSTANT_ID_6 0
#endif
const int CLEARCOAT = SPIRV_CROSS_CONSTANT_ID_6;
const bool _930 = (CLEARCOAT == 1);
const bool _1059 = (CLEARCOAT == 1);
const bool _1087 = (CLEARCOAT == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_30
#define SPIRV_CROSS_CONSTANT_ID_30 0
#endif
const int RIBBON = SPIRV_CROSS_CONSTANT_ID_30;
const bool _1115 = (RIBBON != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
const bool _1188 = (OUTPUT != 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _1211 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _1230 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _1253 = (ALPHA == 2);
const bool _1282 = (ALPHA == 1);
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
#ifndef SPIRV_CROSS_CONSTANT_ID_7
#define SPIRV_CROSS_CONSTANT_ID_7 0
#endif
const int TRANSMISSION = SPIRV_CROSS_CONSTANT_ID_7;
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

uniform vec4 Lighting[28];
uniform vec4 Material[1];
uniform highp sampler2DArray u_texture;
uniform highp sampler2D u_environment;

in vec3 v_uv;
in vec3 v_normal;
in vec2 v_surface;
in vec3 v_position;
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
        if (_1211)
        {
            vec4 _1214 = texel;
            float _1217 = texel.w;
            vec3 _1222 = min(_1214.xyz / vec3(max(_1217, 0.001000000047497451305389404296875)), vec3(1.0));
            texel.x = _1222.x;
            texel.y = _1222.y;
            texel.z = _1222.z;
        }
        if (_1230)
        {
            vec3 param = texel.xyz;
            vec3 _1236 = srgb_decode(param);
            texel.x = _1236.x;
            texel.y = _1236.y;
            texel.z = _1236.z;
        }
        color *= texel;
    }
    return color;
}

float facing()
{
    bool _1122;
    if (!_1115)
    {
        _1122 = gl_FrontFacing;
    }
    else
    {
        _1122 = _1115;
    }
    return _1122 ? 1.0 : (-1.0);
}

vec3 facing_normal()
{
    return v_normal * (facing() / max(length(v_normal), 0.001000000047497451305389404296875));
}

Surface plain_surface(vec4 color, float metallic, float roughness, vec3 normal)
{
    return Surface(color.xyz, color.w, metallic, roughness, normal, vec3(0.039999999105930328369140625), 1.0, 1.0, vec3(0.0), 0.0, 0.0, 0.0, normal);
}

Surface surface_of(vec4 color)
{
    vec4 param = clamp(color, vec4(0.0), vec4(1.0));
    float param_1 = v_surface.x;
    float param_2 = v_surface.y;
    vec3 param_3 = facing_normal();
    Surface s = plain_surface(param, param_1, param_2, param_3);
    s.emissive = Material[0].xyz;
    return s;
}

float brightest(vec3 color)
{
    return max(color.x, max(color.y, color.z));
}

vec3 eye_from(vec3 position)
{
    vec3 to_eye = Lighting[0].xyz - (position * Lighting[0].w);
    vec3 param = abs(to_eye);
    return normalize(to_eye / vec3(brightest(param)));
}

vec2 lobe_integral(float n_dot_v, float roughness)
{
    float x = n_dot_v;
    float y = roughness * roughness;
    vec4 sum = ((vec4(-0.03959999978542327880859375, 0.888999998569488525390625, 1.0, 1.0) + ((vec4(4.855599880218505859375, -2.219500064849853515625, 2.096600055694580078125, 0.10930000245571136474609375) + (vec4(2.85109996795654296875, 1.36399996280670166015625, 4.635200023651123046875, 11.4713001251220703125) * x)) * x)) + ((vec4(9.43939971923828125, 3.6926000118255615234375, 10.76690006256103515625, 11.21739959716796875) + (vec4(5.243500232696533203125, -2.2476999759674072265625, 4.20139980316162109375, 75.452301025390625) * y)) * y)) + (((vec4(0.2971999943256378173828125, -6.2465000152587890625, 1.70340001583099365234375, 0.0) + (vec4(5.00279998779296875, 2.2811000347137451171875, 0.0, 0.3431999981403350830078125) * x)) + (vec4(-17.2991008758544921875, 2.67350006103515625, 9.18109989166259765625, 112.64009857177734375) * y)) * (x * y));
    return max(sum.xy / sum.zw, vec2(0.0));
}

vec3 reflectance(vec3 f0, float f90, vec2 integral)
{
    vec3 average = f0 + ((vec3(f90) - f0) / vec3(21.0));
    return ((f0 * integral.x) + vec3(f90 * integral.y)) / (vec3(1.0) - (average * ((1.0 - integral.x) - integral.y)));
}

vec2 unfolded(vec3 direction)
{
    vec2 level = vec2(dot(direction.xz, vec2(Lighting[1].x, -Lighting[1].y)), dot(direction.xz, Lighting[1].xy.yx));
    level /= vec2(((abs(level.x) + abs(level.y)) + abs(direction.y)) + 9.9999997473787516355514526367188e-05);
    vec2 folded = (vec2(1.0) - abs(level.yx)) * ((step(vec2(0.0), level) * 2.0) - vec2(1.0));
    bvec2 _458 = bvec2(direction.y < 0.0);
    return (vec2(_458.x ? folded.x : level.x, _458.y ? folded.y : level.y) * 0.5) + vec2(0.5);
}

vec3 unpack_light(vec4 texel)
{
    vec3 root = texel.xyz * (texel.w * 16.0);
    return root * root;
}

vec3 environment_tile(vec2 place, float tile)
{
    float row = step(4.5, tile);
    vec3 _473;
    if (tile < 0.5)
    {
        _473 = vec3(0.0, 0.0, 1.0);
    }
    else
    {
        _473 = vec3((tile - 1.0) - (4.0 * row), 4.0 + row, 1.0) * 0.25;
    }
    vec3 square = _473;
    vec2 at = (square.xy + vec2(0.5 * Lighting[1].w)) + (place * (square.z - Lighting[1].w));
    vec4 param = texture(u_environment, at * vec2(1.0, 0.666666686534881591796875));
    return unpack_light(param);
}

vec3 reflection(vec3 normal, vec3 to_eye, float roughness)
{
    float alpha = roughness * roughness;
    vec3 param = mix(reflect(-to_eye, normal), normal, vec3(alpha * alpha));
    vec2 place = unfolded(param);
    float sharper = min(floor(roughness * 7.0), 6.0);
    vec2 param_1 = place;
    float param_2 = sharper;
    vec2 param_3 = place;
    float param_4 = sharper + 1.0;
    return mix(environment_tile(param_1, param_2), environment_tile(param_3, param_4), vec3((roughness * 7.0) - sharper));
}

float fresnel_weight(float cosine)
{
    float x = clamp(1.0 - cosine, 0.0, 1.0);
    float squared = x * x;
    return (squared * squared) * x;
}

float lobe(vec3 normal, vec3 to_light, vec3 to_eye, vec3 halfway, float roughness)
{
    float alpha = max(roughness * roughness, 0.01200000010430812835693359375);
    float n_dot_l = max(dot(normal, to_light), 0.0);
    float n_dot_v = clamp(dot(normal, to_eye), 0.001000000047497451305389404296875, 1.0);
    vec3 sine = cross(normal, halfway);
    float scaled_cosine = dot(normal, halfway) * alpha;
    float k = alpha / max(dot(sine, sine) + (scaled_cosine * scaled_cosine), 9.9999997473787516355514526367188e-05);
    return (k * k) * min((0.5 * n_dot_l) / max(mix((2.0 * n_dot_l) * n_dot_v, n_dot_l + n_dot_v, alpha), 0.00200000009499490261077880859375), 4.0);
}

vec3 lamplight_on(Surface s, vec3 position, vec3 to_eye, inout vec4 shares, inout vec3 on_coat)
{
    vec3 diffuse = s.base * ((1.0 - s.metallic) * (1.0 - s.transmission));
    vec3 radiance = vec3(0.0);
    for (int i = 0; i < 8; i++)
    {
        if (float(i) >= Lighting[3].x)
        {
            break;
        }
        vec3 to_light = Lighting[(3 * i) * 1 + 4].xyz - (position * Lighting[(3 * i) * 1 + 4].w);
        float distance_squared = max(dot(to_light, to_light), Lighting[3].z);
        to_light *= inversesqrt(distance_squared);
        float of_range = min(distance_squared * Lighting[((3 * i) + 1) * 1 + 4].w, 1.0);
        float cone = clamp(dot(Lighting[((3 * i) + 2) * 1 + 4], vec4(to_light, 1.0)), 0.0, 1.0);
        vec3 arriving = Lighting[((3 * i) + 1) * 1 + 4].xyz * (((cone * cone) * (1.0 - (of_range * of_range))) / distance_squared);
        if (_844)
        {
            arriving *= shares.x;
            shares = vec4(shares.yzw, 1.0);
        }
        vec3 sum = to_light + to_eye;
        vec3 halfway = sum / vec3(max(length(sum), 0.001000000047497451305389404296875));
        float param = dot(to_eye, halfway);
        float grazing = fresnel_weight(param);
        vec3 fresnel = mix(s.f0, vec3(s.f90), vec3(grazing));
        vec3 reflected = mix(fresnel, mix(s.base, vec3(1.0), vec3(grazing)), vec3(s.metallic));
        vec3 param_1 = fresnel;
        vec3 param_2 = s.normal;
        vec3 param_3 = to_light;
        vec3 param_4 = to_eye;
        vec3 param_5 = halfway;
        float param_6 = s.roughness;
        radiance += (arriving * ((diffuse * ((1.0 - brightest(param_1)) * max(dot(s.normal, to_light), 0.0))) + (reflected * lobe(param_2, param_3, param_4, param_5, param_6))));
        if (_930)
        {
            vec3 param_7 = s.coat_normal;
            vec3 param_8 = to_light;
            vec3 param_9 = to_eye;
            vec3 param_10 = halfway;
            float param_11 = s.coat_roughness;
            on_coat += (arriving * lobe(param_7, param_8, param_9, param_10, param_11));
        }
    }
    return radiance;
}

vec3 shade(Surface s, vec3 position, vec4 shares, inout vec3 passed)
{
    vec3 param = position;
    vec3 to_eye = eye_from(param);
    float param_1 = clamp(dot(s.normal, to_eye), 0.0, 1.0);
    float param_2 = s.roughness;
    vec2 integral = lobe_integral(param_1, param_2);
    vec3 param_3 = s.f0;
    float param_4 = s.f90;
    vec2 param_5 = integral;
    vec3 dielectric = reflectance(param_3, param_4, param_5);
    vec3 body = s.base * (1.0 - s.metallic);
    vec3 diffuse = body * (1.0 - s.transmission);
    vec3 param_6 = dielectric;
    float entering = 1.0 - brightest(param_6);
    passed = body * (s.transmission * entering);
    float ambient = Lighting[1].z * s.occlusion;
    vec3 param_7 = s.base;
    float param_8 = 1.0;
    vec2 param_9 = integral;
    vec3 specular = mix(dielectric, reflectance(param_7, param_8, param_9), vec3(s.metallic));
    vec3 param_10 = s.normal;
    vec3 param_11 = to_eye;
    float param_12 = s.roughness;
    vec3 param_13 = s.normal;
    vec2 param_14 = unfolded(param_13);
    float param_15 = 8.0;
    vec3 radiance = (s.emissive * Lighting[3].y) + (((specular * reflection(param_10, param_11, param_12)) + ((diffuse * entering) * environment_tile(param_14, param_15))) * ambient);
    vec3 on_coat = vec3(0.0);
    if (_1059)
    {
        vec3 param_16 = s.coat_normal;
        vec3 param_17 = to_eye;
        float param_18 = s.coat_roughness;
        on_coat = reflection(param_16, param_17, param_18) * ambient;
    }
    Surface param_19 = s;
    vec3 param_20 = position;
    vec3 param_21 = to_eye;
    vec4 param_22 = shares;
    vec3 param_23 = on_coat;
    vec3 _1083 = lamplight_on(param_19, param_20, param_21, param_22, param_23);
    on_coat = param_23;
    radiance += _1083;
    if (_1087)
    {
        float param_24 = dot(s.coat_normal, to_eye);
        float coat = s.coat * mix(0.039999999105930328369140625, 1.0, fresnel_weight(param_24));
        radiance = mix(radiance, on_coat, vec3(coat));
        passed *= (1.0 - coat);
    }
    return radiance;
}

vec4 finite(vec4 value)
{
    vec4 _132 = clamp(value, vec4(-16000.0), vec4(16000.0));
    bvec4 _137 = greaterThan(abs(value), vec4(0.0));
    return vec4(_137.x ? _132.x : vec4(0.0).x, _137.y ? _132.y : vec4(0.0).y, _137.z ? _132.z : vec4(0.0).z, _137.w ? _132.w : vec4(0.0).w);
}

vec3 neutral(inout vec3 color)
{
    color = min(color, vec3(16000.0));
    float darkest = min(min(color.x, min(color.y, color.z)), 0.07999999821186065673828125);
    color -= vec3(darkest - ((6.25 * darkest) * darkest));
    vec3 param = color;
    float peak = max(brightest(param), 0.7599999904632568359375);
    float compressed = 1.0 - (0.057599999010562896728515625 / ((peak + 0.23999999463558197021484375) - 0.7599999904632568359375));
    float saturation = 1.0 / ((0.1500000059604644775390625 * (peak - compressed)) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), vec3(saturation));
}

vec3 tone_map(vec3 color)
{
    if (_315)
    {
        vec3 x = min(color * 0.60000002384185791015625, vec3(64.0));
        return min((x * ((x * 2.5099999904632568359375) + vec3(0.02999999932944774627685546875))) / ((x * ((x * 2.4300000667572021484375) + vec3(0.589999973773956298828125))) + vec3(0.14000000059604644775390625)), vec3(1.0));
    }
    vec3 _350;
    if (_349)
    {
        _350 = min(color, vec3(1.0));
    }
    else
    {
        vec3 param = color;
        vec3 _359 = neutral(param);
        _350 = _359;
    }
    return _350;
}

vec4 lit(Surface s, vec4 shares, vec3 deferred_light)
{
    vec3 passed = vec3(0.0);
    Surface param = s;
    vec3 param_1 = v_position;
    vec4 param_2 = shares;
    vec3 param_3 = passed;
    vec3 _1176 = shade(param, param_1, param_2, param_3);
    passed = param_3;
    vec4 param_4 = vec4(_1176 + deferred_light, 1.0);
    vec3 color = finite(param_4).xyz;
    if (_1188)
    {
        vec3 param_5 = color;
        color = tone_map(param_5);
    }
    return vec4(color, 1.0);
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
    float _1254;
    if (_1253)
    {
        _1254 = color.w;
    }
    else
    {
        _1254 = 1.0;
    }
    float alpha = _1254;
    vec4 param = color;
    Surface param_1 = surface_of(param);
    vec4 param_2 = vec4(1.0);
    vec3 param_3 = vec3(0.0);
    vec4 shaded = lit(param_1, param_2, param_3);
    color.x = shaded.xyz.x;
    color.y = shaded.xyz.y;
    color.z = shaded.xyz.z;
    alpha *= shaded.w;
    if (_1282)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param_4 = color.xyz;
    vec3 _1296 = srgb_encode(param_4);
    color.x = _1296.x;
    color.y = _1296.y;
    color.z = _1296.z;
    o_color = vec4(color.xyz * alpha, alpha);
}

