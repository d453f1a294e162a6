//! Reading pictures back.

use crate::shared::Shared;
use crate::{DeviceError, Error, Frame, Limits, RenderTarget, Renderer, Result, View};
use image::{GenericImage, GenericImageView, RgbaImage};
use std::ops::Range;

/// The longest side of a tile. With 4x antialiasing, one takes 600 MB of the device's memory.
const MAX_TILE: u32 = 4096;
/// Tiles overlap by whole sixteenths of a side, so that effects halve each along the same lines.
const MARGIN_UNITS: u32 = 16;
/// With this many on either side, a quarter is left.
const MOST_MARGIN_UNITS: u32 = 6;
/// Pixel positions are `f32`, which is exact to a quarter of a pixel up to here.
const MAX_SIDE: u32 = 1 << 22;
/// Enough for two devices to fail twice each.
const ATTEMPTS: usize = 5;

/// While this is set, what is drawn to `of` goes to `held_in`, which is the part at `origin`.
pub(crate) struct Tile {
    pub of: RenderTarget,
    pub held_in: RenderTarget,
    pub origin: [u32; 2],
}

/// A picture on its way from the device, from [`Frame::read`].
///
/// ```
/// use ashglow::{Color, RenderTarget, Renderer};
///
/// let (mut renderer, target) = (Renderer::new()?, RenderTarget::new([64, 64]));
/// let mut frame = renderer.frame();
/// frame.clear(&target, Color::WHITE);
/// let readback = frame.read(&target);
/// frame.finish()?;
/// while renderer.poll(&readback)?.is_none() {} // an app would go on drawing, and ask once a frame
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "dropping it abandons the picture"]
pub struct Readback(pub(crate) Shared<[u32; 2]>);

impl Readback {
    pub(crate) fn size(&self) -> [u32; 2] {
        **self.0.read()
    }
}

impl Renderer {
    /// The picture, with straight alpha, if the device has finished it. It is given only once.
    pub fn poll(&mut self, readback: &Readback) -> Result<Option<RgbaImage>> {
        let (pixels, [width, height]) =
            (self.on_device(|gpu| gpu.poll_readback(readback))?, readback.size());
        let mut image = pixels.and_then(|pixels| RgbaImage::from_raw(width, height, pixels));
        image.iter_mut().for_each(unpremultiply);
        Ok(image)
    }

    /// Waits for the device, and copies a target into an image with straight alpha.
    pub fn read(&mut self, target: &RenderTarget) -> Result<RgbaImage> {
        target.ensure_readable()?;
        self.on_device(|gpu| {
            let texture = gpu.target(target)?;
            let mut image = blank(target.size())?;
            gpu.backend.read_target(texture, &mut image)?;
            unpremultiply(&mut image);
            Ok(image)
        })
    }

    /// Draws one view, antialiased, into an image of any size.
    pub fn snapshot(&mut self, view: View, size: [u32; 2]) -> Result<RgbaImage> {
        let target = RenderTarget::new(size).with_samples(4);
        self.capture(&target, |frame| frame.draw(&target, view))
    }

    /// The picture that `draw` makes on `target`, starting from transparent.
    ///
    /// The target may be larger than the device's limit: it is then drawn in tiles, and `draw` is
    /// called for each, at least once. It is also called again if the device is lost. The target's
    /// own contents are left alone.
    pub fn capture(
        &mut self,
        target: &RenderTarget,
        mut draw: impl FnMut(&mut Frame),
    ) -> Result<RgbaImage> {
        let picture = self.capture_tiles(target, &mut draw);
        self.recorder.tile = None;
        self.free_unused();
        picture
    }

