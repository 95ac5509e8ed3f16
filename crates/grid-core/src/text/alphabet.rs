use std::fmt;
use std::str::FromStr;

use super::detect::header::Header;
use super::detect::{doubt, title};
use super::error::{Fault, Parsed};
use super::forms::rows::Split;
use super::lines::{is_blank, is_fence, is_gap, is_space, lines, marks, trim};
use super::reading::Notebook;
use super::{Cause, MAX_CELLS, NoteKind, ParseError, Reader, Reading, decode};
use crate::{Grid, Size};

/// Reads grids in a puzzle's own characters, one a cell, through a function that maps them.
///
/// Line ends, titles, size headers and errors are handled as for masks. Empty lines and titles part grids, and
/// a line that starts with `;` is a title unless `;` is a cell. Indentation is skipped unless a space is a cell.
/// A line of nothing but cells is always a row, so where letters are cells, start a title with `;`.
///
/// ```
/// use grid_core::Pos;
/// use grid_core::text::Alphabet;
///
/// let heights = Alphabet::new(|mark| mark.to_digit(10)).one("The hills\n123\n456")?.value;
/// assert_eq!(heights[Pos::new(1, 0)], 4);
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Alphabet<F> {
    cell: F,
    padded: bool,
    strict: bool,
}

impl Alphabet<()> {
    /// The alphabet whose cells are the characters of this string.
    pub fn of(marks: &str) -> Alphabet<impl Fn(char) -> Option<char> + Copy> {
        Alphabet::new(move |mark| marks.contains(mark).then_some(mark))
    }
}

impl<T, F: Fn(char) -> Option<T>> Alphabet<F> {
    /// `cell` gives a character's value, or `None` if it is not a cell.
    pub fn new(cell: F) -> Self {
        Self {
            cell,
            padded: false,
            strict: false,
        }
    }

    /// Whether short rows are filled up with spaces, which must then be cells, instead of being an error.
    pub fn padded(self, padded: bool) -> Self {
        Self { padded, ..self }
    }

    /// Reads the only grid in the text.
    ///
    /// # Errors
    /// If the text has no grid, a faulty one, or a second one.
    pub fn one(&self, text: &str) -> Result<Reading<Grid<T>>, ParseError> {
        Ok(self.read(text, true)?.into_first())
    }

    /// Reads the only grid in the text strictly: no line is a title, a header or a fence, so there are no notes.
    ///
    /// # Errors
    /// If a line is neither empty nor a row of that grid.
    pub fn strict(&self, text: &str) -> Result<Grid<T>, ParseError> {
        Ok(Alphabet {
            cell: &self.cell,
            padded: self.padded,
            strict: true,
        }
        .one(text)?
        .value)
    }

    /// Reads every grid in the text; there is at least one.
    ///
    /// # Errors
    /// If the text has no grid, or a faulty one.
    pub fn all(&self, text: &str) -> Result<Reading<Vec<Grid<T>>>, ParseError> {
        self.read(text, false)
    }

    fn read(&self, text: &str, only_one: bool) -> Result<Reading<Vec<Grid<T>>>, ParseError> {
        let text = decode::body(text)?;
        let mut notebook = Notebook::new(text);
        let value = self
            .grids(text, only_one, &mut notebook)
            .map_err(|fault| fault.within(text))?;
        notebook.close(value)
    }

    fn is_cell(&self, mark: char) -> bool {
        (self.cell)(if is_space(mark) { ' ' } else { mark }).is_some()
    }

