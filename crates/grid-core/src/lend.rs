//! pathfinding wants an iterator of successors that does not borrow from the closure that made it.
//! Lending one buffer to each iterator in turn saves an allocation for every state.

use std::cell::Cell;

pub(crate) struct Lender<T>(Cell<Vec<T>>);

impl<T> Lender<T> {
    pub(crate) fn new() -> Self {
        Self(Cell::new(Vec::new()))
    }

    /// Iterates, in order, over what `fill` pushes.
    #[inline]
    pub(crate) fn lend(&self, fill: impl FnOnce(&mut Vec<T>)) -> Loan<'_, T> {
        let mut items = self.0.take();
        items.clear();
        fill(&mut items);
        items.reverse();
        Loan {
            items,
            lender: self,
        }
    }
}

pub(crate) struct Loan<'a, T> {
    items: Vec<T>,
    lender: &'a Lender<T>,
}

impl<T> Iterator for Loan<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.items.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.items.len(), Some(self.items.len()))
    }
}

impl<T> Drop for Loan<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.lender.0.set(std::mem::take(&mut self.items));
    }
}
