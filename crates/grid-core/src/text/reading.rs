//! What a reader returns.

use std::fmt;

use super::error::shorten;
use super::lines::{locate, offset, trim};
use crate::{Mask, Pos};

/// What was read, with what was skipped or found doubtful on the way.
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
        Reading { value: self.value.swap_remove(0), notes: self.notes }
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
    /// The cell marked `G` or `E`.
    pub goal: Option<Pos>,
}

impl From<Mask> for Sheet {
    fn from(mask: Mask) -> Self {
        Self { mask, ..Self::default() }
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
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        match &self.kind {
            NoteKind::Title(title) => write!(f, "skipped the title {title:?}"),
            NoteKind::BlankColumns => {
                f.write_str("every second column is blank; each space was read as an open cell")
            }
            NoteKind::DoubleSpaced => {
                f.write_str("read the rows between empty lines as one double-spaced grid")
            }
        }
    }
}

/// The notes on one text.
pub(super) struct Notebook<'t> {
    pub(super) text: &'t str,
    pub(super) notes: Vec<Note>,
}

impl Notebook<'_> {
    /// Finding a note's line reads the text up to it, so their number is bounded.
    const MOST: usize = 10;

    pub(super) fn add(&mut self, at: &str, kind: NoteKind) {
        let alike = |note: &&Note| std::mem::discriminant(&note.kind) == std::mem::discriminant(&kind);
        if self.notes.iter().filter(alike).count() < Self::MOST {
            self.notes.push(Note { line: locate(self.text, offset(self.text, at)).0, kind });
        }
    }

    pub(super) fn title(&mut self, line: &str) {
        self.add(line, NoteKind::Title(shorten(trim(line), 60)));
    }
}
