//! One skinned, morphed stalk, instantiated many times, each copy fading between two animations.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::glam::{Mat4, Quat, Vec3, Vec4};
use ashglow::{
    Animation, Channel, Destination, Frame, Interpolation, Material, Mesh, MorphTarget, Node,
    Player, Property, Result, Scene, SceneCopy, Skin,
};
use std::f32::consts::{PI, TAU};

const JOINTS: usize = 6;
const BONE: f32 = 0.4;
const STALKS: usize = 36;

struct Meadow {
    scene: Scene,
    stalks: Vec<SceneCopy>,
}

fn stalk_mesh() -> Result<Mesh> {
    let height = BONE * (JOINTS - 1) as f32;
    let tube = Mesh::parametric([16, 40], |uv| {
        let (out, width) = (on_circle(uv.x, 1.0, 0.0), 0.16 * (uv.y * 20.0).min(0.5 + uv.y / 2.0));
        (out * width + Vec3::Y * height * (1.0 - uv.y), out)
    });
    let (mut data, mut bud) = (tube.data(), MorphTarget::default());
    for &position in &data.positions {
        let along = position.y / BONE;
        let lower = (along as usize).min(JOINTS - 2);
        data.joints.push([lower as u16, lower as u16 + 1, 0, 0]);
        data.weights.push(Vec4::new(lower as f32 + 1.0 - along, along - lower as f32, 0.0, 0.0));
        bud.positions.push(position.with_y(0.0) * 1.5 * ((along - 3.5).max(0.0) / 1.5 * PI).sin());
    }
    data.morph_targets.push(bud);
    Mesh::new(data)
}

fn stalk() -> Result<Scene> {
    let mut scene = Scene::new();
    let body = scene.add(Node::mesh(&stalk_mesh()?, &Material::lit(TEAL).with_finish(0.0, 0.3)));
    let mut joints = vec![scene.add(Node::new())];
    for above in 0..JOINTS - 1 {
        joints.push(scene.add_child(joints[above], Node::new().at([0.0, BONE, 0.0]))?);
    }
    let inverse_binds = (0..JOINTS)
        .map(|joint| Mat4::from_translation(Vec3::NEG_Y * BONE * joint as f32))
        .collect();
    scene.node_mut(body)?.set_skin(Skin { joints: joints.clone(), inverse_binds });

    let times: Vec<_> = (0..=16).map(|key| key as f32 / 4.0).collect();
    for (name, axis, bloom) in [("sway", Vec3::Z, 0.0), ("bow", Vec3::X, 1.0)] {
        let mut channels =
            vec![Channel::new(body, Property::MorphWeights, Interpolation::Step, [0.0], [bloom])?];
        for (index, &joint) in joints.iter().enumerate().skip(1) {
            let turn = |time: &f32| {
                Quat::from_axis_angle(axis, 0.35 * (time * TAU / 4.0 - index as f32 * 0.6).sin())
                    .to_array()
            };
            let keys: Vec<_> = times.iter().flat_map(turn).collect();
            channels.push(Channel::new(
                joint,
                Property::Rotation,
                Interpolation::Linear,
                &times[..],
                keys,
            )?);
        }
        scene.add_animation(Animation::new(name, channels));
    }
    Ok(scene)
}

pub fn build() -> Result<Box<dyn Subject>> {
    let (mut scene, stalk, mut stalks) = (Scene::new(), stalk()?, vec![]);
    scene.add(stage(5.0));
    for index in 0..STALKS {
        let copy = scene.instantiate(&stalk, scene.root())?;
        let place =
            on_circle(index as f32 * 0.382, 4.5 * (index as f32 / STALKS as f32).sqrt(), 0.0);
        scene.node_mut(copy.root)?.set_translation(place);
        stalks.push(copy);
    }
    Ok(Box::new(Meadow { scene, stalks }))
}

impl Subject for Meadow {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    /// An app would keep its players and advance them. This has to be able to start at any moment.
    fn seek(&mut self, seconds: f32) -> Result<()> {
        for (index, stalk) in self.stalks.iter().enumerate() {
            let seconds = seconds + index as f32 * 0.2;
            let turn = (seconds / 4.0).rem_euclid(2.0) as usize % 2;
            let mut player = Player::new(&stalk.animations[turn]);
            player
                .cross_fade(&stalk.animations[1 - turn], 1.5)
                .advance(seconds.rem_euclid(4.0))
                .apply(&mut self.scene);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, camera(34.0, [0.0, 5.0, 12.0], [0.0, 0.7, 0.0])));
        title(
            &mut frame.canvas(to),
            "Animation",
            "Copies of one skinned and morphed mesh, each fading between two animations",
        );
    }
}
