//! Soft hyphens. parley breaks a line at one, but neither shows a hyphen there nor leaves room for it.

use super::Typeface;
use super::engine::Layout;
use crate::Color;
use parley::{BreakReason, GlyphRun, Line, PositionedLayoutItem};
use skrifa::{MetadataProvider, instance::Size};

pub const SOFT_HYPHEN: char = '\u{ad}';
/// Each line that has to break earlier costs a pass over the text. After this many, all the rest leave room.
const MOST_PASSES: usize = 64;

/// The hyphen that ends a line.
pub struct Hyphen {
    pub glyph: u16,
    pub advance: f32,
    /// It is at the line's left end.
    pub is_right_to_left: bool,
}

impl Hyphen {
    /// `None` unless the line was wrapped at a soft hyphen. `text` is that of its layout.
    pub fn of(line: &Line<Color>, text: &str) -> Option<Self> {
        let end = line.text_range().end;
        let is_wrapped =
            matches!(line.break_reason(), BreakReason::Regular | BreakReason::Emergency);
        if !is_wrapped || !text.get(..end)?.ends_with(SOFT_HYPHEN) {
            return None;
        }
        let is_right_to_left = line.runs().max_by_key(|run| run.text_range().start)?.is_rtl();
        let run = if is_right_to_left { line.runs().next() } else { line.runs().last() }?;
        let typeface = Typeface::of_run(&run, None);
        let font = typeface.tables()?;
        let glyph = font.charmap().map('-')?;
        let location = typeface.location();
        let advance =
            font.glyph_metrics(Size::new(run.font_size()), &location[..]).advance_width(glyph)?;
        Some(Self { glyph: glyph.to_u32() as u16, advance, is_right_to_left })
    }

    /// Whether these are the glyphs at its end of the line, whose font and colour it takes.
    pub fn follows(&self, glyphs: &GlyphRun<Color>, line: &Line<Color>) -> bool {
        let mut runs = line.items().filter_map(|item| match item {
            PositionedLayoutItem::GlyphRun(run) => Some(run),
            PositionedLayoutItem::InlineBox(_) => None,
        });
        let outermost = if self.is_right_to_left { runs.next() } else { runs.last() };
        outermost
            .is_some_and(|run| (run.offset(), run.advance()) == (glyphs.offset(), glyphs.advance()))
    }
}

/// How one line is broken and aligned.
#[derive(Clone, Copy, Default)]
struct Room {
    /// How much less than the full width it may fill.
    breaking: f32,
    /// How much its hyphen takes, at its left and at its right.
    hyphen: [f32; 2],
}

/// Wraps lines so that each fits `width` with its hyphen, and aligns them with that.
pub fn break_lines(layout: &mut Layout, text: &str, width: f32) {
    let mut rooms: Vec<Room> = vec![];
    // What the lines past those in `rooms` leave.
    let mut rest = 0.0;
    for pass in 0.. {
        break_into(layout, width, &rooms, rest);
        // The last line with a room may have been broken earlier since.
        let unsettled = rooms.len().saturating_sub(1);
        let mut is_done = true;
        for (index, line) in layout.lines().enumerate().skip(unsettled) {
            let hyphen = Hyphen::of(&line, text);
            let advance = hyphen.as_ref().map_or(0.0, |it| it.advance);
            rooms.resize(index + 1, Room { breaking: rest, ..Room::default() });
            let room = &mut rooms[index];
            let is_left = hyphen.is_some_and(|it| it.is_right_to_left);
            room.hyphen = if is_left { [advance, 0.0] } else { [0.0, advance] };

            let overflows = advance > room.breaking && line.metrics().advance + advance > width;
            if overflows && pass <= MOST_PASSES {
                room.breaking = advance;
                rest = if pass == MOST_PASSES { advance } else { 0.0 };
                is_done = false;
                break;
            }
        }
        if is_done {
            break;
        }
    }
    break_into(layout, width, &rooms, rest);
}

fn break_into(layout: &mut Layout, width: f32, rooms: &[Room], rest: f32) {
    let mut breaker = layout.break_lines();
    breaker.state_mut().set_layout_max_advance(width);
    for room in
        rooms.iter().copied().chain(std::iter::repeat(Room { breaking: rest, ..Room::default() }))
    {
        let [left, right] = room.hyphen;
        breaker.state_mut().set_line_x(left);
        breaker.state_mut().set_line_max_advance((width - room.breaking).max(0.0));
        if breaker.break_next().is_none() {
            break;
        }
        breaker.set_prior_line_width((width - left - right).max(0.0));
    }
    breaker.finish();
}
