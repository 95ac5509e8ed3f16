//! Shortens the best plan by the cheapest way through the states that lie near it.
//!
//! This is plan neighbourhood graph search (Nakhost and Müller, 2010). It walks breadth first from all
//! the states of the plan at once, and then runs A* on what it has met. If that gains little, the
//! next walk goes twice as far.

use super::findings::Findings;
use super::methods::{Method, Progress, Resumable, Turn};
use crate::limits::memory::Memory;
use crate::search::engine::guides::{Guide, beats};
use crate::search::store::Walk;
use crate::search::{Problem, StateSpace, Successors};
use crate::{Limit, Meter};

/// The first walk expands this many states for each of the plan's.
const FIRST_REACH: usize = 2;

pub(super) struct Neighbourhood<P: StateSpace + ?Sized> {
    stage: Stage<P>,
    reach: usize,
}

enum Stage<P: StateSpace + ?Sized> {
    Idle,
    Walking { walk: Walk<P::State>, size: usize },
    Searching(Box<Resumable<P, Within<P::State>>>),
}

/// The order of A*, on the states of a walk alone.
struct Within<S> {
    walk: Walk<S>,
    to_beat: Option<u64>,
}

impl<P: StateSpace + ?Sized> Guide<P> for Within<P::State> {
    fn key(
        &mut self,
        problem: &Problem<'_, P>,
        state: &P::State,
        cost: u64,
        _: usize,
    ) -> Option<u64> {
        self.walk.find(state)?;
        let total = cost.saturating_add(problem.estimate(state)?);
        beats(total, self.to_beat).then_some(total)
    }
}

impl<P: StateSpace + ?Sized> Neighbourhood<P> {
    pub(super) fn new() -> Self {
        Self {
            stage: Stage::Idle,
            reach: FIRST_REACH,
        }
    }

    /// The walk and the search get half of the memory each.
    fn begin(
        &self,
        problem: &Problem<'_, P>,
        findings: &Findings<'_, P>,
        bytes: usize,
    ) -> Result<Stage<P>, Limit> {
        let mut walk = Walk::new(bytes / 2);
        let states = findings.best().map_or(&[][..], |plan| plan.states());
        for state in states {
            walk.meet(problem.canonical(state.clone()))?;
        }
        let size = states.len().saturating_mul(self.reach);
        Ok(Stage::Walking { walk, size })
    }
}

/// Expands up to this many more states, and tells whether the walk can go on.
fn walk_on<P: StateSpace + ?Sized>(
    problem: &Problem<'_, P>,
    walk: &mut Walk<P::State>,
    states: usize,
    meter: &mut Meter<'_>,
) -> Result<bool, Limit> {
    let mut next = Successors::new();
    for _ in 0..states {
        let Some(state) = walk.next_state() else {
            return Ok(false);
        };
        meter.tick(1)?;
        if problem.estimate(&state).is_some() {
            for (_, to) in next.of(problem.puzzle, &state) {
                walk.meet(problem.canonical(to))?;
            }
        }
    }
    Ok(true)
}

impl<P: StateSpace + ?Sized> Method<P> for Neighbourhood<P> {
    fn work(
        &mut self,
        problem: &Problem<'_, P>,
        findings: &mut Findings<'_, P>,
        states: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        let to_beat = findings.best_cost();
        self.stage = match std::mem::replace(&mut self.stage, Stage::Idle) {
            Stage::Idle => self.begin(problem, findings, meter.memory.cap)?,
            Stage::Walking { mut walk, size } => {
                let wanted = (size - walk.expanded().len()).min(states as usize);
                let can_go_on = walk_on(problem, &mut walk, wanted, meter)?;
                if can_go_on && walk.expanded().len() < size {
                    Stage::Walking { walk, size }
                } else {
                    let bytes = meter.memory.cap;
                    meter.memory = Memory::new(bytes);
                    meter.memory.claim(bytes / 2)?;
                    Stage::Searching(Box::new(Resumable::new(Within { walk, to_beat })))
                }
            }
            Stage::Searching(mut search) => match search.take_turn(problem, states, meter)? {
                Turn::Paused => Stage::Searching(search),
                Turn::Found(route) => {
                    findings.offer(problem, &route);
                    let cost = findings.best_cost().unwrap_or(0);
                    if to_beat.is_some_and(|before| before - cost < before / 32) {
                        self.reach = self.reach.saturating_mul(2);
                    }
                    Stage::Idle
                }
                Turn::Exhausted => {
                    self.reach = self.reach.saturating_mul(2);
                    Stage::Idle
                }
            },
        };
        Ok(Progress::Going)
    }
}
