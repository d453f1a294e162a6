//! `ashglow render`.

use crate::args::Render;
use crate::shot::{Opening, Shot, Surroundings};
use crate::terminal;
use anyhow::{Context, Result, ensure};
use ashglow::image::{ImageFormat, RgbaImage};
use ashglow::{Options, RenderTarget, Renderer};
use indicatif::ProgressBar;
use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf, is_separator};

pub fn render(options: Options, args: &Render) -> Result<()> {
    let outputs = outputs(&args.subjects, &args.output)?;
    // Each file is read while the device starts, or the one before it is drawn.
    let mut openings = args.subjects.iter().map(|subject| Opening::start(subject, &args.picture));
    let mut next = openings.next();
    let surroundings = Surroundings::load(&args.picture)?;
    let mut renderer = Renderer::with_options(options, None)?;

    let bar = if outputs.len() > 1 {
        ProgressBar::new(outputs.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    let mut failures = 0;
    for output in bar.wrap_iter(outputs.iter()) {
        let Some(opening) = next.take() else { break };
        let (name, subject) = (opening.name, bar.suspend(|| opening.finish()));
        next = openings.next();
        let drawn = subject.and_then(|mut subject| {
            args.picture.time.map(|seconds| subject.seek(seconds)).transpose()?;
            let shot = Shot::new(&*subject, &args.picture, &surroundings)?;
            let target = match subject.own_size() {
                Some(own) => RenderTarget::new(args.picture.size.unwrap_or(own)),
                None => RenderTarget::new(args.picture.size()).with_samples(args.picture.samples()),
            };
            save(
                &renderer.capture(&target, |frame| subject.draw(frame, (&target).into(), &shot))?,
                output,
            )
        });
        match drawn {
            Err(error) if outputs.len() > 1 => {
                failures += 1;
                let is_named = matches!(error.downcast_ref(), Some(ashglow::Error::File { .. }));
                let error =
                    if is_named { error } else { error.context(name.display().to_string()) };
                bar.suspend(|| terminal::complain(format_args!("error: {error:#}")));
            }
            only => only?,
        }
    }
    bar.finish_and_clear();
    ensure!(failures == 0, "{failures} of {} could not be drawn", outputs.len());
    Ok(())
}

/// Where each picture goes. In a folder, those that would have one name are numbered, and none takes
/// the name of an input.
fn outputs(subjects: &[PathBuf], output: &Path) -> Result<Vec<PathBuf>> {
    let inputs: HashSet<_> = subjects.iter().filter_map(|it| it.canonicalize().ok()).collect();
    let is_input = |path: &Path| path.canonicalize().is_ok_and(|it| inputs.contains(&it));
    if subjects.len() == 1 && !output.is_dir() && !output.to_string_lossy().ends_with(is_separator)
    {
        check_output(output)?;
        ensure!(!is_input(output), "cannot write {}: it is the file to be drawn", output.display());
        return Ok(vec![output.into()]);
    }
    let is_png = output.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    ensure!(
        !is_png || output.is_dir(),
        "{} pictures cannot all be {}: give -o a folder",
        subjects.len(),
        output.display()
    );
    std::fs::create_dir_all(output)
        .with_context(|| format!("cannot make the folder {}", output.display()))?;
    let mut taken = HashSet::new();
    let name_for = |subject: &PathBuf| {
        let stem = subject.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut names =
            (1..).map(|n| if n == 1 { format!("{stem}.png") } else { format!("{stem}-{n}.png") });
        output.join(
            names
                .find(|name| taken.insert(name.to_lowercase()) && !is_input(&output.join(name)))
                .unwrap_or_default(),
        )
    };
    Ok(subjects.iter().map(name_for).collect())
}

/// So that a slip such as `-o model.glb` does not write over the model.
pub fn check_output(path: &Path) -> Result<()> {
    let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "cannot write {}: the picture is a PNG, so name it .png", path.display());
    Ok(())
}

pub fn save(image: &RgbaImage, path: &Path) -> Result<()> {
    let mut png = vec![];
    image.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)?;
    std::fs::write(path, png).with_context(|| format!("cannot write {}", path.display()))
}

/// A name in the current folder that no file has yet, since an earlier one may be worth keeping.
pub fn unused_name(stem: &str, extension: &str) -> String {
    let mut names = (1..).map(|n| {
        if n == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{n}.{extension}") }
    });
    names.find(|name| !Path::new(name).exists()).unwrap_or_default()
}
