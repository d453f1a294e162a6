//! The order of translucent objects.
//!
//! Objects, and subtrees that sort as one, are *members* of the nearest such subtree above them, or
//! of the view. Members of one group are ordered by
//!
//! ```text
//!   priority | depth, far first (or place in the tree) | order of creation
//! ```
//!
//! All of it is for correctness. Nothing is reordered for speed: batches form afterwards.

use super::batcher::Item;
use super::frustum::Frustum;
use crate::radix::{self, Keyed, descending};
use crate::scene::tree::NONE;
use crate::scene::world::World;
use crate::{DepthSort, Sorting, View};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub struct SortedQueue {
    /// In order of creation.
    items: Vec<Item>,
    order: Vec<Keyed>,
    scratch: Vec<Keyed>,
    /// Some item is in a group or has a priority.
    overridden: bool,
    members: Vec<Member>,
    /// By the group's node: its members' place in `order`.
    groups: FxHashMap<u32, Range<usize>>,
    /// By node, within the subtrees that keep the order of the tree.
    tree_places: FxHashMap<u32, u32>,
    unfinished: Vec<Range<usize>>,
}

struct Member {
    node: u32,
    /// `None` for a group.
    item: Option<Item>,
    parent: u32,
    priority: i16,
    key: u32,
}

impl SortedQueue {
    pub fn clear(&mut self) {
        self.items.clear();
        self.order.clear();
        self.overridden = false;
    }

    #[inline]
    pub(super) fn push(&mut self, item: Item, world: &World, depth: f32) {
        let placement = &world.placements[item.node as usize];
        self.overridden |= (placement.group, placement.priority) != (NONE, 0);
        self.order.push(Keyed::new(descending(depth), self.items.len() as u32));
        self.items.push(item);
    }

    pub(super) fn sort_into(
        &mut self,
        sorted: &mut Vec<Item>,
        view: &View,
        frustum: &Frustum,
        world: &World,
        offsets: &[Vec3],
    ) {
        if !self.overridden {
            radix::sort(&mut self.order, &mut self.scratch);
            return sorted.extend(self.order.iter().map(|entry| self.items[entry.index()]));
        }
        self.list_members(view, frustum, world, offsets);
        self.order.clear();
        self.order.extend((0..self.members.len() as u32).map(|index| Keyed::new(0, index)));
        // The sort is stable, so the least important key goes first.
        let keys: [fn(&Member) -> u32; 3] =
            [|it| it.key, |it| (i32::from(it.priority) + 0x8000) as u32, |it| it.parent];
        for key in keys {
            self.order.iter_mut().for_each(|entry| {
                *entry = Keyed::new(key(&self.members[entry.index()]), entry.index() as u32)
            });
            radix::sort(&mut self.order, &mut self.scratch);
        }
        self.flatten_into(sorted);
    }

    fn list_members(&mut self, view: &View, frustum: &Frustum, world: &World, offsets: &[Vec3]) {
        let tree = &view.scene.tree;
        self.members.clear();
        self.groups.clear();
        self.tree_places.clear();
        for (&item, entry) in self.items.iter().zip(&self.order) {
            let placement = &world.placements[item.node as usize];
            let mut parent = placement.group;
            self.members.push(Member {
                node: item.node,
                item: Some(item),
                parent,
                priority: placement.priority,
                key: entry.key(),
            });
            while parent != NONE && self.groups.insert(parent, 0..0).is_none() {
                let node = parent;
                parent = world
                    .placements
                    .get(tree.parent(node) as usize)
                    .map_or(NONE, |above| above.group);
                // From the whole subtree, so that a part leaving the picture does not move it.
                let spans = world.shown_under(tree, node).map(|part| {
                    frustum.depth_span(world, part, part.center + offsets[part.space as usize])
                });
                let [near, far] =
                    spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
                let depth =
                    if view.depth_sort == DepthSort::Nearest { near } else { near.midpoint(far) };
                let priority = world.placements[node as usize].priority;
                self.members.push(Member {
                    node,
                    item: None,
                    parent,
                    priority,
                    key: descending(depth),
                });
            }
        }

        let keeps_tree_order =
            |group: u32| group != NONE && view.scene.sorting(group) == Sorting::TreeOrder;
        for &group in self.groups.keys().filter(|&&group| keeps_tree_order(group)) {
            let mut next = Some(group);
            for place in 0.. {
                let Some(node) = next else { break };
                // A group inside is one member here, and numbers its own subtree.
                let is_own = world.placements[node as usize].group == group;
                if node != group {
                    self.tree_places.insert(node, place);
                }
                next = tree.step(group, node, is_own);
            }
        }
        for member in self.members.iter_mut().filter(|member| keeps_tree_order(member.parent)) {
            member.key =
                if member.node == member.parent { 0 } else { self.tree_places[&member.node] };
        }
    }

    fn flatten_into(&mut self, sorted: &mut Vec<Item>) {
        let (parent_of, mut start) = (|entry: &Keyed| self.members[entry.index()].parent, 0);
        for siblings in self.order.chunk_by(|a, b| parent_of(a) == parent_of(b)) {
            self.groups.insert(parent_of(&siblings[0]), start..start + siblings.len());
            start += siblings.len();
        }
        self.unfinished.push(self.groups[&NONE].clone());
        while let Some(siblings) = self.unfinished.last_mut() {
            match siblings.next().map(|place| &self.members[self.order[place].index()]) {
                Some(Member { item: Some(item), .. }) => sorted.push(*item),
                Some(group) => self.unfinished.push(self.groups[&group.node].clone()),
                None => _ = self.unfinished.pop(),
            }
        }
    }
}
