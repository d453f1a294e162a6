//! Masks of the labels and guides that post-processing must leave alone.
//!
//! They cannot simply be drawn after the effects: they sort among the translucent objects, and by then the
//! scene's depth is gone. So they stay in the picture, and are drawn again to a mask of their coverage.

use super::Painter;
use crate::Result;
use crate::draw::batcher::{Batcher, Sight};
use crate::draw::emit::Setting;
use crate::draw::mode::Purpose;
use crate::scene::world::World;
use ashglow_backend::shaders::Written;
use ashglow_backend::{PixelRect, Section, TargetDesc, TextureId};
use std::ops::Range;

const NOTHING: Option<[f32; 4]> = Some([0.0; 4]);

/// What has been gathered for a view's picture.
pub struct Gathered<'a> {
    pub main: &'a mut Batcher,
    pub guides: Option<(&'a mut Batcher, Sight<'a>, &'a World)>,
}

impl Painter<'_, '_> {
    /// Appends the draws of the view's labels, and of its guides if those are wanted, for this rectangle.
    fn draw_overlay(
        &mut self,
        gathered: &mut Gathered,
        with_guides: bool,
        rect: PixelRect,
    ) -> Result<Range<u32>> {
        let first = self.draw_count();
        let stats = *self.out.stats;
        let own_rect = std::mem::replace(&mut self.out.rect, rect);
        let labels = Setting { labels_only: true, ..Setting::default() };
        if let Some((batcher, sight, world)) = &mut gathered.guides {
            let setting = if with_guides { Setting::default() } else { labels };
            batcher.emit(*sight, self.projected, world, self.caches, setting, self.out)?;
        }
        gathered.main.emit(
            self.sight,
            self.projected,
            self.world,
            self.caches,
            labels,
            self.out,
        )?;
        self.out.rect = own_rect;
        *self.out.stats = stats;
        Ok(first..self.draw_count())
    }

    /// Of the labels and guides that show, at the view's size. `None` if there are none.
    pub(super) fn overlay_mask(&mut self, gathered: &mut Gathered) -> Result<Option<TextureId>> {
        let rect = PixelRect::covering(self.out.rect.size);
        let draws = self.draw_overlay(gathered, true, rect)?;
        if draws.is_empty() {
            return Ok(None);
        }
        let samples = self.out.passes.sheets[self.out.sheet].samples;
        let desc = TargetDesc { samples, ..TargetDesc::plain(rect.size) };
        let mask = self.out.scratch.take(self.out.gpu, desc)?;

        if gathered.guides.is_some() || gathered.main.has_label_behind_things(self.world) {
            let mode = self.sight.mode.only_for(Purpose::Attachment(Written::Depth));
            let sight = Sight { mode, ..self.sight };
            let draws = self.draw_aside(sight, self.projected, Setting::default(), rect)?;
            let solids = Section { rect, clear_color: NOTHING, clear_depth: true, draws };
            self.out.ahead(mask, "labels and guides", solids, true);
        }
        let overlay = Section { rect, clear_color: NOTHING, clear_depth: false, draws };
        self.out.ahead(mask, "labels and guides", overlay, true);
        Ok(Some(mask))
    }

    /// Adds the view's labels to a mask of its whole target, which is made if need be. Hidden labels are in it too,
    /// which spares the weak devices that rely on FXAA a second drawing of the scene.
    pub(super) fn add_to_label_mask(
        &mut self,
        gathered: &mut Gathered,
        mask: &mut Option<TextureId>,
    ) -> Result<()> {
        let rect = self.out.rect;
        let draws = self.draw_overlay(gathered, false, rect)?;
        if draws.is_empty() {
            return Ok(());
        }
        let target = match *mask {
            Some(target) => target,
            None => {
                let sheet = &self.out.passes.sheets[self.out.sheet];
                let whole = sheet.pixels_under(sheet.tile).unwrap_or_default();
                let target = self.out.scratch.take(self.out.gpu, TargetDesc::plain(whole.size))?;
                let clear =
                    Section { rect: whole, clear_color: NOTHING, clear_depth: true, draws: 0..0 };
                self.out.ahead(target, "labels", clear, true);
                *mask.insert(target)
            }
        };
        self.out.ahead(
            target,
            "labels",
            Section { rect, clear_color: None, clear_depth: false, draws },
            false,
        );
        Ok(())
    }
}
