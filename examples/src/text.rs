//! `ashglow text`.

use crate::args::Text;
use crate::output::{Inputs, check_is_png, save};
use anyhow::{Context, Result, ensure};
use ashglow::glam::Vec2;
use ashglow::image::{RgbaImage, imageops};
use ashglow::{Font, GlyphGrid, Options, RenderTarget, Renderer, TextLayout, TextStyle};
use std::path::Path;

const USUAL_SIZE: f32 = 48.0;
const MAX_PIXELS: f32 = 1e8;

pub fn text(options: Options, request: &Text) -> Result<()> {
    check_is_png(&request.output)?;
    let font = font(request)?;
    Inputs::default().add(&request.font).add(font.files()).check(&request.output)?;
    let size = request.px.or(font.native_size()).unwrap_or(USUAL_SIZE);
    let mut style = TextStyle::new(size).font(&font).color(request.color);
    style.wrap = request.wrap;
    let layout = TextLayout::new(&request.string, &style)?;

    // Slanted letters and stacked marks reach out of their line.
    let margin = (size / 2.0).ceil();
    let lines =
        layout.size().max([request.wrap.unwrap_or(0.0), 0.0].into()).ceil().max([1.0; 2].into());
    let whole = lines + 2.0 * margin;
    ensure!(
        whole.element_product() <= MAX_PIXELS,
        "the picture would be {}x{}, over the limit of {MAX_PIXELS} pixels",
        lines.x,
        lines.y
    );
    let target = RenderTarget::new(whole.to_array().map(|side| side as u32));
    let picture = Renderer::with_options(options, None)?
        .capture(&target, |frame| _ = frame.canvas(&target).layout(&layout, [margin; 2]))?;
    let corner = Vec2::splat(margin);
    save(&trimmed(&picture, corner, corner + lines), &request.output)
}

fn font(Text { font, grid, first, chars, .. }: &Text) -> Result<Font> {
    let Some(name) = font else { return Ok(Font::default()) };
    if let &Some(cell) = grid {
        let grid = chars
            .as_ref()
            .map_or(GlyphGrid::from_char(cell, *first), |chars| GlyphGrid::of_chars(cell, chars));
        return Ok(Font::load_grid(name, &grid)?);
    }
    let path = Path::new(name);
    if path.is_file() || path.components().count() > 1 {
        return Ok(Font::load(path)?);
    }
    Font::system(&name.to_string_lossy())
        .with_context(|| format!("there is no file {}", path.display()))
}

/// The box from `min` to `max`, grown to hold every pixel that shows.
fn trimmed(picture: &RgbaImage, min: Vec2, max: Vec2) -> RgbaImage {
    let inked = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[3] > 0)
        .map(|(x, y, _)| Vec2::new(x as f32, y as f32));
    let (min, max) = inked.fold((min, max), |(min, max), at| (min.min(at), max.max(at + 1.0)));
    imageops::crop_imm(
        picture,
        min.x as u32,
        min.y as u32,
        (max.x - min.x) as u32,
        (max.y - min.y) as u32,
    )
    .to_image()
}
