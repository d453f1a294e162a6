use crate::commands::without_vulkan;
use crate::support::*;
use std::process::{Command, Stdio};

/// The rows that the window's status bar covers.
const STATUS_BAR: u32 = 24;

/// `ashglow run showcase`, held still, in a window.
pub struct Viewer<'a> {
    pub process: Running,
    pub window: String,
    pub display: &'a X11,
}

impl<'a> Viewer<'a> {
    pub fn open(display: &'a X11, command: &mut Command, options: &str) -> Self {
        let arguments = format!("run showcase --time 2 --msaa 1 --size 640x360 {options}");
        let process = Running::spawn(
            display.host(command).args(arguments.split_whitespace()).stderr(Stdio::piped()),
        );
        Self { process, window: display.window("Ashglow: showcase"), display }
    }

    /// Waits until the window shows what `render` draws at this size. Returns its status bar.
    pub fn expect_picture(&self, tier: BackendChoice, [width, height]: [u32; 2]) -> RgbaImage {
        let crop = |image: &RgbaImage, top, rows| {
            image::imageops::crop_imm(image, 0, top, width, rows).to_image()
        };
        let expected = crop(
            &render("showcase", tier, &format!("--time 2 --msaa 1 --size {width}x{height}")),
            0,
            height - STATUS_BAR,
        );
        eventually("the window to show the picture", || {
            let shown = self
                .display
                .screenshot(&self.window)
                .filter(|shown| shown.dimensions() == (width, height))?;
            (crop(&shown, 0, height - STATUS_BAR) == expected)
                .then(|| crop(&shown, height - STATUS_BAR, STATUS_BAR))
        })
    }

    pub fn press(&self, key: &str) {
        self.display.xdotool(&["windowactivate", "--sync", &self.window, "key", key]);
    }

    pub fn close(mut self) {
        self.press("Escape");
        let stderr = std::io::read_to_string(self.process.0.stderr.take().unwrap()).unwrap();
        check_output(
            std::process::Output {
                status: self.process.0.wait().unwrap(),
                stdout: vec![],
                stderr: stderr.into(),
            },
            0,
        );
    }
}

#[test]
fn a_window_shows_exactly_the_rendered_picture_at_every_size() {
    let display = X11::start();
    for tier in tiers() {
        let viewer = Viewer::open(&display, &mut ashglow(), &format!("--backend {tier}"));
        viewer.expect_picture(tier, [640, 360]);
        for [width, height] in [[901, 403], [300, 500]] {
            display.xdotool(&[
                "windowmove",
                &viewer.window,
                "0",
                "0",
                "windowsize",
                &viewer.window,
                &width.to_string(),
                &height.to_string(),
            ]);
            viewer.expect_picture(tier, [width, height]);
        }
        viewer.close();
    }
}

#[test]
fn with_no_vulkan_a_window_opens_on_gl_unasked() {
    let display = X11::start();
    let status_bars = [(without_vulkan(&mut ashglow()), ""), (&mut ashglow(), "--backend gl")].map(
        |(command, options)| {
            let viewer = Viewer::open(&display, command, options);
            let status_bar = viewer.expect_picture(BackendChoice::Gl, [640, 360]);
            viewer.close();
            status_bar
        },
    );
    assert!(status_bars[0] == status_bars[1], "the status bars name different devices");
}

#[test]
fn run_stops_after_the_frames_asked_for_on_x11_and_wayland() {
    let (x11, wayland) = (X11::start(), Wayland::start());
    for tier in tiers() {
        let arguments = format!("run render-to-texture --frames 6 --size 320x200 --backend {tier}");
        expect_exit(x11.host(&mut ashglow()).args(arguments.split(' ')), 0);
        expect_exit(wayland.host(&mut ashglow()).args(arguments.split(' ')), 0);
    }
}

