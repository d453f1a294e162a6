//! The logical device, and ownership of the handles made from it.

use crate::error::During;
use crate::instance::{Instance, lists};
use ash::{khr, vk};
use ashglow_backend::{Capabilities, DepthBuffer, DeviceError, Result, shaders};
use gpu_allocator::AllocationSizes;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use std::{cell::RefCell, ops::Deref, rc::Rc};

/// Fields drop in order: memory, then the device, then the instance.
pub struct Device {
    pub allocator: RefCell<Allocator>,
    raw: RawDevice,
    pub instance: Rc<Instance>,
    pub physical: vk::PhysicalDevice,
    pub properties: vk::PhysicalDeviceProperties,
    pub graphics_family: u32,
    /// One queue was made in each family, since any may turn out to be the one that presents.
    pub family_count: u32,
    /// `None` on a device that cannot present.
    pub swapchains: Option<khr::swapchain::Device>,
    depth_format: vk::Format,
    depth_stencil_format: vk::Format,
}

struct RawDevice(ash::Device);

impl Drop for RawDevice {
    fn drop(&mut self) {
        // SAFETY: every child object keeps the `Device` alive, so none is left.
        unsafe { self.0.destroy_device(None) };
    }
}

impl Deref for Device {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.raw.0
    }
}

impl Device {
    pub fn new(instance: Rc<Instance>, physical: vk::PhysicalDevice) -> Result<Rc<Self>> {
        // SAFETY: `physical` came from this instance.
        let (properties, families, offered) = unsafe {
            (
                instance.raw.get_physical_device_properties(physical),
                instance.raw.get_physical_device_queue_family_properties(physical),
                instance.raw.enumerate_device_extension_properties(physical),
            )
        };
        let offered = offered.during("listing device extensions")?;
        let draws = |family: &vk::QueueFamilyProperties| {
            family.queue_flags.contains(vk::QueueFlags::GRAPHICS)
        };
        let graphics_family = families.iter().position(draws);
        let graphics_family =
            graphics_family.ok_or(DeviceError::Driver("it has no graphics queue".into()))? as u32;

        let presents = instance.has(khr::surface::NAME) && lists(&offered, khr::swapchain::NAME);
        let mut extensions = vec![];
        if presents {
            extensions.push(khr::swapchain::NAME.as_ptr());
        }
        // The specification demands that this one be enabled wherever it is offered.
        let mut portability = lists(&offered, khr::portability_subset::NAME)
            .then(vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default);
        if let Some(portability) = &mut portability {
            // All that it has is turned on. An attribute that a mesh lacks has a stride of 0, which needs one of them.
            let functions =
                khr::get_physical_device_properties2::Instance::new(instance.entry, &instance.raw);
            let mut query = vk::PhysicalDeviceFeatures2::default().push_next(portability);
            if instance.has(khr::get_physical_device_properties2::NAME) {
                // SAFETY: the instance has the function's extension, and the device has the structure's.
                unsafe { functions.get_physical_device_features2(physical, &mut query) };
            }
            extensions.push(khr::portability_subset::NAME.as_ptr());
        }
        let family_count = families.len() as u32;
        let queue = |family| {
            vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])
        };
        let queues: Vec<_> = (0..family_count).map(queue).collect();
        // SAFETY: `physical` came from this instance.
        let robust =
            unsafe { instance.raw.get_physical_device_features(physical) }.robust_buffer_access;
        // It keeps a custom shader's stray index inside its buffer. On a CPU it slows every fetch.
        let features = vk::PhysicalDeviceFeatures::default().robust_buffer_access(
            robust != 0 && properties.device_type != vk::PhysicalDeviceType::CPU,
        );
        let mut info = vk::DeviceCreateInfo::default()
            .enabled_features(&features)
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions);
        if let Some(portability) = &mut portability {
            info = info.push_next(portability);
        }
        // SAFETY: the families and extensions were just listed for this device.
        let raw = unsafe { instance.raw.create_device(physical, &info, None) };
        let raw = RawDevice(raw.during("creating the device")?);

        const MIB: u64 = 1 << 20;
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: raw.0.clone(),
            physical_device: physical,
            debug_settings: Default::default(),
            buffer_device_address: false,
            // Blocks start small and grow, so that a small app takes little memory.
            allocation_sizes: AllocationSizes::new(16 * MIB, 8 * MIB)
                .with_max_device_memblock_size(256 * MIB)
                .with_max_host_memblock_size(64 * MIB),
        });

        // The specification guarantees one format from each list.
        use vk::Format as F;
        let best = |formats: &[F]| first_depth_format(&instance, physical, formats);
        Ok(Rc::new(Self {
            allocator: RefCell::new(allocator.map_err(|e| DeviceError::Driver(e.to_string()))?),
            swapchains: presents.then(|| khr::swapchain::Device::new(&instance.raw, &raw.0)),
            // Fixed point first: it is what GL has, so depth bias and ties come out the same.
            depth_format: best(&[F::X8_D24_UNORM_PACK32, F::D32_SFLOAT])?,
            depth_stencil_format: best(&[F::D24_UNORM_S8_UINT, F::D32_SFLOAT_S8_UINT])?,
            raw,
            instance,
            physical,
            properties,
            graphics_family,
            family_count,
        }))
    }

    pub fn capabilities(&self) -> Capabilities {
        let limits = &self.properties.limits;
        let samples = limits.framebuffer_color_sample_counts
            & limits.framebuffer_depth_sample_counts
            & limits.framebuffer_stencil_sample_counts;
        let framebuffer = limits.max_framebuffer_width.min(limits.max_framebuffer_height);
        Capabilities {
            max_texture_size: limits.max_image_dimension2_d.min(framebuffer),
            max_texture_layers: limits.max_image_array_layers,
            max_vertices: limits.max_draw_indexed_index_value,
            max_samplers: shaders::SAMPLERS.len() as u32,
            max_joints: shaders::MAX_JOINTS,
            sample_counts: samples.as_raw(),
            half_float_sample_counts: samples.as_raw(),
            byte_targets: true,
            srgb_textures: true,
            npot_textures: true,
            fragment_highp: true,
            uniform_alignment: (limits.min_uniform_buffer_offset_alignment as u32 / 16).max(1),
            stencil: true,
            holds_window: false,
        }
    }

    pub fn depth_format(&self, depth: DepthBuffer) -> Option<(vk::Format, vk::ImageAspectFlags)> {
        use vk::ImageAspectFlags as Aspect;
        match depth {
            DepthBuffer::None => None,
            DepthBuffer::Depth => Some((self.depth_format, Aspect::DEPTH)),
            DepthBuffer::DepthStencil => {
                Some((self.depth_stencil_format, Aspect::DEPTH | Aspect::STENCIL))
            }
        }
    }

    pub fn queue(&self, family: u32) -> vk::Queue {
        // SAFETY: `new` made one queue in every family.
        unsafe { self.get_device_queue(family, 0) }
    }

    pub fn wait_idle(&self) -> Result<()> {
        // SAFETY: the device is not `Send`, so no other thread is using its queues.
        unsafe { self.device_wait_idle() }.during("waiting for the device")
    }

    /// Takes ownership of a handle that was just made from this device.
    pub fn own<H: Destroy>(self: &Rc<Self>, created: Result<H, vk::Result>) -> Result<Owned<H>> {
        let handle = created.during(H::CREATING)?;
        Ok(Owned { handle, device: self.clone() })
    }

    pub fn semaphore(self: &Rc<Self>) -> Result<Owned<vk::Semaphore>> {
        // SAFETY: the default description is valid.
        self.own(unsafe { self.create_semaphore(&Default::default(), None) })
    }
}

