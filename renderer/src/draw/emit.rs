//! From runs of instances to draws.

use super::Output;
use super::backdrops::Backdrops;
use super::frustum::{Frustum, Projected};
use super::lighting::ViewLight;
use super::looks::SceneCache;
use super::solids::Run;
use crate::scene::world::World;
use crate::{Result, View};
use ashglow_backend::shaders::{MAX_JOINTS, SAMPLERS};
use ashglow_backend::{Draw, InstancesId, Shapes, TextureBinding, UniformBlock};
use glam::Mat4;

/// The draws of one view. What only some draws need is made when the first of them asks.
pub struct Emitter<'a, 'o> {
    pub out: &'a mut Output<'o>,
    pub view: &'a View<'a>,
    pub frustum: &'a Frustum,
    pub projected: &'a Projected,
    pub world: &'a World,
    pub cache: &'a SceneCache,
    pub backdrops: &'a mut Backdrops,
    pub light: Option<ViewLight>,
    /// By set of lights. Empty until a draw takes that set.
    pub light_blocks: &'a mut Vec<UniformBlock>,
}

impl Emitter<'_, '_> {
    pub fn emit(
        &mut self,
        run: &Run,
        list: Option<InstancesId>,
        camera: UniformBlock,
    ) -> Result<()> {
        let batch = &self.cache.batches[run.batch as usize];
        let state = &self.cache.states[batch.state as usize];
        let (Output { gpu, frame, stats, rect, .. }, key) = (&mut *self.out, &state.key);
        let alignment = gpu.capabilities.uniform_alignment;

        let mut of_view = [None; 2];
        let mut lighting = UniformBlock::default();
        if state.lit {
            let light = match &mut self.light {
                Some(light) => light,
                none => none.insert(ViewLight::new(
                    self.view,
                    self.frustum,
                    self.projected,
                    *rect,
                    gpu,
                )?),
            };
            let block = &mut self.light_blocks[run.lights as usize];
            if block.len == 0 {
                *block = light.push(&self.world.lights, run.lights, frame, alignment);
            }
            let backdrop =
                state.transmits.then(|| self.backdrops.of_this_view(gpu, rect.size)).transpose()?;
            (lighting, of_view) = (*block, [backdrop, Some(light.environment)]);
        }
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
