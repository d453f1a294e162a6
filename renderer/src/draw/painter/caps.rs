//! Closes what clip planes cut open.

use super::Painter;
use crate::camera::facing;
use crate::draw::batcher::Sight;
use crate::draw::emit::Setting;
use crate::draw::fullscreen::Step;
use crate::draw::mode::{Mode, Purpose};
use crate::draw::peeling;
use crate::{Blend, Layers, Mesh, Rect, Result, Scene, Stencil, View};
use glam::Vec4;
use std::sync::LazyLock;

static SQUARE: LazyLock<Mesh> = LazyLock::new(|| Mesh::quad(2.0, 2.0));

impl Painter<'_, '_> {
    /// `cap` is a scene to draw them as.
    pub(super) fn draw_caps(&mut self, cap: &mut Scene) -> Result<()> {
        let Sight { view, mode, planes, .. } = self.sight;
        for (index, plane) in view.clip_planes.iter().enumerate() {
            let Some(material) = &plane.cap else { continue };
            if !self.out.gpu.capabilities.stencil {
                self.out.stats.effects_off += 1;
                continue;
            }
            let own = [planes[index], Vec4::ZERO, Vec4::ZERO, Vec4::ZERO];
            let winding =
                Sight { mode: mode.only_for(Purpose::Winding), planes: own, ..self.sight };
            if self
                .draw_aside(winding, self.projected, Setting::default(), self.out.rect)?
                .is_empty()
            {
                continue;
            }

            let (sphere, normal) =
                (self.caches.sphere(view.scene, self.world), planes[index].truncate());
            let center =
                sphere.center - (sphere.center - plane.point).project_onto(normal.as_dvec3());
            let mut square = cap.node_mut(cap.root())?;
            square.set_origin(center).set_rotation(facing(-normal)).set_scale([sphere.radius; 3]);
            square.set_meshes([(SQUARE.clone(), material.clone())]);
            let mut sight = Sight {
                view: &View { scene: cap, layers: Layers::ALL, ..*view },
                mode: Mode {
                    purpose: Purpose::Cap,
                    shadows: false,
                    peel: false,
                    deferred: false,
                    ..mode
                },
                ..self.sight
            };
            sight.planes[index] = Vec4::ZERO;
            let (world, stats) = (&mut cap.world(), *self.out.stats);
            self.spare.gather(sight, world, self.caches, self.out.gpu)?;
            self.spare.emit(
                sight,
                self.projected,
                world,
                self.caches,
                Setting::default(),
                self.out,
            )?;
            *self.out.stats = stats;

            // Any texture will do, since no colour is written.
            let mut wipe = Step::copy(
                peeling::everything(self.out.gpu)?[0],
                Rect::default(),
                self.out.rect.size,
            );
            (wipe.blend, wipe.stencil) = (Some(Blend::KEEP), Some(Stencil::writing(0)));
            let wipe = wipe.draw(self.out)?;
            self.out.frame.draws.push(wipe);
        }
        Ok(())
    }
}
