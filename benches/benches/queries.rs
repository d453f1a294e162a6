//! Picking and collision, once warm. They need no device.

use ashglow::glam::{Vec2, Vec3, vec3};
use ashglow::{Camera, Collider, Color, Material, Mesh, Node, Rect, RenderTarget, Scene, View};
use criterion::Criterion;
use workloads::Rng;

fn unit(random: &mut Rng) -> f32 {
    (random.next_u64() >> 40) as f32 / (1 << 24) as f32
}

fn within(random: &mut Rng, side: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| unit(random) - 0.5)) * side
}

fn main() -> ashglow::Result<()> {
    let (mut criterion, mut random) = (Criterion::default().configure_from_args(), Rng(1));
    let (target, material) = (RenderTarget::new([1280, 720]), Material::lit(Color::WHITE));

    let (mut crowd, cube) = (Scene::new(), Mesh::cuboid([1.0; 3]));
    (0..100_000)
        .for_each(|_| _ = crowd.add(Node::mesh(&cube, &material).at(within(&mut random, 200.0))));
    let (mut hills, height) =
        (Scene::new(), |uv: Vec2| (uv.x * 40.0).sin() * (uv.y * 30.0).cos() / 30.0);
    hills.add(Node::mesh(
        &Mesh::parametric([708; 2], |uv| (vec3(uv.x, height(uv), uv.y), Vec3::Y)),
        &material,
    ));
    for (name, scene) in [("100,000 nodes", &crowd), ("a million triangles", &hills)] {
        let picker = View::new(scene, Camera::framing(scene)).picker(&target)?;
        // In the middle of the picture, where there is something to find.
        let mut place = || {
            Vec2::new(440.0, 260.0)
                + Vec2::new(unit(&mut random) * 400.0, unit(&mut random) * 200.0)
        };
        criterion.bench_function(&format!("pick/{name}"), |it| it.iter(|| picker.nearest(place())));
        criterion.bench_function(&format!("rectangle/{name}"), |it| {
            it.iter(|| picker.within(Rect::at(place(), [100.0; 2])))
        });
    }

    for count in [1000, 10_000, 100_000] {
        // About one sphere in three touches another.
        let (mut scene, side) = (Scene::new(), (count as f32 * 10.0).cbrt());
        let mut add = |_| {
            (
                scene.add(Node::new().collider(Collider::Sphere(0.5))),
                within(&mut random, side),
                within(&mut random, 2.0),
            )
        };
        let (balls, mut time): (Vec<_>, f32) = ((0..count).map(&mut add).collect(), 0.0);
        criterion.bench_function(&format!("move and overlap/{count} spheres"), |it| {
            it.iter(|| {
                time += 0.1;
                let swing = time.sin();
                balls.iter().try_for_each(|&(id, home, sway)| {
                    scene.node_mut(id).map(|mut it| _ = it.set_translation(home + sway * swing))
                })?;
                scene.overlaps(scene.root())
            })
        });
    }
    criterion.final_summary();
    Ok(())
}
