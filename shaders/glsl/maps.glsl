// The textures of a material beyond its colour, and the view of what is behind it. Each map has a
// constant, a sampler and two rows of `uv_rows`, in the order of `Map`.

layout(constant_id = 9) const int NORMAL_MAP = 0;
layout(constant_id = 10) const int FINISH_MAP = 0;
layout(constant_id = 11) const int EMISSIVE_MAP = 0;
layout(constant_id = 12) const int OCCLUSION_MAP = 0;
layout(constant_id = 13) const int TRANSMISSION_MAP = 0;
layout(constant_id = 14) const int COAT_MAP = 0;
layout(constant_id = 15) const int COAT_ROUGHNESS_MAP = 0;
layout(constant_id = 16) const int COAT_NORMAL_MAP = 0;
layout(constant_id = 17) const int SPECULAR_MAP = 0;
layout(constant_id = 18) const int SPECULAR_COLOR_MAP = 0;

layout(set = 1, binding = 1) uniform sampler2D u_normal;
layout(set = 1, binding = 2) uniform sampler2D u_finish;
layout(set = 1, binding = 3) uniform sampler2D u_emissive;
layout(set = 1, binding = 4) uniform sampler2D u_occlusion;
#include "own_textures.glsl"
layout(set = 1, binding = 11) uniform sampler2D u_backdrop;

#define MAP_ENCODED 2
#define TRANSMISSION_BLURRED 2

vec3 color_of(vec4 texel, int use) {
    return use == MAP_ENCODED ? srgb_decode(texel.rgb) : texel.rgb;
}

// `facing` is -1 on a back face, where the whole frame turns round.
vec3 bent(vec3 normal, float facing, vec4 texel, float scale) {
    vec3 tangent = v_tangent.xyz * (facing / max(length(v_tangent.xyz), 0.001));
    vec3 bitangent = cross(normal, tangent) * (v_tangent.w < 0.0 ? -facing : facing);
    vec3 local = (texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0);
    vec3 sum = local.x * tangent + local.y * bitangent + local.z * normal;
    return sum / max(length(sum), 0.001);
}

void apply_maps(inout Surface s, float facing) {
    vec3 f0 = dielectric.rgb;
    s.f90 = dielectric.a;
    if (NORMAL_MAP != 0) {
        s.normal = bent(s.normal, facing, texture(u_normal, MAP_UV(1)), normal_scale);
    }
    if (FINISH_MAP != 0) {
        vec4 finish = texture(u_finish, MAP_UV(2));
        s.roughness *= finish.g;
        s.metallic *= finish.b;
    }
    if (EMISSIVE_MAP != 0) {
        s.emissive *= color_of(texture(u_emissive, MAP_UV(3)), EMISSIVE_MAP);
    }
    if (OCCLUSION_MAP != 0) {
        s.occlusion = mix(1.0, texture(u_occlusion, MAP_UV(4)).r, occlusion_strength);
    }
    if (TRANSMISSION != 0) {
        s.transmission = transmission;
    }
    s.coat = coat;
    s.coat_roughness = coat_roughness;
#ifndef CUSTOM
    if (TRANSMISSION_MAP != 0) {
        s.transmission *= texture(u_transmission, MAP_UV(5)).r;
    }
    if (COAT_MAP != 0) {
        s.coat *= texture(u_coat, MAP_UV(6)).r;
    }
    if (COAT_ROUGHNESS_MAP != 0) {
        s.coat_roughness *= texture(u_coat_roughness, MAP_UV(7)).g;
    }
    if (COAT_NORMAL_MAP != 0) {
        s.coat_normal = bent(s.coat_normal, facing, texture(u_coat_normal, MAP_UV(8)), coat_normal_scale);
    }
    if (SPECULAR_MAP != 0) {
        s.f90 *= texture(u_specular, MAP_UV(9)).a;
    }
    if (SPECULAR_COLOR_MAP != 0) {
        f0 *= color_of(texture(u_specular_color, MAP_UV(10)), SPECULAR_COLOR_MAP);
    }
#endif
    s.f0 = min(f0, 1.0) * s.f90;
}

// Premultiplied, and encoded unless the view is HDR.
vec4 backdrop(float roughness) {
    vec2 center = gl_FragCoord.xy * to_backdrop.xy + to_backdrop.zw;
    if (TRANSMISSION != TRANSMISSION_BLURRED) {
        return texture(u_backdrop, center);
    }
    // A sunflower spiral: each tap is a golden angle on from the last.
    vec2 reach = vec2(1.0 / aspect, 1.0) * (roughness * roughness * blur);
    vec2 heading = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 24; i++) {
        sum += texture(u_backdrop, center + heading * reach * ((float(i) + 0.5) / 24.0));
        heading = vec2(dot(heading, vec2(-0.737369, -0.675490)), dot(heading, vec2(0.675490, -0.737369)));
    }
    return sum / 24.0;
}

// Adds what shows through to a tone-mapped colour. Where the view has drawn nothing, the surface is
// translucent instead, and lets through whatever its target holds.
vec4 over_backdrop(vec3 color, vec3 passed, float roughness) {
    vec4 behind = backdrop(roughness);
    float alpha = 1.0 - dot(passed, vec3(1.0 / 3.0)) * (1.0 - behind.a);
    color += passed * (OUTPUT == OUTPUT_LIGHT ? behind.rgb : srgb_decode(min(behind.rgb / max(behind.a, 0.001), 1.0)) * behind.a);
    alpha = clamp(max(alpha, brightest(color)), 0.001, 1.0);
    return vec4(color / alpha, alpha);
}
