//! The files in `nif` were written by PyFFI, from `nif/write.py`.

use crate::stage::*;
use std::f32::consts::{FRAC_PI_2, PI};
use std::path::PathBuf;

const VERSIONS: [&str; 4] = ["4.0.0.2", "10.2.0.0", "20.0.0.5", "20.2.0.7"];
const CHECKS: [Color; 4] =
    [WHITE, Color::rgb(40, 90, 200), Color::rgb(200, 60, 40), Color::rgb(255, 220, 0)];

fn file(name: &str, version: &str) -> PathBuf {
    format!("{}/tests/suite/nif/{name}-{version}.nif", env!("CARGO_MANIFEST_DIR")).into()
}

/// The world of `write.py`, with Y up, as glTF.
fn twin() -> Scene {
    let (quad, mut scene) = (Mesh::quad(2.0, 2.0), Scene::new());
    let matt = |color| Material::lit(color).with(|it| (it.specular, it.roughness) = (0.0, 1.0));
    let checks = texture_of(2, &CHECKS).with_sampler(Sampler {
        magnify: Filter::Nearest,
        minify: Filter::Nearest,
        ..Sampler::default()
    });
    let grey = matt(Color::hex(0x999999)).with_texture(&checks);

    scene.add(
        Node::camera(Camera::perspective(2.0 * 0.45_f32.atan().to_degrees()).clipped(1.0, 100.0))
            .at([0.5, 0.2, 9.0]),
    );
    let lit = scene
        .add(Node::mesh(&quad, &grey).at([-3.0, 1.5, 0.0]).rotated(Quat::from_rotation_y(0.3)));
    let inner = scene
        .add_child(lit, Node::new().at(Vec3::X).rotated(Quat::from_rotation_z(-0.5)).scaled(0.5))
        .unwrap();
    scene.add_child(inner, Node::mesh(&quad, &grey).at([2.0, 1.0, 0.0])).unwrap();
    let sun = scene.add(
        Node::light(Light::directional(PI / 2.0).color(Color::rgb(255, 153, 51)))
            .rotated(Quat::from_rotation_y(1.2 - FRAC_PI_2)),
    );
    scene.node_mut(sun).unwrap().set_light_scope(Some(vec![lit]));
    for (x, z, color) in [(0.0, 1.0, RED), (0.7, -1.0, GREEN), (-0.7, 0.0, BLUE)] {
        scene.add(Node::mesh(&quad, &matt(color.with_alpha(0.6))).at([x, -1.5, z]));
    }
    let unsorted =
        matt(Color::hex(0xffff00).with_alpha(0.6)).with(|it| it.depth_write = Some(true));
    scene.add(Node::mesh(&quad, &unsorted).at([1.2, -2.2, 2.0]).scaled(0.6).priority(-1));
    scene.add(Node::mesh(&quad, &matt(WHITE).with_texture(&checks)).at([3.0, 1.5, 0.0]));
    Loader::new().decode(&scene.encode().unwrap().0).unwrap()
}

/// A game's folder, in which the artist's `CHECKS.TGA` has become a DDS file.
fn media() -> tempfile::TempDir {
    let (folder, mut header) = (tempfile::tempdir().unwrap(), [0_u32; 32]);
    header[..5].copy_from_slice(&[0x2053_4444, 124, 0x1007, 2, 2]);
    header[19..28].copy_from_slice(&[
        32,
        0x41,
        0,
        32,
        0xff,
        0xff00,
        0xff_0000,
        0xff00_0000,
        0x1000,
    ]);
    let bytes: Vec<_> = header
        .into_iter()
        .flat_map(u32::to_le_bytes)
        .chain(CHECKS.into_iter().flat_map(<[u8; 4]>::from))
        .collect();
    std::fs::create_dir(folder.path().join("textures")).unwrap();
    std::fs::write(folder.path().join("textures/Checks.dds"), bytes).unwrap();
    folder
}

