//! Grids from text, as people paste or save them.
//!
//! Open cells are `0`, `.` and `false`; solid cells are `1`, `#`, `X`, `█` and `true`. The form is detected,
//! grid by grid: rows of characters or of fields, a drawing, nested lists from any common language, or a
//! Moving AI map. Text that could be two different grids is refused, or gets a [`Note`].
//!
//! | to read | use |
//! |---|---|
//! | one mask | `text.parse::<Mask>()` |
//! | several masks, marks, other cell values, or what was skipped | [`Reader`] |
//! | a puzzle with its own characters | [`Alphabet`] |
//! | bytes from a file | [`decode`] first |
//!
//! ```
//! use grid_core::Mask;
//!
//! let rows: Mask = "Level 1\n0 1\n1 1".parse()?;
//! assert_eq!(rows, "int[][] board = {{0, 1}, {1, 1}};".parse()?);
//!
//! let error = "0010\n0120".parse::<Mask>().unwrap_err();
//! assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
//! # Ok::<(), grid_core::text::ParseError>(())
//! ```

mod alphabet;
mod cell;
mod decode;
mod detect;
mod error;
mod forms;
mod lines;
mod reading;
mod sink;
pub mod sok;
mod values;

use std::str::FromStr;

pub use alphabet::Alphabet;
pub use decode::decode;
pub use error::{Cause, ParseError};
pub use reading::{Note, NoteKind, Reading, Sheet};
pub use values::{TooManyValues, Values};

use crate::Mask;
use cell::Cell;
use detect::layout;
use error::{Fault, Parsed};
use forms::rows::{self, Split};

/// The most cells in a grid that is read from text: 2^28.
pub const MAX_CELLS: usize = 1 << 28;
/// The longest text that is read, in bytes: 640 MiB.
pub const MAX_BYTES: usize = 640 << 20;
/// The most grids in one text, and the most start marks in one grid.
const MAX_ITEMS: usize = 1 << 16;

/// Reads masks from text in any form. Time and memory are linear in the text and the cells.
///
/// ```
/// use grid_core::Pos;
/// use grid_core::text::Reader;
///
/// let reading = Reader::new().marks(true).one("My maze\nSS.#\n#..G")?;
/// assert_eq!(reading.value.mask.to_string(), "...#\n#...");
/// assert_eq!(reading.value.goal, Some(Pos::new(1, 3)));
/// assert_eq!(reading.notes[0].to_string(), "line 1: skipped the title \"My maze\"");
///
/// let tiles = Reader::new().solid("17,30-40".parse()?).one("2,17,2\n40,2,3")?;
/// assert_eq!(tiles.value.mask.to_string(), ".#.\n#..");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Reader {
    max_cells: usize,
    marks: bool,
    many_goals: bool,
    weights: bool,
    skip: Option<usize>,
    form: Option<Form>,
    /// The values that the user listed, and whether they are the solid ones.
    listed: Option<(Values, bool)>,
}

/// How a row is split into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Each character is a cell.
    Chars,
    /// Cells are parted by commas, semicolons, bars, tabs or else spaces.
    Fields,
}

impl Reader {
    /// A reader of up to [`MAX_CELLS`] cells a grid, without marks.
    pub const fn new() -> Self {
        Self {
            max_cells: MAX_CELLS,
            marks: false,
            many_goals: false,
            weights: false,
            skip: None,
            form: None,
            listed: None,
        }
    }

    /// Lowers the most cells in one grid. All the grids of a text may have twice as many together.
    pub fn max_cells(self, cells: usize) -> Self {
        Self {
            max_cells: cells.min(MAX_CELLS),
            ..self
        }
    }

    /// Whether rows and drawings may mark start cells with `S`, and one goal with `G` or `E`. Marked cells are open.
    pub fn marks(self, marks: bool) -> Self {
        Self { marks, ..self }
    }

    /// Whether more than one goal may be marked.
    pub fn many_goals(self, many_goals: bool) -> Self {
        Self { many_goals, ..self }
    }

    /// Whether a cell is a whole number up to 65,535, which goes into [`Sheet::weights`].
    ///
    /// `.` and a mark are 1; `0`, a negative number and `#` are solid. No line is then a size header or heads.
    pub fn weights(self, weights: bool) -> Self {
        Self { weights, ..self }
    }

