//! Standard output, standard error and the SVG file.

use std::fmt;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::time::Duration;

use grid_core::Size;
use grid_core::draw::Picture;
use grid_io::program::clear_progress;
use serde::{Serialize, Serializer};
use terminal_size::{Height, Width};

use crate::args::Io;
use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Answered = 0,
    Unsolvable = 1,
    BadInput = 2,
    Stopped = 3,
}

impl Exit {
    /// The `outcome` of the JSON.
    pub(crate) fn outcome(self) -> &'static str {
        match self {
            Self::Answered => "solved",
            Self::Unsolvable => "unsolvable",
            Self::BadInput | Self::Stopped => "stopped",
        }
    }
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub(crate) fn say(message: fmt::Arguments<'_>) {
    clear_progress();
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes to standard output. A reader that has gone away is no error.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    clear_progress();
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::new(format_args!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn json(answer: &impl Serialize) -> Result<(), Failure> {
    print(|out| {
        serde_json::to_writer(&mut *out, answer)?;
        writeln!(out)
    })
}

/// A JSON list that is written as it is made, since it may have millions of items.
pub(crate) struct List<I>(pub(crate) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A number to six decimals, without needless zeros.
#[derive(Clone, Copy)]
pub(crate) struct Decimal(pub(crate) f64);

impl Decimal {
    pub(crate) fn rounded(self) -> f64 {
        // Adding 0 turns -0 into 0.
        if self.0.abs() < 1e15 {
            (self.0 * 1e6).round() / 1e6 + 0.0
        } else {
            self.0
        }
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded().fmt(f)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.rounded() {
            whole if whole.fract() == 0.0 && whole.abs() < 1e18 => {
                serializer.serialize_i64(whole as i64)
            }
            number => serializer.serialize_f64(number),
        }
    }
}

/// Writes the file of `--svg`. This comes before any answer, so that a failure leaves standard output empty.
pub(crate) fn save_svg(io: &Io, svg: impl FnOnce() -> String) -> Result<(), Failure> {
    let Some(output) = io.svg_output() else {
        return Ok(());
    };
    output
        .write(svg().as_bytes())
        .map_err(|error| Failure::in_file(output.path(), error))
}

/// `1 region`, `2 regions`.
pub(crate) fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Where a person reads the answer.
pub(crate) struct Screen {
    columns: usize,
    /// Of a terminal; a pipe has none.
    rows: Option<usize>,
    colour: bool,
    has_svg: bool,
}

impl Screen {
    /// A picture may scroll, but not for ever.
    const MOST_ROWS: usize = 120;

    pub(crate) fn detect(io: &Io) -> Self {
        let stdout = io::stdout();
        let (columns, rows) = match terminal_size::terminal_size_of(&stdout) {
            Some((Width(columns), Height(rows))) => (columns.into(), Some(rows.into())),
            None if stdout.is_terminal() => (80, Some(24)),
            None => (160, None),
        };
        Self {
            columns,
            rows,
            colour: anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never,
            has_svg: io.svg.is_some(),
        }
    }

    fn render(&self, picture: &Picture<'_>) -> String {
        if self.colour {
            picture.ansi()
        } else {
            picture.to_string()
        }
    }

    /// The picture as text, if it fits. It is not even made if one of about this size cannot fit.
    pub(crate) fn fitting<'a>(
        &self,
        size: Size,
        picture: impl FnOnce() -> Picture<'a>,
    ) -> Option<String> {
        if size.height() > Self::MOST_ROWS || 2 * size.width() > self.columns {
            return None;
        }
        let picture = picture();
        (picture.text_width() <= self.columns).then(|| self.render(&picture))
    }

    /// Prints the answer, then the picture if one of about this size fits, then the details.
    pub(crate) fn show<'a>(
        &self,
        headline: &str,
        size: Size,
        picture: impl FnOnce() -> Picture<'a>,
        details: &str,
    ) -> Result<(), Failure> {
        let picture = self.fitting(size, picture);
        print(|out| {
            writeln!(out, "{headline}")?;
            if let Some(picture) = &picture {
                writeln!(out, "\n{picture}")?;
            }
            if !details.is_empty() {
                writeln!(out, "\n{details}")?;
            }
            Ok(())
        })?;
        if picture.is_none() && !self.has_svg {
            say(format_args!(
                "note: the picture is too large for a terminal; --svg FILE draws it"
            ));
        }
        Ok(())
    }

    /// Whether frames of this size can replace each other in place.
    pub(crate) fn can_play(&self, size: Size) -> bool {
        self.rows.is_some_and(|rows| size.height() + 3 <= rows) && 2 * size.width() <= self.columns
    }

    /// Shows each frame, under its number of moves, over the one before.
    pub(crate) fn play<'a>(
        &self,
        headline: &str,
        frames: impl ExactSizeIterator<Item = (usize, Picture<'a>)>,
    ) -> Result<(), Failure> {
        let pause = (Duration::from_secs(10) / frames.len() as u32).min(Duration::from_millis(300));
        print(|out| {
            writeln!(out, "{headline}")?;
            for (moves, picture) in frames {
                if moves > 0 {
                    std::thread::sleep(pause);
                    write!(out, "\x1b[{}F\x1b[J", picture.size().height() + 1)?;
                }
                writeln!(out, "move {moves}\n{}", self.render(&picture))?;
                out.flush()?;
            }
            Ok(())
        })
    }
}
