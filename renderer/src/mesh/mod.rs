//! Meshes: vertices that any number of nodes can share.

mod data;
mod deform;
mod derived;
mod lines;
mod names;
mod ranges;
mod shapes;
mod smooth;
pub(crate) mod weld;

pub use data::{MeshData, MorphTarget};
pub(crate) use derived::is_usable;
pub(crate) use names::MeshMetadata;
pub use ranges::FaceRanges;

use crate::error::ensure;
use crate::scene::sphere_tree::SphereTree;
use crate::shared::{ChangeLog, Revision, Shared};
use crate::{Bounds, Color, Result, Topology};
use data::ensure_finite;
use glam::{Vec2, Vec3};
use std::{ops::Range, sync::OnceLock};

/// A shared handle to vertices. Clones are cheap, and an edit shows wherever the mesh is used.
///
/// ```
/// use ashglow::{Mesh, MeshData, glam::Vec3};
///
/// let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
/// let triangle = Mesh::new(MeshData { positions, ..Default::default() })?;
/// triangle.set_positions(2, &[Vec3::Y * 2.0])?;
/// assert_eq!(triangle.bounds().unwrap().max.y, 2.0);
/// # Ok::<(), ashglow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh(pub(crate) Shared<MeshState>);

pub(crate) struct MeshState {
    pub data: MeshData,
    pub metadata: MeshMetadata,
    pub changes: ChangeLog<Range<u32>>,
    /// Worked out on demand, so that many small edits in a frame pay for it once.
    summary: OnceLock<Summary>,
    /// Only a lit material asks.
    directions: OnceLock<Directions>,
    joint_boxes: OnceLock<Vec<Option<deform::Corners>>>,
    /// Of its primitives, made by the first query.
    tree: OnceLock<Box<SphereTree>>,
}

/// What the renderer needs to know of a mesh without reading its vertices.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Summary {
    /// `None` for a mesh that draws nothing.
    pub extent: Option<Extent>,
    /// No face can hide another, so the order of its faces does not matter.
    pub planar: bool,
    pub translucent: bool,
    /// It is not translucent, but some primitives have an alpha of 0 all over.
    pub has_hidden_faces: bool,
}

/// Whether every vertex has a usable one of each.
#[derive(Clone, Copy)]
pub(crate) struct Directions {
    pub has_normals: bool,
    pub has_tangents: bool,
}

/// A box and a sphere about the same centre.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Extent {
    pub center: Vec3,
    pub half_size: Vec3,
    pub radius: f32,
}

impl Mesh {
    /// Fails if an attribute has the wrong length, an index is out of range, a primitive is
    /// incomplete, or a position is not finite.
    pub fn new(data: MeshData) -> Result<Self> {
        data.validated().map(Self::from_valid)
    }

    #[cfg(feature = "gltf")]
    pub(crate) fn with_metadata(data: MeshData, metadata: MeshMetadata) -> Result<Self> {
        Ok(Self::from_parts(data.validated()?, metadata))
    }

    fn from_valid(data: MeshData) -> Self {
        Self::from_parts(data, MeshMetadata::default())
    }

    /// Another form of this mesh, with its name and `extras`.
    fn derive(&self, data: MeshData) -> Self {
        Self::from_parts(data, self.0.read().metadata.clone())
    }

    fn from_parts(data: MeshData, metadata: MeshMetadata) -> Self {
        let changes = ChangeLog::new(|a: Range<u32>, b| a.start.min(b.start)..a.end.max(b.end));
        Self(Shared::new(MeshState {
            data,
            metadata,
            changes,
            summary: OnceLock::new(),
            directions: OnceLock::new(),
            joint_boxes: OnceLock::new(),
            tree: OnceLock::new(),
        }))
    }

    /// Replaces the whole mesh. On an error it stays as it was.
    pub fn replace(&self, data: MeshData) -> Result<()> {
        let data = data.validated()?;
        self.0.edit(|state, revision| {
            let layout = |data: &MeshData| (data.topology, data.as_geometry().stream_offsets());
            if layout(&data) == layout(&state.data) && data.indices == state.data.indices {
                state.changes.record(revision, 0..data.positions.len() as u32);
            } else {
                state.changes.record_replacement(revision);
            }
            state.data = data;
            (state.summary, state.directions, state.joint_boxes, state.tree) = Default::default();
        });
        Ok(())
    }

    /// Overwrites positions from vertex `first` on. Only those vertices are uploaded again.
    pub fn set_positions(&self, first: usize, positions: &[Vec3]) -> Result<()> {
        ensure_finite(positions)?;
        self.overwrite("positions", first, positions, |state| {
            state.tree.take();
            &mut state.data.positions
        })
    }

