//! Every path that shapes text, against HarfBuzz's own `hb-shape`.

#![cfg(target_os = "linux")]

use super::engine::Engine;
use super::layout::Laid;
use super::{Glyph, PlainShaper};
use crate::{Font, TextStyle};
use glam::Vec2;
use std::process::Command;

const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const INTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fonts/Inter-Regular.otf");
const VARIABLE: &str = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";
const CJK: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

fn noto(name: &str) -> String {
    format!("/usr/share/fonts/truetype/noto/Noto{name}.ttf")
}

/// A font file, with its em as the size so that positions come out in font units.
struct Sample {
    path: String,
    options: Vec<String>,
    style: TextStyle,
}

impl Sample {
    fn new(path: &str, index: u32, em: f32) -> Self {
        let style = TextStyle::new(em).font(&Font::load_from_collection(path, index).unwrap());
        Self { path: path.into(), options: vec![format!("--face-index={index}")], style }
    }

    /// The glyphs of each line, and where the pen ends.
    fn by_harfbuzz(&self, lines: &[&str]) -> Vec<(Vec<Glyph>, f32)> {
        let mut command = Command::new("hb-shape");
        command
            .args(["--no-glyph-names", "--output-format=json", "--language=und"])
            .args(&self.options);
        let output =
            command.arg(&self.path).arg(format!("--text={}", lines.join("\n"))).output().unwrap();
        let parse = |line: &str| {
            let mut pen = 0.0;
            let place = |glyph: &serde_json::Value| {
                let [id, dx, dy, advance] =
                    ["g", "dx", "dy", "ax"].map(|key| glyph[key].as_f64().unwrap() as f32);
                let position = Vec2::new(pen + dx, -dy);
                pen += advance;
                Glyph { id: id as u16, position }
            };
            let glyphs = serde_json::from_str::<Vec<_>>(line).unwrap().iter().map(place).collect();
            (glyphs, pen)
        };
        String::from_utf8(output.stdout).unwrap().lines().map(parse).collect()
    }

    /// Returns how many of the lines the plain path took.
    fn check(&self, lines: &[&str]) -> usize {
        let (mut engine, mut plain_lines) = (Engine::new(), 0);
        let mut shapers = [false, true].map(|forgetful| {
            let mut shaper = PlainShaper::default();
            shaper.forgetful = forgetful;
            shaper
        });
        let references = self.by_harfbuzz(lines);
        assert_eq!(references.len(), lines.len());
        for (line, (expected, width)) in lines.iter().zip(references) {
            let laid = Laid::new(&mut engine, (*line).into(), &[], &self.style);
            let compare = |path: &str, glyphs: &[Glyph]| {
                let in_font_units = |it: &Glyph| Glyph {
                    position: (it.position - Vec2::Y * laid.first_baseline()).round(),
                    ..*it
                };
                let found: Vec<_> = glyphs.iter().map(in_font_units).collect();
                assert_eq!(found, expected, "{line:?} in {} by {path}", self.path);
            };
            compare("parley", &laid.glyphs);
            assert_eq!(laid.size.x.round(), width, "{line:?} in {}", self.path);
            // The second time, the remembering shaper has every word already.
            for turn in [0, 0, 1] {
                if let Some((_, glyphs)) = shapers[turn].shape(line, &self.style).unwrap() {
                    compare(["pieces", "whole lines"][turn], glyphs);
                    plain_lines += turn;
                }
            }
        }
        assert!(!engine.has_system_fonts(), "{} has all of its text", self.path);
        plain_lines
    }
}

const LATIN: [&str; 9] = [
    "AVATAR To Wa LT. P, r. T A Y A",
    "office fluff waffle fi ffl",
    "a -> b => c 3x4 12:34 1 x 2 (A) -",
    "  two  spaces T  A",
    "Ångström Tiếng Việt",
    "n\u{303} o\u{308} e\u{301} q\u{323}\u{307}",
    "Καλημέρα κόσμε",
    "Здравствуйте, Гулливер. Т А",
    "x",
];

