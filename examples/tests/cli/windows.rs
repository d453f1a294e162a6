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
