use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::backward_search::UNREACHED;
use super::pieces::Pattern;
use crate::Places;
use crate::ranking::lanes::{LANES, RankLanes};

/// Several ways to split the pieces into patterns whose costs add up, looked up together.
///
/// Each split gives a lower bound, the sum of its patterns' costs, so no move may cost something in
/// two patterns of one split. It is several times as fast as asking each [`Pattern`].
///
/// Every piece of a pattern must be on the board. If one is not, a lookup may panic or give any number.
#[derive(Clone)]
#[doc(alias = "disjoint pattern databases")]
pub struct AdditivePatterns<const ROWS: usize, const COLS: usize, const WORDS: usize = 1> {
    banks: Vec<Bank<ROWS, COLS, WORDS>>,
}

/// Up to eight patterns, whose ranks are computed at once.
#[derive(Clone)]
struct Bank<const ROWS: usize, const COLS: usize, const WORDS: usize> {
    lanes: RankLanes<ROWS, COLS, WORDS>,
    lookups: Vec<Lookup>,
}

#[derive(Clone)]
struct Lookup {
    costs: Arc<Vec<u8>>,
    ends_split: bool,
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> AdditivePatterns<ROWS, COLS, WORDS> {
    /// Shares the patterns' tables.
    #[must_use]
    pub fn new(splits: &[Vec<Pattern<ROWS, COLS, WORDS>>]) -> Self {
        let mut lookups = Vec::new();
        for split in splits {
            for (number, pattern) in (1..).zip(split) {
                lookups.push(Lookup {
                    costs: Arc::clone(&pattern.costs),
                    ends_split: number == split.len(),
                });
            }
        }
        let patterns = splits.iter().flatten().collect_vec();
        let mut banks = Vec::new();
        for (patterns, lookups) in patterns.chunks(LANES).zip(lookups.chunks(LANES)) {
            banks.push(Bank {
                lanes: RankLanes::new(patterns.iter().map(|pattern| &pattern.placements)),
                lookups: lookups.to_vec(),
            });
        }
        Self { banks }
    }

    /// The highest of the splits' bounds: the heuristic. `u64::MAX` marks a dead end.
    #[inline]
    #[must_use]
    pub fn highest(&self, places: &Places<ROWS, COLS, WORDS>) -> u64 {
        self.fold_bounds(places, u64::max)
    }

    /// The sum of the splits' bounds. That is no bound, but it tells more states apart, which makes
    /// it the better [`score`](crate::Search::score). `u64::MAX` marks a dead end.
    #[inline]
    #[must_use]
    pub fn total(&self, places: &Places<ROWS, COLS, WORDS>) -> u64 {
        self.fold_bounds(places, |total, bound| total + bound)
    }

    #[inline]
    fn fold_bounds(
        &self,
        places: &Places<ROWS, COLS, WORDS>,
        combine: impl Fn(u64, u64) -> u64,
    ) -> u64 {
        let mut result = 0;
        let mut bound = 0;
        for bank in &self.banks {
            for (lookup, rank) in bank.lookups.iter().zip(bank.lanes.ranks(places)) {
                let cost = lookup.costs[rank as usize];
                if cost == UNREACHED {
                    return u64::MAX;
                }
                bound += u64::from(cost);
                if lookup.ends_split {
                    result = combine(result, bound);
                    bound = 0;
                }
            }
        }
        result
    }
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> fmt::Debug
    for AdditivePatterns<ROWS, COLS, WORDS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AdditivePatterns").finish_non_exhaustive()
    }
}
