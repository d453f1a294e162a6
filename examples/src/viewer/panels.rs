//! The viewer's panels and dialogs.

use super::{Command, Dialog, Document, Viewer, tree};
use crate::model::compatible;
use ashglow::egui::{self, Align2, ComboBox, Grid, Panel, ProgressBar, TextEdit, Ui, Window};
use ashglow::{BackendChoice, GizmoMode, Player};

const KEYS: [(&str, &str); 14] = [
    ("Drag", "Orbit, or pan in a flat view"),
    ("Right or middle drag", "Pan"),
    ("Wheel, pinch", "Zoom to the pointer"),
    ("Click, Shift and drag", "Select; with Ctrl, add or take away"),
    ("W, E, R", "Move, rotate, scale"),
    ("F", "Frame the selection"),
    ("4", "One view, or four"),
    ("G", "Grid"),
    ("Space", "Pause or play"),
    ("B, S", "Next backend; statistics"),
    ("P", "Screenshot"),
    ("Ctrl+O, or drop a file", "Open"),
    ("Ctrl+S", "Save"),
    ("Esc", "Select nothing, and then quit"),
];

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    Panel::bottom("status").show(ui, |ui| ui.horizontal(|ui| status(ui, viewer)));
    Panel::left("side").default_size(230.0).show(ui, |ui| side(ui, viewer));
    viewer.area = (ui.available_rect_before_wrap() * ui.zoom_factor()).into();
    if let Some(open) = viewer.dialog.take() {
        viewer.dialog = dialog(ui, viewer, open);
    }
}

fn status(ui: &mut Ui, viewer: &Viewer) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    match &viewer.loading {
        Some((path, loading)) => {
            ui.add(ProgressBar::new(loading.progress()).text(format!("Reading {}", path.display())))
        }
        None if viewer.message.is_empty() => {
            ui.label(format!("{} · H: help", viewer.controls.backend.1))
        }
        None => ui.label(&viewer.message),
    };
}

fn side(ui: &mut Ui, viewer: &mut Viewer) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.button("Open").clicked().then(|| viewer.dialog = Some(Dialog::Open(String::new())));
        ui.button("Screenshot").clicked().then(|| viewer.commands.push(Command::Screenshot));
        ui.button("Help").clicked().then(|| viewer.dialog = Some(Dialog::Help));
    });
    let Some(document) = &mut viewer.document else { return };
    ui.horizontal(|ui| {
        ui.button("Save as").clicked().then(|| viewer.commands.push(Command::Save));
        ui.add(TextEdit::singleline(&mut document.save_as).desired_width(f32::INFINITY));
    });
    ui.separator();
    let backend = viewer.controls.backend.0;
    ComboBox::from_label("Backend").selected_text(backend.to_string()).show_ui(ui, |ui| {
        let chosen = BackendChoice::TIERS
            .into_iter()
            .filter(|&tier| ui.selectable_label(tier == backend, tier.to_string()).clicked());
        viewer.controls.wanted_backends.extend(chosen);
    });
    cameras(ui, document);
    if let Err(error) = animations(ui, document) {
        viewer.message = error.to_string();
    }
    ui.horizontal(|ui| {
        ui.checkbox(&mut viewer.is_split, "Four views");
        ui.checkbox(&mut viewer.has_grid, "Grid");
    });
    ui.horizontal(|ui| {
        for (mode, name) in
            [(GizmoMode::Move, "Move"), (GizmoMode::Rotate, "Rotate"), (GizmoMode::Scale, "Scale")]
        {
            ui.selectable_value(&mut viewer.gizmo.mode, mode, name);
        }
    });
    ui.separator();
    // An edit to a model that is about to be replaced would be lost.
    ui.add_enabled_ui(viewer.loading.is_none(), |ui| tree::show(ui, document));
}

fn cameras(ui: &mut Ui, Document { scene, views, .. }: &mut Document) {
    let name = |id| scene.node(id).ok().and_then(|node| node.name()).unwrap_or("(unnamed)");
    ComboBox::from_label("Camera")
        .selected_text(views.riding.map_or("Free", name))
        .truncate()
        .show_ui(ui, |ui| {
            ui.selectable_value(&mut views.riding, None, "Free");
            scene.cameras().for_each(|node| {
                _ = ui.selectable_value(&mut views.riding, Some(node.id()), name(node.id()))
            });
        });
}

fn animations(ui: &mut Ui, document: &mut Document) -> ashglow::Result<()> {
    let (all, mut chosen) = (document.scene.animations(), None);
    let playing = document.playback.as_ref().map_or("At rest", |it| &it.name);
    ComboBox::from_label("Animation").selected_text(playing).truncate().show_ui(ui, |ui| {
        let each =
            all.iter().zip(1..).map(|(it, number)| (format!("{number}. {}", it.name()), vec![it]));
        let together = (all.len() > 1).then(|| ("All".into(), compatible(all).collect()));
        for (name, animations) in
            [("At rest".into(), vec![])].into_iter().chain(together).chain(each)
        {
            if ui.selectable_label(name == playing, &name).clicked() {
                chosen = Some((name, animations.into_iter().map(Player::new).collect()));
            }
        }
    });
    chosen.map_or(Ok(()), |(name, players): (String, _)| document.play(&name, players))
}

/// Returns the dialog that is open afterwards.
fn dialog(ui: &mut Ui, viewer: &mut Viewer, mut open: Dialog) -> Option<Dialog> {
    let title = match open {
        Dialog::Help => "Keys",
        Dialog::Open(_) => "Open",
        Dialog::Unsaved(_) => "Unsaved edits",
    };
    let (mut stays, mut is_done) = (true, false);
    Window::new(title)
        .open(&mut stays)
        .collapsible(false)
        .resizable(false)
        .anchor(Align2::CENTER_CENTER, [0.0; 2])
        .show(ui, |ui| match &mut open {
            Dialog::Help => {
                Grid::new("keys").striped(true).show(ui, |ui| {
                    for (keys, effect) in KEYS {
                        ui.strong(keys);
                        ui.label(effect);
                        ui.end_row();
                    }
                });
            }
            Dialog::Open(path) => {
                let field = ui.add(TextEdit::singleline(path).hint_text("The path of a model"));
                let [enter, escape] = [egui::Key::Enter, egui::Key::Escape]
                    .map(|key| ui.input(|input| input.key_pressed(key)));
                is_done = enter || escape;
                enter.then(|| viewer.leave(Command::Open(path.trim().into())));
                (!is_done).then(|| field.request_focus());
            }
            Dialog::Unsaved(next) => {
                ui.horizontal(|ui| {
                    for (name, commands) in [
                        ("Save", vec![Command::Save, next.clone()]),
                        ("Discard", vec![next.clone()]),
                        ("Cancel", vec![]),
                    ] {
                        if ui.button(name).clicked() {
                            (viewer.commands, is_done) = (commands, true);
                        }
                    }
                });
            }
        });
    viewer.dialog.take().or((stays && !is_done).then_some(open))
}
