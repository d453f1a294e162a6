//! The quick path for unstyled, unwrapped, left-to-right lines in one font, which is most of the
//! text that changes from frame to frame. It gives the same glyphs as shaping the line whole.
//!
//! A line is cut into *pieces*: words with the space on either side, so that neighbours overlap by
//! a space and kerning against it is kept. Pieces are remembered. Those made of ASCII that only
//! kerns are not even shaped, but added up from a table of pairs. A line on which some rule of the
//! font could reach across a space is one piece.

use super::engine::Engine;
use super::fallback::is_emoji_by_default;
use super::layout::Laid;
use super::lookups::Triggers;
use super::{Glyph, Typeface, check_length};
use crate::shared::Watch;
use crate::{Align, Result, TextStyle};
use glam::Vec2;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::Arc};

/// Scripts that run left to right, and whose words do not affect each other; with their OpenType tags.
const SCRIPTS: [(Script, &[u8; 4]); 7] = [
    (Script::LATIN, b"latn"),
    (Script::GREEK, b"grek"),
    (Script::CYRILLIC, b"cyrl"),
    (Script::HANGUL, b"hang"),
    (Script::HAN, b"hani"),
    (Script::HIRAGANA, b"kana"),
    (Script::KATAKANA, b"kana"),
];
/// The remembered glyphs of one face and script, past which they are all forgotten.
const MAX_REMEMBERED: usize = 1 << 16;
/// An animated weight makes a new face every frame.
const MAX_FACES: usize = 32;

#[derive(Default)]
pub struct PlainShaper {
    faces: FxHashMap<u64, Option<Face>>,
    buffer: Buffer,
    glyphs: Vec<Glyph>,
    /// Shapes every line whole. The tests compare the two ways.
    pub(super) forgetful: bool,
}

struct Face {
    font: Watch,
    typeface: Arc<Typeface>,
    shaping: harfrust::Font,
    /// In ems, as parley places them.
    baseline: f32,
    line_pitch: f32,
    space: u16,
    scripts: [Option<Box<Memory>>; SCRIPTS.len()],
}

/// What has been shaped in one face and script. Positions are in font units, from the first glyph.
struct Memory {
    plan: ShapePlan,
    triggers: Option<Triggers>,
    /// The glyph of each ASCII character that nothing but pair kerning starts at; else 0.
    only_kerns: [u16; 128],
    pieces: FxHashMap<Box<str>, Piece>,
    glyphs: Vec<Glyph>,
    /// From one ASCII character's origin to the next's, by pair. NaN until it is first needed, and
    /// infinite if the font moves that pair in some other way.
    steps: Vec<f32>,
}

#[derive(Clone)]
struct Piece {
    glyphs: Range<u32>,
    /// Of the first glyph, from the pen.
    start: Vec2,
    reaches_across_spaces: bool,
    is_complete: bool,
}

impl PlainShaper {
    /// `None` if the text or the style takes more than this path does.
    pub fn shape(
        &mut self,
        text: &str,
        style: &TextStyle,
    ) -> Result<Option<(&Arc<Typeface>, &[Glyph])>> {
        check_length(text.len())?;
        style.validate()?;
        let TextStyle {
            underline: false,
            language: None,
            wrap: None,
            align: Align::Start | Align::Left,
            max_lines: None,
            ..
        } = style
        else {
            return Ok(None);
        };
        let key = style.face_key();
        if self.faces.len() >= MAX_FACES && !self.faces.contains_key(&key) {
            self.faces.clear();
        }
        let Some(face) = self.faces.entry(key).or_insert_with(|| Face::new(style)) else {
            return Ok(None);
        };

        self.glyphs.clear();
        let scale = style.size / f32::from(face.shaping.units_per_em());
        for (row, line) in text.lines().enumerate() {
            let (first, baseline) =
                (self.glyphs.len(), (face.baseline + row as f32 * face.line_pitch) * style.size);
            if face.shape_line(line, self.forgetful, &mut self.buffer, &mut self.glyphs).is_none() {
                return Ok(None);
            }
            self.glyphs[first..]
                .iter_mut()
                .for_each(|glyph| glyph.position = glyph.position * scale + Vec2::Y * baseline);
        }
        Ok(Some((&face.typeface, &self.glyphs)))
    }

    pub fn collect_garbage(&mut self) {
        self.faces.retain(|_, face| face.as_ref().is_none_or(|face| !face.font.is_dropped()));
    }
}

