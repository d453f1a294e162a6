//! Text that has been shaped and broken into lines.

use super::blocks::{self, Block};
use super::engine::{Engine, Spans};
use super::{Glyph, Typeface, check_length};
use crate::shared::Shared;
use crate::{Color, Rect, Result, TextStyle};
use glam::Vec2;
use parley::{Affinity, BoundingBox, Cursor, PositionedLayoutItem};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::Arc};

/// Text that is ready to measure, hit-test and draw. It needs no renderer, and clones are cheap.
///
/// Positions are in logical pixels from its top left, and indices are bytes of its text.
///
/// ```
/// use ashglow::{Color, TextLayout, TextStyle};
///
/// let plain = TextStyle::new(16.0).wrap(120.0);
/// let red = plain.clone().color(Color::hex(0xff0000)).underline();
/// let layout = TextLayout::rich(&[("Saving failed: ", &plain), ("the disk is full", &red)], &plain)?;
/// assert_eq!(layout.line_count(), 2);
/// assert_eq!(layout.hit(layout.caret(15).center()), 15);
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TextLayout(pub(crate) Shared<Laid>);

pub(crate) struct Laid {
    pub runs: Vec<Run>,
    pub glyphs: Vec<Glyph>,
    /// Underlines.
    pub rules: Vec<(Rect, Color)>,
    pub size: Vec2,
    pub text: String,
    /// What it was laid out from, for saving.
    #[cfg(feature = "gltf")]
    pub styles: (TextStyle, Vec<(Range<usize>, TextStyle)>),
    /// The bytes of `text` that are shown, before any ellipsis.
    shown: usize,
    blocks: Vec<Block>,
}

/// Neighbouring glyphs of one typeface, size and colour.
pub(crate) struct Run {
    pub typeface: Arc<Typeface>,
    pub size: f32,
    pub color: Color,
    pub glyphs: Range<usize>,
}

/// A glyph of a [`TextLayout`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedGlyph {
    /// Its number in its font. 0 is the mark for a character that no font has.
    pub id: u16,
    /// Its origin, on the baseline.
    pub position: Vec2,
}

impl TextLayout {
    /// Lays out text in one style. It fails for a text of over 1 MiB, or a style that makes no sense.
    pub fn new(text: &str, style: &TextStyle) -> Result<Self> {
        check_length(text.len())?;
        Self::build(text.into(), vec![], style)
    }

    /// Lays out pieces of text, each in its own style, as one paragraph. The wrapping, alignment and
    /// most lines are those of `paragraph`.
    pub fn rich(spans: &[(&str, &TextStyle)], paragraph: &TextStyle) -> Result<Self> {
        check_length(spans.iter().map(|(text, _)| text.len()).sum())?;
        // parley numbers styles in 16 bits, and fallback fonts take some of those.
        crate::error::ensure!(
            spans.len() <= 10_000,
            "a text of {} spans is over the limit of 10000",
            spans.len()
        );
        let (mut text, mut styles) = (String::new(), vec![]);
        for &(piece, style) in spans {
            styles.push((text.len()..text.len() + piece.len(), style.clone()));
            text += piece;
        }
        Self::build(text, styles, paragraph)
    }

    fn build(
        text: String,
        styles: Vec<(Range<usize>, TextStyle)>,
        paragraph: &TextStyle,
    ) -> Result<Self> {
        styles
            .iter()
            .map(|(_, style)| style)
            .chain([paragraph])
            .try_for_each(TextStyle::validate)?;
        Ok(Self(Shared::new(Laid::new(&mut Engine::lock(), text, &styles, paragraph))))
    }

    /// Width and height. Lines are aligned within the wrapping width, which may be more.
    pub fn size(&self) -> Vec2 {
        self.0.read().size
    }

    /// The text, whole, even if it is cut short on screen.
    pub fn text(&self) -> String {
        self.0.read().text.clone()
    }

    /// The number of lines.
    pub fn line_count(&self) -> usize {
        line_count(&self.0.read().blocks)
    }

    /// Whether it ends in an ellipsis.
    pub fn is_truncated(&self) -> bool {
        let laid = self.0.read();
        laid.shown < laid.text.len()
    }

    /// The glyphs, a line at a time and from left to right.
    pub fn glyphs(&self) -> Vec<PlacedGlyph> {
        self.0
            .read()
            .glyphs
            .iter()
            .map(|&Glyph { id, position }| PlacedGlyph { id, position })
            .collect()
    }

    /// The index of the caret position nearest to a point.
    pub fn hit(&self, point: impl Into<Vec2>) -> usize {
        let (laid, point) = (self.0.read(), point.into());
        let Block { layout, start, top, .. } = laid.last_block(|block| block.top <= point.y);
        (start + Cursor::from_point(layout, point.x, point.y - top).index()).min(laid.shown)
    }

