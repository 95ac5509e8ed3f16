//! The `main` of a small puzzle program: arguments, files, `--svg FILE` and exit codes.
//!
//! [`run`] is the only function of this crate that prints.
//!
//! ```no_run
//! use std::process::ExitCode;
//! use grid_core::{Mask, Regions, program};
//!
//! fn main() -> ExitCode {
//!     program::run("[FILE]", |args| {
//!         let mask: Mask = args.file(0)?.as_deref().unwrap_or("#.#").parse()?;
//!         Ok(format!("{} regions", mask.solid().components().len()))
//!     })
//! }
//! ```

mod files;

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

pub use files::{read, write};

use crate::draw::{Draw, Film};
use crate::search::NoPlan;
use crate::text::{ParseError, decode};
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
    let given: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let help = format!("arguments: {usage} [--svg FILE]");
    let answer = if given.iter().any(|word| word == "--help" || word == "-h") {
        Ok(help)
    } else {
        Args::parse(usage, given).map_err(|why| format!("{why}\n{help}").into()).and_then(|args| body(&args))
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
    let excerpt = error.downcast_ref().and_then(ParseError::excerpt).map(|lines| format!("\n{lines}"));
    let _ = writeln!(std::io::stderr(), "error: {error}{}", excerpt.unwrap_or_default());
    ExitCode::from(2)
}

/// The command line of a program. The default is an empty one.
#[derive(Clone, Debug, Default)]
pub struct Args {
    positional: Vec<String>,
    flags: Vec<String>,
    svg: Option<String>,
}

impl Args {
    fn parse(usage: &str, given: Vec<String>) -> Result<Self, String> {
        let named = || usage.split([' ', '[', ']']);
        let most = named().filter(|word| word.starts_with(char::is_uppercase)).count();
        let (mut args, mut given) = (Self::default(), given.into_iter());
        while let Some(word) = given.next() {
            if word == "--svg" {
                args.svg = Some(given.next().ok_or("--svg needs a file name")?);
            } else if word.starts_with("--") && named().any(|flag| flag == word) {
                args.flags.push(word);
            } else if word.starts_with("--") || args.positional.len() == most {
                return Err(format!("unexpected argument {word:?}"));
            } else {
                args.positional.push(word);
            }
        }
        Ok(args)
    }

    /// The positional argument at this index, from 0.
    pub fn get(&self, index: usize) -> Option<&str> {
        self.positional.get(index).map(String::as_str)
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
        let text = |path: &str| -> Result<String, Failure> { Ok(decode(&read(path)?)?.into_owned()) };
        self.get(index)
            .map(|path| text(path).map_err(|error| format!("{path:?}: {error}").into()))
            .transpose()
    }

    /// Writes what `svg` makes to the file of `--svg`, if that was given.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_svg(&self, svg: impl FnOnce() -> String) -> Result<(), Failure> {
        let Some(path) = &self.svg else { return Ok(()) };
        write(path, svg().as_bytes()).map_err(|error| format!("{path:?}: {error}").into())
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
