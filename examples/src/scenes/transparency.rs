//! What the sorted pass can do, as a row of exhibits in front of a striped wall.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Quat, Vec2, vec3};
use ashglow::{
    AlphaMode, Blend, Camera, Color, Destination, Frame, Material, Mesh, Node, NodeId, Result,
    Scene, Sorting, TextStyle,
};

const NAMES: [&str; 5] =
    ["Sorted by depth", "Shells, in tree order", "Masked", "Additive", "Multiply"];
const SPACING: f32 = 3.0;
const WIDTH: f32 = 16.0;

struct Exhibits {
    scene: Scene,
    stands: [NodeId; 5],
}

pub fn build() -> Result<Box<dyn Subject>> {
    let mut scene = Scene::new();
    let x_of = |index: usize| (index as f32 - 2.0) * SPACING;
    let stands = std::array::from_fn(|index| scene.add(Node::new().at([x_of(index), 0.0, 0.0])));
    let [sorted, shells, masked, additive, multiply] = stands;

    let (card, stripe) = (Mesh::quad(2.8, 3.8), Mesh::quad(2.8, 0.2));
    for (index, shades) in [
        [0x394254, 0x566179],
        [0x394254, 0x566179],
        [0x394254, 0x566179],
        [0x0b0d12, 0x1c212c],
        [0xf3f5f8, 0xd3d9e3],
    ]
    .into_iter()
    .enumerate()
    {
        let [ground, line] = shades.map(|rgb| Material::unlit(Color::hex(rgb)));
        scene.add(Node::mesh(&card, &ground).at([x_of(index), 0.0, -3.0]));
        (-3..=3).for_each(|row| {
            _ = scene.add(Node::mesh(&stripe, &line).at([x_of(index), row as f32 * 0.5, -2.9]))
        });
    }

    let pane = Mesh::quad(1.3, 1.7);
    for (index, color) in PALETTE.into_iter().enumerate() {
        let step = index as f32 - 2.5;
        let glass = Material::unlit(color.with_alpha(0.55)).two_sided();
        scene.add_child(sorted, Node::mesh(&pane, &glass).at([0.0, step * -0.24, step * 0.4]))?;
    }

    // They share a centre, so depth cannot tell them apart.
    scene.node_mut(shells)?.set_sorting(Sorting::TreeOrder);
    for (mesh, color) in [
        (Mesh::cuboid([0.7; 3]), GOLD.with_alpha(0.85)),
        (Mesh::sphere(0.8), ROSE.with_alpha(0.3)),
        (Mesh::sphere(1.2), SKY.with_alpha(0.25)),
    ] {
        let glass = Material::lit(color).with_finish(0.0, 0.2).two_sided();
        scene.add_child(shells, Node::mesh(&mesh, &glass).rotated(Quat::from_rotation_x(0.5)))?;
    }

    let holes =
        stencil(256, |point| ((point * Vec2::new(5.0, 2.5)).fract_gl() - 0.5).length() * 1.4);
    let lace =
        Material::lit(TEAL).with_texture(&holes).with_alpha_mode(AlphaMode::Mask(0.5)).two_sided();
    scene.add_child(
        masked,
        Node::mesh(&Mesh::sphere(1.2), &lace).rotated(Quat::from_rotation_x(0.4)),
    )?;

    let (disc, quad) = (stencil(128, |point| (0.97 - point.length()) * 40.0), Mesh::quad(1.7, 1.7));
    for (stand, blend, inks) in [
        (additive, Blend::ADDITIVE, [0xff2a1a, 0x19e04a, 0x2a5cff]),
        (multiply, Blend::MULTIPLY, [0x22d8f0, 0xf541c4, 0xffe628]),
    ] {
        for (index, ink) in inks.into_iter().enumerate() {
            let material = Material::unlit(Color::hex(ink))
                .with_texture(&disc)
                .with_alpha_mode(AlphaMode::Blend(blend))
                .two_sided();
            let spot = on_circle(index as f32 / 3.0, 0.48, 0.0);
            scene.add_child(stand, Node::mesh(&quad, &material).at([spot.x, spot.z, 0.0]))?;
        }
    }

    let mut exhibits = Exhibits { scene, stands };
    exhibits.seek(0.0)?;
    Ok(Box::new(exhibits))
}

impl Subject for Exhibits {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        for (index, stand) in self.stands.into_iter().enumerate() {
            let rotation = if index < 3 {
                turned(0.09 + seconds * 0.06)
            } else {
                Quat::from_rotation_z(seconds * 0.4)
            };
            self.scene.node_mut(stand)?.set_rotation(rotation);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        // So low that the width always decides the scale, and the captions can follow from it.
        let mut camera = Camera::orthographic(0.01).look_at(vec3(0.0, 0.0, 8.0), [0.0; 3]);
        camera.lens.min_aspect = WIDTH / 0.01;
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, camera));

        let mut canvas = frame.canvas(to);
        title(
            &mut canvas,
            "Transparency",
            "Opaque first, then masked, then translucent from back to front",
        );
        let (middle, unit) = (canvas.size() / 2.0, canvas.size().x / WIDTH);
        for (index, name) in NAMES.into_iter().enumerate() {
            let corner = Vec2::new((index as f32 - 2.0) * SPACING - 1.4, 2.05);
            canvas.text(name, middle + corner * unit, &TextStyle::new(unit * 0.21).color(CHALK));
        }
    }
}
