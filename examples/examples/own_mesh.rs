//! A mesh from your own vertices, rewritten every frame: `cargo run --example own_mesh`.

use ashglow::glam::{Vec3, vec3};
use ashglow::{Camera, Color, Context, Frame, Material, Mesh, MeshData, Node, Runner, Scene, View};

fn main() -> ashglow::Result<()> {
    ashglow::guard_drivers();
    let triangle = Mesh::new(MeshData {
        positions: vec![vec3(-1.0, -1.0, 0.0), vec3(1.0, -1.0, 0.0), Vec3::Y],
        colors: [0xff0000, 0x00ff00, 0x0000ff].map(Color::hex).into(),
        ..Default::default()
    })?;
    let mut scene = Scene::new();
    scene.add(Node::mesh(&triangle, &Material::unlit(Color::WHITE)));
    let camera = Camera::orthographic(3.0).look_at([0.0, 0.0, 1.0], [0.0; 3]);

    Runner::new("Triangle").run(|frame: &mut Frame, context: &mut Context| {
        triangle.set_positions(2, &[vec3(context.elapsed().as_secs_f32().sin(), 1.0, 0.0)])?;
        frame.draw(context.surface(), View::new(&scene, camera));
        context.request_redraw();
        Ok(())
    })
}
