//! What holds for every glTF file of the corpus.

use crate::{files_under, render_all, support::*};
use ashglow::{Loader, Scene};
use std::path::PathBuf;
use std::process::Command;

const OPTIONS: &str = "--msaa 1 --size 640x360 --time 0.6";
/// These ask for a later glTF, and for an extension that does not exist.
const REFUSED: [&str; 2] = ["Compatibility_04.gltf", "Compatibility_05.gltf"];

/// The floor filters colour before it decodes it, which darkens the edges between texels of high
/// contrast. These models are full of such edges, and are held to `FILTERED` there.
const SHARP_TEXELS: [&str; 8] = [
    "Animation_Node",
    "AlphaBlendModeTest",
    "Box With Spaces",
    "DepthOfFieldExample",
    "MorphStressTest",
    "TextureCoordinateTest",
    "TextureTransformTest",
    "VertexColorTest",
];
pub const FILTERED: Tolerance = Tolerance { share: 0.93, within: 8, block: 20.0 };

pub fn models() -> Vec<PathBuf> {
    let mut models = files_under(&corpus("gltf"), &["gltf", "glb"]);
    for name in REFUSED {
        let file = models.remove(models.iter().position(|file| file.ends_with(name)).unwrap());
        let message = Scene::load(file).unwrap_err().to_string();
        assert!(
            message.contains("requires the extension") || message.contains("needs glTF"),
            "{message}"
        );
    }
    assert!(models.len() > 150);
    models
}

#[test]
fn each_opens_with_all_of_its_images() {
    for file in models() {
        let scene = Scene::load(&file).unwrap();
        let warnings = scene.warnings().concat();
        assert!(
            scene.bounds().is_some() && !warnings.contains("placeholder"),
            "{file:?}: {warnings}"
        );
    }
}

#[test]
fn each_agrees_across_the_tiers() {
    let models = models();
    let expected = render_all(&models, BackendChoice::Vulkan, OPTIONS);
    for tier in [BackendChoice::Gl, BackendChoice::Gles2] {
        for ((file, expected), found) in
            models.iter().zip(&expected).zip(render_all(&models, tier, OPTIONS))
        {
            let is_sharp = SHARP_TEXELS.iter().any(|name| file.to_string_lossy().contains(name));
            let tolerance = if is_sharp && tier == BackendChoice::Gles2 {
                FILTERED
            } else {
                Tolerance::of(tier)
            };
            assert_agree(expected, &found, tolerance, &format!("{file:?} on {tier}"));
        }
    }
}

#[test]
fn each_is_saved_as_valid_gltf_that_gives_the_same_picture() {
    let (models, folder) = (models(), tempfile::tempdir().unwrap());
    let save = |(index, file): (usize, &PathBuf)| {
        let name = format!("{index} {}.glb", file.file_stem().unwrap().display());
        let left_out = Scene::load(file).unwrap().save(folder.path().join(&name)).unwrap();
        let known =
            ["these members", "the scene does not use", "vertex colours", "specular-glossiness"];
        let is_known = |line: &String| known.iter().any(|it| line.contains(it));
        assert!(left_out.iter().all(is_known), "{file:?}: {left_out:?}");
        folder.path().join(name)
    };
    let mut saved: Vec<_> = models.iter().enumerate().map(save).collect();
    let [before, after] =
        [&models, &saved].map(|files| render_all(files, BackendChoice::Vulkan, OPTIONS));
    for ((file, before), after) in models.iter().zip(&before).zip(&after) {
        // Quantized normals are saved at unit length, which moves a pixel or two of a highlight.
        let same = Tolerance { share: 0.9999, within: 1, block: 1.0 };
        assert_agree(before, after, same, &format!("{file:?}"));
    }

    let here = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    saved.push(here.join("../renderer/tests/suite/saved-v1.glb"));
    let errors = expect_exit(
        Command::new("node").arg(here.join("tests/corpus/validate.js")).args(&saved),
        0,
    );
    assert_eq!(errors, format!("{} read\n", saved.len()));
}

#[test]
fn damage_to_a_compressed_file_is_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(6);
    for name in [
        "khronos/Duck/glTF-Draco/Duck.bin",
        "other/DuckMeshopt/Duck-vp-12-vt-12-vn-12.glb",
        "other/CesiumBalloonKTX2/CesiumBalloonKTX2.glb",
    ] {
        let path = corpus("gltf").join(name);
        let whole = std::fs::read(&path).unwrap();
        for _ in 0..100 {
            let mut damaged = whole.clone();
            (0..4).for_each(|_| damaged[random.usize(..whole.len())] = random.u8(..));
            _ = match damaged.starts_with(b"glTF") {
                true => Loader::new().decode(&damaged),
                false => Loader::new()
                    .resolver(move |_| Ok(damaged.clone()))
                    .load(path.with_extension("gltf")),
            };
        }
    }
}
