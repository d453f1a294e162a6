//! Choosing devices, losing them, and showing windows on them.

#![cfg(target_os = "linux")]

mod choice;
mod host;
mod leaks;
mod loss;
mod sample;
mod stress;
mod windows;
mod xcb;
