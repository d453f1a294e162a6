//! Labels as instances of a unit square, one for each glyph, so that neighbouring labels are one draw.

use super::Output;
use super::frustum::Frustum;
use super::peeling::Layer;
use crate::gpu::MeshForm;
use crate::gpu::atlas::Key;
use crate::scene::world::Placement;
use crate::text::{FIELD_EM, FIELD_SPREAD, Ink};
use crate::{Blend, Color, Label, Mesh, MeshData, Rect, Result, Sampler};
use arrayvec::ArrayVec;
use ashglow_backend::shaders::{Constants, Effects, Program, Written};
use ashglow_backend::{
    DepthState, Draw, DynamicState, Instance, Paint, PipelineDesc, Shapes, TextureBinding,
    TextureId, UniformBlock,
};
use glam::{Affine3A, Vec2, Vec3};
use std::sync::LazyLock;

pub static SQUARE: LazyLock<Mesh> = LazyLock::new(|| {
    let positions = Rect::new(0.0, 0.0, 1.0, 1.0).corners().map(|corner| corner.extend(0.0)).into();
    Mesh::new(MeshData { positions, indices: vec![0, 1, 2, 0, 2, 3], ..Default::default() })
        .expect("a square is a valid mesh")
});

/// Where a label's pixels are in camera-relative space.
#[derive(Clone, Copy)]
pub struct Plane {
    node: Vec3,
    /// One of the label's pixels to the right, and one down.
    axes: [Vec3; 2],
}

impl Plane {
    pub fn new(label: &Label, placement: &Placement, node: Vec3, frustum: &Frustum) -> Self {
        let own = [0, 1].map(|axis| Vec3::from(placement.rows.map(|row| row[axis])));
        let directions = if label.faces_camera {
            [Vec3::X, Vec3::Y].map(|axis| frustum.rotation * axis)
        } else {
            own.map(Vec3::normalize_or_zero)
        };
        let lengths = match label.world_scale {
            Some(scale) => own.map(|axis| axis.length() * scale),
            None => [frustum.pixel_size(node) * frustum.scale_factor; 2],
        };
        Self { node, axes: [directions[0] * lengths[0], directions[1] * -lengths[1]] }
    }

    fn along(&self, pixels: Vec2) -> Vec3 {
        self.axes[0] * pixels.x + self.axes[1] * pixels.y
    }

    /// From [`SQUARE`] to the label's lines of text.
    pub fn square_to_text(&self, label: &Label) -> Affine3A {
        let lines = label.layout.0.read().extent();
        let (size, corner) = (lines.size(), self.node + self.along(label.origin() + lines.min));
        let [across, down] = [self.axes[0] * size.x, self.axes[1] * size.y];
        Affine3A::from_cols(
            across.into(),
            down.into(),
            down.cross(across).normalize_or_zero().into(),
            corner.into(),
        )
    }

    /// Of a sphere about the node that holds the label.
    pub fn radius(&self, label: &Label) -> f32 {
        label
            .reach()
            .corners()
            .map(|corner| self.along(corner).length())
            .into_iter()
            .fold(0.0, f32::max)
    }
}

/// One coat of a label: its shadow, its outline or the text itself.
struct Coat {
    /// `None` for the text's own colours.
    color: Option<Color>,
    offset: Vec2,
    /// How far past the glyphs' edges it reaches, and the least width of its own edge, in the label's pixels.
    width: f32,
    softness: f32,
}

