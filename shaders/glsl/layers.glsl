// A layer of translucent surfaces lies between these two depths.
layout(set = 1, binding = 13) uniform sampler2D u_nearer;
layout(set = 1, binding = 14) uniform sampler2D u_farther;

bool is_in_layer(vec2 screen, float depth) {
    // Two programs may round one depth differently.
    depth -= 2e-6;
    return depth > unpack_depth(texture(u_nearer, screen)) && depth <= unpack_depth(texture(u_farther, screen));
}
