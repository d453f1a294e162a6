//! AngelCode BMFont descriptors, in text, XML and binary form.

use super::{Cell, Description, page};
use crate::picture::ImageUse;
use crate::{Error, Font, Result, files};
use ashglow_backend::PixelRect;
use bmfont_rs::{Chnl, LoadSettings};
use rustc_hash::FxHashMap;
use std::path::Path;

/// `None` if the bytes are no BMFont.
pub fn load(bytes: &[u8], folder: &Path) -> Option<Result<Font>> {
    let opening = files::text(&bytes[..bytes.len().min(256)]).trim_start().to_lowercase();
    let parsed = if bytes.starts_with(b"BMF") {
        let lenient = LoadSettings::default().ignore_counts().ignore_invalid_tags();
        bmfont_rs::binary::from_bytes_ext(bytes, &lenient)
            .map_err(|error| Error::Invalid(format!("it is a damaged BMFont: {error}")))
    } else if opening.starts_with('<') {
        from_xml(&files::text(bytes))
    } else if opening.starts_with("info") || opening.starts_with("common") {
        from_text(&files::text(bytes))
    } else {
        return None;
    };
    Some(parsed.and_then(|font| convert(font, folder)))
}

// bmfont_rs reads these two forms as well, but refuses a file for any attribute that it does not
// know, and most exporters add some.

fn from_xml(text: &str) -> Result<bmfont_rs::Font> {
    let (document, mut font) = (files::xml(text)?, bmfont_rs::Font::default());
    for element in document.descendants().filter(|node| node.is_element()) {
        let attributes: Vec<_> = element.attributes().map(|it| (it.name(), it.value())).collect();
        read_record(&mut font, element.tag_name().name(), &attributes)?;
    }
    Ok(font)
}

fn from_text(text: &str) -> Result<bmfont_rs::Font> {
    let mut font = bmfont_rs::Font::default();
    for line in text.split(['\n', '\r']) {
        let (tag, mut rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
        let mut attributes = vec![];
        while let Some((key, after)) = rest.split_once('=') {
            let (value, after) = match after.trim_start().strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after
                    .trim_start()
                    .split_once(char::is_whitespace)
                    .unwrap_or((after.trim_start(), "")),
            };
            attributes.push((key.split_whitespace().next_back().unwrap_or_default(), value));
            rest = after;
        }
        read_record(&mut font, tag, &attributes)?;
    }
    Ok(font)
}

fn read_record(font: &mut bmfont_rs::Font, tag: &str, attributes: &[(&str, &str)]) -> Result<()> {
    let find = |key: &str| {
        attributes
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
            .map(|(_, value)| value.trim())
    };
    // Some exporters write fractions of a pixel.
    let number = |key: &str, default: Option<f64>| {
        let value = find(key)
            .map_or(default, |text| text.parse().ok())
            .filter(|value| (-32_768.0..=f64::from(u32::MAX)).contains(value));
        let found = || find(key).map_or("no value".into(), |text| format!("{text:?}"));
        value
            .map(f64::round)
            .ok_or_else(|| Error::Invalid(format!("a {tag:?} record has {} for {key:?}", found())))
    };
    let (required, optional) = (|key| number(key, None), |key| number(key, Some(0.0)));
    match &*tag.to_ascii_lowercase() {
        "info" => font.info.size = optional("size")? as i16,
        "common" => {
            font.common.line_height = required("lineHeight")? as u16;
            font.common.base = number("base", Some(font.common.line_height.into()))? as u16;
            font.common.packed = optional("packed")? != 0.0;
        }
        "page" => {
            let id = usize::from(optional("id")? as u8);
            font.pages.resize(font.pages.len().max(id + 1), String::new());
            font.pages[id] = find("file").unwrap_or_default().into();
        }
        "char" => font.chars.push(bmfont_rs::Char {
            id: required("id")? as i64 as u32,
            x: required("x")? as u16,
            y: required("y")? as u16,
            width: required("width")? as u16,
            height: required("height")? as u16,
            xoffset: optional("xoffset")? as i16,
            yoffset: optional("yoffset")? as i16,
            xadvance: required("xadvance")? as i16,
            page: optional("page")? as u8,
            chnl: Chnl::try_from(optional("chnl")? as u8).unwrap_or_default(),
        }),
        "kerning" => font.kernings.push(bmfont_rs::Kerning::new(
            required("first")? as u32,
            required("second")? as u32,
            required("amount")? as i16,
        )),
        _ => {}
    }
    Ok(())
}

fn convert(source: bmfont_rs::Font, folder: &Path) -> Result<Font> {
    let line_height = source.common.line_height.into();
    // A negative size says only that it was matched to the characters' height, not the cell's.
    let size = Some(source.info.size.unsigned_abs().into())
        .filter(|&size| size > 0)
        .unwrap_or(line_height);
    let mut font =
        Description { size, line_height, ascent: source.common.base.into(), ..Default::default() };

    font.page_files =
        source.pages.iter().filter_map(|name| files::locate_picture(name, folder).ok()).collect();

    let mut page_slots = FxHashMap::default();
    for it in &source.chars {
        let channel = [Chnl::RED, Chnl::GREEN, Chnl::BLUE, Chnl::ALPHA]
            .iter()
            .position(|&one| source.common.packed && one == it.chnl);
        let page = match page_slots.get(&(it.page, channel)) {
            Some(&slot) => slot,
            None => {
                let name =
                    source
                        .pages
                        .get(usize::from(it.page))
                        .filter(|name| !name.is_empty())
                        .ok_or_else(|| Error::Invalid(format!("it lists no page {}", it.page)))?;
                let picture =
                    files::read_picture(&files::locate_picture(name, folder)?, ImageUse::Raw)?;
                font.pages.push(channel.map_or_else(
                    || page::with_alpha(picture.clone()),
                    |channel| page::of_channel(&picture, channel),
                ));
                *page_slots.entry((it.page, channel)).or_insert(font.pages.len() - 1)
            }
        };
        let rect = PixelRect {
            origin: [it.x, it.y].map(u32::from),
            size: [it.width, it.height].map(u32::from),
        };
        let cell = Cell {
            page,
            rect,
            offset: [it.xoffset, it.yoffset].map(i32::from),
            advance: it.xadvance.into(),
        };
        match char::from_u32(it.id) {
            Some(character) => _ = font.glyphs.insert(character, cell),
            // BMFont gives its "invalid character" glyph the id -1.
            None => font.replacement = Some(cell),
        }
    }
    let pair = |it: &bmfont_rs::Kerning| {
        Some(([char::from_u32(it.first)?, char::from_u32(it.second)?], it.amount.into()))
    };
    font.kerning = source.kernings.iter().filter_map(pair).collect();
    font.finish()
}
