#version 120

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
#ifndef SPIRV_CROSS_CONSTANT_ID_6
#define SPIRV_CROSS_CONSTANT_ID_6 0
#endif
const int CLEARCOAT = SPIRV_CROSS_CONSTANT_ID_6;
#ifndef SPIRV_CROSS_CONSTANT_ID_7
#define SPIRV_CROSS_CONSTANT_ID_7 0
#endif
const int TRANSMISSION = SPIRV_CROSS_CONSTANT_ID_7;

uniform sampler2D u_texture;

varying vec4 v_direction;

vec3 unpack_light(vec4 texel)
{
    vec3 root = texel.xyz * (texel.w * 16.0);
    return root * root;
}

float brightest(vec3 color)
{
    return max(color.x, max(color.y, color.z));
}

vec3 tone_map(inout vec3 color)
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

vec3 srgb_encode(vec3 linear)
{
    vec3 x = clamp(linear, vec3(0.003130800090730190277099609375), vec3(1.0));
    vec3 root = sqrt(x);
    return min(linear * 12.9200000762939453125, (((root * 0.833751976490020751953125) + (sqrt(root) * 0.2981092035770416259765625)) - (x * 0.0553166009485721588134765625)) - vec3(0.076903797686100006103515625));
}

void main()
{
    vec3 direction = v_direction.xyz;
    vec2 angles = vec2(atan(direction.z, direction.x), atan(length(direction.xz), direction.y));
    vec4 param = texture2D(u_texture, (angles * vec2(0.15915490686893463134765625, 0.31830990314483642578125)) + vec2(0.5, 0.0));
    vec3 light = unpack_light(param);
    vec3 param_1 = light * v_direction.w;
    vec3 _191 = tone_map(param_1);
    vec3 param_2 = _191;
    gl_FragData[0] = vec4(srgb_encode(param_2), 1.0);
}

