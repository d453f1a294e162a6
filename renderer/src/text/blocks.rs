//! parley gives a whole layout one direction, and numbers its styles in 16 bits. So a text is cut
//! between paragraphs into blocks, wherever the direction changes or a block has grown long.

use super::engine::{Engine, Layout, Spans};
use super::hyphens::{Hyphen, SOFT_HYPHEN};
use icu_properties::{CodePointMapData, props::BidiClass};
use std::ops::Range;

const LONG_BYTES: usize = 8192;

pub struct Block {
    pub layout: Layout,
    /// The byte of the text that it starts at.
    pub start: usize,
    pub top: f32,
    /// By line. It is empty if the text has no soft hyphen.
    pub hyphens: Vec<Option<Hyphen>>,
}

/// There is always at least one.
pub fn lay_out(engine: &mut Engine, Spans { text, styles, paragraph }: Spans) -> Vec<Block> {
    let mut top = 0.0;
    let stack = |Range { start, end }| {
        let from_first = &styles[styles.partition_point(|(range, _)| range.end <= start)..];
        let styles: Vec<_> = from_first
            .iter()
            .take_while(|(range, _)| range.start < end)
            .map(|(range, style)| {
                (range.start.max(start) - start..range.end.min(end) - start, style.clone())
            })
            .collect();
        let text = &text[start..end];
        let layout = engine.lay_out(Spans { text, styles: &styles, paragraph });
        let mut hyphens = vec![];
        if text.contains(SOFT_HYPHEN) {
            hyphens.extend(layout.lines().map(|line| Hyphen::of(&line, text)));
        }
        let block = Block { layout, start, top, hyphens };
        top += block.layout.height();
        block
    };
    let mut blocks: Vec<_> = ranges(text).into_iter().map(stack).collect();
    if blocks.len() > 1 && !paragraph.wrap.is_some_and(f32::is_finite) {
        // Lines are aligned within the longest of all. The slack keeps that one from wrapping.
        let widest = blocks.iter().map(|block| block.layout.width()).fold(0.0, f32::max);
        blocks.iter_mut().for_each(|block| block.layout.break_all_lines(Some(widest * 1.0001)));
    }
    blocks
}

/// The line end between two blocks belongs to neither.
fn ranges(text: &str) -> Vec<Range<usize>> {
    let (mut ranges, mut start, mut direction) = (vec![], 0, None);
    let (mut paragraph_start, mut last_end) = (0, 0);
    for paragraph in text.split_inclusive(['\n', '\r', '\u{2029}']) {
        let is_rest_of_crlf = paragraph == "\n" && text[..paragraph_start].ends_with('\r');
        if !is_rest_of_crlf {
            let own = is_right_to_left(paragraph);
            if own.zip(direction).is_some_and(|(own, block)| own != block)
                || paragraph_start - start > LONG_BYTES
            {
                ranges.push(start..last_end);
                (start, direction) = (paragraph_start, None);
            }
            direction = direction.or(own);
            last_end =
                paragraph_start + paragraph.char_indices().next_back().map_or(0, |(at, _)| at);
        }
        paragraph_start += paragraph.len();
    }
    ranges.push(start..text.len());
    ranges
}

/// By the first character that has a direction, if any has.
fn is_right_to_left(paragraph: &str) -> Option<bool> {
    paragraph.chars().find_map(|character| {
        match CodePointMapData::<BidiClass>::new().get(character) {
            BidiClass::LeftToRight => Some(false),
            BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(true),
            _ => None,
        }
    })
}
