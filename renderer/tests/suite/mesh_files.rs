//! STL, OBJ and PLY.

use crate::stage::*;
use std::fs;
use tempfile::TempDir;

/// Over the top left half of the stage.
const CORNERS: [[f32; 3]; 3] = [[-1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
const STL: &str = "solid wedge\nfacet normal 0 0 1\nouter loop\nvertex -1 -1 0\nvertex 1e0 1 0\nvertex -1 1 0\nendloop\nendfacet\nendsolid wedge\n";
const OBJ: &str = "# a wedge\no wedge\nv -1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 -1\n";
const PLY: &str = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n-1 -1 0\n1 1 0\n-1 1 0\n3 0 1 2\n";

fn binary_stl() -> Vec<u8> {
    let numbers: Vec<_> = CORNERS.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    [
        format!("{:80}", "solid, as many binary files say").as_bytes(),
        &[1, 0, 0, 0],
        &[0; 12],
        &numbers,
        &[0; 2],
    ]
    .concat()
}

fn binary_ply(format: &str, bytes_of: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let header = PLY[..PLY.find("-1").unwrap()].replace("ascii", format);
    let corners = CORNERS.as_flattened().iter().flat_map(|it| bytes_of(it.to_bits()));
    header.bytes().chain(corners).chain([3]).chain((0..3).flat_map(bytes_of)).collect()
}

fn clean_files() -> [Vec<u8>; 6] {
    [
        STL.into(),
        OBJ.into(),
        PLY.into(),
        binary_stl(),
        binary_ply("binary_little_endian", u32::to_le_bytes),
        binary_ply("binary_big_endian", u32::to_be_bytes),
    ]
}

fn mesh_of(scene: &Scene) -> MeshData {
    scene.nodes().next().unwrap().meshes()[0].0.data()
}

fn decode(text: &str) -> Scene {
    Loader::new().decode(text.as_bytes()).unwrap()
}

#[test]
fn every_form_of_one_triangle_reads_the_same() {
    let retyped = [STL, OBJ, PLY].into_iter().flat_map(|text| {
        [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.to_uppercase().into_bytes(),
            text.replace('\n', " \n\n").replace(" -1", "\t -1").into_bytes(),
            text.trim_end().into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ]
    });
    for file in clean_files().into_iter().chain(retyped) {
        let text = String::from_utf8_lossy(&file);
        let mesh = mesh_of(&Loader::new().decode(&file).expect(&text));
        let corners: Vec<_> =
            mesh.indices.iter().map(|&it| mesh.positions[it as usize].to_array()).collect();
        assert_eq!(corners, CORNERS, "{text}");
        assert_eq!(mesh.normals, [Vec3::Z; 3]);
    }
}

#[test]
fn damage_is_a_clear_error_and_never_a_panic() {
    let mut absurd = binary_stl();
    absurd[80..84].fill(0xff);
    for (name, file, cause) in [
        ("a.stl", absurd, "cut short"),
        ("a.stl", binary_stl()[..120].into(), "cut short"),
        ("a.stl", STL[..60].into(), "damaged"),
        ("a.stl", STL.replace("1e0", "nan").into(), "triangle 0"),
        ("a.obj", OBJ.replace("f 1", "f 9").into(), "out of"),
        ("a.obj", OBJ.replace("v 1 1", "v nan 1").into(), "not a finite number"),
        ("a.obj", "o nothing\n".into(), "no vertices"),
        ("a.ply", PLY.replace("vertex 3", "vertex 4000000000").into(), "limit `vertices`"),
        ("a.ply", PLY.replace("vertex 3", "vertex 50000000").into(), "claims 50000000"),
        ("a.ply", PLY.replace("0 1 2", "0 1 7").into(), "out of range"),
        ("a.ply", PLY.replace("3 0 1 2\n", "").into(), "cannot be read as PLY"),
    ] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(name), file).unwrap();
        let message = Scene::load(folder.path().join(name)).expect_err(cause).to_string();
        assert!(message.contains(name) && message.contains(cause), "{cause}: {message}");
    }
    let mut random = fastrand::Rng::with_seed(6);
    for file in clean_files() {
        (0..file.len()).for_each(|length| _ = Loader::new().decode(&file[..length]));
        for _ in 0..1000 {
            let mut damaged = file.clone();
            damaged[random.usize(..file.len())] =
                if random.bool() { random.u8(..) } else { random.digit(10) as u8 };
            _ = Loader::new().decode(&damaged).map(|scene| scene.bounds());
        }
    }
}

