//! The pages that hold glyphs and small canvas images, so that text, sprites and shapes are one draw.
//!
//! When the pages are full and the budget allows no more, cells that this frame has not used are
//! evicted. If that is not enough the budget gives way, for as long as frames need the room.

use super::Gpu;
use super::texels::{bordered, premultiplied, resized};
use crate::rect::pixels;
use crate::shared::{AssetId, Revision, Shared, WeakShared, drop_count};
use crate::text::{GlyphImage, Ink};
use crate::texture::Pixels;
use crate::{Capabilities, Error, Rect, Result, Wrap};
use ashglow_backend::{PixelRect, Resource, TextureDesc, TextureId, TextureRegion, UV_ONE};
use etagere::{AllocId, AtlasAllocator, size2};
use glam::Vec2;
use image::{Rgba, RgbaImage, imageops};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Every page starts with a white block this wide, for shapes to sample.
const WHITE_SIDE: u32 = 4;
/// In texels, round each cell. Filtering reads half a texel past the edge, and multisampling farther.
const BORDER: u32 = 2;
/// Blank glyphs take no room on a page, so it is their number that is limited.
const MAX_BLANKS: usize = 4096;
const RECENT_IMAGES: usize = 256;

/// How much device memory text and small canvas images may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AtlasLimits {
    /// The side of a page in pixels: a power of two from 512 to 4096, or the nearest that is.
    pub page_side: u32,
    /// The bytes of all pages together. It is passed only while single frames need more.
    pub budget: usize,
}

impl Default for AtlasLimits {
    fn default() -> Self {
        Self { page_side: 1024, budget: 32 << 20 }
    }
}

/// Names the contents of a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64, u32);

impl Key {
    /// `strike` stands for a typeface at one size, and `phase` is below 4.
    pub fn glyph(strike: u64, id: u16, phase: u32) -> Self {
        Self(strike, u32::from(id) << 2 | phase)
    }

    pub fn field(typeface: u64, id: u16) -> Self {
        Self(typeface, 1 << 30 | u32::from(id))
    }

    fn image(image: &Shared<Pixels>, level: u32) -> Self {
        Self(image.id().0, 1 << 31 | level)
    }
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub texture: TextureId,
    /// The top left and bottom right, in units of 1 / `UV_ONE`.
    pub uv: [[u16; 2]; 2],
    /// In texels, from the glyph's origin.
    pub rect: Rect,
    pub ink: Ink,
    pub slot: u32,
}

struct Slot {
    key: Key,
    cell: Cell,
    /// `None` while the slot is free.
    room: Option<AllocId>,
    last_used: u64,
    /// The image that it is a copy of, and when it was copied.
    source: Option<(WeakShared<Pixels>, Revision)>,
}

struct Upload {
    page: TextureId,
    rect: PixelRect,
    /// In `pending_texels`.
    bytes: Range<usize>,
    /// `None` for the white block.
    slot: Option<u32>,
}

struct Page {
    texture: TextureId,
    room: AtlasAllocator,
    cells: usize,
}

type RecentImage = (AssetId, TextureId, [[u16; 2]; 2]);

pub struct Atlas {
    side: u32,
    most_pages: usize,
    pages: Vec<Page>,
    /// `None` for a glyph that is blank.
    keys: FxHashMap<Key, Option<u32>>,
    /// A direct-mapped cache of images that this frame has used, and so cannot evict.
    recent: [Option<RecentImage>; RECENT_IMAGES],
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
    pending: Vec<Upload>,
    pending_texels: Vec<u8>,
    frame: u64,
    /// Nothing is left to evict in this frame.
    exhausted: bool,
    seen: (Revision, u64),
    /// Counts evictions. Quads from before one may point at other cells' texels.
    pub epoch: u64,
}

