//! Fixed-function and vertex attribute state, set only where it differs from what is set.
//!
//! Safety: every call here takes plain values, and none reads memory.

use crate::Gl;
use ashglow_backend::{
    Blend, BlendFactor, Cull, DepthState, DynamicState, PipelineDesc, PixelRect, Stencil,
    StencilOp, VertexFormat,
};
use glow::HasContext;

/// `None` stands for unknown, which is how every frame starts.
#[derive(Default)]
pub struct State {
    program: Option<glow::Program>,
    faces: Option<(Cull, bool)>,
    depth: Option<DepthState>,
    depth_bias: Option<i16>,
    stencil: Option<Option<Stencil>>,
    blend: Option<Option<Blend>>,
    enabled_attributes: u32,
    per_instance_attributes: u32,
}

/// Stores `value`, and says whether it is new.
pub fn changes<T: PartialEq + Copy>(known: &mut Option<T>, value: T) -> bool {
    known.replace(value) != Some(value)
}

pub fn switch(gl: &Gl, capability: u32, on: bool) {
    // SAFETY: see the module docs.
    unsafe { if on { gl.enable(capability) } else { gl.disable(capability) } }
}

/// Sets the state that we rely on and never change.
pub fn set_baseline(gl: &Gl) {
    // SAFETY: see the module docs.
    unsafe {
        gl.enable(glow::SCISSOR_TEST);
        gl.disable(glow::DITHER);
    }
}

/// Sets the viewport and the scissor. Rows count from the start of memory, which is our top.
pub fn set_rect(gl: &Gl, rect: PixelRect) {
    let ([x, y], [width, height]) = (rect.origin.map(|n| n as i32), rect.size.map(|n| n as i32));
    // SAFETY: see the module docs.
    unsafe {
        gl.viewport(x, y, width, height);
        gl.scissor(x, y, width, height);
    }
}

impl State {
    /// Clears within the scissor.
    pub fn clear(&mut self, gl: &Gl, color: Option<[f32; 4]>, depth: bool) {
        let mut buffers = 0;
        // SAFETY: see the module docs.
        unsafe {
            if let Some([red, green, blue, alpha]) = color {
                gl.clear_color(red, green, blue, alpha);
                buffers |= glow::COLOR_BUFFER_BIT;
            }
            if depth {
                // The write mask applies to clears too.
                gl.depth_mask(true);
                self.depth = None;
                buffers |= glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT;
            }
            if buffers != 0 {
                gl.clear(buffers);
            }
        }
    }

    pub fn set_pipeline(
        &mut self,
        gl: &Gl,
        program: glow::Program,
        desc: &PipelineDesc,
        dynamic: DynamicState,
        to_window: bool,
    ) {
        // A target is drawn upside down as GL sees it, which reverses the winding.
        let clockwise = desc.mirrored == to_window;
        // SAFETY: see the module docs.
        unsafe {
            if changes(&mut self.program, program) {
                gl.use_program(Some(program));
            }
            if changes(&mut self.faces, (desc.cull, clockwise)) {
                switch(gl, glow::CULL_FACE, desc.cull != Cull::None);
                gl.cull_face(if desc.cull == Cull::Front { glow::FRONT } else { glow::BACK });
                gl.front_face(if clockwise { glow::CW } else { glow::CCW });
            }
            if changes(&mut self.depth, desc.depth) {
                let DepthState { test, write, is_biased } = desc.depth;
                // Depth is written only while the test is enabled, so "no test" always passes.
                switch(gl, glow::DEPTH_TEST, test || write);
                gl.depth_func(if test { glow::LEQUAL } else { glow::ALWAYS });
                gl.depth_mask(write);
                switch(gl, glow::POLYGON_OFFSET_FILL, is_biased);
            }
            if changes(&mut self.depth_bias, dynamic.depth_bias) {
                let towards_camera = -f32::from(dynamic.depth_bias);
                gl.polygon_offset(towards_camera, towards_camera);
            }
            let stencil =
                desc.stencil.map(|it| Stencil { reference: dynamic.stencil_reference, ..it });
            if changes(&mut self.stencil, stencil) {
                switch(gl, glow::STENCIL_TEST, stencil.is_some());
                if let Some(Stencil { reference, compare, front, back }) = stencil {
                    gl.stencil_func(glow::NEVER + compare as u32, reference.into(), 0xff);
                    gl.stencil_op_separate(glow::FRONT, glow::KEEP, glow::KEEP, stencil_op(front));
                    gl.stencil_op_separate(glow::BACK, glow::KEEP, glow::KEEP, stencil_op(back));
                }
            }
            if changes(&mut self.blend, desc.blend) {
                switch(gl, glow::BLEND, desc.blend.is_some());
                if let Some(Blend { color, alpha }) = desc.blend {
                    let (color, alpha) = (color.map(blend_factor), alpha.map(blend_factor));
                    gl.blend_func_separate(color[0], color[1], alpha[0], alpha[1]);
                }
            }
        }
    }

