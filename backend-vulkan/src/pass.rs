//! Render passes, made on first use. Their dependencies are all the barriers that a frame needs.

use crate::device::{Device, Owned};
use ash::vk::{
    self, AccessFlags as Access, AttachmentLoadOp as Load, AttachmentStoreOp as Store,
    ImageLayout as Layout, PipelineStageFlags as Stage,
};
use ashglow_backend::{DepthBuffer, Result};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What makes render passes compatible, and so what a pipeline is compiled for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PassFormat {
    /// Attachments: colour, then depth if any, then the resolve image if multisampled.
    Target {
        samples: u32,
        depth: DepthBuffer,
        color: vk::Format,
    },
    Window(vk::Format),
}

impl PassFormat {
    pub fn samples(self) -> vk::SampleCountFlags {
        match self {
            Self::Target { samples, .. } => vk::SampleCountFlags::from_raw(samples),
            Self::Window(_) => vk::SampleCountFlags::TYPE_1,
        }
    }

    pub fn depth(self) -> DepthBuffer {
        match self {
            Self::Target { depth, .. } => depth,
            Self::Window(_) => DepthBuffer::None,
        }
    }
}

pub struct RenderPasses {
    device: Rc<Device>,
    made: FxHashMap<(PassFormat, Load), Owned<vk::RenderPass>>,
}

impl RenderPasses {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), made: FxHashMap::default() }
    }

    pub fn get(&mut self, format: PassFormat, color: Load) -> Result<vk::RenderPass> {
        if let Some(pass) = self.made.get(&(format, color)) {
            return Ok(**pass);
        }
        let pass = create(&self.device, format, color)?;
        Ok(**self.made.entry((format, color)).or_insert(pass))
    }

    /// Any pass of this format. Load operations do not affect compatibility.
    pub fn compatible(&mut self, format: PassFormat) -> Result<vk::RenderPass> {
        self.get(format, Load::CLEAR)
    }

    pub fn framebuffer(
        &mut self,
        format: PassFormat,
        views: &[vk::ImageView],
        [width, height]: [u32; 2],
    ) -> Result<Owned<vk::Framebuffer>> {
        let info = vk::FramebufferCreateInfo::default()
            .render_pass(self.compatible(format)?)
            .attachments(views)
            .width(width)
            .height(height)
            .layers(1);
        // SAFETY: callers pass views of this size, in the order that `PassFormat` gives.
        self.device.own(unsafe { self.device.create_framebuffer(&info, None) })
    }
}

fn create(device: &Rc<Device>, format: PassFormat, load: Load) -> Result<Owned<vk::RenderPass>> {
    let samples = format.samples();
    let multisampled = samples != vk::SampleCountFlags::TYPE_1;
    let (color_format, rest) = match format {
        PassFormat::Window(format) => (format, Layout::PRESENT_SRC_KHR),
        PassFormat::Target { color, .. } if multisampled => {
            (color, Layout::COLOR_ATTACHMENT_OPTIMAL)
        }
        PassFormat::Target { color, .. } => (color, Layout::SHADER_READ_ONLY_OPTIMAL),
    };
    let attachment = |format, load, rest| {
        vk::AttachmentDescription::default()
            .format(format)
            .samples(samples)
            .load_op(load)
            .store_op(Store::STORE)
            .stencil_load_op(Load::DONT_CARE)
            .stencil_store_op(Store::DONT_CARE)
            .initial_layout(if load == Load::LOAD { rest } else { Layout::UNDEFINED })
            .final_layout(rest)
    };
    let mut attachments = vec![];
    let mut attach = |description, layout| {
        attachments.push(description);
        vk::AttachmentReference { attachment: attachments.len() as u32 - 1, layout }
    };

    let color = [attach(attachment(color_format, load, rest), Layout::COLOR_ATTACHMENT_OPTIMAL)];
    let depth = device.depth_format(format.depth()).map(|(format, _)| {
        let layout = Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
        let cleared = attachment(format, Load::CLEAR, layout).stencil_load_op(Load::CLEAR);
        attach(cleared.store_op(Store::DONT_CARE), layout)
    });
    let resolve = multisampled.then(|| {
        let resolved = attachment(color_format, Load::DONT_CARE, Layout::SHADER_READ_ONLY_OPTIMAL);
        [attach(resolved.samples(vk::SampleCountFlags::TYPE_1), Layout::COLOR_ATTACHMENT_OPTIMAL)]
    });

    let mut subpass = vk::SubpassDescription::default()
        .pipeline_bind_point(vk::PipelineBindPoint::GRAPHICS)
        .color_attachments(&color);
    if let Some(depth) = &depth {
        subpass = subpass.depth_stencil_attachment(depth);
    }
    if let Some(resolve) = &resolve {
        subpass = subpass.resolve_attachments(resolve);
    }

    let drawing =
        Stage::COLOR_ATTACHMENT_OUTPUT | Stage::EARLY_FRAGMENT_TESTS | Stage::LATE_FRAGMENT_TESTS;
    let writes = Access::COLOR_ATTACHMENT_WRITE | Access::DEPTH_STENCIL_ATTACHMENT_WRITE;
    let reads = Access::COLOR_ATTACHMENT_READ | Access::DEPTH_STENCIL_ATTACHMENT_READ;
    let dependencies = [
        // After earlier passes have drawn to these attachments, or sampled them.
        vk::SubpassDependency::default()
            .src_subpass(vk::SUBPASS_EXTERNAL)
            .src_stage_mask(drawing | Stage::FRAGMENT_SHADER)
            .src_access_mask(writes)
            .dst_stage_mask(drawing)
            .dst_access_mask(reads | writes),
        // Before later passes sample the result.
        vk::SubpassDependency::default()
            .dst_subpass(vk::SUBPASS_EXTERNAL)
            .src_stage_mask(drawing)
            .src_access_mask(writes)
            .dst_stage_mask(Stage::FRAGMENT_SHADER)
            .dst_access_mask(Access::SHADER_READ),
    ];
    let subpasses = [subpass];
    let info = vk::RenderPassCreateInfo::default()
        .attachments(&attachments)
        .subpasses(&subpasses)
        .dependencies(&dependencies);
    // SAFETY: each reference was made from the list of attachments.
    device.own(unsafe { device.create_render_pass(&info, None) })
}
