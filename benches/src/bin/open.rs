//! Times loading a model and drawing it once, as `benches/peers/vtk_peer.py` does for VTK.
//!
//! Run it as `open FILE [PNG]`.

use ashglow::{Camera, RenderTarget, Renderer, Scene, View};
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or("usage: open FILE [PNG]")?;
    let start = Instant::now();
    let scene = Scene::load(file)?;
    let load = start.elapsed();

    let mut renderer = Renderer::new()?;
    let target = RenderTarget::new([1280, 720]);
    let camera = Camera::perspective(45.0).look_at([0.0, 9.0, 22.0], [0.0; 3]).clipped(0.02, 50.0);
    let mut frame = renderer.frame();
    frame.draw(&target, View::new(&scene, camera));
    frame.finish()?;
    renderer.wait()?;
    let first = start.elapsed();

    let [load_ms, first_ms] = [load, first].map(|time| time.as_secs_f64() * 1e3);
    println!("{}", serde_json::json!({ "load_ms": load_ms, "first_ms": first_ms }));
    if let Some(png) = arguments.next() {
        renderer.read(&target)?.save(png)?;
    }
    Ok(())
}
