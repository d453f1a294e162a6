//! A spinning shape and a line of text in a window: `cargo run --example window`.

use ashglow::glam::Quat;
use ashglow::{
    Camera, Color, Context, Frame, Material, Mesh, Node, Runner, Scene, TextStyle, View,
};

fn main() -> ashglow::Result<()> {
    ashglow::guard_drivers();
    let mut scene = Scene::new();
    let ring = scene.add(Node::mesh(&Mesh::torus(1.0, 0.4), &Material::lit(Color::hex(0xff7a33))));
    let camera = Camera::perspective(40.0).look_at([0.0, 1.0, 5.0], [0.0; 3]);

    Runner::new("Hello").run(|frame: &mut Frame, context: &mut Context| {
        scene.node_mut(ring)?.set_rotation(Quat::from_rotation_x(context.elapsed().as_secs_f32()));
        frame.draw(context.surface(), View::new(&scene, camera).background(Color::hex(0x1b212c)));
        frame.canvas(context.surface()).text("Hello, world", [16.0, 16.0], &TextStyle::new(24.0));
        context.request_redraw();
        Ok(())
    })
}
