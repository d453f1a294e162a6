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

#ifndef SPIRV_CROSS_CONSTANT_ID_24
#define SPIRV_CROSS_CONSTANT_ID_24 0
#endif
const int SHADOWS = SPIRV_CROSS_CONSTANT_ID_24;
const bool _470 = (SHADOWS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_6
#define SPIRV_CROSS_CONSTANT_ID_6 0
#endif
const int CLEARCOAT = SPIRV_CROSS_CONSTANT_ID_6;
const bool _556 = (CLEARCOAT == 1);
const bool _1268 = (SHADOWS == 1);
#ifndef SPIRV_CROSS_CONSTANT_ID_0
#define SPIRV_CROSS_CONSTANT_ID_0 0
#endif
const int ALPHA = SPIRV_CROSS_CONSTANT_ID_0;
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
#ifndef SPIRV_CROSS_CONSTANT_ID_7
#define SPIRV_CROSS_CONSTANT_ID_7 0
#endif
const int TRANSMISSION = SPIRV_CROSS_CONSTANT_ID_7;
#ifndef SPIRV_CROSS_CONSTANT_ID_19
#define SPIRV_CROSS_CONSTANT_ID_19 0
#endif
const int OUTPUT = SPIRV_CROSS_CONSTANT_ID_19;
#ifndef SPIRV_CROSS_CONSTANT_ID_20
#define SPIRV_CROSS_CONSTANT_ID_20 0
#endif
const int TONE_CURVE = SPIRV_CROSS_CONSTANT_ID_20;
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
#ifndef SPIRV_CROSS_CONSTANT_ID_30
#define SPIRV_CROSS_CONSTANT_ID_30 0
#endif
const int RIBBON = SPIRV_CROSS_CONSTANT_ID_30;

uniform vec4 Lighting[38];
uniform vec4 Material[19];
uniform highp sampler2D u_shadows;
uniform highp sampler2D u_texture;
uniform highp sampler2D u_normal;
uniform highp sampler2D u_transmission;
uniform highp sampler2D u_coat;
uniform highp sampler2D u_environment;
uniform highp sampler2D u_coat_roughness;
uniform highp sampler2D u_coat_normal;
uniform highp sampler2D u_specular;
uniform highp sampler2D u_specular_color;

layout(location = 0) out vec4 o_color;
in vec2 v_uv;
float own_carried;

void load_parameters()
{
    own_carried = Material[8].x;
}

vec3 srgb_decode(vec3 encoded)
{
    vec3 e = max(encoded, vec3(0.040449999272823333740234375));
    vec3 curve = vec3(0.000916899996809661388397216796875) + (e * (vec3(0.032745800912380218505859375) + (e * (vec3(0.519384324550628662109375) + (e * (vec3(0.6671535968780517578125) + (e * ((e * 0.087278597056865692138671875) - vec3(0.3073689043521881103515625)))))))));
    return min(curve, max(encoded / vec3(12.9200000762939453125), step(vec3(0.040449999272823333740234375), encoded)));
}

float whole_number(vec3 bytes)
{
    return dot(floor((bytes * 255.0) + vec3(0.5)), vec3(65536.0, 256.0, 1.0));
}

vec3 unpack_normal(vec4 texel)
{
    vec3 param = texel.xyz;
    float whole = whole_number(param);
    float high = floor(whole / 4096.0);
    vec2 level = (vec2(high, whole - (high * 4096.0)) / vec2(2047.0)) - vec2(1.0);
    float z = (1.0 - abs(level.x)) - abs(level.y);
    return normalize(vec3(level + (((step(vec2(0.0), level) * 2.0) - vec2(1.0)) * min(z, 0.0)), z));
}

Surface plain_surface(vec4 color, float metallic, float roughness, vec3 normal)
{
    return Surface(color.xyz, color.w, metallic, roughness, normal, vec3(0.039999999105930328369140625), 1.0, 1.0, vec3(0.0), 0.0, 0.0, 0.0, normal);
}

vec2 in_part(vec2 uv)
{
    return (uv - Material[6].xy) * (vec2(1.0) / Material[6].zw);
}

float unpack_depth(vec4 texel)
{
    vec3 param = texel.xyz;
    return whole_number(param) / 16777215.0;
}

vec3 scene_position(vec2 uv)
{
    vec2 param = uv;
    vec2 clip = (in_part(param) * 2.0) - vec2(1.0);
    vec4 near = ((Material[0] * clip.x) + (Material[1] * clip.y)) + Material[2];
    vec4 far = ((Material[3] * clip.x) + (Material[4] * clip.y)) + Material[5];
    vec2 param_1 = uv;
    vec4 param_2 = texture(u_normal, in_part(param_1));
    return mix(near.xyz, far.xyz, vec3(unpack_depth(param_2)));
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
        bool _852;
        if (has_cascades)
        {
            _852 = Lighting[i * 1 + 32].w > 0.5;
        }
        else
        {
            _852 = has_cascades;
        }
        bool _865;
        if (_852)
        {
            _865 = max(apart.x, apart.y) < (1.0 - (16.0 / Lighting[35].y));
        }
        else
        {
            _865 = _852;
        }
        if (_865)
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
    vec3 _953;
    if (size.x >= max(size.y, size.z))
    {
        _953 = vec3(1.0, 0.0, 0.0);
    }
    else
    {
        bvec3 _966 = bvec3(size.y >= size.z);
        _953 = vec3(_966.x ? vec3(0.0, 1.0, 0.0).x : vec3(0.0, 0.0, 1.0).x, _966.y ? vec3(0.0, 1.0, 0.0).y : vec3(0.0, 0.0, 1.0).y, _966.z ? vec3(0.0, 1.0, 0.0).z : vec3(0.0, 0.0, 1.0).z);
    }
    vec3 major = _953;
    float backwards = step(dot(major, from_lamp), 0.0);
    bool is_cube = map.z > 0.5;
    vec3 _980;
    if (is_cube)
    {
        _980 = major * (1.0 - (2.0 * backwards));
    }
    else
    {
        _980 = normalize(axis);
    }
    vec3 forward = _980;
    vec3 _994;
    if (is_cube)
    {
        _994 = major.yzx;
    }
    else
    {
        _994 = vec3(0.123000003397464752197265625, 0.980000019073486328125, 0.157000005245208740234375);
    }
    vec3 param_2 = forward;
    vec3 param_3 = _994;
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
            float _1089 = sun_shadow(param, param_1, param_2, param_3, param_4);
            share = _1089;
        }
        else
        {
            vec4 param_5 = Lighting[i * 1 + 28];
            vec3 param_6 = -Lighting[((3 * i) + 2) * 1 + 4].xyz;
            vec3 param_7 = position - Lighting[(3 * i) * 1 + 4].xyz;
            vec3 param_8 = normal;
            float _1113 = lamp_shadow(param_5, param_6, param_7, param_8);
            share = _1113;
        }
        shares = mix(shares, vec4(share), vec4(equal(ivec4(0, 1, 2, 3), ivec4(i))));
    }
    return shares;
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
        if (_470)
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
        if (_556)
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