#[test]
fn a_key_switches_backend_and_the_picture_stays() {
    let display = X11::start();
    let viewer = Viewer::open(&display, &mut ashglow(), "--backend vulkan");
    let mut status_bars = vec![viewer.expect_picture(BackendChoice::Vulkan, [640, 360])];
    for tier in [BackendChoice::Gl, BackendChoice::Gles2, BackendChoice::Vulkan] {
        viewer.press("b");
        let changed = || {
            Some(viewer.expect_picture(tier, [640, 360]))
                .filter(|bar| Some(bar) != status_bars.last())
        };
        let status_bar = eventually("the status bar to change", changed);
        status_bars.push(status_bar);
    }
    assert!(status_bars[0] == status_bars[3]);
    viewer.close();
}

/// How many times the process's threads have been given the processor.
fn wakeups(process: &Running) -> u64 {
    let threads = std::fs::read_dir(format!("/proc/{}/task", process.0.id())).unwrap();
    let count = |status: String| {
        status
            .lines()
            .filter_map(|line| line.split_once("ctxt_switches:")?.1.trim().parse::<u64>().ok())
            .sum::<u64>()
    };
    threads
        .flatten()
        .filter_map(|thread| std::fs::read_to_string(thread.path().join("status")).ok())
        .map(count)
        .sum()
}

pub fn expect_sleep(process: &Running) {
    eventually("the process to sleep", || {
        let before = wakeups(process);
        std::thread::sleep(std::time::Duration::from_millis(700));
        (wakeups(process) == before).then_some(())
    });
}

#[test]
fn a_still_or_minimised_window_sleeps() {
    let display = X11::start();
    for tier in tiers() {
        let still = Viewer::open(&display, &mut ashglow(), &format!("--backend {tier}"));
        still.expect_picture(tier, [640, 360]);
        expect_sleep(&still.process);
        display.xdotool(&[
            "windowminimize",
            "--sync",
            &still.window,
            "windowactivate",
            "--sync",
            &still.window,
        ]);
        still.expect_picture(tier, [640, 360]);
        still.close();

        let arguments = format!("run hierarchy --size 200x150 --backend {tier}");
        let animated = Running::spawn(display.host(&mut ashglow()).args(arguments.split(' ')));
        let window = display.window("Ashglow: hierarchy");
        let expect_motion = || {
            let first = eventually("a picture", || display.screenshot(&window));
            eventually("the picture to move", || {
                display.screenshot(&window).filter(|next| *next != first)
            });
        };
        expect_motion();
        display.xdotool(&["windowminimize", "--sync", &window]);
        expect_sleep(&animated);
        display.xdotool(&["windowactivate", "--sync", &window]);
        expect_motion();
    }
}

#[test]
fn a_scale_factor_gives_more_pixels_for_the_same_layout() {
    let display = X11::start();
    let mut command = ashglow();
    display
        .host(&mut command)
        .env("WINIT_X11_SCALE_FACTOR", "1.5")
        .args("run showcase --time 0 --size 640x360".split(' '));
    let (_process, window) = (Running::spawn(&mut command), display.window("Ashglow: showcase"));
    // The orange rule beside the title runs from 32, 38 to 37, 122 in logical pixels.
    let is_orange = |image: &RgbaImage, at| image[at].0 == [0xff, 0x7a, 0x33, 255];
    let shown = eventually("the picture", || {
        display.screenshot(&window).filter(|image| is_orange(image, (48, 57)))
    });
    assert!(
        shown.dimensions() == (960, 540)
            && is_orange(&shown, (54, 182))
            && !is_orange(&shown, (47, 57))
            && !is_orange(&shown, (54, 183))
    );
}

#[test]
#[ignore = "needs SwiftShader, which `make test` fetches"]
fn an_xlib_window_opens_on_a_driver_that_knows_only_xcb() {
    let (display, mut command) = (X11::start(), ashglow());
    expect_exit(
        Machine::default()
            .swiftshader()
            .host(display.host(&mut command))
            .args("run text --frames 3 --backend vulkan".split(' ')),
        0,
    );
}