#[test]
fn faces_are_smoothed_up_to_the_crease_angle() {
    // Two slopes that meet along the Y axis, each 20 degrees from facing +Z.
    let roof = "v 0 0 0\nv 0 1 0\nv -1 0 -0.364\nv 1 0 -0.364\nf 1 2 3\nf 1 4 2\n";
    for (crease, ridge_normals) in [(39.0, 0), (41.0, 2)] {
        let mesh = mesh_of(&Loader::new().crease_degrees(crease).decode(roof.as_bytes()).unwrap());
        let upright = mesh.normals.iter().filter(|normal| normal.abs_diff_eq(Vec3::Z, 1e-5));
        assert_eq!(upright.count(), ridge_normals);
    }
}

#[test]
fn a_z_up_file_is_stood_up() {
    let scene = Loader::new().up_axis(UpAxis::Z).decode(b"v 0 0 0\nv 1 2 3\nl 1 2\n").unwrap();
    let Bounds { min, max } = scene.bounds().unwrap();
    assert!(
        min.abs_diff_eq(DVec3::NEG_Z * 2.0, 1e-5) && max.abs_diff_eq([1.0, 3.0, 0.0].into(), 1e-5)
    );
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let mut scene =
        decode("v 1 0 0\nv 0 0 0\nv 0 1 0\nv -1 1 0\nv -1 -1 0\nv 1 -1 0\nf 1 2 3 4 5 6\n");
    let ell = Mesh::new(mesh_of(&scene)).unwrap();
    scene = scene_of([Node::mesh(&ell, &Material::unlit(RED))]);
    each_tier(|renderer| {
        let image = shoot(renderer, view(&scene));
        assert_everywhere(&image, 0, |x, y| if x >= 16 && y < 16 { BLACK } else { RED });
    });
}

#[test]
fn point_clouds_keep_their_colours() {
    let Vec3 { x, y, .. } = place_of(7, 20);
    let header = PLY[..PLY.find("element face").unwrap()].replace("vertex 3", "vertex 1");
    let colors = "property uchar red\nproperty uchar green\nproperty uchar blue";
    let clouds = [
        format!("{header}{colors}\nend_header\n{x} {y} 0 0 255 0\n"),
        format!("v {x} {y} 0 0 1 0\n"),
    ];
    each_tier(|renderer| {
        for cloud in &clouds {
            let image = shoot(renderer, view(&decode(cloud)));
            assert_everywhere(&image, 0, |x, y| if (x, y) == (7, 20) { GREEN } else { BLACK });
        }
    });
}

#[test]
fn an_obj_finds_its_materials_and_shows_their_textures_upright() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("Maps")).unwrap();
    let halves = RgbaImage::from_fn(8, 8, |_, y| Rgba([RED, BLUE][y as usize / 4].into()));
    halves.save(path("Maps/two tone.png")).unwrap();
    fs::write(
        path("My Card.mtl"),
        "newmtl paint\r\n\tKd 0.5\r\n\tmap_Kd -s 1 1 1 C:\\art\\maps\\Two Tone.PNG\r\n",
    )
    .unwrap();
    let card = "mtllib my card.MTL\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
    fs::write(path("card.obj"), card).unwrap();
    let scene = Scene::load(path("card.obj")).unwrap();
    assert!(scene.warnings().is_empty(), "{:?}", scene.warnings());
    scene.nodes().next().unwrap().meshes()[0].1.edit(|it| it.shading = Shading::Unlit);
    each_tier(|renderer| {
        let image = shoot(renderer, view(&scene));
        assert_pixel(&image, [16, 8], RED, 1);
        assert_pixel(&image, [16, 24], BLUE, 1);
    });

    fs::remove_file(path("My Card.mtl")).unwrap();
    assert!(Scene::load(path("card.obj")).unwrap().warnings()[0].contains("my card.MTL"));
}

