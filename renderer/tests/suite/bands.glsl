// Left of the edge in the world, a surface is tinted by a texture. Above its own middle, it has no alpha.
uniform float edge = 0.0;
uniform vec3 tint = vec3(1.0);
uniform sampler2D paper;

void surface(inout Surface s, Point at) {
    if (at.world.x < edge) {
        s.base *= tint;
    }
    s.base *= texture(paper, at.uv).rgb;
    s.alpha *= step(at.position.y, 0.0);
}
