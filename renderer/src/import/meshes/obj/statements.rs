//! Parses a block of an OBJ file's lines, knowing nothing of the blocks before it.

use crate::error::ensure;
use crate::import::meshes::blocks::BLOCK_BYTES;
use crate::import::meshes::corners::{ABSENT, Corners, pad};
use crate::import::meshes::words::{Words, quoted};
use crate::memory::TryGrow;
use crate::{Error, Result, Topology};
use glam::{DVec3, Vec2, Vec3};

/// The lists that a corner indexes, in the order that it does.
pub const LISTS: [&str; 3] = ["vertices", "texture coordinates", "normals"];

/// An index with this bit counts from the start of its block's own entries, less `RELATIVE_ZERO`.
const RELATIVE: u32 = 1 << 31;
const RELATIVE_ZERO: i64 = 1 << 30;

/// The colour of a vertex that has none.
pub const NO_COLOR: [f32; 3] = [f32::NAN; 3];

#[derive(Default)]
pub struct Block {
    pub positions: Vec<DVec3>,
    /// By position, as far as the last that has one.
    pub colors: Vec<[f32; 3]>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    /// Each with its line.
    pub statements: Vec<(Statement, u32)>,
    /// By list: the indices that reach farthest each way. If those are in range, all are.
    pub last_index: [Option<Reference>; 3],
    pub first_relative_index: [Option<Reference>; 3],
    /// Each position that is not finite, with its line.
    pub non_finite: Vec<(usize, u32)>,
    /// The primitives since the last statement.
    open: Corners,
    /// By list: the indices of the statement that is being read.
    indices: [Vec<u32>; 3],
}

pub enum Statement {
    Object(String),
    /// As bytes, since names in an old encoding must still match their library's.
    Material(Vec<u8>),
    Library(String),
    /// 0 turns smoothing off.
    SmoothingGroup(u32),
    /// The first attribute indexes texture coordinates, and the second normals. See [`resolve`].
    Primitives(Box<Corners>),
    FreeForm,
}

#[derive(Clone, Copy)]
pub struct Reference {
    /// From 0 and, for a relative index, from the start of the block's own entries.
    pub index: i64,
    pub as_written: i64,
    pub line: u32,
}

/// Makes a block's indices count from the start of the file, where `before` entries came before the block.
pub fn resolve(indices: &mut [u32], before: usize) {
    let shift = (before as u32).wrapping_sub(RELATIVE + RELATIVE_ZERO as u32);
    for index in indices {
        *index = index.wrapping_add(if *index & RELATIVE != 0 { shift } else { 0 });
    }
}

pub fn may_end_block(line: &[u8]) -> bool {
    !line.ends_with(b"\\")
}

pub fn parse(words: &mut Words) -> Result<Block> {
    let mut block = Block::default();
    // Room for a typical block, since growing a list in steps takes longer than filling it.
    let length = words.rest().len().min(BLOCK_BYTES);
    block.positions.make_room(length / 24)?;
    block.open.vertices.make_room(length / 6)?;
    while !words.rest().is_empty() {
        match words.word() {
            [b'v' | b'V'] => block.position(words)?,
            [b'f' | b'F'] => block.face(words)?,
            [b'v' | b'V', b't' | b'T'] => {
                let u = words.number()? as f32;
                let has_v = words.peek().is_some_and(|first| first != b'#');
                let v = if has_v { words.number()? as f32 } else { 0.0 };
                let uv = Vec2::new(u, 1.0 - v);
                block.uvs.try_push(if uv.is_finite() { uv } else { Vec2::ZERO })?;
            }
            [b'v' | b'V', b'n' | b'N'] => block.normals.try_push(vector(words)?.as_vec3())?,
            [] | [b'#', ..] => {}
            keyword => block.other(&keyword.to_ascii_lowercase(), words)?,
        }
        words.next_line();
    }
    block.close_primitives(words.line)?;
    Ok(block)
}

#[inline(always)]
fn vector(words: &mut Words) -> Result<DVec3> {
    Ok(DVec3::new(words.number()?, words.number()?, words.number()?))
}

impl Block {
    #[inline(always)]
    fn position(&mut self, words: &mut Words) -> Result<()> {
        let position = vector(words)?;
        if !position.as_vec3().is_finite() {
            self.non_finite.try_push((self.positions.len(), words.line))?;
        }
        // One more number is a weight for curves, and three are a colour.
        if let Some(red) = words.try_number()
            && let (Some(green), Some(blue)) = (words.try_number(), words.try_number())
        {
            let uncolored = self.positions.len() - self.colors.len();
            self.colors.try_extend(std::iter::repeat_n(NO_COLOR, uncolored))?;
            self.colors.try_push([red as f32, green as f32, blue as f32])?;
        }
        self.positions.try_push(position)
    }

    #[inline(always)]
    fn face(&mut self, words: &mut Words) -> Result<()> {
        self.read_corners(words)?;
        match self.indices[0].len() {
            0 => Ok(()),
            count @ 1 => self.push(Topology::Points, 0..count, words.line),
            count @ 2 => self.push(Topology::Lines, 0..count, words.line),
            count => self.push(Topology::Triangles, 0..count, words.line),
        }
    }

