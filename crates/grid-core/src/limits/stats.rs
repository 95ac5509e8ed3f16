//! The measure of a job's work.

use std::time::Duration;

/// The work that a job has done: so far in a progress call, and in all in a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// States expanded, counting one again each time it is expanded again.
    pub states: u64,
    /// Time since the job started.
    pub elapsed: Duration,
}

impl std::ops::Add for Stats {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            states: self.states.saturating_add(other.states),
            elapsed: self.elapsed.saturating_add(other.elapsed),
        }
    }
}
