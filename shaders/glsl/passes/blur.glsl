// One axis of a Gaussian blur.
uniform vec2 axis;
// In pixels: at most 3.
uniform float deviation;

vec4 effect(vec2 uv) {
    vec4 sum = source(uv);
    float total = 1.0;
    // Each tap falls between two texels, and the filter weighs them.
    for (int i = 0; i < 4; i++) {
        vec2 steps = 2.0 * float(i) + vec2(1.0, 2.0);
        vec2 weights = exp(-0.5 * steps * steps / (deviation * deviation)) + 1e-6;
        float weight = weights.x + weights.y;
        vec2 reach = axis * pixel() * (dot(steps, weights) / weight);
        sum += (source(uv + reach) + source(uv - reach)) * weight;
        total += 2.0 * weight;
    }
    return sum / total;
}
