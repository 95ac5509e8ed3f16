//! How an array's axes lie on a grid.

use grid_core::draw::Picture;
use grid_core::{Cubes, Hexagons, Mask, Pos, Pos3, Size3};
use itertools::Itertools;
use pyo3::prelude::*;

use crate::array::Array;
use crate::errors::bad_input;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GridKind {
    Squares,
    Hexagons(Hexagons),
    Cubes,
}

impl GridKind {
    const ALL: [Self; 6] = [
        Self::Squares,
        Self::Cubes,
        Self::Hexagons(Hexagons::OddRows),
        Self::Hexagons(Hexagons::EvenRows),
        Self::Hexagons(Hexagons::OddColumns),
        Self::Hexagons(Hexagons::EvenColumns),
    ];

    pub(crate) fn named(name: &str) -> PyResult<Self> {
        let found = Self::ALL.into_iter().find(|kind| kind.name() == name);
        found.ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            bad_input(format_args!("grid is one of {names}, not {name:?}"))
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Squares => "square",
            Self::Cubes => "cube",
            Self::Hexagons(Hexagons::OddRows) => "hex",
            Self::Hexagons(Hexagons::EvenRows) => "hex-even-rows",
            Self::Hexagons(Hexagons::OddColumns) => "hex-odd-columns",
            Self::Hexagons(Hexagons::EvenColumns) => "hex-even-columns",
        }
    }

    fn axes(self) -> usize {
        if self == Self::Cubes { 3 } else { 2 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) grid: GridKind,
    pub(crate) size: Size3,
}

impl Layout {
    pub(crate) fn new(shape: &[usize], grid: &str) -> PyResult<Self> {
        let grid = GridKind::named(grid)?;
        let size = match (shape, grid.axes()) {
            (&[height, width], 2) => Size3::try_new(1, height, width),
            (&[layers, height, width], 3) => Size3::try_new(layers, height, width),
            (_, axes) => {
                return Err(bad_input(format_args!(
                    "an array on the {} grid has {axes} dimensions, not {}",
                    grid.name(),
                    shape.len()
                )));
            }
        };
        let size = size.ok_or_else(|| bad_input("the array is too large"))?;
        Ok(Self { grid, size })
    }

    fn shape(self) -> Vec<usize> {
        let sides = [self.size.layers(), self.size.height(), self.size.width()];
        sides[3 - self.grid.axes()..].to_vec()
    }

    /// The cell that a user gave as the `role`, such as `start`. It is on the map.
    pub(crate) fn cell(self, role: &str, numbers: &[f64]) -> PyResult<Pos3> {
        let refusal = |cause: &str| {
            let numbers = numbers.iter().join(", ");
            Err(bad_input(format_args!("the {role} ({numbers}) {cause}")))
        };
        let [layer, row, col] = match (numbers, self.grid.axes()) {
            (&[row, col], 2) => [0.0, row, col],
            (&[layer, row, col], 3) => [layer, row, col],
            (_, 2) => return refusal("is not (row, col)"),
            _ => return refusal("is not (layer, row, col)"),
        };
        if numbers.iter().any(|number| number.fract() != 0.0) {
            return refusal("is not of whole numbers");
        }
        let cell = Pos3::new(layer as i32, row as i32, col as i32);
        if !self.size.contains(cell) {
            return refusal(&format!("is off the {} map", self.shape().iter().join("x")));
        }
        Ok(cell)
    }

    pub(crate) fn cells(self, role: &str, rows: &[Vec<f64>]) -> PyResult<Vec<Pos3>> {
        rows.iter().map(|row| self.cell(role, row)).collect()
    }

    /// The array of a value for each cell.
    pub(crate) fn array<T>(self, values: Vec<T>) -> Array<T> {
        Array::new(&self.shape(), values)
    }

    /// An array with a row for each of these cells.
    pub(crate) fn cell_array(self, cells: impl Iterator<Item = Pos3>) -> Array<i64> {
        if self.grid == GridKind::Cubes {
            Array::of_rows(cells.map(|cell| <[i32; 3]>::from(cell).map(i64::from)))
        } else {
            Array::of_cells(cells.map(Pos3::flat))
        }
    }

    /// Where a cell is in a mask or a picture, which have the layers one below the other.
    pub(crate) fn stacked(self, cell: Pos3) -> Pos {
        Pos::new(cell.layer * self.size.height() as i32 + cell.row, cell.col)
    }

    pub(crate) fn picture(self, solid: &Mask) -> Picture<'_> {
        match self.grid {
            GridKind::Squares => Picture::of(solid),
            GridKind::Hexagons(hexagons) => Picture::on(hexagons, self.size, solid),
            GridKind::Cubes => Picture::on(Cubes, self.size, solid),
        }
    }
}
