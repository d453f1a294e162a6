//! A drawing office's four views of one model. The grid is on a layer that only one of them shows.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Quat, Vec2, Vec3, vec3};
use ashglow::{
    Camera, Color, Destination, Frame, Layers, Material, Mesh, Node, NodeId, Result, Scene,
    TextStyle, View, Viewport,
};
use std::f32::consts::FRAC_PI_2;

const FLOOR: Layers = Layers::only(1);

struct Viewports {
    scene: Scene,
    sails: NodeId,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let mut scene = Scene::new();
    let [stone, roof, wood, cloth] = [CHALK, EMBER, Color::hex(0x8a5a3c), GOLD].map(Material::lit);
    scene.add(Node::mesh(&Mesh::cylinder(1.15, 0.3), &Material::lit(MIST)).at([0.0, 0.15, 0.0]));
    scene.add(Node::mesh(&Mesh::cylinder(0.8, 2.2), &stone).at([0.0, 1.4, 0.0]));
    scene.add(Node::mesh(&Mesh::cone(1.0, 1.0), &roof).at([0.0, 3.0, 0.0]));
    scene.add(Node::mesh(&Mesh::cuboid([0.45, 0.8, 0.2]), &wood).at([0.0, 0.7, 0.75]));
    scene.add(
        Node::mesh(&Mesh::cuboid([1.3, 0.9, 1.0]), &Material::lit(TEAL)).at([1.35, 0.45, -0.1]),
    );
    scene.add(
        Node::mesh(&Mesh::cylinder(0.09, 0.6), &wood)
            .at([0.0, 2.35, 0.95])
            .rotated(Quat::from_rotation_x(FRAC_PI_2)),
    );

    let sails = scene.add(Node::mesh(&Mesh::sphere(0.16), &wood).at([0.0, 2.35, 1.22]));
    let (spar, sail) = (Mesh::cuboid([0.07, 1.7, 0.07]), Mesh::cuboid([0.42, 1.25, 0.03]));
    for quarter in 0..4 {
        let arm = scene.add_child(
            sails,
            Node::new().rotated(Quat::from_rotation_z((quarter as f32 + 0.4) * FRAC_PI_2)),
        )?;
        scene.add_child(arm, Node::mesh(&spar, &wood).at([0.0, 0.85, 0.0]))?;
        scene.add_child(arm, Node::mesh(&sail, &cloth).at([0.25, 1.05, 0.0]))?;
    }

    let floor = scene.add(Node::new().layers(FLOOR));
    let (tile, shades) =
        (Mesh::plane(0.94, 0.94), [0x3a4354, 0x465065].map(|rgb| Material::unlit(Color::hex(rgb))));
    for (x, z) in (-3..=3).flat_map(|x| (-3..=3).map(move |z: i32| (x, z))) {
        scene.add_child(
            floor,
            Node::mesh(&tile, &shades[(x + z) as usize % 2]).at([x as f32, 0.0, z as f32]),
        )?;
    }
    scene.add_child(floor, shadows()(vec3(0.4, 0.0, 0.0), 2.6))?;
    Ok(Box::new(Viewports { scene, sails }))
}

impl Subject for Viewports {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.scene.node_mut(self.sails)?.set_rotation(Quat::from_rotation_z(seconds * 0.7));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        let center = vec3(0.2, 1.95, 0.0);
        let flat = |from: Vec3| {
            View::new(&self.scene, Camera::orthographic(4.8).look_at(center + from * 10.0, center))
                .layers(!FLOOR)
        };
        let views = [
            ("Front", flat(Vec3::Z).background(Color::hex(0x232a37))),
            ("Right", flat(Vec3::X).background(Color::hex(0x1b212c))),
            ("Top", flat(Vec3::Y).background(Color::hex(0x1b212c))),
            (
                "Perspective",
                shot.view(&self.scene, camera(34.0, [5.6, 4.3, 7.6], [0.0, 1.55, 0.0])),
            ),
        ];
        shot.backdrop(frame, to);
        for (index, (name, view)) in views.into_iter().enumerate() {
            let corner = Vec2::new((index % 2) as f32, (index / 2) as f32) / 2.0;
            frame.draw(to, view.viewport(Viewport::fraction(corner.x, corner.y, 0.5, 0.5)));
            frame.canvas(to).text(
                name,
                corner * to.logical_size() + Vec2::new(16.0, 12.0),
                &TextStyle::new(16.0).color(MIST),
            );
        }
    }
}
