//! The line on a terminal's standard error that shows a long job's work.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar};

/// A job that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_secs(1);

static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn line() -> MutexGuard<'static, Option<ProgressBar>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn show(states: u64, elapsed: Duration) {
    if elapsed < DELAY {
        return;
    }
    let mut line = line();
    let spinner = line.get_or_insert_with(ProgressBar::new_spinner);
    let seconds = elapsed.as_secs();
    spinner.set_message(format!("{} states, {seconds} s", HumanCount(states)));
    spinner.tick();
}

/// Wipes the line that shows progress, if it is there. Call it before printing anything yourself.
pub fn clear_progress() {
    if let Some(spinner) = line().take() {
        spinner.finish_and_clear();
    }
}
