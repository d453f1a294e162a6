//! The `ashglow` command.

mod args;
mod controls;
mod convert;
mod info;
mod inspect;
mod model;
mod output;
mod overlay;
mod photo;
mod render;
mod run;
mod scenes;
mod shader;
mod sheet;
mod shot;
mod terminal;
mod text;
mod viewer;

use anyhow::Result;
use args::{Args, Command};
use ashglow::Options;
use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    ashglow::guard_drivers();
    match execute(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::complain(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn execute(args: Args) -> Result<()> {
    let mut limits = ashglow::Limits::current();
    args.limit.iter().for_each(|(field, value)| *field(&mut limits) = *value);
    limits.apply();
    let options = Options {
        backend: args.backend,
        device: args.device,
        power: args.power.into(),
        ..Options::default()
    };
    match args.command {
        None => run::showcase(options),
        Some(Command::Scenes) => terminal::say(scenes::list()),
        Some(Command::Info { json }) => info::info(options, json),
        Some(Command::Run(run)) => run::run(options, &run),
        Some(Command::Render(render)) => render::render(options, &render),
        Some(Command::Text(text)) => text::text(options, &text),
        Some(Command::Inspect { file, json, loading }) => inspect::inspect(&file, json, &loading),
        Some(Command::Convert(convert)) => convert::convert(&convert),
        Some(Command::Shader(command)) => shader::build(command),
    }
}
