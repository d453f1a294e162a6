//! parley's contexts, which the whole process shares. The system's fonts are not looked at until a
//! family is asked for by name, or a character turns out to be missing.

use super::bitmap::BitmapGlyphs;
use super::fallback::{self, Rescuer};
use super::hyphens::{self, SOFT_HYPHEN};
use super::{font::Source, tabs};
use crate::shared::{Watch, drop_count};
use crate::{Align, Color, Font, TextStyle};
use fontique::{Collection, CollectionOptions, FamilyId, FontInfo, FontInfoOverride};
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

/// parley numbers styles in 16 bits, and each override can make two. Only a single paragraph of
/// tens of kilobytes can have this many.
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
    rescuer: Rescuer,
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
            rescuer: Rescuer::default(),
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
            fallback::prefer_square_hebrew(&mut self.fonts.collection);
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

    pub fn begin_text(&mut self) {
        self.forget_dropped_fonts();
        self.rescuer.begin_text();
    }

    /// Shapes the text, in whichever fonts it takes, and breaks and aligns its lines.
    pub fn lay_out(&mut self, spans: Spans) -> Layout {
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

    fn lay_out_with_fallbacks(&mut self, spans: Spans, tabs: Vec<Override>) -> Layout {
        let mut layout = self.lay_out_with(spans, &tabs);
        if spans.paragraph.font.bitmap().is_some() {
            return layout;
        }
        let mut graphemes = fallback::ill_served(&layout, spans.text);
        if !graphemes.is_empty() && self.load_system_fonts() {
            layout = self.lay_out_with(spans, &tabs);
            graphemes = fallback::ill_served(&layout, spans.text);
        }
        let families = self.rescuer.overrides(&mut self.fonts, spans.text, graphemes);
        if families.is_empty() {
            layout
        } else {
            self.lay_out_with(spans, &[families, tabs].concat())
        }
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
        match paragraph.wrap.filter(|width| width.is_finite()).map(|width| width.max(0.0)) {
            Some(width) if text.contains(SOFT_HYPHEN) => {
                hyphens::break_lines(&mut layout, text, width)
            }
            width => layout.break_all_lines(width),
        }
        layout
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
