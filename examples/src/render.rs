//! `ashglow render`.

use crate::args::Render;
use crate::shot::{self, Shot};
use anyhow::{Context, Result, ensure};
use ashglow::image::{ImageFormat, RgbaImage};
use ashglow::{Options, RenderTarget, Renderer};
use std::{io::Cursor, path::Path};

pub fn render(options: Options, Render { subject, output, picture }: &Render) -> Result<()> {
    check_output(output)?;
    let mut subject = shot::open(subject)?;
    if let Some(seconds) = picture.time {
        subject.seek(seconds)?;
    }
    let shot = Shot::new(&*subject, picture)?;
    let target = RenderTarget::new(picture.size()).with_samples(picture.samples());
    let mut renderer = Renderer::with_options(options, None)?;
    let image = renderer.capture(&target, |frame| subject.draw(frame, (&target).into(), &shot))?;
    save(&image, output)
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
