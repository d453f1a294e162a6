//! What the readers of all formats share: other files, warnings, and the slow work that is put off until
//! the end, to be done in parallel.

pub use super::search::Wanted;
use super::{Loader, input::Input, loading::Progress};
use crate::error::{ensure, in_file};
use crate::picture::{self, ImageUse};
use crate::scene::{parts::Content, tree::ROOT};
use crate::shared::AssetId;
use crate::texture::Provenance;
use crate::{Color, Error, Limits, Material, MaterialData, Mesh, Result, Scene, Texture, files};
use image::{ImageFormat, Rgba, RgbaImage};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};

const MOST_WARNINGS: usize = 100;

/// A scene's images get twice the pixels that one may have, and this many for each byte of them.
const PIXELS_PER_BYTE: usize = 64;
/// A file can name another under any number of spellings, and each reading takes memory.
const MOST_READINGS: usize = 32;

/// Changes an image once it is decoded, and may add warnings.
pub type Conversion = Box<dyn FnOnce(RgbaImage, &mut Vec<String>) -> RgbaImage + Send>;

pub struct Assets<'a> {
    pub loader: &'a Loader,
    /// Of the file that is being read.
    pub path: Option<&'a Path>,
    pub progress: &'a Progress,
    warnings: Vec<String>,
    left_out: BTreeSet<String>,
    jobs: Vec<Job>,
    pixels_left: AtomicIsize,
    readings: RefCell<FxHashMap<PathBuf, usize>>,
    listings: RefCell<files::Listings>,
    files: RefCell<BTreeSet<PathBuf>>,
    pub lists_all_files: bool,
    /// Those that have its textures.
    pub materials: Vec<Material>,
}

enum Job {
    Decode {
        texture: Texture,
        name: String,
        bytes: Result<Vec<u8>>,
        usage: ImageUse,
        conversion: Option<Conversion>,
    },
    /// For the second set of texture coordinates, or else the first.
    Tangents(Mesh, bool),
}

impl<'a> Assets<'a> {
    pub(super) fn new(loader: &'a Loader, path: Option<&'a Path>, progress: &'a Progress) -> Self {
        Self {
            loader,
            path,
            progress,
            warnings: vec![],
            left_out: BTreeSet::new(),
            jobs: vec![],
            pixels_left: ((2 * Limits::current().image_pixels.min(isize::MAX as u64 / 4)) as isize)
                .into(),
            readings: RefCell::default(),
            listings: RefCell::default(),
            files: RefCell::default(),
            lists_all_files: true,
            materials: vec![],
        }
    }

