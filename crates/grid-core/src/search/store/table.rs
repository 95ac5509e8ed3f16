//! A hash table of the places of states in a vector.
//!
//! It is open addressing over 2^k slots of 32 bits, in buckets of eight that are compared at once.
//! A bucket fills from the left, and overflows into the next. One hash of 32 bits gives both the first
//! bucket to try and a tag, which avoids most comparisons of states.
//!
//! ```text
//!         32 - k bits       k bits
//! hash   [    tag    |  bucket   | --- ]
//! slot   [    tag    |   number + 1    ]      0 is an empty slot
//! ```
//!
//! A small table is kept so empty that the first slot mostly settles a lookup, which is quicker than
//! comparing eight. So it probes slot by slot instead, from the one that all k bits name.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use wide::{CmpEq, i32x8};

use crate::Limit;
use crate::limits::memory::{Memory, prefetch, room_for};

/// The slots of a new table.
const FEWEST_SLOTS: usize = 1 << 11;
/// A table of up to this many slots stays in the cache, with its items.
const CACHED_SLOTS: usize = 1 << 15;
const MOST_SLOTS: usize = 1 << 31;
const BUCKET_SLOTS: usize = 8;

type Bucket = i32x8;

/// A bit for each slot of the bucket that has these bits under the mask.
#[inline]
fn matching(bucket: Bucket, bits: u32, mask: u32) -> u32 {
    let masked = bucket & i32x8::splat(mask as i32);
    masked.cmp_eq(i32x8::splat(bits as i32)).move_mask() as u32
}

#[inline]
fn first_empty(bucket: Bucket) -> Option<usize> {
    let empty = matching(bucket, 0, u32::MAX);
    (empty != 0).then_some(empty.trailing_zeros() as usize)
}

/// The slot of the lowest bit, or any slot if there is no bit.
#[inline]
fn first_of(bucket: &Bucket, matches: u32) -> u32 {
    bucket.as_array_ref()[matches.trailing_zeros() as usize % BUCKET_SLOTS] as u32
}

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
    /// Among the slots of all buckets.
    place: usize,
    tag: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    buckets: Vec<Bucket>,
    /// The most items before the table grows.
    capacity: usize,
    tag_mask: u32,
    /// Up to this many slots its memory is no concern, so it grows faster and is kept emptier.
    small_slots: usize,
    is_small: bool,
}

impl Table {
    pub(crate) fn new() -> Self {
        Self::one_of(1)
    }

    /// One of this many tables that share a search's states.
    pub(super) fn one_of(tables: usize) -> Self {
        let mut table = Self {
            buckets: vec![Bucket::default(); FEWEST_SLOTS / BUCKET_SLOTS],
            capacity: 0,
            tag_mask: !(FEWEST_SLOTS as u32 - 1),
            small_slots: (1 << 19) / tables,
            is_small: true,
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
        self.buckets.len() <= CACHED_SLOTS / BUCKET_SLOTS
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        (hash & !self.tag_mask) as usize / BUCKET_SLOTS
    }

    #[inline]
    fn after(&self, bucket: usize) -> usize {
        (bucket + 1) & (self.buckets.len() - 1)
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u32) {
        prefetch(&self.buckets[self.home(hash)]);
    }

    /// Starts to load the item that a probe would compare first, and returns its number, or else 0.
    #[inline]
    pub(super) fn prefetch_item<T>(&self, items: &[T], hash: u32) -> usize {
        let bucket = &self.buckets[self.home(hash)];
        let matches = matching(*bucket, hash & self.tag_mask, self.tag_mask);
        let link = first_of(bucket, matches) & !self.tag_mask;
        // A branch would be mispredicted half of the time.
        let link = std::hint::select_unpredictable(matches != 0, link, 1);
        let number = (link as usize).saturating_sub(1);
        if let Some(item) = items.get(number) {
            prefetch(item);
        }
        number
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
        if self.is_small {
            let is_state =
                |number: usize| items.get(number).is_some_and(|item| item.borrow() == state);
            return self.probe_slots(hash, is_state);
        }
        let tag = hash & self.tag_mask;
        let mut index = self.home(hash);
        loop {
            let bucket = &self.buckets[index];
            let mut matches = matching(*bucket, tag, self.tag_mask);
            while matches != 0 {
                // An empty slot matches a tag of 0, and leaves a number beyond the items.
                let number = ((first_of(bucket, matches) ^ tag) as usize).wrapping_sub(1);
                if items.get(number).is_some_and(|item| item.borrow() == state) {
                    return Ok(number);
                }
                matches &= matches - 1;
            }
            if let Some(slot) = first_empty(*bucket) {
                let place = index * BUCKET_SLOTS + slot;
                return Err(Vacancy { place, tag });
            }
            index = self.after(index);
        }
    }

    /// Linear probing. `is_state` is also given numbers beyond the items, where the tag differs.
    #[expect(clippy::inline_always, reason = "it is the inner loop of every engine")]
    #[inline(always)]
    fn probe_slots(&self, hash: u32, is_state: impl Fn(usize) -> bool) -> Result<usize, Vacancy> {
        let tag = hash & self.tag_mask;
        let slots: &[u32] = bytemuck::cast_slice(&self.buckets);
        let place_mask = !self.tag_mask as usize;
        let mut place = hash as usize & place_mask;
        loop {
            let content = slots[place];
            if content == 0 {
                return Err(Vacancy { place, tag });
            }
            let number = ((content ^ tag) as usize).wrapping_sub(1);
            if is_state(number) {
                return Ok(number);
            }
            place = (place + 1) & place_mask;
        }
    }

    /// Where a state that is known to be new would go.
    #[inline]
    fn vacancy(&self, hash: u32) -> Vacancy {
        if self.is_small
            && let Err(vacancy) = self.probe_slots(hash, |_| false)
        {
            return vacancy;
        }
        let tag = hash & self.tag_mask;
        let mut bucket = self.home(hash);
        loop {
            if let Some(slot) = first_empty(self.buckets[bucket]) {
                let place = bucket * BUCKET_SLOTS + slot;
                return Vacancy { place, tag };
            }
            bucket = self.after(bucket);
        }
    }

    #[inline]
    pub(super) fn fill(&mut self, vacancy: Vacancy, number: usize) {
        let slots: &mut [u32] = bytemuck::cast_slice_mut(&mut self.buckets);
        slots[vacancy.place] = vacancy.tag | (number as u32 + 1);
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
                self.fill(self.vacancy(item_hash), number);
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
        let buckets = slots / BUCKET_SLOTS;
        if buckets > self.buckets.capacity() {
            let more = buckets - self.buckets.capacity();
            memory.claim(more.saturating_mul(size_of::<Bucket>()))?;
            room_for::<Bucket>(buckets)?;
            self.buckets = Vec::new();
        }
        self.buckets.clear();
        self.buckets.resize(buckets, Bucket::default());
        self.capacity = self.capacity_of(slots);
        self.is_small = slots <= self.small_slots;
        self.tag_mask = !(slots as u32 - 1);
        Ok(())
    }
}
