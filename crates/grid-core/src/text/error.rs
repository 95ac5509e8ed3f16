//! Why a text is refused, and where.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::lines::{Location, length, locate, prefix, suffix};
use crate::Size;

/// Why text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The bytes are not UTF-8, nor UTF-16 with a byte order mark.
    #[error("this is not text in UTF-8, or in UTF-16 with a byte order mark")]
    NotText,
    /// The file is of this known kind, from which no grid is read.
    #[error("this is {0}, from which no grid is read")]
    OtherKind(&'static str),
    /// There is no grid.
    #[error("there are no cells")]
    NoCells,
    /// This character or field, cut to a short length, is not a cell.
    #[error("{0:?} is not a cell")]
    UnknownCell(String),
    /// This value of an array is not a cell.
    #[error("the value {value} at {cell} is not a cell")]
    #[non_exhaustive]
    UnknownValue {
        /// The number, written out.
        value: String,
        /// `ROW,COL`, or `LAYER,ROW,COL`.
        cell: String,
    },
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
    /// The layers of cubes differ in size.
    #[error("uneven layers: this one is {found}, and the first is {expected}")]
    #[non_exhaustive]
    UnevenLayers {
        /// The size of the first layer.
        expected: Size,
        /// The size of this layer.
        found: Size,
    },
    /// A stated size is malformed or is not the grid's; the string says how.
    #[error("{0}")]
    Header(String),
    /// Brackets do not match, or lists are not all of one depth; the string says how.
    #[error("{0}")]
    List(&'static str),
    /// A maze of thin walls or a spaced drawing has something out of place; the string says what.
    #[error("{0}")]
    Drawing(&'static str),
    /// The text is a maze of thin walls, and none was asked for.
    #[error("this is a maze of thin walls, and here a wall must fill a cell")]
    ThinWalls,
    /// The grid is not of the kind that was asked for; the string says how.
    #[error("{0}")]
    WrongGrid(&'static str),
    /// The list is abbreviated, as with `...` or `[0]*3`, or code around it may change it.
    #[error(
        "this is shorthand, or code that may change the list; code is not run, so write out every cell"
    )]
    Shorthand,
    /// The text could be two different grids.
    #[error("{0}")]
    Ambiguous(Doubt),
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
    /// The system has no memory for the values of the cells.
    #[error("there is no memory for the cells")]
    NoMemory,
}

/// The two ways in which a text could be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Doubt {
    /// A line of words is as wide as the rows, or holds as many cells.
    #[error("this line is as wide as a row, or holds one: it could be a title, or a row")]
    TitleOrRow,
    /// A line of separators stands between a title and a sheet of crosses.
    #[error("this line could be a row of open cells, or a spacer under the title")]
    RowOrSpacer,
    /// The first row counts up, as column heads do.
    #[error("this line could be a row, or column heads")]
    RowOrHeads,
    /// The first row is also the size of the rest.
    #[error("this line could be a row, or the size of the grid below it")]
    RowOrSize,
    /// Any character is a cell, and only the first line differs from the others in length.
    #[error("this line is longer or shorter than all below it: it could be a row, or a title")]
    UnevenFirstLine,
    /// The first column counts up, as the index of a table does.
    #[error("the first column could be cells, or the table's index; save the table without one")]
    Index,
    /// A markdown table of crosses has an empty head.
    #[error("the table's empty head could be a row of open cells, or no row")]
    EmptyHead,
    /// A drawing has a space after every character.
    #[error("every second column is blank: those could be open cells, or only spacing")]
    BlankColumns,
    /// Each row is such as `1.0`.
    #[error("this could be one column of numbers, or a cell for each character")]
    NumberOrCharacters,
    /// Rows of characters start in different columns.
    #[error("the rows are indented unevenly, so the spaces could be cells")]
    UnevenIndentation,
    /// Rows of hexagons are not indented by turns.
    #[error("the rows are indented unevenly: of hexagons, indent every second row, or none")]
    UnevenStagger,
    /// Every second row of a drawing of hexagons starts with a space.
    #[error("the space that starts every second row could be indentation, or an open cell")]
    IndentedOrOpen,
    /// A line of spaces within a drawing is not as wide as it.
    #[error(
        "this line of spaces is shorter than the drawing: it could be a row, or part two grids"
    )]
    ShortBlankLine,
    /// A field opens a quote, and a separator comes before its end.
    #[error("a separator stands within these quotes: this could be one field or several")]
    QuotedSeparator,
    /// A flat list spans several lines.
    #[error("one flat list on several lines could be one row or several")]
    WrappedList,
    /// A flat list has strings of one character each.
    #[error("these strings could be the cells of a row or the rows of a column")]
    RowOrColumn,
    /// Weights are asked for, and every cell is 0 or 1.
    #[error("every cell is 0 or 1: as weights 0 is solid and 1 is open, the reverse of other maps")]
    BinaryWeights,
}

