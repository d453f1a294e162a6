//! Shared textures for small images, so that objects with different images can be one draw.

use super::texels::{Housing, Recipe};
use crate::Result;
use ashglow_backend::{Backend, PixelRect, TextureDesc, TextureId};
use etagere::{AllocId, AtlasAllocator, size2};

/// The longest side of an image that is packed.
pub const MAX_PACKED_SIDE: u32 = 256;
pub const ATLAS_SIDE: u32 = 1024;
/// An instance names its layer in one byte.
const MAX_LAYERS: u32 = 256;

/// Where a copy of an image is.
#[derive(Clone, Copy)]
pub struct Home {
    pub texture: TextureId,
    pub layer: u32,
    /// With its border, for a cell.
    pub rect: PixelRect,
    cell: Option<AllocId>,
}

#[derive(Default)]
pub struct Pages(Vec<Page>);

struct Page {
    texture: TextureId,
    desc: TextureDesc,
    room: Room,
}

enum Room {
    Cells(AtlasAllocator),
    FreeLayers(Vec<u32>),
}

impl Page {
    fn admit(&mut self, size: [u32; 2]) -> Option<Home> {
        let whole =
            Home { texture: self.texture, layer: 0, rect: PixelRect::covering(size), cell: None };
        match &mut self.room {
            Room::FreeLayers(free) => Some(Home { layer: free.pop()?, ..whole }),
            Room::Cells(cells) => {
                let size = size.map(|side| side + 2);
                let cell = cells.allocate(size2(size[0] as i32, size[1] as i32))?;
                let origin = cell.rectangle.min.to_array().map(|n| n as u32);
                Some(Home { rect: PixelRect { origin, size }, cell: Some(cell.id), ..whole })
            }
        }
    }
}

impl Pages {
    /// Finds room for a copy, making a texture if need be.
    pub fn house(&mut self, backend: &mut dyn Backend, recipe: &Recipe) -> Result<Home> {
        let size = recipe.desc.size;
        let desc = match recipe.housing {
            Housing::Alone | Housing::Reserved(_) => {
                let texture = backend.create_texture(&recipe.desc)?;
                return Ok(Home { texture, layer: 0, rect: PixelRect::covering(size), cell: None });
            }
            Housing::Cell(_) => TextureDesc { size: [ATLAS_SIDE; 2], ..recipe.desc },
            Housing::Layer => {
                let as_large_as_an_atlas = ATLAS_SIDE.pow(2) / (size[0] * size[1]);
                let layers = as_large_as_an_atlas
                    .min(MAX_LAYERS)
                    .min(backend.capabilities().max_texture_layers);
                TextureDesc { layers: Some(layers), ..recipe.desc }
            }
        };
        loop {
            let mut alike = self.0.iter_mut().rev().filter(|page| page.desc == desc);
            if let Some(home) = alike.find_map(|page| page.admit(size)) {
                return Ok(home);
            }
            let room = match desc.layers {
                Some(layers) => Room::FreeLayers((0..layers).rev().collect()),
                None => {
                    Room::Cells(AtlasAllocator::new(size2(ATLAS_SIDE as i32, ATLAS_SIDE as i32)))
                }
            };
            self.0.push(Page { texture: backend.create_texture(&desc)?, desc, room });
        }
    }

    /// Gives a home up. Returns its texture if nothing else lives there.
    pub fn vacate(&mut self, home: Home) -> Option<TextureId> {
        let Some(index) = self.0.iter().position(|page| page.texture == home.texture) else {
            return Some(home.texture);
        };
        let Page { desc, room, .. } = &mut self.0[index];
        let is_empty = match room {
            Room::Cells(cells) => {
                cells.deallocate(home.cell?);
                cells.is_empty()
            }
            Room::FreeLayers(free) => {
                free.push(home.layer);
                Some(free.len() as u32) == desc.layers
            }
        };
        is_empty.then(|| self.0.remove(index).texture)
    }
}
