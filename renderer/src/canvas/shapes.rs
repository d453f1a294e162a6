//! Filled and stroked shapes. Each is shrunk by half a pixel and given a fringe one pixel wide that
//! fades out, which antialiases it in the same way on every tier. A long path is scan converted instead.

use super::gradient::{Paint, vector};
use super::pen::Pen;
use super::polygon::{Corner, Polygon};
use super::{Canvas, LineCap, Path, Stroke, Tessellation, Tools, is_upright, magnification};
use crate::{Rect, Result};
use glam::{Affine2, Vec2, Vec4};
use std::f32::consts::FRAC_PI_2;

/// How far a flattened curve may stray, in physical pixels.
pub(super) const TOLERANCE: f32 = 0.05;

/// A path of more steps is scan converted. It could cross itself too often to tessellate in time.
const MOST_TESSELLATED_STEPS: usize = 256;

impl Canvas<'_, '_> {
    /// Fills a rectangle.
    pub fn rect<'p>(&mut self, rect: Rect, paint: impl Into<Paint<'p>>) -> &mut Self {
        self.rounded_rect(rect, 0.0, paint)
    }

    /// Fills a rectangle whose corners have this radius.
    pub fn rounded_rect<'p>(
        &mut self,
        rect: Rect,
        radius: f32,
        paint: impl Into<Paint<'p>>,
    ) -> &mut Self {
        self.paint(|pen, tools| {
            pen.rounded_rect(tools.shape, rect, radius, Affine2::IDENTITY, paint.into())
        })
    }

    /// Fills a circle.
    pub fn circle<'p>(
        &mut self,
        center: impl Into<Vec2>,
        radius: f32,
        paint: impl Into<Paint<'p>>,
    ) -> &mut Self {
        self.rounded_rect(Rect::at(center, Vec2::ZERO).grown(radius), radius, paint)
    }

    /// Draws a straight line.
    pub fn line<'p>(
        &mut self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        stroke: &Stroke,
        paint: impl Into<Paint<'p>>,
    ) -> &mut Self {
        let (from, half) = (from.into(), stroke.width / 2.0);
        let (direction, length) = (to.into() - from).normalize_and_length();
        let overhang = if stroke.cap == LineCap::Butt { 0.0 } else { half };
        let body =
            Rect { min: Vec2::new(-overhang, -half), max: Vec2::new(length + overhang, half) };
        let (radius, along) = (
            if stroke.cap == LineCap::Round { half } else { 0.0 },
            Affine2::from_cols(direction, direction.perp(), from),
        );
        self.paint(|pen, tools| pen.rounded_rect(tools.shape, body, radius, along, paint.into()))
    }

    /// Fills a path.
    pub fn fill<'p>(&mut self, path: &Path, paint: impl Into<Paint<'p>>) -> &mut Self {
        self.paint(|pen, tools| pen.fill(tools, path, paint.into(), 1.0))
    }

    /// Draws a line along a path. Where the line crosses itself it is painted once. A point that is not
    /// finite leaves a gap.
    pub fn stroke<'p>(
        &mut self,
        path: &Path,
        stroke: &Stroke,
        paint: impl Into<Paint<'p>>,
    ) -> &mut Self {
        self.paint(|pen, tools| {
            let scale = magnification(pen.state.transform);
            let strength = (stroke.width * scale).min(1.0);
            let widened = Stroke { width: stroke.width / strength, ..*stroke };
            let Some(outline) = (stroke.width > 0.0)
                .then(|| path.for_stroking(pen.state.transform).outline(&widened, scale))
                .flatten()
            else {
                return Ok(());
            };
            pen.fill(tools, &outline, paint.into(), strength)
        })
    }
}

