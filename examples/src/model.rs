//! A scene file as a subject.

use crate::args::{Loading, Picture};
use crate::shot::{Shot, Subject};
use crate::terminal;
use anyhow::Result;
use ashglow::{Animation, Camera, Destination, Eye, Frame, LightKind, Player, Scene};
use std::collections::HashSet;
use std::path::Path;

/// Under more lux than this, a scene is taken to be in real daylight or lamplight.
const BLINDING: f32 = 300.0;

pub struct Model {
    pub scene: Scene,
    pub eye: Eye,
    pub players: Vec<Player>,
}

/// Prints the warnings of a scene that has just been read, and applies the options that follow reading.
pub fn prepare(mut scene: Scene, file: &Path, loading: &Loading) -> Result<Scene> {
    for warning in scene.warnings() {
        terminal::complain(format_args!("warning: {}: {warning}", file.display()));
    }
    if let Some(variant) = &loading.variant {
        scene.select_variant(variant.as_str())?;
    }
    Ok(scene)
}

impl Model {
    pub fn new(scene: Scene, picture: &Picture) -> Result<Self> {
        let eye = scene.first_camera().map_or_else(|| Camera::framing(&scene).into(), Eye::from);
        let players = match &picture.animation {
            Some(name) => vec![Player::new(scene.animation(name)?)],
            None => compatible(scene.animations()).map(Player::new).collect(),
        };
        Ok(Self { scene, eye, players })
    }
}

/// Each animation that moves nothing which an earlier one of them does.
pub fn compatible(animations: &[Animation]) -> impl Iterator<Item = &Animation> {
    let mut taken = HashSet::new();
    animations.iter().filter(move |animation| {
        let targets =
            animation.channels().iter().map(|channel| (channel.node(), channel.property()));
        let is_free = targets.clone().all(|target| !taken.contains(&target));
        taken.extend(targets.filter(|_| is_free));
        is_free
    })
}

impl Subject for Model {
    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }

    fn seek(&mut self, seconds: f32) -> ashglow::Result<()> {
        self.players.iter_mut().for_each(|player| player.seek(seconds).apply(&mut self.scene));
        Ok(())
    }

    fn is_animated(&self) -> bool {
        !self.players.is_empty()
    }

    /// Blender's lights come out at thousands of lux, which at an exposure of 1 leave nothing but white.
    fn exposure(&self) -> f32 {
        let lux_at_center = |node: ashglow::NodeRef, bounds: ashglow::Bounds| {
            let light = node.light()?;
            let distance = bounds
                .center()
                .distance(node.world_transform().translation)
                .max(bounds.size().length() / 4.0);
            Some(if light.kind == LightKind::Directional {
                light.intensity
            } else {
                light.intensity / distance.powi(2) as f32
            })
        };
        let brightest = self.scene.bounds().map_or(0.0, |bounds| {
            self.scene.nodes().filter_map(|node| lux_at_center(node, bounds)).fold(0.0, f32::max)
        });
        if brightest > BLINDING && brightest.is_finite() { 2.0 / brightest } else { 1.0 }
    }

    fn draw(&self, frame: &mut Frame, to: Destination, shot: &Shot) {
        shot.backdrop(frame, to);
        frame.draw(to, shot.view(&self.scene, self.eye));
    }
}
