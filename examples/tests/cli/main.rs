//! The `ashglow` command, run as a user runs it.

#![cfg(target_os = "linux")]

mod commands;
#[cfg(target_os = "linux")]
mod limits;
mod machines;
mod outputs;
mod scenes;
#[path = "../support/mod.rs"]
mod support;
mod text;
#[cfg(target_os = "linux")]
mod viewer;
mod windows;