    /// Drops the first lines, and then takes no line for a title, a header or heads. `skip(0)` reads strictly.
    pub fn skip(self, lines: usize) -> Self {
        Self {
            skip: Some(lines),
            ..self
        }
    }

    /// Reads these values as solid and any other as open. No line is then a title, a header or heads.
    pub fn solid(self, values: Values) -> Self {
        Self {
            listed: Some((values, true)),
            ..self
        }
    }

    /// The opposite of [`solid`](Self::solid): only these values, and marks, are open.
    pub fn floor(self, values: Values) -> Self {
        Self {
            listed: Some((values, false)),
            ..self
        }
    }

    /// Splits rows this way.
    pub fn form(self, form: Form) -> Self {
        Self {
            form: Some(form),
            ..self
        }
    }

    /// Reads the only grid in the text. If empty lines part single rows, they are one double-spaced grid.
    ///
    /// # Errors
    /// If the text has no grid, a faulty one, or a second one.
    pub fn one(self, text: &str) -> Result<Reading<Sheet>, ParseError> {
        Ok(layout::read(text, &self, true)?.into_first())
    }

    /// Reads every grid in the text; there is at least one.
    ///
    /// # Errors
    /// If the text has no grid, or a faulty one.
    pub fn all(self, text: &str) -> Result<Reading<Vec<Sheet>>, ParseError> {
        layout::read(text, &self, false)
    }

    fn takes_any_cell(&self) -> bool {
        self.listed.is_some()
    }

    /// Whether a line may be a title, a header or heads.
    fn guesses(&self) -> bool {
        self.skip.is_none() && self.listed.is_none()
    }

    fn takes_heads(&self) -> bool {
        self.guesses() && !self.weights
    }

    #[inline]
    fn cell(&self, word: &str) -> Option<Cell> {
        let Some((values, are_solid)) = &self.listed else {
            return if self.weights {
                Cell::of_weight(word)
            } else {
                Cell::of_word(word)
            };
        };
        let mark = Cell::of_word(word).filter(|cell| self.marks && cell.is_mark());
        Some(match (values.lists(word), are_solid) {
            (true, true) => Cell::Solid,
            (false, false) => mark.unwrap_or(Cell::Solid),
            _ if self.weights && values::number(word).is_some() => return Cell::of_weight(word),
            _ => mark.unwrap_or(Cell::Open),
        })
    }

    /// Refuses too many grids in one text, or too many cells in them together.
    fn admits<'t>(
        &self,
        only_one: bool,
        grids: usize,
        cells: usize,
        at: &'t str,
    ) -> Parsed<'t, ()> {
        if only_one && grids > 1 {
            Err(Cause::SurplusGrid.at(at))
        } else if grids > MAX_ITEMS {
            Err(Fault::too_large(at, MAX_ITEMS, "grids"))
        } else if cells > 2 * self.max_cells {
            Err(Fault::too_large(
                at,
                2 * self.max_cells,
                "cells in all grids",
            ))
        } else {
            Ok(())
        }
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

/// Reads as [`Reader::one`] does. There are no notes, so doubt is an error: a line as wide as the grid is skipped
/// only if it is a capitalised name, a heading or the names of columns.
impl FromStr for Mask {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let reading = Reader::new().one(text)?;
        reading.refusal.map_or(Ok(reading.value.mask), Err)
    }
}

impl Mask {
    /// Reads a small mask written on one line, its rows joined by `/`, as in `##/#.`.
    ///
    /// # Errors
    /// If the rows are not a grid. Nothing is taken for a title, and the error's line is the row.
    pub fn from_slashed(text: &str) -> Result<Self, ParseError> {
        let text = &decode::body(text)?.replace('/', "\n");
        let (rows, reader) = (lines::lines(text), &Reader::new());
        let read = match rows.clone().find(|row| row.is_empty()) {
            Some(empty) => Err(Cause::MissingCell.at(empty)),
            None => rows::read(
                rows.clone(),
                Split::detect(&rows, reader),
                false,
                text,
                reader,
            ),
        };
        Ok(read.map_err(|fault| fault.within(text))?.mask)
    }
}
