//! Post-processing leaves labels, guides and fog as they are.

use crate::stage::*;

const SIZE: [u32; 2] = [160, 120];

/// A block that stands out from a wall, and so has a dark crease all round it.
fn block_on_wall() -> (Scene, NodeId) {
    let mut scene = scene_of([card(&Material::unlit(WHITE)).scaled(3.0)]);
    let block = scene.add(Node::mesh(&Mesh::cuboid([1.0, 1.0, 0.6]), &Material::unlit(WHITE)));
    (scene, block)
}

fn effects_on(block: NodeId) -> [Effect; 2] {
    let outline = Effect::Outline { nodes: vec![block], color: BLUE, width: 4.0 };
    [Effect::ambient_occlusion(0.6), outline]
}

fn picture(renderer: &mut Renderer, view: View) -> RgbaImage {
    paint(renderer, SIZE, |frame, target| frame.draw(target, view)).0
}

#[test]
fn occlusion_and_outlines_stay_under_labels_and_guides() {
    let (mut scene, block) = block_on_wall();
    let label = Label::new("HHHHHHH", &TextStyle::new(22.0).color(RED)).unwrap().on_top();
    scene.add(Node::label(label).at([0.0, 0.2, 0.1]));
    let bar = plain_card(GREEN, 0.0).stretched([1.0, 0.05, 1.0]);
    // The second is behind the wall, and must not cut the effects.
    let guides = scene_of([bar.clone().at([0.0, -0.2, 1.0]), bar.at([0.0, -0.4, -1.0])]);
    each_tier(|renderer| {
        for (effect, is_hdr) in
            effects_on(block).into_iter().flat_map(|it| [(it.clone(), false), (it, true)])
        {
            let base = view(&scene).guides(&guides);
            let base = if is_hdr { base.hdr() } else { base };
            let before = picture(renderer, base);
            let after = picture(renderer, base.effects(&[effect]));
            let is_ink = |pixel: &Rgba<u8>| *pixel == before[(80, 72)] || pixel[1] < 3;
            let inked = before.pixels().zip(after.pixels()).filter(|(before, _)| is_ink(before));
            assert!(inked.clone().count() > 700);
            assert!(inked.clone().all(|(before, after)| distance(before.0, after.0) <= 3));
            // Beside the block, over the hidden guide and just below it.
            assert!(distance(before[(112, 84)].0, after[(112, 84)].0) > 8);
            assert!(distance(after[(112, 84)].0, after[(112, 80)].0) < 30);
        }
    });
}

#[test]
fn occlusion_fades_with_the_fog() {
    let (scene, block) = block_on_wall();
    let [occlusion, _] = effects_on(block);
    let color = Color::hex(0xb0c0d0);
    each_tier(|renderer| {
        let mut darkening = |half_length: f32| {
            let foggy = view(&scene).fog(Fog { color, start: 0.0, half_length });
            let before = picture(renderer, foggy);
            let after = picture(renderer, foggy.effects(std::slice::from_ref(&occlusion)));
            before.pixels().zip(after.pixels()).map(|(a, b)| distance(a.0, b.0)).max().unwrap()
        };
        let [clear, hazy, total] = [1e9, 10.0, 0.1].map(&mut darkening);
        assert!(clear > 20 && hazy > 5 && hazy < clear && total <= 1, "{clear} {hazy} {total}");
    });
}

#[test]
fn fxaa_smooths_edges_and_leaves_small_labels_sharp() {
    let label = Label::new("Valve 12: 3.5 bar", &TextStyle::new(12.0)).unwrap();
    let slanted =
        plain_card(RED, 0.0).scaled(0.2).rotated(Quat::from_rotation_z(0.2)).at([0.0, -0.5, 0.0]);
    let scene = scene_of([Node::label(label).at([0.0, 0.5, 0.0]), slanted]);
    let validation = Validation::default();
    let mut renderer =
        Renderer::with_options(validation.options(BackendChoice::Gles2), None).unwrap();
    let mut capture = |samples, effects: &[Effect]| {
        let target = RenderTarget::new([300, 120]).with_samples(samples);
        let draw = |frame: &mut Frame| {
            for left in [20.0, 160.0] {
                let viewport = Viewport::Pixels(Rect::new(left, 0.0, 130.0, 120.0));
                frame.draw(&target, view(&scene).viewport(viewport).effects(effects));
            }
        };
        renderer.capture(&target, draw).unwrap()
    };
    let plain = capture(1, &[]);
    for smoothed in [capture(4, &[]), capture(1, &[Effect::Fxaa])] {
        let changed = |rows: std::ops::Range<u32>| {
            let is_inside = |x: u32| (25..145).contains(&x) || (165..285).contains(&x);
            let pixels =
                plain.enumerate_pixels().filter(|(x, y, _)| is_inside(*x) && rows.contains(y));
            pixels.filter(|&(x, y, pixel)| distance(pixel.0, smoothed[(x, y)].0) > 3).count()
        };
        assert!(plain.enumerate_pixels().any(|(_, y, pixel)| y < 60 && pixel[1] > 128));
        assert_eq!(changed(0..60), 0);
        assert!(changed(60..120) > 40);
    }
}
