//! The property lists of Zwoptex and cocos2d, formats 0 to 3. They differ only in their keys.

use super::sheet::{Listed, Listing};
use crate::{Error, Result};
use glam::Vec2;
use plist::{Dictionary, Value};

pub fn read(bytes: &[u8]) -> Result<Listing> {
    let document = Value::from_reader(std::io::Cursor::new(bytes))
        .map_err(|error| Error::Invalid(format!("its plist is damaged: {error}")))?;
    let section = |key| document.as_dictionary()?.get(key)?.as_dictionary();
    let picture = ["realTextureFileName", "textureFileName"]
        .iter()
        .find_map(|key| section("metadata")?.get(key)?.as_string());
    let named = section("frames").into_iter().flatten().flat_map(|(name, source)| {
        let source = source.as_dictionary();
        let aliases = source.and_then(|it| it.get("aliases")?.as_array()).into_iter().flatten();
        [name.as_str()]
            .into_iter()
            .chain(aliases.filter_map(Value::as_string))
            .map(move |name| (name, source))
    });
    let frames = named.map(|(name, source)| {
        source
            .and_then(|source| frame(name, source))
            .ok_or_else(|| Error::Invalid(format!("the frame {name:?} has no rectangle")))
    });
    Ok(Listing {
        picture: picture.map(Into::into),
        frames: frames.collect::<Result<_>>()?,
        ..Listing::default()
    })
}

fn frame(name: &str, source: &Dictionary) -> Option<Listed> {
    let number = |key| {
        source
            .get(key)
            .and_then(|it| it.as_real().or(it.as_signed_integer().map(|n| n as f64)))
            .map(|n| n as f32)
    };
    let separate = |x, y| Some(Vec2::new(number(x)?, number(y)?));
    // From text such as `{{1,2},{3,4}}`, or `1 2 3 4`.
    let numbers = |key| -> Vec<f32> {
        let text = source.get(key).and_then(Value::as_string).unwrap_or_default();
        text.split(['{', '}', ',', ' ']).filter_map(|number| number.parse().ok()).collect()
    };
    let pairs =
        |key| -> Vec<Vec2> { numbers(key).as_chunks().0.iter().copied().map(Vec2::from).collect() };
    let pair = |key, index: usize| pairs(key).get(index).copied();

    let origin = pair("frame", 0).or(pair("textureRect", 0)).or(separate("x", "y"))?;
    // Exporters disagree on whether a turned `textureRect` has its sides swapped; `spriteSize` never has.
    let size = pair("frame", 1)
        .or(pair("spriteSize", 0))
        .or(pair("textureRect", 1))
        .or(separate("width", "height"))?;
    // Format 0 sometimes has a negative height here.
    let whole = pair("sourceSize", 0)
        .or(pair("spriteSourceSize", 0))
        .or(separate("originalWidth", "originalHeight"))
        .map_or(size, Vec2::abs);
    // From the middle of the whole frame to the middle of what is stored, with y up.
    let shift = pair("offset", 0)
        .or(pair("spriteOffset", 0))
        .or(separate("offsetX", "offsetY"))
        .unwrap_or_default();
    let corners = pairs("verticesUV");
    let triangle = |indices: &[f32; 3]| {
        Some([
            *corners.get(indices[0] as usize)?,
            *corners.get(indices[1] as usize)?,
            *corners.get(indices[2] as usize)?,
        ])
    };
    Some(Listed {
        name: name.into(),
        origin,
        size,
        rotated: ["rotated", "textureRotated"]
            .iter()
            .any(|key| source.get(key).and_then(Value::as_boolean) == Some(true)),
        untrimmed: Some((((whole - size) / 2.0 + shift * Vec2::new(1.0, -1.0)).round(), whole)),
        pivot: pair("anchor", 0).map(|anchor| Vec2::new(anchor.x, 1.0 - anchor.y)),
        seconds: None,
        triangles: numbers("triangles").as_chunks().0.iter().filter_map(triangle).collect(),
    })
}
