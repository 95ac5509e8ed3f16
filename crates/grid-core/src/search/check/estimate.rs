//! Compares each estimate with the cheapest plan inside the sample. That plan is real, so a flaw is certain.

use std::fmt::Debug;

use pathfinding::directed::dijkstra::dijkstra_all;

use super::sample::Sample;
use crate::search::StateSpace;
use crate::{Flaw, FlawKind};

pub(super) fn never_too_high<P>(sample: &Sample<'_, P>) -> Result<(), Flaw>
where
    P: StateSpace<State: Debug, Move: Debug> + ?Sized,
{
    let states = sample.store.items();
    // The search runs against the moves, from one extra node that stands for all the goals.
    let solved = states.len();
    let mut entries = vec![Vec::new(); solved + 1];
    entries[solved].extend(
        (0..solved)
            .filter(|&goal| sample.puzzle.is_goal(&states[goal]))
            .map(|goal| (goal, 0)),
    );
    for (from, moves) in sample.moves.iter().enumerate() {
        for &(_, to, cost) in moves {
            entries[to].push((from, u128::from(cost)));
        }
    }
    let onward = dijkstra_all(&solved, |&to| entries[to].iter().copied());
    let too_high = onward.iter().filter(|&(&number, &(_, cost))| {
        u128::from(sample.puzzle.estimate(&states[number])) > cost
    });
    let Some((cost, number)) = too_high.map(|(&number, &(_, cost))| (cost, number)).min() else {
        return Ok(());
    };

    let mut moves = Vec::new();
    let mut state = states[number].clone();
    let mut next = onward[&number].0;
    while next != solved {
        let matching = sample
            .moves_from(&state)
            .into_iter()
            .filter(|(_, to, _)| *to == states[next]);
        let Some((step, to, _)) = matching.min_by_key(|&(.., cost)| cost) else {
            break;
        };
        moves.push(step);
        (state, next) = (to, onward[&next].0);
    }
    let (state, estimate) = (&states[number], sample.puzzle.estimate(&states[number]));
    let claim = if estimate == u64::MAX {
        "marks a dead end".into()
    } else {
        format!("is {estimate}")
    };
    let truth = if moves.is_empty() {
        "that is a goal".into()
    } else {
        format!("the moves {moves:?} reach a goal for a cost of {cost}")
    };
    Err(Flaw::new(
        FlawKind::Estimate,
        format!("the estimate at {state:?} {claim}, but {truth}"),
    ))
}
