//! A view's light, as the shaders take it.

use super::Output;
use super::batcher::Sight;
use super::frustum::Projected;
use super::fullscreen::{WHOLE_CLIP_SPACE, push_quad};
use super::shadows::{MAX_SHADOWS, Shadows};
use crate::environment::STUDIO;
use crate::gpu::Usage;
use crate::scene::lights::{Lights, PlacedLight};
use crate::{Environment, LightKind, Result, View};
use ashglow_backend::shaders::{Constants, Effects, MAX_LIGHTS, Program};
use ashglow_backend::{Draw, Frame, PipelineDesc, TextureBinding, UniformBlock};
use glam::{DVec3, Mat4, Vec3, Vec4};
use std::f32::consts::PI;

/// The parts of the `Lighting` block: a header, the lights, and for a program with effects, their maps, two
/// cascades and a footer.
const HEADER: usize = 4;
const MAPS_START: usize = HEADER + 3 * MAX_LIGHTS;
const FOOTER_START: usize = MAPS_START + MAX_SHADOWS + 2;
const FOOTER: usize = 4;
/// No point is lit as if it were nearer to a light than a millimetre.
const NEAREST: f32 = 1e-3;

fn environment<'a>(view: &View<'a>) -> &'a Environment {
    view.environment.unwrap_or_else(|| &STUDIO)
}

/// What every lit draw of a view shares.
pub struct ViewLight<'a> {
    pub shadows: Option<&'a Shadows>,
    pub environment: TextureBinding,
    header: [[f32; 4]; HEADER],
    footer: Option<[Vec4; FOOTER]>,
    eye: DVec3,
    unit: f32,
    exposure: f32,
}

impl<'a> ViewLight<'a> {
    pub fn new(
        sight: Sight,
        projected: &Projected,
        shadows: Option<&'a Shadows>,
        has_effects: bool,
        out: &mut Output,
    ) -> Result<Self> {
        let (Sight { view, frustum, .. }, rect) = (sight, out.rect);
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
        let [sphere, atlas] = shadows.map_or([Vec4::ZERO; 2], |it| {
            let center = (it.scene.center - frustum.position).as_vec3() * unit;
            let atlas = Vec4::new(
                it.tiles_across as f32,
                it.tile_side() as f32,
                (it.side as f32).recip(),
                0.0,
            );
            [center.extend((it.scene.radius * unit).recip()), atlas]
        });
        let fog = view.fog.map_or(Vec3::ZERO, |fog| fog.color.to_linear());
        let footer = has_effects.then_some([
            sphere,
            atlas,
            fog.extend(0.0),
            frustum.position.as_vec3().extend(unit.recip()),
        ]);
        let environment = out.gpu.texture(environment.page(), Usage::DataMap)?.binding;
        Ok(Self { shadows, environment, header, footer, eye: frustum.position, unit, exposure })
    }

    /// Appends the `Lighting` block for up to eight of the placed lights.
    pub fn push(
        &self,
        lights: &Lights,
        chosen: impl Iterator<Item = u32> + Clone,
        frame: &mut Frame,
        alignment: u32,
    ) -> UniformBlock {
        let (mut block, mut count) = ([[0.0; 4]; FOOTER_START + FOOTER], 0);
        block[..HEADER].copy_from_slice(&self.header);
        let maps = self.shadows.map_or(&[][..], |it| &it.maps);
        let shadowed = maps
            .iter()
            .filter(|map| chosen.clone().any(|it| it == map.0))
            .map(|&(index, map)| (index, Some(map)));
        let others = chosen
            .clone()
            .filter(|&it| maps.iter().all(|map| map.0 != it))
            .map(|index| (index, None));
        for (index, map) in shadowed.chain(others) {
            let light = &lights.placed[index as usize];
            block[HEADER + 3 * count..][..3].copy_from_slice(&self.vectors(light).map(Into::into));
            if let (Some(map), Some(shadows)) = (map, self.shadows) {
                let is_sun = light.light.kind == LightKind::Directional;
                block[MAPS_START + count] =
                    if is_sun { map } else { map.with_y(map.y / self.unit) }.into();
                if index == maps[0].0 {
                    block[MAPS_START + MAX_SHADOWS..FOOTER_START]
                        .copy_from_slice(&shadows.cascades.map(Into::into));
                }
            }
            count += 1;
        }
        block[HEADER - 1][0] = count as f32;
        let Some(footer) = self.footer else {
            return frame.push_uniforms(&block[..HEADER + 3 * count], alignment);
        };
        block[FOOTER_START..].copy_from_slice(&footer.map(Into::into));
        frame.push_uniforms(&block, alignment)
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

/// Appends a copy of a `Lighting` block, for its view drawn at the origin of a target.
pub fn copy_for_own_target(block: UniformBlock, frame: &mut Frame, alignment: u32) -> UniformBlock {
    let copy = &mut [[0.0; 4]; FOOTER_START + FOOTER][..block.len as usize];
    copy.copy_from_slice(&frame.uniforms[block.start as usize..][..block.len as usize]);
    copy[2][2..].fill(0.0);
    frame.push_uniforms(copy, alignment)
}

/// Appends a draw that fills the view with its environment.
pub fn sky(Sight { view, mode, .. }: Sight, projected: &Projected, out: &mut Output) -> Result<()> {
    let (environment, Output { gpu, frame, .. }) = (environment(view), out);
    let [x, y, ahead] = projected.rays.map(|ray: Vec3| ray.rotate_y(-environment.turn).extend(0.0));
    let brightness = environment.scale() * view.exposure.max(0.0);
    let camera = Mat4::from_cols(x, y, Vec4::ZERO, ahead.with_w(brightness)).to_cols_array_2d();
    let effects =
        Effects { output: mode.written(), tone_curve: mode.tone_curve, ..Default::default() };
    let constants = Constants { effects, ..Default::default() };
    let draw = Draw {
        pipeline: gpu.pipeline(&PipelineDesc { constants, ..PipelineDesc::new(Program::Sky) })?,
        dynamic: Default::default(),
        textures: frame.push_textures(&[gpu.texture(environment.sky(), Usage::DataMap)?.binding]),
        uniforms: frame.push_uniforms(&camera, gpu.capabilities.uniform_alignment).alone(),
        shapes: push_quad(frame, WHOLE_CLIP_SPACE),
    };
    frame.draws.push(draw);
    Ok(())
}
