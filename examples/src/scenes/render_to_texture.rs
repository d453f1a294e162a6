//! A camera circles a sculpture. Its picture, with a caption, is shown on a screen in the same frame.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Quat, Vec3, vec3};
use ashglow::{
    AlphaMode, Camera, Color, Destination, Frame, Layers, Material, Mesh, Node, NodeId, Rect,
    RenderTarget, Result, Scene, TextStyle, View,
};
use std::f32::consts::FRAC_PI_2;

/// What the circling camera must not see: its own picture, and the inside of its own case.
const EQUIPMENT: Layers = Layers::only(1);

struct Studio {
    scene: Scene,
    feed: RenderTarget,
    boom: NodeId,
    circling: NodeId,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (mut scene, shadow) = (Scene::new(), shadows());
    let set = scene.add(Node::new().at([-2.9, 0.0, 0.6]));
    scene.add_child(set, stage(2.6))?;
    scene.add_child(
        set,
        Node::mesh(&knot(), &Material::lit(TEAL).with_finish(0.1, 0.3))
            .at([0.0, 1.05, 0.0])
            .scaled(0.6),
    )?;
    scene.add_child(set, shadow(Vec3::ZERO, 1.3))?;
    let shapes = [Mesh::cone(0.3, 0.6), Mesh::cuboid([0.5, 0.6, 0.5]), Mesh::sphere(0.3)];
    for (index, color) in [EMBER, GOLD, ROSE, VIOLET, SKY].into_iter().enumerate() {
        let spot = on_circle(index as f32 / 5.0 + 0.08, 1.85, 0.0);
        scene.add_child(
            set,
            Node::mesh(&shapes[index % 3], &Material::lit(color)).at(spot + Vec3::Y * 0.3),
        )?;
        scene.add_child(set, shadow(spot, 0.6))?;
    }

    let (boom, case) = (
        scene.add_child(set, Node::new().layers(EQUIPMENT))?,
        Material::lit(MIST).with_finish(0.5, 0.4),
    );
    let lens = Camera::perspective(48.0).look_at([2.0, 2.4, -2.7], [0.0, 0.7, 0.0]);
    let circling = scene.add_child(
        boom,
        Node::camera(lens).named("circling").and_mesh(&Mesh::cuboid([0.36, 0.3, 0.55]), &case),
    )?;
    scene.add_child(
        circling,
        Node::mesh(&Mesh::cone(0.2, 0.4), &case)
            .at([0.0, 0.0, -0.3])
            .rotated(Quat::from_rotation_x(FRAC_PI_2)),
    )?;

    let feed = RenderTarget::new([640, 400]).named("feed");
    let picture = Material::unlit(Color::WHITE)
        .with_texture(&feed.texture())
        .with_alpha_mode(AlphaMode::Opaque);
    let monitor =
        Node::mesh(&Mesh::cuboid([5.0, 3.2, 0.16]), &Material::lit(MIST)).layers(EQUIPMENT);
    let monitor = scene.add(monitor.at([2.9, 2.1, -0.4]).rotated(turned(-0.06)));
    scene.add_child(monitor, Node::mesh(&Mesh::quad(4.8, 3.0), &picture).at([0.0, 0.0, 0.09]))?;
    scene
        .add_child(monitor, Node::mesh(&Mesh::cylinder(0.16, 0.7), &case).at([0.0, -1.85, -0.1]))?;
    scene.add_child(monitor, Node::mesh(&Mesh::cylinder(0.9, 0.1), &case).at([0.0, -2.2, -0.1]))?;
    Ok(Box::new(Studio { scene, feed, boom, circling }))
}

impl Subject for Studio {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.scene.node_mut(self.boom)?.set_rotation(turned(seconds * 0.05));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, camera(34.0, vec3(0.0, 4.0, 12.5), [0.0, 1.5, 0.0])));
        title(
            &mut frame.canvas(to),
            "Render to texture",
            "The screen shows what the circling camera sees, in the same frame",
        );

        // Asked for last, and drawn first: the frame sees that the view above shows it.
        frame.draw(
            &self.feed,
            View::new(&self.scene, self.circling)
                .layers(!EQUIPMENT)
                .background(Color::hex(0x1d3044)),
        );
        frame.canvas(&self.feed).rect(Rect::new(24.0, 28.0, 16.0, 16.0), ROSE).text(
            "Camera 1",
            [50.0, 20.0],
            &TextStyle::new(26.0),
        );
    }
}
