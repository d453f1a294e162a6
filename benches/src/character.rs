//! As much work as a game's character: 30 joints, 3,000 triangles, and a clip that turns every joint.

use ashglow::glam::{Mat4, Quat, Vec3, Vec4, vec3};
use ashglow::{
    Animation, Channel, Color, Interpolation, Material, Mesh, Node, Property, Result, Scene, Skin,
};
use std::f32::consts::TAU;

const JOINTS: usize = 30;
const BONE: f32 = 0.3;

pub fn character() -> Result<Scene> {
    let tube = Mesh::parametric([25, 60], |uv| {
        let (x, z) = (uv.x * TAU).sin_cos();
        (vec3(x, (1.0 - uv.y) * BONE * (JOINTS - 1) as f32, z), vec3(x, 0.0, z))
    });
    let mut data = tube.data();
    for along in data.positions.iter().map(|position| position.y / BONE) {
        let lower = (along as u16).min(JOINTS as u16 - 2);
        let share = along - f32::from(lower);
        data.joints.push([lower, lower + 1, 0, 0]);
        data.weights.push(Vec4::new(1.0 - share, share, 0.0, 0.0));
    }

    let mut scene = Scene::new();
    let body = scene.add(Node::mesh(&Mesh::new(data)?, &Material::lit(Color::WHITE)));
    let times: Vec<_> = (0..=60).map(|key| key as f32 / 30.0).collect();
    let (mut joints, mut channels) = (vec![], vec![]);
    for index in 0..JOINTS {
        let parent = joints.last().copied().unwrap_or(scene.root());
        let joint = scene.add_child(parent, Node::new().at(Vec3::Y * BONE))?;
        let turn =
            |time: &f32| Quat::from_rotation_z((time * TAU + index as f32 / 3.0).sin() / 10.0);
        let keys: Vec<_> = times.iter().flat_map(|time| turn(time).to_array()).collect();
        channels.push(Channel::new(
            joint,
            Property::Rotation,
            Interpolation::Linear,
            &times[..],
            keys,
        )?);
        joints.push(joint);
    }
    let inverse_binds =
        (0..JOINTS).map(|it| Mat4::from_translation(Vec3::NEG_Y * BONE * it as f32)).collect();
    scene.node_mut(body)?.set_skin(Skin { joints, inverse_binds });
    scene.add_animation(Animation::new("sway", channels));
    Ok(scene)
}
