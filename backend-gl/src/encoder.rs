//! Turns a frame into GL calls.

use crate::features::Features;
use crate::geometry::{DeviceGeometry, InstanceList, Piece, static_buffer};
use crate::pacing::{INDICES_PER_SLICE, draw_in_slices};
use crate::program::{Program, ProgramKey};
use crate::readback::Readback;
use crate::state::{State, changes, point_attribute, set_rect};
use crate::{Gl, named, take_error, texture::Texture};
use ashglow_backend::shaders::{
    COPY_ATTRIBUTE, INSTANCE_ARRAY_VECTORS, Instancing, SAMPLERS, STREAMS, bits,
};
use ashglow_backend::*;
use bytemuck::cast_slice;
use glow::HasContext;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;
use std::{collections::hash_map::Entry, ops::Range};

const PER_VERTEX: u32 = (1 << STREAMS) - 1;

/// Everything that a draw can name, and the buffers that a frame streams through.
pub struct Resources {
    pub pipelines: SlotMap<PipelineId, PipelineDesc>,
    pub textures: SlotMap<TextureId, Texture>,
    pub geometries: SlotMap<GeometryId, DeviceGeometry>,
    pub instance_lists: SlotMap<InstancesId, InstanceList<'static>>,
    pub readbacks: SlotMap<ReadbackId, Readback>,
    programs: FxHashMap<ProgramKey, Program>,
    instances: glow::Buffer,
    quads: glow::Buffer,
    quad_indices: glow::Buffer,
    uploaded_quads: Option<(u64, usize)>,
    frames_drawn: u64,
}

impl Resources {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            pipelines: SlotMap::default(),
            textures: SlotMap::default(),
            geometries: SlotMap::default(),
            instance_lists: SlotMap::default(),
            readbacks: SlotMap::default(),
            programs: FxHashMap::default(),
            // SAFETY: making a name has no conditions.
            instances: named(unsafe { gl.create_buffer() })?,
            // SAFETY: likewise.
            quads: named(unsafe { gl.create_buffer() })?,
            quad_indices: static_buffer(
                gl,
                glow::ELEMENT_ARRAY_BUFFER,
                cast_slice(&quad_indices()),
            )?,
            uploaded_quads: None,
            frames_drawn: 0,
        })
    }

    pub fn delete(&self, gl: &Gl) {
        self.textures.values().for_each(|texture| texture.delete(gl));
        self.geometries.values().for_each(|geometry| geometry.delete(gl));
        self.instance_lists.values().for_each(|list| list.delete(gl));
        self.readbacks.values().for_each(|readback| readback.delete(gl));
        // SAFETY: the objects are ours.
        unsafe {
            self.programs.values().for_each(|program| gl.delete_program(program.raw));
            [self.instances, self.quads, self.quad_indices]
                .into_iter()
                .for_each(|buffer| gl.delete_buffer(buffer));
        }
    }
}

pub struct Encoder<'a> {
    resources: &'a mut Resources,
    features: &'a Features,
    cursor: Cursor<'a>,
}

/// The half of the encoder that draws, apart so that it can be changed while a resource is borrowed.
struct Cursor<'a> {
    gl: &'a Gl,
    frame: &'a Frame,
    paces_draws: bool,
    state: State,
    /// By unit.
    textures: [Option<TextureId>; SAMPLERS.len()],
    /// The vertex buffer that the per-vertex attributes point into, and which of them do.
    vertices: Option<(glow::Buffer, u32)>,
}

impl<'a> Encoder<'a> {
    pub fn new(
        gl: &'a Gl,
        features: &'a Features,
        resources: &'a mut Resources,
        frame: &'a Frame,
    ) -> Result<Self> {
        resources.frames_drawn += 1;
        let instanced = features.instancing == Instancing::Attributes;
        let instances: &[u8] = if instanced { cast_slice(&frame.instances) } else { &[] };
        let has_quads = resources.uploaded_quads.take() == Some(frame.quads.version());
        let quads: &[u8] = if has_quads { &[] } else { cast_slice(&frame.quads) };
        for (buffer, bytes) in [(resources.instances, instances), (resources.quads, quads)] {
            if !bytes.is_empty() {
                // SAFETY: GL copies the slice. New storage each frame spares a wait for the last.
                unsafe {
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                    gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
                }
            }
        }
        // Draws from a buffer that failed to grow would read past its end.
        take_error(gl)?;
        resources.uploaded_quads = Some(frame.quads.version());
        let cursor = Cursor {
            gl,
            frame,
            paces_draws: features.paces_draws,
            state: State::default(),
            textures: Default::default(),
            vertices: None,
        };
        Ok(Self { resources, features, cursor })
    }

