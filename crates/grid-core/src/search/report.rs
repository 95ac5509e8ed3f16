use super::Plan;
use crate::{Limit, Stats};

/// How a search ended. There will never be a fourth way, so matches need no wildcard.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Outcome<S, M> {
    /// A best plan, by the engine's measure.
    Solved(Plan<S, M>),
    /// It is proven that there is no plan.
    Unsolvable,
    /// The search gave up; there may or may not be a plan.
    Stopped(Limit),
}

impl<S, M> Outcome<S, M> {
    /// The same outcome with its plan converted, as by [`Plan::map`].
    pub fn map<T, N>(self, convert: impl FnOnce(Plan<S, M>) -> Plan<T, N>) -> Outcome<T, N> {
        match self {
            Self::Solved(plan) => Outcome::Solved(convert(plan)),
            Self::Unsolvable => Outcome::Unsolvable,
            Self::Stopped(limit) => Outcome::Stopped(limit),
        }
    }

    pub(super) fn of(found: Result<Option<Plan<S, M>>, Limit>) -> Self {
        match found {
            Ok(Some(plan)) => Self::Solved(plan),
            Ok(None) => Self::Unsolvable,
            Err(limit) => Self::Stopped(limit),
        }
    }
}

/// What an engine returns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[must_use]
pub struct Report<S, M> {
    /// How the search ended.
    pub outcome: Outcome<S, M>,
    /// The work that it took.
    pub stats: Stats,
}

impl<S, M> Report<S, M> {
    /// A report from an engine of your own.
    pub fn new(outcome: Outcome<S, M>, stats: Stats) -> Self {
        Self { outcome, stats }
    }

    /// The work that it took.
    #[must_use]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The plan alone, without the statistics.
    ///
    /// # Errors
    /// Why there is none.
    pub fn into_plan(self) -> Result<Plan<S, M>, NoPlan> {
        match self.outcome {
            Outcome::Solved(plan) => Ok(plan),
            Outcome::Unsolvable => Err(NoPlan::Unsolvable),
            Outcome::Stopped(limit) => Err(NoPlan::Stopped(limit)),
        }
    }
}

/// The two outcomes without a plan, as an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum NoPlan {
    /// It is proven that there is no plan.
    #[error("there is no solution")]
    Unsolvable,
    /// The search gave up.
    #[error("stopped: {0}")]
    Stopped(Limit),
}
