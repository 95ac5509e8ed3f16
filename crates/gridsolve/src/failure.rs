//! What ends a run before it has an outcome to print.

use std::fmt;
use std::path::Path;

use grid_core::Limit;
use grid_core::text::{Cause, ParseError};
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

    pub(crate) fn stopped(limit: Limit) -> Self {
        Self::Stopped(limit)
    }

    pub(crate) fn in_text(path: &Path, error: &ParseError, has_weights: bool) -> Self {
        let excerpt = error
            .excerpt()
            .into_iter()
            .flat_map(str::lines)
            .flat_map(|line| ["\n  ", line]);
        let advice = match error.cause() {
            Cause::UnknownCell(_) if has_weights => {
                "; a weight is a whole number up to 65535, and --solid lists other walls"
            }
            Cause::UnknownCell(_) => "; --solid or --floor says what other values mean",
            Cause::Ambiguous(_) => "; --skip, --solid or --form may settle it",
            _ => "",
        };
        Self::in_file(
            path,
            format_args!("{error}{advice}{}", excerpt.collect::<String>()),
        )
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::stopped(limit)
    }
}
