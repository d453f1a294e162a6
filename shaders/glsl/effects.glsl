// The end of the mesh program that has every effect. Constants say which of them are on.

#include "packing.glsl"
#include "shadows.glsl"
#include "layers.glsl"

#ifdef CUSTOM
struct Point {
    vec3 position;
    vec3 world;
    vec3 to_eye;
    vec2 uv;
    vec2 screen;
};

void load_parameters();
void surface(inout Surface s, Point at);
#endif

vec4 picture(Surface s, vec3 smooth_normal, vec2 screen) {
    vec4 color = vec4(s.base, 1.0);
    if (UNLIT == 0) {
        if (RIM == 1) {
            s.emissive += rim.rgb * pow(max(1.0 - abs(dot(s.normal, eye_from(v_position))), 0.0001), rim.a);
        }
        vec3 lamplight = vec3(0.0);
        if (DEFERRED == 1) {
            lamplight = unpack_light(texture(u_backdrop, screen));
        }
        vec4 shares = vec4(1.0);
        if (SHADOWS == 1) {
            shares = unshadowed(v_position, smooth_normal);
        }
        color = lit(s, shares, lamplight);
    }
    if (FOG == 1) {
        color.rgb = mix(fog_color, color.rgb, exp(-max(v_surface.w, 0.0)));
    }
    if (OUTPUT == OUTPUT_COLOR) {
        color.rgb = srgb_encode(color.rgb);
    }
    return vec4(color.rgb, 1.0) * (color.a * (ALPHA == ALPHA_BLEND ? clamp(s.alpha, 0.0, 1.0) : 1.0));
}

void main() {
    vec2 screen = gl_FragCoord.xy * to_backdrop.xy + to_backdrop.zw;
    Surface s = surface_of(base_color());
#ifdef CUSTOM
    load_parameters();
    surface(s, Point(v_local, origin.xyz + v_position * origin.w, eye_from(v_position), v_uv.xy, screen));
    s.normal /= max(length(s.normal), 0.001);
    s.metallic = clamp(s.metallic, 0.0, 1.0);
    s.roughness = clamp(s.roughness, 0.0, 1.0);
    // Never so, but the optimiser cannot tell. Validation warns of a varying that is written and not read.
    if (OUTPUT < 0) {
        s.base = v_local;
    }
#endif

    if (OUTPUT == OUTPUT_DEPTH) {
        o_color = pack_depth(v_surface.z);
    } else if (OUTPUT == OUTPUT_BASE) {
        o_color = vec4(srgb_encode(s.base), s.metallic);
    } else if (OUTPUT == OUTPUT_NORMAL) {
        o_color = vec4(pack_normal(s.normal), s.roughness);
    } else {
        o_color = finite(picture(s, facing_normal(), screen));
    }

    // Last, since the choice of mip level needs the neighbouring fragments to be running.
    bool is_absent = ALPHA == ALPHA_MASK && s.alpha < cutoff;
    if (CLIP == 1) {
        is_absent = is_absent || any(greaterThan(v_clip, vec4(0.0)));
    }
    if (PEEL == 1) {
        is_absent = is_absent || !is_in_layer(screen, v_surface.z);
    }
    if (RIBBON != 0) {
        vec3 local = v_tangent.xyz * gl_FragCoord.w;
        float past = max(local.x, local.y);
        is_absent = is_absent || (past > 0.0 && length(vec2(past, local.z)) > 1.0);
    }
    if (RIBBON == RIBBON_DASHED) {
        is_absent = is_absent || fract(v_uv.z * normal_scale) > dash_share;
    }
    if (ALPHA == ALPHA_MASK || CLIP == 1 || PEEL == 1 || RIBBON != 0) {
        if (is_absent) {
            discard;
        }
    }
}
