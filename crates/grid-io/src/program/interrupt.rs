//! Ctrl-C: the first cancels the search, and the second ends the program.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

static IS_PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let is_pressed = Arc::new(AtomicBool::new(false));
    // Handlers run in the order of registration, so the first sees only an earlier press. Where a system has no
    // such handlers, Ctrl-C keeps its usual effect.
    let _ = flag::register_conditional_default(SIGINT, Arc::clone(&is_pressed))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&is_pressed)));
    is_pressed
});

/// The flag that Ctrl-C sets, from the first call on.
pub(super) fn flag() -> Arc<AtomicBool> {
    Arc::clone(&IS_PRESSED)
}
