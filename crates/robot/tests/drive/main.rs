//! `drive` against its plain twins, which test every cell at many moments of each move.

mod any_heading;
mod lattice;
mod options;
mod replay;

use grid_core::Mask;
use robot::drive::{Footprint, Vehicle, VehicleBuilder};

/// A rectangle on a map whose rows are joined by `/`.
fn cart(map: &str, length: f64, width: f64) -> VehicleBuilder {
    let map = Mask::from_slashed(map).unwrap();
    Vehicle::builder(map, Footprint::rectangle(length, width))
}
