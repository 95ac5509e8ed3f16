//! Errors, their messages, and exit codes.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use grid_core::text::ParseError;
use grid_core::{Limit, Proven};

/// Any error, so that `?` works on all of them.
pub type Failure = Box<dyn Error>;

/// How a program ends, with its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    /// There is an answer.
    Answered = 0,
    /// It is proven that there is no solution.
    Unsolvable = 1,
    /// The input or the usage is bad.
    BadInput = 2,
    /// A limit or Ctrl-C stopped the search.
    Stopped = 3,
}

impl Exit {
    /// What an error means. The [`NoSolution`](grid_core::NoSolution) of any solver is known by its source, also
    /// inside another error.
    #[must_use]
    pub fn of(error: &(dyn Error + 'static)) -> Self {
        if has_cause::<Proven>(error) {
            Self::Unsolvable
        } else if has_cause::<Limit>(error) {
            Self::Stopped
        } else {
            Self::BadInput
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Whether the error, or any source of it, is a `Cause`.
fn has_cause<Cause: Error + 'static>(error: &(dyn Error + 'static)) -> bool {
    error.is::<Cause>() || error.source().is_some_and(has_cause::<Cause>)
}

/// An input's name for a message: [`quote`], but that `-` is standard input.
#[must_use]
pub fn file_name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        quote(path)
    }
}

/// A path for a message, with the characters that would steer a terminal escaped.
#[must_use]
pub fn quote(path: &Path) -> String {
    let mut quoted = String::new();
    for mark in path.to_string_lossy().chars() {
        let sets_direction = matches!(mark, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if mark.is_control() || sets_direction {
            quoted.extend(mark.escape_default());
        } else {
            quoted.push(mark);
        }
    }
    quoted
}

pub(super) fn in_file(path: &Path, cause: impl Display) -> Failure {
    format!("{}: {cause}", file_name(path)).into()
}

/// The message, and under it the lines of text that it is about, if it is about any.
pub(super) fn with_excerpt(error: &(dyn Error + 'static)) -> String {
    match error.downcast_ref().and_then(ParseError::excerpt) {
        Some(lines) => format!("{error}\n{lines}"),
        None => error.to_string(),
    }
}

/// Tells of bad input. If standard error is closed, there is nobody left to tell.
pub(super) fn complain(error: &(dyn Error + 'static)) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {}", with_excerpt(error));
    Exit::BadInput.into()
}
