// Halves the picture, and keeps only the light that is over the threshold.
uniform float threshold;

vec4 effect(vec2 uv) {
    vec2 reach = pixel() * 0.5;
    vec2 other = vec2(reach.x, -reach.y);
    vec4 mean = (source(uv + reach) + source(uv - reach) + source(uv + other) + source(uv - other)) / 4.0;
    vec3 light = to_light(mean.rgb);
    float excess = max(brightest(light) - threshold, 0.0) / max(brightest(light), 0.0001);
    // Squared, so that it starts gently.
    return threshold > 0.0 ? vec4(from_light(light * (excess * excess)), 1.0) : mean;
}
