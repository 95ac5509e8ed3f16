//! The `gridsolve` command: arguments, files and output. The solving is in the libraries.

mod args;
mod cli;
mod commands;
mod failure;
mod input;
mod job;
mod memory;
mod output;
mod shape;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches};

use cli::{Cli, Command};
use commands::{drive, fill, fleet, path, regions, route, tile};
use failure::Failure;
use output::Exit;

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let exit = run(cli.command).unwrap_or_else(|failure| report(failure, wants_json(&matches)));
    grid_io::program::clear_progress();
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit, Failure> {
    match command {
        Command::Fill(flags) => fill::run(&flags),
        Command::Route(flags) => route::run(&flags),
        Command::Path(flags) => path::run(&flags),
        Command::Drive(flags) => drive::run(&flags),
        Command::Fleet(flags) => fleet::run(&flags),
        Command::Regions(flags) => regions::run(&flags),
        Command::Tile(flags) => tile::run(&flags),
        Command::Completions { shell } => completions(shell),
    }
}

fn wants_json(matches: &ArgMatches) -> bool {
    matches
        .subcommand()
        .is_some_and(|(_, flags)| matches!(flags.try_get_one("json"), Ok(Some(&true))))
}

fn report(failure: Failure, json: bool) -> Exit {
    match failure {
        Failure::BadInput(message) => {
            output::say(format_args!("error: {message}"));
            Exit::BadInput
        }
        Failure::Stopped(limit) => {
            job::stopped(limit, json).unwrap_or_else(|unprinted| report(unprinted, json))
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridsolve", &mut script);
    output::print(|out| out.write_all(&script))?;
    Ok(Exit::Answered)
}
