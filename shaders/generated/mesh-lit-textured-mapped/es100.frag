#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define BEST_PRECISION highp
#else
#define BEST_PRECISION mediump
#endif
precision BEST_PRECISION float;
precision BEST_PRECISION int;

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

#ifndef SPIRV_CROSS_CONSTANT_ID_5
#define SPIRV_CROSS_CONSTANT_ID_5 0
#endif
const int SECOND_UVS = SPIRV_CROSS_CONSTANT_ID_5;
const bool _257 = (SECOND_UVS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_3
#define SPIRV_CROSS_CONSTANT_ID_3 0
#endif
const int WRAP_U = SPIRV_CROSS_CONSTANT_ID_3;
const bool _333 = (WRAP_U != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_4
#define SPIRV_CROSS_CONSTANT_ID_4 0
#endif
const int WRAP_V = SPIRV_CROSS_CONSTANT_ID_4;
#ifndef SPIRV_CROSS_CONSTANT_ID_20
#define SPIRV_CROSS_CONSTANT_ID_20 0
#endif
const int TONE_CURVE = SPIRV_CROSS_CONSTANT_ID_20;
const bool _446 = (TONE_CURVE == 1);
const bool _479 = (TONE_CURVE == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_24
#define SPIRV_CROSS_CONSTANT_ID_24 0
#endif
const int SHADOWS = SPIRV_CROSS_CONSTANT_ID_24;
const bool _965 = (SHADOWS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_6
#define SPIRV_CROSS_CONSTANT_ID_6 0
#endif
const int CLEARCOAT = SPIRV_CROSS_CONSTANT_ID_6;
const bool _1051 = (CLEARCOAT == 1);
const bool _1179 = (CLEARCOAT == 1);
const bool _1207 = (CLEARCOAT == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_9
#define SPIRV_CROSS_CONSTANT_ID_9 0
#endif
const int NORMAL_MAP = SPIRV_CROSS_CONSTANT_ID_9;
const bool _1318 = (NORMAL_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_10
#define SPIRV_CROSS_CONSTANT_ID_10 0
#endif
const int FINISH_MAP = SPIRV_CROSS_CONSTANT_ID_10;
const bool _1343 = (FINISH_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_11
#define SPIRV_CROSS_CONSTANT_ID_11 0
#endif
const int EMISSIVE_MAP = SPIRV_CROSS_CONSTANT_ID_11;
const bool _1370 = (EMISSIVE_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_12
#define SPIRV_CROSS_CONSTANT_ID_12 0
#endif
const int OCCLUSION_MAP = SPIRV_CROSS_CONSTANT_ID_12;
const bool _1391 = (OCCLUSION_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_7
#define SPIRV_CROSS_CONSTANT_ID_7 0
#endif
const int TRANSMISSION = SPIRV_CROSS_CONSTANT_ID_7;
const bool _1410 = (TRANSMISSION != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_13
#define SPIRV_CROSS_CONSTANT_ID_13 0
#endif
const int TRANSMISSION_MAP = SPIRV_CROSS_CONSTANT_ID_13;
const bool _1423 = (TRANSMISSION_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_14
#define SPIRV_CROSS_CONSTANT_ID_14 0
#endif
const int COAT_MAP = SPIRV_CROSS_CONSTANT_ID_14;
const bool _1442 = (COAT_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_15
#define SPIRV_CROSS_CONSTANT_ID_15 0
#endif
const int COAT_ROUGHNESS_MAP = SPIRV_CROSS_CONSTANT_ID_15;
const bool _1462 = (COAT_ROUGHNESS_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_16
#define SPIRV_CROSS_CONSTANT_ID_16 0
#endif
const int COAT_NORMAL_MAP = SPIRV_CROSS_CONSTANT_ID_16;
const bool _1483 = (COAT_NORMAL_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_17
#define SPIRV_CROSS_CONSTANT_ID_17 0
#endif
const int SPECULAR_MAP = SPIRV_CROSS_CONSTANT_ID_17;
const bool _1510 = (SPECULAR_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_18
#define SPIRV_CROSS_CONSTANT_ID_18 0
#endif
const int SPECULAR_COLOR_MAP = SPIRV_CROSS_CONSTANT_ID_18;
const bool _1531 = (SPECULAR_COLOR_MAP != 0);
const bool _1570 = (TRANSMISSION != 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
const bool _1650 = (OUTPUT == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_30
#define SPIRV_CROSS_CONSTANT_ID_30 0
#endif
const int RIBBON = SPIRV_CROSS_CONSTANT_ID_30;
const bool _1693 = (RIBBON != 0);
const bool _1768 = (OUTPUT != 1);
const bool _1774 = (TRANSMISSION != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_8
#define SPIRV_CROSS_CONSTANT_ID_8 0
#endif
const int BASE_MAP = SPIRV_CROSS_CONSTANT_ID_8;
const bool _1799 = (BASE_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _1805 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _1824 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _1847 = (ALPHA == 2);
const bool _1876 = (ALPHA == 1);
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

uniform vec4 Material[26];
uniform vec4 Lighting[28];
uniform BEST_PRECISION sampler2D u_texture;
uniform BEST_PRECISION sampler2D u_environment;
uniform BEST_PRECISION sampler2D u_normal;
uniform BEST_PRECISION sampler2D u_finish;
uniform BEST_PRECISION sampler2D u_emissive;
uniform BEST_PRECISION sampler2D u_occlusion;
uniform BEST_PRECISION sampler2D u_transmission;
uniform BEST_PRECISION sampler2D u_coat;
uniform BEST_PRECISION sampler2D u_coat_roughness;
uniform BEST_PRECISION sampler2D u_coat_normal;
uniform BEST_PRECISION sampler2D u_specular;
uniform BEST_PRECISION sampler2D u_specular_color;
uniform BEST_PRECISION sampler2D u_backdrop;

varying vec4 v_uv;
varying vec4 v_tangent;
varying vec3 v_normal;
varying vec2 v_surface;
varying vec3 v_position;
varying vec4 v_color;

vec2 transformed_uv(vec4 u_row, vec4 v_row)
{
    bool _266;
    if (_257)
    {
        _266 = u_row.w > 0.5;
    }
    else
    {
        _266 = _257;
    }
    vec2 _267;
    if (_266)
    {
        _267 = v_uv.zw;
    }
    else
    {
        _267 = v_uv.xy;
    }
    vec3 uv = vec3(_267, 1.0);
    return vec2(dot(u_row.xyz, uv), dot(v_row.xyz, uv));
}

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
    vec4 param = Material[4];
    vec4 param_1 = Material[5];
    vec2 uv = transformed_uv(param, param_1);
    if (_333)
    {
        float param_2 = uv.x;
        int param_3 = WRAP_U;
        float param_4 = uv.y;
        int param_5 = WRAP_V;
        uv = vec2(0.0) + (vec2(1.0) * vec2(wrap(param_2, param_3), wrap(param_4, param_5)));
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
    if (_1799)
    {
        vec4 texel = base_texel();
        if (_1805)
        {
            vec4 _1808 = texel;
            float _1811 = texel.w;
            vec3 _1816 = min(_1808.xyz / vec3(max(_1811, 0.001000000047497451305389404296875)), vec3(1.0));
            texel.x = _1816.x;
            texel.y = _1816.y;
            texel.z = _1816.z;
        }
        if (_1824)
        {
            vec3 param = texel.xyz;
            vec3 _1830 = srgb_decode(param);
            texel.x = _1830.x;
            texel.y = _1830.y;
            texel.z = _1830.z;
        }
        color *= texel;
    }
    return color;
}

float facing()
{
    bool _1700;
    if (!_1693)
    {
        _1700 = gl_FrontFacing;
    }
    else
    {
        _1700 = _1693;
    }
    return _1700 ? 1.0 : (-1.0);
}

vec3 facing_normal()
{
    return v_normal * (facing() / max(length(v_normal), 0.001000000047497451305389404296875));
}

Surface plain_surface(vec4 color, float metallic, float roughness, vec3 normal)
{
    return Surface(color.xyz, color.w, metallic, roughness, normal, vec3(0.039999999105930328369140625), 1.0, 1.0, vec3(0.0), 0.0, 0.0, 0.0, normal);
}

vec3 bent(vec3 normal, float facing_1, vec4 texel, float scale)
{
    vec3 tangent = v_tangent.xyz * (facing_1 / max(length(v_tangent.xyz), 0.001000000047497451305389404296875));
    float _1268;
    if (v_tangent.w < 0.0)
    {
        _1268 = -facing_1;
    }
    else
    {
        _1268 = facing_1;
    }
    vec3 bitangent = cross(normal, tangent) * _1268;
    vec3 local = ((texel.xyz * 2.0) - vec3(1.0)) * vec3(scale, scale, 1.0);
    vec3 sum = ((tangent * local.x) + (bitangent * local.y)) + (normal * local.z);
    return sum / vec3(max(length(sum), 0.001000000047497451305389404296875));
}

vec3 color_of(vec4 texel, int use)
{
    vec3 _1236;
    if (use == 2)
    {
        vec3 param = texel.xyz;
        _1236 = srgb_decode(param);
    }
    else
    {
        _1236 = texel.xyz;
    }
    return _1236;
}

void apply_maps(inout Surface s, float facing_1)
{
    vec3 f0 = Material[1].xyz;
    s.f90 = Material[1].w;
    if (_1318)
    {
        vec4 param = Material[6];
        vec4 param_1 = Material[7];
        vec3 param_2 = s.normal;
        float param_3 = facing_1;
        vec4 param_4 = texture2D(u_normal, transformed_uv(param, param_1));
        float param_5 = Material[2].x;
        s.normal = bent(param_2, param_3, param_4, param_5);
    }
    if (_1343)
    {
        vec4 param_6 = Material[8];
        vec4 param_7 = Material[9];
        vec4 finish = texture2D(u_finish, transformed_uv(param_6, param_7));
        s.roughness *= finish.y;
        s.metallic *= finish.z;
    }
    if (_1370)
    {
        vec4 param_8 = Material[10];
        vec4 param_9 = Material[11];
        vec4 param_10 = texture2D(u_emissive, transformed_uv(param_8, param_9));
        int param_11 = EMISSIVE_MAP;
        s.emissive *= color_of(param_10, param_11);
    }
    if (_1391)
    {
        vec4 param_12 = Material[12];
        vec4 param_13 = Material[13];
        s.occlusion = mix(1.0, texture2D(u_occlusion, transformed_uv(param_12, param_13)).x, Material[2].y);
    }
    if (_1410)
    {
        s.transmission = Material[2].z;
    }
    s.coat = Material[3].x;
    s.coat_roughness = Material[3].y;
    if (_1423)
    {
        vec4 param_14 = Material[14];
        vec4 param_15 = Material[15];
        s.transmission *= texture2D(u_transmission, transformed_uv(param_14, param_15)).x;
    }
    if (_1442)
    {
        vec4 param_16 = Material[16];
        vec4 param_17 = Material[17];
        s.coat *= texture2D(u_coat, transformed_uv(param_16, param_17)).x;
    }
    if (_1462)
    {
        vec4 param_18 = Material[18];
        vec4 param_19 = Material[19];
        s.coat_roughness *= texture2D(u_coat_roughness, transformed_uv(param_18, param_19)).y;
    }
    if (_1483)
    {
        vec4 param_20 = Material[20];
        vec4 param_21 = Material[21];
        vec3 param_22 = s.coat_normal;
        float param_23 = facing_1;
        vec4 param_24 = texture2D(u_coat_normal, transformed_uv(param_20, param_21));
        float param_25 = Material[3].z;
        s.coat_normal = bent(param_22, param_23, param_24, param_25);
    }
    if (_1510)
    {
        vec4 param_26 = Material[22];
        vec4 param_27 = Material[23];
        s.f90 *= texture2D(u_specular, transformed_uv(param_26, param_27)).w;
    }
    if (_1531)
    {
        vec4 param_28 = Material[24];
        vec4 param_29 = Material[25];
        vec4 param_30 = texture2D(u_specular_color, transformed_uv(param_28, param_29));
        int param_31 = SPECULAR_COLOR_MAP;
        f0 *= color_of(param_30, param_31);
    }
    s.f0 = min(f0, vec3(1.0)) * s.f90;
}

Surface surface_of(vec4 color)
{
    vec4 param = clamp(color, vec4(0.0), vec4(1.0));
    float param_1 = v_surface.x;
    float param_2 = v_surface.y;
    vec3 param_3 = facing_normal();
    Surface s = plain_surface(param, param_1, param_2, param_3);
    s.emissive = Material[0].xyz;
    Surface param_4 = s;
    float param_5 = facing();
    apply_maps(param_4, param_5);
    s = param_4;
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
    bvec2 _585 = bvec2(direction.y < 0.0);
    return (vec2(_585.x ? folded.x : level.x, _585.y ? folded.y : level.y) * 0.5) + vec2(0.5);
}

vec3 unpack_light(vec4 texel)
{
    vec3 root = texel.xyz * (texel.w * 16.0);
    return root * root;
}

vec3 environment_tile(vec2 place, float tile)
{
    float row = step(4.5, tile);
    vec3 _599;
    if (tile < 0.5)
    {
        _599 = vec3(0.0, 0.0, 1.0);
    }
    else
    {
        _599 = vec3((tile - 1.0) - (4.0 * row), 4.0 + row, 1.0) * 0.25;
    }
    vec3 square = _599;
    vec2 at = (square.xy + vec2(0.5 * Lighting[1].w)) + (place * (square.z - Lighting[1].w));
    vec4 param = texture2D(u_environment, at * vec2(1.0, 0.666666686534881591796875));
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
        if (_965)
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
        if (_1051)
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
    if (_1179)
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
    vec3 _1203 = lamplight_on(param_19, param_20, param_21, param_22, param_23);
    on_coat = param_23;
    radiance += _1203;
    if (_1207)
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
    vec4 _171 = clamp(value, vec4(-16000.0), vec4(16000.0));
    bvec4 _176 = greaterThan(abs(value), vec4(0.0));
    return vec4(_176.x ? _171.x : vec4(0.0).x, _176.y ? _171.y : vec4(0.0).y, _176.z ? _171.z : vec4(0.0).z, _176.w ? _171.w : vec4(0.0).w);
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
    if (_446)
    {
        vec3 x = min(color * 0.60000002384185791015625, vec3(64.0));
        return min((x * ((x * 2.5099999904632568359375) + vec3(0.02999999932944774627685546875))) / ((x * ((x * 2.4300000667572021484375) + vec3(0.589999973773956298828125))) + vec3(0.14000000059604644775390625)), vec3(1.0));
    }
    vec3 _480;
    if (_479)
    {
        _480 = min(color, vec3(1.0));
    }
    else
    {
        vec3 param = color;
        vec3 _489 = neutral(param);
        _480 = _489;
    }
    return _480;
}

vec4 backdrop(float roughness)
{
    vec2 center = (gl_FragCoord.xy * Lighting[2].xy) + Lighting[2].zw;
    if (_1570)
    {
        return texture2D(u_backdrop, center);
    }
    vec2 reach = vec2(1.0 / Lighting[3].w, 1.0) * ((roughness * roughness) * Material[2].w);
    vec2 heading = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 24; i++)
    {
        sum += texture2D(u_backdrop, center + ((heading * reach) * ((float(i) + 0.5) / 24.0)));
        heading = vec2(dot(heading, vec2(-0.737369000911712646484375, -0.67549002170562744140625)), dot(heading, vec2(0.67549002170562744140625, -0.737369000911712646484375)));
    }
    return sum / vec4(24.0);
}

vec4 over_backdrop(inout vec3 color, vec3 passed, float roughness)
{
    float param = roughness;
    vec4 behind = backdrop(param);
    float alpha = 1.0 - (dot(passed, vec3(0.3333333432674407958984375)) * (1.0 - behind.w));
    vec3 _1651;
    if (_1650)
    {
        _1651 = behind.xyz;
    }
    else
    {
        vec3 param_1 = min(behind.xyz / vec3(max(behind.w, 0.001000000047497451305389404296875)), vec3(1.0));
        _1651 = srgb_decode(param_1) * behind.w;
    }
    color += (passed * _1651);
    vec3 param_2 = color;
    alpha = clamp(max(alpha, brightest(param_2)), 0.001000000047497451305389404296875, 1.0);
    return vec4(color / vec3(alpha), alpha);
}

vec4 lit(Surface s, vec4 shares, vec3 deferred_light)
{
    vec3 passed = vec3(0.0);
    Surface param = s;
    vec3 param_1 = v_position;
    vec4 param_2 = shares;
    vec3 param_3 = passed;
    vec3 _1757 = shade(param, param_1, param_2, param_3);
    passed = param_3;
    vec4 param_4 = vec4(_1757 + deferred_light, 1.0);
    vec3 color = finite(param_4).xyz;
    if (_1768)
    {
        vec3 param_5 = color;
        color = tone_map(param_5);
    }
    if (_1774)
    {
        vec3 param_6 = color;
        vec3 param_7 = passed;
        float param_8 = s.roughness;
        vec4 _1784 = over_backdrop(param_6, param_7, param_8);
        vec4 param_9 = _1784;
        return finite(param_9);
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
    float _1848;
    if (_1847)
    {
        _1848 = color.w;
    }
    else
    {
        _1848 = 1.0;
    }
    float alpha = _1848;
    vec4 param = color;
    Surface param_1 = surface_of(param);
    vec4 param_2 = vec4(1.0);
    vec3 param_3 = vec3(0.0);
    vec4 shaded = lit(param_1, param_2, param_3);
    color.x = shaded.xyz.x;
    color.y = shaded.xyz.y;
    color.z = shaded.xyz.z;
    alpha *= shaded.w;
    if (_1876)
    {
        if (color.w < Material[0].w)
        {
            discard;
        }
    }
    vec3 param_4 = color.xyz;
    vec3 _1890 = srgb_encode(param_4);
    color.x = _1890.x;
    color.y = _1890.y;
    color.z = _1890.z;
    gl_FragData[0] = vec4(color.xyz * alpha, alpha);
}

