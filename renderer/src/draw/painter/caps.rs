//! Closes what clip planes cut open.

use super::Painter;
use crate::camera::facing;
use crate::draw::batcher::Sight;
use crate::draw::emit::Setting;
use crate::draw::fullscreen::Step;
use crate::draw::mode::{Mode, Purpose};
use crate::draw::peeling;
use crate::scene::lights::Lights;
use crate::{Blend, Layers, Mesh, Node, NodeId, Rect, Result, Scene, Stencil, View};
use glam::Vec4;
use std::sync::LazyLock;

static SQUARE: LazyLock<Mesh> = LazyLock::new(|| Mesh::quad(2.0, 2.0));

/// Gives the caps' scene copies of the lights that fall on everything. Returns the node for the square.
fn stage(cap: &mut Scene, lights: &Lights) -> Result<NodeId> {
    let mut lights = lights.placed.iter().filter(|it| !it.is_scoped);
    // It only ever grows, so its nodes have the slots from 1 on.
    while cap.node_count() <= lights.clone().count() {
        cap.add(Node::new());
    }
    for slot in 2..=cap.node_count() as u32 {
        let (mut lamp, placed) = (cap.node_mut(cap.id(slot))?, lights.next());
        lamp.set_light(placed.map(|it| it.light));
        placed.map(|it| lamp.set_origin(it.position).set_rotation(facing(it.direction)));
    }
    Ok(cap.id(1))
}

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
            let id = stage(cap, &self.world.lights)?;
            let mut square = cap.node_mut(id)?;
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
