//! The viewer and the game, driven by the X server's own pointer and keyboard.

use crate::support::*;
use crate::windows::expect_sleep;
use ashglow::glam::{DVec3, Vec2};
use ashglow::{Color, Material, Mesh, Node, Scene};
use std::process::Stdio;

const LEFT: Color = Color::hex(0xff00ff);
const RIGHT: Color = Color::hex(0x00ffff);
const OUTLINE: Color = Color::hex(0xff9f1c);
const Y_HANDLE: Color = Color::hex(0x51cf66);

struct Hands<'a> {
    display: &'a X11,
    window: String,
}

/// How many pixels have a colour, and their middle.
fn patch(image: &RgbaImage, color: Color) -> (usize, Vec2) {
    let places =
        image.enumerate_pixels().filter(|(.., pixel)| distance(pixel.0, color.into()) <= 2);
    let (count, sum) = places.fold((0, Vec2::ZERO), |(count, sum), (x, y, _)| {
        (count + 1, sum + Vec2::new(x as f32, y as f32))
    });
    (count, sum / count as f32)
}

impl Hands<'_> {
    /// Runs xdotool's commands, in which `@` is the window.
    fn run(&self, commands: &str) {
        self.display.xdotool(&commands.replace('@', &self.window).split(' ').collect::<Vec<_>>());
    }

    fn drag(&self, from: Vec2, to: Vec2) {
        let [from, to] =
            [from, to].map(|it| format!("mousemove --window @ {:.0} {:.0}", it.x, it.y));
        self.run(&format!("{from} mousedown 1 {to} mouseup 1"));
    }

    /// Waits for a picture that holds, and that has stopped changing.
    #[track_caller]
    fn see(&self, what: &str, holds: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
        let look = || self.display.screenshot(&self.window);
        let kept = format!("{}/viewer, {what}.png", env!("CARGO_TARGET_TMPDIR"));
        eventually(what, || {
            look()
                .inspect(|image| _ = image.save(&kept))
                .filter(|image| holds(image) && look().as_ref() == Some(image))
        })
    }
}

