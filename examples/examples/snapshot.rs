//! A model file to a PNG: `cargo run --example snapshot -- duck.glb duck.png`.

use ashglow::{Camera, Renderer, Scene, View};

fn main() -> anyhow::Result<()> {
    ashglow::guard_drivers();
    let [_, model, png] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: snapshot MODEL.glb OUT.png");
    };
    let scene = Scene::load(model)?;
    let view = View::new(&scene, Camera::framing(&scene));
    Renderer::new()?.snapshot(view, [1280, 720])?.save(png)?;
    Ok(())
}
