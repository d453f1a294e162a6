//! `ashglow shader build`.

use crate::args::ShaderCommand;
use crate::output::{Inputs, write};
use anyhow::{Result, ensure};

pub fn build(ShaderCommand::Build { input, output }: ShaderCommand) -> Result<()> {
    ensure!(
        cfg!(feature = "shader-compiler"),
        "this ashglow has no shader compiler; install it with `--features shader-compiler`"
    );
    let output = output.unwrap_or_else(|| input.with_extension("shader"));
    Inputs::default().add([&input]).check(&output)?;
    let bundle = ashglow::Shader::load(&input)?.encode();
    write(&output, &bundle)
}