/// The index in `SCRIPTS` of the one script of a line, if the line is plain.
fn script_of(line: &str) -> Option<usize> {
    if line.bytes().fold(true, |printable, byte| printable & (b' '..=b'~').contains(&byte)) {
        return Some(0);
    }
    let mut found = None;
    for character in line.chars() {
        // Controls of any kind, separators, and what asks for an emoji.
        if character.is_control()
            || is_emoji_by_default(character)
            || matches!(character, '\u{ad}' | '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}' | '\u{2044}' | '\u{205f}'..='\u{206f}' | '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{feff}' | '\u{10800}'..='\u{1ffff}')
        {
            return None;
        }
        let script = harfrust::unicode::script(character.into());
        if script != Script::COMMON
            && script != Script::INHERITED
            && *found.get_or_insert(script) != script
        {
            return None;
        }
    }
    SCRIPTS.iter().position(|&(script, _)| script == found.unwrap_or(Script::LATIN))
}

impl Face {
    /// Asks parley what it would use, so that the two paths cannot differ in face or line metrics.
    fn new(style: &TextStyle) -> Option<Self> {
        const EM: f32 = 1024.0;
        let laid = Laid::new(&mut Engine::lock(), " ".into(), &[], &style.clone().size(EM));
        let (typeface, space) = (
            laid.runs.first()?.typeface.clone(),
            laid.glyphs.first().filter(|space| space.id != 0)?.id,
        );
        let shaping = typeface.for_shaping()?;
        let (baseline, line_pitch) = (laid.first_baseline() / EM, laid.size.y / EM);
        Some(Self {
            font: style.font.0.watch(),
            typeface,
            shaping,
            baseline,
            line_pitch,
            space,
            scripts: Default::default(),
        })
    }

    /// Appends the line's glyphs, in font units from the start of its baseline.
    fn shape_line(
        &mut self,
        line: &str,
        forgetful: bool,
        buffer: &mut Buffer,
        out: &mut Vec<Glyph>,
    ) -> Option<()> {
        let script = script_of(line)?;
        let memory = self.scripts[script].get_or_insert_with(|| {
            Memory::new(&self.typeface, &self.shaping, self.space, SCRIPTS[script])
        });
        if forgetful || memory.glyphs.len() > MAX_REMEMBERED {
            memory.pieces.clear();
            memory.glyphs.clear();
        }
        let mut shaper = LineShaper { font: &self.shaping, memory, buffer };
        let first = out.len();
        if forgetful || shaper.by_pieces(line, out).is_none() {
            out.truncate(first);
            let whole = shaper.piece(line);
            // A bitmap font has no fallback, so its missing glyph stands.
            if !whole.is_complete && self.typeface.bitmap.is_none() {
                return None;
            }
            shaper.append(&whole, 0, whole.start, out);
        }
        Some(())
    }
}

impl Memory {
    fn new(
        typeface: &Typeface,
        font: &harfrust::Font,
        space: u16,
        (script, tag): (Script, &[u8; 4]),
    ) -> Box<Self> {
        let triggers = typeface
            .tables()
            .and_then(|tables| Triggers::find(&tables, skrifa::Tag::new(tag), space));
        let only_kerns = std::array::from_fn(|code| {
            let glyph = font.charmap().map_unicode(code as u32).map(|glyph| glyph.to_u32() as u16);
            glyph
                .filter(|glyph| triggers.as_ref().is_some_and(|it| !it.any.contains(glyph)))
                .unwrap_or(0)
        });
        Box::new(Self {
            plan: ShapePlan::new(font, Direction::LeftToRight, Some(script), None, &[]),
            triggers,
            only_kerns,
            pieces: FxHashMap::default(),
            glyphs: vec![],
            steps: vec![f32::NAN; 128 * 128],
        })
    }
}

struct LineShaper<'a> {
    font: &'a harfrust::Font,
    memory: &'a mut Memory,
    buffer: &'a mut Buffer,
}

