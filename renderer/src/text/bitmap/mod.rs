//! Bitmap fonts. Each is given the metric tables of a TrueType font, so that shaping, wrapping,
//! alignment and hit-testing serve it with no code of their own.

mod bmfont;
mod metrics;
mod page;

pub use bmfont::load as load_bmfont;

use super::{Font, GlyphImage, Ink};
use crate::error::ensure;
use crate::gpu::texels::premultiplied;
use crate::picture::{self, ImageUse};
use crate::{Result, files};
use ashglow_backend::PixelRect;
use glam::Vec2;
use image::{Rgba, RgbaImage, imageops::crop_imm};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// The longest side of a glyph, and the largest size or line height, in pixels.
const MAX_SIDE: u32 = 500;

/// How the characters of a fixed-grid font lie in its image: in rows, from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlyphGrid {
    cell: [u32; 2],
    characters: Characters,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Characters {
    From(char),
    List(String),
}

impl GlyphGrid {
    /// Cells of this width and height, that count up from a first character.
    pub fn from_char(cell: [u32; 2], first: char) -> Self {
        Self { cell, characters: Characters::From(first) }
    }

    /// Cells of this width and height, that hold these characters in order. Line ends in the list
    /// are passed over, and a character that is listed twice takes its first cell.
    pub fn of_chars(cell: [u32; 2], characters: impl Into<String>) -> Self {
        Self { cell, characters: Characters::List(characters.into()) }
    }
}

impl Font {
    /// A bitmap font from an image of equal cells. Its native size is the height of a cell.
    ///
    /// If the image has no transparency, its commonest colour is taken for the background.
    pub fn from_grid(
        image: RgbaImage,
        GlyphGrid { cell: size, characters }: &GlyphGrid,
    ) -> Result<Self> {
        let ([width, height], whole) = (*size, <[u32; 2]>::from(image.dimensions()));
        ensure!(
            PixelRect::covering(*size).fits(whole),
            "cells of {width}x{height} do not fit an image of {}x{}",
            whole[0],
            whole[1]
        );
        let (columns, cells) =
            (whole[0] / width, (whole[0] / width * (whole[1] / height)) as usize);
        let characters: Vec<_> = match characters {
            Characters::From(first) => (*first..=char::MAX).take(cells).collect(),
            Characters::List(list) => {
                list.chars().filter(|character| !matches!(character, '\r' | '\n')).collect()
            }
        };
        ensure!(
            characters.len() <= cells,
            "{} characters are listed, and the image has {cells} cells",
            characters.len()
        );

        let mut font = Description {
            size: height,
            line_height: height,
            ascent: height - height / 5,
            pages: vec![page::with_alpha(image)],
            ..Default::default()
        };
        for (index, character) in (0..).zip(characters) {
            let rect = PixelRect {
                origin: [index % columns * width, index / columns * height],
                size: *size,
            };
            font.glyphs.entry(character).or_insert(Cell {
                page: 0,
                rect,
                offset: [0, 0],
                advance: width as i32,
            });
        }
        font.finish()
    }

    /// Reads the image of a fixed-grid font. See [`from_grid`](Self::from_grid).
    pub fn load_grid(path: impl AsRef<Path>, grid: &GlyphGrid) -> Result<Self> {
        files::load(path.as_ref(), |bytes, _| {
            Self::from_grid(picture::decode(&bytes, path.as_ref(), ImageUse::Raw)?, grid)
        })
    }
}

/// Where a glyph is on its page, and how it is placed, in pixels.
#[derive(Clone, Copy, Default)]
struct Cell {
    page: usize,
    rect: PixelRect,
    /// From the pen, at the top of the line.
    offset: [i32; 2],
    advance: i32,
}

/// A bitmap font, whatever it was read from. Pages have straight alpha.
#[derive(Default)]
struct Description {
    size: u32,
    line_height: u32,
    ascent: u32,
    pages: Vec<RgbaImage>,
    page_files: Vec<PathBuf>,
    glyphs: BTreeMap<char, Cell>,
    /// The font's own mark for a character that it lacks.
    replacement: Option<Cell>,
    kerning: BTreeMap<[char; 2], i32>,
}

