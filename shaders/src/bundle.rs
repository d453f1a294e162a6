//! A user's shader, compiled for every tier.

use crate::fingerprint::hash;
use crate::{Dialect, Instancing, Program, Stages};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const SIGNATURE: &[u8] = b"Ashglow shader\r\n";
/// Raise it when the blocks, attributes, samplers or constants that compiled code relies on change.
const INTERFACE: u32 = 1;

/// The most parameters that a shader can have.
pub const MAX_PARAMETERS: usize = 11;
/// The first of the [`SAMPLERS`](crate::SAMPLERS) that hold a shader's own textures.
pub const FIRST_OWN_TEXTURE: usize = 5;

/// One `uniform` number or vector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// As the source has it.
    pub name: String,
    /// From 1, for a `float`, to 4.
    pub width: usize,
    /// Its value until it is set.
    pub default: [f32; 4],
}

/// What a shader's source declares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interface {
    /// Whether it is a full-screen pass, and not a material.
    pub is_pass: bool,
    /// Whether it is a pass that needs the view's depth.
    pub reads_depth: bool,
    /// In order.
    pub parameters: Vec<Parameter>,
    /// Their names, in order.
    pub textures: Vec<String>,
}

/// Every form of one shader.
#[derive(Default, Serialize, Deserialize)]
pub struct Bundle {
    /// What it takes.
    pub interface: Interface,
    /// The text that it was compiled from, so that a later release can compile it again.
    pub source: String,
    /// Many forms share a stage.
    pub(crate) stages: Vec<Vec<u8>>,
    /// By [`form_name`]: indices of `stages`.
    pub(crate) forms: BTreeMap<String, [usize; 2]>,
}

pub(crate) fn form_name(program: Program, gl: Option<(Dialect, Instancing)>) -> String {
    format!("{} {gl:?}", program.name())
}

impl Bundle {
    /// The contents of its file: a signature, the version of the interface, a hash of the rest, and itself.
    pub fn encode(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).unwrap_or_default();
        [SIGNATURE, &INTERFACE.to_le_bytes(), &hash(&body).to_le_bytes(), &body].concat()
    }

    /// Whether these bytes claim to be one.
    pub fn is_signed(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE.trim_ascii_end())
    }

    /// The error is fit to show to a user.
    pub fn decode(bytes: &[u8]) -> Result<Self, &'static str> {
        const DAMAGED: &str = "it is damaged. If Git changed its line ends, mark it as binary";
        if !Self::is_signed(bytes) {
            return Err("it is not a shader bundle; `ashglow shader build` makes one from GLSL");
        }
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(DAMAGED)?;
        let (version, rest) = rest.split_first_chunk().ok_or(DAMAGED)?;
        if u32::from_le_bytes(*version) != INTERFACE {
            return Err(
                "it was built for another release of Ashglow; run `ashglow shader build` again",
            );
        }
        let (expected, body) = rest.split_first_chunk().ok_or(DAMAGED)?;
        let bundle: Option<Self> = (hash(body) == u64::from_le_bytes(*expected))
            .then(|| postcard::from_bytes(body).ok())
            .flatten();
        bundle.filter(|it| it.interface.fits()).ok_or(DAMAGED)
    }

    fn form(&self, program: Program, gl: Option<(Dialect, Instancing)>) -> Option<Stages<&[u8]>> {
        let &[vertex, fragment] = self.forms.get(&form_name(program, gl))?;
        Some(Stages { vertex: self.stages.get(vertex)?, fragment: self.stages.get(fragment)? })
    }

    /// As [`Program::spirv`], if it has that program.
    pub fn spirv(&self, program: Program) -> Option<Stages<&[u8]>> {
        self.form(program, None)
    }

    /// As [`Program::glsl`].
    pub fn glsl(
        &self,
        program: Program,
        dialect: Dialect,
        instancing: Instancing,
    ) -> Option<Stages<&str>> {
        let Stages { vertex, fragment } =
            self.form(program, Some((dialect, program.instancing(instancing))))?;
        Some(Stages {
            vertex: str::from_utf8(vertex).ok()?,
            fragment: str::from_utf8(fragment).ok()?,
        })
    }
}

impl Interface {
    /// The most textures that a shader can have.
    pub const MAX_TEXTURES: usize = crate::MAPS - FIRST_OWN_TEXTURE;

    fn fits(&self) -> bool {
        self.parameters.len() <= MAX_PARAMETERS && self.textures.len() <= Self::MAX_TEXTURES
    }
}
