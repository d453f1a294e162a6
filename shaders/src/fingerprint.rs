//! Tells whether `generated/` is stale, with no compiler.

use std::{fs, io, path::Path};

/// A hash of all that decides the generator's output: the GLSL, the list of programs, and the
/// generator with its options. `root` is this crate's folder.
pub fn source_fingerprint(root: &Path) -> io::Result<u64> {
    let mut files = vec![root.join("src/program.rs"), root.join("src/bin/generate.rs")];
    for folder in ["glsl", "glsl/passes", "src/compile"] {
        for entry in fs::read_dir(root.join(folder))? {
            files.extend(Some(entry?.path()).filter(|path| path.is_file()));
        }
    }
    files.sort();
    Ok(hash(&files.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?.concat()))
}

/// FNV-1a, since the standard library's hasher may change between releases.
pub(crate) fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
