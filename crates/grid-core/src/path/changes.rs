//! The recent changes of a terrain, for the searches and fields that do not borrow it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A token that is equal to no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp(usize);

impl Stamp {
    pub(super) fn unique() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// One terrain at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Version {
    log: Stamp,
    changes: u64,
}

/// The indices of the cells that were changed last.
#[derive(Debug)]
pub(super) struct ChangeLog {
    version: Version,
    recent: VecDeque<u32>,
    /// After more changes than this, starting again is about as quick as catching up.
    capacity: usize,
}

impl ChangeLog {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            version: Version {
                log: Stamp::unique(),
                changes: 0,
            },
            recent: VecDeque::new(),
            capacity: (cells / 64).max(1024),
        }
    }

    pub(super) fn record(&mut self, index: usize) {
        if self.recent.len() == self.capacity {
            self.recent.pop_front();
        }
        self.recent.push_back(index as u32);
        self.version.changes += 1;
    }

    #[inline]
    pub(super) fn version(&self) -> Version {
        self.version
    }

    /// The changes after that moment; `None` if it is too long ago, or of another terrain.
    pub(super) fn since(&self, earlier: Version) -> Option<impl Iterator<Item = u32>> {
        if earlier.log != self.version.log {
            return None;
        }
        let count = usize::try_from(self.version.changes - earlier.changes).ok()?;
        let first = self.recent.len().checked_sub(count)?;
        Some(self.recent.range(first..).copied())
    }
}

/// A clone of a terrain goes its own way, so its versions are not the original's.
impl Clone for ChangeLog {
    fn clone(&self) -> Self {
        Self {
            capacity: self.capacity,
            ..Self::new(0)
        }
    }
}