    pub(super) fn build(
        mut self,
        input: Input,
        read: fn(Input, &mut Assets) -> Result<Scene>,
    ) -> Result<Scene> {
        let mut scene = read(input, &mut self)?;
        admit(&scene)?;
        self.progress.report_reading(1.0);
        let (jobs, done) = (std::mem::take(&mut self.jobs), AtomicUsize::new(0));
        let count = jobs.len() as f32;
        let (progress, pixels_left) = (self.progress, &self.pixels_left);
        let run = |job: Job| {
            let outcome = (pixels_left.load(Relaxed) >= 0).then(|| job.run(pixels_left));
            progress.report_jobs(done.fetch_add(1, Relaxed) as f32 / count);
            outcome.unwrap_or_default()
        };
        let outcomes: Vec<JobOutcome> = match jobs.len() {
            0 | 1 => jobs.into_iter().map(run).collect(),
            _ => jobs.into_par_iter().with_max_len(1).map(run).collect(),
        };
        if pixels_left.load(Relaxed) < 0 {
            return Err(Error::TooLarge(format!(
                "its images would unpack to over twice the limit `image_pixels`, and {PIXELS_PER_BYTE} pixels for each of their bytes"
            )));
        }
        let missing: FxHashSet<_> = outcomes.iter().filter_map(|it| it.placeholder).collect();
        outcomes.into_iter().flat_map(|it| it.warnings).for_each(|warning| self.warn(warning));
        if !missing.is_empty() {
            self.materials
                .iter()
                .for_each(|material| material.edit(|data| drop_missing_maps(data, &missing)));
        }
        scene.warnings = self.warnings;
        scene.left_out = self.left_out;
        scene.lists_all_files = self.lists_all_files;
        scene.files = self.files.into_inner().into_iter().collect();
        Ok(scene)
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Notes something of the file's that the scene does not hold. Saving reports it.
    pub fn leave_out(&mut self, what: impl Into<String>) {
        if self.left_out.len() < MOST_WARNINGS {
            self.left_out.insert(what.into());
        } else {
            self.left_out.insert("more of the file than is listed here".into());
        }
    }

    fn folder(&self) -> Option<&Path> {
        self.path.and_then(Path::parent)
    }

    /// Notes that the file refers to another, whether or not that is read.
    pub fn mention(&self, name: &str) {
        self.files.borrow_mut().extend(self.locate(name));
    }

    /// The file on disk that a name stands for, even if it is out of reach.
    pub fn locate(&self, name: &str) -> Option<PathBuf> {
        let on_disk = Some(self.loader).filter(|loader| loader.resolver.is_none())?;
        on_disk.locate(name, self.folder(), &mut self.listings.borrow_mut())
    }

    pub fn fetch(&self, name: &str, wanted: Wanted) -> Result<Vec<u8>> {
        self.mention(name);
        let path = match self.loader.resolver {
            Some(_) => name.into(),
            None => {
                self.loader.find(name, wanted, self.folder(), &mut self.listings.borrow_mut())?
            }
        };
        if self.loader.resolver.is_none() && path.exists() {
            self.files.borrow_mut().insert(path.clone());
        }
        in_file(&path, || {
            let readings = *self
                .readings
                .borrow_mut()
                .entry(path.clone())
                .and_modify(|it| *it += 1)
                .or_insert(1);
            ensure!(readings <= MOST_READINGS, "it is named over {MOST_READINGS} times");
            self.loader.resolver.as_ref().map(|resolve| Ok(resolve(name)?)).transpose()
        })?
        .map_or_else(|| files::read_named(&path), Ok)
    }

    /// A texture that will hold the image by the time that the scene is handed over. If the image cannot
    /// be had, it holds a placeholder.
    pub fn texture(
        &mut self,
        name: &str,
        bytes: Result<Vec<u8>>,
        usage: ImageUse,
        conversion: Option<Conversion>,
    ) -> Texture {
        let texture = Texture::new(RgbaImage::default());
        *self.pixels_left.get_mut() +=
            bytes.as_ref().map_or(0, |it| it.len().saturating_mul(PIXELS_PER_BYTE) as isize);
        self.jobs.push(Job::Decode {
            texture: texture.clone(),
            name: name.into(),
            bytes,
            usage,
            conversion,
        });
        texture
    }

    /// Has tangents made now, if the mesh needs them for this map, and not each time that it is morphed.
    pub fn want_tangents(&mut self, mesh: &Mesh, normal_map: &Texture) {
        let data = &mesh.0.read().data;
        if data.tangents.is_empty()
            && !data.normals.is_empty()
            && data.triangle_count() > 0
            && normal_map.fits(data)
        {
            self.jobs.push(Job::Tangents(mesh.clone(), normal_map.mapping.second_set));
        }
    }
}

/// A reader checks what it can before it takes the memory. This is the rest.
fn admit(scene: &Scene) -> Result<()> {
    let (limits, tree) = (Limits::current(), &scene.tree);
    limits.admit_nodes(scene.node_count())?;
    let mut depths = vec![0; tree.locals.len()];
    tree.subtree(ROOT)
        .skip(1)
        .for_each(|slot| depths[slot as usize] = depths[tree.parent(slot) as usize] + 1);
    limits.admit_depth(depths.into_iter().max().unwrap_or(0))?;
    let (world, mut seen) = (scene.world(), FxHashSet::default());
    let meshes = world.parts.looks.iter().flatten().filter_map(|look| match &look.content {
        Content::Mesh(mesh, _) if seen.insert(mesh.0.id()) => {
            Some(mesh.0.read().data.positions.len())
        }
        _ => None,
    });
    limits.admit_vertices(meshes.sum())
}

#[derive(Default)]
struct JobOutcome {
    /// The texture, if its image could not be had.
    placeholder: Option<AssetId>,
    warnings: Vec<String>,
}

impl Job {
    fn run(self, pixels_left: &AtomicIsize) -> JobOutcome {
        let mut outcome = JobOutcome::default();
        match self {
            Self::Tangents(mesh, second_set) => {
                let with_tangents = mesh.0.read().data.with_tangents(second_set);
                // It is the same mesh, which was valid.
                _ = mesh.replace(with_tangents);
            }
            Self::Decode { texture, name, bytes, usage, conversion } => {
                let (image, provenance) = match bytes.and_then(|bytes| decode(bytes, &name, usage))
                {
                    Ok(decoded) => {
                        pixels_left.fetch_sub(decoded.0.len() as isize / 4, Relaxed);
                        match conversion {
                            Some(convert) => {
                                (convert(decoded.0, &mut outcome.warnings), Provenance::Pixels)
                            }
                            None => decoded,
                        }
                    }
                    Err(cause) => {
                        let warning =
                            format!("image {name:?} was replaced by a placeholder: {cause}");
                        outcome.warnings.push(warning);
                        outcome.placeholder = Some(texture.id());
                        (chequerboard(), Provenance::Missing(name))
                    }
                };
                texture.fill(image, provenance);
            }
        }
        outcome
    }
}

fn decode(bytes: Vec<u8>, name: &str, usage: ImageUse) -> Result<(RgbaImage, Provenance)> {
    let decoded = picture::decode_any_depth(&bytes, Path::new(name), usage)?;
    // glTF ignores colour profiles, so an image that needs one cannot be saved as it came.
    if let Some(converted) = decoded.converted() {
        return Ok((picture::to_bytes(converted), Provenance::Pixels));
    }
    let provenance = match image::guess_format(&bytes) {
        Ok(ImageFormat::Png | ImageFormat::Jpeg) => Provenance::File(bytes),
        _ => Provenance::Pixels,
    };
    Ok((picture::to_bytes(decoded.stored), provenance))
}

/// A chequerboard stands in for a colour, but would make nonsense of any other map.
fn drop_missing_maps(data: &mut MaterialData, missing: &FxHashSet<AssetId>) {
    let dropped =
        |map: &mut Option<Texture>| map.take_if(|map| missing.contains(&map.id())).is_some();
    // Their factors were meant to be scaled down.
    if dropped(&mut data.emissive_map) {
        data.emissive = Color::BLACK;
    }
    if dropped(&mut data.metallic_roughness_map) {
        (data.metallic, data.roughness) = (0.0, data.roughness / 2.0);
    }
    if dropped(&mut data.transmission_map) {
        data.transmission = 0.0;
    }
    // With no index of refraction, the tint is all that keeps it from being a mirror.
    if dropped(&mut data.specular_color_map) && data.ior == 0.0 {
        data.specular_color *= 0.04;
    }
    let others = [
        &mut data.normal_map,
        &mut data.occlusion_map,
        &mut data.clearcoat_map,
        &mut data.clearcoat_roughness_map,
        &mut data.clearcoat_normal_map,
        &mut data.specular_map,
    ];
    _ = others.map(dropped);
}

/// It shows that a texture is missing, and still shows the shape.
fn chequerboard() -> RgbaImage {
    let shade = |x: u32, y: u32| if (x / 8 + y / 8).is_multiple_of(2) { 160 } else { 208 };
    RgbaImage::from_fn(64, 64, |x, y| Rgba([shade(x, y), shade(x, y), shade(x, y), 255]))
}
