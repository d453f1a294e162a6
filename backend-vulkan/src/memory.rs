//! Buffers and images with their memory.

use crate::device::{Device, Owned};
use crate::error::During;
use ash::vk;
use ashglow_backend::{DeviceError, Result};
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};
use gpu_allocator::{AllocationError, MemoryLocation};
use std::rc::Rc;

struct Memory {
    allocation: Allocation,
    device: Rc<Device>,
}

impl Memory {
    fn new(
        device: &Rc<Device>,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let desc =
            AllocationCreateDesc { name: "", requirements, location, linear, allocation_scheme };
        match device.allocator.borrow_mut().allocate(&desc) {
            Ok(allocation) => {
                #[cfg(target_os = "linux")]
                if device.properties.device_type == vk::PhysicalDeviceType::CPU {
                    allocation.mapped_slice().inspect(|bytes| ask_for_huge_pages(bytes));
                }
                Ok(Self { allocation, device: device.clone() })
            }
            Err(AllocationError::OutOfMemory | AllocationError::FailedToMap(_)) => {
                Err(DeviceError::OutOfMemory)
            }
            Err(error) => Err(DeviceError::Driver(error.to_string())),
        }
    }
}

/// A software device's memory is the process's own, and faulting it in 4 KiB at a time takes longer than
/// filling it.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(bytes: &[u8]) {
    const HUGE_PAGE: usize = 2 << 20;
    let pages = bytes.get(bytes.as_ptr().align_offset(HUGE_PAGE)..).unwrap_or_default();
    if pages.len() >= HUGE_PAGE {
        let length = pages.len() - pages.len() % HUGE_PAGE;
        // SAFETY: the range is mapped, and this advice changes no byte of it.
        unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let allocation = std::mem::take(&mut self.allocation);
        if let Err(error) = self.device.allocator.borrow_mut().free(allocation) {
            tracing::warn!("cannot free device memory: {error}");
        }
    }
}

pub struct Buffer {
    pub raw: Owned<vk::Buffer>,
    pub size: usize,
    memory: Memory,
}

impl Buffer {
    pub fn new(
        device: &Rc<Device>,
        size: usize,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
        // SAFETY: no caller asks for 0 bytes, and the memory is made to the buffer's requirements.
        unsafe {
            let raw = device.own(device.create_buffer(&info, None))?;
            let memory =
                Memory::new(device, device.get_buffer_memory_requirements(*raw), location, true)?;
            let (block, offset) = (memory.allocation.memory(), memory.allocation.offset());
            device.bind_buffer_memory(*raw, block, offset).during("binding a buffer")?;
            Ok(Self { raw, size, memory })
        }
    }

    /// The contents of a host-visible buffer. gpu-allocator maps only coherent memory, so they
    /// need no flush.
    pub fn mapped(&mut self) -> &mut [u8] {
        self.memory.allocation.mapped_slice_mut().unwrap_or_default()
    }

    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.mapped()[offset..][..bytes.len()].copy_from_slice(bytes);
    }
}

pub struct ImageDesc {
    pub size: [u32; 2],
    pub format: vk::Format,
    pub usage: vk::ImageUsageFlags,
    pub aspect: vk::ImageAspectFlags,
    pub samples: u32,
    pub levels: u32,
    pub layers: Option<u32>,
}

pub struct Image {
    pub view: Owned<vk::ImageView>,
    pub raw: Owned<vk::Image>,
    pub whole: vk::ImageSubresourceRange,
    _memory: Memory,
}

impl Image {
    pub fn new(device: &Rc<Device>, desc: &ImageDesc) -> Result<Self> {
        let layers = desc.layers.unwrap_or(1);
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(desc.format)
            .extent(extent(desc.size).into())
            .mip_levels(desc.levels)
            .array_layers(layers)
            .samples(vk::SampleCountFlags::from_raw(desc.samples))
            .usage(desc.usage);
        // SAFETY: size, layers and samples are within the capabilities; the format is mandatory or
        // was queried; and the memory is made to the image's requirements.
        let (raw, memory) = unsafe {
            let raw = device.own(device.create_image(&info, None))?;
            let requirements = device.get_image_memory_requirements(*raw);
            let memory = Memory::new(device, requirements, MemoryLocation::GpuOnly, false)?;
            let (block, offset) = (memory.allocation.memory(), memory.allocation.offset());
            device.bind_image_memory(*raw, block, offset).during("binding an image")?;
            (raw, memory)
        };
        let whole = vk::ImageSubresourceRange::default()
            .aspect_mask(desc.aspect)
            .level_count(desc.levels)
            .layer_count(layers);
        let kind = match desc.layers {
            Some(_) => vk::ImageViewType::TYPE_2D_ARRAY,
            None => vk::ImageViewType::TYPE_2D,
        };
        let view = view(device, *raw, kind, desc.format, whole)?;
        Ok(Self { view, raw, whole, _memory: memory })
    }
}

pub fn view(
    device: &Rc<Device>,
    image: vk::Image,
    kind: vk::ImageViewType,
    format: vk::Format,
    range: vk::ImageSubresourceRange,
) -> Result<Owned<vk::ImageView>> {
    let info = vk::ImageViewCreateInfo::default()
        .image(image)
        .view_type(kind)
        .format(format)
        .subresource_range(range);
    // SAFETY: callers pass the image's own format and range.
    device.own(unsafe { device.create_image_view(&info, None) })
}

pub fn extent([width, height]: [u32; 2]) -> vk::Extent2D {
    vk::Extent2D { width, height }
}
