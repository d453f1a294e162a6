// Shows the view's depth in red, that of an attachment in green, and its normal's x in blue.
uniform sampler2D depths;
uniform sampler2D normals;
uniform float far = 20.0;

vec4 effect(vec2 uv) {
    return vec4(-scene_position(uv).z / far, unpack_depth(texture(depths, uv)), unpack_normal(texture(normals, uv)).x, source(uv).a);
}
