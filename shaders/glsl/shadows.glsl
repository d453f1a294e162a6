// Each shadow map is a tile of one atlas, and holds packed depths. The floor has no uniforms to spare for
// matrices, so a tile's axes are worked out from its light, just as `shadows.rs` does.

layout(set = 1, binding = 12) uniform sampler2D u_shadows;

// No scene is built along it, so no light is parallel to it.
const vec3 ASKEW = vec3(0.123, 0.98, 0.157);

// Across, down and along the light.
vec3 seen_along(vec3 forward, vec3 up, vec3 point) {
    vec3 right = normalize(cross(forward, up));
    return vec3(dot(point, right), dot(point, cross(forward, right)), dot(point, forward));
}

// The share of the 3x3 texels about `at` that are no nearer than it, weighed by a quadratic B-spline.
float filtered_shadow(float tile, vec3 at) {
    float row = floor((tile + 0.5) / tiles_across);
    vec2 place = (vec2(tile - row * tiles_across, row) + at.xy * 0.5 + 0.5) * tile_side;
    vec2 middle = floor(place) + 0.5;
    vec2 off = place - middle;
    float lit = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 tap = vec2(x, y);
            vec2 outer = 0.5 + tap * off;
            vec2 weight = mix(0.75 - off * off, 0.5 * outer * outer, abs(tap));
            lit += weight.x * weight.y * step(at.z, unpack_depth(texture(u_shadows, (middle + tap) * atlas_texel)));
        }
    }
    return max(abs(at.x), abs(at.y)) < 1.0 - 4.0 / tile_side ? lit : 1.0;
}

// In texels: how far a surface is lifted so that no tap of the filter finds the surface itself.
float clearance(vec3 normal, vec3 to_light) {
    return 2.2 * length(cross(normal, to_light)) + 0.5;
}

// A map is its centre, 1 over its half width, and 1 more than its tile, all in the scene's sphere.
float sun_shadow(vec4 map, bool has_cascades, vec3 to_light, vec3 position, vec3 normal) {
    vec3 at = seen_along(-to_light, ASKEW, (position - scene_sphere.xyz) * scene_sphere.w);
    for (int i = 0; i < 2; i++) {
        vec2 apart = abs(at.xy - cascades[i].xy) * cascades[i].z;
        if (has_cascades && cascades[i].w > 0.5 && max(apart.x, apart.y) < 1.0 - 16.0 / tile_side) {
            map = cascades[i];
        }
    }
    at += seen_along(-to_light, ASKEW, normal) * (clearance(normal, to_light) * 2.0 / (map.z * tile_side));
    return filtered_shadow(map.w - 1.0, vec3((at.xy - map.xy) * map.z, min(at.z * 0.5 + 0.5, 1.0)));
}

// A map is the tangent of half its angle, 1 over its reach, 1 if it is a cube, and 1 more than its tile.
float lamp_shadow(vec4 map, vec3 axis, vec3 from_lamp, vec3 normal) {
    float texel = length(from_lamp) * 2.0 * map.x / tile_side;
    from_lamp += normal * (clearance(normal, normalize(from_lamp)) * texel);
    vec3 size = abs(from_lamp);
    vec3 major = size.x >= max(size.y, size.z) ? vec3(1.0, 0.0, 0.0) : size.y >= size.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    float backwards = step(dot(major, from_lamp), 0.0);
    bool is_cube = map.z > 0.5;
    vec3 forward = is_cube ? major * (1.0 - 2.0 * backwards) : normalize(axis);
    vec3 at = seen_along(forward, is_cube ? major.yzx : ASKEW, from_lamp);
    float face = map.z * (dot(major, vec3(0.0, 2.0, 4.0)) + backwards);
    return filtered_shadow(map.w - 1.0 + face, vec3(at.xy / (max(at.z, 1e-9) * map.x), min(at.z * map.y, 1.0)));
}

// How much of each of the first four lights gets here. Those with shadows come first.
vec4 unshadowed(vec3 position, vec3 normal) {
    vec4 shares = vec4(1.0);
    for (int i = 0; i < 4; i++) {
        if (shadows[i].w < 0.5) {
            break;
        }
        float share;
        if (lights[3 * i].w == 0.0) {
            share = sun_shadow(shadows[i], i == 0, lights[3 * i].xyz, position, normal);
        } else {
            share = lamp_shadow(shadows[i], -lights[3 * i + 2].xyz, position - lights[3 * i].xyz, normal);
        }
        shares = mix(shares, vec4(share), vec4(equal(ivec4(0, 1, 2, 3), ivec4(i))));
    }
    return shares;
}
