//! Sprite sheets, whatever they were read from.

use super::{Sprite, json, plist, xml};
use crate::error::ensure;
use crate::picture::ImageUse;
use crate::rect::pixels;
use crate::{Error, Rect, Result, Sampler, Texture, files};
use ashglow_backend::PixelRect;
use glam::Vec2;
use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};

/// For a frame whose sheet does not say.
const FRAME_SECONDS: f32 = 0.1;
/// Frames may overlap, but a sheet whose frames add up to this many times its picture is damaged.
const MAX_COVERAGE: usize = 16;
const MAX_FRAME_SIDE: f32 = 65_536.0;

/// The named frames of a packed picture, and their animations.
///
/// ```no_run
/// let sheet = ashglow::SpriteSheet::load("player.json")?;
/// let walk = sheet.animation("walk").unwrap();
/// let sprite = walk.frame_at(1.25);
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    frames: Vec<(String, Sprite)>,
    seconds: Vec<f32>,
    by_name: FxHashMap<String, usize>,
    animations: Vec<(String, Vec<usize>)>,
    files: Vec<PathBuf>,
}

/// Sprites that follow each other in a loop.
#[derive(Clone, Debug)]
pub struct SpriteAnimation {
    /// Each with the time at which it ends. There is at least one.
    frames: Vec<(Sprite, f32)>,
}

/// What a sheet's file says.
#[derive(Default)]
pub struct Listing {
    pub picture: Option<String>,
    /// It is not read.
    pub normal_map: Option<String>,
    pub frames: Vec<Listed>,
    /// Each with indices into `frames`.
    pub animations: Vec<(String, Vec<usize>)>,
}

#[derive(Default)]
pub struct Listed {
    pub name: String,
    /// Its top left corner in the picture.
    pub origin: Vec2,
    /// Of what is stored, the right way up.
    pub size: Vec2,
    /// It is stored turned a quarter clockwise.
    pub rotated: bool,
    /// Where what is stored lies in the untrimmed frame, and that frame's size.
    pub untrimmed: Option<(Vec2, Vec2)>,
    pub pivot: Option<Vec2>,
    pub seconds: Option<f32>,
    /// With polygon packing, other frames reach into its rectangle, and only these triangles of the
    /// picture are its own.
    pub triangles: Vec<[Vec2; 3]>,
}

