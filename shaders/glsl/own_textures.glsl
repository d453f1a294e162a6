// The samplers of a material's rarer maps, which a custom shader has for textures of its own.

layout(set = 1, binding = 5) uniform sampler2D u_transmission;
layout(set = 1, binding = 6) uniform sampler2D u_coat;
layout(set = 1, binding = 7) uniform sampler2D u_coat_roughness;
layout(set = 1, binding = 8) uniform sampler2D u_coat_normal;
layout(set = 1, binding = 9) uniform sampler2D u_specular;
layout(set = 1, binding = 10) uniform sampler2D u_specular_color;
