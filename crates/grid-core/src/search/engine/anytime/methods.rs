//! What a method of the anytime search is, and those that are plain best-first searches.

use super::findings::Findings;
use super::novelty::Novelty;
use crate::limits::memory::Memory;
use crate::search::engine::best_first::BestFirst;
use crate::search::engine::guides::{Guide, Weight, Weighted};
use crate::search::{Problem, StateSpace};
use crate::{Budget, Limit, Limits, Meter};

pub(super) enum Progress {
    Going,
    /// It has nothing more to give.
    Done,
}

pub(super) trait Method<P: StateSpace + ?Sized> {
    /// Expands about this many states, and adds what it finds.
    fn work(
        &mut self,
        problem: &Problem<'_, P>,
        findings: &mut Findings<'_, P>,
        states: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit>;
}

/// How a best-first search's turn ended.
pub(super) enum Turn<S> {
    Paused,
    Found(Vec<S>),
    Exhausted,
}

/// A best-first search that runs a turn at a time.
pub(super) struct Resumable<P: StateSpace + ?Sized, G> {
    pub(super) search: BestFirst<P, G>,
    has_begun: bool,
}

impl<P: StateSpace + ?Sized, G: Guide<P>> Resumable<P, G> {
    pub(super) fn new(guide: G) -> Self {
        Self {
            search: BestFirst::new(guide),
            has_begun: false,
        }
    }

    /// After any turn but a paused one, it cannot go on.
    pub(super) fn take_turn(
        &mut self,
        problem: &Problem<'_, P>,
        states: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Turn<P::State>, Limit> {
        if !self.has_begun {
            self.has_begun = true;
            self.search.start(problem, &mut meter.memory)?;
        }
        let memory = meter.memory;
        let limits = Limits::new().max_states(states);
        let mut turn_meter = Budget::new().limits(limits).within(meter).start();
        turn_meter.memory = memory;
        let goal = self.search.run(problem, &mut turn_meter);
        let memory = turn_meter.memory;
        drop(turn_meter);
        meter.memory = memory;
        match goal {
            Ok(Some(goal)) => Ok(Turn::Found(self.search.route(goal))),
            Ok(None) => Ok(Turn::Exhausted),
            Err(Limit::States) if meter.allows(1) => Ok(Turn::Paused),
            Err(limit) => Err(limit),
        }
    }
}

/// A*, among the states that could beat the best plan.
pub(super) struct Prover<P: StateSpace + ?Sized>(Resumable<P, Weighted>);

impl<P: StateSpace + ?Sized> Prover<P> {
    pub(super) fn new() -> Self {
        Self(Resumable::new(Weighted {
            weight: Weight::ONE,
            to_beat: None,
        }))
    }
}

impl<P: StateSpace + ?Sized> Method<P> for Prover<P> {
    fn work(
        &mut self,
        problem: &Problem<'_, P>,
        findings: &mut Findings<'_, P>,
        states: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        self.0.search.guide.to_beat = findings.best_cost();
        let turn = self.0.take_turn(problem, states, meter);
        findings.prove(self.0.search.highest_key);
        match turn? {
            Turn::Paused => return Ok(Progress::Going),
            Turn::Found(route) => findings.offer(problem, &route),
            Turn::Exhausted => {}
        }
        findings.exhaust();
        Ok(Progress::Done)
    }
}

/// Greedy best-first search for a first plan, whatever it costs.
pub(super) struct Greedy<P: StateSpace + ?Sized>(Resumable<P, Novelty>);

impl<P: StateSpace + ?Sized> Greedy<P> {
    pub(super) fn new() -> Self {
        Self(Resumable::new(Novelty::new()))
    }
}

impl<P: StateSpace + ?Sized> Method<P> for Greedy<P> {
    fn work(
        &mut self,
        problem: &Problem<'_, P>,
        findings: &mut Findings<'_, P>,
        states: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        match self.0.take_turn(problem, states, meter) {
            Ok(Turn::Paused) => return Ok(Progress::Going),
            Ok(Turn::Found(route)) => findings.offer(problem, &route),
            Ok(Turn::Exhausted) => findings.exhaust(),
            // A cheaper plan may fit.
            Err(Limit::Cost) => {}
            Err(limit) => return Err(limit),
        }
        Ok(Progress::Done)
    }
}

/// Restarting weighted A*: each run has a lower weight than the one before.
pub(super) struct Restarts<P: StateSpace + ?Sized> {
    run: Option<Resumable<P, Weighted>>,
    /// That of the latest run.
    weight: Weight,
}

impl<P: StateSpace + ?Sized> Restarts<P> {
    pub(super) fn new() -> Self {
        Self {
            run: None,
            weight: Weight::at_most(f64::MAX),
        }
    }
}

impl<P: StateSpace + ?Sized> Method<P> for Restarts<P> {
    fn work(
        &mut self,
        problem: &Problem<'_, P>,
        findings: &mut Findings<'_, P>,
        states: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        let to_beat = findings.best_cost();
        if self.run.is_none() {
            let estimate = problem.estimate_at_start().unwrap_or(0);
            // At the weight that makes the estimate as large as the best plan, a run heads straight on.
            let fitting = Weight::ratio(to_beat.unwrap_or(0), estimate);
            self.weight = fitting.min(self.weight.lowered());
            if estimate == 0 || self.weight == Weight::ONE {
                // It would only repeat the prover's work.
                return Ok(Progress::Done);
            }
            meter.memory = Memory::new(meter.memory.cap);
        }
        let weight = self.weight;
        let run = self
            .run
            .get_or_insert_with(|| Resumable::new(Weighted { weight, to_beat }));
        run.search.guide.to_beat = to_beat;
        match run.take_turn(problem, states, meter)? {
            Turn::Paused => {}
            Turn::Found(route) => {
                findings.offer(problem, &route);
                self.run = None;
            }
            Turn::Exhausted => findings.exhaust(),
        }
        Ok(Progress::Going)
    }
}
