//! Grids in a puzzle's own characters.

use std::fmt;
use std::str::FromStr;

use super::decode;
use super::detect::header::Header;
use super::detect::layout::Wanted;
use super::detect::{doubt, title};
use super::error::{Cause, Doubt, Fault, ParseError, Parsed};
use super::forms::split::Split;
use super::lines::{Lines, is_blank, is_fence, is_gap, is_space, length, lines, marks, trim};
use super::notes::{NoteKind, Notebook, Reading};
use super::options::Options;
use crate::{Grid, Size};

/// Reads grids in a puzzle's own characters, one a cell, through a function that maps them.
///
/// Line ends, titles, size headers and errors are handled as for masks. Empty lines and titles part
/// grids, and a line that starts with `;` is a title unless `;` is a cell. Indentation is skipped
/// unless a space is a cell. A line of nothing but cells is always a row, never a size or a title,
/// so where letters are cells, start a title with `;`.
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

    /// Whether short rows are filled up with spaces, which must then be cells, instead of being an
    /// error.
    pub fn padded(self, padded: bool) -> Self {
        Self { padded, ..self }
    }

    /// Reads the only grid in the text.
    ///
    /// # Errors
    /// If the text has no grid, a faulty one, or a second one.
    pub fn one(&self, text: &str) -> Result<Reading<Grid<T>>, ParseError> {
        Ok(self.read(text, Wanted::One)?.into_first())
    }

    /// Reads the only grid in the text strictly: no line is a title, a header or a fence, so there
    /// are no notes.
    ///
    /// # Errors
    /// If a line is neither empty nor a row of that grid.
    pub fn strict(&self, text: &str) -> Result<Grid<T>, ParseError> {
        let strict = Alphabet {
            cell: &self.cell,
            padded: self.padded,
            strict: true,
        };
        Ok(strict.one(text)?.value)
    }

    /// Reads every grid in the text; there is at least one.
    ///
    /// # Errors
    /// If the text has no grid, or a faulty one.
    pub fn all(&self, text: &str) -> Result<Reading<Vec<Grid<T>>>, ParseError> {
        self.read(text, Wanted::All)
    }

    fn read(&self, text: &str, wanted: Wanted) -> Result<Reading<Vec<Grid<T>>>, ParseError> {
        let text = decode::body(text)?;
        let mut notebook = Notebook::new(text);
        match self.grids(text, wanted, &mut notebook) {
            Ok(grids) => notebook.close(grids),
            Err(fault) => Err(fault.within(text)),
        }
    }

    fn value(&self, mark: char) -> Option<T> {
        (self.cell)(if is_space(mark) { ' ' } else { mark })
    }

    fn is_cell(&self, mark: char) -> bool {
        self.value(mark).is_some()
    }

    /// The line without the gaps around it that are no cells.
    fn row<'t>(&self, line: &'t str) -> &'t str {
        line.trim_matches(|mark| is_gap(mark) && !self.is_cell(mark))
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

    fn is_row(&self, line: &str) -> bool {
        let parts_grids = self.row(line).is_empty() || is_fence(line) && self.may_skip(line);
        !parts_grids && !self.is_title(line)
    }

    fn grids<'t>(
        &self,
        text: &'t str,
        wanted: Wanted,
        notebook: &mut Notebook<'t>,
    ) -> Parsed<'t, Vec<Grid<T>>> {
        let mut grids = Vec::new();
        let mut cells = 0;
        let mut title_above = None;
        let mut first_title_below = None;
        let mut lines = lines(text).peekable();
        while let Some(&first) = lines.peek() {
            if !self.is_row(first) {
                title_above = lines.next().filter(|line| self.is_title(line));
                if let Some(title) = title_above {
                    notebook.add(title, NoteKind::title(title));
                    first_title_below.get_or_insert(title);
                }
                continue;
            }
            let rows = lines
                .clone()
                .take_while(|line| self.is_row(line))
                .map(|line| self.row(line));
            lines.nth(rows.clone().count() - 1);
            if rows.clone().all(is_blank) {
                continue;
            }
            if wanted == Wanted::One && !grids.is_empty() {
                return Err(Cause::SurplusGrid.at(first));
            }
            let grid = self.grid_under_header(rows, first, text)?;
            let title_below = lines.peek().copied().filter(|line| self.is_title(line));
            for title in [title_above, title_below].into_iter().flatten() {
                self.refuse_if_a_row(title, grid.size().width())?;
            }
            cells += grid.size().area();
            Options::new().check_totals(grids.len() + 1, cells, first)?;
            grids.push(grid);
            first_title_below = None;
        }
        match first_title_below {
            Some(line) if wanted == Wanted::One && !grids.is_empty() => {
                Err(Cause::StrayText.at(trim(line)))
            }
            _ => Ok(grids),
        }
    }

    /// Refuses a title that touches a grid, and could be a mistyped row of it.
    fn refuse_if_a_row<'t>(&self, title: &'t str, width: usize) -> Parsed<'t, ()> {
        if self.is_comment(title) {
            return Ok(());
        }
        let is_cell = |mark| self.is_cell(mark);
        let fits = self.padded || length(self.row(title)) == width;
        if fits && title::is_mostly_cells(title, is_cell) {
            return Err(Doubt::TitleOrRow.at(trim(title)));
        }
        let split = if self.is_cell(' ') {
            Split::Drawn
        } else {
            Split::Chars
        };
        doubt::refuse_if_as_wide(title, split, width, is_cell)?;
        doubt::refuse_labelled_row(title, width, is_cell)
    }

    /// The `first` row is a size header only if it has a character that is no cell.
    fn grid_under_header<'t>(
        &self,
        rows: impl Lines<'t>,
        first: &'t str,
        text: &str,
    ) -> Parsed<'t, Grid<T>> {
        let as_row = match self.grid(rows.clone(), first) {
            Ok(grid) => return Ok(grid),
            Err(fault) => fault,
        };
        match Header::parse(first) {
            Some(header) if self.may_skip(first) && rows.clone().nth(1).is_some() => {
                header.above(self.grid(rows.skip(1), first), Grid::size, as_row, text)
            }
            _ => Err(as_row),
        }
    }

    fn grid<'t>(&self, rows: impl Lines<'t>, at: &'t str) -> Parsed<'t, Grid<T>> {
        let mut lengths = rows.clone().map(length);
        let width = if self.padded {
            lengths.max()
        } else {
            lengths.next()
        };
        let width = width.unwrap_or(0);
        let height = rows.clone().count();
        Options::new().check_cells(height.saturating_mul(width), at)?;

        let mut cells = Vec::new();
        for row in rows {
            let row_start = cells.len();
            let found = length(row);
            cells
                .try_reserve(found.max(width))
                .map_err(|_| Cause::NoMemory.at(row))?;
            for (mark, word) in marks(row) {
                cells.push(self.value(mark).ok_or_else(|| Fault::unknown(word))?);
            }
            if self.padded {
                cells.extend((found..width).map_while(|_| self.value(' ')));
            }
            if cells.len() - row_start != width {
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
