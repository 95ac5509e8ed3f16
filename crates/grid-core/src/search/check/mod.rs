//! Finds the mistakes in a puzzle that make a search silently wrong.

mod estimate;
mod sample;
mod symmetry;
mod traits;

use std::fmt::{self, Debug};

use super::{Bidirectional, Indexed, Search, StateSpace};
use crate::Flaw;
use sample::Sample;

/// How much of a space was checked. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Coverage {
    /// The states whose moves were checked.
    pub states: usize,
    /// Whether those were all the reachable states.
    pub complete: bool,
    /// The states whose estimate could be compared with a real plan. If this is 0 and the check is not
    /// complete, no goal was in reach, and **admissibility went untested**.
    pub estimates_tested: usize,
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            states,
            estimates_tested,
            ..
        } = self;
        if self.complete {
            write!(f, "all {states} states are sound")
        } else if *estimates_tested == 0 {
            write!(
                f,
                "the nearest {states} states are sound, but no goal is among them, so admissibility \
                 went untested: check an easier start, or use `check_consistent`"
            )
        } else {
            write!(
                f,
                "the nearest {states} states are sound, and the estimate is admissible as far as \
                 {estimates_tested} of them show"
            )
        }
    }
}

/// Short for `Search::new(puzzle).check(max_states)`; see [`Search::check`].
///
/// # Errors
/// The first flaw that it finds.
pub fn check<P>(puzzle: &P, max_states: usize) -> Result<Coverage, Flaw>
where
    P: StateSpace<State: Debug, Move: Debug> + ?Sized,
{
    Search::new(puzzle).check(max_states)
}

impl<P: StateSpace<State: Debug, Move: Debug> + ?Sized> Search<'_, P> {
    /// Checks the `max_states` states nearest the start against the promises of [`StateSpace`], under
    /// this search's starts, goal and estimate. Call it from a test. Limits do not apply.
    ///
    /// States are taken nearest first, so a counterexample is a small one. Time is near linear in their
    /// moves, plus a comparison of each with up to 1,024 others. An estimate is compared with the plans
    /// that lie within those states; the [`Coverage`] says if there were none.
    ///
    /// ```
    /// use grid_core::{FlawKind, Search, StateSpace, Successors};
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
    /// let flaw = Search::new(&Countdown).check(1000).unwrap_err();
    /// assert_eq!(flaw.kind(), FlawKind::Estimate);
    /// assert_eq!(flaw.to_string(), "the estimate at 2 is 2, but the moves [2] reach a goal for a cost of 1");
    /// ```
    ///
    /// # Errors
    /// An estimate that is too high, answers that change between calls, equal states with different
    /// hashes, or states that are equal or have one canonical form but differ in their goal test or moves.
    pub fn check(self, max_states: usize) -> Result<Coverage, Flaw> {
        self.check_also(max_states, |_| Ok(()))
    }

    /// Does all that [`check`](Search::check) does, and checks that the heuristic is consistent: no move
    /// lowers it by more than it costs.
    ///
    /// That needs no goal within reach, so it faults a heuristic that is too high on a large puzzle
    /// too. The engines do not need consistency, but most admissible heuristics have it.
    ///
    /// ```
    /// let line = grid_core::search::from_fn(0_u64, |&n| [(n + 1, 1)]);
    /// let search = || line.goal(|&n| n == 1000).estimate(|&n| 5 * (1000 - n));
    /// assert_eq!(search().check(100).unwrap().estimates_tested, 0);
    /// assert!(search().check_consistent(100).is_err());
    /// ```
    ///
    /// # Errors
    /// Also a move that lowers the estimate by more than its cost.
    #[doc(alias = "monotone")]
    pub fn check_consistent(self, max_states: usize) -> Result<Coverage, Flaw> {
        self.check_also(max_states, estimate::check_consistent)
    }

    /// Does all that [`check`](Search::check) does, and checks the promises of [`Indexed`].
    ///
    /// # Errors
    /// Also an index that is out of range, collides, or is not undone by `state_at`.
    pub fn check_indexed(self, max_states: usize) -> Result<Coverage, Flaw>
    where
        P: Indexed,
    {
        self.check_also(max_states, traits::check_indices)
    }

    /// Does all that [`check`](Search::check) does, and checks the promises of [`Bidirectional`].
    ///
    /// # Errors
    /// Also predecessors that do not mirror successors, and `goals` that disagree with `is_goal`.
    pub fn check_bidirectional(self, max_states: usize) -> Result<Coverage, Flaw>
    where
        P: Bidirectional,
    {
        self.check_also(max_states, |sample| {
            traits::check_goals(sample)?;
            traits::check_predecessors(sample)
        })
    }

    fn check_also(
        self,
        max_states: usize,
        check_more: impl FnOnce(&Sample<'_, P>) -> Result<(), Flaw>,
    ) -> Result<Coverage, Flaw> {
        let (problem, _) = self.begin();
        let sample = Sample::take(problem, max_states)?;
        symmetry::check_canonical(&sample)?;
        let estimates_tested = estimate::check_admissible(&sample)?;
        check_more(&sample)?;
        Ok(Coverage {
            states: sample.moves.len(),
            complete: sample.is_complete(),
            estimates_tested,
        })
    }
}