#[test]
fn a_world_draws_as_its_gltf_twin_does_before_and_after_conversion() {
    let (twin, media, dim) = (twin(), media(), Environment::studio().with_intensity(0.4));
    each_tier(|renderer| {
        let mut picture = |scene: &Scene| {
            let view =
                View::new(scene, scene.first_camera().unwrap()).background(BLACK).environment(&dim);
            paint(renderer, [320, 240], |frame, target| frame.draw(target, view)).0
        };
        let expected = picture(&twin);
        assert!(expected.pixels().filter(|pixel| pixel.0[..3] != [0; 3]).count() > 10_000);
        for version in VERSIONS {
            let scene =
                Loader::new().media_path(media.path()).load(file("world", version)).unwrap();
            let (converted, left_out) = scene.encode().unwrap();
            assert!(
                scene.warnings().is_empty() && left_out.is_empty(),
                "{:?} {left_out:?}",
                scene.warnings()
            );
            assert_agree(&expected, &picture(&scene), Tolerance::FULL, version);
            assert_agree(
                &expected,
                &picture(&Loader::new().decode(&converted).unwrap()),
                Tolerance::FULL,
                "converted",
            );
        }
    });
}

#[test]
fn skins_follow_keyframes_and_special_nodes_keep_their_meaning() {
    for version in VERSIONS {
        let mut scene = Scene::load(file("puppet", version)).unwrap();
        scene.animations()[0].clone().pose(&mut scene, 1.0);
        let node = |name| scene.node(scene.find(name).unwrap()).unwrap();
        // The top edge is now 2 to the right, and tipped by half a radian.
        let Bounds { min, max } = node("skin").world_bounds().unwrap();
        assert!(
            min.distance(DVec3::new(-1.0, -1.0, 0.0))
                + max.distance(DVec3::new(2.0 + 0.5_f64.cos(), 1.0 + 0.5_f64.sin(), 0.0))
                < 1e-4,
            "{version}: {min} {max}"
        );
        assert!(node("head").world_transform().matrix3.x_axis.y < -0.4);
        assert!(node("off").world_bounds().is_none() && node("on").world_bounds().is_some());
        assert_eq!(
            (node("sign").billboard(), node("sorter").sorting()),
            (Some(Billboard::Screen), Sorting::TreeOrder)
        );
    }
}

#[test]
fn a_controller_that_is_switched_off_moves_nothing() {
    let mut bytes = std::fs::read(file("puppet", VERSIONS[0])).unwrap();
    // Its flags, frequency, phase, start and stop.
    let fields =
        [&8_u16.to_le_bytes()[..], &[1.0, 0.0, 0.0, 2.0].map(f32::to_le_bytes).concat()].concat();
    let flags = bytes.windows(fields.len()).position(|it| it == fields).unwrap();
    bytes[flags] = 0;
    let scene = Loader::new().decode(&bytes).unwrap();
    assert!(scene.animations().is_empty() && scene.warnings().join("").contains("switched off"));
}

fn message(bytes: &[u8]) -> String {
    Loader::new().decode(bytes).unwrap_err().to_string()
}

#[test]
fn truncation_at_any_byte_is_an_error_and_no_wrong_number_is_a_panic() {
    for path in
        VERSIONS.into_iter().flat_map(|version| ["world", "puppet"].map(|name| file(name, version)))
    {
        let whole = std::fs::read(path).unwrap();
        for at in 0..whole.len() {
            assert!(Loader::new().decode(&whole[..at]).is_err(), "{at} bytes");
            let mut damaged = whole.clone();
            let number = [i32::MAX, 0, -2, 7, 0xffff][at % 5].to_le_bytes();
            damaged[at..].iter_mut().zip(number).for_each(|(byte, wrong)| *byte = wrong);
            _ = Loader::new().decode(&damaged).map(|scene| scene.bounds());
        }
    }
}

/// A file of version 4.0.0.2, with a node for each list of children. The first is the root.
fn tree(kind: &str, nodes: &[Vec<i32>]) -> Vec<u8> {
    let words = |words: &[i32]| words.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let mut bytes = [
        b"NetImmerse File Format, Version 4.0.0.2\n",
        &words(&[0x0400_0002, nodes.len() as i32])[..],
    ]
    .concat();
    for children in nodes {
        bytes.extend(
            words(&[kind.len() as i32])
                .into_iter()
                .chain(kind.bytes())
                .chain(words(&[0, -1, -1]))
                .chain([0; 2 + 72]),
        );
        bytes.extend(words(&[&[children.len() as i32], &children[..], &[0]].concat()));
    }
    [bytes, words(&[1, 0])].concat()
}