    pub fn pass(&mut self, pass: &Pass) -> Result<()> {
        let Cursor { gl, frame, .. } = self.cursor;
        let Texture { resolved, multisampled, size: [width, height], .. } =
            self.resources.textures[pass.target];
        let whole = PixelRect::covering([width as u32, height as u32]);
        // SAFETY: the framebuffer is ours, and complete.
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, multisampled.or(resolved)) };
        set_rect(gl, whole);
        self.cursor.state.clear(gl, pass.clear_color, true);

        for section in frame.sections_of(pass) {
            set_rect(gl, section.rect);
            self.cursor.state.clear(gl, section.clear_color, section.clear_depth);
            frame.draws_of(section).iter().try_for_each(|draw| self.draw(draw, false))?;
        }

        if multisampled.is_some() {
            // The scissor applies to a blit too.
            set_rect(gl, whole);
            // SAFETY: a context that multisamples has these calls, and the two sizes are equal.
            unsafe {
                gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, resolved);
                gl.blit_framebuffer(
                    0,
                    0,
                    width,
                    height,
                    0,
                    0,
                    width,
                    height,
                    glow::COLOR_BUFFER_BIT,
                    glow::NEAREST,
                );
            }
        }
        Ok(())
    }

    pub fn read(&mut self, target: TextureId, readback: ReadbackId) {
        self.resources.readbacks[readback].fill(self.cursor.gl, &self.resources.textures[target]);
    }

    pub fn present(
        &mut self,
        framebuffer: Option<glow::Framebuffer>,
        size: [u32; 2],
        draw: &Draw,
    ) -> Result<()> {
        // SAFETY: it is the window's framebuffer, or the one that the host had bound.
        unsafe { self.cursor.gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer) };
        set_rect(self.cursor.gl, PixelRect::covering(size));
        self.draw(draw, true)
    }

    fn draw(&mut self, draw: &Draw, to_window: bool) -> Result<()> {
        let (resources, cursor) = (&mut *self.resources, &mut self.cursor);
        let (gl, desc) = (cursor.gl, &resources.pipelines[draw.pipeline]);
        let key = ProgramKey {
            program: desc.program,
            constants: desc.constants,
            code: desc.code.as_ref().map(Code::address),
            to_window,
        };
        let program = match resources.programs.entry(key) {
            Entry::Occupied(linked) => linked.into_mut(),
            Entry::Vacant(slot) => slot.insert(Program::link(gl, self.features, desc, key)?),
        };
        cursor.state.set_pipeline(gl, program.raw, desc, draw.dynamic, to_window);
        program.upload(gl, cursor.frame, resources.frames_drawn, draw.uniforms);
        for (unit, binding) in cursor.frame.textures_of(draw).iter().enumerate() {
            let texture = &mut resources.textures[binding.texture];
            if changes(&mut cursor.textures[unit], binding.texture)
                || texture.sampler != Some(binding.sampler)
            {
                // SAFETY: a pipeline has no more samplers than the device has units.
                unsafe { gl.active_texture(glow::TEXTURE0 + unit as u32) };
                texture.bind(gl, binding.sampler);
            }
        }

        let (geometry, list, run) = match &draw.shapes {
            Shapes::Instances(id, list, run) => (&mut resources.geometries[*id], list, run),
            Shapes::Quads(quads) => {
                cursor.draw_quads(program, resources.quads, resources.quad_indices, quads);
                return Ok(());
            }
        };
        let list = match (list, self.features.instancing) {
            (Some(id), _) => &resources.instance_lists[*id],
            (None, Instancing::Attributes) => &InstanceList::Attributes(resources.instances),
            (None, Instancing::Uniforms) => {
                &InstanceList::Uniforms(cursor.frame.instances[..].into())
            }
        };
        match list {
            InstanceList::Attributes(buffer) => {
                cursor.draw_instanced(desc, program, geometry, *buffer, run)
            }
            InstanceList::Uniforms(instances) => {
                if geometry.repeat_for(gl, self.features, run.len())? {
                    cursor.vertices = None;
                }
                cursor.draw_copies(
                    desc,
                    program,
                    geometry,
                    &instances[run.start as usize..run.end as usize],
                );
            }
        }
        Ok(())
    }
}

impl Drop for Encoder<'_> {
    /// The next frame counts on finding no attribute enabled.
    fn drop(&mut self) {
        self.cursor.state.set_attributes(self.cursor.gl, 0, 0);
    }
}

