//! What the app has said of each node, in flat arrays indexed by slot. No walk recurses.

use super::node::{NodeId, Overrides};
use super::{pose::Deformation, variants::MaterialChoice};
use crate::metadata::Metadata;
use crate::{Lens, Light, Switch};
use glam::{Quat, Vec3};
use serde_json::Value;
use std::sync::Arc;

/// No node. It also marks the stamp of a free slot.
pub const NONE: u32 = u32::MAX;
pub const ROOT: u32 = 0;

/// All that moving a node touches, in 48 bytes.
#[derive(Clone, Copy)]
pub struct Local {
    pub rotation: Quat,
    pub translation: Vec3,
    /// Tells this node from others that have had its slot, here or in another scene.
    pub stamp: u32,
    pub scale: Vec3,
    pub parent: u32,
}

#[derive(Clone, Copy)]
struct Links {
    first_child: u32,
    last_child: u32,
    previous: u32,
    next: u32,
}

const UNLINKED: Links = Links { first_child: NONE, last_child: NONE, previous: NONE, next: NONE };

/// What few nodes have, or no frame needs.
#[derive(Default)]
pub struct Details {
    pub name: Option<String>,
    pub metadata: Option<Box<NodeMetadata>>,
    pub lens: Option<Lens>,
    pub light: Option<Light>,
    pub light_scope: Option<Vec<NodeId>>,
    pub deformation: Option<Deformation>,
    pub switch: Option<Box<Switch>>,
    pub choices: Vec<MaterialChoice>,
    pub overrides: Overrides,
    /// The slot of its origin in `World::anchors`, or 0 if it has none.
    pub space: u32,
}

/// A node's `extras`, and what its file says of the objects that it holds.
#[derive(Clone, Default, PartialEq)]
pub struct NodeMetadata {
    pub extras: Option<Arc<Value>>,
    pub camera: Metadata,
    pub light: Metadata,
    pub skin: Metadata,
}

#[derive(Default)]
pub struct Tree {
    pub locals: Vec<Local>,
    pub details: Vec<Option<Box<Details>>>,
    /// Counts changes to its shape.
    pub edits: u64,
    links: Vec<Links>,
    free: Vec<u32>,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.locals.len() - self.free.len()
    }

    #[inline]
    pub fn slot_of(&self, node: NodeId) -> Option<u32> {
        self.locals
            .get(node.slot as usize)
            .filter(|local| local.stamp == node.stamp)
            .map(|_| node.slot)
    }

    pub fn parent(&self, slot: u32) -> u32 {
        self.locals[slot as usize].parent
    }

    pub fn details(&self, slot: u32) -> Option<&Details> {
        self.details[slot as usize].as_deref()
    }

    pub fn details_mut(&mut self, slot: u32) -> &mut Details {
        self.details[slot as usize].get_or_insert_default()
    }

    /// Adds a node with no parent.
    pub fn insert(&mut self, local: Local) -> u32 {
        if let Some(slot) = self.free.pop() {
            (self.locals[slot as usize], self.links[slot as usize]) = (local, UNLINKED);
            return slot;
        }
        self.locals.push(local);
        self.details.push(None);
        self.links.push(UNLINKED);
        self.locals.len() as u32 - 1
    }

    /// Frees a slot but leaves its links, so that a walk of its subtree can go on.
    pub fn release(&mut self, slot: u32) {
        self.locals[slot as usize].stamp = NONE;
        self.details[slot as usize] = None;
        self.free.push(slot);
    }

    /// Makes a node that has no parent the last child of `parent`.
    pub fn attach(&mut self, slot: u32, parent: u32) {
        self.edits += 1;
        let previous = std::mem::replace(&mut self.links[parent as usize].last_child, slot);
        match previous {
            NONE => self.links[parent as usize].first_child = slot,
            _ => self.links[previous as usize].next = slot,
        }
        self.links[slot as usize] = Links { previous, next: NONE, ..self.links[slot as usize] };
        self.locals[slot as usize].parent = parent;
    }

    pub fn detach(&mut self, slot: u32) {
        self.edits += 1;
        let (Links { previous, next, .. }, parent) =
            (self.links[slot as usize], self.parent(slot) as usize);
        match previous {
            NONE => self.links[parent].first_child = next,
            _ => self.links[previous as usize].next = next,
        }
        match next {
            NONE => self.links[parent].last_child = previous,
            _ => self.links[next as usize].previous = previous,
        }
    }

    pub fn children(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(present(self.links[slot as usize].first_child), |&child| {
            present(self.links[child as usize].next)
        })
    }

    /// `slot`, its parent, and so on to the root.
    pub fn lineage(&self, slot: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(slot), |&slot| present(self.parent(slot)))
    }

    /// `top` and all below it, parents first.
    pub fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(top), move |&slot| self.step(top, slot, true))
    }

    /// The node after `slot` in a walk of `top`'s subtree. Without `descend`, `slot`'s own subtree
    /// is passed over.
    #[inline]
    pub fn step(&self, top: u32, mut slot: u32, descend: bool) -> Option<u32> {
        if descend && let Some(child) = present(self.links[slot as usize].first_child) {
            return Some(child);
        }
        while slot != top {
            if let Some(sibling) = present(self.links[slot as usize].next) {
                return Some(sibling);
            }
            slot = self.parent(slot);
        }
        None
    }
}

pub fn present(slot: u32) -> Option<u32> {
    (slot != NONE).then_some(slot)
}
