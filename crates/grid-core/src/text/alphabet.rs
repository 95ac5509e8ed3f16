use std::fmt;
use std::str::FromStr;

use super::error::{Fault, Parsed};
use super::header::Header;
use super::lines::{is_blank, is_fence, is_gap, is_space, lines, marks, trim};
use super::reading::Notebook;
use super::{Cause, MAX_CELLS, ParseError, Reader, Reading, decode, lost_row, title};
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
}

impl<T, F: Fn(char) -> Option<T>> Alphabet<F> {
    /// `cell` gives a character's value, or `None` if it is not a cell.
    pub fn new(cell: F) -> Self {
        Self { cell, padded: false }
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

    /// Reads every grid in the text; there is at least one.
    ///
    /// # Errors
    /// If the text has no grid, or a faulty one.
    pub fn all(&self, text: &str) -> Result<Reading<Vec<Grid<T>>>, ParseError> {
        self.read(text, false)
    }

    fn read(&self, text: &str, only_one: bool) -> Result<Reading<Vec<Grid<T>>>, ParseError> {
        let text = decode::body(text)?;
        let mut notebook = Notebook { text, notes: Vec::new() };
        let value = self.grids(text, only_one, &mut notebook).map_err(|fault| fault.within(text))?;
        if value.is_empty() {
            Err(ParseError::nowhere(Cause::NoCells))
        } else {
            Ok(Reading { value, notes: notebook.notes })
        }
    }

    fn is_cell(&self, mark: char) -> bool {
        (self.cell)(if is_space(mark) { ' ' } else { mark }).is_some()
    }

    fn row<'t>(&self, line: &'t str) -> &'t str {
        let padding = |mark| is_gap(mark) && !self.is_cell(mark);
        line.trim_start_matches(padding).trim_end_matches(padding)
    }

    fn is_title(&self, line: &str) -> bool {
        !self.row(line).chars().all(|mark| self.is_cell(mark))
            && (self.is_comment(line) || title::is_title(line, |mark| self.is_cell(mark)))
    }

    fn is_comment(&self, line: &str) -> bool {
        trim(line).starts_with(';') && !self.is_cell(';')
    }

    fn grids<'t>(
        &self,
        text: &'t str,
        only_one: bool,
        notebook: &mut Notebook<'_>,
    ) -> Parsed<'t, Vec<Grid<T>>> {
        let is_row = |line: &&str| !self.row(line).is_empty() && !is_fence(line) && !self.is_title(line);
        let (mut grids, mut cells, mut trailing) = (Vec::new(), 0, None);
        let mut lines = lines(text).peekable();
        let mut title_above = None;
        while let Some(&first) = lines.peek() {
            let block = lines.clone().take_while(is_row).map(|line| self.row(line));
            let height = block.clone().count();
            lines.nth(height.saturating_sub(1));
            let above = title_above.take();
            if height == 0 && self.is_title(first) {
                notebook.title(first);
                title_above = Some(first);
                trailing = trailing.or(Some(first));
            } else if !block.clone().all(is_blank) {
                if only_one && !grids.is_empty() {
                    return Err(Cause::SurplusGrid.at(first));
                }
                let grid = self.headed(block, first)?;
                let below = lines.peek().copied().filter(|line| self.is_title(line));
                for line in above.into_iter().chain(below).filter(|line| !self.is_comment(line)) {
                    lost_row::unknown_cells(line, grid.size().width())?;
                    lost_row::labelled(line, grid.size().width(), |mark| self.is_cell(mark))?;
                }
                cells += grid.size().area();
                Reader::new().admits(grids.len() + 1, cells, first)?;
                grids.push(grid);
                trailing = None;
            }
        }
        match trailing {
            Some(line) if only_one && !grids.is_empty() => Err(Cause::StrayText.at(trim(line))),
            _ => Ok(grids),
        }
    }

    fn headed<'t>(
        &self,
        block: impl Iterator<Item = &'t str> + Clone,
        first: &'t str,
    ) -> Parsed<'t, Grid<T>> {
        self.grid(block.clone(), first).or_else(|as_row| {
            let header =
                Header::parse(first).filter(|_| block.clone().nth(1).is_some()).ok_or(as_row.clone())?;
            let is_row = header.line.chars().all(|mark| self.is_cell(mark));
            let grid =
                self.grid(block.skip(1), first).and_then(|grid| header.verify(grid.size()).map(|()| grid));
            grid.map_err(|fault| if is_row { as_row } else { fault })
        })
    }

    fn grid<'t>(&self, rows: impl Iterator<Item = &'t str> + Clone, at: &'t str) -> Parsed<'t, Grid<T>> {
        let mut lengths = rows.clone().map(|row| row.chars().count());
        let height = rows.clone().count();
        let width = if self.padded { lengths.max() } else { lengths.next() }.unwrap_or(0);
        if height.saturating_mul(width) > MAX_CELLS {
            return Err(Fault::too_large(at, MAX_CELLS, "cells"));
        }
        let mut cells = Vec::new();
        for (index, row) in rows.enumerate() {
            for (mark, word) in marks(row) {
                cells.push(
                    (self.cell)(if is_space(mark) { ' ' } else { mark })
                        .ok_or_else(|| Fault::unknown(word))?,
                );
            }
            let found = cells.len() - index * width;
            if self.padded {
                cells.extend((found..width).map_while(|_| (self.cell)(' ')));
            }
            if cells.len() != (index + 1) * width {
                return Err(Cause::Ragged { expected: width, found }.at(row));
            }
        }
        Ok(Grid::from_vec(Size::new(height, width), cells))
    }
}

impl<F> fmt::Debug for Alphabet<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Alphabet").field("padded", &self.padded).finish_non_exhaustive()
    }
}

/// Every character is a cell, so nothing is a title.
impl FromStr for Grid<char> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Alphabet::new(Some).one(text)?.value)
    }
}
