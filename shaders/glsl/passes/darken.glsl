// Multiplies the picture by the mean openness of a 4x4 block, leaving out what is on other surfaces.
uniform sampler2D openness;
// Its alpha is how much of each pixel labels and guides cover.
uniform sampler2D overlay;
uniform float radius;
uniform float strength;
// 0 if there are no labels or guides.
uniform float has_overlay;
// The depth at which fog starts, and how fast it thickens.
uniform vec2 fog;
uniform vec3 fog_color;

vec4 effect(vec2 uv) {
    float depth = scene_position(uv).z;
    vec2 sum = vec2(0.0);
    for (int y = -2; y < 2; y++) {
        for (int x = -2; x < 2; x++) {
            vec2 tap = uv + vec2(x, y) * pixel();
            sum += vec2(texture(openness, tap).r, 1.0) * max(1.0 - abs(scene_position(tap).z - depth) / radius, 0.0);
        }
    }
    float covered = texture(overlay, uv).a * has_overlay;
    float darkness = min((1.0 - sum.x / sum.y) * strength, 1.0) * (1.0 - covered);

    // Only the surface's own light is dimmed, and not the fog that lies before it.
    vec4 own = source(uv);
    vec3 light = to_light(own.rgb);
    float clarity = exp(-max((-depth - fog.x) * fog.y, 0.0));
    float brightest_surface = OUTPUT == OUTPUT_LIGHT ? 16000.0 : 1.0;
    vec3 surface = clamp(light - fog_color * (1.0 - clarity), 0.0, clarity * brightest_surface);
    return vec4(from_light(light - surface * darkness), own.a);
}
