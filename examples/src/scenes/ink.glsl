// Draws a line wherever depth jumps. `make shaders` compiles it to ink.shader.

uniform vec3 ink = vec3(0.02, 0.02, 0.04);

vec4 effect(vec2 uv) {
    float here = scene_position(uv).z;
    float jump = 0.0;
    for (int i = 0; i < 2; i++) {
        vec2 reach = vec2(i, 1 - i) * pixel() * 2.0;
        jump = max(jump, abs(scene_position(uv + reach).z + scene_position(uv - reach).z - 2.0 * here));
    }
    return mix(source(uv), vec4(ink, 1.0), smoothstep(0.01, 0.02, jump / abs(here)));
}
