//! What a reader has been told, and so what each word or number means to it.

use super::bounds::{MAX_CELLS, MAX_ITEMS};
use super::cell::Cell;
use super::error::{Cause, Parsed, is_garbled};
use super::sheet::Geometry;
use super::values::{self, Values};
use crate::Hexagons;

/// How a row is split into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Each character is a cell.
    Chars,
    /// Cells are parted by commas, semicolons, bars, tabs or else spaces.
    Fields,
    /// Every second character is a cell, and the columns between are blank.
    Spaced,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Whether it is open or solid, and no more.
    #[default]
    Mask,
    /// The cost of stepping onto it, from 10^-6 to 10^9. `.` and a mark are 1; `0`, a negative
    /// number, `inf`, `nan` and `#` are solid.
    Weights,
    /// A whole number below 2^53 in size. It is open if that is 0.
    Labels,
    /// A letter, which is solid, or else `.`, a space or `#`. The text is a drawing with no titles.
    Letters,
}

/// The shape of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridKind {
    /// Squares.
    Square,
    /// Hexagons. Odd rows stand further right, unless the text indents the even ones.
    Hex,
    /// Cubes. Each grid of a text is one layer.
    Cube,
}

/// The values that the user listed.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Listed {
    Solid(Values),
    Floor(Values),
}

impl Listed {
    pub(super) fn values(&self) -> &Values {
        match self {
            Self::Solid(values) | Self::Floor(values) => values,
        }
    }

    fn is_solid(&self, is_listed: bool) -> bool {
        is_listed == matches!(self, Self::Solid(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Options {
    pub(super) max_cells: usize,
    pub(super) marks: bool,
    pub(super) many_goals: bool,
    pub(super) thin_walls: bool,
    pub(super) content: Content,
    pub(super) grid: Option<GridKind>,
    pub(super) skip: Option<usize>,
    pub(super) form: Option<Form>,
    pub(super) listed: Option<Listed>,
}

impl Options {
    pub(super) const fn new() -> Self {
        Self {
            max_cells: MAX_CELLS,
            marks: false,
            many_goals: false,
            thin_walls: false,
            content: Content::Mask,
            grid: None,
            skip: None,
            form: None,
            listed: None,
        }
    }

    /// The geometry of a grid that says nothing of its own.
    pub(super) fn geometry(&self) -> Geometry {
        match self.grid {
            None | Some(GridKind::Square) => Geometry::Squares,
            Some(GridKind::Hex) => Geometry::Hexagons(Hexagons::OddRows),
            Some(GridKind::Cube) => Geometry::Cubes { layers: 1 },
        }
    }

    pub(super) fn is_hex(&self) -> bool {
        self.grid == Some(GridKind::Hex)
    }

    pub(super) fn is_cube(&self) -> bool {
        self.grid == Some(GridKind::Cube)
    }

    pub(super) fn takes_any_cell(&self) -> bool {
        self.listed.is_some()
    }

    pub(super) fn reads_numbers(&self) -> bool {
        matches!(self.content, Content::Weights | Content::Labels)
    }

    /// Whether the cells have only their usual spellings, so that a 2 is none.
    pub(super) fn is_binary(&self) -> bool {
        self.content == Content::Mask && !self.takes_any_cell()
    }

    /// Whether a line may be a size header.
    pub(super) fn takes_headers(&self) -> bool {
        self.skip.is_none() && self.content != Content::Letters
    }

    /// Whether a line may be a title or column heads.
    pub(super) fn takes_titles(&self) -> bool {
        self.takes_headers() && !self.takes_any_cell()
    }

    /// The cell that a character or a field spells.
    #[inline]
    pub(super) fn cell(&self, word: &str) -> Option<Cell> {
        if self.is_binary() {
            Cell::of_word(word)
        } else {
            self.other_cell(word)
        }
    }

    fn other_cell(&self, word: &str) -> Option<Cell> {
        if self.content == Content::Letters {
            return Cell::of_letter(word);
        }
        let spelt_number = match self.content {
            Content::Weights => word.parse().ok(),
            _ => values::number(word),
        };
        if let Some(number) = spelt_number {
            let overflows = number.is_infinite() && word.contains(|it: char| it.is_ascii_digit());
            return self.cell_of_number(number).filter(|_| !overflows);
        }
        let Some(listed) = &self.listed else {
            return Cell::of_char(word.parse().ok()?);
        };
        if is_garbled(word) {
            return None;
        }
        let is_listed = listed.values().lists(word);
        let is_solid = listed.is_solid(is_listed);
        match Cell::of_word(word) {
            Some(mark) if mark.is_mark() && self.marks && !(is_listed && is_solid) => Some(mark),
            _ if is_solid => Some(Cell::Solid),
            // Under weights `#` is solid, as 0 is, whatever else is listed.
            Some(Cell::Solid) if self.content == Content::Weights && !is_listed => {
                Some(Cell::Solid)
            }
            _ => Some(Cell::Open),
        }
    }

    /// The cell that has this value.
    #[inline]
    pub(super) fn cell_of_number(&self, number: f64) -> Option<Cell> {
        let is_solid = |listed: &Listed| listed.is_solid(listed.values().contains(number));
        match (self.content, self.listed.as_ref().map(is_solid)) {
            (Content::Letters, _) => None,
            (Content::Mask, None) => Cell::of_bit(number),
            (Content::Mask | Content::Labels, Some(false)) => Some(Cell::Open),
            (Content::Mask | Content::Weights, Some(true)) => Some(Cell::Solid),
            (Content::Weights, _) => Cell::of_weight(number),
            (Content::Labels, _) => Cell::of_label(number),
        }
    }

    /// The cell that has no value, such as a transparent pixel. It is never among those listed.
    pub(super) fn valueless_cell(&self) -> Cell {
        match self.listed {
            Some(Listed::Floor(_)) if self.content != Content::Labels => Cell::Solid,
            _ => Cell::Open,
        }
    }

    /// Refuses too many cells in one grid.
    #[inline]
    pub(super) fn check_cells<'t>(&self, cells: usize, at: &'t str) -> Parsed<'t, ()> {
        if cells > self.max_cells {
            return Err(Cause::too_large(self.max_cells, "cells").at(at));
        }
        Ok(())
    }

    /// Refuses too many grids in one text, or too many cells in them together.
    pub(super) fn check_totals<'t>(
        &self,
        grids: usize,
        cells: usize,
        at: &'t str,
    ) -> Parsed<'t, ()> {
        if grids > MAX_ITEMS {
            return Err(Cause::too_large(MAX_ITEMS, "grids").at(at));
        }
        if self.is_cube() {
            return self.check_cells(cells, at);
        }
        if cells > 2 * self.max_cells {
            return Err(Cause::too_large(2 * self.max_cells, "cells in all grids").at(at));
        }
        Ok(())
    }
}
