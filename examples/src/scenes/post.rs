//! One scene six times, each with other effects.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Vec2, vec3};
use ashglow::{
    Color, Destination, Effect, Fog, Frame, Grade, Material, Mesh, Node, NodeId, Result, Scene,
    TextStyle, Viewport,
};

struct Post {
    scene: Scene,
    knot: NodeId,
    panels: [(&'static str, Vec<Effect>); 6],
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (mut scene, block, stone) =
        (Scene::new(), Mesh::cuboid([1.0; 3]), Material::lit(MIST).with_finish(0.0, 0.8));
    scene.add(Node::mesh(&Mesh::cuboid([9.0, 0.2, 9.0]), &stone).at([0.0, -0.1, 0.0]));
    for index in 0..10 {
        let (turns, height) = (index as f32 / 10.0 + 0.05, 0.5 + (index % 3) as f32 * 0.45);
        scene.add(
            Node::mesh(&block, &stone)
                .at(on_circle(turns, 2.9, height / 2.0))
                .rotated(turned(turns))
                .stretched([1.1, height, 1.1]),
        );
    }
    scene.add(
        Node::mesh(&Mesh::torus(1.7, 0.07), &Material::unlit(Color::hex(0xffd9a8)))
            .at([0.0, 0.3, 0.0]),
    );
    let knot = Node::mesh(&knot(), &Material::lit(ROSE).with_finish(0.0, 0.3))
        .at([0.0, 1.5, 0.0])
        .scaled(0.8);
    let knot = scene.add(knot);

    let sepia = Grade { gain: vec3(1.3, 1.0, 0.7), saturation: 0.5, contrast: 1.2, vignette: 0.8 };
    let panels = [
        ("Ambient occlusion", vec![Effect::ambient_occlusion(0.9)]),
        ("Bloom", vec![Effect::Bloom { threshold: 0.45, intensity: 4.0 }]),
        ("Blur", vec![Effect::Blur(5.0)]),
        ("Grade", vec![Effect::Grade(sepia)]),
        ("Outline", vec![Effect::Outline { nodes: vec![knot], color: GOLD, width: 3.0 }]),
        ("Fog and FXAA", vec![Effect::Fxaa]),
    ];
    Ok(Box::new(Post { scene, knot, panels }))
}

impl Subject for Post {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.scene.node_mut(self.knot)?.set_rotation(turned(seconds * 0.06));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        let (cell, night) =
            (Vec2::new(1.0 / 3.0, 0.5), shot.background.unwrap_or(Color::hex(0x1d232e)));
        let corner = |index: usize| Vec2::new((index % 3) as f32, (index / 3) as f32) * cell;
        for (index, (name, effects)) in self.panels.iter().enumerate() {
            let viewport = Viewport::fraction(corner(index).x, corner(index).y, cell.x, cell.y);
            let view = shot.view(&self.scene, camera(30.0, [3.0, 6.0, 10.0], [0.0, 0.6, 0.0]));
            let view = view.viewport(viewport).background(night).effects(effects);
            frame.draw(
                to,
                if name.contains("Fog") {
                    view.fog(Fog { color: night, start: 9.0, half_length: 1.5 })
                } else {
                    view
                },
            );
        }
        let (mut canvas, style) = (frame.canvas(to), TextStyle::new(18.0).color(CHALK));
        for (index, (name, _)) in self.panels.iter().enumerate() {
            canvas.text(name, corner(index) * to.logical_size() + 14.0, &style);
        }
    }
}
