use crate::support::*;
use ashglow::Scene;
use ashglow::glam::DVec3;
use serde_json::Value;
use std::path::PathBuf;

fn model(name: &str) -> PathBuf {
    let forms = [
        format!("glTF-Binary/{name}.glb"),
        format!("glTF/{name}.gltf"),
        format!("glTF-Embedded/{name}.gltf"),
    ];
    forms
        .iter()
        .map(|form| corpus(&format!("gltf/khronos/{name}/{form}")))
        .find(|path| path.exists())
        .unwrap()
}

fn from_to(eye: DVec3, target: DVec3) -> String {
    format!("--eye {},{},{} --target {},{},{}", eye.x, eye.y, eye.z, target.x, target.y, target.z)
}

/// The share of the pixels in this rectangle for which `test` holds.
fn share(
    image: &RgbaImage,
    [left, top, width, height]: [u32; 4],
    test: impl Fn([i32; 3]) -> bool,
) -> f32 {
    let pixels = (0..width * height).map(|i| image[(left + i % width, top + i / width)]);
    pixels.filter(|pixel| test([0, 1, 2].map(|i| pixel[i].into()))).count() as f32
        / (width * height) as f32
}

#[test]
fn silhouettes_match_the_reference_renders() {
    let cameras: Value = serde_json::from_slice(
        &std::fs::read(corpus("gltf/reference-renders/cameras.json")).unwrap(),
    )
    .unwrap();
    assert_eq!(cameras.as_object().unwrap().len(), 30);
    for name in cameras.as_object().unwrap().keys() {
        let (camera, folder) = (&cameras[name], corpus("gltf/reference-renders").join(name));
        let reference = image::open(folder.join("gltf-sample-viewer.webp")).unwrap().into_rgba8();
        let [theta, phi, radius, fov] =
            ["theta", "phi", "radius", "vertical_fov"].map(|key| camera[key].as_f64().unwrap());
        let target = DVec3::from([0, 1, 2].map(|i| camera["target"][i].as_f64().unwrap()));
        let (theta, phi) = (theta.to_radians(), phi.to_radians());
        let eye = target
            + radius * DVec3::new(phi.sin() * theta.sin(), phi.cos(), phi.sin() * theta.cos());
        let options = format!(
            "{} --fov {fov} --background 00000000 --size {}x{}",
            from_to(eye, target),
            reference.width(),
            reference.height()
        );

        for tier in tiers() {
            let ours = render(model(name), tier, &options);
            let covered =
                || ours.pixels().zip(reference.pixels()).map(|(a, b)| (a[3] >= 128, b[3] >= 128));
            let overlap = covered().filter(|&(a, b)| a && b).count() as f32
                / covered().filter(|&(a, b)| a || b).count() as f32;
            println!("{name} on {tier}: {overlap:.3}");
            assert!(overlap >= 0.93, "{name} on {tier}: {overlap}");
        }
    }
}

#[test]
fn models_agree_across_the_tiers() {
    let engine = corpus("gltf/other/2CylinderEngine/2CylinderEngine.glb");
    for file in [
        model("Duck"),
        model("CesiumMilkTruck"),
        model("OrientationTest"),
        model("TextureCoordinateTest"),
        engine,
    ] {
        let expected = render(&file, BackendChoice::Vulkan, "--msaa 1");
        assert!(
            share(&expected, [0, 0, 1280, 720], |rgb| rgb.iter().any(|&value| value > 100)) > 0.02
        );
        for tier in tiers() {
            assert_agree(
                &expected,
                &render(&file, tier, "--msaa 1"),
                Tolerance::of(tier),
                &format!("{} on {tier}", file.display()),
            );
        }
    }
}

