//! Glyph images, packed into pages as they are first drawn.

use crate::gpu::Gpu;
use crate::shared::AssetId;
use crate::{Capabilities, Error, Font, Rect, Result, Sampler};
use ashglow_backend::{PixelRect, TextureBinding, TextureDesc, TextureId, TextureRegion, UV_ONE};
use etagere::{AtlasAllocator, size2};
use glam::Vec2;
use rustc_hash::FxHashMap;
use swash::scale::{Render, ScaleContext, Source};

const SUBPIXEL_STEPS: f32 = 4.0;
const PAGES_KEPT: usize = 8;

pub struct Placed {
    pub texture: TextureBinding,
    pub rect: Rect,
    pub uv: [[u16; 2]; 2],
}

#[derive(Clone, Copy)]
struct Cell {
    page: usize,
    rect: PixelRect,
    offset: Vec2,
}

struct Page {
    texture: TextureId,
    room: AtlasAllocator,
    last_used: u64,
}

pub struct GlyphAtlas {
    side: u32,
    pages: Vec<Page>,
    glyphs: FxHashMap<(AssetId, u16, u32, u8), Option<Cell>>,
    solid: Option<Cell>,
    pending: Vec<(Cell, Vec<u8>)>,
    scaler: ScaleContext,
    frame: u64,
}

impl GlyphAtlas {
    pub fn new(device: &Capabilities) -> Self {
        let side = device.max_texture_size.min(if device.fragment_highp { 1024 } else { 512 });
        Self {
            side,
            pages: vec![],
            glyphs: FxHashMap::default(),
            solid: None,
            pending: vec![],
            scaler: ScaleContext::new(),
            frame: 0,
        }
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
    }

    /// A texel that is white.
    pub fn solid(&mut self, gpu: &mut Gpu) -> Result<(TextureBinding, [u16; 2])> {
        let cell = match self.solid {
            Some(cell) => cell,
            None => self.insert(gpu, [2, 2], Vec2::ZERO, vec![255; 16])?,
        };
        self.solid = Some(cell);
        let Placed { texture, uv: [a, b], .. } = self.locate(cell, Vec2::ZERO);
        Ok((texture, [a[0].midpoint(b[0]), a[1].midpoint(b[1])]))
    }

    /// The image of a glyph whose origin is `at`, or `None` if it is blank.
    pub fn place(
        &mut self,
        gpu: &mut Gpu,
        font: &Font,
        id: u16,
        size: f32,
        at: Vec2,
    ) -> Result<Option<Placed>> {
        let x = (at.x * SUBPIXEL_STEPS).round() / SUBPIXEL_STEPS;
        let (pixel, fraction) = (Vec2::new(x.floor(), at.y.round()), x - x.floor());
        let key = (font.0.id(), id, size.to_bits(), (fraction * SUBPIXEL_STEPS) as u8);
        let cell = match self.glyphs.get(&key) {
            Some(&cell) => cell,
            None => {
                let face = font.0.read();
                let mut scaler = self.scaler.builder(face.outlines()).size(size).hint(true).build();
                let image = Render::new(&[Source::Outline])
                    .offset([fraction, 0.0].into())
                    .render(&mut scaler, id);
                let cell = image.filter(|image| !image.data.is_empty()).map(|image| {
                    let swash::zeno::Placement { left, top, width, height } = image.placement;
                    let texels = image.data.iter().flat_map(|&coverage| [coverage; 4]).collect();
                    self.insert(gpu, [width, height], Vec2::new(left as f32, -top as f32), texels)
                });
                *self.glyphs.entry(key).or_insert(cell.transpose()?)
            }
        };
        Ok(cell.map(|cell| self.locate(cell, pixel)))
    }

    fn locate(&mut self, Cell { page, rect, offset }: Cell, at: Vec2) -> Placed {
        let page = &mut self.pages[page];
        page.last_used = self.frame;
        let uv = |texel: [u32; 2]| texel.map(|n| (n * u32::from(UV_ONE) / self.side) as u16);
        Placed {
            texture: TextureBinding { texture: page.texture, sampler: Sampler::NEAREST },
            rect: Rect {
                min: at + offset,
                max: at + offset + Vec2::from(rect.size.map(|n| n as f32)),
            },
            uv: [uv(rect.origin), uv([0, 1].map(|i| rect.origin[i] + rect.size[i]))],
        }
    }

    fn insert(
        &mut self,
        gpu: &mut Gpu,
        size: [u32; 2],
        offset: Vec2,
        texels: Vec<u8>,
    ) -> Result<Cell> {
        if size[0].max(size[1]) > self.side {
            return Err(Error::TooLarge(format!("a glyph is over {} pixels across", self.side)));
        }
        loop {
            let wanted = size2(size[0] as i32, size[1] as i32);
            let found = self
                .pages
                .iter_mut()
                .enumerate()
                .find_map(|(index, page)| Some((index, page.room.allocate(wanted)?)));
            if let Some((page, room)) = found {
                let origin = room.rectangle.min.to_array().map(|n| n as u32);
                let cell = Cell { page, rect: PixelRect { origin, size }, offset };
                self.pending.push((cell, texels));
                return Ok(cell);
            }
            self.make_room(gpu)?;
        }
    }

    /// Empties the page that has gone unused the longest, or adds one.
    fn make_room(&mut self, gpu: &mut Gpu) -> Result<()> {
        let idle = (0..self.pages.len()).filter(|&page| self.pages[page].last_used < self.frame);
        match idle
            .min_by_key(|&page| self.pages[page].last_used)
            .filter(|_| self.pages.len() >= PAGES_KEPT)
        {
            Some(page) => {
                self.pages[page].room.clear();
                self.glyphs.retain(|_, cell| cell.is_some_and(|cell| cell.page != page));
                self.solid.take_if(|cell| cell.page == page);
            }
            None => {
                let texture = gpu.backend.create_texture(&TextureDesc::plain([self.side; 2]))?;
                let room = AtlasAllocator::new(size2(self.side as i32, self.side as i32));
                self.pages.push(Page { texture, room, last_used: self.frame });
            }
        }
        Ok(())
    }

    pub fn upload(&mut self, gpu: &mut Gpu) -> Result<()> {
        for (cell, texels) in &self.pending {
            let region = TextureRegion { rect: cell.rect, ..Default::default() };
            gpu.backend.write_texture(self.pages[cell.page].texture, &region, texels)?;
            gpu.uploaded_bytes += texels.len();
        }
        self.pending.clear();
        Ok(())
    }
}
