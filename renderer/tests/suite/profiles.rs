//! Pictures that declare a colour space.

use crate::stage::*;
use image::ImageEncoder;
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder};
use moxcms::ColorProfile;

/// Every pixel is 55, in linear light.
const LINEAR_GREY: &[u8] = include_bytes!("faults/gamma1.png");

fn with_profile(mut encoder: impl ImageEncoder, profile: &ColorProfile, rgb: [u8; 3]) {
    encoder.set_icc_profile(profile.encode().unwrap()).unwrap();
    encoder.write_image(&rgb.repeat(64), 8, 8, image::ExtendedColorType::Rgb8).unwrap();
}

fn png_of_gamma(gamma: f32, rgb: [u8; 3]) -> Vec<u8> {
    let mut file = vec![];
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_gamma(png::ScaledFloat::new(gamma));
    encoder.write_header().unwrap().write_image_data(&rgb).unwrap();
    file
}

#[test]
fn a_picture_follows_its_gamma_and_its_profile() {
    let [mut wide, mut photo, mut plain] = [vec![], vec![], vec![]];
    with_profile(PngEncoder::new(&mut wide), &ColorProfile::new_display_p3(), [200, 100, 50]);
    let jpeg = JpegEncoder::new_with_quality(&mut photo, 100);
    with_profile(jpeg, &ColorProfile::new_adobe_rgb(), [200, 100, 50]);
    with_profile(PngEncoder::new(&mut plain), &ColorProfile::new_srgb(), [200, 3, 50]);
    // The first three are worked out from the published curves and matrices.
    let cases = [
        (LINEAR_GREY.to_vec(), [128, 128, 128], 1),
        (wide, [215, 93, 31], 1),
        (photo, [227, 100, 42], 3),
        (plain, [200, 3, 50], 0),
        (png_of_gamma(1.0 / 2.2, [200, 12, 50]), [200, 12, 50], 0),
        (png_of_gamma(0.0, [200, 12, 50]), [200, 12, 50], 0),
    ];
    each_tier(|renderer| {
        for (file, [r, g, b], slack) in &cases {
            let texture = Texture::decode(file).unwrap();
            let (image, _) = paint(renderer, [8, 8], |frame, target| {
                frame.canvas(target).image(&texture, Rect::new(0.0, 0.0, 8.0, 8.0));
            });
            assert_pixel(&image, [4, 4], [*r, *g, *b, 255], *slack);
        }
    });
}

#[test]
fn a_normal_map_keeps_its_numbers_whatever_gamma_it_declares() {
    let bumpy = |map: Texture| scene_of([card(&chalk().with(|it| it.normal_map = Some(map)))]);
    let declared = bumpy(Texture::decode(&png_of_gamma(1.0, [128, 128, 255])).unwrap());
    let saved = Loader::new().decode(&declared.encode().unwrap().0).unwrap();
    let bare = bumpy(texture_of(1, &[Color::rgb(128, 128, 255)]));
    each_tier(|renderer| {
        let expected = shoot(renderer, view(&bare));
        assert!(shoot(renderer, view(&declared)) == expected);
        assert!(shoot(renderer, view(&saved)) == expected);
    });
}

#[test]
fn gltf_ignores_gamma_and_obj_follows_it_even_when_saved_as_gltf() {
    let gltf = br#"{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"images":[{"uri":"grey.png"}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],"textures":[{"source":0}],
        "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
        "accessors":[{"count":3,"type":"VEC3","componentType":5126}]}"#;
    let obj = b"mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    let loader = Loader::new().resolver(|name| {
        Ok(if name == "a.mtl" { b"newmtl a\nmap_Kd grey.png" } else { LINEAR_GREY }.into())
    });
    let converted = loader.decode(obj).unwrap().encode().unwrap().0;
    each_tier(|renderer| {
        for (file, grey) in [(&gltf[..], 55), (obj, 128), (&converted, 128)] {
            let scene = loader.decode(file).unwrap();
            let texture = scene.nodes().next().unwrap().meshes()[0].1.data().texture.unwrap();
            assert_middle(
                renderer,
                view(&scene_of([card(&showing(&texture))])),
                [grey, grey, grey, 255],
            );
        }
    });
}