impl Cursor<'_> {
    fn draw_quads(
        &mut self,
        program: &Program,
        vertices: glow::Buffer,
        indices: glow::Buffer,
        quads: &Range<u32>,
    ) {
        let gl = self.gl;
        self.vertices = None;
        self.state.set_attributes(gl, program.attributes, 0);
        // SAFETY: the quads are within the frame's, and no more than the indices cover.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vertices));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            for (location, format, offset) in QUAD_LAYOUT {
                let offset = quads.start as usize * size_of::<Quad>() + offset as usize;
                point_attribute(gl, location, format, size_of::<QuadVertex>(), offset);
            }
            gl.draw_elements(glow::TRIANGLES, quads.len() as i32 * 6, glow::UNSIGNED_SHORT, 0);
        }
    }

    /// Points the attributes in `mask` at the piece's streams.
    fn bind(&mut self, piece: &Piece, mask: u32) {
        let gl = self.gl;
        if !changes(&mut self.vertices, (piece.vertices, mask & PER_VERTEX)) {
            return;
        }
        // SAFETY: the buffers are ours.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(piece.vertices));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(piece.indices));
        }
        for stream in bits(mask & PER_VERTEX) {
            point_attribute(
                gl,
                stream as u32,
                STREAM_FORMATS[stream],
                STREAM_STRIDES[stream],
                piece.stream_offsets[stream],
            );
        }
        if let Some(offset) = piece.copy_offset {
            point_attribute(gl, COPY_ATTRIBUTE, VertexFormat::Float(1), size_of::<f32>(), offset);
        }
    }

    fn draw_instanced(
        &mut self,
        desc: &PipelineDesc,
        program: &Program,
        geometry: &DeviceGeometry,
        buffer: glow::Buffer,
        instances: &Range<u32>,
    ) {
        let (gl, mask) = (self.gl, program.attributes);
        self.state.set_attributes(gl, mask, mask & !PER_VERTEX);
        // Each instance of a split geometry is finished before the next, to keep the order.
        let at_once = if geometry.pieces.len() == 1 { instances.len().max(1) } else { 1 };
        for first in instances.clone().step_by(at_once) {
            for piece in &geometry.pieces {
                self.bind(piece, mask);
                // SAFETY: the instances are within their list.
                unsafe {
                    // ES has no base instance, so the pointers move instead.
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                    for (location, format, offset) in
                        INSTANCE_LAYOUT.into_iter().filter(|field| mask >> field.0 & 1 == 1)
                    {
                        let offset = first as usize * size_of::<Instance>() + offset as usize;
                        point_attribute(gl, location, format, size_of::<Instance>(), offset);
                    }
                }
                let index_size = if piece.index_type == glow::UNSIGNED_INT { 4 } else { 2 };
                // SAFETY: the range is within the piece's indices, and they are within its vertices.
                let draw = |indices: Range<usize>| unsafe {
                    gl.draw_elements_instanced(
                        mode(desc),
                        indices.len() as i32,
                        piece.index_type,
                        (indices.start * index_size) as i32,
                        at_once as i32,
                    );
                };
                if self.paces_draws && at_once == 1 && piece.index_count > INDICES_PER_SLICE {
                    draw_in_slices(gl, piece.index_count, draw);
                } else {
                    draw(0..piece.index_count);
                }
            }
        }
    }

    fn draw_copies(
        &mut self,
        desc: &PipelineDesc,
        program: &Program,
        geometry: &DeviceGeometry,
        instances: &[Instance],
    ) {
        let (gl, stride) = (self.gl, desc.program.instance_vectors());
        let pieces = geometry
            .repeated()
            .filter(|_| !desc.program.features().skinned)
            .map_or(&geometry.pieces[..], std::slice::from_ref);
        let mask = program.attributes & PER_VERTEX;
        let copies = pieces[0].copies;
        self.state.set_attributes(gl, mask | u32::from(copies > 1) << COPY_ATTRIBUTE, 0);
        if copies == 1 {
            // SAFETY: it takes plain values.
            unsafe { gl.vertex_attrib_1_f32(COPY_ATTRIBUTE, 0.0) };
        }

        let mut vectors = [[0.0; 4]; INSTANCE_ARRAY_VECTORS];
        for run in instances.chunks(copies.min(INSTANCE_ARRAY_VECTORS / stride)) {
            for (instance, slot) in run.iter().zip(vectors.chunks_exact_mut(stride)) {
                slot.copy_from_slice(&as_vectors(instance)[..stride]);
            }
            // SAFETY: the location is that of the program in use.
            unsafe {
                gl.uniform_4_f32_slice(
                    program.instances.as_ref(),
                    vectors[..run.len() * stride].as_flattened(),
                )
            };
            for piece in pieces {
                self.bind(piece, mask);
                // SAFETY: the piece holds at least this many copies, and its indices are in range.
                unsafe {
                    gl.draw_elements(
                        mode(desc),
                        (piece.index_count * run.len()) as i32,
                        piece.index_type,
                        0,
                    )
                };
            }
        }
    }
}

/// An instance as the vertex fetch would have unpacked it.
fn as_vectors(Instance { rows, paint }: &Instance) -> [[f32; 4]; 6] {
    let bytes = |bytes: [u8; 4]| bytes.map(|n| f32::from(n) * (1.0 / 255.0));
    let rect = paint.rect.map(|n| f32::from(n) * (1.0 / 65535.0));
    [rows[0], rows[1], rows[2], bytes(paint.color), bytes(paint.surface), rect]
}

fn mode(desc: &PipelineDesc) -> u32 {
    match desc.topology {
        Topology::Points => glow::POINTS,
        Topology::Lines => glow::LINES,
        Topology::Triangles => glow::TRIANGLES,
    }
}
