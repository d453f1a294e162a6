// Metallic-roughness shading under three directional lights and a sky. Every intermediate value
// stays within mediump range, for devices without fragment highp.

#define LIGHTS 3

layout(set = 0, binding = 1) uniform Lighting {
    vec4 to_light[LIGHTS];
    vec4 light_color[LIGHTS];
    vec4 sky;
    vec4 ground;
};

// The GGX distribution times pi. The cross product is 1 - cos^2 without the cancellation.
float distribution(vec3 normal, vec3 halfway, float alpha) {
    vec3 sine = cross(normal, halfway);
    float scaled_cosine = dot(normal, halfway) * alpha;
    float k = alpha / (dot(sine, sine) + scaled_cosine * scaled_cosine);
    return k * k;
}

// Hammon's linear fit to height-correlated Smith visibility.
float visibility(float n_dot_l, float n_dot_v, float alpha) {
    return 0.5 / max(mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), 0.002);
}

float fresnel_weight(float cosine) {
    float x = 1.0 - cosine;
    float squared = x * x;
    return squared * squared * x;
}

// The sky meets the ground in a horizon that roughness blurs.
vec3 surroundings(vec3 direction, float roughness) {
    float blur = mix(0.08, 1.3, roughness);
    return mix(ground.rgb, sky.rgb, smoothstep(-blur, blur, direction.y));
}

vec3 shade(vec3 base, float metallic, float roughness, vec3 normal, vec3 to_eye) {
    float alpha = max(roughness * roughness, 0.012);
    float n_dot_v = clamp(dot(normal, to_eye), 0.001, 1.0);
    vec3 diffuse = base * (1.0 - metallic);
    vec3 f0 = mix(vec3(0.04), base, metallic);

    vec3 grazing = max(vec3(1.0 - roughness), f0);
    vec3 reflected = mix(f0, grazing, fresnel_weight(n_dot_v));
    vec3 radiance = diffuse * (1.0 - reflected) * surroundings(normal, 1.0)
        + reflected * surroundings(reflect(-to_eye, normal), roughness);

    for (int i = 0; i < LIGHTS; i++) {
        vec3 light = to_light[i].xyz;
        vec3 sum = light + to_eye;
        vec3 halfway = sum / max(length(sum), 0.001);
        float n_dot_l = max(dot(normal, light), 0.0);
        vec3 fresnel = mix(f0, vec3(1.0), fresnel_weight(clamp(dot(to_eye, halfway), 0.0, 1.0)));
        float lobe = min(distribution(normal, halfway, alpha), 200.0) * visibility(n_dot_l, n_dot_v, alpha);
        radiance += (diffuse * (1.0 - fresnel) + fresnel * lobe) * n_dot_l * light_color[i].rgb;
    }
    return radiance;
}

// The Khronos PBR Neutral curve: base colours survive, and highlights roll off to white.
vec3 tone_map(vec3 color) {
    const float KNEE = 0.76;
    const float HEADROOM = 1.0 - KNEE;
    float darkest = min(min(color.r, min(color.g, color.b)), 0.08);
    color -= darkest - 6.25 * darkest * darkest;
    float peak = max(max(color.r, max(color.g, color.b)), KNEE);
    float compressed = 1.0 - HEADROOM * HEADROOM / (peak + HEADROOM - KNEE);
    float saturation = 1.0 / (0.15 * (peak - compressed) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), saturation);
}
