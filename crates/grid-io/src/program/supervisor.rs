//! Holds a whole run to its limits, from the moment that it starts to read.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use grid_core::{Limit, Limits, Meter};

use super::failure::Exit;
use super::flags::LimitFlags;
use super::{interrupt, progress};
use crate::memory;

/// Holds a program to its [`LimitFlags`] and to Ctrl-C, and shows its progress on a terminal.
///
/// A run has two phases. While it reads and prepares it may wait on a pipe and cannot look at a clock, so a watchdog
/// ends the process at the timeout or on Ctrl-C. Then it takes the [`Meter`], on which its solvers stop by themselves
/// and hand over what they have. A second Ctrl-C ends the process at once.
#[derive(Debug)]
pub struct Supervisor {
    flags: LimitFlags,
    started: Instant,
    /// The memory of the program itself, which `--max-memory` does not count.
    resident_at_start: u64,
    /// The watchdog holds this lock while it ends the process.
    is_reading: Arc<Mutex<bool>>,
}

impl Supervisor {
    /// How long the watchdog waits beyond the timeout, so that a file that is merely bad is refused as that.
    const GRACE: Duration = Duration::from_millis(250);
    const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(20);

    /// Starts the clock. If the watchdog has to end the process, it first calls `report` to print why.
    #[must_use]
    pub fn start(flags: &LimitFlags, report: impl FnOnce(Limit) + Send + 'static) -> Self {
        let supervisor = Self {
            flags: flags.clone(),
            started: Instant::now(),
            resident_at_start: flags.max_memory.map_or(0, |_| memory::resident()),
            is_reading: Arc::new(Mutex::new(true)),
        };
        let mut deadline = Limits::new().cancel_on(interrupt::flag());
        if let Some(timeout) = flags.timeout {
            deadline = deadline.timeout(timeout.saturating_add(Self::GRACE));
        }
        // With glibc a thread reserves 64 MB of address space, which counts under `ulimit -v`.
        if flags.timeout.is_some() || may_wait_for_input() {
            let is_reading = Arc::clone(&supervisor.is_reading);
            // Without the thread, the limits still hold from the moment that the input is read.
            let _ = thread::Builder::new().spawn(move || watch(deadline, &is_reading, report));
        }
        supervisor
    }

    /// Ends the phase of reading. Every solver of the run should work [`within`](grid_core::Budget::within) this meter.
    #[must_use]
    pub fn into_meter(self) -> Meter<'static> {
        let mut limits = Limits::new().cancel_on(interrupt::flag());
        if let Some(states) = self.flags.max_states {
            limits = limits.max_states(states);
        }
        if let Some(bytes) = self.memory_left() {
            limits = limits.max_memory(bytes);
        }
        let started = self.started;
        if let Some(timeout) = self.flags.timeout {
            limits = limits.timeout(timeout.saturating_sub(started.elapsed()));
        }
        Meter::new(limits).on_progress(move |stats| progress::show(stats.states, started.elapsed()))
    }

    /// What the input leaves for the solvers.
    fn memory_left(&self) -> Option<usize> {
        let Some(cap) = self.flags.max_memory else {
            return memory::default_cap();
        };
        let input = memory::resident().saturating_sub(self.resident_at_start);
        Some(cap.saturating_sub(input as usize))
    }
}

/// Dismisses the watchdog.
impl Drop for Supervisor {
    fn drop(&mut self) {
        *self
            .is_reading
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = false;
    }
}

/// Whether an argument names standard input, a pipe or a device.
fn may_wait_for_input() -> bool {
    std::env::args_os().skip(1).any(|argument| {
        let path = Path::new(&argument);
        path == Path::new("-")
            || argument.as_encoded_bytes().ends_with(b"=-")
            || (path.exists() && !path.is_file())
    })
}

fn watch(deadline: Limits, is_reading: &Mutex<bool>, report: impl FnOnce(Limit)) {
    let mut clock = Meter::new(deadline);
    loop {
        thread::sleep(Supervisor::TIME_BETWEEN_LOOKS);
        let is_reading = is_reading.lock().unwrap_or_else(PoisonError::into_inner);
        if !*is_reading {
            return;
        }
        if let Err(limit) = clock.tick(0) {
            report(limit);
            std::process::exit(Exit::Stopped as i32);
        }
    }
}
