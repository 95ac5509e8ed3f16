//! The `main` of a small puzzle program: arguments, files, `--svg FILE` and exit codes.
//!
//! This is the only module of the crate that prints.
//!
//! ```no_run
//! use std::process::ExitCode;
//! use grid_core::text::Reader;
//! use grid_core::{Regions, program};
//!
//! fn main() -> ExitCode {
//!     program::run("[FILE]", |args| {
//!         let mask = args.read(0, "#.#", |text| Reader::new().one(text))?.mask;
//!         Ok(format!("{} regions", mask.solid().components().len()))
//!     })
//! }
//! ```

mod files;

use std::error::Error;
use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use files::{check_output, read, write};

use crate::draw::{Draw, Film};
use crate::search::NoPlan;
use crate::text::{ParseError, Reading, decode};
use crate::{Limit, Plan};

/// Any error, so that `?` works on all of them.
pub type Failure = Box<dyn Error>;

/// Calls `body` with the command line, prints what it returns, and gives the exit code.
///
/// `usage` names the arguments, as in `[FILE LEVEL] [--pushes]`: upper-case words are the most positional
/// arguments allowed, and words that start with `--` are the flags. `--svg FILE` and `--help` are always known.
///
/// The code is 0 for an answer, 1 for [`NoPlan::Unsolvable`], 3 for [`NoPlan::Stopped`] or a [`Limit`], and 2 for
/// any other error, which goes to standard error.
pub fn run(usage: &str, body: impl FnOnce(&Args) -> Result<String, Failure>) -> ExitCode {
    let given: Vec<OsString> = std::env::args_os().skip(1).collect();
    let help = format!("arguments: {usage} [--svg FILE]");
    let answer = if given.iter().any(|word| word == "--help" || word == "-h") {
        Ok(help)
    } else {
        let args = Args::parse(usage, given).map_err(|why| format!("{why}\n{help}").into());
        args.and_then(|args| args.check_outputs().and_then(|()| body(&args)))
    };
    let printed = |text: &dyn std::fmt::Display, code: u8| match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => complain(&error),
        _ => ExitCode::from(code),
    };
    match answer {
        Ok(text) => printed(&text, 0),
        Err(error) if error.downcast_ref() == Some(&NoPlan::Unsolvable) => printed(&error, 1),
        Err(error) if error.is::<NoPlan>() || error.is::<Limit>() => printed(&error, 3),
        Err(error) => complain(&*error),
    }
}

fn complain(error: &(dyn Error + 'static)) -> ExitCode {
    let _ = writeln!(std::io::stderr(), "error: {}", with_excerpt(error));
    ExitCode::from(2)
}

fn with_excerpt(error: &(dyn Error + 'static)) -> String {
    let excerpt = error.downcast_ref().and_then(ParseError::excerpt);
    excerpt.map_or_else(|| error.to_string(), |lines| format!("{error}\n{lines}"))
}

/// A message about a file. Its name is quoted, with whatever a terminal would act on spelt out.
fn in_file(path: &Path, message: impl std::fmt::Display) -> Failure {
    format!("{:?}: {message}", path.to_string_lossy()).into()
}

/// The command line of a program. The default is an empty one.
#[derive(Clone, Debug, Default)]
pub struct Args {
    /// Each as text and as a path, which need not be UTF-8.
    positional: Vec<(String, PathBuf)>,
    flags: Vec<String>,
    svg: Option<PathBuf>,
}

impl Args {
    fn parse(usage: &str, given: Vec<OsString>) -> Result<Self, lexopt::Error> {
        let named = || usage.split([' ', '[', ']']);
        let most = named().filter(|word| word.starts_with(char::is_uppercase)).count();
        let (mut args, mut parser) = (Self::default(), lexopt::Parser::from_args(given));
        loop {
            // There are no short flags, so a board may start with a dash.
            let is_value = |word: &std::ffi::OsStr| !word.as_encoded_bytes().starts_with(b"--");
            let value = parser.try_raw_args().and_then(|mut raw| raw.next_if(is_value));
            match value.map_or_else(|| parser.next(), |value| Ok(Some(lexopt::Arg::Value(value))))? {
                None => return Ok(args),
                Some(lexopt::Arg::Long("svg")) => args.svg = Some(parser.value()?.into()),
                Some(lexopt::Arg::Long(name))
                    if named().any(|flag| flag.strip_prefix("--") == Some(name)) =>
                {
                    args.flags.push(format!("--{name}"));
                }
                Some(lexopt::Arg::Value(word)) if args.positional.len() < most => {
                    args.positional.push((word.to_string_lossy().into_owned(), word.into()));
                }
                Some(other) => return Err(other.unexpected()),
            }
        }
    }

    fn check_outputs(&self) -> Result<(), Failure> {
        let inputs: Vec<&Path> = self.positional.iter().map(|(_, path)| path.as_path()).collect();
        self.svg.iter().try_for_each(|path| check_output(path, &inputs).map_err(|error| in_file(path, error)))
    }

    /// The positional argument at this index, from 0.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<&str> {
        self.positional.get(index).map(|(text, _)| text.as_str())
    }

    /// Whether the flag, such as `--pushes`, was given.
    #[must_use]
    pub fn flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    /// The text of the file that the positional argument names, if it was given; `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be read or is not text.
    pub fn file(&self, index: usize) -> Result<Option<String>, Failure> {
        let Some((_, path)) = self.positional.get(index) else { return Ok(None) };
        let bytes = read(path).map_err(|error| in_file(path, error))?;
        Ok(Some(decode(&bytes).map_err(|error| in_file(path, error))?.into_owned()))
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
        let Some(text) = self.file(index)? else { return Ok(reader(built_in)?.value) };
        let path = &self.positional[index].1;
        let reading = reader(&text).map_err(|error| in_file(path, with_excerpt(&error)))?;
        for note in &reading.notes {
            let kind = if note.is_warning { "warning" } else { "note" };
            let _ = writeln!(std::io::stderr(), "{kind}: {}", in_file(path, note));
        }
        Ok(reading.value)
    }

    /// Writes what `svg` makes to the file of `--svg`, if that was given.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_svg(&self, svg: impl FnOnce() -> String) -> Result<(), Failure> {
        let Some(path) = &self.svg else { return Ok(()) };
        write(path, svg().as_bytes()).map_err(|error| in_file(path, error))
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
}