impl Pen<'_> {
    /// `strength` multiplies the paint.
    fn fill(&mut self, tools: Tools, path: &Path, paint: Paint, strength: f32) -> Result<()> {
        let transform = self.state.transform;
        if path.steps.len() <= MOST_TESSELLATED_STEPS
            && tools.shape.fill(path, transform, TOLERANCE)
        {
            return self.feathered(tools.shape, paint, strength);
        }
        let uv = self.sample_white()?;
        let color = strength * base_color(paint);
        tools.scan.fill(path, transform, TOLERANCE, self.state.clip.bounds(), |rect, coverage| {
            match paint {
                Paint::Color(_) => self.upright(
                    rect,
                    [uv; 2],
                    (color * coverage + 0.5).to_array().map(|it| it as u8),
                ),
                Paint::Gradient(_) => {
                    self.painted(
                        Polygon::of(
                            rect.corners().map(|at| white_corner(at, uv, color * coverage)),
                        ),
                        paint,
                    );
                }
            }
        });
        Ok(())
    }

    /// `place` moves the rectangle, and not its gradient.
    pub(super) fn rounded_rect(
        &mut self,
        shape: &mut Tessellation,
        rect: Rect,
        radius: f32,
        place: Affine2,
        paint: Paint,
    ) -> Result<()> {
        let transform = self.state.transform * place;
        let corners = rect.corners().map(|corner| transform.transform_point2(corner));
        let bounds = Rect::around(corners);
        if rect.intersection(rect).is_none() || !self.can_see(bounds.grown(1.0)) {
            return Ok(());
        }
        let radius = radius.min(rect.size().min_element() / 2.0).max(0.0);
        let on_pixels = || {
            [bounds.min, bounds.max].iter().all(|corner| corner.abs_diff_eq(corner.round(), 1e-3))
        };
        if radius == 0.0 && is_upright(transform) && on_pixels() {
            let uv = self.sample_white()?;
            match paint {
                Paint::Color(color) => {
                    self.textured(corners, bounds, [uv; 2], color.premultiplied())
                }
                Paint::Gradient(_) => self.painted(
                    Polygon::of(corners.map(|at| white_corner(at, uv, Vec4::splat(255.0)))),
                    paint,
                ),
            }
            return Ok(());
        }

        // What is thinner than a pixel is widened to one and made fainter, or its fringes would cross.
        let unit = Vec2::new(transform.matrix2.x_axis.length(), transform.matrix2.y_axis.length());
        let strength = (rect.size() * unit).min(Vec2::ONE);
        let half_size = rect.size() / strength / 2.0 - radius;
        let steps = if radius == 0.0 {
            0.0
        } else {
            (0.6 * (radius * unit.max_element() / TOLERANCE).sqrt()).ceil().min(256.0)
        };
        let turn = Vec2::from_angle(FRAC_PI_2 / steps.max(1.0));
        let quarters = [
            (Vec2::NEG_ONE, Vec2::NEG_X),
            (Vec2::new(1.0, -1.0), Vec2::NEG_Y),
            (Vec2::ONE, Vec2::X),
            (Vec2::new(-1.0, 1.0), Vec2::Y),
        ];
        shape.convex(quarters.into_iter().flat_map(|(side, spoke)| {
            let spokes =
                std::iter::successors(Some(spoke * radius), move |&spoke| Some(turn.rotate(spoke)))
                    .take(steps as usize + 1);
            spokes.map(move |spoke| {
                transform.transform_point2(rect.center() + side * half_size + spoke)
            })
        }));
        self.feathered(shape, paint, strength.element_product())
    }

    /// Draws a shape that is in physical pixels, with its fringe.
    pub(super) fn feathered(
        &mut self,
        shape: &mut Tessellation,
        paint: Paint,
        strength: f32,
    ) -> Result<()> {
        if !self.can_see(Rect::around(shape.points.iter().copied()).grown(1.0)) {
            return Ok(());
        }
        let uv = self.sample_white()?;
        let color = strength * base_color(paint);
        shape.find_normals();
        let moved = |index: u32, by: f32| {
            shape.points[index as usize] + shape.outwards[index as usize] * by
        };
        let (inner, outer) = (
            |index| white_corner(moved(index, -0.5), uv, color),
            |index| white_corner(moved(index, 0.5), uv, Vec4::ZERO),
        );
        for triangle in &shape.triangles {
            self.painted(Polygon::of(triangle.map(inner)), paint);
        }
        for &[from, to] in &shape.edges {
            self.painted(Polygon::of([inner(from), outer(from), outer(to), inner(to)]), paint);
        }
        Ok(())
    }

    fn painted(&mut self, polygon: Polygon, paint: Paint) {
        match paint {
            Paint::Color(_) => self.polygon(polygon),
            Paint::Gradient(gradient) => {
                gradient.apply(polygon, self.state.transform, &mut |piece| self.polygon(piece))
            }
        }
    }
}

/// A gradient multiplies it later.
fn base_color(paint: Paint) -> Vec4 {
    if let Paint::Color(color) = paint { vector(color) } else { Vec4::splat(255.0) }
}

fn white_corner(position: Vec2, uv: [u16; 2], color: Vec4) -> Corner {
    Corner { position, uv: uv.map(f32::from).into(), color }
}
