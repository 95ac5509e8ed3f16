//! Fills a pattern database: Dijkstra's algorithm from the goals, with a bucket for each cost.
//!
//! The states of the cheapest bucket are expanded in chunks, on any number of threads, which all
//! lower the entries of one shared table. An entry ends as the least cost whichever thread comes
//! first, and a state is expanded once, at that cost. So neither the table nor the count of states
//! depends on the threads.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::Duration;

use crate::limits::memory::prefetch;
use crate::search::space::{Bidirectional, Indexed};
use crate::search::successors::Successors;
use crate::{Limit, Limits, Meter};

/// The entry of a state from which no goal can be reached.
pub(super) const UNREACHED: u8 = u8::MAX;
/// Any higher cost is kept as this.
const MOST_COST: u8 = UNREACHED - 1;

/// The states of a bucket that one thread takes at a time.
const CHUNK: usize = 256;
/// A chunk follows free moves itself, while their entries are in the cache, up to this many states.
const MOST_EXPANDED_IN_CHUNK: u64 = 16 * CHUNK as u64;
/// The limits are looked at between rounds, whose chunks are doubled or halved to take this long.
const ROUND_TIME: Duration = Duration::from_millis(10);
const MOST_CHUNKS_IN_ROUND: usize = 512;

/// A puzzle seen backwards, with numbers for states.
pub(super) trait Backwards {
    /// Scratch memory for one thread.
    type Buffer: Default;

    fn state_count(&self) -> u64;

    fn goals(&self) -> Vec<u64>;

    /// Calls `visit(earlier, cost)` for each move into this state.
    fn moves_into(&self, index: u64, buffer: &mut Self::Buffer, visit: impl FnMut(u64, u64));
}

/// A puzzle that lists its predecessors.
pub(super) struct ByPredecessors<'a, P: ?Sized>(pub(super) &'a P);

impl<P: Indexed + Bidirectional + ?Sized> Backwards for ByPredecessors<'_, P> {
    type Buffer = Successors<P::Move, P::State>;

    fn state_count(&self) -> u64 {
        self.0.state_count()
    }

    fn goals(&self) -> Vec<u64> {
        let goals = self.0.goals();
        goals.iter().map(|goal| self.0.index(goal)).collect()
    }

    #[inline]
    fn moves_into(&self, index: u64, buffer: &mut Self::Buffer, mut visit: impl FnMut(u64, u64)) {
        let state = self.0.state_at(index);
        self.0.predecessors(&state, buffer);
        for earlier in buffer.drain_with_costs(|step, from| self.0.cost(from, step, &state)) {
            visit(self.0.index(&earlier.state), earlier.cost);
        }
    }
}

/// A puzzle in which every move can be undone at the same cost.
pub(super) struct Reversible<'a, P: ?Sized> {
    pub(super) puzzle: &'a P,
    pub(super) goal: u64,
}

impl<P: Indexed + ?Sized> Backwards for Reversible<'_, P> {
    type Buffer = Successors<P::Move, P::State>;

    fn state_count(&self) -> u64 {
        self.puzzle.state_count()
    }

    fn goals(&self) -> Vec<u64> {
        vec![self.goal]
    }

    #[inline]
    fn moves_into(&self, index: u64, buffer: &mut Self::Buffer, mut visit: impl FnMut(u64, u64)) {
        let state = self.puzzle.state_at(index);
        self.puzzle.successors(&state, buffer);
        for next in buffer.drain_with_costs(|step, to| self.puzzle.cost(&state, step, to)) {
            visit(self.puzzle.index(&next.state), next.cost);
        }
    }
}

/// The entries, by the calling thread.
pub(super) fn fill(puzzle: &impl Backwards, limits: Limits) -> Result<Vec<u8>, Limit> {
    fill_by(puzzle, limits, |round| {
        let chunks = round.states.chunks(CHUNK);
        chunks.map(|chunk| round.expand(puzzle, chunk)).collect()
    })
}

/// The entries, by all of rayon's threads.
#[cfg(feature = "rayon")]
pub(super) fn par_fill(puzzle: &(impl Backwards + Sync), limits: Limits) -> Result<Vec<u8>, Limit> {
    use rayon::prelude::*;

    fill_by(puzzle, limits, |round| {
        let chunks = round.states.par_chunks(CHUNK);
        chunks.map(|chunk| round.expand(puzzle, chunk)).collect()
    })
}

