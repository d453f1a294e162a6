//! The compiler: shaderc makes SPIR-V, and SPIRV-Cross makes GLSL from that. Ashglow's own shaders and
//! its users' go through it alike.

mod floor;
mod source;

use crate::bundle::form_name;
use crate::{
    Bundle, Dialect, INSTANCE_ARRAY_VECTORS, Instancing, MAX_JOINTS, MAX_PARAMETERS, PassKind,
    Program,
};
use include_dir::{Dir, include_dir};
use shaderc::{CompileOptions, OptimizationLevel, ResolvedInclude, ShaderKind};
use source::Source;
use spirv_cross2::compile::{CompilableTarget, glsl::GlslVersion};
use spirv_cross2::{Module, reflect::ResourceType, targets::Glsl};

/// The error is fit to show to a user.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A dialect and a way of instancing or, with `None`, SPIR-V.
pub type Form = Option<(Dialect, Instancing)>;

static GLSL: Dir = include_dir!("$CARGO_MANIFEST_DIR/glsl");

/// ES 2.0 makes `highp` optional in fragment shaders, but SPIRV-Cross writes it unguarded.
const PRECISION_GUARD: &str = "#ifdef GL_FRAGMENT_PRECISION_HIGH
#define BEST_PRECISION highp
#else
#define BEST_PRECISION mediump
#endif
";

fn own_file(name: &str) -> std::result::Result<&'static str, String> {
    GLSL.get_file(name)
        .and_then(|file| file.contents_utf8())
        .ok_or_else(|| format!("there is no {name}"))
}

/// Every form that a program has.
pub fn forms(program: Program) -> Vec<Form> {
    let mut forms = vec![None];
    for dialect in Dialect::ALL.into_iter().filter(|it| !(it.is_legacy() && program.is_layered())) {
        forms.push(Some((dialect, Instancing::Attributes)));
        if dialect.is_legacy() && program.instance_vectors() > 0 {
            forms.push(Some((dialect, Instancing::Uniforms)));
        }
    }
    forms
}

/// Compiles shaders.
pub struct Compiler(shaderc::Compiler);

impl Compiler {
    /// Starts shaderc.
    pub fn new() -> Result<Self> {
        Ok(Self(shaderc::Compiler::new()?))
    }

    /// The vertex and fragment stages of one of Ashglow's own programs.
    pub fn built_in(&self, program: Program, form: Form) -> Result<[Vec<u8>; 2]> {
        let file = format!("passes/{}.glsl", program.name().trim_start_matches("pass-"));
        let source = matches!(program, Program::Pass(_))
            .then(|| Source::parse(&file, own_file(&file)?))
            .transpose()?;
        Ok([
            self.stage(program, ShaderKind::Vertex, form, None)?,
            self.stage(program, ShaderKind::Fragment, form, source.as_ref())?,
        ])
    }

    /// A user's shader. Errors give `name` as their file.
    pub fn bundle(&self, name: &str, text: &str) -> Result<Bundle> {
        let source = Source::parse(name, text)?;
        let programs = match source.interface.is_pass {
            true => vec![Program::Pass(PassKind::Custom)],
            false => Program::all().into_iter().filter(|it| it.features().effects).collect(),
        };
        let tidy = |error: Box<dyn std::error::Error>| source.explain(&error.to_string());
        floor::check(
            &self
                .spirv(programs[0], ShaderKind::Fragment, None, Some(&source), true)
                .map_err(tidy)?,
            &source.name,
        )?;

        let mut bundle = Bundle {
            interface: source.interface.clone(),
            source: text.into(),
            ..Default::default()
        };
        let mut fragments = std::collections::HashMap::new();
        for (program, form) in
            programs.into_iter().flat_map(|it| forms(it).into_iter().map(move |form| (it, form)))
        {
            let mut add = |kind| -> Result<usize> {
                bundle.stages.push(self.stage(program, kind, form, Some(&source)).map_err(tidy)?);
                Ok(bundle.stages.len() - 1)
            };
            // The variants of a material differ only in their vertex stage.
            let dialect = form.map(|(dialect, _)| dialect);
            let fragment =
                fragments.get(&dialect).copied().map_or_else(|| add(ShaderKind::Fragment), Ok)?;
            fragments.insert(dialect, fragment);
            let vertex = add(ShaderKind::Vertex)?;
            bundle.forms.insert(form_name(program, form), [vertex, fragment]);
        }
        Ok(bundle)
    }

    fn stage(
        &self,
        program: Program,
        kind: ShaderKind,
        form: Form,
        source: Option<&Source>,
    ) -> Result<Vec<u8>> {
        let words = self.spirv(program, kind, form, source, false)?;
        Ok(match form {
            None => words.iter().flat_map(|word| word.to_le_bytes()).collect(),
            Some((dialect, _)) => cross_compile(&words, dialect, kind)?.into_bytes(),
        })
    }

    /// For Vulkan, or as the source of a dialect, or `with_lines`, to be checked.
    fn spirv(
        &self,
        program: Program,
        kind: ShaderKind,
        form: Form,
        source: Option<&Source>,
        with_lines: bool,
    ) -> Result<Vec<u32>> {
        let mut options = CompileOptions::new()?;
        options.set_warnings_as_errors();
        options.set_include_callback(|name, _, _, _| {
            Ok(ResolvedInclude { resolved_name: name.into(), content: own_file(name)?.into() })
        });
        let switches = [
            ("CUSTOM", source.is_some()),
            ("OPENGL", form.is_some()),
            ("UNIFORM_INSTANCES", matches!(form, Some((_, Instancing::Uniforms)))),
        ];
        for name in program
            .defines()
            .into_iter()
            .chain(switches.into_iter().filter_map(|(name, on)| on.then_some(name)))
        {
            options.add_macro_definition(name, None);
        }
        let array = if program.features().skinned {
            program.instance_vectors()
        } else {
            INSTANCE_ARRAY_VECTORS
        };
        for (name, value) in [
            ("INSTANCE_VECTORS", program.instance_vectors()),
            ("INSTANCE_ARRAY_VECTORS", array),
            ("MAX_JOINTS", form.map_or(MAX_JOINTS, |(dialect, _)| dialect.max_joints()) as usize),
            ("MAX_PARAMETERS", MAX_PARAMETERS),
        ] {
            options.add_macro_definition(name, Some(&value.to_string()));
        }
        if with_lines {
            options.set_generate_debug_info();
        } else if form.is_none() {
            // Not for GL: the optimiser drops the names that varyings link by, and rewrites loops into
            // forms that ES 2.0 forbids.
            options.set_optimization_level(OptimizationLevel::Performance);
        }
        let (extension, tail) = match kind {
            ShaderKind::Vertex => ("vert", ""),
            _ => ("frag", source.map_or("", |source| &source.glsl)),
        };
        let file = format!("{}.{extension}", program.source());
        let text = [own_file(&file)?, tail].concat();
        Ok(self
            .0
            .compile_into_spirv(&text, kind, &file, "main", Some(&options))?
            .as_binary()
            .to_vec())
    }
}

fn cross_compile(words: &[u32], dialect: Dialect, kind: ShaderKind) -> Result<String> {
    let mut compiler = spirv_cross2::Compiler::<Glsl>::new(Module::from_words(words))?;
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
