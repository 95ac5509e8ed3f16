//! What a reader skipped.

use std::fmt;
use std::mem::discriminant;

use super::error::{Cause, ParseError, shorten};
use super::lines::{locate, trim};

/// What was read, with what was skipped on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The grid or grids.
    pub value: T,
    /// For showing to the person who wrote the text. Only the first ten of each kind are kept.
    pub notes: Vec<Note>,
}

impl<T> Reading<Vec<T>> {
    pub(super) fn into_first(mut self) -> Reading<T> {
        Reading {
            value: self.value.swap_remove(0),
            notes: self.notes,
        }
    }
}

/// Something that a reader skipped, because it cannot be part of the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The line, from 1.
    pub line: usize,
    /// What happened there.
    pub kind: NoteKind,
}

/// What a [`Note`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// This line of words, cut to a short length, was skipped.
    Title(String),
    /// Single rows parted by empty lines were read as one grid.
    DoubleSpaced,
    /// This line of column heads was skipped, and so was the index column if there is one.
    Heads,
    /// A start or a goal is given beside the grid under this name, and was not read.
    End(String),
}

impl NoteKind {
    pub(super) fn title(line: &str) -> Self {
        Self::Title(shorten(trim(line), 60))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        match &self.kind {
            NoteKind::Title(title) => write!(f, "skipped the title {title:?}"),
            NoteKind::DoubleSpaced => {
                f.write_str("read the rows between empty lines as one double-spaced grid")
            }
            NoteKind::Heads => f.write_str("skipped the column heads, and any index column"),
            NoteKind::End(name) => write!(f, "skipped {name:?}, which is no part of the grid"),
        }
    }
}

/// The notes on one text.
pub(super) struct Notebook<'t> {
    text: &'t str,
    notes: Vec<Note>,
}

impl<'t> Notebook<'t> {
    /// Finding a note's line reads the text up to it, so their number is bounded.
    const MOST_OF_A_KIND: usize = 10;

    pub(super) fn new(text: &'t str) -> Self {
        Self {
            text,
            notes: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, at: &str, kind: NoteKind) {
        let is_alike = |note: &&Note| discriminant(&note.kind) == discriminant(&kind);
        if self.notes.iter().filter(is_alike).count() < Self::MOST_OF_A_KIND {
            let line = locate(self.text, at).line;
            self.notes.push(Note { line, kind });
        }
    }

    /// A text without a grid is an error.
    pub(super) fn close<T>(self, grids: Vec<T>) -> Result<Reading<Vec<T>>, ParseError> {
        if grids.is_empty() {
            return Err(Cause::NoCells.into());
        }
        Ok(Reading {
            value: grids,
            notes: self.notes,
        })
    }
}
