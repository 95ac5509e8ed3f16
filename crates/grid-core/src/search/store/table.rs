//! A hash table of the places of states in a vector.
//!
//! It is open addressing with linear probing, over 2^k slots of 32 bits. One hash of 32 bits gives
//! both the first slot to try and a tag, which avoids most comparisons of states.
//!
//! ```text
//!         32 - k bits     k bits
//! hash   [    tag    |     home    ]
//! slot   [    tag    |  number + 1 ]      0 is an empty slot
//! ```

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::Limit;
use crate::limits::memory::{Memory, prefetch, room_for};

/// The slots of a new table.
const FEWEST_SLOTS: usize = 1 << 11;
/// A table of up to this many slots stays in the cache, with its items.
const CACHED_SLOTS: usize = 1 << 15;
const MOST_SLOTS: usize = 1 << 31;

/// The same on every run, so that nothing that depends on it varies.
#[inline]
pub(super) fn long_hash<S: Hash>(state: &S) -> u64 {
    FixedState::default().hash_one(state)
}

/// The part of the [`long_hash`] that a table uses.
#[inline]
pub(crate) fn hash<S: Hash>(state: &S) -> u32 {
    long_hash(state) as u32
}

/// The slot for a state that is not stored. It is good until the table changes.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    slot: usize,
    tag: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    slots: Vec<u32>,
    /// The most items before the table grows.
    capacity: usize,
    tag_mask: u32,
    /// Up to this many slots its memory is no concern, so it grows faster and is kept emptier.
    small_slots: usize,
}

impl Table {
    pub(crate) fn new() -> Self {
        Self::one_of(1)
    }

    /// One of this many tables that share a search's states.
    pub(super) fn one_of(tables: usize) -> Self {
        let mut table = Self {
            slots: vec![0; FEWEST_SLOTS],
            capacity: 0,
            tag_mask: !(FEWEST_SLOTS as u32 - 1),
            small_slots: (1 << 19) / tables,
        };
        table.capacity = table.capacity_of(FEWEST_SLOTS);
        table
    }

    fn capacity_of(&self, slots: usize) -> usize {
        let eighths = if slots <= self.small_slots { 3 } else { 5 };
        slots / 8 * eighths
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// Whether lookups are quick enough one at a time.
    #[inline]
    pub(super) fn fits_in_cache(&self) -> bool {
        self.slots.len() <= CACHED_SLOTS
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        (hash & !self.tag_mask) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        (slot + 1) & (self.slots.len() - 1)
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(&self.slots[self.home(hash)]);
    }

    /// The number of the item that a probe would compare first, or else 0.
    #[inline]
    pub(super) fn likely_number(&self, hash: u32) -> usize {
        let slot = self.slots[self.home(hash)];
        let has_tag = (slot ^ hash) & self.tag_mask == 0;
        // A branch would be mispredicted half of the time.
        let link = std::hint::select_unpredictable(has_tag, slot & !self.tag_mask, 1);
        (link as usize).saturating_sub(1)
    }

    /// The state's number among the items, or else where it would go.
    #[expect(clippy::inline_always, reason = "it is the inner loop of every engine")]
    #[inline(always)]
    pub(crate) fn probe<S: Eq, T: Borrow<S>>(
        &self,
        items: &[T],
        hash: u32,
        state: &S,
    ) -> Result<usize, Vacancy> {
        let tag = hash & self.tag_mask;
        let mut slot = self.home(hash);
        loop {
            let content = self.slots[slot];
            if content == 0 {
                return Err(Vacancy { slot, tag });
            }
            // Another tag leaves a number beyond the items.
            let number = ((content ^ tag) as usize).wrapping_sub(1);
            if items.get(number).is_some_and(|item| item.borrow() == state) {
                return Ok(number);
            }
            slot = self.after(slot);
        }
    }

    #[inline]
    pub(super) fn fill(&mut self, vacancy: Vacancy, number: usize) {
        self.slots[vacancy.slot] = vacancy.tag | (number as u32 + 1);
    }

    /// Makes the table anew from the items, with room for `wanted` of them.
    ///
    /// The old slots go first, so that two tables are never held at once. At an error it is unchanged.
    #[inline(never)]
    pub(crate) fn rebuild<S: Hash, T: Borrow<S>>(
        &mut self,
        items: &[T],
        wanted: usize,
        memory: &mut Memory,
    ) -> Result<(), Limit> {
        /// The items whose slots are loaded together.
        const GROUP: usize = 32;

        self.empty_for(wanted, memory)?;
        let mut number = 0;
        for group in items.chunks(GROUP) {
            let mut hashes = [0; GROUP];
            for (item, item_hash) in group.iter().zip(&mut hashes) {
                *item_hash = hash(item.borrow());
                self.prefetch(*item_hash);
            }
            for &item_hash in &hashes[..group.len()] {
                let mut slot = self.home(item_hash);
                while self.slots[slot] != 0 {
                    slot = self.after(slot);
                }
                let tag = item_hash & self.tag_mask;
                self.fill(Vacancy { slot, tag }, number);
                number += 1;
            }
        }
        Ok(())
    }

    fn empty_for(&mut self, wanted: usize, memory: &mut Memory) -> Result<(), Limit> {
        let mut slots = FEWEST_SLOTS;
        while self.capacity_of(slots) < wanted {
            if slots == MOST_SLOTS {
                return Err(Limit::Memory);
            }
            slots *= if slots < self.small_slots { 4 } else { 2 };
        }
        if slots > self.slots.capacity() {
            let more = slots - self.slots.capacity();
            memory.claim(more.saturating_mul(size_of::<u32>()))?;
            room_for::<u32>(slots)?;
            self.slots = Vec::new();
        }
        self.slots.clear();
        self.slots.resize(slots, 0);
        self.capacity = self.capacity_of(slots);
        self.tag_mask = !(slots as u32 - 1);
        Ok(())
    }
}
