#version 450
#include "common.glsl"

layout(set = 1, binding = 0) uniform sampler2D u_texture;

layout(location = 0) in vec4 v_color;
layout(location = 1) in vec2 v_uv;
layout(location = 2) in vec3 v_edge;
#ifdef EFFECTS
layout(location = 3) in vec4 v_place;
#include "packing.glsl"
#include "layers.glsl"
#endif
layout(location = 4) in vec4 v_cell;

layout(location = 0) out vec4 o_color;

void main() {
    // Multisampling shades a pixel at its centre even if that is outside the glyph, among other cells' texels.
    vec4 texel = texture(u_texture, clamp(v_uv, v_cell.xy, v_cell.zw));
    float coverage = clamp((texel.a - v_edge.x) * v_edge.y + 0.5, 0.0, 1.0);
    o_color = v_color * mix(vec4(coverage), texel, v_edge.z);
    if (OUTPUT == OUTPUT_LIGHT) {
        o_color.rgb = srgb_decode(o_color.rgb / max(o_color.a, 0.001)) * o_color.a;
    }
#ifdef EFFECTS
    if (!is_in_layer(v_place.xy / v_place.w * 0.5 + 0.5, v_place.z)) {
        discard;
    }
#endif
}
