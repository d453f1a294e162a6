//! What `run` and `render` draw, and the command line's say in how.

use crate::args::Picture;
use crate::sheet::{ContactSheet, is_sheet};
use crate::{model::Model, scenes, terminal};
use anyhow::{Context, Result, bail};
use ashglow::glam::DVec3;
use ashglow::image::{Rgba, RgbaImage};
use ashglow::{
    Camera, Clear, Clip, Color, Destination, Eye, Frame, Rect, Sampler, Scene, SpriteSheet,
    Texture, View,
};
use std::path::Path;

/// An example scene, or a file.
pub trait Subject {
    /// The scene that the camera options apply to, if it has one.
    fn scene(&self) -> Option<&Scene>;

    /// Poses it for a moment in time.
    fn seek(&mut self, _seconds: f32) -> ashglow::Result<()> {
        Ok(())
    }

    /// Whether `seek` changes anything.
    fn is_animated(&self) -> bool {
        true
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot);
}

/// An example scene's name stands for that scene, unless it is written as a path (`./text`).
pub fn open(name: &Path) -> Result<Box<dyn Subject>> {
    if let Some(example) = scenes::ALL.iter().find(|example| name.as_os_str() == example.name) {
        return Ok((example.build)()?);
    }
    if name.extension().is_none() && !name.exists() {
        bail!(
            "{} is neither a file nor an example scene; `ashglow scenes` lists those",
            name.display()
        );
    }
    if is_sheet(name) {
        return Ok(Box::new(ContactSheet(SpriteSheet::load(name)?)));
    }
    let scene = Scene::load(name)?;
    scene.warnings().iter().for_each(|warning| {
        terminal::complain(format_args!("warning: {}: {warning}", name.display()))
    });
    Ok(Box::new(Model::new(scene)))
}

/// The camera and background options, resolved against a subject.
pub struct Shot {
    eye: Option<Eye>,
    background: Option<Color>,
    gradient: Texture,
}

impl Shot {
    pub fn new(subject: &dyn Subject, picture: &Picture) -> Result<Self> {
        let eye = subject.scene().map(|scene| eye(scene, picture)).transpose()?.flatten();
        let [top, bottom] = [[0x2b, 0x33, 0x42], [0x11, 0x14, 0x1b]]
            .map(|rgb| ashglow::glam::Vec3::from(rgb.map(|n: u8| f32::from(n))));
        let shade = |_, y: u32| {
            Rgba(top.lerp(bottom, y as f32 / 63.0).extend(255.0).to_array().map(|n| n as u8))
        };
        let gradient = Texture::new(RgbaImage::from_fn(1, 64, shade)).with_sampler(Sampler::LINEAR);
        Ok(Self { eye, background: picture.background, gradient })
    }

    /// Fills the destination with the background that was asked for, or a dark gradient.
    pub fn backdrop(&self, frame: &mut Frame, to: Destination) {
        match self.background {
            Some(color) => frame.clear(to, color),
            None => {
                _ = frame
                    .canvas(to)
                    .image(&self.gradient, Rect { min: Default::default(), max: to.logical_size() })
            }
        }
    }

    /// The main view, over the backdrop: through the camera that was asked for, or else `usual`.
    pub fn view<'a>(&self, scene: &'a Scene, usual: impl Into<Eye>) -> View<'a> {
        View::new(scene, self.eye.unwrap_or(usual.into())).clear(Clear::Depth)
    }
}

fn eye(scene: &Scene, picture: &Picture) -> Result<Option<Eye>> {
    if let Some(name) = &picture.camera {
        let known: Vec<_> = scene.cameras().filter_map(|camera| camera.name()).collect();
        let node = scene.find_camera(name).with_context(|| {
            format!("there is no camera named {name:?}; the named ones are {known:?}")
        })?;
        return Ok(Some(node.into()));
    }
    if (picture.eye, picture.target, picture.fov) == (None, None, None) {
        return Ok(None);
    }
    let (lens, bounds) = (Camera::perspective(picture.fov.unwrap_or(45.0)), scene.bounds());
    let framed = Camera { rotation: Camera::framing(scene).rotation, ..lens };
    let framed = bounds.map_or(framed, |bounds| framed.fitted_to(bounds));
    let target = picture.target.or(bounds.map(|bounds| bounds.center())).unwrap_or(DVec3::ZERO);
    Ok(Some(match picture.eye {
        Some(eye) if eye == target => bail!("--eye and --target are the same point"),
        Some(eye) => lens.look_at(eye, target).into(),
        None => framed.look_at(framed.position, target).into(),
    }))
}

/// Makes every camera's near and far planes fit the scene. Those in files are often careless.
pub fn fit_cameras(scene: &mut Scene) {
    let lenses: Vec<_> =
        scene.cameras().filter_map(|node| Some((node.id(), node.lens()?))).collect();
    for (id, lens) in lenses {
        if let Ok(mut node) = scene.node_mut(id) {
            node.set_lens(ashglow::Lens { clip: Clip::Fit, ..lens });
        }
    }
}
