//! Windows and their swapchains.

use crate::device::{Device, Owned};
use crate::error::During;
use crate::instance::Instance;
use crate::memory::view;
use crate::pass::{PassFormat, RenderPasses};
use crate::queue::FRAMES_IN_FLIGHT;
use ash::{khr, vk};
use ashglow_backend::{DeviceError, Result, SurfaceConfig, Window};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle, XcbDisplayHandle, XcbWindowHandle};
use std::ffi::c_void;
use std::{num::NonZeroU32, ptr::NonNull, rc::Rc, sync::Arc};

/// A hidden window may never give up an image, and the app must not freeze on it.
const ACQUIRE_NANOSECONDS: u64 = 250_000_000;

/// Fields drop in order: the swapchain, the surface, then the window.
pub struct Surface {
    swapchain: Option<Swapchain>,
    /// Indexed by frame in flight, whose fence shows when one is free again.
    image_acquired: Vec<Owned<vk::Semaphore>>,
    raw: RawSurface,
    device: Rc<Device>,
    swapchains: khr::swapchain::Device,
    present_family: u32,
    format: vk::SurfaceFormatKHR,
    config: SurfaceConfig,
    out_of_date: bool,
}

struct RawSurface {
    handle: vk::SurfaceKHR,
    functions: khr::surface::Instance,
    _instance: Rc<Instance>,
    _window: Arc<dyn Window>,
}

impl Drop for RawSurface {
    fn drop(&mut self) {
        // SAFETY: its swapchain went first.
        unsafe { self.functions.destroy_surface(self.handle, None) };
    }
}

struct Swapchain {
    images: Vec<SwapchainImage>,
    raw: Owned<vk::SwapchainKHR>,
    size: [u32; 2],
}

struct SwapchainImage {
    framebuffer: Owned<vk::Framebuffer>,
    _view: Owned<vk::ImageView>,
    // Per image, not per frame in flight: the presentation engine may still be waiting on this
    // after the frame's fence has signalled.
    drawn: Owned<vk::Semaphore>,
}

/// A swapchain image that the next submission must draw.
#[derive(Clone, Copy)]
pub struct Acquired {
    index: u32,
    pub framebuffer: vk::Framebuffer,
    pub size: [u32; 2],
    pub acquired: vk::Semaphore,
    pub drawn: vk::Semaphore,
}

fn refusal(cause: impl ToString) -> DeviceError {
    DeviceError::Surface(cause.to_string())
}

impl Surface {
    pub fn new(
        device: &Rc<Device>,
        window: Arc<dyn Window>,
        config: SurfaceConfig,
    ) -> Result<Self> {
        let swapchains =
            device.swapchains.clone().ok_or(refusal("the device has no swapchains"))?;
        let raw = RawSurface::new(&device.instance, window)?;
        let (functions, physical) = (&raw.functions, device.physical);

        // SAFETY: the family exists, and the surface is alive.
        let presents = |&family: &u32| unsafe { functions.get_physical_device_surface_support(physical, family, raw.handle) } == Ok(true);
        let present_family =
            [device.graphics_family].into_iter().chain(0..device.family_count).find(presents);
        let present_family =
            present_family.ok_or(refusal("none of the device's queues reaches it"))?;

        // SAFETY: the device supports the surface.
        let formats =
            unsafe { functions.get_physical_device_surface_formats(physical, raw.handle) };
        Ok(Self {
            format: pick_format(&formats.during("listing surface formats")?)?,
            swapchain: None,
            image_acquired: (0..FRAMES_IN_FLIGHT)
                .map(|_| device.semaphore())
                .collect::<Result<_>>()?,
            raw,
            device: device.clone(),
            swapchains,
            present_family,
            config,
            out_of_date: true,
        })
    }

    pub fn pass_format(&self) -> PassFormat {
        PassFormat::Window(self.format.format)
    }

    pub fn configure(&mut self, config: SurfaceConfig) {
        self.out_of_date |= config != self.config;
        self.config = config;
    }

