//! Programs whose flags are read from a usage text.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use grid_core::{Limit, Proven};

use super::args::Args;
use super::failure::{Failure, complain, has_cause};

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

/// `run` for a program that finds a plan. It also knows `--timeout` and `--max-states`, for [`Args::search`], and
/// `--html FILE`, for [`Args::present`].
pub fn usage_solver(usage: &str, body: impl FnOnce(&Args) -> Result<String, Failure>) -> ExitCode {
    run_with(
        usage,
        " [--timeout=SECONDS] [--max-states=N] [--html=FILE]",
        body,
    )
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
