//! Many scripts through the system's fonts, and what a paragraph can do.

use super::props::*;
use crate::shot::{Shot, Subject};
use ashglow::{Align, Destination, Frame, Rect, Result, TextLayout, TextStyle};

const GREETINGS: [(&str, &str, &str); 10] = [
    ("Korean", "ko", "안녕하세요, 세계"),
    ("Chinese", "zh", "你好，世界"),
    ("Japanese", "ja", "こんにちは、世界"),
    ("Arabic", "ar", "مرحبا بالعالم"),
    ("Hebrew", "he", "שָׁלוֹם עוֹלָם"),
    ("Hindi", "hi", "नमस्ते दुनिया"),
    ("Tamil", "ta", "வணக்கம் உலகம்"),
    ("Thai", "th", "สวัสดีชาวโลก"),
    ("Greek", "el", "Γειά σου, κόσμε"),
    ("Emoji", "en", "🎉 👩‍🔬 🇯🇵 ❤️ 👍🏽"),
];
const COLUMN: f32 = 500.0;

struct Scripts {
    paragraph: TextLayout,
}

pub fn build() -> Result<Box<dyn Subject>> {
    let plain =
        TextStyle::new(21.0).color(CHALK).wrap(COLUMN).line_height(1.5).align(Align::Justify);
    let paragraph = TextLayout::rich(
        &[
            ("A paragraph wraps, and mixes ", &plain),
            ("weights", &plain.clone().bold().color(GOLD)),
            (", ", &plain),
            ("slants", &plain.clone().italic().color(TEAL)),
            (", ", &plain),
            ("rules", &plain.clone().underline().color(SKY)),
            (" and ", &plain),
            ("sizes", &plain.clone().size(30.0).color(ROSE)),
            (
                ". Directions mix too: a selection that ends inside שלום עולם is in two parts, and the caret knows where every letter is.",
                &plain,
            ),
        ],
        &plain,
    )?;
    Ok(Box::new(Scripts { paragraph }))
}

impl Subject for Scripts {
    fn is_animated(&self) -> bool {
        false
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        let mut canvas = frame.canvas(to);
        title(&mut canvas, "Scripts", "What the font lacks comes from the system's fonts");
        for (row, (name, language, greeting)) in GREETINGS.into_iter().enumerate() {
            let y = 120.0 + row as f32 * 57.0;
            canvas.text(name, [33.0, y + 14.0], &TextStyle::new(14.0).color(PALETTE[row % 6]));
            canvas.text(
                greeting,
                [130.0, y],
                &TextStyle::new(32.0).color(CHALK).language(language).line_height(1.4),
            );
        }

        canvas.translate([700.0, 130.0]);
        let text = self.paragraph.text();
        let [start, end] = ["ends", "עולם"].map(|word| text.find(word).unwrap_or_default());
        for part in self.paragraph.selection(start..end) {
            canvas.rect(part, SKY.with_alpha(0.35));
        }
        canvas
            .layout(&self.paragraph, [0.0, 0.0])
            .rect(self.paragraph.caret(start).grown(0.5), EMBER);

        let line = TextStyle::new(18.0).color(CHALK).wrap(COLUMN - 24.0).max_lines(1);
        let long = "A line that is too long for its box is cut short at the last letter that fits";
        for (row, (text, align)) in [
            ("Left", Align::Left),
            ("Centre", Align::Center),
            ("Right", Align::Right),
            ("من اليمين إلى اليسار", Align::Start),
            (long, Align::Start),
        ]
        .into_iter()
        .enumerate()
        {
            let y = 260.0 + row as f32 * 58.0;
            canvas.rounded_rect(Rect::new(0.0, y, COLUMN, 46.0), 8.0, SLATE.with_alpha(0.6));
            canvas.text(text, [12.0, y + 12.0], &line.clone().align(align).line_height(1.2));
        }
    }
}
