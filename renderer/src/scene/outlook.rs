//! The nodes that depend on where the scene is seen from: switches and billboards.

use super::tree::{NONE, Tree};
use super::world::{Placement, World};
use glam::{DVec3, Mat3, Quat, Vec3};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::Range;

/// Shows only one of a node's children, counted from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Switch {
    /// This one, or none if there is no such child.
    Child(usize),
    /// Levels of detail: in each view, the first child whose range holds the camera's distance from `center`.
    /// Bounds and collision go by the nearest range.
    Distance {
        /// In the node's own space.
        center: Vec3,
        /// In the node's own units.
        ranges: Vec<Range<f32>>,
    },
}

/// Turns a node's +Z to the camera, in each view and for picking. Its transform and bounds stay as they were set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Billboard {
    /// It lies parallel to the screen.
    Screen,
    /// It points at the eye.
    Eye,
    /// It turns only about its own Y, as a tree should.
    Upright,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Viewpoint {
    pub position: DVec3,
    pub rotation: Quat,
}

#[derive(Default)]
pub struct Outlook {
    pub viewpoint: Option<Viewpoint>,
    pub billboards: BTreeSet<u32>,
    /// By switch: the child that it shows, or `NONE`.
    pub chosen: FxHashMap<u32, u32>,
    /// The last edit to the tree's shape that `chosen` has seen, or `None` if a node has changed since.
    pub seen: Option<u64>,
    changed: Vec<u32>,
}

impl Switch {
    pub(crate) fn choice(&self, distance: Option<f32>) -> Option<usize> {
        match (self, distance) {
            (Self::Child(index), _) => Some(*index),
            (Self::Distance { ranges, .. }, Some(distance)) => {
                ranges.iter().position(|it| it.contains(&distance))
            }
            (Self::Distance { ranges, .. }, None) => {
                (0..ranges.len()).min_by(|&a, &b| ranges[a].start.total_cmp(&ranges[b].start))
            }
        }
    }
}

impl Billboard {
    pub(super) fn turn(self, placement: &mut Placement, anchor: DVec3, viewpoint: Viewpoint) {
        let column = |index: usize| Vec3::from(placement.rows.map(|row| row[index]));
        let (screen, own) = (Mat3::from_quat(viewpoint.rotation), [0, 1, 2].map(column));
        let to_eye = (viewpoint.position - anchor).as_vec3() - column(3);
        let (up, back) = match self {
            Self::Screen => (screen.y_axis, screen.z_axis),
            Self::Eye => {
                let back = to_eye.normalize_or(screen.z_axis);
                (back.cross(screen.x_axis).normalize_or(screen.y_axis), back)
            }
            Self::Upright => {
                let up = own[1].normalize_or(Vec3::Y);
                (up, to_eye.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector()))
            }
        };
        let axes = [if placement.mirrored { back.cross(up) } else { up.cross(back) }, up, back];
        for (index, row) in placement.rows.iter_mut().enumerate() {
            *row = Vec3::from([0, 1, 2].map(|axis| axes[axis][index] * own[axis].length()))
                .extend(row.w);
        }
    }
}

impl World {
    /// Brings it up to date as it is seen from somewhere or, with `None`, as it is by itself.
    pub fn settle_for(&mut self, tree: &Tree, viewpoint: Option<Viewpoint>) {
        if std::mem::replace(&mut self.outlook.viewpoint, viewpoint) != viewpoint {
            self.outlook.changed.extend(&self.outlook.billboards);
            self.outlook.seen = None;
        }
        self.settle_changes(tree);

        if self.outlook.seen == Some(tree.edits) {
            return;
        }
        let mut chosen = std::mem::take(&mut self.outlook.chosen);
        for (&slot, shown) in &mut chosen {
            let Some(switch) = tree.details(slot).and_then(|details| details.switch.as_deref())
            else {
                continue;
            };
            let distance = match (switch, viewpoint) {
                (Switch::Distance { center, .. }, Some(from)) => Some(
                    self.transform(slot)
                        .inverse()
                        .transform_point3(from.position)
                        .as_vec3()
                        .distance(*center),
                ),
                _ => None,
            };
            let child = switch
                .choice(distance)
                .and_then(|index| tree.children(slot).nth(index))
                .unwrap_or(NONE);
            self.outlook.changed.extend((std::mem::replace(shown, child) != child).then_some(slot));
        }
        self.outlook.chosen = chosen;
        self.settle_changes(tree);
        self.outlook.seen = Some(tree.edits);
    }

    fn settle_changes(&mut self, tree: &Tree) {
        while let Some(slot) = self.outlook.changed.pop() {
            self.invalidate(tree, slot);
        }
        self.settle(tree);
    }
}
