/// Why a backend call failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// The device is gone, and every resource with it.
    #[error("the graphics device was lost")]
    Lost,
    /// The call had no effect. The device still works.
    #[error("the graphics device is out of memory")]
    OutOfMemory,
    /// This device cannot show pictures in this window.
    #[error("cannot present to the window: {0}")]
    Surface(String),
    /// The driver is missing, lacks something, or refused.
    #[error("{0}")]
    Driver(String),
    /// The driver will not take a custom shader. The device still works.
    #[error("the driver refused a custom shader: {0}")]
    Shader(String),
    /// The caller broke a rule of the trait.
    #[error("invalid use of the backend: {0}")]
    Invalid(&'static str),
}

/// The result of a backend call.
pub type Result<T, E = DeviceError> = std::result::Result<T, E>;
