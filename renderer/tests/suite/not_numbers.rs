//! No input puts a NaN into a target.

use crate::stage::*;

fn sun() -> Node {
    Node::light(Light::directional(1.5)).looking_at([0.3, -0.2, -1.0])
}

#[test]
fn zero_normals_are_shaded_flat_and_saved_so() {
    let mut loaded = Loader::new().decode(include_bytes!("faults/zn.gltf")).unwrap();
    let (mesh, material) = loaded.nodes().next().unwrap().meshes().remove(0);
    let flat = Mesh::new(MeshData { normals: vec![], ..mesh.data() }).unwrap();
    let twin = scene_of([Node::mesh(&flat, &material), sun()]);
    loaded.add(sun());
    let saved = Loader::new().decode(&loaded.encode().unwrap().0).unwrap();
    let camera = Camera::framing(&twin);
    each_tier(|renderer| {
        let expected = shoot(renderer, View::new(&twin, camera));
        assert!(expected[(16, 16)][0] < 250);
        assert!(shoot(renderer, View::new(&loaded, camera)) == expected);
        assert!(shoot(renderer, View::new(&saved, camera)) == expected);
    });
}

#[test]
fn normals_and_tangents_that_are_no_direction_are_made_again() {
    let material =
        chalk().with(|it| it.normal_map = Some(texture_of(1, &[Color::rgb(200, 128, 230)])));
    let scene_with = |data| scene_of([Node::mesh(&Mesh::new(data).unwrap(), &material), sun()]);
    let sound = Mesh::quad(2.0, 2.0).data();
    each_tier(|renderer| {
        let expected = shoot(renderer, view(&scene_with(sound.clone())));
        for odd in [0.0, f32::NAN, f32::INFINITY] {
            let mut data = sound.clone();
            data.normals[1] = Vec3::splat(odd);
            assert!(shoot(renderer, view(&scene_with(data))) == expected);
            let data = MeshData { tangents: vec![Vec4::splat(odd); 4], ..sound.clone() };
            assert!(shoot(renderer, view(&scene_with(data))) == expected);
        }
    });
}

#[test]
fn no_setting_can_bloom_over_the_whole_picture() {
    let settings: [fn(&mut MaterialData, f32); 6] = [
        |it, odd| it.ior = odd,
        |it, odd| it.specular = odd,
        |it, odd| it.emissive_strength = odd,
        |it, odd| (it.rim, it.rim_power) = (BLUE, odd),
        |it, odd| (it.clearcoat, it.clearcoat_roughness) = (1.0, odd),
        |it, odd| (it.normal_map, it.normal_scale) = (Some(texture_of(1, &[BLUE])), odd),
    ];
    let effects = [Effect::bloom()];
    each_tier(|renderer| {
        for (number, set) in settings.iter().enumerate() {
            for odd in [f32::NAN, f32::INFINITY, -1.0] {
                let material = Material::lit(Color::hex(0x404040)).with(|it| set(it, odd));
                let scene = scene_of([card(&material).scaled(0.25), sun()]);
                let image = shoot(renderer, view(&scene).hdr().effects(&effects));
                assert!(
                    image[(0, 0)].0[..3].iter().all(|&it| it < 40),
                    "setting {number} at {odd}"
                );
            }
        }
    });
}
