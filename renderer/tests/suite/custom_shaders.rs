//! `make shaders` compiles the bundles from the GLSL beside them.

use crate::stage::*;

const BANDS: &[u8] = include_bytes!("bands.shader");

fn bands() -> Shader {
    Shader::decode(BANDS).unwrap()
}

fn probe() -> Shader {
    Shader::decode(include_bytes!("probe.shader")).unwrap()
}

#[test]
fn a_material_takes_its_parameters_and_textures_and_follows_edits() {
    let paper = texture_of(2, &[WHITE, Color::rgb(255, 128, 255)]).with_sampler(Sampler::NEAREST);
    let shader = bands().with("tint", Vec3::Y).unwrap().with_texture("paper", &paper).unwrap();
    let material = Material::unlit(WHITE).with_shader(&shader);
    let scene = scene_of([card(&material)]);
    each_tier(|renderer| {
        for (edge, column) in [(-0.5, 8), (-0.25, 12)] {
            material.edit(|it| it.shader = Some(shader.with("edge", [edge]).unwrap()));
            assert_everywhere(&shoot(renderer, view(&scene)), 1, |x, _| match x {
                16.. => Color::rgb(255, 188, 255),
                _ if x < column => GREEN,
                _ => WHITE,
            });
        }
    });
}

#[test]
fn it_is_still_instanced_sorted_masked_and_lit() {
    let (shader, quad) = (bands(), Mesh::quad(2.0, 2.0));
    let veil = |color: Color, z| {
        Node::mesh(&quad, &Material::unlit(color.with_alpha(0.5)).with_shader(&shader))
            .at([0.0, 0.0, z])
    };
    let veils = scene_of([veil(RED, 1.0), veil(GREEN, -1.0), veil(BLUE, 0.0)]);
    let cut_out = chalk().with_shader(&shader).with_alpha_mode(AlphaMode::Mask(0.5));
    let sun = Node::light(Light::directional(std::f32::consts::FRAC_PI_2).with_shadows())
        .looking_at([0.0, 1e-3, -1.0]);
    let lit = scene_of([card(&cut_out).at(Vec3::Z), card(&chalk()), sun]);
    each_tier(|renderer| {
        let (image, stats) = shoot_with_stats(renderer, view(&veils));
        assert_eq!(stats.draws, 1);
        assert_everywhere(&image, 1, |_, y| if y < 16 { BLACK } else { Color::rgb(128, 32, 64) });
        // What is cut out casts no shadow on the card behind.
        assert_everywhere(&shoot(renderer, in_the_dark(&lit).shadow_resolution(512)), 1, |_, _| {
            shown([0.5; 3])
        });
    });
}

#[test]
fn a_pass_reads_the_views_depth_and_the_attachments_of_another() {
    assert_shows_depth_and_normals(&probe());
}

#[test]
fn a_bundle_that_the_first_release_compiled_still_works() {
    assert_shows_depth_and_normals(&Shader::decode(include_bytes!("probe-0.1.0.shader")).unwrap());
}

fn assert_shows_depth_and_normals(probe: &Shader) {
    let scene =
        scene_of([card(&chalk()).scaled(9.0).rotated(Quat::from_rotation_y(0.6_f32.asin()))]);
    let [depths, normals] = [(); 2].map(|()| RenderTarget::new([SIDE; 2]));
    let exact = |target: &RenderTarget| target.texture().with_sampler(Sampler::NEAREST);
    let shader = probe
        .with_texture("depths", &exact(&depths))
        .unwrap()
        .with_texture("normals", &exact(&normals))
        .unwrap();
    each_tier(|renderer| {
        let view = View::new(&scene, front().clipped(5.0, 15.0));
        let (image, _) = paint(renderer, [SIDE; 2], |frame, target| {
            frame.draw(target, view.effects(&[Effect::Custom(shader.clone())]));
            frame.draw(&depths, view.attachment(Attachment::Depth));
            frame.draw(&normals, view.attachment(Attachment::Normal));
        });
        assert_everywhere(&image, 1, |x, y| {
            let depth = 10.0 + 0.75 * place_of(x, y).x;
            Color::from(
                [depth / 20.0, (depth - 5.0) / 10.0, 0.6, 1.0].map(|it| (it * 255.0).round() as u8),
            )
        });
    });
}

#[test]
fn misuse_is_an_error_that_says_what_there_is() {
    assert!(bands().with("hue", [1.0]).unwrap_err().to_string().contains("\"tint\""));
    assert!(bands().with("tint", [1.0]).unwrap_err().to_string().contains("3 numbers"));
    assert!(Shader::decode(b"void surface").unwrap_err().to_string().contains("shader build"));
    let (empty, wrong) = (Scene::new(), scene_of([card(&chalk().with_shader(&probe()))]));
    each_tier(|renderer| {
        assert!(renderer.snapshot(view(&wrong), [8, 8]).is_err());
        assert!(
            renderer.snapshot(view(&empty).effects(&[Effect::Custom(bands())]), [8, 8]).is_err()
        );
    });
}

#[test]
fn a_reload_reaches_every_material_and_a_bad_one_keeps_the_last_code() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("live.glsl");
    let mut versions = vec![
        (BANDS.to_vec(), true, WHITE),
        (b"void surface(oops".to_vec(), false, WHITE),
        (BANDS.to_vec(), true, WHITE),
    ];
    if cfg!(feature = "shader-compiler") {
        let source = "\u{feff}void surface(inout Surface s, Point at) {\r\n s.base.rb *= 0.0; }";
        versions.extend([
            (source.into(), true, GREEN),
            (source.replace("rb", "rw").into(), false, GREEN),
        ]);
    }
    each_tier(|renderer| {
        std::fs::write(&path, BANDS).unwrap();
        let shader = Shader::load(&path).unwrap();
        let scene = scene_of([card(&Material::unlit(WHITE).with_shader(&shader))]);
        for (bytes, is_good, color) in &versions {
            std::fs::write(&path, bytes).unwrap();
            let outcome = shader.reload();
            assert!(
                outcome.is_ok() == *is_good
                    && outcome.err().is_none_or(|it| it.to_string().contains("live.glsl:"))
            );
            assert!(!shader.reload().unwrap());
            assert_middle(renderer, view(&scene), *color);
        }
    });
}
