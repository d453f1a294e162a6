//! Linked programs, and their uniforms.

use crate::{Gl, features::Features, named, take_error};
use ashglow_backend::shaders::{
    self, ATTRIBUTES, COPY_ATTRIBUTE, Constants, SAMPLERS, STREAMS, UNIFORM_BLOCKS, bits,
};
use ashglow_backend::{DeviceError, Frame, PipelineDesc, Result, Uniforms};
use glow::HasContext;

/// What decides a program's text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProgramKey {
    pub program: shaders::Program,
    pub constants: Constants,
    /// Pipelines last as long as the device, and keep their code at its address.
    pub code: Option<usize>,
    pub to_window: bool,
}

pub struct Program {
    pub raw: glow::Program,
    /// A bit for each that it reads.
    pub attributes: u32,
    blocks: [Option<glow::UniformLocation>; UNIFORM_BLOCKS.len()],
    pub instances: Option<glow::UniformLocation>,
    /// The blocks that it holds, and the frame that they came from.
    uploaded: (u64, Uniforms),
}

impl Program {
    /// Leaves it in use.
    pub fn link(
        gl: &Gl,
        features: &Features,
        desc: &PipelineDesc,
        key: ProgramKey,
    ) -> Result<Self> {
        let sources = desc.glsl(features.dialect, features.instancing);
        let sources = sources.ok_or(DeviceError::Invalid("the program needs array textures"))?;
        // SAFETY: only objects made here are touched, and every location is below the floor's 8
        // unless the device instances, which takes at least 14.
        unsafe {
            let raw = named(gl.create_program())?;
            let mut log = String::new();
            for (stage, source) in
                [(glow::VERTEX_SHADER, sources.vertex), (glow::FRAGMENT_SHADER, sources.fragment)]
            {
                let shader = named(gl.create_shader(stage))?;
                gl.shader_source(
                    shader,
                    &key.program.specialize(source, &key.constants, key.to_window),
                );
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    log += &gl.get_shader_info_log(shader);
                }
                gl.attach_shader(raw, shader);
                // It lasts for as long as it is attached.
                gl.delete_shader(shader);
            }
            let attributes = match features.instancing {
                shaders::Instancing::Attributes => ATTRIBUTES.len(),
                shaders::Instancing::Uniforms => STREAMS,
            };
            for (location, name) in
                (0..).zip(&ATTRIBUTES[..attributes]).chain([(COPY_ATTRIBUTE, &"a_copy")])
            {
                gl.bind_attrib_location(raw, location, name);
            }
            gl.link_program(raw);
            if !gl.get_program_link_status(raw) {
                log += &gl.get_program_info_log(raw);
                gl.delete_program(raw);
                take_error(gl)?;
                if key.code.is_some() {
                    return Err(DeviceError::Shader(log));
                }
                return Err(DeviceError::Driver(format!(
                    "the driver refused the shader {}: {log}",
                    key.program.name()
                )));
            }
            gl.use_program(Some(raw));
            for (unit, slot) in (0..).zip(bits(key.program.samplers(&key.constants))) {
                gl.uniform_1_i32(gl.get_uniform_location(raw, SAMPLERS[slot]).as_ref(), unit);
            }
            Ok(Self {
                raw,
                attributes: key.program.attributes(&key.constants),
                blocks: UNIFORM_BLOCKS.map(|name| gl.get_uniform_location(raw, name)),
                instances: gl.get_uniform_location(raw, "Instances"),
                uploaded: Default::default(),
            })
        }
    }

    /// Sets those blocks that the program, which is in use, does not hold already.
    pub fn upload(&mut self, gl: &Gl, frame: &Frame, frame_number: u64, blocks: Uniforms) {
        let (held_since, held) = std::mem::replace(&mut self.uploaded, (frame_number, blocks));
        for ((location, block), held) in self.blocks.iter().zip(blocks).zip(held) {
            if location.is_some() && block.len > 0 && (held_since, held) != (frame_number, block) {
                let vectors = &frame.uniforms[block.start as usize..][..block.len as usize];
                // SAFETY: the location is this program's. GL ignores values past the array's end.
                unsafe { gl.uniform_4_f32_slice(location.as_ref(), vectors.as_flattened()) };
            }
        }
    }
}
