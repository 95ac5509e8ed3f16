//! The states nearest the start, checked for stable answers and sound equality as they are met.

use std::fmt::Debug;

use super::Coverage;
use crate::limits::memory::Memory;
use crate::search::store::Store;
use crate::search::{StateSpace, Successors};
use crate::{Flaw, FlawKind};

/// A hash table cannot find equal states with different hashes, so each new one is compared with this many
/// of the first states, and as many of the latest.
const COMPARED: usize = 512;

const FITS: &str = "the states to check must fit in memory";

pub(super) fn stored<S: Eq + std::hash::Hash>(states: impl IntoIterator<Item = S>) -> Store<S> {
    Store::of(states, &mut Memory::new(usize::MAX)).expect(FITS)
}

/// A move from a state: its name, where it leads and its cost.
pub(super) type Priced<P, To> = (<P as StateSpace>::Move, To, u64);

type MoveList<P> = Vec<Priced<P, <P as StateSpace>::State>>;

pub(super) struct Sample<'a, P: StateSpace + ?Sized> {
    pub(super) puzzle: &'a P,
    pub(super) store: Store<P::State>,
    /// The moves of the states that were expanded, which are the first in the store.
    pub(super) moves: Vec<Vec<Priced<P, usize>>>,
}

impl<'a, P: StateSpace<State: Debug, Move: Debug> + ?Sized> Sample<'a, P> {
    pub(super) fn take(
        puzzle: &'a P,
        more_starts: &[P::State],
        max_states: usize,
    ) -> Result<Self, Flaw> {
        let (start, again) = (puzzle.start(), puzzle.start());
        if start != again {
            return Err(Flaw::new(
                FlawKind::Unstable,
                format!("the start is {start:?} and then {again:?}"),
            ));
        }
        let mut sample = Self {
            puzzle,
            store: stored([start]),
            moves: Vec::new(),
        };
        for start in std::iter::once(again).chain(more_starts.iter().cloned()) {
            sample.admit(start)?;
        }
        while sample.moves.len() < max_states.min(sample.store.len()) {
            let state = sample.store.items()[sample.moves.len()].clone();
            let moves = sample.stable_moves(&state)?.into_iter();
            let moves = moves
                .map(|(step, to, cost)| Ok((step, sample.admit(to)?, cost)))
                .collect::<Result<_, Flaw>>()?;
            sample.moves.push(moves);
        }
        Ok(sample)
    }

    pub(super) fn coverage(&self) -> Coverage {
        Coverage {
            states: self.moves.len(),
            complete: self.moves.len() == self.store.len(),
        }
    }

    pub(super) fn moves_from(&self, state: &P::State) -> MoveList<P> {
        let priced = |(step, to)| {
            let cost = self.puzzle.cost(state, &step, &to);
            (step, to, cost)
        };
        Successors::new()
            .of(self.puzzle, state)
            .map(priced)
            .collect()
    }

    fn stable_moves(&self, state: &P::State) -> Result<MoveList<P>, Flaw> {
        let puzzle = self.puzzle;
        let (first, second) = (self.moves_from(state), self.moves_from(state));
        let same = |a: &Priced<P, P::State>, b: &Priced<P, P::State>| {
            a.1 == b.1 && a.2 == b.2 && format!("{:?}", a.0) == format!("{:?}", b.0)
        };
        let verdict = || (puzzle.is_goal(state), puzzle.estimate(state));
        let words = if first.len() != second.len()
            || !first.iter().zip(&second).all(|(a, b)| same(a, b))
        {
            format!(
                "the successors of {state:?} are {first:?} and then {second:?}, as (move, state, cost)"
            )
        } else if verdict() != verdict() {
            format!("`is_goal` or `estimate` of {state:?} changes between calls")
        } else {
            return Ok(first);
        };
        Err(Flaw::new(FlawKind::Unstable, words))
    }

    /// The state's number in the store.
    fn admit(&mut self, state: P::State) -> Result<usize, Flaw> {
        let states = self.store.items();
        let (first, later) = states.split_at(states.len().min(COMPARED));
        let known = self.store.find(&state);
        let twin = match known {
            Some(number) => Some(&states[number]),
            None => first
                .iter()
                .chain(later.iter().rev().take(COMPARED))
                .find(|&other| *other == state),
        };
        if let Some(twin) = twin {
            if self.store.hash(twin) != self.store.hash(&state) {
                return Err(Flaw::new(
                    FlawKind::Hash,
                    format!("{twin:?} equals {state:?}, but their hashes differ"),
                ));
            }
            self.interchangeable(twin, &state)?;
        }
        Ok(self
            .store
            .insert(state, &mut Memory::new(usize::MAX))
            .expect(FITS))
    }

    fn interchangeable(&self, a: &P::State, b: &P::State) -> Result<(), Flaw> {
        let flaw = |why: String| {
            Err(Flaw::new(
                FlawKind::Equality,
                format!("{a:?} equals {b:?}, but {why}"),
            ))
        };
        if self.puzzle.is_goal(a) != self.puzzle.is_goal(b) {
            return flaw("only one is a goal".into());
        }
        let (of_a, of_b) = (self.moves_from(a), self.moves_from(b));
        // Twins mostly list their moves in the same order, which avoids comparing all pairs.
        if of_a
            .iter()
            .map(|(_, to, cost)| (to, cost))
            .eq(of_b.iter().map(|(_, to, cost)| (to, cost)))
        {
            return Ok(());
        }
        for (these, those) in [(&of_a, &of_b), (&of_b, &of_a)] {
            let unmatched = these.iter().find(|(_, to, cost)| {
                !those.iter().any(|other| other.1 == *to && other.2 <= *cost)
            });
            if let Some((step, to, cost)) = unmatched {
                return flaw(format!(
                    "only one can reach {to:?} for a cost of {cost}, by {step:?}"
                ));
            }
        }
        Ok(())
    }
}