impl SpriteSheet {
    /// Reads TexturePacker or Aseprite JSON, Sparrow XML or a Zwoptex plist, with its picture.
    ///
    /// If the picture that the file names is not there, one with the file's own name is used.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        files::load(path, |bytes, folder| {
            ensure!(!bytes.is_empty(), "the file is empty");
            let text = files::text(&bytes);
            let listing = match text.trim_start() {
                _ if bytes.starts_with(b"bplist") => plist::read(&bytes),
                text if text.starts_with('{') => json::read(text),
                text if text.starts_with('<') && text.contains("<plist") => {
                    plist::read(text.as_bytes())
                }
                text if text.starts_with('<') => xml::read(text),
                _ => Err(Error::Invalid(
                    "it is not a sprite sheet in JSON, XML or plist form".into(),
                )),
            }?;
            ensure!(!listing.frames.is_empty(), "it lists no frames");
            let file = find_picture(listing.picture.as_deref(), path, folder)?;
            let picture = files::read_picture(&file, ImageUse::Color)?;
            let normal_map = listing
                .normal_map
                .as_ref()
                .and_then(|name| files::locate_picture(name, folder).ok());
            let files = [file].into_iter().chain(normal_map).collect();
            Ok(Self { files, ..Self::cut(listing, &picture)? })
        })
    }

    /// Cuts an image into equal cells, which are named by their number, in rows from the top left.
    pub fn from_grid(texture: &Texture, cell: [u32; 2]) -> Result<Self> {
        let whole = texture.size();
        ensure!(
            PixelRect::covering(cell).fits(whole),
            "cells of {cell:?} do not fit an image of {whole:?}"
        );
        let (columns, rows) = (whole[0] / cell[0], whole[1] / cell[1]);
        let frame = |i: u32| {
            Ok((
                i.to_string(),
                Sprite::cut_from(texture, [i % columns * cell[0], i / columns * cell[1]], cell)?,
            ))
        };
        let frames: Vec<_> = (0..columns * rows).map(frame).collect::<Result<_>>()?;
        Ok(Self::new(vec![FRAME_SECONDS; frames.len()], frames, vec![]))
    }

    fn new(
        seconds: Vec<f32>,
        frames: Vec<(String, Sprite)>,
        mut animations: Vec<(String, Vec<usize>)>,
    ) -> Self {
        if animations.is_empty() {
            animations = numbered_runs(frames.iter().map(|(name, _)| name.as_str()));
        }
        let by_name = frames
            .iter()
            .enumerate()
            .rev()
            .map(|(index, (name, _))| (name.clone(), index))
            .collect();
        Self { frames, seconds, by_name, animations, files: vec![] }
    }

    fn cut(
        Listing { frames: listed, animations, .. }: Listing,
        picture: &RgbaImage,
    ) -> Result<Self> {
        let (mut frames, mut shared, mut texels) = (vec![], FxHashMap::default(), 0);
        for frame in &listed {
            let stored =
                if frame.rotated { Vec2::new(frame.size.y, frame.size.x) } else { frame.size };
            let [origin, size] =
                [frame.origin, stored].map(|it| it.round().to_array().map(|n| n as u32));
            let rect = PixelRect { origin, size };
            let is_inside = frame.origin.cmpge(Vec2::ZERO).all()
                && (rect.area() == 0 || rect.fits(picture.dimensions().into()));
            ensure!(
                is_inside,
                "the frame {:?} lies outside the picture, which is {}x{}",
                frame.name,
                picture.width(),
                picture.height()
            );
            let (offset, whole) = frame.untrimmed.unwrap_or((Vec2::ZERO, frame.size));
            ensure!(
                whole.cmpge(Vec2::ZERO).all()
                    && whole.max(offset.abs()).max_element() <= MAX_FRAME_SIDE,
                "the frame {:?} has an impossible size",
                frame.name
            );

            // Packers store equal frames once.
            let texture = shared
                .entry((origin, size, frame.rotated, frame.triangles.len()))
                .or_insert_with(|| {
                    texels += rect.area();
                    Texture::new(if rect.area() == 0 {
                        RgbaImage::default()
                    } else {
                        extract(picture, rect, frame)
                    })
                });
            ensure!(
                texels <= MAX_COVERAGE * picture.len() / 4,
                "its frames cover the picture over {MAX_COVERAGE} times"
            );
            let trimmed = Rect::at(offset, pixels(texture.size()));
            frames.push((
                frame.name.clone(),
                Sprite {
                    texture: texture.clone(),
                    size: whole,
                    trimmed,
                    pivot: frame.pivot.unwrap_or_default(),
                },
            ));
        }
        Ok(Self::new(
            listed.iter().map(|frame| frame.seconds.unwrap_or(FRAME_SECONDS)).collect(),
            frames,
            animations,
        ))
    }

    /// With every frame sampled this way. [`Sampler::NEAREST`] keeps pixel art exact.
    pub fn with_sampler(mut self, sampler: Sampler) -> Self {
        self.frames.iter_mut().for_each(|(_, sprite)| *sprite = sprite.with_sampler(sampler));
        self
    }

    /// The files that its own file refers to: its picture, and any normal map.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The frames with their names, in the file's order.
    pub fn frames(&self) -> &[(String, Sprite)] {
        &self.frames
    }

    /// The first frame of this name.
    pub fn frame(&self, name: &str) -> Option<&Sprite> {
        self.by_name.get(name).map(|&index| &self.frames[index].1)
    }

    /// The names of its animations: the file's own or, if it has none, one for each run of frames
    /// whose names differ only in a number. `walk_01.png` and `walk_02.png` make `walk`.
    pub fn animation_names(&self) -> impl Iterator<Item = &str> {
        self.animations.iter().map(|(name, _)| name.as_str())
    }

    /// The first animation of this name.
    pub fn animation(&self, name: &str) -> Option<SpriteAnimation> {
        let (_, indices) = self.animations.iter().find(|(known, _)| known == name)?;
        SpriteAnimation::new(
            indices.iter().map(|&index| (self.frames[index].1.clone(), self.seconds[index])),
        )
    }
}

