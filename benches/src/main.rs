//! `ashglow-bench WORKLOAD [--frames N] [--scale K] [--png FILE] [--variant vulkan|gl|gles2]`
//!
//! Draws a workload through the plain API, as an app would: one node for each object, default
//! materials, and no instancing or atlas by hand. Prints one line of JSON.

mod overlay;
mod solids;

use ashglow::{BackendChoice, Color, RenderTarget, Renderer, Result};
use overlay::Overlay;
use solids::Solids;
use workloads::{HEIGHT, Peer, Run, WIDTH, Workload};

struct Ashglow {
    renderer: Renderer,
    target: RenderTarget,
    solids: Solids,
    overlay: Overlay,
}

impl Ashglow {
    fn new(run: &Run) -> Result<Self> {
        let backend = BackendChoice::TIERS.into_iter().find(|tier| run.has(&tier.to_string()));
        Ok(Self {
            renderer: Renderer::with_options(
                ashglow::Options { backend, trust_device: true, ..Default::default() },
                None,
            )?,
            target: RenderTarget::new([WIDTH, HEIGHT]),
            solids: Solids::new(&run.scene)?,
            overlay: Overlay::new()?,
        })
    }

    fn draw(&mut self, workload: &workloads::Scene) -> Result<()> {
        self.solids.update(workload)?;
        let mut frame = self.renderer.frame();
        if workload.views.is_empty() {
            frame.clear(&self.target, Color::BLACK);
        }
        self.solids.draw(&mut frame, &self.target, workload);
        self.overlay.draw(&mut frame, &self.target, workload);
        let outcome = frame.finish()?;
        assert!(!outcome.draw_again, "the device failed, so this frame's time means nothing");
        self.renderer.wait()
    }
}

fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("ashglow-bench: {error}");
        std::process::exit(1)
    })
}

impl Peer for Ashglow {
    fn frame(&mut self, workload: &workloads::Scene) {
        or_exit(self.draw(workload));
    }

    fn pixels(&mut self) -> Vec<u8> {
        or_exit(self.renderer.read(&self.target)).into_raw()
    }
}

fn main() {
    let run =
        Run::from_args(&Workload::ALL.map(|(_, workload)| workload), &["vulkan", "gl", "gles2"]);
    let peer = or_exit(Ashglow::new(&run));
    let api = peer.renderer.report().device.api.to_string();
    run.measure("ashglow", env!("CARGO_PKG_VERSION"), &api, peer)
}
