//! What there is to draw. A *part* is one mesh or label on one node. A *look* is a label, or a mesh and
//! material pair that any number of parts share, unless their node deforms it.

use super::pose::Pose;
use super::spheres::{NOWHERE, Spheres};
use super::tree::NONE;
use crate::mesh::Extent;
use crate::shared::{AssetId, Revision};
use crate::{Label, Material, Mesh, Topology};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Clone, Debug)]
pub enum Content {
    Mesh(Mesh, Material),
    Label(Box<Label>),
}

impl Content {
    /// Labels are never shared.
    fn key(&self) -> Option<(AssetId, AssetId)> {
        match self {
            Self::Mesh(mesh, material) => Some((mesh.0.id(), material.0.id())),
            Self::Label(_) => None,
        }
    }

    fn extent(&self) -> Option<Extent> {
        match self {
            Self::Mesh(mesh, _) => mesh.0.read().summary().extent,
            Self::Label(label) => Some(label.extent()),
        }
    }

    pub fn label(&self) -> Option<&Label> {
        if let Self::Label(label) = self { Some(label) } else { None }
    }
}

pub struct Look {
    pub content: Content,
    pub pose: Option<Box<Pose>>,
    pub extent: Option<Extent>,
    /// Its size in the world depends on the view, so only the view can cull it.
    pub keeps_screen_size: bool,
    /// Counts up as looks are first used. It tells this look from others that had its slot.
    pub serial: u64,
    users: u32,
}

/// What a view reads of each part that it can see: half a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Part {
    /// Of its bounding sphere, relative to the anchor of its space.
    pub center: Vec3,
    pub radius: f32,
    /// `NONE` once removed.
    pub node: u32,
    /// Twice its look's slot, plus 1 if its transform mirrors.
    pub variant: u32,
    pub layers: u32,
    pub space: u32,
}

impl Part {
    pub fn look(&self) -> usize {
        self.variant as usize / 2
    }
}

#[derive(Default)]
pub struct Parts {
    /// In order of creation, which settles ties. Removal leaves a gap, until gaps are the majority.
    pub list: Vec<Part>,
    pub spheres: Spheres,
    /// By node slot.
    of_node: Vec<Range<u32>>,
    gaps: usize,
    pub looks: Vec<Option<Look>>,
    look_slots: FxHashMap<(AssetId, AssetId), u32>,
    free_looks: Vec<u32>,
    pub looks_made: u64,
    meshes_seen: Revision,
    /// With the clock and `looks_made` when it was worked out.
    widest_line: (Option<f32>, (Revision, u64)),
}

impl Parts {
    pub fn of_node(&self, node: u32) -> Range<usize> {
        self.of_node
            .get(node as usize)
            .map_or(0..0, |range| range.start as usize..range.end as usize)
    }

    pub fn contents(&self, node: u32) -> impl Iterator<Item = &Content> {
        self.list[self.of_node(node)].iter().filter_map(|part| Some(&self.look_of(part)?.content))
    }

    pub fn len(&self) -> usize {
        self.list.len() - self.gaps
    }

    pub fn look_of(&self, part: &Part) -> Option<&Look> {
        self.looks[part.look()].as_ref()
    }

    /// No line or point is wider, in logical pixels. `None` if there are only faces.
    pub fn widest_line(&mut self) -> Option<f32> {
        let now = (Revision::now(), self.looks_made);
        if self.widest_line.1 != now {
            let widths = self.looks.iter().flatten().filter_map(|look| {
                let Content::Mesh(mesh, material) = &look.content else { return None };
                let material = material.0.read();
                (material.wireframe || mesh.0.read().data.topology != Topology::Triangles)
                    .then(|| material.drawn_width())
            });
            self.widest_line = (widths.reduce(f32::max), now);
        }
        self.widest_line.0
    }

    /// A part's mesh as it is posed, on the CPU, and its material.
    pub fn posed_mesh(&mut self, index: usize) -> Option<(Mesh, Material)> {
        let Look { content: Content::Mesh(mesh, material), pose, .. } =
            self.looks[self.list[index].look()].as_mut()?
        else {
            return None;
        };
        let posed = pose.as_mut().map_or(&*mesh, |pose| {
            pose.bake(mesh, 0);
            pose.shown(mesh, 0).0
        });
        Some((posed.clone(), material.clone()))
    }

