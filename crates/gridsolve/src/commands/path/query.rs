//! What is asked of a map, by its marks and the flags.

use grid_core::path::scenarios;
use grid_core::text::{Geometry, Sheet};
use grid_core::{Pos, Pos3};

use super::flags::{Address, Flags};
use crate::failure::Failure;
use crate::input::Input;
use crate::shape::{CellName, Shape};

pub(super) enum Query {
    Path { start: Pos, goals: Vec<Pos> },
    Field { goals: Vec<Pos> },
    Scenarios { trips: Vec<(Pos, Pos)> },
}

impl Query {
    /// A flag overrides its marks.
    pub(super) fn new(
        flags: &Flags,
        sheet: &Sheet,
        shape: &Shape,
        input: &mut Input<'_>,
    ) -> Result<Self, Failure> {
        let refuse = |why: String| Failure::in_file(&flags.map, why);
        check_flags_suit(flags, &shape.geometry).map_err(refuse)?;
        if let Some(file) = &flags.scen {
            let trips = scenarios(&input.text(file)?, sheet.mask.size());
            let trips = trips.map_err(|error| Failure::in_file(file, error))?;
            return Ok(Self::Scenarios { trips });
        }
        let goals = goals(flags, sheet, shape).map_err(refuse)?;
        if flags.field {
            return Ok(Self::Field { goals });
        }
        let start = start(flags, sheet, shape).map_err(refuse)?;
        Ok(Self::Path { start, goals })
    }
}

fn check_flags_suit(flags: &Flags, geometry: &Geometry) -> Result<(), String> {
    let place = match geometry {
        Geometry::Squares => return Ok(()),
        Geometry::ThinWalls(_) => "between thin walls",
        Geometry::Hexagons(_) => "among hexagons",
        Geometry::Cubes { .. } => "among cubes",
    };
    let flag = if flags.diagonal {
        "--diagonal"
    } else if flags.cut_corners {
        "--cut-corners"
    } else if flags.scen.is_some() {
        "--scen"
    } else if flags.weights && matches!(geometry, Geometry::ThinWalls(_)) {
        "--weights"
    } else {
        return Ok(());
    };
    Err(format!("{flag} has no meaning {place}"))
}

/// `role` is `start` or `goal`.
fn cell_at(address: &Address, role: &str, shape: &Shape) -> Result<Pos, String> {
    let name = match (&address.0[..], shape.has_layers()) {
        (&[row, col], false) => CellName::Flat(Pos::new(row, col)),
        (&[layer, row, col], true) => CellName::InSpace(Pos3::new(layer, row, col)),
        (_, true) => return Err(format!("among cubes, --{role} is LAYER,ROW,COL")),
        (_, false) => {
            return Err(format!(
                "the map is flat, so --{role} is ROW,COL; --grid cube reads layers"
            ));
        }
    };
    let cell = shape.cell(name);
    cell.ok_or_else(|| format!("the {role} {name} is off the {} map", shape.extent()))
}

fn goals(flags: &Flags, sheet: &Sheet, shape: &Shape) -> Result<Vec<Pos>, String> {
    if !flags.goal.is_empty() {
        flags
            .goal
            .iter()
            .map(|goal| cell_at(goal, "goal", shape))
            .collect()
    } else if !sheet.goals.is_empty() {
        Ok(sheet.goals.clone())
    } else {
        Ok(sheet.mask.size().last().into_iter().collect())
    }
}

fn start(flags: &Flags, sheet: &Sheet, shape: &Shape) -> Result<Pos, String> {
    let start = match (&flags.start, &sheet.starts[..]) {
        (Some(address), _) => cell_at(address, "start", shape)?,
        (None, []) => Pos::ORIGIN,
        (None, &[marked]) => marked,
        (None, marked) => {
            let count = marked.len();
            return Err(format!(
                "{count} cells are marked S, but the start is one cell; --start picks it"
            ));
        }
    };
    if sheet.mask.is_solid(start) {
        let name = shape.name(start);
        return Err(format!("the start {name} is solid; --start picks another"));
    }
    Ok(start)
}
