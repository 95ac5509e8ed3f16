//! Fills a pattern database: Dijkstra's algorithm from the goals, with a bucket for each cost.
//!
//! The states of the cheapest bucket are expanded in chunks, on any number of threads, which all
//! lower the entries of one shared table. An entry ends as the least cost whichever thread comes
//! first, and a state is expanded once, at that cost. So neither the table nor the count of states
//! depends on the threads.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::Duration;

use crate::limits::memory::prefetch;
use crate::search::space::{Bidirectional, Indexed, StateSpace};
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

/// What an entry means to an engine.
#[inline]
pub(super) fn cost_of(entry: u8) -> u64 {
    match entry {
        UNREACHED => u64::MAX,
        cost => cost.into(),
    }
}

type State<B> = <<B as Backwards>::Puzzle as StateSpace>::State;
type Buffer<B> = Successors<<<B as Backwards>::Puzzle as StateSpace>::Move, State<B>>;

/// A puzzle seen backwards.
pub(super) trait Backwards {
    type Puzzle: Indexed + ?Sized;

    fn puzzle(&self) -> &Self::Puzzle;

    /// The indices of the goals.
    fn goals(&self) -> Vec<u64>;

    /// Calls `visit(earlier, cost)` for each move into this state.
    fn moves_into(
        &self,
        state: &State<Self>,
        buffer: &mut Buffer<Self>,
        visit: impl FnMut(State<Self>, u64),
    );
}

/// A puzzle that lists its predecessors.
pub(super) struct ByPredecessors<'a, P: ?Sized>(pub(super) &'a P);

impl<P: Indexed + Bidirectional + ?Sized> Backwards for ByPredecessors<'_, P> {
    type Puzzle = P;

    fn puzzle(&self) -> &P {
        self.0
    }

    fn goals(&self) -> Vec<u64> {
        let goals = self.0.goals();
        goals.iter().map(|goal| self.0.index(goal)).collect()
    }

    #[inline]
    fn moves_into(
        &self,
        state: &P::State,
        buffer: &mut Buffer<Self>,
        mut visit: impl FnMut(P::State, u64),
    ) {
        self.0.predecessors(state, buffer);
        for earlier in buffer.drain_with_costs(|step, from| self.0.cost(from, step, state)) {
            visit(earlier.state, earlier.cost);
        }
    }
}

/// A puzzle in which every move can be undone at the same cost.
pub(super) struct Reversible<'a, P: ?Sized> {
    pub(super) puzzle: &'a P,
    pub(super) goal: u64,
}

impl<P: Indexed + ?Sized> Backwards for Reversible<'_, P> {
    type Puzzle = P;

    fn puzzle(&self) -> &P {
        self.puzzle
    }

    fn goals(&self) -> Vec<u64> {
        vec![self.goal]
    }

    #[inline]
    fn moves_into(
        &self,
        state: &P::State,
        buffer: &mut Buffer<Self>,
        mut visit: impl FnMut(P::State, u64),
    ) {
        self.puzzle.successors(state, buffer);
        for next in buffer.drain_with_costs(|step, to| self.puzzle.cost(state, step, to)) {
            visit(next.state, next.cost);
        }
    }
}

/// The entries, by the calling thread.
pub(super) fn fill(backwards: &impl Backwards, limits: Limits) -> Result<Vec<u8>, Limit> {
    fill_by(backwards, limits, |round| {
        let chunks = round.states.chunks(CHUNK);
        chunks.map(|chunk| round.expand(backwards, chunk)).collect()
    })
}

/// The entries, by all of rayon's threads.
#[cfg(feature = "rayon")]
pub(super) fn par_fill(
    backwards: &(impl Backwards + Sync),
    limits: Limits,
) -> Result<Vec<u8>, Limit> {
    use rayon::prelude::*;

    fill_by(backwards, limits, |round| {
        let chunks = round.states.par_chunks(CHUNK);
        chunks.map(|chunk| round.expand(backwards, chunk)).collect()
    })
}

fn fill_by(
    backwards: &impl Backwards,
    limits: Limits,
    expand: impl Fn(&Round<'_>) -> Vec<Expansion>,
) -> Result<Vec<u8>, Limit> {
    let mut meter = Meter::new(limits);
    let entries = unreached_entries(backwards.puzzle().state_count(), &mut meter)?;
    let mut buckets = vec![Vec::new(); usize::from(UNREACHED)];
    for goal in backwards.goals() {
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
    fn expand(&self, backwards: &impl Backwards, chunk: &[u32]) -> Expansion {
        let puzzle = backwards.puzzle();
        let entry = |index: u32| &self.entries[index as usize];
        let mut buffer = Successors::with_room();
        let mut dearer = Vec::with_capacity(8 * CHUNK);
        let mut expanded = 0;

        // A state that was lowered again after it was put in this bucket has been expanded already.
        let mut current = chunk.to_vec();
        current.retain(|&index| entry(index).load(Relaxed) == self.cost);
        let states = current.iter().map(|&index| puzzle.state_at(index.into()));
        let mut waiting: Vec<_> = states.collect();

        while expanded < MOST_EXPANDED_IN_CHUNK
            && let Some(state) = waiting.pop()
        {
            expanded += 1;
            backwards.moves_into(&state, &mut buffer, |earlier, price| {
                let index = puzzle.index(&earlier);
                let earlier_entry = &self.entries[index as usize];
                let cost = price.saturating_add(self.cost.into()).min(MOST_COST.into()) as u8;
                if cost > self.cost {
                    // Its entry is read below, so that the cache misses overlap.
                    prefetch(earlier_entry);
                    let index = index as u32;
                    dearer.push(Reached { index, cost });
                } else if lower(earlier_entry, cost) {
                    waiting.push(earlier);
                }
            });
        }

        let mut reached = dearer;
        reached.retain(|state| lower(entry(state.index), state.cost));
        for state in waiting {
            reached.push(Reached {
                index: puzzle.index(&state) as u32,
                cost: self.cost,
            });
        }
        Expansion { expanded, reached }
    }
}
