// Deferred lighting: adds up to eight lights to the packed sum of the earlier ones, which is the source.
uniform sampler2D colors;
uniform sampler2D normals;
// 0 for the first lights of a tile.
uniform float carried;

vec4 effect(vec2 uv) {
    vec4 color = texture(colors, uv);
    vec4 normal = texture(normals, uv);
    Surface s = plain_surface(vec4(srgb_decode(color.rgb), 1.0), color.a, normal.a, unpack_normal(normal));
    vec3 position = scene_position(uv);
    vec4 shares = vec4(1.0);
    if (SHADOWS == 1) {
        shares = unshadowed(position, s.normal);
    }
    vec3 on_coat = vec3(0.0);
    return pack_light(lamplight_on(s, position, eye_from(position), shares, on_coat) + carried * unpack_light(source(uv)));
}
