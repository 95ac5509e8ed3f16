//! Beam search again and again, each pass wider than the one before.

use std::hash::Hash;
use std::time::Duration;

use super::findings::Findings;
use super::methods::{Method, Progress};
use crate::search::engine::beam::{Beam, Finish};
use crate::search::{Plan, Problem, StateSpace};
use crate::{Limit, Meter};

const FIRST_WIDTH: usize = 16;
const GROWTH: usize = 4;
/// A narrow beam can wander for ever, so a pass that has dropped states may have only so many layers.
/// The number doubles with each pass that meets it.
const FIRST_MOST_LAYERS: usize = 256;

pub(super) struct Widening<S> {
    beam: Beam<S>,
    width: usize,
    layers: usize,
    most_layers: usize,
    /// What was left of the limits when the pass began.
    left_at_start: Option<Allowance>,
    /// The states of earlier turns beyond their length, since a layer is not interrupted.
    debt: u64,
}

/// What is left of the limits, in states if they are limited, and else in time.
///
/// Time plays no part under a limit on states, so that the result is then the same on every run.
#[derive(Clone, Copy)]
struct Allowance(u128);

impl Allowance {
    fn of(meter: &Meter<'_>) -> Option<Self> {
        let states = meter.states_left().map(u128::from);
        let nanos = meter.time_left().as_ref().map(Duration::as_nanos);
        states.or(nanos).map(Self)
    }
}

impl<S: Clone + Eq + Hash + Send + Sync> Widening<S> {
    pub(super) fn new() -> Self {
        Self {
            beam: Beam::new(),
            width: 0,
            layers: 0,
            most_layers: FIRST_MOST_LAYERS,
            left_at_start: None,
            debt: 0,
        }
    }

    /// A pass that a limit cuts off finds nothing, so the last is made as wide as just fits.
    fn next_width(&self, left: Option<Allowance>) -> usize {
        if self.width == 0 {
            return FIRST_WIDTH;
        }
        let usual = self.width.saturating_mul(GROWTH);
        let (Some(Allowance(before)), Some(Allowance(left))) = (self.left_at_start, left) else {
            return usual;
        };
        // A wider beam misses the cache more often, so it is given only two thirds of what is left.
        let spent = before.saturating_sub(left).max(1);
        let fitting = (left / 3 * 2).saturating_mul(self.width as u128) / spent;
        let fitting = usize::try_from(fitting).unwrap_or(usize::MAX);
        if fitting > usual.saturating_mul(3) {
            usual
        } else {
            fitting.max(self.width + 1)
        }
    }

    fn has_wandered(&self, best_len: usize) -> bool {
        self.beam.least_dropped.is_some() && self.layers >= self.most_layers.max(2 * best_len)
    }
}

impl<P: StateSpace<State: Send + Sync> + Sync + ?Sized> Method<P> for Widening<P::State> {
    fn work(
        &mut self,
        problem: &Problem<'_, P>,
        findings: &mut Findings<'_, P>,
        states: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        while self.debt < states && !findings.is_proven() {
            let has_wandered = self.has_wandered(findings.best().map_or(0, Plan::len));
            if has_wandered {
                self.most_layers = self.most_layers.saturating_mul(2);
            }
            if self.beam.is_over() || has_wandered {
                let left = Allowance::of(meter);
                self.width = self.next_width(left);
                self.left_at_start = left;
                self.layers = 0;
                self.beam.restart(problem, self.width, &mut meter.memory)?;
            }

            self.layers += 1;
            self.debt += self.beam.layer_len() as u64;
            let finish = self.beam.advance(problem, findings.best_cost(), meter)?;
            if let Some(Finish { route, .. }) = finish {
                findings.offer(problem, &route);
            }
            if self.beam.is_over() {
                match self.beam.least_dropped {
                    None => findings.exhaust(),
                    // Only plans whose cost does not fit are left.
                    Some(u64::MAX) => return Err(Limit::Cost),
                    Some(least) => findings.prove(least),
                }
            }
        }
        self.debt = self.debt.saturating_sub(states);
        Ok(Progress::Going)
    }
}
