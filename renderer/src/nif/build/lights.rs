//! Lights. Each falls only on the subtrees that it names, or that name it.

use super::{Builder, color, materials::Inherited};
use crate::nif::blocks::{Block, fields::Link, nodes};
use crate::{Light, NodeId, Result};
use glam::Vec3;
use std::f32::consts::PI;

impl Block {
    pub(super) fn as_light(&self) -> Option<&nodes::Light> {
        match self {
            Self::Sun(it) => Some(it),
            Self::Point(it) => Some(&it.light),
            Self::Spot(it) => Some(&it.point.light),
            _ => None,
        }
    }
}

impl Builder<'_, '_, '_> {
    pub(super) fn add_lights(&mut self) -> Result<()> {
        let mut lights = vec![];
        for (index, (_, block)) in self.file.blocks.iter().enumerate() {
            let Some(source) = block.as_light() else { continue };
            let mut scope = std::mem::take(&mut self.affected[index]);
            for &link in &source.effect.affected.0 {
                let nodes: Vec<NodeId> =
                    self.block(link)?.map_or(vec![], |_| self.placed[link.0 as usize].clone());
                self.spend(nodes.len(), size_of::<NodeId>())?;
                scope.extend(nodes);
            }
            if self.placed[index].is_empty() && !scope.is_empty() {
                self.place(Link(index as i32), block, self.scene.root(), Inherited::default())?;
            }
            lights.extend(self.placed[index].first().map(|&id| (id, block, source, scope)));
        }
        // Each question about the world settles all edits before it, so the questions come first.
        let places =
            lights.iter().map(|it| Ok(self.scene.node(it.0)?.world_transform().translation));
        let places = places.collect::<Result<Vec<_>>>()?;
        let bounds = lights.first().and_then(|_| self.scene.bounds());
        for ((id, block, source, scope), from) in lights.into_iter().zip(places) {
            // Our lamps fade with the square of distance. Each is made as bright as the file's own law has it
            // in the middle of the scene.
            let distance = bounds
                .map_or(1.0, |it| it.center().distance(from).max(it.size().length() / 4.0))
                as f32;
            let gain = |law: [f32; 3]| {
                distance.powi(2)
                    / Some(Vec3::from(law).dot(Vec3::new(1.0, distance, distance.powi(2))))
                        .filter(|&it| it > 0.0)
                        .unwrap_or(1.0)
            };
            let mut light = match block {
                Block::Point(it) => Light::point(gain(it.attenuation)),
                Block::Spot(it) => Light::spot(
                    gain(it.point.attenuation),
                    it.inner_degrees.max(0.0).min(it.outer_degrees),
                    it.outer_degrees.max(0.0),
                ),
                _ => Light::directional(1.0),
            };
            light.color = color(source.diffuse, 1.0);
            light.intensity = Some(light.intensity * source.dimmer * PI)
                .filter(|it| it.is_finite() && source.effect.switch != Some(0))
                .unwrap_or(0.0);
            self.scene.node_mut(id)?.set_light(light).set_light_scope(Some(scope));
        }
        Ok(())
    }
}