/// Text that is not a grid: the cause and, where it has one, the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    cause: Cause,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    lines_above_grid: Option<usize>,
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
        self.place.as_ref().map(|place| place.line)
    }

    /// The character in the line, from 1.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// Two lines to show a person: the offending line, cut short and escaped, and a caret.
    #[must_use]
    pub fn excerpt(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.excerpt.as_str())
    }

    /// If the fault is in the first grid, how many lines above that were taken for titles or a
    /// header. `None` where skipping lines would lose an earlier grid.
    #[must_use]
    pub fn lines_above_grid(&self) -> Option<usize> {
        self.place.as_ref()?.lines_above_grid
    }

    pub(super) fn in_first_grid(mut self, lines_above: usize) -> Self {
        if let Some(place) = &mut self.place {
            place.lines_above_grid = Some(lines_above);
        }
        self
    }
}

/// An error of the whole text, with no place.
impl From<Cause> for ParseError {
    fn from(cause: Cause) -> Self {
        Self { cause, place: None }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}, column {}: ", place.line, place.column)?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for ParseError {}

/// A cause at the start of a slice of the text. Lines are counted only if it becomes an error.
#[derive(Clone, Debug)]
pub(super) struct Fault<'t> {
    pub(super) at: &'t str,
    /// Boxed, so that a result stays small enough for registers.
    cause: Box<Cause>,
}

pub(super) type Parsed<'t, T> = Result<T, Fault<'t>>;

impl Cause {
    pub(super) fn too_large(limit: usize, unit: &'static str) -> Self {
        Self::TooLarge { limit, unit }
    }

    #[cold]
    pub(super) fn at(self, at: &str) -> Fault<'_> {
        let cause = Box::new(self);
        Fault { at, cause }
    }
}

impl Doubt {
    pub(super) fn at(self, at: &str) -> Fault<'_> {
        Cause::Ambiguous(self).at(at)
    }
}

/// Whether the word has a character that only binary data or a wrong encoding gives.
pub(super) fn is_garbled(word: &str) -> bool {
    word.contains(['\0', char::REPLACEMENT_CHARACTER])
}

impl<'t> Fault<'t> {
    /// The fault of a word that is no cell.
    #[cold]
    pub(super) fn unknown(word: &'t str) -> Self {
        if is_garbled(word) {
            Cause::NotText.at(word)
        } else if word.contains('…') || word == "..." {
            Cause::Shorthand.at(word)
        } else {
            Cause::UnknownCell(shorten(word, 24)).at(word)
        }
    }

    pub(super) fn within(self, text: &str) -> ParseError {
        let location = locate(text, self.at);
        let place = Place {
            line: location.line,
            column: length(location.before) + 1,
            excerpt: excerpt(&location),
            lines_above_grid: None,
        };
        ParseError {
            cause: *self.cause,
            place: Some(Box::new(place)),
        }
    }
}

fn excerpt(location: &Location<'_>) -> String {
    const CONTEXT: usize = 36;
    let shown = suffix(location.before, CONTEXT);
    let mut lead = escape(shown);
    if shown.len() < location.before.len() {
        lead.insert(0, '…');
    }
    let rest = escape(&shorten(location.after, CONTEXT));
    format!("{lead}{rest}\n{}^", " ".repeat(lead.width()))
}

pub(super) fn shorten(text: &str, most: usize) -> String {
    let kept = prefix(text, most);
    if kept.len() < text.len() {
        format!("{kept}…")
    } else {
        text.into()
    }
}

/// Escapes control characters and invisible ones.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for mark in text.chars() {
        match mark {
            '"' | '\'' | '\\' => escaped.push(mark),
            _ => escaped.extend(mark.escape_debug()),
        }
    }
    escaped
}
