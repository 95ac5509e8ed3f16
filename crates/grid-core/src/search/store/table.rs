//! States numbered in the order they were met: a vector of them, and a hash table of their numbers.
//!
//! The table is open addressing with linear probing. A slot is 32 bits: the number plus 1 in as many low bits as the
//! table's size needs, and above them a tag from the hash, which avoids most comparisons of states.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use hashbrown::DefaultHashBuilder;

use crate::Limit;
use crate::limits::memory::{Memory, prefetch, room_for};

/// The slots of a new table.
const FEWEST: usize = 1 << 11;
/// A table of up to this many slots stays in the cache, with its items.
const CACHED: usize = 1 << 15;
/// Below this many slots its memory is no concern, so it grows faster and is kept emptier.
const SMALL: usize = 1 << 19;

fn room(slots: usize) -> usize {
    if slots <= SMALL {
        slots / 8 * 3
    } else {
        slots / 8 * 5
    }
}

/// Holds items of type `T`, which are found by their state `S`.
#[derive(Clone, Debug)]
pub(crate) struct Store<S, T = S> {
    items: Vec<T>,
    /// A power of two of them.
    slots: Vec<u32>,
    /// The most items before the table grows.
    room: usize,
    tag_mask: u32,
    hasher: DefaultHashBuilder,
    state: PhantomData<S>,
}

/// The slot for a state that is not stored. It is good until the store changes.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    slot: usize,
    tag: u32,
}

impl<S, T> Store<S, T> {
    pub(crate) fn new() -> Self {
        let (slots, hasher) = (vec![0; FEWEST], DefaultHashBuilder::default());
        Self {
            items: Vec::with_capacity(4096 / size_of::<T>().max(8)),
            slots,
            room: room(FEWEST),
            tag_mask: !(FEWEST as u32 - 1),
            hasher,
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

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.slots.len() - 1)
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & self.tag_mask
    }

    /// Whether lookups are quick enough one at a time.
    #[inline]
    pub(crate) fn fits_in_cache(&self) -> bool {
        self.slots.len() <= CACHED
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn hasher(&self) -> &DefaultHashBuilder {
        &self.hasher
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.slots[self.home(hash)]);
    }

    /// Starts to load the item that a probe would compare first.
    #[inline]
    pub(crate) fn prefetch_item(&self, hash: u64) {
        let slot = self.slots[self.home(hash)];
        // Without a branch, which would be mispredicted: the first item stands in where the tag differs.
        let number = std::hint::select_unpredictable(
            slot & self.tag_mask == self.tag(hash),
            slot & !self.tag_mask,
            1,
        );
        if let Some(item) = self.items.get((number as usize).saturating_sub(1)) {
            prefetch(item);
        }
    }

    /// Stores the item, for which there must be [room](Store::reserve), and returns its number.
    #[inline]
    pub(crate) fn fill(&mut self, vacancy: Vacancy, item: T) -> usize {
        self.items.push(item);
        self.slots[vacancy.slot] = vacancy.tag | self.items.len() as u32;
        self.items.len() - 1
    }
}

impl<S: Eq + Hash, T: Borrow<S>> Store<S, T> {
    #[inline]
    pub(crate) fn hash(&self, state: &S) -> u64 {
        self.hasher.hash_one(state)
    }

    /// The state's number, or else where it would go.
    #[expect(clippy::inline_always, reason = "it is the inner loop of every engine")]
    #[inline(always)]
    pub(crate) fn probe(&self, hash: u64, state: &S) -> Result<usize, Vacancy> {
        let (mut at, tag) = (self.home(hash), self.tag(hash));
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(Vacancy { slot: at, tag });
            }
            // Another tag leaves a number beyond the items.
            let number = ((slot ^ tag) as usize).wrapping_sub(1);
            if self
                .items
                .get(number)
                .is_some_and(|item| item.borrow() == state)
            {
                return Ok(number);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    pub(crate) fn find(&self, state: &S) -> Option<usize> {
        self.probe(self.hash(state), state).ok()
    }

    /// The item's number, which is that of an equal one if there is one.
    pub(crate) fn insert(&mut self, item: T, memory: &mut Memory) -> Result<usize, Limit> {
        self.reserve(1, memory)?;
        Ok(self
            .probe(self.hash(item.borrow()), item.borrow())
            .unwrap_or_else(|vacancy| self.fill(vacancy, item)))
    }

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

    /// Makes room for `more` items. The store stays whole if there is none.
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize, memory: &mut Memory) -> Result<(), Limit> {
        memory.reserve(&mut self.items, more)?;
        let wanted = self.items.len() + more;
        if wanted <= self.room {
            Ok(())
        } else {
            self.rebuild(wanted, memory)
        }
    }

    /// Drops the first items, and numbers the others from 0.
    pub(crate) fn forget(&mut self, count: usize, memory: &mut Memory) -> Result<(), Limit> {
        let before = self.items.len();
        self.items.drain(..count);
        self.rebuild(before, memory)
    }

    /// Makes the table anew from the items, so that two are never held at once.
    #[inline(never)]
    fn rebuild(&mut self, wanted: usize, memory: &mut Memory) -> Result<(), Limit> {
        const AHEAD: usize = 32;
        let mut count = FEWEST;
        while room(count) < wanted {
            count = count
                .checked_mul(if count < SMALL { 4 } else { 2 })
                .filter(|&count| count <= 1 << 31)
                .ok_or(Limit::Memory)?;
        }
        if count > self.slots.capacity() {
            memory.claim((count - self.slots.capacity()) * size_of::<u32>())?;
            room_for::<u32>(count - self.slots.capacity())?;
            self.slots = Vec::new();
        }
        self.slots.clear();
        self.slots.resize(count, 0);
        (self.room, self.tag_mask) = (room(count), !(count as u32 - 1));
        let mut hashes = [0; AHEAD];
        for number in 0..self.items.len() + AHEAD {
            if let Some(earlier) = number.checked_sub(AHEAD) {
                let hash = hashes[number % AHEAD];
                let mut at = self.home(hash);
                while self.slots[at] != 0 {
                    at = (at + 1) & (count - 1);
                }
                self.slots[at] = self.tag(hash) | (earlier as u32 + 1);
            }
            if let Some(item) = self.items.get(number) {
                hashes[number % AHEAD] = self.hash(item.borrow());
                self.prefetch(hashes[number % AHEAD]);
            }
        }
        Ok(())
    }
}
