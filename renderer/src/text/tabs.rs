//! Tab stops, which parley lacks. A tab is laid out as a space, widened to reach the next stop.

use super::engine::{Layout, Override};
use parley::StyleProperty;

/// From one stop to the next.
pub const INTERVAL: &str = "    ";
/// Any widening ends a run, and so the kerning across it. The trial layout must have the same runs.
const TRIAL_WIDENING: f32 = 1.0;

pub fn trial_widths(text: &str) -> Vec<Override> {
    text.match_indices('\t')
        .map(|(at, _)| (at..at + 1, StyleProperty::WordSpacing(TRIAL_WIDENING)))
        .collect()
}

/// Stops are counted from the start of the paragraph, however it wraps.
pub fn true_widths(text: &str, mut trial: Layout, interval: f32) -> Vec<Override> {
    trial.break_all_lines(None);
    let mut widths = vec![];
    for line in trial.lines() {
        let clusters = line.runs().flat_map(|run| run.clusters());
        let mut clusters: Vec<_> = clusters.map(|it| (it.text_range(), it.advance())).collect();
        clusters.sort_by_key(|(range, _)| range.start);
        let mut pen = 0.0;
        for (range, advance) in clusters {
            if text.get(range.clone()) == Some("\t") && interval > 0.0 {
                // As in CSS, a stop that is nearer than half a space is passed over.
                let stop =
                    (pen / interval + 0.5 / INTERVAL.len() as f32).floor() * interval + interval;
                widths.push((
                    range,
                    StyleProperty::WordSpacing(stop - pen - advance + TRIAL_WIDENING),
                ));
                pen = stop;
            } else {
                pen += advance;
            }
        }
    }
    widths
}
