//! The promises of `Indexed` and `Bidirectional`.

use std::fmt::Debug;

use hashbrown::HashMap;

use super::sample::{Sample, stored};
use crate::search::{Bidirectional, Indexed, Successors};
use crate::{Flaw, FlawKind};

pub(super) fn indices<P: Indexed<State: Debug, Move: Debug> + ?Sized>(
    sample: &Sample<'_, P>,
) -> Result<(), Flaw> {
    let (puzzle, states) = (sample.puzzle, sample.store.items());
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
    for (_, to, _) in states[..sample.moves.len()]
        .iter()
        .flat_map(|state| sample.moves_from(state))
    {
        if let Some(twin) = sample.store.find(&to).map(|number| &states[number])
            && puzzle.index(twin) != puzzle.index(&to)
        {
            return flaw(format!("{twin:?} equals {to:?}, but their indices differ"));
        }
    }
    Ok(())
}

pub(super) fn goals<P: Bidirectional<State: Debug> + ?Sized>(
    sample: &Sample<'_, P>,
) -> Result<(), Flaw> {
    let puzzle = sample.puzzle;
    let listed = stored(puzzle.goals());
    let unlisted = |state: &&P::State| puzzle.is_goal(state) && listed.find(state).is_none();
    let words = if let Some(state) = listed.items().iter().find(|state| !puzzle.is_goal(state)) {
        format!("`goals` lists {state:?}, but `is_goal` denies it")
    } else if let Some(state) = sample.store.items().iter().find(unlisted) {
        format!("{state:?} is a goal, but `goals` does not list it")
    } else {
        return Ok(());
    };
    Err(Flaw::new(FlawKind::Goals, words))
}

pub(super) fn predecessors<P>(sample: &Sample<'_, P>) -> Result<(), Flaw>
where
    P: Bidirectional<State: Debug, Move: Debug> + ?Sized,
{
    let flaw = |words: String| Err(Flaw::new(FlawKind::Predecessors, words));
    let before = |state: &P::State| {
        let mut previous = Successors::new();
        sample.puzzle.predecessors(state, &mut previous);
        previous.items
    };
    let expanded = &sample.store.items()[..sample.moves.len()];
    for state in expanded {
        for (step, to, _) in sample.moves_from(state) {
            if !before(&to).iter().any(|(_, earlier)| earlier == state) {
                return flaw(format!(
                    "{step:?} leads from {state:?} to {to:?}, whose predecessors leave that out"
                ));
            }
        }
    }
    // The backward search starts at the goals, which the sample may not have reached.
    let goals = sample.puzzle.goals();
    for state in expanded.iter().chain(goals.iter().take(expanded.len())) {
        for (step, earlier) in before(state) {
            let name = format!("{step:?}");
            if !sample
                .moves_from(&earlier)
                .iter()
                .any(|(made, to, _)| to == state && format!("{made:?}") == name)
            {
                return flaw(format!(
                    "{earlier:?} is a predecessor of {state:?} by {name}, but that move does not lead there"
                ));
            }
        }
    }
    Ok(())
}
