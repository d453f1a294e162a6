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

#ifdef LIT
// The cofactor matrix is the inverse transpose up to a factor, of which only the sign matters.
vec3 world_normal(vec3 x, vec3 y, vec3 z) {
    // Scaled near 1 first, or the squares of a tiny or huge scale would leave float range.
    vec3 size = abs(x) + abs(y) + abs(z);
    float unit = 1.0 / (size.x + size.y + size.z);
    x *= unit;
    y *= unit;
    z *= unit;
    vec3 normal = a_normal * mat3(cross(y, z), cross(z, x), cross(x, y));
    float handedness = dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0;
    return normal * handedness / max(length(normal), 1e-18);
}
#endif

void main() {
    vec3 translation = vec3(i_row0.w, i_row1.w, i_row2.w) + shift.xyz;
    vec3 world = a_position * mat3(i_row0.xyz, i_row1.xyz, i_row2.xyz) + translation;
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
#elif defined(TEXTURED)
    v_uv = a_uv;
    // Stored in 32768ths, so that every texel edge of a page is exact.
    v_rect = i_rect * (65535.0 / 32768.0);
#endif

#ifdef LIT
    v_normal = world_normal(i_row0.xyz, i_row1.xyz, i_row2.xyz);
    v_to_eye = eye.xyz - world * eye.w;
    v_metallic_roughness = i_surface.xy;
#endif
}
