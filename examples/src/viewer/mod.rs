//! The viewer and editor that `ashglow run` opens a model in.

mod document;
mod panels;
mod stage;
mod tree;
mod views;

use crate::args::Run;
use crate::controls::{Controls, Housekeeping};
use crate::shot::Surroundings;
use anyhow::Context;
use ashglow::{Gizmo, Gui, Loading, Rect, Runner, Stack};
use document::Document;
use std::path::PathBuf;

/// What the layers share.
pub struct Viewer {
    controls: Controls,
    surroundings: Surroundings,
    /// `None` until the first file has been read.
    document: Option<Document>,
    loading: Option<(PathBuf, Loading)>,
    /// What the panels leave.
    area: Rect,
    is_split: bool,
    has_grid: bool,
    gizmo: Gizmo,
    dialog: Option<Dialog>,
    commands: Vec<Command>,
    message: String,
}

/// What keys and buttons ask for. It is carried out before the next frame.
#[derive(Clone)]
enum Command {
    Open(PathBuf),
    Save,
    Screenshot,
    Quit,
}

enum Dialog {
    Help,
    /// With the path so far.
    Open(String),
    /// This would throw away edits.
    Unsaved(Command),
}

pub fn run(runner: Runner, loading: Loading, args: &Run) -> anyhow::Result<()> {
    // The file is read while the window opens, but a mistyped name should open none.
    std::fs::metadata(&args.subject).with_context(|| args.subject.display().to_string())?;
    let viewer = Viewer {
        controls: Controls::new(args),
        surroundings: Surroundings::load(&args.picture)?,
        document: None,
        loading: Some((args.subject.clone(), loading)),
        area: Rect::default(),
        is_split: false,
        has_grid: true,
        gizmo: Gizmo::default(),
        dialog: None,
        commands: vec![],
        message: String::new(),
    };
    Ok(runner.run(
        Stack::new(viewer)
            .layer(Housekeeping)
            .layer(stage::Stage::default())
            .layer(Gui::new(panels::show)),
    )?)
}

impl Viewer {
    fn is_edited(&self) -> bool {
        self.document.as_ref().is_some_and(|it| it.is_edited)
    }

    /// Asks first, if there are edits that have not been saved.
    fn leave(&mut self, command: Command) {
        match self.is_edited() {
            true => self.dialog = Some(Dialog::Unsaved(command)),
            false => self.commands.push(command),
        }
    }
}

impl AsMut<Controls> for Viewer {
    fn as_mut(&mut self) -> &mut Controls {
        &mut self.controls
    }
}
