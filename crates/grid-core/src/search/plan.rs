//! The answer of a search.

use super::space::StateSpace;
use super::successors::Successors;
use crate::Limit;

/// Why a list of moves is not a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The move at this index of the list cannot be made.
    #[error("the move at index {0} is not legal")]
    Illegal(usize),
    /// Every move is legal, but the last state is not a goal.
    #[error("the moves do not end at a goal")]
    NotAtGoal,
    /// Moves share names, and a limit was reached while their meanings were tried.
    #[error("stopped: {0}")]
    Stopped(Limit),
}

/// The moves from a start to a goal, with the states between them. It borrows nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[doc(alias = "solution")]
pub struct Plan<S, M> {
    states: Vec<S>,
    moves: Vec<M>,
    cost: u64,
}

impl<S, M> Plan<S, M> {
    /// The plan that passes through these states, the start first, for an engine of your own.
    ///
    /// It plays the puzzle, and makes the cheapest move to each state. The last need not be a goal.
    ///
    /// ```
    /// let numbers = grid_core::search::from_fn(1, |&n| [(n + 1, 1), (n * 2, 3)]);
    /// assert_eq!(grid_core::Plan::from_states(&numbers, &[1, 2, 4])?.cost(), 4);
    /// # Ok::<(), grid_core::search::ReplayError>(())
    /// ```
    ///
    /// # Errors
    /// The index of the first move that cannot be made, which is 0 if there is no state.
    pub fn from_states<P>(puzzle: &P, states: &[S]) -> Result<Self, ReplayError>
    where
        P: StateSpace<State = S, Move = M> + ?Sized,
        S: Clone + Eq,
    {
        let (start, route) = states.split_first().ok_or(ReplayError::Illegal(0))?;
        Self::along(puzzle, start.clone(), route, |real, given| real == given)
    }

    /// The moves, in order.
    #[must_use]
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The start, then the state after each move.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The first state.
    #[must_use]
    pub fn start(&self) -> &S {
        &self.states[0]
    }

    /// The last state.
    #[must_use]
    pub fn end(&self) -> &S {
        &self.states[self.moves.len()]
    }

    /// The number of moves.
    #[must_use]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether the start is already a goal.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// The sum of the moves' costs, saturating at `u64::MAX`.
    #[must_use]
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The same plan in other terms. `step` is also given the state that the move is made from.
    pub fn map<T, N>(
        self,
        state: impl FnMut(S) -> T,
        mut step: impl FnMut(&S, M) -> N,
    ) -> Plan<T, N> {
        let moves = self
            .moves
            .into_iter()
            .zip(&self.states)
            .map(|(made, from)| step(from, made))
            .collect();
        Plan {
            states: self.states.into_iter().map(state).collect(),
            moves,
            cost: self.cost,
        }
    }

    /// There must be one more state than moves.
    pub(crate) fn of_unit_moves(states: Vec<S>, moves: Vec<M>) -> Self {
        let cost = moves.len() as u64;
        Self::of_parts(states, moves, cost)
    }

    pub(super) fn of_parts(states: Vec<S>, moves: Vec<M>, cost: u64) -> Self {
        Self {
            states,
            moves,
            cost,
        }
    }

    pub(super) fn at(start: S) -> Self {
        Self {
            states: vec![start],
            moves: Vec::new(),
            cost: 0,
        }
    }

    /// Makes the cheapest `wanted` move from the plan's end, and tells whether there was one.
    pub(super) fn advance<P>(
        &mut self,
        puzzle: &P,
        next: &mut Successors<M, S>,
        wanted: impl Fn(&M, &S) -> bool,
    ) -> bool
    where
        P: StateSpace<State = S, Move = M> + ?Sized,
    {
        let cheapest = next
            .with_costs(puzzle, self.end())
            .filter(|successor| wanted(&successor.step, &successor.state))
            .min_by_key(|successor| successor.cost);
        let Some(successor) = cheapest else {
            return false;
        };
        self.cost = self.cost.saturating_add(successor.cost);
        self.moves.push(successor.step);
        self.states.push(successor.state);
        true
    }

    /// Walks from the real start through states that `match` those of `route`.
    ///
    /// A stored state may be a symmetric twin of the real one, so only regenerated successors make a
    /// legal plan.
    pub(super) fn along<P>(
        puzzle: &P,
        start: S,
        route: &[S],
        matches: impl Fn(&S, &S) -> bool,
    ) -> Result<Self, ReplayError>
    where
        P: StateSpace<State = S, Move = M> + ?Sized,
    {
        let mut plan = Self::at(start);
        plan.states.reserve_exact(route.len());
        plan.moves.reserve_exact(route.len());
        let mut next = Successors::new();
        for stored in route {
            if !plan.advance(puzzle, &mut next, |_, real| matches(real, stored)) {
                return Err(ReplayError::Illegal(plan.len()));
            }
        }
        Ok(plan)
    }
}

#[cfg(feature = "serde")]
impl<'de, S: serde::Deserialize<'de>, M: serde::Deserialize<'de>> serde::Deserialize<'de>
    for Plan<S, M>
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Parts<S, M> {
            states: Vec<S>,
            moves: Vec<M>,
            cost: u64,
        }
        let Parts {
            states,
            moves,
            cost,
        } = Parts::deserialize(deserializer)?;
        if states.len() != moves.len() + 1 || (moves.is_empty() && cost != 0) {
            return Err(serde::de::Error::custom(
                "a plan has one more state than moves, and only moves cost",
            ));
        }
        Ok(Self {
            states,
            moves,
            cost,
        })
    }
}
