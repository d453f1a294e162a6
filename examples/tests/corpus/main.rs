//! Real files from the public test corpus, through the command line, on every tier.

mod every_model;
mod fonts;
mod gltf;
mod images;
mod nif;
mod round_trip;
mod sheets;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use support::{BackendChoice, RgbaImage, ashglow, expect_exit, image};

/// In order of their paths.
fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = vec![];
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(&path, extensions));
        } else if extensions.iter().any(|it| path.extension().is_some_and(|own| own == *it)) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// The pictures from one `ashglow render`, in the order of the files.
fn render_all(files: &[PathBuf], tier: BackendChoice, options: &str) -> Vec<RgbaImage> {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), ashglow());
    command.args(["render", "--backend", &tier.to_string()]).args(options.split_whitespace());
    expect_exit(command.args(files).arg("-o").arg(folder.path()), 0);
    let mut seen = std::collections::HashMap::new();
    let picture = |file: &PathBuf| {
        let stem = file.file_stem().unwrap().to_str().unwrap();
        let name = match *seen.entry(stem.to_lowercase()).and_modify(|n| *n += 1).or_insert(1) {
            1 => format!("{stem}.png"),
            n => format!("{stem}-{n}.png"),
        };
        image::open(folder.path().join(name)).unwrap().into_rgba8()
    };
    files.iter().map(picture).collect()
}
