//! Which glyphs a font's shaping rules can start at. This is what tells when text may be shaped a
//! word, or a pair of letters, at a time and still come out as if the line had been shaped whole.

use rustc_hash::FxHashSet;
use skrifa::GlyphId;
use skrifa::raw::tables::gpos::{CursivePos, PositionLookup, PositionSubtables, SinglePos};
use skrifa::raw::tables::gsub::{
    AlternateSubst, LigatureSubst, ReverseChainSingleSubst, SingleSubst, SubstitutionLookup,
    SubstitutionSubtables,
};
use skrifa::raw::tables::layout::{
    ChainedSequenceContext, ClassDef, CoverageTable, FeatureList, ScriptList, SequenceContext,
};
use skrifa::raw::types::{BigEndian, GlyphId16, Tag};
use skrifa::raw::{FontRef, ReadError, TableProvider};

type Read<T = ()> = Result<T, ReadError>;

/// The later formats of each lookup are for fonts of more than 65,535 glyphs.
const WIDE_GLYPH_IDS: ReadError = ReadError::MalformedData("24-bit glyph ids");

/// The features that HarfBuzz applies unasked to left-to-right text in a simple script.
const DEFAULT_FEATURES: [&[u8; 4]; 18] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"abvm", b"blwm", b"ccmp", b"locl", b"mark", b"mkmk",
    b"rlig", b"calt", b"clig", b"curs", b"dist", b"kern", b"liga", b"rclt",
];

/// Each set errs on the side of too many.
#[derive(Default)]
pub struct Triggers {
    /// Something other than pair kerning can start here.
    pub any: FxHashSet<u16>,
    /// A rule that can reach across a space can start here.
    pub across_spaces: FxHashSet<u16>,
    space: u16,
}

impl Triggers {
    /// `None` if the font's rules cannot be told this way: they are Apple's, they change with a
    /// variation axis, or they are damaged.
    pub fn find(font: &FontRef, script: Tag, space: u16) -> Option<Self> {
        if [b"morx", b"mort", b"kerx", b"trak"]
            .iter()
            .any(|tag| font.table_data(Tag::new(tag)).is_some())
        {
            return None;
        }
        let mut triggers = Self { space, ..Self::default() };
        if let Ok(gsub) = font.gsub() {
            let list = gsub.lookup_list().ok().filter(|_| gsub.feature_variations().is_none())?;
            for index in
                default_lookups(script, gsub.script_list().ok()?, gsub.feature_list().ok()?).ok()?
            {
                triggers.substitution(list.lookups().get(index).ok()?).ok()?;
            }
        }
        if let Ok(gpos) = font.gpos() {
            let list = gpos.lookup_list().ok().filter(|_| gpos.feature_variations().is_none())?;
            for index in
                default_lookups(script, gpos.script_list().ok()?, gpos.feature_list().ok()?).ok()?
            {
                triggers.positioning(list.lookups().get(index).ok()?).ok()?;
            }
        }
        Some(triggers)
    }

    fn add(&mut self, first: CoverageTable, mentions_space: bool) {
        let reaches_across = mentions_space || self.covers_space(&first);
        for glyph in first.iter().map(|glyph| glyph.to_u32() as u16) {
            self.any.insert(glyph);
            if reaches_across {
                self.across_spaces.insert(glyph);
            }
        }
    }

    fn covers_space(&self, coverage: &CoverageTable) -> bool {
        coverage.get(GlyphId::from(self.space)).is_some()
    }

    fn names_space(&self, glyphs: &[BigEndian<GlyphId16>]) -> bool {
        glyphs.iter().any(|glyph| glyph.get().to_u16() == self.space)
    }

    fn has_class_of_space(&self, definition: Read<ClassDef>, classes: &[BigEndian<u16>]) -> bool {
        let class = definition.map_or(0, |definition| definition.get(GlyphId16::new(self.space)));
        classes.iter().any(|it| u32::from(it.get()) == class)
    }

    fn substitution(&mut self, lookup: SubstitutionLookup) -> Read {
        match lookup.subtables()? {
            SubstitutionSubtables::Single(tables) => tables.iter().try_for_each(|table| {
                let first = match table? {
                    SingleSubst::Format1(table) => table.coverage(),
                    SingleSubst::Format2(table) => table.coverage(),
                    _ => Err(WIDE_GLYPH_IDS),
                };
                first.map(|first| self.add(first, false))
            }),
            SubstitutionSubtables::Multiple(tables) => {
                tables.iter().try_for_each(|it| it?.coverage().map(|first| self.add(first, false)))
            }
            SubstitutionSubtables::Alternate(tables) => tables.iter().try_for_each(|table| {
                let AlternateSubst::Format1(table) = table? else { return Err(WIDE_GLYPH_IDS) };
                table.coverage().map(|first| self.add(first, false))
            }),
            SubstitutionSubtables::Ligature(tables) => tables.iter().try_for_each(|table| {
                let LigatureSubst::Format1(table) = table? else { return Err(WIDE_GLYPH_IDS) };
                let mut sets = table.ligature_sets().iter().flatten();
                let has_space = sets.any(|set| {
                    set.ligatures()
                        .iter()
                        .flatten()
                        .any(|it| self.names_space(it.component_glyph_ids()))
                });
                table.coverage().map(|first| self.add(first, has_space))
            }),
            SubstitutionSubtables::Contextual(tables) => {
                tables.iter().try_for_each(|table| self.context(table?))
            }
            SubstitutionSubtables::ChainContextual(tables) => {
                tables.iter().try_for_each(|table| self.chain(table?))
            }
            SubstitutionSubtables::Reverse(tables) => tables.iter().try_for_each(|table| {
                let ReverseChainSingleSubst::Format1(table) = table? else {
                    return Err(WIDE_GLYPH_IDS);
                };
                table.coverage().map(|first| self.add(first, true))
            }),
            SubstitutionSubtables::EmptyExtension => Ok(()),
        }
    }

