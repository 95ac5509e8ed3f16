//! The traits that describe a puzzle.

use std::hash::Hash;

/// How a puzzle moves. Three methods make a puzzle; [`Search`](super::Search) solves it.
///
/// **Equal states are interchangeable.** To treat symmetric states as one, make `Eq` and `Hash` ignore the
/// difference. Plans still name real moves, since they are rebuilt by walking forward from the real start.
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

    /// What a move costs; 1 by default. Dijkstra, A* and IDA* minimise the sum.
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

/// The moves from one state, with where each leads. Engines reuse one buffer for all states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Successors<M, S> {
    pub(crate) items: Vec<(M, S)>,
}

impl<M, S> Successors<M, S> {
    /// An empty buffer, for calling `successors` yourself.
    #[must_use]
    pub fn new() -> Self {
        Self { items: Vec::new() }
    }

    /// With room for a few moves, so that a short search does not reallocate.
    pub(super) fn with_room() -> Self {
        Self {
            items: Vec::with_capacity(8),
        }
    }

    /// The number of moves.
    #[must_use]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there is no move.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The moves and states, in the order they were pushed.
    pub fn iter(&self) -> std::slice::Iter<'_, (M, S)> {
        self.items.iter()
    }

    /// Adds a move and the state that it leads to.
    #[inline]
    pub fn push(&mut self, step: M, state: S) {
        self.items.push((step, state));
    }

    /// Takes out the moves and states, in the order they were pushed.
    #[inline]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = (M, S)> {
        self.items.drain(..)
    }

    /// The successors of `state`, passing through this buffer.
    #[inline]
    pub(crate) fn of<P>(&mut self, puzzle: &P, state: &S) -> std::vec::Drain<'_, (M, S)>
    where
        P: StateSpace<Move = M, State = S> + ?Sized,
    {
        puzzle.successors(state, self);
        self.items.drain(..)
    }
}

impl<M, S> Default for Successors<M, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M, S> IntoIterator for Successors<M, S> {
    type Item = (M, S);
    type IntoIter = std::vec::IntoIter<(M, S)>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a, M, S> IntoIterator for &'a Successors<M, S> {
    type Item = &'a (M, S);
    type IntoIter = std::slice::Iter<'a, (M, S)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<M, S> Extend<(M, S)> for Successors<M, S> {
    #[inline]
    fn extend<I: IntoIterator<Item = (M, S)>>(&mut self, moves: I) {
        // There are few, and the vector's own `extend` is tuned for many.
        moves
            .into_iter()
            .for_each(|(step, state)| self.push(step, state));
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
