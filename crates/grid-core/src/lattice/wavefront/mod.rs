//! The breadth-first search of a lattice: one depth at a time, 64 places at a time, frontier tiles only.

mod any_modes;
mod clearance;
mod distances;
mod flows;
mod front;
mod history;
mod search;
mod tile;
mod two_modes;

use super::{Lattice, Place};
use crate::{Limit, Meter};
use front::Visit;

/// Shows `visit` every front, shallowest first, until it breaks with a value. Starts that do not fit are left out.
fn spread<N, B>(
    lattice: &Lattice<N>,
    starts: &[Place],
    meter: &mut Meter<'_>,
    visit: &mut impl Visit<B>,
) -> Result<Option<B>, Limit> {
    meter.tick(0)?;
    // Six bits for each cell and mode.
    meter
        .memory
        .claim(lattice.map.size().area() * lattice.modes.len() / 4 * 3)?;
    let starts: Vec<Place> = starts
        .iter()
        .copied()
        .filter(|&start| lattice.fits(start))
        .collect();
    if two_modes::suits(lattice) {
        two_modes::spread(lattice, &starts, meter, visit)
    } else {
        any_modes::spread(lattice, &starts, meter, visit)
    }
}