fn fill_by(
    puzzle: &impl Backwards,
    limits: Limits,
    expand: impl Fn(&Round<'_>) -> Vec<Expansion>,
) -> Result<Vec<u8>, Limit> {
    let mut meter = Meter::new(limits);
    let entries = unreached_entries(puzzle.state_count(), &mut meter)?;
    let mut buckets = vec![Vec::new(); usize::from(UNREACHED)];
    for goal in puzzle.goals() {
        if lower(&entries[goal as usize], 0) {
            meter.memory.push(&mut buckets[0], goal as u32)?;
        }
    }

    let mut chunks_in_round = 1;
    for cost in 0..=MOST_COST {
        let bucket = usize::from(cost);
        while !buckets[bucket].is_empty() {
            let began = meter.stats().elapsed;
            let left = buckets[bucket]
                .len()
                .saturating_sub(chunks_in_round * CHUNK);
            let expansions = expand(&Round {
                entries: &entries,
                states: &buckets[bucket][left..],
                cost,
            });
            buckets[bucket].truncate(left);
            for expansion in expansions {
                meter.tick(expansion.expanded)?;
                for reached in expansion.reached {
                    let later_bucket = &mut buckets[usize::from(reached.cost)];
                    meter.memory.push(later_bucket, reached.index)?;
                }
            }
            chunks_in_round = if meter.stats().elapsed.saturating_sub(began) < ROUND_TIME {
                (chunks_in_round * 2).min(MOST_CHUNKS_IN_ROUND)
            } else {
                chunks_in_round.div_ceil(2)
            };
        }
        meter.memory.release(std::mem::take(&mut buckets[bucket]));
    }
    Ok(entries.into_iter().map(AtomicU8::into_inner).collect())
}

fn unreached_entries(count: u64, meter: &mut Meter<'_>) -> Result<Vec<AtomicU8>, Limit> {
    /// Touching this many bytes takes some milliseconds.
    const BETWEEN_POLLS: usize = 1 << 24;

    if count > 1 << 32 {
        return Err(Limit::Memory);
    }
    let count = usize::try_from(count).map_err(|_| Limit::Memory)?;
    let mut entries = Vec::new();
    meter.memory.reserve(&mut entries, count)?;
    while entries.len() < count {
        meter.tick(0)?;
        let length = count.min(entries.len().saturating_add(BETWEEN_POLLS));
        entries.resize_with(length, || AtomicU8::new(UNREACHED));
    }
    Ok(entries)
}

/// Lowers an entry to `cost`, and tells whether it was higher. Of several threads, one is told so.
#[inline]
fn lower(entry: &AtomicU8, cost: u8) -> bool {
    let lowered = |old| (cost < old).then_some(cost);
    entry.fetch_update(Relaxed, Relaxed, lowered).is_ok()
}

/// Some states of one bucket.
struct Round<'a> {
    entries: &'a [AtomicU8],
    states: &'a [u32],
    cost: u8,
}

/// What came of one chunk.
struct Expansion {
    expanded: u64,
    /// The states whose entries it lowered, and that are still to be expanded.
    reached: Vec<Reached>,
}

struct Reached {
    index: u32,
    cost: u8,
}

impl Round<'_> {
    fn expand<P: Backwards>(&self, puzzle: &P, chunk: &[u32]) -> Expansion {
        let entry = |index: u32| &self.entries[index as usize];
        let mut buffer = P::Buffer::default();
        let mut dearer = Vec::with_capacity(4 * CHUNK);
        let mut expanded = 0;

        // A state that was lowered again after it was put in this bucket has been expanded already.
        let mut waiting = chunk.to_vec();
        waiting.retain(|&index| entry(index).load(Relaxed) == self.cost);
        while expanded < MOST_EXPANDED_IN_CHUNK
            && let Some(index) = waiting.pop()
        {
            expanded += 1;
            puzzle.moves_into(index.into(), &mut buffer, |earlier, price| {
                let earlier_entry = &self.entries[earlier as usize];
                let index = earlier as u32;
                let cost = price.saturating_add(self.cost.into()).min(MOST_COST.into()) as u8;
                if cost > self.cost {
                    // Its entry is read below, so that the cache misses overlap.
                    prefetch(earlier_entry);
                    dearer.push(Reached { index, cost });
                } else if lower(earlier_entry, cost) {
                    waiting.push(index);
                }
            });
        }

        let mut reached = dearer;
        reached.retain(|state| lower(entry(state.index), state.cost));
        for index in waiting {
            let cost = self.cost;
            reached.push(Reached { index, cost });
        }
        Expansion { expanded, reached }
    }
}
