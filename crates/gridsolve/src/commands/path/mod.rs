//! `gridsolve path`.

mod cost;
mod flags;
mod map;
mod query;
mod report;

use grid_core::path::{BoardTerrain, Terrain};
use grid_core::text::{Geometry, Sheet};
use grid_core::{Cubes, Limit, Meter, Numbering, Pos, Size3, Tessellation};

pub(crate) use flags::Flags;
use map::Map;
use query::Query;
use report::Report;

use crate::failure::Failure;
use crate::input::Input;
use crate::job::Job;
use crate::output::Exit;
use crate::shape::{Shape, stacked};

pub(crate) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let job = Job::begin(&flags.bounds, &flags.io);
    let files = [&*flags.map, flags.scen.as_ref().unwrap_or(&flags.map)];
    let mut input = Input::new(&flags.io, &files)?
        .with_marks()
        .with_goals(flags.weights)
        .with_grid(&flags.grid)
        .with_thin_walls()
        .with_ends(flags.gives_the_ends());
    let sheet = input.one(&flags.map)?;
    let shape = Shape::of(&sheet);
    let query = Query::new(flags, &sheet, &shape, &mut input)?;
    input.accept();

    let mut meter = job.into_meter();
    let report = Report {
        flags,
        shape: &shape,
    };
    let map = match map_of(sheet, shape.size, flags, &mut meter) {
        Ok(map) => map,
        Err(limit) => return report.stopped(limit),
    };
    match query {
        Query::Path { start, goals } => report.path(&*map, start, &goals, &mut meter),
        Query::Field { goals } => report.field(&*map, &goals, &mut meter),
        Query::Scenarios { trips } => report.scenarios(&*map, &trips, &mut meter),
    }
}

/// It takes the sheet, so that a search has the memory of its weights.
fn map_of(
    sheet: Sheet,
    size: Size3,
    flags: &Flags,
    meter: &mut Meter<'_>,
) -> Result<Box<dyn Map>, Limit> {
    meter.hold(Terrain::bytes_needed(sheet.mask.size()))?;
    Ok(match sheet.geometry {
        Geometry::Squares => {
            let terrain = match sheet.weights() {
                Some(weights) => Terrain::weighted(weights, |&weight| Some(weight)),
                None => Terrain::new(&sheet.mask),
            };
            Box::new(terrain.diagonals(flags.diagonals()))
        }
        Geometry::ThinWalls(walls) => Box::new(BoardTerrain::between(walls)),
        Geometry::Hexagons(layout) => Box::new(board_terrain(Numbering::new(layout, size), &sheet)),
        Geometry::Cubes { .. } => Box::new(board_terrain(Numbering::new(Cubes, size), &sheet)),
    })
}

fn board_terrain<G: Tessellation>(numbering: Numbering<G>, sheet: &Sheet) -> BoardTerrain<G> {
    let weight = |cell: Pos| match sheet.weights() {
        Some(weights) => Some(weights[cell]),
        None => sheet.mask.is_open(cell).then_some(1.0),
    };
    BoardTerrain::from_fn(numbering, |cell| weight(stacked(numbering, cell)))
}
