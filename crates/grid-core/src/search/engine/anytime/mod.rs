//! The best plan that can be found within the limits: several methods take turns.
//!
//! | method | serves | runs |
//! |---|---|---|
//! | A* | raises the lower bound, and ends the search with a proof | always |
//! | beams of growing width | puzzles whose plans have many near equals, such as sliding tiles | always |
//! | greedy search that prefers novel states | puzzles full of traps, such as Sokoban | until there is a plan |
//! | weighted A* of falling weight | maps, and other puzzles with costs | once there is a plan |
//! | A* among the states near the plan | plans with detours | once there is a plan |
//!
//! Turns are counted in states and not in time. The method that found the best plan gets longer ones.

mod findings;
mod methods;
mod neighbourhood;
mod novelty;
mod widening;

use findings::Findings;
use methods::{Greedy, Method, Progress, Prover, Restarts};
use neighbourhood::Neighbourhood;
use widening::Widening;

use crate::limits::memory::Memory;
use crate::search::builder::PlanListener;
use crate::search::{Plan, Problem, Report, Search, StateSpace};
use crate::{Budget, Limit, Meter};

impl<P: StateSpace<State: Send + Sync> + Sync + ?Sized> Search<'_, P> {
    /// Finds **some plan soon, then cheaper ones**, until a limit is met or the plan is proven the cheapest.
    ///
    /// At a limit the outcome is the best plan so far, and `Stopped` only if there is none. Meanwhile
    /// it raises the report's [`lower_bound`](Report::lower_bound), which a proven plan meets. A
    /// [`score`](Search::score) guides it, and [`on_improvement`](Search::on_improvement) tells of each
    /// plan. Under `rayon` its beams use all threads.
    ///
    /// Without a limit it ends only with a proof, which can take more time and memory than there is.
    ///
    /// ```
    /// use std::time::Duration;
    /// use grid_core::Limits;
    ///
    /// let numbers = grid_core::search::from_fn(1_u64, |&n| [(n + 1, 1), (n.min(1000) * 2, 1)]);
    /// let limits = Limits::new().timeout(Duration::from_secs(60));
    /// let report = numbers.goal(|&n| n == 1000).limits(limits).anytime();
    /// assert_eq!((report.plan()?.cost(), report.lower_bound()), (14, 14));
    /// # Ok::<(), grid_core::NoSolution>(())
    /// ```
    #[doc(alias = "suboptimal", alias = "satisficing", alias = "approximate")]
    pub fn anytime(mut self) -> Report<P::State, P::Move> {
        let listener = self.on_improvement.take();
        self.run_to_plan(|problem, meter| anytime(problem, None, listener, meter))
    }

    /// [`anytime`](Search::anytime), from a plan that was found in some other way.
    ///
    /// # Panics
    /// If the plan does not lead from a start to a goal by this puzzle's moves.
    pub fn improve(mut self, plan: &Plan<P::State, P::Move>) -> Report<P::State, P::Move> {
        let listener = self.on_improvement.take();
        self.run_to_plan(|problem, meter| {
            let is_whole = problem.starts.contains(plan.start()) && problem.is_goal(plan.end());
            assert!(is_whole, "the plan must lead from a start to a goal");
            let states = plan.states().iter().cloned();
            let route: Vec<_> = states.map(|state| problem.canonical(state)).collect();
            anytime(problem, Some(&route), listener, meter)
        })
    }
}

/// The states of the first turn. It is short, so that an easy puzzle is soon done.
const FIRST_TURN: u64 = 1 << 7;
const LONGEST_TURN: u64 = 1 << 12;
/// How many times as long the turn of the favoured method is.
const FAVOUR: u64 = 8;
/// The prover is favoured too once the work has grown by this factor without a better plan.
const PATIENCE: u64 = 16;

/// A method and its share of the memory.
struct Player<'a, P: StateSpace + ?Sized> {
    role: Role,
    method: Box<dyn Method<P> + 'a>,
    memory: Memory,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Greedy,
    Beam,
    Prover,
    Restarts,
    Neighbourhood,
}

