//! How a map's cells lie, for naming and drawing them.
//!
//! Within the subcommand a cell is its row and column in the sheet, where any layers are stacked.

use std::fmt;

use grid_core::draw::Picture;
use grid_core::text::{Geometry, Sheet};
use grid_core::{Cubes, Mask, Pos, Pos3, Size3};
use serde::{Serialize, Serializer};

pub(super) struct Shape {
    pub(super) geometry: Geometry,
    pub(super) size: Size3,
    solid: Mask,
}

impl Shape {
    pub(super) fn of(sheet: &Sheet) -> Self {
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

    pub(super) fn has_layers(&self) -> bool {
        matches!(self.geometry, Geometry::Cubes { .. })
    }

    /// Its size, as people write it.
    pub(super) fn extent(&self) -> String {
        if self.has_layers() {
            self.size.to_string()
        } else {
            self.size.flat().to_string()
        }
    }

    /// The cell of the sheet that has this name, if it is on the map.
    pub(super) fn cell(&self, name: CellName) -> Option<Pos> {
        let address = match name {
            CellName::Flat(cell) => cell.into(),
            CellName::InSpace(cell) => cell,
        };
        Some(self.size.stacked().cell(self.size.index(address)?))
    }

    pub(super) fn name(&self, cell: Pos) -> CellName {
        if !self.has_layers() {
            return CellName::Flat(cell);
        }
        let height = self.size.height() as i32;
        CellName::InSpace(Pos3::new(cell.row / height, cell.row % height, cell.col))
    }

    /// The bare map.
    pub(super) fn picture(&self) -> Picture<'_> {
        match &self.geometry {
            Geometry::Squares => Picture::of(&self.solid),
            Geometry::ThinWalls(walls) => Picture::of_walls(walls),
            Geometry::Hexagons(layout) => Picture::on(*layout, self.size, &self.solid),
            Geometry::Cubes { .. } => Picture::on(Cubes, self.size, &self.solid),
        }
    }
}

/// A cell as people and the JSON have it.
#[derive(Clone, Copy)]
pub(super) enum CellName {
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
