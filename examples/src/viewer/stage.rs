//! The layer under the panels: the views, their input, and the commands.

use super::{Command, Dialog, Document, Viewer, views};
use crate::args::Picture;
use crate::{output, terminal};
use ashglow::glam::Vec2;
use ashglow::{
    AppLayer, Button, Color, Context, Destination, Effect, Error, Event, Frame, GizmoMode, Key,
    Path, Rect, RenderTarget, Renderer, Result, Router, Stroke, TextStyle, View, Viewport,
};
use std::time::Duration;

/// A pointer that strays less than this while its button is down has clicked.
const CLICK: f32 = 4.0;
const SELECTED: Color = Color::hex(0xff9f1c);

#[derive(Default)]
pub struct Stage {
    router: Router,
    is_pressed: bool,
    /// Where the left button went down, until it has strayed.
    click: Option<Vec2>,
    /// The one that last touched or moved.
    finger: u64,
    /// The two corners of a selection that is being dragged out.
    band: Option<[Vec2; 2]>,
}

fn view(document: &Document, index: usize, rect: Rect) -> View<'_> {
    document
        .shot
        .view(&document.scene, document.views.camera(index, &document.scene))
        .viewport(Viewport::Pixels(rect))
}

impl Stage {
    fn point(&mut self, event: &Event, viewer: &mut Viewer, context: &Context) -> Result<bool> {
        let rects = views::rects(viewer.area, viewer.is_split);
        let (Some(index), Some(document)) =
            (self.router.route(event, &rects), &mut viewer.document)
        else {
            return Ok(false);
        };
        let (rect, surface, adds) = (rects[index], context.surface(), context.modifiers().command);

        if let Some(node) = document.editable().filter(|_| viewer.loading.is_none()) {
            let (projector, was_dragging) =
                (view(document, index, rect).projector(surface)?, viewer.gizmo.is_dragging());
            if viewer.gizmo.handle(event, &projector, &mut document.scene, node)? {
                if was_dragging && matches!(event, Event::Moved(_)) {
                    document.is_edited = true;
                    viewer.message.clear();
                }
                return Ok(true);
            }
        }
        match (event, self.band, self.click) {
            (&Event::Pressed(Button::Left, at), ..) if context.modifiers().shift => {
                self.band = Some([at; 2])
            }
            (&Event::Moved(to), Some([from, _]), _) => self.band = Some([from, to]),
            (Event::Released(Button::Left, _), Some([min, max]), _) => {
                self.band = None;
                document.select(
                    view(document, index, rect).picker(surface)?.within(Rect { min, max }),
                    adds,
                );
            }
            (Event::FocusLost, Some(_), _) => self.band = None,
            (&Event::Touch { finger, .. }, ..) => {
                // A second finger makes it a pinch.
                self.click.take_if(|_| self.finger != finger);
                self.finger = finger;
                return Ok(false);
            }
            (&Event::Moved(to), _, Some(from)) if from.distance(to) < CLICK => return Ok(false),
            (_, _, click) => {
                self.click =
                    if let Event::Pressed(Button::Left, at) = *event { Some(at) } else { None };
                let is_click = click.is_some() && matches!(event, Event::Released(Button::Left, _));
                if let Some(at) = click.filter(|_| is_click) {
                    document.select(
                        view(document, index, rect)
                            .picker(surface)?
                            .nearest(at)
                            .map(|hit| hit.node),
                        adds,
                    );
                }
                return Ok(document.views.steer(index, event, rect, &document.scene) || is_click);
            }
        }
        Ok(true)
    }
}

impl Viewer {
    fn press(&mut self, key: Key, with_command: bool) -> bool {
        match (key, with_command, &mut self.document) {
            (Key::Character('o'), true, _) => self.dialog = Some(Dialog::Open(String::new())),
            (Key::Character('s'), true, _) => self.commands.push(Command::Save),
            (Key::Character('p'), ..) => self.commands.push(Command::Screenshot),
            (Key::Character('h') | Key::Function(1), ..) => self.dialog = Some(Dialog::Help),
            (Key::Character('4'), ..) => self.is_split ^= true,
            (Key::Character('g'), ..) => self.has_grid ^= true,
            (Key::Character('w'), ..) => self.gizmo.mode = GizmoMode::Move,
            (Key::Character('e'), ..) => self.gizmo.mode = GizmoMode::Rotate,
            (Key::Character('r'), ..) => self.gizmo.mode = GizmoMode::Scale,
            (Key::Character('f'), _, Some(it)) => {
                it.bounds().into_iter().for_each(|bounds| it.views.frame(bounds))
            }
            (Key::Character(' '), _, Some(Document { playback: Some(it), .. })) => {
                it.is_running ^= true
            }
            (Key::Escape, ..) if self.dialog.is_some() => self.dialog = None,
            (Key::Escape, _, Some(it)) if !it.selection.is_empty() => it.selection.clear(),
            (Key::Escape, ..) => self.leave(Command::Quit),
            _ => return false,
        }
        true
    }

