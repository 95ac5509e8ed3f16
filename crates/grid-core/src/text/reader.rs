//! The reader of masks, weights and labels.

use std::str::FromStr;

use super::bounds::MAX_CELLS;
use super::decode;
use super::detect::layout::{self, Wanted};
use super::error::{Cause, Doubt, ParseError};
use super::forms::{array, rows, split::Split};
use super::lines::lines;
use super::notes::Reading;
use super::options::{Content, Form, GridKind, Listed, Options};
use super::sheet::{Geometry, Sheet};
use super::values::Values;
use crate::{Mask, Size};

/// Reads grids from text in any form. Time and memory are linear in the text and the cells.
///
/// ```
/// use grid_core::Pos;
/// use grid_core::text::Reader;
///
/// let reading = Reader::new().marks(true).one("My maze\nSS.#\n#..G")?;
/// assert_eq!(reading.value.mask.to_string(), "...#\n#...");
/// assert_eq!(reading.value.goals, [Pos::new(1, 3)]);
/// assert_eq!(reading.notes[0].to_string(), "line 1: skipped the title \"My maze\"");
///
/// let tiles = Reader::new().solid("17,30-40".into()).one("2,17,2\n40,2,3")?;
/// assert_eq!(tiles.value.mask.to_string(), ".#.\n#..");
/// # Ok::<(), grid_core::text::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Reader {
    options: Options,
}

impl Reader {
    /// A reader of masks of up to [`MAX_CELLS`] cells each, without marks.
    pub const fn new() -> Self {
        Self {
            options: Options::new(),
        }
    }

    /// Lowers the most cells in one grid. All the grids of a text may have twice as many together.
    pub fn max_cells(mut self, cells: usize) -> Self {
        self.options.max_cells = cells.min(MAX_CELLS);
        self
    }

    /// Whether rows and drawings may mark start cells with `S`, and one goal with `G` or `E`.
    /// Marked cells are open.
    pub fn marks(mut self, marks: bool) -> Self {
        self.options.marks = marks;
        self
    }

    /// Whether more than one goal may be marked.
    pub fn many_goals(mut self, many_goals: bool) -> Self {
        self.options.many_goals = many_goals;
        self
    }

    /// Whether a maze of thin walls is read, into the sheet's [`Geometry`]. Otherwise it is
    /// refused, since its mask alone is an empty floor.
    pub fn thin_walls(mut self, thin_walls: bool) -> Self {
        self.options.thin_walls = thin_walls;
        self
    }

    /// Reads weights, labels or letters. Weights that are all 0 or 1 are refused unless values are
    /// listed, since they could be a mask, which means the reverse.
    pub fn content(mut self, content: Content) -> Self {
        self.options.content = content;
        self
    }

    /// Reads cells of this shape. Without it they are squares, unless an array says otherwise.
    pub fn grid(mut self, kind: GridKind) -> Self {
        self.options.grid = Some(kind);
        self
    }

    /// Drops the first lines, and then takes no line for a title, a header or heads. `skip(0)`
    /// reads strictly.
    pub fn skip(mut self, lines: usize) -> Self {
        self.options.skip = Some(lines);
        self
    }

    /// Reads these values as solid and any other as open. No line is then a title or heads.
    pub fn solid(mut self, values: Values) -> Self {
        self.options.listed = Some(Listed::Solid(values));
        self
    }

    /// The opposite of [`solid`](Self::solid): only these values, and marks, are open.
    pub fn floor(mut self, values: Values) -> Self {
        self.options.listed = Some(Listed::Floor(values));
        self
    }

    /// Splits rows this way.
    pub fn form(mut self, form: Form) -> Self {
        self.options.form = Some(form);
        self
    }

    /// The most cells in one grid.
    #[must_use]
    pub fn cell_limit(&self) -> usize {
        self.options.max_cells
    }

    /// What a cell is read as.
    #[must_use]
    pub fn cell_content(&self) -> Content {
        self.options.content
    }

    /// The values that were given to [`solid`](Self::solid) or [`floor`](Self::floor).
    #[must_use]
    pub fn listed(&self) -> Option<&Values> {
        self.options.listed.as_ref().map(Listed::values)
    }

    /// Reads the only grid in the text. If empty lines part single rows, they are one
    /// double-spaced grid.
    ///
    /// # Errors
    /// If the text has no grid, a faulty or doubtful one, or a second one.
    pub fn one(&self, text: &str) -> Result<Reading<Sheet>, ParseError> {
        Ok(self.read(text, Wanted::One)?.into_first())
    }

    /// Reads every grid in the text; there is at least one. Of cubes there is exactly one.
    ///
    /// # Errors
    /// If the text has no grid, or a faulty or doubtful one.
    pub fn all(&self, text: &str) -> Result<Reading<Vec<Sheet>>, ParseError> {
        self.read(text, Wanted::All)
    }

    fn read(&self, text: &str, wanted: Wanted) -> Result<Reading<Vec<Sheet>>, ParseError> {
        let reading = layout::read(text, &self.options, wanted)?;
        for sheet in &reading.value {
            self.check_weights(sheet)?;
        }
        Ok(reading)
    }

    /// Reads numbers, in reading order, as it reads the fields of a table. `None` is a cell with no
    /// value, such as a transparent pixel. `geometry` is what their source says of them.
    ///
    /// # Errors
    /// If there are no cells or too many, a value is no cell or is missing, or the geometry
    /// contradicts [`grid`](Self::grid).
    pub fn array(
        &self,
        size: Size,
        geometry: Geometry,
        values: impl IntoIterator<Item = Option<f64>>,
    ) -> Result<Sheet, ParseError> {
        let sheet = array::read(size, geometry, values.into_iter(), &self.options)?;
        self.check_weights(&sheet)?;
        Ok(sheet)
    }

    /// The sheet of a mask from elsewhere, on the [`grid`](Self::grid) that was asked for.
    #[must_use]
    pub fn sheet_of(&self, mask: Mask) -> Sheet {
        Sheet {
            geometry: self.options.geometry(),
            ..mask.into()
        }
    }

    fn check_weights(&self, sheet: &Sheet) -> Result<(), ParseError> {
        if sheet.has_binary_weights && !self.options.takes_any_cell() {
            return Err(Cause::Ambiguous(Doubt::BinaryWeights).into());
        }
        Ok(())
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

/// Reads as [`Reader::one`] does.
impl FromStr for Mask {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(Reader::new().one(text)?.value.mask)
    }
}

impl Mask {
    /// Reads a small mask written on one line, its rows joined by `/`, as in `##/#.`.
    ///
    /// # Errors
    /// If the rows are not a grid. Nothing is taken for a title, and the error's line is the row.
    pub fn from_slashed(text: &str) -> Result<Self, ParseError> {
        let text = decode::body(text)?.replace('/', "\n");
        if let Some(empty) = lines(&text).find(|row| row.is_empty()) {
            return Err(Cause::MissingCell.at(empty).within(&text));
        }
        let options = Options::new();
        let split = Split::detect(&lines(&text), &options);
        match rows::read(lines(&text), split, false, &text, &options) {
            Ok(sheet) => Ok(sheet.mask),
            Err(fault) => Err(fault.within(&text)),
        }
    }
}
