//! Limits and progress, shared by every long job.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::memory::{Memory, room_for};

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
    max_states: Option<u64>,
    max_memory: Option<usize>,
    timeout: Option<Duration>,
    flags: Vec<Arc<AtomicBool>>,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops rather than expand more states than this. Engines that work in batches may pass it by one batch.
    pub fn max_states(mut self, states: u64) -> Self {
        self.max_states = Some(self.max_states.map_or(states, |old| old.min(states)));
        self
    }

    /// Stops rather than let its tables grow beyond this many bytes.
    ///
    /// What a state holds on the heap is not counted, nor is the plan. `Search::bfs` can only estimate its tables.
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
    pub fn after(mut self, spent: Stats) -> Self {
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
}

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

type Listener<'a> = Box<dyn FnMut(Stats) + Send + 'a>;

/// Counts a job's work against its [`Limits`] and reports progress: for those who write an engine of their own.
///
/// ```
/// use grid_core::{Limit, Limits, Meter};
///
/// let mut meter = Meter::new(Limits::new().max_states(10));
/// assert_eq!(meter.tick(10), Ok(()));
/// assert_eq!(meter.tick(1), Err(Limit::States));
/// ```
pub struct Meter<'a> {
    limits: Limits,
    listener: Option<Listener<'a>>,
    started: Instant,
    states: u64,
    /// The clock is read when `states` passes this, about once a millisecond whatever a state costs.
    next_poll: u64,
    stride: u64,
    polled: Duration,
    next_report: Duration,
    bytes_per_state: usize,
    /// Whether `bytes_per_state` stands for the tables, and so counts against the cap.
    is_estimated: bool,
    next_memory_probe: u64,
    /// The most bytes that the system has been asked about.
    probed: usize,
    pub(crate) memory: Memory,
}

impl<'a> Meter<'a> {
    /// Starts the clock.
    #[must_use]
    pub fn new(limits: Limits) -> Self {
        Self {
            memory: Memory::new(limits.max_memory.unwrap_or(usize::MAX)),
            limits,
            listener: None,
            started: Instant::now(),
            states: 0,
            next_poll: 0,
            stride: 1,
            polled: Duration::ZERO,
            next_report: Duration::ZERO,
            bytes_per_state: 0,
            is_estimated: false,
            next_memory_probe: 1 << 18,
            probed: 1 << 20,
        }
    }

    /// Calls `listener` at the first tick, and then about twenty times a second.
    #[must_use]
    pub fn on_progress(mut self, listener: impl FnMut(Stats) + Send + 'a) -> Self {
        self.listener = Some(Box::new(listener));
        self
    }

    /// Counts states that are about to be expanded. A tick of 0 counts none and always reads the clock.
    ///
    /// # Errors
    /// The limit that forbids going on.
    #[inline]
    pub fn tick(&mut self, states: u64) -> Result<(), Limit> {
        self.states += states;
        if self.states > self.next_poll || states == 0 {
            self.poll(states)
        } else {
            Ok(())
        }
    }

    /// Tells that the job holds, or is about to hold, this many bytes in all.
    ///
    /// Call it before tables grow: a failed allocation would abort the program.
    ///
    /// # Errors
    /// [`Limit::Memory`] if that is above the cap, or the system would not give as much again.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.memory.cap {
            return Err(Limit::Memory);
        } else if bytes > self.probed {
            room_for::<u8>(bytes)?;
            self.probed = bytes.saturating_add(bytes / 8);
        }
        Ok(())
    }

    /// The work so far.
    #[must_use]
    pub fn stats(&self) -> Stats {
        Stats {
            states: self.states,
            elapsed: self.started.elapsed(),
        }
    }

    /// For tables that abort when they cannot grow: stops while there is no room for their next doubling.
    pub(crate) fn watch_memory(&mut self, bytes_per_state: usize) {
        self.bytes_per_state = bytes_per_state;
        self.is_estimated = true;
    }

    /// A state's own allocations abort when they fail, so this stops while there is room for a guess at them.
    pub(crate) fn watch_heap_of<S>(&mut self) {
        self.bytes_per_state = if std::mem::needs_drop::<S>() { 32 } else { 0 };
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Whether this many more states are within the limit.
    #[inline]
    pub(crate) fn allows(&self, states: u64) -> bool {
        self.limits
            .max_states
            .is_none_or(|most| self.states + states <= most)
    }

    /// Goes on after a pause, under other limits.
    pub(crate) fn resume(&mut self, spent: Stats, limits: Limits) {
        self.started = Instant::now()
            .checked_sub(spent.elapsed)
            .unwrap_or(self.started);
        self.memory.cap = limits.max_memory.unwrap_or(usize::MAX);
        (self.limits, self.next_poll, self.stride) = (limits, 0, 1);
    }

    #[cold]
    fn poll(&mut self, ticked: u64) -> Result<(), Limit> {
        let stats = self.stats();
        if stats.elapsed >= self.next_report
            && let Some(listener) = &mut self.listener
        {
            listener(stats);
            self.next_report = stats.elapsed + Duration::from_millis(50);
        }
        if let Err(limit) = self.verdict(stats) {
            self.states -= ticked;
            self.next_poll = 0;
            return Err(limit);
        }
        if ticked > 0 {
            let quick = stats.elapsed.saturating_sub(self.polled) < Duration::from_millis(1);
            let is_watched = self.listener.is_some()
                || self.limits.timeout.is_some()
                || !self.limits.flags.is_empty();
            self.stride = if !is_watched {
                1 << 12
            } else if quick {
                (self.stride * 2).min(1 << 14)
            } else {
                (self.stride / 2).max(1)
            };
            self.polled = stats.elapsed;
            self.next_poll =
                (self.states + self.stride).min(self.limits.max_states.unwrap_or(u64::MAX));
        }
        Ok(())
    }

    fn verdict(&mut self, stats: Stats) -> Result<(), Limit> {
        self.limits.check(stats)?;
        if self.is_estimated
            && (stats.states as usize).saturating_mul(2 * self.bytes_per_state) > self.memory.cap
        {
            return Err(Limit::Memory);
        }
        if stats.states >= self.next_memory_probe {
            room_for::<u8>(
                (stats.states as usize)
                    .saturating_mul(self.bytes_per_state)
                    .saturating_mul(3),
            )?;
            self.next_memory_probe = stats.states + stats.states / 8;
        }
        Ok(())
    }
}

impl fmt::Debug for Meter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Meter")
            .field("limits", &self.limits)
            .field("states", &self.states)
            .finish_non_exhaustive()
    }
}
