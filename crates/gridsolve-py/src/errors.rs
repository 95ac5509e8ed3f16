//! The libraries' failures as Python's exceptions.

use std::fmt::Display;

use grid_core::{Limit, Limits, Meter, NoSolution};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use robot::Reason;

pyo3::import_exception!(gridsolve._errors, Stopped);
pyo3::import_exception!(gridsolve._errors, Unsolvable);

pub(crate) fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn stopped(limit: Limit) -> PyErr {
    Stopped::new_err((limit.to_string(), format!("{limit:?}").to_lowercase()))
}

/// `code` gives the `reason` of a proof.
pub(crate) fn unsolved<Proof: Display, Best>(
    failure: NoSolution<Proof, Best>,
    code: impl FnOnce(&Proof) -> &'static str,
) -> PyErr {
    match failure {
        NoSolution::Unsolvable(proof) => Unsolvable::new_err((proof.to_string(), code(&proof))),
        NoSolution::Stopped { limit, .. } => stopped(limit),
    }
}

/// An answer, or else the best one so far.
pub(crate) struct Best<T> {
    pub(crate) answer: T,
    /// For the caller to raise, once it has put the answer into it.
    pub(crate) stop: Option<PyErr>,
}

impl<T> Best<T> {
    pub(crate) fn of<Proof: Display>(
        outcome: Result<T, NoSolution<Proof, T>>,
        code: impl FnOnce(&Proof) -> &'static str,
    ) -> PyResult<Self> {
        match outcome {
            Ok(answer) => Ok(Self { answer, stop: None }),
            Err(NoSolution::Stopped {
                limit,
                best: Some(answer),
                ..
            }) => Ok(Self {
                answer,
                stop: Some(stopped(limit)),
            }),
            Err(failure) => Err(unsolved(failure, code)),
        }
    }
}

pub(crate) fn route_code(reason: Reason) -> &'static str {
    match reason {
        Reason::GoalBlocked => "goal_blocked",
        Reason::WalledOff => "walled_off",
        _ => "no_room",
    }
}

/// Asks the system first, because an allocation that fails would end the interpreter.
pub(crate) fn room_for(bytes: usize) -> PyResult<()> {
    Meter::new(Limits::new()).hold(bytes).map_err(stopped)
}
