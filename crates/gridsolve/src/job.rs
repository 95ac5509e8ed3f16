//! The limits and the progress line of a long job.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use grid_core::{Limit, Limits, Stats};
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget};

use crate::args::{Bounds, Io};
use crate::failure::Failure;
use crate::output::{self, Exit};

pub(crate) struct Job<'a> {
    bounds: &'a Bounds,
    began: Instant,
    /// Whether the input is still being read. The watchdog holds the lock while it ends the process.
    reading: Arc<Mutex<bool>>,
    /// Dropping it dismisses the watchdog.
    _dismiss: mpsc::Sender<()>,
}

impl<'a> Job<'a> {
    /// Reading cannot poll a clock while it waits on a pipe, so a watchdog ends it this long after the timeout.
    /// The delay lets a file that is merely bad be refused as that.
    const GRACE: Duration = Duration::from_millis(250);

    /// Starts the clock.
    pub(crate) fn begin(bounds: &'a Bounds, io: &Io) -> Self {
        let (dismiss, dismissed) = mpsc::channel();
        let reading = Arc::new(Mutex::new(true));
        if let Some(timeout) = bounds.timeout {
            let (reading, json) = (Arc::clone(&reading), io.json);
            // Without the thread, the timeout still holds from the moment the input is read.
            let _ = std::thread::Builder::new().spawn(move || {
                if dismissed.recv_timeout(timeout.saturating_add(Self::GRACE))
                    == Err(RecvTimeoutError::Timeout)
                {
                    let reading = reading.lock().unwrap_or_else(PoisonError::into_inner);
                    if *reading {
                        std::process::exit(
                            stopped(Limit::Time, json).unwrap_or(Exit::BadInput) as i32
                        );
                    }
                }
            });
        }
        Self {
            bounds,
            began: Instant::now(),
            reading,
            _dismiss: dismiss,
        }
    }

    /// Runs the search with what is left of the limits. After a second, a terminal shows its progress.
    pub(crate) fn run<T>(
        self,
        search: impl FnOnce(Limits, Box<dyn FnMut(Stats) + Send>) -> T,
    ) -> T {
        *self.reading.lock().unwrap_or_else(PoisonError::into_inner) = false;
        let mut limits = Limits::new().max_states(self.bounds.max_states.unwrap_or(u64::MAX));
        if let Some(timeout) = self.bounds.timeout {
            limits = limits.timeout(timeout.saturating_sub(self.began.elapsed()));
        }
        let (bar, began) = (ProgressBar::new_spinner(), self.began);
        bar.set_draw_target(ProgressDrawTarget::hidden());
        let (shown, mut is_shown) = (bar.clone(), false);
        let listener = move |stats: Stats| {
            if began.elapsed() >= Duration::from_secs(1) {
                if !std::mem::replace(&mut is_shown, true) {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                }
                shown.set_message(format!(
                    "{} states, {} s",
                    HumanCount(stats.states),
                    began.elapsed().as_secs()
                ));
                shown.tick();
            }
        };
        let answer = search(limits, Box::new(listener));
        bar.finish_and_clear();
        answer
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        *self.reading.lock().unwrap_or_else(PoisonError::into_inner) = false;
    }
}

pub(crate) fn stopped_headline(limit: Limit) -> String {
    format!("Stopped without an answer: {limit}")
}

/// Prints the answer of a job that a limit stopped.
pub(crate) fn stopped(limit: Limit, json: bool) -> Result<Exit, Failure> {
    if json {
        output::json(&serde_json::json!({ "outcome": Exit::Stopped.outcome(), "limit": limit }))?;
    } else {
        output::print(|out| writeln!(out, "{}", stopped_headline(limit)))?;
    }
    Ok(Exit::Stopped)
}
