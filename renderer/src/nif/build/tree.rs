//! The nodes.

use super::materials::Inherited;
use super::{Builder, follow};
use crate::error::ensure;
use crate::import::transform::decompose;
use crate::nif::blocks::nodes::{self, Spatial};
use crate::nif::blocks::{Block, fields::Link};
use crate::{
    Billboard, DepthRange, Lens, Limits, Node, NodeId, Projection, Result, Sorting, Switch,
};
use glam::{Mat3, Mat4, Quat, Vec3};
use std::f32::consts::FRAC_1_SQRT_2;

/// Roughly what a node takes in memory.
const NODE_BYTES: usize = 512;
const HIDDEN: u16 = 1;

enum Visit {
    Enter(Link, NodeId, Inherited),
    Leave(Link),
}

pub fn matrix(rotation: [f32; 9], translation: [f32; 3], scale: f32) -> Mat4 {
    Mat4::from_mat3_translation(
        Mat3::from_cols_array(&rotation).transpose() * scale,
        translation.into(),
    )
}

impl Block {
    fn as_node(&self) -> Option<&nodes::Node> {
        Some(match self {
            Self::Node(it) => it,
            Self::Switch(it) => &it.node,
            Self::Lod(it) => &it.switch.node,
            Self::Billboard(it) => &it.node,
            Self::SortAdjust(it) => &it.node,
            _ => return None,
        })
    }

    pub(super) fn as_spatial(&self) -> Option<&Spatial> {
        match self {
            Self::Camera(it) => Some(&it.spatial),
            Self::Shape(it) => Some(&it.spatial),
            Self::PackedShape(it) => Some(&it.spatial),
            _ => self
                .as_node()
                .map(|it| &it.spatial)
                .or(self.as_light().map(|it| &it.effect.spatial)),
        }
    }

    /// A NIF's cameras and lights face along +X, and ours along -Z.
    pub(super) fn own_turn(&self) -> Quat {
        let is_aimed = matches!(self, Self::Camera(_)) || self.as_light().is_some();
        if is_aimed {
            Quat::from_xyzw(0.0, -FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2)
        } else {
            Quat::IDENTITY
        }
    }
}

