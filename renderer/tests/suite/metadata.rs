//! Names, `extras` and exact factors through loading and saving, and the report of what is left out.

use crate::stage::*;
use serde_json::{Value, json};

/// A triangle, with these members added to the document or put in place of its own.
fn document(members: Value) -> Value {
    let mut document = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "count": 3, "type": "VEC3", "componentType": 5126 }],
    });
    document.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    document
}

fn load(document: &Value) -> Scene {
    Loader::new().decode(document.to_string().as_bytes()).unwrap()
}

/// The JSON of the saved file, and the report.
fn save(scene: &Scene) -> (Value, Vec<String>) {
    let (bytes, left_out) = scene.encode().unwrap();
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    (serde_json::from_slice(&bytes[20..20 + length]).unwrap(), left_out)
}

#[test]
fn names_extras_and_factors_come_back_exactly() {
    let odd = json!({ "none": null, "whole": 1.0, "extensions": { "NOT_one": [] } });
    let source = document(json!({
        "asset": { "version": "2.0", "copyright": "© Ana", "extras": { "license": "CC-BY-4.0" } },
        "extras": odd,
        // An index that is not written as an integer takes the slower, forgiving parser.
        "scenes": [{ "nodes": [0.0], "name": "Yard", "extras": 7 }],
        "nodes": [{
            "mesh": 0, "camera": 0, "name": "crate", "extras": ["a"],
            "extensions": { "KHR_lights_punctual": { "light": 0 } },
        }],
        "meshes": [{
            "name": "Box", "extras": { "part": 12 },
            "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0, "extras": { "face": 3 } }],
        }],
        "materials": [{
            "name": "Pine", "extras": { "cost": 2.5 }, "emissiveFactor": [0.1, 0.2, 0.3],
            "pbrMetallicRoughness": { "baseColorFactor": [0.8, 0.001, 0.25, 0.999] },
        }],
        "cameras": [{ "name": "Door", "extras": 1, "type": "perspective", "perspective": { "yfov": 1, "znear": 1 } }],
        "extensions": { "KHR_lights_punctual": { "lights": [
            { "name": "Bulb", "extras": 2, "type": "point", "color": [0.9, 0.8, 0.7] },
        ] } },
    }));
    let (saved, left_out) = save(&load(&source));
    assert_eq!(left_out, [""; 0]);
    let light = "/extensions/KHR_lights_punctual/lights/0";
    let owners = ["/scenes/0", "/nodes/0", "/meshes/0", "/materials/0", "/cameras/0", light];
    let others = [
        "/extras".into(),
        "/asset/extras".into(),
        "/asset/copyright".into(),
        "/meshes/0/primitives/0/extras".into(),
        "/materials/0/emissiveFactor".into(),
        "/materials/0/pbrMetallicRoughness/baseColorFactor".into(),
        format!("{light}/color"),
    ];
    let members = owners.iter().flat_map(|it| [format!("{it}/name"), format!("{it}/extras")]);
    for pointer in members.chain(others) {
        assert_eq!(saved.pointer(&pointer), Some(source.pointer(&pointer).unwrap()), "{pointer}");
    }
    assert_eq!(saved["extensionsUsed"], json!(["ASHGLOW_scene", "KHR_lights_punctual"]));
}

#[test]
fn an_app_can_read_and_set_names_and_extras() {
    let [wheel, tyre] = ["wheel", "tyre"].map(|name| {
        let mesh = Mesh::quad(1.0, 1.0);
        mesh.set_name(name);
        mesh
    });
    tyre.set_extras(json!({ "psi": 32 }));
    tyre.set_primitive_extras(json!(true));
    let rubber = Material::lit(BLACK).with(|it| {
        it.name = Some("rubber".into());
        it.set_linear_color([0.8, 0.8, 0.8, 1.0]);
        it.color.g = 0;
    });
    let mut original = Scene::new();
    let id = original.add(Node::mesh(&wheel, &rubber).and_mesh(&tyre, &rubber));
    original.node_mut(id).unwrap().set_extras(json!({ "serial": "A7" }));
    let mut scene = Scene::new();
    scene.instantiate(&original, scene.root()).unwrap();

    let loaded = Loader::new().decode(&scene.encode().unwrap().0).unwrap();
    let node = loaded.nodes().last().unwrap();
    assert_eq!((node.name(), node.display_name().as_deref()), (None, Some("wheel")));
    assert_eq!(node.extras().unwrap()["serial"], "A7");
    let [(wheel, rubber), (tyre, _)] = &node.meshes()[..] else { panic!("a mesh is missing") };
    assert_eq!((wheel.extras(), tyre.name().as_deref()), (None, Some("tyre")));
    assert_eq!(tyre.extras().unwrap()["psi"], 32);
    assert_eq!(tyre.primitive_extras().as_deref(), Some(&json!(true)));
    assert_eq!(rubber.data().name.as_deref(), Some("rubber"));
    assert_eq!(rubber.data().linear_color(), Vec4::new(0.8, 0.0, 0.8, 1.0));
}

#[test]
fn all_that_is_left_out_is_reported() {
    let mesh = json!({ "primitives": [{ "attributes": { "POSITION": 0 } }] });
    let spare = json!({ "name": "Spare", "primitives": mesh["primitives"] });
    let attributes = json!({ "POSITION": 0, "TEXCOORD_2": 0, "_BATCHID": 0 });
    let with_attributes = json!({ "meshes": [{ "primitives": [{ "attributes": attributes }] }] });
    for (members, expected) in [
        (with_attributes.clone(), "\"TEXCOORD_2\""),
        (with_attributes, "\"_BATCHID\""),
        (json!({ "meshes": [mesh, spare] }), "meshes that the scene does not use: \"Spare\""),
        (json!({ "skins": [{ "joints": [0], "name": "Rig" }] }), "\"Rig\""),
        (json!({ "skins": [{ "joints": [0] }], "nodes": [{ "mesh": 0, "skin": 0 }] }), "a skin"),
        (json!({ "materials": [{ "name": "Oak" }] }), "\"Oak\""),
        (json!({ "animations": [{ "name": "Idle" }] }), "\"Idle\""),
        (json!({ "samplers": [{ "extras": 1 }] }), "samplers[].extras"),
        (json!({ "extensions": { "KHR_xmp_json_ld": {} } }), "extensions.KHR_xmp_json_ld"),
    ] {
        let report = save(&load(&document(members))).1.concat();
        assert!(report.contains(expected), "{expected}: {report}");
    }
    let scene = Loader::new().decode(include_bytes!("faults/attributes.gltf")).unwrap();
    let report = save(&scene).1.concat();
    assert!(
        ["COLOR_1", "_FEATURE_ID_0", "S2", "second"].iter().all(|it| report.contains(it)),
        "{report}"
    );
}

#[test]
fn extras_that_could_not_be_read_back_are_refused() {
    let nested = |depth| (0..depth).fold(json!(0), |inner, _| json!([inner]));
    let meshes = [Mesh::quad(1.0, 1.0), Mesh::quad(1.0, 1.0)];
    let scene = scene_of([Node::meshes(meshes.clone().map(|mesh| (mesh, Material::lit(RED))))]);
    meshes[0].set_extras(nested(120));
    Loader::new().decode(&scene.encode().unwrap().0).unwrap();
    meshes[0].set_extras(nested(121));
    assert!(scene.encode().unwrap_err().to_string().contains("nested"));
}
