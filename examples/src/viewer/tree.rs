//! The panel's list of nodes. Only the rows in sight are laid out, so a large scene costs little.

use super::Document;
use ashglow::NodeId;
use ashglow::egui::{ScrollArea, Sense, TextWrapMode, Ui, collapsing_header::paint_default_icon};

const INDENT: f32 = 10.0;
const DEEPEST_INDENT: usize = 12;

/// Each node whose ancestors are all unfolded, with its depth.
fn rows(document: &Document) -> Vec<(NodeId, usize)> {
    let (scene, mut rows) = (&document.scene, vec![]);
    let mut open = Vec::from_iter(scene.node(scene.root()).map(|root| root.children()));
    while let Some(siblings) = open.last_mut() {
        let Some(node) = siblings.next() else {
            open.pop();
            continue;
        };
        rows.push((node.id(), open.len() - 1));
        open.extend(document.unfolded.contains(&node.id()).then(|| node.children()));
    }
    rows
}

pub fn show(ui: &mut Ui, document: &mut Document) {
    let (rows, height) = (rows(document), ui.spacing().interact_size.y);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, rows.len(), |ui, shown| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        for &(id, depth) in &rows[shown] {
            ui.horizontal(|ui| row(ui, document, id, depth));
        }
    });
}

fn row(ui: &mut Ui, document: &mut Document, id: NodeId, depth: usize) -> ashglow::Result<()> {
    let node = document.scene.node(id)?;
    let name = node.display_name().unwrap_or("(unnamed)".into());
    let mut is_active = node.is_active();
    ui.add_space(INDENT * depth.min(DEEPEST_INDENT) as f32);
    let arrow = ui.allocate_response([12.0, 12.0].into(), Sense::click());
    if node.children().next().is_some() {
        paint_default_icon(ui, document.unfolded.contains(&id).into(), &arrow);
        if arrow.clicked() && !document.unfolded.remove(&id) {
            document.unfolded.insert(id);
        }
    }
    if ui.checkbox(&mut is_active, "").changed() {
        document.scene.node_mut(id)?.set_active(is_active);
        document.is_edited = true;
    }
    if ui.selectable_label(document.selection.contains(&id), name).clicked() {
        document.select([id], ui.input(|input| input.modifiers.command));
    }
    Ok(())
}
