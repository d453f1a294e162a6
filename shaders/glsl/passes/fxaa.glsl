// After Lottes: finds which way an edge runs from four corners of the pixel, and blurs along it.

// Its alpha is where there are labels. They are antialiased already, and small ones would smear.
uniform sampler2D labels;
// The corner and size of the part of it that lies over the picture. The size is 0 if there are none.
uniform vec4 labels_part;

float label_at(vec2 uv) {
    return texture(labels, labels_part.xy + uv * labels_part.zw).a;
}

float luma(vec4 color) {
    // With alpha, so that a dark outline on nothing is an edge too.
    return dot(color, vec4(0.24, 0.47, 0.09, 0.2));
}

vec4 effect(vec2 uv) {
    vec2 falling = pixel() * 0.5;
    vec2 rising = vec2(falling.x, -falling.y);
    vec4 own = source(uv);
    vec4 corners = vec4(luma(source(uv - falling)), luma(source(uv + rising)), luma(source(uv - rising)), luma(source(uv + falling)));
    float least = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), luma(own));
    float most = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), luma(own));

    vec2 along = vec2(dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4(1.0, -1.0, 1.0, -1.0)));
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.1 * (most - least) + 0.01), -6.0, 6.0) * pixel();
    vec4 near = (source(uv + along / 6.0) + source(uv - along / 6.0)) / 2.0;
    vec4 wide = near / 2.0 + (source(uv + along / 2.0) + source(uv - along / 2.0)) / 4.0;
    // The wide taps count only while they stay on the edge.
    float stray = max(least - luma(wide), luma(wide) - most);
    float edge = smoothstep(0.03, 0.08, most - least);
    if (labels_part.z > 0.0) {
        float nearby = label_at(uv - falling) + label_at(uv + rising) + label_at(uv - rising) + label_at(uv + falling);
        edge *= 1.0 - min(nearby * 32.0, 1.0);
    }
    return mix(own, mix(wide, near, smoothstep(0.0, 0.02, stray)), edge);
}
