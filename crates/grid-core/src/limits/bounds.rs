//! The limits on a job, and which of them stopped it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Stats;

/// When a job gives up. The default is never; setting a limit twice keeps the stricter.
///
/// ```
/// use std::time::Duration;
/// use grid_core::Limits;
///
/// let limits = Limits::new().max_states(1_000_000).timeout(Duration::from_secs(5));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) max_states: Option<u64>,
    pub(super) max_memory: Option<usize>,
    pub(super) timeout: Option<Duration>,
    flags: Vec<Arc<AtomicBool>>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops rather than expand more states than this.
    pub fn max_states(mut self, states: u64) -> Self {
        self.max_states = Some(self.max_states.map_or(states, |old| old.min(states)));
        self
    }

    /// Stops rather than let its tables grow beyond this many bytes.
    ///
    /// What a state holds on the heap is counted as 32 bytes, and the plan not at all. `Search::bfs`
    /// can only estimate its tables.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.max_memory = Some(self.max_memory.map_or(bytes, |old| old.min(bytes)));
        self
    }

    /// Stops this long after the job starts.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(self.timeout.map_or(timeout, |old| old.min(timeout)));
        self
    }

    /// Stops soon after any thread sets the flag.
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.flags.push(flag);
        self
    }

    /// What is left for the next stage of a job, once `spent` is used up.
    pub(super) fn after(mut self, spent: Stats) -> Self {
        self.max_states = self
            .max_states
            .map(|states| states.saturating_sub(spent.states));
        self.timeout = self
            .timeout
            .map(|timeout| timeout.saturating_sub(spent.elapsed));
        self
    }

    /// The same allowance, counted from a job's start, for a stage that begins once `spent` is used up.
    pub(crate) fn beyond(mut self, spent: Stats) -> Self {
        self.max_states = self
            .max_states
            .map(|states| states.saturating_add(spent.states));
        self.timeout = self
            .timeout
            .map(|timeout| timeout.saturating_add(spent.elapsed));
        self
    }

    /// The stricter of the two in everything.
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.max_states = self.max_states.into_iter().chain(other.max_states).min();
        self.max_memory = self.max_memory.into_iter().chain(other.max_memory).min();
        self.timeout = self.timeout.into_iter().chain(other.timeout).min();
        self.flags.extend(other.flags);
        self
    }

    /// Whether something other than the count of states can stop the job, so that the clock must be read often.
    pub(super) fn can_interrupt(&self) -> bool {
        self.timeout.is_some() || !self.flags.is_empty()
    }

    /// Whether a job may have done this much.
    pub(crate) fn check(&self, stats: Stats) -> Result<(), Limit> {
        if self.flags.iter().any(|flag| flag.load(Ordering::Relaxed)) {
            Err(Limit::Cancelled)
        } else if self.timeout.is_some_and(|timeout| stats.elapsed >= timeout) {
            Err(Limit::Time)
        } else if self.max_states.is_some_and(|most| stats.states > most) {
            Err(Limit::States)
        } else {
            Ok(())
        }
    }
}

/// Why a job stopped without an answer. It proves nothing about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::max_states`] was reached.
    #[error("the state limit was reached")]
    States,
    /// [`Limits::timeout`] was reached.
    #[error("the time limit was reached")]
    Time,
    /// The flag of [`Limits::cancel_on`] was set.
    #[error("the job was cancelled")]
    Cancelled,
    /// [`Limits::max_memory`] was reached, or the system would not give the engine the memory for its tables.
    #[error("there is not enough memory")]
    Memory,
    /// The cheapest plan costs `u64::MAX` or more, so it cannot be distinguished from more expensive ones.
    #[error("the cost does not fit in 64 bits")]
    Cost,
    /// A search of a continuous space found nothing at its finest steps, and no proof either.
    #[error("the search is not fine enough to decide")]
    Resolution,
    /// A beam search dropped states, and found no plan among the rest.
    #[error("the beam is too narrow")]
    Width,
}
