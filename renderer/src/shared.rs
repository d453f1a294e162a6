//! What the asset handles have in common: identity, a lock, and revision numbers.
//!
//! Revisions come from one clock for the whole process, so one atomic load tells a renderer that
//! no asset has changed since it last looked.

use parking_lot::{RwLock, RwLockReadGuard};
use std::any::Any;
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Weak};

static EDITS: AtomicU64 = AtomicU64::new(1);
static DROPS: AtomicU64 = AtomicU64::new(0);
static IDS: AtomicU64 = AtomicU64::new(0);

/// A moment in the history of all edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Revision(u64);

impl Revision {
    /// No earlier than any edit that has been finished.
    pub fn now() -> Self {
        Self(EDITS.load(SeqCst))
    }

    /// Later than any before it.
    pub fn next() -> Self {
        Self(EDITS.fetch_add(1, SeqCst) + 1)
    }
}

/// How many assets have been dropped. While it stands still, no cache has anything to free.
pub fn drop_count() -> u64 {
    DROPS.load(SeqCst)
}

/// Unique in the process, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AssetId(pub u64);

/// A cheap handle to a value that many may read and edit.
pub struct Shared<T>(Arc<Cell<T>>);

struct Cell<T> {
    id: AssetId,
    state: RwLock<Revised<T>>,
}

impl<T> Drop for Cell<T> {
    fn drop(&mut self) {
        DROPS.fetch_add(1, SeqCst);
    }
}

/// The revision is inside the lock, so a reader who has seen the clock move waits for the edit.
pub struct Revised<T> {
    pub revision: Revision,
    value: T,
}

impl<T> Deref for Revised<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Send + Sync + 'static> Shared<T> {
    pub fn new(value: T) -> Self {
        let state = RwLock::new(Revised { revision: Revision::default(), value });
        Self(Arc::new(Cell { id: AssetId(IDS.fetch_add(1, SeqCst)), state }))
    }

    pub fn id(&self) -> AssetId {
        self.0.id
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Revised<T>> {
        self.0.state.read_recursive()
    }

    pub fn edit<R>(&self, change: impl FnOnce(&mut T, Revision) -> R) -> R {
        let state = &mut *self.0.state.write();
        state.revision = Revision::next();
        change(&mut state.value, state.revision)
    }

    pub fn downgrade(&self) -> WeakShared<T> {
        WeakShared(Arc::downgrade(&self.0))
    }

    pub fn watch(&self) -> Watch {
        Watch(self.downgrade().0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl<T> std::fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "#{}", self.0.id.0)
    }
}

/// A handle that does not keep its asset alive.
pub struct WeakShared<T>(Weak<Cell<T>>);

impl<T> WeakShared<T> {
    pub fn upgrade(&self) -> Option<Shared<T>> {
        self.0.upgrade().map(Shared)
    }

    pub fn is(&self, other: &Shared<T>) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&other.0)
    }
}

/// Tells when the last handle to an asset has gone, without being one.
pub struct Watch(Weak<dyn Any + Send + Sync>);

impl Watch {
    pub fn is_dropped(&self) -> bool {
        self.0.strong_count() == 0
    }
}

/// Which parts of an asset changed when, so that each renderer uploads only what it has missed.
pub struct ChangeLog<Part> {
    replaced: Revision,
    edits: Vec<(Revision, Part)>,
    union: fn(Part, Part) -> Part,
}

/// What a copy has missed.
#[derive(Debug, PartialEq)]
pub enum Change<Part> {
    Nothing,
    Part(Part),
    Everything,
}

impl<Part: Clone> ChangeLog<Part> {
    const LENGTH: usize = 8;

    pub fn new(union: fn(Part, Part) -> Part) -> Self {
        Self { replaced: Revision::default(), edits: vec![], union }
    }

    pub fn record(&mut self, revision: Revision, part: Part) {
        if self.edits.len() == Self::LENGTH {
            let (_, oldest) = self.edits.remove(0);
            self.edits[0].1 = (self.union)(oldest, self.edits[0].1.clone());
        }
        self.edits.reserve_exact(Self::LENGTH - self.edits.len());
        self.edits.push((revision, part));
    }

    pub fn record_replacement(&mut self, revision: Revision) {
        self.replaced = revision;
        self.edits.clear();
    }

    pub fn since(&self, seen: Revision) -> Change<Part> {
        if self.replaced > seen {
            return Change::Everything;
        }
        let missed = self.edits.iter().filter(|(revision, _)| *revision > seen);
        missed
            .map(|(_, part)| part.clone())
            .reduce(self.union)
            .map_or(Change::Nothing, Change::Part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_far_behind_misses_no_edit() {
        let mut log = ChangeLog::new(|a: u32, b| a | b);
        (0..20).for_each(|bit| log.record(Revision(bit + 1), 1 << bit));
        assert_eq!(log.since(Revision(0)), Change::Part((1 << 20) - 1));
        assert_eq!(log.since(Revision(18)), Change::Part(0b11 << 18));
        assert_eq!(log.since(Revision(20)), Change::Nothing);
        log.record_replacement(Revision(21));
        assert_eq!(log.since(Revision(20)), Change::Everything);
    }
}
