//! Users' shaders, and what is said of their mistakes.

use ashglow_shaders::{Bundle, compile::Compiler};

fn pass(declarations: &str, statement: &str) -> Result<Bundle, String> {
    let text = format!(
        "uniform vec2 eye = vec2(1, 2.5); {declarations}\nvec4 effect(vec2 uv) {{\n{statement}\nreturn source(uv + eye);\n}}\n"
    );
    Compiler::new().unwrap().bundle("my pass.glsl", &text).map_err(|error| error.to_string())
}

#[test]
fn a_shader_as_people_save_it_has_the_same_interface() {
    let clean = pass("uniform sampler2D paper;", "").unwrap();
    assert_eq!(clean.interface.parameters[0].default[..2], [1.0, 2.5]);
    assert!(
        clean.interface.textures == ["paper"]
            && clean.interface.is_pass
            && !clean.interface.reads_depth
    );
    for text in [
        format!("#version 450\n{}", clean.source).replace('\n', "\r\n"),
        clean.source.replace('\n', "\r"),
        clean.source.replace(' ', "\u{a0}"),
        format!("/* uniform int größe;\nscene_position */ // uniform\n{}", clean.source),
        clean.source.replace("uniform ", "uniform\thighp\n"),
    ] {
        assert_eq!(
            Compiler::new().unwrap().bundle("C:\\a.glsl", &text).unwrap().interface,
            clean.interface
        );
    }
}

#[test]
fn what_the_floor_allows_compiles() {
    let statement = "float w[3]; for (int i = 0; i < 2; i++) { for (float x = 0.; x < 1.; x += .5) { w[i + 1] = uv[i] * x; if (x > uv.x) break; } }";
    pass("", statement).unwrap();
}

#[test]
fn a_mistake_is_given_its_file_and_line() {
    for (declarations, statement, expected) in [
        ("", "float x = nothing;", ":3: error: 'nothing'"),
        ("", "float größe;", ":3: error: GLSL has no character 'ö'"),
        ("", "\0", ":3: error: GLSL has no character '\\0'"),
        ("", "float x = eye;", ":3: error:"),
        ("uniform int count;", "", ":1: error: a uniform must be"),
        ("uniform float a[2];", "", ":1: error: write one"),
        ("uniform float eye;", "", ":1: error: 'eye' is declared twice"),
        ("uniform vec3 a = vec3(1, 2);", "", ":1: error: the value of 'a'"),
        ("", "uv = dFdx(uv);", ":3: error: OpenGL ES 2.0 does not have derivatives"),
        (
            "",
            "uv.x = float(int(uv.y) & 1);",
            ":3: error: OpenGL ES 2.0 does not have operations on bits",
        ),
        ("", "uv.x = float(int(uv.y) % 2);", "%"),
        ("", "uv = round(uv);", "this built-in function"),
        ("uniform sampler2D a;", "uv = texelFetch(a, ivec2(0), 0).xy;", "but texture()"),
        (
            "",
            "while (uv.x < 1.0) { uv.x *= 2.0; }",
            ":3: error: OpenGL ES 2.0 does not have any loop",
        ),
        ("", "for (int i = 0; i < int(eye.x); i++) { uv *= 2.0; }", "any loop"),
        ("", "for (int i = int(eye.x); i < 4; i++) { uv *= 2.0; }", "any loop"),
        ("", "for (int i = 0; i < 4; i++) { i++; }", "any loop"),
        ("", "uv.x = uv[int(eye.x)];", "indices"),
        ("", "float w[2] = float[](1.0, 2.0); uv.x = w[0];", "array constructors"),
        ("", "gl_FragDepth = 0.5;", "this built-in variable"),
    ] {
        let message = pass(declarations, statement).err().unwrap_or_default();
        assert!(
            message.starts_with("my pass.glsl:") && message.contains(expected),
            "{statement}: {message}"
        );
    }
}

#[test]
fn a_damaged_bundle_is_refused() {
    let bytes = pass("", "").unwrap().encode();
    assert!(Bundle::decode(&bytes).is_ok());
    for at in (0..bytes.len()).step_by(97) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1;
        assert!(Bundle::decode(&damaged).is_err() && Bundle::decode(&bytes[..at]).is_err());
    }
}