fn first_depth_format(
    instance: &Instance,
    physical: vk::PhysicalDevice,
    formats: &[vk::Format],
) -> Result<vk::Format> {
    let usable = formats.iter().copied().find(|&format| {
        // SAFETY: `physical` came from this instance.
        let support =
            unsafe { instance.raw.get_physical_device_format_properties(physical, format) };
        support.optimal_tiling_features.contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT)
    });
    usable.ok_or(DeviceError::Driver("it has no 24-bit or 32-bit depth format".into()))
}

/// A handle that is destroyed when this is dropped.
pub struct Owned<H: Destroy> {
    handle: H,
    pub device: Rc<Device>,
}

impl<H: Destroy> Deref for Owned<H> {
    type Target = H;

    fn deref(&self) -> &H {
        &self.handle
    }
}

impl<H: Destroy> Drop for Owned<H> {
    fn drop(&mut self) {
        // SAFETY: this is the handle's only owner, and the GPU is done with it (see the crate docs).
        unsafe { self.handle.destroy(&self.device) };
    }
}

pub trait Destroy: Copy {
    const CREATING: &str;

    /// # Safety
    /// The handle belongs to `device`, is not in use, and is not used again.
    unsafe fn destroy(self, device: &Device);
}

macro_rules! destroyed_by {
    ($($handle:ident => $function:ident,)*) => {$(
        impl Destroy for vk::$handle {
            const CREATING: &str = concat!("creating a Vk", stringify!($handle));

            unsafe fn destroy(self, device: &Device) {
                // SAFETY: the caller's promise.
                unsafe { device.$function(self, None) };
            }
        }
    )*};
}

destroyed_by! {
    Buffer => destroy_buffer,
    CommandPool => destroy_command_pool,
    DescriptorPool => destroy_descriptor_pool,
    DescriptorSetLayout => destroy_descriptor_set_layout,
    Fence => destroy_fence,
    Framebuffer => destroy_framebuffer,
    Image => destroy_image,
    ImageView => destroy_image_view,
    Pipeline => destroy_pipeline,
    PipelineCache => destroy_pipeline_cache,
    PipelineLayout => destroy_pipeline_layout,
    QueryPool => destroy_query_pool,
    RenderPass => destroy_render_pass,
    Sampler => destroy_sampler,
    Semaphore => destroy_semaphore,
    ShaderModule => destroy_shader_module,
}

impl Destroy for vk::SwapchainKHR {
    const CREATING: &str = "creating a swapchain";

    unsafe fn destroy(self, device: &Device) {
        if let Some(swapchains) = &device.swapchains {
            // SAFETY: the caller's promise.
            unsafe { swapchains.destroy_swapchain(self, None) };
        }
    }
}
