#version 450
#define VARYING out
#include "common.glsl"
#include "camera.glsl"
#include "instance.glsl"
#include "mesh_varyings.glsl"

layout(location = 0) in vec3 a_position;
#ifdef LIT
layout(location = 1) in vec3 a_normal;
#endif
#ifdef TEXTURED
layout(location = 2) in vec2 a_uv;
#endif
#ifdef VERTEX_COLORS
layout(location = 3) in vec4 a_color;
#endif
#ifdef MAPPED
layout(location = 4) in vec2 a_second_uv;
#ifdef LIT
layout(location = 5) in vec4 a_tangent;
#endif
#endif

#ifdef SKINNED
layout(location = 6) in vec4 a_joints;
layout(location = 7) in vec4 a_weights;

layout(set = 0, binding = 3) uniform Joints {
    vec4 joint_rows[3 * MAX_JOINTS];
};

vec4 skin_row(ivec4 first, int row) {
    return a_weights.x * joint_rows[first.x + row] + a_weights.y * joint_rows[first.y + row]
        + a_weights.z * joint_rows[first.z + row] + a_weights.w * joint_rows[first.w + row];
}
#endif

#ifdef LIT
// `rows` has the transform's rows for its columns.
void set_directions(mat3 rows) {
    // Scaled near 1 first, or the squares of a tiny or huge scale would leave float range.
    vec3 size = abs(rows[0]) + abs(rows[1]) + abs(rows[2]);
    rows *= 1.0 / (size.x + size.y + size.z);
    // The cofactor matrix is the inverse transpose up to a factor, of which only the sign matters.
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float handedness = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 normal = (WITHOUT_NORMALS == 1 ? vec3(0.0, 0.0, 1.0) : a_normal) * cofactors;
    v_normal = normal * handedness / max(length(normal), 1e-18);
#ifdef MAPPED
    vec3 tangent = a_tangent.xyz * rows;
    v_tangent = vec4(tangent / max(length(tangent), 1e-18), a_tangent.w * handedness);
#endif
}
#endif

#ifdef EFFECTS
#include "ribbon.glsl"
#endif

void main() {
    mat3 rows = mat3(i_row0.xyz, i_row1.xyz, i_row2.xyz);
    vec3 translation = vec3(i_row0.w, i_row1.w, i_row2.w) + shift;
#ifdef SKINNED
    ivec4 first = ivec4(min(a_joints * 65535.0 + 0.5, float(MAX_JOINTS) - 0.5)) * 3;
    vec4 x = skin_row(first, 0);
    vec4 y = skin_row(first, 1);
    vec4 z = skin_row(first, 2);
    translation += vec3(x.w, y.w, z.w) * rows;
    rows = mat3(x.xyz, y.xyz, z.xyz) * rows;
#endif
    vec3 world = a_position * rows + translation;
    gl_Position = project(world);
    gl_PointSize = 1.0;

    vec4 color = i_color;
#ifdef LINEAR_COLOR
    color.rgb = srgb_decode(color.rgb);
#endif
#ifdef VERTEX_COLORS
    color *= vec4(srgb_decode(a_color.rgb), a_color.a);
#endif
    v_color = color;

#if defined(LAYERED)
    v_uv = vec3(a_uv, i_surface.z * 255.0);
#elif defined(MAPPED)
    v_uv = vec4(WITHOUT_UVS == 1 ? vec2(0.0) : a_uv, SECOND_UVS == 1 ? a_second_uv : vec2(0.0));
#elif defined(TEXTURED)
    v_uv = a_uv;
    // Stored in 32768ths, so that every texel edge of a page is exact.
    v_rect = i_rect * (65535.0 / 32768.0);
#endif

#ifdef LIT
    set_directions(rows);
    v_position = world * unit;
    v_surface.xy = i_surface.xy;
#endif
#ifdef EFFECTS
    if (RIBBON != 0) {
        gl_Position = for_this_api(ribbon_corner(world, a_tangent.xyz * rows + translation));
    }
    // A plane that is off is not in the block.
    vec4 point = vec4(world, 1.0);
    v_surface.z = OUTPUT == OUTPUT_DEPTH || PEEL == 1 ? dot(depth_plane, point) : 0.0;
    v_surface.w = FOG == 1 ? dot(fog_plane, point) : 0.0;
    v_clip = CLIP == 1 ? point * mat4(clip_planes[0], clip_planes[1], clip_planes[2], clip_planes[3]) * unit : vec4(0.0);
#ifdef CUSTOM
    v_local = a_position;
#endif
#endif
}
