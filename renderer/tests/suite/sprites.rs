use crate::stage::*;
use std::f32::consts::FRAC_PI_2;

const CLEAR: Color = Color::TRANSPARENT;

fn corners() -> Sprite {
    Sprite::new(&texture_of(2, &[RED, GREEN, BLUE, WHITE]).with_sampler(Sampler::NEAREST))
}

fn drawn(renderer: &mut Renderer, side: u32, draw: impl FnOnce(&mut Canvas)) -> RgbaImage {
    paint(renderer, [side; 2], |frame, target| draw(&mut frame.canvas(target))).0
}

#[test]
fn sprites_flip_turn_and_tint_about_their_pivot() {
    let (sprite, middle) =
        (corners().with_pivot([0.5, 0.5]), Placement::at([4.0, 4.0]).scaled(4.0));
    each_tier(|renderer| {
        for (placement, expected) in [
            (middle, [RED, GREEN, BLUE, WHITE]),
            (middle.flipped(true, false), [GREEN, RED, WHITE, BLUE]),
            (middle.flipped(false, true), [BLUE, WHITE, RED, GREEN]),
            (middle.rotated(FRAC_PI_2), [BLUE, RED, WHITE, GREEN]),
            (middle.tinted(RED), [RED, BLACK, BLACK, RED]),
        ] {
            let image = drawn(renderer, 8, |canvas| _ = canvas.sprite(&sprite, placement));
            assert_everywhere(&image, 0, |x, y| expected[(y / 4 * 2 + x / 4) as usize]);
        }
    });
}

#[test]
fn frames_do_not_bleed_and_filtering_leaves_no_dark_rim() {
    let sheet = SpriteSheet::from_grid(
        &texture_of(4, &[RED, RED, GREEN, GREEN, RED, RED, GREEN, GREEN]),
        [2, 2],
    )
    .unwrap();
    let dot = Sprite::new(&texture_of(
        3,
        &[CLEAR, CLEAR, CLEAR, CLEAR, WHITE, CLEAR, CLEAR, CLEAR, CLEAR],
    ));
    each_tier(|renderer| {
        let image = drawn(renderer, 16, |canvas| {
            _ = canvas.sprite(&sheet.frames()[0].1, Placement::at([-0.3, -0.3]).scaled(8.3))
        });
        assert_everywhere(&image, 0, |_, _| RED);
        let image = drawn(renderer, 16, |canvas| {
            canvas
                .rect(Rect::new(0.0, 0.0, 16.0, 16.0), WHITE)
                .sprite(&dot, Placement::at([3.0, 0.0]).scaled(4.3).rotated(0.3));
        });
        assert_everywhere(&image, 1, |_, _| WHITE);
    });
}

#[test]
fn a_nine_slice_keeps_its_borders() {
    let cells = [RED, GREEN, RED, BLUE, WHITE, BLUE, RED, GREEN, RED];
    each_tier(|renderer| {
        for sampler in [Sampler::NEAREST, Sampler::LINEAR] {
            let sprite = Sprite::new(&texture_of(3, &cells).with_sampler(sampler));
            let image = drawn(renderer, 20, |canvas| {
                _ = canvas.nine_slice(&sprite, Rect::new(0.0, 0.0, 20.0, 20.0), [1.0; 4], WHITE)
            });
            let third = |n: u32| usize::from(n > 0) + usize::from(n == 19);
            assert_everywhere(&image, 0, |x, y| cells[third(y) * 3 + third(x)]);
        }
    });
}

/// Each lists one frame of 4x4, trimmed to red beside green at 1, 2, and stored turned.
const SHEETS: [(&str, &str); 3] = [
    (
        "a.json",
        r#"{"frames": {"run_1.png": {"frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "rotated": true, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 2, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 4}}}, "meta": {"image": "art\\Sheet.PNG"}}"#,
    ),
    (
        "b.xml",
        r#"<TextureAtlas imagePath="art/sheet.png">
        <SubTexture name="run_1.png" x="1" y="0" width="1" height="2" rotated="true" frameX="-1" frameY="-2" frameWidth="4" frameHeight="4"/></TextureAtlas>"#,
    ),
    (
        "c.plist",
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <plist version="1.0"><dict><key>frames</key><dict><key>run_1.png</key><dict>
        <key>frame</key><string>{{1,0},{2,1}}</string><key>offset</key><string>{0,-0.5}</string><key>rotated</key><true/>
        <key>sourceColorRect</key><string>{{1,2},{2,1}}</string><key>sourceSize</key><string>{4,4}</string></dict></dict>
        <key>metadata</key><dict><key>format</key><integer>2</integer><key>textureFileName</key><string>art/sheet.png</string></dict></dict></plist>"#,
    ),
];