pub struct BitmapGlyphs {
    pub size: f32,
    pub page_files: Vec<PathBuf>,
    ascent: i32,
    pages: Vec<RgbaImage>,
    /// By glyph id: the replacement, then those of `characters`.
    cells: Vec<Cell>,
    characters: Vec<char>,
}

impl Description {
    fn finish(mut self) -> Result<Font> {
        // Tools export whatever their source font had at the control codes, which is often a box.
        self.glyphs.retain(|character, _| !matches!(character, '\t' | '\n' | '\r'));
        ensure!(!self.glyphs.is_empty(), "it has no characters");
        ensure!(
            self.glyphs.len() < usize::from(u16::MAX) - 1,
            "it has {} characters, and a font can have 65533",
            self.glyphs.len()
        );
        let usable = |pixels: u32| (1..=MAX_SIDE).contains(&pixels);
        ensure!(
            usable(self.size) && usable(self.line_height),
            "its size or line height is not between 1 and {MAX_SIDE} pixels"
        );
        for (character, Cell { page, rect, .. }) in
            self.glyphs.iter().chain(self.replacement.iter().map(|cell| (&'\u{fffd}', cell)))
        {
            let on_page =
                self.pages.get(*page).is_some_and(|page| rect.fits(page.dimensions().into()));
            ensure!(rect.area() == 0 || on_page, "its {character:?} lies outside its page {page}");
            ensure!(
                rect.size.iter().all(|&side| side <= MAX_SIDE),
                "its {character:?} is over {MAX_SIDE} pixels across"
            );
        }

        let widest = self.glyphs.values().map(|cell| cell.advance).max().unwrap_or_default();
        let is_monospaced = self.glyphs.values().all(|cell| cell.advance == widest);
        let space = Cell {
            advance: if is_monospaced { widest } else { self.size as i32 / 4 },
            ..Cell::default()
        };
        self.glyphs.entry(' ').or_insert(space);
        let own = self
            .replacement
            .or_else(|| ['\u{fffd}', '?'].iter().find_map(|mark| self.glyphs.get(mark).copied()));
        let replacement =
            own.unwrap_or_else(|| self.add_box(widest.clamp(3, MAX_SIDE as i32) as u32));

        let cells: Vec<_> =
            [replacement].into_iter().chain(self.glyphs.values().copied()).collect();
        let characters: Vec<_> = self.glyphs.keys().copied().collect();
        let tables = metrics::font_file(&self, &cells, &characters);
        let glyphs = BitmapGlyphs {
            size: self.size as f32,
            ascent: self.ascent as i32,
            pages: self.pages,
            page_files: self.page_files,
            cells,
            characters,
        };
        Ok(Font::of_face(tables, Some(glyphs)))
    }

    /// A hollow box, for a font with nothing better to show in place of a character.
    fn add_box(&mut self, advance: u32) -> Cell {
        let size @ [width, height] = [advance - 1, self.ascent.clamp(2, MAX_SIDE)];
        let on_edge = |x, y| x == 0 || y == 0 || x == width - 1 || y == height - 1;
        self.pages.push(RgbaImage::from_fn(width, height, |x, y| {
            Rgba([255, 255, 255, if on_edge(x, y) { 255 } else { 0 }])
        }));
        Cell {
            page: self.pages.len() - 1,
            rect: PixelRect::covering(size),
            offset: [0, 0],
            advance: advance as i32,
        }
    }
}

impl BitmapGlyphs {
    pub fn has(&self, character: char) -> bool {
        self.characters.binary_search(&character).is_ok()
    }

    pub(super) fn image(&self, id: u16) -> Option<GlyphImage> {
        let Cell {
            page, rect: PixelRect { origin: [x, y], size: [width, height] }, offset, ..
        } = *self.cells.get(usize::from(id))?;
        let texels =
            premultiplied(&crop_imm(self.pages.get(page)?, x, y, width, height).to_image());
        let offset = Vec2::new(offset[0] as f32, (offset[1] - self.ascent) as f32);
        texels.pixels().any(|texel| texel[3] > 0).then_some(GlyphImage {
            texels,
            offset,
            ink: Ink::Tinted,
        })
    }
}
