//! Linked programs, and their uniforms.

use crate::{Gl, features::Features, named, take_error};
use ashglow_backend::shaders::{
    self, ATTRIBUTES, Constants, FIRST_INSTANCE_ATTRIBUTE, FLIP_Y_CONSTANT, UNIFORM_BLOCKS,
};
use ashglow_backend::{DeviceError, Frame, Result, UniformBlock};
use glow::HasContext;
use std::fmt::Write;

/// What decides a program's text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProgramKey {
    pub program: shaders::Program,
    pub constants: Constants,
    pub to_window: bool,
}

pub struct Program {
    pub raw: glow::Program,
    blocks: [Option<glow::UniformLocation>; 3],
    pub instances: Option<glow::UniformLocation>,
    /// The blocks that it holds, and the frame that they came from.
    uploaded: (u64, [UniformBlock; 3]),
}

impl Program {
    pub fn link(gl: &Gl, features: &Features, key: ProgramKey) -> Result<Self> {
        let sources = key.program.glsl(features.dialect, features.instancing);
        let sources = sources.ok_or(DeviceError::Invalid("the program needs array textures"))?;
        // SAFETY: only objects made here are touched, and every location is below the floor's 8
        // unless the device instances, which takes at least 10.
        unsafe {
            let raw = named(gl.create_program())?;
            let mut log = String::new();
            for (stage, source) in
                [(glow::VERTEX_SHADER, sources.vertex), (glow::FRAGMENT_SHADER, sources.fragment)]
            {
                let shader = named(gl.create_shader(stage))?;
                gl.shader_source(shader, &specialize(source, key));
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    log += &gl.get_shader_info_log(shader);
                }
                gl.attach_shader(raw, shader);
                // It lasts for as long as it is attached.
                gl.delete_shader(shader);
            }
            let attributes = match features.instancing {
                shaders::Instancing::Attributes => ATTRIBUTES.to_vec(),
                shaders::Instancing::Uniforms => {
                    [&ATTRIBUTES[..FIRST_INSTANCE_ATTRIBUTE], &["a_copy"]].concat()
                }
            };
            for (location, name) in attributes.into_iter().enumerate() {
                gl.bind_attrib_location(raw, location as u32, name);
            }
            gl.link_program(raw);
            if !gl.get_program_link_status(raw) {
                log += &gl.get_program_info_log(raw);
                gl.delete_program(raw);
                take_error(gl)?;
                return Err(DeviceError::Driver(format!(
                    "the driver refused the shader {}: {log}",
                    key.program.name()
                )));
            }
            // The one sampler reads unit 0, which is where every sampler starts.
            Ok(Self {
                raw,
                blocks: UNIFORM_BLOCKS.map(|name| gl.get_uniform_location(raw, name)),
                instances: gl.get_uniform_location(raw, "Instances"),
                uploaded: Default::default(),
            })
        }
    }

    /// Sets those blocks that the program, which is in use, does not hold already.
    pub fn upload(&mut self, gl: &Gl, frame: &Frame, frame_number: u64, blocks: [UniformBlock; 3]) {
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

/// SPIRV-Cross leaves each specialization constant as a macro that can be defined ahead of it.
fn specialize(source: &str, key: ProgramKey) -> String {
    let (version, body) = source.split_once('\n').unwrap_or_default();
    let mut text = format!("{version}\n");
    let values = key.constants.values().into_iter().enumerate();
    for (id, value) in values.chain([(FLIP_Y_CONSTANT, key.to_window.into())]) {
        _ = writeln!(text, "#define SPIRV_CROSS_CONSTANT_ID_{id} {value}");
    }
    text + body
}