fn load_sheet(name: &str, text: &str) -> Result<SpriteSheet> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("art")).unwrap();
    let picture = RgbaImage::from_fn(3, 2, |x, y| {
        Rgba([BLUE, [RED, GREEN][y as usize], BLUE][x as usize].into())
    });
    picture.save(folder.path().join("art/sheet.png")).unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    SpriteSheet::load(folder.path().join(name))
}

#[test]
fn each_format_gives_a_trimmed_and_turned_frame_back_whole() {
    each_tier(|renderer| {
        for (name, clean) in SHEETS {
            for text in [clean.into(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))] {
                let sheet = load_sheet(name, &text).unwrap();
                let sprite = sheet.frame("run_1.png").unwrap();
                assert_eq!(sprite.size(), Vec2::splat(4.0));
                assert_everywhere(
                    &drawn(renderer, 4, |canvas| _ = canvas.sprite(sprite, [0.0, 0.0])),
                    0,
                    |x, y| match [x, y] {
                        [1, 2] => RED,
                        [2, 2] => GREEN,
                        _ => CLEAR,
                    },
                );
            }
        }
    });
}

#[test]
fn a_damaged_sheet_is_an_error_that_names_the_file() {
    for (name, clean) in SHEETS {
        for text in [
            "",
            &clean[..clean.len() / 2],
            &clean.replace('1', "9"),
            &clean.replace("heet.", "gone."),
        ] {
            assert!(load_sheet(name, text).unwrap_err().to_string().contains(name), "{text}");
        }
    }
}

#[test]
fn aseprite_tags_are_animations_with_their_own_timing() {
    let frames: Vec<_> = (1..=3).map(|w| format!(r#"{{"filename": "{w}", "frame": {{"x": 0, "y": 0, "w": {w}, "h": 1}}, "duration": {w}00}}"#)).collect();
    let tags: Vec<_> = ["forward", "reverse", "pingpong"]
        .map(|way| format!(r#"{{"name": "{way}", "from": 0, "to": 2, "direction": "{way}"}}"#))
        .into();
    let text = format!(
        r#"{{"frames": [{}], "meta": {{"image": "art/sheet.png", "frameTags": [{}]}}}}"#,
        frames.join(","),
        tags.join(",")
    );
    let sheet = load_sheet("a.json", &text).unwrap();
    let widths = |name| {
        [0.05, 0.25, 0.55, 0.65]
            .map(|seconds| sheet.animation(name).unwrap().frame_at(seconds).size().x)
    };
    assert_eq!(widths("forward"), [1.0, 2.0, 3.0, 1.0]);
    assert_eq!(widths("reverse"), [3.0, 3.0, 1.0, 3.0]);
    assert_eq!(widths("pingpong"), [1.0, 2.0, 3.0, 2.0]);
}

#[test]
fn phaser_packs_shared_animations_and_aliases_are_read() {
    let frame = r#"{"filename": "a", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
    let phaser = format!(
        r#"{{"textures": [{{"image": "art/sheet.png", "frames": [{frame}]}}], "animations": {{"here": ["a"], "shared": ["a", "b"]}}}}"#
    );
    let sheet = load_sheet("a.json", &phaser).unwrap();
    assert!(sheet.frame("a").is_some() && sheet.animation_names().eq(["here"]));
    let aliased = SHEETS[2]
        .1
        .replace("<true/>", "<true/><key>aliases</key><array><string>idle.png</string></array>");
    assert_eq!(
        load_sheet("a.plist", &aliased).unwrap().frame("idle.png").unwrap().size(),
        Vec2::splat(4.0)
    );
}
