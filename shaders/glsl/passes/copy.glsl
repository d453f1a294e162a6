// The origin and size of what is copied.
uniform vec4 part;

vec4 effect(vec2 uv) {
    return source(part.xy + uv * part.zw);
}
