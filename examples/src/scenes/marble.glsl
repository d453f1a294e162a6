// Veins of metal through stone. `make shaders` compiles it to marble.shader.

uniform vec3 vein = vec3(1.0, 0.6, 0.2);
uniform float scale = 3.0;

void surface(inout Surface s, Point at) {
    vec3 p = at.position * scale;
    for (int i = 1; i <= 3; i++) {
        p += sin(p.yzx * float(i)) / float(i + 1);
    }
    float in_vein = 1.0 - smoothstep(0.15, 0.3, abs(sin(p.x + p.y + p.z)));
    s.base = mix(s.base, vein, in_vein);
    s.metallic = in_vein;
    s.roughness = mix(0.25, 0.4, in_vein);
}
