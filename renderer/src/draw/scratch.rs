//! The targets that effects draw to on their way. They are kept from frame to frame, and follow resizes.

use crate::Result;
use crate::gpu::Gpu;
use crate::shared::Shared;
use ashglow_backend::{TargetDesc, TextureId};

/// An app may take turns among windows, so what goes unused is kept for a few frames.
pub const IDLE_FRAMES: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle(u32),
    Taken,
    /// A chain of effects is done with it. Only another such chain is sure to run after that.
    Returned,
}

struct Held {
    desc: TargetDesc,
    id: TextureId,
    state: State,
    /// Dropping it frees the pixels.
    _owner: Shared<()>,
}

#[derive(Default)]
pub struct Scratch {
    held: Vec<Held>,
    has_grown: bool,
}

impl Scratch {
    pub fn begin_frame(&mut self) {
        // While a window is dragged, each frame has a new size and the old ones are of no more use.
        let patience = if std::mem::take(&mut self.has_grown) && self.held.len() > 32 {
            0
        } else {
            IDLE_FRAMES
        };
        self.held.retain_mut(|held| {
            let idle = if let State::Idle(frames) = held.state { frames + 1 } else { 0 };
            held.state = State::Idle(idle);
            idle <= patience
        });
    }

    /// One that nothing else in this frame uses. Its contents are undefined.
    pub fn take(&mut self, gpu: &mut Gpu, desc: TargetDesc) -> Result<TextureId> {
        if let Some(id) = self.reuse(desc, |state| matches!(state, State::Idle(_))) {
            return Ok(id);
        }
        let owner = Shared::new(());
        let id = gpu.pixels_for(owner.id(), || owner.watch(), desc)?;
        self.held.push(Held { desc, id, state: State::Taken, _owner: owner });
        self.has_grown = true;
        Ok(id)
    }

    /// For a step of a chain.
    pub fn borrow(&mut self, gpu: &mut Gpu, desc: TargetDesc) -> Result<TextureId> {
        self.reuse(desc, |state| state == State::Returned).map_or_else(|| self.take(gpu, desc), Ok)
    }

    pub fn give_back(&mut self, id: TextureId) {
        self.held
            .iter_mut()
            .filter(|held| held.id == id)
            .for_each(|held| held.state = State::Returned);
    }

    fn reuse(&mut self, desc: TargetDesc, is_free: impl Fn(State) -> bool) -> Option<TextureId> {
        let held = self.held.iter_mut().find(|held| held.desc == desc && is_free(held.state))?;
        held.state = State::Taken;
        Some(held.id)
    }
}
