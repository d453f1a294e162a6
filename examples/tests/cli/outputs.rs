//! No command writes over what it reads, and a write that fails loses nothing.

use crate::support::*;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const PICTURES: [&str; 5] = ["crate.png", "sheet.png", "gloss.png", "page.png", "sky.png"];

/// A model, a sprite sheet and a font, with their pictures.
fn assets() -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in PICTURES {
        RgbaImage::from_pixel(8, 4, image::Rgba([200; 4])).save(folder.path().join(name)).unwrap();
    }
    let triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    for (name, contents) in [
        ("crate.obj", &*format!("mtllib crate.mtl\nusemtl wood\n{triangle}")),
        ("gloss.obj", triangle),
        ("broken.obj", "mtllib crate.mtl\nv 0 0\n"),
        ("crate.mtl", "newmtl wood\nmap_Kd CRATE.PNG\nmap_Ks gloss.png\n"),
        (
            "sheet.json",
            r#"{"frames":{"a":{"frame":{"x":0,"y":0,"w":4,"h":4}}},"meta":{"image":"sheet.png","normalMap":"gloss.png"}}"#,
        ),
        (
            "font.fnt",
            "info size=4\ncommon lineHeight=4 base=4\npage id=0 file=\"page.png\"\n\
             char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4 page=0\n",
        ),
    ] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    folder
}

#[track_caller]
fn run(folder: &TempDir, arguments: &str, code: i32) -> String {
    let pictures = || PICTURES.map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = pictures();
    let printed = expect_exit(ashglow().current_dir(folder).args(arguments.split(' ')), code);
    assert!(pictures() == before, "`{arguments}` changed a picture");
    printed
}

#[test]
fn an_output_that_an_input_refers_to_is_refused() {
    let folder = assets();
    for arguments in [
        "render crate.obj -o crate.png",
        "render crate.obj -o ./gloss.png",
        "render sheet.json -o sheet.png",
        "render sheet.json -o gloss.png",
        "render crate.obj --environment sky.png -o sky.png",
        "text A --font font.fnt -o page.png",
        "text A --font page.png --grid 4x4 -o page.png",
    ] {
        assert!(run(&folder, arguments, 1).contains("an input refers to it"), "{arguments}");
    }
}

#[test]
fn pictures_in_a_folder_are_numbered_past_what_any_input_refers_to() {
    let folder = assets();
    let count = || fs::read_dir(&folder).unwrap().count();
    let before = count();
    // The second time, it replaces its own pictures.
    for _ in 0..2 {
        run(&folder, "render gloss.obj crate.obj sheet.json -o . --size 16x16", 0);
        assert_eq!(count(), before + 3);
    }
    for name in ["gloss-2.png", "crate-2.png", "sheet-2.png"] {
        assert_eq!(image::open(folder.path().join(name)).unwrap().width(), 16);
    }
    assert!(
        run(&folder, "render gloss.obj broken.obj -o . --size 16x16", 1).contains("gloss-3.png")
    );
}

#[test]
fn what_an_unread_library_may_refer_to_is_left_alone() {
    let folder = assets();
    assert!(
        run(&folder, "render crate.obj --reach media -o crate.png", 1).contains("was not read")
    );
    assert!(
        run(&folder, "render crate.obj --reach media -o . --size 16x16", 0).contains("crate-2.png")
    );
}

#[test]
fn a_file_is_converted_over_itself_only_if_nothing_is_lost() {
    let folder = assets();
    run(&folder, "convert crate.obj crate.glb", 0);
    run(&folder, "convert crate.glb crate.glb", 0);
    let lossy = r#"{"asset":{"version":"2.0"},"materials":[{"name":"Spare"}]}"#;
    fs::write(folder.path().join("lossy.glb"), lossy).unwrap();
    assert!(run(&folder, "convert lossy.glb lossy.glb", 1).contains("Spare"));
    assert_eq!(fs::read_to_string(folder.path().join("lossy.glb")).unwrap(), lossy);
}

#[test]
fn a_write_that_fails_leaves_the_older_file_and_nothing_else() {
    let folder = assets();
    let listing = || fs::read_dir(&folder).unwrap().count();
    let (older, files) = (fs::read(folder.path().join("sky.png")).unwrap(), listing());
    for arguments in ["render gloss.obj -o sky.png", "text Overflowing --px 200 -o sky.png"] {
        let limited = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments} --backend gles2");
        let mut shell = Command::new("sh");
        shell.current_dir(&folder).args(["-c", &limited, env!("CARGO_BIN_EXE_ashglow")]);
        shell
            .env("MESA_SHADER_CACHE_DISABLE", "true")
            .env("ASHGLOW_CACHE", "/dev/null")
            .env_remove("DISPLAY");
        assert!(expect_exit(&mut shell, 1).contains("cannot write"));
        assert_eq!(
            (fs::read(folder.path().join("sky.png")).unwrap(), listing()),
            (older.clone(), files)
        );
    }
}

#[test]
fn a_picture_can_go_down_a_pipe() {
    let output = ashglow().args(["text", "A", "-o", "/dev/stdout"]).output().unwrap();
    assert!(image::load_from_memory(&output.stdout).unwrap().width() > 8);
}
