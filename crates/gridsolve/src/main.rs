//! The `gridsolve` command: arguments, files and output. The solving is in the libraries.

mod args;
mod commands;
mod failure;
mod input;
mod job;
mod memory;
mod output;
mod pixels;
mod ros;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use commands::{drive, fill, fleet, path, regions, route, tile};
use failure::Failure;
use output::Exit;

fn main() -> ExitCode {
    let exit = match Cli::parse().command {
        Command::Fill(args) => fill::run(&args),
        Command::Route(args) => route::run(&args),
        Command::Path(args) => path::run(&args),
        Command::Drive(args) => drive::run(&args),
        Command::Fleet(args) => fleet::run(&args),
        Command::Regions(args) => regions::run(&args),
        Command::Tile(args) => tile::run(&args),
        Command::Completions { shell } => completions(shell),
    };
    ExitCode::from(exit.unwrap_or_else(|failure| {
        output::say(format_args!("error: {failure}"));
        Exit::BadInput
    }) as u8)
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridsolve", &mut script);
    output::print(|out| out.write_all(&script))?;
    Ok(Exit::Answered)
}
