use crate::stage::*;
use serde_json::{Value, json};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

/// A quad that shows `Textures/Red 1.png`, with its vertices in `Quad.bin`.
struct Fixture {
    folder: TempDir,
    document: Value,
    buffer: Vec<u8>,
}

impl Fixture {
    fn new() -> Self {
        let quad = Mesh::quad(2.0, 2.0).data();
        let floats = quad
            .positions
            .iter()
            .flat_map(|it| it.to_array())
            .chain(quad.uvs.iter().flat_map(|it| it.to_array()));
        let buffer: Vec<u8> = floats
            .flat_map(f32::to_le_bytes)
            .chain(quad.indices.iter().map(|&index| index as u8))
            .collect();
        let document = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "quad", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 }] }],
            "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "extensions": { "KHR_materials_unlit": {} } }],
            "textures": [{ "source": 0 }],
            "images": [{ "uri": "Textures/Red%201.png" }],
            "accessors": [
                { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
                { "bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2" },
                { "bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 6, "type": "SCALAR" },
            ],
            "bufferViews": [{ "buffer": 0, "byteLength": 86 }],
            "buffers": [{ "uri": "Quad.bin", "byteLength": 86 }],
        });
        let fixture = Self { folder: TempDir::new().unwrap(), document, buffer };
        fs::create_dir_all(fixture.path("Textures")).unwrap();
        fs::write(fixture.path("Quad.bin"), &fixture.buffer).unwrap();
        RgbaImage::from_pixel(2, 2, Rgba(RED.into()))
            .save(fixture.path("Textures/Red 1.png"))
            .unwrap();
        fixture
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("assets/models").join(name)
    }

    fn load_bytes(&self, bytes: impl AsRef<[u8]>) -> Result<Scene> {
        fs::write(self.path("MODEL.GLTF"), bytes).unwrap();
        Scene::load(self.path("MODEL.GLTF"))
    }

    fn changed(&self, pointer: &str, value: Value) -> Value {
        let (mut document, (parent, key)) =
            (self.document.clone(), pointer.rsplit_once('/').unwrap());
        document.pointer_mut(parent).unwrap()[key] = value;
        document
    }

    fn load_with(&self, pointer: &str, value: Value) -> Result<Scene> {
        self.load_bytes(self.changed(pointer, value).to_string())
    }

    fn glb(&self) -> Vec<u8> {
        let text = self.changed("/buffers/0/uri", Value::Null).to_string() + "\0\0";
        let word = |n: usize| (n as u32).to_le_bytes();
        let chunks = [
            &word(text.len())[..],
            b"JSON",
            text.as_bytes(),
            &word(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ]
        .concat();
        [b"glTF", &word(2)[..], &word(chunks.len() + 12), &chunks].concat()
    }
}

#[test]
fn a_file_as_people_save_it_draws_as_a_clean_one_does() {
    let fixture = Fixture::new();
    let pretty = serde_json::to_string_pretty(&fixture.document).unwrap();
    let utf16: Vec<u8> =
        format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        pretty.clone().into_bytes(),
        format!("\u{feff}{}", pretty.replace('\n', "\r\n")).into_bytes(),
        utf16,
        fixture.glb(),
    ];
    let mut scenes: Vec<_> = texts.iter().map(|bytes| fixture.load_bytes(bytes)).collect();
    for uri in [
        "Textures/Red 1.png",
        "textures\\RED%201.PNG",
        "./Textures//../Textures/Red 1.png",
        "../models/Textures/Red 1.png",
    ] {
        scenes.push(fixture.load_with("/images/0/uri", uri.into()));
    }
    let inline: String = fixture.buffer.iter().map(|byte| format!("%{byte:02x}")).collect();
    scenes.push(
        fixture
            .load_with("/buffers/0/uri", format!("data:application/octet-stream,{inline}").into()),
    );
    scenes.push(fixture.load_with("/scenes", json!([])));
    each_tier(|renderer| {
        for scene in scenes.iter().map(|scene| scene.as_ref().unwrap()) {
            assert!(scene.warnings().is_empty(), "{:?}", scene.warnings());
            assert_everywhere(&shoot(renderer, view(scene)), 1, |_, _| RED);
        }
    });
}