#[test]
fn wrong_links_cycles_and_unknown_blocks_are_named() {
    assert_eq!(
        Loader::new().decode(&tree("NiNode", &[vec![1, -1, 1], vec![]])).unwrap().node_count(),
        3
    );
    assert!(message(&tree("NiNode", &[vec![9]])).contains("block 9, and the file has 1"));
    assert!(
        message(&tree("NiNode", &[vec![1], vec![0]]))
            .contains("block 0 (NiNode) is its own ancestor")
    );
    assert!(
        message(&tree("NiOddity", &[vec![]]))
            .contains(r#"("NiOddity") at byte 48 of this NIF 4.0.0.2"#)
    );
    let doubling: Vec<_> = (1..=60).map(|next| vec![next; 2]).chain([vec![]]).collect();
    assert!(matches!(Loader::new().decode(&tree("NiNode", &doubling)), Err(Error::TooLarge(_))));
    let deep: Vec<_> = (1..50_000).map(|next| vec![next]).chain([vec![]]).collect();
    assert_eq!(Loader::new().decode(&tree("NiNode", &deep)).unwrap().node_count(), 50_000);
}

/// A Skyrim SE file of these blocks. The first is the root.
fn skyrim_file(blocks: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut file = b"Gamebryo File Format, Version 20.2.0.7\n\x07\0\x02\x14\x01".to_vec();
    file.extend(words(&[12, blocks.len() as u32, 100]));
    file.extend([0, 0, 0, blocks.len() as u8, 0]);
    for (kind, _) in blocks {
        file.extend([&words(&[kind.len() as u32]), kind.as_bytes()].concat());
    }
    file.extend((0..blocks.len() as u16).flat_map(u16::to_le_bytes));
    file.extend(blocks.iter().flat_map(|(_, bytes)| words(&[bytes.len() as u32])));
    file.extend(words(&[0; 3]));
    file.extend(blocks.iter().flat_map(|(_, bytes)| bytes));
    [file, words(&[1, 0])].concat()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

#[test]
fn a_dynamic_shape_takes_its_positions_from_its_own_list() {
    const NONE: u32 = u32::MAX;
    let floats = |values: &[f32]| words(&values.iter().map(|it| it.to_bits()).collect::<Vec<_>>());
    // Each vertex is one word: its texture coordinates, as halves.
    let format = (1_u64 | 1 << 45 | 1 << 54).to_le_bytes().to_vec();
    let vertices = words(&[0, 0x3c00, 0x3c00_0000]);
    let triangle = vec![0, 0, 1, 0, 2, 0];
    let shape = |skin: u32, own_data: &[u8], particles: &[u8]| {
        [
            words(&[NONE, 0, NONE, 14]),
            floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0]),
            words(&[NONE, 0, 0, 0, 0, skin, NONE, NONE]),
            format.clone(),
            vec![u8::from(skin == NONE), 0, 3, 0],
            [&words(&[own_data.len() as u32]), own_data].concat(),
            [&words(&[particles.len() as u32 / 2]), particles].concat(),
            words(&[48]),
            floats(&[0.0, 0.0, 0.0, 9.0, 2.0, 0.0, 0.0, 9.0, 0.0, 3.0, 0.0, 9.0]),
        ]
        .concat()
    };
    // A skinned shape leaves its other attributes and its triangles to its partitions.
    let partitions = [
        words(&[1, 12, 4]),
        format.clone(),
        vertices.clone(),
        vec![3, 0, 1, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0],
        format.clone(),
        triangle.clone(),
    ];
    let rigid = [("BSDynamicTriShape", shape(NONE, &[vertices, triangle].concat(), &[7; 42]))];
    let skinned = [
        ("BSDynamicTriShape", shape(1, &[], &[])),
        ("NiSkinInstance", words(&[NONE, 2, 0, 0])),
        ("NiSkinPartition", partitions.concat()),
    ];
    for blocks in [&rigid[..], &skinned] {
        let scene = Loader::new().decode(&skyrim_file(blocks)).unwrap();
        let mesh = scene.nodes().next().unwrap().meshes()[0].0.data();
        assert_eq!(mesh.positions, [Vec3::ZERO, Vec3::X * 2.0, Vec3::Y * 3.0]);
        assert_eq!((mesh.uvs, mesh.indices), (vec![Vec2::ZERO, Vec2::X, Vec2::Y], vec![0, 1, 2]));
    }
}
