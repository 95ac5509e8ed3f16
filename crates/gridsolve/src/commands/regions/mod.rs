//! `gridsolve regions`.

mod flags;
mod found;
mod measures;
mod report;

use grid_core::Limit;
use grid_core::text::{Geometry, Sheet};

pub(crate) use flags::Flags;
use report::Report;

use crate::failure::Failure;
use crate::input::Input;
use crate::memory;
use crate::output::{Exit, counted};
use crate::shape::Shape;

pub(crate) fn run(flags: &Flags) -> Result<Exit, Failure> {
    let mut input = Input::new(&flags.io, &[&flags.file])?
        .with_labels(flags.labels)
        .with_grid(&flags.grid)
        .with_thin_walls();
    let sheet = input.one(&flags.file)?;
    flags.check_against(&sheet.geometry)?;
    let is_shaded = input.was_shaded();
    input.accept();

    check_memory(&sheet, flags)?;
    let shape = Shape::of(&sheet);
    let mut found = found::find(&sheet, shape.size, flags);
    if flags.min_area > 1 {
        found.keep_large(flags.min_area);
    }
    let noun = match (is_shaded, flags.open) {
        (true, true) => "light region",
        (true, false) => "dark region",
        (false, true) => "open region",
        (false, false) => "region",
    };
    let report = Report {
        flags,
        sheet: &sheet,
        shape: &shape,
        found: &*found,
    };
    report.print(&counted(found.count(), noun))?;
    Ok(Exit::Answered)
}

fn check_memory(sheet: &Sheet, flags: &Flags) -> Result<(), Limit> {
    const TO_FIND: usize = 28;
    const TO_DRAW: usize = 62;
    const TO_RENUMBER: usize = 50;

    let mut bytes_per_run = TO_FIND;
    if flags.io.svg.is_some() {
        bytes_per_run += TO_DRAW;
    }
    if flags.wrap || flags.min_area > 1 {
        bytes_per_run += TO_RENUMBER;
    }
    let cells = [(&sheet.mask, !flags.open)];
    if flags.labels || matches!(sheet.geometry, Geometry::ThinWalls(_)) {
        // The mask does not show where these runs end, and each cell may be one.
        memory::room_for(&cells, 0, bytes_per_run)
    } else {
        memory::room_for(&cells, bytes_per_run, 0)
    }
}
