//! The three kinds of light, each with shadows, on solid and masked casters.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Quat, Vec2, vec3};
use ashglow::{
    AlphaMode, Color, Destination, Environment, Frame, Light, Material, Mesh, Node, NodeId, Result,
    Scene,
};

struct Courtyard {
    scene: Scene,
    knot: NodeId,
    dusk: Environment,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (mut scene, stone) = (Scene::new(), Material::lit(CHALK).with_finish(0.0, 0.9));
    scene.add(
        Node::mesh(&Mesh::cuboid([15.0, 0.3, 9.0]), &Material::lit(MIST).with_finish(0.0, 0.9))
            .at([0.0, -0.15, 0.0]),
    );
    scene.add(Node::light(Light::directional(1.1).with_shadows()).looking_at([0.6, -1.0, 0.55]));

    let (lantern, post) = (vec3(-4.2, 0.9, 0.6), Mesh::cylinder(0.12, 1.5));
    let bulb = Material::unlit(GOLD).with(|data| data.casts_shadows = false);
    scene.add(
        Node::light(Light::point(14.0).color(EMBER).range(6.0).with_shadows())
            .and_mesh(&Mesh::sphere(0.1), &bulb)
            .at(lantern),
    );
    for index in 0..9 {
        scene
            .add(Node::mesh(&post, &stone).at(lantern + on_circle(index as f32 / 9.0, 1.0, -0.15)));
    }

    let holes = stencil(256, |point| {
        (((point * 3.0).fract_gl() - Vec2::splat(0.5)).length() - 0.36) * 20.0 + 0.5
    });
    let lattice =
        Material::lit(TEAL).with_texture(&holes).with_alpha_mode(AlphaMode::Mask(0.5)).two_sided();
    scene.add(Node::mesh(&Mesh::quad(2.6, 2.6), &lattice).at([0.0, 1.3, -1.2]));

    let knot = scene.add(
        Node::mesh(&knot(), &Material::lit(GOLD).with_finish(0.0, 0.4))
            .at([4.0, 1.4, 0.5])
            .scaled(0.7),
    );
    let beam = Light::spot(130.0, 20.0, 26.0).color(Color::hex(0x9cc8ff)).with_shadows();
    scene.add(Node::light(beam).at([5.5, 5.5, 4.0]).looking_at([3.6, 0.0, -0.6]));
    Ok(Box::new(Courtyard { scene, knot, dusk: Environment::studio().with_intensity(0.15) }))
}

impl Subject for Courtyard {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.scene
            .node_mut(self.knot)?
            .set_rotation(turned(seconds * 0.08) * Quat::from_rotation_x(-0.4));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(
            to,
            shot.view_under(
                &self.dusk,
                &self.scene,
                camera(36.0, [0.0, 8.0, 13.0], [0.0, 0.5, 0.0]),
            ),
        );
        title(&mut frame.canvas(to), "Shadows", "From a lantern, the sun and a spotlight");
    }
}
