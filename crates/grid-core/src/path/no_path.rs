//! The proofs that there is no path.

use crate::NoSolution;

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// The start is solid or off the map.
    #[error("the start is not an open cell")]
    StartBlocked,
    /// Every goal is solid or off the map.
    #[error("the goal is solid")]
    GoalBlocked,
    /// No chain of open cells joins the start to a goal.
    #[error("the goal is walled off from the start")]
    WalledOff,
}

impl From<NoPath> for NoSolution<NoPath> {
    fn from(reason: NoPath) -> Self {
        Self::Unsolvable(reason)
    }
}