    fn other(&mut self, keyword: &[u8], words: &mut Words) -> Result<()> {
        let text = |words: &mut Words| String::from_utf8_lossy(words.rest_of_line()).into_owned();
        let statement = match keyword {
            b"fo" => return self.face(words),
            b"l" | b"p" => {
                let topology = if keyword == b"l" { Topology::Lines } else { Topology::Points };
                self.read_corners(words)?;
                let size = topology.corners();
                return (size..=self.indices[0].len())
                    .try_for_each(|end| self.push(topology, end - size..end, words.line));
            }
            b"o" | b"g" => Statement::Object(text(words)),
            b"usemtl" => Statement::Material(words.rest_of_line().into()),
            b"mtllib" => Statement::Library(text(words)),
            b"s" => Statement::SmoothingGroup(match words.try_number() {
                Some(group) => (group as u32).min(ABSENT - 1),
                None => words.word().eq_ignore_ascii_case(b"on").into(),
            }),
            b"curv" | b"surf" => Statement::FreeForm,
            _ => return Ok(()),
        };
        self.close_primitives(words.line)?;
        self.statements.try_push((statement, words.line))
    }

    /// Fills `indices`. A list that no corner indexes is left empty.
    #[inline(always)]
    fn read_corners(&mut self, words: &mut Words) -> Result<()> {
        self.indices.iter_mut().for_each(Vec::clear);
        while words.peek().is_some_and(|first| first != b'#') {
            let word = words.rest();
            let Some(vertex) = integer(words) else { return Err(not_a_corner(word)) };
            self.add_index(0, vertex, words.line)?;
            for list in 1..3 {
                if !words.rest().starts_with(b"/") {
                    break;
                }
                words.advance(1);
                if let Some(index) = integer(words) {
                    let earlier = self.indices[0].len() - 1;
                    pad(&mut self.indices[list], earlier)?;
                    self.add_index(list, index, words.line)?;
                }
            }
            if !words.is_at_word_end() && !words.rest().starts_with(b"#") {
                return Err(not_a_corner(word));
            }
        }
        let [vertices, attributes @ ..] = &mut self.indices;
        attributes
            .iter_mut()
            .filter(|list| !list.is_empty())
            .try_for_each(|list| pad(list, vertices.len()))
    }

    #[inline(always)]
    fn add_index(&mut self, list: usize, as_written: i64, line: u32) -> Result<()> {
        let encoded = if as_written >= 0 {
            ensure!(as_written > 0 || list > 0, "index 0 is out of range, since they start at 1");
            // No list is this long, so 0 is found to be out of range with those that are too large.
            let index = (as_written as u64).wrapping_sub(1).min(u64::from(ABSENT) - 1) as i64;
            if self.last_index[list].is_none_or(|last| index > last.index) {
                self.last_index[list] = Some(Reference { index, as_written, line });
            }
            index as u32
        } else {
            let own = [self.positions.len(), self.uvs.len(), self.normals.len()][list];
            let index = (own as i64 + as_written).max(-RELATIVE_ZERO);
            if self.first_relative_index[list].is_none_or(|first| index < first.index) {
                self.first_relative_index[list] = Some(Reference { index, as_written, line });
            }
            RELATIVE | (index + RELATIVE_ZERO) as u32
        };
        self.indices[list].try_push(encoded)
    }

    /// Adds these of the statement's corners as one primitive.
    #[inline(always)]
    fn push(
        &mut self,
        topology: Topology,
        corners: std::ops::Range<usize>,
        line: u32,
    ) -> Result<()> {
        if self.open.topology != topology {
            self.close_primitives(line)?;
            self.open.topology = topology;
        }
        let of = |list: usize| self.indices[list].get(corners.clone()).unwrap_or_default();
        self.open.push(of(0), [of(1), of(2), &[]])
    }

    fn close_primitives(&mut self, line: u32) -> Result<()> {
        if self.open.is_empty() {
            return Ok(());
        }
        let primitives = Box::new(self.open.drain()?);
        self.statements.try_push((Statement::Primitives(primitives), line))
    }
}

/// Takes the whole number at the cursor, if there is one. One of absurd length comes out as merely huge.
#[inline(always)]
fn integer(words: &mut Words) -> Option<i64> {
    let text = words.rest();
    let sign = usize::from(matches!(text, [b'-' | b'+', ..]));
    let mut end = sign;
    let mut value = 0_i64;
    while let Some(digit @ 0..10) = text.get(end).map(|byte| byte.wrapping_sub(b'0')) {
        value = value.wrapping_mul(10).wrapping_add(digit.into());
        end += 1;
    }
    if end == sign {
        return None;
    }
    words.advance(end);
    let value = if end > 18 { 999_999_999_999_999_999 } else { value };
    Some(if text[0] == b'-' { -value } else { value })
}

#[cold]
fn not_a_corner(text: &[u8]) -> Error {
    Error::Invalid(format!("{} is not the corner of a face", quoted(Words::new(text).word())))
}
