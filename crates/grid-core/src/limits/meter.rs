//! Counts a job's work against its limits.

use std::fmt;
use std::time::Duration;

use web_time::Instant;

use super::memory::{Memory, room_for};
use super::{Limit, Limits, Stats};

pub(super) type Listener<'a> = Box<dyn FnMut(Stats) + Send + 'a>;

/// The meter of a larger job. It is a trait only to hide that meter's own lifetime.
pub(super) trait Caller: Send {
    /// What is left of the limits.
    fn remaining(&self) -> Limits;

    /// Adds the work of a part, and reports progress if that is due.
    fn charge(&mut self, states: u64);
}

const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(50);
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(1);
const LONGEST_STRIDE: u64 = 1 << 14;
/// The stride of a job that nothing but its own counts can stop.
const UNWATCHED_STRIDE: u64 = 1 << 12;
/// The least that an allocation takes, with the allocator's own share.
const HEAP_BYTES_PER_STATE: usize = 32;

/// Counts a job's work against its [`Limits`] and reports progress.
///
/// It is for those who write an engine of their own, and for a job of several parts, each of which runs
/// [`within`](super::Budget::within) it.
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
    caller: Option<Box<dyn Caller + 'a>>,
    started: Instant,
    states: u64,
    /// The states that the caller has been told of.
    charged: u64,
    /// The clock is read when `states` passes this, about once a millisecond whatever a state costs.
    next_poll: u64,
    /// The states from one poll to the next.
    stride: u64,
    last_poll: Duration,
    next_report: Duration,
    /// A guess at the memory that each state expanded takes outside of `memory`.
    bytes_per_state: usize,
    /// The states that were expanded and then dropped, which take no memory.
    forgotten_states: u64,
    next_memory_probe: u64,
    /// The most bytes that the system has been asked about.
    probed_bytes: usize,
    /// What `hold` was last told.
    held_bytes: usize,
    /// No solution is cheaper than this.
    lower_bound: u64,
    pub(crate) memory: Memory,
}

impl<'a> Meter<'a> {
    /// Starts the clock.
    #[must_use]
    pub fn new(limits: Limits) -> Self {
        Self::from_parts(limits, None, None)
    }

    pub(super) fn from_parts(
        own_limits: Limits,
        listener: Option<Listener<'a>>,
        caller: Option<Box<dyn Caller + 'a>>,
    ) -> Self {
        let limits = match &caller {
            Some(caller) => own_limits.and(caller.remaining()),
            None => own_limits,
        };
        Self {
            memory: Memory::new(limits.max_memory.unwrap_or(usize::MAX)),
            limits,
            listener,
            caller,
            started: Instant::now(),
            states: 0,
            charged: 0,
            next_poll: 0,
            stride: 1,
            last_poll: Duration::ZERO,
            next_report: Duration::ZERO,
            bytes_per_state: 0,
            forgotten_states: 0,
            next_memory_probe: 1 << 18,
            probed_bytes: 1 << 20,
            held_bytes: 0,
            lower_bound: 0,
        }
    }

    /// Hands the work to the caller, and gives up the options.
    pub(super) fn into_parts(
        mut self,
    ) -> (Limits, Option<Listener<'a>>, Option<Box<dyn Caller + 'a>>) {
        self.charge_caller();
        (
            self.limits.clone(),
            self.listener.take(),
            self.caller.take(),
        )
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

    /// Tells that the job holds, or is about to hold, this many bytes in all. A part of the job may take the rest.
    ///
    /// Call it before tables grow: a failed allocation would abort the program.
    ///
    /// # Errors
    /// [`Limit::Memory`] if that is above the cap, or the system would not give as much again.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.memory.cap {
            return Err(Limit::Memory);
        }
        if bytes > self.probed_bytes {
            room_for::<u8>(bytes)?;
            self.probed_bytes = bytes.saturating_add(bytes / 8);
        }
        self.held_bytes = bytes;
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

    /// What is left of the limits, for a part of the job that runs on another thread and so cannot borrow this meter.
    pub fn remaining(&self) -> Limits {
        let mut limits = self.limits.clone().after(self.stats());
        if limits.max_memory.is_some() {
            limits.max_memory = Some(self.memory.free().saturating_sub(self.held_bytes));
        }
        limits
    }

    /// For tables that abort when they cannot grow: stops while there is no room for their next doubling.
    pub(crate) fn watch_memory(&mut self, bytes_per_state: usize) {
        self.bytes_per_state = 2 * bytes_per_state;
    }

