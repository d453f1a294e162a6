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
    /// As many as the app asked for.
    pub samples: u32,
    pub role: Role,
}

/// A section that a sheet needs drawn to a target of the renderer's own.
pub struct Aside {
    pub sheet: usize,
    /// How many sections of all sheets come before it. With `None`, it comes before the sheet's first.
    pub after: Option<usize>,
    pub target: TextureId,
    pub name: &'static str,
    pub section: Section,
    pub fills_target: bool,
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
    /// In the order that they are to be drawn in, among those of one sheet and place.
    pub asides: Vec<Aside>,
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
        self.asides.clear();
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
        self.by_sheet.extend(self.sections.iter().map(|it| it.0).zip(0..));
        let own = self.sections.iter().map(|(sheet, section)| (*sheet, section, false));
        for (sheet, section, may_show_itself) in
            own.chain(self.asides.iter().map(|it| (it.sheet, &it.section, it.after.is_some())))
        {
            let sampled = frame
                .draws_of(section)
                .iter()
                .flat_map(|draw| frame.textures_of(draw))
                .filter_map(|binding| self.sheet_of.get(&binding.texture));
            self.shows.extend(
                sampled
                    .filter(|&&shown| shown != sheet || !may_show_itself)
                    .map(|&shown| (sheet, shown)),
            );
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

    /// The sheet is one pass, unless an aside comes between its sections.
    fn emit(&self, index: usize, frame: &mut Frame) {
        let (sheet, asides) =
            (&self.sheets[index], self.asides.iter().filter(|it| it.sheet == index));
        let put_aside = |aside: &Aside, frame: &mut Frame| {
            if frame.passes.last().is_none_or(|last| last.target != aside.target) {
                open(frame, aside.target, None, || aside.name.into());
            }
            extend(frame, &aside.section, aside.fills_target);
        };
        asides.clone().filter(|it| it.after.is_none()).for_each(|aside| put_aside(aside, frame));
        let black = matches!(sheet.role, Role::Window(..)).then_some([0.0, 0.0, 0.0, 1.0]);
        open(frame, sheet.texture, black, || sheet.label());

        let mut between = asides.filter(|it| it.after.is_some()).peekable();
        for place in seconds(&self.by_sheet, index) {
            while let Some(aside) = between.next_if(|it| it.after <= Some(place)) {
                put_aside(aside, frame);
            }
            if frame.passes.last().is_some_and(|last| last.target != sheet.texture) {
                open(frame, sheet.texture, None, || sheet.label());
            }
            let section = &self.sections[place].1;
            extend(frame, section, Some(section.rect) == sheet.pixels_under(sheet.tile));
        }
    }
}

fn open(
    frame: &mut Frame,
    target: TextureId,
    clear_color: Option<[f32; 4]>,
    label: impl FnOnce() -> String,
) {
    let end = frame.sections.len() as u32;
    frame.pass_labels.extend(frame.is_profiled.then(label));
    frame.passes.push(Pass { target, clear_color, sections: end..end });
}

/// Adds a section to the last pass.
fn extend(frame: &mut Frame, section: &Section, fills_target: bool) {
    let (Some(pass), mut section) = (frame.passes.last_mut(), section.clone()) else { return };
    if pass.sections.is_empty() {
        // A pass starts with depth cleared, and clears colour most cheaply as it starts.
        section.clear_depth = false;
        pass.clear_color = section.clear_color.take_if(|_| fills_target).or(pass.clear_color);
    }
    pass.sections.end += 1;
    frame.sections.push(section);
}
