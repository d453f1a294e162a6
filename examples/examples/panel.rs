//! A model to orbit, beside an egui panel: `cargo run --example panel -- MODEL`.

use ashglow::{
    AppLayer, Context, Event, Frame, Gui, Orbit, Result, Runner, Scene, Stack, View, egui,
};

struct App {
    scene: Scene,
    orbit: Orbit,
    exposure: f32,
}

struct Model;

impl AppLayer<App> for Model {
    fn event(&mut self, event: &Event, app: &mut App, context: &mut Context) -> Result<bool> {
        Ok(app.orbit.handle(event, context.rect()))
    }

    fn draw(&mut self, frame: &mut Frame, app: &mut App, context: &mut Context) -> Result<()> {
        let view = View::new(&app.scene, app.orbit.camera);
        frame.draw(context.surface(), view.exposure(app.exposure));
        Ok(())
    }
}

fn main() -> Result<()> {
    ashglow::guard_drivers();
    let scene = Scene::load(std::env::args_os().nth(1).unwrap_or("model.glb".into()))?;
    let app = App { orbit: Orbit::framing(&scene), scene, exposure: 1.0 };
    let panel = Gui::new(|ui, app: &mut App| {
        let slider = egui::Slider::new(&mut app.exposure, 0.0..=4.0).text("Exposure");
        egui::Panel::left("settings").show(ui, |ui| ui.add(slider));
    });
    Runner::new("Model").run(Stack::new(app).layer(Model).layer(panel))
}