#[test]
fn material_names_that_are_not_utf_8_match_unless_two_read_the_same() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("a.obj"), [b"mtllib a.mtl\nusemtl caf\xe9\n", OBJ.as_bytes()].concat()).unwrap();
    let load = |second: &[u8]| {
        let library = [b"newmtl caf\xe9\nKd 1 0 0\nnewmtl ", second, b"\nKd 0 1 0\n"].concat();
        fs::write(path("a.mtl"), library).unwrap();
        Scene::load(path("a.obj")).unwrap()
    };
    let scene = load(b"th\xe9");
    let material = scene.nodes().next().unwrap().meshes()[0].1.clone();
    assert_eq!((material.data().color, scene.warnings().len()), (RED, 0));
    assert!(load(b"caf\xe8").warnings()[0].contains("not UTF-8"));
}

#[test]
fn an_obj_survives_its_exporters_habits() {
    let library = "newmtl Material #25\nKd 1 0 0 # red\nnewmtl Material #26\nmap_Kd a.png\nmap_d a mask.png\nbump -bm 0.3 a mask.png\n";
    let file = "# from C:\\models\\\nmtllib gone.mtl in/b.mtl\nv 500000.125 5400000.375 0 1 0 0 1\nv 500001.125 5400000.375 0 1 0 0 1\n\
        v 500000.125 5400001.375 0\nv 500000.125 5400000.375 1\nv 500001.125 5400000.375 1\nvt 0\nusemtl Material #25\nf 1 2 \\\n3 # no coordinates\n\
        usemtl Material #26\nf 3/1 4/1 5/1\nl 3 4 5\n";
    let resolve = move |name: &str| {
        let mut png = std::io::Cursor::new(vec![]);
        let shade = match name {
            "in/b.mtl" => return Ok(library.into()),
            "in/a.png" => 200,
            "a mask.png" => 100,
            _ => return Err(std::io::ErrorKind::NotFound.into()),
        };
        RgbaImage::from_pixel(2, 2, Rgba([shade, shade, shade, 255]))
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        Ok(png.into_inner())
    };
    let scene = Loader::new().resolver(resolve).decode(file.as_bytes()).unwrap();
    assert!(
        matches!(scene.warnings(), [only] if only.contains("gone.mtl")),
        "{:?}",
        scene.warnings()
    );
    assert_eq!(scene.bounds().unwrap().min, DVec3::new(500000.125, 5400000.375, 0.0));
    let parts: Vec<_> = scene
        .nodes()
        .flat_map(NodeRef::meshes)
        .map(|(mesh, it)| (mesh.data(), it.data()))
        .collect();
    let [(red, paint), (textured, leaf), (lines, _)] = &parts[..] else { panic!("{parts:?}") };
    assert_eq!((paint.color, &red.colors[..]), (RED, &[RED, RED, WHITE][..]));
    assert_eq!((textured.uvs.len(), textured.colors.len(), lines.indices.len()), (3, 0, 4));
    each_tier(|renderer| {
        for (map, color) in
            [(&leaf.texture, [78, 78, 78, 255]), (&leaf.normal_map, [128, 128, 255, 255])]
        {
            assert_middle(
                renderer,
                view(&scene_of([card(&showing(map.as_ref().unwrap()))])),
                color,
            );
        }
    });
}

#[test]
fn a_ply_survives_its_exporters_habits() {
    let cloud = "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n\
        property float scalar_Illuminance_(PCV)\nend_header\nnan -nan NaN 0\n.5 -2. +3 inf\n";
    assert_eq!(mesh_of(&decode(cloud)).positions, [Vec3::new(0.5, -2.0, 3.0)]);

    let by_face = "vertex_indices\nproperty int texnumber\nproperty uchar red\nproperty uchar green\nproperty uchar blue";
    let two = PLY
        .replace("face 1", "face 2")
        .replace("vertex_indices", by_face)
        .replace("0 1 2\n", "0 1 2 1 255 0 0\n3 2 1 0 0 0 0 255\n");
    let scene =
        decode(&two.replace(
            "end_header",
            "comment TextureFile a.png\ncomment TextureFile b.png\nend_header",
        ));
    let colors: Vec<_> =
        scene.nodes().flat_map(NodeRef::meshes).map(|(mesh, _)| mesh.data().colors).collect();
    assert_eq!((colors, scene.warnings().len()), (vec![vec![BLUE; 3], vec![RED; 3]], 2));
}
