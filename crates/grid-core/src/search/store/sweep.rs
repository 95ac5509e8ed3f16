//! Finds the repeats among states that were piled up unchecked.
//!
//! Each state is linked to the nearest one before it whose hash ends in the same bits. An arrival is a
//! repeat if the chain of its links leads to an equal state.
//!
//! ```text
//!            distinct       arrivals
//! number     0   1   2   |  3   4   5
//! state      a   b   c   |  d   a   e
//! hash bits  7   2   7   |  5   7   2
//! link       -   -   0   |  -   2   1       4 leads by 2 to 0, which is equal
//! ```
//!
//! The links are made anew for each sweep, for one shard at a time. So they stay in the cache, where a
//! lasting table would not. And no step branches on what it finds, which nothing could predict.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::mem::{needs_drop, replace};

use super::message::Label;
use super::table::hash;
use crate::Limit;
use crate::limits::memory::{Memory, prefetch};

/// In place of a state's number.
const NONE: u32 = u32::MAX;
/// How many states ahead one is loaded, since the processor's own prefetching stops at each page's end.
const STATE_AHEAD: usize = 128;
/// The arrivals that follow their chains together, a link at a time.
const GROUP: usize = 1024;

/// An arrival and a state of its chain, by their numbers.
#[derive(Clone, Copy, Default)]
struct Pair {
    arrival: u32,
    earlier: u32,
}

/// The buffers of a sweep, which serve one shard after another.
///
/// It has cache lines of its own, since neighbours are written by different threads.
#[repr(align(128))]
pub(crate) struct Sweeper {
    /// By the last bits of a hash, the latest state that has them.
    latest: Vec<u32>,
    /// By number.
    links: Vec<u32>,
    /// For each arrival, the nearest equal state before it.
    equals: Vec<u32>,
    memory: Memory,
}

impl Sweeper {
    pub(super) fn new(memory: Memory) -> Self {
        Self {
            latest: Vec::new(),
            links: Vec::new(),
            equals: Vec::new(),
            memory,
        }
    }

    /// The states before `first_arrival` must be distinct.
    pub(super) fn find_repeats<S: Eq + Hash>(
        &mut self,
        states: &[S],
        first_arrival: usize,
    ) -> Result<Repeats<'_>, Limit> {
        self.link(states)?;
        self.follow_links(states, first_arrival)?;
        Ok(Repeats {
            first_arrival,
            equals: &self.equals,
        })
    }

    fn link<S: Hash>(&mut self, states: &[S]) -> Result<(), Limit> {
        let chains = states.len().next_power_of_two();
        refill(&mut self.latest, chains, &mut self.memory)?;
        self.links.clear();
        self.memory.reserve(&mut self.links, states.len())?;

        let latest = self.latest.as_mut_slice();
        let links = states.iter().enumerate().map(|(number, state)| {
            if let Some(later) = states.get(number + STATE_AHEAD) {
                prefetch(later);
            }
            let chain = hash(state) as usize & (chains - 1);
            replace(&mut latest[chain], number as u32)
        });
        self.links.extend(links);
        Ok(())
    }

    fn follow_links<S: Eq>(&mut self, states: &[S], first_arrival: usize) -> Result<(), Limit> {
        let arrivals = states.len() - first_arrival;
        refill(&mut self.equals, arrivals, &mut self.memory)?;
        let equals = self.equals.as_mut_slice();
        let links = &self.links[..states.len()];

        // A pair is always written, and then counted only if it is still to be compared.
        let mut open = [Pair::default(); GROUP];
        for start in (first_arrival..states.len()).step_by(GROUP) {
            let group = start..states.len().min(start + GROUP);
            let mut open_count = 0;
            for (arrival, &earlier) in (start as u32..).zip(&links[group]) {
                open[open_count] = Pair { arrival, earlier };
                open_count += usize::from(earlier != NONE);
            }
            while open_count > 0 {
                let mut still_open = 0;
                for index in 0..open_count {
                    let Pair { arrival, earlier } = open[index];
                    let is_equal = states[arrival as usize] == states[earlier as usize];
                    equals[arrival as usize - first_arrival] =
                        select_unpredictable(is_equal, earlier, NONE);
                    let earlier = select_unpredictable(is_equal, NONE, links[earlier as usize]);
                    open[still_open] = Pair { arrival, earlier };
                    still_open += usize::from(earlier != NONE);
                }
                open_count = still_open;
            }
        }
        Ok(())
    }
}

