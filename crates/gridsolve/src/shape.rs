//! How a map's cells lie, for naming and drawing them.
//!
//! Within a subcommand a cell is its row and column in the sheet, where any layers are stacked.

use std::fmt;

use grid_core::draw::Picture;
use grid_core::text::{Geometry, Sheet};
use grid_core::{Cubes, Mask, Numbering, Pos, Pos3, Size3, Tessellation};
use serde::{Serialize, Serializer};

pub(crate) struct Shape {
    pub(crate) geometry: Geometry,
    pub(crate) size: Size3,
    solid: Mask,
}

impl Shape {
    pub(crate) fn of(sheet: &Sheet) -> Self {
        let stacked = sheet.mask.size();
        let layers = match sheet.geometry {
            Geometry::Cubes { layers } => layers,
            _ => 1,
        };
        Self {
            geometry: sheet.geometry.clone(),
            size: Size3::new(layers, stacked.height() / layers, stacked.width()),
            solid: sheet.mask.clone(),
        }
    }

    pub(crate) fn has_layers(&self) -> bool {
        matches!(self.geometry, Geometry::Cubes { .. })
    }

    /// Its size, as people write it.
    pub(crate) fn extent(&self) -> String {
        if self.has_layers() {
            self.size.to_string()
        } else {
            self.size.flat().to_string()
        }
    }

    /// The cell of the sheet that has this name, if it is on the map.
    pub(crate) fn cell(&self, name: CellName) -> Option<Pos> {
        let address = match name {
            CellName::Flat(cell) => cell.into(),
            CellName::InSpace(cell) => cell,
        };
        Some(self.size.stacked().cell(self.size.index(address)?))
    }

    pub(crate) fn name(&self, cell: Pos) -> CellName {
        if !self.has_layers() {
            return CellName::Flat(cell);
        }
        let height = self.size.height() as i32;
        CellName::InSpace(Pos3::new(cell.row / height, cell.row % height, cell.col))
    }

    /// The bare map.
    pub(crate) fn picture(&self) -> Picture<'_> {
        match &self.geometry {
            Geometry::Squares => Picture::of(&self.solid),
            Geometry::ThinWalls(walls) => Picture::of_walls(walls),
            Geometry::Hexagons(layout) => Picture::on(*layout, self.size, &self.solid),
            Geometry::Cubes { .. } => Picture::on(Cubes, self.size, &self.solid),
        }
    }
}

/// The row and column of a board's cell in the sheet.
pub(crate) fn stacked<G: Tessellation>(numbering: Numbering<G>, cell: G::Cell) -> Pos {
    let address = numbering.tessellation().address(cell);
    let rows_above = address.layer * numbering.size().height() as i32;
    Pos::new(rows_above + address.row, address.col)
}

/// The inverse of [`stacked`], for a cell that is on the sheet.
pub(crate) fn unstacked<G: Tessellation>(numbering: Numbering<G>, cell: Pos) -> G::Cell {
    numbering.cell(cell.row as usize * numbering.size().width() + cell.col as usize)
}

/// A cell as people and the JSON have it.
#[derive(Clone, Copy)]
pub(crate) enum CellName {
    Flat(Pos),
    InSpace(Pos3),
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flat(cell) => cell.fmt(f),
            Self::InSpace(cell) => cell.fmt(f),
        }
    }
}

impl Serialize for CellName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Flat(cell) => [cell.row, cell.col].serialize(serializer),
            Self::InSpace(cell) => [cell.layer, cell.row, cell.col].serialize(serializer),
        }
    }
}
