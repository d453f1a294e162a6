// Adds the light of a smaller picture, enlarged through a tent filter.
uniform sampler2D smaller;
// Of the source, and of the smaller picture.
uniform vec2 shares;

vec4 effect(vec2 uv) {
    vec2 other = vec2(pixel().x, -pixel().y);
    vec4 sum = texture(smaller, uv + pixel()) + texture(smaller, uv - pixel()) + texture(smaller, uv + other)
        + texture(smaller, uv - other);
    vec4 own = source(uv);
    vec3 color = from_light(to_light(own.rgb) * shares.x + to_light(sum.rgb / 4.0) * shares.y);
    return vec4(color, max(own.a, min(brightest(color), 1.0)));
}
