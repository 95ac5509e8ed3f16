//! What ends a run before it has an outcome to print.

use std::fmt;
use std::path::Path;

use grid_core::Limit;
pub(crate) use grid_io::program::{file_name as name, quote};

#[derive(Debug)]
pub(crate) enum Failure {
    /// The one message of a run that exits with 2.
    BadInput(String),
    /// A limit that was met outside of any solver, as in reading.
    Stopped(Limit),
}

impl Failure {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format_args!("{}: {cause}", name(path)))
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}
