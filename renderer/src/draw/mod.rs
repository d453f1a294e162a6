//! From a view to draws. The `batcher` culls, sorts and batches one drawing of a scene, and the `painter`
//! makes a view of as many drawings and full-screen passes as its effects need.

mod backdrops;
mod batcher;
mod deferred;
mod emit;
mod frustum;
mod fullscreen;
mod groups;
mod labels;
mod lighting;
mod looks;
mod mode;
pub mod painter;
pub mod passes;
mod peeling;
mod plan;
pub mod post;
mod scratch;
mod shadows;
mod solids;
mod sorted;
mod still;

pub use {
    frustum::{Crop, Frustum},
    labels::{Plane, SQUARE},
    scratch::Scratch,
};

use crate::gpu::{Gpu, atlas::Atlas};
use crate::text::Rasterizer;
use crate::{Color, Rect, Stats};
use ashglow_backend::{Frame, PixelRect, Section, TextureId};
use passes::{Aside, Passes};

/// Where a view's draws go.
pub struct Output<'a> {
    pub gpu: &'a mut Gpu,
    pub atlas: &'a mut Atlas,
    pub scratch: &'a mut Scratch,
    pub rasterizer: &'a mut Rasterizer,
    pub frame: &'a mut Frame,
    pub passes: &'a mut Passes,
    pub stats: &'a mut Stats,
    pub sheet: usize,
    /// The pixels of the target that the view covers.
    pub rect: PixelRect,
    /// All of the view, in the sheet's picture. A tile holds only some of it.
    pub viewport: Rect,
    /// How many pixels away the effects on a tile have looked, at most.
    pub reach: &'a mut f32,
}

impl Output<'_> {
    /// Has a section drawn to another target, before anything is drawn to the sheet.
    fn ahead(
        &mut self,
        target: TextureId,
        name: &'static str,
        section: Section,
        fills_target: bool,
    ) {
        self.passes.asides.push(Aside {
            sheet: self.sheet,
            after: None,
            target,
            name,
            section,
            fills_target,
        });
    }

    /// The same, but between the sheet's sections so far and its next. It may sample the sheet.
    fn between(&mut self, target: TextureId, name: &'static str, section: Section) {
        let after = Some(self.passes.sections.len());
        self.passes.asides.push(Aside {
            sheet: self.sheet,
            after,
            target,
            name,
            section,
            fills_target: true,
        });
    }
}

pub fn clear_value(color: Color) -> [f32; 4] {
    color.premultiplied().map(|value| f32::from(value) / 255.0)
}