#[test]
fn damage_is_an_error_that_names_the_file_and_the_cause() {
    let fixture = Fixture::new();
    fs::create_dir(fixture.path("Folder.bin")).unwrap();
    for (pointer, value, cause) in [
        ("/asset/version", json!("1.0"), "glTF \"1.0\""),
        ("/extensionsRequired", json!(["ACME_magic"]), "ACME_magic"),
        ("/nodes/0/children", json!([0]), "its own ancestor"),
        ("/nodes/0/children", json!([7]), "no node 7"),
        ("/nodes/0/mesh", json!(3), "no mesh 3"),
        ("/nodes/0/scale", json!([1e99, 1, 1]), "not finite"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "no accessor 9"),
        ("/meshes/0/primitives/0/mode", json!(42), "mode"),
        ("/accessors/0/count", json!(u64::MAX), "limit `vertices`"),
        ("/accessors/0/count", json!(50_000_000), "past the end"),
        ("/accessors/1/count", json!(u64::MAX), "past the end"),
        ("/accessors/0/count", json!(2), "4 texture coordinates"),
        ("/accessors/0/type", json!("VEC2"), "2 components"),
        ("/accessors/2/byteOffset", json!(0), "out of range"),
        (
            "/accessors",
            json!([{ "componentType": 5126, "count": 50_000_000, "type": "VEC3" }]),
            "has no data",
        ),
        ("/bufferViews/0/byteLength", json!(9999), "\"Quad.bin\" is cut short"),
        ("/buffers/0/uri", json!("Gone.bin"), "Gone.bin"),
        ("/buffers/0/uri", json!("MODEL.GLTF"), "a buffer's name must end in"),
        ("/buffers/0/uri", json!("https://example.invalid/Quad.bin"), "nothing is fetched"),
        ("/nodes/0/matrix", json!(vec![1e99; 16]), "not finite"),
        ("/nodes/0/skin", json!(2), "no skin 2"),
        ("/buffers/0/uri", json!("../../Quad.bin"), "no higher"),
        ("/buffers/0/uri", json!(fixture.path("Quad.bin")), "relative paths"),
        ("/buffers/0/uri", json!("Folder.bin"), "not a regular file"),
    ] {
        let message = fixture.load_with(pointer, value).unwrap_err().to_string();
        assert!(message.contains("MODEL.GLTF") && message.contains(cause), "{pointer}: {message}");
    }
}

#[test]
fn no_cut_or_flipped_byte_panics() {
    let fixture = Fixture::new();
    let (glb, mut random) = (fixture.glb(), fastrand::Rng::with_seed(4));
    (0..glb.len()).for_each(|length| assert!(fixture.load_bytes(&glb[..length]).is_err()));
    for _ in 0..3000 {
        let mut damaged = glb.clone();
        damaged[random.usize(..glb.len())] =
            if random.bool() { random.u8(..) } else { random.digit(10) as u8 };
        _ = fixture.load_bytes(damaged).map(|scene| scene.bounds());
    }
}

#[test]
fn what_can_be_done_without_is_a_warning() {
    let fixture = Fixture::new();
    for (pointer, value, cause) in [
        ("/images/0/uri", json!("Gone.png"), "Gone.png"),
        ("/images/0/uri", json!("Quad.bin"), "placeholder"),
        ("/extensionsUsed", json!(["ACME_gloss"]), "ACME_gloss"),
    ] {
        let scene = fixture.load_with(pointer, value).unwrap();
        assert!(
            scene.bounds().is_some() && scene.warnings().concat().contains(cause),
            "{:?}",
            scene.warnings()
        );
    }
}

#[test]
fn cameras_keep_their_place_lens_and_name() {
    let fixture = Fixture::new();
    let mut document = fixture.changed("/cameras", json!([{ "name": "top", "type": "orthographic", "orthographic": { "xmag": 2, "ymag": 2, "znear": 0, "zfar": 9 } }]));
    document["nodes"] =
        json!([{ "mesh": 0, "children": [1] }, { "camera": 0, "translation": [1, 1, 3] }]);
    let scene = fixture.load_bytes(document.to_string()).unwrap();
    each_tier(|renderer| {
        let image =
            shoot(renderer, View::new(&scene, scene.find_camera("top").unwrap()).background(BLACK));
        assert_everywhere(&image, 1, |x, y| if x < 16 && y >= 16 { RED } else { BLACK });
    });
}

fn load_document(document: &Value) -> Result<Scene> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.gltf"), document.to_string()).unwrap();
    Scene::load(folder.path().join("a.gltf"))
}

#[test]
fn members_that_the_specification_makes_optional_may_be_left_out() {
    let scene = load_document(&json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }, { "name": "empty" }],
        "nodes": [{}],
        "animations": [{ "channels": [{ "sampler": 0, "target": { "path": "pointer" } }], "samplers": [{ "input": 0, "output": 0 }] }],
    }));
    assert_eq!(scene.unwrap().node_count(), 1);
}

#[test]
fn a_small_file_cannot_unpack_to_a_vast_one() {
    let scene = load_document(&json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": vec![json!({ "attributes": { "POSITION": 0 } }); 1000] }],
        "accessors": [{ "componentType": 5126, "count": 3_000_000, "type": "VEC3" }],
    }));
    assert!(scene.unwrap_err().to_string().contains("unpack to over"));
}

#[test]
fn a_transform_that_is_not_a_number_is_named() {
    let fixture = Fixture::new();
    let text = fixture.changed("/nodes/0/translation", json!([0, 777, 0])).to_string();
    for word in ["NaN", "null", "Infinity", "1e999"] {
        let message = fixture.load_bytes(text.replace("777", word)).unwrap_err().to_string();
        assert!(message.contains("MODEL.GLTF") && message.contains("column"), "{message}");
    }
}

