use crate::support::*;

pub fn scene_names() -> Vec<String> {
    expect_exit(ashglow().arg("scenes"), 0)
        .lines()
        .map(|line| line.split(' ').next().unwrap().into())
        .collect()
}

#[test]
fn every_scene_agrees_across_the_tiers() {
    let names = scene_names();
    for wanted in [
        "showcase",
        "viewports",
        "render-to-texture",
        "transparency",
        "text",
        "hierarchy",
        "scripts",
        "labels",
        "bitmap-font",
        "sprites",
        "canvas",
        "shadows",
        "deferred",
        "post",
        "rim-light",
        "exact-transparency",
        "section",
        "custom-shader",
        "data",
        "game",
    ] {
        assert!(names.iter().any(|name| name == wanted), "{wanted} is not listed");
    }
    for name in names {
        let [vulkan, gl, gles2] =
            BackendChoice::TIERS.map(|tier| render(&name, tier, "--msaa 1 --time 1.5"));
        assert!(
            vulkan.pixels().filter(|pixel| pixel.0[..3].iter().any(|&value| value > 128)).count()
                > 10_000,
            "{name} is blank"
        );
        assert_agree(&vulkan, &gl, Tolerance::FULL, &format!("{name}, vulkan and gl"));
        assert_agree(&vulkan, &gles2, Tolerance::FLOOR, &format!("{name}, vulkan and gles2"));
        assert_agree(&gl, &gles2, Tolerance::FLOOR, &format!("{name}, gl and gles2"));
    }
}
