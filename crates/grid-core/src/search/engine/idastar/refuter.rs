//! A slow breadth-first walk that can prove a small space unsolvable.
//!
//! On its own, IDA* would try every route through a space with cycles before it gave up.

use crate::search::store::Walk;
use crate::search::{Problem, StateSpace, Successors};
use crate::{Limit, Meter};

const MOST_STATES: usize = 1 << 18;
/// It expands one state for this many of the search's.
const PACE: u64 = 32;
/// A shorter search does not pay for it.
const FIRST_STATE: u64 = 1024;

pub(super) enum Refuter<S> {
    NotBegun {
        bytes: usize,
    },
    Walking(Walk<S>),
    /// There is a goal, or the space is too large.
    Useless,
}

impl<S: Clone + Eq + std::hash::Hash> Refuter<S> {
    /// It gives up rather than take more than this many bytes.
    pub(super) fn new(bytes: usize) -> Self {
        Self::NotBegun { bytes }
    }

    /// Catches up with the search, and tells whether it has seen the whole space and no goal.
    pub(super) fn refutes<P>(
        &mut self,
        problem: &Problem<'_, P>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit>
    where
        P: StateSpace<State = S> + ?Sized,
    {
        let searched = meter.stats().states;
        if let Self::NotBegun { bytes } = *self
            && searched >= FIRST_STATE
        {
            let mut walk = Walk::new(bytes);
            let has_room = problem.roots().all(|root| walk.meet(root).is_ok());
            *self = if has_room {
                Self::Walking(walk)
            } else {
                Self::Useless
            };
        }
        let mut next = Successors::new();
        while let Self::Walking(walk) = self
            && (walk.expanded().len() as u64) < searched / PACE
        {
            if walk.expanded().len().is_multiple_of(256) {
                meter.tick(0)?;
            }
            let Some(state) = walk.next_state() else {
                return Ok(true);
            };
            if problem.estimate(&state).is_none() {
                continue;
            }
            let mut successors = next.of(problem.puzzle, &state);
            let has_room = successors.all(|(_, to)| walk.meet(problem.canonical(to)).is_ok());
            if !has_room || walk.states().len() > MOST_STATES || problem.is_goal(&state) {
                *self = Self::Useless;
            }
        }
        Ok(false)
    }
}
