//! Deferred lighting: the lamps' light on the nearest solid at each pixel, added up before the view is drawn.
//!
//! The picture is cut into tiles, and each takes the lights that reach it, eight at a time. The floor cannot
//! blend light, so each round reads the sum so far from one target and writes it to another. A tile with
//! few lights joins late, so that all end in the same target.

use super::Output;
use super::frustum::{Frustum, Projected};
use super::fullscreen::{Depths, Step, nearest, push_quad};
use super::lighting::ViewLight;
use super::shadows::Shadows;
use crate::rect::pixels;
use crate::scene::lights::{Lights, PlacedLight};
use crate::{DepthBuffer, LightKind, Rect, Result};
use ashglow_backend::shaders::{MAX_LIGHTS, PassKind};
use ashglow_backend::{Draw, PixelRect, Section, TargetDesc, TextureId};
use glam::Vec2;

/// Smaller tiles take fewer lights each, and more draws.
const TILE: f32 = 48.0;

/// The attachments that say what is at each pixel.
pub struct Surfaces {
    pub depths: Depths,
    pub colors: TextureId,
    pub normals: TextureId,
}

#[derive(Default)]
pub struct Tiles {
    /// Indices of placed lights, those with shadows first.
    lights: Vec<Vec<u32>>,
    across: usize,
}

impl Tiles {
    pub fn deal(
        &mut self,
        lights: &Lights,
        shadows: Option<&Shadows>,
        frustum: &Frustum,
        projected: &Projected,
        size: [u32; 2],
    ) {
        let (size, shadowed) =
            (pixels(size) / TILE, shadows.iter().flat_map(|it| &it.maps).map(|map| map.0));
        let count = size.ceil();
        self.across = count.x as usize;
        self.lights.resize_with(count.element_product() as usize, Vec::new);
        self.lights.iter_mut().for_each(Vec::clear);
        let others =
            (0..lights.placed.len() as u32).filter(|&index| shadowed.clone().all(|it| it != index));
        for index in shadowed.clone().chain(others) {
            let &PlacedLight { light, position, is_scoped, .. } = &lights.placed[index as usize];
            let range = light
                .range
                .filter(|_| light.kind != LightKind::Directional)
                .unwrap_or(f32::INFINITY);
            let reached =
                frustum.clip_bounds(projected, (position - frustum.position).as_vec3(), range);
            let Some(Rect { min, max }) = reached.filter(|_| !is_scoped) else { continue };
            let [first, end] =
                [((min + 1.0) / 2.0 * size).floor(), ((max + 1.0) / 2.0 * size).ceil().min(count)];
            for row in first.y as usize..end.y as usize {
                (first.x as usize..end.x as usize)
                    .for_each(|column| self.lights[row * self.across + column].push(index));
            }
        }
    }

    /// Returns the target that holds the sum.
    pub fn draw(
        &self,
        surfaces: Surfaces,
        light: &ViewLight,
        lights: &Lights,
        out: &mut Output,
    ) -> Result<TextureId> {
        let (size, alignment) = (out.rect.size, out.gpu.capabilities.uniform_alignment);
        let desc = TargetDesc { depth: DepthBuffer::None, ..TargetDesc::plain(size) };
        let mut sums = [out.scratch.take(out.gpu, desc)?, out.scratch.take(out.gpu, desc)?];
        let rounds = self.lights.iter().map(|it| it.len().div_ceil(MAX_LIGHTS)).fold(1, usize::max);
        for rounds_left in (1..=rounds).rev() {
            sums.reverse();
            let mut step = Step::new(PassKind::Lamps, nearest(sums[1]), size)
                .depths(surfaces.depths)
                .texture(0, nearest(surfaces.colors))
                .texture(1, nearest(surfaces.normals));
            step.shadows = light.shadows.map(|it| it.atlas);
            let [opening, adding] =
                [0.0, 1.0].map(|carried| step.clone().parameters([[carried]]).draw(out));
            let (templates, first) = ([opening?, adding?], out.frame.draws.len() as u32);
            for (tile, own) in self.lights.iter().enumerate() {
                let Some(round) = own.len().div_ceil(MAX_LIGHTS).checked_sub(rounds_left) else {
                    continue;
                };
                let corner = Vec2::new((tile % self.across) as f32, (tile / self.across) as f32);
                let [min, max] = [corner, corner + 1.0]
                    .map(|it| (it * TILE / pixels(size)).min(Vec2::ONE) * 2.0 - 1.0);
                let mut draw = Draw {
                    shapes: push_quad(out.frame, Rect { min, max }),
                    ..templates[round.min(1)].clone()
                };
                let these = own.iter().copied().skip(round * MAX_LIGHTS).take(MAX_LIGHTS);
                draw.uniforms[1] = light.push(lights, these, out.frame, alignment);
                out.frame.draws.push(draw);
            }
            let (clear_color, draws) =
                ((rounds_left == 1).then_some([0.0; 4]), first..out.frame.draws.len() as u32);
            out.ahead(
                sums[0],
                "deferred light",
                Section { rect: PixelRect::covering(size), clear_color, clear_depth: false, draws },
                true,
            );
        }
        Ok(sums[0])
    }
}