    /// Overwrites normals from vertex `first` on.
    pub fn set_normals(&self, first: usize, normals: &[Vec3]) -> Result<()> {
        self.overwrite("normals", first, normals, |state| &mut state.data.normals)
    }

    /// Overwrites texture coordinates from vertex `first` on.
    pub fn set_uvs(&self, first: usize, uvs: &[Vec2]) -> Result<()> {
        self.overwrite("texture coordinates", first, uvs, |state| &mut state.data.uvs)
    }

    /// Overwrites colours from vertex `first` on.
    pub fn set_colors(&self, first: usize, colors: &[Color]) -> Result<()> {
        self.overwrite("colours", first, colors, |state| &mut state.data.colors)
    }

    fn overwrite<T: Copy>(
        &self,
        what: &str,
        first: usize,
        values: &[T],
        attribute: fn(&mut MeshState) -> &mut Vec<T>,
    ) -> Result<()> {
        self.0.edit(|state, revision| {
            let (stored, end) = (attribute(state), first.saturating_add(values.len()));
            ensure!(
                end <= stored.len(),
                "cannot set {what} {first} to {end}: the mesh has {}",
                stored.len()
            );
            stored[first..end].copy_from_slice(values);
            state.note_change(revision, first as u32..end as u32);
            Ok(())
        })
    }

    /// A copy of the contents.
    pub fn data(&self) -> MeshData {
        self.0.read().data.clone()
    }

    /// The number of triangles; 0 for lines and points.
    pub fn triangle_count(&self) -> usize {
        self.0.read().data.triangle_count()
    }

    /// The box around the vertices, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        let Extent { center, half_size, .. } = self.0.read().summary().extent?;
        Some(Bounds { min: (center - half_size).into(), max: (center + half_size).into() })
    }
}

impl MeshState {
    fn note_change(&mut self, revision: Revision, vertices: Range<u32>) {
        self.changes.record(revision, vertices);
        self.summary.take();
        self.directions.take();
        self.joint_boxes.take();
    }

    pub fn tree(&self) -> &SphereTree {
        let MeshData { positions, indices, topology, .. } = &self.data;
        let sphere = |corners: &[u32]| {
            SphereTree::sphere_round(corners.iter().map(|&it| positions[it as usize]))
        };
        self.tree
            .get_or_init(|| SphereTree::of(indices.chunks(topology.corners()).map(sphere)).into())
    }

    pub fn directions(&self) -> Directions {
        let MeshData { normals, tangents, .. } = &self.data;
        *self.directions.get_or_init(|| Directions {
            has_normals: !normals.is_empty() && normals.iter().all(|&normal| is_usable(normal)),
            has_tangents: !tangents.is_empty()
                && tangents.iter().all(|it| is_usable(it.truncate())),
        })
    }

    pub fn summary(&self) -> Summary {
        *self.summary.get_or_init(|| self.data.summarize())
    }
}

impl MeshData {
    fn summarize(&self) -> Summary {
        let Some(&first) = self.positions.first() else { return Summary::default() };
        let points = || self.positions.iter().map(|&point| glam::Vec3A::from(point));
        let (min, max) =
            points().fold((first.into(), first.into()), |(min, max), p| (p.min(min), p.max(max)));
        let center = min * 0.5 + max * 0.5;
        let radius =
            points().map(|point| point.distance_squared(center)).fold(0.0, f32::max).sqrt();

        let plane =
            self.faces().find_map(|[a, b, c]| Some((a, (b - a).cross(c - a).try_normalize()?)));
        let holds_all = |(origin, normal): (Vec3, Vec3)| {
            self.positions.iter().all(|&point| (point - origin).dot(normal).abs() <= radius * 1e-5)
        };
        let has_alpha = self.colors.iter().any(|color| color.a < 255);
        let is_all_or_nothing = |corners: &[u32]| {
            [0, 255]
                .iter()
                .any(|&alpha| corners.iter().all(|&it| self.colors[it as usize].a == alpha))
        };
        let has_hidden_faces =
            has_alpha && self.indices.chunks(self.topology.corners()).all(is_all_or_nothing);
        Summary {
            extent: Some(Extent {
                center: center.into(),
                half_size: (max - center).into(),
                radius,
            }),
            planar: self.topology != Topology::Triangles
                || self.joints.is_empty() && plane.is_none_or(holds_all),
            translucent: has_alpha && !has_hidden_faces,
            has_hidden_faces,
        }
    }
}
