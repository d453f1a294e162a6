//! Each runs alone in a process, and without validation, so that the memory that is measured is ours
//! and the driver's.

use crate::sample::*;

#[test]
fn a_hundred_switches_of_backend_keep_the_picture_and_the_memory() {
    steady().run(|| {
        let (mut renderer, sample) = (Renderer::new().unwrap(), Sample::new());
        let (mut first_pictures, mut memory) = (vec![], vec![]);
        for (switch, tier) in BackendChoice::TIERS.into_iter().cycle().take(120).enumerate() {
            renderer.switch_backend(tier).unwrap();
            assert_eq!(renderer.report().tier, tier);
            first_pictures.push(sample.picture(&mut renderer, SIZE));
            assert!(first_pictures[switch] == first_pictures[switch % 3]);
            memory.push(allocated_megabytes());
        }
        let (early, late) = (memory[17], memory[119]);
        println!("measured: {early:.1} MB after 18 switches, {late:.1} MB after 120");
        assert!(late < early + 5.0);
    });
}

/// With threads, Mesa's pool of scenes swells and shrinks by tens of megabytes.
fn steady() -> Machine {
    Machine::default().with("LP_NUM_THREADS", "0")
}

fn showing(texture: &Texture) -> Node {
    Node::mesh(&Mesh::quad(1.0, 1.0), &Material::unlit(Color::WHITE).with_texture(texture))
}

#[test]
fn a_hundred_thousand_resources_come_and_go_without_a_trace() {
    const ROUNDS: usize = 200;
    steady().run(|| {
        for tier in tiers() {
            let ((mut renderer, faults), screen) =
                (faulty(tier, tier.into(), None), RenderTarget::new([8, 8]));
            let (camera, mut memory, mut alive) =
                (Camera::orthographic(4.0).look_at([0.0, 0.0, 3.0], [0.0; 3]), vec![], vec![]);
            // As in an app, something stays, so the shared pages are not made anew each round.
            let packed = [Sampler::LINEAR, Sampler::default()]
                .map(|it| Texture::new(RgbaImage::new(4, 4)).with_sampler(it));
            for _ in 0..ROUNDS {
                // 500 a round: meshes, textures that are packed in each way or not at all, and targets.
                let (mut scene, mut frame) = (Scene::new(), renderer.frame());
                for i in 0..250 {
                    let texture = match i % 10 {
                        0 => {
                            let target = RenderTarget::new([2, 2]);
                            frame.clear(&target, Color::WHITE);
                            target.texture()
                        }
                        n => Texture::new(RgbaImage::new(4 + n % 2, 4))
                            .with_sampler([Sampler::LINEAR, Sampler::default()][n as usize / 5]),
                    };
                    scene.add(showing(&texture));
                }
                packed.iter().for_each(|texture| _ = scene.add(showing(texture)));
                frame.draw(&screen, View::new(&scene, camera));
                assert_eq!(frame.finish().unwrap().stats.objects, 252);
                drop(scene);
                renderer.free_unused();
                renderer.wait().unwrap();
                memory.push(allocated_megabytes());
                alive.push(faults.alive.get());
            }
            let (early, late) = (memory[ROUNDS / 5], memory[ROUNDS - 1]);
            println!(
                "measured: {early:.1} MB after 20,000 resources on {tier}, {late:.1} MB after 100,000"
            );
            assert!(alive.iter().all(|&count| count == alive[0]), "{alive:?}");
            drop(packed);
            renderer.free_unused();
            assert_eq!(faults.alive.get(), 1, "only the screen should be left");
            assert!(late < early + 1.0);
        }
    });
}

#[test]
fn no_number_of_depth_biases_or_stencil_references_takes_memory() {
    steady().run(|| {
        for tier in tiers() {
            let mut renderer = Renderer::with_options(tier.into(), None).unwrap();
            let material = Material::unlit(Color::WHITE);
            let mut scene = Scene::new();
            scene.add(Node::mesh(&Mesh::quad(1.0, 1.0), &material));
            let mut memory = vec![];
            // llvmpipe itself compiles code for each bias, and keeps 0.7 KB of it.
            for number in 1..=400 {
                material.edit(|data| {
                    data.depth_bias = number;
                    data.stencil = Some(Stencil::writing(number as u8));
                });
                renderer.snapshot(View::new(&scene, Camera::framing(&scene)), [4, 4]).unwrap();
                memory.extend([100, 400].contains(&number).then(allocated_megabytes));
            }
            println!(
                "measured: {:.1} MB after 100 and {:.1} MB after 400 on {tier}",
                memory[0], memory[1]
            );
            assert!(memory[1] < memory[0] + 1.0);
        }
    });
}
