//! Private X and Wayland displays, and the tools that drive their windows.

use ashglow::image::{self, RgbaImage};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A child process that is ended when this is dropped.
pub struct Running(pub Child);

impl Running {
    /// Starts `command`.
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Asked first, so that a display server removes its socket.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            _ = Command::new("kill").arg(self.0.id().to_string()).status();
            _ = self.0.wait();
        }
    }
}

/// Polls until `probe` gives something. The limit only keeps a failure from hanging the tests.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Xvfb with a window manager.
pub struct X11 {
    _manager: Running,
    _server: Running,
    name: String,
    runtime: TempDir,
}

impl X11 {
    /// Starts them on a free display number.
    pub fn start() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Running::spawn(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let (name, runtime) = (format!(":{}", number.trim()), TempDir::new().unwrap());

        // A mouse binding freezes the pointer at each click, and xdotool's moves then overtake its clicks.
        let [ready, settings] = ["ready", "rc.xml"].map(|it| runtime.path().join(it));
        std::fs::write(&settings, "<openbox_config><mouse/></openbox_config>").unwrap();
        let mut openbox = Command::new("openbox");
        openbox.arg("--config-file").arg(settings);
        openbox.env("DISPLAY", &name).arg("--startup").arg(format!("touch {}", ready.display()));
        let manager = Running::spawn(openbox.stdout(Stdio::null()).stderr(Stdio::null()));
        eventually("the window manager", || ready.exists().then_some(()));
        Self { _manager: manager, _server: server, name, runtime }
    }

    /// The value of `DISPLAY`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Makes `command` open its windows here.
    pub fn host<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_RUNTIME_DIR", self.runtime.path())
            .env("WINIT_X11_SCALE_FACTOR", "1")
    }

    fn tool(&self, program: &str, arguments: &[&str]) -> Option<Vec<u8>> {
        let mut command = Command::new(program);
        // The tools must not pick up a stand-in for a driver.
        let output = self.host(command.args(arguments).env_remove("LD_LIBRARY_PATH")).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        output.status.success().then_some(output.stdout)
    }

    /// Runs `xdotool`.
    pub fn xdotool(&self, arguments: &[&str]) {
        assert!(self.tool("xdotool", arguments).is_some(), "xdotool {arguments:?} failed");
    }

    /// The id of the visible window whose title matches, once there is one.
    pub fn window(&self, title: &str) -> String {
        let search = || {
            String::from_utf8(self.tool("xdotool", &["search", "--onlyvisible", "--name", title])?)
                .ok()
        };
        eventually("the window", search).lines().next().unwrap().into()
    }

    /// What the window shows now, or `None` if it cannot be seen.
    pub fn screenshot(&self, window: &str) -> Option<RgbaImage> {
        let png = self.tool("import", &["-silent", "-window", window, "-depth", "8", "png24:-"])?;
        Some(image::load_from_memory(&png).unwrap().into_rgba8())
    }
}

/// A headless Weston.
pub struct Wayland {
    _server: Running,
    runtime: TempDir,
}

impl Wayland {
    /// Starts it in a folder of its own.
    pub fn start() -> Self {
        let runtime = TempDir::new().unwrap();
        let mut weston = Command::new("weston");
        weston.args([
            "--backend=headless-backend.so",
            "--idle-time=0",
            "--no-config",
            "--socket=test",
        ]);
        let server = Running::spawn(
            weston
                .env("XDG_RUNTIME_DIR", runtime.path())
                .stdout(Stdio::null())
                .stderr(Stdio::null()),
        );
        eventually("Weston", || runtime.path().join("test").exists().then_some(()));
        Self { _server: server, runtime }
    }

    /// Makes `command` open its windows here.
    pub fn host<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command
            .env("WAYLAND_DISPLAY", "test")
            .env_remove("DISPLAY")
            .env("XDG_RUNTIME_DIR", self.runtime.path())
    }
}
