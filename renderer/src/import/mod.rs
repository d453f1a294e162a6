//! Reading scenes from files.

#[cfg(any(feature = "gltf", feature = "meshes"))]
pub(crate) mod assets;
mod format;
mod input;
mod loading;
#[cfg(feature = "meshes")]
mod meshes;
#[cfg(any(feature = "gltf", feature = "meshes"))]
mod search;
#[cfg(feature = "gltf")]
pub(crate) mod transform;

pub use loading::Loading;

use crate::error::{ensure, in_file};
use crate::{Error, Result, Scene};
use format::{Format, HEAD_BYTES};
use input::Input;
use loading::Progress;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Scene {
    /// Reads a glTF, GLB, STL, OBJ, PLY or NIF file, with the files that it refers to. A [`Loader`] has settings.
    ///
    /// What is missing or not supported, but need not stop the scene from being shown, is listed
    /// in [`warnings`](Self::warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load(path)
    }
}

type Resolver = dyn Fn(&str) -> std::io::Result<Vec<u8>> + Send + Sync;

/// Reads scenes, with a say in how. It never uses a network.
///
/// ```no_run
/// use ashglow::{Loader, UpAxis};
///
/// let loader = Loader::new().media_path("textures").up_axis(UpAxis::Z);
/// let loading = loader.spawn("bracket.stl");
/// println!("{:.0}%", loading.progress() * 100.0);
/// let scene = loading.wait()?;
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone)]
#[cfg_attr(not(all(feature = "gltf", feature = "meshes")), allow(dead_code))]
pub struct Loader {
    media_paths: Vec<PathBuf>,
    reach: Reach,
    resolver: Option<Arc<Resolver>>,
    up_axis: UpAxis,
    crease_degrees: f32,
    pub(crate) scene: Option<usize>,
}

/// Where a file may send the loader for its images and buffers, besides the media paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Nowhere else.
    MediaPaths,
    /// Its own folder, and those below.
    Folder,
    /// Its folder's parent, and those below.
    #[default]
    Parent,
    /// Any local path, and a buffer may have any name. Use it only for files that you trust.
    Anywhere,
}

/// Which axis of a file points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UpAxis {
    /// As in glTF and Ashglow.
    #[default]
    Y,
    /// As in most CAD programs. The scene's root is turned to stand it up.
    Z,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// With the settings of [`Scene::load`].
    pub fn new() -> Self {
        Self {
            media_paths: vec![],
            reach: Reach::default(),
            resolver: None,
            up_axis: UpAxis::Y,
            crease_degrees: 30.0,
            scene: None,
        }
    }

    /// Also looks in this folder for what a file refers to.
    pub fn media_path(mut self, folder: impl Into<PathBuf>) -> Self {
        self.media_paths.push(folder.into());
        self
    }

    /// Narrows or widens where a file may refer to.
    pub fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Asks this for whatever a file refers to, and never the file system. It gets each name as the file
    /// has it, unescaped and unchecked.
    pub fn resolver(
        self,
        resolve: impl Fn(&str) -> std::io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        Self { resolver: Some(Arc::new(resolve)), ..self }
    }

    /// Says which of the file's axes points up. In a NIF, it is always Z.
    pub fn up_axis(self, up_axis: UpAxis) -> Self {
        Self { up_axis, ..self }
    }

    /// For an STL, or an OBJ or PLY without normals: faces that meet at less than this are smoothed. The
    /// default is 30, and 0 leaves every face flat. An OBJ's smoothing groups take the place of any other angle.
    pub fn crease_degrees(self, crease_degrees: f32) -> Self {
        Self { crease_degrees, ..self }
    }

    /// Takes this one of a glTF file's scenes, counting from 0, and not its default.
    pub fn scene(self, index: usize) -> Self {
        Self { scene: Some(index), ..self }
    }

    /// Reads a file.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scene> {
        self.load_reporting(path.as_ref(), &Progress::default())
    }

    /// Takes the contents of a file. What it refers to comes from the media paths or the resolver.
    pub fn decode(&self, bytes: &[u8]) -> Result<Scene> {
        self.parse(Input::of_bytes(bytes.into()), None, &Progress::default())
    }

    /// Starts reading a file on another thread.
    pub fn spawn(&self, path: impl Into<PathBuf>) -> Loading {
        let (loader, path) = (self.clone(), path.into());
        Loading::start(move |progress| loader.load_reporting(&path, progress))
    }

    fn load_reporting(&self, path: &Path, progress: &Progress) -> Result<Scene> {
        in_file(path, || self.parse(Input::open(path)?, Some(path), progress))
    }

    fn parse(&self, mut input: Input, path: Option<&Path>, progress: &Progress) -> Result<Scene> {
        ensure!(input.length() > 0, "the file is empty");
        let format = Format::of(&input.peek(0, HEAD_BYTES)?, input.length(), path)
            .ok_or(Error::Invalid("it is not a glTF, STL, OBJ, PLY or NIF file".into()))?;
        let mut scene = format.read(self, input, path, progress)?;
        if self.up_axis == UpAxis::Z || format == Format::Nif {
            let root = scene.node(scene.root())?;
            let (root, rotation) = (root.id(), root.rotation());
            scene
                .node_mut(root)?
                .set_rotation(glam::Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2) * rotation);
        }
        Ok(scene)
    }
}

impl Format {
    #[cfg_attr(not(any(feature = "gltf", feature = "meshes")), allow(unused_variables))]
    fn read(
        self,
        loader: &Loader,
        input: Input,
        path: Option<&Path>,
        progress: &Progress,
    ) -> Result<Scene> {
        #[cfg(any(feature = "gltf", feature = "meshes"))]
        let with = |read| assets::Assets::new(loader, path, progress).build(input, read);
        match self {
            #[cfg(feature = "gltf")]
            Self::Gltf => with(|input, assets| crate::gltf::read(&input.into_bytes()?, assets)),
            #[cfg(feature = "meshes")]
            Self::Stl => with(meshes::stl::read),
            #[cfg(feature = "meshes")]
            Self::Obj => with(meshes::obj::read),
            #[cfg(feature = "meshes")]
            Self::Ply => with(meshes::ply::read),
            #[cfg(feature = "nif")]
            Self::Nif => with(|input, assets| crate::nif::read(&input.into_bytes()?, assets)),
            #[cfg(not(feature = "nif"))]
            Self::Nif => Err(crate::error::lacks_feature("nif")),
            #[cfg(not(feature = "gltf"))]
            Self::Gltf => Err(crate::error::lacks_feature("gltf")),
            #[cfg(not(feature = "meshes"))]
            _ => Err(crate::error::lacks_feature("meshes")),
        }
    }
}

impl std::fmt::Debug for Loader {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Loader")
            .field("media_paths", &self.media_paths)
            .field("reach", &self.reach)
            .finish_non_exhaustive()
    }
}
