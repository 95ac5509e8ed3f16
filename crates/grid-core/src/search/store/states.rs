//! States numbered in the order they were met: a vector of them, and a table of their numbers.

use std::borrow::Borrow;
use std::hash::Hash;
use std::marker::PhantomData;

use super::table::{Table, Vacancy, hash};
use crate::Limit;
use crate::limits::memory::Memory;

/// Holds items of type `T`, which are found by their state `S`.
#[derive(Clone, Debug)]
pub(crate) struct Store<S, T = S> {
    items: Vec<T>,
    table: Table,
    state: PhantomData<S>,
}

impl<S, T> Store<S, T> {
    pub(crate) fn new() -> Self {
        Self {
            items: Vec::with_capacity(4096 / size_of::<T>().max(8)),
            table: Table::new(),
            state: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    /// The state in the item must stay equal.
    #[inline]
    pub(crate) fn item_mut(&mut self, number: usize) -> &mut T {
        &mut self.items[number]
    }

    pub(crate) fn into_items(self) -> Vec<T> {
        self.items
    }

    pub(crate) fn into_items_and_table(self) -> (Vec<T>, Table) {
        (self.items, self.table)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether lookups are quick enough one at a time.
    #[inline]
    pub(crate) fn fits_in_cache(&self) -> bool {
        self.table.fits_in_cache()
    }

    /// Starts to load the slot that a probe would read first.
    #[inline]
    pub(crate) fn prefetch(&self, hash: u32) {
        self.table.prefetch(hash);
    }

    /// Starts to load the item that a probe would compare first.
    #[inline]
    pub(crate) fn prefetch_item(&self, hash: u32) {
        self.table.prefetch_item(&self.items, hash);
    }

    /// Stores the item, for which there must be [room](Store::reserve), and returns its number.
    #[inline]
    pub(crate) fn fill(&mut self, vacancy: Vacancy, item: T) -> usize {
        let number = self.items.len();
        self.items.push(item);
        self.table.fill(vacancy, number);
        number
    }
}

impl<S: Eq + Hash, T: Borrow<S>> Store<S, T> {
    /// The first of each set of equal items.
    pub(crate) fn of(
        items: impl IntoIterator<Item = T>,
        memory: &mut Memory,
    ) -> Result<Self, Limit> {
        let mut store = Self::new();
        for item in items {
            store.insert(item, memory)?;
        }
        Ok(store)
    }

    /// The state's number, or else where it would go.
    #[expect(clippy::inline_always, reason = "it is the inner loop of every engine")]
    #[inline(always)]
    pub(crate) fn probe(&self, hash: u32, state: &S) -> Result<usize, Vacancy> {
        self.table.probe(&self.items, hash, state)
    }

    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.probe(hash(state), state).ok()
    }

    /// The item's number, which is that of an equal one if there is one.
    pub(crate) fn insert(&mut self, item: T, memory: &mut Memory) -> Result<usize, Limit> {
        self.reserve(1, memory)?;
        let state = item.borrow();
        Ok(match self.probe(hash(state), state) {
            Ok(number) => number,
            Err(vacancy) => self.fill(vacancy, item),
        })
    }

    /// Makes room for `more` items. The store stays whole if there is none.
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize, memory: &mut Memory) -> Result<(), Limit> {
        memory.reserve(&mut self.items, more)?;
        let wanted = self.items.len() + more;
        if wanted > self.table.capacity() {
            self.table.rebuild(&self.items, wanted, memory)?;
        }
        Ok(())
    }

    /// Drops the items, and keeps room for as many.
    pub(crate) fn clear(&mut self, memory: &mut Memory) -> Result<(), Limit> {
        let wanted = self.items.len();
        self.items.clear();
        self.table.rebuild(&self.items, wanted, memory)
    }
}
