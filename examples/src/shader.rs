//! `ashglow shader build`.

use crate::args::ShaderCommand;
use anyhow::{Context, Result, ensure};

pub fn build(ShaderCommand::Build { input, output }: ShaderCommand) -> Result<()> {
    ensure!(
        cfg!(feature = "shader-compiler"),
        "this ashglow has no shader compiler; install it with `--features shader-compiler`"
    );
    let output = output.unwrap_or_else(|| input.with_extension("shader"));
    let is_source =
        output.canonicalize().is_ok_and(|it| input.canonicalize().is_ok_and(|source| source == it));
    ensure!(!is_source, "cannot write {}: it is the source", output.display());
    let bundle = ashglow::Shader::load(&input)?.encode();
    std::fs::write(&output, bundle).with_context(|| format!("cannot write {}", output.display()))
}
