#version 450
#include "camera.glsl"
#include "instance.glsl"

layout(location = 0) in vec3 a_position;

layout(location = 0) out vec4 v_color;
layout(location = 1) out vec2 v_uv;
layout(location = 2) out vec3 v_edge;
#ifdef EFFECTS
// In clip space, but with the depth that layers are cut by.
layout(location = 3) out vec4 v_place;
#endif
// The corners of the glyph's cell.
layout(location = 4) out vec4 v_cell;

void main() {
    vec4 corner = vec4(a_position.xy, 0.0, 1.0);
    vec4 point = vec4(dot(i_row0, corner), dot(i_row1, corner), dot(i_row2, corner), 1.0);
    gl_Position = project(point.xyz);
#ifdef EFFECTS
    v_place = clip_from_world * point;
    v_place.z = dot(depth_plane, point);
#endif
    v_color = vec4(i_color.rgb * i_color.a, i_color.a);
    v_cell = vec4(i_rect.xy, i_rect.xy + i_rect.zw) * (65535.0 / 32768.0);
    v_uv = mix(v_cell.xy, v_cell.zw, a_position.xy);
    // A flat glyph has no use for its transform's third column, which holds: the field's value at
    // the edge, how fast coverage grows past it, and 1 if the texels are a picture and no field.
    // The CPU works out the second, since ES 2.0 has no derivatives.
    v_edge = vec3(i_row0.z, i_row1.z, i_row2.z);
}
