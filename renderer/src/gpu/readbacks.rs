//! Pictures on their way back from the device.

use super::Gpu;
use crate::shared::Watch;
use crate::{Error, Readback, Result};
use ashglow_backend::{ReadbackId, Resource};

pub struct Entry {
    pub id: ReadbackId,
    pub owner: Watch,
}

impl Gpu {
    pub fn begin_readback(&mut self, readback: &Readback) -> Result<ReadbackId> {
        let id = self.backend.create_readback(readback.size())?;
        self.readbacks.insert(readback.0.id(), Entry { id, owner: readback.0.watch() });
        Ok(id)
    }

    pub fn poll_readback(&mut self, readback: &Readback) -> Result<Option<Vec<u8>>> {
        let gone = || {
            Error::Invalid(
                "the picture has been fetched already, or its frame or device failed".into(),
            )
        };
        let id = self.readbacks.get(&readback.0.id()).ok_or_else(gone)?.id;
        let pixels = self.backend.poll_readback(id)?;
        if pixels.is_some() {
            self.readbacks.remove(&readback.0.id());
            self.backend.destroy(Resource::Readback(id));
        }
        Ok(pixels)
    }
}
