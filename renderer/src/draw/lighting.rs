//! A view's light, as the shaders take it.

use super::frustum::{Frustum, Projected};
use crate::environment::STUDIO;
use crate::gpu::{Gpu, Usage};
use crate::scene::lights::{Lights, PlacedLight};
use crate::{Environment, LightKind, Result, View};
use ashglow_backend::shaders::{MAX_LIGHTS, Program};
use ashglow_backend::{
    Draw, Frame, PipelineDesc, PixelRect, QuadVertex, Shapes, TextureBinding, UniformBlock,
};
use glam::{DVec3, Mat4, Vec3, Vec4};
use std::f32::consts::PI;

const HEADER: usize = 4;
/// No point is lit as if it were nearer to a light than a millimetre.
const NEAREST: f32 = 1e-3;

fn environment<'a>(view: &View<'a>) -> &'a Environment {
    view.environment.unwrap_or_else(|| &STUDIO)
}

/// What every lit draw of a view shares.
pub struct ViewLight {
    pub environment: TextureBinding,
    header: [[f32; 4]; HEADER],
    eye: DVec3,
    unit: f32,
    exposure: f32,
}

impl ViewLight {
    pub fn new(
        view: &View,
        frustum: &Frustum,
        projected: &Projected,
        rect: PixelRect,
        gpu: &mut Gpu,
    ) -> Result<Self> {
        let (environment, exposure, unit) =
            (environment(view), view.exposure.max(0.0), projected.unit);
        let (sine, cosine) = environment.turn.sin_cos();
        let ([x, y], [width, height]) =
            (rect.origin.map(|n| n as f32), rect.size.map(|n| n as f32));
        let header = [
            frustum.eye_vector().into(),
            [
                cosine,
                sine,
                environment.scale() * exposure,
                (environment.page().size()[0] as f32).recip(),
            ],
            [width.recip(), height.recip(), -x / width, -y / height],
            [0.0, exposure, (NEAREST * unit).powi(2), width / height],
        ];
        let environment = gpu.texture(environment.page(), Usage::DataMap)?.binding;
        Ok(Self { environment, header, eye: frustum.position, unit, exposure })
    }

    /// Appends the `Lighting` block for one set of lights.
    pub fn push(
        &self,
        lights: &Lights,
        set: u32,
        frame: &mut Frame,
        alignment: u32,
    ) -> UniformBlock {
        let (mut block, mut len) = ([[0.0; 4]; HEADER + 3 * MAX_LIGHTS], HEADER);
        block[..HEADER].copy_from_slice(&self.header);
        for light in
            lights.sets[set as usize].iter().filter_map(|&index| lights.placed.get(index as usize))
        {
            block[len..len + 3].copy_from_slice(&self.vectors(light).map(Into::into));
            block[HEADER - 1][0] += 1.0;
            len += 3;
        }
        frame.push_uniforms(&block[..len], alignment)
    }

    fn vectors(&self, &PlacedLight { light, position, direction, .. }: &PlacedLight) -> [Vec4; 3] {
        let color = light.color.to_linear() * (light.intensity * self.exposure / PI);
        let cone = match light.kind {
            LightKind::Directional => {
                return [(-direction).extend(0.0), color.extend(0.0), Vec4::W];
            }
            LightKind::Point => Vec4::W,
            LightKind::Spot { inner_degrees, outer_degrees } => {
                let [inner, outer] =
                    [inner_degrees, outer_degrees].map(|it| it.clamp(0.0, 90.0).to_radians().cos());
                (-direction).extend(-outer) / (inner - outer).max(1e-3)
            }
        };
        let place = (position - self.eye).as_vec3() * self.unit;
        let per_range = light.range.map_or(0.0, |range| (range.max(NEAREST) * self.unit).powi(-2));
        [place.extend(1.0), (color * self.unit.powi(2)).extend(per_range), cone]
    }
}

/// Appends a draw that fills the view with its environment.
pub fn sky(view: &View, projected: &Projected, gpu: &mut Gpu, frame: &mut Frame) -> Result<()> {
    let environment = environment(view);
    let [x, y, ahead] = projected.rays.map(|ray: Vec3| ray.rotate_y(-environment.turn).extend(0.0));
    let brightness = environment.scale() * view.exposure.max(0.0);
    let camera = Mat4::from_cols(x, y, Vec4::ZERO, ahead.with_w(brightness)).to_cols_array_2d();
    let first = frame.quads.len() as u32;
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    frame.quads.push(corners.map(|position| QuadVertex { position, ..Default::default() }));
    let draw = Draw {
        pipeline: gpu.pipeline(&PipelineDesc::new(Program::Sky))?,
        textures: frame.push_textures(&[gpu.texture(environment.sky(), Usage::DataMap)?.binding]),
        uniforms: frame.push_uniforms(&camera, gpu.capabilities.uniform_alignment).alone(),
        shapes: Shapes::Quads(first..first + 1),
    };
    frame.draws.push(draw);
    Ok(())
}