impl SpriteAnimation {
    /// From sprites, each with the seconds that it is shown for. `None` if there are none.
    pub fn new(frames: impl IntoIterator<Item = (Sprite, f32)>) -> Option<Self> {
        let mut end = 0.0;
        let ending = |(sprite, seconds): (Sprite, f32)| {
            end += seconds.max(0.0);
            (sprite, end)
        };
        Some(Self { frames: frames.into_iter().map(ending).collect() })
            .filter(|it| !it.frames.is_empty())
    }

    /// The seconds in one loop.
    pub fn duration(&self) -> f32 {
        self.frames.last().map_or(0.0, |(_, end)| *end)
    }

    /// The sprite that shows this long after the start.
    pub fn frame_at(&self, seconds: f32) -> &Sprite {
        let into_loop = seconds.rem_euclid(self.duration());
        &self.frames
            [self.frames.partition_point(|(_, end)| *end <= into_loop).min(self.frames.len() - 1)]
        .0
    }
}

fn find_picture(named: Option<&str>, sheet: &Path, folder: &Path) -> Result<PathBuf> {
    let named = named.map(|name| files::locate_picture(name, folder)).transpose()?;
    let stem = sheet.file_stem().unwrap_or_default().to_string_lossy();
    let namesakes = ["png", "jpg", "jpeg", "tga", "bmp"]
        .into_iter()
        .filter_map(|extension| files::locate_picture(&format!("{stem}.{extension}"), folder).ok());
    let found = named.iter().cloned().chain(namesakes).find(|path| path.exists());
    found.or(named).ok_or_else(|| {
        Error::Invalid(format!("it names no picture, and there is no {stem}.png beside it"))
    })
}

/// A frame's own pixels, the right way up.
fn extract(
    picture: &RgbaImage,
    PixelRect { origin: [x, y], size: [width, height] }: PixelRect,
    frame: &Listed,
) -> RgbaImage {
    let mut part = imageops::crop_imm(picture, x, y, width, height).to_image();
    let mut outline = tiny_skia::PathBuilder::new();
    for [a, b, c] in
        frame.triangles.iter().map(|triangle| triangle.map(|corner| corner - frame.origin))
    {
        outline.move_to(a.x, a.y);
        [b, c].iter().for_each(|corner| outline.line_to(corner.x, corner.y));
    }
    if let (Some(outline), Some(mut own)) = (outline.finish(), tiny_skia::Mask::new(width, height))
    {
        own.fill_path(&outline, tiny_skia::FillRule::Winding, true, Default::default());
        part.pixels_mut()
            .zip(own.data())
            .filter(|(_, covered)| **covered == 0)
            .for_each(|(texel, _)| texel.0 = [0; 4]);
    }
    if frame.rotated { imageops::rotate270(&part) } else { part }
}

fn numbered_runs<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(String, Vec<usize>)> {
    let numbered = names.enumerate().filter_map(|(index, name)| {
        let stem = name
            .rsplit_once('.')
            .filter(|(_, extension)| extension.starts_with(char::is_alphabetic))
            .map_or(name, |(stem, _)| stem);
        let prefix = stem.trim_end_matches(|character: char| character.is_ascii_digit());
        Some((
            prefix.trim_end_matches([' ', '_', '-', '.', '/']),
            stem[prefix.len()..].parse::<u64>().ok()?,
            index,
        ))
    });
    let mut numbered: Vec<_> = numbered.collect();
    numbered.sort();
    let runs = numbered.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1);
    runs.map(|run| (run[0].0.into(), run.iter().map(|frame| frame.2).collect())).collect()
}
