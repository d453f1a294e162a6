//! The outside of a file: GLB chunks, the JSON, and the version.

use super::schema::Root;
use crate::error::ensure;
use crate::{Error, Limits, Result};
use serde_ignored::Path;
use serde_json::Value;
use std::collections::BTreeSet;

/// How many kinds of unknown member are listed.
const MOST_UNKNOWN: usize = 50;

pub struct Document<'a> {
    pub root: Root,
    /// The binary chunk of a `.glb`.
    pub binary: Option<&'a [u8]>,
    /// The members that the schema has no place for, such as `accessors[].name`.
    pub unknown: BTreeSet<String>,
}

pub fn open(bytes: &[u8]) -> Result<Document<'_>> {
    let (text, binary) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, None) };
    // Some exporters pad the JSON chunk with zeros, not spaces.
    let text = crate::files::text(text);
    let text = text.trim_end_matches('\0');
    ensure!(text.trim_start().starts_with('{'), "it is not a glTF file");

    admit_nodes(text)?;
    let mut json = serde_json::Deserializer::from_str(text);
    let parsed = deserialize(&mut json).and_then(|parsed| json.end().map(|()| parsed));
    let (root, unknown) = parsed.or_else(|error| {
        let invalid = |error| Error::Invalid(format!("its JSON is not valid glTF: {error}"));
        let mut document: Value = serde_json::from_str(text).map_err(invalid)?;
        // glTF 1.0 has objects where 2.0 has lists, so it would fail with a baffling message.
        document["asset"]["version"]
            .as_str()
            .map_or(Ok(()), |version| check_version(version, None))?;
        tidy(&mut document);
        // The first error is the one that has a line number.
        deserialize(document).map_err(|_| invalid(error))
    })?;
    ensure!(!root.asset.version.is_empty(), "it is not a glTF file: it gives no version");
    check_version(&root.asset.version, root.asset.min_version.as_deref())?;
    Ok(Document { root, binary, unknown })
}

fn deserialize<'de, D: serde::Deserializer<'de>>(
    json: D,
) -> Result<(Root, BTreeSet<String>), D::Error> {
    let mut unknown = BTreeSet::new();
    let root = serde_ignored::deserialize(json, |path| {
        unknown.insert(if unknown.len() < MOST_UNKNOWN { spell(&path) } else { "others".into() });
    })?;
    Ok((root, unknown))
}

/// With no indices, so that a list's members are one path.
fn spell(path: &Path) -> String {
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, .. } => spell(parent) + "[]",
        Path::Map { parent: Path::Root, key } => key.clone(),
        Path::Map { parent, key } => format!("{}.{key}", spell(parent)),
        Path::Some { parent }
        | Path::NewtypeStruct { parent }
        | Path::NewtypeVariant { parent } => spell(parent),
    }
}

/// A node takes three bytes of JSON and hundreds of memory, so a text that could hold too many is first only counted.
fn admit_nodes(text: &str) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Census {
        nodes: Vec<serde::de::IgnoredAny>,
    }
    let limits = Limits::current();
    let may_be_over = text.len() as u64 / 3 > limits.nodes
        && text.bytes().filter(|&byte| byte == b'{').count() as u64 > limits.nodes;
    let census = may_be_over.then(|| serde_json::from_str::<Census>(text).ok()).flatten();
    census.map_or(Ok(()), |it| limits.admit_nodes(it.nodes.len()))
}

/// An integer may be written as 1.0, and some exporters write null for a member that they leave out.
/// The parser limits the depth.
fn tidy(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            // Those are the app's, and are kept as they are.
            members
                .iter_mut()
                .filter(|(name, _)| *name != "extras")
                .for_each(|(_, member)| tidy(member));
        }
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
            whole.inspect(|&whole| *number = (whole as i64).into());
        }
        _ => {}
    }
}

/// A whole `.glb` file. `binary` is a multiple of four bytes long.
pub fn glb(root: &Root, binary: &[u8]) -> Result<Vec<u8>> {
    let mut text = serde_json::to_vec(root).map_err(std::io::Error::from)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", &text[..]), (b"BIN\0", binary)]
        .into_iter()
        .filter(|(_, bytes)| !bytes.is_empty());
    let length = 12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>();
    let declared = u32::try_from(length).map_err(|_| {
        Error::TooLarge(format!("it would take {length} bytes, and a .glb holds 4 GiB"))
    })?;
    let mut file = [*b"glTF", 2_u32.to_le_bytes(), declared.to_le_bytes()].concat();
    for (kind, bytes) in chunks {
        [&(bytes.len() as u32).to_le_bytes(), kind, bytes]
            .into_iter()
            .for_each(|part| file.extend_from_slice(part));
    }
    Ok(file)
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
