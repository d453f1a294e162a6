use crate::support::*;
use ashglow::{RenderTarget, Renderer, Sprite, SpriteSheet};

const SHEETS: [(&str, usize); 13] = [
    ("cocos2d/Interface.plist", 8),
    ("cocos2d/cards.classic.plist", 56),
    ("cocos2d/grossini-generic.plist", 14),
    ("cocos2d/grossini_gray.plist", 14),
    ("flixel/atlas.xml", 12),
    ("flixel/player.json", 24),
    ("flixel/test-rotation.json", 4),
    ("flixel/test-trim.json", 4),
    ("flixel/test-trim-rotation.json", 4),
    ("pixi/0123456789.json", 10),
    ("pixi/cards.json", 37),
    ("pixi/dudes.json", 4),
    ("pixi/fighter.json", 30),
];

#[test]
fn every_sheet_lists_its_frames_and_agrees_across_the_tiers() {
    for (name, frames) in SHEETS {
        let path = corpus("sprite-sheets").join(name);
        let listed = expect_exit(ashglow().args(["inspect", "--json"]).arg(&path), 0);
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&listed).unwrap()["frames"],
            frames,
            "{name}"
        );
        let [vulkan, gl, gles2] =
            BackendChoice::TIERS.map(|tier| render(&path, tier, "--msaa 1 --background 00000000"));
        assert!(vulkan.pixels().filter(|pixel| pixel[3] == 255).count() > 100 * frames, "{name}");
        assert_agree(&vulkan, &gl, Tolerance::FULL, name);
        assert_agree(&vulkan, &gles2, Tolerance::FLOOR, name);
    }
}

/// Which of a frame's pixels are solid.
fn silhouette(renderer: &mut Renderer, sprite: &Sprite) -> Vec<bool> {
    let target = RenderTarget::new(sprite.size().to_array().map(|side| side as u32));
    let image = renderer.capture(&target, |frame| {
        _ = frame.canvas(&target).sprite(&sprite.with_pivot([0.0; 2]), [0.0; 2])
    });
    image.unwrap().pixels().map(|pixel| pixel[3] > 127).collect()
}

/// Each pair holds the same art, packed with and without turning or trimming.
#[test]
fn turned_and_trimmed_frames_match_their_plain_copies() {
    let load = |name| SpriteSheet::load(corpus("sprite-sheets").join(name)).unwrap();
    each_tier(|renderer| {
        for (first, second) in [
            ("cocos2d/grossini-generic.plist", "cocos2d/grossini_gray.plist"),
            ("flixel/test-trim-rotation.json", "flixel/test-trim.json"),
        ] {
            for ((name, a), (_, b)) in load(first).frames().iter().zip(load(second).frames()) {
                let (a, b) = (silhouette(renderer, a), silhouette(renderer, b));
                let differing = a.iter().zip(&b).filter(|(a, b)| a != b).count();
                assert!(
                    a.len() == b.len() && differing * 100 < a.len(),
                    "{name}: {differing} of {}",
                    a.len()
                );
            }
        }
    });
}
