//! Seeded sequences of everything that can happen to a scene and a renderer.

use crate::sample::*;
use ashglow::glam::{Quat, Vec3};
use fastrand::Rng;

fn vector(random: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0))
}

fn color(random: &mut Rng) -> Color {
    Color::rgba(random.u8(..), random.u8(..), random.u8(..), [255, 255, 140][random.usize(..3)])
}

fn mesh(random: &mut Rng) -> Mesh {
    match random.u8(..4) {
        0 => Mesh::quad(1.0 + random.f32(), 1.0),
        1 => Mesh::cuboid([1.0; 3]).edges(30.0),
        _ => Mesh::cuboid(vector(random).abs() + 0.3),
    }
}

fn texture(random: &mut Rng) -> Texture {
    let (side, alpha) = (random.u32(1..20), color(random).a);
    let image =
        RgbaImage::from_fn(side, 8, |_, _| Rgba(Color { a: alpha, ..color(random) }.into()));
    Texture::new(image).with_sampler([Sampler::NEAREST, Sampler::default()][random.usize(..2)])
}

fn restyle(it: &mut MaterialData, random: &mut Rng) {
    (it.color, it.line_width) = (color(random), Some(2.0));
    it.shading = if random.bool() { Shading::Lit } else { Shading::Unlit };
    it.texture = random.bool().then(|| texture(random));
    it.cull = if random.bool() { Cull::None } else { Cull::Back };
}

struct Workshop {
    random: Rng,
    scene: Scene,
    meshes: [Mesh; 5],
    materials: [Material; 6],
}

impl Workshop {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let meshes = [(); 5].map(|()| mesh(&mut random));
        let materials =
            [(); 6].map(|()| Material::lit(Color::WHITE).with(|it| restyle(it, &mut random)));
        Self { random, scene: Scene::new(), meshes, materials }
    }

    /// Some edits are refused, such as a move into a node's own subtree, and must then change nothing.
    fn edit(&mut self) -> Result<()> {
        let Self { random, scene, meshes, materials } = self;
        let nodes: Vec<_> = scene.nodes().map(NodeRef::id).chain([scene.root()]).collect();
        let ([node, other], slot) =
            ([(); 2].map(|()| nodes[random.usize(..nodes.len())]), random.usize(..5));
        let (shape, material) = (meshes[slot].clone(), materials[random.usize(..6)].clone());
        let (at, turn) = (vector(random) * 3.0, Quat::from_scaled_axis(vector(random) * 3.0));
        match random.u8(..20) {
            0..=6 => _ = scene.add(Node::mesh(&shape, &material).at(at * 1.5).rotated(turn)),
            7 => {
                _ = scene.add_child(
                    node,
                    Node::mesh(&shape, &material).at(at).stretched([-1.0, 1.0, 1.0]),
                )?
            }
            8 | 9 => scene.remove(node)?,
            10 => scene.reparent(node, other)?,
            _ if node == scene.root() => {}
            11 => _ = scene.node_mut(node)?.set_translation(at).set_rotation(turn),
            12 => _ = scene.node_mut(node)?.set_active(random.bool()),
            13 => _ = scene.node_mut(node)?.set_meshes([(shape, material)]),
            14 => material.edit(|it| restyle(it, random)),
            15 => shape.set_positions(0, &[vector(random)])?,
            16 => shape.replace(mesh(random).data())?,
            17 => {
                (meshes[slot], materials[slot]) =
                    (mesh(random), material.with(|it| restyle(it, random)))
            }
            18 => material.data().texture.map_or(Ok(()), |it| {
                it.write([0, 2], &RgbaImage::from_pixel(1, 4, Rgba(color(random).into())))
            })?,
            _ => {
                _ = scene
                    .node_mut(node)?
                    .set_light(random.bool().then(|| Light::point(9.0).range(5.0)))
            }
        }
        Ok(())
    }
}

fn picture(renderer: &mut Renderer, scene: &Scene, size: [u32; 2]) -> RgbaImage {
    let (target, camera) = (
        RenderTarget::new(size),
        Camera::perspective(50.0).look_at([1.0, 2.0, 7.0], [0.0; 3]).clipped(0.5, 30.0),
    );
    let draw = |frame: &mut Frame| {
        frame.draw(&target, View::new(scene, camera).background(Color::BLACK));
        frame.canvas(&target).text(
            &format!("{} nodes", scene.node_count()),
            [2.0, 2.0],
            &TextStyle::new(12.0),
        );
    };
    renderer.capture(&target, draw).unwrap()
}

