//! What an engine works on, and what the adapters of pathfinding share.
//!
//! pathfinding has no limits, and takes several starts in hash order or not at all. So an adapter records the
//! limit and stops yielding, and lets the first start lead to the others by free, invisible moves.

use std::cell::Cell;
use std::ops::Add;

use pathfinding::num_traits::Zero;

use super::{StateSpace, Successors};
use crate::lend::Lender;
use crate::{Limit, Meter};

pub(super) type Goal<'a, S> = Box<dyn Fn(&S) -> bool + Send + 'a>;

pub(crate) struct Job<'a, P: StateSpace + ?Sized> {
    pub(crate) puzzle: &'a P,
    /// Distinct, in the caller's order.
    pub(crate) starts: Vec<P::State>,
    /// Replaces the puzzle's goal.
    pub(crate) goal: Option<Goal<'a, P::State>>,
}

impl<P: StateSpace + ?Sized> Job<'_, P> {
    #[inline]
    pub(crate) fn is_goal(&self, state: &P::State) -> bool {
        match &self.goal {
            None => self.puzzle.is_goal(state),
            Some(is_goal) => is_goal(state),
        }
    }

    #[inline]
    pub(super) fn estimate(&self, state: &P::State) -> u64 {
        if self.goal.is_none() { self.puzzle.estimate(state) } else { 0 }
    }

    /// The caller's own start that equals a stored one.
    pub(super) fn real_start(&self, stored: &P::State) -> P::State {
        self.starts.iter().find(|&start| start == stored).unwrap_or(stored).clone()
    }

    /// The starts that `state` leads to for free.
    #[inline]
    pub(super) fn other_starts(&self, state: &P::State) -> &[P::State] {
        if self.starts.len() > 1 && *state == self.starts[0] { &self.starts[1..] } else { &[] }
    }

    /// Drops the invisible move from the front of a route that pathfinding found.
    pub(super) fn visible(&self, mut route: Vec<P::State>) -> Vec<P::State> {
        if route.get(1).is_some_and(|second| self.starts.contains(second)) {
            route.remove(0);
        }
        route
    }

    /// The answer of one of pathfinding's cheapest-route searches.
    pub(super) fn cheapest(
        &self,
        found: Option<(Vec<P::State>, Cost)>,
    ) -> Result<Option<Vec<P::State>>, Limit> {
        match found {
            Some((_, Cost(u64::MAX))) => Err(Limit::Cost),
            found => Ok(found.map(|(route, _)| self.visible(route))),
        }
    }

    /// Adds the successors of `state` with their costs.
    #[inline]
    pub(super) fn priced(
        &self,
        state: &P::State,
        next: &mut Successors<P::Move, P::State>,
        out: &mut Vec<(P::State, Cost)>,
    ) {
        out.extend(self.other_starts(state).iter().map(|start| (start.clone(), Cost(0))));
        out.extend(next.of(self.puzzle, state).map(|(step, to)| {
            let cost = self.puzzle.cost(state, &step, &to);
            (to, Cost(cost))
        }));
    }
}

/// The buffer and the brake of one call of pathfinding.
pub(super) struct Adapter<T> {
    pub(super) lender: Lender<T>,
    stopped: Cell<Option<Limit>>,
}

impl<T> Adapter<T> {
    pub(super) fn new() -> Self {
        Self { lender: Lender::new(), stopped: Cell::new(None) }
    }

    /// Whether one more state may be expanded.
    #[inline]
    pub(super) fn admits(&self, meter: &mut Meter<'_>) -> bool {
        !self.is_stopped() && meter.tick(1).map_err(|limit| self.stopped.set(Some(limit))).is_ok()
    }

    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.get().is_some()
    }

    /// Whatever pathfinding returned after a stop means nothing.
    pub(super) fn finish(&self) -> Result<(), Limit> {
        self.stopped.get().map_or(Ok(()), Err)
    }
}

/// A cost that saturates, since pathfinding adds unchecked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(pub(super) u64);

impl Add for Cost {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Zero for Cost {
    fn zero() -> Self {
        Self(0)
    }
    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}
