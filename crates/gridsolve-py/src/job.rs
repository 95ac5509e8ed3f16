//! Runs a search under its limits, while other threads run and Ctrl-C is heard.
//!
//! Python handles a signal only on its main thread, and only when asked. So the calling thread asks
//! now and then, and cancels the search if a handler raises.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use bytesize::ByteSize;
use grid_core::{Budget, Limits, Meter, Stats};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

use crate::errors::bad_input;

/// A search that ends sooner never has to wait for the interpreter on its way.
const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(40);

/// The limits of a call. Their clock starts anew with each search.
#[pyclass(frozen, module = "gridsolve._native")]
pub(crate) struct Job {
    limits: Limits,
}

#[pymethods]
impl Job {
    #[new]
    #[pyo3(signature = (timeout, max_states, max_memory))]
    fn new(timeout: Option<f64>, max_states: Option<u64>, max_memory: Option<u64>) -> Self {
        let mut limits = Limits::new();
        if let Some(seconds) = timeout {
            limits = limits.timeout(duration(seconds));
        }
        if let Some(states) = max_states {
            limits = limits.max_states(states);
        }
        if let Some(bytes) = max_memory {
            limits = limits.max_memory(usize::try_from(bytes).unwrap_or(usize::MAX));
        }
        Self { limits }
    }
}

impl Job {
    /// For a search that keeps to one thread. It runs on the caller's.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(&mut Meter<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let mut signals = Signals::default();
        let budget = Budget::new().limits(signals.cancelling(&self.limits));
        let listener = |stats: Stats| {
            if stats.elapsed >= TIME_BETWEEN_CHECKS {
                signals.check();
            }
        };
        let answer = py.detach(|| search(&mut budget.on_progress(listener).start()));
        signals.raised.map_or(answer, Err)
    }

    /// For a search on all cores. Its threads end with it: after a `fork`, as in `multiprocessing`,
    /// a pool that was kept would have no threads, and the child would wait for ever.
    pub(crate) fn run_in_parallel<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(&mut Meter<'_>) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let mut signals = Signals::default();
        let mut meter = Meter::new(signals.cancelling(&self.limits));
        let pool = ThreadPoolBuilder::new()
            .build()
            .map_err(|error| PyOSError::new_err(error.to_string()))?;
        let answer = py.detach(|| {
            let (sender, receiver) = mpsc::channel();
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(search(&mut meter))));
                signals.wait_for(&receiver)
            })
        });
        signals.raised.map_or(answer, Err)
    }
}

#[derive(Default)]
struct Signals {
    is_cancelled: Arc<AtomicBool>,
    /// By a handler: `KeyboardInterrupt`, unless the user has set their own.
    raised: Option<PyErr>,
}

impl Signals {
    fn cancelling(&self, limits: &Limits) -> Limits {
        limits.clone().cancel_on(Arc::clone(&self.is_cancelled))
    }

    #[expect(
        clippy::redundant_closure_for_method_calls,
        reason = "the method alone is for one lifetime"
    )]
    fn check(&mut self) {
        if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
            self.raised = Some(error);
            self.is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    fn wait_for<T>(&mut self, answer: &mpsc::Receiver<PyResult<T>>) -> PyResult<T> {
        loop {
            match answer.recv_timeout(TIME_BETWEEN_CHECKS) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Timeout) => self.check(),
                Err(lost) => return Err(PyRuntimeError::new_err(lost.to_string())),
            }
        }
    }
}

/// The seconds are not negative, and may be infinite.
pub(crate) fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

#[pyfunction]
pub(crate) fn default_memory_cap() -> Option<usize> {
    grid_io::memory::default_cap()
}

#[pyfunction]
pub(crate) fn parse_bytes(text: &str) -> PyResult<u64> {
    match text.parse::<ByteSize>() {
        Ok(size) => Ok(size.as_u64()),
        Err(_) => Err(bad_input(format_args!(
            "max_memory is a size such as '500M' or '2G', not {text:?}"
        ))),
    }
}
