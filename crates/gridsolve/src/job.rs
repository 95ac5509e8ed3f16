//! The limits of a search, and how it ends when it has no answer.

use std::fmt::Display;

use grid_core::draw::Picture;
use grid_core::{Limit, Meter, NoSolution, Size};
use grid_io::program::Supervisor;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::args::{Bounds, Io};
use crate::failure::Failure;
use crate::output::{self, Exit, Screen};

/// A search that is still reading its input.
pub(crate) struct Job(Supervisor);

impl Job {
    /// Starts the clock.
    pub(crate) fn begin(bounds: &Bounds, io: &Io) -> Self {
        let json = io.json;
        Self(Supervisor::start(bounds, move |limit| {
            let _ = stopped(limit, json);
        }))
    }

    /// Ends the reading. Every solver runs `within` this meter, which holds the limits, Ctrl-C and the progress line.
    pub(crate) fn into_meter(self) -> Meter<'static> {
        self.0.into_meter()
    }
}

/// The outcome of a search that has no answer, from any solver.
pub(crate) struct Unsolved<'a> {
    io: &'a Io,
    exit: Exit,
    headline: String,
    /// The JSON's keys, but for `outcome`.
    keys: Map<String, Value>,
    is_on_stderr: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    outcome: &'static str,
    #[serde(flatten)]
    keys: &'a Map<String, Value>,
}

impl<'a> Unsolved<'a> {
    /// `sought` completes the headline, as in "No route". `code` gives a reason as the JSON has it.
    pub(crate) fn new<Reason: Display, Best, Code: Serialize>(
        io: &'a Io,
        sought: &str,
        failure: &NoSolution<Reason, Best>,
        code: impl FnOnce(&Reason) -> Code,
    ) -> Self {
        let unsolved = |exit, headline| Self {
            io,
            exit,
            headline,
            keys: Map::new(),
            is_on_stderr: false,
        };
        match failure {
            NoSolution::Unsolvable(reason) => {
                unsolved(Exit::Unsolvable, format!("No {sought}: {reason}"))
                    .key("reason", code(reason))
            }
            NoSolution::Stopped { limit, .. } => {
                unsolved(Exit::Stopped, stopped_headline(*limit)).key("limit", limit)
            }
        }
    }

    /// Adds a key to the JSON.
    pub(crate) fn key(mut self, name: &str, value: impl Serialize) -> Self {
        self.keys.insert(name.into(), json!(value));
        self
    }

    /// Tells a person on standard error instead, where standard output is for a table.
    pub(crate) fn on_stderr(mut self, is_on_stderr: bool) -> Self {
        self.is_on_stderr = is_on_stderr;
        self
    }

    /// Prints it. The picture, of about this size, goes to `--svg`, and under a proof also to a person.
    pub(crate) fn print<'p>(
        &self,
        size: Size,
        mut picture: impl FnMut() -> Picture<'p>,
    ) -> Result<Exit, Failure> {
        let headline = &self.headline;
        output::save_svg(self.io, || picture().svg(headline))?;
        if self.io.json {
            output::json(&Answer {
                outcome: self.exit.outcome(),
                keys: &self.keys,
            })?;
        } else if self.is_on_stderr {
            output::say(format_args!("{headline}"));
        } else if self.exit == Exit::Stopped {
            output::print(|out| writeln!(out, "{headline}"))?;
        } else {
            Screen::detect(self.io).show(headline, size, picture, "")?;
        }
        Ok(self.exit)
    }
}

pub(crate) fn stopped_headline(limit: Limit) -> String {
    format!("Stopped without an answer: {limit}")
}

/// Prints the outcome of a job that a limit stopped before it had anything to draw.
pub(crate) fn stopped(limit: Limit, json: bool) -> Result<Exit, Failure> {
    if json {
        output::json(&Answer {
            outcome: Exit::Stopped.outcome(),
            keys: &Map::from_iter([("limit".into(), json!(limit))]),
        })?;
    } else {
        output::print(|out| writeln!(out, "{}", stopped_headline(limit)))?;
    }
    Ok(Exit::Stopped)
}
