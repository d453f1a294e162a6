//! Single steps of a frame. Each frame is recorded and then dropped, so the device does nothing.

use ashglow::glam::Vec3;
use ashglow::{
    Camera, Color, Material, Mesh, Node, RenderTarget, Renderer, Scene, TextLayout, TextStyle, View,
};
use criterion::Criterion;
use workloads::Workload;

fn scattered(count: usize, color: Color) -> Scene {
    let (mut scene, mut random) = (Scene::new(), workloads::Rng(1));
    let (quad, material) = (Mesh::quad(1.0, 1.0), Material::unlit(color));
    for _ in 0..count {
        let at = Vec3::from([(); 3].map(|()| (random.next_u64() % 4000) as f32 / 10.0 - 200.0));
        scene.add(Node::mesh(&quad, &material).at(at));
    }
    scene
}

fn main() -> ashglow::Result<()> {
    let mut criterion = Criterion::default().configure_from_args();
    let (mut renderer, target) = (Renderer::new()?, RenderTarget::new([1280, 720]));

    let narrow = Camera::perspective(10.0);
    let from_afar = Camera::perspective(60.0).look_at([0.0, 0.0, 700.0], [0.0; 3]);
    for (step, camera, color) in
        [("culling", narrow, Color::WHITE), ("sorting", from_afar, Color::WHITE.with_alpha(0.5))]
    {
        for count in [1000, 100_000] {
            let scene = scattered(count, color);
            criterion.bench_function(&format!("{step}/{count}"), |bencher| {
                bencher.iter(|| renderer.frame().draw(&target, View::new(&scene, camera)))
            });
        }
    }

    let (lines, style) =
        (workloads::Scene::new(Workload::TextStatic, 1.0).lines, TextStyle::new(10.0));
    let mut turns = lines.iter().cycle();
    criterion.bench_function("shaping/plain line", |bencher| {
        bencher.iter(|| {
            turns
                .next()
                .map(|line| _ = renderer.frame().canvas(&target).text(line, [0.0; 2], &style))
        })
    });
    let wrapped = style.wrap(400.0);
    for (name, text) in [
        ("wrapped line", &*lines[0]),
        ("mixed scripts", "Hello 안녕하세요 你好 مرحبا שלום नमस्ते 🎉"),
    ] {
        criterion.bench_function(&format!("shaping/{name}"), |bencher| {
            bencher.iter(|| TextLayout::new(text, &wrapped))
        });
    }
    criterion.final_summary();
    Ok(())
}
