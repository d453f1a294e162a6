// A flat, unlit colour stays sRGB-encoded all the way, so it arrives exactly and costs nothing.
#if defined(LIT) || defined(TEXTURED) || defined(VERTEX_COLORS)
#define LINEAR_COLOR
#endif

layout(location = 0) VARYING vec4 v_color;
#if defined(LAYERED)
layout(location = 1) VARYING vec3 v_uv;
#elif defined(MAPPED)
layout(location = 1) VARYING vec4 v_uv;
#elif defined(TEXTURED)
layout(location = 1) VARYING vec2 v_uv;
layout(location = 2) VARYING vec4 v_rect;
#endif
#ifdef LIT
layout(location = 3) VARYING vec3 v_normal;
layout(location = 4) VARYING vec3 v_position;
#ifdef EFFECTS
// Metallic, roughness, depth and fog.
layout(location = 5) VARYING vec4 v_surface;
layout(location = 6) VARYING vec4 v_clip;
#ifdef CUSTOM
layout(location = 7) VARYING vec3 v_local;
#endif
#else
layout(location = 5) VARYING vec2 v_surface;
#endif
#ifdef MAPPED
layout(location = 2) VARYING vec4 v_tangent;
#endif
#endif
