use crate::{files_under, render_all, support::*};
use ashglow::{Loader, Scene};
use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

fn files() -> Vec<PathBuf> {
    let files = files_under(&corpus("nif"), &["nif"]);
    assert!(files.len() >= 44);
    files
}

#[test]
fn each_has_the_counts_that_another_reader_found() {
    let all: Value =
        serde_json::from_slice(&std::fs::read(corpus("nif/expected.json")).unwrap()).unwrap();
    for file in files() {
        let name = file.strip_prefix(corpus("nif")).unwrap().to_str().unwrap();
        let found: Value =
            serde_json::from_str(&expect_exit(ashglow().args(["inspect", "--json"]).arg(&file), 0))
                .unwrap();
        let (expected, count) = (&all[name], |value: &Value| value.as_u64().unwrap_or(0));
        // Here a shape, a camera and a light is each a node too, and there only NiNode and its kin are.
        let leaves = [
            "NiTriShape",
            "NiTriStrips",
            "BSTriShape",
            "NiLines",
            "NiCamera",
            "NiDirectionalLight",
            "NiPointLight",
            "NiSpotLight",
        ];
        let leaves: u64 = leaves.map(|kind| count(&expected["block_types"][kind])).iter().sum();
        assert_eq!(
            count(&found["nodes"]),
            expected["nodes"].as_u64().unwrap_or(count(&expected["block_types"]["NiNode"]))
                + leaves,
            "{name}"
        );
        assert_eq!(
            count(&found["cameras"]) as usize,
            expected["cameras"].as_array().map_or(0, Vec::len),
            "{name}"
        );
        // Where the other reader gave no count, Bethesda's files hold the two shapes of the one that it could read.
        let usual = if name.starts_with("nifly") { 136 } else { ALL_TYPES_TRIANGLES };
        assert_eq!(
            count(&found["triangles"]),
            expected["triangles"].as_u64().unwrap_or(usual),
            "{name}"
        );
    }
}

/// Two squares. Its strips name only vertex 0, and so have no area.
const ALL_TYPES_TRIANGLES: u64 = 4;

#[test]
fn each_agrees_across_the_tiers_and_converts_to_valid_gltf_with_the_same_picture() {
    const OPTIONS: &str = "--msaa 1 --size 320x240";
    let (mut files, folder) = (files(), tempfile::tempdir().unwrap());
    let here = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    files.extend(files_under(&here.join("../renderer/tests/suite/nif"), &["nif"]));
    let convert = |(index, file): (usize, &PathBuf)| {
        let output = folder.path().join(format!("{index}.glb"));
        let lacks_images = expect_exit(ashglow().arg("convert").arg(file).arg(&output), 0)
            .contains("could not be read");
        (output, lacks_images)
    };
    let (saved, lack_images): (Vec<_>, Vec<_>) = files.iter().enumerate().map(convert).unzip();
    let errors = expect_exit(
        Command::new("node").arg(here.join("tests/corpus/validate.js")).args(&saved),
        0,
    );
    assert_eq!(errors, format!("{} read\n", saved.len()));

    let [expected, converted] =
        [&files, &saved].map(|files| render_all(files, BackendChoice::Vulkan, OPTIONS));
    // The chequerboard that stands for a missing image is not saved.
    for index in (0..files.len()).filter(|&index| !lack_images[index]) {
        assert_agree(
            &expected[index],
            &converted[index],
            Tolerance::FULL,
            &format!("{:?} converted", files[index]),
        );
    }
    for tier in [BackendChoice::Gl, BackendChoice::Gles2] {
        for ((file, expected), found) in
            files.iter().zip(&expected).zip(render_all(&files, tier, OPTIONS))
        {
            let is_sharp = tier == BackendChoice::Gles2 && file.ends_with("base_texture0.nif");
            assert_agree(
                expected,
                &found,
                if is_sharp { crate::every_model::FILTERED } else { Tolerance::of(tier) },
                &format!("{file:?} on {tier}"),
            );
        }
    }
}

#[test]
fn textures_that_are_there_are_found_and_no_file_opens_when_cut_short() {
    let textured = Scene::load(corpus("nif/blender-addon-early/base_texture0.nif")).unwrap();
    assert!(!textured.warnings().concat().contains("placeholder"), "{:?}", textured.warnings());
    for file in files() {
        let whole = std::fs::read(&file).unwrap();
        // This one has bytes after its end.
        let end = whole.len() - usize::from(file.ends_with("neosteam.nif"));
        assert!((0..end).all(|length| Loader::new().decode(&whole[..length]).is_err()), "{file:?}");
    }
}
