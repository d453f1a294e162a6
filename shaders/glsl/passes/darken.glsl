// Multiplies the picture by the mean openness of a 4x4 block, leaving out what is on other surfaces.
uniform sampler2D openness;
uniform float radius;
uniform float strength;

vec4 effect(vec2 uv) {
    float depth = scene_position(uv).z;
    vec2 sum = vec2(0.0);
    for (int y = -2; y < 2; y++) {
        for (int x = -2; x < 2; x++) {
            vec2 tap = uv + vec2(x, y) * pixel();
            sum += vec2(texture(openness, tap).r, 1.0) * max(1.0 - abs(scene_position(tap).z - depth) / radius, 0.0);
        }
    }
    vec4 own = source(uv);
    return vec4(from_light(to_light(own.rgb) * max(mix(1.0, sum.x / sum.y, strength), 0.0)), own.a);
}
