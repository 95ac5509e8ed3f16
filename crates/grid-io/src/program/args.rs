use std::ffi::{OsStr, OsString};
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use itertools::Itertools;
use lexopt::{Arg, ValueExt};

use super::failure::{Failure, with_excerpt};
use crate::write::{Kind, Output};
use grid_core::draw::{Draw, Film};
use grid_core::text::{ParseError, Reading, decode};
use grid_core::{Limits, Plan, Search, StateSpace, Stats};

/// A message about a file. Its name is quoted, with control characters escaped.
fn in_file(path: &Path, message: impl std::fmt::Display) -> Failure {
    format!("{:?}: {message}", path.to_string_lossy()).into()
}

fn text_of(path: &Path) -> Result<String, Failure> {
    let bytes = crate::read::bytes(path).map_err(|error| in_file(path, error))?;
    Ok(decode(&bytes)
        .map_err(|error| in_file(path, error))?
        .into_owned())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds| seconds >= 0.0)
        .ok_or("expected seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A line on standard error that shows the work so far, from a second on. It is wiped when the search ends.
struct Progress {
    is_shown: bool,
}

impl Progress {
    fn show(&mut self, stats: Stats) {
        if stats.elapsed.as_secs() >= 1 && std::io::stderr().is_terminal() {
            self.is_shown = write!(
                std::io::stderr(),
                "\r{} states, {} s",
                stats.states,
                stats.elapsed.as_secs()
            )
            .is_ok();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_shown {
            let _ = write!(std::io::stderr(), "\r{:40}\r", "");
        }
    }
}

/// An argument as text and as a path, which need not be UTF-8.
type Word = (String, PathBuf);

/// The command line of a program. The default is an empty one.
#[derive(Clone, Debug, Default)]
pub struct Args {
    positional: Vec<Word>,
    flags: Vec<(String, Option<Word>)>,
    max_states: Option<u64>,
    /// With the moment from which it counts.
    timeout: Option<(Duration, Instant)>,
}

impl Args {
    const OUTPUTS: [&str; 2] = ["--svg", "--html"];

    pub(super) fn parse(usage: &str, given: Vec<OsString>) -> Result<Self, lexopt::Error> {
        let named = || usage.split([' ', '[', ']']);
        let most = named()
            .filter(|word| word.starts_with(char::is_uppercase))
            .count();
        let word = |word: OsString| (word.to_string_lossy().into_owned(), word.into());
        let (mut args, mut parser) = (Self::default(), lexopt::Parser::from_args(given));
        loop {
            // There are no short flags, so a board may start with a dash.
            let is_value = |word: &OsStr| !word.as_encoded_bytes().starts_with(b"--");
            let value = parser
                .try_raw_args()
                .and_then(|mut raw| raw.next_if(is_value));
            let flag =
                match value.map_or_else(|| parser.next(), |value| Ok(Some(Arg::Value(value))))? {
                    None => return Ok(args),
                    Some(Arg::Value(value)) if args.positional.len() < most => {
                        args.positional.push(word(value));
                        continue;
                    }
                    Some(Arg::Long(name)) => format!("--{name}"),
                    Some(other) => return Err(other.unexpected()),
                };
            let takes_value =
                named().any(|name| name.split_once('=').is_some_and(|(name, _)| name == flag));
            match flag.as_str() {
                "--timeout" if takes_value => {
                    args.timeout = Some((parser.value()?.parse_with(seconds)?, Instant::now()));
                }
                "--max-states" if takes_value => args.max_states = Some(parser.value()?.parse()?),
                _ if takes_value => args.flags.push((flag, Some(word(parser.value()?)))),
                _ if named().any(|name| name == flag) => args.flags.push((flag, None)),
                _ => return Err(format!("unexpected argument {flag:?}").into()),
            }
        }
    }

    pub(super) fn check_outputs(&self) -> Result<(), Failure> {
        let values = self
            .flags
            .iter()
            .filter(|(flag, _)| !Self::OUTPUTS.contains(&flag.as_str()));
        let words = self
            .positional
            .iter()
            .chain(values.filter_map(|(_, value)| value.as_ref()));
        let inputs: Vec<&Path> = words.map(|(_, path)| path.as_path()).collect();
        let outputs = Self::OUTPUTS
            .iter()
            .filter_map(|flag| self.word(flag))
            .map(|(_, path)| path);
        if !outputs
            .clone()
            .map(|path| {
                path.canonicalize()
                    .or_else(|_| std::path::absolute(path))
                    .ok()
            })
            .all_unique()
        {
            return Err("--svg and --html name the same file".into());
        }
        outputs.into_iter().try_for_each(|path| {
            Output::new(path, Kind::new("output", |head| head.starts_with('<')))
                .check(&inputs)
                .map_err(|error| in_file(path, error))
        })
    }

    fn word(&self, flag: &str) -> Option<&Word> {
        self.flags
            .iter()
            .rfind(|(given, _)| given == flag)?
            .1
            .as_ref()
    }

    /// The positional argument at this index, from 0.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<&str> {
        self.positional.get(index).map(|(text, _)| text.as_str())
    }

    /// Whether the flag, such as `--pushes`, was given.
    #[must_use]
    pub fn flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|(given, _)| given == flag)
    }

    /// The value of a flag that takes one, such as `--car`.
    #[must_use]
    pub fn value(&self, flag: &str) -> Option<&str> {
        self.word(flag).map(|(text, _)| text.as_str())
    }

    /// What `read` makes of each line, but the empty ones, of the file that a flag's value names.
    ///
    /// # Errors
    /// If the file cannot be read or has no such line, or `read` refuses one.
    pub fn batch<T>(
        &self,
        flag: &str,
        read: impl Fn(&str) -> Result<T, Failure>,
    ) -> Result<Option<Vec<T>>, Failure> {
        let Some((_, path)) = self.word(flag) else {
            return Ok(None);
        };
        let text = text_of(path)?.replace("\r\n", "\n");
        let lines = (1..)
            .zip(text.split(['\n', '\r']))
            .filter(|(_, line)| !line.trim().is_empty());
        let read = |(number, line)| {
            read(line).map_err(|why| in_file(path, format_args!("line {number}: {why}")))
        };
        let items: Vec<T> = lines.map(read).try_collect()?;
        if items.is_empty() {
            Err(in_file(path, "the file is empty"))
        } else {
            Ok(Some(items))
        }
    }

    /// The limit of `--max-states`, and what is left of `--timeout`.
    pub fn limits(&self) -> Limits {
        let limits = Limits::new().max_states(self.max_states.unwrap_or(u64::MAX));
        self.timeout
            .into_iter()
            .fold(limits, |limits, (timeout, since)| {
                limits.timeout(timeout.saturating_sub(since.elapsed()))
            })
    }

    /// A listener that shows a job's progress on a terminal, once it has run for a second.
    pub fn progress(&self) -> impl FnMut(Stats) + Send + use<> {
        let mut progress = Progress { is_shown: false };
        move |stats| progress.show(stats)
    }

    /// A search of the puzzle with those [`limits`](Args::limits) and that [`progress`](Args::progress).
    pub fn search<'a, P: StateSpace + ?Sized>(&self, puzzle: &'a P) -> Search<'a, P> {
        Search::new(puzzle)
            .limits(self.limits())
            .on_progress(self.progress())
    }

    /// The text of the file that the positional argument names, if it was given; `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn file(&self, index: usize) -> Result<Option<String>, Failure> {
        self.positional
            .get(index)
            .map(|(_, path)| text_of(path))
            .transpose()
    }

    /// Gives `reader` the text of that [`file`](Args::file), or else `built_in`, and prints its notes on standard error.
    ///
    /// # Errors
    /// If the file cannot be read, or `reader` refuses it.
    pub fn read<T>(
        &self,
        index: usize,
        built_in: &str,
        reader: impl FnOnce(&str) -> Result<Reading<T>, ParseError>,
    ) -> Result<T, Failure> {
        let Some(text) = self.file(index)? else {
            return Ok(reader(built_in)?.value);
        };
        let path = &self.positional[index].1;
        let reading = reader(&text).map_err(|error| in_file(path, with_excerpt(&error)))?;
        for note in &reading.notes {
            let _ = writeln!(std::io::stderr(), "note: {}", in_file(path, note));
        }
        Ok(reading.value)
    }

    /// Writes what `svg` makes to the file of `--svg`, if that was given.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_svg(&self, svg: impl FnOnce() -> String) -> Result<(), Failure> {
        let Some((_, path)) = self.word("--svg") else {
            return Ok(());
        };
        Output::new(path, Kind::SVG)
            .write(svg().as_bytes())
            .map_err(|error| in_file(path, error))
    }

    /// The headline followed by the plan's text frames. With `--svg`, it also writes the animation.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn show<P: Draw + ?Sized>(
        &self,
        headline: &str,
        puzzle: &P,
        plan: &Plan<P::State, P::Move>,
    ) -> Result<String, Failure> {
        let film = Film::new(puzzle, plan);
        self.save_svg(|| film.svg(headline.lines().next().unwrap_or_default()))?;
        Ok(format!("{headline}\n\n{film}"))
    }

    /// [`show`](Args::show) with a line of all the moves, as `name` calls them. With `--html`, it also writes the page.
    ///
    /// A headline may bring its own line of `moves:`, in the puzzle's notation.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn present<P: Draw + ?Sized>(
        &self,
        headline: &str,
        puzzle: &P,
        plan: &Plan<P::State, P::Move>,
        name: impl Fn(&P::Move) -> String,
    ) -> Result<String, Failure> {
        if let Some((_, path)) = self.word("--html") {
            let title = format!(
                "Solve it in {}",
                headline.split(['\n', ',']).next().unwrap_or_default()
            );
            let page = Film::new(puzzle, plan)
                .html(&title, &name)
                .ok_or_else(|| in_file(path, "the plan is too large for a page of 8 MB"))?;
            Output::new(path, Kind::HTML)
                .write(page.as_bytes())
                .map_err(|error| in_file(path, error))?;
        }
        if headline.contains("\nmoves:") {
            return self.show(headline, puzzle, plan);
        }
        let words = plan
            .moves()
            .iter()
            .map(|step| name(step).split_whitespace().join("-"));
        self.show(
            &std::iter::once(format!("{headline}\nmoves:"))
                .chain(words)
                .join(" "),
            puzzle,
            plan,
        )
    }
}
