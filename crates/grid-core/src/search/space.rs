//! The traits that describe a puzzle.

use std::hash::Hash;

use super::successors::{Successor, Successors};

/// How a puzzle moves. Three methods make a puzzle; [`Search`](super::Search) solves it.
///
/// **Equal states are interchangeable**, and so are states with one [`canonical`](StateSpace::canonical)
/// form. Plans still name real moves, since they are rebuilt by walking forward from the real start.
#[doc(alias = "problem", alias = "puzzle")]
pub trait StateSpace {
    /// Everything that changes as the puzzle is played. Small states search faster.
    type State: Clone + Eq + Hash;
    /// The name of one move in a plan.
    type Move: Clone;

    /// Where the puzzle begins.
    fn start(&self) -> Self::State;

    /// Whether the puzzle is solved in this state.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `next.push(step, state)` for each legal move, always in the same order.
    #[doc(alias = "neighbors", alias = "neighbours", alias = "expand")]
    fn successors(&self, state: &Self::State, next: &mut Successors<Self::Move, Self::State>);

    /// What a move costs, unless it was [pushed with its cost](Successors::push_with_cost); 1 by
    /// default. Dijkstra, A* and IDA* minimise the sum.
    #[expect(unused_variables, reason = "the names are documentation")]
    fn cost(&self, from: &Self::State, step: &Self::Move, to: &Self::State) -> u64 {
        1
    }

    /// The heuristic for A* and IDA*: a lower bound on the cost still to pay, so that it is admissible. It is 0 by
    /// default, and `u64::MAX` marks a dead end.
    #[expect(unused_variables, reason = "the names are documentation")]
    #[doc(alias = "heuristic", alias = "admissible")]
    fn estimate(&self, state: &Self::State) -> u64 {
        0
    }

    /// The one state that stands for all those that a symmetry of the rules and the goal relates to
    /// this one. By default each state stands for itself.
    ///
    /// The engines that find a plan, and [`census`](super::Search::census), store only canonical
    /// states. They do not under [`Search::goal`](super::Search::goal), since that goal need not be
    /// symmetric. `explore` and `costs` answer questions about single states, and never do.
    #[inline]
    #[doc(alias = "symmetry reduction", alias = "representative")]
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }
}

/// A puzzle whose states can be numbered, which adds the engines [`dense`](super::Search::dense) and
/// [`dense_astar`](super::Search::dense_astar).
pub trait Indexed: StateSpace {
    /// One more than the largest index. Not every index needs to be reachable.
    fn state_count(&self) -> u64;

    /// The state's number: the same for equal states, different for others, and below `state_count`.
    fn index(&self, state: &Self::State) -> u64;

    /// The inverse of [`index`](Indexed::index). It is asked only about numbers that `index` gave.
    fn state_at(&self, index: u64) -> Self::State;
}

/// A puzzle that can be played backwards, which adds the [`bidirectional`](super::Search::bidirectional) engine.
pub trait Bidirectional: StateSpace {
    /// Every state for which `is_goal` holds.
    fn goals(&self) -> Vec<Self::State>;

    /// Calls `previous.push(step, earlier)` for each state from which the forward move `step` leads to `state`.
    fn predecessors(&self, state: &Self::State, previous: &mut Successors<Self::Move, Self::State>);
}

impl<M, S> Successors<M, S> {
    /// The successors of `state`, passing through this buffer.
    #[inline]
    pub(crate) fn of<P>(&mut self, puzzle: &P, state: &S) -> std::vec::Drain<'_, (M, S)>
    where
        P: StateSpace<Move = M, State = S> + ?Sized,
    {
        puzzle.successors(state, self);
        self.costs.clear();
        self.items.drain(..)
    }

    /// The successors of `state` with their costs, passing through this buffer.
    #[inline]
    pub(crate) fn with_costs<P>(
        &mut self,
        puzzle: &P,
        state: &S,
    ) -> impl ExactSizeIterator<Item = Successor<M, S>>
    where
        P: StateSpace<Move = M, State = S> + ?Sized,
    {
        puzzle.successors(state, self);
        self.drain_with_costs(move |step, to| puzzle.cost(state, step, to))
    }
}

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<P: StateSpace + ?Sized> StateSpace for $pointer {
            type State = P::State;
            type Move = P::Move;

            fn start(&self) -> P::State {
                (**self).start()
            }
            fn is_goal(&self, state: &P::State) -> bool {
                (**self).is_goal(state)
            }
            fn successors(&self, state: &P::State, next: &mut Successors<P::Move, P::State>) {
                (**self).successors(state, next);
            }
            fn cost(&self, from: &P::State, step: &P::Move, to: &P::State) -> u64 {
                (**self).cost(from, step, to)
            }
            fn estimate(&self, state: &P::State) -> u64 {
                (**self).estimate(state)
            }
            fn canonical(&self, state: P::State) -> P::State {
                (**self).canonical(state)
            }
        }

        impl<P: Indexed + ?Sized> Indexed for $pointer {
            fn state_count(&self) -> u64 {
                (**self).state_count()
            }
            fn index(&self, state: &P::State) -> u64 {
                (**self).index(state)
            }
            fn state_at(&self, index: u64) -> P::State {
                (**self).state_at(index)
            }
        }

        impl<P: Bidirectional + ?Sized> Bidirectional for $pointer {
            fn goals(&self) -> Vec<P::State> {
                (**self).goals()
            }
            fn predecessors(&self, state: &P::State, previous: &mut Successors<P::Move, P::State>) {
                (**self).predecessors(state, previous);
            }
        }
    )*};
}

forward!(&P, Box<P>);
