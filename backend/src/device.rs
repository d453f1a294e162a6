//! Finding devices, and what they say of themselves.

use crate::{Backend, Result, Window};
use std::{fmt, path::PathBuf, sync::Arc};

/// A graphics API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Api {
    /// Vulkan.
    Vulkan,
    /// OpenGL or OpenGL ES.
    Gl,
}

impl fmt::Display for Api {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Vulkan => "vulkan",
            Self::Gl => "gl",
        })
    }
}

/// What does the drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    /// A GPU with memory of its own.
    Discrete,
    /// A GPU that is part of the processor.
    Integrated,
    /// A virtual GPU, or one whose API does not say which kind it is.
    OtherHardware,
    /// A rasterizer on the CPU.
    Software,
}

/// A device, as a person would describe it in a bug report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceInfo {
    /// The API through which it is reached.
    pub api: Api,
    /// Such as `Vulkan 1.3.230` or `OpenGL ES 2.0`.
    pub api_version: String,
    /// The name that its driver gives it.
    pub name: String,
    /// The driver's maker and version.
    pub driver: String,
    /// Hardware or software.
    pub kind: DeviceKind,
}

/// The differences between devices that a backend cannot hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// The longest side of a texture or target.
    pub max_texture_size: u32,
    /// The most layers in an array texture; 0 if there are no array textures.
    pub max_texture_layers: u32,
    /// The most vertices in one geometry.
    pub max_vertices: u32,
    /// The most textures that one draw can sample.
    pub max_samplers: u32,
    /// The most joints that the device can skin one draw by.
    pub max_joints: u32,
    /// The sample counts that a target may have, or-ed together.
    pub sample_counts: u32,
    /// The same, for a target of half floats; 0 if there are none.
    pub half_float_sample_counts: u32,
    /// Textures can be decoded from sRGB before they are filtered.
    pub srgb_textures: bool,
    /// Textures whose sides are not powers of two can repeat and have mipmaps.
    pub npot_textures: bool,
    /// Fragment shaders have full float precision.
    pub fragment_highp: bool,
    /// Targets have a full byte for each channel. The oldest devices have four bits.
    pub byte_targets: bool,
    /// A target can have a stencil buffer.
    pub stencil: bool,
    /// A uniform block starts at a multiple of this many vectors.
    pub uniform_alignment: u32,
    /// The device keeps its last window alive, for the sake of the display connection, even when
    /// that window's surface has been destroyed.
    pub holds_window: bool,
}

impl Capabilities {
    /// Whether values can be packed into a target's bytes, as shadows and most other effects need.
    pub fn has_effects(&self) -> bool {
        self.fragment_highp && self.byte_targets
    }

    /// The largest supported sample count that does not exceed `wanted`.
    pub fn samples_up_to(&self, wanted: u32, half_floats: bool) -> u32 {
        let supported =
            if half_floats { self.half_float_sample_counts } else { self.sample_counts };
        let counts = (1..=6).rev().map(|power| 1 << power);
        let mut usable = counts.filter(|&count| count <= wanted && supported & count != 0);
        usable.next().unwrap_or(1)
    }
}

/// Receives each warning and error from the Vulkan validation layer or GL's debug output.
pub type ValidationSink = Arc<dyn Fn(&str) + Send + Sync>;

/// What a driver needs to know before it lists its devices.
#[derive(Clone, Default)]
pub struct OpenOptions {
    /// A window that the device will present to. GL needs it to pick a display and a visual.
    pub window: Option<Arc<dyn Window>>,
    /// Makes GL use nothing beyond bare ES 2.0. Vulkan never uses anything beyond 1.0.
    pub floor: bool,
    /// Turns validation on.
    pub validation: Option<ValidationSink>,
    /// Where compiled pipelines may be kept between runs.
    pub cache_folder: Option<PathBuf>,
}

/// A device that has been found but not opened.
pub struct Adapter {
    /// What it is.
    pub info: DeviceInfo,
    /// Opens it.
    pub open: Box<dyn FnOnce() -> Result<Box<dyn Backend>>>,
}
