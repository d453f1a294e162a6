use crate::stage::*;
use egui::{Color32, RawInput};

#[test]
fn egui_is_drawn_with_its_clips_text_and_a_view_as_a_widget() {
    let (scene, mut first) = (scene_of([plain_card(GREEN, 0.0).at([0.0, 1.0, 0.0])]), None);
    each_tier(|renderer| {
        let (mut painter, mut widget, mut events) =
            (GuiPainter::new(), ViewWidget::default(), vec![]);
        let target = RenderTarget::new([240, 160]).with_scale_factor(2.0);
        let press = egui::Event::PointerButton {
            pos: [10.0, 30.0].into(),
            button: egui::PointerButton::Primary,
            pressed: true,
            modifiers: Default::default(),
        };
        // The second run adds glyphs to a texture that has been drawn.
        for (text, input) in
            [("a", vec![]), ("Hello", vec![egui::Event::PointerMoved([10.0, 30.0].into()), press])]
        {
            let mut input =
                RawInput { events: input, max_texture_side: Some(2048), ..Default::default() };
            input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
                Some(2.0);
            let output = painter.context().run_ui(input, |ui| {
                events = widget.show(ui, [40.0, 40.0]).1;
                ui.colored_label(Color32::WHITE, text);
                let clipped = ui
                    .painter()
                    .with_clip_rect(egui::Rect::from_x_y_ranges(60.0..=80.0, 0.0..=20.0));
                clipped.rect_filled(
                    egui::Rect::from_x_y_ranges(50.0..=99.0, -9.0..=99.0),
                    0.0,
                    Color32::from_rgba_premultiplied(128, 0, 0, 128),
                );
            });
            painter.accept(output).unwrap();
            let mut frame = renderer.frame();
            frame.clear(&target, BLUE);
            painter.draw(&mut frame.canvas(&target));
            frame.draw(widget.target(), view(&scene));
            frame.finish().unwrap();
        }
        let image = renderer.read(&target).unwrap();
        for (at, color) in [
            ([40, 20], GREEN),
            ([40, 60], BLACK),
            ([81, 20], BLUE),
            ([120, 39], Color::rgb(128, 0, 127)),
            ([119, 39], BLUE),
            ([120, 40], BLUE),
        ] {
            assert_pixel(&image, at, color, 1);
        }
        assert!(
            events.contains(&Event::Pressed(Button::Left, Vec2::new(10.0, 30.0))),
            "{events:?}"
        );
        let text = image::imageops::crop_imm(&image, 0, 82, 120, 50).to_image();
        assert!(text.pixels().filter(|pixel| pixel[0] > 200).count() > 200, "the text is missing");
        assert_agree(first.get_or_insert(text.clone()), &text, Tolerance::FULL, "text");
    });
}
