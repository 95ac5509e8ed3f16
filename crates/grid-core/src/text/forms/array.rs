//! Numbers from an array, a picture or a tile map.

use crate::Size;
use crate::text::error::Cause;
use crate::text::options::{GridKind, Options};
use crate::text::sheet::{Geometry, Sheet};
use crate::text::sink::Run;

pub(in crate::text) fn read(
    size: Size,
    geometry: Geometry,
    values: impl Iterator<Item = Option<f64>>,
    options: &Options,
) -> Result<Sheet, Cause> {
    if size.area() == 0 {
        return Err(Cause::NoCells);
    }
    if size.area() > options.max_cells {
        return Err(Cause::too_large(options.max_cells, "cells"));
    }
    let geometry = agreed(geometry, size, options)?;
    let mut cells = Run::with_capacity(size.area(), options.content)?;
    for value in values.take(size.area()) {
        let cell = match value {
            None => options.valueless_cell(),
            Some(number) => options
                .cell_of_number(number)
                .ok_or_else(|| unknown(number, cells.len(), size, &geometry))?,
        };
        cells.push(cell, options.content)?;
    }
    if cells.len() < size.area() {
        return Err(Cause::MissingCell);
    }
    Ok(Sheet {
        geometry,
        ..cells.into_sheet(size, options)
    })
}

/// The source's own geometry, or that of the options where it has only rows and columns.
fn agreed(own: Geometry, size: Size, options: &Options) -> Result<Geometry, Cause> {
    match (&own, options.grid) {
        (Geometry::Squares, _) => Ok(options.geometry()),
        (Geometry::ThinWalls(_), _) => Err(Cause::ThinWalls),
        (Geometry::Cubes { layers }, _) if !size.height().is_multiple_of(*layers) => {
            Err(Cause::WrongGrid("the layers do not all have as many rows"))
        }
        (Geometry::Cubes { .. }, Some(GridKind::Square | GridKind::Hex)) => Err(Cause::WrongGrid(
            "this has three dimensions, and a flat grid is wanted",
        )),
        (Geometry::Hexagons(_), Some(GridKind::Square | GridKind::Cube)) => Err(Cause::WrongGrid(
            "this is a map of hexagons, and another grid is wanted",
        )),
        _ => Ok(own),
    }
}

#[cold]
fn unknown(number: f64, index: usize, size: Size, geometry: &Geometry) -> Cause {
    let row = index / size.width();
    let col = index % size.width();
    let cell = if let Geometry::Cubes { layers } = geometry {
        let height = size.height() / layers;
        format!("{},{},{col}", row / height, row % height)
    } else {
        format!("{row},{col}")
    };
    // `Debug` writes a very large or small number with an exponent.
    let value = format!("{number:?}").trim_end_matches(".0").into();
    Cause::UnknownValue { value, cell }
}