impl<'a, P: StateSpace<State: Send + Sync> + Sync + ?Sized + 'a> Player<'a, P> {
    /// The greedy search ends as the last two begin, so the shares never add up to more than all.
    fn new(role: Role, free_bytes: usize) -> Self {
        let (method, eighths): (Box<dyn Method<P>>, _) = match role {
            Role::Greedy => (Box::new(Greedy::new()), 3),
            Role::Beam => (Box::new(Widening::new()), 3),
            Role::Prover => (Box::new(Prover::new()), 2),
            Role::Restarts => (Box::new(Restarts::new()), 2),
            Role::Neighbourhood => (Box::new(Neighbourhood::new()), 1),
        };
        Self {
            role,
            method,
            memory: Memory::new(free_bytes / 8 * eighths),
        }
    }
}

type Answer<P> = Result<Option<Plan<<P as StateSpace>::State, <P as StateSpace>::Move>>, Limit>;

fn anytime<P: StateSpace<State: Send + Sync> + Sync + ?Sized>(
    problem: &Problem<'_, P>,
    known_route: Option<&[P::State]>,
    listener: Option<PlanListener<'_, P::State, P::Move>>,
    meter: &mut Meter<'_>,
) -> Answer<P> {
    let mut findings = Findings::new(listener);
    findings.prove(problem.estimate_at_start().unwrap_or(0));
    if let Some(route) = known_route {
        findings.offer(problem, route);
    }
    let verdict = take_turns(problem, &mut findings, meter);
    meter.prove(findings.lower_bound());
    match findings.into_best() {
        Some(plan) => Ok(Some(plan)),
        None => verdict.map(|()| None),
    }
}

/// Goes on until there is a proof, or else returns the limit.
fn take_turns<P: StateSpace<State: Send + Sync> + Sync + ?Sized>(
    problem: &Problem<'_, P>,
    findings: &mut Findings<'_, P>,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    meter.watch_heap_of::<P::State>();
    let free_bytes = meter.memory.free();
    let first_roles = [Role::Prover, Role::Beam, Role::Greedy];
    let mut players = Vec::from(first_roles.map(|role| Player::new(role, free_bytes)));
    let mut has_improvers = false;
    let mut favoured = Role::Greedy;
    // The states expanded when the best plan was found.
    let mut improved_at = u64::MAX;
    let mut turn = FIRST_TURN;
    let mut index = 0;
    while !findings.is_proven() {
        if !has_improvers && findings.best_cost().is_some() {
            has_improvers = true;
            players.retain(|player| player.role != Role::Greedy);
            players.push(Player::new(Role::Neighbourhood, free_bytes));
            players.push(Player::new(Role::Restarts, free_bytes));
        }
        if index >= players.len() {
            index = 0;
            turn = LONGEST_TURN.min(2 * turn);
        }
        let player = players.get_mut(index).ok_or(Limit::Memory)?;
        let is_stalled = meter.stats().states / PATIENCE > improved_at;
        let is_favoured = player.role == favoured || player.role == Role::Prover && is_stalled;
        let states = if is_favoured { FAVOUR * turn } else { turn };

        let cost_before = findings.best_cost();
        let progress = player.take_turn(problem, findings, states, meter);
        if findings.best_cost() != cost_before {
            favoured = player.role;
            improved_at = meter.stats().states;
        }
        match progress {
            Ok(Progress::Going) => index += 1,
            // The others may get further in the memory that they have.
            Ok(Progress::Done) | Err(Limit::Memory) => drop(players.remove(index)),
            Err(limit) => return Err(limit),
        }
        meter.tick(0)?;
    }
    Ok(())
}

impl<P: StateSpace + ?Sized> Player<'_, P> {
    fn take_turn(
        &mut self,
        problem: &Problem<'_, P>,
        findings: &mut Findings<'_, P>,
        states: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        let mut own_meter = Budget::new().within(meter).start();
        own_meter.memory = self.memory;
        let progress = self.method.work(problem, findings, states, &mut own_meter);
        self.memory = own_meter.memory;
        progress
    }
}
