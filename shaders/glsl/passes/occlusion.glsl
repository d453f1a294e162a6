// How open each point is to its surroundings. Each pixel of a 4x4 block looks other ways.
uniform float radius;

// The smaller of the two steps to the neighbours, which is the one that stays on the surface.
vec3 slope(vec3 here, vec2 uv, vec2 reach) {
    vec3 ahead = scene_position(uv + reach) - here;
    vec3 behind = here - scene_position(uv - reach);
    return abs(ahead.z) < abs(behind.z) && uv.x + reach.x < 1.0 && uv.y + reach.y < 1.0 || min(uv.x - reach.x, uv.y - reach.y) < 0.0 ? ahead : behind;
}

vec4 effect(vec2 uv) {
    vec3 here = scene_position(uv);
    vec3 normal = normalize(cross(slope(here, uv, vec2(0.0, pixel().y)) / radius, slope(here, uv, vec2(pixel().x, 0.0)) / radius));
    float width = abs(mix(slab[0].x, slab[3].x, (here.z - slab[2].z) / (slab[5].z - slab[2].z)));
    float reach = min(radius / (2.0 * width * pixel_size.x), 0.1 / pixel().y);

    vec2 cell = mod(floor(uv / pixel()), 4.0);
    float turn = (cell.x * 4.0 + mod(cell.y + 2.0 * cell.x, 4.0)) / 16.0;
    float hidden = 0.0;
    for (int i = 0; i < 10; i++) {
        float angle = float(i) * 2.399963 + turn * 6.283185;
        vec2 steps = vec2(cos(angle), sin(angle)) * (reach * (float(i) + fract(turn * 5.0) + 0.5) / 10.5);
        vec2 tap = clamp(uv + floor(steps + 0.5) * pixel(), pixel() / 2.0, 1.0 - pixel() / 2.0);
        vec3 to = (scene_position(tap) - here) / radius;
        float squared = dot(to, to);
        hidden += max(dot(to, normal) * inversesqrt(squared + 0.001) - 0.15, 0.0) * clamp(2.0 - squared, 0.0, 1.0);
    }
    return vec4(is_background(uv) ? 1.0 : max(1.0 - hidden / 4.0, 0.0));
}