/// Leaves `length` times [`NONE`] in the buffer.
fn refill(buffer: &mut Vec<u32>, length: usize, memory: &mut Memory) -> Result<(), Limit> {
    buffer.clear();
    memory.reserve(buffer, length)?;
    buffer.resize(length, NONE);
    Ok(())
}

/// What a sweep has found.
pub(super) struct Repeats<'a> {
    first_arrival: usize,
    equals: &'a [u32],
}

impl Repeats<'_> {
    /// Merges the label of each repeat into that of the first equal state, if that is at or after
    /// `first_open`.
    pub(super) fn merge<L: Label>(&self, labels: &mut [L], first_open: usize) {
        let mut merged = [Pair::default(); GROUP];
        // From last to first, since the nearest equal state may be a repeat itself.
        for (group, equals) in self.equals.chunks(GROUP).enumerate().rev() {
            let start = self.first_arrival + group * GROUP;
            let mut count = 0;
            for (arrival, &earlier) in (start as u32..).zip(equals) {
                merged[count] = Pair { arrival, earlier };
                count += usize::from((first_open as u32..NONE).contains(&earlier));
            }
            for pair in merged[..count].iter().rev() {
                let (before, after) = labels.split_at_mut(pair.arrival as usize);
                before[pair.earlier as usize].merge(&after[0]);
            }
        }
    }

    /// Takes them out of a vector that has an item for each state. The others keep their order.
    pub(super) fn remove_from<T: Clone>(&self, items: &mut Vec<T>) {
        let arrivals = &mut items[self.first_arrival..];
        let mut kept = 0;
        for (index, &earlier) in self.equals[..arrivals.len()].iter().enumerate() {
            // A copy is quicker than a swap, unless it allocates.
            if needs_drop::<T>() {
                arrivals.swap(kept, index);
            } else {
                arrivals[kept] = arrivals[index].clone();
            }
            kept += usize::from(earlier == NONE);
        }
        items.truncate(self.first_arrival + kept);
    }
}

#[cfg(test)]
mod tests {
    use std::hash::Hasher;

    use itertools::Itertools;

    use super::*;
    use crate::search::store::StateId;

    /// Four numbers share each hash, so that chains hold unequal states.
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Crowded(u32);

    impl Hash for Crowded {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            (self.0 / 4).hash(hasher);
        }
    }

    /// The places in the pile that were merged into one.
    #[derive(Clone, Debug, PartialEq)]
    struct Places(Vec<usize>);

    impl Label for Places {
        fn inherit(&self, _: StateId) -> Self {
            self.clone()
        }

        fn merge(&mut self, other: &Self) {
            self.0.extend(&other.0);
            self.0.sort_unstable();
        }
    }

    #[test]
    fn a_sweep_keeps_the_first_of_equal_states_and_merges_the_rest() {
        let mut sweeper = Sweeper::new(Memory::new(usize::MAX));
        for seed in 0..100 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let values = 1 << rng.u32(3..14);
            let old_count = rng.usize(..500);
            let mut random = std::iter::repeat_with(|| Crowded(rng.u32(..values)));
            let mut states = random.by_ref().take(old_count).unique().collect_vec();
            let first_arrival = states.len();
            let first_open = first_arrival / 2;
            states.extend(random.take(seed as usize * GROUP / 32));

            let places = states.iter().cloned().zip(0..).into_group_map();
            let expected_states = states.iter().cloned().unique().collect_vec();
            let label_of = |state| match &places[state][..] {
                &[first, ..] if first < first_open => Places(vec![first]),
                all => Places(all.to_vec()),
            };
            let expected_labels = expected_states.iter().map(label_of).collect_vec();

            let mut labels = (0..states.len()).map(|it| Places(vec![it])).collect_vec();
            let repeats = sweeper.find_repeats(&states, first_arrival).unwrap();
            repeats.merge(&mut labels, first_open);
            repeats.remove_from(&mut states);
            repeats.remove_from(&mut labels);
            assert_eq!(states, expected_states, "seed {seed}");
            assert_eq!(labels, expected_labels, "seed {seed}");
        }
    }
}
