//! On a multisampled target, nothing shows the texels that lie beside its own in the atlas.

use crate::stage::*;

fn multisampled(
    renderer: &mut Renderer,
    mut draw: impl FnMut(&mut Frame, &RenderTarget),
) -> RgbaImage {
    let target = RenderTarget::new([200, 120]).with_samples(4);
    renderer.capture(&target, |frame| draw(frame, &target)).unwrap()
}

/// Fills the atlas with red, and frees it again, so that whatever is drawn next has red all round it.
fn litter(renderer: &mut Renderer) {
    let textures =
        [(); 200].map(|()| Texture::new(RgbaImage::from_pixel(60, 60, Rgba(RED.into()))));
    multisampled(renderer, |frame, target| {
        let mut canvas = frame.canvas(target);
        textures.iter().for_each(|it| _ = canvas.image(it, Rect::new(0.0, 0.0, 60.0, 60.0)));
    });
    drop(textures);
    multisampled(renderer, |frame, target| _ = frame.canvas(target));
}

#[test]
fn a_label_is_the_same_whatever_else_the_atlas_holds() {
    let label = |size: f32| Label::new("Pump Wg 38", &TextStyle::new(size)).unwrap();
    let scene = scene_of([
        Node::label(label(7.0).outline(BLUE, 1.0)).at([0.013, 0.5, 0.0]),
        Node::label(label(20.0).fixed().world_height(0.2)).rotated(Quat::from_rotation_z(0.3)),
    ]);
    for tier in tiers() {
        let [clean, littered] = [false, true].map(|is_littered| {
            let validation = Validation::default();
            let mut renderer = Renderer::with_options(validation.options(tier), None).unwrap();
            if is_littered {
                litter(&mut renderer);
            }
            multisampled(&mut renderer, |frame, target| frame.draw(target, view(&scene)))
        });
        assert!(clean.pixels().any(|pixel| pixel[1] > 128));
        assert_agree(&clean, &littered, Tolerance { share: 1.0, within: 2, block: 1.0 }, "a label");
    }
}

#[test]
fn a_shrunken_image_shows_none_of_its_neighbours() {
    let green = Texture::new(RgbaImage::from_pixel(60, 60, Rgba(GREEN.into())));
    let corner = |x: f32, y: f32| Vertex {
        position: Vec2::new(x, y) * 6.3,
        uv: Vec2::new(x, y),
        color: WHITE,
    };
    each_tier(|renderer| {
        litter(renderer);
        let image = multisampled(renderer, |frame, target| {
            frame.clear(target, BLACK);
            let mut canvas = frame.canvas(target);
            for (step, sampler) in
                (0..12).zip([Sampler::LINEAR, Sampler::default()].into_iter().cycle())
            {
                let texture = green.with_sampler(sampler);
                let step = step as f32;
                canvas
                    .push()
                    .translate([10.3 + step * 15.1, 8.3])
                    .rotate((step / 4.0).floor() * 0.1);
                canvas.image(&texture, Rect::new(0.0, 0.0, 2.4 + step, 2.4 + step));
                canvas.image(&texture, Rect::new(0.0, 20.0, 3.4, 50.0));
                canvas.nine_slice(
                    &Sprite::new(&texture),
                    Rect::new(0.0, 75.0, 7.4, 7.4),
                    [20.0; 4],
                    WHITE,
                );
                canvas.translate([0.0, 95.0]);
                canvas.triangles(
                    &[corner(0.0, 0.0), corner(1.0, 0.0), corner(0.0, 1.0)],
                    &[0, 1, 2],
                    Some(&texture),
                );
                canvas.pop();
            }
        });
        assert!(image.pixels().any(|pixel| pixel[1] == 255));
        assert!(image.pixels().all(|pixel| pixel[0] == 0 && pixel[2] == 0));
    });
}
