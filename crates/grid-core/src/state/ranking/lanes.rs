//! Eight rankings of one `Places` at once.
//!
//! A rank is a sum with one term for each piece. So one lookup for a piece's cell can fetch its
//! terms in all eight rankings, which a vector instruction then adds side by side:
//!
//! ```text
//!                       ranking 0   ranking 1   ...   ranking 7
//! piece 0 on its cell        4           4                 1
//! piece 1 on its cell       32           0                 0       it is only in ranking 0
//! piece 2 on its cell        0         112                48
//!                       -----------------------------------------  +
//! ranks                     36         116                49
//! ```

use super::places::Placements;
use crate::Places;

pub(crate) const LANES: usize = 8;

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Terms([u32; LANES]);

#[derive(Clone, Debug)]
pub(crate) struct RankLanes<const ROWS: usize, const COLS: usize, const WORDS: usize> {
    /// For each piece up to the last that counts, a run with the terms for each value of its field.
    terms: Vec<Terms>,
}

impl<const ROWS: usize, const COLS: usize, const WORDS: usize> RankLanes<ROWS, COLS, WORDS> {
    const RUN: usize = 1 << Places::<ROWS, COLS, WORDS>::LAYOUT.bits;

    /// For up to eight rankings, each of at most 2^32 numbers.
    pub(crate) fn new<'a>(
        rankings: impl Iterator<Item = &'a Placements<ROWS, COLS, WORDS>>,
    ) -> Self {
        let mut terms = Vec::new();
        for (lane, ranking) in rankings.enumerate() {
            for (piece, piece_terms) in ranking.terms() {
                let length = terms.len().max((piece + 1) * Self::RUN);
                terms.resize(length, Terms([0; LANES]));
                for (field, &term) in piece_terms.iter().enumerate() {
                    terms[piece * Self::RUN + field].0[lane] = term as u32;
                }
            }
        }
        Self { terms }
    }

    #[inline]
    pub(crate) fn ranks(&self, places: &Places<ROWS, COLS, WORDS>) -> [u32; LANES] {
        let layout = Places::<ROWS, COLS, WORDS>::LAYOUT;
        let mut ranks = [0_u32; LANES];
        let runs_by_word = self.terms.chunks(layout.per_word * Self::RUN);
        for (mut word, runs) in places.0.0.into_iter().zip(runs_by_word) {
            for run in runs.chunks_exact(Self::RUN) {
                let terms = &run[(word & layout.max) as usize];
                word >>= layout.bits;
                for (rank, term) in ranks.iter_mut().zip(terms.0) {
                    *rank = rank.wrapping_add(term);
                }
            }
        }
        ranks
    }
}
