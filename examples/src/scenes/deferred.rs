//! One large floor under hundreds of lamps, which eight lights for each mesh could not do.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::{
    Destination, Environment, Frame, Light, Material, Mesh, Node, NodeId, Result, Scene,
};

const LAMPS: usize = 256;

struct Fair {
    scene: Scene,
    rings: [NodeId; 2],
    night: Environment,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (mut scene, stone) = (Scene::new(), Material::lit(CHALK).with_finish(0.0, 0.5));
    scene.add(Node::mesh(&Mesh::cylinder(11.0, 0.3), &stone).at([0.0, -0.15, 0.0]));
    let (pillar, ball) = (Mesh::cylinder(0.25, 1.6), Mesh::sphere(0.5));
    for index in 0..48 {
        let (turns, radius) = (index as f32 * 0.382, 2.5 + 7.5 * (index as f32 / 48.0).sqrt());
        let (mesh, height) = if index % 2 == 0 { (&pillar, 0.8) } else { (&ball, 0.5) };
        scene.add(Node::mesh(mesh, &stone).at(on_circle(turns, radius, height)));
    }
    let glass = Material::lit(SKY.with_alpha(0.3)).with_finish(0.0, 0.15).two_sided();
    scene.add(Node::mesh(&Mesh::sphere(1.6), &glass).at([0.0, 1.6, 0.0]));

    let (rings, bulb) = ([(); 2].map(|()| scene.add(Node::new())), Mesh::sphere(0.04));
    for index in 0..LAMPS {
        let (color, radius) =
            (PALETTE[index % 6], 10.5 * ((index + 1) as f32 / LAMPS as f32).sqrt());
        let lamp = Node::light(Light::point(0.7).color(color).range(1.5))
            .and_mesh(&bulb, &Material::unlit(color));
        scene
            .add_child(rings[index % 2], lamp.at(on_circle(index as f32 * 0.382, radius, 0.45)))?;
    }
    Ok(Box::new(Fair { scene, rings, night: Environment::studio().with_intensity(0.08) }))
}

impl Subject for Fair {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        for (ring, speed) in self.rings.into_iter().zip([0.01, -0.015]) {
            self.scene.node_mut(ring)?.set_rotation(turned(seconds * speed));
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let view = shot.view_under(
            &self.night,
            &self.scene,
            camera(38.0, [0.0, 9.0, 18.0], [0.0, 0.3, 0.0]),
        );
        frame.draw(to, view.deferred());
        title(
            &mut frame.canvas(to),
            "Deferred light",
            "256 lamps on one floor; the glass follows in a forward pass",
        );
    }
}
