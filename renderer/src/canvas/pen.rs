//! Appends quads to the frame, and gathers neighbours that can share a texture into one draw.

use super::State;
use super::polygon::{Corner, Edge, Polygon};
use crate::frame::Recorder;
use crate::gpu::{Gpu, atlas::Atlas};
use crate::{Blend, Rect, Result, Sampler};
use ashglow_backend::shaders::{AlphaUse, Constants, Program};
use ashglow_backend::{
    Draw, Frame, MAX_QUADS, PipelineDesc, PipelineId, Quad, QuadVertex, Section, Shapes,
    TextureBinding, TextureId, UniformBlock,
};
use glam::{Mat2, Mat4, Vec2};

/// What a quad samples.
#[derive(Clone, Copy, PartialEq)]
pub struct Source {
    pub texture: TextureId,
    /// `None` where texels fall exactly on pixels, so that any filter gives the same.
    pub sampler: Option<Sampler>,
}

/// The draw that is being added to, in one section of the frame.
#[derive(Clone, Copy)]
pub struct Batch {
    sheet: usize,
    section: usize,
    pipeline: PipelineId,
    camera: UniformBlock,
    source: Option<Source>,
    first_quad: usize,
    is_multisampled: bool,
}

impl Batch {
    pub fn begin(recorder: &mut Recorder, gpu: &mut Gpu, sheet: usize) -> Result<Self> {
        let Recorder { frame, passes, studio, .. } = recorder;
        if let Some(last) = studio
            .last_batch
            .take()
            .filter(|last| (last.sheet, last.section + 1) == (sheet, passes.sections.len()))
        {
            // Nothing has come between, so the draw that it ended with is opened again.
            if last.first_quad < frame.quads.len() {
                frame.draws.pop();
            }
            return Ok(last);
        }
        let visible = passes.sheets[sheet].tile;
        let scale = 2.0 / visible.size();
        let to_clip = Mat4::from_translation((-visible.center() * scale).extend(0.0))
            * Mat4::from_scale(scale.extend(1.0));
        let (rect, end) = (
            passes.sheets[sheet].pixels_under(visible).unwrap_or_default(),
            frame.draws.len() as u32,
        );
        passes.sections.push((
            sheet,
            Section { rect, clear_color: None, clear_depth: false, draws: end..end },
        ));
        let constants = Constants { alpha: AlphaUse::Blend, ..Default::default() };
        Ok(Self {
            sheet,
            section: passes.sections.len() - 1,
            pipeline: gpu.pipeline(&PipelineDesc {
                constants,
                blend: Some(Blend::ALPHA),
                ..PipelineDesc::new(Program::Canvas)
            })?,
            camera: frame
                .push_uniforms(&to_clip.to_cols_array_2d(), gpu.capabilities.uniform_alignment),
            source: None,
            first_quad: frame.quads.len(),
            is_multisampled: passes.sheets[sheet].samples > 1,
        })
    }

    pub fn end(mut self, recorder: &mut Recorder) {
        self.first_quad = self.flush(&mut recorder.frame);
        recorder.passes.sections[self.section].1.draws.end = recorder.frame.draws.len() as u32;
        recorder.studio.last_batch = Some(self);
    }

    /// Makes draws of the quads so far. Returns where the last of them starts.
    fn flush(&self, frame: &mut Frame) -> usize {
        let (Some(Source { texture, sampler }), end) = (self.source, frame.quads.len()) else {
            return self.first_quad;
        };
        let textures = frame.push_textures(&[TextureBinding {
            texture,
            sampler: sampler.unwrap_or(Sampler::NEAREST),
        }]);
        let uniforms = self.camera.alone();
        (self.first_quad..end).step_by(MAX_QUADS as usize).fold(self.first_quad, |_, first| {
            let shapes = Shapes::Quads(first as u32..(first as u32 + MAX_QUADS).min(end as u32));
            frame.draws.push(Draw {
                pipeline: self.pipeline,
                dynamic: Default::default(),
                textures: textures.clone(),
                uniforms,
                shapes,
            });
            first
        })
    }
}

pub struct Pen<'a> {
    pub frame: &'a mut Frame,
    pub batch: &'a mut Batch,
    pub(super) state: &'a State,
    pub clip_edges: &'a [Edge],
    pub gpu: &'a mut Gpu,
    pub atlas: &'a mut Atlas,
}

