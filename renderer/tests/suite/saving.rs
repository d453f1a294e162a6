use crate::stage::*;
use std::fs;
use tempfile::TempDir;

/// One of each thing that glTF lacks.
fn beyond_gltf() -> Scene {
    let mut scene = Scene::new();
    let far = DVec3::new(1e7, 0.0, 0.0);
    let site = scene.add(Node::new().named("site").origin(far).at([0.001, 0.0, 0.0]));
    let mut add = |parent, node| scene.add_child(parent, node).unwrap();
    add(site, Node::camera(front().clipped(-5.0, 30.0)).named("eye"));
    let stack = add(site, Node::new().named("stack").sorting(Sorting::TreeOrder).priority(3));
    add(stack, plain_card(RED.with_alpha(0.5), 1.0).scaled(0.6));
    add(stack, plain_card(BLUE.with_alpha(0.5), 0.5).scaled(0.4));
    let glow = Material::unlit(GREEN).with_alpha_mode(AlphaMode::Blend(Blend::ADDITIVE));
    add(
        site,
        card(&glow.with(|it| (it.depth_test, it.depth_bias) = (false, 2))).at([1.6, 0.0, -5.0]),
    );
    add(site, plain_card(WHITE, 2.0).named("overlay").layers(Layers::only(5)));
    add(site, plain_card(WHITE, 3.0).active(false));
    let wall = add(site, card(&Material::lit(WHITE)).named("wall").at([-1.0, 0.0, 0.0]));
    add(site, card(&Material::lit(WHITE)).at([1.0, 0.0, 0.0]));
    let sun = add(site, Node::light(Light::directional(9.0).color(BLUE)).named("sun"));
    let style = TextStyle::new(14.0).color(BLACK);
    let label = Label::new("\"Ü\"\n", &style).unwrap().outline(WHITE, 1.0).on_top();
    add(site, Node::label(label).at([0.0, 0.5, 0.0]));
    scene.node_mut(sun).unwrap().set_light_scope(Some(vec![wall]));
    scene
}

fn assert_is_beyond_gltf(scene: &Scene) {
    let node = |name| scene.node(scene.find(name).unwrap()).unwrap();
    assert!(scene.warnings().is_empty(), "{:?}", scene.warnings());
    assert_eq!((node("site").origin().x, node("site").translation().x), (1e7, 0.001));
    assert_eq!((node("stack").sorting(), node("stack").priority()), (Sorting::TreeOrder, Some(3)));
    assert_eq!(node("overlay").layers(), Some(Layers::only(5)));
    assert_eq!(node("sun").light_scope(), Some(&[node("wall").id()][..]));
    let original = beyond_gltf();
    each_tier(|renderer| {
        let [expected, found] = [&original, scene].map(|scene| {
            shoot(
                renderer,
                View::new(scene, scene.find_camera("eye").unwrap()).layers(Layers::DEFAULT),
            )
        });
        assert!(found == expected && found[(2, 30)] != found[(18, 30)]);
    });
}

#[test]
fn what_gltf_lacks_comes_back_whole() {
    let (bytes, left_out) = beyond_gltf().encode().unwrap();
    assert!(left_out.is_empty(), "{left_out:?}");
    let loaded = Loader::new().decode(&bytes).unwrap();
    assert_is_beyond_gltf(&loaded);
    assert!(loaded.encode().unwrap().0 == bytes, "saving again changed the file");
}

/// The file is never written again: it stands for what users have saved.
#[test]
fn a_file_of_version_1_opens_whole() {
    assert_is_beyond_gltf(&Loader::new().decode(include_bytes!("saved-v1.glb")).unwrap());
}

#[test]
fn the_settings_of_effects_come_back() {
    let material = Material::lit(RED).with(|it| {
        (it.rim, it.rim_power, it.casts_shadows) = (BLUE, 2.0, false);
        it.stencil =
            Some(Stencil { back: StencilOp::Invert, ..Stencil::testing(Compare::Less, 7) });
    });
    let light = Light::point(2.0).with_shadows();
    let scene = scene_of([Node::light(light).and_mesh(&Mesh::quad(1.0, 1.0), &material)]);
    let loaded = Loader::new().decode(&scene.encode().unwrap().0).unwrap();
    let node = loaded.nodes().next().unwrap();
    assert_eq!((node.light(), node.meshes()[0].1.data()), (Some(light), material.data()));
}

#[test]
fn what_cannot_be_saved_is_reported() {
    let monitor = RenderTarget::new([8, 8]);
    let (bytes, left_out) = scene_of([card(&showing(&monitor.texture()))]).encode().unwrap();
    assert!(left_out.concat().contains("render target"), "{left_out:?}");
    assert_eq!(Loader::new().decode(&bytes).unwrap().node_count(), 1);
}

#[test]
fn a_save_that_fails_leaves_the_older_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("scene.GLB");
    scene_of([plain_card(RED, 0.0)]).save(&path).unwrap();
    let older = fs::read(&path).unwrap();
    let message = scene_of([plain_card(RED, f32::NAN)]).save(&path).unwrap_err().to_string();
    assert!(message.contains("scene.GLB") && message.contains("not a finite number"), "{message}");
    assert!(Scene::new().save(folder.path().join("scene.gltf")).is_err());
    assert_eq!(fs::read(&path).unwrap(), older);

    Scene::new().save(&path).unwrap();
    assert_eq!(Scene::load(&path).unwrap().node_count(), 0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
