// Light that is brighter than white: how textures hold it, and how it is fitted to the screen.

// The square root of the light, over a shared multiplier in alpha. It reaches 256.
vec3 unpack_light(vec4 texel) {
    vec3 root = texel.rgb * (texel.a * 16.0);
    return root * root;
}

float brightest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

vec4 pack_light(vec3 light) {
    vec3 root = sqrt(max(light, 0.0)) / 16.0;
    float multiplier = clamp(ceil(brightest(root) * 255.0), 1.0, 255.0) / 255.0;
    return vec4(root / multiplier, multiplier);
}

// The Khronos PBR Neutral curve: base colours survive, and highlights roll off to white.
vec3 neutral(vec3 color) {
    const float KNEE = 0.76;
    const float HEADROOM = 1.0 - KNEE;
    color = min(color, 16000.0);
    float darkest = min(min(color.r, min(color.g, color.b)), 0.08);
    color -= darkest - 6.25 * darkest * darkest;
    float peak = max(brightest(color), KNEE);
    float compressed = 1.0 - HEADROOM * HEADROOM / (peak + HEADROOM - KNEE);
    float saturation = 1.0 / (0.15 * (peak - compressed) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), saturation);
}

vec3 tone_map(vec3 color) {
    if (TONE_CURVE == TONE_FILMIC) {
        vec3 x = min(color * 0.6, 64.0);
        return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
    }
    return TONE_CURVE == TONE_CLIPPED ? min(color, 1.0) : neutral(color);
}
