//! Gathers a frame's sections by target, and orders the targets so that each is finished before
//! another shows it.

use crate::gpu::{Gpu, blit};
use crate::{Error, Rect, RenderTarget, Result, Rotation, Sampler};
use ashglow_backend::{
    Frame, Pass, PixelRect, Present, Section, SurfaceId, TextureBinding, TextureId,
};
use glam::Vec2;
use rustc_hash::FxHashMap;

/// A target or surface that is drawn in this frame.
#[derive(Clone)]
pub struct Sheet {
    pub texture: TextureId,
    /// Of the whole picture, in pixels.
    pub size: Vec2,
    pub scale_factor: f32,
    /// The part of the picture that the texture holds: all of it, unless it is drawn in tiles.
    pub tile: Rect,
    pub role: Role,
}

#[derive(Clone)]
pub enum Role {
    Offscreen(RenderTarget),
    Window(SurfaceId, Rotation, Sampler),
}

impl Sheet {
    fn label(&self) -> String {
        match &self.role {
            Role::Offscreen(target) => target.label(),
            Role::Window(..) => "a window".into(),
        }
    }

    /// The pixels of the texture that a rectangle of the picture, in whole pixels, falls on.
    pub fn pixels_under(&self, rect: Rect) -> Option<PixelRect> {
        let shown = rect.intersection(self.tile)?;
        let whole = |point: Vec2| point.to_array().map(|n| n as u32);
        Some(PixelRect { origin: whole(shown.min - self.tile.min), size: whole(shown.size()) })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    /// On the path that is being followed. Meeting it again is a cycle.
    Visiting,
    Done,
}

#[derive(Default)]
pub struct Passes {
    pub sheets: Vec<Sheet>,
    sheet_of: FxHashMap<TextureId, usize>,
    /// Each with its sheet, in the order that the app asked for them.
    pub sections: Vec<(usize, Section)>,
    /// Sheets and sections, sorted. The second of each pair is an index into `sections`.
    by_sheet: Vec<(usize, usize)>,
    /// The first sheet shows the second. Sorted.
    shows: Vec<(usize, usize)>,
    progress: Vec<Progress>,
    path: Vec<usize>,
}

/// The second halves of the sorted pairs whose first half is `first`.
fn seconds(pairs: &[(usize, usize)], first: usize) -> impl Iterator<Item = usize> {
    let start = pairs.partition_point(|pair| pair.0 < first);
    pairs[start..].iter().take_while(move |pair| pair.0 == first).map(|pair| pair.1)
}

impl Passes {
    pub fn clear(&mut self) {
        self.sheets.clear();
        self.sheet_of.clear();
        self.sections.clear();
    }

    pub fn add(&mut self, sheet: Sheet) -> usize {
        let index = *self.sheet_of.entry(sheet.texture).or_insert(self.sheets.len());
        match self.sheets.get_mut(index) {
            Some(known) => *known = sheet,
            None => self.sheets.push(sheet),
        }
        index
    }

    /// Fills in the frame's passes, sections and presents.
    pub fn arrange(&mut self, gpu: &mut Gpu, frame: &mut Frame) -> Result<()> {
        self.by_sheet.clear();
        self.shows.clear();
        for (index, (sheet, section)) in self.sections.iter().enumerate() {
            self.by_sheet.push((*sheet, index));
            let sampled = frame
                .draws_of(section)
                .iter()
                .flat_map(|draw| frame.textures_of(draw))
                .filter_map(|binding| self.sheet_of.get(&binding.texture));
            self.shows.extend(sampled.map(|&shown| (*sheet, shown)));
        }
        self.by_sheet.sort_unstable();
        self.shows.sort_unstable();
        self.shows.dedup();

        self.progress.clear();
        self.progress.resize(self.sheets.len(), Progress::Waiting);
        self.path.clear();
        (0..self.sheets.len()).try_for_each(|sheet| self.visit(sheet, frame))?;

        // Last first: a surface that was resized in mid-frame shows its newest picture.
        for sheet in self.sheets.iter().rev() {
            if let Role::Window(surface, rotation, sampler) = sheet.role
                && frame.presents.iter().all(|present| present.surface != surface)
            {
                let draw =
                    blit(gpu, frame, TextureBinding { texture: sheet.texture, sampler }, rotation)?;
                frame.presents.push(Present { surface, draw });
            }
        }
        Ok(())
    }

    /// Emits the passes of all that `first` shows, and then its own.
    fn visit(&mut self, first: usize, frame: &mut Frame) -> Result<()> {
        if self.progress[first] == Progress::Waiting {
            self.path.push(first);
        }
        while let Some(&sheet) = self.path.last() {
            self.progress[sheet] = Progress::Visiting;
            let unfinished =
                seconds(&self.shows, sheet).find(|&shown| self.progress[shown] != Progress::Done);
            match unfinished {
                Some(shown) if self.progress[shown] == Progress::Visiting => {
                    return Err(self.cycle_from(shown));
                }
                Some(shown) => self.path.push(shown),
                None => {
                    self.emit(sheet, frame);
                    self.progress[sheet] = Progress::Done;
                    self.path.pop();
                }
            }
        }
        Ok(())
    }

    fn cycle_from(&self, start: usize) -> Error {
        let cycle = self.path.iter().copied().skip_while(|&sheet| sheet != start).chain([start]);
        Error::TargetCycle(cycle.map(|sheet| self.sheets[sheet].label()).collect())
    }

    fn emit(&self, index: usize, frame: &mut Frame) {
        let (sheet, first) = (&self.sheets[index], frame.sections.len());
        frame
            .sections
            .extend(seconds(&self.by_sheet, index).map(|section| self.sections[section].1.clone()));
        let mut clear_color =
            matches!(sheet.role, Role::Window(..)).then_some([0.0, 0.0, 0.0, 1.0]);
        if let Some(opening) = frame.sections.get_mut(first) {
            // A pass starts with depth cleared, and clears colour most cheaply as it starts.
            opening.clear_depth = false;
            if Some(opening.rect) == sheet.pixels_under(sheet.tile) {
                clear_color = opening.clear_color.take().or(clear_color);
            }
        }
        frame.pass_labels.extend(frame.is_profiled.then(|| sheet.label()));
        frame.passes.push(Pass {
            target: sheet.texture,
            clear_color,
            sections: first as u32..frame.sections.len() as u32,
        });
    }
}
