//! The XML of Sparrow and Starling.

use super::sheet::{Listed, Listing};
use crate::{Error, Result, files};
use glam::Vec2;

pub fn read(text: &str) -> Result<Listing> {
    let document = files::xml(text)?;
    let frames = document
        .descendants()
        .filter(|node| node.tag_name().name().eq_ignore_ascii_case("SubTexture"));
    let picture = document.root_element().attribute("imagePath").map(Into::into);
    Ok(Listing { picture, frames: frames.map(frame).collect::<Result<_>>()?, ..Listing::default() })
}

fn frame(element: roxmltree::Node) -> Result<Listed> {
    let name = element.attribute("name").unwrap_or_default();
    let number = |key| element.attribute(key)?.trim().parse().ok();
    let pair = |x, y| Some(Vec2::new(number(x)?, number(y)?));
    let rect = pair("x", "y").zip(pair("width", "height"));
    let (origin, stored) =
        rect.ok_or_else(|| Error::Invalid(format!("the frame {name:?} has no rectangle")))?;
    let rotated = element.attribute("rotated").is_some_and(|it| it.eq_ignore_ascii_case("true"));
    // Here, unlike in the JSON, a turned frame's size is as it lies in the picture.
    let size = if rotated { Vec2::new(stored.y, stored.x) } else { stored };
    let whole = pair("frameWidth", "frameHeight").filter(|whole| whole.min_element() > 0.0);
    Ok(Listed {
        name: name.into(),
        origin,
        size,
        rotated,
        untrimmed: whole.map(|whole| (-pair("frameX", "frameY").unwrap_or_default(), whole)),
        pivot: pair("pivotX", "pivotY").map(|pivot| pivot / whole.unwrap_or(size).max(Vec2::ONE)),
        ..Listed::default()
    })
}
