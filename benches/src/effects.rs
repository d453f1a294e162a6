//! One small scene under each effect. `effect-none` is what the others add to.

use crate::extras::{Job, camera, cubes};
use ashglow::glam::{Vec3, vec3};
use ashglow::{
    ClipPlane, Color, Effect, Fog, Grade, Light, Material, Mesh, Node, Result, Scene, Transparency,
    View,
};

/// Draws a scene through whatever `dress` makes of the plain view.
fn job(scene: Scene, dress: fn(View) -> View, effects: Vec<Effect>, planes: Vec<ClipPlane>) -> Job {
    Box::new(move |renderer, target, _| {
        let mut frame = renderer.frame();
        let view = View::new(&scene, camera()).effects(&effects).clip_planes(&planes);
        frame.draw(target, dress(view));
        frame.finish().map(drop)
    })
}

/// It fills the picture.
fn wall() -> Node {
    Node::mesh(&Mesh::quad(190.0, 110.0), &Material::lit(Color::WHITE)).at([0.0, 0.0, -1.0])
}

fn walled(count: usize) -> Scene {
    let mut scene = cubes(count).0;
    scene.add(wall());
    scene
}

pub fn viewed(count: usize, dress: fn(View) -> View) -> Result<Job> {
    Ok(job(walled(count), dress, vec![], vec![]))
}

pub fn fog(count: usize) -> Result<Job> {
    viewed(count, |view| view.fog(Fog { color: Color::BLACK, start: 50.0, half_length: 50.0 }))
}

pub fn post(count: usize, effect: Effect) -> Result<Job> {
    Ok(job(walled(count), |view| view, vec![effect], vec![]))
}

pub fn grade(count: usize) -> Result<Job> {
    post(count, Effect::Grade(Grade { contrast: 1.2, ..Grade::default() }))
}

pub fn outline(count: usize) -> Result<Job> {
    let (mut scene, nodes) = cubes(count);
    scene.add(wall());
    let outline = Effect::Outline { nodes, color: Color::WHITE, width: 3.0 };
    Ok(job(scene, |view| view, vec![outline], vec![]))
}

pub fn section(count: usize) -> Result<Job> {
    let plane = ClipPlane::new([0.0; 3], Vec3::Z).capped(&Material::lit(Color::BLACK));
    Ok(job(walled(count), |view| view, vec![], vec![plane]))
}

pub fn rim(count: usize) -> Result<Job> {
    let (mut scene, rimmed) =
        (cubes(count).0, Material::lit(Color::WHITE).with(|it| it.rim = Color::WHITE));
    scene.add(Node::mesh(&Mesh::quad(190.0, 110.0), &rimmed).at([0.0, 0.0, -1.0]));
    Ok(job(scene, |view| view, vec![], vec![]))
}

pub fn exact_transparency(count: usize) -> Result<Job> {
    let (mut scene, glass) = (walled(count), Material::lit(Color::WHITE.with_alpha(0.5)));
    for z in [1.0, 2.0, 3.0] {
        scene.add(Node::mesh(&Mesh::quad(50.0, 50.0), &glass).at([z, z, z]));
    }
    Ok(job(scene, |view| view.transparency(Transparency::EXACT), vec![], vec![]))
}

/// The sun moves, so its maps are drawn in every frame.
pub fn shadows(count: usize) -> Result<Job> {
    let mut scene = walled(count);
    let sun = scene.add(Node::light(Light::directional(2.0).with_shadows()));
    Ok(crate::extras::animated(scene, move |scene, number| {
        scene.node_mut(sun)?.look_at([(number as f32 / 50.0).sin(), -0.5, -1.0]);
        Ok(())
    }))
}

/// A wall under a grid of lamps. With no range, every lamp is worked out for every pixel.
pub fn lamps(count: usize, range: Option<f32>, dress: fn(View) -> View) -> Result<Job> {
    let (mut scene, mut lamp, across) = (Scene::new(), Light::point(20.0), count.isqrt());
    lamp.range = range;
    scene.add(wall());
    for index in 0..count {
        let [x, y] =
            [index % across, index / across].map(|it| (it as f32 + 0.5) / across as f32 - 0.5);
        scene.add(Node::light(lamp).at(vec3(x * 186.0, y * 105.0, 3.0)));
    }
    Ok(job(scene, dress, vec![], vec![]))
}
