use ash::vk;
use ashglow_backend::{DeviceError, Result};

/// Turns a Vulkan result into ours, naming what was being done.
pub trait During<T> {
    fn during(self, action: &str) -> Result<T>;
}

impl<T> During<T> for Result<T, vk::Result> {
    fn during(self, action: &str) -> Result<T> {
        self.map_err(|code| match code {
            vk::Result::ERROR_DEVICE_LOST => DeviceError::Lost,
            vk::Result::ERROR_OUT_OF_HOST_MEMORY | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => {
                DeviceError::OutOfMemory
            }
            vk::Result::ERROR_SURFACE_LOST_KHR | vk::Result::ERROR_NATIVE_WINDOW_IN_USE_KHR => {
                DeviceError::Surface(format!("{action} gave {code:?}"))
            }
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => {
                DeviceError::Driver("no Vulkan driver is installed".into())
            }
            _ => DeviceError::Driver(format!("{action} gave {code:?}")),
        })
    }
}
