//! NIF, glTF, STL, OBJ and PLY. The seeds decide which, since a format is known by its contents.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut scene) = ashglow::Loader::new().decode(bytes) {
        scene.animations().to_vec().iter().for_each(|animation| animation.pose(&mut scene, 0.5));
        scene.bounds();
    }
});