    fn capture_tiles(
        &mut self,
        target: &RenderTarget,
        draw: &mut dyn FnMut(&mut Frame),
    ) -> Result<RgbaImage> {
        let (size, step) =
            (target.size(), self.report().capabilities.max_texture_size.min(MAX_TILE));
        if size[0].max(size[1]) <= step {
            return self.capture_tile(target, [0, 0], size, draw);
        }
        // Tiles overlap by as much as their effects look across, which is known once one is drawn.
        let (mut picture, mut margin) = (blank(size)?, 0);
        while let Some(wider) = self.stitch(target, step, margin, &mut picture, draw)? {
            margin = wider;
        }
        Ok(picture)
    }

    /// Fills the picture from tiles, or stops at one that needs a wider margin, and returns that.
    fn stitch(
        &mut self,
        target: &RenderTarget,
        side: u32,
        margin: u32,
        picture: &mut RgbaImage,
        draw: &mut dyn FnMut(&mut Frame),
    ) -> Result<Option<u32>> {
        let unit = side / MARGIN_UNITS;
        for rows in spans(picture.height(), side, margin) {
            for columns in spans(picture.width(), side, margin) {
                let origin = [columns.drawn.start, rows.drawn.start];
                let size = [&columns.drawn, &rows.drawn].map(|it| it.len() as u32);
                let tile = self.capture_tile(target, origin, size, draw)?;
                let units = (self.recorder.reach / unit as f32).ceil() as u32;
                let needed = units.min(MOST_MARGIN_UNITS) * unit;
                if needed > margin {
                    return Ok(Some(needed));
                }
                let [x, y] = [columns.kept.start, rows.kept.start];
                let [width, height] = [&columns.kept, &rows.kept].map(|it| it.len() as u32);
                let kept = tile.view(x - origin[0], y - origin[1], width, height);
                picture.copy_from(&*kept, x, y)?;
            }
        }
        Ok(None)
    }

    fn capture_tile(
        &mut self,
        of: &RenderTarget,
        origin: [u32; 2],
        size: [u32; 2],
        draw: &mut dyn FnMut(&mut Frame),
    ) -> Result<RgbaImage> {
        let held_in = of.with(|state| state.size = size);
        self.recorder.tile = Some(Tile { of: of.clone(), held_in: held_in.clone(), origin });
        for _ in 0..ATTEMPTS {
            let mut frame = self.frame();
            draw(&mut frame);
            let outcome = frame.finish()?;
            // The app has not seen this outcome, so the news is kept for its next.
            self.targets_lost |= outcome.targets_lost;
            if !outcome.draw_again {
                match self.read(&held_in) {
                    Err(Error::Device(DeviceError::Lost)) => {}
                    picture => return picture,
                }
            }
        }
        Err(DeviceError::Lost.into())
    }
}

/// The pixels of a tile along one axis.
struct Span {
    drawn: Range<u32>,
    kept: Range<u32>,
}

fn spans(length: u32, longest: u32, margin: u32) -> impl Iterator<Item = Span> {
    let step = if length <= longest { length } else { longest - 2 * margin };
    (0..length).step_by(step as usize).map(move |start| {
        let end = length.min(start + step);
        Span { drawn: start.saturating_sub(margin)..length.min(end + margin), kept: start..end }
    })
}

fn blank([width, height]: [u32; 2]) -> Result<RgbaImage> {
    let pixels = u64::from(width) * u64::from(height);
    let too_large = || {
        Error::TooLarge(format!(
            "a picture of {width}x{height} is too large: the limit is {MAX_SIDE} a side, and what fits in memory"
        ))
    };
    Limits::current().admit_target([width, height])?;
    if width.max(height) > MAX_SIDE {
        return Err(too_large());
    }
    let bytes = usize::try_from(pixels * 4).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
    bytes.and_then(|bytes| RgbaImage::from_raw(width, height, bytes)).ok_or_else(too_large)
}

fn unpremultiply(image: &mut RgbaImage) {
    for [color @ .., alpha] in image.as_chunks_mut::<4>().0 {
        if !matches!(alpha, 0 | 255) {
            let alpha = u32::from(*alpha);
            *color =
                color.map(|value| ((u32::from(value) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
    }
}
