//! Records passes and draws, leaving out state that is already set. Nothing here can fail: all that
//! can was done before the first pass began.

use crate::device::Device;
use crate::geometry::DeviceGeometry;
use crate::memory::{Buffer, extent};
use crate::pass::PassFormat;
use crate::pipeline::{INSTANCE_BINDING, Pipeline, QUAD_BINDING};
use crate::stream::Streams;
use crate::texture::Texture;
use ash::vk;
use ashglow_backend::*;
use slotmap::SlotMap;

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;
const FAR: vk::ClearValue =
    vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };

/// Everything that a draw can name.
#[derive(Default)]
pub struct Resources {
    pub pipelines: SlotMap<PipelineId, Pipeline>,
    pub textures: SlotMap<TextureId, Texture>,
    pub geometries: SlotMap<GeometryId, DeviceGeometry>,
    pub instances: SlotMap<InstancesId, Buffer>,
}

pub struct Destination {
    pub pass: vk::RenderPass,
    pub format: PassFormat,
    pub framebuffer: vk::Framebuffer,
    pub size: [u32; 2],
}

pub struct Encoder<'a> {
    device: &'a Device,
    commands: vk::CommandBuffer,
    resources: &'a Resources,
    layout: vk::PipelineLayout,
    streams: Streams,
    quad_indices: &'a Buffer,
    bound: Bound,
}

#[derive(Default)]
struct Bound {
    pipeline: Option<vk::Pipeline>,
    dynamic: Option<DynamicState>,
    textures: Option<vk::DescriptorSet>,
    uniforms: Option<[u32; shaders::UNIFORM_BLOCKS.len()]>,
    /// Whose indices: a geometry's, or with `Some(None)` the quads'.
    indices: Option<Option<GeometryId>>,
    instances: Option<Option<InstancesId>>,
}

/// Stores `value`, and says whether it is new.
fn changes<T: PartialEq + Copy>(bound: &mut Option<T>, value: T) -> bool {
    bound.replace(value) != Some(value)
}

fn color(float32: [f32; 4]) -> vk::ClearValue {
    vk::ClearValue { color: vk::ClearColorValue { float32 } }
}

fn rect(rect: PixelRect) -> vk::Rect2D {
    let [x, y] = rect.origin.map(|n| n as i32);
    vk::Rect2D { offset: vk::Offset2D { x, y }, extent: extent(rect.size) }
}

impl<'a> Encoder<'a> {
    pub fn new(
        commands: vk::CommandBuffer,
        resources: &'a Resources,
        layout: vk::PipelineLayout,
        streams: Streams,
        quad_indices: &'a Buffer,
    ) -> Self {
        let device = &*quad_indices.raw.device;
        // SAFETY: the offset is within the buffer, which is padded past its contents.
        unsafe {
            device.cmd_bind_vertex_buffers(
                commands,
                QUAD_BINDING,
                &[streams.buffer],
                &[streams.quad_offset],
            )
        };
        Self { device, commands, resources, layout, streams, quad_indices, bound: Bound::default() }
    }

