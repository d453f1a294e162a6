//! Graphics pipelines, compiled for each pass format on first use.

use crate::device::{Device, Owned};
use crate::pass::PassFormat;
use crate::pipeline_cache::PipelineCache;
use ash::vk;
use ashglow_backend::shaders::{STREAMS, bits};
use ashglow_backend::*;
use std::rc::Rc;

/// Each of a geometry's streams is bound at its attribute's location. These two follow.
pub const INSTANCE_BINDING: u32 = STREAMS as u32;
pub const QUAD_BINDING: u32 = INSTANCE_BINDING + 1;

pub struct Pipeline {
    desc: PipelineDesc,
    /// A bit for each sampler that it reads.
    pub samplers: u32,
    compiled: Vec<(PassFormat, Owned<vk::Pipeline>)>,
}

impl Pipeline {
    pub fn new(desc: &PipelineDesc) -> Self {
        Self {
            desc: desc.clone(),
            samplers: desc.program.samplers(&desc.constants),
            compiled: vec![],
        }
    }

    pub fn compiled_for(&self, format: PassFormat) -> Option<vk::Pipeline> {
        self.compiled.iter().find(|(known, _)| *known == format).map(|(_, raw)| **raw)
    }

    pub fn compile(
        &mut self,
        cache: &mut PipelineCache,
        layout: vk::PipelineLayout,
        pass: vk::RenderPass,
        format: PassFormat,
    ) -> Result<()> {
        let (desc, device) = (&self.desc, cache.raw.device.clone());
        let spirv = desc.spirv().ok_or(DeviceError::Invalid("a pipeline has no code"))?;
        let (vertex, fragment) = (module(&device, spirv.vertex)?, module(&device, spirv.fragment)?);
        let values = desc.constants.values();
        let entry = |id| vk::SpecializationMapEntry { constant_id: id, offset: id * 4, size: 4 };
        let entries: Vec<_> = (0..values.len() as u32).map(entry).collect();
        let constants = vk::SpecializationInfo::default()
            .map_entries(&entries)
            .data(bytemuck::cast_slice(&values));
        let stage = |stage, module| {
            vk::PipelineShaderStageCreateInfo::default()
                .stage(stage)
                .module(module)
                .name(c"main")
                .specialization_info(&constants)
        };
        let stages = [
            stage(vk::ShaderStageFlags::VERTEX, *vertex),
            stage(vk::ShaderStageFlags::FRAGMENT, *fragment),
        ];

        let (bindings, attributes) = vertex_input(desc);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(match desc.topology {
                Topology::Points => vk::PrimitiveTopology::POINT_LIST,
                Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
                Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
            });
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&[
            vk::DynamicState::VIEWPORT,
            vk::DynamicState::SCISSOR,
            vk::DynamicState::DEPTH_BIAS,
            vk::DynamicState::STENCIL_REFERENCE,
        ]);
        let rasterization = rasterization(desc);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(format.samples());
        // Depth is written only while the test is enabled, so "no test" is a test that always passes.
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(desc.depth.test || desc.depth.write)
            .depth_write_enable(desc.depth.write)
            .depth_compare_op(if desc.depth.test {
                vk::CompareOp::LESS_OR_EQUAL
            } else {
                vk::CompareOp::ALWAYS
            });
        let depth = desc.stencil.map_or(depth, |it| {
            depth
                .stencil_test_enable(true)
                .front(stencil_face(it, it.front))
                .back(stencil_face(it, it.back))
        });
        let attachments = [blending(desc.blend)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout)
            .render_pass(pass);
        // SAFETY: the shaders were generated for this layout, and `pass` is of this format.
        let created = unsafe { device.create_graphics_pipelines(*cache.raw, &[info], None) };
        self.compiled
            .push((format, device.own(created.map(|made| made[0]).map_err(|(_, code)| code))?));
        cache.grew = true;
        Ok(())
    }
}

fn module(device: &Rc<Device>, spirv: &[u8]) -> Result<Owned<vk::ShaderModule>> {
    let words: Vec<_> = spirv.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let info = vk::ShaderModuleCreateInfo::default().code(&words);
    // SAFETY: the code is our compiler's: built in, or from a bundle, which the app trusts as its own code.
    device.own(unsafe { device.create_shader_module(&info, None) })
}

