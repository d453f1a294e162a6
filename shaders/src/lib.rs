//! Ashglow's shaders. Each is written once, in GLSL 450 under `glsl/`. `make shaders` turns every
//! [`Program`] into SPIR-V and the GL dialects under `generated/`, which this crate embeds.

#![forbid(unsafe_code)]

mod bundle;
#[cfg(feature = "compile")]
pub mod compile;
mod constants;
mod fingerprint;
mod program;
mod specialize;

pub use bundle::*;
pub use constants::*;
pub use fingerprint::source_fingerprint;
pub use program::*;

/// The code of a program's two stages.
#[derive(Clone, Copy, Debug)]
pub struct Stages<Code> {
    /// The vertex shader.
    pub vertex: Code,
    /// The fragment shader.
    pub fragment: Code,
}

/// A version of GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// OpenGL ES 2.0.
    Es100,
    /// OpenGL 2.1.
    Gl120,
    /// OpenGL ES 3.0.
    Es300,
    /// OpenGL 3.3.
    Gl330,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 4] = [Self::Es100, Self::Gl120, Self::Es300, Self::Gl330];

    /// Whether it predates array textures and guaranteed instancing.
    pub fn is_legacy(self) -> bool {
        matches!(self, Self::Es100 | Self::Gl120)
    }

    /// The joints that a skinned program holds.
    pub fn max_joints(self) -> u32 {
        if self.is_legacy() { MAX_LEGACY_JOINTS } else { MAX_JOINTS }
    }
}

/// Where a vertex shader finds its instance data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instancing {
    /// In per-instance vertex attributes.
    Attributes,
    /// In a uniform array, for devices that cannot instance.
    Uniforms,
}

struct Generated {
    name: &'static str,
    spirv: Stages<&'static [u8]>,
    glsl: &'static [(Dialect, Instancing, Stages<&'static str>)],
}

include!("../generated/table.rs");

impl Program {
    fn generated(self) -> &'static Generated {
        let name = self.name();
        let found = PROGRAMS.iter().find(|generated| generated.name == name);
        found.expect("`generated/` holds every program; run `make shaders`")
    }

    /// A program that has no instances has one form for both ways.
    fn instancing(self, of_device: Instancing) -> Instancing {
        if self.instance_vectors() == 0 { Instancing::Attributes } else { of_device }
    }

    /// The program as SPIR-V 1.0, in little-endian bytes.
    pub fn spirv(self) -> Stages<&'static [u8]> {
        self.generated().spirv
    }

    /// The program in `dialect`, or `None` if it uses something that the dialect lacks.
    pub fn glsl(self, dialect: Dialect, instancing: Instancing) -> Option<Stages<&'static str>> {
        let instancing = self.instancing(instancing);
        let mut forms = self.generated().glsl.iter();
        forms.find(|form| (form.0, form.1) == (dialect, instancing)).map(|form| form.2)
    }
}