impl Atlas {
    pub fn new(device: &Capabilities, limits: AtlasLimits) -> Self {
        // mediump holds a coordinate to a quarter of a texel only up to 512.
        let largest = if device.fragment_highp { device.max_texture_size.min(4096) } else { 512 };
        let side = 1 << limits.page_side.min(largest).max(512).ilog2();
        Self {
            side,
            most_pages: (limits.budget / (side as usize).pow(2) / 4).max(1),
            pages: vec![],
            keys: FxHashMap::default(),
            recent: [None; RECENT_IMAGES],
            slots: vec![],
            free_slots: vec![],
            pending: vec![],
            pending_texels: vec![],
            frame: 1,
            exhausted: false,
            seen: Default::default(),
            epoch: 0,
        }
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    pub fn bytes(&self) -> usize {
        self.pages.len() * (self.side as usize).pow(2) * 4
    }

    pub fn begin_frame(&mut self, gpu: &mut Gpu) {
        if self.pages.len() > self.most_pages {
            // Emptied whole, since a few cells that stay in use would otherwise keep every page.
            let needed: f32 = self
                .slots
                .iter()
                .filter(|it| it.room.is_some() && it.last_used == self.frame)
                .map(|it| (it.cell.rect.size() + 2.0 * BORDER as f32).element_product())
                .sum();
            if needed < 0.5 * (self.most_pages * (self.side as usize).pow(2)) as f32 {
                self.evict(|_| true);
                self.pending.clear();
                self.pages
                    .drain(..)
                    .for_each(|page| gpu.backend.destroy(Resource::Texture(page.texture)));
            }
        }
        if self.keys.len() > self.slots.len() + MAX_BLANKS {
            self.keys.retain(|_, slot| slot.is_some());
        }
        self.frame += 1;
        self.recent.fill(None);
        self.exhausted = false;
    }

    /// Lets go of the copies of images that have been edited or dropped.
    pub fn refresh(&mut self) {
        let now = (Revision::now(), drop_count());
        if std::mem::replace(&mut self.seen, now) == now {
            return;
        }
        for index in 0..self.slots.len() {
            let Slot { key, source: Some((image, copied)), last_used, .. } = &self.slots[index]
            else {
                continue;
            };
            if image.upgrade().is_none_or(|image| image.read().revision > *copied) {
                self.keys.remove(key);
                self.recent[key.0 as usize % RECENT_IMAGES] = None;
                // Earlier quads of this frame may show it, so then its room waits for an eviction.
                let is_idle = *last_used < self.frame;
                self.slots[index].source = None;
                if is_idle {
                    self.free(index);
                }
            }
        }
        self.cancel_freed_uploads();
    }

    /// The cell for `key`, made by `draw` if there is none; `None` if that is blank.
    #[inline]
    pub fn glyph(
        &mut self,
        gpu: &mut Gpu,
        key: Key,
        draw: impl FnOnce() -> Option<GlyphImage>,
    ) -> Result<Option<&Cell>> {
        let slot = match self.keys.get(&key) {
            Some(&slot) => slot,
            None => self.insert_glyph(gpu, key, draw())?,
        };
        Ok(slot.map(|slot| self.touch(slot)))
    }

    #[cold]
    fn insert_glyph(
        &mut self,
        gpu: &mut Gpu,
        key: Key,
        image: Option<GlyphImage>,
    ) -> Result<Option<u32>> {
        let Some(GlyphImage { texels, offset, ink }) = image else {
            return Ok(*self.keys.entry(key).or_default());
        };
        let mut padded = RgbaImage::new(texels.width() + 2 * BORDER, texels.height() + 2 * BORDER);
        imageops::replace(&mut padded, &texels, BORDER.into(), BORDER.into());
        self.insert(gpu, key, &padded, offset, ink).map(Some)
    }

    /// Whether an image is small enough to be worth a cell.
    pub fn takes(&self, [width, height]: [u32; 2]) -> bool {
        width.max(height) + 2 <= self.side / 2
    }

    /// The page and coordinates of an image at its full size, if it has a cell already.
    #[inline]
    pub fn known_image(&mut self, image: &Shared<Pixels>) -> Option<(TextureId, [[u16; 2]; 2])> {
        let place = image.id().0 as usize % RECENT_IMAGES;
        match self.recent[place] {
            Some((id, page, uv)) if id == image.id() => Some((page, uv)),
            _ => self.recall_image(image, place),
        }
    }

    #[inline(never)]
    fn recall_image(
        &mut self,
        image: &Shared<Pixels>,
        place: usize,
    ) -> Option<(TextureId, [[u16; 2]; 2])> {
        let slot = (*self.keys.get(&Key::image(image, 0))?)?;
        let &Cell { texture, uv, .. } = self.touch(slot);
        self.recent[place] = Some((image.id(), texture, uv));
        Some((texture, uv))
    }

    /// The cell for an image that has been halved `level` times.
    #[inline]
    pub fn image(&mut self, gpu: &mut Gpu, image: &Shared<Pixels>, level: u32) -> Result<&Cell> {
        let slot = match self.keys.get(&Key::image(image, level)) {
            Some(&Some(slot)) => slot,
            _ => self.insert_image(gpu, image, level)?,
        };
        Ok(self.touch(slot))
    }

    #[cold]
    fn insert_image(&mut self, gpu: &mut Gpu, image: &Shared<Pixels>, level: u32) -> Result<u32> {
        let source = image.read();
        let size = TextureDesc::plain(source.image.dimensions().into()).level_size(level);
        let texels = if level == 0 {
            premultiplied(&source.image)
        } else {
            premultiplied(&resized(&source.image, size))
        };
        let slot = self.insert(
            gpu,
            Key::image(image, level),
            &bordered(&texels, [Wrap::Clamp; 2], BORDER),
            Vec2::ZERO,
            Ink::Tinted,
        )?;
        self.slots[slot as usize].source = Some((image.downgrade(), source.revision));
        Ok(slot)
    }

    /// Notes that this frame uses a cell.
    #[inline]
    pub fn touch(&mut self, slot: u32) -> &Cell {
        let slot = &mut self.slots[slot as usize];
        slot.last_used = self.frame;
        &slot.cell
    }

    /// A white texel: on `preferred`, if that is a page.
    pub fn white(
        &mut self,
        gpu: &mut Gpu,
        preferred: Option<TextureId>,
    ) -> Result<(TextureId, [u16; 2])> {
        if self.pages.is_empty() {
            self.add_page(gpu)?;
        }
        let page = self
            .pages
            .iter()
            .find(|page| Some(page.texture) == preferred)
            .unwrap_or(&self.pages[0]);
        Ok((page.texture, self.uv([WHITE_SIDE / 2; 2])))
    }

    /// How far past its cell a texture may be sampled without reading another's texels, in units of
    /// 1 / `UV_ONE`. `None` if it is not a page.
    pub fn margin(&self, texture: TextureId) -> Option<f32> {
        let texel = f32::from(UV_ONE) / self.side as f32;
        self.pages
            .iter()
            .any(|page| page.texture == texture)
            .then_some((BORDER as f32 - 0.5) * texel)
    }

    fn uv(&self, texel: [u32; 2]) -> [u16; 2] {
        texel.map(|n| (n * (u32::from(UV_ONE) / self.side)) as u16)
    }

    /// `padded` has its border already.
    fn insert(
        &mut self,
        gpu: &mut Gpu,
        key: Key,
        padded: &RgbaImage,
        offset: Vec2,
        ink: Ink,
    ) -> Result<u32> {
        let size: [u32; 2] = padded.dimensions().into();
        let (texture, room) = self.allocate(gpu, size)?;
        let origin = room.rectangle.min.to_array().map(|n| n as u32);

        let index = self.free_slots.pop().unwrap_or(self.slots.len() as u32);
        self.queue_upload(texture, origin, padded, Some(index));
        let uv = [
            self.uv(origin.map(|n| n + BORDER)),
            self.uv([0, 1].map(|i| origin[i] + size[i] - BORDER)),
        ];
        let cell = Cell {
            texture,
            uv,
            rect: Rect::at(offset, pixels(size) - 2.0 * BORDER as f32),
            ink,
            slot: index,
        };
        let slot = Slot { key, cell, room: Some(room.id), last_used: self.frame, source: None };
        match self.slots.get_mut(index as usize) {
            Some(free) => *free = slot,
            None => self.slots.push(slot),
        }
        self.keys.insert(key, Some(index));
        Ok(index)
    }

    fn allocate(
        &mut self,
        gpu: &mut Gpu,
        [width, height]: [u32; 2],
    ) -> Result<(TextureId, etagere::Allocation)> {
        // The oldest go first, and at the last all that this frame has not used.
        let mut ages = [600, 60, 2, 1].into_iter();
        let mut is_fresh = false;
        loop {
            for page in self.pages.iter_mut().rev() {
                if let Some(room) = page.room.allocate(size2(width as i32, height as i32)) {
                    page.cells += 1;
                    return Ok((page.texture, room));
                }
            }
            if is_fresh {
                return Err(Error::TooLarge(format!(
                    "a glyph of {width}x{height} does not fit an atlas page of {}",
                    self.side
                )));
            }
            match ages.next().filter(|_| self.pages.len() >= self.most_pages && !self.exhausted) {
                Some(age) => {
                    let frame = self.frame;
                    self.evict(|slot| slot.last_used + age <= frame);
                    self.exhausted = age == 1;
                }
                None => {
                    self.add_page(gpu)?;
                    is_fresh = true;
                }
            }
        }
    }

    fn evict(&mut self, is_unwanted: impl Fn(&Slot) -> bool) {
        for index in 0..self.slots.len() {
            if self.slots[index].room.is_some() && is_unwanted(&self.slots[index]) {
                self.free(index);
                self.epoch += 1;
            }
        }
        self.cancel_freed_uploads();
    }

    /// A frame that was never finished leaves uploads, which would overlap what takes their room.
    fn cancel_freed_uploads(&mut self) {
        self.pending.retain(|upload| {
            upload.slot.is_none_or(|slot| self.slots[slot as usize].room.is_some())
        });
    }

    fn free(&mut self, index: usize) {
        let slot = &mut self.slots[index];
        slot.source = None;
        if self.keys.get(&slot.key) == Some(&Some(index as u32)) {
            self.keys.remove(&slot.key);
        }
        if let (Some(room), Some(page)) =
            (slot.room.take(), self.pages.iter_mut().find(|page| page.texture == slot.cell.texture))
        {
            page.room.deallocate(room);
            page.cells -= 1;
            if page.cells == 0 {
                // Shelves keep the heights that they were cut to, unless the page starts afresh.
                page.room = blank_room(self.side);
            }
            self.free_slots.push(index as u32);
        }
    }

    fn add_page(&mut self, gpu: &mut Gpu) -> Result<()> {
        let texture = gpu.backend.create_texture(&TextureDesc::plain([self.side; 2]))?;
        self.pages.push(Page { texture, room: blank_room(self.side), cells: 0 });
        self.queue_upload(
            texture,
            [0, 0],
            &RgbaImage::from_pixel(WHITE_SIDE, WHITE_SIDE, Rgba([255; 4])),
            None,
        );
        Ok(())
    }

    fn queue_upload(
        &mut self,
        page: TextureId,
        origin: [u32; 2],
        texels: &RgbaImage,
        slot: Option<u32>,
    ) {
        let start = self.pending_texels.len();
        self.pending_texels.extend_from_slice(texels);
        let rect = PixelRect { origin, size: texels.dimensions().into() };
        self.pending.push(Upload { page, rect, bytes: start..self.pending_texels.len(), slot });
    }

    /// Sends the new cells. If it fails, they are all sent again next time.
    pub fn upload(&mut self, gpu: &mut Gpu) -> Result<()> {
        self.pending.sort_unstable_by_key(|upload| upload.page);
        for uploads in self.pending.chunk_by(|a, b| a.page == b.page) {
            let write = |it: &Upload| {
                (
                    TextureRegion { rect: it.rect, ..Default::default() },
                    &self.pending_texels[it.bytes.clone()],
                )
            };
            gpu.backend
                .write_texture(uploads[0].page, &uploads.iter().map(write).collect::<Vec<_>>())?;
            gpu.uploaded_bytes += uploads.iter().map(|upload| upload.bytes.len()).sum::<usize>();
        }
        self.pending.clear();
        self.pending_texels.clear();
        self.pending_texels.shrink_to(1 << 20);
        Ok(())
    }
}

/// The room on a new page. Its first allocation, at the origin, is the white block.
fn blank_room(side: u32) -> AtlasAllocator {
    let mut room = AtlasAllocator::new(size2(side as i32, side as i32));
    room.allocate(size2(WHITE_SIDE as i32, WHITE_SIDE as i32));
    room
}
