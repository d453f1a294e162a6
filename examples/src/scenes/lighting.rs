//! The material model under the studio, and a floor of tiles under a hundred lamps.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::{
    Color, Destination, Frame, Light, Material, MaterialData, Mesh, Node, NodeId, Result, Scene,
};

const LAMPS: usize = 100;

struct Lighting {
    scene: Scene,
    lamps: NodeId,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (mut scene, ball) = (Scene::new(), Mesh::sphere(0.55));
    let (tile, slate) =
        (Mesh::cuboid([0.96, 0.1, 0.96]), Material::lit(SLATE).with_finish(0.0, 0.6));
    for index in 0..17 * 17 {
        scene.add(Node::mesh(&tile, &slate).at([
            (index % 17) as f32 - 8.0,
            -0.05,
            (index / 17) as f32 - 8.0,
        ]));
    }
    type Finish = fn(&mut MaterialData);
    let rows: [(Color, Finish); 4] = [
        (GOLD, |data| data.metallic = 1.0),
        (ROSE, |data| data.clearcoat = 1.0),
        (TEAL, |_| {}),
        (CHALK, |data| data.transmission = 1.0),
    ];
    for (row, (color, finish)) in rows.into_iter().enumerate() {
        for column in 0..6 {
            let material = Material::lit(color).with_finish(0.0, column as f32 / 5.0).with(finish);
            scene.add(Node::mesh(&ball, &material).at([
                column as f32 * 1.5 - 3.75,
                0.55,
                row as f32 * 1.5 - 2.25,
            ]));
        }
    }

    let (lamps, bulb) = (scene.add(Node::new()), Mesh::sphere(0.04));
    for index in 0..LAMPS {
        let (color, radius) =
            (PALETTE[index % 6], 8.0 * ((index + 1) as f32 / LAMPS as f32).sqrt());
        let lamp = Node::light(Light::point(2.5).color(color).range(1.4))
            .and_mesh(&bulb, &Material::unlit(color));
        scene.add_child(lamps, lamp.at(on_circle(index as f32 * 0.382, radius, 0.3)))?;
    }
    Ok(Box::new(Lighting { scene, lamps }))
}

impl Subject for Lighting {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.scene.node_mut(self.lamps)?.set_rotation(turned(seconds * 0.02));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, camera(36.0, [0.0, 6.5, 10.0], [0.0, 0.4, 0.0])));
        title(
            &mut frame.canvas(to),
            "Lighting",
            "Metal, varnish, plastic and glass, from smooth to rough, among a hundred lamps",
        );
    }
}
