//! Skins.

use super::meshes::{unstrip, widened};
use super::{Builder, follow, tree::matrix};
use crate::error::ensure;
use crate::nif::blocks::geometry::{Partitions, SkinInstance};
use crate::nif::blocks::{Block, fields::Link};
use crate::{MeshData, Result, Skin, Topology};
use glam::{Mat4, Vec4};

impl<'f> Builder<'f, '_, '_> {
    pub(super) fn partitions(&self, skin: &SkinInstance) -> Result<Option<&'f Partitions>> {
        let of_data =
            follow!(self, skin.data, SkinData).map(|it| it.partitions).unwrap_or_default();
        Ok(follow!(self, skin.partitions, Partitions).or(follow!(self, of_data, Partitions)))
    }

    /// Each vertex keeps its four heaviest bones. What the mesh or the skin's data lacks comes from the partitions.
    pub(super) fn add_weights(
        &mut self,
        data: &mut MeshData,
        skin: &SkinInstance,
        partitions: Option<&Partitions>,
    ) -> Result<()> {
        let (parts, bones) = (
            partitions.map_or(&[][..], |it| &it.partitions.0),
            follow!(self, skin.data, SkinData).map_or(&[][..], |it| &it.bones.0),
        );
        let of_parts = parts.iter().map(|it| 1 + it.indices.0.len() + it.weights.0.len());
        self.spend(of_parts.chain(bones.iter().map(|it| 1 + it.weights.0.len())).sum(), 16)?;
        if data.indices.is_empty() && data.topology == Topology::Triangles {
            for part in parts {
                let own = if part.strip_count > 0 {
                    unstrip(&part.lengths.0, &part.indices.0)
                } else {
                    widened(&part.indices.0)
                };
                data.indices.extend(
                    own.into_iter().map(|it| {
                        part.vertices.0.get(it as usize).map_or(u32::MAX, |&it| it.into())
                    }),
                );
            }
        }
        if !data.joints.is_empty() {
            return Ok(());
        }

        (data.joints, data.weights) =
            (vec![[0; 4]; data.positions.len()], vec![Vec4::ZERO; data.positions.len()]);
        let mut add = |vertex: u16, joint: u16, weight: f32| {
            let Some((joints, weights)) = data
                .joints
                .get_mut(usize::from(vertex))
                .zip(data.weights.get_mut(usize::from(vertex)))
            else {
                return;
            };
            // A vertex may be in several partitions.
            let place = (0..4)
                .find(|&it| joints[it] == joint && weights[it] > 0.0)
                .unwrap_or(weights.min_position());
            if weight > weights[place] {
                (joints[place], weights[place]) = (joint, weight);
            }
        };
        for (joint, bone) in (0..).zip(bones) {
            bone.weights.0.iter().for_each(|&[a, b, weight @ ..]| {
                add(u16::from_le_bytes([a, b]), joint, f32::from_le_bytes(weight))
            });
        }
        for part in parts.iter().filter(|_| bones.iter().all(|bone| bone.weights.0.is_empty())) {
            let vertices = part
                .vertices
                .0
                .iter()
                .flat_map(|&vertex| std::iter::repeat_n(vertex, part.width.into()));
            for ((vertex, &joint), &weight) in vertices.zip(&part.joints.0).zip(&part.weights.0) {
                part.bones.0.get(usize::from(joint)).inspect(|&&joint| add(vertex, joint, weight));
            }
        }
        Ok(())
    }

    /// Once every bone has its node.
    pub(super) fn bind_skins(&mut self) -> Result<()> {
        for (index, (_, block)) in self.file.blocks.iter().enumerate() {
            if self.placed[index].is_empty() {
                continue;
            }
            let Some(instance) = follow!(self, block.skin(), Skin) else { continue };
            let Some(data) = follow!(self, instance.data, SkinData) else { continue };
            self.spend(
                (instance.bones.0.len() + data.bones.0.len()) * self.placed[index].len(),
                size_of::<Mat4>(),
            )?;
            let nodes = instance.bones.0.iter().map(|&bone| {
                Ok(self.block(bone)?.and_then(|_| self.placed[bone.0 as usize].first().copied()))
            });
            let Some(joints) = nodes.collect::<Result<Option<Vec<_>>>>()? else {
                self.assets.warn(format!(
                    "{} is not skinned, since a bone is not in the scene",
                    self.describe(Link(index as i32))
                ));
                continue;
            };
            let offsets = data
                .bones
                .0
                .iter()
                .map(|it| matrix(it.offset.rotation, it.offset.translation, it.offset.scale));
            let skin = Skin { joints, inverse_binds: offsets.collect() };
            ensure!(
                skin.inverse_binds.iter().all(Mat4::is_finite),
                "a bone of {} is not finite",
                self.describe(instance.data)
            );
            for &id in &self.placed[index] {
                let named = self
                    .scene
                    .node(id)?
                    .meshes()
                    .first()
                    .map_or(0, |(mesh, _)| mesh.0.read().joint_boxes().len());
                ensure!(
                    named <= skin.joints.len().max(1),
                    "{} lacks a bone that a vertex names",
                    self.describe(block.skin())
                );
                self.scene.node_mut(id)?.set_skin(skin.clone());
            }
        }
        Ok(())
    }
}
