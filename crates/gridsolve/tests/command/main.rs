//! The command from outside.

mod answers;
mod files;
mod paths;
mod regions;
mod robots;
mod tilings;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const FLOOR: &str = "00011\n00010\n01011\n11001\n00000\n";

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridsolve"));
    command
        .args(line.split(' '))
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let done = child.wait_with_output().unwrap();
    Run {
        code: done.status.code().unwrap(),
        out: String::from_utf8(done.stdout).unwrap(),
        err: String::from_utf8(done.stderr).unwrap(),
    }
}

fn run(line: &str, input: impl AsRef<[u8]>) -> Run {
    feed(&mut command(line), input)
}

fn answer(line: &str, input: impl AsRef<[u8]>) -> (i32, Value) {
    let run = run(&format!("{line} --json"), input);
    (
        run.code,
        serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err)),
    )
}
