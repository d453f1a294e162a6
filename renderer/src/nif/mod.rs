//! NetImmerse and Gamebryo scenes. `blocks` has the layouts, and `build` makes a scene of them.

mod blocks;
mod build;

use crate::import::assets::Assets;
use crate::{Result, Scene};

pub fn read(bytes: &[u8], assets: &mut Assets) -> Result<Scene> {
    build::scene(&blocks::File::parse(bytes)?, bytes.len(), assets)
}
