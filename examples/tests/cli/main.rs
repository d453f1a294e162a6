//! The `ashglow` command, run as a user runs it.

mod commands;
mod scenes;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod windows;
