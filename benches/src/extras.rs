//! Jobs that no peer is timed on, kept to catch a cost that is out of proportion.

use crate::effects;
use ashglow::glam::{Quat, Vec3, vec3};
use ashglow::image::{Rgba, RgbaImage};
use ashglow::{
    Camera, Color, Effect, Light, Material, Mesh, MeshData, Node, NodeId, Path, Player,
    RenderTarget, Renderer, Result, Scene, Stroke, TextStyle, Texture, Topology, View,
};
use std::collections::VecDeque;

/// Draws the frame with this number.
pub type Job = Box<dyn FnMut(&mut Renderer, &RenderTarget, usize) -> Result<()>>;
/// Makes a job of some size.
type Build = fn(usize) -> Result<Job>;

/// Each with its size at scale 1.
pub const ALL: &[(&str, usize, Build)] = &[
    ("distinct-meshes", 10_000, distinct_meshes),
    ("distinct-textures", 1000, distinct_textures),
    ("lit", 10_000, |count| Ok(still(cubes(count).0))),
    ("many-lights", 10_000, |count| Ok(still(lamplit(count).0))),
    ("moving-lights", 10_000, moving_lights),
    ("skinned", 200, skinned),
    ("few-moving", 100_000, few_moving),
    ("add-and-remove", 1000, add_and_remove),
    ("rewritten-mesh", 100_000, rewritten_mesh),
    ("deep-chain", 10_000, deep_chain),
    ("out-of-view", 1_000_000, out_of_view),
    ("cjk-text", 5000, |count| Ok(changing_text(count, '\u{4e00}', 3000, TextStyle::new(12.0)))),
    ("wrapped-text", 5000, |count| {
        Ok(changing_text(count, 'a', 26, TextStyle::new(12.0).wrap(1280.0)))
    }),
    ("noisy-chart", 100_000, |count| Ok(noisy_chart(count, Stroke::new(1.5)))),
    ("round-chart", 100_000, |count| Ok(noisy_chart(count, Stroke::round(3.0)))),
    ("read-back", 1000, read_back),
    ("markers", 1_000_000, |count| cloud(count, Topology::Points, Some(3.0))),
    ("points", 1_000_000, |count| cloud(count, Topology::Points, None)),
    ("wide-lines", 100_000, |count| cloud(count, Topology::Lines, Some(2.0))),
    ("effect-none", 1000, |count| effects::viewed(count, |view| view)),
    ("effect-shadows", 1000, effects::shadows),
    ("effect-hdr", 1000, |count| effects::viewed(count, |view| view.hdr())),
    ("effect-fog", 1000, effects::fog),
    ("effect-rim", 1000, effects::rim),
    ("effect-section", 1000, effects::section),
    ("effect-peeling", 1000, effects::exact_transparency),
    ("effect-bloom", 1000, |count| effects::post(count, Effect::bloom())),
    ("effect-fxaa", 1000, |count| effects::post(count, Effect::Fxaa)),
    ("effect-occlusion", 1000, |count| effects::post(count, Effect::ambient_occlusion(2.0))),
    ("effect-blur", 1000, |count| effects::post(count, Effect::Blur(6.0))),
    ("effect-grade", 1000, effects::grade),
    ("effect-outline", 1000, effects::outline),
    ("lamps-forward", 8, |count| effects::lamps(count, None, |view| view)),
    ("lamps-deferred", 256, |count| effects::lamps(count, Some(12.0), |view| view.deferred())),
    ("lamps-everywhere", 256, |count| effects::lamps(count, None, |view| view.deferred())),
];

/// A place in a grid that is 100 wide and 100 high, and as deep as it takes.
fn place(index: usize) -> Vec3 {
    vec3((index % 100) as f32 - 50.0, (index / 100 % 100) as f32 - 50.0, -((index / 10_000) as f32))
}

pub fn cubes(count: usize) -> (Scene, Vec<NodeId>) {
    let (mut scene, cube, material) =
        (Scene::new(), Mesh::cuboid([0.5; 3]), Material::lit(Color::WHITE));
    let nodes =
        (0..count).map(|index| scene.add(Node::mesh(&cube, &material).at(place(index)))).collect();
    (scene, nodes)
}