#[test]
fn a_model_is_opened_orbited_edited_and_saved() {
    let display = X11::start();
    for tier in [BackendChoice::Vulkan, BackendChoice::Gles2] {
        let (folder, mut scene) = (tempfile::tempdir().unwrap(), Scene::new());
        for (name, color, x, file) in
            [("left", LEFT, -2.0, "first.glb"), ("right", RIGHT, 2.0, "pair.glb")]
        {
            scene.add(
                Node::mesh(&Mesh::cuboid([1.0; 3]), &Material::unlit(color))
                    .named(name)
                    .at([x, 0.0, 0.0]),
            );
            scene.save(folder.path().join(file)).unwrap();
        }
        let arguments = format!("run first.glb --size 800x500 --backend {tier}");
        let mut process = Running::spawn(
            display
                .host(&mut ashglow())
                .current_dir(&folder)
                .args(arguments.split(' '))
                .stderr(Stdio::piped()),
        );
        let hands = Hands { display: &display, window: display.window("Ashglow: first") };
        let first = hands.see("the first model", |it| patch(it, LEFT).0 > 2000);

        hands.run("windowactivate --sync @ key ctrl+o");
        hands.see("the dialog", |it| *it != first);
        // P and B are shortcuts too, and the text field must keep them to itself.
        hands.run("type pair.glb");
        hands.run("key Return");
        let opened = hands.see("the second model", |it| patch(it, RIGHT).0 > 2000);

        hands.drag(Vec2::new(500.0, 40.0), Vec2::new(660.0, 70.0));
        let orbited =
            hands.see("an orbit", |it| patch(it, RIGHT).1.distance(patch(&opened, RIGHT).1) > 30.0);

        let part = patch(&orbited, RIGHT).1;
        hands.drag(part, part);
        let selected = hands.see("a selection", |it| {
            patch(it, OUTLINE).0 > 100 && patch(it, OUTLINE).1.distance(part) < 20.0
        });

        // Neither a click nor a drag on the panel reaches the scene below it.
        hands.drag(Vec2::new(100.0, 440.0), Vec2::new(140.0, 400.0));
        hands.drag(Vec2::new(100.0, 440.0), Vec2::new(100.0, 440.0));
        let handle = patch(&selected, Y_HANDLE).1;
        hands.drag(handle, handle - Vec2::Y * 60.0);
        // The handle is nearer to the eye than the part, which therefore moves less on the screen.
        let moved =
            hands.see("a move", |it| (40.0..60.0).contains(&(part.y - patch(it, RIGHT).1.y)));
        assert!(patch(&moved, LEFT).1.distance(patch(&orbited, LEFT).1) < 1.0);

        hands.run("key b");
        let side = |image: &RgbaImage| image::imageops::crop_imm(image, 0, 0, 200, 100).to_image();
        let switched =
            hands.see("another backend", |it| side(it) != side(&moved) && patch(it, RIGHT).0 > 0);
        assert!(patch(&switched, RIGHT).1.distance(patch(&moved, RIGHT).1) < 1.0);

        hands.run("windowmove @ 0 0 windowsize @ 1100 800");
        let resized = hands.see("a resize", |it| {
            it.width() == 1100 && patch(it, LEFT).0 > patch(&moved, LEFT).0 * 3 / 2
        });
        hands.run("key h");
        hands.see("the help", |it| *it != resized);
        hands.run("key Escape key 4 key Escape");
        let split = hands.see("four views", |it| {
            patch(it, OUTLINE).0 == 0 && patch(it, LEFT).0 > 0 && *it != resized
        });
        expect_sleep(&process);

        hands.run("key Escape");
        hands.see("a question about the edit", |it| *it != split);
        // A file that has taken the name since is kept. The shortcut works from the name's field too.
        let name = folder.path().join("pair-edited.glb");
        std::fs::write(&name, "another's").unwrap();
        hands.run("key Escape");
        hands.see("no question", |it| *it == split);
        hands.run("key ctrl+s");
        let refused = hands.see("a refusal", |it| *it != split);
        assert_eq!(std::fs::read(&name).unwrap(), b"another's");
        std::fs::remove_file(&name).unwrap();
        hands.run("key p mousemove --window @ 190 42 click 1");
        hands.see("the name's field", |it| side(it) != side(&refused));
        hands.run("key ctrl+s");
        let saved = eventually("the saved file", || {
            Scene::load(folder.path().join("pair-edited.glb")).ok()
        });
        let place =
            |name| saved.node(saved.find(name).unwrap()).unwrap().world_transform().translation;
        assert!(
            place("left") == DVec3::X * -2.0
                && place("right").with_y(0.0) == DVec3::X * 2.0
                && place("right").y > 0.2
        );
        assert_eq!(saved.node_count(), 2);
        assert!(
            patch(&image::open(folder.path().join("pair.png")).unwrap().into_rgba8(), RIGHT).0
                > 2000
        );
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 4);

        // A click on the sky takes the focus from the field.
        hands.run("mousemove --window @ 600 10 click 1");
        hands.see("the end", |_| true);
        hands.run("key Escape");
        let stderr = std::io::read_to_string(process.0.stderr.take().unwrap()).unwrap();
        assert!(
            process.0.wait().unwrap().success()
                && stderr.lines().count() == 1
                && stderr.contains("exists already"),
            "{stderr}"
        );
    }
}

#[test]
fn the_games_buttons_steer_in_portrait_in_landscape_and_on_a_turned_screen() {
    let display = X11::start();
    for (options, [left, right], way) in [
        ("--size 300x500", ["60 430", "240 430"], Vec2::X),
        ("--size 600x300", ["60 230", "540 230"], Vec2::X),
        ("--size 500x300 --rotate 90", ["70 60", "70 240"], Vec2::Y),
    ] {
        let _process = Running::spawn(
            display.host(&mut ashglow()).args(format!("run game {options}").split(' ')),
        );
        let hands = Hands { display: &display, window: display.window("Ashglow: game") };
        let basket = || {
            display
                .screenshot(&hands.window)
                .map(|it| patch(&it, Color::hex(0x2ec4b6)).1.dot(way))
                .filter(|it| it.is_finite())
        };
        let start = eventually("the basket", basket);
        for (button, sign) in [(right, 1.0), (left, -1.0)] {
            hands
                .run(&format!("windowactivate --sync @ mousemove --window @ {button} mousedown 1"));
            eventually("the basket to move", || basket().filter(|it| (it - start) * sign > 50.0));
            hands.run("mouseup 1");
        }
    }
}
