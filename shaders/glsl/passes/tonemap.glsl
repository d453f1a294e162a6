// From the linear light of an HDR view to the screen.

vec4 effect(vec2 uv) {
    vec4 own = source(uv);
    return vec4(srgb_encode(tone_map(own.rgb / max(own.a, 0.001))), 1.0) * min(own.a, 1.0);
}
