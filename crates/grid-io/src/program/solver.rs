//! The way from the command line to the exit code.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::Resettable;
use clap::{ArgMatches, Args, Command, FromArgMatches, Parser};
use grid_core::NoSolution;

use super::failure::{Exit, Failure, complain, quote};
use super::flags::SharedFlags;
use super::job::Job;
use super::progress::clear_progress;
use super::supervisor::Supervisor;
use crate::write::{Kind, Output};

/// The flags that name an output.
const OUTPUTS: [(&str, Kind); 2] = [("svg", Kind::SVG), ("html", Kind::HTML)];

/// Parses the flags that `Flags` declares, calls `body`, prints what it returns, and gives the exit code.
///
/// `--timeout`, `--max-states`, `--max-memory` and `--svg` are added to the flags. An output that would replace an
/// input or any other file of value is refused before `body` is called.
///
/// The code is 0 for an answer, 1 for the [`NoSolution::Unsolvable`] of any solver, 3 for [`NoSolution::Stopped`]
/// or a [`Limit`](grid_core::Limit), and 2 for any other error, which goes to standard error.
pub fn solver<Flags: Parser>(
    body: impl FnOnce(&Flags, &mut Job) -> Result<String, Failure>,
) -> ExitCode {
    let matches = with_shared_flags(Flags::command()).get_matches();
    let answer = run(&matches, body);
    clear_progress();
    match answer {
        Ok(text) => print(&text, Exit::Answered),
        Err(error) => match Exit::of(&*error) {
            Exit::BadInput => complain(&*error),
            exit => print(&error, exit),
        },
    }
}

/// The answers to a batch of puzzles, one a line: `none` where there is no solution.
///
/// # Errors
/// The first limit that stopped one. The lines are then printed at once, with `stopped` for those, so that none is lost.
pub fn lines<T: ToString, Reason, Best>(
    answers: impl IntoIterator<Item = Result<T, NoSolution<Reason, Best>>>,
) -> Result<String, NoSolution> {
    let mut lines = Vec::new();
    let mut first_limit = None;
    for answer in answers {
        match answer {
            Ok(answer) => lines.push(answer.to_string()),
            Err(NoSolution::Unsolvable(_)) => lines.push("none".into()),
            Err(NoSolution::Stopped { limit, .. }) => {
                first_limit.get_or_insert(limit);
                lines.push("stopped".into());
            }
        }
    }
    let text = lines.join("\n");
    let Some(limit) = first_limit else {
        return Ok(text);
    };
    clear_progress();
    print(&text, Exit::Stopped);
    Err(limit.into())
}

/// Adding flags would replace the program's own description, so that is put back.
fn with_shared_flags(command: Command) -> Command {
    let about = Resettable::from(command.get_about().cloned());
    let long_about = Resettable::from(command.get_long_about().cloned());
    SharedFlags::augment_args(command)
        .about(about)
        .long_about(long_about)
}

fn run<Flags: Parser>(
    matches: &ArgMatches,
    body: impl FnOnce(&Flags, &mut Job) -> Result<String, Failure>,
) -> Result<String, Failure> {
    let flags = Flags::from_arg_matches(matches)?;
    let shared = SharedFlags::from_arg_matches(matches)?;
    check_outputs(&Flags::command(), matches)?;
    #[cfg(feature = "serve")]
    if let Ok(Some(&port)) = matches.try_get_one("serve") {
        // A port that is taken is refused before the work, as an output is.
        super::serve::Server::bind(port)?;
    }
    let supervisor = Supervisor::start(&shared.limits, |limit| {
        print(&<NoSolution>::from(limit), Exit::Stopped);
    });
    body(&flags, &mut Job::new(supervisor, shared))
}

/// Any other of the program's own arguments may name an input.
fn check_outputs(own: &Command, matches: &ArgMatches) -> Result<(), Failure> {
    let inputs: Vec<&Path> = own
        .get_arguments()
        .map(|argument| argument.get_id().as_str())
        .filter(|id| OUTPUTS.iter().all(|(flag, _)| id != flag))
        .filter_map(|id| matches.get_raw(id))
        .flatten()
        .map(Path::new)
        .collect();
    let mut checked: Vec<Output<'_>> = Vec::new();
    for (flag, kind) in OUTPUTS {
        let Ok(Some(file)) = matches.try_get_one::<PathBuf>(flag) else {
            continue;
        };
        let output = Output::new(file, kind);
        if let Err(error) = output.check(&inputs) {
            return Err(format!("--{flag} {}: {error}", quote(file)).into());
        }
        if checked.iter().any(|other| output.collides_with(other)) {
            return Err("--svg and --html name the same file".into());
        }
        checked.push(output);
    }
    Ok(())
}

/// A reader that has gone away is no error.
fn print(text: &dyn Display, exit: Exit) -> ExitCode {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => complain(&error),
        _ => exit.into(),
    }
}
