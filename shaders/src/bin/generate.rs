//! Rewrites `generated/` from `glsl/`: shaderc makes SPIR-V, and SPIRV-Cross makes GLSL from that.

use ashglow_shaders::{
    Dialect, INSTANCE_ARRAY_VECTORS, Instancing, MAX_JOINTS, Program, source_fingerprint,
};
use shaderc::{CompileOptions, OptimizationLevel, ResolvedInclude, ShaderKind};
use spirv_cross2::compile::{CompilableTarget, glsl::GlslVersion};
use spirv_cross2::{Compiler, Module, reflect::ResourceType, targets::Glsl};
use std::{collections::BTreeMap, error::Error, fmt::Write, fs, path::Path, process::ExitCode};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Paths by their contents, so that programs whose stage comes out the same share a file.
type Files = BTreeMap<Vec<u8>, String>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const STAGES: [(ShaderKind, &str); 2] =
    [(ShaderKind::Vertex, "vert"), (ShaderKind::Fragment, "frag")];

/// ES 2.0 makes `highp` optional in fragment shaders, but SPIRV-Cross writes it unguarded.
const PRECISION_GUARD: &str = "#ifdef GL_FRAGMENT_PRECISION_HIGH
#define BEST_PRECISION highp
#else
#define BEST_PRECISION mediump
#endif
";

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
    let compiler = shaderc::Compiler::new()?;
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
fn generate_program(
    compiler: &shaderc::Compiler,
    program: Program,
    files: &mut Files,
) -> Result<String> {
    let name = program.name();
    let mut stages = |gl: Option<(Dialect, Instancing)>| -> Result<String> {
        let mut fields = vec![];
        for stage in STAGES {
            let words = compile(compiler, program, stage, gl)?;
            let (include, file, bytes) = match gl {
                None => (
                    "bytes",
                    format!("{}.spv", stage.1),
                    words.iter().flat_map(|word| word.to_le_bytes()).collect(),
                ),
                Some((dialect, instancing)) => {
                    let suffix =
                        if instancing == Instancing::Uniforms { "-uniform-instances" } else { "" };
                    let file = format!("{dialect:?}{suffix}.{}", stage.1).to_lowercase();
                    ("str", file, cross_compile(&words, dialect, stage.0)?.into_bytes())
                }
            };
            let path = files.entry(bytes).or_insert(format!("{name}/{file}"));
            fields.push(format!("include_{include}!({path:?})"));
        }
        Ok(format!("Stages {{ vertex: {}, fragment: {} }}", fields[0], fields[1]))
    };
    let mut entry = format!("    Generated {{\n        name: {name:?},\n");
    writeln!(entry, "        spirv: {},\n        glsl: &[", stages(None)?)?;
    for (dialect, instancing) in gl_forms(program) {
        let glsl = stages(Some((dialect, instancing)))?;
        writeln!(entry, "            (Dialect::{dialect:?}, Instancing::{instancing:?}, {glsl}),")?;
    }
    Ok(entry + "        ],\n    },\n")
}

fn gl_forms(program: Program) -> Vec<(Dialect, Instancing)> {
    let mut forms = vec![];
    for dialect in Dialect::ALL {
        if dialect.is_legacy() && program.is_layered() {
            continue;
        }
        forms.push((dialect, Instancing::Attributes));
        if dialect.is_legacy() && program.instance_vectors() > 0 {
            forms.push((dialect, Instancing::Uniforms));
        }
    }
    forms
}

/// Compiles one stage for Vulkan or, given a dialect and a way of instancing, as the source of that.
fn compile(
    compiler: &shaderc::Compiler,
    program: Program,
    (kind, extension): (ShaderKind, &str),
    gl: Option<(Dialect, Instancing)>,
) -> Result<Vec<u32>> {
    let read = |name: &str| fs::read_to_string(Path::new(ROOT).join("glsl").join(name));
    let mut options = CompileOptions::new()?;
    options.set_warnings_as_errors();
    options.set_include_callback(move |name, _, _, _| {
        let content = read(name).map_err(|error| error.to_string())?;
        Ok(ResolvedInclude { resolved_name: name.into(), content })
    });
    for define in program.defines() {
        options.add_macro_definition(define, None);
    }
    for (name, value) in [
        ("INSTANCE_VECTORS", program.instance_vectors()),
        (
            "INSTANCE_ARRAY_VECTORS",
            if program.features().skinned {
                program.instance_vectors()
            } else {
                INSTANCE_ARRAY_VECTORS
            },
        ),
        ("MAX_JOINTS", gl.map_or(MAX_JOINTS, |(dialect, _)| dialect.max_joints()) as usize),
    ] {
        options.add_macro_definition(name, Some(&value.to_string()));
    }
    match gl {
        None => options.set_optimization_level(OptimizationLevel::Performance),
        // Left unoptimised: the optimiser drops the names that varyings link by, and rewrites
        // loops into forms that ES 2.0 forbids.
        Some(_) => options.add_macro_definition("OPENGL", None),
    }
    if matches!(gl, Some((_, Instancing::Uniforms))) {
        options.add_macro_definition("UNIFORM_INSTANCES", None);
    }
    let file = format!("{}.{extension}", program.source());
    let spirv = compiler.compile_into_spirv(&read(&file)?, kind, &file, "main", Some(&options))?;
    Ok(spirv.as_binary().to_vec())
}

fn cross_compile(words: &[u32], dialect: Dialect, kind: ShaderKind) -> Result<String> {
    let mut compiler = Compiler::<Glsl>::new(Module::from_words(words))?;
    let resources = compiler.shader_resources()?;
    // Every dialect can set a `vec4` array in one call, so the backend needs no uniform buffers.
    for block in resources.resources_for_type(ResourceType::UniformBuffer)? {
        compiler.flatten_buffer_block(block.id)?;
    }
    let mut options = Glsl::options();
    options.enable_420pack_extension = false;
    options.es_default_float_precision_highp = true;
    options.version = match dialect {
        Dialect::Es100 => GlslVersion::Glsl100Es,
        Dialect::Gl120 => GlslVersion::Glsl120,
        Dialect::Es300 => GlslVersion::Glsl300Es,
        Dialect::Gl330 => GlslVersion::Glsl330,
    };
    let text = compiler.compile(&options)?.to_string();
    if (dialect, kind) != (Dialect::Es100, ShaderKind::Fragment) {
        return Ok(text);
    }
    let (version, body) = text.split_once('\n').ok_or("SPIRV-Cross wrote nothing")?;
    let body = body.replace("highp", "BEST_PRECISION");
    Ok(format!("{version}\n{PRECISION_GUARD}{body}"))
}
