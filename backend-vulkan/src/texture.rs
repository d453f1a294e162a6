//! Textures and targets. Between commands, every sampled image rests in `SHADER_READ_ONLY_OPTIMAL`,
//! so no layout needs tracking.

use crate::device::{Device, Owned};
use crate::geometry::barrier;
use crate::memory::{Buffer, Image, ImageDesc, extent};
use crate::pass::{PassFormat, RenderPasses};
use crate::queue::Queue;
use ash::vk::{
    self, AccessFlags as Access, ImageLayout as Layout, ImageUsageFlags as Usage,
    PipelineStageFlags as Stage,
};
use ashglow_backend::{PixelRect, Result, TargetDesc, TextureDesc, TextureRegion, TextureWrite};
use gpu_allocator::MemoryLocation;
use std::rc::Rc;

pub struct Texture {
    pub target: Option<Target>,
    pub image: Image,
    pub size: [u32; 2],
}

pub struct Target {
    pub framebuffer: Owned<vk::Framebuffer>,
    pub format: PassFormat,
    multisampled: Option<Image>,
    _depth: Option<Image>,
}

/// A layout, with the stages and accesses that use an image in it.
#[derive(Clone, Copy)]
struct Use(Layout, Stage, Access);

const NEW: Use = Use(Layout::UNDEFINED, Stage::TOP_OF_PIPE, Access::empty());
const SAMPLED: Use =
    Use(Layout::SHADER_READ_ONLY_OPTIMAL, Stage::FRAGMENT_SHADER, Access::SHADER_READ);
const WRITTEN: Use = Use(Layout::TRANSFER_DST_OPTIMAL, Stage::TRANSFER, Access::TRANSFER_WRITE);
const READ: Use = Use(Layout::TRANSFER_SRC_OPTIMAL, Stage::TRANSFER, Access::TRANSFER_READ);
const DRAWN: Use = Use(
    Layout::COLOR_ATTACHMENT_OPTIMAL,
    Stage::COLOR_ATTACHMENT_OUTPUT,
    Access::from_raw(
        Access::COLOR_ATTACHMENT_READ.as_raw() | Access::COLOR_ATTACHMENT_WRITE.as_raw(),
    ),
);

fn transition(
    commands: vk::CommandBuffer,
    image: &Image,
    range: vk::ImageSubresourceRange,
    from: Use,
    to: Use,
) {
    let barrier = [vk::ImageMemoryBarrier::default()
        .image(*image.raw)
        .subresource_range(range)
        .old_layout(from.0)
        .new_layout(to.0)
        .src_access_mask(from.2)
        .dst_access_mask(to.2)
        .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)];
    let device = &image.raw.device;
    // SAFETY: `commands` is recording, outside a render pass, and `range` is within the image.
    unsafe {
        device.cmd_pipeline_barrier(commands, from.1, to.1, Default::default(), &[], &[], &barrier)
    };
}

fn clear_new(commands: vk::CommandBuffer, image: &Image, rest: Use) {
    transition(commands, image, image.whole, NEW, WRITTEN);
    let (device, transparent) = (&image.raw.device, vk::ClearColorValue::default());
    // SAFETY: it is a colour image with `TRANSFER_DST` usage, in that layout.
    unsafe {
        device.cmd_clear_color_image(commands, *image.raw, WRITTEN.0, &transparent, &[image.whole])
    };
    transition(commands, image, image.whole, WRITTEN, rest);
}

fn copy_region(buffer_offset: u64, region: &TextureRegion) -> vk::BufferImageCopy {
    let [x, y] = region.rect.origin.map(|n| n as i32);
    let image = vk::ImageSubresourceLayers::default()
        .aspect_mask(vk::ImageAspectFlags::COLOR)
        .mip_level(region.level)
        .base_array_layer(region.layer)
        .layer_count(1);
    vk::BufferImageCopy::default()
        .buffer_offset(buffer_offset)
        .image_subresource(image)
        .image_offset(vk::Offset3D { x, y, z: 0 })
        .image_extent(extent(region.rect.size).into())
}

fn color_image(size: [u32; 2], format: vk::Format, usage: Usage) -> ImageDesc {
    let aspect = vk::ImageAspectFlags::COLOR;
    ImageDesc {
        size,
        format,
        usage: usage | Usage::TRANSFER_DST,
        aspect,
        samples: 1,
        levels: 1,
        layers: None,
    }
}

impl Texture {
    pub fn new(device: &Rc<Device>, queue: &mut Queue, desc: &TextureDesc) -> Result<Self> {
        let format = if desc.srgb { vk::Format::R8G8B8A8_SRGB } else { vk::Format::R8G8B8A8_UNORM };
        let (levels, layers) = (desc.levels(), desc.layers);
        let image = ImageDesc { levels, layers, ..color_image(desc.size, format, Usage::SAMPLED) };
        let image = Image::new(device, &image)?;
        transition(queue.commands()?, &image, image.whole, NEW, SAMPLED);
        Ok(Self { target: None, image, size: desc.size })
    }

