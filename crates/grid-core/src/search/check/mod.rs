//! Finds the mistakes in a puzzle that make a search silently wrong.

mod estimate;
mod options;
mod sample;
mod traits;

use std::fmt::Debug;

use super::{Bidirectional, Indexed, Search, StateSpace};
use crate::Flaw;
use sample::Sample;

/// How much of a space was checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Coverage {
    /// The states whose moves were checked.
    pub states: usize,
    /// Whether those were all the reachable states.
    pub complete: bool,
}

/// Checks the `max_states` states nearest the start against the promises of [`StateSpace`]. Call it from a test.
/// For a goal or an estimate that is given to a search, use [`Search::check`](super::Search::check).
///
/// States are taken nearest first, so a counterexample is a small one. Time is near linear in their moves,
/// plus a comparison of each with up to 1,024 others. An estimate is compared with the plans that lie within
/// those states; if they hold no goal, it cannot be faulted, so check a small instance too.
///
/// ```
/// use grid_core::{FlawKind, StateSpace, Successors, search};
///
/// struct Countdown;
///
/// impl StateSpace for Countdown {
///     type State = u64;
///     type Move = u64;
///
///     fn start(&self) -> u64 { 9 }
///     fn is_goal(&self, &left: &u64) -> bool { left == 0 }
///     fn successors(&self, &left: &u64, next: &mut Successors<u64, u64>) {
///         next.extend((1..=left.min(2)).map(|take| (take, left - take)));
///     }
///     // Wrong: a move can take two.
///     fn estimate(&self, &left: &u64) -> u64 { left }
/// }
///
/// let flaw = search::check(&Countdown, 1000).unwrap_err();
/// assert_eq!(flaw.kind(), FlawKind::Estimate);
/// assert_eq!(flaw.to_string(), "the estimate at 2 is 2, but the moves [2] reach a goal for a cost of 1");
/// ```
///
/// # Errors
/// An estimate that is too high, answers that change between calls, equal states with different hashes, or
/// equal states that differ in their goal test or their moves.
pub fn check<P>(puzzle: &P, max_states: usize) -> Result<Coverage, Flaw>
where
    P: StateSpace<State: Debug, Move: Debug> + ?Sized,
{
    Ok(checked_sample(puzzle, max_states)?.coverage())
}

impl<P: StateSpace<State: Debug, Move: Debug> + ?Sized> Search<'_, P> {
    /// Does all that [`check`] does, and checks the promises of [`Indexed`].
    ///
    /// ```
    /// # use grid_core::lattice::{Lattice, Place};
    /// # use grid_core::{Mask, Offset, Pos, Search, Size};
    /// # let mut builder = Lattice::builder(Mask::new(Size::new(3, 4)));
    /// # let mode = builder.mode([Offset::ZERO]);
    /// # builder.rule("right", mode, mode, Offset::new(0, 1), []);
    /// # builder.rule("down", mode, mode, Offset::new(1, 0), []);
    /// # let puzzle = builder.build(Place::new(Pos::ORIGIN, mode), [Place::new(Pos::new(2, 3), mode)])?;
    /// // `puzzle` is a piece that steps right or down, across 3×4 cells.
    /// assert!(grid_core::Search::new(&puzzle).check_indexed(1000)?.complete);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also an index that is out of range, collides, or is not undone by `state_at`.
    pub fn check_indexed(self, max_states: usize) -> Result<Coverage, Flaw>
    where
        P: Indexed,
    {
        let puzzle = self.begin().0.puzzle;
        let sample = checked_sample(puzzle, max_states)?;
        traits::indices(&sample)?;
        Ok(sample.coverage())
    }

    /// Does all that [`check`] does, and checks the promises of [`Bidirectional`].
    ///
    /// ```
    /// # use grid_core::lattice::{Lattice, Place};
    /// # use grid_core::{Mask, Offset, Pos, Search, Size};
    /// # let mut builder = Lattice::builder(Mask::new(Size::new(3, 4)));
    /// # let mode = builder.mode([Offset::ZERO]);
    /// # builder.rule("right", mode, mode, Offset::new(0, 1), []);
    /// # builder.rule("down", mode, mode, Offset::new(1, 0), []);
    /// # let puzzle = builder.build(Place::new(Pos::ORIGIN, mode), [Place::new(Pos::new(2, 3), mode)])?;
    /// // `puzzle` is a piece that steps right or down, across 3×4 cells.
    /// assert!(grid_core::Search::new(&puzzle).check_bidirectional(1000)?.complete);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also predecessors that do not mirror successors, and `goals` that disagree with `is_goal`.
    pub fn check_bidirectional(self, max_states: usize) -> Result<Coverage, Flaw>
    where
        P: Bidirectional,
    {
        let puzzle = self.begin().0.puzzle;
        let sample = checked_sample(puzzle, max_states)?;
        traits::goals(&sample)?;
        traits::predecessors(&sample)?;
        Ok(sample.coverage())
    }
}

fn checked_sample<P>(puzzle: &P, max_states: usize) -> Result<Sample<'_, P>, Flaw>
where
    P: StateSpace<State: Debug, Move: Debug> + ?Sized,
{
    let sample = Sample::take(puzzle, &[], max_states)?;
    estimate::never_too_high(&sample)?;
    Ok(sample)
}
