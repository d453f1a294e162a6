//! An open model, and what has been done to it.

use super::views::Views;
use crate::args::Picture;
use crate::model::{self, Model};
use crate::output::unused_name;
use crate::shot::{Shot, Surroundings};
use ashglow::glam::{Quat, Vec3};
use ashglow::{Bounds, NodeId, NodeRef, Player, Scene, Skin};
use std::collections::HashSet;
use std::path::Path;

pub struct Document {
    pub scene: Scene,
    pub shot: Shot,
    pub views: Views,
    /// The last has the gizmo.
    pub selection: Vec<NodeId>,
    /// In the tree.
    pub unfolded: HashSet<NodeId>,
    pub stem: String,
    pub save_as: String,
    /// The files that it has written, and so may replace.
    written: HashSet<String>,
    pub is_edited: bool,
    pub playback: Option<Playback>,
}

pub struct Playback {
    pub name: String,
    pub seconds: f32,
    pub is_running: bool,
    players: Vec<Player>,
    /// Of each node that any animation moves: how it stood before.
    rest: Vec<(NodeId, Vec3, Quat, Vec3, Vec<f32>)>,
}

/// The node, and then each of its ancestors.
fn lineage(node: NodeRef<'_>) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |node| node.parent()).map(|node| node.id())
}

impl Document {
    pub fn new(
        scene: Scene,
        path: &Path,
        picture: &Picture,
        surroundings: &Surroundings,
    ) -> anyhow::Result<Self> {
        let model = Model::new(model::prepare(scene, path, &picture.loading)?, picture)?;
        let mut shot = Shot::new(&model, picture, surroundings)?;
        let Model { scene, eye, players } = model;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut document = Self {
            views: Views::new(&scene, shot.eye.take().unwrap_or(eye)),
            unfolded: scene.nodes().take(40).map(|node| node.id()).collect(),
            save_as: unused_name(&format!("{stem}-edited"), "glb"),
            scene,
            shot,
            selection: vec![],
            stem,
            written: HashSet::new(),
            is_edited: false,
            playback: None,
        };
        document.play(picture.animation.as_deref().unwrap_or("All"), players)?;
        if let (Some(playback), Some(seconds)) = (&mut document.playback, picture.time) {
            (playback.seconds, playback.is_running) = (seconds, false);
        }
        Ok(document)
    }

    /// With no players, it goes back to the rest pose.
    pub fn play(&mut self, name: &str, players: Vec<Player>) -> ashglow::Result<()> {
        self.stand_at_rest()?;
        let moved: HashSet<_> = self
            .scene
            .animations()
            .iter()
            .flat_map(|it| it.channels())
            .map(|it| it.node())
            .collect();
        let nodes = moved.into_iter().filter_map(|id| self.scene.node(id).ok());
        let rest = nodes
            .map(|it| {
                (it.id(), it.translation(), it.rotation(), it.scale(), it.morph_weights().into())
            })
            .collect();
        self.playback = (!players.is_empty()).then(|| Playback {
            name: name.into(),
            seconds: 0.0,
            is_running: true,
            players,
            rest,
        });
        Ok(())
    }

    fn stand_at_rest(&mut self) -> ashglow::Result<()> {
        for (id, translation, rotation, scale, weights) in
            self.playback.iter().flat_map(|it| &it.rest)
        {
            let is_morphed = !self.scene.node(*id)?.morph_weights().is_empty();
            let mut node = self.scene.node_mut(*id)?;
            node.set_translation(*translation).set_rotation(*rotation).set_scale(*scale);
            is_morphed.then(|| node.set_morph_weights(weights));
        }
        Ok(())
    }

    /// Whether it is still moving.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let Some(playback) = &mut self.playback else { return false };
        playback.seconds += if playback.is_running { seconds } else { 0.0 };
        playback
            .players
            .iter_mut()
            .for_each(|player| player.seek(playback.seconds).apply(&mut self.scene));
        playback.is_running
    }

    /// The node that has the gizmo. One that an animation holds has none, since it would spring back.
    pub fn editable(&self) -> Option<NodeId> {
        let node = self.scene.node(*self.selection.last()?).ok()?;
        let id = node.skin().map_or(Some(node.id()), |skin| self.top_of(skin))?;
        self.playback.iter().flat_map(|it| &it.rest).all(|it| it.0 != id).then_some(id)
    }

    /// A skin follows its joints alone, so it is moved by the node that holds them all.
    fn top_of(&self, skin: &Skin) -> Option<NodeId> {
        let mut joints = skin.joints.iter().filter_map(|&id| self.scene.node(id).ok());
        let line: Vec<_> = lineage(joints.next()?).collect();
        let meetings = joints
            .filter_map(|joint| lineage(joint).find_map(|id| line.iter().position(|&it| it == id)));
        Some(line[meetings.max().unwrap_or(0)])
    }

    /// Replaces the selection or, if it `adds`, takes each node in or out.
    pub fn select(&mut self, nodes: impl IntoIterator<Item = NodeId>, adds: bool) {
        let (mut nodes, before) = (
            Vec::from_iter(nodes),
            if adds { std::mem::take(&mut self.selection) } else { vec![] },
        );
        let (old, new): (HashSet<_>, HashSet<_>) =
            (before.iter().copied().collect(), nodes.iter().copied().collect());
        nodes.retain(|id| !old.contains(id));
        let last = nodes.last().and_then(|&id| self.scene.node(id).ok());
        self.unfolded.extend(last.into_iter().flat_map(lineage).skip(1));
        self.selection = before.into_iter().filter(|id| !new.contains(id)).chain(nodes).collect();
    }

    /// Of the selection, or else of everything.
    pub fn bounds(&self) -> Option<Bounds> {
        let each = self.selection.iter().filter_map(|&id| self.scene.node(id).ok()?.world_bounds());
        each.reduce(Bounds::union).or_else(|| self.scene.bounds())
    }

    /// Returns what to tell the user.
    pub fn save(&mut self) -> anyhow::Result<String> {
        anyhow::ensure!(
            self.written.contains(&self.save_as) || !Path::new(&self.save_as).exists(),
            "nothing was saved, since {} exists already. Give another name",
            self.save_as
        );
        self.stand_at_rest()?;
        let left_out = self.scene.save(&self.save_as)?;
        self.written.insert(self.save_as.clone());
        self.is_edited = false;
        Ok(format!(
            "Saved {}{}",
            self.save_as,
            left_out.iter().map(|it| format!("; left out {it}")).collect::<String>()
        ))
    }
}
