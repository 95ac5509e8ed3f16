//! What the body of a program works with.

use std::io::{self, Write};
use std::path::Path;

use grid_core::draw::{Draw, Game};
use grid_core::text::{ParseError, Reading, decode};
use grid_core::{Limits, Meter, Search, StateSpace};

use super::failure::{Failure, file_name, in_file, with_excerpt};
use super::flags::{PageFlags, SharedFlags};
use super::supervisor::Supervisor;
use crate::write::{Kind, Output};

/// One run of a program: its files, its limits and its outputs.
///
/// The default has no limits and writes nothing, which suits tests.
#[derive(Debug, Default)]
pub struct Job {
    /// There while the program reads; then it gives way to the meter.
    supervisor: Option<Supervisor>,
    meter: Option<Meter<'static>>,
    flags: SharedFlags,
}

impl Job {
    pub(super) fn new(supervisor: Supervisor, flags: SharedFlags) -> Self {
        Self {
            supervisor: Some(supervisor),
            meter: None,
            flags,
        }
    }

    /// The text of a file; `-` is standard input.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn text(&self, file: &Path) -> Result<String, Failure> {
        let bytes = crate::read::bytes(file).map_err(|error| in_file(file, error))?;
        let text = decode(&bytes).map_err(|error| in_file(file, error))?;
        Ok(text.into_owned())
    }

    /// Gives `reader` the text of the file, or `built_in` if there is none, and prints its notes on standard error.
    ///
    /// # Errors
    /// If the file cannot be read, or `reader` refuses it.
    pub fn read<T>(
        &self,
        file: Option<&Path>,
        built_in: &str,
        reader: impl FnOnce(&str) -> Result<Reading<T>, ParseError>,
    ) -> Result<T, Failure> {
        let Some(file) = file else {
            return Ok(reader(built_in)?.value);
        };
        let text = self.text(file)?;
        let reading = reader(&text).map_err(|error| in_file(file, with_excerpt(&error)))?;
        for note in &reading.notes {
            let _ = writeln!(io::stderr(), "note: {}: {note}", file_name(file));
        }
        Ok(reading.value)
    }

    /// What `read` makes of each line of a file, but the empty ones.
    ///
    /// # Errors
    /// If the file cannot be read or has no such line, or `read` refuses one.
    pub fn batch<T>(
        &self,
        file: &Path,
        read: impl Fn(&str) -> Result<T, Failure>,
    ) -> Result<Vec<T>, Failure> {
        let text = self.text(file)?.replace("\r\n", "\n");
        let mut items = Vec::new();
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            if !line.trim().is_empty() {
                let in_line = |cause| in_file(file, format_args!("line {number}: {cause}"));
                items.push(read(line).map_err(in_line)?);
            }
        }
        if items.is_empty() {
            return Err(in_file(file, "the file is empty"));
        }
        Ok(items)
    }

    /// The meter that holds the limits, Ctrl-C and the progress line. Run every solver `within` it.
    ///
    /// Until the first call the program counts as reading, and is ended from outside at its timeout.
    pub fn meter(&mut self) -> &mut Meter<'static> {
        self.meter
            .get_or_insert_with(|| match self.supervisor.take() {
                Some(supervisor) => supervisor.into_meter(),
                None => Meter::new(Limits::new()),
            })
    }

    /// A search of the puzzle within the [`meter`](Job::meter).
    pub fn search<'a, P: StateSpace + ?Sized>(&'a mut self, puzzle: &'a P) -> Search<'a, P> {
        Search::new(puzzle).within(self.meter())
    }

    /// Writes what `svg` makes to the file of `--svg`, if that was given.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_svg(&mut self, svg: impl FnOnce() -> String) -> Result<(), Failure> {
        // There is an answer by now, which the watchdog must not throw away.
        self.meter();
        match &self.flags.svg {
            Some(file) => save(file, Kind::SVG, &svg()),
            None => Ok(()),
        }
    }

    /// The answer of a program that has a plan: the headline, a line of `moves:`, and the plan's text frames.
    ///
    /// It also writes the animation of `--svg` and the page of `--html`. Under `--serve` it prints the answer
    /// and the page's address at once, and returns only after Ctrl-C.
    ///
    /// # Errors
    /// If a file cannot be written, or the port cannot be had.
    pub fn present<P>(
        &mut self,
        page: &PageFlags,
        headline: &str,
        game: &Game<'_, P>,
    ) -> Result<String, Failure>
    where
        P: Draw + Sync + ?Sized,
        P::State: Send + Sync,
    {
        let film = game.film();
        self.save_svg(|| film.svg(headline.lines().next().unwrap_or_default()))?;
        if let Some(file) = &page.html {
            let Some(html) = game.html_within(self.meter()) else {
                return Err(in_file(file, "the plan is too large for a page of 8 MB"));
            };
            save(file, Kind::HTML, &html)?;
        }
        let moves = format!("moves: {}", game.moves());
        let answer = format!("{headline}\n{}\n\n{film}", moves.trim_end());
        #[cfg(feature = "serve")]
        if let Some(port) = page.serve {
            let server = super::serve::Server::bind(port)?;
            // An earlier Ctrl-C was meant for the search.
            super::interrupt::flag().store(false, std::sync::atomic::Ordering::Relaxed);
            super::progress::clear_progress();
            let address = server.address();
            let _ = writeln!(io::stdout(), "{answer}\n\nPlay at {address} until Ctrl-C.");
            server.run(game, self.flags.limits.max_memory)?;
            return Ok(format!("{address} is no longer served."));
        }
        Ok(answer)
    }
}

fn save(file: &Path, kind: Kind, text: &str) -> Result<(), Failure> {
    Output::new(file, kind)
        .write(text.as_bytes())
        .map_err(|error| in_file(file, error))
}
