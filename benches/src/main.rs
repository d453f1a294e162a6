//! Draws workloads through the plain API, as an app would: one node for each object, default
//! materials, and no instancing or atlas by hand.
//!
//! Given a workload, it takes the same arguments as the peers and prints the same line of JSON. Given
//! none, it surveys the machine.

mod character;
mod effects;
mod extras;
mod overlay;
mod solids;
mod survey;
mod window;

use ashglow::{BackendChoice, Color, Options, RenderTarget, Renderer, Result};
use clap::Parser;
use overlay::Overlay;
use solids::Solids;
use workloads::{HEIGHT, Peer, Run, WIDTH, Workload};

/// A workload in Ashglow's terms.
struct Subject {
    solids: Solids,
    overlay: Overlay,
}

impl Subject {
    fn new(workload: &workloads::Scene) -> Result<Self> {
        Ok(Self { solids: Solids::new(workload)?, overlay: Overlay::new(workload)? })
    }

    fn draw(
        &mut self,
        renderer: &mut Renderer,
        target: &RenderTarget,
        workload: &workloads::Scene,
    ) -> Result<()> {
        self.solids.update(workload)?;
        let mut frame = renderer.frame();
        if workload.views.is_empty() {
            frame.clear(target, Color::BLACK);
        }
        self.solids.draw(&mut frame, target, workload);
        self.overlay.draw(&mut frame, target, workload);
        assert!(
            !frame.finish()?.draw_again,
            "the device failed, so this frame's time means nothing"
        );
        Ok(())
    }
}

/// The device is trusted because a null driver draws no trial picture.
fn open(backend: Option<BackendChoice>) -> Result<Renderer> {
    Renderer::with_options(Options { backend, trust_device: true, ..Default::default() }, None)
}

fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("ashglow-bench: {error}");
        std::process::exit(1)
    })
}

struct Ashglow {
    renderer: Renderer,
    target: RenderTarget,
    subject: Subject,
}

impl Peer for Ashglow {
    fn frame(&mut self, workload: &workloads::Scene) {
        or_exit(self.subject.draw(&mut self.renderer, &self.target, workload));
        or_exit(self.renderer.wait());
    }

    fn pixels(&mut self) -> Vec<u8> {
        or_exit(self.renderer.read(&self.target)).into_raw()
    }
}

fn main() {
    if std::env::args().nth(1).is_none_or(|first| first.starts_with('-')) {
        return or_exit(survey::Survey::parse().run());
    }
    let run =
        Run::from_args(&Workload::ALL.map(|(_, workload)| workload), &["vulkan", "gl", "gles2"]);
    let renderer =
        or_exit(open(BackendChoice::TIERS.into_iter().find(|tier| run.has(&tier.to_string()))));
    let api = renderer.report().device.api.to_string();
    let peer = Ashglow {
        renderer,
        target: RenderTarget::new([WIDTH, HEIGHT]),
        subject: or_exit(Subject::new(&run.scene)),
    };
    run.measure("ashglow", env!("CARGO_PKG_VERSION"), &api, peer)
}
