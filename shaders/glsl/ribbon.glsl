// A line or point with a width is a quad on the screen, with room for round ends. Each corner has the
// other end for its tangent, whose w is 1 at the start and 2 at the end, and negative on one side.

// In widths. It keeps all of a line in front of a surface that it lies on, at up to 76 degrees from head-on.
const float LIFT = 2.0;

// Where the near plane cuts the line, `world` is moved to the cut.
vec4 ribbon_corner(inout vec3 world, vec3 other_end) {
    float heading = 3.0 - 2.0 * abs(a_tangent.w);
    float radius = dot(i_surface.zw, vec2(256.0, 1.0)) * (255.0 / 512.0);
    vec4 own = clip_from_world * vec4(world, 1.0);
    vec4 other = clip_from_world * vec4(other_end, 1.0);

    // The same at all four corners. A cut at the plane itself could be rounded to behind the eye.
    float scale = 1.0 / max(max(abs(own.w), abs(other.w)), 1e-30);
    own *= scale;
    other *= scale;
    vec2 ahead = vec2(own.z, other.z) - 1e-5;
    // In the mesh's units: how much of it is drawn.
    float extent = distance(a_position, a_tangent.xyz);
    float dashes_moved = 0.0;
    if (max(ahead.x, ahead.y) <= 0.0) {
        return vec4(0.0, 0.0, -1.0, 1.0);
    } else if (ahead.x < 0.0) {
        float share = ahead.x / (ahead.x - ahead.y);
        own = mix(own, other, share);
        world = mix(world, other_end, share);
        dashes_moved = extent * share;
        extent -= dashes_moved;
    } else if (ahead.y < 0.0) {
        float share = ahead.y / (ahead.y - ahead.x);
        other = mix(other, own, share);
        extent *= 1.0 - share;
    }

    vec2 along = (other.xy / other.w - own.xy / own.w) / pixel.xy;
    float span = length(along);
    vec2 inward = span > 0.001 ? along / span : vec2(heading, 0.0);
    vec2 across = vec2(-inward.y, inward.x) * (heading * sign(a_tangent.w));
    own.xy += (across - inward) * pixel.xy * (radius * own.w);
    own.z = max(own.z - pixel.z * (2.0 * LIFT * radius * scale), own.z * 0.01);
    if (RIBBON == RIBBON_DASHED) {
        // The pattern runs on into the round end, and is not stretched over it.
        v_uv.z += heading * (dashes_moved - extent * min(radius * own.w / (max(span, 0.001) * other.w), 1.0));
    }

    // In radii: how far past each end, and how far across. Times w, it interpolates evenly on the screen.
    // Rounding the ends of a thin one could leave no pixel of it.
    vec2 past = vec2(1.0, -1.0 - span / radius);
    v_tangent.xyz = vec3(heading > 0.0 ? past : past.yx, sign(a_tangent.w)) * (radius > 1.25 ? own.w : 0.0);
    return own;
}
