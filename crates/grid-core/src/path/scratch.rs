//! The memory of a query, which the next one takes over.

use std::collections::BinaryHeap;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::frontier::Frontier;
use super::jump_map::JumpPoint;
use super::tree::Tree;
use crate::limits::memory::zeros;
use crate::{Limit, Meter, Pos};

/// The cells that are cleared between two looks at the clock.
const CLEARING_BATCH: usize = 2048;

/// A cell, and the number of the step that leads to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) index: u32,
    pub(super) cell: Pos,
    pub(super) step: u8,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub(super) tree: Tree,
    /// The cells that the tree has reached, perhaps several times each, so that clearing it costs
    /// no more than filling it did.
    pub(super) reached: Vec<u32>,
    /// By index, for the searches whose parents are not one of eight steps away.
    pub(super) parents: Vec<u32>,
    pub(super) frontier: Frontier,
    /// The stacks of Hadlock's algorithm: with the fewest detours, and with one more.
    pub(super) visits: [Vec<Visit>; 2],
    pub(super) jump_points: BinaryHeap<JumpPoint>,
    /// The jump points whose total is the least, which need no heap.
    pub(super) tied_jump_points: Vec<JumpPoint>,
    /// The goals that were asked for.
    pub(super) goals: Vec<Pos>,
    /// The indices of those that can be reached, in order.
    pub(super) targets: Vec<u32>,
}

impl Scratch {
    /// The tree, and either the parents or the list of reached cells.
    pub(super) const BYTES_PER_CELL: usize = Tree::BYTES_PER_CELL + size_of::<u32>();

    /// Makes the tree an empty one of this many cells.
    #[inline]
    pub(super) fn prepare(&mut self, cells: usize, meter: &mut Meter<'_>) -> Result<(), Limit> {
        if Self::BYTES_PER_CELL.saturating_mul(cells) > meter.memory.free() {
            return Err(Limit::Memory);
        }
        if self.parents.len() != cells {
            self.reached.clear();
            self.parents = Vec::new();
            self.tree = Tree::new(cells)?;
            self.parents = zeros(cells)?;
        }
        self.clear(meter)
    }

    /// Empties the tree. If the meter stops that, a later call does the rest.
    #[inline]
    pub(super) fn clear(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        loop {
            let left = self.reached.len().saturating_sub(CLEARING_BATCH);
            for index in self.reached.drain(left..) {
                self.tree.forget(index as usize);
            }
            if left == 0 {
                return Ok(());
            }
            meter.tick(0)?;
        }
    }

    /// A sample of the frontier, of a size that takes no time to look through.
    pub(super) fn reached_last(&self) -> impl Iterator<Item = usize> {
        self.reached
            .iter()
            .rev()
            .take(2048)
            .map(|&index| index as usize)
    }

    /// Gives up the tables, which a search that ran out of memory may have left half written.
    pub(super) fn discard_tables(&mut self) {
        *self = Self {
            goals: std::mem::take(&mut self.goals),
            ..Self::default()
        };
    }
}

/// The memory that no query is using. Clones share it.
#[derive(Clone, Debug, Default)]
#[expect(clippy::vec_box, reason = "each is moved twice a query")]
pub(super) struct Pool(Arc<Mutex<Vec<Box<Scratch>>>>);

impl Pool {
    #[inline]
    pub(super) fn lease(&self) -> Lease {
        let spare = self.spares().pop();
        Lease {
            scratch: Some(spare.unwrap_or_default()),
            pool: self.clone(),
        }
    }

    #[expect(clippy::vec_box, reason = "each is moved twice a query")]
    #[inline]
    fn spares(&self) -> MutexGuard<'_, Vec<Box<Scratch>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A [`Scratch`] that goes back to its pool when it is dropped.
#[derive(Debug)]
pub(super) struct Lease {
    scratch: Option<Box<Scratch>>,
    pool: Pool,
}

impl Deref for Lease {
    type Target = Scratch;

    #[inline]
    fn deref(&self) -> &Scratch {
        self.scratch.as_ref().expect("it is there until the drop")
    }
}

impl DerefMut for Lease {
    #[inline]
    fn deref_mut(&mut self) -> &mut Scratch {
        self.scratch.as_mut().expect("it is there until the drop")
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.spares().extend(self.scratch.take());
    }
}
