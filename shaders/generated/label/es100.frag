#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define BEST_PRECISION highp
#else
#define BEST_PRECISION mediump
#endif
precision BEST_PRECISION float;
precision BEST_PRECISION int;

uniform BEST_PRECISION sampler2D u_texture;

varying vec2 v_uv;
varying vec3 v_edge;
varying vec4 v_color;

void main()
{
    vec4 texel = texture2D(u_texture, v_uv);
    float coverage = clamp(((texel.w - v_edge.x) * v_edge.y) + 0.5, 0.0, 1.0);
    gl_FragData[0] = v_color * mix(vec4(coverage), texel, vec4(v_edge.z));
}