    fn positioning(&mut self, lookup: PositionLookup) -> Read {
        match lookup.subtables()? {
            PositionSubtables::Single(tables) => tables.iter().try_for_each(|table| {
                let first = match table? {
                    SinglePos::Format1(table) => table.coverage(),
                    SinglePos::Format2(table) => table.coverage(),
                    _ => Err(WIDE_GLYPH_IDS),
                };
                first.map(|first| self.add(first, false))
            }),
            PositionSubtables::Cursive(tables) => tables.iter().try_for_each(|table| {
                let CursivePos::Format1(table) = table? else { return Err(WIDE_GLYPH_IDS) };
                table.coverage().map(|first| self.add(first, false))
            }),
            PositionSubtables::Contextual(tables) => {
                tables.iter().try_for_each(|table| self.context(table?))
            }
            PositionSubtables::ChainContextual(tables) => {
                tables.iter().try_for_each(|table| self.chain(table?))
            }
            // Pairs are what is allowed for, and a mark is attached within its word.
            _ => Ok(()),
        }
    }

    /// These are rare, so they are taken to mention the space without looking.
    fn context(&mut self, table: SequenceContext) -> Read {
        let first = match table {
            SequenceContext::Format1(table) => table.coverage(),
            SequenceContext::Format2(table) => table.coverage(),
            SequenceContext::Format3(table) => table.coverages().get(0),
            _ => Err(WIDE_GLYPH_IDS),
        };
        first.map(|first| self.add(first, true))
    }

    fn chain(&mut self, table: ChainedSequenceContext) -> Read {
        let (first, has_space) = match table {
            ChainedSequenceContext::Format1(table) => {
                let mut sets = table.chained_seq_rule_sets().iter().flatten().flatten();
                let has_space = sets.any(|set| {
                    let mut rules = set.chained_seq_rules().iter().flatten();
                    rules.any(|rule| {
                        [
                            rule.backtrack_sequence(),
                            rule.input_sequence(),
                            rule.lookahead_sequence(),
                        ]
                        .iter()
                        .any(|it| self.names_space(it))
                    })
                });
                (table.coverage(), has_space)
            }
            ChainedSequenceContext::Format2(table) => {
                let mut sets = table.chained_class_seq_rule_sets().iter().flatten().flatten();
                let has_space = sets.any(|set| {
                    set.chained_class_seq_rules().iter().flatten().any(|rule| {
                        self.has_class_of_space(
                            table.backtrack_class_def(),
                            rule.backtrack_sequence(),
                        ) || self.has_class_of_space(table.input_class_def(), rule.input_sequence())
                            || self.has_class_of_space(
                                table.lookahead_class_def(),
                                rule.lookahead_sequence(),
                            )
                    })
                });
                (table.coverage(), has_space)
            }
            ChainedSequenceContext::Format3(table) => {
                let all = [
                    table.backtrack_coverages(),
                    table.input_coverages(),
                    table.lookahead_coverages(),
                ];
                let has_space = all
                    .iter()
                    .flat_map(|list| list.iter().flatten())
                    .any(|coverage| self.covers_space(&coverage));
                (table.input_coverages().get(0), has_space)
            }
            _ => return Err(WIDE_GLYPH_IDS),
        };
        first.map(|first| self.add(first, has_space))
    }
}

/// The lookups that can apply with no language set.
fn default_lookups(
    script: Tag,
    scripts: ScriptList,
    features: FeatureList,
) -> Read<FxHashSet<usize>> {
    let mut lookups = FxHashSet::default();
    // HarfBuzz takes the first of these that the font has.
    let choices = [script, Tag::new(b"DFLT"), Tag::new(b"dflt"), Tag::new(b"latn")];
    let listed = |tag: &Tag| scripts.script_records().iter().find(|it| it.script_tag() == *tag);
    let Some(record) = choices.iter().find_map(listed) else { return Ok(lookups) };
    let script = record.script(scripts.offset_data())?;
    // Some fonts list their default language by name.
    let named = script.lang_sys_records().iter().filter(|it| it.lang_sys_tag() == *b"dflt");
    for language in
        named.map(|it| it.lang_sys(script.offset_data())).chain(script.default_lang_sys())
    {
        let language = language?;
        let required = language.required_feature_index();
        for index in language.feature_indices().iter().map(BigEndian::get).chain([required]) {
            let Some(record) = features.feature_records().get(usize::from(index)) else { continue };
            let tag = record.feature_tag().to_be_bytes();
            if index == required || DEFAULT_FEATURES.contains(&&tag) {
                let indices = record.feature(features.offset_data())?.lookup_list_indices();
                lookups.extend(indices.iter().map(|it| usize::from(it.get())));
            }
        }
    }
    Ok(lookups)
}
