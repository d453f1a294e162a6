//! Tells the formats of scenes apart.

use crate::files;
use std::path::Path;

/// How much of a file is looked at.
pub const HEAD_BYTES: usize = 4096;

const NIF_SIGNATURES: [&str; 4] =
    ["NetImmerse File Format", "Gamebryo File Format", "NDSNIF", "NS\n"];

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Gltf,
    Stl,
    Obj,
    Ply,
    Nif,
}

impl Format {
    /// By the start of its contents, since files are often misnamed. Failing that by its name, for a message
    /// that fits.
    pub fn of(head: &[u8], length: u64, path: Option<&Path>) -> Option<Self> {
        let text = files::text(head).to_lowercase();
        let start = first_statement(&text);
        let extension = path.and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        Some(match extension.to_str().unwrap_or_default() {
            _ if head.starts_with(b"glTF") => Self::Gltf,
            _ if NIF_SIGNATURES.iter().any(|it| head.starts_with(it.as_bytes())) => Self::Nif,
            _ if binary_stl_length(head) == Some(length) => Self::Stl,
            _ if start.starts_with('{') => Self::Gltf,
            _ if start == "ply" => Self::Ply,
            _ if start.starts_with("solid") || start.starts_with("facet") => Self::Stl,
            "gltf" | "glb" => Self::Gltf,
            "stl" => Self::Stl,
            "ply" => Self::Ply,
            "obj" => Self::Obj,
            "nif" => Self::Nif,
            _ if text.split(['\n', '\r']).any(is_obj_statement) => Self::Obj,
            // A binary STL whose count was never filled in.
            _ if binary_stl_length(head) == Some(84) && (length - 84).is_multiple_of(50) => {
                Self::Stl
            }
            _ => return None,
        })
    }
}

/// No text format but OBJ defines a comment, and people write them in all of these ways.
pub fn is_comment(word: &[u8]) -> bool {
    matches!(word, [b'#' | b';' | b'%', ..] | [b'/', b'/', ..])
        || word.eq_ignore_ascii_case(b"comment")
}

/// The first word that is not in a comment.
pub fn first_statement(text: &str) -> &str {
    let mut keywords = text.split(['\n', '\r']).filter_map(|line| line.split_whitespace().next());
    keywords.find(|word| !is_comment(word.as_bytes())).unwrap_or_default()
}

fn is_obj_statement(line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("v" | "mtllib"))
}

/// How long a file would be if it were a binary STL: a header, a count, and 50 bytes for each triangle.
pub fn binary_stl_length(head: &[u8]) -> Option<u64> {
    Some(84 + 50 * u64::from(u32::from_le_bytes(*head.get(80..)?.first_chunk()?)))
}
