//! The loader, the instance, and validation.

use crate::error::During;
use ash::{ext, khr, vk};
use ashglow_backend::{DeviceError, OpenOptions, Result, ValidationSink};
use raw_window_handle::RawDisplayHandle;
use std::ffi::{CStr, c_void};
use std::sync::OnceLock;

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// All are enabled where offered, so that a headless device can be given any window later.
const OPTIONAL_EXTENSIONS: [&CStr; 9] = [
    ext::debug_utils::NAME,
    khr::surface::NAME,
    khr::xlib_surface::NAME,
    khr::xcb_surface::NAME,
    khr::wayland_surface::NAME,
    khr::win32_surface::NAME,
    ext::metal_surface::NAME,
    // MoltenVK is listed only on request, and its portability subset depends on the second.
    khr::portability_enumeration::NAME,
    khr::get_physical_device_properties2::NAME,
];

pub struct Instance {
    pub entry: &'static ash::Entry,
    pub raw: ash::Instance,
    extensions: Vec<&'static CStr>,
    messenger: vk::DebugUtilsMessengerEXT,
    /// Boxed because the layer holds its address until the instance is gone.
    sink: Option<Box<ValidationSink>>,
}

/// The loader is never unloaded: drivers leave threads and exit handlers behind that point into it.
fn loader() -> Result<&'static ash::Entry> {
    static ENTRY: OnceLock<Result<ash::Entry, String>> = OnceLock::new();
    // SAFETY: this runs the initialisers of the system's Vulkan loader, which have no conditions.
    let entry = ENTRY.get_or_init(|| unsafe { ash::Entry::load() }.map_err(|e| e.to_string()));
    entry.as_ref().map_err(|cause| DeviceError::Driver(format!("no Vulkan loader: {cause}")))
}

pub fn lists(extensions: &[vk::ExtensionProperties], name: &CStr) -> bool {
    extensions.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
}

impl Instance {
    pub fn new(options: &OpenOptions) -> Result<Self> {
        let entry = loader()?;
        // SAFETY: a global query has no conditions.
        let offered = unsafe { entry.enumerate_instance_extension_properties(None) };
        let offered = offered.during("listing instance extensions")?;
        let mut extensions = OPTIONAL_EXTENSIONS.to_vec();
        extensions.retain(|name| lists(&offered, name));
        let display = options.window.as_ref().and_then(|window| window.display_handle().ok());
        let on_wayland =
            display.is_some_and(|it| matches!(it.as_raw(), RawDisplayHandle::Wayland(_)));
        // Given this extension, Mesa looks for a compositor, and prints an error if there is none.
        if !on_wayland && std::env::var_os("WAYLAND_DISPLAY").is_none() {
            extensions.retain(|&name| name != khr::wayland_surface::NAME);
        }

        let sink = options.validation.clone().map(Box::new);
        let mut layers = vec![];
        if sink.is_some() {
            layers.push(VALIDATION_LAYER.as_ptr());
            // The layer has both, whatever the loader offers.
            extensions.retain(|&name| name != ext::debug_utils::NAME);
            extensions.extend([ext::debug_utils::NAME, ext::validation_features::NAME]);
        }

        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let application =
            vk::ApplicationInfo::default().engine_name(c"Ashglow").api_version(vk::API_VERSION_1_0);
        let mut info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .enabled_layer_names(&layers)
            .enabled_extension_names(&names);
        if extensions.contains(&khr::portability_enumeration::NAME) {
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features =
            vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        if sink.is_some() {
            info = info.push_next(&mut features);
        }

        // SAFETY: everything that `info` points to outlives the call.
        let raw = match unsafe { entry.create_instance(&info, None) } {
            Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => {
                let cause = "validation is on, but the Vulkan validation layer is not installed";
                return Err(DeviceError::Driver(cause.into()));
            }
            created => created.during("creating the instance")?,
        };
        let messenger = vk::DebugUtilsMessengerEXT::null();
        let mut instance = Self { entry, raw, extensions, messenger, sink };
        instance.listen()?;
        Ok(instance)
    }

    pub fn has(&self, extension: &CStr) -> bool {
        self.extensions.contains(&extension)
    }

    fn listen(&mut self) -> Result<()> {
        let Some(sink) = self.sink.as_deref() else { return Ok(()) };
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type,
        };
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(forward_message))
            .user_data(std::ptr::from_ref(sink).cast_mut().cast());
        let debug = ext::debug_utils::Instance::new(self.entry, &self.raw);
        // SAFETY: the extension is enabled, and `sink` outlives the messenger.
        let messenger = unsafe { debug.create_debug_utils_messenger(&info, None) };
        self.messenger = messenger.during("creating the debug messenger")?;
        Ok(())
    }
}

unsafe extern "system" fn forward_message(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    sink: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the pointer that `listen` gave it.
    let (message, sink) = unsafe { ((*data).message_as_c_str(), &*sink.cast::<ValidationSink>()) };
    sink(&message.unwrap_or_default().to_string_lossy());
    vk::FALSE
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: devices and surfaces keep the instance alive, so none is left.
        unsafe {
            if self.messenger != vk::DebugUtilsMessengerEXT::null() {
                ext::debug_utils::Instance::new(self.entry, &self.raw)
                    .destroy_debug_utils_messenger(self.messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}
