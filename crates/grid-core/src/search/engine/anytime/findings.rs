//! What the methods of an anytime search have found between them.

use crate::search::builder::PlanListener;
use crate::search::engine::guides::beats;
use crate::search::{Plan, Problem, StateSpace};

pub(super) struct Findings<'a, P: StateSpace + ?Sized> {
    best: Option<Plan<P::State, P::Move>>,
    lower_bound: u64,
    /// Whether every state that could beat the best plan, if there is one, has been tried.
    is_exhausted: bool,
    listener: Option<PlanListener<'a, P::State, P::Move>>,
}

impl<'a, P: StateSpace + ?Sized> Findings<'a, P> {
    pub(super) fn new(listener: Option<PlanListener<'a, P::State, P::Move>>) -> Self {
        Self {
            best: None,
            lower_bound: 0,
            is_exhausted: false,
            listener,
        }
    }

    pub(super) fn best(&self) -> Option<&Plan<P::State, P::Move>> {
        self.best.as_ref()
    }

    pub(super) fn best_cost(&self) -> Option<u64> {
        self.best.as_ref().map(Plan::cost)
    }

    pub(super) fn into_best(self) -> Option<Plan<P::State, P::Move>> {
        self.best
    }

    /// Keeps the plan along these stored states, if it is the best so far.
    pub(super) fn offer(&mut self, problem: &Problem<'_, P>, route: &[P::State]) {
        let plan = problem.plan(route);
        if plan.cost() < u64::MAX && beats(plan.cost(), self.best_cost()) {
            if let Some(listener) = &mut self.listener {
                listener(&plan);
            }
            self.best = Some(plan);
        }
    }

    /// Records that every plan that beats the best costs at least this much.
    pub(super) fn prove(&mut self, lower_bound: u64) {
        self.lower_bound = self.lower_bound.max(lower_bound);
    }

    /// Records that no plan beats the best, or that there is none.
    pub(super) fn exhaust(&mut self) {
        self.is_exhausted = true;
        self.lower_bound = u64::MAX;
    }

    pub(super) fn lower_bound(&self) -> u64 {
        self.lower_bound.min(self.best_cost().unwrap_or(u64::MAX))
    }

    pub(super) fn is_proven(&self) -> bool {
        self.is_exhausted || !beats(self.lower_bound, self.best_cost())
    }
}
