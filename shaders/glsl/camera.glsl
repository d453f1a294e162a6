layout(set = 0, binding = 0) uniform Camera {
    // From camera-relative world space, or from canvas pixels, to Vulkan's clip space.
    mat4 clip_from_world;
    // Added to each instance's translation. It is 0 for those that are camera-relative already.
    vec3 shift;
    // Brings the distances in view near 1, so that mediump can hold them and their squares.
    float unit;
#ifdef EFFECTS
    // A logical pixel in clip space: across and down at w = 1, and towards the eye.
    vec3 pixel;
    // Each gives a value for a point: its depth from 0 to 1, the fog before it, and how far it is cut away.
    vec4 depth_plane;
    vec4 fog_plane;
    vec4 clip_planes[4];
#endif
};

#ifdef OPENGL
// Set when drawing to a window, whose first row is at the bottom.
layout(constant_id = 31) const int FLIP_Y = 0;
#endif

vec4 for_this_api(vec4 clip) {
#ifdef OPENGL
    clip.z = 2.0 * clip.z - clip.w;
    if (FLIP_Y == 1) {
        clip.y = -clip.y;
    }
#endif
    return clip;
}

vec4 project(vec3 point) {
    return for_this_api(clip_from_world * vec4(point, 1.0));
}
