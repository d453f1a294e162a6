//! Metal, plastic and glass on a stage, under a text overlay.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::Vec3;
use ashglow::{
    Color, Destination, Frame, Material, Mesh, Node, NodeId, Rect, Result, Scene, TextStyle,
};

struct Showcase {
    scene: Scene,
    knot: NodeId,
    carousel: NodeId,
    panes: NodeId,
    camera: NodeId,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (mut scene, shadow) = (Scene::new(), shadows());
    scene.add(stage(5.4));
    scene.add(Node::mesh(&Mesh::torus(5.38, 0.035), &Material::unlit(EMBER)));
    scene.add(shadow(Vec3::ZERO, 2.6));
    let plinth = Material::lit(Color::hex(0x596379)).with_finish(0.2, 0.4);
    scene.add(Node::mesh(&Mesh::cylinder(1.3, 0.4), &plinth).at([0.0, 0.2, 0.0]));
    scene.add(shadow(Vec3::Y * 0.4, 1.2));
    let knot = scene
        .add(Node::mesh(&knot(), &Material::lit(GOLD).with_finish(0.7, 0.28)).at([0.0, 2.15, 0.0]));

    let (carousel, ball) = (scene.add(Node::new()), Mesh::sphere(0.46));
    for index in 0..12 {
        let (turns, color) = (index as f32 / 12.0 + 0.04, PALETTE[index % 6]);
        let material = match index % 3 {
            0 => Material::lit(color).with_finish(0.0, 0.25),
            1 => Material::lit(color).with_finish(1.0, 0.35),
            _ => Material::lit(color.with_alpha(0.5)).with_finish(0.0, 0.12).two_sided(),
        };
        scene.add_child(carousel, Node::mesh(&ball, &material).at(on_circle(turns, 4.3, 0.46)))?;
        scene.add_child(carousel, shadow(on_circle(turns, 4.3, 0.0), 0.75))?;
    }

    let (panes, pane) = (scene.add(Node::new()), Mesh::cuboid([1.25, 1.9, 0.07]));
    for (index, color) in PALETTE.into_iter().enumerate() {
        let turns = index as f32 / 6.0 + 0.075;
        let glass = Material::lit(color.with_alpha(0.3)).with_finish(0.0, 0.15).two_sided();
        scene.add_child(
            panes,
            Node::mesh(&pane, &glass).at(on_circle(turns, 2.75, 0.96)).rotated(turned(turns)),
        )?;
    }

    let camera =
        scene.add(Node::camera(camera(34.0, [0.0, 5.0, 13.2], [0.0, 0.6, 0.0])).named("front"));
    Ok(Box::new(Showcase { scene, knot, carousel, panes, camera }))
}

impl Subject for Showcase {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        for (node, turns_per_second) in
            [(self.knot, 0.06), (self.carousel, 0.015), (self.panes, -0.02)]
        {
            self.scene.node_mut(node)?.set_rotation(turned(seconds * turns_per_second));
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, self.camera));
        frame
            .canvas(to)
            .rect(Rect::new(32.0, 38.0, 5.0, 84.0), EMBER)
            .text("Ashglow", [52.0, 26.0], &TextStyle::new(54.0).color(CHALK))
            .text(
                "One picture, from Vulkan down to OpenGL ES 2.0",
                [54.0, 100.0],
                &TextStyle::new(17.0).color(MIST),
            );
    }
}
