//! The states nearest the start, checked for stable answers and sound equality as they are met.

use std::fmt::Debug;

use crate::search::store::{Walk, hash};
use crate::search::{Problem, StateSpace, Successor, Successors};
use crate::{Flaw, FlawKind};

/// A hash table cannot find equal states with different hashes, so each new one is compared with this
/// many of the first states, and as many of the latest.
const COMPARED: usize = 512;

pub(super) type MoveList<P> = Vec<Successor<<P as StateSpace>::Move, <P as StateSpace>::State>>;

/// Real states, not canonical ones.
pub(super) struct Sample<'a, P: StateSpace + ?Sized> {
    pub(super) problem: Problem<'a, P>,
    pub(super) walk: Walk<P::State>,
    /// The moves of the states that were expanded, each to the number of a state.
    pub(super) moves: Vec<Vec<Successor<P::Move, usize>>>,
}

impl<'a, P: StateSpace<State: Debug, Move: Debug> + ?Sized> Sample<'a, P> {
    pub(super) fn take(problem: Problem<'a, P>, max_states: usize) -> Result<Self, Flaw> {
        let start = problem.puzzle.start();
        let again = problem.puzzle.start();
        if start != again {
            let words = format!("the start is {start:?} and then {again:?}");
            return Err(Flaw::new(FlawKind::Unstable, words));
        }
        same_hash(&start, &again)?;

        let mut sample = Self {
            problem,
            walk: Walk::new(usize::MAX),
            moves: Vec::new(),
        };
        for start in sample.problem.starts.clone() {
            sample.admit(start)?;
        }
        while sample.moves.len() < max_states
            && let Some(state) = sample.walk.next_state()
        {
            let mut moves = Vec::new();
            for Successor { step, state, cost } in sample.stable_moves(&state)? {
                let state = sample.admit(state)?;
                moves.push(Successor { step, state, cost });
            }
            sample.moves.push(moves);
        }
        Ok(sample)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.moves.len() == self.walk.states().len()
    }

    pub(super) fn moves_from(&self, state: &P::State) -> MoveList<P> {
        Successors::new()
            .with_costs(self.problem.puzzle, state)
            .collect()
    }

    fn stable_moves(&self, state: &P::State) -> Result<MoveList<P>, Flaw> {
        let first = self.moves_from(state);
        let second = self.moves_from(state);
        let is_same = first.len() == second.len() && first.iter().zip(&second).all(is_same_move);
        if !is_same {
            let words = format!("the successors of {state:?} are {first:?} and then {second:?}");
            return Err(Flaw::new(FlawKind::Unstable, words));
        }
        let answers = || (self.problem.is_goal(state), self.problem.estimate(state));
        if answers() != answers() {
            let words = format!("`is_goal` or `estimate` of {state:?} changes between calls");
            return Err(Flaw::new(FlawKind::Unstable, words));
        }
        Ok(first)
    }

    /// The state's number in the walk.
    fn admit(&mut self, state: P::State) -> Result<usize, Flaw> {
        if let Some(twin) = self.twin_of(&state) {
            same_hash(twin, &state)?;
            if let Some(difference) = self.difference(twin, &state, |state| state) {
                let words = format!("{twin:?} equals {state:?}, but {difference}");
                return Err(Flaw::new(FlawKind::Equality, words));
            }
        }
        let number = self.walk.meet(state);
        Ok(number.expect("the states to check must fit in memory"))
    }

    fn twin_of(&self, state: &P::State) -> Option<&P::State> {
        let states = self.walk.states();
        if let Some(number) = self.walk.find(state) {
            return Some(&states[number]);
        }
        let (first, later) = states.split_at(states.len().min(COMPARED));
        let latest = later.iter().rev().take(COMPARED);
        first.iter().chain(latest).find(|&other| other == state)
    }

    /// Why the two cannot stand for each other, if successors are compared in this form.
    pub(super) fn difference(
        &self,
        first: &P::State,
        second: &P::State,
        form: impl Fn(P::State) -> P::State,
    ) -> Option<String> {
        if self.problem.is_goal(first) != self.problem.is_goal(second) {
            return Some("only one is a goal".into());
        }
        let moves_in_form = |state: &P::State| -> MoveList<P> {
            let in_form = |Successor { step, state, cost }| Successor {
                step,
                state: form(state),
                cost,
            };
            self.moves_from(state).into_iter().map(in_form).collect()
        };
        let of_first = moves_in_form(first);
        let of_second = moves_in_form(second);
        unmatched_move(&of_first, &of_second).or_else(|| unmatched_move(&of_second, &of_first))
    }
}

fn same_hash<S: std::hash::Hash + Debug>(first: &S, second: &S) -> Result<(), Flaw> {
    if hash(first) == hash(second) {
        return Ok(());
    }
    let words = format!("{first:?} equals {second:?}, but their hashes differ");
    Err(Flaw::new(FlawKind::Hash, words))
}

/// Moves need not be `PartialEq`, so their names are compared as they print.
fn is_same_move<M: Debug, S: Eq>((first, second): (&Successor<M, S>, &Successor<M, S>)) -> bool {
    first.state == second.state
        && first.cost == second.cost
        && format!("{:?}", first.step) == format!("{:?}", second.step)
}

/// One of these moves that none of those equals in where it leads and beats in cost, in words.
fn unmatched_move<M: Debug, S: Eq + Debug>(
    first: &[Successor<M, S>],
    second: &[Successor<M, S>],
) -> Option<String> {
    for (index, this) in first.iter().enumerate() {
        let matches = |that: &Successor<M, S>| that.state == this.state && that.cost <= this.cost;
        // Twins mostly list their moves in the same order, which avoids comparing all pairs.
        if !second.get(index).is_some_and(matches) && !second.iter().any(matches) {
            let Successor { step, state, cost } = this;
            return Some(format!(
                "only one can reach {state:?} for a cost of {cost}, by {step:?}"
            ));
        }
    }
    None
}
