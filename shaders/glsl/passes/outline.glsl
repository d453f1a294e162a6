// Draws round the outside of a silhouette.
uniform sampler2D silhouette;
// Its alpha is how much of each pixel labels and guides cover.
uniform sampler2D overlay;
// Premultiplied.
uniform vec4 ink;
// In pixels.
uniform float width;
// 0 if there are no labels or guides.
uniform float has_overlay;

vec4 effect(vec2 uv) {
    float near = 0.0;
    for (int i = 0; i < 24; i++) {
        // Every third tap is on an inner ring, which finds what is thinner than the outline.
        float angle = float(i) * 0.2617994;
        float reach = width * (fract(float(i) / 3.0 + 0.01) > 0.6 ? 0.5 : 1.0);
        near = max(near, texture(silhouette, uv + vec2(cos(angle), sin(angle)) * reach * pixel()).a);
    }
    vec4 line = ink * max(near - texture(silhouette, uv).a, 0.0);
    line *= 1.0 - texture(overlay, uv).a * has_overlay;
    return line + source(uv) * (1.0 - line.a);
}
