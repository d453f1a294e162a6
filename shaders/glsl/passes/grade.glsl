// In linear light.
uniform vec3 gain;
uniform float saturation;
uniform float contrast;
uniform float vignette;

vec4 effect(vec2 uv) {
    vec4 own = source(uv);
    vec3 light = srgb_decode(min(own.rgb / max(own.a, 0.001), 1.0)) * gain;
    light = mix(vec3(dot(light, vec3(0.2126, 0.7152, 0.0722))), light, saturation);
    light *= 1.0 - vignette * smoothstep(0.1, 0.5, dot(uv - 0.5, uv - 0.5));
    return vec4(clamp((srgb_encode(light) - 0.5) * contrast + 0.5, 0.0, 1.0), 1.0) * own.a;
}