impl Builder<'_, '_, '_> {
    pub(super) fn place_tree(&mut self, root: Link) -> Result<()> {
        if self.block(root)?.is_some_and(|block| {
            block.as_spatial().is_none() && !matches!(block, Block::Undrawn | Block::Sequence(_))
        }) {
            self.assets.warn(format!(
                "{} is a root and no node, so it was passed over",
                self.describe(root)
            ));
            return Ok(());
        }
        let (mut waiting, mut open) = (
            vec![Visit::Enter(root, self.scene.root(), Inherited::default())],
            rustc_hash::FxHashSet::default(),
        );
        while let Some(visit) = waiting.pop() {
            let (link, parent, above) = match visit {
                Visit::Enter(link, parent, above) => (link, parent, above),
                Visit::Leave(link) => {
                    open.remove(&link);
                    continue;
                }
            };
            let block = match self.block(link)? {
                None | Some(Block::Undrawn | Block::Sequence(_)) => {
                    // A switch counts its children, so one that is not drawn keeps its place.
                    if self.scene.node(parent)?.switch().is_some() {
                        self.scene.add_child(parent, Node::new())?;
                    }
                    continue;
                }
                Some(block) => block,
            };
            ensure!(open.insert(link), "{} is its own ancestor", self.describe(link));
            waiting.push(Visit::Leave(link));
            let (id, inherited) = self.place(link, block, parent, above)?;
            if let Some(node) = block.as_node() {
                self.spend(node.children.0.len() + node.effects.0.len(), NODE_BYTES)?;
                waiting.extend(
                    node.children.0.iter().rev().map(|&child| Visit::Enter(child, id, inherited)),
                );
                for &effect in &node.effects.0 {
                    self.block(effect)?.inspect(|_| self.affected[effect.0 as usize].push(id));
                }
            }
        }
        Ok(())
    }

    pub(super) fn place(
        &mut self,
        link: Link,
        block: &Block,
        parent: NodeId,
        above: Inherited,
    ) -> Result<(NodeId, Inherited)> {
        let spatial = block.as_spatial().ok_or_else(|| self.misplaced(link))?;
        self.spend(1, NODE_BYTES + spatial.named.name.0.len() + 4 * spatial.properties.0.len())?;
        Limits::current().admit_nodes(self.scene.node_count() + 1)?;
        let turn = matrix(spatial.rotation, spatial.translation, 1.0);
        let (stretch, rotation, translation) = decompose(turn);
        // A rotation that is only rounded leaves the scale exact.
        let scale =
            if stretch.abs_diff_eq(Vec3::ONE, 1e-4) { Vec3::ONE } else { stretch } * spatial.scale;
        ensure!(
            turn.is_finite() && scale.is_finite() && rotation.is_finite(),
            "the transform of {} is not finite",
            self.describe(link)
        );

        // The game never draws what is only there to collide with.
        let is_shown = spatial.flags & HIDDEN == 0
            && !matches!(&*self.file.blocks[link.0 as usize].0, "RootCollisionNode" | "AvoidNode");
        let mut node = Node::new()
            .at(translation)
            .rotated(rotation * block.own_turn())
            .stretched(scale)
            .active(is_shown);
        if !spatial.named.name.0.is_empty() {
            node = node.named(&*spatial.named.name.0);
        }
        let mut inherited = spatial
            .properties
            .0
            .iter()
            .try_fold(above, |it, &property| self.inherit(it, property))?;
        let node = match block {
            Block::Switch(it) => node.switch(Switch::Child(it.index as usize)),
            Block::Lod(it) => node.switch(self.levels(it)?),
            Block::Billboard(it) => {
                node.billboard(match it.mode.unwrap_or(spatial.flags >> 5 & 3) {
                    0 | 2 => Billboard::Screen,
                    3 | 4 => Billboard::Eye,
                    _ => Billboard::Upright,
                })
            }
            Block::SortAdjust(it) => {
                inherited.keeps_tree_order |= it.mode == 1;
                node.sorting(
                    [Sorting::Separately, Sorting::TreeOrder, Sorting::AsGroup]
                        [it.mode.min(2) as usize],
                )
            }
            Block::Camera(it) => match lens(it) {
                Ok(lens) => node.with_lens(lens),
                Err(cause) => {
                    self.assets.warn(format!(
                        "the camera of {} was given an ordinary lens: {cause}",
                        self.describe(link)
                    ));
                    node.with_lens(crate::Camera::perspective(45.0).lens)
                }
            },
            Block::Shape(_) | Block::PackedShape(_) => self.show(node, link, block, inherited)?,
            _ => node,
        };
        let id = self.scene.add_child(parent, node)?;
        self.placed[link.0 as usize].push(id);
        Ok((id, inherited))
    }

    /// Levels that go by size on the screen are not read, and the first is shown.
    fn levels(&mut self, node: &nodes::LodNode) -> Result<Switch> {
        let levels = follow!(self, node.data, Ranges).unwrap_or(&node.own);
        self.spend(levels.ranges.0.len(), 8)?;
        let ranges: Vec<_> = levels.ranges.0.iter().map(|&[near, far]| near..far).collect();
        let is_sound = Vec3::from(levels.center).is_finite()
            && ranges.iter().all(|it| it.start.is_finite() && !it.end.is_nan());
        Ok(match is_sound && ranges.iter().any(|range| !range.is_empty()) {
            true => Switch::Distance { center: levels.center.into(), ranges },
            false => Switch::Child(0),
        })
    }
}

/// The sides of a perspective frustum are at distance 1.
fn lens(camera: &nodes::Camera) -> Result<Lens> {
    let (width, height) = ((camera.right - camera.left).abs(), (camera.top - camera.bottom).abs());
    let projection = match camera.orthographic {
        0 => Projection::Perspective { fov_degrees: 2.0 * (height / 2.0).atan().to_degrees() },
        _ => Projection::Orthographic { height },
    };
    let fitted = Lens {
        projection,
        clip: DepthRange::Fit,
        min_aspect: Some(width / height).filter(|it| it.is_finite()).unwrap_or(0.0),
    };
    let lens = Lens { clip: DepthRange::Planes { near: camera.near, far: camera.far }, ..fitted };
    fitted.validate().map(|()| lens.validate().map_or(fitted, |()| lens))
}
