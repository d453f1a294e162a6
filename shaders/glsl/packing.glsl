// Values that need more than a byte, in the four bytes that every device can draw to. They need highp,
// and a sampler that does not filter.

vec3 three_bytes(float whole) {
    vec3 shifted = floor(whole * vec3(1.0 / 65536.0, 1.0 / 256.0, 1.0));
    return (shifted - vec3(0.0, shifted.xy * 256.0)) / 255.0;
}

float whole_number(vec3 bytes) {
    return dot(floor(bytes * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0));
}

// From 0 to 1. White is the far plane.
vec4 pack_depth(float depth) {
    return vec4(three_bytes(floor(clamp(depth, 0.0, 1.0) * 16777215.0)), 1.0);
}

float unpack_depth(vec4 texel) {
    return whole_number(texel.rgb) / 16777215.0;
}

// An octahedron about Z, unfolded, with 12 bits on each axis.
vec3 pack_normal(vec3 normal) {
    vec2 level = normal.xy / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 0.001);
    vec2 folded = (1.0 - abs(level.yx)) * (step(0.0, level) * 2.0 - 1.0);
    vec2 steps = floor((normal.z < 0.0 ? folded : level) * 2047.0 + 2047.5);
    return three_bytes(steps.x * 4096.0 + steps.y);
}

vec3 unpack_normal(vec4 texel) {
    float whole = whole_number(texel.rgb);
    float high = floor(whole / 4096.0);
    vec2 level = vec2(high, whole - high * 4096.0) / 2047.0 - 1.0;
    float z = 1.0 - abs(level.x) - abs(level.y);
    return normalize(vec3(level + (step(0.0, level) * 2.0 - 1.0) * min(z, 0.0), z));
}
