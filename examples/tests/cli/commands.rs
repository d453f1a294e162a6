use crate::support::*;
use serde_json::Value;
use std::{fs, path::PathBuf, process::Command};
use tempfile::TempDir;

/// An unlit red triangle over the top left half of the square from -1 to 1, and two cameras.
const TRIANGLE: &str = r#"{
    "asset": {"version": "2.0"},
    "nodes": [
        {"name": "bell\u0007\u009b\"", "mesh": 0},
        {"name": "front", "camera": 0, "translation": [0, 0, 5]},
        {"name": "aside", "camera": 0, "translation": [9, 0, 5]}
    ],
    "cameras": [{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0.1, "zfar": 1}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
    "accessors": [{"bufferView": 0, "componentType": 5120, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 9}],
    "buffers": [{"uri": "data:application/octet-stream;base64,//8AAQEA/wEA", "byteLength": 9}]
}"#;

fn file(contents: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("model.gltf");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

pub fn info(command: &mut Command, options: &[&str]) -> Value {
    let output = command.args(["info", "--json"]).args(options).output().unwrap();
    let report = serde_json::from_slice(&output.stdout);
    check_output(output, 0);
    report.unwrap()
}

pub fn without_vulkan(command: &mut Command) -> &mut Command {
    Machine::default().no_vulkan().host(command)
}

#[test]
fn render_obeys_its_options() {
    let ((_folder, model), red, blue) = (file(TRIANGLE), [255, 0, 0, 255], [0, 0, 255, 128]);
    for tier in tiers() {
        let draw = |options: &str| {
            render(&model, tier, &format!("--size 32x32 --background 0000ff80 {options}"))
        };
        for options in
            ["", "--camera front", "--eye 0,0,1 --target 0,0,0 --fov 90", "--eye -0,0,1 --fov 90"]
        {
            let image = draw(&format!("--msaa 1 {options}"));
            assert!(
                image.dimensions() == (32, 32)
                    && image.pixels().all(|pixel| [red, blue].contains(&pixel.0))
            );
            [([0, 0], red), ([29, 0], red), ([0, 29], red), ([17, 17], blue)]
                .into_iter()
                .for_each(|(at, color)| assert_pixel(&image, at, color, 0));
        }
        assert_pixel(&draw("--camera aside"), [0, 0], blue, 0);
    }
}

#[test]
fn inspect_describes_a_file_and_keeps_its_names_from_the_terminal() {
    let (_folder, model) = file(&TRIANGLE.replace("aside", r#"\u001b[2J\u009b\"x"#));
    let report: Value = serde_json::from_str(&expect_exit(
        ashglow().arg("inspect").arg(&model).args(["--json", "--backend", "gl"]),
        0,
    ))
    .unwrap();
    assert_eq!(
        ["nodes", "triangles", "cameras"].map(|key| report[key].as_u64().unwrap()),
        [3, 1, 2]
    );
    assert_eq!(report["camera_names"][1], "\u{1b}[2J\u{9b}\"x");
    let text = expect_exit(ashglow().arg("inspect").arg(&model), 0);
    assert!(text.contains("bell") && text.chars().all(|c| c == '\n' || !c.is_control()));
}

#[test]
fn info_reports_the_backend_that_was_asked_for() {
    for (tier, api) in [("vulkan", "vulkan"), ("gl", "gl"), ("gles2", "gl")] {
        let report = info(&mut ashglow(), &["--backend", tier]);
        assert!(report["backend"] == api && report["tier"] == tier, "{report}");
        assert!(
            report["api_version"].is_string()
                && report["device"].is_string()
                && report["software"].is_boolean()
                && report["rejected"].is_array()
        );
        assert_eq!(info(ashglow().env("ASHGLOW_BACKEND", tier.to_uppercase()), &[]), report);
    }
    assert_eq!(
        info(ashglow().env("ASHGLOW_BACKEND", "gl"), &["--backend", "vulkan"])["backend"],
        "vulkan"
    );
    assert!(
        expect_exit(ashglow().env("ASHGLOW_BACKEND", "metal").arg("info"), 1)
            .contains("ASHGLOW_BACKEND")
    );
}

#[test]
fn with_no_vulkan_it_uses_gl_unless_vulkan_was_asked_for() {
    let report = info(without_vulkan(&mut ashglow()), &[]);
    assert!(report["backend"] == "gl" && report["rejected"][0]["backend"] == "vulkan", "{report}");
    assert!(
        expect_exit(without_vulkan(&mut ashglow()).args(["info", "--backend", "vulkan"]), 1)
            .contains("no Vulkan driver")
    );
}

#[test]
fn with_no_driver_it_lists_what_it_tried() {
    let folder = TempDir::new().unwrap();
    for arguments in [&["info"][..], &["render", "showcase", "-o", "out.png"], &[]] {
        let message = expect_exit(
            Machine::default()
                .no_vulkan()
                .no_gl()
                .host(&mut ashglow())
                .current_dir(&folder)
                .args(arguments),
            1,
        );
        assert!(
            message.contains("vulkan: no Vulkan driver") && message.contains("gl: no EGL driver"),
            "{message}"
        );
    }
}

#[test]
fn a_missing_or_damaged_file_exits_1_with_the_cause() {
    let (folder, cut) = file(&TRIANGLE[..200]);
    let (_other, whole) = file(TRIANGLE);
    let fail = |arguments: &[&str], subject: &PathBuf| {
        expect_exit(ashglow().current_dir(&folder).args(arguments).arg(subject), 1)
    };
    for command in [&["render", "-o", "out.png"][..], &["inspect"], &["run"]] {
        assert!(fail(command, &"gone.glb".into()).contains("gone.glb: No such file"));
    }
    let display = X11::start();
    for message in [
        fail(&["render", "-o", "out.png"], &cut),
        fail(&["inspect"], &cut),
        expect_exit(display.host(&mut ashglow()).arg("run").arg(&cut), 1),
    ] {
        assert!(message.contains("model.gltf: its JSON is not valid"), "{message}");
    }
    assert!(fail(&["render", "-o", "out.png"], &"shocase".into()).contains("ashglow scenes"));
    assert!(fail(&["render", "-o", "out.png", "--camera", "rear"], &whole).contains("\"front\""));
    assert!(fail(&["render", "-o", "no/such/out.png"], &whole).contains("no/such/out.png"));
    assert!(fail(&["render", "-o", "model.gltf"], &whole).contains(".png"));
    assert!(fail(&["run"], &whole).contains("cannot open a window"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn wrong_usage_exits_2() {
    for option in [
        "--size 0x9",
        "--size 9",
        "--fov 180",
        "--eye 1,2",
        "--eye 1,2,nan",
        "--background red",
        "--msaa 0",
        "--backend metal",
        "--camera a --fov 9",
    ] {
        expect_exit(
            ashglow()
                .args(["render", "showcase", "-o", "/nonexistent/out.png"])
                .args(option.split(' ')),
            2,
        );
    }
}

#[test]
fn with_no_display_the_showcase_goes_to_a_new_png() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("showcase.png"), "the user's").unwrap();
    assert!(expect_exit(ashglow().current_dir(&folder), 0).contains("showcase-2.png"));
    assert_eq!(image::image_dimensions(folder.path().join("showcase-2.png")).unwrap(), (1280, 720));
    assert_eq!(fs::read(folder.path().join("showcase.png")).unwrap(), b"the user's");
}

#[test]
fn render_takes_many_files_and_goes_on_after_a_bad_one() {
    let ((folder, model), (_cut, cut), (_twin, twin)) = (file(TRIANGLE), file("{"), file(TRIANGLE));
    let (out, mut command) = (folder.path().join("new/pictures"), ashglow());
    command
        .args(["render", "--size", "8x8", "-o"])
        .args([&out, &model, &cut, &twin])
        .arg("lighting");
    let message = expect_exit(&mut command, 1);
    assert!(message.contains(cut.to_str().unwrap()) && message.contains("1 of 4"), "{message}");
    let written = ["model", "model-2", "model-3", "lighting"]
        .map(|name| out.join(name).with_extension("png").exists());
    assert_eq!(written, [true, false, true, true]);
}

#[test]
fn convert_writes_a_glb_that_draws_as_its_source_does() {
    let (folder, model) = file(TRIANGLE);
    let (obj, glb) = (folder.path().join("roof.obj"), folder.path().join("out.glb"));
    fs::write(&obj, "v 0 0 0\nv 0 1 0\nv -1 0 -1\nv 1 0 -1\nf 1 2 3\nf 1 4 2\n").unwrap();
    for (source, options) in [(&model, ""), (&obj, "--up z --crease 100")] {
        expect_exit(
            ashglow().arg("convert").args([source, &glb]).args(options.split_whitespace()),
            0,
        );
        let draw =
            |file, options| render(file, BackendChoice::Gl, &format!("--size 32x32 {options}"));
        assert!(draw(source, options) == draw(&glb, ""));
    }
    assert!(expect_exit(ashglow().arg("convert").args([&model, &obj]), 1).contains(".glb"));
}
