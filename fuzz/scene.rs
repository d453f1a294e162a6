//! NIF, glTF, STL, OBJ and PLY. The seeds decide which, since a format is known by its contents.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Each file that it names is itself, so an OBJ is also read as its own material library.
    let own = bytes.to_vec();
    let loader = ashglow::Loader::new().resolver(move |_| Ok(own.clone()));
    if let Ok(mut scene) = loader.decode(bytes) {
        scene.animations().to_vec().iter().for_each(|animation| animation.pose(&mut scene, 0.5));
        scene.bounds();
    }
});
