//! The transposition table: some of the states that were expanded, each with its least known cost.
//!
//! A state need not be expanded again at a higher cost, nor at the same cost in the same iteration.
//! No state of a best plan is ever left out for that, so the table changes the work and not the plan.

use std::hash::Hash;
use std::num::NonZeroU32;

use super::repeats::RepeatSample;
use crate::limits::memory::{Memory, prefetch};
use crate::search::store::hash;

/// Up to here its entries grow with the search. IDA* is chosen to save memory, so more must be earned.
const USUAL_BYTES: usize = 4 << 20;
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
    /// The [`tag`] of each entry. They fit in a nearer cache than the entries do, and most lookups
    /// end at a tag that differs.
    tags: Vec<u8>,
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
            tags: Vec::new(),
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

    /// Starts to load the tag and the entry of this hash.
    #[inline]
    pub(super) fn prefetch(&self, hash: u32) {
        let place = self.place(hash);
        if let Some(tag) = self.tags.get(place) {
            prefetch(tag);
            prefetch(&self.entries[place]);
        }
    }

    /// Whether the state need not be expanded at this cost.
    #[inline]
    pub(super) fn has_covered(&self, state: &S, hash: u32, cost: u64) -> bool {
        let place = self.place(hash);
        if self.tags.get(place) != Some(&tag(hash)) {
            return false;
        }
        let Some(entry) = &self.entries[place] else {
            return false;
        };
        entry.state == *state
            && (entry.cost < cost || entry.cost == cost && entry.iteration == self.iteration)
    }

    /// Notes that the state is expanded at this cost.
    #[inline]
    pub(super) fn note(&mut self, state: &S, hash: u32, cost: u64, memory: &mut Memory) {
        let iteration = self.iteration;
        let place = self.place(hash);
        match self.entries.get_mut(place) {
            Some(Some(entry)) => {
                entry.state.clone_from(state);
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
        if let Some(old_tag) = self.tags.get_mut(place) {
            *old_tag = tag(hash);
        }
        self.misses += 1;
        self.repeats.note(hash, iteration.get());
        if self.misses > FIRST_REVIEW.max(self.entries.len() / 2) {
            self.review_size(memory);
        }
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
        let is_worth_it = if bytes <= USUAL_BYTES {
            true
        } else if bytes / 2 <= USUAL_BYTES {
            self.repeats.exceeds(75)
        } else {
            // Routes meet all the time in this puzzle, so it grows until few repeats are left.
            self.repeats.exceeds(25)
        };
        if is_worth_it {
            self.grow_to(length, memory);
        }
    }

    /// One more bit of each hash now counts, so an entry stays or moves to the new half.
    fn grow_to(&mut self, length: usize, memory: &mut Memory) {
        let old_length = self.entries.len();
        let more = length - old_length;
        if memory.reserve(&mut self.entries, more).is_err()
            || memory.reserve(&mut self.tags, more).is_err()
        {
            self.most_bytes = 0;
            return;
        }
        self.entries.resize_with(length, || None);
        self.tags.resize(length, 0);
        for old_place in 0..old_length {
            if let Some(entry) = &self.entries[old_place] {
                let place = self.place(hash(&entry.state));
                self.entries.swap(old_place, place);
                self.tags.swap(old_place, place);
            }
        }
    }
}

/// The high bits of a hash. The low ones choose its place.
#[inline]
fn tag(hash: u32) -> u8 {
    (hash >> 24) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_hide_no_entry_while_the_table_grows() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut memory = Memory::new(usize::MAX);
        let mut table = Transpositions::new(usize::MAX);
        let mut covered = 0;
        for _ in 0..20_000 {
            let state = rng.u32(..10_000);
            let hash = hash(&state);
            let entry = table.entries.get(table.place(hash));
            let is_kept = matches!(entry, Some(Some(entry)) if entry.state == state);
            assert_eq!(table.has_covered(&state, hash, 1), is_kept);
            if is_kept {
                covered += 1;
            } else {
                table.note(&state, hash, 1, &mut memory);
            }
        }
        assert!(covered > 1000);
        assert!(table.entries.len() > 16 * FIRST_REVIEW);
    }
}