pub fn emit(
    label: &Label,
    plane: Plane,
    frustum: &Frustum,
    output: Written,
    layer: Option<Layer>,
    camera: UniformBlock,
    out: &mut Output,
) -> Result<()> {
    // A label may well lie on a surface, as a sign does.
    let depth = DepthState { test: label.depth_test, write: false, is_biased: true };
    let dynamic = DynamicState { depth_bias: 1, ..Default::default() };
    let layer = layer.filter(|_| label.depth_test);
    let pipeline = out.gpu.pipeline(&PipelineDesc {
        constants: Constants {
            effects: Effects { output, ..Default::default() },
            ..Default::default()
        },
        depth,
        blend: Some(Blend::ALPHA),
        ..PipelineDesc::new(layer.map_or(Program::Label, |_| Program::PeeledLabel))
    })?;
    let square = out.gpu.geometry(&SQUARE, &SQUARE.0.read(), MeshForm::default())?;
    let push = |out: &mut Output, texture: TextureId, instance: Instance| {
        let mut textures =
            ArrayVec::<_, 3>::from_iter([TextureBinding { texture, sampler: Sampler::LINEAR }]);
        textures.extend(layer.into_iter().flatten());
        let (textures, end) =
            (out.frame.push_textures(&textures), out.frame.instances.len() as u32);
        out.frame.instances.push(instance);
        out.stats.triangles += 2;
        match out.frame.draws.last_mut().filter(|last| {
            (last.pipeline, &last.textures, last.uniforms[0]) == (pipeline, &textures, camera)
        }) {
            Some(Draw { shapes: Shapes::Instances(.., run), .. }) => run.end += 1,
            _ => {
                out.frame.draws.push(Draw {
                    pipeline,
                    dynamic,
                    textures,
                    uniforms: camera.alone(),
                    shapes: Shapes::Instances(square, None, end..end + 1),
                });
            }
        }
    };

    let (laid, origin) = (label.layout.0.read(), label.origin());
    let place = |rect: Rect, edge: [f32; 3], color: Color, [min, max]: [[u16; 2]; 2]| {
        let (corner, across, down) = (
            plane.node + plane.along(origin + rect.min),
            plane.axes[0] * rect.size().x,
            plane.axes[1] * rect.size().y,
        );
        let paint = Paint {
            color: color.into(),
            rect: [min[0], min[1], max[0] - min[0], max[1] - min[1]],
            ..Default::default()
        };
        Instance { rows: [0, 1, 2].map(|i| [across[i], down[i], edge[i], corner[i]]), paint }
    };
    let outline_width = label.outline.map_or(0.0, |(_, width)| width.max(0.0));
    let coats = [
        label.shadow.map(|(color, offset)| Coat {
            color: Some(color),
            offset,
            width: outline_width,
            softness: offset.length(),
        }),
        label.outline.map(|(color, _)| Coat {
            color: Some(color),
            offset: Vec2::ZERO,
            width: outline_width,
            softness: 0.0,
        }),
        Some(Coat { color: None, offset: Vec2::ZERO, width: 0.0, softness: 0.0 }),
    ];
    for coat in coats.into_iter().flatten() {
        for &(rule, color) in &laid.rules {
            let (texture, white) = out.atlas.white(out.gpu, None)?;
            let rect = Rect::at(rule.min + coat.offset, rule.size()).grown(coat.width);
            push(
                out,
                texture,
                place(rect, [0.0, 0.0, 1.0], coat.color.unwrap_or(color), [white; 2]),
            );
        }
        for (run, glyph) in laid
            .runs
            .iter()
            .flat_map(|run| laid.glyphs[run.glyphs.clone()].iter().map(move |glyph| (run, glyph)))
        {
            let draw = || out.rasterizer.field(&run.typeface, glyph.id);
            let Some(&cell) =
                out.atlas.glyph(out.gpu, Key::field(run.typeface.key, glyph.id), draw)?
            else {
                continue;
            };
            let texel =
                run.size / run.typeface.bitmap.as_ref().map_or(FIELD_EM, |bitmap| bitmap.size);
            let rect = Rect::at(
                glyph.position + coat.offset + cell.rect.min * texel,
                cell.rect.size() * texel,
            );

            // The field runs from 0 to 1 over this many of the label's pixels.
            let range = 2.0 * FIELD_SPREAD * texel;
            let on_screen =
                frustum.magnification(plane.node + plane.along(origin + rect.center()), plane.axes);
            // The edge and its ramp must both stay inside the field, or the glyph's whole square would show.
            let threshold = (0.5 - coat.width / range).max(0.1);
            let sharpness =
                (range / on_screen.recip().max(coat.softness)).clamp(0.55 / threshold, 1000.0);
            let (edge, color) = match (cell.ink, coat.color) {
                (Ink::Field, color) => ([threshold, sharpness, 0.0], color.unwrap_or(run.color)),
                // A picture has no field, so only its silhouette can serve as a shadow.
                (_, Some(color)) => ([0.5, 1.0, 0.0], color),
                (Ink::Tinted, None) => ([0.0, 0.0, 1.0], run.color),
                (Ink::Colored | Ink::Outline, None) => {
                    ([0.0, 0.0, 1.0], Color { a: run.color.a, ..Color::WHITE })
                }
            };
            push(out, cell.texture, place(rect, edge, color, cell.uv));
        }
    }
    Ok(())
}
