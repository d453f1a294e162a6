//! The outside of a file: GLB chunks, the JSON, and the version.

use crate::error::ensure;
use crate::{Error, Result};
use gltf::json;

/// The document, and the binary chunk of a `.glb`.
pub fn open(bytes: &[u8]) -> Result<(json::Root, Option<&[u8]>)> {
    ensure!(!bytes.is_empty(), "the file is empty");
    let (text, binary) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, None) };
    // Some exporters pad the JSON chunk with zeros, not spaces.
    let text = crate::files::text(text);
    let text = text.trim_end_matches('\0');
    ensure!(text.trim_start().starts_with('{'), "it is not a glTF file");

    let root = json::Root::from_str(text).or_else(|error| {
        let invalid = |error| Error::Invalid(format!("its JSON is not valid glTF: {error}"));
        let mut document: json::Value = json::deserialize::from_str(text).map_err(invalid)?;
        // glTF 1.0 has objects where 2.0 has lists, so it would fail with a baffling message.
        document["asset"]["version"]
            .as_str()
            .map_or(Ok(()), |version| check_version(version, None))?;
        fill_optional_members(&mut document);
        // The first error is the one that has a line number.
        json::deserialize::from_value(document).map_err(|_| invalid(error))
    })?;
    check_version(&root.asset.version, root.asset.min_version.as_deref())?;
    Ok((root, binary))
}

/// The `gltf` crate requires two members that the specification does not.
fn fill_optional_members(document: &mut json::Value) {
    fn list<'a>(parent: &'a mut json::Value, name: &str) -> Option<&'a mut Vec<json::Value>> {
        parent.get_mut(name)?.as_array_mut()
    }
    for scene in
        list(document, "scenes").into_iter().flatten().filter_map(json::Value::as_object_mut)
    {
        scene.entry("nodes").or_insert(json::Value::Array(vec![]));
    }
    for animation in list(document, "animations").into_iter().flatten() {
        if let Some(channels) = list(animation, "channels") {
            channels.retain(|channel| channel["target"].get("node").is_some());
        }
    }
}

fn check_version(version: &str, minimum: Option<&str>) -> Result<()> {
    match minimum
        .filter(|&minimum| minimum != "2.0")
        .or(Some(version).filter(|version| version.split('.').next() != Some("2")))
    {
        Some(needed) => {
            Err(Error::Unsupported(format!("it needs glTF {needed:?}, and only 2.0 is supported")))
        }
        None => Ok(()),
    }
}

fn word(bytes: &[u8], offset: usize) -> Result<usize> {
    let word = bytes.get(offset..).and_then(|rest| rest.first_chunk());
    Ok(u32::from_le_bytes(*word.ok_or(Error::Invalid("it is cut short in a header".into()))?)
        as usize)
}

fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    check_version(&word(bytes, 4)?.to_string(), None)?;
    let declared = word(bytes, 8)?;
    ensure!(
        declared <= bytes.len(),
        "it is cut short: it has {} of its {declared} bytes",
        bytes.len()
    );

    let (mut text, mut binary) = (None, None);
    let mut rest = bytes.get(12..declared).unwrap_or_default();
    while rest.len() >= 8 {
        let (length, kind) = (word(rest, 0)?, &rest[4..8]);
        let split = rest[8..].split_at_checked(length);
        let (contents, after) =
            split.ok_or(Error::Invalid(format!("a chunk of {length} bytes runs past its end")))?;
        match kind {
            b"JSON" => text = text.or(Some(contents)),
            b"BIN\0" => binary = binary.or(Some(contents)),
            _ => {}
        }
        rest = after;
    }
    Ok((text.ok_or(Error::Invalid("it has no JSON chunk".into()))?, binary))
}