vec4 source(vec2 uv)
{
    vec2 param = uv;
    return texture(u_texture, in_part(param));
}

vec3 unpack_light(vec4 texel)
{
    vec3 root = texel.xyz * (texel.w * 16.0);
    return root * root;
}

vec4 pack_light(vec3 light)
{
    vec3 root = sqrt(max(light, vec3(0.0))) / vec3(16.0);
    vec3 param = root;
    float multiplier = clamp(ceil(brightest(param) * 255.0), 1.0, 255.0) / 255.0;
    return vec4(root / vec3(multiplier), multiplier);
}

vec4 effect(vec2 uv)
{
    vec4 color = texture(u_transmission, uv);
    vec4 normal = texture(u_coat, uv);
    vec3 param = color.xyz;
    vec4 param_1 = normal;
    vec4 param_2 = vec4(srgb_decode(param), 1.0);
    float param_3 = color.w;
    float param_4 = normal.w;
    vec3 param_5 = unpack_normal(param_1);
    Surface s = plain_surface(param_2, param_3, param_4, param_5);
    vec2 param_6 = uv;
    vec3 position = scene_position(param_6);
    vec4 shares = vec4(1.0);
    if (_1268)
    {
        vec3 param_7 = position;
        vec3 param_8 = s.normal;
        shares = unshadowed(param_7, param_8);
    }
    vec3 on_coat = vec3(0.0);
    vec3 param_9 = position;
    Surface param_10 = s;
    vec3 param_11 = position;
    vec3 param_12 = eye_from(param_9);
    vec4 param_13 = shares;
    vec3 param_14 = on_coat;
    vec3 _1290 = lamplight_on(param_10, param_11, param_12, param_13, param_14);
    on_coat = param_14;
    vec2 param_15 = uv;
    vec4 param_16 = source(param_15);
    vec3 param_17 = _1290 + (unpack_light(param_16) * own_carried);
    return pack_light(param_17);
}

vec4 finite(vec4 value)
{
    vec4 _138 = clamp(value, vec4(-16000.0), vec4(16000.0));
    bvec4 _142 = greaterThan(abs(value), vec4(0.0));
    return vec4(_142.x ? _138.x : vec4(0.0).x, _142.y ? _138.y : vec4(0.0).y, _142.z ? _138.z : vec4(0.0).z, _142.w ? _138.w : vec4(0.0).w);
}

void main()
{
    load_parameters();
    vec2 param = Material[6].xy + (v_uv * Material[6].zw);
    vec4 param_1 = effect(param);
    o_color = finite(param_1);
}