#[test]
fn the_reach_and_media_paths_say_where_a_file_may_refer() {
    let fixture = Fixture::new();
    let found = |loader: Loader, uri: &str| {
        let text = fixture.changed("/buffers/0/uri", uri.into()).to_string();
        fs::write(fixture.path("a.gltf"), text).unwrap();
        loader.load(fixture.path("a.gltf")).is_ok()
    };
    let absolute = fixture.path("Quad.bin").display().to_string();
    let uris = ["Quad.bin", "../models/Quad.bin", "../../assets/models/Quad.bin", &absolute];
    for (reach, allowed) in
        [(Reach::MediaPaths, 0), (Reach::Folder, 1), (Reach::Parent, 2), (Reach::Anywhere, 4)]
    {
        for (index, uri) in uris.iter().enumerate() {
            assert_eq!(found(Loader::new().reach(reach), uri), index < allowed, "{reach:?} {uri}");
            assert!(found(Loader::new().reach(reach).media_path(fixture.path("")), uri));
        }
    }
}

#[test]
fn it_loads_from_bytes_through_a_resolver_and_on_a_thread() {
    let fixture = Fixture::new();
    let (text, folder) = (fixture.document.to_string(), fixture.path(""));
    let refusal = Loader::new().decode(text.as_bytes()).unwrap_err().to_string();
    assert!(refusal.contains("media path"), "{refusal}");

    fixture.load_bytes(&text).unwrap();
    let loading = Loader::new().spawn(fixture.path("MODEL.GLTF"));
    while !loading.is_finished() {
        std::thread::yield_now();
    }
    assert_eq!(loading.progress(), 1.0);
    let scenes = [
        loading.wait(),
        Loader::new().media_path(&folder).decode(text.as_bytes()),
        Loader::new().resolver(move |name| fs::read(folder.join(name))).decode(text.as_bytes()),
    ]
    .map(Result::unwrap);
    each_tier(|renderer| scenes.iter().for_each(|scene| assert_middle(renderer, view(scene), RED)));
}

#[test]
fn another_scene_or_variant_can_be_chosen() {
    let fixture = Fixture::new();
    let mut document = fixture.changed("/scenes", json!([{ "nodes": [] }, { "nodes": [0] }]));
    let green = json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 1, 0, 1] }, "extensions": { "KHR_materials_unlit": {} } });
    document["materials"].as_array_mut().unwrap().push(green);
    document["extensions"] =
        json!({ "KHR_materials_variants": { "variants": [{ "name": "moss" }] } });
    document["meshes"][0]["primitives"][0]["extensions"] =
        json!({ "KHR_materials_variants": { "mappings": [{ "material": 1, "variants": [0] }] } });
    assert_eq!(fixture.load_bytes(document.to_string()).unwrap().node_count(), 0);

    let mut loaded = Loader::new().scene(1).load(fixture.path("MODEL.GLTF")).unwrap();
    loaded.select_variant("moss").unwrap();
    let saved = Loader::new().decode(&loaded.encode().unwrap().0).unwrap();
    let mut copied = Scene::new();
    copied.instantiate(&loaded, copied.root()).unwrap();
    for mut scene in [loaded, saved, copied] {
        assert!(scene.select_variant("rust").unwrap_err().to_string().contains("moss"));
        each_tier(|renderer| {
            for (variant, color) in [(Some("moss"), GREEN), (None, RED)] {
                scene.select_variant(variant).unwrap();
                assert_middle(renderer, view(&scene), color);
            }
        });
    }
}

#[test]
#[cfg(unix)]
fn a_link_gets_a_file_no_farther_than_its_name_would() {
    let fixture = Fixture::new();
    for (link, target, cause) in [
        ("far.bin", "../../far.bin", Some("link to")),
        ("key.bin", "key", Some("link to")),
        ("12:30.bin", "../near.bin", None),
    ] {
        fs::write(fixture.path(target), &fixture.buffer).unwrap();
        std::os::unix::fs::symlink(target, fixture.path(link)).unwrap();
        let error = fixture.load_with("/buffers/0/uri", link.into()).err().map(|it| it.to_string());
        assert!(
            error.is_some() == cause.is_some()
                && error.unwrap_or_default().contains(cause.unwrap_or_default()),
            "{link}"
        );
    }
}

#[test]
fn saving_reports_what_reading_went_without() {
    let fixture = Fixture::new();
    for (pointer, value, lost) in [
        ("/images/0/uri", json!("Gone.png"), "Gone.png"),
        ("/bufferViews/0/name", json!("corners"), "bufferViews[].name"),
        ("/accessors/0/extras", json!({ "part": 7 }), "accessors[].extras"),
    ] {
        let (_, left_out) = fixture.load_with(pointer, value).unwrap().encode().unwrap();
        assert!(left_out.len() == 1 && left_out[0].contains(lost), "{left_out:?}");
    }
}
