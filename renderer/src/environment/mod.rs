//! Image-based light.

mod octahedron;
mod prefilter;
mod studio;

use crate::error::ensure;
use crate::picture::{self, ImageUse};
use crate::{Color, Result, Sampler, Texture, Wrap, files};
use glam::{Vec3, Vec3A};
use image::{DynamicImage, Rgb, Rgb32FImage, Rgba, RgbaImage};
use octahedron::Octahedron;
use rayon::prelude::*;
use std::f32::consts::{PI, TAU};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

/// The widest sky that the floor can hold.
const SKY_WIDTH: u32 = 2048;

/// The light that reaches a scene from all around. Give it to a [`View`](crate::View). Clones are cheap.
///
/// ```no_run
/// use ashglow::{Camera, Environment, Scene, View};
///
/// let (scene, sunset) = (Scene::load("helmet.glb")?, Environment::load("sunset.hdr")?.turned(90.0));
/// let view = View::new(&scene, Camera::framing(&scene)).environment(&sunset).sky();
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone)]
pub struct Environment {
    light: Arc<Surroundings>,
    intensity: f32,
    /// About Y, in radians.
    pub(crate) turn: f32,
}

type Radiance = Box<dyn Fn(Vec3A) -> Vec3A + Send + Sync>;

struct Surroundings {
    radiance: Radiance,
    /// What 1 in the textures stands for.
    unit: f32,
    page: Texture,
    sky_width: u32,
    sky: OnceLock<Texture>,
}

pub(crate) static STUDIO: LazyLock<Environment> =
    LazyLock::new(|| Environment::of(Box::new(studio::radiance), 128, 512));

impl Environment {
    /// A grey room with soft boxes, the brightest above and to the left of +Z. It is the default.
    pub fn studio() -> Self {
        STUDIO.clone()
    }

    /// The same light from every side. With black, only the scene's own lights count.
    pub fn uniform(color: Color) -> Self {
        let light = color.to_linear().into();
        Self::of(Box::new(move |_| light), 16, 2)
    }

    /// Reads a panorama: a Radiance `.hdr` file, or any image that a [`Texture`] can be.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        files::load(path.as_ref(), |bytes, _| {
            let decoded = picture::decode_any_depth(&bytes, path.as_ref(), ImageUse::Photo)?;
            Self::new(match decoded.into_converted() {
                DynamicImage::ImageRgb32F(light) => light,
                encoded => {
                    let encoded = encoded.into_rgba8();
                    let light = |x, y| Rgb(Color::from(encoded[(x, y)].0).to_linear().into());
                    Rgb32FImage::from_fn(encoded.width(), encoded.height(), light)
                }
            })
        })
    }

    /// From an equirectangular panorama in linear light, with +Y at its top and +X in its middle.
    pub fn new(mut panorama: Rgb32FImage) -> Result<Self> {
        ensure!(!panorama.is_empty(), "a panorama has no pixels");
        panorama
            .iter_mut()
            .for_each(|value| *value = if value.is_nan() { 0.0 } else { value.clamp(0.0, 1e12) });
        while panorama.width() > SKY_WIDTH {
            panorama = halved(&panorama);
        }
        let width = panorama.width().next_power_of_two();
        let radiance = move |direction: Vec3A| {
            let (columns, rows) = (panorama.width() as f32, panorama.height() as f32);
            let x = (direction.z.atan2(direction.x) / TAU + 1.5) * columns - 0.5;
            let y = (direction.y.clamp(-1.0, 1.0).acos() / PI * rows - 0.5).max(0.0);
            let at = |x: u32, y: u32| {
                Vec3A::from(panorama[(x % panorama.width(), y.min(panorama.height() - 1))].0)
            };
            let row = |y: u32| at(x as u32, y).lerp(at(x as u32 + 1, y), x.fract());
            row(y as u32).lerp(row(y as u32 + 1), y.fract())
        };
        Ok(Self::of(Box::new(radiance), (width / 2).clamp(64, 512), width.max(2)))
    }

    fn of(radiance: Radiance, side: u32, sky_width: u32) -> Self {
        // Twice as fine as the page for a panorama, whose sun may be a single pixel.
        let source = Octahedron::new(
            side.max(sky_width / 2).min(if side > 128 { 1024 } else { side }),
            &radiance,
        );
        let (page, unit) = prefilter::page(source, side);
        let page = Texture::new(page).with_sampler(Sampler::LINEAR);
        let light =
            Arc::new(Surroundings { radiance, unit, page, sky_width, sky: OnceLock::new() });
        Self { light, intensity: 1.0, turn: 0.0 }
    }

    /// This many times as bright as it was made.
    pub fn with_intensity(&self, intensity: f32) -> Self {
        Self { intensity, ..self.clone() }
    }

    /// Turned by this angle from how it was made, anticlockwise as seen from above.
    pub fn turned(&self, degrees: f32) -> Self {
        Self { turn: degrees.to_radians(), ..self.clone() }
    }

    /// What the shaders multiply its textures by.
    pub(crate) fn scale(&self) -> f32 {
        self.light.unit * self.intensity
    }

    /// Laid out as `lighting.glsl` says.
    pub(crate) fn page(&self) -> &Texture {
        &self.light.page
    }

    pub(crate) fn sky(&self) -> &Texture {
        let Surroundings { radiance, unit, sky_width: width, sky, .. } = &*self.light;
        sky.get_or_init(|| {
            let mut image = RgbaImage::new(*width, width / 2);
            image.par_chunks_mut(*width as usize * 4).enumerate().for_each(|(y, row)| {
                let (across, up) = ((y as f32 + 0.5) / *width as f32 * TAU).sin_cos();
                for (x, texel) in row.as_chunks_mut().0.iter_mut().enumerate() {
                    let (z, x) = (((x as f32 + 0.5) / *width as f32 - 0.5) * TAU).sin_cos();
                    *texel = pack(radiance(Vec3::new(x * across, up, z * across).into()) / *unit).0;
                }
            });
            Texture::new(image)
                .with_sampler(Sampler { wrap: [Wrap::Repeat, Wrap::Clamp], ..Sampler::LINEAR })
        })
    }
}

impl std::fmt::Debug for Environment {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Environment").field("intensity", &self.intensity).finish_non_exhaustive()
    }
}

/// The `image` crate's own scaling clamps light to 1.
fn halved(image: &Rgb32FImage) -> Rgb32FImage {
    Rgb32FImage::from_fn(image.width() / 2, image.height().div_ceil(2), |x, y| {
        let at = |(right, down): (u32, u32)| {
            Vec3::from(image[(2 * x + right, (2 * y + down).min(image.height() - 1))].0)
        };
        Rgb(([(0, 0), (1, 0), (0, 1), (1, 1)].map(at).iter().sum::<Vec3>() / 4.0).into())
    })
}

/// The inverse of the shaders' `unpack_light`.
fn pack(light: Vec3A) -> Rgba<u8> {
    // In 255ths. Below this, filtering between texels with different multipliers shows as blotches.
    const LEAST_MULTIPLIER: f32 = 24.0;
    let root = light.map(f32::sqrt) * (255.0 / 16.0);
    let multiplier = root.max_element().ceil().clamp(LEAST_MULTIPLIER, 255.0);
    Rgba((root * (255.0 / multiplier) + 0.5).extend(multiplier).to_array().map(|value| value as u8))
}