impl Pen<'_> {
    /// Sets what the next quads sample, and starts a new draw only if the open one cannot serve.
    #[inline]
    pub fn sample(&mut self, source: Source) {
        if self.batch.source != Some(source) {
            self.change_source(source);
        }
    }

    fn change_source(&mut self, wanted: Source) {
        match &mut self.batch.source {
            Some(open)
                if open.texture == wanted.texture && open.sampler.and(wanted.sampler).is_none() =>
            {
                open.sampler = open.sampler.or(wanted.sampler)
            }
            _ => {
                self.batch.flush(self.frame);
                (self.batch.source, self.batch.first_quad) = (Some(wanted), self.frame.quads.len());
            }
        }
    }

    /// Samples white from here on, and returns its coordinates.
    pub fn sample_white(&mut self) -> Result<[u16; 2]> {
        let (texture, uv) =
            self.atlas.white(self.gpu, self.batch.source.map(|open| open.texture))?;
        self.sample(Source { texture, sampler: None });
        Ok(uv)
    }

    /// Keeps a textured polygon from showing the neighbours of its cell in the atlas.
    ///
    /// A multisampled pixel is shaded at its centre even if that is outside the polygon. Where an image is
    /// shrunk, that is many texels away, and past the cell's border. So the coordinates are drawn in by as much.
    pub fn keep_in_cell(&self, corners: &mut [Corner], cell: [[u16; 2]; 2]) {
        let source = self.batch.source.filter(|_| self.batch.is_multisampled);
        let Some(margin) = source.and_then(|it| self.atlas.margin(it.texture)) else { return };
        let [a, b, c, ..] = *corners else { return };
        let to_sides = Mat2::from_cols(b.position - a.position, c.position - a.position).inverse();
        let per_pixel = Mat2::from_cols(b.uv - a.uv, c.uv - a.uv) * to_sides;
        let overshoot = (per_pixel.x_axis.abs() + per_pixel.y_axis.abs()) / 2.0;

        let [min, max] = cell.map(|corner| Vec2::from(corner.map(f32::from)));
        let inset = (overshoot - margin).min((max - min) / 2.0);
        for corner in corners {
            corner.uv = corner.uv.max(min + inset).min(max - inset);
        }
    }

    /// A quad that shows `uv` of a cell, scaled or turned.
    #[inline]
    pub fn resampled(
        &mut self,
        corners: [Vec2; 4],
        bounds: Rect,
        uv: [[u16; 2]; 2],
        cell: [[u16; 2]; 2],
        color: [u8; 4],
    ) {
        if !self.batch.is_multisampled {
            return self.textured(corners, bounds, uv, color);
        }
        let mut vertices = quad(corners, uv, color).map(Corner::from);
        self.keep_in_cell(&mut vertices, cell);
        let uv = [vertices[0], vertices[2]].map(|corner| QuadVertex::from(corner).uv);
        self.textured(corners, bounds, uv, color);
    }

    /// Whether anything within `bounds`, in physical pixels, can be seen.
    #[inline]
    pub fn can_see(&self, bounds: Rect) -> bool {
        self.state.clip.may_show(bounds)
    }

    /// An upright quad. This is the path of nearly every sprite and glyph.
    #[inline(always)]
    pub fn upright(&mut self, rect: Rect, uv: [[u16; 2]; 2], color: [u8; 4]) {
        if self.state.clip.wholly_shows(rect) {
            self.unclipped(rect, uv, color);
        } else {
            self.textured(rect.corners(), rect, uv, color);
        }
    }

    /// An upright quad that the clip wholly shows.
    #[inline(always)]
    pub fn unclipped(&mut self, rect: Rect, uv: [[u16; 2]; 2], color: [u8; 4]) {
        self.frame.quads.push_with(|| quad(rect.corners(), uv, color));
    }

    /// A quad whose corners go clockwise from the one that shows `uv[0]`.
    #[inline(never)]
    pub fn textured(
        &mut self,
        corners: [Vec2; 4],
        bounds: Rect,
        uv: [[u16; 2]; 2],
        color: [u8; 4],
    ) {
        let quad = quad(corners, uv, color);
        if self.state.clip.wholly_shows(bounds) {
            self.frame.quads.push(quad);
        } else if self.can_see(bounds) {
            self.clipped_quad(quad);
        }
    }

    #[cold]
    fn clipped_quad(&mut self, quad: Quad) {
        self.polygon(Polygon::of(quad.map(Corner::from)));
    }

    /// A convex polygon.
    pub fn polygon(&mut self, polygon: Polygon) {
        let (clip, frame) = (&self.state.clip, &mut *self.frame);
        let bounds = Rect::around(polygon.corners().iter().map(|corner| corner.position));
        if clip.wholly_shows(bounds) {
            polygon.quads().for_each(|quad| frame.quads.push(quad));
        } else if clip.may_show(bounds) {
            clip.cut(polygon, self.clip_edges, &mut |piece| {
                piece.quads().for_each(|quad| frame.quads.push(quad))
            });
        }
    }
}

#[inline(always)]
fn quad(corners: [Vec2; 4], [min, max]: [[u16; 2]; 2], color: [u8; 4]) -> Quad {
    let vertex = |corner: usize, uv| QuadVertex { position: corners[corner].to_array(), uv, color };
    [vertex(0, min), vertex(1, [max[0], min[1]]), vertex(2, max), vertex(3, [min[0], max[1]])]
}