fn vertex_input(
    PipelineDesc { program, constants, .. }: &PipelineDesc,
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (declared, read) = (program.declared_attributes(), program.attributes(constants));
    let (mut bindings, mut attributes) = (vec![], vec![]);
    let mut bind = |binding, stride: usize, input_rate, layout: &[(u32, VertexFormat, u32)]| {
        bindings.push(vk::VertexInputBindingDescription {
            binding,
            stride: stride as u32,
            input_rate,
        });
        attributes.extend(layout.iter().filter(|field| declared >> field.0 & 1 == 1).map(
            |&(location, format, offset)| vk::VertexInputAttributeDescription {
                location,
                binding,
                format: vertex_format(format),
                offset,
            },
        ));
    };
    let (per_vertex, per_instance) = (vk::VertexInputRate::VERTEX, vk::VertexInputRate::INSTANCE);
    if program.instance_vectors() == 0 {
        bind(QUAD_BINDING, size_of::<QuadVertex>(), per_vertex, &QUAD_LAYOUT);
    } else {
        for stream in bits(declared).take_while(|&location| location < STREAMS) {
            let layout = [(stream as u32, STREAM_FORMATS[stream], 0)];
            let stride = if read >> stream & 1 == 1 { STREAM_STRIDES[stream] } else { 0 };
            bind(stream as u32, stride, per_vertex, &layout);
        }
        bind(INSTANCE_BINDING, size_of::<Instance>(), per_instance, &INSTANCE_LAYOUT);
    }
    (bindings, attributes)
}

fn vertex_format(format: VertexFormat) -> vk::Format {
    match format {
        VertexFormat::Float(2) => vk::Format::R32G32_SFLOAT,
        VertexFormat::Float(3) => vk::Format::R32G32B32_SFLOAT,
        VertexFormat::Float(_) => vk::Format::R32G32B32A32_SFLOAT,
        VertexFormat::Unorm8 => vk::Format::R8G8B8A8_UNORM,
        VertexFormat::Unorm16(2) => vk::Format::R16G16_UNORM,
        VertexFormat::Unorm16(_) => vk::Format::R16G16B16A16_UNORM,
    }
}

fn rasterization(desc: &PipelineDesc) -> vk::PipelineRasterizationStateCreateInfo<'static> {
    vk::PipelineRasterizationStateCreateInfo::default()
        .cull_mode(match desc.cull {
            Cull::Back => vk::CullModeFlags::BACK,
            Cull::Front => vk::CullModeFlags::FRONT,
            Cull::None => vk::CullModeFlags::NONE,
        })
        .front_face(if desc.mirrored {
            vk::FrontFace::CLOCKWISE
        } else {
            vk::FrontFace::COUNTER_CLOCKWISE
        })
        .depth_bias_enable(desc.depth.is_biased)
        .line_width(1.0)
}

fn stencil_face(stencil: Stencil, drawn: StencilOp) -> vk::StencilOpState {
    vk::StencilOpState::default()
        .compare_op(vk::CompareOp::from_raw(stencil.compare as i32))
        .compare_mask(0xff)
        .write_mask(0xff)
        .pass_op(match drawn {
            StencilOp::Keep => vk::StencilOp::KEEP,
            StencilOp::Replace => vk::StencilOp::REPLACE,
            StencilOp::Increment => vk::StencilOp::INCREMENT_AND_WRAP,
            StencilOp::Decrement => vk::StencilOp::DECREMENT_AND_WRAP,
            StencilOp::Invert => vk::StencilOp::INVERT,
        })
}

fn blending(blend: Option<Blend>) -> vk::PipelineColorBlendAttachmentState {
    let overwrite = vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(vk::ColorComponentFlags::RGBA);
    let Some(Blend { color, alpha }) = blend else { return overwrite };
    overwrite
        .blend_enable(true)
        .src_color_blend_factor(blend_factor(color[0]))
        .dst_color_blend_factor(blend_factor(color[1]))
        .src_alpha_blend_factor(blend_factor(alpha[0]))
        .dst_alpha_blend_factor(blend_factor(alpha[1]))
}

fn blend_factor(factor: BlendFactor) -> vk::BlendFactor {
    match factor {
        BlendFactor::Zero => vk::BlendFactor::ZERO,
        BlendFactor::One => vk::BlendFactor::ONE,
        BlendFactor::SourceColor => vk::BlendFactor::SRC_COLOR,
        BlendFactor::OneMinusSourceColor => vk::BlendFactor::ONE_MINUS_SRC_COLOR,
        BlendFactor::SourceAlpha => vk::BlendFactor::SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => vk::BlendFactor::ONE_MINUS_SRC_ALPHA,
        BlendFactor::DestinationColor => vk::BlendFactor::DST_COLOR,
        BlendFactor::OneMinusDestinationColor => vk::BlendFactor::ONE_MINUS_DST_COLOR,
        BlendFactor::DestinationAlpha => vk::BlendFactor::DST_ALPHA,
        BlendFactor::OneMinusDestinationAlpha => vk::BlendFactor::ONE_MINUS_DST_ALPHA,
    }
}