    /// A caret, one pixel wide, before the character at `index`.
    pub fn caret(&self, index: usize) -> Rect {
        let laid = self.0.read();
        let (block, cursor) = laid.cursor(index);
        let BoundingBox { x0, y0, x1, y1 } = cursor.geometry(&block.layout, 1.0);
        Rect::around([[x0, y0], [x1, y1]].map(|[x, y]| Vec2::new(x as f32, y as f32 + block.top)))
    }

    /// The rectangles that cover a range: one for each line, or more where directions mix.
    pub fn selection(&self, range: Range<usize>) -> Vec<Rect> {
        // parley's own fails a debug assertion on a line that starts with a combining mark.
        let (laid, mut parts) = (self.0.read(), vec![]);
        let [start, end] = [range.start, range.end]
            .map(|index| laid.cursor(index))
            .map(|(block, cursor)| block.start + cursor.index());
        let range = start.min(end)..start.max(end);
        for (block, line) in lines(&laid.blocks) {
            let (metrics, mut open) = (line.metrics(), None::<Rect>);
            let (top, height) = (
                block.top + metrics.block_min_coord,
                metrics.block_max_coord - metrics.block_min_coord,
            );
            let mut x = metrics.offset;
            for cluster in line.runs().flat_map(|run| run.visual_clusters()) {
                // So that an empty line shows as selected.
                let width =
                    if cluster.is_hard_line_break() { height / 4.0 } else { cluster.advance() };
                if range.contains(&(block.start + cluster.text_range().start)) {
                    let cell = Rect::new(x, top, width, height);
                    open = Some(open.map_or(cell, |open| open.union(cell)));
                } else {
                    parts.extend(open.take());
                }
                x += cluster.advance();
            }
            parts.extend(open);
        }
        parts
    }
}

fn lines(blocks: &[Block]) -> impl Iterator<Item = (&Block, parley::Line<'_, Color>)> {
    blocks.iter().flat_map(|block| block.layout.lines().map(move |line| (block, line)))
}

fn line_count(blocks: &[Block]) -> usize {
    blocks.iter().map(|block| block.layout.len()).sum()
}

impl Laid {
    pub(super) fn new(
        engine: &mut Engine,
        text: String,
        styles: &[(Range<usize>, TextStyle)],
        paragraph: &TextStyle,
    ) -> Self {
        engine.begin_text();
        let spans = Spans { text: &text, styles, paragraph };
        let (whole, most) = (
            blocks::lay_out(engine, spans),
            paragraph.max_lines.map_or(usize::MAX, |lines| lines.max(1) as usize),
        );
        let (blocks, shown) = if line_count(&whole) > most {
            truncate(engine, spans, &whole, most)
        } else {
            (whole, text.len())
        };

        let (mut runs, mut glyphs, mut rules) = (Vec::<Run>::new(), vec![], vec![]);
        let mut width = blocks.iter().map(|block| block.layout.width()).fold(0.0, f32::max);
        let numbered = blocks
            .iter()
            .flat_map(|block| block.layout.lines().enumerate().map(move |line| (block, line)));
        let items = numbered.flat_map(|(block, (number, line))| {
            let hyphen = block.hyphens.get(number).and_then(Option::as_ref);
            line.items().map(move |item| (block.top, line, hyphen, item))
        });
        for (top, line, hyphen, item) in items {
            let PositionedLayoutItem::GlyphRun(placed) = item else { continue };
            let (run, style, first) = (placed.run(), placed.style(), glyphs.len());
            glyphs.extend(
                placed
                    .positioned_glyphs()
                    .map(|it| Glyph { id: it.id as u16, position: Vec2::new(it.x, top + it.y) }),
            );
            if let Some(hyphen) = hyphen.filter(|hyphen| hyphen.follows(&placed, &line)) {
                let x = placed.offset()
                    + if hyphen.is_right_to_left { -hyphen.advance } else { placed.advance() };
                let glyph =
                    Glyph { id: hyphen.glyph, position: Vec2::new(x, top + placed.baseline()) };
                glyphs.insert(if hyphen.is_right_to_left { first } else { glyphs.len() }, glyph);
                width = width.max(line.metrics().advance + hyphen.advance);
            }
            let typeface = Typeface::of_run(run, engine.bitmap(run.font()));
            let known = runs
                .last()
                .filter(|last| last.typeface.key == typeface.key)
                .map(|last| last.typeface.clone());
            runs.push(Run {
                typeface: known.unwrap_or_else(|| Arc::new(typeface)),
                size: run.font_size(),
                color: style.brush,
                glyphs: first..glyphs.len(),
            });
            if style.underline.is_some() {
                let metrics = run.font_metrics();
                let top = top + placed.baseline() - metrics.underline_offset;
                rules.push((
                    Rect::new(placed.offset(), top, placed.advance(), metrics.underline_size),
                    style.brush,
                ));
            }
        }
        Self {
            #[cfg(feature = "gltf")]
            styles: (paragraph.clone(), styles.to_vec()),
            runs,
            glyphs,
            rules,
            size: Vec2::new(
                width,
                blocks.last().map_or(0.0, |last| last.top + last.layout.height()),
            ),
            text,
            shown,
            blocks,
        }
    }

