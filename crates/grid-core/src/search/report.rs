//! How a search ended.

use super::plan::Plan;
use crate::{Exhausted, Limit, NoSolution, Stats};

/// How a search ended. There will never be a fourth way, so matches need no wildcard.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Outcome<S, M> {
    /// A plan. From an exact engine it is a best one, by that engine's measure.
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
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "is_zero"))]
    lower_bound: u64,
}

#[cfg(feature = "serde")]
#[expect(
    clippy::trivially_copy_pass_by_ref,
    reason = "serde passes a reference"
)]
fn is_zero(number: &u64) -> bool {
    *number == 0
}

impl<S, M> Report<S, M> {
    /// A report from an engine of your own.
    pub fn new(outcome: Outcome<S, M>, stats: Stats) -> Self {
        Self {
            outcome,
            stats,
            lower_bound: 0,
        }
    }

    /// The same report with the bound that its engine proved.
    pub fn with_lower_bound(self, lower_bound: u64) -> Self {
        Self {
            lower_bound,
            ..self
        }
    }

    /// It is proven that no plan is better than this: in moves from an engine that finds the fewest,
    /// and otherwise in cost.
    ///
    /// A plan that meets it is a best one. It is `u64::MAX` where there is no plan at all.
    #[must_use]
    pub fn lower_bound(&self) -> u64 {
        match self.outcome {
            Outcome::Unsolvable => u64::MAX,
            Outcome::Solved(_) | Outcome::Stopped(_) => self.lower_bound,
        }
    }

    fn stopped(&self, limit: Limit) -> NoSolution {
        NoSolution::Stopped {
            limit,
            best: None,
            lower_bound: self.lower_bound,
        }
    }

    /// The plan, on loan, so that the statistics can be read beside it.
    ///
    /// # Errors
    /// Why there is none.
    pub fn plan(&self) -> Result<&Plan<S, M>, NoSolution> {
        match &self.outcome {
            Outcome::Solved(plan) => Ok(plan),
            Outcome::Unsolvable => Err(NoSolution::Unsolvable(Exhausted)),
            Outcome::Stopped(limit) => Err(self.stopped(*limit)),
        }
    }

    /// The plan alone, without the statistics.
    ///
    /// # Errors
    /// Why there is none.
    pub fn into_plan(self) -> Result<Plan<S, M>, NoSolution> {
        match self.outcome {
            Outcome::Solved(plan) => Ok(plan),
            Outcome::Unsolvable => Err(NoSolution::Unsolvable(Exhausted)),
            Outcome::Stopped(limit) => Err(self.stopped(limit)),
        }
    }
}