impl LineShaper<'_> {
    /// `None` if the line has to be shaped whole.
    fn by_pieces(&mut self, line: &str, out: &mut Vec<Glyph>) -> Option<()> {
        let (bytes, line_start) = (line.as_bytes(), out.len());
        let only_kerns = self.memory.only_kerns;
        let glyph_of =
            |byte: u8| only_kerns.get(usize::from(byte)).copied().filter(|&glyph| glyph != 0);
        let mut start = 0;
        while start < bytes.len() {
            // After the first piece, the glyph at `start` is the space that the last one ended with.
            let (kept, skipped) = (out.len(), usize::from(out.len() > line_start));
            let origin = out[line_start..].last().map_or(Vec2::ZERO, |space| space.position);
            let (mut end, mut x, mut is_added_up) =
                (start + 1, origin.x, glyph_of(bytes[start]).is_some());
            if let (0, Some(id)) = (skipped, glyph_of(bytes[start])) {
                out.push(Glyph { id, position: origin });
            }
            while let Some(&byte) = bytes.get(end) {
                match glyph_of(byte).filter(|_| is_added_up) {
                    Some(id) => {
                        x += self.step(bytes[end - 1], byte);
                        out.push(Glyph { id, position: Vec2::new(x, origin.y) });
                    }
                    None => is_added_up = false,
                }
                end += 1;
                if byte == b' ' {
                    break;
                }
            }
            if !(is_added_up && x.is_finite()) {
                out.truncate(kept);
                let piece = Some(self.piece(&line[start..end]))
                    .filter(|piece| piece.is_complete && !piece.reaches_across_spaces)?;
                self.append(&piece, skipped, if skipped == 0 { piece.start } else { origin }, out);
            }
            start = if end == bytes.len() { end } else { end - 1 };
        }
        Some(())
    }

    fn append(&self, piece: &Piece, skipped: usize, origin: Vec2, out: &mut Vec<Glyph>) {
        let glyphs = self.memory.glyphs[piece.glyphs.start as usize..piece.glyphs.end as usize]
            .iter()
            .skip(skipped);
        out.extend(glyphs.map(|glyph| Glyph { position: glyph.position + origin, ..*glyph }));
    }

    #[inline]
    fn step(&mut self, first: u8, second: u8) -> f32 {
        let index = usize::from(first) * 128 + usize::from(second);
        if self.memory.steps[index].is_nan() {
            self.memory.steps[index] = self.measure_step([first, second]);
        }
        self.memory.steps[index]
    }

    #[cold]
    fn measure_step(&mut self, pair: [u8; 2]) -> f32 {
        self.run(&String::from_utf8_lossy(&pair));
        let ([first, second], [_, glyph]) =
            (self.buffer.glyph_positions(), self.buffer.glyph_infos())
        else {
            return f32::INFINITY;
        };
        // An old `kern` table moves the second glyph and what follows it alike, which comes to the same.
        let own_advance = ShaperFont::new(self.font).glyph_h_advance(glyph.glyph_id.into());
        let only_kerns = [
            first.x_offset,
            first.y_offset,
            second.y_offset,
            second.x_advance - own_advance - second.x_offset,
        ] == [0; 4];
        if only_kerns { (first.x_advance + second.x_offset) as f32 } else { f32::INFINITY }
    }

    fn run(&mut self, text: &str) {
        let plan = &self.memory.plan;
        self.buffer.clear();
        self.buffer.push_str(text);
        self.buffer.set_direction(plan.direction());
        self.buffer.set_script(plan.script());
        if harfrust::shape(
            &ShaperFont::new(self.font),
            self.buffer,
            ShapeOptions::new().plan(Some(plan)),
        )
        .is_err()
        {
            self.buffer.clear();
        }
    }

    fn piece(&mut self, text: &str) -> Piece {
        if let Some(piece) = self.memory.pieces.get(text) {
            return piece.clone();
        }
        self.run(text);
        let (first, mut pen, mut start) = (self.memory.glyphs.len(), 0.0, None);
        for (info, at) in self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()) {
            let position = Vec2::new(pen + at.x_offset as f32, -at.y_offset as f32);
            self.memory.glyphs.push(Glyph {
                id: info.glyph_id as u16,
                position: position - *start.get_or_insert(position),
            });
            pen += at.x_advance as f32;
        }
        let shaped = &self.memory.glyphs[first..];
        let unshaped = text
            .chars()
            .filter_map(|character| self.font.charmap().map_unicode(character))
            .map(|glyph| glyph.to_u32() as u16);
        let mut either = shaped.iter().map(|glyph| glyph.id).chain(unshaped);
        let piece =
            Piece {
                glyphs: first as u32..self.memory.glyphs.len() as u32,
                start: start.unwrap_or_default(),
                reaches_across_spaces: self.memory.triggers.as_ref().is_none_or(|triggers| {
                    either.any(|glyph| triggers.across_spaces.contains(&glyph))
                }),
                is_complete: shaped.iter().all(|glyph| glyph.id != 0),
            };
        self.memory.pieces.insert(text.into(), piece.clone());
        piece
    }
}

#[cfg(test)]
impl PlainShaper {
    /// How many pieces have been shaped and remembered.
    pub(super) fn pieces(&self) -> usize {
        self.faces
            .values()
            .flatten()
            .flat_map(|face| face.scripts.iter().flatten())
            .map(|memory| memory.pieces.len())
            .sum()
    }
}