    /// From the top of the text to its first baseline.
    pub(super) fn first_baseline(&self) -> f32 {
        self.blocks[0].layout.first_baseline().unwrap_or_default()
    }

    /// The box that the lines stand in.
    pub fn extent(&self) -> Rect {
        let left = lines(&self.blocks)
            .map(|(_, line)| line.metrics().offset)
            .reduce(f32::min)
            .unwrap_or_default();
        Rect::at([left, 0.0], self.size)
    }

    /// The last block that `has_begun`, or else the first.
    fn last_block(&self, has_begun: impl Fn(&Block) -> bool) -> &Block {
        &self.blocks[self.blocks.partition_point(has_begun).saturating_sub(1)]
    }

    fn cursor(&self, index: usize) -> (&Block, Cursor) {
        let index = index.min(self.shown);
        let block = self.last_block(|block| block.start <= index);
        (block, Cursor::from_byte_index(&block.layout, index - block.start, Affinity::Downstream))
    }
}

/// The longest start of the text that, with an ellipsis, takes `most` lines; and its length.
fn truncate(
    engine: &mut Engine,
    spans: Spans,
    whole: &[Block],
    most: usize,
) -> (Vec<Block>, usize) {
    let has_ellipsis = spans.paragraph.font.bitmap().is_none_or(|glyphs| glyphs.has('…'));
    let mut cut_at = |end: usize| {
        let kept = spans.text[..end].trim_end();
        let text = format!("{kept}{}", if has_ellipsis { "…" } else { "..." });
        // The ellipsis takes the style of what it follows.
        let shorten = |(range, style): &(Range<usize>, TextStyle)| {
            (
                range.start..if range.end >= kept.len() { text.len() } else { range.end },
                style.clone(),
            )
        };
        let styles: Vec<_> = spans
            .styles
            .iter()
            .filter(|(range, _)| range.start < kept.len())
            .map(shorten)
            .collect();
        (blocks::lay_out(engine, Spans { text: &text, styles: &styles, ..spans }), kept.len())
    };
    // The next line counts too, since the start of a word that wrapped may fit.
    let mut cuts = vec![];
    for (block, line) in lines(whole).skip(most - 1).take(2) {
        let starts =
            line.runs().flat_map(|run| run.clusters()).map(|cluster| cluster.text_range().start);
        cuts.extend(starts.chain([line.text_range().end]).map(|start| block.start + start));
    }
    cuts.retain(|&cut| cut < spans.text.len() && spans.text.is_char_boundary(cut));
    cuts.sort_unstable();
    let fitting = cuts.partition_point(|&cut| line_count(&cut_at(cut).0) <= most);
    cut_at(cuts.get(fitting.saturating_sub(1)).copied().unwrap_or_default())
}

/// Layouts of the strings that were drawn lately, so that unchanged text is not shaped again.
#[derive(Default)]
pub(crate) struct LayoutCache {
    /// By style, then text, with the frame of the last use.
    styles: FxHashMap<u64, FxHashMap<Box<str>, (TextLayout, u64)>>,
    frame: u64,
    used_bytes: usize,
    held_bytes: usize,
}

impl LayoutCache {
    /// What an entry costs apart from its text, in bytes of text.
    const OVERHEAD: usize = 32;
    /// Beyond what the last frame used, about 10 MB of layouts may stay.
    const SPARE_BYTES: usize = 1 << 16;

    pub fn get(&mut self, text: &str, style: &TextStyle) -> Result<TextLayout> {
        let texts = self.styles.entry(style.key()).or_default();
        self.used_bytes += text.len() + Self::OVERHEAD;
        if let Some((layout, used)) = texts.get_mut(text) {
            *used = self.frame;
            return Ok(layout.clone());
        }
        let layout = TextLayout::new(text, style)?;
        texts.insert(text.into(), (layout.clone(), self.frame));
        self.held_bytes += text.len() + Self::OVERHEAD;
        Ok(layout)
    }

    pub fn begin_frame(&mut self) {
        if self.held_bytes > std::mem::take(&mut self.used_bytes) + Self::SPARE_BYTES {
            self.styles
                .values_mut()
                .for_each(|texts| texts.retain(|_, (_, used)| *used == self.frame));
            self.styles.retain(|_, texts| !texts.is_empty());
            self.held_bytes = self
                .styles
                .values()
                .flat_map(|texts| texts.keys())
                .map(|text| text.len() + Self::OVERHEAD)
                .sum();
        }
        self.frame += 1;
    }
}