#[test]
fn edits_drops_resizes_losses_and_switches_leave_what_a_fresh_renderer_draws() {
    for (seed, tier) in (0..2).flat_map(|round| (3 * round..).zip(tiers())) {
        let (validation, faults, mut shop) =
            (Validation::default(), Rc::<Faults>::default(), Workshop::new(seed));
        let drivers = [BackendChoice::Vulkan, BackendChoice::Gl]
            .map(|it| faulty_driver(it, &[("faulty", DeviceKind::Software, &faults)]));
        let mut renderer =
            Renderer::with_drivers(validation.options(tier), drivers.into(), None).unwrap();
        let mut size = SIZE;
        for step in 1..=240 {
            _ = shop.edit();
            match shop.random.u8(..80) {
                // The steps before a check are left alone, so that it sees caches that have aged.
                0 if step % 80 < 40 => faults
                    .fail
                    .set(Some((faults.calls.get() + shop.random.usize(..4), Failure::Loss))),
                1 if step % 80 < 40 => {
                    faults.fail.set(None);
                    renderer.switch_backend(BackendChoice::TIERS[shop.random.usize(..3)]).unwrap();
                    picture(&mut renderer, &shop.scene, size);
                    renderer.switch_backend(tier).unwrap();
                }
                2..8 => size = [shop.random.u32(40..120), shop.random.u32(40..120)],
                _ => {}
            }
            let found = picture(&mut renderer, &shop.scene, size);
            if step % 80 == 0 {
                let expected = picture(
                    &mut Renderer::with_options(validation.options(tier), None).unwrap(),
                    &shop.scene,
                    size,
                );
                assert!(expected.pixels().filter(|pixel| pixel.0[..3] != [0; 3]).count() > 200);
                assert_agree(
                    &found,
                    &expected,
                    Tolerance::FULL,
                    &format!("seed {seed} on {tier}, step {step}"),
                );
            }
        }
    }
}

#[test]
fn culling_and_batching_never_change_a_picture() {
    each_tier(|renderer| {
        for seed in 10..14 {
            let mut shop = Workshop::new(seed);
            (0..300).for_each(|_| _ = shop.edit());
            // Which lamps a mesh gets goes by its bounds.
            let nodes: Vec<_> = shop.scene.nodes().map(|node| (node.id(), node.meshes())).collect();
            nodes.iter().for_each(|(id, _)| _ = shop.scene.node_mut(*id).unwrap().set_light(None));
            let expected = picture(renderer, &shop.scene, [160, 120]);

            // A mesh of its own is a draw of its own, and two far vertices that nothing joins keep it in every view.
            for (id, meshes) in nodes {
                let apart = meshes.into_iter().map(|(mesh, material)| {
                    let (mut data, center) =
                        (mesh.data(), mesh.bounds().unwrap().center().as_vec3());
                    data.positions.extend([center + 64.0, center - 64.0]);
                    data.normals.extend_from_within(..data.normals.len().min(2));
                    data.uvs.extend_from_within(..data.uvs.len().min(2));
                    (Mesh::new(data).unwrap(), material)
                });
                shop.scene.node_mut(id).unwrap().set_meshes(apart);
            }
            assert_agree(
                &picture(renderer, &shop.scene, [160, 120]),
                &expected,
                Tolerance::FULL,
                &format!("seed {seed}"),
            );
        }
    });
}

#[test]
fn memory_stays_flat_while_meshes_textures_text_and_targets_churn() {
    let frames = 100_000;
    Machine::default().with("LP_NUM_THREADS", "0").run(|| {
        for tier in [BackendChoice::Vulkan, BackendChoice::Gl] {
            // The glyph atlas may grow to its budget, and a small one is full early.
            let atlas = AtlasLimits { page_side: 512, budget: 1 << 20 };
            let mut renderer =
                Renderer::with_options(Options { atlas, ..tier.into() }, None).unwrap();
            let (mut random, mut scene, screen, mut memory) =
                (Rng::with_seed(1), Scene::new(), RenderTarget::new([24, 24]), vec![]);
            let mut nodes = std::collections::VecDeque::new();
            for number in 0..frames {
                let (inset, mut frame) =
                    (RenderTarget::new([random.u32(1..9); 2]), renderer.frame());
                let shown = if random.bool() { inset.texture() } else { texture(&mut random) };
                nodes.push_back(scene.add(Node::mesh(
                    &mesh(&mut random),
                    &Material::unlit(color(&mut random)).with_texture(&shown),
                )));
                nodes
                    .drain(..nodes.len().saturating_sub(6))
                    .for_each(|node| scene.remove(node).unwrap());
                frame.clear(&inset, color(&mut random));
                frame.draw(&screen, View::new(&scene, Camera::framing(&scene)));
                frame.canvas(&screen).text(
                    &format!("{number}"),
                    [0.0; 2],
                    &TextStyle::new(6.0 + random.f32() * 30.0),
                );
                frame.finish().unwrap();
                if (number + 1) % 1000 == 0 {
                    renderer.wait().unwrap();
                    memory.push(allocated_megabytes());
                }
            }
            // The software driver's own buffers swing by megabytes from one frame to the next.
            let peaks: Vec<_> =
                memory.chunks(20).map(|fifth| fifth.iter().copied().fold(0.0, f64::max)).collect();
            println!(
                "\nmeasured: {frames} frames on {tier}, peak megabytes in each fifth: {peaks:.1?}"
            );
            assert!(peaks[4] < peaks[1] + 1.0);
        }
    });
}
