//! Lines of text to positioned glyphs.

use crate::{Font, shared::AssetId};
use glam::Vec2;
use harfrust::{Buffer, ShapeOptions, ShaperFont};
use rustc_hash::FxHashMap;
use std::rc::Rc;

const MAX_CACHED_BYTES: usize = 1 << 20;

pub struct Glyph {
    pub id: u16,
    /// From the start of the baseline, in ems.
    pub position: Vec2,
}

#[derive(Default)]
pub struct Shaper {
    buffer: Buffer,
    lines: FxHashMap<AssetId, FxHashMap<Box<str>, Rc<[Glyph]>>>,
    cached_bytes: usize,
}

impl Shaper {
    pub fn shape(&mut self, font: &Font, line: &str) -> Rc<[Glyph]> {
        if let Some(glyphs) = self.lines.get(&font.0.id()).and_then(|lines| lines.get(line)) {
            return glyphs.clone();
        }
        if self.cached_bytes > MAX_CACHED_BYTES {
            self.lines.clear();
            self.cached_bytes = 0;
        }
        let face = font.0.read();
        self.buffer.clear();
        self.buffer.push_str(line);
        self.buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&face.shaping), &mut self.buffer, ShapeOptions::new())
            .is_err()
        {
            self.buffer.clear();
        }
        let (em, mut pen) = (f32::from(face.shaping.units_per_em()), 0.0);
        let placed = self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()).map(
            |(info, at)| {
                let position = Vec2::new(pen + at.x_offset as f32, -at.y_offset as f32) / em;
                pen += at.x_advance as f32;
                Glyph { id: info.glyph_id as u16, position }
            },
        );
        let glyphs: Rc<[Glyph]> = placed.collect();
        self.cached_bytes += line.len() + 1;
        self.lines.entry(font.0.id()).or_default().insert(line.into(), glyphs.clone());
        glyphs
    }
}
