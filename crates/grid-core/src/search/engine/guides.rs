//! The orders in which a best-first search can take its states.

use crate::search::{Problem, StateSpace};

/// Gives each state its key in the queue.
pub(crate) trait Guide<P: StateSpace + ?Sized> {
    /// Whether, among equal keys, the state that has come furthest is likely the nearest to a goal.
    const PREFERS_COSTLY: bool = true;
    /// Whether a state is queued again when a cheaper way to it is found.
    const REOPENS: bool = true;

    /// The key of a state that is about to be stored under this number, or `None` to leave it out.
    fn key(
        &mut self,
        problem: &Problem<'_, P>,
        state: &P::State,
        cost: u64,
        number: usize,
    ) -> Option<u64>;
}

/// By cost alone.
pub(crate) struct Dijkstra;

impl<P: StateSpace + ?Sized> Guide<P> for Dijkstra {
    const PREFERS_COSTLY: bool = false;

    #[inline]
    fn key(&mut self, _: &Problem<'_, P>, _: &P::State, cost: u64, _: usize) -> Option<u64> {
        Some(cost)
    }
}

/// By cost plus estimate.
pub(super) struct AStar;

impl<P: StateSpace + ?Sized> Guide<P> for AStar {
    #[inline]
    fn key(
        &mut self,
        problem: &Problem<'_, P>,
        state: &P::State,
        cost: u64,
        _: usize,
    ) -> Option<u64> {
        Some(cost.saturating_add(problem.estimate(state)?))
    }
}

/// A factor of 1 or more, in 1024ths so that bounds are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Weight(u64);

impl Weight {
    pub(super) const ONE: Self = Self(1024);

    /// Rounded down, so that a promise of `factor` holds.
    pub(super) fn at_most(factor: f64) -> Self {
        Self((factor * 1024.0) as u64).max(Self::ONE)
    }

    /// The ratio of two costs, or 1 if that is less.
    pub(super) fn ratio(larger: u64, smaller: u64) -> Self {
        let ratio = u128::from(larger) * 1024 / u128::from(smaller.max(1));
        Self(ratio.try_into().unwrap_or(u64::MAX)).max(Self::ONE)
    }

    /// A third of the way nearer to 1.
    pub(super) fn lowered(self) -> Self {
        let excess = self.0 - Self::ONE.0;
        Self(Self::ONE.0 + excess / 3 * 2)
    }

    #[inline]
    fn times(self, estimate: u64) -> u64 {
        let product = u128::from(self.0) * u128::from(estimate) / 1024;
        product.try_into().unwrap_or(u64::MAX)
    }

    /// What is proven when this is the least key in the queue.
    ///
    /// Some state of a best plan is queued, and its key is at most the weight times that plan's cost.
    pub(super) fn lower_bound(self, least_key: u64) -> u64 {
        (u128::from(least_key) * 1024).div_ceil(u128::from(self.0)) as u64
    }
}

/// By cost plus a multiple of the estimate.
pub(super) struct Weighted {
    pub(super) weight: Weight,
    /// The cost of a plan in hand. States that cannot beat it are left out.
    pub(super) to_beat: Option<u64>,
}

impl<P: StateSpace + ?Sized> Guide<P> for Weighted {
    #[inline]
    fn key(
        &mut self,
        problem: &Problem<'_, P>,
        state: &P::State,
        cost: u64,
        _: usize,
    ) -> Option<u64> {
        let estimate = problem.estimate(state)?;
        if !beats(cost.saturating_add(estimate), self.to_beat) {
            return None;
        }
        Some(cost.saturating_add(self.weight.times(estimate)))
    }
}

/// Whether a plan of this cost would be better than the one in hand, if there is one.
#[inline]
pub(super) fn beats(cost: u64, to_beat: Option<u64>) -> bool {
    to_beat.is_none_or(|best| cost < best)
}