    pub fn pass<'f>(
        &mut self,
        to: &Destination,
        clear: Option<[f32; 4]>,
        sections: impl Iterator<Item = (&'f Section, &'f [Draw])>,
        texture_sets: &mut impl Iterator<Item = &'f vk::DescriptorSet>,
    ) {
        let clear_values = [color(clear.unwrap_or_default()), FAR];
        let begin = vk::RenderPassBeginInfo::default()
            .render_pass(to.pass)
            .framebuffer(to.framebuffer)
            .render_area(rect(PixelRect::covering(to.size)))
            .clear_values(&clear_values);
        // SAFETY: the framebuffer was made for this pass format, at this size.
        unsafe {
            self.device.cmd_begin_render_pass(self.commands, &begin, vk::SubpassContents::INLINE)
        };
        for (section, draws) in sections {
            self.begin_section(section, to.format);
            draws
                .iter()
                .zip(&mut *texture_sets)
                .for_each(|(draw, &set)| self.draw(draw, set, to.format));
        }
        // SAFETY: the pass was begun above.
        unsafe { self.device.cmd_end_render_pass(self.commands) };
    }

    fn begin_section(&self, section: &Section, format: PassFormat) {
        let ([x, y], [width, height]) =
            (section.rect.origin.map(|n| n as f32), section.rect.size.map(|n| n as f32));
        let viewport = vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 };
        let area =
            [vk::ClearRect { rect: rect(section.rect), base_array_layer: 0, layer_count: 1 }];
        let depth = self.device.depth_format(format.depth()).filter(|_| section.clear_depth);
        let clears = [
            section.clear_color.map(|value| (vk::ImageAspectFlags::COLOR, color(value))),
            depth.map(|(_, aspect)| (aspect, FAR)),
        ];
        // SAFETY: the rectangle is within the target, and only aspects that it has are cleared.
        unsafe {
            self.device.cmd_set_viewport(self.commands, 0, &[viewport]);
            self.device.cmd_set_scissor(self.commands, 0, &[area[0].rect]);
            for (aspect_mask, clear_value) in clears.into_iter().flatten() {
                let attachment =
                    vk::ClearAttachment { aspect_mask, color_attachment: 0, clear_value };
                self.device.cmd_clear_attachments(self.commands, &[attachment], &area);
            }
        }
    }

    fn draw(&mut self, draw: &Draw, set: vk::DescriptorSet, format: PassFormat) {
        let Self { device, commands, resources, layout, .. } = *self;
        let Some(pipeline) = resources.pipelines[draw.pipeline].compiled_for(format) else {
            return;
        };
        if changes(&mut self.bound.pipeline, pipeline) {
            // SAFETY: it was compiled for this pass's format.
            unsafe { device.cmd_bind_pipeline(commands, GRAPHICS, pipeline) };
        }
        if changes(&mut self.bound.dynamic, draw.dynamic) {
            let towards_camera = -f32::from(draw.dynamic.depth_bias);
            let reference = draw.dynamic.stencil_reference.into();
            // SAFETY: every pipeline has both as dynamic state, and a clamp of 0 needs no feature.
            unsafe {
                device.cmd_set_depth_bias(commands, towards_camera, 0.0, towards_camera);
                device.cmd_set_stencil_reference(
                    commands,
                    vk::StencilFaceFlags::FRONT_AND_BACK,
                    reference,
                );
            }
        }
        let offsets = draw.uniforms.map(|block| block.start * 16);
        if changes(&mut self.bound.uniforms, offsets) {
            // SAFETY: the offsets are aligned, and the buffer extends a full range past each.
            unsafe {
                device.cmd_bind_descriptor_sets(
                    commands,
                    GRAPHICS,
                    layout,
                    0,
                    &[self.streams.uniform_set],
                    &offsets,
                )
            };
        }
        if !draw.textures.is_empty() && changes(&mut self.bound.textures, set) {
            // SAFETY: the set is written, and its textures are of the kinds that the program samples.
            unsafe { device.cmd_bind_descriptor_sets(commands, GRAPHICS, layout, 1, &[set], &[]) };
        }

        match &draw.shapes {
            Shapes::Instances(id, list, instances) => {
                if changes(&mut self.bound.instances, *list) {
                    let (buffer, offset) = match list {
                        Some(list) => (*resources.instances[*list].raw, 0),
                        None => (self.streams.buffer, self.streams.instance_offset),
                    };
                    // SAFETY: the offset is within the buffer.
                    unsafe {
                        device.cmd_bind_vertex_buffers(
                            commands,
                            INSTANCE_BINDING,
                            &[buffer],
                            &[offset],
                        )
                    };
                }
                let geometry = &resources.geometries[*id];
                let buffer = *geometry.buffer.raw;
                // SAFETY: the geometry has each stream that the program reads, its indices are in
                // range, and the instances are within their list.
                unsafe {
                    if changes(&mut self.bound.indices, Some(*id)) {
                        device.cmd_bind_vertex_buffers(
                            commands,
                            0,
                            &[buffer; shaders::STREAMS],
                            &geometry.stream_offsets,
                        );
                        device.cmd_bind_index_buffer(
                            commands,
                            buffer,
                            geometry.index_offset,
                            vk::IndexType::UINT32,
                        );
                    }
                    device.cmd_draw_indexed(
                        commands,
                        geometry.index_count,
                        instances.len() as u32,
                        0,
                        0,
                        instances.start,
                    );
                }
            }
            // SAFETY: the quads are within the frame's, and no more than the indices cover.
            Shapes::Quads(quads) => unsafe {
                if changes(&mut self.bound.indices, None) {
                    device.cmd_bind_index_buffer(
                        commands,
                        *self.quad_indices.raw,
                        0,
                        vk::IndexType::UINT16,
                    );
                }
                device.cmd_draw_indexed(
                    commands,
                    quads.len() as u32 * 6,
                    1,
                    0,
                    quads.start as i32 * 4,
                    0,
                );
            },
        }
    }
}
