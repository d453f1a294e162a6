use crate::Quad;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

static REVISIONS: AtomicU64 = AtomicU64::new(1);

/// A frame's quads, written over those of the frame before. While they come out the same, as they do
/// for a still user interface, a backend need not upload them.
#[derive(Debug, Default)]
pub struct Quads {
    /// This frame's, and then the rest of the last frame's.
    list: Vec<Quad>,
    len: usize,
    revision: u64,
    is_revised: bool,
}

impl Quads {
    pub(crate) fn restart(&mut self) {
        self.list.truncate(self.len);
        (self.len, self.is_revised) = (0, false);
    }

    /// Appends what `make` gives. Once a frame is known to differ, that is built in place: a copy through
    /// the stack would stall on its many small stores.
    #[inline(always)]
    pub fn push_with(&mut self, make: impl FnOnce() -> Quad) {
        match self.list.get_mut(self.len) {
            Some(old) if self.is_revised => (*old, self.len) = (make(), self.len + 1),
            _ => self.push(make()),
        }
    }

    /// Appends a quad.
    #[inline]
    pub fn push(&mut self, quad: Quad) {
        if !self.is_revised
            && self
                .list
                .get(self.len)
                .is_none_or(|old| bytemuck::bytes_of(old) != bytemuck::bytes_of(&quad))
        {
            (self.revision, self.is_revised) = (REVISIONS.fetch_add(1, Relaxed), true);
        }
        match self.list.get_mut(self.len) {
            Some(old) => *old = quad,
            None => self.list.push(quad),
        }
        self.len += 1;
    }

    /// How many of the last frame's quads have not been written over yet.
    pub fn left_from_last_frame(&self) -> usize {
        self.list.len() - self.len
    }

    /// Appends the quads that the last frame had in the next `count` places, as far as it had any.
    pub fn repeat_last_frame(&mut self, count: usize) {
        self.len += count.min(self.left_from_last_frame());
    }

    /// Two lists with the same version hold the same quads.
    pub fn version(&self) -> (u64, usize) {
        (self.revision, self.len)
    }
}

impl std::ops::Deref for Quads {
    type Target = [Quad];

    #[inline]
    fn deref(&self) -> &[Quad] {
        &self.list[..self.len]
    }
}