#[test]
fn alpha_blend_mode_test_shows_its_ticks_and_cuts_at_its_arrows() {
    for tier in tiers() {
        let image = render(
            model("AlphaBlendModeTest"),
            tier,
            "--eye 0,1,30 --target 0,1,0 --fov 6 --size 1600x560",
        );
        for mark in [[310, 445, 40, 28], [581, 445, 40, 28]] {
            assert!(
                share(&image, mark, |[r, g, b]| g > r + 80 && g > b + 80) > 0.05,
                "no green tick on {tier}"
            );
            assert_eq!(share(&image, mark, |[r, g, _]| r > g + 50), 0.0, "a red cross on {tier}");
        }
        let blue_stripes = |x: u32, y| share(&image, [x - 50, y, 100, 4], |[r, _, b]| b > r + 100);
        for (x, arrow) in [(823, 197), (1090, 267), (1356, 336)] {
            assert!(
                blue_stripes(x, arrow - 8) == 0.0 && blue_stripes(x, arrow + 4) > 0.3,
                "the cutoff at {x} on {tier}"
            );
        }
        assert!(blue_stripes(288, 132) > 0.3, "the opaque box fades on {tier}");
        assert!(
            blue_stripes(555, 132) == 0.0 && blue_stripes(555, 395) > 0.3,
            "the blended box does not fade on {tier}"
        );
    }
}

#[test]
fn orientation_test_points_each_arrow_at_its_target() {
    let file = model("OrientationTest");
    let scene = Scene::load(&file).unwrap();
    for (name, channels) in
        [("X1", "r"), ("Y1", "g"), ("Z1", "b"), ("X2", "gb"), ("Y2", "rb"), ("Z2", "rg")]
    {
        // A target's place is in its vertices, so no fault in node transforms can move it.
        let target = scene
            .node(scene.find(&format!("Target{name}")).unwrap())
            .unwrap()
            .world_bounds()
            .unwrap()
            .center();
        let axis = DVec3::AXES[target.abs().max_position()];
        let face = axis * target.dot(axis);
        for (tier, along) in tiers().into_iter().flat_map(|tier| [(tier, 0.7), (tier, -0.7)]) {
            let spot = face + (target - face) * along;
            let pixel =
                render(&file, tier, &format!("{} --fov 1 --size 3x3", from_to(spot + face, spot)))
                    [(1, 1)];
            let lit: String = "rgb"
                .chars()
                .zip(pixel.0)
                .filter(|&(_, value)| value > 70)
                .map(|(name, _)| name)
                .collect();
            assert_eq!(
                lit == channels && pixel.0.iter().any(|&value| value < 45),
                along > 0.0,
                "{name} on {tier}: {pixel:?}"
            );
        }
    }
}

#[test]
fn texture_coordinate_test_has_each_pattern_in_its_outer_corner() {
    for tier in tiers() {
        let mut image = render(
            model("TextureCoordinateTest"),
            tier,
            "--eye 0,0,30 --target 0,0,0 --fov 5 --size 500x500",
        );
        // Each quarter in turn is brought to the top left: yellow, then blue, green and orange.
        for channels in
            [[true, true, false], [false, false, true], [false, true, false], [true, false, false]]
        {
            assert_eq!(
                share(&image, [150, 150, 30, 30], |rgb| rgb.map(|value| value > 150) == channels),
                1.0,
                "{tier}"
            );
            let dark = |rect| share(&image, rect, |rgb| rgb.iter().all(|&value| value < 80));
            assert!(dark([30, 30, 50, 18]) > 0.2 && dark([30, 30, 18, 50]) > 0.2, "{tier}");
            assert!(dark([160, 26, 45, 22]) == 0.0 && dark([26, 160, 22, 45]) == 0.0, "{tier}");
            image = image::imageops::rotate90(&image);
        }
    }
}

#[test]
fn inspect_counts_what_is_in_the_file() {
    for (file, counts) in [
        (model("Duck"), [3, 4212, 1]),
        (corpus("gltf/other/2CylinderEngine/2CylinderEngine.glb"), [82, 121_496, 1]),
    ] {
        let report: Value =
            serde_json::from_str(&expect_exit(ashglow().args(["inspect", "--json"]).arg(file), 0))
                .unwrap();
        assert_eq!(
            ["nodes", "triangles", "cameras"].map(|key| report[key].as_u64().unwrap()),
            counts
        );
        assert_eq!(report["warnings"], serde_json::json!([]));
    }
}