#[test]
fn latin_greek_and_cyrillic_are_shaped_as_harfbuzz_does() {
    for (path, em) in [
        (DEJAVU, 2048.0),
        (INTER, 2816.0),
        (&noto("Sans-Regular"), 1000.0),
        (&noto("Serif-Italic"), 1000.0),
    ] {
        assert_eq!(Sample::new(path, 0, em).check(&LATIN), LATIN.len());
    }
}

#[test]
fn random_ascii_is_shaped_as_harfbuzz_does() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut character = || match random.u8(..4) {
        0 => ' ',
        1 => random.choice("fil-><=x:1AVTY.".chars().collect::<Vec<_>>()).unwrap(),
        _ => random.char('!'..='~'),
    };
    let lines: Vec<String> = (0..150)
        .map(|_| format!("a{}z", (0..40).map(|_| character()).collect::<String>()))
        .collect();
    let lines: Vec<_> = lines.iter().map(String::as_str).collect();
    for (path, em) in [(DEJAVU, 2048.0), (INTER, 2816.0), (&noto("Serif-Regular"), 1000.0)] {
        assert_eq!(Sample::new(path, 0, em).check(&lines), lines.len());
    }
}

#[test]
fn other_scripts_are_shaped_as_harfbuzz_does() {
    // HarfBuzz 6 turns off `calt` for all Hangul and later versions only for jamo, which changes
    // the space between two Korean words in this font. So those are tried one at a time.
    let east_asian = [
        "안녕하세요",
        "세계",
        "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af}",
        "你好，世界。直骨",
        "こんにちは",
        "カタカナ",
    ];
    for index in [0, 2] {
        assert_eq!(Sample::new(CJK, index, 1000.0).check(&east_asian), east_asian.len());
    }
    Sample::new(&noto("SansArabic-Regular"), 0, 1000.0).check(&[
        "مرحبا بالعالم",
        "السَّلَامُ عَلَيْكُمْ",
        "لا إله",
    ]);
    Sample::new(&noto("SansHebrew-Regular"), 0, 1000.0).check(&["שלום עולם", "שָׁלוֹם"]);
    Sample::new(&noto("SansDevanagari-Regular"), 0, 1000.0)
        .check(&["नमस्ते दुनिया", "क्षत्रिय कृष्ण हिन्दी"]);
    Sample::new(&noto("SansThai-Regular"), 0, 1000.0).check(&["สวัสดีชาวโลก", "น้ำ ที่ ญู"]);
    Sample::new(&noto("ColorEmoji"), 0, 2048.0).check(&["🎉👍🏽👩‍🔬🇯🇵"]);
}

#[test]
fn a_variable_font_is_shaped_at_its_axes() {
    let mut sample = Sample::new(VARIABLE, 0, 2816.0);
    let regular = sample.by_harfbuzz(&LATIN);
    sample.options.push("--variations=wght=900".into());
    assert_ne!(sample.by_harfbuzz(&LATIN), regular);
    for style in [sample.style.clone().weight(900), sample.style.clone().variation(b"wght", 900.0)]
    {
        sample.style = style;
        assert_eq!(sample.check(&LATIN), LATIN.len());
    }
}

#[test]
fn a_word_is_shaped_once() {
    let (mut shaper, style) =
        (PlainShaper::default(), TextStyle::new(12.0).font(&Font::load(DEJAVU).unwrap()));
    let mut pieces_after = |text| {
        shaper.shape(text, &style).unwrap().unwrap();
        shaper.pieces()
    };
    assert_eq!(pieces_after("1 café naïve señor 2"), 3);
    assert_eq!(pieces_after("34 señor café café naïve 56"), 3);
}

#[test]
fn system_fonts_are_looked_at_only_when_a_character_is_missing() {
    let (mut engine, style) = (Engine::new(), TextStyle::new(12.0).wrap(50.0));
    Laid::new(&mut engine, "Wrapped\tΓειά, мир\r\n".into(), &[], &style);
    assert!(!engine.has_system_fonts());
    Laid::new(&mut engine, "你".into(), &[], &style);
    assert!(engine.has_system_fonts());
}
