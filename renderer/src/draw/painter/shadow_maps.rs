//! Draws the shadow maps that are out of date.

use super::{FARTHEST, Painter, planes_of};
use crate::Result;
use crate::draw::batcher::Sight;
use crate::draw::emit::Setting;
use crate::draw::frustum::{Crop, Framing, Frustum};
use crate::draw::mode::Purpose;
use crate::draw::passes::Role;
use crate::draw::shadows::{Atlases, Contents, Shadows};
use crate::shared::Revision;
use ashglow_backend::{Section, Shapes};
use bytemuck::{bytes_of, cast_slice};
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

impl Painter<'_, '_> {
    pub(super) fn draw_shadow_maps(
        &mut self,
        shadows: &mut Shadows,
        atlases: &mut Atlases,
    ) -> Result<()> {
        let Sight { view, frustum, mode, .. } = self.sight;
        let side =
            view.shadow_resolution.clamp(256, self.out.gpu.capabilities.max_texture_size.max(256));
        shadows.plan(view, frustum, self.world, self.caches.sphere(view.scene, self.world), side);
        let window = match self.out.passes.sheets[self.out.sheet].role {
            Role::Window(surface, ..) => Some(surface),
            Role::Offscreen(_) => None,
        };
        let atlas = atlases.house(shadows, (view.scene.identity.id(), window), self.out.gpu)?;
        for ((index, camera), held) in (0..).zip(&shadows.cameras).zip(&mut atlas.tiles) {
            let rect = shadows.tile(index);
            let (crop, mut hasher) = (Crop::whole(rect.size), FxHasher::default());
            let frustum = &Frustum::new(camera, crop);
            let (projected, planes) =
                (frustum.project(Framing::EMPTY, crop), planes_of(view, frustum));
            let lens = projected.uniforms(Default::default());
            (
                rect.origin,
                rect.size,
                bytes_of(&lens),
                bytes_of(&camera.position),
                bytes_of(&planes),
            )
                .hash(&mut hasher);

            let mut circumstances = hasher.clone();
            (view.layers.0, self.world.parts.spheres.changes, Revision::now())
                .hash(&mut circumstances);
            if std::mem::replace(&mut held.circumstances, circumstances.finish())
                == circumstances.finish()
            {
                continue;
            }
            let frame = &*self.out.frame;
            let (instances, uniforms) = (frame.instances.len(), frame.uniforms.len());
            // Until the frame is sent, since an error may come first.
            atlas.is_unsent = true;
            let sight =
                Sight { view, frustum, mode: mode.only_for(Purpose::Shadow), planes, only: None };
            let draws = self.draw_aside(sight, &projected, Setting::default(), rect)?;

            let frame = &mut *self.out.frame;
            hasher.write(cast_slice(&frame.instances[instances..]));
            self.spare.latest_edit(sight, self.caches).hash(&mut hasher);
            let mut is_live = false;
            for draw in &frame.draws[draws.start as usize..] {
                is_live |=
                    frame.textures_of(draw).iter().any(|it| self.out.gpu.is_target(it.texture));
                let Shapes::Instances(geometry, _, run) = &draw.shapes else { continue };
                (draw.pipeline, geometry, run.len(), frame.textures_of(draw)).hash(&mut hasher);
                // Its material and its joints.
                for block in &draw.uniforms[2..] {
                    hasher.write(cast_slice(
                        &frame.uniforms[block.start as usize..][..block.len as usize],
                    ));
                }
            }
            if is_live {
                // A caster is masked by a render target, which changes with no edit to tell of it.
                *held = Contents::default();
            } else if std::mem::replace(&mut held.draws, hasher.finish()) == hasher.finish() {
                frame.draws.truncate(draws.start as usize);
                frame.instances.truncate(instances);
                frame.uniforms.truncate(uniforms);
                continue;
            }
            self.out.stats.shadow_maps_drawn += 1;
            let section = Section { rect, clear_color: Some(FARTHEST), clear_depth: true, draws };
            self.out.ahead(shadows.atlas, "shadow maps", section, rect.size == [side; 2]);
        }
        Ok(())
    }
}
