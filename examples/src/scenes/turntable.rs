//! Scenes that each show one setting, on things that turn above a stage.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Quat, Vec3};
use ashglow::{
    ClipPlane, Color, Destination, Effect, Frame, Material, Mesh, Node, NodeId, Result, Scene,
    Shader, Transparency,
};
use std::f32::consts::FRAC_PI_2;

struct Turntable {
    scene: Scene,
    table: NodeId,
    caption: [&'static str; 2],
    transparency: Option<Transparency>,
    planes: Vec<ClipPlane>,
    effects: Vec<Effect>,
}

impl Turntable {
    fn new(caption: [&'static str; 2], nodes: impl IntoIterator<Item = Node>) -> Result<Self> {
        let mut scene = Scene::new();
        let table = scene.add(Node::new());
        nodes.into_iter().try_for_each(|node| scene.add_child(table, node).map(drop))?;
        Ok(Self { scene, table, caption, transparency: None, planes: vec![], effects: vec![] })
    }
}

pub fn rim_light() -> Result<Box<dyn Subject>> {
    let rimmed = |rim, power| {
        Material::lit(Color::hex(0x1c2230)).with(|data| (data.rim, data.rim_power) = (rim, power))
    };
    let ball = |(index, color): (usize, Color)| {
        Node::mesh(&Mesh::sphere(0.7), &rimmed(color, 1.0 + index as f32 * 0.8)).at(on_circle(
            index as f32 / 6.0 + 0.07,
            3.3,
            0.7,
        ))
    };
    let nodes = [stage(4.5), Node::mesh(&knot(), &rimmed(SKY, 2.0)).at([0.0, 1.8, 0.0])];
    let caption = ["Rim light", "Each material glows towards its outline, widely or narrowly"];
    Ok(Box::new(Turntable::new(
        caption,
        nodes.into_iter().chain(PALETTE.into_iter().enumerate().map(ball)),
    )?))
}

pub fn exact_transparency() -> Result<Box<dyn Subject>> {
    let glass =
        |color: Color| Material::lit(color.with_alpha(0.55)).with_finish(0.0, 0.3).two_sided();
    let turns =
        [Quat::IDENTITY, Quat::from_rotation_y(FRAC_PI_2), Quat::from_rotation_x(FRAC_PI_2)];
    let pane = |(turn, color)| {
        Node::mesh(&Mesh::quad(2.8, 2.8), &glass(color))
            .at([-2.0, 1.6, 0.0])
            .rotated(Quat::from_rotation_y(0.6) * turn)
    };
    let nodes = [stage(4.5), Node::mesh(&knot(), &glass(GOLD)).at([2.1, 1.8, 0.0])];
    let caption = [
        "Exact transparency",
        "Surfaces that cross, and one that hides itself; try --transparency sorted",
    ];
    let table = Turntable::new(
        caption,
        nodes.into_iter().chain(turns.into_iter().zip([ROSE, TEAL, SKY]).map(pane)),
    )?;
    Ok(Box::new(Turntable { transparency: Some(Transparency::EXACT), ..table }))
}

pub fn section() -> Result<Box<dyn Subject>> {
    let metal = |color| Material::lit(color).with_finish(0.6, 0.4);
    let ball = |index| {
        Node::mesh(&Mesh::sphere(0.55), &metal(CHALK)).at(on_circle(index as f32 / 9.0, 1.85, 1.2))
    };
    let nodes = [
        Node::mesh(&Mesh::cylinder(1.25, 1.6), &metal(SKY)).at([0.0, 1.2, 0.0]),
        Node::mesh(&Mesh::torus(3.2, 0.75), &metal(MIST)).at([0.0, 1.2, 0.0]),
    ];
    let table = Turntable::new(
        ["Section", "Two planes cut a bearing, and caps close the cuts"],
        nodes.into_iter().chain((0..9).map(ball)),
    )?;
    let planes = vec![
        ClipPlane::new([0.0, 1.45, 0.0], Vec3::Y).capped(&Material::lit(EMBER)),
        ClipPlane::new([0.0, 0.0, 1.0], [0.3, 0.0, 1.0]).capped(&Material::lit(GOLD)),
    ];
    Ok(Box::new(Turntable { planes, ..table }))
}

pub fn custom_shader() -> Result<Box<dyn Subject>> {
    let marble = Shader::decode(include_bytes!("marble.shader"))?;
    let veined = |base, vein: Color| {
        Ok::<_, ashglow::Error>(
            Material::lit(base).with_shader(&marble.with("vein", vein.to_linear())?),
        )
    };
    let mut nodes = vec![
        stage(4.5),
        Node::mesh(&knot(), &veined(Color::hex(0x14303a), GOLD)?).at([0.0, 1.8, 0.0]),
    ];
    // These share a mesh and the shader's values, so they are one draw.
    let (ball, stone) = (Mesh::sphere(0.7), veined(CHALK, CHALK)?);
    for (index, color) in PALETTE.into_iter().enumerate() {
        nodes.push(Node::mesh(&ball, &stone.with(|data| data.color = color)).at(on_circle(
            index as f32 / 6.0 + 0.07,
            3.3,
            0.7,
        )));
    }
    let table = Turntable::new(
        ["Custom shaders", "A marble material and an inking pass, each one GLSL function"],
        nodes,
    )?;
    Ok(Box::new(Turntable {
        effects: vec![Effect::Custom(Shader::decode(include_bytes!("ink.shader"))?)],
        ..table
    }))
}

impl Subject for Turntable {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> Result<()> {
        self.scene.node_mut(self.table)?.set_rotation(turned(seconds * 0.02));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let view = shot.view(&self.scene, camera(32.0, [0.0, 5.5, 11.5], [0.0, 1.0, 0.0]));
        let view = view.transparency(shot.transparency.or(self.transparency).unwrap_or_default());
        frame.draw(to, view.clip_planes(&self.planes).effects(&self.effects));
        title(&mut frame.canvas(to), self.caption[0], self.caption[1]);
    }
}
