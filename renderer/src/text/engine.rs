//! parley's contexts, which the whole process shares. The system's fonts are not looked at until a
//! family is asked for by name, or a character turns out to be missing.

use super::bitmap::BitmapGlyphs;
use super::{font::Source, tabs};
use crate::shared::{Watch, drop_count};
use crate::{Align, Color, Font, TextStyle};
use fontique::{Collection, CollectionOptions, FamilyId, FontInfo, FontInfoOverride, QueryStatus};
use parking_lot::{Mutex, MutexGuard};
use parley::{
    Alignment, FontContext, FontFamilyName, FontStyle, FontVariation, FontWeight, GenericFamily,
    LayoutContext, LineHeight, OverflowWrap, RangedBuilder, StyleProperty,
};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

pub type Layout = parley::Layout<Color>;
/// A setting that we add to the user's styles.
pub type Override = (Range<usize>, StyleProperty<'static, Color>);

/// parley numbers styles in 16 bits, and each override can make two.
const MAX_OVERRIDES: usize = 20_000;

/// Text, with a style for each of the ranges that make it up.
#[derive(Clone, Copy)]
pub struct Spans<'a> {
    pub text: &'a str,
    pub styles: &'a [(Range<usize>, TextStyle)],
    pub paragraph: &'a TextStyle,
}

pub struct Engine {
    layouts: LayoutContext<Color>,
    fonts: FontContext,
    /// Never given the system's fonts: what a bitmap font lacks must not come from a smooth one.
    bitmap_fonts: FontContext,
    has_system_fonts: bool,
    /// By the id of their bytes.
    registered: FxHashMap<u64, Registered>,
    drops_seen: u64,
    /// For characters that their script's usual fallback lacks: a family that has them, if any has.
    rare: FxHashMap<char, Option<String>>,
}

struct Registered {
    font: Watch,
    faces: Vec<(FamilyId, Vec<FontInfo>)>,
    bitmap: Option<Arc<BitmapGlyphs>>,
}

fn empty_context() -> FontContext {
    FontContext {
        collection: Collection::new(CollectionOptions { shared: false, system_fonts: false }),
        source_cache: Default::default(),
    }
}

