//! The `main` of a small puzzle program: arguments, files, limits, pictures and exit codes.
//!
//! ```no_run
//! use std::process::ExitCode;
//! use grid_core::text::Reader;
//! use grid_core::Regions;
//! use grid_io::program;
//!
//! fn main() -> ExitCode {
//!     program::run("[FILE]", |args| {
//!         let mask = args.read(0, "#.#", |text| Reader::new().one(text))?.mask;
//!         Ok(format!("{} regions", mask.solid().components().len()))
//!     })
//! }
//! ```

mod args;

use std::error::Error;
use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

pub use args::Args;
pub use solver as usage_solver;

use grid_core::text::ParseError;
use grid_core::{Limit, NoSolution, Proven};

/// Any error, so that `?` works on all of them.
pub type Failure = Box<dyn Error>;

/// Calls `body` with the command line, prints what it returns, and gives the exit code.
///
/// `usage` names the arguments, as in `[FILE LEVEL] [--pushes] [--car=LETTER]`: upper-case words are the most
/// positional arguments allowed, and words that start with `--` are the flags, with `=` if they take a value.
/// `--svg FILE` and `--help` are always known. Whatever follows an empty line is shown by `--help`.
///
/// The code is 0 for an answer, 1 for [`NoSolution::Unsolvable`], 3 for [`NoSolution::Stopped`] or a [`Limit`], and 2 for
/// any other error, which goes to standard error.
pub fn run(usage: &str, body: impl FnOnce(&Args) -> Result<String, Failure>) -> ExitCode {
    run_with(usage, "", body)
}

/// [`run`] for a program that finds a plan. It also knows `--timeout` and `--max-states`, for [`Args::search`], and
/// `--html FILE`, for [`Args::present`].
pub fn solver(usage: &str, body: impl FnOnce(&Args) -> Result<String, Failure>) -> ExitCode {
    run_with(
        usage,
        " [--timeout=SECONDS] [--max-states=N] [--html=FILE]",
        body,
    )
}

/// The answers to a batch of puzzles, one a line: `none` where there is no solution.
///
/// # Errors
/// The first limit that stopped one. The lines are then printed at once, with `stopped` for those, so that none is lost.
pub fn lines<T: ToString>(
    answers: impl IntoIterator<Item = Result<T, NoSolution>>,
) -> Result<String, NoSolution> {
    let (mut lines, mut stop) = (Vec::new(), None);
    for answer in answers {
        lines.push(match answer {
            Ok(answer) => answer.to_string(),
            Err(NoSolution::Unsolvable(_)) => "none".into(),
            Err(stopped) => {
                stop.get_or_insert(stopped);
                "stopped".into()
            }
        });
    }
    let Some(stop) = stop else {
        return Ok(lines.join("\n"));
    };
    let _ = writeln!(std::io::stdout(), "{}", lines.join("\n"));
    Err(stop)
}

fn run_with(
    usage: &str,
    more: &str,
    body: impl FnOnce(&Args) -> Result<String, Failure>,
) -> ExitCode {
    let (names, about) = usage.split_once("\n\n").unwrap_or((usage, ""));
    let (names, given) = (
        format!("{names}{more} [--svg=FILE]"),
        std::env::args_os().skip(1).collect::<Vec<OsString>>(),
    );
    let line = format!("arguments: {}", names.trim_start().replace('=', " "));
    let answer = if given.iter().any(|word| word == "--help" || word == "-h") {
        Ok(format!("{line}\n\n{about}").trim_end().into())
    } else {
        let args = Args::parse(&names, given).map_err(|why| format!("{why}\n{line}").into());
        args.and_then(|args| args.check_outputs().and_then(|()| body(&args)))
    };
    let printed =
        |text: &dyn std::fmt::Display, code: u8| match writeln!(std::io::stdout(), "{text}") {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => complain(&error),
            _ => ExitCode::from(code),
        };
    match answer {
        Ok(text) => printed(&text, 0),
        Err(error) if has_cause::<Proven>(&*error) => printed(&error, 1),
        Err(error) if has_cause::<Limit>(&*error) => printed(&error, 3),
        Err(error) => complain(&*error),
    }
}

/// Whether the error, or any source of it, is a `Cause`.
fn has_cause<Cause: Error + 'static>(error: &(dyn Error + 'static)) -> bool {
    error.is::<Cause>() || error.source().is_some_and(has_cause::<Cause>)
}

fn complain(error: &(dyn Error + 'static)) -> ExitCode {
    let _ = writeln!(std::io::stderr(), "error: {}", with_excerpt(error));
    ExitCode::from(2)
}

fn with_excerpt(error: &(dyn Error + 'static)) -> String {
    let excerpt = error.downcast_ref().and_then(ParseError::excerpt);
    excerpt.map_or_else(|| error.to_string(), |lines| format!("{error}\n{lines}"))
}
