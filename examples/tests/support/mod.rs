//! Runs the built command, under validation.

pub use ashglow::BackendChoice;
pub use ashglow::image::{self, RgbaImage};
pub use ashglow_testkit::*;
use std::ffi::OsStr;
use std::process::{Command, Output};

pub fn ashglow() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ashglow"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "ASHGLOW_BACKEND", "ASHGLOW_DEVICE"] {
        command.env_remove(name);
    }
    command
        .env("ASHGLOW_VALIDATION", "1")
        .env("ASHGLOW_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command
}

/// Fails unless the command exits with `code` and validation is silent. Returns all it printed.
#[track_caller]
pub fn expect_exit(command: &mut Command, code: i32) -> String {
    check_output(command.output().unwrap(), code)
}

#[track_caller]
pub fn check_output(Output { status, stdout, stderr }: Output, code: i32) -> String {
    let printed = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert!(
        status.code() == Some(code) && !printed.contains("validation:"),
        "{status}:\n{printed}"
    );
    printed
}

/// The picture from `command render SUBJECT OPTIONS`.
#[track_caller]
pub fn render_by(command: &mut Command, subject: impl AsRef<OsStr>, options: &str) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let png = folder.path().join("out.png");
    expect_exit(
        command.arg("render").arg(subject).args(options.split_whitespace()).arg("-o").arg(&png),
        0,
    );
    image::open(png).unwrap().into_rgba8()
}

#[track_caller]
pub fn render(subject: impl AsRef<OsStr>, tier: BackendChoice, options: &str) -> RgbaImage {
    render_by(&mut ashglow(), subject, &format!("--backend {tier} {options}"))
}

/// The picture from `ashglow text STRING OPTIONS`.
#[track_caller]
pub fn text(string: &str, tier: BackendChoice, options: &[&str]) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let png = folder.path().join("out.png");
    expect_exit(
        ashglow()
            .args(["text", string, "--backend", &tier.to_string()])
            .args(options)
            .arg("-o")
            .arg(&png),
        0,
    );
    image::open(png).unwrap().into_rgba8()
}
