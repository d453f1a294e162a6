//! Text on nodes: of constant size, of world size, and fixed in place.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::Quat;
use ashglow::{
    Color, Destination, Frame, Label, Material, Mesh, Node, NodeId, Result, Scene, TextStyle,
};
use std::f32::consts::FRAC_PI_2;

struct Exhibits {
    scene: Scene,
    turntable: NodeId,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let mut scene = Scene::new();
    scene.add(stage(5.0));
    let turntable = scene.add(Node::new());
    let shapes = [
        ("Sphere", Mesh::sphere(0.6)),
        ("Cone", Mesh::cone(0.6, 1.2)),
        ("Cylinder", Mesh::cylinder(0.5, 1.2)),
        ("球 Sphere", Mesh::sphere(0.6)),
        ("Κώνος", Mesh::cone(0.6, 1.2)),
    ];
    for (index, ((name, mesh), color)) in shapes.into_iter().zip(PALETTE).enumerate() {
        let exhibit = Node::mesh(&mesh, &Material::lit(color)).at(on_circle(
            index as f32 / 5.0 + 0.1,
            3.4,
            0.6,
        ));
        let exhibit = scene.add_child(turntable, exhibit)?;
        let name =
            Label::new(name, &TextStyle::new(20.0))?.outline(Color::BLACK, 2.0).anchor([0.5, 1.0]);
        scene.add_child(exhibit, Node::label(name).at([0.0, 0.7, 0.0]))?;
    }

    let sign = Label::new("Ashglow", &TextStyle::new(32.0).color(GOLD))?
        .shadow(Color::BLACK.with_alpha(0.7), [1.0, 1.0]);
    scene.add(Node::label(sign.world_height(1.3)).at([0.0, 2.9, 0.0]));
    let glass = Material::lit(SKY.with_alpha(0.4)).two_sided();
    scene.add(Node::mesh(&Mesh::quad(1.6, 1.6), &glass).at([1.5, 2.9, 0.8]));
    let inlay = Label::new("fixed to the floor", &TextStyle::new(32.0).color(MIST))?
        .world_height(0.6)
        .fixed();
    scene.add(Node::label(inlay).at([0.0, 0.01, 1.2]).rotated(Quat::from_rotation_x(-FRAC_PI_2)));
    Ok(Box::new(Exhibits { scene, turntable }))
}

impl Subject for Exhibits {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.scene.node_mut(self.turntable)?.set_rotation(turned(seconds / 40.0));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, camera(36.0, [0.0, 5.0, 11.0], [0.0, 1.0, 0.0])));
        title(
            &mut frame.canvas(to),
            "Labels",
            "Distance fields, sorted with the other translucent objects",
        );
    }
}