    fn row<'t>(&self, line: &'t str) -> &'t str {
        let padding = |mark| is_gap(mark) && !self.is_cell(mark);
        line.trim_start_matches(padding).trim_end_matches(padding)
    }

    fn may_skip(&self, line: &str) -> bool {
        !self.strict && !self.row(line).chars().all(|mark| self.is_cell(mark))
    }

    fn is_title(&self, line: &str) -> bool {
        self.may_skip(line)
            && (self.is_comment(line) || title::is_title(line, |mark| self.is_cell(mark)))
    }

    fn is_comment(&self, line: &str) -> bool {
        trim(line).starts_with(';') && !self.is_cell(';')
    }

    fn grids<'t>(
        &self,
        text: &'t str,
        only_one: bool,
        notebook: &mut Notebook<'t>,
    ) -> Parsed<'t, Vec<Grid<T>>> {
        let parts = |line: &str| self.row(line).is_empty() || is_fence(line) && self.may_skip(line);
        let is_row = |line: &&str| !parts(line) && !self.is_title(line);
        let (mut grids, mut cells, mut trailing) = (Vec::new(), 0, None);
        let mut lines = lines(text).peekable();
        let mut title_above = None;
        while let Some(&first) = lines.peek() {
            let block = lines.clone().take_while(is_row).map(|line| self.row(line));
            let height = block.clone().count();
            lines.nth(height.saturating_sub(1));
            let above = title_above.take();
            if height == 0 && self.is_title(first) {
                notebook.add(first, NoteKind::title(first));
                title_above = Some(first);
                trailing = trailing.or(Some(first));
            } else if !block.clone().all(is_blank) {
                Reader::new().admits(only_one, grids.len() + 1, 0, first)?;
                let grid = self.grid(block.clone(), first).or_else(|as_row| {
                    let header = Header::parse(first).filter(|_| height > 1 && !self.strict);
                    let below = self.grid(block.skip(1), first);
                    let read = header.ok_or(as_row.clone())?.above(
                        below,
                        Grid::size,
                        as_row.clone(),
                        text,
                    );
                    read.map_err(|fault| if self.may_skip(first) { fault } else { as_row })
                })?;
                let below = lines.peek().copied().filter(|line| self.is_title(line));
                for line in above
                    .into_iter()
                    .chain(below)
                    .filter(|line| !self.is_comment(line))
                {
                    let split = if self.is_cell(' ') {
                        Split::Drawn
                    } else {
                        Split::Chars
                    };
                    doubt::as_wide(line, split, grid.size().width(), notebook)?;
                    doubt::labelled(line, grid.size().width(), |mark| self.is_cell(mark))?;
                }
                cells += grid.size().area();
                Reader::new().admits(false, 1, cells, first)?;
                grids.push(grid);
                trailing = None;
            }
        }
        match trailing {
            Some(line) if only_one && !grids.is_empty() => Err(Cause::StrayText.at(trim(line))),
            _ => Ok(grids),
        }
    }

    fn grid<'t>(
        &self,
        rows: impl Iterator<Item = &'t str> + Clone,
        at: &'t str,
    ) -> Parsed<'t, Grid<T>> {
        let mut lengths = rows.clone().map(|row| row.chars().count());
        let height = rows.clone().count();
        let width = if self.padded {
            lengths.max()
        } else {
            lengths.next()
        }
        .unwrap_or(0);
        if height.saturating_mul(width) > MAX_CELLS {
            return Err(Fault::too_large(at, MAX_CELLS, "cells"));
        }
        let mut cells = Vec::new();
        for (index, row) in rows.enumerate() {
            for (mark, word) in marks(row) {
                let cell = (self.cell)(if is_space(mark) { ' ' } else { mark });
                cells.push(cell.ok_or_else(|| Fault::unknown(word))?);
            }
            let found = cells.len() - index * width;
            if self.padded {
                cells.extend((found..width).map_while(|_| (self.cell)(' ')));
            }
            if cells.len() != (index + 1) * width {
                return Err(Cause::Ragged {
                    expected: width,
                    found,
                }
                .at(row));
            }
        }
        Ok(Grid::from_vec(Size::new(height, width), cells))
    }
}

impl<F> fmt::Debug for Alphabet<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Alphabet")
            .field("padded", &self.padded)
            .finish_non_exhaustive()
    }
}

/// Every character is a cell, so nothing is a title.
impl FromStr for Grid<char> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Alphabet::new(Some).one(text)?.value)
    }
}