    pub fn new_target(
        device: &Rc<Device>,
        queue: &mut Queue,
        passes: &mut RenderPasses,
        desc: &TargetDesc,
    ) -> Result<Self> {
        let TargetDesc { size, samples, depth, half_floats } = *desc;
        // Every device can draw to, blend and filter both.
        let color =
            if half_floats { vk::Format::R16G16B16A16_SFLOAT } else { vk::Format::R8G8B8A8_UNORM };
        let usage = Usage::COLOR_ATTACHMENT | Usage::SAMPLED | Usage::TRANSFER_SRC;
        let image = Image::new(device, &color_image(size, color, usage))?;
        let multisampled = (samples > 1)
            .then(|| {
                Image::new(
                    device,
                    &ImageDesc { samples, ..color_image(size, color, Usage::COLOR_ATTACHMENT) },
                )
            })
            .transpose()?;
        let depth_image = device.depth_format(depth).map(|(format, aspect)| {
            let usage = Usage::DEPTH_STENCIL_ATTACHMENT;
            Image::new(
                device,
                &ImageDesc { size, format, usage, aspect, samples, levels: 1, layers: None },
            )
        });
        let depth_image = depth_image.transpose()?;

        let attachments = match &multisampled {
            Some(multisampled) => [Some(multisampled), depth_image.as_ref(), Some(&image)],
            None => [Some(&image), depth_image.as_ref(), None],
        };
        let views: Vec<_> = attachments.into_iter().flatten().map(|image| *image.view).collect();
        let format = PassFormat::Target { samples, depth, color };
        let framebuffer = passes.framebuffer(format, &views, size)?;
        let target = Target { framebuffer, format, multisampled, _depth: depth_image };

        let commands = queue.commands()?;
        clear_new(commands, &image, SAMPLED);
        if let Some(multisampled) = &target.multisampled {
            clear_new(commands, multisampled, DRAWN);
        }
        Ok(Self { target: Some(target), image, size })
    }

    /// One copy between one pair of barriers, however many regions there are.
    pub fn write(&self, queue: &mut Queue, writes: &[TextureWrite]) -> Result<()> {
        let (staged, image) = (queue.stage(writes.iter().map(|(_, texels)| *texels))?, &self.image);
        let mut offset = staged.offset;
        let place = |(region, texels): &TextureWrite| {
            let copy = copy_region(offset, region);
            offset += texels.len() as u64;
            copy
        };
        let copies: Vec<_> = writes.iter().map(place).collect();
        let range = match writes {
            [(TextureRegion { level, layer, .. }, _)] => image
                .whole
                .base_mip_level(*level)
                .level_count(1)
                .base_array_layer(*layer)
                .layer_count(1),
            _ => image.whole,
        };
        transition(staged.commands, image, range, SAMPLED, WRITTEN);
        let device = &image.raw.device;
        // SAFETY: the regions are within the image, and the staged texels fill them.
        unsafe {
            device.cmd_copy_buffer_to_image(
                staged.commands,
                staged.buffer,
                *image.raw,
                WRITTEN.0,
                &copies,
            )
        };
        transition(staged.commands, image, range, WRITTEN, SAMPLED);
        Ok(())
    }

    pub fn read(&self, queue: &mut Queue, pixels: &mut [u8]) -> Result<()> {
        let mut buffer = readable_buffer(&self.image.raw.device, self.size)?;
        self.copy_to(queue.commands()?, &buffer);
        let waited = queue.wait();
        if waited.is_ok() {
            pixels.copy_from_slice(&buffer.mapped()[..pixels.len()]);
        }
        queue.retire(buffer);
        waited
    }

    /// The host can read the buffer once these commands have run.
    pub fn copy_to(&self, commands: vk::CommandBuffer, buffer: &Buffer) {
        let (image, device) = (&self.image, &self.image.raw.device);
        let whole = TextureRegion { rect: PixelRect::covering(self.size), ..Default::default() };

        transition(commands, image, image.whole, SAMPLED, READ);
        // SAFETY: the buffer is the size of the image, and outlives the submission.
        unsafe {
            device.cmd_copy_image_to_buffer(
                commands,
                *image.raw,
                READ.0,
                *buffer.raw,
                &[copy_region(0, &whole)],
            )
        };
        transition(commands, image, image.whole, READ, SAMPLED);
        barrier(
            device,
            commands,
            (Stage::TRANSFER, Access::TRANSFER_WRITE),
            (Stage::HOST, Access::HOST_READ),
        );
    }
}

pub fn readable_buffer(device: &Rc<Device>, size: [u32; 2]) -> Result<Buffer> {
    Buffer::new(
        device,
        4 * PixelRect::covering(size).area(),
        vk::BufferUsageFlags::TRANSFER_DST,
        MemoryLocation::GpuToCpu,
    )
}
