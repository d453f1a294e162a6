//! From runs of instances to draws.

use super::Output;
use super::batcher::Sight;
use super::frustum::Projected;
use super::fullscreen::{linear, nearest};
use super::lighting::ViewLight;
use super::looks::{SceneCache, State};
use super::mode::Mode;
use super::peeling::Layer;
use super::shadows::Shadows;
use super::solids::Run;
use crate::Result;
use crate::scene::world::World;
use ashglow_backend::shaders::{MAX_JOINTS, SAMPLERS};
use ashglow_backend::{
    Draw, InstancesId, Shapes, TargetDesc, TextureBinding, TextureId, UniformBlock,
};
use glam::{Mat4, Vec3, Vec4};

/// What earlier passes have made, for a mode that samples it.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    pub shadows: Option<&'a Shadows>,
    pub lamplight: Option<TextureId>,
    pub layer: Option<Layer>,
    /// Meshes are left out.
    pub labels_only: bool,
}

/// The draws of one drawing. What only some draws need is made when the first of them asks.
pub struct Emitter<'a, 'o> {
    pub out: &'a mut Output<'o>,
    pub sight: Sight<'a>,
    pub projected: &'a Projected,
    pub world: &'a World,
    pub cache: &'a SceneCache,
    pub setting: Setting<'a>,
    pub backdrop: Option<TextureId>,
    pub light: Option<ViewLight<'a>>,
    /// By set of lights: all of it, and what deferred lighting leaves. Empty until a draw takes it.
    pub light_blocks: &'a mut Vec<[UniformBlock; 2]>,
}

impl Emitter<'_, '_> {
    /// Appends the shaders' `Camera` block.
    pub fn push_camera(&mut self, shift: Vec3) -> UniformBlock {
        let (Sight { view, frustum, mode, planes, .. }, mut block) = (self.sight, [[0.0; 4]; 12]);
        let fog =
            view.fog.map_or(Vec4::ZERO, |fog| frustum.forward.extend(-fog.start) * fog.density());
        block[..5].copy_from_slice(&self.projected.uniforms(shift));
        block[5..8].copy_from_slice(
            &[self.projected.pixel.extend(0.0), self.projected.depth_plane, fog].map(Into::into),
        );
        block[8..].copy_from_slice(&planes.map(Into::into));
        let length = if mode == Mode::default() { 6 } else { block.len() };
        self.out.frame.push_uniforms(&block[..length], self.out.gpu.capabilities.uniform_alignment)
    }

    /// The `Lighting` block of a draw, and the textures that follow its material's.
    fn of_view(
        &mut self,
        state: &State,
        set: u32,
    ) -> Result<(UniformBlock, [Option<TextureBinding>; 5])> {
        let (Setting { shadows, lamplight, layer, .. }, lights, effects) =
            (self.setting, &self.world.lights, state.effects);
        let light = match &mut self.light {
            Some(light) => light,
            none => none.insert(ViewLight::new(
                self.sight,
                self.projected,
                shadows,
                self.cache.has_effects,
                self.out,
            )?),
        };
        let block = &mut self.light_blocks[set as usize][usize::from(effects.deferred)];
        if block.len == 0 {
            let is_wanted = |&index: &u32| {
                lights
                    .placed
                    .get(index as usize)
                    .is_some_and(|it| it.is_scoped || !effects.deferred)
            };
            let wanted = lights.sets[set as usize].into_iter().filter(is_wanted);
            *block = light.push(
                lights,
                wanted,
                self.out.frame,
                self.out.gpu.capabilities.uniform_alignment,
            );
        }
        if state.transmits && self.backdrop.is_none() {
            let desc = TargetDesc {
                half_floats: self.sight.mode.hdr,
                ..TargetDesc::plain(self.out.rect.size)
            };
            self.backdrop = Some(self.out.scratch.take(self.out.gpu, desc)?);
        }
        let behind = self
            .backdrop
            .filter(|_| state.transmits)
            .map(linear)
            .or(lamplight.filter(|_| effects.deferred).map(nearest));
        let [nearer, farther] = layer.filter(|_| effects.peel).map_or([None; 2], |it| it.map(Some));
        let atlas = shadows.filter(|_| effects.shadows).map(|it| nearest(it.atlas));
        Ok((*block, [behind, atlas, nearer, farther, Some(light.environment)]))
    }

    pub fn emit(
        &mut self,
        run: &Run,
        list: Option<InstancesId>,
        camera: UniformBlock,
    ) -> Result<()> {
        let batch = &self.cache.batches[run.batch as usize];
        let state = &self.cache.states[batch.state as usize];
        let (lighting, of_view) =
            if state.has_lighting { self.of_view(state, run.lights)? } else { Default::default() };
        let (Output { gpu, frame, stats, .. }, key) = (&mut *self.out, &state.key);
        if batch.is_posed {
            gpu.hold_geometry(batch.geometry);
        }
        let alignment = gpu.capabilities.uniform_alignment;
        let (mut textures, mut count) = ([TextureBinding::default(); SAMPLERS.len()], 0);
        for &binding in key.textures.iter().chain(of_view.iter().flatten()) {
            (textures[count], count) = (binding, count + 1);
        }

        let values: &[[f32; 4]] = bytemuck::cast_slice(&key.material);
        let last = frame.draws.last().map(|draw| draw.uniforms[2]);
        let material = last
            .filter(|last| frame.uniforms[last.start as usize..][..last.len as usize] == *values)
            .unwrap_or_else(|| frame.push_uniforms(values, alignment));

        let mut joints = UniformBlock::default();
        if let Some(pose) =
            batch.skinned_look.and_then(|look| self.world.parts.looks[look].as_ref()?.pose.as_ref())
        {
            let mut rows = [[[0.0; 4]; 3]; MAX_JOINTS as usize];
            for (rows, &joint) in rows.iter_mut().zip(&pose.joints) {
                rows.copy_from_slice(&Mat4::from(joint).transpose().to_cols_array_2d()[..3]);
            }
            joints = frame
                .push_uniforms(rows[..pose.joints.len().min(rows.len())].as_flattened(), alignment);
        }

        let draw = Draw {
            pipeline: key.pipeline,
            dynamic: key.dynamic,
            textures: frame.push_textures(&textures[..count]),
            uniforms: [camera, lighting, material, joints],
            shapes: Shapes::Instances(batch.geometry, list, run.instances.clone()),
        };
        frame.draws.push(draw);
        stats.objects += run.instances.len();
        stats.triangles += batch.triangles * run.instances.len();
        stats.maps_shed += state.shed;
        Ok(())
    }
}
