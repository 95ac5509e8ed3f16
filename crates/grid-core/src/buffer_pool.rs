//! One buffer for all the iterators of successors that pathfinding asks for.
//!
//! pathfinding wants an iterator that does not borrow from the closure that made it. Handing one
//! buffer to each iterator in turn saves an allocation for every state.

use std::cell::Cell;

pub(crate) struct BufferPool<T>(Cell<Vec<T>>);

impl<T> BufferPool<T> {
    pub(crate) fn new() -> Self {
        Self(Cell::new(Vec::new()))
    }

    /// Iterates, in order, over what `fill` pushes.
    #[inline]
    pub(crate) fn iterate(&self, fill: impl FnOnce(&mut Vec<T>)) -> PooledIter<'_, T> {
        let mut items = self.0.take();
        items.clear();
        fill(&mut items);
        items.reverse();
        PooledIter { items, pool: self }
    }
}

/// It returns its buffer to the pool when it is dropped.
pub(crate) struct PooledIter<'a, T> {
    /// The next one last.
    items: Vec<T>,
    pool: &'a BufferPool<T>,
}

impl<T> Iterator for PooledIter<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.items.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.items.len(), Some(self.items.len()))
    }
}

impl<T> Drop for PooledIter<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.pool.0.set(std::mem::take(&mut self.items));
    }
}
