//! The order of the greedy search: novel states first, and among those the least score.
//!
//! This is best-first width search (Lipovetzky and Geffner, 2017). It needs the facts that hold in a
//! state, and any state tells those to a hasher: each byte that it writes, with its place, is one.
//! A state is novel if it has a fact, or else a pair of facts, that no state of its score had before.
//! So the search does not sink into the countless variations of one hopeless position.

use std::hash::{Hash, Hasher};

use crate::search::engine::guides::Guide;
use crate::search::{Problem, StateSpace};

/// Of a longer state only the first bytes that are not 0 count.
const MOST_FACTS: usize = 64;
/// Pairs take time in the square of the facts.
const MOST_PAIRED_FACTS: usize = 24;
/// The bits of the set of what has been seen. A collision only hides a novelty.
const SEEN_BITS_LOG2: u32 = 23;
/// Scores above this count as equal.
const SCORE_BITS: u32 = 48;

pub(super) struct Novelty {
    /// It is empty until the search has grown enough to pay for it.
    seen: Vec<u64>,
    facts: Facts,
}

impl Novelty {
    /// Plain greedy search solves an easy puzzle in fewer states than this.
    const FIRST_STATE: usize = 256;

    pub(super) fn new() -> Self {
        Self {
            seen: Vec::new(),
            facts: Facts::default(),
        }
    }

    /// 0 for a new fact, 1 for a new pair, and else 2.
    fn measure(&mut self, state: &impl Hash, score: u64) -> u64 {
        if self.seen.is_empty() {
            self.seen = vec![0; 1 << (SEEN_BITS_LOG2 - 6)];
        }
        self.facts.clear();
        state.hash(&mut self.facts);
        let facts = &self.facts.found;
        let partition = mix(score + 1);

        let mut has_new_fact = false;
        for &fact in facts {
            has_new_fact |= insert(&mut self.seen, fact ^ partition);
        }
        let mut has_new_pair = false;
        let paired = &facts[..facts.len().min(MOST_PAIRED_FACTS)];
        for (index, &fact) in paired.iter().enumerate() {
            for &other in &paired[..index] {
                has_new_pair |= insert(&mut self.seen, fact.wrapping_add(other) ^ partition);
            }
        }
        if has_new_fact {
            0
        } else if has_new_pair {
            1
        } else {
            2
        }
    }
}

impl<P: StateSpace + ?Sized> Guide<P> for Novelty {
    const PREFERS_COSTLY: bool = false;
    const REOPENS: bool = false;

    fn key(
        &mut self,
        problem: &Problem<'_, P>,
        state: &P::State,
        _: u64,
        number: usize,
    ) -> Option<u64> {
        let estimate = problem.estimate(state)?;
        let score = problem.score(state, estimate).min((1 << SCORE_BITS) - 1);
        if number < Self::FIRST_STATE {
            return Some(score);
        }
        Some(self.measure(state, score) << SCORE_BITS | score)
    }
}

/// Adds a well-mixed number to the set, and tells whether it is new.
#[inline]
fn insert(seen: &mut [u64], mixed: u64) -> bool {
    let index = (mixed >> (64 - SEEN_BITS_LOG2)) as usize;
    let word = &mut seen[index / 64];
    let bit = 1 << (index % 64);
    let is_new = *word & bit == 0;
    *word |= bit;
    is_new
}

/// Spreads a small number over all bits, as `SplitMix64` does.
#[inline]
fn mix(number: u64) -> u64 {
    let spread = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (spread ^ spread >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

/// A hasher that keeps what it is given, as a mixed number for each byte that is not 0.
#[derive(Default)]
struct Facts {
    found: Vec<u64>,
    bytes_seen: u64,
}

impl Facts {
    fn clear(&mut self) {
        self.found.clear();
        self.bytes_seen = 0;
    }
}

impl Hasher for Facts {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if byte != 0 && self.found.len() < MOST_FACTS {
                self.found
                    .push(mix(self.bytes_seen * 256 + u64::from(byte)));
            }
            self.bytes_seen += 1;
        }
    }

    fn finish(&self) -> u64 {
        self.found.iter().fold(0, |hash, fact| hash ^ fact)
    }
}