    /// Enables exactly the attribute arrays in `enabled`, of which `per_instance` step by instance.
    pub fn set_attributes(&mut self, gl: &Gl, enabled: u32, per_instance: u32) {
        let toggled = enabled ^ std::mem::replace(&mut self.enabled_attributes, enabled);
        let redivided =
            per_instance ^ std::mem::replace(&mut self.per_instance_attributes, per_instance);
        for location in 0..u32::BITS - (toggled | redivided).leading_zeros() {
            let bit = |mask: u32| mask >> location & 1;
            // SAFETY: see the module docs. Only a device that instances gets a `per_instance` bit.
            unsafe {
                match (bit(toggled), bit(enabled)) {
                    (1, 1) => gl.enable_vertex_attrib_array(location),
                    (1, _) => gl.disable_vertex_attrib_array(location),
                    _ => {}
                }
                if bit(redivided) == 1 {
                    gl.vertex_attrib_divisor(location, bit(per_instance));
                }
            }
        }
    }
}

/// Points an attribute into the bound array buffer.
pub fn point_attribute(gl: &Gl, location: u32, format: VertexFormat, stride: usize, offset: usize) {
    let (size, kind) = match format {
        VertexFormat::Float(size) => (size, glow::FLOAT),
        VertexFormat::Unorm8 => (4, glow::UNSIGNED_BYTE),
        VertexFormat::Unorm16(size) => (size, glow::UNSIGNED_SHORT),
    };
    // SAFETY: callers have bound a buffer, so the offset is not taken for a pointer.
    unsafe {
        gl.vertex_attrib_pointer_f32(
            location,
            size.into(),
            kind,
            kind != glow::FLOAT,
            stride as i32,
            offset as i32,
        )
    };
}

fn stencil_op(op: StencilOp) -> u32 {
    match op {
        StencilOp::Keep => glow::KEEP,
        StencilOp::Replace => glow::REPLACE,
        StencilOp::Increment => glow::INCR_WRAP,
        StencilOp::Decrement => glow::DECR_WRAP,
        StencilOp::Invert => glow::INVERT,
    }
}

fn blend_factor(factor: BlendFactor) -> u32 {
    match factor {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        BlendFactor::SourceColor => glow::SRC_COLOR,
        BlendFactor::OneMinusSourceColor => glow::ONE_MINUS_SRC_COLOR,
        BlendFactor::SourceAlpha => glow::SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => glow::ONE_MINUS_SRC_ALPHA,
        BlendFactor::DestinationColor => glow::DST_COLOR,
        BlendFactor::OneMinusDestinationColor => glow::ONE_MINUS_DST_COLOR,
        BlendFactor::DestinationAlpha => glow::DST_ALPHA,
        BlendFactor::OneMinusDestinationAlpha => glow::ONE_MINUS_DST_ALPHA,
    }
}
