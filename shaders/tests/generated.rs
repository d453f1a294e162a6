//! The committed shaders are fresh, valid in every dialect, and within the floor.

use ashglow_shaders::*;
use std::path::Path;
use std::process::Command;

#[test]
fn they_match_their_sources() {
    let sources = source_fingerprint(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert_eq!(
        sources, GENERATED_FINGERPRINT,
        "the generated shaders are stale: run `make shaders`"
    );
}

/// As many as the floor can sample beside the environment.
fn seven_maps() -> Constants {
    let maps = std::array::from_fn(|map| if map < 7 { MapUse::Encoded } else { MapUse::Absent });
    Constants { maps, clearcoat: true, second_uvs: true, ..Default::default() }
}

fn floor_programs() -> impl Iterator<Item = (Program, Stages<&'static str>)> {
    let plain = Program::all().into_iter().filter(|program| !program.is_layered());
    plain.map(|program| (program, program.glsl(Dialect::Es100, Instancing::Uniforms).unwrap()))
}

/// The vectors that the declarations with this qualifier take up, if none shared a vector.
fn vectors(source: &str, qualifier: &str) -> usize {
    let declarations =
        source.lines().filter(|line| line.starts_with(qualifier) && !line.contains("sampler"));
    declarations
        .map(|line| line.split(['[', ']']).nth(1).map_or(1, |length| length.parse().unwrap()))
        .sum()
}

#[test]
fn they_fit_the_floor() {
    for (program, Stages { vertex, fragment }) in floor_programs() {
        let (name, fragment) =
            (program.name(), &program.specialize(fragment, &seven_maps(), false));
        assert!((1..=8).contains(&vectors(vertex, "attribute ")), "{name}");
        assert!((1..=8).contains(&vectors(vertex, "varying ")), "{name}");
        let least = usize::from(!matches!(program, Program::Pass(_)));
        assert!((least..=128).contains(&vectors(vertex, "uniform ")), "{name}");
        assert!(vectors(fragment, "uniform ") <= 64, "{name}");
        assert!(
            !vertex.contains("sampler") && fragment.matches("sampler2D").count() <= 8,
            "{name}"
        );
        assert!(!vertex.contains("#extension") && !fragment.contains("#extension"), "{name}");
        assert_eq!(fragment.matches("highp").count(), 1, "{name} uses highp outside its guard");
    }
}

#[test]
fn the_reference_compiler_links_them_under_the_strictest_limits() {
    let glslang = || Command::new("glslangValidator");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("glslang");
    std::fs::create_dir_all(&folder).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();

    // Appendix A of the GLSL ES 1.00 specification: only simple loops, and few kinds of indexing.
    let defaults =
        String::from_utf8(glslang().arg("-c").output().expect("glslang-tools is installed").stdout)
            .unwrap();
    let restrict = |line: &str| match line.split_once(' ') {
        Some((name, _)) if name.ends_with("Loops") || name.starts_with("general") => {
            format!("{name} 0\n")
        }
        _ => format!("{line}\n"),
    };
    write("es2.conf", &defaults.lines().map(restrict).collect::<String>());

    let mut linked = 0;
    for (program, dialect) in Program::all()
        .into_iter()
        .flat_map(|program| Dialect::ALL.map(|dialect| (program, dialect)))
    {
        for stages in [Instancing::Attributes, Instancing::Uniforms]
            .into_iter()
            .filter_map(|it| program.glsl(dialect, it))
        {
            write("shader.vert", stages.vertex);
            write("shader.frag", &program.specialize(stages.fragment, &seven_maps(), false));
            let limits = (dialect == Dialect::Es100).then_some("es2.conf");
            let output = glslang()
                .current_dir(&folder)
                .args(limits)
                .args(["-l", "shader.vert", "shader.frag"])
                .output()
                .unwrap();
            assert!(
                output.status.success(),
                "{} in {dialect:?}: {}",
                program.name(),
                String::from_utf8_lossy(&output.stdout)
            );
            linked += 1;
        }
    }
    assert!(linked >= 2 * Program::all().len());
}