pub fn camera() -> Camera {
    Camera::perspective(55.0).look_at([0.0, 0.0, 100.0], [0.0; 3])
}

pub fn animated(
    mut scene: Scene,
    mut update: impl FnMut(&mut Scene, usize) -> Result<()> + 'static,
) -> Job {
    Box::new(move |renderer, target, number| {
        update(&mut scene, number)?;
        let mut frame = renderer.frame();
        frame.draw(target, View::new(&scene, camera()));
        frame.finish().map(drop)
    })
}

fn still(scene: Scene) -> Job {
    animated(scene, |_, _| Ok(()))
}

fn distinct_meshes(count: usize) -> Result<Job> {
    let (mut scene, material) = (Scene::new(), Material::lit(Color::WHITE));
    (0..count).for_each(|index| {
        _ = scene.add(Node::mesh(&Mesh::cuboid([0.5; 3]), &material).at(place(index)))
    });
    Ok(still(scene))
}

fn distinct_textures(count: usize) -> Result<Job> {
    let (mut scene, quad) = (Scene::new(), Mesh::quad(1.0, 1.0));
    for index in 0..count {
        let texture =
            Texture::new(RgbaImage::from_pixel(64, 64, Rgba([index as u8, 128, 255, 255])));
        scene.add(
            Node::mesh(&quad, &Material::unlit(Color::WHITE).with_texture(&texture))
                .at(place(index)),
        );
    }
    Ok(still(scene))
}

/// Cubes, with a lamp for every fifty.
fn lamplit(count: usize) -> (Scene, NodeId) {
    let mut scene = cubes(count).0;
    let rig = scene.add(Node::new());
    for index in (0..count).step_by(50) {
        let lamp = Node::light(Light::point(20.0).range(12.0));
        _ = scene.add_child(rig, lamp.at(place(index + index / 7 % 50) + Vec3::Z * 2.0));
    }
    (scene, rig)
}

fn moving_lights(count: usize) -> Result<Job> {
    let (scene, rig) = lamplit(count);
    Ok(animated(scene, move |scene, number| {
        scene.node_mut(rig)?.set_rotation(Quat::from_rotation_z(number as f32 / 100.0));
        Ok(())
    }))
}

fn skinned(count: usize) -> Result<Job> {
    let (mut scene, character, mut players) =
        (Scene::new(), crate::character::character()?, vec![]);
    for index in 0..count {
        let copy = scene.instantiate(&character, scene.root())?;
        scene.node_mut(copy.root)?.set_translation(place(index / 20 * 1000 + index % 20 * 5));
        players.push(Player::new(&copy.animations[0]));
        players[index].seek(index as f32 / 10.0);
    }
    Ok(animated(scene, move |scene, _| {
        players.iter_mut().for_each(|player| player.advance(1.0 / 60.0).apply(scene));
        Ok(())
    }))
}

fn few_moving(count: usize) -> Result<Job> {
    let (scene, nodes) = cubes(count);
    Ok(animated(scene, move |scene, number| {
        let turn = Quat::from_rotation_y(number as f32);
        nodes
            .iter()
            .step_by(100)
            .try_for_each(|&node| scene.node_mut(node).map(|mut it| _ = it.set_rotation(turn)))
    }))
}

fn add_and_remove(count: usize) -> Result<Job> {
    let (scene, nodes) = cubes(10 * count);
    let (mut nodes, cube, material) =
        (VecDeque::from(nodes), Mesh::cuboid([0.5; 3]), Material::lit(Color::WHITE));
    Ok(animated(scene, move |scene, number| {
        nodes.drain(..count).try_for_each(|node| scene.remove(node))?;
        let added = (0..count)
            .map(|index| Node::mesh(&cube, &material).at(place(number % 10 * count + index)));
        nodes.extend(added.map(|node| scene.add(node)));
        Ok(())
    }))
}

