// The glTF material model, under an environment and a few lights. Every intermediate value stays
// within mediump range, for devices without fragment highp.

#include "light.glsl"

#define MAX_LIGHTS 8

layout(set = 0, binding = 1) uniform Lighting {
    // A point p sees the eye in the direction `eye.xyz - p * eye.w`.
    vec4 eye;
    // The cosine and sine of the environment's turn about Y.
    vec2 turn;
    float environment_scale;
    // One texel of the environment's page, over the page's width.
    float environment_texel;
    // From `gl_FragCoord` to the backdrop: a scale, then an offset.
    vec4 to_backdrop;
    float light_count;
    float exposure;
    // The square of the nearest that a light may seem.
    float nearest_squared;
    float aspect;
    // For each light:
    //   its place, or with w = 0 the direction to it
    //   its colour over pi, and 1 over the square of its range
    //   the plane whose value, for a direction to the light, is how far inside its cone that is
    vec4 lights[3 * MAX_LIGHTS];
#ifdef EFFECTS
    // As `shadows.glsl` says: the maps of the first lights, and finer ones for the very first.
    vec4 shadows[4];
    vec4 cascades[2];
    // Its centre, and 1 over its radius.
    vec4 scene_sphere;
    float tiles_across;
    float tile_side;
    float atlas_texel;
    vec3 fog_color;
#ifdef CUSTOM
    // Where the eye is in the world, and the length of a unit there.
    vec4 origin;
#endif
#endif
};

layout(set = 1, binding = 15) uniform sampler2D u_environment;

struct Surface {
    vec3 base;
    float alpha;
    float metallic;
    float roughness;
    vec3 normal;
    // What the dielectric reflects head-on, and at a grazing angle.
    vec3 f0;
    float f90;
    float occlusion;
    vec3 emissive;
    float transmission;
    float coat;
    float coat_roughness;
    vec3 coat_normal;
};

Surface plain_surface(vec4 color, float metallic, float roughness, vec3 normal) {
    return Surface(color.rgb, color.a, metallic, roughness, normal, vec3(0.04), 1.0, 1.0, vec3(0.0), 0.0, 0.0, 0.0, normal);
}

vec3 eye_from(vec3 position) {
    vec3 to_eye = eye.xyz - position * eye.w;
    return normalize(to_eye / brightest(abs(to_eye)));
}

// The page is 1 wide and 1.5 high: the sharp picture, and under it two rows of four tiles. Those hold
// roughness 1/7 to 7/7, then irradiance. Each is an octahedron, unfolded, whose edges pass through
// the centres of its outer texels, so that filtering finds no seam.
vec2 unfolded(vec3 direction) {
    vec2 level = vec2(dot(direction.xz, vec2(turn.x, -turn.y)), dot(direction.xz, turn.yx));
    level /= abs(level.x) + abs(level.y) + abs(direction.y) + 0.0001;
    vec2 folded = (1.0 - abs(level.yx)) * (step(0.0, level) * 2.0 - 1.0);
    return (direction.y < 0.0 ? folded : level) * 0.5 + 0.5;
}

vec3 environment_tile(vec2 place, float tile) {
    float row = step(4.5, tile);
    vec3 square = tile < 0.5 ? vec3(0.0, 0.0, 1.0) : vec3(tile - 1.0 - 4.0 * row, 4.0 + row, 1.0) * 0.25;
    vec2 at = square.xy + 0.5 * environment_texel + place * (square.z - environment_texel);
    return unpack_light(texture(u_environment, at * vec2(1.0, 1.0 / 1.5)));
}

vec3 reflection(vec3 normal, vec3 to_eye, float roughness) {
    // A rough lobe leans from the mirror direction towards the normal.
    float alpha = roughness * roughness;
    vec2 place = unfolded(mix(reflect(-to_eye, normal), normal, alpha * alpha));
    float sharper = min(floor(roughness * 7.0), 6.0);
    return mix(environment_tile(place, sharper), environment_tile(place, sharper + 1.0), roughness * 7.0 - sharper);
}

// The integral of the GGX lobe: the factors of f0 and f90. Each is a ratio of polynomials, fitted to
// the numerical integral with a mean error of 0.01, which spares the floor a sampler.
vec2 lobe_integral(float n_dot_v, float roughness) {
    float x = n_dot_v;
    float y = roughness * roughness;
    vec4 sum = vec4(-0.0396, 0.8890, 1.0, 1.0)
        + x * (vec4(4.8556, -2.2195, 2.0966, 0.1093) + x * vec4(2.8511, 1.3640, 4.6352, 11.4713))
        + y * (vec4(9.4394, 3.6926, 10.7669, 11.2174) + y * vec4(5.2435, -2.2477, 4.2014, 75.4523))
        + x * y * (vec4(0.2972, -6.2465, 1.7034, 0.0) + x * vec4(5.0028, 2.2811, 0.0, 0.3432)
            + y * vec4(-17.2991, 2.6735, 9.1811, 112.6401));
    return max(sum.xy / sum.zw, 0.0);
}

