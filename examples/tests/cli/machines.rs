//! On old, bare and broken machines, the command draws the same pictures without being told how.

use crate::commands::info;
use crate::{scenes::scene_names, support::*};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::sync::LazyLock;
use tempfile::TempDir;

const OPTIONS: &str = "--msaa 1 --time 1.5";

static ON_VULKAN: LazyLock<HashMap<String, RgbaImage>> = LazyLock::new(|| {
    scene_names()
        .into_iter()
        .map(|name| (name.clone(), render(name, BackendChoice::Vulkan, OPTIONS)))
        .collect()
});

fn gl_only() -> Machine {
    Machine::default().no_vulkan()
}

#[track_caller]
fn expect_pictures(machine: &Machine, api_version: &str, tolerance: Tolerance, scenes: &[String]) {
    let report = info(machine.host(&mut ashglow()), &[]);
    assert!(report["api_version"].as_str().unwrap().starts_with(api_version), "{report}");
    for name in scenes {
        let picture = render_by(machine.host(&mut ashglow()), name, OPTIONS);
        assert_agree(
            &ON_VULKAN[name],
            &picture,
            tolerance,
            &format!("{name} on {api_version}, {}", report["device"]),
        );
    }
}

#[track_caller]
fn expect_showcase(machine: &Machine, api_version: &str, tolerance: Tolerance) {
    expect_pictures(machine, api_version, tolerance, &["showcase".into()]);
}

/// Mesa would otherwise give desktop GL 3.3 in place of the ES 3 that it was told to refuse.
fn es_2() -> Machine {
    gl_only().mesa_es("2.0").with("MESA_GL_VERSION_OVERRIDE", "2.1")
}

#[test]
fn es_2_with_no_extensions() {
    expect_pictures(&es_2().no_extensions(), "OpenGL ES 2.0", Tolerance::FLOOR, &scene_names());
    expect_showcase(&gl_only().mesa_es("2.0").no_extensions(), "OpenGL", Tolerance::FLOOR);
}

#[test]
fn the_floor_and_nothing_more() {
    expect_pictures(&gl_only().gl_shim("floor"), "OpenGL ES 2.0", Tolerance::FLOOR, &scene_names());
}

#[test]
fn no_highp_and_16_bit_depth() {
    // Such a device leaves effects off, so the scenes that use them can only be asked to draw.
    const WITH_EFFECTS: [&str; 7] = [
        "showcase",
        "shadows",
        "deferred",
        "post",
        "exact-transparency",
        "section",
        "custom-shader",
    ];
    let machine = gl_only().gl_shim("bare");
    let mut plain = scene_names();
    plain.retain(|name| !WITH_EFFECTS.contains(&name.as_str()));
    expect_pictures(&machine, "OpenGL ES 2.0", Tolerance::FLOOR, &plain);
    for name in WITH_EFFECTS {
        let colors: HashSet<_> =
            render_by(machine.host(&mut ashglow()), name, OPTIONS).pixels().copied().collect();
        assert!(colors.len() > 1000, "{name} has {} colours", colors.len());
    }
}

#[test]
fn es_3() {
    expect_showcase(&gl_only().mesa_es("3.0"), "OpenGL ES 3.0", Tolerance::FULL);
}

#[test]
fn desktop_gl_alone() {
    expect_pictures(
        &gl_only().mesa_gl("2.1", "120"),
        "OpenGL 2.1",
        Tolerance::FULL,
        &scene_names(),
    );
    expect_pictures(
        &gl_only().mesa_gl("3.3", "330"),
        "OpenGL 3.3",
        Tolerance::FULL,
        &scene_names(),
    );
    // Framebuffers under their older names, and no instancing.
    let old = gl_only().mesa_gl("2.1", "120").with("MESA_EXTENSION_MAX_YEAR", "2004");
    expect_showcase(
        &old.with("MESA_EXTENSION_OVERRIDE", "+GL_EXT_framebuffer_object"),
        "OpenGL 2.1",
        Tolerance::FULL,
    );
}

#[test]
fn a_second_rasterizer() {
    let softpipe = gl_only().with("GALLIUM_DRIVER", "softpipe").with("LIBGL_ALWAYS_SOFTWARE", "1");
    expect_showcase(&softpipe, "OpenGL", Tolerance::FULL);
    render_by(softpipe.host(&mut ashglow()), "text", "--msaa 4 --size 64x64");
}

#[test]
fn no_vulkan_loader_driver_or_gpu() {
    let radeon = format!("/usr/share/vulkan/icd.d/radeon_icd.{}.json", std::env::consts::ARCH);
    for (machine, cause) in [
        (Machine::default().no_vulkan_loader(), "no Vulkan loader"),
        (gl_only(), "no Vulkan driver"),
        (Machine::default().vulkan_driver(radeon), "Vulkan driver"),
    ] {
        expect_showcase(&machine, "OpenGL", Tolerance::FULL);
        assert!(expect_exit(machine.host(&mut ashglow()).arg("info"), 0).contains(cause));
    }
}

#[test]
fn no_egl() {
    expect_showcase(&Machine::default().no_gl(), "Vulkan", Tolerance::FULL);
}

#[test]
#[ignore = "needs ANGLE, which `make test` fetches"]
fn strict_angle() {
    // ANGLE runs on Vulkan, so that cannot be taken away. Its device is asked for instead.
    expect_pictures(
        &Machine::default().strict_angle().with("ASHGLOW_BACKEND", "gl"),
        "OpenGL ES 2.0",
        Tolerance::FLOOR,
        &scene_names(),
    );
}

#[test]
#[ignore = "needs SwiftShader, which `make test` fetches"]
fn swiftshader() {
    expect_pictures(&Machine::default().swiftshader(), "Vulkan", Tolerance::FULL, &scene_names());
}

fn a_broken_driver_is_tried_once_until_it_changes(failure: &str, cause: &str) {
    let folder = TempDir::new().unwrap();
    let machine = Machine::default()
        .stub_vulkan(failure, folder.path())
        .with("ASHGLOW_CACHE", folder.path().join("cache"));
    let attempts = || fs::read_to_string(folder.path().join("log")).unwrap().lines().count();
    expect_showcase(&machine, "OpenGL", Tolerance::FULL);
    assert!(
        expect_exit(machine.host(&mut ashglow()).args(["info", "--backend", "vulkan"]), 1)
            .contains(cause)
    );
    assert!(expect_exit(machine.host(&mut ashglow()).arg("info"), 0).contains(cause));
    assert_eq!(attempts(), 1);

    let library = folder.path().join("stub.so");
    fs::write(&library, [fs::read(&library).unwrap(), b"a newer build".into()].concat()).unwrap();
    expect_exit(machine.host(&mut ashglow()).arg("info"), 0);
    assert_eq!(attempts(), 2);
}

#[test]
fn a_driver_that_crashes() {
    a_broken_driver_is_tried_once_until_it_changes("crash", "crashed");
}

#[test]
fn a_driver_that_hangs() {
    a_broken_driver_is_tried_once_until_it_changes("hang", "hung");
}

#[test]
fn a_cache_folder_that_cannot_be_written_costs_only_time() {
    let folder = TempDir::new().unwrap();
    expect_showcase(
        &Machine::default()
            .stub_vulkan("crash", folder.path())
            .with("ASHGLOW_CACHE", "/dev/null/cache"),
        "OpenGL",
        Tolerance::FULL,
    );
}
