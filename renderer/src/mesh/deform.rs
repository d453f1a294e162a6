//! Morphing and skinning on the CPU. Each writes to a copy of the mesh.

use super::{Extent, Mesh, MeshData, MeshState};
use glam::{Affine3A, Mat3A, Vec3, Vec3A};

/// The corners of a box.
pub type Corners = [Vec3A; 2];

impl Mesh {
    /// A mesh for [`morph`](Self::morph) or [`skin`](Self::skin) to write to.
    pub(crate) fn working_copy(&self) -> Self {
        let mut data = self.data();
        data.morph_targets = vec![];
        Self::from_valid(data)
    }

    fn rewrite(&self, write: impl FnOnce(&mut MeshData)) {
        self.0.edit(|state, revision| {
            write(&mut state.data);
            state.tree.take();
            let boxes = state.joint_boxes.take();
            state.note_change(revision, 0..state.data.positions.len() as u32);
            // They will be wanted again, and their room is at hand.
            boxes.map(|room| state.joint_boxes.set(state.data.joint_boxes(room)));
        });
    }

    pub(crate) fn morph(&self, rest: &MeshData, weights: &[f32]) {
        self.rewrite(|data| {
            data.positions.copy_from_slice(&rest.positions);
            data.normals.copy_from_slice(&rest.normals);
            data.tangents.copy_from_slice(&rest.tangents);
            for (target, &weight) in rest.morph_targets.iter().zip(weights) {
                if weight != 0.0 && weight.is_finite() {
                    data.positions
                        .iter_mut()
                        .zip(&target.positions)
                        .for_each(|(it, by)| *it += *by * weight);
                    data.normals
                        .iter_mut()
                        .zip(&target.normals)
                        .for_each(|(it, by)| *it += *by * weight);
                    data.tangents
                        .iter_mut()
                        .zip(&target.tangents)
                        .for_each(|(it, by)| *it += by.extend(0.0) * weight);
                }
            }
        });
    }

    /// As the vertex shader does it. `joints` has every joint that `rest` names.
    pub(crate) fn skin(&self, rest: &MeshData, joints: &[Affine3A]) {
        self.rewrite(|data| {
            for (vertex, (named, weights)) in rest.joints.iter().zip(&rest.weights).enumerate() {
                let (mut linear, mut translation) = (Mat3A::ZERO, Vec3A::ZERO);
                for (&joint, weight) in named.iter().zip(weights.to_array()) {
                    linear += joints[usize::from(joint)].matrix3 * weight;
                    translation += joints[usize::from(joint)].translation * weight;
                }
                data.positions[vertex] = linear * rest.positions[vertex] + Vec3::from(translation);
                let Mat3A { x_axis: x, y_axis: y, z_axis: z } = linear;
                let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
                let handedness = x.dot(cofactors.x_axis).signum();
                if let Some(&normal) = rest.normals.get(vertex) {
                    data.normals[vertex] = (cofactors * normal * handedness).normalize_or_zero();
                }
                if let Some(tangent) = rest.tangents.get(vertex) {
                    data.tangents[vertex] = (linear * tangent.truncate())
                        .normalize_or_zero()
                        .extend(tangent.w * handedness);
                }
            }
        });
    }
}

impl MeshData {
    fn joint_boxes(&self, mut boxes: Vec<Option<Corners>>) -> Vec<Option<Corners>> {
        let MeshData { positions, joints, weights, .. } = self;
        let count = joints.as_flattened().iter().max().map_or(0, |&last| usize::from(last) + 1);
        boxes.clear();
        boxes.resize(count, None);
        for ((&position, named), weights) in positions.iter().zip(joints).zip(weights) {
            let point = Vec3A::from(position);
            for (&joint, _) in
                named.iter().zip(weights.to_array()).filter(|(_, weight)| *weight > 0.0)
            {
                let [min, max] = boxes[usize::from(joint)].get_or_insert([point; 2]);
                (*min, *max) = (min.min(point), max.max(point));
            }
        }
        boxes
    }
}

impl MeshState {
    /// For each joint up to the last that it names, the box around the vertices which that joint moves.
    pub fn joint_boxes(&self) -> &[Option<Corners>] {
        self.joint_boxes.get_or_init(|| self.data.joint_boxes(vec![]))
    }

    /// A skinned vertex is an average of where its joints take it, so it is within their boxes' hull.
    pub fn skinned_extent(&self, joints: &[Affine3A]) -> Option<Extent> {
        let moved = self.joint_boxes().iter().zip(joints).filter_map(|(corners, joint)| {
            let [min, max] = (*corners)?;
            let (center, reach) = (
                joint.transform_point3a(min.midpoint(max)),
                joint.matrix3.abs() * ((max - min) / 2.0),
            );
            Some([center - reach, center + reach])
        });
        let [min, max] = moved.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let half_size = (max - min) / 2.0;
        Some(Extent {
            center: min.midpoint(max).into(),
            half_size: half_size.into(),
            radius: half_size.length(),
        })
    }
}