impl Engine {
    pub fn lock() -> MutexGuard<'static, Self> {
        static ENGINE: LazyLock<Mutex<Engine>> = LazyLock::new(|| Mutex::new(Engine::new()));
        ENGINE.lock()
    }

    pub(super) fn new() -> Self {
        Self {
            layouts: LayoutContext::new(),
            fonts: empty_context(),
            bitmap_fonts: empty_context(),
            has_system_fonts: false,
            registered: FxHashMap::default(),
            drops_seen: 0,
            rare: FxHashMap::default(),
        }
    }

    #[cfg(test)]
    pub fn has_system_fonts(&self) -> bool {
        self.has_system_fonts
    }

    /// Says whether they were not there before.
    fn load_system_fonts(&mut self) -> bool {
        let is_new = !std::mem::replace(&mut self.has_system_fonts, true);
        if is_new {
            // A fresh context, since the old one remembers having found no fallbacks.
            self.fonts = empty_context();
            self.fonts.collection.load_system_fonts();
            prefer_square_hebrew(&mut self.fonts.collection);
            self.bitmap_fonts = empty_context();
            self.registered.clear();
        }
        is_new
    }

    pub fn installed_family(&mut self, name: &str) -> Option<String> {
        self.load_system_fonts();
        let collection = &mut self.fonts.collection;
        let id = match GenericFamily::parse(&name.trim().to_lowercase()) {
            Some(generic) => collection.generic_families(generic).next(),
            None => collection.family_id(name.trim()),
        };
        collection.family_name(id?).map(Into::into)
    }

    pub fn bitmap(&self, bytes: &parley::FontData) -> Option<Arc<BitmapGlyphs>> {
        self.registered.get(&bytes.data.id())?.bitmap.clone()
    }

    fn register(&mut self, font: &Font) {
        let Source::Face(bytes, bitmap) = &**font.0.read() else { return };
        self.registered.entry(bytes.id()).or_insert_with(|| {
            let name = family_name(font);
            let named = FontInfoOverride { family_name: Some(&name), ..Default::default() };
            let contexts = [&mut self.fonts, &mut self.bitmap_fonts];
            let faces = contexts
                .into_iter()
                .flat_map(|it| it.collection.register_fonts(bytes.clone(), Some(named)))
                .collect();
            Registered { font: font.0.watch(), faces, bitmap: bitmap.clone() }
        });
    }

    fn forget_dropped_fonts(&mut self) {
        if std::mem::replace(&mut self.drops_seen, drop_count()) == self.drops_seen {
            return;
        }
        for (_, gone) in self.registered.extract_if(|_, it| it.font.is_dropped()) {
            for (family, face) in gone
                .faces
                .iter()
                .flat_map(|(family, faces)| faces.iter().map(move |face| (*family, face)))
            {
                for context in [&mut self.fonts, &mut self.bitmap_fonts] {
                    context.collection.unregister_font(
                        family,
                        face.width(),
                        face.style(),
                        face.weight(),
                    );
                }
            }
        }
    }

    /// Shapes the text, in whichever fonts it takes, and breaks and aligns its lines.
    pub fn lay_out(&mut self, spans: Spans) -> Layout {
        self.forget_dropped_fonts();
        if !spans.text.contains('\t') {
            return self.lay_out_with_fallbacks(spans, vec![]);
        }
        let unwrapped = TextStyle { wrap: None, ..spans.paragraph.clone() };
        let interval = Spans { text: tabs::INTERVAL, styles: &[], paragraph: &unwrapped };
        let interval = self.lay_out_with(interval, &[]).full_width();
        let spaced = Spans { text: &spans.text.replace('\t', " "), ..spans };
        let trial = self.lay_out_with_fallbacks(spaced, tabs::trial_widths(spans.text));
        self.lay_out_with_fallbacks(spaced, tabs::true_widths(spans.text, trial, interval))
    }

    fn lay_out_with_fallbacks(&mut self, spans: Spans, mut overrides: Vec<Override>) -> Layout {
        if spans.paragraph.font.bitmap().is_some() {
            return self.lay_out_with(spans, &overrides);
        }
        for range in emoji_presentations(spans.text) {
            self.load_system_fonts();
            overrides.push((range, FontFamilyName::Generic(GenericFamily::Emoji).into()));
        }
        let mut layout = self.lay_out_with(spans, &overrides);
        let mut missing = missing_characters(&layout, spans.text);
        if !missing.is_empty() && self.load_system_fonts() {
            layout = self.lay_out_with(spans, &overrides);
            missing = missing_characters(&layout, spans.text);
        }
        let before = overrides.len();
        for (range, character) in missing {
            let Some(name) = self.family_with(character) else { continue };
            let family = FontFamilyName::Named(name.into()).into();
            match overrides[before..].last_mut() {
                Some((last, known)) if last.end == range.start && *known == family => {
                    last.end = range.end
                }
                _ => overrides.push((range, family)),
            }
        }
        if overrides.len() > before { self.lay_out_with(spans, &overrides) } else { layout }
    }

    fn family_with(&mut self, character: char) -> Option<String> {
        let FontContext { collection, source_cache } = &mut self.fonts;
        let search = || {
            let (mut query, mut found) = (collection.query(source_cache), None);
            // On fontconfig this lists every font that adds any character to those before it.
            query.set_families([
                GenericFamily::SansSerif,
                GenericFamily::Math,
                GenericFamily::Emoji,
            ]);
            query.matches_with(|font| {
                found = font
                    .charmap()
                    .and_then(|map| map.map(character))
                    .filter(|&glyph| glyph != 0)
                    .map(|_| font.family.0);
                if found.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
            });
            drop(query);
            collection.family_name(found?).map(Into::into)
        };
        self.rare.entry(character).or_insert_with(search).clone()
    }

    fn lay_out_with(
        &mut self,
        Spans { text, styles, paragraph }: Spans,
        overrides: &[Override],
    ) -> Layout {
        styles
            .iter()
            .map(|(_, style)| style)
            .chain([paragraph])
            .for_each(|style| self.register(&style.font));
        let fonts = if paragraph.font.bitmap().is_some() {
            &mut self.bitmap_fonts
        } else {
            &mut self.fonts
        };
        // Not quantized: glyphs are snapped to physical pixels only when they are drawn.
        let mut builder = self.layouts.ranged_builder(fonts, text, 1.0, false);
        builder.push_default(OverflowWrap::BreakWord);
        push_style(&mut builder, paragraph, None);
        for (range, style) in styles {
            push_style(&mut builder, style, Some(range));
        }
        for (range, property) in overrides.iter().take(MAX_OVERRIDES) {
            builder.push(property.clone(), range.clone());
        }
        let mut layout = builder.build(text);
        let alignment = match paragraph.align {
            Align::Start => Alignment::Start,
            Align::End => Alignment::End,
            Align::Left => Alignment::Left,
            Align::Center => Alignment::Center,
            Align::Right => Alignment::Right,
            Align::Justify => Alignment::Justify,
        };
        layout.set_alignment(alignment, Default::default());
        layout.break_all_lines(
            paragraph.wrap.filter(|width| width.is_finite()).map(|width| width.max(0.0)),
        );
        layout
    }
}