    /// Replaces a node's parts. The caller must have the node placed again.
    pub fn assign(&mut self, node: u32, contents: impl Iterator<Item = Content>, is_posed: bool) {
        let (old, end) = (self.of_node(node), self.list.len());
        for content in contents {
            let variant = self.acquire(content, is_posed) * 2;
            self.list.push(Part {
                center: Vec3::ZERO,
                radius: 0.0,
                node,
                variant,
                layers: 0,
                space: 0,
            });
        }
        old.clone().for_each(|index| self.release(self.list[index].look()));

        let mut range = end..self.list.len();
        if range.len() == old.len() {
            // The node keeps its place in the order.
            self.list.copy_within(range, old.start);
            self.list.truncate(end);
            range = old;
        } else {
            self.gaps += old.len();
            for index in old {
                self.list[index].node = NONE;
                self.spheres.set(index, NOWHERE);
            }
        }
        self.spheres.resize(self.list.len());
        self.of_node.resize(self.of_node.len().max(node as usize + 1), 0..0);
        self.of_node[node as usize] =
            if range.is_empty() { 0..0 } else { range.start as u32..range.end as u32 };
        if self.gaps > self.len() {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        let mut kept = 0;
        for index in 0..self.list.len() {
            let part = self.list[index];
            let Some(range) = self.of_node.get_mut(part.node as usize) else { continue };
            if kept == 0 || self.list[kept - 1].node != part.node {
                range.start = kept as u32;
            }
            range.end = kept as u32 + 1;
            self.list[kept] = part;
            self.spheres.set(kept, self.spheres.get(index));
            kept += 1;
        }
        self.list.truncate(kept);
        self.spheres.resize(kept);
        (kept..kept.next_multiple_of(4)).for_each(|padding| self.spheres.set(padding, NOWHERE));
        self.gaps = 0;
    }

    fn acquire(&mut self, content: Content, is_posed: bool) -> u32 {
        let key = content.key().filter(|_| !is_posed);
        let slot = key.and_then(|key| self.look_slots.get(&key).copied()).unwrap_or_else(|| {
            self.looks_made += 1;
            let slot = self.free_looks.pop().unwrap_or(self.looks.len() as u32);
            self.look_slots.extend(key.map(|key| (key, slot)));
            self.looks.resize_with(self.looks.len().max(slot as usize + 1), || None);
            let keeps_screen_size =
                content.label().is_some_and(|label| label.world_scale.is_none());
            self.looks[slot as usize] = Some(Look {
                pose: (is_posed && content.label().is_none()).then(Box::default),
                extent: content.extent(),
                content,
                keeps_screen_size,
                serial: self.looks_made,
                users: 0,
            });
            slot
        });
        if let Some(look) = &mut self.looks[slot as usize] {
            look.users += 1;
        }
        slot
    }

    fn release(&mut self, slot: usize) {
        let unused = self.looks[slot].take_if(|look| {
            look.users -= 1;
            look.users == 0
        });
        if let Some(look) = unused {
            look.content
                .key()
                .filter(|_| look.pose.is_none())
                .inspect(|key| _ = self.look_slots.remove(key));
            self.free_looks.push(slot as u32);
        }
    }

    /// Catches up with edits to meshes. Says whether any extent changed, or any pose is out of date.
    pub fn refresh_extents(&mut self, resized: &mut Vec<bool>) -> bool {
        let now = Revision::now();
        if std::mem::replace(&mut self.meshes_seen, now) == now {
            return false;
        }
        resized.clear();
        resized.extend(self.looks.iter_mut().map(|look| {
            look.as_mut().filter(|look| look.content.label().is_none()).is_some_and(|look| {
                if let (Some(pose), Content::Mesh(source, _)) = (&look.pose, &look.content) {
                    return pose.source_revision != source.0.read().revision;
                }
                let extent = look.content.extent();
                std::mem::replace(&mut look.extent, extent) != extent
            })
        }));
        resized.contains(&true)
    }
}
