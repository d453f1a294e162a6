use crate::stage::*;

/// A card whose texture coordinates run from `from` to `to` on both axes.
fn card_spanning(from: f32, to: f32, texture: &Texture) -> Scene {
    let mut data = Mesh::quad(2.0, 2.0).data();
    data.uvs.iter_mut().for_each(|uv| *uv = from + *uv * (to - from));
    scene_of([Node::mesh(&Mesh::new(data).unwrap(), &showing(texture))])
}

fn halves(width: u32, left: Color, right: Color) -> Texture {
    Texture::new(RgbaImage::from_fn(width, 2, |x, _| {
        Rgba(if x < width / 2 { left } else { right }.into())
    }))
}

#[test]
fn every_wrap_mode_works_at_every_size_and_on_targets() {
    each_tier(|renderer| {
        let target = RenderTarget::new([6, 3]);
        paint(renderer, [1, 1], |frame, _| {
            frame.clear(&target, GREEN);
            frame.canvas(&target).rect(Rect::new(0.0, 0.0, 3.0, 3.0), RED);
        });
        // Packed or not, a power of two or not, and over the floor's limit.
        for texture in [2, 6, 512, 300, 5000]
            .map(|width| halves(width, RED, GREEN))
            .into_iter()
            .chain([target.texture()])
        {
            for (wrap, eighths) in
                [(Wrap::Clamp, "rrrggggg"), (Wrap::Repeat, "rgrgrgrg"), (Wrap::Mirror, "grrggrrg")]
            {
                let scene = card_spanning(
                    -1.0,
                    3.0,
                    &texture.with_sampler(Sampler { wrap: [wrap; 2], ..Sampler::NEAREST }),
                );
                assert_everywhere(&shoot(renderer, view(&scene)), 1, |x, _| {
                    if eighths.as_bytes()[x as usize / 4] == b'r' { RED } else { GREEN }
                });
            }
        }
    });
}

#[test]
fn packed_neighbours_never_bleed() {
    let textures =
        [RED, GREEN, BLUE].map(|color| texture_of(4, &[color; 16]).with_sampler(Sampler::LINEAR));
    each_tier(|renderer| {
        for (texture, color) in textures.iter().zip([RED, GREEN, BLUE]).cycle().take(6) {
            assert_everywhere(
                &shoot(renderer, view(&card_spanning(-0.5, 1.5, texture))),
                1,
                |_, _| color,
            );
        }
    });
}

#[test]
fn material_colour_is_decoded_before_filtering_except_on_the_floor() {
    let scene =
        card_spanning(0.5, 0.5, &texture_of(2, &[BLACK, WHITE]).with_sampler(Sampler::LINEAR));
    each_tier(|renderer| {
        let grey = if renderer.report().capabilities.srgb_textures { 188 } else { 128 };
        assert_pixel(&shoot(renderer, view(&scene)), MIDDLE, [grey, grey, grey, 255], 2);
    });
}

#[test]
fn mipmaps_keep_the_light_of_a_fine_pattern() {
    each_tier(|renderer| {
        for side in [256, 512] {
            let fine = Texture::new(RgbaImage::from_fn(side, side, |x, y| {
                Rgba([BLACK, WHITE][(x + y) as usize % 2].into())
            }));
            assert_middle(renderer, view(&scene_of([card(&showing(&fine))])), [188, 188, 188, 255]);
        }
    });
}

#[test]
fn white_on_white_stays_white_through_filters_mipmaps_and_targets() {
    let disc = |x: u32, y: u32| {
        Rgba(
            if (x as f32 - 30.0).hypot(y as f32 - 30.0) < 20.0 {
                WHITE
            } else {
                Color::TRANSPARENT
            }
            .into(),
        )
    };
    let (sprite, between) =
        (Texture::new(RgbaImage::from_fn(61, 61, disc)), RenderTarget::new([23, 23]));
    each_tier(|renderer| {
        for (scale, alpha) in
            [(0.3, AlphaMode::Auto), (3.0, AlphaMode::Auto), (0.3, AlphaMode::Mask(0.3))]
        {
            let direct = scene_of([card(&showing(&sprite).with_alpha_mode(alpha)).scaled(scale)]);
            let indirect = scene_of([card(&showing(&between.texture()))]);
            assert!(shoot(renderer, view(&direct))[MIDDLE.into()][0] > 250);
            assert_everywhere(&shoot(renderer, view(&direct).background(WHITE)), 2, |_, _| WHITE);
            let (image, _) = paint(renderer, [SIDE; 2], |frame, target| {
                frame.draw(&between, View::new(&direct, front()));
                frame.draw(target, view(&indirect).background(WHITE));
            });
            assert_everywhere(&image, 2, |_, _| WHITE);
        }
    });
}

#[test]
fn one_image_serves_opaque_masked_and_blended_materials() {
    let faint = texture_of(1, &[Color::rgba(200, 100, 0, 64)]);
    each_tier(|renderer| {
        for (alpha, expected) in [
            (AlphaMode::Opaque, [200, 100, 0]),
            (AlphaMode::Mask(0.2), [200, 100, 0]),
            (AlphaMode::Auto, [50, 25, 0]),
        ] {
            let [r, g, b] = expected;
            assert_middle(
                renderer,
                view(&scene_of([card(&showing(&faint).with_alpha_mode(alpha))])),
                [r, g, b, 255],
            );
        }
    });
}

#[test]
fn an_edit_uploads_only_what_changed_and_looks_like_a_fresh_copy() {
    each_tier(|renderer| {
        for (side, sampler) in
            [(512, Sampler::LINEAR), (512, Sampler::default()), (300, Sampler::default())]
        {
            let mut image = RgbaImage::from_pixel(side, side, Rgba(RED.into()));
            let texture = Texture::new(image.clone()).with_sampler(sampler);
            let scene = scene_of([card(&showing(&texture))]);
            let (before, first) = shoot_with_stats(renderer, view(&scene));

            let patch = RgbaImage::from_pixel(41, 33, Rgba(GREEN.into()));
            texture.write([101, 57], &patch).unwrap();
            let (after, second) = shoot_with_stats(renderer, view(&scene));
            assert!(after != before && second.uploaded_bytes * 20 < first.uploaded_bytes);

            image::imageops::replace(&mut image, &patch, 101, 57);
            let fresh = scene_of([card(&showing(&Texture::new(image).with_sampler(sampler)))]);
            assert!(after == shoot(renderer, view(&fresh)));
            assert!(texture.write([side - 40, 0], &patch).is_err());
        }
    });
}
