//! The JSON of TexturePacker and Aseprite, with frames in an array or in an object.

use super::sheet::{Listed, Listing};
use crate::error::ensure;
use crate::{Error, Result};
use glam::Vec2;
use serde_json::Value;

fn pair<K: serde_json::value::Index>(value: &Value, [x, y]: [K; 2]) -> Option<Vec2> {
    Some(Vec2::new(value.get(x)?.as_f64()? as f32, value.get(y)?.as_f64()? as f32))
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub fn read(text: &str) -> Result<Listing> {
    let document: Value = serde_json::from_str(text)
        .map_err(|error| Error::Invalid(format!("its JSON is damaged: {error}")))?;
    // Phaser 3's form lists the pictures, each with its frames.
    let pictures = items(&document["textures"]).count();
    ensure!(
        pictures <= 1,
        "it is packed into {pictures} pictures, and a sheet has one: export each with a file of its own"
    );
    let page = items(&document["textures"]).next().unwrap_or(&document);
    let frames: Vec<_> = match &page["frames"] {
        Value::Object(frames) => {
            frames.iter().map(|(name, it)| frame(name, it)).collect::<Result<_>>()?
        }
        frames => items(frames)
            .map(|it| frame(it["filename"].as_str().unwrap_or_default(), it))
            .collect::<Result<_>>()?,
    };
    let mut animations: Vec<_> = items(&document["meta"]["frameTags"])
        .map(|it| tag(it, frames.len()))
        .collect::<Result<_>>()?;

    // As TexturePacker writes them for PixiJS: lists of frame names.
    let indices: rustc_hash::FxHashMap<_, _> =
        frames.iter().enumerate().map(|(index, frame)| (frame.name.as_str(), index)).collect();
    for (name, names) in document["animations"].as_object().into_iter().flatten() {
        let index = |name: &Value| name.as_str().and_then(|name| indices.get(name).copied());
        // In a pack of several sheets, an animation may have frames on the others.
        animations
            .extend(items(names).map(index).collect::<Option<_>>().map(|it| (name.clone(), it)));
    }
    Ok(Listing {
        picture: page["image"].as_str().or(document["meta"]["image"].as_str()).map(Into::into),
        normal_map: page["normalMap"]
            .as_str()
            .or(document["meta"]["normalMap"].as_str())
            .map(Into::into),
        frames,
        animations,
    })
}

fn frame(name: &str, source: &Value) -> Result<Listed> {
    let rect = pair(&source["frame"], ["x", "y"]).zip(pair(&source["frame"], ["w", "h"]));
    let (origin, size) =
        rect.ok_or_else(|| Error::Invalid(format!("the frame {name:?} has no rectangle")))?;
    let corner = |index: &Value| pair(source["verticesUV"].get(index.as_u64()? as usize)?, [0, 1]);
    Ok(Listed {
        name: name.into(),
        origin,
        size,
        rotated: source["rotated"] == true,
        untrimmed: pair(&source["spriteSourceSize"], ["x", "y"])
            .zip(pair(&source["sourceSize"], ["w", "h"])),
        pivot: pair(&source["pivot"], ["x", "y"]).or(pair(&source["anchor"], ["x", "y"])),
        seconds: source["duration"].as_f64().map(|milliseconds| milliseconds as f32 / 1000.0),
        triangles: items(&source["triangles"])
            .filter_map(|it| Some([corner(&it[0])?, corner(&it[1])?, corner(&it[2])?]))
            .collect(),
    })
}

/// One of Aseprite's tags.
fn tag(source: &Value, frame_count: usize) -> Result<(String, Vec<usize>)> {
    let name = source["name"].as_str().unwrap_or_default();
    let [from, to] = ["from", "to"].map(|key| source[key].as_u64().unwrap_or(u64::MAX));
    ensure!(
        from <= to && to < frame_count as u64,
        "the animation {name:?} has a frame that the sheet lacks"
    );
    let (mut frames, direction): (Vec<_>, _) =
        ((from as usize..=to as usize).collect(), source["direction"].as_str().unwrap_or_default());
    if direction.ends_with("reverse") {
        frames.reverse();
    }
    if direction.starts_with("pingpong") && frames.len() > 2 {
        frames.extend(frames[1..frames.len() - 1].iter().rev().copied().collect::<Vec<_>>());
    }
    Ok((name.into(), frames))
}
