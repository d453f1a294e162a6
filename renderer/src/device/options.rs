use crate::{Api, AtlasLimits, Error, Result, ValidationSink};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use std::{env, fmt, path::PathBuf, str::FromStr, sync::Arc};

/// Which backend to use. One that is asked for by name and does not work is an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BackendChoice {
    /// Hardware Vulkan, then hardware GL, then software.
    #[default]
    Auto,
    /// Vulkan 1.0 or later.
    Vulkan,
    /// The best OpenGL or OpenGL ES there is.
    Gl,
    /// Bare OpenGL ES 2.0, whatever the device has, to try an app as an old device would run it.
    Gles2,
}

impl BackendChoice {
    /// The three that name a backend.
    pub const TIERS: [Self; 3] = [Self::Vulkan, Self::Gl, Self::Gles2];

    /// The tier that this choice comes to on a device of `api`.
    pub(crate) fn tier_on(self, api: Api) -> Self {
        match (self, api) {
            (Self::Auto, Api::Vulkan) => Self::Vulkan,
            (Self::Auto, Api::Gl) => Self::Gl,
            (named, _) => named,
        }
    }

    pub(crate) fn allows(self, api: Api) -> bool {
        match self {
            Self::Auto => true,
            Self::Vulkan => api == Api::Vulkan,
            Self::Gl | Self::Gles2 => api == Api::Gl,
        }
    }
}

impl fmt::Display for BackendChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Vulkan => "vulkan",
            Self::Gl => "gl",
            Self::Gles2 => "gles2",
        })
    }
}

impl FromStr for BackendChoice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut all = [Self::Auto].into_iter().chain(Self::TIERS);
        all.find(|choice| choice.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            Error::Invalid(format!("{name:?} is not a backend: choose auto, vulkan, gl or gles2"))
        })
    }
}

/// Which GPU to prefer on a machine with several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Power {
    /// The one that the system lists first, which follows the user's settings for this program.
    #[default]
    System,
    /// An integrated one, to spare the battery.
    Low,
    /// A discrete one.
    High,
}

/// A say in the choice of device. What is left at `None` comes from the environment.
#[derive(Clone, Default)]
pub struct Options {
    /// Else `ASHGLOW_BACKEND`, else [`BackendChoice::Auto`].
    pub backend: Option<BackendChoice>,
    /// Uses only a device whose name contains this, in any letter case. Else `ASHGLOW_DEVICE`.
    pub device: Option<String>,
    /// Which GPU to prefer.
    pub power: Power,
    /// Turns on the Vulkan validation layer, with synchronisation validation, or GL's debug output.
    /// Else `ASHGLOW_VALIDATION=1` does, and prints to standard error.
    pub validation: Option<ValidationSink>,
    /// The memory for glyphs and small canvas images.
    pub atlas: AtlasLimits,
    /// Accepts a device whose trial picture comes out wrong. It is for timing with a null driver.
    pub trust_device: bool,
    /// Where to keep what speeds up the next start. Else `ASHGLOW_CACHE`, else `ashglow` in the
    /// user's cache folder.
    pub cache_folder: Option<PathBuf>,
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

impl Options {
    pub(crate) fn with_environment(mut self) -> Result<Self> {
        if let (None, Some(name)) = (self.backend, variable("ASHGLOW_BACKEND")) {
            self.backend = Some(
                name.parse()
                    .map_err(|error| Error::Invalid(format!("ASHGLOW_BACKEND: {error}")))?,
            );
        }
        if self.validation.is_none()
            && variable("ASHGLOW_VALIDATION").is_some_and(|value| value != "0")
        {
            self.validation = Some(Arc::new(|message| eprintln!("validation: {message}")));
        }
        self.device = self.device.or_else(|| variable("ASHGLOW_DEVICE"));
        let usual = || {
            variable("ASHGLOW_CACHE")
                .map(PathBuf::from)
                .or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("ashglow")))
        };
        self.cache_folder = self.cache_folder.or_else(usual);
        Ok(self)
    }
}

impl From<BackendChoice> for Options {
    fn from(backend: BackendChoice) -> Self {
        Self { backend: Some(backend), ..Self::default() }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { backend, device, power, .. } = self;
        f.debug_struct("Options")
            .field("backend", backend)
            .field("device", device)
            .field("power", power)
            .finish_non_exhaustive()
    }
}
