// The fields of `Instance`: vertex attributes, or, on a device that cannot instance, a uniform
// array indexed by which copy of the mesh the vertex belongs to.

#ifdef UNIFORM_INSTANCES
#ifdef SKINNED
// Its joints leave room for one instance, and no attribute to number copies with.
#define a_copy 0
#else
layout(location = 6) in float a_copy;
#endif
layout(set = 0, binding = 4) uniform Instances {
    vec4 instances[INSTANCE_ARRAY_VECTORS];
};
#define INSTANCE_FIELD(n) instances[int(a_copy) * INSTANCE_VECTORS + n]
#define i_row0 INSTANCE_FIELD(0)
#define i_row1 INSTANCE_FIELD(1)
#define i_row2 INSTANCE_FIELD(2)
#define i_color INSTANCE_FIELD(3)
#define i_surface INSTANCE_FIELD(4)
#define i_rect INSTANCE_FIELD(5)
#else
layout(location = 8) in vec4 i_row0;
layout(location = 9) in vec4 i_row1;
layout(location = 10) in vec4 i_row2;
layout(location = 11) in vec4 i_color;
#if defined(LIT) || defined(LAYERED)
layout(location = 12) in vec4 i_surface;
#endif
#if INSTANCE_VECTORS > 5
layout(location = 13) in vec4 i_rect;
#endif
#endif
