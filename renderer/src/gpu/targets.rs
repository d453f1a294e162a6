//! The pixels behind render targets and surfaces.

use super::Gpu;
use crate::shared::{AssetId, Watch};
use crate::{DepthBuffer, Error, Limits, RenderTarget, Result};
use ashglow_backend::{Resource, TargetDesc, TextureId};

pub struct Entry {
    pub id: TextureId,
    pub owner: Watch,
    desc: TargetDesc,
}

impl Gpu {
    pub fn is_target(&self, texture: TextureId) -> bool {
        self.targets.values().any(|entry| entry.id == texture)
    }

    pub fn target(&mut self, target: &RenderTarget) -> Result<TextureId> {
        let state = target.0.read();
        let limit = self.capabilities.max_texture_size;
        if state.size.iter().any(|&side| side > limit) {
            let label = target.label();
            return Err(Error::TooLarge(format!(
                "{label} is over this device's limit of {limit} pixels a side"
            )));
        }
        if state.depth == DepthBuffer::DepthStencil && !self.capabilities.stencil {
            return Err(Error::Unsupported(format!(
                "{} needs a stencil, which this device lacks",
                target.label()
            )));
        }
        let half_floats = state.half_floats && self.capabilities.half_float_sample_counts != 0;
        let desc = TargetDesc {
            size: state.size,
            samples: state.samples,
            depth: state.depth,
            half_floats,
        };
        self.pixels_for(target.0.id(), || target.0.watch(), desc)
    }

    /// The target that belongs to `owner`, made anew if it no longer fits `desc`.
    pub fn pixels_for(
        &mut self,
        owner: AssetId,
        watch: impl FnOnce() -> Watch,
        desc: TargetDesc,
    ) -> Result<TextureId> {
        // A stencil fits in the byte that 24-bit depth leaves over.
        let has_stencil = desc.depth != DepthBuffer::None && self.capabilities.stencil;
        let desc = TargetDesc {
            samples: self.capabilities.samples_up_to(desc.samples, desc.half_floats),
            depth: if has_stencil { DepthBuffer::DepthStencil } else { desc.depth },
            ..desc
        };
        if let Some(entry) = self.targets.get(&owner).filter(|entry| entry.desc == desc) {
            return Ok(entry.id);
        }
        Limits::current().admit_target(desc.size)?;
        // First, so that if the old and the new do not both fit, the next frame has room.
        self.retired.extend(self.targets.remove(&owner).map(|entry| Resource::Texture(entry.id)));
        let id = self.backend.create_target(&desc)?;
        self.targets.insert(owner, Entry { id, owner: watch(), desc });
        Ok(id)
    }
}
