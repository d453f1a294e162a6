//! Presenting to a window. A process can have only one event loop, so each backend gets a child.

use crate::extras::{camera, cubes};
use ashglow::{BackendChoice, Context, Frame, Options, Result, Runner, View};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use workloads::{HEIGHT, WIDTH};

pub const NAME: &str = "window";
const CUBES: usize = 1000;

/// The time from each frame to the next, or `None` if the child, which says why, opened no window.
pub fn time_in_child(tier: BackendChoice, frames: usize) -> Option<Vec<Duration>> {
    let mut child = Command::new(std::env::current_exe().ok()?);
    child.args(["--present", "--variant", &tier.to_string(), "--frames", &frames.to_string()]);
    let output = child.stderr(Stdio::inherit()).output().ok()?;
    serde_json::from_slice(&output.stdout).ok()
}

/// The child's side.
pub fn present(backend: Option<BackendChoice>, frames: usize) -> Result<()> {
    let (scene, mut starts) = (cubes(CUBES).0, vec![]);
    let options = Options { backend, trust_device: true, ..Default::default() };
    let runner =
        Runner::new("ashglow-bench").size([WIDTH, HEIGHT]).options(options).continuous(true);
    runner.run(|frame: &mut Frame, context: &mut Context| {
        if starts.is_empty() {
            context.surface().set_vsync(false);
            context.surface().set_samples(1);
        }
        starts.push(Instant::now());
        if starts.len() > frames {
            context.exit();
        }
        frame.draw(context.surface(), View::new(&scene, camera()));
        Ok(())
    })?;
    let times: Vec<_> = starts.windows(2).map(|pair| pair[1] - pair[0]).collect();
    println!("{}", serde_json::json!(times));
    Ok(())
}
