//! The one way in which a solver fails.

use std::error::Error;
use std::fmt;

use super::Limit;

/// Why a solver has no answer: a proof that there is none, or a limit.
///
/// `Reason` is the solver's own kind of proof, and `Best` what it hands over when it is stopped. Behind a
/// `dyn Error`, the [`source`](Error::source) tells the two cases apart for any solver: it is a [`Proven`] or a [`Limit`].
///
/// ```
/// use grid_core::{Limit, Limits, NoSolution, search};
///
/// let line = search::from_fn(0_u32, |&n| [(n + 1, 1)]);
/// let report = line.goal(|&n| n == 100).limits(Limits::new().max_states(10)).dijkstra();
/// match report.into_plan() {
///     Ok(plan) => println!("{} moves", plan.len()),
///     Err(NoSolution::Unsolvable(reason)) => println!("{reason}"),
///     Err(NoSolution::Stopped { limit, .. }) => assert_eq!(limit, Limit::States),
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoSolution<Reason = Exhausted, Best = ()> {
    /// It is proven that there is no solution.
    Unsolvable(Reason),
    /// The solver gave up; there may or may not be a solution.
    Stopped {
        /// The limit that was met.
        limit: Limit,
        /// The best answer so far, from a solver that was asked for a better one.
        best: Option<Best>,
        /// No solution is cheaper than this, by the solver's own measure. It is 0 where nothing was proven.
        lower_bound: u64,
    },
}

impl<Reason, Best> NoSolution<Reason, Best> {
    /// The proof, if there is one.
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Unsolvable(reason) => Some(reason),
            Self::Stopped { .. } => None,
        }
    }

    /// The limit that stopped the solver, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Unsolvable(_) => None,
            Self::Stopped { limit, .. } => Some(*limit),
        }
    }

    /// The same failure with another reason, for a solver that is built on another.
    pub fn map_reason<Other>(
        self,
        convert: impl FnOnce(Reason) -> Other,
    ) -> NoSolution<Other, Best> {
        match self {
            Self::Unsolvable(reason) => NoSolution::Unsolvable(convert(reason)),
            Self::Stopped {
                limit,
                best,
                lower_bound,
            } => NoSolution::Stopped {
                limit,
                best,
                lower_bound,
            },
        }
    }
}

/// A stop with nothing in hand, so that `meter.tick(1)?` works in any solver.
impl<Reason, Best> From<Limit> for NoSolution<Reason, Best> {
    fn from(limit: Limit) -> Self {
        Self::Stopped {
            limit,
            best: None,
            lower_bound: 0,
        }
    }
}

impl<Reason: fmt::Display, Best> fmt::Display for NoSolution<Reason, Best> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolvable(reason) => reason.fmt(f),
            Self::Stopped { limit, .. } => write!(f, "stopped: {limit}"),
        }
    }
}

impl<Reason, Best> Error for NoSolution<Reason, Best>
where
    Reason: fmt::Debug + fmt::Display,
    Best: fmt::Debug,
{
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Unsolvable(_) => Some(&Proven),
            Self::Stopped { limit, .. } => Some(limit),
        }
    }
}

/// The reason of a general search: it has tried every state that could lead to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("there is no solution")]
pub struct Exhausted;

/// The [`source`](Error::source) of every [`NoSolution::Unsolvable`], whatever its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("it is proven that there is no solution")]
pub struct Proven;
