use crate::{DeviceError, Rejection};
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Each message is complete, and fit to show to a user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No device could draw. Holds what was tried.
    #[error("no graphics device works:{}", .0.iter().map(|tried| format!("\n  {tried}")).collect::<String>())]
    NoDevice(Vec<Rejection>),
    /// The device failed. The renderer has recovered if it could, and can be used again.
    #[error(transparent)]
    Device(#[from] DeviceError),
    /// A file could not be opened, or what is in it could not be used.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// An image could not be decoded or saved.
    #[error(transparent)]
    Image(Box<image::ImageError>),
    /// A file's contents are damaged, or an argument makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// The input is sound, but needs something that Ashglow or the device lacks.
    #[error("{0}")]
    Unsupported(String),
    /// A stated limit was passed.
    #[error("{0}")]
    TooLarge(String),
    /// The node was removed, or belongs to another scene.
    #[error("the node is not in this scene")]
    StaleNode,
    /// Each of these targets shows the next, and the last shows the first.
    #[error("render targets show each other in a cycle: {}", .0.join(" shows "))]
    TargetCycle(Vec<String>),
    /// This platform cannot change API on a window. Drop every [`Surface`](crate::Surface), switch
    /// again, and open a new window.
    #[error("this platform needs a new window in order to change backend")]
    NeedsNewWindow,
    /// The window system refused.
    #[error("cannot open a window: {0}")]
    Window(String),
}

impl From<image::ImageError> for Error {
    fn from(error: image::ImageError) -> Self {
        Self::Image(Box::new(error))
    }
}

#[cfg(not(all(feature = "gltf", feature = "meshes", feature = "compression", feature = "nif")))]
pub(crate) fn lacks_feature(name: &str) -> Error {
    Error::Unsupported(format!("Ashglow was built without the `{name}` feature"))
}

/// Runs `work`, and blames `path` for its error.
pub(crate) fn in_file<T>(path: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().map_err(|cause| Error::File { path: path.into(), cause: Box::new(cause) })
}

/// Returns an [`Error::Invalid`] with a formatted message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
