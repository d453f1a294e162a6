//! Rewrites `generated/` from `glsl/`. It also writes a bundle beside each GLSL file that it is given.

use ashglow_shaders::compile::{Compiler, Result, forms};
use ashglow_shaders::{Instancing, Program, source_fingerprint};
use std::{collections::BTreeMap, fmt::Write, fs, path::Path, process::ExitCode};

/// Paths by their contents, so that programs whose stage comes out the same share a file.
type Files = BTreeMap<Vec<u8>, String>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> ExitCode {
    match generate() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn generate() -> Result<()> {
    let compiler = Compiler::new()?;
    for file in std::env::args().skip(1) {
        let bundle = compiler.bundle(&file, &fs::read_to_string(&file)?)?;
        fs::write(Path::new(&file).with_extension("shader"), bundle.encode())?;
    }
    let mut files = Files::new();
    let mut table = format!(
        "// Written by `make shaders`. Do not edit.\n\n\
         /// The [`source_fingerprint`] that the embedded shaders were generated from.\n\
         pub const GENERATED_FINGERPRINT: u64 = {:#018x};\n\n\
         static PROGRAMS: &[Generated] = &[\n",
        source_fingerprint(Path::new(ROOT))?
    );
    for program in Program::all() {
        table += &generate_program(&compiler, program, &mut files)?;
    }
    files.insert((table + "];\n").into_bytes(), "table.rs".into());

    // Only now, so that a shader error leaves the crate able to build its generator.
    let folder = Path::new(ROOT).join("generated");
    fs::remove_dir_all(&folder)?;
    for (bytes, name) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// Adds every form of `program` to `files`, and returns its entry in the table.
fn generate_program(compiler: &Compiler, program: Program, files: &mut Files) -> Result<String> {
    let name = program.name();
    let mut entry = format!("    Generated {{\n        name: {name:?},\n");
    for form in forms(program) {
        let mut fields = vec![];
        for (bytes, stage) in compiler.built_in(program, form)?.into_iter().zip(["vert", "frag"]) {
            let (include, file) = match form {
                None => ("bytes", format!("{stage}.spv")),
                Some((dialect, Instancing::Attributes)) => ("str", format!("{dialect:?}.{stage}")),
                Some((dialect, _)) => ("str", format!("{dialect:?}-uniform-instances.{stage}")),
            };
            let path = files.entry(bytes).or_insert(format!("{name}/{}", file.to_lowercase()));
            fields.push(format!("include_{include}!({path:?})"));
        }
        let stages = format!("Stages {{ vertex: {}, fragment: {} }}", fields[0], fields[1]);
        match form {
            None => writeln!(entry, "        spirv: {stages},\n        glsl: &[")?,
            Some((dialect, instancing)) => writeln!(
                entry,
                "            (Dialect::{dialect:?}, Instancing::{instancing:?}, {stages}),"
            )?,
        }
    }
    Ok(entry + "        ],\n    },\n")
}
