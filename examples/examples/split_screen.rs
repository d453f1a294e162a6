//! Two viewports, and an offscreen target shown on a quad: `cargo run --example split_screen`.

use ashglow::{
    Camera, Color, Context, Frame, Layers, Material, Mesh, Node, RenderTarget, Runner, Scene, View,
    Viewport,
};

const SCREENS: Layers = Layers::only(1);

fn main() -> ashglow::Result<()> {
    ashglow::guard_drivers();
    let monitor = RenderTarget::new([512, 512]);
    let picture = Material::unlit(Color::WHITE).with_texture(&monitor.texture());

    let mut scene = Scene::new();
    scene.add(Node::mesh(&Mesh::cuboid([1.0; 3]), &Material::lit(Color::hex(0x2ec4b6))));
    scene.add(Node::mesh(&Mesh::quad(2.0, 2.0), &picture).at([0.0, 1.8, -1.0]).layers(SCREENS));
    let guard = Camera::perspective(40.0).look_at([2.0, 2.0, -2.0], [0.0; 3]);
    let player = Camera::perspective(50.0).look_at([1.5, 2.0, 5.0], [0.0, 1.0, 0.0]);
    let map = Camera::orthographic(5.0).look_at([0.0, 10.0, 0.0], [0.0; 3]);

    Runner::new("Split screen").run(|frame: &mut Frame, context: &mut Context| {
        let [left, right] = [0.0, 0.5].map(|x| Viewport::fraction(x, 0.0, 0.5, 1.0));
        frame.draw(
            &monitor,
            View::new(&scene, guard).layers(!SCREENS).background(Color::hex(0x4d6080)),
        );
        frame.draw(context.surface(), View::new(&scene, player).viewport(left));
        frame.draw(
            context.surface(),
            View::new(&scene, map).viewport(right).background(Color::hex(0x1b212c)),
        );
        Ok(())
    })
}
