use crate::support::*;
use std::io::Write;
use std::process::Command;

/// A file that starts so, and then has zeros, which take no room on the disk.
fn sparse(start: &[u8], length: u64) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(start).unwrap();
    file.as_file().set_len(length.max(start.len() as u64)).unwrap();
    file
}

fn chain(depth: usize) -> String {
    let links: String = (1..depth).map(|next| format!(r#"{{"children":[{next}]}},"#)).collect();
    format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{links}{{}}]}}"#)
}

#[test]
fn each_limit_is_refused_by_name_within_two_gigabytes() {
    let limits = ashglow::Limits::default();
    let (vertices, triangles) = (limits.vertices + 1, limits.vertices as u32 / 3 + 1);
    let nodes = format!(
        r#"{{"asset":{{"version":"2.0"}},"nodes":[{}{{}}]}}"#,
        "{},".repeat(limits.nodes as usize)
    );
    let mesh = format!(
        r#"{{"asset":{{"version":"2.0"}},"nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}}}}]}}],"accessors":[{{"count":{vertices}}}]}}"#
    );
    let ply = format!(
        "ply\nformat binary_little_endian 1.0\nelement vertex {vertices}\nproperty float x\nend_header\n"
    );
    let folder = tempfile::tempdir().unwrap();
    let (picture, output) = (folder.path().join("large.tga"), folder.path().join("out.png"));
    let tga = [0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 64, 0, 32, 24, 0];
    std::fs::write(&picture, tga).unwrap();

    let refuses = |name: &str, arguments: &[&std::ffi::OsStr]| {
        let (mut capped, start) = (Command::new("prlimit"), std::time::Instant::now());
        let message = expect_exit(
            capped.arg("--data=2000000000").arg(env!("CARGO_BIN_EXE_ashglow")).args(arguments),
            1,
        );
        println!("measured: {name} refused in {:.2?}", start.elapsed());
        assert!(message.contains(&format!("over the limit `{name}`")), "{message}");
    };
    for (name, file) in [
        ("file_bytes", sparse(b"", limits.file_bytes + 1)),
        (
            "vertices",
            sparse(
                &[&[0; 80], &triangles.to_le_bytes()[..]].concat(),
                84 + 50 * u64::from(triangles),
            ),
        ),
        ("vertices", sparse(ply.as_bytes(), 4 * vertices + 200)),
        ("vertices", sparse(mesh.as_bytes(), 0)),
        ("nodes", sparse(nodes.as_bytes(), 0)),
        ("depth", sparse(chain(limits.depth as usize + 1).as_bytes(), 0)),
    ] {
        refuses(name, &["inspect".as_ref(), file.path().as_ref()]);
    }
    refuses("image_pixels", &["inspect".as_ref(), picture.as_ref()]);
    refuses(
        "target_pixels",
        &[
            "render".as_ref(),
            "text".as_ref(),
            "--size=32769x32768".as_ref(),
            "-o".as_ref(),
            output.as_ref(),
        ],
    );
}

#[test]
fn a_mesh_that_memory_cannot_hold_is_an_error() {
    let triangles = 15_000_000_u32;
    let stl_header = [&[0; 80], &triangles.to_le_bytes()[..]].concat();
    let ply_header = "ply\nformat binary_little_endian 1.0\nelement vertex 50000000\n\
        property uchar x\nproperty uchar y\nproperty uchar z\nend_header\n";
    for file in [
        sparse(&stl_header, 84 + 50 * u64::from(triangles)),
        sparse(ply_header.as_bytes(), ply_header.len() as u64 + 150_000_000),
    ] {
        let mut capped = Command::new("prlimit");
        capped.arg("--data=400000000").arg(env!("CARGO_BIN_EXE_ashglow"));
        let message = expect_exit(capped.arg("inspect").arg(file.path()), 1);
        assert!(message.contains("memory"), "{message}");
    }
}

#[test]
fn a_limit_can_be_moved_and_what_just_fits_is_read() {
    let (deep, points) =
        (sparse(chain(5).as_bytes(), 0), sparse(b"v 0 0 0\nv 1 0 0\nv 0 1 0\n", 0));
    for (file, name, fits) in [
        (&deep, "depth", 5),
        (&deep, "nodes", 5),
        (&points, "vertices", 3),
        (&points, "file_bytes", 24),
    ] {
        for (limit, code) in [(fits, 0), (fits - 1, 1)] {
            expect_exit(
                ashglow().arg("inspect").arg(file.path()).arg(format!("--limit={name}={limit}")),
                code,
            );
        }
    }
    expect_exit(ashglow().args(["info", "--limit=colours=3"]), 2);
}
