//! What a reader returns.

use std::fmt;
use std::mem::discriminant;

use super::error::shorten;
use super::lines::{locate, offset, trim};
use super::{Cause, ParseError};
use crate::{Grid, Mask, Pos};

/// What was read, with what was skipped or found doubtful on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The grid or grids.
    pub value: T,
    /// For showing to the person who wrote the text. Only the first ten of each kind are kept.
    pub notes: Vec<Note>,
    /// The first doubt that is an error where notes cannot be returned.
    pub(super) refusal: Option<ParseError>,
}

impl<T> Reading<Vec<T>> {
    pub(super) fn into_first(mut self) -> Reading<T> {
        Reading {
            value: self.value.swap_remove(0),
            notes: self.notes,
            refusal: self.refusal,
        }
    }
}

/// One grid of a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sheet {
    /// Its cells.
    pub mask: Mask,
    /// The last 256 characters of the titles or declaration before it, which may name it.
    pub label: String,
    /// The cells marked `S`, in reading order.
    pub starts: Vec<Pos>,
    /// The first cell marked `G` or `E`.
    pub goal: Option<Pos>,
    /// All cells so marked, in reading order.
    pub goals: Vec<Pos>,
    /// Each cell's weight, 0 where it is solid, if the reader was asked for [`weights`](super::Reader::weights).
    pub weights: Option<Grid<u16>>,
}

impl From<Mask> for Sheet {
    fn from(mask: Mask) -> Self {
        Self {
            mask,
            ..Self::default()
        }
    }
}

/// Something that a reader skipped or found doubtful.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The line, from 1.
    pub line: usize,
    /// What happened there.
    pub kind: NoteKind,
    /// Whether the text could as well mean another grid.
    pub is_warning: bool,
}

/// What a [`Note`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// This line of words, cut to a short length, was skipped.
    Title(String),
    /// Every second column of a drawing is blank. The blanks were read as open cells, not as separators.
    BlankColumns,
    /// Single rows parted by empty lines were read as one grid.
    DoubleSpaced,
    /// This line of column heads was skipped, and so was the index column if there is one.
    Heads,
    /// This line was read as a row, but could be column heads, or a spacer under a title.
    MaybeNoRow,
    /// Code here may change a list. It was not run.
    Code,
    /// This key beside a list, `start` or `goal`, was ignored.
    Key(String),
}

pub(super) const MAYBE_ROW: &str =
    "this line is as wide as a row, or holds one: it could be a title, or a row";

impl NoteKind {
    pub(super) fn title(line: &str) -> Self {
        Self::Title(shorten(trim(line), 60))
    }

    fn describe(&self, is_warning: bool) -> String {
        match self {
            Self::Title(title) if is_warning => format!("skipped {title:?}; {MAYBE_ROW}"),
            Self::Title(title) => format!("skipped the title {title:?}"),
            Self::Key(key) => format!("ignored the key {key:?}"),
            Self::BlankColumns => {
                "every second column is blank; each space was read as an open cell".into()
            }
            Self::DoubleSpaced => {
                "read the rows between empty lines as one double-spaced grid".into()
            }
            Self::Heads => "skipped the column heads, and any index column".into(),
            Self::MaybeNoRow => "this row could as well be column heads, or a spacer".into(),
            Self::Code => "code and shorthand are not run, and this may change the list".into(),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}: {}",
            self.line,
            self.kind.describe(self.is_warning)
        )
    }
}

/// The notes on one text.
pub(super) struct Notebook<'t> {
    pub(super) text: &'t str,
    notes: Vec<Note>,
    refusal: Option<ParseError>,
}

impl<'t> Notebook<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self {
            text,
            notes: Vec::new(),
            refusal: None,
        }
    }

    pub(super) fn add(&mut self, at: &str, kind: NoteKind) {
        self.push(at, kind, false);
    }

    pub(super) fn warn(&mut self, at: &str, kind: NoteKind, is_serious: bool) {
        if is_serious && self.refusal.is_none() {
            self.refusal = Some(
                Cause::Ambiguous(kind.describe(true))
                    .at(at)
                    .within(self.text),
            );
        }
        self.push(at, kind, true);
    }

    /// Finding a note's line reads the text up to it, so their number is bounded.
    fn push(&mut self, at: &str, kind: NoteKind, is_warning: bool) {
        let alike = |note: &&Note| {
            discriminant(&note.kind) == discriminant(&kind) && note.is_warning == is_warning
        };
        if self.notes.iter().filter(alike).count() < 10 {
            let line = locate(self.text, offset(self.text, at)).0;
            // Only a plain title gives way, so that the bound holds.
            self.notes.retain(|old| {
                old.line != line || !is_warning || old.is_warning || old.kind != kind
            });
            self.notes.push(Note {
                line,
                kind,
                is_warning,
            });
        }
    }

    pub(super) fn close<T>(self, value: Vec<T>) -> Result<Reading<Vec<T>>, ParseError> {
        let reading = Reading {
            value,
            notes: self.notes,
            refusal: self.refusal,
        };
        if reading.value.is_empty() {
            Err(ParseError::nowhere(Cause::NoCells))
        } else {
            Ok(reading)
        }
    }
}
