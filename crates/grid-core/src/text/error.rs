use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::lines::{locate, offset};

/// Why text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The bytes are not UTF-8, nor UTF-16 with a byte order mark.
    #[error("this is not text in UTF-8, or in UTF-16 with a byte order mark")]
    NotText,
    /// There is no grid.
    #[error("there are no cells")]
    NoCells,
    /// This character or field, cut to a short length, is not a cell.
    #[error("{0:?} is not a cell")]
    UnknownCell(String),
    /// A field or list item is empty.
    #[error("a cell is missing")]
    MissingCell,
    /// The rows differ in length.
    #[error("ragged rows: this one has length {found}, and the first has length {expected}")]
    #[non_exhaustive]
    Ragged {
        /// The cells in the first row.
        expected: usize,
        /// The cells in this row.
        found: usize,
    },
    /// A stated size is malformed or is not the grid's; the string says how.
    #[error("{0}")]
    Header(String),
    /// Brackets do not match, or lists are not all of one depth; the string says how.
    #[error("{0}")]
    List(String),
    /// The list is abbreviated or computed, as with `...` or `[0]*3`.
    #[error("this is shorthand or a computation; write out every cell")]
    Shorthand,
    /// The text could be two different grids; the string says which.
    #[error("{0}")]
    Ambiguous(String),
    /// There is a second grid where one is wanted.
    #[error("a second grid starts here, and only one is wanted")]
    SurplusGrid,
    /// Words follow the last rows, where they may be a mistyped row.
    #[error("this line is neither a row nor a title above a grid")]
    StrayText,
    /// A second cell is marked as the goal.
    #[error("a second goal is marked here")]
    SecondGoal,
    /// A limit is passed.
    #[error("too large: the limit is {limit} {unit}")]
    #[non_exhaustive]
    TooLarge {
        /// The most that is allowed.
        limit: usize,
        /// What is counted, such as `cells`.
        unit: &'static str,
    },
}

/// Text that is not a grid: the cause and, where it has one, the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    cause: Cause,
    /// The line, the column and the excerpt.
    place: Option<Box<(usize, usize, String)>>,
}

impl ParseError {
    /// What is wrong.
    #[must_use]
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The line, from 1.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.0)
    }

    /// The character in the line, from 1.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.1)
    }

    /// Two lines to show a person: the offending line, cut short and with control characters escaped, and a caret.
    #[must_use]
    pub fn excerpt(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.2.as_str())
    }

    pub(super) fn nowhere(cause: Cause) -> Self {
        Self { cause, place: None }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.as_deref() {
            Some((line, column, _)) => write!(f, "line {line}, column {column}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for ParseError {}

/// A cause at the start of a slice of the text. Lines are counted only if it becomes an error.
#[derive(Clone, Debug)]
pub(super) struct Fault<'t> {
    pub(super) at: &'t str,
    pub(super) cause: Cause,
}

pub(super) type Parsed<'t, T> = Result<T, Fault<'t>>;

impl Cause {
    pub(super) fn at(self, at: &str) -> Fault<'_> {
        Fault { at, cause: self }
    }
}

impl<'t> Fault<'t> {
    pub(super) fn unknown(word: &'t str) -> Self {
        match word {
            _ if word.contains(['\0', char::REPLACEMENT_CHARACTER]) => Cause::NotText.at(word),
            _ if word.contains('…') || word == "..." => Cause::Shorthand.at(word),
            _ => Cause::UnknownCell(shorten(word, 24)).at(word),
        }
    }

    pub(super) fn too_large(at: &'t str, limit: usize, unit: &'static str) -> Self {
        Cause::TooLarge { limit, unit }.at(at)
    }

    pub(super) fn within(self, text: &str) -> ParseError {
        const CONTEXT: usize = 36;
        let (line, before, after) = locate(text, offset(text, self.at));
        let column = before.chars().count() + 1;
        let cut = before
            .char_indices()
            .rev()
            .nth(CONTEXT)
            .map_or(0, |(at, mark)| at + mark.len_utf8());
        let lead = format!(
            "{}{}",
            if cut > 0 { "…" } else { "" },
            escape(&before[cut..])
        );
        let excerpt = format!(
            "{lead}{}\n{}^",
            escape(&shorten(after, CONTEXT)),
            " ".repeat(lead.width())
        );
        ParseError {
            cause: self.cause,
            place: Some(Box::new((line, column, excerpt))),
        }
    }
}

pub(super) fn shorten(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.into(), |(at, _)| format!("{}…", &text[..at]))
}

/// Escapes control characters and invisible ones.
fn escape(text: &str) -> String {
    let spelt = |mark: char| {
        if "\"'\\".contains(mark) {
            mark.into()
        } else {
            mark.escape_debug().to_string()
        }
    };
    text.chars().map(spelt).collect()
}
