#version 330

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
const bool _322 = (SECOND_UVS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_3
#define SPIRV_CROSS_CONSTANT_ID_3 0
#endif
const int WRAP_U = SPIRV_CROSS_CONSTANT_ID_3;
const bool _398 = (WRAP_U != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_4
#define SPIRV_CROSS_CONSTANT_ID_4 0
#endif
const int WRAP_V = SPIRV_CROSS_CONSTANT_ID_4;
#ifndef SPIRV_CROSS_CONSTANT_ID_20
#define SPIRV_CROSS_CONSTANT_ID_20 0
#endif
const int TONE_CURVE = SPIRV_CROSS_CONSTANT_ID_20;
const bool _511 = (TONE_CURVE == 1);
const bool _544 = (TONE_CURVE == 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_24
#define SPIRV_CROSS_CONSTANT_ID_24 0
#endif
const int SHADOWS = SPIRV_CROSS_CONSTANT_ID_24;
const bool _1033 = (SHADOWS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_6
#define SPIRV_CROSS_CONSTANT_ID_6 0
#endif
const int CLEARCOAT = SPIRV_CROSS_CONSTANT_ID_6;
const bool _1119 = (CLEARCOAT == 1);
const bool _1247 = (CLEARCOAT == 1);
const bool _1275 = (CLEARCOAT == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_9
#define SPIRV_CROSS_CONSTANT_ID_9 0
#endif
const int NORMAL_MAP = SPIRV_CROSS_CONSTANT_ID_9;
const bool _1386 = (NORMAL_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_10
#define SPIRV_CROSS_CONSTANT_ID_10 0
#endif
const int FINISH_MAP = SPIRV_CROSS_CONSTANT_ID_10;
const bool _1411 = (FINISH_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_11
#define SPIRV_CROSS_CONSTANT_ID_11 0
#endif
const int EMISSIVE_MAP = SPIRV_CROSS_CONSTANT_ID_11;
const bool _1438 = (EMISSIVE_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_12
#define SPIRV_CROSS_CONSTANT_ID_12 0
#endif
const int OCCLUSION_MAP = SPIRV_CROSS_CONSTANT_ID_12;
const bool _1459 = (OCCLUSION_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_7
#define SPIRV_CROSS_CONSTANT_ID_7 0
#endif
const int TRANSMISSION = SPIRV_CROSS_CONSTANT_ID_7;
const bool _1478 = (TRANSMISSION != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_13
#define SPIRV_CROSS_CONSTANT_ID_13 0
#endif
const int TRANSMISSION_MAP = SPIRV_CROSS_CONSTANT_ID_13;
const bool _1491 = (TRANSMISSION_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_14
#define SPIRV_CROSS_CONSTANT_ID_14 0
#endif
const int COAT_MAP = SPIRV_CROSS_CONSTANT_ID_14;
const bool _1510 = (COAT_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_15
#define SPIRV_CROSS_CONSTANT_ID_15 0
#endif
const int COAT_ROUGHNESS_MAP = SPIRV_CROSS_CONSTANT_ID_15;
const bool _1530 = (COAT_ROUGHNESS_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_16
#define SPIRV_CROSS_CONSTANT_ID_16 0
#endif
const int COAT_NORMAL_MAP = SPIRV_CROSS_CONSTANT_ID_16;
const bool _1551 = (COAT_NORMAL_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_17
#define SPIRV_CROSS_CONSTANT_ID_17 0
#endif
const int SPECULAR_MAP = SPIRV_CROSS_CONSTANT_ID_17;
const bool _1578 = (SPECULAR_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_18
#define SPIRV_CROSS_CONSTANT_ID_18 0
#endif
const int SPECULAR_COLOR_MAP = SPIRV_CROSS_CONSTANT_ID_18;
const bool _1599 = (SPECULAR_COLOR_MAP != 0);
const bool _1638 = (TRANSMISSION != 2);
#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
const bool _1718 = (OUTPUT == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_30
#define SPIRV_CROSS_CONSTANT_ID_30 0
#endif
const int RIBBON = SPIRV_CROSS_CONSTANT_ID_30;
const bool _1761 = (RIBBON != 0);
const bool _1835 = (OUTPUT != 1);
const bool _1841 = (TRANSMISSION != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_8
#define SPIRV_CROSS_CONSTANT_ID_8 0
#endif
const int BASE_MAP = SPIRV_CROSS_CONSTANT_ID_8;
const bool _1866 = (BASE_MAP != 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_2
#define SPIRV_CROSS_CONSTANT_ID_2 0
#endif
const int PREMULTIPLIED_TEXELS = SPIRV_CROSS_CONSTANT_ID_2;
const bool _1872 = (PREMULTIPLIED_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_1
#define SPIRV_CROSS_CONSTANT_ID_1 0
#endif
const int DECODE_TEXELS = SPIRV_CROSS_CONSTANT_ID_1;
const bool _1891 = (DECODE_TEXELS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_22
#define SPIRV_CROSS_CONSTANT_ID_22 0
#endif
const int UNLIT = SPIRV_CROSS_CONSTANT_ID_22;
const bool _2518 = (UNLIT == 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_29
#define SPIRV_CROSS_CONSTANT_ID_29 0
#endif
const int RIM = SPIRV_CROSS_CONSTANT_ID_29;
const bool _2522 = (RIM == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_28
#define SPIRV_CROSS_CONSTANT_ID_28 0
#endif
const int DEFERRED = SPIRV_CROSS_CONSTANT_ID_28;
const bool _2547 = (DEFERRED == 1);
const bool _2556 = (SHADOWS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_25
#define SPIRV_CROSS_CONSTANT_ID_25 0
#endif
const int FOG = SPIRV_CROSS_CONSTANT_ID_25;
const bool _2572 = (FOG == 1);
const bool _2592 = (OUTPUT == 0);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
const bool _2614 = (ALPHA == 2);
const bool _2642 = (OUTPUT == 2);
const bool _2652 = (OUTPUT == 3);
const bool _2666 = (OUTPUT == 4);
const bool _2690 = (ALPHA == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_26
#define SPIRV_CROSS_CONSTANT_ID_26 0
#endif
const int CLIP = SPIRV_CROSS_CONSTANT_ID_26;
const bool _2700 = (CLIP == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_27
#define SPIRV_CROSS_CONSTANT_ID_27 0
#endif
const int PEEL = SPIRV_CROSS_CONSTANT_ID_27;
const bool _2713 = (PEEL == 1);
const bool _2728 = (RIBBON != 0);
const bool _2759 = (RIBBON == 2);
const bool _2776 = (ALPHA == 1);
const bool _2777 = (CLIP == 1);
const bool _2778 = (_2776 || _2777);
const bool _2779 = (PEEL == 1);
const bool _2780 = (_2778 || _2779);
const bool _2781 = (RIBBON != 0);
const bool _2782 = (_2780 || _2781);
#ifndef SPIRV_CROSS_CONSTANT_ID_21
#define SPIRV_CROSS_CONSTANT_ID_21 0
#endif
const int WITHOUT_UVS = SPIRV_CROSS_CONSTANT_ID_21;
#ifndef SPIRV_CROSS_CONSTANT_ID_23
#define SPIRV_CROSS_CONSTANT_ID_23 0
#endif
const int WITHOUT_NORMALS = SPIRV_CROSS_CONSTANT_ID_23;

uniform vec4 Material[27];
uniform vec4 Lighting[37];
uniform sampler2D u_texture;
uniform sampler2D u_environment;
uniform sampler2D u_normal;
uniform sampler2D u_finish;
uniform sampler2D u_emissive;
uniform sampler2D u_occlusion;
uniform sampler2D u_transmission;
uniform sampler2D u_coat;
uniform sampler2D u_coat_roughness;
uniform sampler2D u_coat_normal;
uniform sampler2D u_specular;
uniform sampler2D u_specular_color;
uniform sampler2D u_backdrop;
uniform sampler2D u_shadows;
uniform sampler2D u_nearer;
uniform sampler2D u_farther;

in vec4 v_uv;
in vec4 v_tangent;
in vec3 v_normal;
in vec4 v_surface;
in vec3 v_position;
in vec4 v_color;
layout(location = 0) out vec4 o_color;
in vec4 v_clip;

vec2 transformed_uv(vec4 u_row, vec4 v_row)
{
    bool _331;
    if (_322)
    {
        _331 = u_row.w > 0.5;
    }
    else
    {
        _331 = _322;
    }
    vec2 _332;
    if (_331)
    {
        _332 = v_uv.zw;
    }
    else
    {
        _332 = v_uv.xy;
    }
    vec3 uv = vec3(_332, 1.0);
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
    vec4 param = Material[5];
    vec4 param_1 = Material[6];
    vec2 uv = transformed_uv(param, param_1);
    if (_398)
    {
        float param_2 = uv.x;
        int param_3 = WRAP_U;
        float param_4 = uv.y;
        int param_5 = WRAP_V;
        uv = vec2(0.0) + (vec2(1.0) * vec2(wrap(param_2, param_3), wrap(param_4, param_5)));
    }
    return texture(u_texture, uv);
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
    if (_1866)
    {
        vec4 texel = base_texel();
        if (_1872)
        {
            vec4 _1875 = texel;
            float _1878 = texel.w;
            vec3 _1883 = min(_1875.xyz / vec3(max(_1878, 0.001000000047497451305389404296875)), vec3(1.0));
            texel.x = _1883.x;
            texel.y = _1883.y;
            texel.z = _1883.z;
        }
        if (_1891)
        {
            vec3 param = texel.xyz;
            vec3 _1897 = srgb_decode(param);
            texel.x = _1897.x;
            texel.y = _1897.y;
            texel.z = _1897.z;
        }
        color *= texel;
    }
    return color;
}

float facing()
{
    bool _1768;
    if (!_1761)
    {
        _1768 = gl_FrontFacing;
    }
    else
    {
        _1768 = _1761;
    }
    return _1768 ? 1.0 : (-1.0);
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
    float _1336;
    if (v_tangent.w < 0.0)
    {
        _1336 = -facing_1;
    }
    else
    {
        _1336 = facing_1;
    }
    vec3 bitangent = cross(normal, tangent) * _1336;
    vec3 local = ((texel.xyz * 2.0) - vec3(1.0)) * vec3(scale, scale, 1.0);
    vec3 sum = ((tangent * local.x) + (bitangent * local.y)) + (normal * local.z);
    return sum / vec3(max(length(sum), 0.001000000047497451305389404296875));
}

vec3 color_of(vec4 texel, int use)
{
    vec3 _1304;
    if (use == 2)
    {
        vec3 param = texel.xyz;
        _1304 = srgb_decode(param);
    }
    else
    {
        _1304 = texel.xyz;
    }
    return _1304;
}

void apply_maps(inout Surface s, float facing_1)
{
    vec3 f0 = Material[1].xyz;
    s.f90 = Material[1].w;
    if (_1386)
    {
        vec4 param = Material[7];
        vec4 param_1 = Material[8];
        vec3 param_2 = s.normal;
        float param_3 = facing_1;
        vec4 param_4 = texture(u_normal, transformed_uv(param, param_1));
        float param_5 = Material[2].x;
        s.normal = bent(param_2, param_3, param_4, param_5);
    }
    if (_1411)
    {
        vec4 param_6 = Material[9];
        vec4 param_7 = Material[10];
        vec4 finish = texture(u_finish, transformed_uv(param_6, param_7));
        s.roughness *= finish.y;
        s.metallic *= finish.z;
    }
    if (_1438)
    {
        vec4 param_8 = Material[11];
        vec4 param_9 = Material[12];
        vec4 param_10 = texture(u_emissive, transformed_uv(param_8, param_9));
        int param_11 = EMISSIVE_MAP;
        s.emissive *= color_of(param_10, param_11);
    }
    if (_1459)
    {
        vec4 param_12 = Material[13];
        vec4 param_13 = Material[14];
        s.occlusion = mix(1.0, texture(u_occlusion, transformed_uv(param_12, param_13)).x, Material[2].y);
    }
    if (_1478)
    {
        s.transmission = Material[2].z;
    }
    s.coat = Material[3].x;
    s.coat_roughness = Material[3].y;
    if (_1491)
    {
        vec4 param_14 = Material[15];
        vec4 param_15 = Material[16];
        s.transmission *= texture(u_transmission, transformed_uv(param_14, param_15)).x;
    }
    if (_1510)
    {
        vec4 param_16 = Material[17];
        vec4 param_17 = Material[18];
        s.coat *= texture(u_coat, transformed_uv(param_16, param_17)).x;
    }
    if (_1530)
    {
        vec4 param_18 = Material[19];
        vec4 param_19 = Material[20];
        s.coat_roughness *= texture(u_coat_roughness, transformed_uv(param_18, param_19)).y;
    }
    if (_1551)
    {
        vec4 param_20 = Material[21];
        vec4 param_21 = Material[22];
        vec3 param_22 = s.coat_normal;
        float param_23 = facing_1;
        vec4 param_24 = texture(u_coat_normal, transformed_uv(param_20, param_21));
        float param_25 = Material[3].z;
        s.coat_normal = bent(param_22, param_23, param_24, param_25);
    }
    if (_1578)
    {
        vec4 param_26 = Material[23];
        vec4 param_27 = Material[24];
        s.f90 *= texture(u_specular, transformed_uv(param_26, param_27)).w;
    }
    if (_1599)
    {
        vec4 param_28 = Material[25];
        vec4 param_29 = Material[26];
        vec4 param_30 = texture(u_specular_color, transformed_uv(param_28, param_29));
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

vec3 three_bytes(float whole)
{
    vec3 shifted = floor(vec3(1.52587890625e-05, 0.00390625, 1.0) * whole);
    return (shifted - vec3(0.0, shifted.xy * 256.0)) / vec3(255.0);
}

vec4 pack_depth(float depth)
{
    float param = floor(clamp(depth, 0.0, 1.0) * 16777215.0);
    return vec4(three_bytes(param), 1.0);
}

vec3 srgb_encode(vec3 linear)
{
    vec3 x = clamp(linear, vec3(0.003130800090730190277099609375), vec3(1.0));
    vec3 root = sqrt(x);
    return min(linear * 12.9200000762939453125, (((root * 0.833751976490020751953125) + (sqrt(root) * 0.2981092035770416259765625)) - (x * 0.0553166009485721588134765625)) - vec3(0.076903797686100006103515625));
}

vec3 pack_normal(vec3 normal)
{
    vec2 level = normal.xy / vec2(max((abs(normal.x) + abs(normal.y)) + abs(normal.z), 0.001000000047497451305389404296875));
    vec2 folded = (vec2(1.0) - abs(level.yx)) * ((step(vec2(0.0), level) * 2.0) - vec2(1.0));
    bvec2 _1997 = bvec2(normal.z < 0.0);
    vec2 steps = floor((vec2(_1997.x ? folded.x : level.x, _1997.y ? folded.y : level.y) * 2047.0) + vec2(2047.5));
    float param = (steps.x * 4096.0) + steps.y;
    return three_bytes(param);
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

vec3 unpack_light(vec4 texel)
{
    vec3 root = texel.xyz * (texel.w * 16.0);
    return root * root;
}

vec3 seen_along(vec3 forward, vec3 up, vec3 point)
{
    vec3 right = normalize(cross(forward, up));
    return vec3(dot(point, right), dot(point, cross(forward, right)), dot(point, forward));
}

float clearance(vec3 normal, vec3 to_light)
{
    return (2.2000000476837158203125 * length(cross(normal, to_light))) + 0.5;
}

float whole_number(vec3 bytes)
{
    return dot(floor((bytes * 255.0) + vec3(0.5)), vec3(65536.0, 256.0, 1.0));
}

float unpack_depth(vec4 texel)
{
    vec3 param = texel.xyz;
    return whole_number(param) / 16777215.0;
}

float filtered_shadow(float tile, vec3 at)
{
    float row = floor((tile + 0.5) / Lighting[35].x);
    vec2 place = ((vec2(tile - (row * Lighting[35].x), row) + (at.xy * 0.5)) + vec2(0.5)) * Lighting[35].y;
    vec2 middle = floor(place) + vec2(0.5);
    vec2 off = place - middle;
    float lit = 0.0;
    for (int y = -1; y <= 1; y++)
    {
        for (int x = -1; x <= 1; x++)
        {
            vec2 tap = vec2(float(x), float(y));
            vec2 outer = vec2(0.5) + (tap * off);
            vec2 weight = mix(vec2(0.75) - (off * off), (outer * 0.5) * outer, abs(tap));
            vec4 param = texture(u_shadows, (middle + tap) * Lighting[35].z);
            lit += ((weight.x * weight.y) * step(at.z, unpack_depth(param)));
        }
    }
    return (max(abs(at.x), abs(at.y)) < (1.0 - (4.0 / Lighting[35].y))) ? lit : 1.0;
}

float sun_shadow(inout vec4 map, bool has_cascades, vec3 to_light, vec3 position, vec3 normal)
{
    vec3 param = -to_light;
    vec3 param_1 = vec3(0.123000003397464752197265625, 0.980000019073486328125, 0.157000005245208740234375);
    vec3 param_2 = (position - Lighting[34].xyz) * Lighting[34].w;
    vec3 at = seen_along(param, param_1, param_2);
    for (int i = 0; i < 2; i++)
    {
        vec2 apart = abs(at.xy - Lighting[i * 1 + 32].xy) * Lighting[i * 1 + 32].z;
        bool _2211;
        if (has_cascades)
        {
            _2211 = Lighting[i * 1 + 32].w > 0.5;
        }
        else
        {
            _2211 = has_cascades;
        }
        bool _2224;
        if (_2211)
        {
            _2224 = max(apart.x, apart.y) < (1.0 - (16.0 / Lighting[35].y));
        }
        else
        {
            _2224 = _2211;
        }
        if (_2224)
        {
            map = Lighting[i * 1 + 32];
        }
    }
    vec3 param_3 = -to_light;
    vec3 param_4 = vec3(0.123000003397464752197265625, 0.980000019073486328125, 0.157000005245208740234375);
    vec3 param_5 = normal;
    vec3 param_6 = normal;
    vec3 param_7 = to_light;
    at += (seen_along(param_3, param_4, param_5) * ((clearance(param_6, param_7) * 2.0) / (map.z * Lighting[35].y)));
    float param_8 = map.w - 1.0;
    vec3 param_9 = vec3((at.xy - map.xy) * map.z, min((at.z * 0.5) + 0.5, 1.0));
    return filtered_shadow(param_8, param_9);
}

float lamp_shadow(vec4 map, vec3 axis, inout vec3 from_lamp, vec3 normal)
{
    float texel = ((length(from_lamp) * 2.0) * map.x) / Lighting[35].y;
    vec3 param = normal;
    vec3 param_1 = normalize(from_lamp);
    from_lamp += (normal * (clearance(param, param_1) * texel));
    vec3 size = abs(from_lamp);
    vec3 _2312;
    if (size.x >= max(size.y, size.z))
    {
        _2312 = vec3(1.0, 0.0, 0.0);
    }
    else
    {
        bvec3 _2324 = bvec3(size.y >= size.z);
        _2312 = vec3(_2324.x ? vec3(0.0, 1.0, 0.0).x : vec3(0.0, 0.0, 1.0).x, _2324.y ? vec3(0.0, 1.0, 0.0).y : vec3(0.0, 0.0, 1.0).y, _2324.z ? vec3(0.0, 1.0, 0.0).z : vec3(0.0, 0.0, 1.0).z);
    }
    vec3 major = _2312;
    float backwards = step(dot(major, from_lamp), 0.0);
    bool is_cube = map.z > 0.5;
    vec3 _2338;
    if (is_cube)
    {
        _2338 = major * (1.0 - (2.0 * backwards));
    }
    else
    {
        _2338 = normalize(axis);
    }
    vec3 forward = _2338;
    vec3 _2352;
    if (is_cube)
    {
        _2352 = major.yzx;
    }
    else
    {
        _2352 = vec3(0.123000003397464752197265625, 0.980000019073486328125, 0.157000005245208740234375);
    }
    vec3 param_2 = forward;
    vec3 param_3 = _2352;
    vec3 param_4 = from_lamp;
    vec3 at = seen_along(param_2, param_3, param_4);
    float face = map.z * (dot(major, vec3(0.0, 2.0, 4.0)) + backwards);
    float param_5 = (map.w - 1.0) + face;
    vec3 param_6 = vec3(at.xy / vec2(max(at.z, 9.999999717180685365747194737196e-10) * map.x), min(at.z * map.y, 1.0));
    return filtered_shadow(param_5, param_6);
}

vec4 unshadowed(vec3 position, vec3 normal)
{
    vec4 shares = vec4(1.0);
    float share;
    for (int i = 0; i < 4; i++)
    {
        if (Lighting[i * 1 + 28].w < 0.5)
        {
            break;
        }
        if (Lighting[(3 * i) * 1 + 4].w == 0.0)
        {
            vec4 param = Lighting[i * 1 + 28];
            bool param_1 = i == 0;
            vec3 param_2 = Lighting[(3 * i) * 1 + 4].xyz;
            vec3 param_3 = position;
            vec3 param_4 = normal;
            float _2446 = sun_shadow(param, param_1, param_2, param_3, param_4);
            share = _2446;
        }
        else
        {
            vec4 param_5 = Lighting[i * 1 + 28];
            vec3 param_6 = -Lighting[((3 * i) + 2) * 1 + 4].xyz;
            vec3 param_7 = position - Lighting[(3 * i) * 1 + 4].xyz;
            vec3 param_8 = normal;
            float _2470 = lamp_shadow(param_5, param_6, param_7, param_8);
            share = _2470;
        }
        shares = mix(shares, vec4(share), vec4(equal(ivec4(0, 1, 2, 3), ivec4(i))));
    }
    return shares;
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
    bvec2 _653 = bvec2(direction.y < 0.0);
    return (vec2(_653.x ? folded.x : level.x, _653.y ? folded.y : level.y) * 0.5) + vec2(0.5);
}

vec3 environment_tile(vec2 place, float tile)
{
    float row = step(4.5, tile);
    vec3 _667;
    if (tile < 0.5)
    {
        _667 = vec3(0.0, 0.0, 1.0);
    }
    else
    {
        _667 = vec3((tile - 1.0) - (4.0 * row), 4.0 + row, 1.0) * 0.25;
    }
    vec3 square = _667;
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
        if (_1033)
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
        if (_1119)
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
    if (_1247)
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
    vec3 _1271 = lamplight_on(param_19, param_20, param_21, param_22, param_23);
    on_coat = param_23;
    radiance += _1271;
    if (_1275)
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
    vec4 _237 = clamp(value, vec4(-16000.0), vec4(16000.0));
    bvec4 _241 = greaterThan(abs(value), vec4(0.0));
    return vec4(_241.x ? _237.x : vec4(0.0).x, _241.y ? _237.y : vec4(0.0).y, _241.z ? _237.z : vec4(0.0).z, _241.w ? _237.w : vec4(0.0).w);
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
    if (_511)
    {
        vec3 x = min(color * 0.60000002384185791015625, vec3(64.0));
        return min((x * ((x * 2.5099999904632568359375) + vec3(0.02999999932944774627685546875))) / ((x * ((x * 2.4300000667572021484375) + vec3(0.589999973773956298828125))) + vec3(0.14000000059604644775390625)), vec3(1.0));
    }
    vec3 _545;
    if (_544)
    {
        _545 = min(color, vec3(1.0));
    }
    else
    {
        vec3 param = color;
        vec3 _554 = neutral(param);
        _545 = _554;
    }
    return _545;
}

vec4 backdrop(float roughness)
{
    vec2 center = (gl_FragCoord.xy * Lighting[2].xy) + Lighting[2].zw;
    if (_1638)
    {
        return texture(u_backdrop, center);
    }
    vec2 reach = vec2(1.0 / Lighting[3].w, 1.0) * ((roughness * roughness) * Material[2].w);
    vec2 heading = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 24; i++)
    {
        sum += texture(u_backdrop, center + ((heading * reach) * ((float(i) + 0.5) / 24.0)));
        heading = vec2(dot(heading, vec2(-0.737369000911712646484375, -0.67549002170562744140625)), dot(heading, vec2(0.67549002170562744140625, -0.737369000911712646484375)));
    }
    return sum / vec4(24.0);
}

vec4 over_backdrop(inout vec3 color, vec3 passed, float roughness)
{
    float param = roughness;
    vec4 behind = backdrop(param);
    float alpha = 1.0 - (dot(passed, vec3(0.3333333432674407958984375)) * (1.0 - behind.w));
    vec3 _1719;
    if (_1718)
    {
        _1719 = behind.xyz;
    }
    else
    {
        vec3 param_1 = min(behind.xyz / vec3(max(behind.w, 0.001000000047497451305389404296875)), vec3(1.0));
        _1719 = srgb_decode(param_1) * behind.w;
    }
    color += (passed * _1719);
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
    vec3 _1824 = shade(param, param_1, param_2, param_3);
    passed = param_3;
    vec4 param_4 = vec4(_1824 + deferred_light, 1.0);
    vec3 color = finite(param_4).xyz;
    if (_1835)
    {
        vec3 param_5 = color;
        color = tone_map(param_5);
    }
    if (_1841)
    {
        vec3 param_6 = color;
        vec3 param_7 = passed;
        float param_8 = s.roughness;
        vec4 _1851 = over_backdrop(param_6, param_7, param_8);
        vec4 param_9 = _1851;
        return finite(param_9);
    }
    return vec4(color, 1.0);
}

vec4 picture(inout Surface s, vec3 smooth_normal, vec2 screen)
{
    vec4 color = vec4(s.base, 1.0);
    if (_2518)
    {
        if (_2522)
        {
            vec3 param = v_position;
            s.emissive += (Material[4].xyz * pow(max(1.0 - abs(dot(s.normal, eye_from(param))), 9.9999997473787516355514526367188e-05), Material[4].w));
        }
        vec3 lamplight = vec3(0.0);
        if (_2547)
        {
            vec4 param_1 = texture(u_backdrop, screen);
            lamplight = unpack_light(param_1);
        }
        vec4 shares = vec4(1.0);
        if (_2556)
        {
            vec3 param_2 = v_position;
            vec3 param_3 = smooth_normal;
            shares = unshadowed(param_2, param_3);
        }
        Surface param_4 = s;
        vec4 param_5 = shares;
        vec3 param_6 = lamplight;
        color = lit(param_4, param_5, param_6);
    }
    if (_2572)
    {
        vec4 _2577 = color;
        vec3 _2585 = mix(Lighting[36].xyz, _2577.xyz, vec3(exp(-max(v_surface.w, 0.0))));
        color.x = _2585.x;
        color.y = _2585.y;
        color.z = _2585.z;
    }
    if (_2592)
    {
        vec3 param_7 = color.xyz;
        vec3 _2598 = srgb_encode(param_7);
        color.x = _2598.x;
        color.y = _2598.y;
        color.z = _2598.z;
    }
    float _2615;
    if (_2614)
    {
        _2615 = clamp(s.alpha, 0.0, 1.0);
    }
    else
    {
        _2615 = 1.0;
    }
    return vec4(color.xyz, 1.0) * (color.w * _2615);
}

bool is_in_layer(vec2 screen, inout float depth)
{
    depth -= 1.9999999949504854157567024230957e-06;
    vec4 param = texture(u_nearer, screen);
    bool _2496 = depth > unpack_depth(param);
    bool _2507;
    if (_2496)
    {
        vec4 param_1 = texture(u_farther, screen);
        _2507 = depth <= unpack_depth(param_1);
    }
    else
    {
        _2507 = _2496;
    }
    return _2507;
}

void main()
{
    vec2 screen = (gl_FragCoord.xy * Lighting[2].xy) + Lighting[2].zw;
    vec4 param = base_color();
    Surface s = surface_of(param);
    if (_2642)
    {
        float param_1 = v_surface.z;
        o_color = pack_depth(param_1);
    }
    else
    {
        if (_2652)
        {
            vec3 param_2 = s.base;
            o_color = vec4(srgb_encode(param_2), s.metallic);
        }
        else
        {
            if (_2666)
            {
                vec3 param_3 = s.normal;
                o_color = vec4(pack_normal(param_3), s.roughness);
            }
            else
            {
                Surface param_4 = s;
                vec3 param_5 = facing_normal();
                vec2 param_6 = screen;
                vec4 _2686 = picture(param_4, param_5, param_6);
                vec4 param_7 = _2686;
                o_color = finite(param_7);
            }
        }
    }
    bool _2698;
    if (_2690)
    {
        _2698 = s.alpha < Material[0].w;
    }
    else
    {
        _2698 = _2690;
    }
    bool is_absent = _2698;
    if (_2700)
    {
        bool _2711;
        if (!is_absent)
        {
            _2711 = any(greaterThan(v_clip, vec4(0.0)));
        }
        else
        {
            _2711 = is_absent;
        }
        is_absent = _2711;
    }
    if (_2713)
    {
        bool _2727;
        if (!is_absent)
        {
            vec2 param_8 = screen;
            float param_9 = v_surface.z;
            bool _2725 = is_in_layer(param_8, param_9);
            _2727 = !_2725;
        }
        else
        {
            _2727 = is_absent;
        }
        is_absent = _2727;
    }
    if (_2728)
    {
        vec3 local = v_tangent.xyz * gl_FragCoord.w;
        float past = max(local.x, local.y);
        bool _2758;
        if (!is_absent)
        {
            bool _2748 = past > 0.0;
            bool _2757;
            if (_2748)
            {
                _2757 = length(vec2(past, local.z)) > 1.0;
            }
            else
            {
                _2757 = _2748;
            }
            _2758 = _2757;
        }
        else
        {
            _2758 = is_absent;
        }
        is_absent = _2758;
    }
    if (_2759)
    {
        bool _2775;
        if (!is_absent)
        {
            _2775 = fract(v_uv.z * Material[2].x) > Material[3].w;
        }
        else
        {
            _2775 = is_absent;
        }
        is_absent = _2775;
    }
    if (_2782)
    {
        if (is_absent)
        {
            discard;
        }
    }
}