    /// Returns what to tell the user.
    fn carry_out(
        &mut self,
        command: Command,
        renderer: &mut Renderer,
        context: &mut Context,
    ) -> anyhow::Result<String> {
        match (command, &mut self.document) {
            (Command::Open(path), _) => {
                self.loading =
                    Some((path.clone(), self.controls.args.picture.loading.loader().spawn(path)))
            }
            (Command::Quit, _) => context.exit(),
            (Command::Save, Some(document)) => return document.save(),
            (Command::Screenshot, Some(document)) => {
                let (scale, name) =
                    (context.surface().scale_factor(), output::unused_name(&document.stem, "png"));
                let target = RenderTarget::new(
                    (self.area.size() * scale).to_array().map(|side| side.round() as u32),
                );
                let target = target
                    .with_scale_factor(scale)
                    .with_samples(self.controls.args.picture.samples());
                let area = Rect::at(Vec2::ZERO, self.area.size());
                let draw = |frame: &mut Frame| {
                    document.shot.backdrop(frame, (&target).into());
                    let rects = views::rects(area, self.is_split).into_iter().enumerate();
                    rects
                        .for_each(|(index, rect)| frame.draw(&target, view(document, index, rect)));
                };
                output::save(&renderer.capture(&target, draw)?, name.as_ref())?;
                return Ok(format!("Saved {name}"));
            }
            (_, None) => {}
        }
        Ok(String::new())
    }

    fn finish_loading(&mut self, context: &mut Context) -> anyhow::Result<()> {
        let Some((path, loading)) = self.loading.take_if(|(_, loading)| loading.is_finished())
        else {
            return Ok(());
        };
        // The names and places on the command line were for the first file.
        let mut picture = self.controls.args.picture.clone();
        if self.document.is_some() {
            picture = Picture { camera: None, animation: None, eye: None, target: None, ..picture };
            picture.loading.variant = None;
        }
        let document = Document::new(loading.wait()?, &path, &picture, &self.surroundings)?;
        context
            .window()
            .set_title(&format!("Ashglow: {}", path.file_name().unwrap_or_default().display()));
        context.request_redraw();
        (self.message, self.document) = (document.scene.warnings().join("; "), Some(document));
        Ok(())
    }

    fn report(&mut self, error: &anyhow::Error) {
        self.message = format!("{error:#}");
        terminal::complain(format_args!("error: {error:#}"));
    }
}

impl AppLayer<Viewer> for Stage {
    fn event(&mut self, event: &Event, viewer: &mut Viewer, context: &mut Context) -> Result<bool> {
        self.is_pressed = matches!(event, Event::Pressed(..))
            || self.is_pressed && !matches!(event, Event::Released(..) | Event::FocusLost);
        match event {
            // A key could take away the view or the node that a drag is to end in.
            Event::KeyDown(..) if self.is_pressed => {}
            // Commands wait for a frame, and a hidden window has none.
            Event::CloseRequested if !viewer.is_edited() => context.exit(),
            Event::KeyDown(key, with) => return Ok(viewer.press(*key, with.command)),
            Event::Dropped(path) => viewer.leave(Command::Open(path.clone())),
            Event::CloseRequested => viewer.leave(Command::Quit),
            _ => return self.point(event, viewer, context),
        }
        Ok(true)
    }

    fn update(
        &mut self,
        renderer: &mut Renderer,
        viewer: &mut Viewer,
        context: &mut Context,
    ) -> Result<()> {
        for command in std::mem::take(&mut viewer.commands) {
            context.request_redraw();
            match viewer.carry_out(command, renderer, context) {
                Ok(message) => viewer.message = message,
                // What was to follow a save must not happen without it.
                Err(error) => {
                    viewer.report(&error);
                    break;
                }
            }
        }
        match viewer.finish_loading(context) {
            Err(error) if viewer.document.is_none() => {
                return Err(Error::Invalid(format!("{error:#}")));
            }
            Err(error) => {
                viewer.report(&error);
                context.request_redraw();
            }
            Ok(()) if viewer.loading.is_some() => {
                context.request_redraw_after(Duration::from_millis(30))
            }
            Ok(()) => {}
        }
        if viewer.document.as_mut().is_some_and(|it| it.advance(context.delta().as_secs_f32())) {
            context.request_redraw();
        }
        Ok(())
    }

    fn draw(
        &mut self,
        frame: &mut Frame,
        viewer: &mut Viewer,
        context: &mut Context,
    ) -> Result<()> {
        let to = Destination::from(context.surface());
        let Some(document) = &viewer.document else {
            frame.clear(to, Color::hex(0x1b212c));
            return Ok(());
        };
        document.shot.backdrop(frame, to);
        let outline =
            [Effect::Outline { nodes: document.selection.clone(), color: SELECTED, width: 2.5 }];
        let rects = views::rects(viewer.area, viewer.is_split);
        for (index, &rect) in rects.iter().enumerate() {
            let view = view(document, index, rect).effects(if document.selection.is_empty() {
                &[]
            } else {
                &outline
            });
            frame
                .draw(to, if viewer.has_grid { view.guides(&document.views.guides) } else { view });
        }
        let (mut canvas, faint) = (frame.canvas(to), Color::hex(0x9aa7bb));
        for (index, &rect) in rects.iter().enumerate() {
            if let Some(node) = document.editable().filter(|_| viewer.loading.is_none()) {
                viewer.gizmo.draw(
                    &mut canvas,
                    &view(document, index, rect).projector(to)?,
                    document.scene.node(node)?,
                );
            }
            if viewer.is_split {
                canvas.stroke(
                    &Path::rounded_rect(rect, 0.0),
                    &Stroke::new(1.0),
                    faint.with_alpha(0.4),
                );
                canvas.text(
                    views::NAMES[index],
                    rect.min + 8.0,
                    &TextStyle::new(13.0).color(faint),
                );
            }
        }
        if let Some([from, to]) = self.band {
            canvas.rect(Rect { min: from.min(to), max: from.max(to) }, SELECTED.with_alpha(0.2));
        }
        drop(canvas);
        viewer.controls.finish_frame(frame, context);
        Ok(())
    }
}
