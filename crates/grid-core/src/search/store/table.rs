//! States numbered in the order they were met: a vector of them, and a hash table of their numbers.
//!
//! ```text
//! hash     | bucket ............ | tag |          A bucket is eight slots in half a cache line, all compared at once.
//! slot                           | tag | number + 1 |   The number takes as many of 32 bits as the table needs.
//! ```
//!
//! A full bucket overflows into the next. Nothing is removed, so a bucket with an empty slot ends a probe.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use hashbrown::DefaultHashBuilder;
use wide::{CmpEq, i32x8};

use crate::Limit;
use crate::memory::{Memory, prefetch, room_for};

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Bucket([i32; 8]);

/// How many of a bucket's slots are used on average before the table grows.
const LOAD: usize = 6;

impl Bucket {
    /// A bit for each slot whose bits under `mask` are `wanted`.
    #[inline]
    fn matching(&self, mask: u32, wanted: u32) -> u32 {
        (i32x8::new(self.0) & i32x8::splat(mask as i32)).cmp_eq(i32x8::splat(wanted as i32)).move_mask()
            as u32
    }

    #[inline]
    fn empty(&self) -> u32 {
        self.matching(u32::MAX, 0)
    }
}

/// Holds items of type `T`, which are found by their state `S`.
#[derive(Clone, Debug)]
pub(crate) struct Store<S, T = S> {
    items: Vec<T>,
    /// A power of two of them.
    buckets: Vec<Bucket>,
    tag_mask: u32,
    hasher: DefaultHashBuilder,
    state: PhantomData<S>,
}

/// The slot for a state that is not stored. It is good until the store changes.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy {
    bucket: usize,
    slot: usize,
    tag: u32,
}

impl<S, T> Store<S, T> {
    pub(crate) fn new() -> Self {
        let (buckets, hasher) = (vec![Bucket::default(); 32], DefaultHashBuilder::default());
        Self { items: Vec::new(), buckets, tag_mask: !255, hasher, state: PhantomData }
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
        (hash >> 32) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets[self.home(hash)]);
    }

    /// Starts to load the item that a probe would compare first.
    #[inline]
    pub(crate) fn prefetch_item(&self, hash: u64) {
        let bucket = &self.buckets[self.home(hash)];
        let first = bucket.matching(self.tag_mask, hash as u32 & self.tag_mask).trailing_zeros();
        let number = (bucket.0[first as usize % 8] as u32 & !self.tag_mask).wrapping_sub(1);
        // Without a branch, which would be a guess: the first item stands in where there is no match.
        if let Some(item) = self.items.get(std::hint::select_unpredictable(first < 8, number, 0) as usize) {
            prefetch(item);
        }
    }

    /// Stores the item, for which there must be [room](Store::reserve), and returns its number.
    #[inline]
    pub(crate) fn fill(&mut self, vacancy: Vacancy, item: T) -> usize {
        self.items.push(item);
        self.buckets[vacancy.bucket].0[vacancy.slot % 8] = (vacancy.tag | self.items.len() as u32) as i32;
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
        let (mut at, tag) = (self.home(hash), hash as u32 & self.tag_mask);
        loop {
            let bucket = &self.buckets[at];
            let empty = bucket.empty();
            let mut alike = bucket.matching(self.tag_mask, tag) & !empty;
            while alike != 0 {
                let number =
                    (bucket.0[alike.trailing_zeros() as usize % 8] as u32 & !self.tag_mask) as usize - 1;
                if self.items[number].borrow() == state {
                    return Ok(number);
                }
                alike &= alike - 1;
            }
            if empty != 0 {
                return Err(Vacancy { bucket: at, slot: empty.trailing_zeros() as usize, tag });
            }
            at = (at + 1) & (self.buckets.len() - 1);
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

    pub(crate) fn of(items: impl IntoIterator<Item = T>, memory: &mut Memory) -> Result<Self, Limit> {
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
        if wanted <= LOAD * self.buckets.len() {
            return Ok(());
        }
        // Memory is no concern in a small table, and growing is a good part of the time.
        self.rebuild(if wanted < 1 << 17 { 2 * wanted } else { wanted }, memory)
    }

    /// Drops the first items, and numbers the others from 0.
    pub(crate) fn forget(&mut self, count: usize, memory: &mut Memory) -> Result<(), Limit> {
        let before = self.items.len();
        self.items.drain(..count);
        self.rebuild(before, memory)
    }

    /// Makes the table anew from the items, so that two are never held at once.
    #[inline(never)]
    fn rebuild(&mut self, room: usize, memory: &mut Memory) -> Result<(), Limit> {
        const AHEAD: usize = 32;
        let count = room.div_ceil(LOAD).next_power_of_two().max(32);
        let slots = u32::try_from(8 * count).map_err(|_| Limit::Memory)?;
        if count > self.buckets.capacity() {
            memory.claim((count - self.buckets.capacity()) * size_of::<Bucket>())?;
            room_for::<Bucket>(count - self.buckets.capacity())?;
            self.buckets = Vec::new();
        }
        self.buckets.clear();
        self.buckets.resize(count, Bucket::default());
        self.tag_mask = !(slots - 1);
        let mut hashes = [0; AHEAD];
        for number in 0..self.items.len() + AHEAD {
            if let Some(earlier) = number.checked_sub(AHEAD) {
                let hash = hashes[number % AHEAD];
                let mut at = self.home(hash);
                while self.buckets[at].0[7] != 0 {
                    at = (at + 1) & (count - 1);
                }
                let slot = self.buckets[at].empty().trailing_zeros() as usize;
                self.buckets[at].0[slot % 8] = (hash as u32 & self.tag_mask | (earlier as u32 + 1)) as i32;
            }
            if let Some(item) = self.items.get(number) {
                hashes[number % AHEAD] = self.hash(item.borrow());
                self.prefetch(hashes[number % AHEAD]);
            }
        }
        Ok(())
    }
}