    /// The next image, or `None` if the window cannot take a frame now.
    pub fn acquire(&mut self, passes: &mut RenderPasses, slot: usize) -> Result<Option<Acquired>> {
        let acquired = *self.image_acquired[slot];
        // Twice, since a resize is often first noticed here.
        for _ in 0..2 {
            if self.out_of_date {
                self.rebuild(passes)?;
            }
            let Some(swapchain) = &self.swapchain else { break };
            // SAFETY: the slot's last submission, which waited on this semaphore, has finished.
            let next = unsafe {
                self.swapchains.acquire_next_image(
                    *swapchain.raw,
                    ACQUIRE_NANOSECONDS,
                    acquired,
                    vk::Fence::null(),
                )
            };
            let (index, suboptimal) = match next {
                Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => break,
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => {
                    self.out_of_date = true;
                    continue;
                }
                next => next.during("acquiring a swapchain image")?,
            };
            self.out_of_date = suboptimal;
            let SwapchainImage { framebuffer, drawn, .. } = &swapchain.images[index as usize];
            let size = swapchain.size;
            return Ok(Some(Acquired {
                index,
                framebuffer: **framebuffer,
                size,
                acquired,
                drawn: **drawn,
            }));
        }
        Ok(None)
    }

    /// Whether the image was shown.
    pub fn present(&mut self, image: Acquired) -> Result<bool> {
        let Some(swapchain) = &self.swapchain else { return Ok(false) };
        let (drawn, swapchains, indices) = ([image.drawn], [*swapchain.raw], [image.index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&drawn)
            .swapchains(&swapchains)
            .image_indices(&indices);
        // SAFETY: the image was acquired, and a submission that signals `drawn` was made.
        match unsafe {
            self.swapchains.queue_present(self.device.queue(self.present_family), &info)
        } {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => {
                self.out_of_date = true;
                Ok(false)
            }
            presented => {
                self.out_of_date |= presented != Ok(false);
                presented.during("presenting").map(|_| true)
            }
        }
    }

    fn rebuild(&mut self, passes: &mut RenderPasses) -> Result<()> {
        // Vulkan 1.0 has no other way to learn that the old swapchain's presents are done.
        self.device.wait_idle()?;
        let old = self.swapchain.take();
        let (functions, physical, surface) =
            (&self.raw.functions, self.device.physical, self.raw.handle);
        // SAFETY: the device supports the surface.
        let (limits, modes) = unsafe {
            (
                functions
                    .get_physical_device_surface_capabilities(physical, surface)
                    .during("querying the surface")?,
                functions
                    .get_physical_device_surface_present_modes(physical, surface)
                    .during("listing present modes")?,
            )
        };
        let extent = pick_extent(&limits, self.config.size);
        if extent.width == 0 || extent.height == 0 {
            return Ok(());
        }

        let unlimited = limits.max_image_count == 0;
        let most_images = if unlimited { u32::MAX } else { limits.max_image_count };
        let unsynchronised = [vk::PresentModeKHR::MAILBOX, vk::PresentModeKHR::IMMEDIATE];
        let mode =
            unsynchronised.into_iter().find(|mode| !self.config.vsync && modes.contains(mode));
        let identity = vk::SurfaceTransformFlagsKHR::IDENTITY;
        let upright = limits.supported_transforms.contains(identity);
        // The lowest bit is `OPAQUE` where that is offered. We write alpha 1, so any mode will do.
        let alpha_modes = limits.supported_composite_alpha.as_raw();
        let families = [self.device.graphics_family, self.present_family];
        let mut info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface)
            .min_image_count(limits.min_image_count.max(3).min(most_images))
            .image_format(self.format.format)
            .image_color_space(self.format.color_space)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(if upright { identity } else { limits.current_transform })
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(
                alpha_modes & alpha_modes.wrapping_neg(),
            ))
            .present_mode(mode.unwrap_or(vk::PresentModeKHR::FIFO))
            .clipped(true)
            .old_swapchain(old.as_ref().map_or(vk::SwapchainKHR::null(), |old| *old.raw));
        if families[0] != families[1] {
            info = info
                .image_sharing_mode(vk::SharingMode::CONCURRENT)
                .queue_family_indices(&families);
        }
        // SAFETY: every value was taken from what the surface offers.
        let raw = match unsafe { self.swapchains.create_swapchain(&info, None) } {
            // The window changed again since it was measured. The next frame tries anew.
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => return Ok(()),
            created => self.device.own(created)?,
        };
        // SAFETY: the swapchain is alive.
        let images = unsafe { self.swapchains.get_swapchain_images(*raw) }
            .during("listing swapchain images")?;

