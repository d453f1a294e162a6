//! `ashglow render`.

use crate::args::{Picture, Render};
use crate::output::{self, Folder, Inputs};
use crate::shot::{Opening, Shot, Subject, Surroundings};
use crate::terminal;
use anyhow::{Result, ensure};
use ashglow::image::RgbaImage;
use ashglow::{Options, RenderTarget, Renderer};
use indicatif::ProgressBar;
use std::path::{Path, is_separator};

pub fn render(options: Options, Render { subjects, output, picture }: &Render) -> Result<()> {
    let mut inputs = Inputs::default();
    inputs.add(subjects).add(&picture.environment);
    let is_folder = output.is_dir() || output.to_string_lossy().ends_with(is_separator);
    if let ([subject], false) = (&subjects[..], is_folder) {
        output::check_is_png(output)?;
        inputs.check(output)?;
        // The file is read while the device starts.
        let opening = Opening::start(subject, picture);
        let mut offscreen = Offscreen::new(options, picture)?;
        let subject = opening.finish()?;
        inputs.add(subject.files()).check(output)?;
        ensure!(
            subject.lists_all_files() || !output.exists(),
            "cannot replace {}: a material library that was not read may refer to it",
            output.display()
        );
        return output::save(&offscreen.draw(subject)?, output);
    }

    let mut folder = Folder::new(output, subjects, &inputs)?;
    // Each file is read while the device starts, or the one before it is drawn.
    let mut openings = subjects.iter().map(|subject| Opening::start(subject, picture));
    let mut next = openings.next();
    let mut offscreen = Offscreen::new(options, picture)?;
    let bar = match subjects.len() {
        1 => ProgressBar::hidden(),
        count => ProgressBar::new(count as u64),
    };
    let mut failures = 0;
    let mut knows_all_inputs = true;
    for (index, name) in bar.wrap_iter(subjects.iter().enumerate()) {
        let Some(opening) = next.take() else { break };
        let subject = bar.suspend(|| opening.finish());
        next = openings.next();
        match &subject {
            Ok(subject) => {
                inputs.add(subject.files());
                knows_all_inputs &= subject.lists_all_files();
            }
            Err(_) => knows_all_inputs &= !name.is_file(),
        }
        match subject.and_then(|subject| folder.add(index, &offscreen.draw(subject)?)) {
            Err(error) if subjects.len() > 1 => {
                failures += 1;
                bar.suspend(|| complain(error, name));
            }
            only => only?,
        }
    }
    bar.finish_and_clear();
    folder.finish(knows_all_inputs.then_some(&inputs))?;
    ensure!(failures == 0, "{failures} of {} could not be drawn", subjects.len());
    Ok(())
}

fn complain(error: anyhow::Error, subject: &Path) {
    let is_named = matches!(error.downcast_ref(), Some(ashglow::Error::File { .. }));
    let error = if is_named { error } else { error.context(subject.display().to_string()) };
    terminal::complain(format_args!("error: {error:#}"));
}

/// What all the pictures of one command share.
struct Offscreen<'a> {
    picture: &'a Picture,
    surroundings: Surroundings,
    renderer: Renderer,
}

impl<'a> Offscreen<'a> {
    fn new(options: Options, picture: &'a Picture) -> Result<Self> {
        let surroundings = Surroundings::load(picture)?;
        Ok(Self { picture, surroundings, renderer: Renderer::with_options(options, None)? })
    }

    fn draw(&mut self, mut subject: Box<dyn Subject>) -> Result<RgbaImage> {
        let picture = self.picture;
        if let Some(seconds) = picture.time {
            subject.seek(seconds)?;
        }
        let shot = Shot::new(&*subject, picture, &self.surroundings)?;
        let target = match subject.own_size() {
            Some(own) => RenderTarget::new(picture.size.unwrap_or(own)),
            None => RenderTarget::new(picture.size()).with_samples(picture.samples()),
        };
        Ok(self.renderer.capture(&target, |frame| subject.draw(frame, (&target).into(), &shot))?)
    }
}
