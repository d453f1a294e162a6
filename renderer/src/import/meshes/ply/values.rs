//! The body of a PLY file as a stream of numbers, whether it is text or binary.

use super::header::Scalar;
use crate::error::ensure;
use crate::import::format::is_comment;
use crate::import::meshes::blocks::{BLOCK_BYTES, Blocks};
use crate::import::meshes::words::Words;
use crate::import::{input::Input, loading::Progress};
use crate::memory::TryGrow;
use crate::{Error, Result};

pub trait Values {
    fn next(&mut self, kind: Scalar) -> Result<f64>;

    /// Called after the last value of each row.
    fn end_row(&mut self) -> Result<()> {
        Ok(())
    }

    /// The fast path for faces that are nothing but a list of indices. Appends those of up to `most` rows, for
    /// which `indices` has room, while they are triangles within `vertex_count`. Returns how many. Any other row is left to `next`.
    fn triangles(
        &mut self,
        list: [Scalar; 2],
        most: usize,
        vertex_count: u32,
        indices: &mut Vec<u32>,
    ) -> usize;

    /// Where it is in the file, as an error says it.
    fn location(&self) -> String;

    /// Called after the last row. Returns a warning if the file has more than its header declares.
    fn surplus(&mut self) -> Result<Option<String>>;
}

#[cold]
fn cut_short() -> Error {
    Error::Invalid("the file is cut short".into())
}

pub struct Binary<'a, const IS_BIG_ENDIAN: bool> {
    input: Input<'a>,
    progress: &'a Progress,
    block: Vec<u8>,
    /// In `block`.
    position: usize,
}

impl<'a, const IS_BIG_ENDIAN: bool> Binary<'a, IS_BIG_ENDIAN> {
    pub fn new(input: Input<'a>, progress: &'a Progress) -> Self {
        Self { input, progress, block: vec![], position: 0 }
    }

    fn offset(&self) -> u64 {
        self.input.position() - (self.block.len() - self.position) as u64
    }

    /// In little-endian order.
    #[inline(always)]
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        if self.position + N > self.block.len() {
            self.refill(N)?;
        }
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.block[self.position..self.position + N]);
        self.position += N;
        if IS_BIG_ENDIAN {
            bytes.reverse();
        }
        Ok(bytes)
    }

    #[cold]
    fn refill(&mut self, needed: usize) -> Result<()> {
        self.block.drain(..std::mem::take(&mut self.position));
        self.input.read(BLOCK_BYTES, &mut self.block)?;
        self.progress.report_reading(self.input.position() as f32 / self.input.length() as f32);
        if self.block.len() < needed { Err(cut_short()) } else { Ok(()) }
    }
}

impl<const IS_BIG_ENDIAN: bool> Values for Binary<'_, IS_BIG_ENDIAN> {
    #[inline(always)]
    fn next(&mut self, kind: Scalar) -> Result<f64> {
        Ok(match kind {
            Scalar::I8 => i8::from_le_bytes(self.take()?).into(),
            Scalar::U8 => u8::from_le_bytes(self.take()?).into(),
            Scalar::I16 => i16::from_le_bytes(self.take()?).into(),
            Scalar::U16 => u16::from_le_bytes(self.take()?).into(),
            Scalar::I32 => i32::from_le_bytes(self.take()?).into(),
            Scalar::U32 => u32::from_le_bytes(self.take()?).into(),
            Scalar::I64 => i64::from_le_bytes(self.take()?) as f64,
            Scalar::U64 => u64::from_le_bytes(self.take()?) as f64,
            Scalar::F32 => f32::from_le_bytes(self.take()?).into(),
            Scalar::F64 => f64::from_le_bytes(self.take()?),
        })
    }

    fn triangles(
        &mut self,
        list: [Scalar; 2],
        most: usize,
        vertex_count: u32,
        indices: &mut Vec<u32>,
    ) -> usize {
        if !matches!(list, [Scalar::U8 | Scalar::I8, Scalar::I32 | Scalar::U32]) {
            return 0;
        }
        let mut count = 0;
        for [length, corners @ ..] in
            self.block[self.position..].as_chunks::<13>().0.iter().take(most)
        {
            let [a, b, c]: [u32; 3] = bytemuck::pod_read_unaligned(corners);
            let order = if IS_BIG_ENDIAN { u32::from_be } else { u32::from_le };
            let triangle = [order(a), order(b), order(c)];
            if *length != 3 || triangle.iter().any(|&index| index >= vertex_count) {
                break;
            }
            indices.extend(triangle);
            count += 1;
        }
        self.position += 13 * count;
        count
    }

    fn location(&self) -> String {
        format!("byte {}", self.offset())
    }

    fn surplus(&mut self) -> Result<Option<String>> {
        let offset = self.offset();
        let is_padding = |byte: &u8| *byte == 0 || byte.is_ascii_whitespace();
        let is_all_padding = self.input.peek(offset, 256)?.iter().all(is_padding);
        Ok((!is_all_padding).then(|| {
            format!("its header does not account for what follows byte {offset}, which was ignored")
        }))
    }
}