fn rewritten_mesh(vertices: usize) -> Result<Job> {
    let sheet =
        Mesh::parametric([vertices.isqrt() as u32; 2], |uv| ((uv * 50.0).extend(0.0), Vec3::Z));
    let (mut scene, mut positions) = (Scene::new(), sheet.data().positions);
    scene.add(Node::mesh(&sheet, &Material::lit(Color::WHITE).two_sided()));
    Ok(animated(scene, move |_, number| {
        positions.iter_mut().for_each(|position| position.z = (number % 7) as f32);
        sheet.set_positions(0, &positions)
    }))
}

fn deep_chain(depth: usize) -> Result<Job> {
    let (mut scene, cube, material) =
        (Scene::new(), Mesh::cuboid([0.5; 3]), Material::lit(Color::WHITE));
    let link =
        Node::mesh(&cube, &material).at([0.1, 0.0, 0.0]).rotated(Quat::from_rotation_z(0.004));
    let top = scene.add(Node::new());
    (0..depth).try_fold(top, |parent, _| scene.add_child(parent, link.clone()))?;
    Ok(animated(scene, move |scene, number| {
        scene.node_mut(top)?.set_rotation(Quat::from_rotation_z(number as f32));
        Ok(())
    }))
}

/// A thousand nodes in view, however many are behind the camera.
fn out_of_view(count: usize) -> Result<Job> {
    let (mut scene, nodes) = cubes(count + 1000);
    for (index, &node) in nodes.iter().enumerate().skip(1000) {
        scene.node_mut(node)?.set_translation(Vec3::Z * 200.0 - place(index));
    }
    Ok(still(scene))
}

/// Lines of a hundred characters, in words of seven, from an alphabet that starts at `first`.
fn changing_text(characters: usize, first: char, alphabet: u64, style: TextStyle) -> Job {
    let mut random = workloads::Rng(1);
    Box::new(move |renderer, target, _| {
        let mut frame = renderer.frame();
        frame.clear(target, Color::BLACK);
        for row in 0..characters / 100 {
            let letter = |at| {
                if at % 8 == 7 {
                    Some(' ')
                } else {
                    (first..).nth((random.next_u64() % alphabet) as usize)
                }
            };
            let line: String = (0..100).filter_map(letter).collect();
            frame.canvas(target).text(&line, [0.0, row as f32 * 14.0], &style);
        }
        frame.finish().map(drop)
    })
}

/// One node of this many points, or short lines.
fn cloud(count: usize, topology: Topology, line_width: Option<f32>) -> Result<Job> {
    let place = |index: usize| {
        let (turn, end) =
            ((index / topology.corners()) as f32, (index % topology.corners()) as f32);
        (ashglow::glam::Vec2::from_angle(turn * 2.4) * 50.0 * (turn / count as f32).sqrt() + end)
            .extend(0.0)
    };
    let mesh = Mesh::new(MeshData {
        topology,
        positions: (0..count * topology.corners()).map(place).collect(),
        ..Default::default()
    })?;
    let mut scene = Scene::new();
    scene.add(Node::mesh(
        &mesh,
        &Material::unlit(Color::WHITE).with(|it| it.line_width = line_width),
    ));
    Ok(still(scene))
}

fn read_back(count: usize) -> Result<Job> {
    let mut draw = still(cubes(count).0);
    Ok(Box::new(move |renderer, target, number| {
        draw(renderer, target, number)?;
        renderer.read(target).map(drop)
    }))
}

/// A translucent line through samples that scroll, with its path made anew for each frame.
fn noisy_chart(count: usize, stroke: Stroke) -> Job {
    let sample = |index: usize| {
        let hash = (index as u32).wrapping_mul(0x9e37_79b9);
        let noise = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) as f32 / u32::MAX as f32 - 0.5;
        360.0 + 150.0 * (index as f32 / count as f32 * 9.0).sin() + 300.0 * noise
    };
    let samples: Vec<_> = (0..count + 1000).map(sample).collect();
    Box::new(move |renderer, target, number| {
        let shown = samples[number % 1000..][..count].iter().enumerate();
        let path =
            Path::through(shown.map(|(index, &y)| [index as f32 / count as f32 * 1280.0, y]));
        let mut frame = renderer.frame();
        frame.clear(target, Color::BLACK);
        frame.canvas(target).stroke(&path, &stroke, Color::hex(0x4dabf7).with_alpha(0.7));
        frame.finish().map(drop)
    })
}