        let size = [extent.width, extent.height];
        let whole = vk::ImageSubresourceRange::default()
            .aspect_mask(vk::ImageAspectFlags::COLOR)
            .level_count(1)
            .layer_count(1);
        let prepare = |image| {
            let view =
                view(&self.device, image, vk::ImageViewType::TYPE_2D, self.format.format, whole)?;
            let framebuffer = passes.framebuffer(self.pass_format(), &[*view], size)?;
            Ok(SwapchainImage { framebuffer, _view: view, drawn: self.device.semaphore()? })
        };
        let images = images.into_iter().map(prepare).collect::<Result<_>>()?;
        self.swapchain = Some(Swapchain { images, raw, size });
        self.out_of_date = false;
        Ok(())
    }
}

/// Our pixels are encoded already, so the format must not be sRGB. The specification promises a
/// UNORM twin for each sRGB format on offer.
fn pick_format(offered: &[vk::SurfaceFormatKHR]) -> Result<vk::SurfaceFormatKHR> {
    use vk::Format as F;
    let color_space = vk::ColorSpaceKHR::SRGB_NONLINEAR;
    [
        F::B8G8R8A8_UNORM,
        F::R8G8B8A8_UNORM,
        F::A8B8G8R8_UNORM_PACK32,
        F::A2R10G10B10_UNORM_PACK32,
        F::A2B10G10R10_UNORM_PACK32,
        F::R5G6B5_UNORM_PACK16,
    ]
    .into_iter()
    .map(|format| vk::SurfaceFormatKHR { format, color_space })
    .find(|wanted| offered.contains(wanted))
    .ok_or(refusal("it offers no usable pixel format"))
}

fn pick_extent(limits: &vk::SurfaceCapabilitiesKHR, [width, height]: [u32; 2]) -> vk::Extent2D {
    // On Wayland the swapchain decides the window's size.
    if limits.current_extent.width != u32::MAX {
        return limits.current_extent;
    }
    let (min, max) = (limits.min_image_extent, limits.max_image_extent);
    vk::Extent2D {
        width: width.max(min.width).min(max.width),
        height: height.max(min.height).min(max.height),
    }
}

impl RawSurface {
    fn new(instance: &Rc<Instance>, window: Arc<dyn Window>) -> Result<Self> {
        let mut handles = (
            window.display_handle().map_err(refusal)?.as_raw(),
            window.window_handle().map_err(refusal)?.as_raw(),
        );
        // Some drivers, SwiftShader among them, know xcb but not xlib. xcb comes first even when
        // xlib is listed, because the loader lists what any one of its drivers has.
        if instance.has(khr::xcb_surface::NAME) {
            handles = as_xcb(handles).unwrap_or(handles);
        }
        let needed = ash_window::enumerate_required_extensions(handles.0)
            .map_err(|_| refusal("Vulkan does not know this window system"))?;
        for &name in needed {
            // SAFETY: ash-window returns static C strings.
            let name = unsafe { std::ffi::CStr::from_ptr(name) };
            if !instance.has(name) {
                return Err(refusal(format!("the driver lacks {}", name.to_string_lossy())));
            }
        }
        // SAFETY: the extensions are enabled, and the window is kept until the surface is gone.
        let handle = unsafe {
            ash_window::create_surface(instance.entry, &instance.raw, handles.0, handles.1, None)
        };
        Ok(Self {
            handle: handle.during("creating a surface")?,
            functions: khr::surface::Instance::new(instance.entry, &instance.raw),
            _instance: instance.clone(),
            _window: window,
        })
    }
}

type Handles = (RawDisplayHandle, RawWindowHandle);

/// An xlib window, seen through the xcb connection that underlies its display.
fn as_xcb(handles: Handles) -> Option<Handles> {
    let (RawDisplayHandle::Xlib(display), RawWindowHandle::Xlib(window)) = handles else {
        return None;
    };
    type GetConnection = unsafe extern "C" fn(NonNull<c_void>) -> Option<NonNull<c_void>>;
    // SAFETY: this is the function's signature, and the display is open. The connection belongs to
    // the display, so it outlives the library.
    let connection = unsafe {
        let library = libloading::Library::new("libX11-xcb.so.1").ok()?;
        library.get::<GetConnection>(b"XGetXCBConnection\0").ok()?(display.display?)?
    };
    let window = XcbWindowHandle::new(NonZeroU32::new(window.window as _)?);
    Some((XcbDisplayHandle::new(Some(connection), display.screen).into(), window.into()))
}
