//! What `run` and `render` draw, and the command line's say in how.

use crate::args::Picture;
use crate::model::{self, Model};
use crate::photo::{Photo, is_image};
use crate::scenes;
use crate::sheet::{ContactSheet, is_sheet};
use anyhow::{Context, Result, bail};
use ashglow::glam::{DVec3, Vec2};
use ashglow::image::{Rgba, RgbaImage};
use ashglow::{
    Camera, Clear, Color, DepthRange, Destination, Environment, Event, Eye, Frame, Loading, NodeId,
    Rect, Sampler, Scene, SpriteSheet, Texture, Transparency, View,
};
use std::path::{Path, PathBuf};

/// An example scene, or a file.
pub trait Subject {
    /// The scene that the camera options apply to, if it has one.
    fn scene(&self) -> Option<&Scene> {
        None
    }

    /// The files that its own file refers to.
    fn files(&self) -> &[PathBuf] {
        self.scene().map_or(&[], Scene::files)
    }

    fn lists_all_files(&self) -> bool {
        self.scene().is_none_or(Scene::lists_all_files)
    }

    /// In pixels, if it is an image.
    fn own_size(&self) -> Option<[u32; 2]> {
        None
    }

    /// What suits its own lights.
    fn exposure(&self) -> f32 {
        1.0
    }

    /// Poses it for a moment in time.
    fn seek(&mut self, _seconds: f32) -> ashglow::Result<()> {
        Ok(())
    }

    /// Whether `seek` changes anything.
    fn is_animated(&self) -> bool {
        true
    }

    /// Whether it used the event, in a window of this size.
    fn event(&mut self, _event: &Event, _size: Vec2) -> bool {
        false
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot);
}

/// A subject that is on its way. A model is read on another thread meanwhile.
pub struct Opening<'a> {
    pub name: &'a Path,
    picture: &'a Picture,
    model: Option<Loading>,
}

/// An example scene's name stands for that scene, unless it is written as a path (`./text`).
fn example(name: &Path) -> Option<&'static scenes::Example> {
    scenes::ALL.iter().find(|example| name.as_os_str() == example.name)
}

impl<'a> Opening<'a> {
    pub fn start(name: &'a Path, picture: &'a Picture) -> Self {
        let is_model = example(name).is_none()
            && !is_sheet(name)
            && !is_image(name)
            && (name.extension().is_some() || name.exists());
        Self { name, picture, model: is_model.then(|| picture.loading.loader().spawn(name)) }
    }

    /// The reading of a model, if it is one.
    pub fn into_model(mut self) -> Result<Loading, Self> {
        self.model.take().ok_or(self)
    }

    pub fn finish(self) -> Result<Box<dyn Subject>> {
        let Self { name, picture, model } = self;
        Ok(match (model, example(name)) {
            (Some(model), _) => Box::new(Model::new(
                model::prepare(model.wait()?, name, &picture.loading)?,
                picture,
            )?),
            (_, Some(example)) => (example.build)()?,
            _ if is_sheet(name) => Box::new(ContactSheet(SpriteSheet::load(name)?)),
            _ if is_image(name) => Box::new(Photo::load(name)?),
            _ => bail!(
                "{} is neither a file nor an example scene; `ashglow scenes` lists those",
                name.display()
            ),
        })
    }
}

/// The environment that was asked for, if one was.
pub struct Surroundings(Option<Environment>);

impl Surroundings {
    pub fn load(picture: &Picture) -> Result<Self> {
        let load = |name: &Path| match name.to_string_lossy().parse() {
            Ok(color) => Ok(Environment::uniform(color)),
            Err(_) => Environment::load(name),
        };
        Ok(Self(picture.environment.as_deref().map(load).transpose()?))
    }
}

/// The camera, light and background options, resolved against a subject.
pub struct Shot {
    pub eye: Option<Eye>,
    pub background: Option<Color>,
    pub transparency: Option<Transparency>,
    environment: Option<Environment>,
    sky: bool,
    exposure: f32,
    gradient: Texture,
}

impl Shot {
    pub fn new(
        subject: &dyn Subject,
        picture: &Picture,
        surroundings: &Surroundings,
    ) -> Result<Self> {
        let eye = subject.scene().map(|scene| eye(scene, picture)).transpose()?.flatten();
        let [top, bottom] = [[0x2b, 0x33, 0x42], [0x11, 0x14, 0x1b]]
            .map(|rgb| ashglow::glam::Vec3::from(rgb.map(|n: u8| f32::from(n))));
        let shade = |_, y: u32| {
            Rgba(top.lerp(bottom, y as f32 / 63.0).extend(255.0).to_array().map(|n| n as u8))
        };
        let gradient = Texture::new(RgbaImage::from_fn(1, 64, shade)).with_sampler(Sampler::LINEAR);
        // An exposure that nobody asked for tames the subject's own lights, and leaves the environment as it was.
        let (exposure, tamed) =
            picture.exposure.map_or_else(|| (subject.exposure(), true), |asked| (asked, false));
        let environment = match surroundings.0.clone() {
            asked if tamed && exposure != 1.0 => {
                Some(asked.unwrap_or_else(Environment::studio).with_intensity(exposure.recip()))
            }
            asked => asked,
        };
        Ok(Self {
            eye,
            background: picture.background,
            environment,
            sky: picture.sky,
            transparency: picture.transparency.map(Into::into),
            exposure,
            gradient,
        })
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
    pub fn view<'a>(&'a self, scene: &'a Scene, usual: impl Into<Eye>) -> View<'a> {
        let eye = self.eye.unwrap_or(usual.into());
        let view = View::new(
            scene,
            if let Eye::Node(node) = eye {
                camera_of(scene, node).map_or(eye, Eye::from)
            } else {
                eye
            },
        )
        .clear(Clear::Depth)
        .exposure(self.exposure)
        .transparency(self.transparency.unwrap_or_default());
        self.environment.iter().fold(if self.sky { view.sky() } else { view }, View::environment)
    }

    /// The same, in surroundings of its own unless others were asked for.
    pub fn view_under<'a>(
        &'a self,
        own: &'a Environment,
        scene: &'a Scene,
        usual: impl Into<Eye>,
    ) -> View<'a> {
        self.view(scene, usual).environment(self.environment.as_ref().unwrap_or(own))
    }
}

/// With planes that fit the scene, since those in files are often careless.
pub fn camera_of(scene: &Scene, node: NodeId) -> Option<Camera> {
    let mut camera = scene.node(node).ok()?.camera()?;
    camera.lens.clip = DepthRange::Fit;
    Some(camera)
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
