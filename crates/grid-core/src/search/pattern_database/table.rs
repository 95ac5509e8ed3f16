use std::fmt;

use super::backward_search::{self, ByPredecessors, Reversible, cost_of};
use crate::search::space::{Bidirectional, Indexed};
use crate::{Limit, Limits};

/// The cost to the goal from every state of a smaller puzzle, a byte each: a heuristic for the full one.
///
/// The smaller puzzle leaves something out, such as all but a few tiles, so its costs are never too
/// high. If each real move costs something in only one of several such puzzles, and 0 in the others,
/// their costs may be added. [`check`](crate::search::check) tests the estimate that results. Where
/// the state is a [`Places`](crate::Places), [`Pattern`](crate::search::Pattern) makes the smaller
/// puzzle for you.
///
/// ```
/// use grid_core::lattice::{Lattice, Place};
/// use grid_core::search::PatternDatabase;
/// use grid_core::{Direction, Indexed, Limits, Offset, Pos};
///
/// // One piece alone on the board of a puzzle that has many.
/// let mut rules = Lattice::builder("...\n##.\n...".parse()?);
/// let piece = rules.mode([Offset::ZERO]);
/// for way in Direction::ALL {
///     rules.rule(way, piece, piece, way.offset(), []);
/// }
/// let [start, goal] = [Pos::ORIGIN, Pos::new(2, 0)].map(|cell| Place::new(cell, piece));
/// let alone = rules.build(start, [goal])?;
/// let table = PatternDatabase::build(&alone, Limits::new())?;
/// assert_eq!(table.cost(alone.index(&start)), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
#[doc(alias = "pdb", alias = "heuristic")]
pub struct PatternDatabase {
    /// By index.
    costs: Vec<u8>,
}

impl PatternDatabase {
    /// Searches backwards from the goals, in time linear in the moves. A cost above 254 is kept as 254.
    ///
    /// # Errors
    /// The limit that stopped it; [`Limit::Memory`] above 2^32 indices.
    ///
    /// # Panics
    /// If an index is not below `state_count`.
    pub fn build<P: Indexed + Bidirectional + ?Sized>(
        puzzle: &P,
        limits: Limits,
    ) -> Result<Self, Limit> {
        let costs = backward_search::fill(&ByPredecessors(puzzle), limits)?;
        Ok(Self { costs })
    }

    /// [`build`](PatternDatabase::build) for a puzzle that starts at its only goal, and in which every
    /// move can be undone at the same cost, so that it needs no predecessors.
    ///
    /// # Errors
    /// As for `build`, which also tells when it panics.
    pub fn build_reversible<P: Indexed + ?Sized>(
        puzzle: &P,
        limits: Limits,
    ) -> Result<Self, Limit> {
        let goal = puzzle.index(&puzzle.start());
        let costs = backward_search::fill(&Reversible { puzzle, goal }, limits)?;
        Ok(Self { costs })
    }

    /// [`build`](PatternDatabase::build) on all cores. The table is the same.
    ///
    /// # Errors
    /// As for `build`, which also tells when it panics.
    #[cfg(feature = "rayon")]
    pub fn par_build<P: Indexed + Bidirectional + Sync + ?Sized>(
        puzzle: &P,
        limits: Limits,
    ) -> Result<Self, Limit> {
        let costs = backward_search::par_fill(&ByPredecessors(puzzle), limits)?;
        Ok(Self { costs })
    }

    /// [`build_reversible`](PatternDatabase::build_reversible) on all cores. The table is the same.
    ///
    /// # Errors
    /// As for [`build`](PatternDatabase::build), which also tells when it panics.
    #[cfg(feature = "rayon")]
    pub fn par_build_reversible<P: Indexed + Sync + ?Sized>(
        puzzle: &P,
        limits: Limits,
    ) -> Result<Self, Limit> {
        let goal = puzzle.index(&puzzle.start());
        let costs = backward_search::par_fill(&Reversible { puzzle, goal }, limits)?;
        Ok(Self { costs })
    }

    /// The cost from the state of this index. It is `u64::MAX`, a dead end, where there is no way to a goal.
    ///
    /// # Panics
    /// If the index is not below the puzzle's `state_count`.
    #[inline]
    #[must_use]
    pub fn cost(&self, index: u64) -> u64 {
        cost_of(self.costs[index as usize])
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase")
            .field("bytes", &self.costs.len())
            .finish()
    }
}
