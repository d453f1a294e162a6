//! What `ashglow run` draws over its subject.

use ashglow::{Color, Context, Frame, Rect, Stats, TextStyle};
use std::time::Duration;

const PANEL: Color = Color::BLACK.with_alpha(0.55);

fn style() -> TextStyle {
    TextStyle::new(13.0).color(Color::hex(0xc5cedd))
}

pub fn status_bar(frame: &mut Frame, context: &Context) {
    const HEIGHT: f32 = 24.0;
    let report = frame.report();
    let status = format!(
        "{} · {} · B: next backend · S: statistics · Esc: quit",
        report.tier, report.device.name
    );
    let mut canvas = frame.canvas(context.surface());
    let size = canvas.size();
    canvas.rect(Rect::new(0.0, size.y - HEIGHT, size.x, HEIGHT), PANEL);
    canvas.text(&status, [10.0, size.y - HEIGHT + 4.0], &style());
}

/// The last frame's cost, at the top right.
pub fn statistics(frame: &mut Frame, context: &Context) {
    const WIDTH: f32 = 190.0;
    const ROW: f32 = 18.0;
    let stats: Stats = context.last_frame().stats;
    let time = |time: Duration| format!("{:.2} ms", time.as_secs_f64() * 1e3);
    let rows = [
        ("Recording", time(stats.cpu_time)),
        ("Submitting", time(stats.submit_time)),
        ("GPU", stats.gpu_time.map_or("unknown".into(), time)),
        ("Draws", stats.draws.to_string()),
        ("Objects", stats.objects.to_string()),
        ("Culled", stats.culled.to_string()),
        ("Triangles", stats.triangles.to_string()),
        ("Uploaded", format!("{} KiB", stats.uploaded_bytes.div_ceil(1 << 10))),
        ("Memory", format!("{} MiB", stats.device_bytes.div_ceil(1 << 20))),
    ];
    let mut canvas = frame.canvas(context.surface());
    let left = canvas.size().x - WIDTH - 16.0;
    canvas.translate([left, 16.0]);
    canvas.rounded_rect(Rect::new(0.0, 0.0, WIDTH, ROW * rows.len() as f32).grown(8.0), 6.0, PANEL);
    for (name, value) in rows {
        canvas
            .text(name, [0.0, 0.0], &style())
            .text(&value, [100.0, 0.0], &style())
            .translate([0.0, ROW]);
    }
}