    /// A state's own allocations abort when they fail, so this stops while there is room for a guess at them.
    pub(crate) fn watch_heap_of<S>(&mut self) {
        self.bytes_per_state = if std::mem::needs_drop::<S>() {
            HEAP_BYTES_PER_STATE
        } else {
            0
        };
    }

    /// Tells that this many states, all of them expanded, are no longer held.
    pub(crate) fn forget(&mut self, states: u64) {
        self.forgotten_states += states;
    }

    /// Records that no solution is cheaper than this, by the engine's own measure.
    #[inline]
    pub(crate) fn prove(&mut self, lower_bound: u64) {
        self.lower_bound = self.lower_bound.max(lower_bound);
    }

    pub(crate) fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Counts states that were expanded already. The next tick reads the clock if that is due.
    pub(crate) fn count(&mut self, states: u64) {
        self.states += states;
    }

    /// How many more states may be expanded, if there is a limit on them.
    pub(crate) fn states_left(&self) -> Option<u64> {
        let most = self.limits.max_states.filter(|&most| most != u64::MAX)?;
        Some(most.saturating_sub(self.states))
    }

    /// How much longer the job may take, if there is a limit on that.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.limits.timeout?.saturating_sub(self.started.elapsed()))
    }

    /// How many of the `wanted` states may be expanded now, which is at least one. It counts none.
    pub(crate) fn grant(&mut self, wanted: usize) -> Result<usize, Limit> {
        self.tick(0)?;
        match self.states_left() {
            None => Ok(wanted),
            Some(0) => Err(Limit::States),
            Some(left) => Ok(left.min(wanted as u64) as usize),
        }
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
        self.limits = limits;
        self.next_poll = 0;
        self.stride = 1;
    }

    #[cold]
    fn poll(&mut self, ticked: u64) -> Result<(), Limit> {
        let stats = self.stats();
        self.report(stats);
        let verdict = self.verdict(stats);
        if verdict.is_err() {
            self.states -= ticked;
            self.next_poll = 0;
        } else if ticked > 0 {
            self.schedule_poll(stats.elapsed);
        }
        self.charge_caller();
        verdict
    }

    fn report(&mut self, stats: Stats) {
        if stats.elapsed >= self.next_report
            && let Some(listener) = &mut self.listener
        {
            listener(stats);
            self.next_report = stats.elapsed + TIME_BETWEEN_REPORTS;
        }
    }

    fn charge_caller(&mut self) {
        if let Some(caller) = &mut self.caller {
            caller.charge(self.states - self.charged);
            self.charged = self.states;
        }
    }

    fn schedule_poll(&mut self, now: Duration) {
        let is_watched =
            self.listener.is_some() || self.caller.is_some() || self.limits.can_interrupt();
        // A short slice of time must not be overrun by much.
        let share_of_timeout = self
            .limits
            .timeout
            .map_or(Duration::MAX, |timeout| timeout / 64);
        let interval = TIME_BETWEEN_POLLS.min(share_of_timeout);
        self.stride = if !is_watched {
            UNWATCHED_STRIDE
        } else if now.saturating_sub(self.last_poll) < interval {
            (self.stride * 2).min(LONGEST_STRIDE)
        } else {
            (self.stride / 2).max(1)
        };
        self.last_poll = now;
        let most_states = self.limits.max_states.unwrap_or(u64::MAX);
        self.next_poll = (self.states + self.stride).min(most_states);
    }

    fn verdict(&mut self, stats: Stats) -> Result<(), Limit> {
        self.limits.check(stats)?;
        let held_states = stats.states.saturating_sub(self.forgotten_states) as usize;
        let guessed_bytes = held_states.saturating_mul(self.bytes_per_state);
        if guessed_bytes > self.memory.free() {
            return Err(Limit::Memory);
        }
        if stats.states >= self.next_memory_probe {
            room_for::<u8>(guessed_bytes.saturating_mul(2))?;
            self.next_memory_probe = stats.states + stats.states / 8;
        }
        Ok(())
    }
}

impl Caller for &mut Meter<'_> {
    fn remaining(&self) -> Limits {
        Meter::remaining(self)
    }

    fn charge(&mut self, states: u64) {
        self.states += states;
        if self.listener.is_some() {
            let spent = self.stats();
            self.report(spent);
        }
        self.charge_caller();
    }
}

/// Hands the last of the work to the caller.
impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.charge_caller();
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