/// Of Noto's Hebrew fonts, fontconfig offers Rashi first: a script for commentaries, which many cannot read.
fn prefer_square_hebrew(collection: &mut Collection) {
    if let Some(square) = collection.family_id("Noto Sans Hebrew") {
        collection.set_fallbacks(fontique::Script::from_bytes(*b"Hebr"), [square].into_iter());
    }
}

fn family_name(font: &Font) -> String {
    match &**font.0.read() {
        Source::Face(bytes, _) => format!("ashglow {}", bytes.id()),
        Source::Family(name) => name.clone(),
    }
}

fn push_style(builder: &mut RangedBuilder<Color>, style: &TextStyle, range: Option<&Range<usize>>) {
    let variation = |(axis, value): &([u8; 4], f32)| {
        FontVariation::new(parley::setting::Tag::new(axis), *value)
    };
    let variations: Vec<_> = style.variations.iter().map(variation).collect();
    for property in [
        FontFamilyName::Named(family_name(&style.font).into()).into(),
        StyleProperty::FontSize(style.size),
        StyleProperty::Brush(style.color),
        FontWeight::new(style.weight.into()).into(),
        if style.italic { FontStyle::Italic } else { FontStyle::Normal }.into(),
        StyleProperty::Underline(style.underline),
        StyleProperty::FontVariations(variations.as_slice().into()),
        StyleProperty::Locale(
            style.language.as_deref().and_then(|tag| fontique::Language::parse(tag).ok()),
        ),
        style
            .line_height
            .map_or(LineHeight::MetricsRelative(1.0), LineHeight::FontSizeRelative)
            .into(),
    ] {
        match range {
            Some(range) => builder.push(property, range.clone()),
            None => builder.push_default(property),
        }
    }
}

/// Each character that asks to be shown in colour, such as a heart, though a text font may have it.
fn emoji_presentations(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('\u{fe0f}').filter_map(|(at, selector)| {
        Some(text[..at].char_indices().next_back()?.0..at + selector.len())
    })
}

/// The clusters that came out as the missing glyph, in order, each with its first character.
fn missing_characters(layout: &Layout, text: &str) -> Vec<(Range<usize>, char)> {
    let clusters = layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters());
    let missing = clusters
        .filter(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0))
        .map(|cluster| cluster.text_range());
    let mut missing: Vec<_> = missing
        .filter_map(|range| Some((range.clone(), text.get(range)?.chars().next()?)))
        .collect();
    missing.retain(|(_, character)| !character.is_control());
    missing.sort_by_key(|(range, _)| range.start);
    missing
}
