//! The promises of the heuristic.

use std::collections::HashMap;
use std::fmt::Debug;

use pathfinding::directed::dijkstra::dijkstra_all;

use super::sample::Sample;
use crate::search::StateSpace;
use crate::{Flaw, FlawKind};

/// The next state of a cheapest plan, and that plan's cost.
struct Onward {
    next: usize,
    cost: u128,
}

/// Compares each estimate with the cheapest plan inside the sample. That plan is real, so a flaw is
/// certain. Returns the number of states that had such a plan.
pub(super) fn check_admissible<P>(sample: &Sample<'_, P>) -> Result<usize, Flaw>
where
    P: StateSpace<State: Debug, Move: Debug> + ?Sized,
{
    let states = sample.walk.states();
    let plans = cheapest_plans(sample);
    let mut too_high = Vec::new();
    for (&number, onward) in &plans {
        let estimate = sample.problem.estimate(&states[number]);
        if u128::from(estimate.unwrap_or(u64::MAX)) > onward.cost {
            too_high.push((onward.cost, number));
        }
    }
    // The state nearest a goal makes the smallest counterexample.
    let Some((cost, number)) = too_high.into_iter().min() else {
        return Ok(plans.len());
    };

    let state = &states[number];
    let moves = moves_to_goal(sample, &plans, number);
    let truth = if moves.is_empty() {
        "that is a goal".into()
    } else {
        format!("the moves {moves:?} reach a goal for a cost of {cost}")
    };
    let claim = in_words(sample.problem.estimate(state));
    let words = format!("the estimate at {state:?} {claim}, but {truth}");
    Err(Flaw::new(FlawKind::Estimate, words))
}

/// No move may lower the estimate by more than it costs. That needs no goal to be in the sample.
pub(super) fn check_consistent<P>(sample: &Sample<'_, P>) -> Result<(), Flaw>
where
    P: StateSpace<State: Debug, Move: Debug> + ?Sized,
{
    let states = sample.walk.states();
    for (from, moves) in states.iter().zip(&sample.moves) {
        // A dead end is never expanded, so what follows it does not matter.
        let Some(before) = sample.problem.estimate(from) else {
            continue;
        };
        for successor in moves {
            let to = &states[successor.state];
            if let Some(after) = sample.problem.estimate(to)
                && before > after.saturating_add(successor.cost)
            {
                let words = format!(
                    "the estimate falls from {before} at {from:?} to {after} at {to:?}, \
                     but {:?} costs only {}",
                    successor.step, successor.cost
                );
                return Err(Flaw::new(FlawKind::Inconsistent, words));
            }
        }
    }
    Ok(())
}

fn in_words(estimate: Option<u64>) -> String {
    match estimate {
        Some(estimate) => format!("is {estimate}"),
        None => "marks a dead end".into(),
    }
}

/// By the number of each state from which the sample holds a plan. A goal's `next` is no state.
fn cheapest_plans<P: StateSpace + ?Sized>(sample: &Sample<'_, P>) -> HashMap<usize, Onward> {
    let states = sample.walk.states();
    // The search runs against the moves, from one extra node that stands for all the goals.
    let solved = states.len();
    let mut entering = vec![Vec::new(); solved + 1];
    for (number, state) in states.iter().enumerate() {
        if sample.problem.is_goal(state) {
            entering[solved].push((number, 0));
        }
    }
    for (from, moves) in sample.moves.iter().enumerate() {
        for successor in moves {
            entering[successor.state].push((from, u128::from(successor.cost)));
        }
    }
    let plans = dijkstra_all(&solved, |&to| entering[to].iter().copied());
    plans
        .into_iter()
        .map(|(number, (next, cost))| (number, Onward { next, cost }))
        .collect()
}

/// Plays the plan from a state of the sample, so that the moves are real where equal states differ.
fn moves_to_goal<P>(
    sample: &Sample<'_, P>,
    plans: &HashMap<usize, Onward>,
    start: usize,
) -> Vec<P::Move>
where
    P: StateSpace<State: Debug, Move: Debug> + ?Sized,
{
    let states = sample.walk.states();
    let mut moves = Vec::new();
    let mut state = states[start].clone();
    let mut next = plans[&start].next;
    while let Some(wanted) = states.get(next) {
        let successors = sample.moves_from(&state).into_iter();
        let matching = successors.filter(|successor| successor.state == *wanted);
        let Some(cheapest) = matching.min_by_key(|successor| successor.cost) else {
            break;
        };
        moves.push(cheapest.step);
        state = cheapest.state;
        next = plans[&next].next;
    }
    moves
}
