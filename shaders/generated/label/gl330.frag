#version 330

uniform sampler2D u_texture;

in vec2 v_uv;
in vec3 v_edge;
layout(location = 0) out vec4 o_color;
in vec4 v_color;

void main()
{
    vec4 texel = texture(u_texture, v_uv);
    float coverage = clamp(((texel.w - v_edge.x) * v_edge.y) + 0.5, 0.0, 1.0);
    o_color = v_color * mix(vec4(coverage), texel, vec4(v_edge.z));
}

