//! The promises of `Indexed` and `Bidirectional`.

use std::fmt::Debug;

use hashbrown::{HashMap, HashSet};

use super::sample::Sample;
use crate::search::{Bidirectional, Indexed, Successor, Successors};
use crate::{Flaw, FlawKind};

pub(super) fn check_indices<P: Indexed<State: Debug, Move: Debug> + ?Sized>(
    sample: &Sample<'_, P>,
) -> Result<(), Flaw> {
    let puzzle = sample.problem.puzzle;
    let states = sample.walk.states();
    let flaw = |words: String| Err(Flaw::new(FlawKind::Index, words));
    let count = puzzle.state_count();
    let mut owners = HashMap::new();
    for state in states {
        let index = puzzle.index(state);
        if index >= count {
            return flaw(format!(
                "{state:?} has the index {index}, but `state_count` is {count}"
            ));
        }
        if let Some(other) = owners.insert(index, state) {
            return flaw(format!(
                "{other:?} and {state:?} differ, but both have the index {index}"
            ));
        }
    }
    for state in states {
        let index = puzzle.index(state);
        let back = puzzle.state_at(index);
        if back != *state {
            return flaw(format!(
                "{state:?} has the index {index}, but `state_at({index})` is {back:?}"
            ));
        }
    }
    for state in sample.walk.expanded() {
        for successor in sample.moves_from(state) {
            let to = successor.state;
            if let Some(twin) = sample.walk.find(&to).map(|number| &states[number])
                && puzzle.index(twin) != puzzle.index(&to)
            {
                return flaw(format!("{twin:?} equals {to:?}, but their indices differ"));
            }
        }
    }
    Ok(())
}

pub(super) fn check_goals<P: Bidirectional<State: Debug> + ?Sized>(
    sample: &Sample<'_, P>,
) -> Result<(), Flaw> {
    let puzzle = sample.problem.puzzle;
    let flaw = |words: String| Err(Flaw::new(FlawKind::Goals, words));
    let goals = puzzle.goals();
    if let Some(state) = goals.iter().find(|state| !puzzle.is_goal(state)) {
        return flaw(format!("`goals` lists {state:?}, but `is_goal` denies it"));
    }
    let listed: HashSet<&P::State> = goals.iter().collect();
    for state in sample.walk.states() {
        if puzzle.is_goal(state) && !listed.contains(state) {
            return flaw(format!("{state:?} is a goal, but `goals` does not list it"));
        }
    }
    Ok(())
}

pub(super) fn check_predecessors<P>(sample: &Sample<'_, P>) -> Result<(), Flaw>
where
    P: Bidirectional<State: Debug, Move: Debug> + ?Sized,
{
    let flaw = |words: String| Err(Flaw::new(FlawKind::Predecessors, words));
    let before = |state: &P::State| {
        let mut previous = Successors::new();
        sample.problem.puzzle.predecessors(state, &mut previous);
        previous.items
    };
    let expanded = sample.walk.expanded();
    for state in expanded {
        for Successor {
            step, state: to, ..
        } in sample.moves_from(state)
        {
            if !before(&to).iter().any(|(_, earlier)| earlier == state) {
                return flaw(format!(
                    "{step:?} leads from {state:?} to {to:?}, whose predecessors leave that out"
                ));
            }
        }
    }
    // The backward search starts at the goals, which the sample may not have reached.
    let goals = sample.problem.puzzle.goals();
    for state in expanded.iter().chain(goals.iter().take(expanded.len())) {
        for (step, earlier) in before(state) {
            let name = format!("{step:?}");
            let is_that_move = |made: &Successor<P::Move, P::State>| {
                made.state == *state && format!("{:?}", made.step) == name
            };
            if !sample.moves_from(&earlier).iter().any(is_that_move) {
                return flaw(format!(
                    "{earlier:?} is a predecessor of {state:?} by {name}, but that move does not lead there"
                ));
            }
        }
    }
    Ok(())
}
