use super::space::{Bidirectional, Indexed, StateSpace};
use super::successors::Successors;
use crate::ranking::Ranking;

/// A puzzle with a [`Ranking`] of its states, which makes it [`Indexed`].
///
/// `Search::new(&Ranked::new(&puzzle, ranking)).dense()` is then the whole of what the dense engines
/// need. The ranking must cover every state that can be reached.
#[derive(Clone, Debug)]
#[doc(alias = "numbered")]
pub struct Ranked<P, R> {
    puzzle: P,
    ranking: R,
}

impl<P: StateSpace, R: Ranking<State = P::State>> Ranked<P, R> {
    /// Joins them. The puzzle may be a reference.
    pub fn new(puzzle: P, ranking: R) -> Self {
        Self { puzzle, ranking }
    }
}

impl<P: StateSpace, R> StateSpace for Ranked<P, R> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.puzzle.start()
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.puzzle.is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &P::State, next: &mut Successors<P::Move, P::State>) {
        self.puzzle.successors(state, next);
    }

    #[inline]
    fn cost(&self, from: &P::State, step: &P::Move, to: &P::State) -> u64 {
        self.puzzle.cost(from, step, to)
    }

    #[inline]
    fn estimate(&self, state: &P::State) -> u64 {
        self.puzzle.estimate(state)
    }

    #[inline]
    fn canonical(&self, state: P::State) -> P::State {
        self.puzzle.canonical(state)
    }
}

impl<P: StateSpace, R: Ranking<State = P::State>> Indexed for Ranked<P, R> {
    fn state_count(&self) -> u64 {
        self.ranking.count()
    }

    #[inline]
    fn index(&self, state: &P::State) -> u64 {
        self.ranking.rank(state)
    }

    #[inline]
    fn state_at(&self, index: u64) -> P::State {
        self.ranking.unrank(index)
    }
}

impl<P: Bidirectional, R> Bidirectional for Ranked<P, R> {
    fn goals(&self) -> Vec<P::State> {
        self.puzzle.goals()
    }

    #[inline]
    fn predecessors(&self, state: &P::State, previous: &mut Successors<P::Move, P::State>) {
        self.puzzle.predecessors(state, previous);
    }
}
