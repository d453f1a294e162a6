//! Sprite sheets, bitmap fonts and shader bundles.

#![no_main]

use ashglow::image::RgbaImage;
use ashglow::{Font, Shader, SpriteSheet, TextLayout, TextStyle};
use std::sync::LazyLock;

/// With the picture that a sheet or font of this name falls back on.
static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    RgbaImage::new(128, 128).save(folder.path().join("asset.png")).unwrap();
    folder
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = FOLDER.path().join("asset.data");
    std::fs::write(&path, bytes).unwrap();
    _ = Shader::decode(bytes);
    _ = SpriteSheet::load(&path);
    _ = Font::load(&path)
        .and_then(|font| TextLayout::new("AVa b", &TextStyle::new(12.0).font(&font)));
});
