//! Lists the physical devices.

use crate::{
    backend::VulkanBackend,
    error::During,
    instance::{Instance, lists},
};
use ash::{khr, vk};
use ashglow_backend::{
    Adapter, Api, DeviceError, DeviceInfo, DeviceKind, OpenOptions, Result, checked,
};
use std::{ffi::CStr, rc::Rc};

/// Every Vulkan device of this machine, in the driver's order. There is at least one.
pub fn adapters(options: &OpenOptions) -> Result<Vec<Adapter>> {
    let instance = Rc::new(Instance::new(options)?);
    // SAFETY: the instance is alive.
    let devices = match unsafe { instance.raw.enumerate_physical_devices() } {
        // What the loader says when it has drivers, but none finds its hardware.
        Err(vk::Result::ERROR_INITIALIZATION_FAILED) => vec![],
        listed => listed.during("listing devices")?,
    };
    if devices.is_empty() {
        return Err(DeviceError::Driver("no installed Vulkan driver found a device".into()));
    }
    let adapter = |physical| {
        let (instance, cache_folder) = (instance.clone(), options.cache_folder.clone());
        Adapter {
            info: describe(&instance, physical),
            open: Box::new(move || {
                VulkanBackend::new(instance, physical, cache_folder).map(checked)
            }),
        }
    };
    Ok(devices.into_iter().map(adapter).collect())
}

fn describe(instance: &Instance, physical: vk::PhysicalDevice) -> DeviceInfo {
    let text = |name: Option<&CStr>| name.unwrap_or_default().to_string_lossy().into_owned();
    // SAFETY: `physical` came from this instance.
    let properties = unsafe { instance.raw.get_physical_device_properties(physical) };
    let version = properties.api_version;

    let mut driver =
        format!("vendor {:#06x}, version {:#x}", properties.vendor_id, properties.driver_version);
    // SAFETY: as above.
    let offered =
        unsafe { instance.raw.enumerate_device_extension_properties(physical) }.unwrap_or_default();
    if instance.has(khr::get_physical_device_properties2::NAME)
        && lists(&offered, khr::driver_properties::NAME)
    {
        let functions =
            khr::get_physical_device_properties2::Instance::new(instance.entry, &instance.raw);
        let mut named = vk::PhysicalDeviceDriverProperties::default();
        let mut query = vk::PhysicalDeviceProperties2::default().push_next(&mut named);
        // SAFETY: the instance has the function, and the device has the structure.
        unsafe { functions.get_physical_device_properties2(physical, &mut query) };
        let (name, info) = (named.driver_name_as_c_str().ok(), named.driver_info_as_c_str().ok());
        driver = format!("{} {}", text(name), text(info));
    }

    let [major, minor, patch] =
        [vk::api_version_major, vk::api_version_minor, vk::api_version_patch]
            .map(|part| part(version));
    DeviceInfo {
        api: Api::Vulkan,
        api_version: format!("Vulkan {major}.{minor}.{patch}"),
        name: text(properties.device_name_as_c_str().ok()),
        driver,
        kind: match properties.device_type {
            vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Discrete,
            vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::Integrated,
            vk::PhysicalDeviceType::CPU => DeviceKind::Software,
            _ => DeviceKind::OtherHardware,
        },
    }
}
