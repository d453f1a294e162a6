//! Metal, plastic and glass on a stage, with shadows, occlusion and bloom, under a text overlay.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::Vec3;
use ashglow::{
    Color, Destination, Effect, Environment, Frame, Light, Material, Mesh, Node, NodeId, Rect,
    Result, Scene, TextStyle,
};

struct Showcase {
    scene: Scene,
    knot: NodeId,
    carousel: NodeId,
    panes: NodeId,
    camera: NodeId,
    studio: Environment,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let mut scene = Scene::new();
    let key = Light::spot(420.0, 20.0, 31.0).color(Color::hex(0xfff1dc)).with_shadows();
    scene.add(Node::light(key).at([-5.0, 9.5, 3.0]).looking_at(Vec3::ZERO));
    scene.add(Node::light(Light::point(40.0).color(SKY)).at([5.0, 3.0, -4.0]));
    scene.add(stage(5.4));
    scene.add(Node::mesh(&Mesh::torus(5.38, 0.035), &Material::unlit(Color::hex(0xff9d5c))));
    let plinth = Material::lit(Color::hex(0x596379)).with_finish(0.2, 0.4);
    scene.add(Node::mesh(&Mesh::cylinder(1.3, 0.4), &plinth).at([0.0, 0.2, 0.0]));
    let knot = scene
        .add(Node::mesh(&knot(), &Material::lit(GOLD).with_finish(1.0, 0.3)).at([0.0, 2.15, 0.0]));

    let (carousel, ball) = (scene.add(Node::new()), Mesh::sphere(0.46));
    for index in 0..12 {
        let (turns, color) = (index as f32 / 12.0 + 0.04, PALETTE[index % 6]);
        let material = match index % 3 {
            0 => Material::lit(color).with_finish(0.0, 0.6).with(|data| data.clearcoat = 1.0),
            1 => Material::lit(color).with_finish(1.0, 0.35),
            _ => Material::lit(color.with_alpha(0.5)).with_finish(0.0, 0.12).two_sided(),
        };
        scene.add_child(carousel, Node::mesh(&ball, &material).at(on_circle(turns, 4.3, 0.46)))?;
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
        scene.add(Node::camera(camera(34.0, [0.0, 5.2, 14.2], [-0.6, 0.8, 0.0])).named("front"));
    Ok(Box::new(Showcase {
        scene,
        knot,
        carousel,
        panes,
        camera,
        studio: Environment::studio().with_intensity(0.55),
    }))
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
        let effects =
            [Effect::ambient_occlusion(0.7), Effect::Bloom { threshold: 0.4, intensity: 2.5 }];
        frame.draw(to, shot.view_under(&self.studio, &self.scene, self.camera).effects(&effects));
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