#[derive(Default)]
struct Block {
    numbers: Vec<f64>,
    /// Those that are not blank or comments.
    lines: Vec<Line>,
    /// By the index of a line that ends in a word which is no number: the cause.
    damage: Vec<(usize, Error)>,
}

#[derive(Clone, Copy, Default)]
struct Line {
    /// Of its numbers.
    end: u32,
    /// In the block, from 0.
    number: u32,
}

/// A row starts on a new line, and may go on over several.
pub struct Text<'a> {
    blocks: Blocks<'a, Block>,
    block: Block,
    first_line: u64,
    line: Line,
    /// In the block's lines.
    next_line: usize,
    /// In the block's numbers.
    position: usize,
    lines_in_row: u32,
    /// The first line that had more numbers than its row takes.
    long_line: Option<u64>,
}

impl<'a> Text<'a> {
    pub fn new(input: Input<'a>, first_line: u64, progress: &'a Progress) -> Self {
        Self {
            blocks: Blocks::new(input, first_line, progress, parse, |_| true),
            block: Block::default(),
            first_line,
            line: Line::default(),
            next_line: 0,
            position: 0,
            lines_in_row: 0,
            long_line: None,
        }
    }

    fn line_number(&self) -> u64 {
        self.first_line + u64::from(self.line.number)
    }

    /// Says whether there was another.
    #[inline]
    fn enter_line(&mut self) -> Result<bool> {
        while self.next_line == self.block.lines.len() {
            let Some(next) = self.blocks.next()? else { return Ok(false) };
            (self.block, self.first_line) = next;
            self.next_line = 0;
            self.position = 0;
        }
        self.line = self.block.lines[self.next_line];
        self.next_line += 1;
        self.lines_in_row += 1;
        Ok(true)
    }

    /// A word that is no number matters only if a row needs it.
    #[cold]
    fn check_line_is_whole(&mut self) -> Result<()> {
        match self.block.damage.binary_search_by_key(&(self.next_line - 1), |(line, _)| *line) {
            Ok(index) => Err(self.block.damage.swap_remove(index).1),
            Err(_) => Ok(()),
        }
    }

    #[cold]
    fn ran_out(&self) -> Error {
        self.long_line.map_or_else(cut_short, |line| {
            Error::Invalid(format!(
                "the file ends too soon, and line {line} has more numbers than one row takes"
            ))
        })
    }
}

fn parse(words: &mut Words) -> Result<Block> {
    let mut block = Block::default();
    // Room for a typical block, since growing a list in steps takes longer than filling it.
    block.numbers.make_room(words.rest().len().min(BLOCK_BYTES) / 5)?;
    block.lines.make_room(words.rest().len().min(BLOCK_BYTES) / 20)?;
    while !words.rest().is_empty() {
        let start = block.numbers.len();
        while let Some(number) = words.try_number() {
            block.numbers.try_push(number)?;
        }
        let is_damaged = words.peek().is_some() && !is_comment(Words::new(words.rest()).word());
        if is_damaged {
            block.damage.try_push((block.lines.len(), words.not_a_number()))?;
        }
        if is_damaged || block.numbers.len() > start {
            block.lines.try_push(Line { end: block.numbers.len() as u32, number: words.line })?;
        }
        words.next_line();
    }
    Ok(block)
}

impl Values for Text<'_> {
    #[inline(always)]
    fn next(&mut self, _: Scalar) -> Result<f64> {
        while self.position == self.line.end as usize {
            if self.lines_in_row > 0 {
                self.check_line_is_whole()?;
            }
            if !self.enter_line()? {
                return Err(self.ran_out());
            }
        }
        self.position += 1;
        Ok(self.block.numbers[self.position - 1])
    }

    #[inline(always)]
    fn end_row(&mut self) -> Result<()> {
        if self.position < self.line.end as usize {
            // It has taken numbers from the next row.
            ensure!(self.lines_in_row == 1, "the line before has too few numbers");
            self.long_line = self.long_line.or(Some(self.line_number()));
            self.position = self.line.end as usize;
        }
        self.lines_in_row = 0;
        Ok(())
    }

    fn triangles(
        &mut self,
        _: [Scalar; 2],
        most: usize,
        vertex_count: u32,
        indices: &mut Vec<u32>,
    ) -> usize {
        let mut count = 0;
        for &line in self.block.lines[self.next_line..].iter().take(most) {
            let [3.0, a, b, c] = self.block.numbers[self.position..line.end as usize] else {
                break;
            };
            let triangle = [a as u32, b as u32, c as u32];
            let is_exact = triangle.map(f64::from) == [a, b, c];
            if !is_exact || triangle.iter().any(|&index| index >= vertex_count) {
                break;
            }
            indices.extend(triangle);
            self.line = line;
            self.position = line.end as usize;
            count += 1;
        }
        self.next_line += count;
        count
    }

    fn location(&self) -> String {
        format!("line {}", self.line_number())
    }

    fn surplus(&mut self) -> Result<Option<String>> {
        if self.enter_line()? {
            let line = self.line_number();
            return Ok(Some(format!("its header does not account for line {line} and the rest")));
        }
        Ok(self.long_line.map(|line| {
            format!("line {line} has more numbers than its header declares, which were ignored")
        }))
    }
}
