//! A second choice of font, for what parley's own fallback gets wrong. That looks only in the usual
//! font of a script, and takes an emoji from a text font that has an outline for it.

use super::engine::{Layout, Override};
use super::raster::has_color;
use fontique::{Collection, QueryFont, QueryStatus};
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, EmojiPresentation};
use icu_segmenter::GraphemeClusterSegmenter;
use parley::{FontContext, FontFamilyName, GenericFamily};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A search takes a tenth of a millisecond, and only noise needs more of them than this in one text.
const MAX_SEARCHES: usize = 5000;

pub fn is_emoji_by_default(character: char) -> bool {
    CodePointSetData::new::<EmojiPresentation>().contains(character)
}

/// Whether what starts this text is meant to be in colour.
fn asks_for_color(text: &str) -> bool {
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (_, Some('\u{fe0f}')) => true,
        (_, Some('\u{fe0e}')) => false,
        (first, _) => first.is_some_and(is_emoji_by_default),
    }
}

/// The graphemes that have a missing glyph, or no colour though they ask for it; in order.
pub fn ill_served(layout: &Layout, text: &str) -> Vec<Range<usize>> {
    let mut flaws = vec![];
    for run in layout.lines().flat_map(|line| line.runs()) {
        for cluster in run.clusters() {
            let Some(rest) = text.get(cluster.text_range().start..) else { continue };
            let is_missing =
                cluster.glyphs().any(|glyph| glyph.id == 0) && !rest.starts_with(char::is_control);
            if is_missing
                || asks_for_color(rest) && !has_color(run.font().data.data(), run.font().index)
            {
                flaws.push(cluster.text_range().start);
            }
        }
    }
    if flaws.is_empty() {
        return vec![];
    }
    let cuts: Vec<_> = GraphemeClusterSegmenter::new().segment_str(text).collect();
    let mut ends: Vec<_> =
        flaws.iter().map(|flaw| cuts.partition_point(|cut| cut <= flaw)).collect();
    ends.sort_unstable();
    ends.dedup();
    ends.into_iter().filter_map(|end| Some(cuts[end - 1]..*cuts.get(end)?)).collect()
}

/// For each grapheme that was ill served: a family that does better, if any does.
#[derive(Default)]
pub struct Rescuer {
    families: FxHashMap<Box<str>, Option<String>>,
    searches_left: usize,
}

impl Rescuer {
    pub fn begin_text(&mut self) {
        self.searches_left = MAX_SEARCHES;
        if self.families.len() > 4 * MAX_SEARCHES {
            self.families.clear();
        }
    }

    pub fn overrides(
        &mut self,
        fonts: &mut FontContext,
        text: &str,
        graphemes: Vec<Range<usize>>,
    ) -> Vec<Override> {
        let mut overrides = Vec::<Override>::new();
        for range in graphemes {
            let grapheme = &text[range.clone()];
            if !self.families.contains_key(grapheme) && self.searches_left > 0 {
                self.searches_left -= 1;
                self.families.insert(grapheme.into(), family_with(fonts, grapheme));
            }
            let Some(Some(name)) = self.families.get(grapheme) else { continue };
            let family = FontFamilyName::Named(name.clone().into()).into();
            match overrides.last_mut() {
                Some((last, known)) if last.end == range.start && *known == family => {
                    last.end = range.end
                }
                _ => overrides.push((range, family)),
            }
        }
        overrides
    }
}

fn family_with(
    FontContext { collection, source_cache }: &mut FontContext,
    grapheme: &str,
) -> Option<String> {
    let shown = grapheme
        .chars()
        .filter(|&it| !CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(it));
    let has_all = |font: &QueryFont| {
        font.charmap()
            .is_some_and(|map| shown.clone().all(|it| map.map(it).is_some_and(|glyph| glyph != 0)))
    };
    let wants_color = asks_for_color(grapheme);
    let (mut query, mut found) = (collection.query(source_cache), None);
    // On fontconfig each of these lists every font that adds any character to those before it.
    let [usual, other] = if wants_color {
        [GenericFamily::Emoji, GenericFamily::SansSerif]
    } else {
        [GenericFamily::SansSerif, GenericFamily::Emoji]
    };
    query.set_families([usual, GenericFamily::Math, other]);
    query.matches_with(|font| {
        found = has_all(font).then_some(font.family.0);
        if found.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
    });
    drop(query);
    collection.family_name(found?).map(Into::into)
}

/// Of Noto's Hebrew fonts, fontconfig offers Rashi first: a script for commentaries, which many cannot read.
pub fn prefer_square_hebrew(collection: &mut Collection) {
    if let Some(square) = collection.family_id("Noto Sans Hebrew") {
        collection.set_fallbacks(fontique::Script::from_bytes(*b"Hebr"), [square].into_iter());
    }
}
