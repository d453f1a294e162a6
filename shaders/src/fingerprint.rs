//! Tells whether `generated/` is stale, with no compiler.

use std::{fs, io, path::Path};

/// A hash of all that decides the generator's output: the GLSL, the list of programs, and the
/// generator with its options. `root` is this crate's folder.
pub fn source_fingerprint(root: &Path) -> io::Result<u64> {
    let mut files = vec![root.join("src/program.rs"), root.join("src/bin/generate.rs")];
    for entry in fs::read_dir(root.join("glsl"))? {
        files.push(entry?.path());
    }
    files.sort();

    // FNV-1a, since the standard library's hasher may change between releases.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for file in files {
        for byte in fs::read(file)? {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    Ok(hash)
}
