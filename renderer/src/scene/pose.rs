//! Skins and morph weights, and what they make of a node's meshes.
//!
//! Morphs are worked out here, into a copy of the mesh, so there is no limit to their number. Skins are
//! left to the device unless they have more joints than it takes.

use super::NodeId;
use crate::Mesh;
use crate::mesh::Extent;
use crate::shared::Revision;
use glam::{Affine3A, Mat4};
use std::sync::Arc;

/// The nodes that bend a mesh. A vertex follows them, and the transform of the mesh's own node has no say.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// What [`MeshData::joints`](crate::MeshData::joints) count in. One that is missing moves nothing.
    pub joints: Vec<NodeId>,
    /// For each, from the mesh's space to the joint's own at rest. One that is missing is the identity.
    pub inverse_binds: Arc<[Mat4]>,
}

/// What a node does to the shape of its meshes.
#[derive(Clone, Debug, Default)]
pub struct Deformation {
    pub skin: Option<Skin>,
    pub weights: Vec<f32>,
}

/// One mesh, as a node deforms it.
#[derive(Default)]
pub struct Pose {
    /// To the node's space: one for each joint that the mesh names, or none if it is not skinned.
    pub joints: Vec<Affine3A>,
    morphed: Option<Mesh>,
    weights: Vec<f32>,
    /// Skinned on the CPU, and whether that is up to date.
    baked: Option<(Mesh, bool)>,
    pub source_revision: Revision,
    /// When it last changed which mesh it shows.
    pub switched: Revision,
}

impl Pose {
    /// `joints` go to the node's space. Returns the extent there.
    pub fn update(
        &mut self,
        source: &Mesh,
        weights: &[f32],
        joints: Option<&[Affine3A]>,
    ) -> Option<Extent> {
        let rest = source.0.read();
        if rest.revision != self.source_revision {
            *self = Self {
                source_revision: rest.revision,
                switched: Revision::next(),
                ..Self::default()
            };
        }
        let is_morphed = self.morphed.is_some() || weights.iter().any(|&weight| weight != 0.0);
        if is_morphed && !rest.data.morph_targets.is_empty() && self.weights != weights {
            let copy = self.morphed.get_or_insert_with(|| {
                self.switched = Revision::next();
                source.working_copy()
            });
            copy.morph(&rest.data, weights);
            weights.clone_into(&mut self.weights);
        }

        let shaped = self.morphed.as_ref().unwrap_or(source).0.read();
        self.joints.clear();
        let Some(joints) = joints.filter(|_| !shaped.data.joints.is_empty()) else {
            return shaped.summary().extent;
        };
        let padded = joints.iter().copied().chain(std::iter::repeat(Affine3A::IDENTITY));
        self.joints.extend(padded.take(shaped.joint_boxes().len()));
        self.baked.iter_mut().for_each(|(_, is_fresh)| *is_fresh = false);
        shaped.skinned_extent(&self.joints)
    }

    /// Skins it here, if a device that takes `max_joints` cannot.
    pub fn bake(&mut self, source: &Mesh, max_joints: u32) {
        let shaped = self.morphed.as_ref().unwrap_or(source);
        // Another thread may have edited the source since the joints were counted.
        let rest = source.0.read();
        if self.joints.len() > max_joints as usize && rest.revision == self.source_revision {
            let (baked, is_fresh) =
                self.baked.get_or_insert_with(|| (shaped.working_copy(), false));
            if !std::mem::replace(is_fresh, true) {
                baked.skin(&shaped.0.read().data, &self.joints);
            }
        }
    }

    /// The mesh for such a device to draw, and whether it is for the device to skin.
    pub fn shown<'a>(&'a self, source: &'a Mesh, max_joints: u32) -> (&'a Mesh, bool) {
        let fits = self.joints.len() <= max_joints as usize;
        match &self.baked {
            Some((baked, _)) if !fits => (baked, false),
            _ => (self.morphed.as_ref().unwrap_or(source), fits && !self.joints.is_empty()),
        }
    }
}
