//! The transposition table: some of the states that were expanded, each with its least known cost.
//!
//! A state need not be expanded again at a higher cost, nor at the same cost in the same iteration.
//! No state of a best plan is ever left out for that, so the table changes the work and not the plan.

use std::hash::Hash;
use std::num::NonZeroU32;

use super::repeats::RepeatSample;
use crate::limits::memory::Memory;
use crate::search::store::hash;

/// Up to here it grows with the search. A larger table misses the cache, and must earn that.
const CACHED_BYTES: usize = 256 << 10;
const MOST_BYTES_WITHOUT_LIMIT: usize = 1 << 30;
/// A shorter search does not pay for a table.
const FIRST_REVIEW: usize = 128;

struct Entry<S> {
    state: S,
    cost: u64,
    iteration: NonZeroU32,
}

pub(super) struct Transpositions<S> {
    /// A power of two of them, or none. A newer entry replaces an older.
    entries: Vec<Option<Entry<S>>>,
    iteration: NonZeroU32,
    most_bytes: usize,
    /// Since the size was last reviewed.
    misses: usize,
    repeats: RepeatSample,
}

impl<S: Clone + Eq + Hash> Transpositions<S> {
    /// For a search that may take this many bytes in all.
    pub(super) fn new(memory_cap: usize) -> Self {
        let most_bytes = match memory_cap {
            usize::MAX => MOST_BYTES_WITHOUT_LIMIT,
            cap => cap / 2,
        };
        Self {
            entries: Vec::new(),
            iteration: NonZeroU32::MIN,
            most_bytes,
            misses: 0,
            repeats: RepeatSample::default(),
        }
    }

    pub(super) fn begin_iteration(&mut self) {
        if let Some(next) = self.iteration.checked_add(1) {
            self.iteration = next;
        } else {
            self.entries.fill_with(|| None);
            self.iteration = NonZeroU32::MIN;
        }
    }

    #[inline]
    fn place(&self, hash: u32) -> usize {
        hash as usize & self.entries.len().wrapping_sub(1)
    }

    /// Notes the state, and tells whether it must be expanded.
    #[inline]
    pub(super) fn visit(&mut self, state: &S, hash: u32, cost: u64, memory: &mut Memory) -> bool {
        let iteration = self.iteration;
        let place = self.place(hash);
        match self.entries.get_mut(place) {
            Some(Some(entry)) => {
                if entry.state == *state {
                    if entry.cost < cost || entry.cost == cost && entry.iteration == iteration {
                        return false;
                    }
                } else {
                    entry.state.clone_from(state);
                }
                entry.cost = cost;
                entry.iteration = iteration;
            }
            Some(empty) => {
                *empty = Some(Entry {
                    state: state.clone(),
                    cost,
                    iteration,
                });
            }
            None => {}
        }
        self.misses += 1;
        self.repeats.note(hash, iteration.get());
        if self.misses > FIRST_REVIEW.max(self.entries.len() / 2) {
            self.review_size(memory);
        }
        true
    }

    /// Grows if it is small, or if a larger one would save most of the work.
    #[cold]
    fn review_size(&mut self, memory: &mut Memory) {
        self.misses = 0;
        let length = (2 * self.entries.len()).max(8 * FIRST_REVIEW);
        let bytes = length.saturating_mul(size_of::<Option<Entry<S>>>());
        if bytes > self.most_bytes {
            return;
        }
        let is_worth_it = if bytes <= CACHED_BYTES {
            true
        } else if bytes / 2 <= CACHED_BYTES {
            self.repeats.exceeds(97)
        } else {
            // It misses the cache already, so a smaller saving pays.
            self.repeats.exceeds(25)
        };
        if is_worth_it {
            self.grow_to(length, memory);
        }
    }

    /// One more bit of each hash now counts, so an entry stays or moves to the new half.
    fn grow_to(&mut self, length: usize, memory: &mut Memory) {
        let old_length = self.entries.len();
        if memory
            .reserve(&mut self.entries, length - old_length)
            .is_err()
        {
            self.most_bytes = 0;
            return;
        }
        self.entries.resize_with(length, || None);
        for old_place in 0..old_length {
            if let Some(entry) = &self.entries[old_place] {
                let place = self.place(hash(&entry.state));
                self.entries.swap(old_place, place);
            }
        }
    }
}