// The share of even light that is reflected, with Fdez-Aguera's term for what bounces between facets.
vec3 reflectance(vec3 f0, float f90, vec2 integral) {
    vec3 average = f0 + (f90 - f0) / 21.0;
    return (f0 * integral.x + f90 * integral.y) / (1.0 - average * (1.0 - integral.x - integral.y));
}

// The GGX distribution times pi, times Hammon's fit to height-correlated Smith visibility. The cross
// product is 1 - cos^2 without the cancellation.
float lobe(vec3 normal, vec3 to_light, vec3 to_eye, vec3 halfway, float roughness) {
    float alpha = max(roughness * roughness, 0.012);
    float n_dot_l = max(dot(normal, to_light), 0.0);
    float n_dot_v = clamp(dot(normal, to_eye), 0.001, 1.0);
    vec3 sine = cross(normal, halfway);
    float scaled_cosine = dot(normal, halfway) * alpha;
    // Opposite normals can interpolate to zero. For a unit one, the divisor is at least the square of alpha.
    float k = alpha / max(dot(sine, sine) + scaled_cosine * scaled_cosine, 0.0001);
    return k * k * min(0.5 * n_dot_l / max(mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), 0.002), 4.0);
}

float fresnel_weight(float cosine) {
    float x = clamp(1.0 - cosine, 0.0, 1.0);
    float squared = x * x;
    return squared * squared * x;
}

// Forward and deferred lighting both come here. `shares` is how much of the first four lights is unshadowed.
vec3 lamplight_on(Surface s, vec3 position, vec3 to_eye, vec4 shares, inout vec3 on_coat) {
    vec3 diffuse = s.base * ((1.0 - s.metallic) * (1.0 - s.transmission));
    vec3 radiance = vec3(0.0);
    for (int i = 0; i < MAX_LIGHTS; i++) {
        if (float(i) >= light_count) {
            break;
        }
        vec3 to_light = lights[3 * i].xyz - position * lights[3 * i].w;
        float distance_squared = max(dot(to_light, to_light), nearest_squared);
        to_light *= inversesqrt(distance_squared);
        float of_range = min(distance_squared * lights[3 * i + 1].w, 1.0);
        float cone = clamp(dot(lights[3 * i + 2], vec4(to_light, 1.0)), 0.0, 1.0);
        vec3 arriving = lights[3 * i + 1].rgb * (cone * cone * (1.0 - of_range * of_range) / distance_squared);
        if (SHADOWS == 1) {
            arriving *= shares.x;
            shares = vec4(shares.yzw, 1.0);
        }

        vec3 sum = to_light + to_eye;
        vec3 halfway = sum / max(length(sum), 0.001);
        float grazing = fresnel_weight(dot(to_eye, halfway));
        vec3 fresnel = mix(s.f0, vec3(s.f90), grazing);
        vec3 reflected = mix(fresnel, mix(s.base, vec3(1.0), grazing), s.metallic);
        radiance += arriving * (diffuse * ((1.0 - brightest(fresnel)) * max(dot(s.normal, to_light), 0.0))
            + reflected * lobe(s.normal, to_light, to_eye, halfway, s.roughness));
        if (CLEARCOAT == 1) {
            on_coat += arriving * lobe(s.coat_normal, to_light, to_eye, halfway, s.coat_roughness);
        }
    }
    return radiance;
}

// Returns the light that leaves towards the eye. `passed` is the share of what is behind that does.
vec3 shade(Surface s, vec3 position, vec4 shares, inout vec3 passed) {
    vec3 to_eye = eye_from(position);
    vec2 integral = lobe_integral(clamp(dot(s.normal, to_eye), 0.0, 1.0), s.roughness);
    vec3 dielectric = reflectance(s.f0, s.f90, integral);
    vec3 body = s.base * (1.0 - s.metallic);
    vec3 diffuse = body * (1.0 - s.transmission);
    float entering = 1.0 - brightest(dielectric);
    passed = body * (s.transmission * entering);

    float ambient = environment_scale * s.occlusion;
    vec3 specular = mix(dielectric, reflectance(s.base, 1.0, integral), s.metallic);
    vec3 radiance = s.emissive * exposure + ambient * (specular * reflection(s.normal, to_eye, s.roughness)
        + diffuse * entering * environment_tile(unfolded(s.normal), 8.0));
    vec3 on_coat = vec3(0.0);
    if (CLEARCOAT == 1) {
        on_coat = ambient * reflection(s.coat_normal, to_eye, s.coat_roughness);
    }

    radiance += lamplight_on(s, position, to_eye, shares, on_coat);

    if (CLEARCOAT == 1) {
        float coat = s.coat * mix(0.04, 1.0, fresnel_weight(dot(s.coat_normal, to_eye)));
        radiance = mix(radiance, on_coat, coat);
        passed *= 1.0 - coat;
    }
    return radiance;
}
